//! Tells a true recurrence through memory from two statements that only stand in the wrong order.
//!
//! ```text
//! a[i + 1] = a[i] * 2;          x[i] = a[i];
//!                               a[i + 1] = b[i];
//! the store needs the load      the store could come first
//! ```

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::access::Access;
use crate::analysis::body::Body;
use crate::analysis::{Dependence, Link};
use crate::ir::{BlockId, InstId};

pub fn link(
    body: &Body,
    accesses: &[Access],
    dependences: &[Dependence],
    source: &Access,
    sink: &Access,
) -> Link {
    if source.step == Some(0) {
        Link::OneAddress
    } else if must_come_after(body, accesses, dependences, source.inst).contains(&sink.inst) {
        Link::Cycle
    } else if blocks_before(body, body.cfg.block_of(source.inst))
        .contains(&body.cfg.block_of(sink.inst))
    {
        Link::InOrder
    } else {
        Link::OtherArm
    }
}

/// All that has to run before `inst`: for its operands, for the branches that lead to it, or because of memory.
fn must_come_after(
    body: &Body,
    accesses: &[Access],
    dependences: &[Dependence],
    inst: InstId,
) -> FxHashSet<InstId> {
    let by_address = accesses.iter().into_group_map_by(|access| &access.address);
    let mut found = FxHashSet::default();
    let mut pending = vec![inst];
    while let Some(inst) = pending.pop() {
        if !found.insert(inst) {
            continue;
        }
        let block = body.cfg.block_of(inst);
        let is_join = body.function[inst].is_phi() && block != body.shape.header;
        let access = accesses.iter().find(|access| access.inst == inst);
        pending.extend(
            body.function[inst]
                .operands
                .iter()
                .filter_map(|operand| body.inst_inside(operand)),
        );
        pending.extend(
            dependences
                .iter()
                .filter(|it| it.sink == inst)
                .map(|it| it.source),
        );
        if is_join || !body.is_unconditional(block) {
            pending.extend(
                body.cfg
                    .predecessors(block)
                    .iter()
                    .map(|&from| body.function.terminator(from)),
            );
        }
        if let Some(access) = access {
            let before = blocks_before(body, block);
            let earlier = by_address[&access.address]
                .iter()
                .take_while(|other| other.inst != inst);
            let rivals = earlier
                .filter(|other| other.is_store || access.is_store)
                .map(|other| other.inst);
            pending.extend(rivals.filter(|&rival| before.contains(&body.cfg.block_of(rival))));
        }
    }
    found
}

/// `block`, and the blocks that an iteration may run before it.
fn blocks_before(body: &Body, block: BlockId) -> FxHashSet<BlockId> {
    let mut found = FxHashSet::default();
    let mut pending = vec![block];
    while let Some(block) = pending.pop() {
        if found.insert(block) && block != body.shape.header {
            pending.extend(body.cfg.predecessors(block));
        }
    }
    found
}
