//! Which lanes work in each block of a plan.
//!
//! A lane works in a block if it comes there and is on in the block's mask. Later steps merge blocks, remove masks that
//! nothing uses and split the others into parts. The lane's path through the scalar loop then stands in for the mask.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Id;
use crate::interp::{Actor, Round, Snapshot, Subject, Trip, Val, Visit};
use crate::ir::{self, InstId};
use crate::vplan::{BlockId, Plan};

/// `trips` are the iterations of the scalar loop that the lanes stand for.
pub fn working_lanes(
    subject: Subject,
    plan: &Plan,
    snapshot: &Snapshot,
    trips: &[Trip],
) -> BTreeMap<Id, Vec<bool>> {
    let Some(header) = snapshot.visits.get(&plan.header) else {
        return BTreeMap::new();
    };
    let insts = |&block: &ir::BlockId| {
        subject.function[block]
            .insts
            .iter()
            .map(move |&inst| (inst, block))
    };
    let homes = subject.shape.blocks.iter().flat_map(insts).collect();
    let evidence = Evidence {
        plan,
        snapshot,
        trips,
        homes,
    };
    let lanes_of = |block| match snapshot.visits.get(&block) {
        Some(visit) => evidence.working(block, visit),
        None => vec![false; header.lanes.len()],
    };
    plan.loop_blocks()
        .into_iter()
        .map(|block| (block.into(), lanes_of(block)))
        .collect()
}

/// What ends the blocks of the scalar loop, and those of the plan's.
pub fn branches(subject: Subject, plan: Option<&Plan>) -> BTreeSet<Id> {
    let blocks = subject.shape.blocks.iter();
    let mut branches: BTreeSet<Id> = blocks
        .map(|&block| subject.function.terminator(block).into())
        .collect();
    if let Some(plan) = plan {
        let recipes = plan.loop_recipes().into_iter();
        branches.extend(
            recipes
                .filter(|&recipe| plan[recipe].is_terminator())
                .map(Id::from),
        );
    }
    branches
}

struct Evidence<'a> {
    plan: &'a Plan,
    snapshot: &'a Snapshot,
    trips: &'a [Trip],
    /// The block of each instruction of the scalar loop.
    homes: FxHashMap<InstId, ir::BlockId>,
}

impl Evidence<'_> {
    fn working(&self, block: BlockId, visit: &Visit) -> Vec<bool> {
        if self.plan.masks.block_in.is_empty() {
            return visit.lanes.clone();
        }
        let on = self
            .mask(block, visit.lanes.len())
            .unwrap_or_else(|| self.on_paths(block, visit));
        visit
            .lanes
            .iter()
            .zip(on)
            .map(|(&has_come, is_on)| has_come && is_on)
            .collect()
    }

    /// The block's mask, if the plan has computed it for all the lanes.
    fn mask(&self, block: BlockId, lanes: usize) -> Option<Vec<bool>> {
        let Some(mask) = *self.plan.masks.block_in.get(&block)? else {
            return Some(vec![true; lanes]);
        };
        let bits = self
            .snapshot
            .values
            .get(&Actor::Recipe(self.plan.current(mask)?))?;
        (bits.len() == lanes).then(|| {
            bits.iter()
                .map(|bit| *bit == Some(Val::bool(true)))
                .collect()
        })
    }

    fn on_paths(&self, block: BlockId, visit: &Visit) -> Vec<bool> {
        let sources = self.sources(block);
        let is_on = |lane: usize| {
            let path = self.trips.get(lane).map_or(&[][..], |trip| &trip.path);
            let stretch = visit
                .rounds
                .iter()
                .try_fold(path, |path, round| self.stretch(path, round));
            stretch.is_some_and(|stretch| {
                sources.is_empty() || stretch.iter().any(|block| sources.contains(block))
            })
        };
        (0..visit.lanes.len()).map(is_on).collect()
    }

    /// The scalar blocks whose work this block does. A replicate region has none, since its branch picks the lanes.
    fn sources(&self, block: BlockId) -> FxHashSet<ir::BlockId> {
        let plan = self.plan;
        if plan[block].lane.is_some() || plan.replicate_region_of(block).is_some() {
            return FxHashSet::default();
        }
        let mut sources = FxHashSet::from_iter(plan[block].source);
        let may_be_merged = !plan.masks.block_in.contains_key(&block);
        if may_be_merged {
            sources.extend(
                plan.recipes(block)
                    .filter_map(|recipe| self.homes.get(&plan[recipe].source?)),
            );
        }
        sources
    }

    /// The part of a path that belongs to one round of an inner loop. `None` if the lane has left that loop by then.
    fn stretch<'p>(&self, path: &'p [ir::BlockId], round: &Round) -> Option<&'p [ir::BlockId]> {
        let header = self.plan[round.header].source?;
        let mut starts = path
            .iter()
            .positions(|&block| block == header)
            .skip(round.number);
        let start = starts.next()?;
        Some(&path[start..starts.next().unwrap_or(path.len())])
    }
}
