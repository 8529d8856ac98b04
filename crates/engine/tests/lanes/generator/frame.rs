//! What is around the body: the counter, the other header phis, the exits and the live-outs.

use super::{Choices, Shape, Writer};

const DECLARATIONS: &str = "declare i32 @pure(i32) nounwind willreturn memory(none)\n";

/// How `%i`, an `i64`, comes about.
#[derive(Clone, Copy, PartialEq)]
enum Counter {
    Up,
    From,
    Down,
    Narrow(u32),
    /// The exit is tested at the top.
    Unrotated,
}

impl Writer {
    pub(super) fn function(&mut self, mut statements: Vec<Choices>) -> String {
        use Counter::*;
        let counter = match self.shape {
            Shape::Plain | Shape::SideExit => {
                self.pick(&[Up, Up, Up, Up, From, Down, Narrow(8), Narrow(32), Unrotated])
            }
            Shape::Search | Shape::Exit | Shape::Nest => Up,
        };
        self.entry(counter);
        let recurrences = if self.shape == Shape::Nest {
            0
        } else {
            self.pick(&[0, 0, 0, 1, 1, 2])
        };
        let induction = self.one_in(3).then(|| self.pick(&["3", "-7", "%m"]));
        self.header(counter, recurrences, induction.is_some());
        let mut exits = Vec::new();
        if counter == Unrotated {
            let is_done = self.define("icmp uge i64 %i, %count");
            self.side_exit(&is_done, &mut exits);
        }
        let first = self.load();
        self.begin_idioms();
        let search = self.end_of_search();
        if let Some(found) = &search {
            self.side_exit(found, &mut exits);
        }
        if self.only_computes {
            self.exit_before_inner_loop(|writer, leaves| writer.side_exit(leaves, &mut exits));
        }
        self.values
            .extend((0..recurrences).map(|order| format!("%back{order}")));
        let has_second_exit = matches!(self.shape, Shape::SideExit | Shape::Search | Shape::Exit);
        let after_exit = statements.pop_if(|_| has_second_exit);
        for statement in statements {
            self.outermost_statement(statement);
        }
        if self.shape == Shape::Exit {
            self.rare_exits(&mut exits);
        } else if has_second_exit {
            let leaves = if self.shape == Shape::Search {
                self.condition()
            } else {
                self.define("icmp eq i64 %i, %second")
            };
            self.side_exit(&leaves, &mut exits);
        }
        if let Some(statement) = after_exit {
            self.outermost_statement(statement);
        }
        self.finish_idioms();
        self.finish_reductions();
        self.store();
        self.line("br label %latch");
        self.start("latch");
        self.line(&format!("%carried = add i32 {first}, 1"));
        if let Some(step) = induction {
            self.line(&format!("%j.next = add i32 %j, {step}"));
            self.values.push("%j.next".into());
        }
        self.close_reductions();
        if search.is_some() && counter == Up && self.one_in(2) {
            self.line("%i.next = add i64 %i, 1");
            self.line("br label %loop");
        } else {
            self.latch(counter, &mut exits);
        }
        for (block, live_outs) in exits {
            self.exit(&block, live_outs);
        }
        let promise = if !self.idioms.is_empty() && self.one_in(5) {
            ""
        } else {
            "noalias "
        };
        let arrays: String = self
            .arrays
            .iter()
            .map(|array| array.parameter() + ", ")
            .chain(
                self.idioms
                    .iter()
                    .map(|own| format!("ptr {promise}{}, ", own.array)),
            )
            .collect();
        format!(
            "define void @kernel({arrays}ptr noalias %out, i32 %k, i32 %m, i64 %n) {{{}}}\n\n{DECLARATIONS}",
            self.text
        )
    }

    fn entry(&mut self, counter: Counter) {
        self.start("entry");
        // A search may read ahead only within what the arrays promise.
        self.line(if matches!(self.shape, Shape::Search | Shape::Exit) {
            "%count = call i64 @llvm.umin.i64(i64 %n, i64 100)"
        } else {
            "%count = add i64 %n, 0"
        });
        self.line("%k.wide = sext i32 %k to i64");
        self.line("%start = and i64 %k.wide, 3");
        self.line("%second = sub i64 %count, %start");
        if let Counter::Narrow(bits) = counter {
            self.line(&format!("%stop = trunc i64 %count to i{bits}"));
        }
        self.line("%any = icmp sgt i64 %count, 0");
        self.line("br i1 %any, label %preheader, label %done");
        self.start("done");
        self.line("ret void");
        self.start("preheader");
        self.line("%end = add nsw i64 %count, %start");
        self.line("br label %loop");
    }

