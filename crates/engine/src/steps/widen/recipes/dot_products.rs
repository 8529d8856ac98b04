//! Makes a partial reduction of a sum of widened products, where the target has an instruction for one.
//!
//! ```text
//! p    = mul (sext a), (sext b)
//! next = add sum, p                =>     next = partial-reduce-sdot sum, a, b
//! ```
//!
//! Only the total of the accumulator's lanes is ever used, so a product may go to any of them. But then no lane can keep
//! its old sum where a mask is off. The factors become zero there instead.

use crate::ir::{BinaryOp, CastOp, Op, Type};
use crate::target::DotProduct;
use crate::vplan::{Context, Form, Kind, Log, PhiRole, Place, Plan, Role, ValueId};

/// The factors of one instruction fill at least this.
const REGISTER_BITS: u32 = 128;

/// A sum that each iteration adds one product to, or nothing.
struct SumOfProducts {
    factors: [Factor; 2],
    /// The product is added where each mask has its value. The outermost comes first.
    conditions: Vec<(ValueId, bool)>,
}

#[derive(Clone, Copy)]
struct Factor {
    value: ValueId,
    bits: u32,
    is_signed: bool,
}

pub fn form_dot_products(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let Some(instruction) = cx
        .target
        .dot_product
        .filter(|_| cx.scalar.shape.inner.is_empty())
    else {
        return;
    };
    for phi in plan.phis(plan.header) {
        if plan[phi].phi_role() == Some(PhiRole::Reduction)
            && plan[phi].form == Form::Widen
            && let Some(sum) = sum_of_products(plan, phi)
            && let Some((kind, narrow)) = fitting_recipe(plan, instruction, phi, sum.factors)
        {
            let next = plan.backedge_value(phi);
            let [left, right] = sum
                .factors
                .map(|factor| sum.operand(plan, next, factor, &narrow));
            let ty = plan[phi].ty.clone();
            let dot = plan.emit(
                Place::Before(next),
                kind,
                Form::Widen,
                &ty,
                &[phi, left, right],
            );
            plan.replace(next, dot);
            log.note(
                &[dot.into(), phi.into()],
                "{0} multiplies the narrow values, and adds neighbouring products to one lane of {1}.",
            );
        }
    }
}

fn sum_of_products(plan: &Plan, phi: ValueId) -> Option<SumOfProducts> {
    let is_total = |&user: &ValueId| matches!(plan[user].kind, Kind::ReductionResult(_));
    let is_used_only_by = |value: ValueId, links: &[ValueId]| {
        plan.users(value)
            .iter()
            .all(|user| links.contains(user) || is_total(user))
    };
    let mut links = vec![phi];
    let mut conditions = Vec::new();
    let mut link = plan.backedge_value(phi);
    loop {
        is_used_only_by(link, &links[links.len() - 1..]).then_some(())?;
        links.push(link);
        match choice(plan, link) {
            Some([mask, taken, kept]) if kept == phi => {
                conditions.push((mask, true));
                link = taken;
            }
            Some([mask, kept, taken]) if kept == phi => {
                conditions.push((mask, false));
                link = taken;
            }
            _ => break,
        }
    }
    let product = match operands_of(plan, link, BinaryOp::Add)? {
        [sum, product] | [product, sum] if sum == phi => product,
        _ => return None,
    };
    let [left, right] = operands_of(plan, product, BinaryOp::Mul)?.map(|it| factor(plan, it));
    is_used_only_by(phi, &links).then_some(SumOfProducts {
        factors: [left?, right?],
        conditions,
    })
}

/// A mask, the value where it is on, and the value where it is off.
fn choice(plan: &Plan, id: ValueId) -> Option<[ValueId; 3]> {
    let recipe = &plan[id];
    match recipe.kind {
        Kind::Op(Op::Select) => {
            Some([Role::Condition, Role::IfTrue, Role::IfFalse].map(|role| recipe.operand(role)))
        }
        Kind::Blend => match recipe.arms() {
            (Some(otherwise), &[[value, mask]]) => Some([mask, value, otherwise]),
            _ => None,
        },
        _ => None,
    }
}

fn operands_of(plan: &Plan, id: ValueId, op: BinaryOp) -> Option<[ValueId; 2]> {
    let recipe = &plan[id];
    (recipe.op() == Some(&Op::Binary(op)))
        .then(|| [Role::Left, Role::Right].map(|role| recipe.operand(role)))
}

fn factor(plan: &Plan, extended: ValueId) -> Option<Factor> {
    let &Op::Cast(cast @ (CastOp::SExt | CastOp::ZExt)) = plan[extended].op()? else {
        return None;
    };
    let value = plan[extended].operand(Role::Value);
    Some(Factor {
        value,
        bits: plan[value].ty.int_bits()?,
        is_signed: cast == CastOp::SExt,
    })
}

/// With the type that it takes its factors in.
fn fitting_recipe(
    plan: &Plan,
    instruction: DotProduct,
    phi: ValueId,
    factors: [Factor; 2],
) -> Option<(Kind, Type)> {
    let bits = match (instruction, plan[phi].ty.int_bits()?, plan.vf.scalable) {
        (DotProduct::Pairs, 32, false) => 16,
        (DotProduct::Quads, sum @ (32 | 64), true) => sum / 4,
        _ => return None,
    };
    let fits_signed = |it: &Factor| it.bits + u32::from(!it.is_signed) <= bits;
    let fits_unsigned = |it: &Factor| !it.is_signed && it.bits <= bits;
    let kind = match instruction {
        _ if factors.iter().all(fits_signed) => Kind::SignedDot,
        DotProduct::Quads if factors.iter().all(fits_unsigned) => Kind::UnsignedDot,
        _ => return None,
    };
    (bits * plan.vf.min >= REGISTER_BITS).then_some((kind, Type::Int(bits)))
}

impl SumOfProducts {
    /// Both factors need their zeros, since the other may be poison where a mask is off.
    fn operand(&self, plan: &mut Plan, before: ValueId, factor: Factor, narrow: &Type) -> ValueId {
        let place = Place::Before(before);
        let mut value = factor.value;
        let zero = plan.int(&plan[value].ty.clone(), 0);
        for &(mask, is_taken) in self.conditions.iter().rev() {
            let [on, off] = if is_taken {
                [value, zero]
            } else {
                [zero, value]
            };
            value = plan.select(place, Form::Widen, [mask, on, off]);
        }
        if !self.conditions.is_empty() {
            // Otherwise LLVM may move the selects past the extension, and no longer see the dot product.
            value = plan.freeze(place, Form::Widen, value);
        }
        if plan[value].ty == *narrow {
            return value;
        }
        let cast = if factor.is_signed {
            CastOp::SExt
        } else {
            CastOp::ZExt
        };
        plan.emit(
            place,
            Kind::Op(Op::Cast(cast)),
            Form::Widen,
            narrow,
            &[value],
        )
    }
}
