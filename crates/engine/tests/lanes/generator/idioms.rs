//! The kinds of loop that LLVM declines. Each is mixed with ordinary statements, and now and then spoilt.

use super::Writer;
use super::choices::Choices;
use super::reductions::Reduction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idiom {
    Compress,
    Expand,
    Scan,
    LastValue,
    FloatExtreme,
    BestIndex,
    Flag,
    SeveralTerms,
    Histogram,
    DotProduct,
    /// A scan of which only the low bits are used.
    NarrowScan,
    /// It has no statement of its own, but takes the others along.
    EarlyExit,
    /// An early exit on the first element that an iteration loads, from an array of unknown size.
    Search,
}

impl Idiom {
    pub const ALL: [Self; 13] = [
        Self::Compress,
        Self::Expand,
        Self::Scan,
        Self::LastValue,
        Self::FloatExtreme,
        Self::BestIndex,
        Self::Flag,
        Self::SeveralTerms,
        Self::Histogram,
        Self::DotProduct,
        Self::NarrowScan,
        Self::EarlyExit,
        Self::Search,
    ];
}

/// One idiom of a loop.
#[derive(Clone)]
pub struct Use {
    idiom: Idiom,
    /// The array that only it accesses, unless it is spoilt.
    pub array: String,
    /// Where its variable is among the reductions. The place of an extreme follows it.
    variable: usize,
    /// Its operation or its predicate.
    how: &'static str,
    times_written: u32,
}

impl Use {
    pub fn new(idiom: Idiom, choices: &mut Choices, reductions: &mut Vec<Reduction>) -> Self {
        let variable = reductions.len();
        let array = format!("%s.{}", format!("{idiom:?}").to_lowercase());
        let mut carry =
            |ty, start: &str| reductions.push(Reduction::of_idiom(reductions.len(), ty, start));
        let mut how = "";
        match idiom {
            Idiom::Compress | Idiom::Expand => {
                let starts = [
                    ("i32", "0"),
                    ("i64", "0"),
                    ("i64", "%start"),
                    ("ptr", &*array),
                    ("i32", "1"),
                    ("i8", "0"),
                ];
                let (ty, start) = choices.pick(&starts);
                carry(ty, start);
            }
            Idiom::Scan => {
                let of_floats = ["fadd", "fadd reassoc"];
                how = choices.pick(&[
                    "add",
                    "add nsw",
                    "sub",
                    "xor",
                    "mul",
                    "and",
                    "smax",
                    "umin",
                    "sgt",
                    of_floats[0],
                    of_floats[1],
                ]);
                match of_floats.contains(&how) {
                    true => carry("float", "1.5"),
                    false => carry("i32", choices.pick(&["0", "%m", "-1"])),
                }
            }
            Idiom::LastValue => carry("i32", choices.pick(&["0", "%m"])),
            Idiom::FloatExtreme => {
                how = choices.pick(&["ogt", "olt", "oge", "ole", "ugt", "ule"]);
                carry(
                    "float",
                    choices.pick(&["0.0", "-0.0", "-4.0", "4.0", "0x7FF8000000000000"]),
                );
                carry("i32", "-1");
            }
            Idiom::BestIndex => {
                how = choices.pick(&["icmp slt", "icmp uge", "fcmp ogt", "fcmp ole"]);
                carry("i64", choices.pick(&["0", "%start"]));
            }
            Idiom::Flag => {
                how = choices.pick(&["and", "or"]);
                let starts = [
                    ("i1", "true"),
                    ("i1", "false"),
                    ("i32", "1"),
                    ("i32", "0"),
                    ("i32", "%m"),
                ];
                let (ty, start) = choices.pick(&starts);
                carry(ty, start);
            }
            Idiom::SeveralTerms => carry("float", "1.5"),
            Idiom::Histogram => how = choices.pick(&["add", "sub", "xor", "smax", "fadd", "fsub"]),
            Idiom::DotProduct => carry(
                choices.pick(&["i32", "i32", "i64"]),
                choices.pick(&["0", "-7"]),
            ),
            Idiom::NarrowScan => {
                how = choices.pick(&["add", "add", "xor", "or", "add nsw"]);
                carry("i32", choices.pick(&["0", "%m", "300"]));
            }
            Idiom::EarlyExit | Idiom::Search => {}
        }
        Self {
            idiom,
            array,
            variable,
            how,
            times_written: 0,
        }
    }
}