    fn header(&mut self, counter: Counter, recurrences: u32, has_induction: bool) {
        self.start("loop");
        let phi = |writer: &mut Self, name: &str, ty: &str, start: &str, next: &str| {
            writer.line(&format!(
                "{name} = phi {ty} [ {start}, %preheader ], [ {next}, %latch ]"
            ));
        };
        for order in 0..recurrences {
            let next = order
                .checked_sub(1)
                .map_or("%carried".into(), |lower| format!("%back{lower}"));
            phi(self, &format!("%back{order}"), "i32", "%m", &next);
        }
        if has_induction {
            phi(self, "%j", "i32", "%k", "%j.next");
            self.values.push("%j".into());
        }
        for reduction in self.reductions.clone() {
            phi(
                self,
                &reduction.phi,
                reduction.ty,
                &reduction.start,
                &format!("{}.next", reduction.phi),
            );
        }
        let walkers: Vec<_> = self
            .arrays
            .iter()
            .filter_map(|array| array.walker())
            .collect();
        walkers.iter().for_each(|(name, _)| {
            phi(
                self,
                &format!("{name}.at"),
                "ptr",
                name,
                &format!("{name}.next"),
            )
        });
        match counter {
            Counter::Up | Counter::Unrotated => phi(self, "%i", "i64", "0", "%i.next"),
            Counter::From => phi(self, "%i", "i64", "%start", "%i.next"),
            Counter::Down => {
                phi(self, "%left", "i64", "%count", "%i");
                self.line("%i = add nsw i64 %left, -1");
            }
            Counter::Narrow(bits) => {
                phi(self, "%narrow", &format!("i{bits}"), "0", "%narrow.next");
                self.line(&format!("%i = zext i{bits} %narrow to i64"));
            }
        }
        for (name, ty) in walkers {
            self.line(&format!(
                "{name}.next = getelementptr inbounds {ty}, ptr {name}.at, i64 1"
            ));
        }
        self.line("%i.low = trunc i64 %i to i32");
        self.values.push("%i.low".into());
    }

    /// One or two exits that depend on data, and that most iterations pass. Some are tested under a condition.
    fn rare_exits(&mut self, exits: &mut Vec<(String, Vec<(&'static str, String)>)>) {
        for _ in 0..self.pick(&[1, 1, 2]) {
            let mut leave = |writer: &mut Self| {
                let value = writer.value();
                let bits = writer.define(&format!("and i32 {value}, 15"));
                let number = writer.pick(&[6, 11, 13]);
                let leaves = writer.define(&format!("icmp eq i32 {bits}, {number}"));
                writer.side_exit(&leaves, exits);
            };
            if self.one_in(3) {
                let condition = self.condition();
                self.branch(&condition, false, &mut leave);
            } else {
                leave(self);
            }
        }
    }

    fn side_exit(
        &mut self,
        condition: &str,
        exits: &mut Vec<(String, Vec<(&'static str, String)>)>,
    ) {
        let exit = self.fresh("exit");
        let rest = self.fresh("stay");
        self.line(&format!("br i1 {condition}, label %{exit}, label %{rest}"));
        exits.push((exit, self.live_outs()));
        self.start(&rest);
    }

    fn latch(&mut self, counter: Counter, exits: &mut Vec<(String, Vec<(&'static str, String)>)>) {
        let flags = self.pick(&["", "nuw nsw "]);
        self.line(&format!("%i.next = add {flags}i64 %i, 1"));
        let is_done = match counter {
            Counter::Unrotated => return self.line("br label %loop"),
            Counter::Up => self
                .pick(&[
                    "icmp eq i64 %i.next, %count",
                    "icmp sge i64 %i.next, %count",
                ])
                .into(),
            Counter::From => "icmp eq i64 %i.next, %end".into(),
            Counter::Down => "icmp eq i64 %i, 0".into(),
            Counter::Narrow(bits) => {
                self.line(&format!("%narrow.next = add i{bits} %narrow, 1"));
                format!("icmp eq i{bits} %narrow.next, %stop")
            }
        };
        let is_done = self.define(&is_done);
        self.line(&format!("br i1 {is_done}, label %exit, label %loop"));
        exits.push(("exit".into(), self.live_outs()));
    }

    fn live_outs(&mut self) -> Vec<(&'static str, String)> {
        let mut live_outs: Vec<_> = self
            .reductions
            .iter()
            .filter(|it| !it.is_private)
            .map(|it| (it.ty, it.current.clone()))
            .collect();
        for _ in 0..self.pick(&[0, 0, 1, 2]) {
            live_outs.push(("i32", self.pick(&self.values.clone())));
        }
        if self.shape == Shape::Search || self.one_in(5) {
            live_outs.push(("i64", "%i".into()));
        }
        live_outs
    }

    /// The vectorizer has to add the phis for the live-outs.
    fn exit(&mut self, block: &str, live_outs: Vec<(&str, String)>) {
        self.start(block);
        for (position, (ty, value)) in live_outs.into_iter().enumerate() {
            let address = self.define(&format!(
                "getelementptr inbounds i64, ptr %out, i64 {position}"
            ));
            self.line(&format!("store {ty} {value}, ptr {address}, align 4"));
        }
        self.line("ret void");
    }
}
