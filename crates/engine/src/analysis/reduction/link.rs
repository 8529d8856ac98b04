//! What one instruction of a reduction's cycle does to the accumulator.

use super::ReductionOp;
use super::chain::Chain;
use super::choice::{Choice, Preference};
use crate::analysis::{Blocker, CallKind, Flaw, ScalarLoop, classify_call};
use crate::ir::{BinaryOp, CastOp, Flags, InstId, Op, Value};

pub enum Link {
    /// Folds in a value from outside the chain.
    Fold(ReductionOp, Flags),
    /// Hands on one of several accumulators.
    Pass,
    /// Hands on an accumulator, or one of these values from outside the chain.
    Assign(Vec<Value>),
    /// The comparison of a minimum or a maximum.
    Compare,
    /// `and` with this many low bits.
    KeepLow(u32),
    /// Truncates or extends.
    Resize,
}

impl Link {
    pub fn classify(chain: &Chain, id: InstId) -> Result<Self, Blocker> {
        if let Some(choice) = chain.choice(id) {
            return extreme(chain, id, &choice);
        }
        let inst = &chain.scalar.function[id];
        let members: Vec<bool> = inst
            .operands
            .iter()
            .map(|operand| chain.has(operand))
            .collect();
        let is_compare = |value: &Value| {
            value
                .as_inst()
                .is_some_and(|it| matches!(chain.scalar.function[it].op, Op::ICmp(_) | Op::FCmp(_)))
        };
        let link = if inst
            .operands
            .iter()
            .any(|operand| chain.has(operand) && is_compare(operand))
        {
            None
        } else {
            match &inst.op {
                Op::Phi => Some(handed_on(chain, &inst.operands)),
                Op::Select => Some(handed_on(chain, &inst.operands[1..])),
                Op::ICmp(_) | Op::FCmp(_) if id != chain.next => Some(Self::Compare),
                Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt) => Some(Self::Resize),
                Op::Binary(op) => binary(
                    *op,
                    float_flags(chain, inst.flags),
                    &members,
                    &inst.operands[1],
                ),
                op => match classify_call(chain.scalar.module, chain.scalar.function, op) {
                    Some(CallKind::Intrinsic(it)) => {
                        intrinsic(it.name, float_flags(chain, inst.flags), &members)
                    }
                    _ => None,
                },
            }
        };
        link.ok_or_else(|| chain.blocker(id, Flaw::NotAssociative))
    }
}

fn handed_on(chain: &Chain, values: &[Value]) -> Link {
    let outside: Vec<Value> = values
        .iter()
        .filter(|value| !chain.has(value))
        .cloned()
        .collect();
    if outside.is_empty() {
        Link::Pass
    } else {
        Link::Assign(outside)
    }
}

fn binary(op: BinaryOp, flags: Flags, members: &[bool], right: &Value) -> Option<Link> {
    use BinaryOp::*;
    let fold = |op| Some(Link::Fold(ReductionOp::Binary(op), flags));
    let low_bits = right
        .as_unsigned()
        .filter(|&mask| mask != 0 && mask & mask.wrapping_add(1) == 0)
        .map(u128::count_ones);
    match (op, members, low_bits) {
        (And, [true, false], Some(bits)) => Some(Link::KeepLow(bits)),
        (Add | Mul | And | Or | Xor | FAdd | FMul, [true, false] | [false, true], _) => fold(op),
        (Sub, [true, false], _) => fold(Add),
        (FSub, [true, false], _) => fold(FAdd),
        (FDiv, [true, false], _) if flags.contains(Flags::REASSOC | Flags::ARCP) => fold(FMul),
        _ => None,
    }
}

fn intrinsic(name: &'static str, flags: Flags, members: &[bool]) -> Option<Link> {
    let sum = ReductionOp::Binary(BinaryOp::FAdd);
    let op = match (name, members) {
        ("fmuladd", [false, false, true]) => sum,
        // Unlike `fmuladd`, it must not round the product, and an ordered reduction would.
        ("fma", [false, false, true]) if flags.contains(Flags::REASSOC) => sum,
        (
            "smin" | "smax" | "umin" | "umax" | "minnum" | "maxnum" | "minimum" | "maximum"
            | "minimumnum" | "maximumnum",
            [true, false] | [false, true],
        ) => ReductionOp::Intrinsic(name),
        _ => return None,
    };
    Some(Link::Fold(op, flags))
}

/// The operation by which `id` folds other values into `accumulator`, if that is all that it does.
pub fn folding(scalar: &ScalarLoop, id: InstId, accumulator: &Value) -> Option<ReductionOp> {
    let inst = &scalar.function[id];
    let members = Vec::from_iter(inst.operands.iter().map(|operand| operand == accumulator));
    let link = match inst.op {
        Op::Binary(op) => binary(op, Flags::empty(), &members, &inst.operands[1]),
        _ => intrinsic(inst.op.intrinsic()?.name, Flags::empty(), &members),
    };
    match link? {
        Link::Fold(op, _) => Some(op),
        _ => Some(ReductionOp::Binary(BinaryOp::And)),
    }
}

/// `x > m ? x : m` and its variations.
pub fn contest(chain: &Chain, id: InstId, choice: &Choice) -> Result<Preference, Blocker> {
    let (accumulator, candidate) = if chain.has(&choice.if_true) {
        (&choice.if_true, &choice.if_false)
    } else {
        (&choice.if_false, &choice.if_true)
    };
    choice
        .preference(chain.scalar, accumulator, accumulator)
        .filter(|it| it.candidate == *candidate && !chain.has(candidate) && chain.has(accumulator))
        .filter(|_| choice.otherwise.iter().all(|value| chain.has(value)))
        .ok_or_else(|| chain.blocker(id, Flaw::ChoosesByPartialValue))
}

fn extreme(chain: &Chain, id: InstId, choice: &Choice) -> Result<Link, Blocker> {
    let preference = contest(chain, id, choice)?;
    let function = chain.scalar.function;
    if function[id].ty.is_ptr() {
        return Err(chain.blocker(id, Flaw::ExtremeOfPointers));
    }
    let compare_flags = choice
        .condition
        .as_inst()
        .map_or(Flags::empty(), |compare| function[compare].flags);
    let flags = float_flags(chain, function[id].flags | compare_flags);
    if function[id].ty.is_float() && !flags.contains(Flags::NNAN | Flags::NSZ) {
        return Err(chain.blocker(id, Flaw::NeedsFiniteMath));
    }
    Ok(Link::Fold(preference.op, flags))
}

/// `flags`, and those that the function's attributes grant to all its instructions.
fn float_flags(chain: &Chain, flags: Flags) -> Flags {
    let granted = [
        ("no-nans-fp-math", Flags::NNAN),
        ("no-signed-zeros-fp-math", Flags::NSZ),
        ("unsafe-fp-math", Flags::REASSOC),
    ];
    let is_set = |key| {
        chain
            .scalar
            .module
            .attribute(&chain.scalar.function.attributes, key)
            == Some("true")
    };
    let is_float = chain.scalar.function[chain.phi].ty.is_float();
    granted
        .into_iter()
        .filter(|(key, _)| is_float && is_set(key))
        .fold(flags, |flags, (_, flag)| flags | flag)
}
