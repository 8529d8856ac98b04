//! Reductions, which are updated wherever a statement may stand.

use super::{Choices, Shape, Writer};

#[derive(Clone, Copy, PartialEq)]
enum Update {
    Binary(&'static str),
    Intrinsic(&'static str),
    Float(&'static str),
    /// Takes a value that beats the current one by this predicate.
    Best(&'static str),
    AnyOf,
    LastIndex,
    LastValue,
    FloatIntrinsic(&'static str),
    /// A sum that is cut to a byte, and extended like this.
    Narrowed(&'static str),
}

#[derive(Clone)]
pub struct Reduction {
    pub phi: String,
    pub ty: &'static str,
    pub start: String,
    /// Its value at the place that is being written.
    pub current: String,
    /// Nothing after the loop uses it.
    pub is_private: bool,
    update: Update,
    updates_left: u32,
}

pub fn pick(choices: &mut Choices, shape: Shape) -> Vec<Reduction> {
    use Update::*;
    let count = match shape {
        Shape::Plain => choices.pick(&[0, 1, 1, 2]),
        Shape::SideExit | Shape::Exit => choices.within(0..2),
        Shape::Search | Shape::Nest => 0,
    };
    let reduction = |number| {
        let updates = [
            Binary(choices.pick(&["add", "add nsw", "sub"])),
            Binary(choices.pick(&["add", "mul", "and", "or", "xor"])),
            Intrinsic(choices.pick(&["smin", "smax", "umin", "umax"])),
            Float(choices.pick(&["fadd", "fadd reassoc", "fadd fast"])),
            Best(choices.pick(&["sgt", "slt", "uge"])),
            AnyOf,
            LastIndex,
            LastValue,
        ];
        let update = choices.pick(&updates);
        let (ty, start) = if matches!(update, Float(_)) {
            ("float", "1.5")
        } else {
            ("i32", choices.pick(&["%m", "0", "-1", "5"]))
        };
        let updates_left = if matches!(update, Binary(_) | Intrinsic(_)) {
            3
        } else {
            1
        };
        Reduction {
            phi: format!("%r{number}"),
            current: format!("%r{number}"),
            ty,
            start: start.into(),
            is_private: false,
            update,
            updates_left,
        }
    };
    (0..count).map(reduction).collect()
}

/// For any shape of loop, and with sums that are narrower than their start.
pub fn pick_for_corners(choices: &mut Choices) -> Vec<Reduction> {
    let mut reductions = pick(choices, Shape::Plain);
    for reduction in &mut reductions {
        if choices.one_in(8) {
            reduction.update = Update::FloatIntrinsic(choices.pick(&["maxnum", "minimum"]));
            (reduction.ty, reduction.start) = ("float", "1.5".into());
        } else if reduction.ty == "i32" && choices.one_in(3) {
            reduction.update = Update::Narrowed(choices.pick(&["and", "zext", "sext"]));
            reduction.start = choices.pick(&["1000", "%m", "-200"]).into();
        }
    }
    reductions
}

impl Reduction {
    /// A variable that the statements of an idiom update.
    pub fn of_idiom(number: usize, ty: &'static str, start: &str) -> Self {
        Self {
            phi: format!("%r{number}"),
            current: format!("%r{number}"),
            ty,
            start: start.into(),
            is_private: false,
            update: Update::LastValue,
            updates_left: 0,
        }
    }
}

impl Writer {
    pub(super) fn update_any_reduction(&mut self) {
        let open =
            (0..self.reductions.len()).filter(|&index| self.reductions[index].updates_left > 0);
        let open: Vec<_> = open.collect();
        if open.is_empty() {
            return self.store();
        }
        let index = self.pick(&open);
        self.update(index);
    }

    pub(super) fn finish_reductions(&mut self) {
        for index in 0..self.reductions.len() {
            let reduction = &self.reductions[index];
            if reduction.current == reduction.phi && reduction.updates_left > 0 {
                self.update(index);
            }
        }
    }

    /// Makes the header's phis name the last values.
    pub(super) fn close_reductions(&mut self) {
        for Reduction { phi, current, .. } in &self.reductions {
            self.text = self.text.replace(&format!("{phi}.next"), current);
        }
    }

    fn update(&mut self, index: usize) {
        self.reductions[index].updates_left -= 1;
        let Reduction {
            current, update, ..
        } = self.reductions[index].clone();
        let value = self.value();
        let (condition, chosen) = match update {
            Update::Binary(op) => return self.set(index, &format!("{op} i32 {current}, {value}")),
            Update::Intrinsic(name) => {
                return self.set(
                    index,
                    &format!("call i32 @llvm.{name}.i32(i32 {current}, i32 {value})"),
                );
            }
            Update::Float(op) => {
                let number = self.define(&format!("sitofp i32 {value} to float"));
                let number = self.define(&format!("fdiv float {number}, 3.0"));
                return self.set(index, &format!("{op} float {current}, {number}"));
            }
            Update::FloatIntrinsic(name) => {
                let number = self.define(&format!("sitofp i32 {value} to float"));
                let call = format!("call float @llvm.{name}.f32(float {current}, float {number})");
                return self.set(index, &call);
            }
            Update::Narrowed(how) => {
                let sum = self.define(&format!("add i32 {current}, {value}"));
                let narrowing = if how == "and" {
                    format!("and i32 {sum}, 255")
                } else {
                    let byte = self.define(&format!("trunc i32 {sum} to i8"));
                    format!("{how} i8 {byte} to i32")
                };
                return self.set(index, &narrowing);
            }
            Update::Best(predicate) => (
                self.define(&format!("icmp {predicate} i32 {value}, {current}")),
                value,
            ),
            Update::AnyOf => (self.condition(), self.pick(&["7", "%k"]).into()),
            Update::LastIndex => (self.condition(), "%i.low".into()),
            Update::LastValue => (self.condition(), value),
        };
        if self.one_in(2) {
            return self.set(
                index,
                &format!("select i1 {condition}, i32 {chosen}, i32 {current}"),
            );
        }
        self.branch(&condition, false, &mut |writer| {
            writer.reductions[index].current = chosen.clone()
        });
        // The join's other phi would use the comparison with the reduction for something else.
        self.values.pop();
    }

    fn set(&mut self, index: usize, instruction: &str) {
        self.reductions[index].current = self.define(instruction);
    }
}
