//! Flags that keep their value once they have changed: `ok = ok && c` and `found = found || c`.
//!
//! The scalar loop stops testing `c` then. If testing it does no harm, each lane can go on as if the flag had not
//! changed, and the results are joined by `and` or by `or`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Evolution, ScalarLoop};
use crate::ir::{BinaryOp, BlockId, CastOp, Flags, Inst, InstId, IntPredicate, Op, Type, Value};

#[derive(Clone, Debug)]
pub struct Flag {
    pub phi: InstId,
    /// The truth value that it never leaves: false for `&&`.
    pub sticks_at: bool,
    /// The instructions that test it, and whether each gives the opposite of its truth value.
    pub tests: Vec<(InstId, bool)>,
    /// All that the scalar loop may skip, or compute in another way, because of the flag.
    pub steered: Vec<InstId>,
}

pub fn find(scalar: &ScalarLoop, evolution: &Evolution, phi: InstId) -> Option<Flag> {
    let function = scalar.function;
    let next = scalar.next(phi).as_inst()?;
    let mut tests = Vec::new();
    if function[phi].ty != Type::BOOL {
        for &user in scalar.uses.users(phi) {
            tests.push((user, negates(&function[user])?));
        }
    }
    let steered = steered(scalar, evolution, phi, next)?;
    is_truth_value(scalar, &Value::Inst(next), MAX_DEPTH).then_some(())?;
    let sticks_at = [false, true]
        .into_iter()
        .find(|&truth| next_truth(scalar, phi, truth) == Some(truth))?;
    Some(Flag {
        phi,
        sticks_at,
        tests,
        steered,
    })
}

/// How many choices deep the next value may be.
const MAX_DEPTH: u32 = 4;

/// If `inst` only tells whether its first operand is zero: whether it is true then.
fn negates(inst: &Inst) -> Option<bool> {
    match (&inst.op, &inst.operands[..]) {
        (Op::ICmp(IntPredicate::Eq), [_, zero]) if zero.is_zero() => Some(true),
        (Op::ICmp(IntPredicate::Ne), [_, zero]) if zero.is_zero() => Some(false),
        (Op::Cast(CastOp::Trunc), _)
            if inst.ty == Type::BOOL && inst.flags.contains(Flags::NUW) =>
        {
            Some(false)
        }
        _ => None,
    }
}

/// Whether it is always 0 or 1.
fn is_truth_value(scalar: &ScalarLoop, value: &Value, depth: u32) -> bool {
    let function = scalar.function;
    if *function.type_of(value) == Type::BOOL || matches!(value.as_unsigned(), Some(0 | 1)) {
        return true;
    }
    let Some(id) = value.as_inst().filter(|_| depth > 0) else {
        return false;
    };
    let inputs = match function[id].op {
        Op::Cast(CastOp::ZExt) | Op::Phi => &function[id].operands[..],
        Op::Select => &function[id].operands[1..],
        _ => return false,
    };
    inputs
        .iter()
        .all(|input| is_truth_value(scalar, input, depth - 1))
}

/// `None` unless all of it is harmless, and serves only to compute `next`.
fn steered(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    phi: InstId,
    next: InstId,
) -> Option<Vec<InstId>> {
    let function = scalar.function;
    let mut steered = Vec::new();
    let mut depends = FxHashSet::from_iter([phi]);
    // From a branch on the flag up to the next block that every iteration runs.
    let mut is_in_doubt = false;
    for &block in &scalar.shape.blocks {
        let has_joined = evolution.unconditional.contains(&block);
        for &id in function[block]
            .insts
            .iter()
            .filter(|&&id| !scalar.is_header_phi(id))
        {
            let inst = &function[id];
            is_in_doubt &= !has_joined || inst.is_phi();
            let mut operands = inst.operands.iter().filter_map(Value::as_inst);
            if !is_in_doubt && !operands.any(|it| depends.contains(&it)) {
                continue;
            }
            let is_harmless = match inst.op {
                Op::Load(_) => evolution.memory.accesses.get(&id)?.always_dereferenceable,
                _ if inst.op.is_terminator() => {
                    scalar.shape.exits.iter().all(|it| it.from != block)
                }
                _ => scalar.may_speculate(id),
            };
            is_harmless.then_some(())?;
            is_in_doubt |= inst.op.is_terminator();
            depends.insert(id);
            steered.push(id);
        }
    }
    let is_seen = |&id: &InstId| {
        let escapes = |&user: &InstId| !scalar.contains(user) || scalar.is_header_phi(user);
        let mut users = scalar.uses.users(id).iter();
        match id == next {
            true => users.any(|&user| scalar.contains(user) && user != phi),
            false => users.any(escapes),
        }
    };
    (steered.contains(&next) && !depends.iter().any(is_seen)).then_some(steered)
}

/// Whether the next value is other than zero, if that follows from whether `phi` is.
fn next_truth(scalar: &ScalarLoop, phi: InstId, truth: bool) -> Option<bool> {
    let function = scalar.function;
    let mut known = FxHashMap::from_iter([(phi, truth)]);
    let mut taken = FxHashSet::<(BlockId, BlockId)>::default();
    for &block in &scalar.shape.blocks {
        let mut predecessors = scalar.cfg.predecessors(block).iter();
        if block != scalar.shape.header && !predecessors.any(|&from| taken.contains(&(from, block)))
        {
            continue;
        }
        for &id in function[block]
            .insts
            .iter()
            .filter(|&&id| !scalar.is_header_phi(id))
        {
            let inst = &function[id];
            let of = |value: &Value| match value.as_inst() {
                Some(inst) => known.get(&inst).copied(),
                None => value.as_unsigned().map(|number| number != 0),
            };
            let truths = Vec::from_iter(inst.operands.iter().map(of));
            if inst.op.is_terminator() {
                let ways = match (&inst.op, &truths[..]) {
                    (Op::CondBr, &[Some(truth)]) => &inst.blocks[usize::from(!truth)..][..1],
                    _ => &inst.blocks[..],
                };
                taken.extend(ways.iter().map(|&to| (block, to)));
            } else if inst.is_phi() {
                let edges = truths.iter().zip(&inst.blocks);
                let arriving = edges.filter(|&(_, &from)| taken.contains(&(from, block)));
                let truth = arriving.map(|(&truth, _)| truth).reduce(agreed).flatten();
                known.extend(truth.map(|truth| (id, truth)));
            } else {
                known.extend(truth_of(inst, &truths).map(|truth| (id, truth)));
            }
        }
    }
    known.get(&scalar.next(phi).as_inst()?).copied()
}

fn agreed(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    a.filter(|_| a == b)
}

/// `truths` says of each operand whether it is other than zero.
fn truth_of(inst: &Inst, truths: &[Option<bool>]) -> Option<bool> {
    match (&inst.op, truths) {
        (Op::Select, &[Some(true), picked, _] | &[Some(false), _, picked]) => picked,
        (Op::Select, &[None, a, b]) => agreed(a, b),
        (Op::Cast(CastOp::ZExt), &[truth]) => truth,
        (Op::Binary(BinaryOp::And), _) if truths.contains(&Some(false)) => Some(false),
        (Op::Binary(BinaryOp::Or), _) if truths.contains(&Some(true)) => Some(true),
        (Op::Binary(BinaryOp::Xor), &[Some(a), Some(b)]) if inst.ty == Type::BOOL => Some(a != b),
        (_, &[Some(truth), ..]) => negates(inst).map(|negates| truth != negates),
        _ => None,
    }
}
