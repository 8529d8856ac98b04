//! Loops in which features meet that the others keep apart. Many are rightly declined.

use proptest::collection::vec;
use proptest::prelude::Strategy;
use vplan_engine::{Request, TargetName};

use super::{Choices, Reduction, Shape, Writer, options, reductions};

const DECLARATIONS: &str = r#"
@bytes = global [4096 x i8] zeroinitializer
declare void @note(i32) nofree nosync nounwind willreturn "vector-function-abi-variant"="_ZGV_LLVM_N2u_note(note.2),_ZGV_LLVM_Nxu_note(note.x),_ZGV_LLVM_M4v_note(note.4)"
declare void @note.2(i32)
declare void @note.x(i32)
declare void @note.4(<4 x i32>, <4 x i1>)
declare i32 @map(i32) nofree nosync nounwind willreturn memory(none) "vector-function-abi-variant"="_ZGV_LLVM_N2v_map(map.2),_ZGV_LLVM_M8v_map(map.8)"
declare <2 x i32> @map.2(<2 x i32>)
declare <8 x i32> @map.8(<8 x i32>, <8 x i1>)
!0 = !{float 2.5}
"#;

pub fn requests() -> impl Strategy<Value = Request> {
    let statements = vec(Choices::strategy(64), 0..4);
    let [settings, data, frame] = [16, 48, 64].map(Choices::strategy);
    (statements, settings, data, frame).prop_map(|(statements, settings, mut data, frame)| {
        use Shape::*;
        let shape = data.pick(&[Plain, Plain, SideExit, Search, Exit, Nest, Nest]);
        let mut writer = Writer::new(shape, &mut data, frame);
        writer.seeks_corners = true;
        writer.only_computes = shape == Search && data.one_in(2);
        writer.reductions = reductions::pick_for_corners(&mut data);
        let mut request = Request::new(writer.function(statements) + DECLARATIONS);
        request.header = Some("loop".into());
        request.options = options(settings, shape);
        if data.one_in(if request.options.scalable { 2 } else { 6 }) {
            request.options.vf = Some(1);
            request.options.epilogue_vf = None;
            request.options.scalable |= request.options.target == TargetName::Generic;
        }
        request
    })
}

impl Writer {
    pub(super) fn corner_statement(&mut self) {
        let value = match self.choices.within(0..7) {
            0 => self.any_value(),
            1 => self.inexact_twins(),
            2 => {
                let argument = self.value();
                self.define(&format!("call i32 @map(i32 {argument})"))
            }
            3 => {
                let own = self.value();
                let argument = self.pick(&["%k", &own]);
                return self.line(&format!("call void @note(i32 {argument})"));
            }
            4 | 5 if self.shape == Shape::Nest => self.lagging_inner_loop(),
            _ => return self.copy_ahead(),
        };
        self.values.push(value);
        if self.one_in(2) {
            self.store();
        }
    }

    /// It may be the running value of a reduction.
    fn any_value(&mut self) -> String {
        let running = self.reductions.iter().filter(|it| it.ty == "i32");
        let mut values: Vec<_> = running.map(|it| it.current.clone()).collect();
        values.push(self.value());
        self.pick(&values)
    }

    /// A dependence that only a few lanes fit into.
    fn copy_ahead(&mut self) {
        let distance = self.pick(&[2, 3, 4]);
        let from = self.define("getelementptr inbounds i8, ptr @bytes, i64 %i");
        let byte = self.define(&format!("load i8, ptr {from}"));
        let next = self.define(&format!("add i8 {byte}, 1"));
        let to = self.define(&format!(
            "getelementptr inbounds i8, ptr {from}, i64 {distance}"
        ));
        self.line(&format!("store i8 {next}, ptr {to}"));
    }

    /// Two divisions that differ only in how exact they have to be. The last bit of an inexact one is not used.
    fn inexact_twins(&mut self) -> String {
        let value = self.value();
        let number = self.define(&format!("sitofp i32 {value} to float"));
        let [first, second] = [(); 2].map(|()| {
            let accuracy = self.pick(&["", ", !fpmath !0"]);
            let quotient = self.define(&format!("fdiv float {number}, 3.0{accuracy}"));
            let bits = self.define(&format!("bitcast float {quotient} to i32"));
            let kept = if accuracy.is_empty() { -1 } else { -2 };
            self.define(&format!("and i32 {bits}, {kept}"))
        });
        self.define(&format!("sub i32 {first}, {second}"))
    }

    /// Gives what its last round but one has computed.
    fn lagging_inner_loop(&mut self) -> String {
        let addend = self.any_value();
        let lag = self.fresh("%lag");
        self.counting_loop("0", "3", |writer, counter, [before, header]| {
            writer.line(&format!(
                "{lag} = phi i32 [ 0, %{before} ], [ {lag}.next, %{header} ]"
            ));
            writer.line(&format!("{lag}.next = add i32 {addend}, {counter}"));
        });
        lag
    }

    /// At the header of an inner loop. Gives the phi of each reduction that is to go round it.
    pub(super) fn carry_reductions(&mut self, before: &str, latch: &str) -> Vec<(usize, String)> {
        let mut phis = Vec::new();
        for index in 0..self.reductions.len() {
            if self.seeks_corners && !self.one_in(3) {
                let phi = self.fresh("%within");
                let Reduction { ty, current, .. } = self.reductions[index].clone();
                self.line(&format!(
                    "{phi} = phi {ty} [ {current}, %{before} ], [ {phi}.again, %{latch} ]"
                ));
                self.reductions[index].current = phi.clone();
                phis.push((index, phi));
            }
        }
        phis
    }

    pub(super) fn hand_reductions_on(&mut self, phis: Vec<(usize, String)>) {
        for (index, phi) in phis {
            let current = &self.reductions[index].current;
            self.text = self.text.replace(&format!("{phi}.again"), current);
        }
    }

    /// An exit that cannot be counted, and behind it an inner loop that ends only in the iterations before that.
    pub(super) fn exit_before_inner_loop(&mut self, leave: impl FnOnce(&mut Self, &str)) {
        let last = self.choices.within(1..7);
        let square = self.define("mul i32 %i.low, %i.low");
        let leaves = self.define(&format!("icmp eq i32 {square}, {}", last * last));
        leave(self, &leaves);
        self.counting_loop("%i.low", &last.to_string(), |_, _, _| {});
    }

    /// A loop of one block. `body` gets its counter, the block before it, and its own.
    fn counting_loop(
        &mut self,
        from: &str,
        to: &str,
        body: impl FnOnce(&mut Self, &str, [&str; 2]),
    ) {
        let [header, after, counter] = ["inner", "after", "%round"].map(|it| self.fresh(it));
        let before = self.block.clone();
        self.line(&format!("br label %{header}"));
        self.start(&header);
        self.line(&format!(
            "{counter} = phi i32 [ {from}, %{before} ], [ {counter}.next, %{header} ]"
        ));
        body(self, &counter, [&before, &header]);
        self.line(&format!("{counter}.next = add i32 {counter}, 1"));
        let is_done = self.define(&format!("icmp eq i32 {counter}.next, {to}"));
        self.line(&format!("br i1 {is_done}, label %{after}, label %{header}"));
        self.start(&after);
        self.values.push(format!("{counter}.next"));
    }
}