impl Writer {
    /// What has to stand in the header.
    pub(super) fn begin_idioms(&mut self) {
        for own in self.idioms.clone() {
            match own.idiom {
                Idiom::BestIndex => self.best_index(&own),
                Idiom::Scan | Idiom::LastValue if self.one_in(3) => self.observe(&own),
                _ => {}
            }
        }
    }

    /// The condition under which a search ends, if the loop is one.
    pub(super) fn end_of_search(&mut self) -> Option<String> {
        let own = self
            .idioms
            .iter()
            .find(|own| own.idiom == Idiom::Search)?
            .clone();
        let ty = self.pick(&["i32", "i8", "i16"]);
        let address = self.element(ty, &own.array, "%i");
        let value = self.define(&format!("load {ty}, ptr {address}"));
        let bits = self.define(&format!("and {ty} {value}, 15"));
        Some(self.define(&format!("icmp eq {ty} {bits}, 6")))
    }

    pub(super) fn any_idiom(&mut self) {
        let position = self.choices.within(0..self.idioms.len() as u32) as usize;
        let own = &self.idioms[position];
        let most = match own.idiom {
            Idiom::Flag
            | Idiom::Histogram
            | Idiom::FloatExtreme
            | Idiom::DotProduct
            | Idiom::NarrowScan => 1,
            Idiom::Compress | Idiom::Expand if own.times_written == 1 && self.choices.one_in(3) => {
                2
            }
            Idiom::Compress | Idiom::Expand => 1,
            _ => 3,
        };
        if own.times_written < most {
            self.idiom(position);
        }
    }

    pub(super) fn finish_idioms(&mut self) {
        for (position, own) in self.idioms.clone().into_iter().enumerate() {
            let least = if own.idiom == Idiom::SeveralTerms {
                2
            } else {
                1
            };
            (own.times_written..least).for_each(|_| self.idiom(position));
            if matches!(own.idiom, Idiom::Scan | Idiom::LastValue) && !self.one_in(5) {
                self.observe(&own);
            }
        }
    }

    fn idiom(&mut self, position: usize) {
        self.idioms[position].times_written += 1;
        let own = self.idioms[position].clone();
        match own.idiom {
            Idiom::Compress | Idiom::Expand => {
                self.sometimes(&mut |writer| writer.packed_access(&own))
            }
            Idiom::Scan => self.scan(&own),
            Idiom::LastValue => {
                let value = self.value();
                self.assign_if(&[(own.variable, value)]);
            }
            Idiom::FloatExtreme => self.float_extreme(&own),
            Idiom::Flag => self.flag(&own),
            Idiom::SeveralTerms => {
                let op = self.pick(&["fadd", "fsub"]);
                self.fold(&own, op);
            }
            Idiom::Histogram => self.histogram(&own),
            Idiom::DotProduct => self.dot_product(&own),
            Idiom::NarrowScan => self.narrow_scan(&own),
            Idiom::BestIndex | Idiom::EarlyExit | Idiom::Search => {}
        }
    }

    fn sometimes(&mut self, write: &mut dyn FnMut(&mut Self)) {
        let condition = self.condition();
        self.branch(&condition, false, write);
    }

    fn variable(&self, own: &Use) -> (&'static str, String) {
        let variable = &self.reductions[own.variable];
        (variable.ty, variable.current.clone())
    }

    fn element(&mut self, ty: &str, array: &str, index: &str) -> String {
        self.define(&format!(
            "getelementptr inbounds {ty}, ptr {array}, i64 {index}"
        ))
    }

    /// Uses the variable as it is here, sometimes in a way that its own next value may depend on.
    fn observe(&mut self, own: &Use) {
        let (ty, current) = self.variable(own);
        if ty == "i32" && self.one_in(3) {
            return self.values.push(current);
        }
        let address = self.element(ty, &own.array, "%i");
        self.line(&format!("store {ty} {current}, ptr {address}"));
    }

    fn packed_access(&mut self, own: &Use) {
        let steps_first = self.one_in(4);
        if steps_first {
            self.step(own);
        }
        let (ty, counter) = self.variable(own);
        let array = if self.one_in(6) { "%a" } else { &own.array };
        let address = match ty {
            "ptr" => counter,
            "i64" => self.element("i32", array, &counter),
            _ => {
                let extension = self.pick(&["sext", "zext"]);
                let index = self.define(&format!("{extension} {ty} {counter} to i64"));
                self.element("i32", array, &index)
            }
        };
        if own.idiom == Idiom::Expand {
            let value = self.define(&format!("load i32, ptr {address}"));
            self.values.push(value);
        } else {
            let value = self.value();
            self.line(&format!("store i32 {value}, ptr {address}"));
        }
        match self.choices.within(0..8) {
            _ if steps_first => {}
            6 => self.sometimes(&mut |writer| writer.step(own)),
            7 => {
                let beside = self.element("i32", &address, "1");
                self.line(&format!("store i32 %i.low, ptr {beside}"));
                self.step(own);
            }
            _ => self.step(own),
        }
    }

