//! Statements: arithmetic, and control flow.

use super::{Choices, Shape, Writer};

const MAX_DEPTH: u32 = 3;

/// How one way into a join ends: its block, a value, and each reduction.
type Arrival = (String, String, Vec<String>);

impl Writer {
    /// One of the loop's own statements, with those that are nested in it.
    pub(super) fn outermost_statement(&mut self, choices: Choices) {
        let frame = std::mem::replace(&mut self.choices, choices);
        self.budget = self.choices.within(1..7);
        self.statement(0);
        self.choices = frame;
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..self.choices.within(1..4) {
            let Some(budget) = self.budget.checked_sub(1) else {
                return;
            };
            self.budget = budget;
            self.statement(depth);
        }
    }

    fn statement(&mut self, depth: u32) {
        if !self.idioms.is_empty() && self.one_in(4) {
            return self.any_idiom();
        }
        if self.seeks_corners && self.one_in(3) {
            return self.corner_statement();
        }
        let kinds = if depth < MAX_DEPTH { 19 } else { 10 };
        match self.choices.within(0..kinds) {
            0..=2 => self.compute(),
            3..=4 => drop(self.load()),
            5..=7 => self.store(),
            8..=9 => self.update_any_reduction(),
            10..=13 if self.shape == Shape::Nest && self.inner_depth < 2 => self.inner_loop(depth),
            10..=14 => self.if_else(depth),
            15 => self.either(depth),
            16 => self.switch(depth),
            _ => self.guarded(depth),
        }
    }

    pub(super) fn condition(&mut self) -> String {
        let left = self.value();
        let right = self.operand();
        let predicate = self.pick(&["sgt", "slt", "sge", "eq", "ne", "ult", "ugt"]);
        self.define(&format!("icmp {predicate} i32 {left}, {right}"))
    }

    fn compute(&mut self) {
        let a = self.value();
        let b = self.operand();
        let instruction = match self.choices.within(0..12) {
            7 => format!("select i1 {}, i32 {a}, i32 {b}", self.condition()),
            8 => format!(
                "call i32 @llvm.{}.i32(i32 {a}, i32 {b})",
                self.pick(&["smax", "umin", "sadd.sat"])
            ),
            9 => format!(
                "sext i8 {} to i32",
                self.define(&format!("trunc i32 {a} to i8"))
            ),
            10 => format!(
                "{} i32 {a}, {}",
                self.pick(&["shl", "ashr", "sdiv", "urem"]),
                self.choices.within(1..6)
            ),
            11 if self.one_in(3) => format!("call i32 @pure(i32 {a})"),
            _ => {
                format!(
                    "{} i32 {a}, {b}",
                    self.pick(&[
                        "add", "add nsw", "sub", "sub nsw", "mul", "and", "or", "xor"
                    ])
                )
            }
        };
        let value = self.define(&instruction);
        self.values.push(value);
    }

    fn if_else(&mut self, depth: u32) {
        let condition = self.condition();
        let has_else = self.one_in(2);
        self.branch(&condition, has_else, &mut |writer| {
            writer.statements(depth + 1)
        });
    }

    /// Something that is undefined, or poison, in just the lanes that the condition turns away.
    fn guarded(&mut self, depth: u32) {
        let a = self.value();
        let b = self.value();
        let (guard, instruction) = match self.choices.within(0..5) {
            0 => (
                format!("icmp sgt i32 {b}, 0"),
                format!("{} i32 {a}, {b}", self.pick(&["sdiv", "srem"])),
            ),
            1 => (
                format!("icmp ne i32 {b}, 0"),
                format!("{} i32 {a}, {b}", self.pick(&["udiv", "urem"])),
            ),
            2 => (format!("icmp ult i32 {b}, 8"), format!("lshr i32 173, {b}")),
            3 => (
                format!("icmp uge i32 {a}, {b}"),
                format!("sub nuw i32 {a}, {b}"),
            ),
            _ => return self.guarded_address(),
        };
        let condition = self.define(&guard);
        self.branch(&condition, false, &mut |writer| {
            let value = writer.define(&instruction);
            writer.values.push(value);
            if writer.one_in(2) {
                writer.if_else(depth + 1);
            }
        });
    }

    /// `arm` writes the block for true, and the one for false if there is one.
    pub(super) fn branch(
        &mut self,
        condition: &str,
        has_else: bool,
        arm: &mut dyn FnMut(&mut Self),
    ) {
        let [then, other, join] = ["then", "else", "join"].map(|stem| self.fresh(stem));
        self.line(&format!(
            "br i1 {condition}, label %{then}, label %{}",
            if has_else { &other } else { &join }
        ));
        let direct = self.arrival();
        let taken = self.arm(&then, &join, arm);
        let not_taken = if has_else {
            self.arm(&other, &join, arm)
        } else {
            direct
        };
        self.join(&join, vec![taken, not_taken]);
    }

