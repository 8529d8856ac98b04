//! What one recipe costs for one vector.

use super::{GUARDED_SHARE, expected_lanes};
use crate::analysis::{CallKind, classify_call, may_speculate};
use crate::ir::{BinaryOp, CastOp, IntrinsicClass, Op, Type, Value};
use crate::vplan::{Context, Form, Kind, Plan, ValueId};

const CALL: f64 = 10.0;
const INT_DIVISION: f64 = 6.0;
const FLOAT_DIVISION: f64 = 4.0;
/// A branch on data is mispredicted now and then.
const BRANCH: f64 = 1.5;

/// `second` is the operation's second operand, where that is known.
pub fn scalar_cost(cx: &Context, op: &Op, second: Option<&Value>) -> f64 {
    match op {
        // An address is mostly computed by the access that uses it.
        Op::Phi | Op::Freeze | Op::Gep(_) | Op::ExtractValue(_) => 0.0,
        Op::Cast(CastOp::Bitcast | CastOp::PtrToInt | CastOp::IntToPtr) => 0.0,
        Op::Binary(binary) if binary.is_int_division() => {
            if may_speculate(cx.module, cx.function, op, second) {
                3.0
            } else {
                INT_DIVISION
            }
        }
        Op::Binary(BinaryOp::FDiv) => FLOAT_DIVISION,
        Op::Binary(BinaryOp::FRem) => CALL,
        Op::CondBr | Op::Switch => BRANCH,
        Op::Call(_) => match classify_call(cx.module, cx.function, op) {
            Some(CallKind::Hint) => 0.0,
            Some(CallKind::Intrinsic(it)) if it.name == "sqrt" => FLOAT_DIVISION,
            Some(CallKind::Intrinsic(it)) if it.class == IntrinsicClass::Arithmetic => 1.0,
            _ => CALL,
        },
        _ => 1.0,
    }
}

pub fn recipe_cost(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let (recipe, costs, lanes) = (&plan[id], &cx.target.costs, expected_lanes(plan, cx));
    let second = recipe.operands.get(1).and_then(|&operand| plan.ir_value(operand));
    let as_scalar = match &recipe.kind {
        Kind::Op(op) => scalar_cost(cx, op, second),
        Kind::BranchOnMask | Kind::BranchOnCount => BRANCH + f64::from(recipe.kind == Kind::BranchOnCount),
        Kind::Phi { .. } | Kind::VectorPointer { .. } | Kind::Steps(_) => 0.0,
        _ => 1.0,
    };
    let registers = registers(plan, cx, id);
    match (recipe.form, &recipe.kind) {
        (Form::Single, Kind::Reduce(_)) => lanes * (1.0 + costs.lane_move),
        (Form::Single, _) if recipe.looks_across_lanes() => registers * costs.shuffle + costs.lane_move,
        (Form::Single, _) => as_scalar,
        (Form::Replicate, _) => {
            let is_guarded = plan.block_of(id).is_some_and(|block| plan.replicate_region_of(block).is_some());
            let share = if is_guarded && !recipe.is_terminator() { GUARDED_SHARE } else { 1.0 };
            lanes * share * (as_scalar + lane_moves(plan, id) * costs.lane_move)
        }
        (_, Kind::Op(op)) => match op {
            Op::Load(_) => lanes * costs.gather + registers,
            Op::Store(_) => lanes * costs.scatter + registers,
            Op::Gep(_) => registers,
            Op::Binary(BinaryOp::Mul) if recipe.ty == Type::I64 => registers * costs.multiply_64,
            Op::Binary(binary) if binary.is_int_division() && as_scalar == INT_DIVISION => {
                costs.int_division.map_or(lanes * (as_scalar + 2.0 * costs.lane_move), |cost| registers * cost)
            }
            _ if as_scalar == CALL => lanes * (CALL + 2.0 * costs.lane_move),
            _ => registers * as_scalar,
        },
        (_, Kind::WideLoad { reversed, .. } | Kind::WideStore { reversed, .. }) => {
            let shuffles = f64::from(*reversed) * (1.0 + f64::from(recipe.mask.is_some()));
            registers * (access_cost(plan, cx, id, false) + shuffles * costs.shuffle)
        }
        (_, Kind::InterleaveLoad { fields, mask_gaps, .. }) => {
            registers * fields.len() as f64 * access_cost(plan, cx, id, *mask_gaps)
        }
        (_, Kind::InterleaveStore { fields, .. }) => {
            registers * fields.len() as f64 * (access_cost(plan, cx, id, fields.contains(&false)) + 2.0 * costs.shuffle)
        }
        (_, Kind::Member(_) | Kind::Splice) => registers * 2.0 * costs.shuffle,
        (_, Kind::VariantCall { .. }) => CALL,
        (_, Kind::Blend) => registers * (recipe.operands.len() / 2) as f64,
        (_, Kind::Phi { .. }) => 0.0,
        _ => registers,
    }
}

/// How many registers the widest of a recipe's vectors takes.
fn registers(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let vectors = plan[id].operands.iter().copied().filter(|&operand| plan[operand].form != Form::Single).chain([id]);
    let bits = vectors.filter_map(|value| cx.module.size_in_bits(&plan[value].ty)).max().unwrap_or(1);
    (bits * u64::from(plan.vf.min)).div_ceil(cx.target.register_bits.into()) as f64
}

fn access_cost(plan: &Plan, cx: &Context, id: ValueId, masks_gaps: bool) -> f64 {
    match (plan[id].mask.is_some() || masks_gaps, plan[id].reads_memory()) {
        (false, _) => 1.0,
        (true, true) => cx.target.costs.masked_load,
        (true, false) => cx.target.costs.masked_store,
    }
}

/// How many values one lane of a replicated recipe takes out of vectors, or puts into one.
fn lane_moves(plan: &Plan, id: ValueId) -> f64 {
    let is_vector = |value: &&ValueId| plan[**value].form == Form::Widen;
    let extracts = plan[id].operands.iter().filter(is_vector).count();
    let is_packed = plan.users(id).iter().any(|user| is_vector(&user));
    extracts as f64 + f64::from(is_packed)
}