    fn step(&mut self, own: &Use) {
        let (ty, counter) = self.variable(own);
        let step = self.pick(&[1, 1, 1, 1, 1, 1, 2, 2, -1]);
        self.reductions[own.variable].current = match ty {
            "ptr" => self.element("i32", &counter, &step.to_string()),
            _ => {
                let flags = self.pick(&["nsw ", ""]);
                self.define(&format!("add {flags}{ty} {counter}, {step}"))
            }
        };
    }

    fn scan(&mut self, own: &Use) {
        if self.one_in(4) {
            self.observe(own);
        }
        let (_, current) = self.variable(own);
        let value = self.value();
        match own.how {
            "sgt" => {
                let is_better = self.define(&format!("icmp sgt i32 {value}, {current}"));
                self.assign_where(&is_better, &[(own.variable, value)], false);
            }
            "add" | "sub" | "xor" if self.one_in(3) => {
                self.assign_if(&[(own.variable, value)]);
                self.fold(own, own.how);
            }
            op => self.fold(own, op),
        }
    }

    fn narrow_scan(&mut self, own: &Use) {
        let (_, before) = self.variable(own);
        self.fold(own, own.how);
        let (_, after) = self.variable(own);
        let used = self.pick(&[&after, &after, &before]);
        let ty = self.pick(&["i8", "i16"]);
        let low = self.define(&format!("trunc i32 {used} to {ty}"));
        let address = self.element(ty, &own.array, "%i");
        self.line(&format!("store {ty} {low}, ptr {address}"));
        self.reductions[own.variable].is_private = !self.one_in(6);
    }

    fn dot_product(&mut self, own: &Use) {
        let (ty, sum) = self.variable(own);
        let usual = (self.pick(&["i8", "i16"]), self.pick(&["sext", "zext"]));
        let [left, right] = [
            usual,
            if self.one_in(4) {
                ("i8", "zext")
            } else {
                usual
            },
        ]
        .map(|(narrow, extension)| {
            let value = self.value();
            let value = self.define(&format!("mul i32 {value}, 40503"));
            let factor = self.define(&format!("trunc i32 {value} to {narrow}"));
            self.define(&format!("{extension} {narrow} {factor} to {ty}"))
        });
        let product = self.define(&format!("mul {ty} {left}, {right}"));
        let next = self.define(&format!("add {ty} {product}, {sum}"));
        if self.one_in(3) {
            let condition = self.condition();
            let is_negated = self.one_in(2);
            return self.assign_where(&condition, &[(own.variable, next)], is_negated);
        }
        self.reductions[own.variable].current = next;
    }

    fn fold(&mut self, own: &Use, op: &str) {
        let (ty, current) = self.variable(own);
        self.reductions[own.variable].current = self.folded(op, ty, &current);
    }

    fn folded(&mut self, op: &str, ty: &str, old: &str) -> String {
        let mut value = self.value();
        if ty == "float" {
            value = self.define(&format!("sitofp i32 {value} to float"));
            value = self.define(&format!("fdiv float {value}, 3.0"));
        }
        match op {
            "smax" | "umin" => {
                self.define(&format!("call i32 @llvm.{op}.i32(i32 {old}, i32 {value})"))
            }
            _ => self.define(&format!("{op} {ty} {old}, {value}")),
        }
    }

    fn assign_if(&mut self, assignments: &[(usize, String)]) {
        let condition = self.condition();
        self.assign_where(&condition, assignments, false);
    }

    /// With selects or with a branch. It is the lanes in which the condition fails that assign, if `is_negated`.
    fn assign_where(&mut self, condition: &str, assignments: &[(usize, String)], is_negated: bool) {
        if is_negated || self.one_in(2) {
            for (variable, new) in assignments {
                let Reduction { ty, current, .. } = self.reductions[*variable].clone();
                let [a, b] = if is_negated {
                    [&current, new]
                } else {
                    [new, &current]
                };
                self.reductions[*variable].current =
                    self.define(&format!("select i1 {condition}, {ty} {a}, {ty} {b}"));
            }
            return;
        }
        self.branch(condition, false, &mut |writer| {
            for (variable, new) in assignments {
                writer.reductions[*variable].current = new.clone();
            }
        });
        if !self.one_in(6) {
            self.values.pop();
        }
    }

