//! A loop's body as a row of units that every iteration runs, which can be put in another order or left out.
//!
//! ```text
//! x = a[i];                      a unit
//! if (x > 0) { … } else { … }    one unit: the branch, the arms, and the phis that join them
//! b[i] = y;                      a unit
//! ```

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Surgeon;
use crate::analysis::ScalarLoop;
use crate::ir::{BlockId, DomTree, InstId};
use crate::order::Ordered;

pub enum Unit {
    Inst(InstId),
    Fork {
        /// The block that ends in its branch.
        fork: BlockId,
        branch: InstId,
        arms: Vec<BlockId>,
        join: BlockId,
    },
}

pub struct Spine {
    /// Without the header's phis and the latch's branch, which stay where they are.
    pub units: Vec<Unit>,
    pub unit_of: FxHashMap<InstId, usize>,
}

impl Spine {
    /// `None` unless the loop is innermost, and is left only at its latch.
    pub fn of(scalar: &ScalarLoop) -> Option<Self> {
        let function = scalar.function;
        let shape = scalar.shape;
        let exit = shape.exits.iter().exactly_one().ok()?;
        if exit.from != shape.latch || !shape.inner.is_empty() {
            return None;
        }
        let dominators = DomTree::new(function, &scalar.cfg);
        let mut spine = Self {
            units: Vec::new(),
            unit_of: FxHashMap::default(),
        };
        let mut previous = None;
        let mut arms = Vec::new();
        for &block in &shape.blocks {
            if !dominators.dominates(block, shape.latch) {
                arms.push(block);
                continue;
            }
            if let Some(fork) = previous.replace(block) {
                let branch = function.terminator(fork);
                let inside = arms.iter().flat_map(|&arm| &function[arm].insts).copied();
                let members = inside.chain(function.phis(block)).chain([branch]);
                let members = members.collect_vec();
                let unit = Unit::Fork {
                    fork,
                    branch,
                    arms: std::mem::take(&mut arms),
                    join: block,
                };
                spine.push(unit, &members);
            }
            for &inst in &function[block].insts {
                if !function[inst].is_phi() && !function[inst].op.is_terminator() {
                    spine.push(Unit::Inst(inst), &[inst]);
                }
            }
        }
        Some(spine)
    }

    fn push(&mut self, unit: Unit, members: &[InstId]) {
        let place = self.units.len();
        self.unit_of.extend(members.iter().map(|&it| (it, place)));
        self.units.push(unit);
    }
}

/// The order nearest to the present one in which the first of each pair comes before the second. What is needed
/// earlier moves up to just before what needs it. `None` if the pairs form a cycle.
pub fn stable_order(count: usize, pairs: &[(usize, usize)]) -> Option<Vec<usize>> {
    let mut needs = vec![Vec::new(); count];
    for &(first, second) in pairs.iter().ordered().rev() {
        needs[second].push(first);
    }
    let mut order = Vec::with_capacity(count);
    let mut is_started = vec![false; count];
    let mut is_placed = vec![false; count];
    for root in 0..count {
        let mut path = vec![root];
        while let Some(&item) = path.last() {
            is_started[item] = true;
            match needs[item].pop() {
                Some(needed) if is_placed[needed] => {}
                Some(needed) if is_started[needed] => return None,
                Some(needed) => path.push(needed),
                None => {
                    path.pop();
                    if !std::mem::replace(&mut is_placed[item], true) {
                        order.push(item);
                    }
                }
            }
        }
    }
    Some(order)
}

impl Surgeon {
    /// Builds the loop's body anew from these units, in this order.
    pub fn rebuild<'u>(&mut self, scalar: &ScalarLoop, units: impl Iterator<Item = &'u Unit>) {
        let shape = scalar.shape;
        let backedge = self.function.terminator(shape.latch);
        let mut blocks = vec![shape.header];
        let mut current = shape.header;
        self.function[current].insts = self.phis(current);
        for unit in units {
            match *unit {
                Unit::Inst(inst) => self.function[current].insts.push(inst),
                Unit::Fork {
                    fork,
                    branch,
                    ref arms,
                    join,
                } => {
                    self.end_block(current, branch, fork);
                    blocks.extend(arms);
                    blocks.push(join);
                    current = join;
                    self.function[current].insts = self.phis(current);
                }
            }
        }
        self.end_block(current, backedge, shape.latch);
        let layout = self.function.layout.iter_mut();
        let places = layout.filter(|block| shape.blocks.contains(block));
        places.zip(blocks).for_each(|(place, block)| *place = block);
    }

    /// `branch` ended the block `old`.
    fn end_block(&mut self, block: BlockId, branch: InstId, old: BlockId) {
        self.function[block].insts.push(branch);
        for target in self.function[branch].blocks.clone().into_iter().unique() {
            self.arrive_from(target, old, block);
        }
    }
}
