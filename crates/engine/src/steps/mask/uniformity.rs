//! Finds the branches on which all lanes agree, so that they can stay branches.
//!
//! A value is *uniform* if it comes from outside the loop, or from uniform values alone. Inductions, reductions and
//! phis at joins are where lanes start to differ.

use itertools::Itertools;

use crate::options::BranchStyle;
use crate::vplan::{Context, Entity, Form, Kind, LinearOrder, Log, Plan, Role, ValueId};

pub fn find_uniform_branches(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let idioms = &cx.facts.carried.idioms;
    if idioms.exit_test.is_some() {
        return keep_exit_test(plan, log);
    }
    if cx.options.branches != BranchStyle::KeepUniform {
        return;
    }
    if idioms.needs_every_block() {
        return log.note(
            &[],
            "A scan needs every block to run, so no branch is kept.",
        );
    }
    let recipes = plan.loop_recipes();
    let varying = plan.varying();
    let is_uniform =
        |&recipe: &ValueId| plan[recipe].form == Form::Plain && !varying.contains(recipe);
    let (branches, values): (Vec<_>, Vec<_>) = recipes
        .iter()
        .copied()
        .filter(is_uniform)
        .partition(|&it| plan[it].is_terminator());
    if !values.is_empty() {
        let entities = values.iter().copied().map(Entity::from).collect_vec();
        let count = values.len();
        log.note(
            &entities,
            format_args!("{count} values of the loop are uniform, starting with {{0}}."),
        );
    }
    let needs_lanes = plan.dependents(
        recipes
            .iter()
            .copied()
            .filter(|&recipe| !runs_without_lanes(plan, cx, recipe)),
    );
    for branch in branches {
        let block = plan.block_of(branch).expect("a recipe of the loop");
        let condition = plan[branch].operand(Role::Condition);
        if needs_lanes.contains(condition) {
            log.note(
                &[block.into(), condition.into()],
                "All lanes agree at {0}, but {1} is safe to compute only if a lane is there.",
            );
        } else if plan.inner_header(block).is_none() {
            plan[block].keeps_branch = true;
        }
    }
    let order = LinearOrder::new(plan);
    if order
        .predecessors
        .iter()
        .any(|(block, from)| from.len() > 1 && plan.inner_latch(block).is_some())
    {
        plan.loop_blocks()
            .into_iter()
            .for_each(|block| plan[block].keeps_branch = false);
        log.note(
            &[],
            "Keeping branches would give an inner loop two entries, so none is kept.",
        );
    }
    for block in plan
        .loop_blocks()
        .into_iter()
        .filter(|&block| plan[block].successors.len() > 1 && block != plan.latch)
    {
        let verdict = if plan[block].keeps_branch {
            "is uniform, and stays"
        } else {
            "is not kept"
        };
        log.note(
            &[block.into()],
            format_args!("The branch of {{0}} {verdict}."),
        );
    }
}

/// A test of whether any lane leaves is there to spare the body its mask. No other branch is kept beside it, since the
/// lanes that stay may be none, and then nothing is known to be safe to compute.
fn keep_exit_test(plan: &mut Plan, log: &mut Log) {
    for block in plan.forks() {
        let condition = plan
            .terminator(block)
            .map(|branch| plan[branch].operand(Role::Condition));
        if condition.is_some_and(|it| plan[it].kind == Kind::AnyOf) {
            plan[block].keeps_branch = true;
            log.note(&[block.into()], "The branch of {0} is uniform, and stays.");
        }
    }
}

/// Whether a recipe may run when control passes through its block and no lane is there.
fn runs_without_lanes(plan: &Plan, cx: &Context, recipe: ValueId) -> bool {
    let block = plan[recipe]
        .source
        .map(|source| cx.scalar.cfg.block_of(source));
    let always_has_lanes =
        block.is_some_and(|block| cx.facts.evolution.unconditional.contains(&block));
    always_has_lanes
        || plan[recipe].is_phi()
        || (cx.may_speculate(plan, recipe) && !plan[recipe].is_call())
}
