//! The lanes of values and blocks, and what the masks mean.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::data::{Formula, Lane, MaskCheck, MaskFailure};
use crate::Id;
use crate::check::formula::Formulas;
use crate::check::masks::check_masks;
use crate::interp::{Actor, Memory, Snapshot, Subject, Val, show};
use crate::ir::Type;
use crate::view::masks::{masks_of, noted_masks};
use crate::vplan::{Kind, Plan};

pub fn lanes(subject: Subject, plan: Option<&Plan>, snapshot: &Snapshot, memory: &Memory) -> BTreeMap<Id, Vec<Lane>> {
    let entry = |(&actor, lanes): (&Actor, &Vec<Option<Val>>)| {
        let ty = match actor {
            Actor::Inst(inst) => &subject.function[inst].ty,
            Actor::Recipe(recipe) => &plan?[recipe].ty,
        };
        let lane = |value: &Option<Val>| match (value, ty) {
            (None, _) => Lane::Inactive,
            (Some(_), Type::Void) => Lane::Bit(true),
            (Some(Val::Poison), _) => Lane::Poison,
            (Some(Val::Bits(bit)), &Type::BOOL) => Lane::Bit(*bit != 0),
            (Some(value), _) => Lane::Value(show(ty, value, memory)),
        };
        Some((actor.into(), lanes.iter().map(lane).collect()))
    };
    snapshot.values.iter().filter_map(entry).collect()
}

pub fn blocks(plan: &Plan, snapshot: &Snapshot) -> BTreeMap<Id, Vec<bool>> {
    let Some(width) = snapshot.reached.get(&plan.header).map(Vec::len) else { return BTreeMap::new() };
    let in_loop = plan.loop_blocks().into_iter().map(|block| {
        let reached = snapshot.reached.get(&block).cloned().unwrap_or_else(|| vec![false; width]);
        (block, reached)
    });
    let mut blocks: BTreeMap<Id, _> = in_loop.map(|(block, reached)| (block.into(), reached)).collect();
    for (&block, &mask) in &plan.masks.block_in {
        let mask = mask.and_then(|mask| snapshot.values.get(&Actor::Recipe(plan.current(mask)?)));
        if let (Some(lanes), Some(mask)) = (blocks.get_mut(&block.into()), mask) {
            // In an inner loop the mask is that of the last round, in which lanes that have left are off.
            let is_on = mask.iter().cycle().map(|lane| *lane == Some(Val::bool(true)));
            lanes.iter_mut().zip(is_on).for_each(|(lane, is_on)| *lane &= is_on);
        }
    }
    blocks
}

pub fn formulas(subject: Subject, plan: &Plan) -> BTreeMap<Id, Formula> {
    let used = plan.all_recipes().into_iter().flat_map(|recipe| masks_of(&plan[recipe]));
    let masks = noted_masks(plan).filter_map(|mask| plan.current(mask)).chain(used).sorted().dedup();
    let mut formulas = Formulas::new(plan, subject.function);
    masks
        .map(|mask| (mask.into(), Formula { built: formulas.built(mask), simplified: formulas.simplified(mask) }))
        .collect()
}

/// `None` while there is nothing to check.
pub fn mask_check(subject: Subject, plan: &Plan) -> Option<MaskCheck> {
    if plan.masks.block_in.is_empty() && plan.loop_recipes().iter().all(|&recipe| plan[recipe].kind != Kind::Blend) {
        return None;
    }
    let report = check_masks(subject, plan);
    let failures = report.failures.into_iter();
    let failures =
        failures.map(|it| MaskFailure { id: it.entity.into(), message: it.message, assignment: it.assignment });
    Some(MaskCheck {
        blocks: report.blocks,
        blends: report.blends,
        undecided: report.undecided,
        failures: failures.collect(),
    })
}
