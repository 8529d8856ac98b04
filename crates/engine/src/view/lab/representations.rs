//! Counts what a plan holds after the same rewrites have been tried on one way to write masks.

use itertools::Itertools;

use super::data::Representation;
use super::observe;
use crate::Options;
use crate::ir::{BinaryOp, Op, Type};
use crate::view::events;
use crate::view::subject::Subject;
use crate::vplan::{Kind, Plan, Recipe};

/// The last step that all three representations go through as they are.
const LAST_REWRITE: &str = "combine";

pub fn measure(studied: &Subject, options: &Options) -> Representation {
    let blank = Representation {
        style: options.masks,
        ..Representation::default()
    };
    let mut counted = blank.clone();
    let mut rewrites = Vec::new();
    let mut before = None::<Plan>;
    let mut is_over = false;
    let result = observe(studied, options, |checkpoint| {
        let Some(plan) = checkpoint
            .plan
            .filter(|_| !is_over && checkpoint.sub_step.is_none())
        else {
            return;
        };
        let tried = checkpoint
            .events
            .iter()
            .filter(|event| event.is_done.is_some());
        rewrites.extend(events::resolve_in_plans(
            tried,
            before.iter().chain([plan]),
            checkpoint.function,
            studied.voice(checkpoint.function).as_ref(),
        ));
        before = Some(plan.clone());
        if checkpoint.step.name == LAST_REWRITE {
            count(plan.clone(), &mut counted);
            is_over = true;
        }
    });
    match result {
        Ok(()) => Representation {
            rewrites,
            ..counted
        },
        Err(blockers) => Representation { blockers, ..blank },
    }
}

fn count(mut plan: Plan, counts: &mut Representation) {
    plan.remove_unused();
    let recipes = plan
        .loop_recipes()
        .into_iter()
        .map(|id| &plan[id])
        .filter(|recipe| !recipe.is_phi())
        .collect_vec();
    counts.operations = recipes.len();
    counts.mask_operations = recipes
        .iter()
        .filter(|recipe| works_on_masks(recipe))
        .count();
    counts.masked_operations = recipes
        .iter()
        .filter(|recipe| recipe.mask.is_some())
        .count();
}

fn works_on_masks(recipe: &Recipe) -> bool {
    match recipe.kind {
        Kind::Not | Kind::LogicalAnd | Kind::ApplyMask | Kind::Blend | Kind::AnyOf => true,
        Kind::Op(Op::Binary(BinaryOp::And | BinaryOp::Or)) => recipe.ty == Type::BOOL,
        _ => false,
    }
}
