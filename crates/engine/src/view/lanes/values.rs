//! The lanes of values, and what the masks mean.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::data::{Formula, Lane, MaskCheck, MaskFailure};
use crate::Id;
use crate::check::formula::Formulas;
use crate::check::masks::check_masks;
use crate::interp::{Actor, Memory, Snapshot, Subject, Val, show};
use crate::ir::Type;
use crate::order::Ordered;
use crate::view::masks::{masks_of, noted_masks};
use crate::vplan::{Kind, Plan};

pub fn lanes(
    subject: Subject,
    plan: Option<&Plan>,
    snapshot: &Snapshot,
    memory: &Memory,
) -> BTreeMap<Id, Vec<Lane>> {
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

pub fn formulas(subject: Subject, plan: &Plan) -> BTreeMap<Id, Formula> {
    let used = plan
        .all_recipes()
        .into_iter()
        .flat_map(|recipe| masks_of(&plan[recipe]));
    let masks = noted_masks(plan)
        .filter_map(|mask| plan.current(mask))
        .chain(used)
        .ordered()
        .dedup();
    let mut formulas = Formulas::new(plan, subject.function);
    masks
        .map(|mask| {
            (
                mask.into(),
                Formula {
                    built: formulas.built(mask),
                    simplified: formulas.simplified(mask),
                },
            )
        })
        .collect()
}

/// `None` while there is nothing to check.
pub fn mask_check(subject: Subject, plan: &Plan) -> Option<MaskCheck> {
    if plan.masks.block_in.is_empty()
        && plan
            .loop_recipes()
            .iter()
            .all(|&recipe| plan[recipe].kind != Kind::Blend)
    {
        return None;
    }
    let report = check_masks(subject, plan);
    let failures = report.failures.into_iter();
    let failures = failures.map(|it| MaskFailure {
        id: it.entity.into(),
        message: it.message,
        assignment: it.assignment,
    });
    Some(MaskCheck {
        blocks: report.blocks,
        blends: report.blends,
        undecided: report.undecided,
        failures: failures.collect(),
    })
}
