//! Divides integers as floats, where the target has a vector division only for those.
//!
//! ```text
//! q = sdiv a, b       =>     q = fptosi (fdiv (sitofp a to double), (sitofp b to double))
//! ```
//!
//! That is exact. A quotient that is not whole misses the next whole number by at least one part in `a`, and the float has
//! more digits than `a`. A division of floats does not trap either, so it needs no mask.

use crate::cost::Advisor;
use crate::ir::{BinaryOp, CastOp, FloatKind, Op, Type};
use crate::vplan::{Context, Form, Kind, Log, Place, Plan, Role, ValueId};

/// A function with one of these attributes must not get floating point that it did not ask for.
const AGAINST_FLOATS: [&str; 2] = ["strictfp", "noimplicitfloat"];

/// Gives the new divisions that had a mask. What comes of them may be poison in lanes that are off.
pub fn divide_as_floats(
    plan: &mut Plan,
    cx: &Context,
    advisor: &Advisor,
    log: &mut Log,
) -> Vec<ValueId> {
    let is_division = |&id: &ValueId| {
        use BinaryOp::{SDiv, SRem, UDiv, URem};
        matches!(plan[id].op(), Some(Op::Binary(SDiv | UDiv | SRem | URem)))
            && plan[id].form == Form::Plain
            && plan
                .ir_value(plan[id].operand(Role::Right))
                .is_none_or(|divisor| divisor.as_const().is_none())
    };
    let divisions: Vec<_> = plan
        .loop_recipes()
        .into_iter()
        .filter(is_division)
        .collect();
    let forbids = |name: &&str| cx.module.attribute(&cx.function.attributes, name).is_some();
    if divisions.is_empty() || AGAINST_FLOATS.iter().any(forbids) {
        return Vec::new();
    }
    let varying = plan.varying();
    let mut unmasked = Vec::new();
    for division in divisions.into_iter().filter(|&it| varying.contains(it)) {
        let float = match plan[division].ty {
            Type::Int(8 | 16) => FloatKind::Float,
            Type::Int(32) => FloatKind::Double,
            _ => continue,
        };
        if advisor.lacks_division(plan, &plan[division].ty) {
            let had_mask = plan.may_skip_first_lane(plan[division].mask);
            let quotient = replace(plan, division, &Type::Float(float));
            unmasked.extend(had_mask.then_some(quotient));
            log.note(
                &[quotient.into()],
                "The target has no vector division of integers. {0} divides them as floats, which is exact and cannot trap.",
            );
        }
    }
    unmasked
}

/// Gives the division of floats.
fn replace(plan: &mut Plan, division: ValueId, float: &Type) -> ValueId {
    let place = Place::Before(division);
    let original = plan[division].clone();
    let (is_signed, is_remainder) = match original.op() {
        Some(Op::Binary(BinaryOp::SDiv)) => (true, false),
        Some(Op::Binary(BinaryOp::SRem)) => (true, true),
        Some(Op::Binary(BinaryOp::UDiv)) => (false, false),
        _ => (false, true),
    };
    let [there, back] = match is_signed {
        true => [CastOp::SiToFp, CastOp::FpToSi],
        false => [CastOp::UiToFp, CastOp::FpToUi],
    };
    let cast = |plan: &mut Plan, op, ty: &Type, value| {
        plan.emit(place, Kind::Op(Op::Cast(op)), Form::Widen, ty, &[value])
    };
    let [dividend, divisor] = [Role::Left, Role::Right].map(|role| original.operand(role));
    let [left, right] = [dividend, divisor].map(|value| cast(plan, there, float, value));
    let quotient = plan.binary(place, Form::Widen, BinaryOp::FDiv, left, right);
    let mut result = cast(plan, back, &original.ty, quotient);
    if is_remainder {
        let multiple = plan.binary(place, Form::Widen, BinaryOp::Mul, result, divisor);
        result = plan.binary(place, Form::Widen, BinaryOp::Sub, dividend, multiple);
    }
    plan.edit(quotient, |quotient| quotient.source = original.source);
    plan.edit(result, |result| {
        (result.source, result.name) = (original.source, original.name)
    });
    plan.replace(division, result);
    quotient
}
