//! Spells a call. An intrinsic goes by the function of C's library that means the same, if there is one.

use super::symbols::plain_symbol;
use super::{Binding, Phrase, Sign, Term, Words};
use crate::ir::{Call, Flags, FloatKind, Intrinsic, Op, Type};

impl Words<'_> {
    pub(super) fn spell_call(&self, term: &Term, call: &Call, operands: &[Term]) -> Phrase {
        let count = call.argument_count(operands.len());
        let reading = term
            .operation()
            .map_or(Sign::Unknown, |(op, _)| Sign::read_by(op, Flags::empty()));
        let spelled = |count: usize| {
            operands[..count]
                .iter()
                .map(|it| self.read_as(it, reading, term))
        };
        let Some(callee) = &call.callee else {
            let pointer = operands.last().map(|it| self.spell(it)).unwrap_or_default();
            return pointer
                .at_least(Binding::Atom)
                .then(Phrase::call("", spelled(count)));
        };
        let Some(stem) = Intrinsic::stem(callee.as_str()) else {
            return Phrase::call(&plain_symbol(callee), spelled(count));
        };
        let name = match (stem, operands) {
            ("fmuladd", [left, right, addend]) => {
                return self.multiply_add(term, left, right, addend);
            }
            // The second argument only says what is poison.
            ("abs" | "ctlz" | "cttz", [_, _]) => {
                return Phrase::call(library_name(stem), spelled(1));
            }
            _ => library_name(stem).replace('.', "_"),
        };
        let is_single = term.ty == Type::Float(FloatKind::Float) && !name.contains('_');
        Phrase::call(&(name + if is_single { "f" } else { "" }), spelled(count))
    }

    /// Clang makes one operation of `a * b + c`, which may round once or twice.
    fn multiply_add(&self, term: &Term, left: &Term, right: &Term, addend: &Term) -> Phrase {
        let operand = |it| self.operand(it, Sign::Unknown, term);
        let product = |first| {
            self.widened(term, left, right, first)
                .infix("*", Binding::Product, operand(right))
        };
        if let Some((Op::FNeg, [size])) = left.operation() {
            return operand(addend).infix("-", Binding::Sum, product(self.spell(size)));
        }
        if let Some(size) = self.without_minus(addend, term) {
            return product(operand(left)).infix("-", Binding::Sum, size);
        }
        let [first, second] = self.in_written_order(term, product(operand(left)), operand(addend));
        first.infix("+", Binding::Sum, second)
    }
}

fn library_name(intrinsic: &str) -> &str {
    match intrinsic {
        "smax" | "umax" => "max",
        "smin" | "umin" => "min",
        "maxnum" => "fmax",
        "minnum" => "fmin",
        "maximum" => "fmaximum",
        "minimum" => "fminimum",
        "maximumnum" => "fmaximum_num",
        "minimumnum" => "fminimum_num",
        "sadd.sat" | "uadd.sat" => "saturating_add",
        "ssub.sat" | "usub.sat" => "saturating_sub",
        "ctpop" => "popcount",
        "ctlz" => "leading_zeros",
        "cttz" => "trailing_zeros",
        "fshl" => "funnel_shift_left",
        "fshr" => "funnel_shift_right",
        other => other,
    }
}
