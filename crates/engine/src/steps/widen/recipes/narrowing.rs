//! Does arithmetic on bytes in 16 bits, where C has promoted it to `int` and no result needs more.
//!
//! ```text
//! s = add (zext a to i32), (zext b to i32)          s = add (zext a to i16), (zext b to i16)
//! t = trunc (sdiv s, 3) to i8                 =>    t = trunc (udiv s, 3) to i8
//! ```
//!
//! A register then holds twice the lanes. Sound because each value has a bound that holds for any bytes, and so also
//! in lanes that are off.

use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, CastOp, Flags, Op, Type, Value};
use crate::vplan::{Form, Kind, Log, Place, Plan, Recipe, ValueId};

const BITS: u32 = 16;
const NARROW: Type = Type::Int(BITS);
const LARGEST: u64 = (1 << BITS) - 1;

pub fn narrow_arithmetic(plan: &mut Plan, log: &mut Log) {
    let recipes = plan.loop_recipes();
    let mut bounds = FxHashMap::default();
    for &id in &recipes {
        bounds.extend(bound(plan, &bounds, id).map(|most| (id, most)));
    }
    let is_arithmetic =
        |id: ValueId| bounds.contains_key(&id) && matches!(plan[id].op(), Some(Op::Binary(_)));
    let is_root = |&id: &ValueId| {
        plan[id].op() == Some(&Op::Cast(CastOp::Trunc))
            && plan[id].ty.int_bits() <= Some(BITS)
            && is_arithmetic(plan[id].operands[0])
    };
    let roots: Vec<_> = recipes.iter().copied().filter(is_root).collect();
    if roots.is_empty() {
        return;
    }

    // Wide values that something else uses stay as they are. The others are left for `dead-recipes`.
    let needed = plan.dependencies(roots.iter().copied());
    let mut twins = FxHashMap::default();
    for id in recipes
        .into_iter()
        .filter(|id| needed.contains(*id) && bounds.contains_key(id))
    {
        let twin = narrow_twin(plan, &twins, id);
        twins.insert(id, twin);
    }
    for root in roots {
        let twin = twins[&plan[root].operands[0]];
        log.note(
            &[twin.into()],
            "{0} and what it comes from fit in 16 bits, so they get narrower lanes.",
        );
        if plan[root].ty == NARROW {
            plan.replace(root, twin);
        } else {
            plan.edit(root, |root| root.operands[0] = twin);
        }
    }
}

/// The most that a wide integer can be, if that fits the narrow type and all that it comes from does too.
fn bound(plan: &Plan, bounds: &FxHashMap<ValueId, u64>, id: ValueId) -> Option<u64> {
    use BinaryOp::*;
    let recipe = &plan[id];
    if recipe.form != Form::Plain || recipe.mask.is_some() || recipe.ty.int_bits()? <= BITS {
        return None;
    }
    let op = match recipe.op()? {
        Op::Cast(CastOp::ZExt) if plan[recipe.operands[0]].ty == Type::Int(8) => {
            return Some(u8::MAX.into());
        }
        Op::Binary(op) => *op,
        _ => return None,
    };
    let of = |operand: ValueId| bounds.get(&operand).copied().or(constant(plan, operand));
    let left = of(recipe.operands[0])?;
    let right = of(recipe.operands[1])?;
    let most = match (op, constant(plan, recipe.operands[1])) {
        (Add, _) => left + right,
        (Mul, _) => left * right,
        (And, _) => left.min(right),
        (Or | Xor, _) => (left.max(right) + 1).next_power_of_two() - 1,
        (Shl, Some(count @ ..16)) => left << count,
        (LShr | AShr, Some(count @ ..16)) => left >> count,
        (UDiv | SDiv, Some(divisor @ 1..)) => left / divisor,
        (URem | SRem, Some(divisor @ 1..)) => divisor - 1,
        _ => return None,
    };
    (most <= LARGEST).then_some(most)
}

fn constant(plan: &Plan, value: ValueId) -> Option<u64> {
    let number = plan.ir_value(value).and_then(Value::as_unsigned)?;
    u64::try_from(number)
        .ok()
        .filter(|&number| number <= LARGEST)
}

/// No operand is negative, but in the narrow type one may look so. So signed operations become unsigned ones.
fn narrow_twin(plan: &mut Plan, twins: &FxHashMap<ValueId, ValueId>, id: ValueId) -> ValueId {
    let mut twin = Recipe {
        ty: NARROW,
        flags: Flags::empty(),
        name: None,
        ..plan[id].clone()
    };
    if let Kind::Op(Op::Binary(op)) = &mut twin.kind {
        *op = op.unsigned();
        for operand in &mut twin.operands {
            *operand = match constant(plan, *operand) {
                Some(number) => plan.int(&NARROW, number.into()),
                None => twins[operand],
            };
        }
    }
    plan.insert(Place::Before(id), twin)
}
