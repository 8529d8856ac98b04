//! Follows the plan's blocks as the steps cut them up and merge them, so that each leads to its IR.
//!
//! ```text
//! head:  c = ...        head:  c = ...                 head:  c = ...
//! then:  load           then:                          pred.load:  load
//!        x = ...   =>   pred.load:  load         =>    then.0:  x = ...
//! join:  y = ...        then.0:  x = ...                        y = ...
//!                       join:  y = ...
//! ```
//!
//! `pred.load` and `then.0` are *pieces* of `then`, and `then.0` is the *heir* of `join`. Both are seen by comparing the
//! layout after each step with the one before, so no transform has to report them.

use std::collections::{BTreeMap, HashMap};

use cranelift_entity::{PrimaryMap, SecondaryMap};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Id;
use crate::data::{Fate, Presence};
use crate::vplan::{BlockId, BlockRole, Generated, Milestone, Plan, ValueId};

#[derive(Default)]
pub struct Lineage {
    /// As it was when the plan was last looked at.
    layout: Vec<BlockId>,
    block_count: usize,
    /// The block that each recipe was made in, or the new block that it was cut off with.
    owners: PrimaryMap<ValueId, Option<BlockId>>,
    cut_from: SecondaryMap<BlockId, Option<BlockId>>,
    heirs: SecondaryMap<BlockId, Option<BlockId>>,
}

impl Lineage {
    pub fn observe(&mut self, plan: &Plan) {
        while self.owners.len() < plan.value_count() {
            self.owners.push(plan.block_of(self.owners.next_key()));
        }
        let before = std::mem::replace(&mut self.layout, plan.blocks().collect());
        self.find_pieces(plan);
        self.find_heirs(plan, &before);
        self.block_count = plan.block_count();
    }

    /// A new block of the loop is cut from the old one that it is laid out after.
    fn find_pieces(&mut self, plan: &Plan) {
        let mut last_old = None;
        for &block in self
            .layout
            .iter()
            .filter(|&&block| plan[block].origin.is_none())
        {
            if (block.as_u32() as usize) < self.block_count {
                last_old = Some(block);
                continue;
            }
            // A header that has handed its scalar block on to the new one is no longer where that code belongs.
            let is_whole = |&old: &BlockId| {
                let is_settled = plan.reached >= Milestone::Linear && old != plan.header;
                plan[old].region.is_some() && (plan[old].source.is_some() || is_settled)
            };
            self.cut_from[block] = last_old
                .filter(|_| plan[block].region.is_some())
                .filter(is_whole);
            for recipe in plan.recipes(block) {
                self.owners[recipe] = Some(block);
            }
        }
    }

    /// A block of the loop that is gone has joined the one before it in its region. A replicate region that is gone
    /// has joined the one before it, block by block.
    fn find_heirs(&mut self, plan: &Plan, before: &[BlockId]) {
        let remaining: FxHashSet<_> = self.layout.iter().collect();
        let mut last_remaining = FxHashMap::default();
        for &block in before.iter().filter(|&&block| plan[block].region.is_some()) {
            let role = ReplicateRole::of(plan, block);
            let company = (role, plan[block].region.filter(|_| role.is_none()));
            if remaining.contains(&block) {
                last_remaining.insert(company, block);
            } else {
                self.heirs[block] = last_remaining.get(&company).copied();
            }
        }
    }