    /// A small number, which is often a zero of either sign, and in some loops a NaN.
    fn awkward_float(&mut self, value: &str) -> String {
        let modulus = self.pick(&[2, 3, 5]);
        let small = self.define(&format!("srem i32 {value}, {modulus}"));
        let number = self.define(&format!("sitofp i32 {small} to float"));
        let factor = self.pick(&["0.0", "-1.0", "1.0"]);
        let number = self.define(&format!("fmul float {number}, {factor}"));
        let rare = self.pick(&[7, 15, 1023]);
        let bits = self.define(&format!("and i32 {value}, {rare}"));
        let is_odd_one = self.define(&format!("icmp eq i32 {bits}, 6"));
        self.define(&format!(
            "select i1 {is_odd_one}, float 0x7FF8000000000000, float {number}"
        ))
    }

    fn float_extreme(&mut self, own: &Use) {
        let value = self.value();
        let value = self.awkward_float(&value);
        let (_, current) = self.variable(own);
        let [left, right] = if self.one_in(2) {
            [&current, &value]
        } else {
            [&value, &current]
        };
        let condition = self.define(&format!("fcmp {} float {left}, {right}", own.how));
        let assignments = [(own.variable, value), (own.variable + 1, "%i.low".into())];
        let count = self.choices.within(1..3) as usize;
        let is_negated = self.one_in(4);
        self.assign_where(&condition, &assignments[..count], is_negated);
    }

    fn best_index(&mut self, own: &Use) {
        let ty = if own.how.starts_with('f') {
            "float"
        } else {
            "i32"
        };
        let (_, best) = self.variable(own);
        let rivals = if self.one_in(8) { "%d" } else { &own.array };
        let [new, old] = [(&*own.array, "%i"), (rivals, &best)].map(|(array, index)| {
            let address = self.element(ty, array, index);
            self.define(&format!("load {ty}, ptr {address}"))
        });
        let is_better = self.define(&format!("{} {ty} {new}, {old}", own.how));
        let is_negated = self.one_in(4);
        self.assign_where(&is_better, &[(own.variable, "%i".into())], is_negated);
    }

    fn flag(&mut self, own: &Use) {
        let (ty, current) = self.variable(own);
        let truth = if ty == "i1" {
            current
        } else {
            self.define(&format!("icmp ne i32 {current}, 0"))
        };
        let [rest, join] = ["rest", "join"].map(|stem| self.fresh(stem));
        let [sticks, ways] = match own.how {
            "and" => ["false".into(), format!("label %{rest}, label %{join}")],
            _ => ["true".into(), format!("label %{join}, label %{rest}")],
        };
        let before = self.block.clone();
        let known = self.values.len();
        self.line(&format!("br i1 {truth}, {ways}"));
        self.start(&rest);
        if self.one_in(3) {
            self.load();
        }
        let value = self.value();
        let bits = self.define(&format!("and i32 {value}, 15"));
        let test = if own.how == "and" { "ne" } else { "eq" };
        let condition = self.define(&format!("icmp {test} i32 {bits}, 6"));
        self.values.truncate(known);
        self.line(&format!("br label %{join}"));
        self.start(&join);
        let next = self.define(&format!(
            "phi i1 [ {sticks}, %{before} ], [ {condition}, %{rest} ]"
        ));
        self.reductions[own.variable].current = if ty == "i1" {
            next
        } else {
            self.define(&format!("zext i1 {next} to i32"))
        };
    }

    fn histogram(&mut self, own: &Use) {
        let ty = if own.how.starts_with('f') {
            "float"
        } else {
            "i32"
        };
        let value = self.value();
        let bins = self.pick(&[3, 7]);
        let bin = self.define(&format!("and i32 {value}, {bins}"));
        let bin = self.define(&format!("zext nneg i32 {bin} to i64"));
        let address = self.element(ty, &own.array, &bin);
        let old = self.define(&format!("load {ty}, ptr {address}"));
        let new = self.folded(own.how, ty, &old);
        self.line(&format!("store {ty} {new}, ptr {address}"));
        if ty == "i32" && self.one_in(8) {
            self.values.push(old);
        }
    }

    /// Whether the loop has an idiom that stores are in the way of, and so mostly has none.
    pub(super) fn only_reads(&self) -> bool {
        let needs_it = |own: &Use| match own.idiom {
            Idiom::BestIndex => true,
            Idiom::FloatExtreme => own.how.starts_with('u'),
            _ => false,
        };
        self.idioms.first().is_some_and(needs_it)
    }
}
