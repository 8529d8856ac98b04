//! The pointers that a function gives away, so that any pointer which it loads may be based on them.

use rustc_hash::FxHashSet;

use crate::ir::{CastOp, Function, Inst, IntrinsicClass, Op, Value};

/// The values with which the function, anywhere, does more than access memory and compare. So it does with those that
/// they are derived from.
pub fn escaped_values(function: &Function) -> FxHashSet<&Value> {
    let blocks = function.layout.iter();
    let insts = blocks.flat_map(|&block| &function[block].insts);
    let mut pending: Vec<_> = insts.flat_map(|&id| given_away(&function[id])).collect();
    let mut escaped = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if escaped.insert(value)
            && let Some(inst) = value.as_inst().map(|id| &function[id])
            && derives_pointer(&inst.op)
        {
            pending.extend(&inst.operands);
        }
    }
    escaped
}

fn given_away(inst: &Inst) -> &[Value] {
    let is_hint = |op: &Op| {
        op.intrinsic()
            .is_some_and(|it| it.class == IntrinsicClass::Hint)
    };
    match &inst.op {
        Op::Load(_) | Op::ICmp(_) => &[],
        Op::Store(_) => &inst.operands[..1],
        op if derives_pointer(op) || is_hint(op) => &[],
        _ => &inst.operands,
    }
}

fn derives_pointer(op: &Op) -> bool {
    matches!(
        op,
        Op::Gep(_) | Op::Phi | Op::Select | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)
    )
}
