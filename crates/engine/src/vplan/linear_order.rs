//! Where each block of the loop leads once its branch is gone, if it goes.
//!
//! This is partial linearization (Moll and Hack, "Partial Control-Flow Linearization", PLDI 2018). A block that some
//! lane may still have to run is *deferred*, and control always goes to the earliest block that is wanted or deferred.
//! A branch that is kept makes that choice once for each of its edges. If none is kept, the blocks end up in a row.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use itertools::Itertools;
use smallvec::smallvec;

use super::{BlockId, Few, Plan};
use crate::ir::side_table;
use crate::order::Ordered;

pub struct LinearOrder {
    /// Each block but the latch, with its new successors: one, or one for each edge of a branch that is kept.
    /// Backedges are left out.
    pub successors: Vec<(BlockId, Few<BlockId>)>,
    pub predecessors: SecondaryMap<BlockId, Few<BlockId>>,
}

impl LinearOrder {
    pub fn new(plan: &Plan) -> Self {
        let blocks = plan.loop_blocks();
        let mut positions = side_table(plan.block_count());
        blocks
            .iter()
            .zip(0..)
            .for_each(|(&block, position)| positions[block] = position);
        let mut deferred = vec![BTreeSet::new(); blocks.len()];
        let mut successors = Vec::with_capacity(blocks.len());
        for (position, &block) in blocks[..blocks.len() - 1].iter().enumerate() {
            let waiting = std::mem::take(&mut deferred[position]);
            let wanted = plan[block]
                .successors
                .iter()
                .map(|&to| positions[to])
                .filter(|&to| to > position);
            let mut go = |mut candidates: BTreeSet<usize>| {
                let next = candidates
                    .pop_first()
                    .expect("every block leads on to the latch");
                deferred[next].append(&mut candidates);
                blocks[next]
            };
            let mut targets: Few<_> = if plan[block].keeps_branch {
                wanted
                    .map(|to| go(waiting.iter().copied().chain([to]).collect()))
                    .collect()
            } else {
                let mut candidates = waiting;
                candidates.extend(wanted);
                smallvec![go(candidates)]
            };
            if targets.iter().all_equal() {
                targets.truncate(1);
            }
            successors.push((block, targets));
        }
        let mut predecessors = side_table::<_, Few<_>>(plan.block_count());
        for (from, targets) in &successors {
            for &to in targets {
                if predecessors[to].last() != Some(from) {
                    predecessors[to].push(*from);
                }
            }
        }
        Self {
            successors,
            predecessors,
        }
    }

    /// Whether the block keeps all the edges into it, so that all lanes arrive over the same one.
    pub fn keeps_edges_into(&self, plan: &Plan, block: BlockId) -> bool {
        let old = &plan[block].predecessors;
        self.predecessors[block]
            .iter()
            .ordered()
            .eq(old.iter().ordered())
            && old.iter().all(|&from| plan.inner_header(from).is_none())
    }
}