    /// The fate of each block as it was before unrolling, seen from the step that left `current`.
    pub fn fates(
        &self,
        current: Option<&Plan>,
        finished: &Plan,
        generated: &Generated,
    ) -> BTreeMap<Id, Fate> {
        let standing: FxHashSet<_> = current.into_iter().flat_map(Plan::blocks).collect();
        let presence = |block: BlockId| match current {
            _ if standing.contains(&block) => Presence::Standing,
            Some(plan) if (block.as_u32() as usize) < plan.block_count() => Presence::Gone,
            _ => Presence::Future,
        };
        let standing_for = |block: BlockId| {
            let next = |&it: &BlockId| {
                if presence(it) == Presence::Gone {
                    self.heirs[it]
                } else {
                    self.cut_from[it]
                }
            };
            std::iter::successors(Some(block), next).find(|it| standing.contains(it))
        };
        let code = generated
            .blocks
            .iter()
            .map(|trace| (trace.plan, trace.ir))
            .into_group_map();
        let pieces = originals(finished)
            .flat_map(|piece| self.wholes(piece).map(move |whole| (whole, piece)));
        let pieces = pieces.into_group_map();
        let stretches = self.stretches(finished);
        let mut recipes = self.recipes(current, finished);

        let fate = |block: BlockId| {
            let recipes = recipes.remove(&block).unwrap_or_default();
            let homes = |plan: &Plan| {
                let made = recipes.iter().filter(|&&recipe| plan.has_made(recipe));
                made.filter_map(|&recipe| plan.block_of(recipe))
                    .map(|it| plan[it].origin.unwrap_or(it))
                    .collect_vec()
            };
            let pieces = pieces[&block].iter().copied();
            let made = pieces
                .clone()
                .filter(|&piece| piece == block || presence(piece) != Presence::Future);
            let blocks = made
                .filter_map(standing_for)
                .chain(current.map(homes).unwrap_or_default());
            let last_blocks = pieces
                .map(|piece| self.last_heir(piece))
                .chain(homes(finished))
                .unique();
            let wrapped = finished[block]
                .source
                .filter(|_| finished[block].role != BlockRole::Own);
            let ir_blocks = last_blocks
                .filter_map(|last| code.get(&last))
                .flatten()
                .copied()
                .chain(wrapped);
            let fate = Fate {
                presence: presence(block),
                blocks: blocks.map(Id::from).collect(),
                ir_blocks: ir_blocks.map(Id::from).collect(),
                recipes: recipes.iter().copied().map(Id::from).collect(),
                is_merged: self.heirs[block].is_some(),
                stretch: stretches[&block].into(),
            };
            (block.into(), fate)
        };
        originals(finished).map(fate).collect()
    }

    /// For each block, the recipes that it and its pieces own, and those that stand in it now.
    fn recipes(&self, current: Option<&Plan>, finished: &Plan) -> HashMap<BlockId, Vec<ValueId>> {
        let holders = |(recipe, &owner): (ValueId, &Option<BlockId>)| {
            let home = current
                .filter(|plan| plan.has_made(recipe))
                .and_then(|plan| plan.block_of(recipe));
            let wholes = owner.into_iter().flat_map(|owner| self.wholes(owner));
            wholes.chain(home).map(move |block| (block, recipe))
        };
        let originals = self
            .owners
            .iter()
            .filter(|&(recipe, _)| finished[recipe].origin.is_none());
        originals.flat_map(holders).into_group_map()
    }

    /// The block, the one that it was cut from, and so on.
    fn wholes(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        std::iter::successors(Some(block), |&block| self.cut_from[block])
    }

    fn last_heir(&self, block: BlockId) -> BlockId {
        std::iter::successors(Some(block), |&block| self.heirs[block])
            .last()
            .unwrap_or(block)
    }

    /// For each block, the first of those that would be one with it, were it not for the pieces cut from them.
    fn stretches(&self, plan: &Plan) -> FxHashMap<BlockId, BlockId> {
        let mut firsts = FxHashMap::default();
        for block in originals(plan) {
            let earlier = |&block: &BlockId| self.heirs[block].or(self.cut_from[block]);
            let way = std::iter::successors(Some(block), earlier)
                .take_while_inclusive(|it| !firsts.contains_key(it));
            let way = way.collect_vec();
            let last = way[way.len() - 1];
            let first = firsts.get(&last).copied().unwrap_or(last);
            firsts.extend(way.into_iter().map(|block| (block, first)));
        }
        firsts
    }
}

/// Which of the three blocks of a replicate region a block is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ReplicateRole {
    Entry,
    Guarded,
    Exiting,
}

impl ReplicateRole {
    pub fn of(plan: &Plan, block: BlockId) -> Option<Self> {
        Some(match &plan[plan.replicate_region_of(block)?] {
            region if region.entry == block => Self::Entry,
            region if region.exiting == block => Self::Exiting,
            _ => Self::Guarded,
        })
    }
}

/// Every block that the plan has ever had, but for the copies that unrolling made.
pub fn originals(plan: &Plan) -> impl Iterator<Item = BlockId> + '_ {
    (0..plan.block_count() as u32)
        .map(BlockId::from_u32)
        .filter(|&block| plan[block].origin.is_none())
}
