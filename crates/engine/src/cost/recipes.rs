//! What one recipe costs for one vector.

use super::{GUARDED_SHARE, expected_lanes};
use crate::analysis::{CallKind, classify_call, may_speculate};
use crate::ir::{BinaryOp, CastOp, IntrinsicClass, Op, Type, Value};
use crate::vplan::{Context, CostClass, Form, Plan, Role, ValueId};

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
    let recipe = &plan[id];
    let costs = &cx.target.costs;
    let lanes = expected_lanes(plan, cx);
    if recipe.form == Form::Replicate {
        let is_guarded = plan
            .block_of(id)
            .is_some_and(|block| plan.replicate_region_of(block).is_some());
        let share = if is_guarded && !recipe.is_terminator() {
            GUARDED_SHARE
        } else {
            1.0
        };
        return lanes * share * (one_lane(plan, cx, id) + lane_moves(plan, id) * costs.lane_move);
    }
    let registers = registers(plan, cx, id);
    match recipe.definition().cost {
        CostClass::Horizontal => registers * costs.shuffle + costs.lane_move,
        CostClass::Sequential => lanes * (1.0 + costs.lane_move),
        _ if recipe.form == Form::Single => one_lane(plan, cx, id),
        CostClass::Free => 0.0,
        CostClass::Simple
        | CostClass::Addressing
        | CostClass::Branch
        | CostClass::CompareAndBranch => registers,
        CostClass::Operation => vector_operation(plan, cx, id),
        CostClass::Selects => registers * recipe.arms().1.len() as f64,
        CostClass::Shuffles => registers * 2.0 * costs.shuffle,
        CostClass::Consecutive => registers * consecutive_access(plan, cx, id),
        CostClass::Gather => lanes * costs.gather + registers,
        CostClass::Scatter => lanes * costs.scatter + registers,
        CostClass::VectorCall => CALL,
    }
}

/// What a recipe costs as a scalar.
fn one_lane(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let recipe = &plan[id];
    let divisor = recipe
        .operands_of(Role::Right)
        .first()
        .and_then(|&divisor| plan.ir_value(divisor));
    match recipe.definition().cost {
        CostClass::Free | CostClass::Addressing => 0.0,
        CostClass::Operation => recipe.op().map_or(1.0, |op| scalar_cost(cx, op, divisor)),
        CostClass::Branch => BRANCH,
        CostClass::CompareAndBranch => 1.0 + BRANCH,
        CostClass::VectorCall => CALL,
        CostClass::Simple
        | CostClass::Selects
        | CostClass::Shuffles
        | CostClass::Horizontal
        | CostClass::Sequential
        | CostClass::Consecutive
        | CostClass::Gather
        | CostClass::Scatter => 1.0,
    }
}

fn vector_operation(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let costs = &cx.target.costs;
    let registers = registers(plan, cx, id);
    let as_scalar = one_lane(plan, cx, id);
    let lane_by_lane = expected_lanes(plan, cx) * (as_scalar + 2.0 * costs.lane_move);
    match plan[id].op() {
        Some(Op::Gep(_)) => registers,
        Some(Op::Binary(BinaryOp::Mul)) if plan[id].ty == Type::I64 => {
            registers * costs.multiply_64
        }
        Some(Op::Binary(binary)) if binary.is_int_division() && as_scalar == INT_DIVISION => costs
            .int_division
            .map_or(lane_by_lane, |cost| registers * cost),
        _ if as_scalar == CALL => lane_by_lane,
        _ => registers * as_scalar,
    }
}

/// For one register of each field. The shuffles after a group's load are recipes of their own.
fn consecutive_access(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let recipe = &plan[id];
    let costs = &cx.target.costs;
    let footprint = recipe
        .kind
        .footprint()
        .expect("a consecutive access has a footprint");
    let transfer = match (
        recipe.mask.is_some() || footprint.skips_gaps,
        recipe.reads_memory(),
    ) {
        (false, _) => 1.0,
        (true, true) => costs.masked_load,
        (true, false) => costs.masked_store,
    };
    let reversals = f64::from(footprint.reversed) * (1.0 + f64::from(recipe.mask.is_some()));
    let interleavings = if recipe.operands_of(Role::Stored).is_empty() {
        0.0
    } else {
        2.0
    };
    footprint.fields.len() as f64 * (transfer + (reversals + interleavings) * costs.shuffle)
}

/// How many registers the widest of a recipe's vectors takes.
fn registers(plan: &Plan, cx: &Context, id: ValueId) -> f64 {
    let vectors = plan[id]
        .operands
        .iter()
        .copied()
        .filter(|&operand| plan[operand].form != Form::Single)
        .chain([id]);
    let bits = vectors
        .filter_map(|value| cx.module.size_in_bits(&plan[value].ty))
        .max()
        .unwrap_or(1);
    (bits * u64::from(plan.vf.min)).div_ceil(cx.target.register_bits.into()) as f64
}

/// How many values one lane of a replicated recipe takes out of vectors, or puts into one.
fn lane_moves(plan: &Plan, id: ValueId) -> f64 {
    let is_vector = |value: &&ValueId| plan[**value].form == Form::Widen;
    let extracts = plan[id].operands.iter().filter(is_vector).count();
    let is_packed = plan.users(id).iter().any(|user| is_vector(&user));
    extracts as f64 + f64::from(is_packed)
}