    /// `if (p || q)`: a block with two ways in, whose mask is neither.
    fn either(&mut self, depth: u32) {
        let [second, then, join] = ["second", "then", "join"].map(|stem| self.fresh(stem));
        let condition = self.condition();
        let known = self.values.len();
        self.line(&format!(
            "br i1 {condition}, label %{then}, label %{second}"
        ));
        self.start(&second);
        self.load();
        let condition = self.condition();
        self.line(&format!("br i1 {condition}, label %{then}, label %{join}"));
        let direct = self.arrival();
        self.values.truncate(known);
        let taken = self.arm(&then, &join, &mut |writer| writer.statements(depth + 1));
        self.join(&join, vec![direct, taken]);
    }

    /// Cases may share a block, name the default's, or go straight to the join.
    fn switch(&mut self, depth: u32) {
        let [join, first, second] = ["join", "case", "case"].map(|stem| self.fresh(stem));
        let value = self.value();
        let value = self.define(&format!("and i32 {value}, 7"));
        let targets: Vec<_> = (0..self.choices.within(2..6))
            .map(|_| self.pick(&[&join, &first, &second]).clone())
            .collect();
        let cases: String = targets
            .iter()
            .enumerate()
            .skip(1)
            .map(|(at, to)| format!(" i32 {at}, label %{to}"))
            .collect();
        self.line(&format!(
            "switch i32 {value}, label %{} [{cases} ]",
            targets[0]
        ));
        let mut arrivals = vec![self.arrival(); targets.iter().filter(|&to| *to == join).count()];
        for block in [first, second]
            .iter()
            .filter(|block| targets.contains(block))
        {
            arrivals.push(self.arm(block, &join, &mut |writer| writer.statements(depth + 1)));
        }
        self.join(&join, arrivals);
    }

    /// It runs equally often in all lanes or not, and may have a second exit.
    fn inner_loop(&mut self, depth: u32) {
        let [header, latch, after, counter, total] =
            ["inner", "again", "after", "%round", "%total"].map(|it| self.fresh(it));
        let source = if self.one_in(3) {
            "%m".into()
        } else {
            self.value()
        };
        let bound = self.define(&format!("and i32 {source}, 3"));
        let start = self.value();
        let known = self.values.len();
        let before = self.block.clone();
        self.line(&format!("br label %{header}"));
        self.start(&header);
        self.line(&format!(
            "{counter} = phi i32 [ 0, %{before} ], [ {counter}.next, %{latch} ]"
        ));
        self.line(&format!(
            "{total} = phi i32 [ {start}, %{before} ], [ {total}.next, %{latch} ]"
        ));
        let carried = self.carry_reductions(&before, &latch);
        self.values.extend([counter.clone(), total.clone()]);
        self.inner_depth += 1;
        self.statements(depth + 1);
        self.inner_depth -= 1;
        let mut arrivals = Vec::new();
        if self.one_in(3) {
            let condition = self.condition();
            self.line(&format!(
                "br i1 {condition}, label %{after}, label %{latch}"
            ));
            arrivals.push(self.arrival());
        } else {
            self.line(&format!("br label %{latch}"));
        }
        self.start(&latch);
        let addend = self.value();
        self.line(&format!("{total}.next = add i32 {total}, {addend}"));
        self.line(&format!("{counter}.next = add nuw nsw i32 {counter}, 1"));
        self.hand_reductions_on(carried);
        let again = self.define(&format!("icmp slt i32 {counter}, {bound}"));
        self.line(&format!("br i1 {again}, label %{header}, label %{after}"));
        self.values.push(format!("{total}.next"));
        arrivals.push(self.arrival());
        self.values.truncate(known);
        self.join(&after, arrivals);
    }

    fn arrival(&mut self) -> Arrival {
        let value = if self.one_in(5) {
            self.operand()
        } else {
            self.values.last().unwrap().clone()
        };
        (
            self.block.clone(),
            value,
            self.reductions
                .iter()
                .map(|it| it.current.clone())
                .collect(),
        )
    }

    fn arm(&mut self, block: &str, join: &str, write: &mut dyn FnMut(&mut Self)) -> Arrival {
        let known = self.values.len();
        let (_, _, before) = self.arrival();
        self.start(block);
        write(self);
        self.line(&format!("br label %{join}"));
        let arrival = self.arrival();
        self.values.truncate(known);
        self.reductions
            .iter_mut()
            .zip(before)
            .for_each(|(reduction, before)| reduction.current = before);
        arrival
    }

    fn join(&mut self, block: &str, arrivals: Vec<Arrival>) {
        self.start(block);
        let phi = |writer: &mut Self, ty: &str, value: &dyn Fn(&Arrival) -> String| {
            let incoming: Vec<_> = arrivals
                .iter()
                .map(|it| format!("[ {}, %{} ]", value(it), it.0))
                .collect();
            writer.define(&format!("phi {ty} {}", incoming.join(", ")))
        };
        for index in 0..self.reductions.len() {
            if arrivals
                .iter()
                .any(|arrival| arrival.2[index] != self.reductions[index].current)
            {
                self.reductions[index].current =
                    phi(self, self.reductions[index].ty, &|it| it.2[index].clone());
            }
        }
        let value = phi(self, "i32", &|it| it.1.clone());
        self.values.push(value);
    }
}
