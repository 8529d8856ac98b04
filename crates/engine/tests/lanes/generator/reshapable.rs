//! Makes up loops of the kinds that have to be reshaped, and near misses of them.

use proptest::prelude::Strategy;
use vplan_engine::Request;

use super::choices::Choices;
use super::{Shape, options};

const ARRAYS: [&str; 3] = ["%a", "%b", "%c"];

pub fn requests() -> impl Strategy<Value = Request> {
    [12, 160]
        .map(Choices::strategy)
        .prop_map(|[settings, choices]| {
            let mut writer = Writer {
                choices,
                text: String::new(),
                block: "loop".into(),
                names: 0,
                values: vec!["%k".into()],
            };
            let mut request = Request::new(writer.function());
            request.header = Some("loop".into());
            request.options = options(settings, Shape::Plain);
            request
        })
}

struct Writer {
    choices: Choices,
    text: String,
    block: String,
    names: u32,
    values: Vec<String>,
}

impl Writer {
    fn function(&mut self) -> String {
        let noalias = self.choices.pick(&["noalias ", "noalias ", ""]);
        let kind = self.choices.within(0..10);
        let mut limit = "%n".to_owned();
        match kind {
            0..=4 => self.statements(),
            5 => self.copies(),
            6 => limit = self.members(),
            7 => self.short_inner_loop(),
            _ => self.columns(),
        }
        let carried = self.choices.pick(&["%s", "%s", "%k", "%last"]);
        let last = self.values.last().unwrap().clone();
        let is_carried = kind < 5 && carried != "%k";
        let phi = match (is_carried, carried) {
            (true, "%s") => "phi i32 [ %k, %entry ], [ %s.next, %latch ]",
            (true, _) => "phi i32 [ %k, %entry ], [ %last, %latch ]",
            _ => "add i32 %k, 1",
        };
        let has_result = is_carried && self.choices.one_in(3);
        let result = if has_result { "%s.next" } else { "0" };
        let lagging = if self.text.contains("%previous") {
            "%previous = phi i64 [ %top, %entry ], [ %i, %latch ]"
        } else {
            ""
        };
        let update = if kind < 5 {
            format!("xor i32 %s.half, {last}")
        } else {
            "add i32 0, 0".into()
        };
        let last = if kind < 5 { &last } else { "0" };
        format!(
            "define i32 @made_up(ptr {noalias}%a, ptr {noalias}%b, ptr {noalias}%c, i64 %n, i32 %k) {{
entry:
  %top = add i64 %n, -1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  {lagging}
  %s = {phi}
{}  br label %latch
latch:
  %last = add i32 {last}, 0
  %s.half = lshr i32 %s, 1
  %s.next = {update}
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %i.next, {limit}
  br i1 %more, label %loop, label %exit
exit:
  ret i32 {result}
}}
",
            self.text
        )
    }

    /// Stores at neighbouring, fixed and mirrored places, some of them in the arms of an `if`.
    fn statements(&mut self) {
        for _ in 0..self.choices.within(1..4) {
            if !self.choices.one_in(4) {
                self.statement();
                continue;
            }
            let value = self.operand();
            let condition = self.define(&format!("icmp sgt i32 {value}, 0"));
            let [then, otherwise, join] = ["then", "else", "join"].map(|it| self.fresh(it));
            self.line(&format!(
                "br i1 {condition}, label %{then}, label %{otherwise}"
            ));
            let known = self.values.len();
            let mut arms = Vec::new();
            for arm in [then, otherwise] {
                self.start(&arm);
                for _ in 0..self.choices.pick(&[1, 1, 0, 2]) {
                    self.statement();
                }
                arms.push(format!("[ {}, %{arm} ]", self.values.last().unwrap()));
                self.values.truncate(known);
                self.line(&format!("br label %{join}"));
            }
            self.start(&join);
            let joined = self.define(&format!("phi i32 {}", arms.join(", ")));
            self.values.extend(self.choices.one_in(3).then_some(joined));
        }
    }

    fn statement(&mut self) {
        let [left, right] = [self.operand(), self.operand()];
        let value = self.combine(&left, &right);
        let address = self.address();
        self.line(&format!("store i32 {value}, ptr {address}"));
        self.values.push(value);
    }

    fn combine(&mut self, left: &str, right: &str) -> String {
        let operation = self.choices.pick(&["add", "xor", "sub", "mul"]);
        self.define(&format!("{operation} i32 {left}, {right}"))
    }

    fn operand(&mut self) -> String {
        match self.choices.within(0..8) {
            0..=3 => {
                let address = self.address();
                self.define(&format!("load i32, ptr {address}"))
            }
            4 | 5 => "%k".into(),
            6 => self.choices.pick(&self.values),
            _ => "%s".into(),
        }
    }

    fn address(&mut self) -> String {
        let array = self.choices.pick(&ARRAYS);
        let offset = self.choices.pick(&[0, 0, 0, 1, 1, 2]);
        let index = match self.choices.within(0..20) {
            0..=16 => self.define(&format!("add nsw i64 %i, {offset}")),
            17 => (offset * 3).to_string(),
            18 => self.define("sub nsw i64 %top, %i"),
            _ => "%previous".into(),
        };
        self.element(array, &index)
    }

    fn element(&mut self, array: &str, index: &str) -> String {
        self.define(&format!(
            "getelementptr inbounds i32, ptr {array}, i64 {index}"
        ))
    }

    /// A body that is unrolled by hand, with its loads where they belong or all at the top.
    fn copies(&mut self) {
        let count = self.choices.within(3..6);
        let from = self.choices.pick(&ARRAYS);
        let [load_offset, store_offset] = [0; 2].map(|_| self.choices.pick(&[0, 0, 1]));
        let loads_first = self.choices.one_in(3);
        let odd_one = self.choices.within(0..4 * count);
        let base = self.define(&format!("mul nsw i64 %i, {count}"));
        let mut stores = Vec::new();
        for copy in 0..count {
            let [source, target] =
                [(from, load_offset), ("%a", store_offset)].map(|(array, offset)| {
                    let index = self.define(&format!("add nsw i64 {base}, {}", copy + offset));
                    self.element(array, &index)
                });
            let loaded = self.define(&format!("load i32, ptr {source}"));
            let addend = if copy == odd_one { "1" } else { "%k" };
            let value = self.define(&format!("add i32 {loaded}, {addend}"));
            stores.push(format!("store i32 {value}, ptr {target}"));
            if !loads_first || copy + 1 == count {
                stores.drain(..).for_each(|store| self.line(&store));
            }
        }
    }

    /// A limit and an offset that every iteration loads. Gives the limit.
    fn members(&mut self) -> String {
        let holder = self.choices.pick(&["%b", "%b", "%a"]);
        let offset = self.define(&format!("load i8, ptr {holder}"));
        let offset = self.define(&format!("and i8 {offset}, 3"));
        let offset = self.define(&format!("zext i8 {offset} to i64"));
        let index = self.define(&format!("add nsw i64 %i, {offset}"));
        let address = self.element("%a", &index);
        let loaded = self.define(&format!("load i32, ptr {address}"));
        let value = self.combine(&loaded, "%k");
        self.line(&format!("store i32 {value}, ptr {address}"));
        let limit = self.define("load i64, ptr %c");
        self.define(&format!("and i64 {limit}, 63"))
    }

    fn short_inner_loop(&mut self) {
        let trips = self.choices.within(1..5);
        self.inner_loop(&trips.to_string(), 1);
    }

    /// The outer loop picks a column. Rows may be too short for it, so that columns run into each other.
    fn columns(&mut self) {
        let rows = self.define("and i32 %k, 3");
        let rows = self.define(&format!("zext i32 {rows} to i64"));
        let has_rows = self.define(&format!("icmp sgt i64 {rows}, 0"));
        let is_short = self.define("icmp slt i64 %n, 41");
        let runs = self.define(&format!("and i1 {has_rows}, {is_short}"));
        self.line(&format!("br i1 {runs}, label %rows, label %latch"));
        self.start("rows");
        let pitch = self.choices.pick(&[48, 48, 48, 3]);
        self.inner_loop(&rows, pitch);
    }

    fn inner_loop(&mut self, trips: &str, pitch: u32) {
        let entry = self.block.clone();
        let is_forwarded = self.choices.one_in(3);
        let first = self.element("%a", "%i");
        let first = self.define(&format!("load i32, ptr {first}"));
        self.line("br label %inner");
        self.start("inner");
        self.line(&format!(
            "%j = phi i64 [ 0, %{entry} ], [ %j.next, %inner ]"
        ));
        if is_forwarded {
            self.line(&format!(
                "%above = phi i32 [ {first}, %{entry} ], [ %new, %inner ]"
            ));
        }
        let row = self.define(&format!("mul nsw i64 %j, {pitch}"));
        let place = self.define(&format!("add nsw i64 {row}, %i"));
        let offset = self.choices.pick(&[0, 0, pitch, 1]);
        let index = self.define(&format!("add nsw i64 {place}, {offset}"));
        let from = self.choices.pick(&["%b", "%b", "%a"]);
        let source = self.element(from, &index);
        let loaded = self.define(&format!("load i32, ptr {source}"));
        let other = if is_forwarded {
            "%above".into()
        } else {
            self.define("trunc i64 %j to i32")
        };
        self.line(&format!("%new = sub i32 {loaded}, {other}"));
        let index = self.define(&format!("add nsw i64 {place}, {pitch}"));
        let target = self.element("%a", &index);
        self.line(&format!("store i32 %new, ptr {target}"));
        self.line("%j.next = add nuw nsw i64 %j, 1");
        self.line(&format!("%again = icmp slt i64 %j.next, {trips}"));
        self.line("br i1 %again, label %inner, label %after");
        self.start("after");
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("  {line}\n");
    }

    fn define(&mut self, instruction: &str) -> String {
        let name = self.fresh("%v");
        self.line(&format!("{name} = {instruction}"));
        name
    }

    fn start(&mut self, block: &str) {
        self.text += &format!("{block}:\n");
        self.block = block.into();
    }
}
