//! Whose `nsw`, `nuw` and `inbounds` may be relied on.
//!
//! A broken promise only gives poison, which is harmless in an iteration that makes no use of it. But a wide access
//! takes its address from the first lane, active or not. So a flag counts only where poison would be undefined
//! behaviour in every iteration. Before the loop all flags count: there, poison is the same in all lanes.

use cranelift_entity::SecondaryMap;

use crate::analysis::body::Body;
use crate::analysis::conditions::stay_conditions;
use crate::ir::{BinaryOp, Flags, Inst, InstId, IntrinsicClass, Op, Value, side_table};

/// How many instructions an invariant that stands in the loop may be made of.
const MAX_HOISTED: u32 = 32;

pub struct Trust {
    never_poison: SecondaryMap<InstId, bool>,
    /// For an instruction of the loop that could be computed before it, the size of its expression.
    hoistable: SecondaryMap<InstId, Option<u32>>,
}

impl Trust {
    /// For statements about all iterations.
    pub(in crate::analysis) fn for_all_lanes(body: &Body) -> Self {
        let function = body.function;
        let mut never_poison = side_table(function.insts.len());
        let mut vouch = |value: &Value| {
            value
                .as_inst()
                .into_iter()
                .for_each(|inst| never_poison[inst] = true)
        };
        for &exit in body
            .shape
            .exits
            .iter()
            .filter(|exit| body.is_unconditional(exit.from))
        {
            for comparison in stay_conditions(body, exit).into_iter().flatten() {
                vouch(&comparison.left);
                vouch(&comparison.right);
            }
        }
        // Backwards, so that a user comes before what it uses.
        for &block in body.shape.blocks.iter().rev() {
            let always_runs = body.is_unconditional(block)
                && body
                    .loop_of(block)
                    .is_some_and(|member| body.dominators.dominates(block, member.latch));
            for &id in function[block].insts.iter().rev() {
                let inst = &function[id];
                let undefined_on = if always_runs {
                    must_not_be_poison(inst)
                } else {
                    None
                };
                let passed_on = if never_poison[id] {
                    poison_sources(inst)
                } else {
                    &[]
                };
                undefined_on
                    .into_iter()
                    .chain(passed_on)
                    .filter_map(Value::as_inst)
                    .for_each(|source| never_poison[source] = true);
            }
        }
        Self {
            never_poison,
            hoistable: hoistable(body),
        }
    }

    /// For statements about the addresses of accesses that do run.
    pub(in crate::analysis) fn for_active_lanes(body: &Body) -> Self {
        Self {
            never_poison: SecondaryMap::with_default(true),
            hoistable: hoistable(body),
        }
    }

    pub(super) fn flags(&self, body: &Body, value: &Value, written: Flags) -> Flags {
        if body
            .inst_inside(value)
            .is_none_or(|inst| self.never_poison[inst])
        {
            written
        } else {
            Flags::empty()
        }
    }

    pub(super) fn is_never_poison(&self, value: &Value) -> bool {
        value.as_inst().is_some_and(|inst| self.never_poison[inst])
    }

    pub(in crate::analysis) fn is_invariant(&self, body: &Body, value: &Value) -> bool {
        body.inst_inside(value)
            .is_none_or(|inst| self.hoistable[inst].is_some())
    }
}

fn must_not_be_poison(inst: &Inst) -> Option<&Value> {
    match inst.op {
        Op::CondBr | Op::Switch => inst.operands.first(),
        Op::Binary(op) if op.is_int_division() => inst.operands.last(),
        _ => inst.address(),
    }
}

/// The operands that make the result poison if they are.
fn poison_sources(inst: &Inst) -> &[Value] {
    match inst.op {
        Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::Gep(_) => &inst.operands,
        Op::Phi if inst.operands.len() == 1 => &inst.operands,
        Op::Select => &inst.operands[..1],
        _ => &[],
    }
}

fn hoistable(body: &Body) -> SecondaryMap<InstId, Option<u32>> {
    let mut sizes = side_table(body.function.insts.len());
    for id in body.insts() {
        let inst = &body.function[id];
        let size = |operand| {
            body.inst_inside(operand)
                .map_or(Some(0), |operand| sizes[operand])
        };
        let below: Option<u32> = inst.operands.iter().map(size).sum();
        sizes[id] = below
            .filter(|&below| below < MAX_HOISTED && can_run_early(body, id))
            .map(|below| below + 1);
    }
    sizes
}

fn can_run_early(body: &Body, id: InstId) -> bool {
    let inst = &body.function[id];
    match &inst.op {
        _ if !inst.ty.is_vector_element() => false,
        Op::Binary(op)
            if op.is_int_division() && inst.operands[1].as_signed().is_some_and(|by| by > 0) =>
        {
            true
        }
        // The divisor is kept from zero, which changes nothing if the loop gets as far as the division.
        Op::Binary(BinaryOp::UDiv | BinaryOp::URem) => body.is_unconditional(body.cfg.block_of(id)),
        Op::Binary(op) => !op.is_int_division(),
        Op::FNeg | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Gep(_) => true,
        Op::Call(call) => {
            call.result_attributes.is_empty()
                && call.argument_attributes.iter().all(Vec::is_empty)
                && call.bundles.is_empty()
                && call
                    .intrinsic()
                    .is_some_and(|intrinsic| intrinsic.class == IntrinsicClass::Arithmetic)
        }
        _ => false,
    }
}
