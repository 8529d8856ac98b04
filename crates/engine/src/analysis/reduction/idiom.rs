//! Recognizes what a loop is doing with a value that it carries and also uses, so that a refusal can name it.

use super::chain::Chain;
use super::link::Link;
use crate::analysis::{Idiom, ScalarLoop};
use crate::ir::{BinaryOp, CastOp, InstId, Op, Type, Value};

/// `user` needs the chain's value in every iteration.
pub fn recognize(chain: &Chain, user: InstId) -> Idiom {
    let function = chain.scalar.function;
    let in_cycle =
        |is_meant: fn(&Op) -> bool| chain.cycle.iter().any(|&inst| is_meant(&function[inst].op));
    let has_chain_address = function[user].address().is_some_and(|it| chain.has(it));
    let is_store = matches!(function[user].op, Op::Store(_));
    if in_cycle(|op| matches!(op, Op::Load(_))) {
        if in_cycle(|op| matches!(op, Op::ICmp(_) | Op::FCmp(_))) && only_chooses(chain) {
            Idiom::BestByIndex
        } else if in_cycle(|op| matches!(op, Op::Binary(_))) {
            Idiom::Recurrence
        } else {
            Idiom::PointerChase
        }
    } else if has_chain_address && only_counts(chain) {
        if is_store {
            Idiom::Compaction
        } else {
            Idiom::Expansion
        }
    } else if only_folds(chain) {
        Idiom::Scan
    } else if in_cycle(|op| matches!(op, Op::Binary(_) | Op::Call(_))) {
        Idiom::Recurrence
    } else {
        Idiom::Unnamed
    }
}

/// Whether `phi` decides a branch, one way of which sets its next value to a constant at once.
pub fn is_short_circuit(scalar: &ScalarLoop, phi: InstId) -> bool {
    let function = scalar.function;
    let Some(next) = scalar.next(phi).as_inst().map(|next| &function[next]) else {
        return false;
    };
    let is_phi = |value: &Value| *value == Value::Inst(phi);
    let tests_phi = |condition: &Value| {
        let test = condition.as_inst().map(|test| &function[test]);
        is_phi(condition) || test.is_some_and(|test| test.operands.iter().any(is_phi))
    };
    let mut incoming = next.operands.iter().zip(&next.blocks);
    incoming.any(|(value, &from)| {
        let branch = &function[function.terminator(from)];
        matches!(value.as_unsigned(), Some(0 | 1))
            && branch.op == Op::CondBr
            && tests_phi(&branch.operands[0])
    })
}

/// The next value is the old one or one from outside, whatever the choice is made by.
fn only_chooses(chain: &Chain) -> bool {
    chain.choice(chain.next).is_some_and(|choice| {
        let old = Value::Inst(chain.phi);
        [choice.if_true, choice.if_false].contains(&old)
    })
}

/// It only ever stays or moves on by one element.
fn only_counts(chain: &Chain) -> bool {
    let function = chain.scalar.function;
    let is_one_or_none = |step: &Value| match step.as_inst().map(|inst| &function[inst]) {
        Some(step) => {
            step.op == Op::Cast(CastOp::ZExt) && *function.type_of(&step.operands[0]) == Type::BOOL
        }
        None => step.as_signed().is_some(),
    };
    chain.cycle.iter().all(|&id| {
        let inst = &function[id];
        let mut steps = inst.operands.iter().filter(|it| !chain.has(it));
        match inst.op {
            Op::Binary(BinaryOp::Add) | Op::Gep(_) => steps.all(is_one_or_none),
            Op::Phi | Op::Cast(_) => steps.count() == 0,
            Op::Select => inst.operands[1..].iter().all(|it| chain.has(it)),
            _ => false,
        }
    })
}

/// It only ever folds values in by one operation, or starts afresh.
fn only_folds(chain: &Chain) -> bool {
    let mut operations = Vec::new();
    for &inst in &chain.cycle {
        match Link::classify(chain, inst) {
            Ok(Link::Fold(operation, _)) => operations.push(operation),
            Err(_) => return false,
            Ok(_) => {}
        }
    }
    operations.dedup();
    operations.len() == 1
}
