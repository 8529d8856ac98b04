//! Takes branch conditions apart into comparisons that must all hold.

use super::Exit;
use super::body::Body;
use crate::ir::{BinaryOp, BlockId, InstId, IntPredicate, Op, Type, Value};

/// How many operations of one condition are looked into.
const MAX_STEPS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub predicate: IntPredicate,
    pub left: Value,
    pub right: Value,
}

/// Comparisons that all hold exactly if `condition` is `wanted`. Each is evaluated, and so is not poison, if those
/// before it hold.
pub(super) fn conjuncts(body: &Body, condition: &Value, wanted: bool) -> Vec<Comparison> {
    let is = |value: &Value, truth: bool| value.as_unsigned() == Some(truth.into());
    let mut found = Vec::new();
    let mut pending = vec![(condition, wanted)];
    let mut steps = 0;
    while let Some((value, wanted)) = pending.pop() {
        steps += 1;
        let both = if wanted { BinaryOp::And } else { BinaryOp::Or };
        match body.definition(value).filter(|_| steps <= MAX_STEPS) {
            Some((Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)), _, [a, b]))
                if *body.function.type_of(a) == Type::BOOL && b.as_unsigned().is_some() =>
            {
                pending.push((a, wanted == is(b, *predicate == IntPredicate::Eq)));
            }
            Some((Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)), _, [a, b]))
                if is(b, *op == BinaryOp::And) =>
            {
                pending.push((a, wanted));
            }
            Some((&Op::ICmp(predicate), _, [left, right])) => {
                let predicate = if wanted {
                    predicate
                } else {
                    predicate.negated()
                };
                found.push(Comparison {
                    predicate,
                    left: left.clone(),
                    right: right.clone(),
                });
            }
            Some((Op::Binary(BinaryOp::Xor), _, [a, b])) if is(b, true) => {
                pending.push((a, !wanted))
            }
            Some((Op::Binary(op), _, [a, b])) if *op == both => {
                pending.extend([(b, wanted), (a, wanted)])
            }
            Some((Op::Select, _, [test, a, b])) if is(b, !wanted) => {
                pending.extend([(a, wanted), (test, true)])
            }
            Some((Op::Select, _, [test, a, b])) if is(a, !wanted) => {
                pending.extend([(b, wanted), (test, false)])
            }
            Some((Op::Phi, ..))
                if let Some(path) =
                    value.as_inst().and_then(|phi| only_path(body, phi, wanted)) =>
            {
                pending.extend(path);
            }
            _ => {
                let predicate = if wanted {
                    IntPredicate::Ne
                } else {
                    IntPredicate::Eq
                };
                found.push(Comparison {
                    predicate,
                    left: value.clone(),
                    right: Value::zero(&Type::BOOL),
                });
            }
        }
    }
    found
}

/// For the phi that `a && b` makes: its one input that can be `wanted`, and the branches that lead there, last first.
fn only_path<'a>(body: &Body<'a>, phi: InstId, wanted: bool) -> Option<Vec<(&'a Value, bool)>> {
    let function = body.function;
    let join = body.cfg.block_of(phi);
    if body
        .cfg
        .predecessors(join)
        .iter()
        .any(|&from| body.dominators.dominates(join, from))
    {
        return None;
    }
    let inputs = function[phi].operands.iter().zip(&function[phi].blocks);
    let mut open = inputs.filter(|(value, _)| value.as_unsigned() != Some((!wanted).into()));
    let (Some((value, &last)), None) = (open.next(), open.next()) else {
        return None;
    };
    let mut path = vec![(value, wanted)];
    let mut from = last;
    let mut to = join;
    for _ in 0..MAX_STEPS {
        let branch = &function[function.terminator(from)];
        match branch.op {
            _ if body.loop_of(from).map(|member| member.header)
                != body.loop_of(join).map(|member| member.header) =>
            {
                break;
            }
            Op::Br => {}
            Op::CondBr if branch.blocks[0] != branch.blocks[1] => {
                path.push((&branch.operands[0], branch.blocks[0] == to))
            }
            _ => break,
        }
        if body.dominators.idom(join) == Some(from) {
            return Some(path);
        }
        let [before] = *body.cfg.predecessors(from) else {
            break;
        };
        to = from;
        from = before;
    }
    None
}

/// Comparisons that all hold exactly if `exit` is not taken from its block.
pub(super) fn stay_conditions(body: &Body, exit: Exit) -> Option<Vec<Comparison>> {
    let branch = &body.function[body.function.terminator(exit.from)];
    let tested = branch.operands.first()?;
    if branch.op == Op::CondBr {
        return Some(conjuncts(body, tested, branch.blocks[0] != exit.to));
    }
    let cases = |wanted: &dyn Fn(BlockId) -> bool, predicate| -> Vec<Comparison> {
        let cases = branch
            .operands
            .iter()
            .zip(&branch.blocks)
            .skip(1)
            .filter(|(_, to)| wanted(**to));
        cases
            .map(|(case, _)| Comparison {
                predicate,
                left: tested.clone(),
                right: case.clone(),
            })
            .collect()
    };
    if branch.blocks[0] == exit.to {
        Some(cases(&|to| to != exit.to, IntPredicate::Eq)).filter(|staying| staying.len() == 1)
    } else {
        Some(cases(&|to| to == exit.to, IntPredicate::Ne))
    }
}
