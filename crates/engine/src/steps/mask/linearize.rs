//! Removes the branches: all lanes now pass through all blocks, one after the other.
//!
//! ```text
//!      head                head
//!     ╱    ╲                │
//!  then    else     =>     then    each instruction under its block's mask
//!     ╲    ╱                │
//!      join                else
//!                           │
//!                          join
//! ```
//!
//! Needs blends in the place of phis. An inner loop keeps its backedge, and takes it while any lane does. A uniform
//! branch that is kept is taken by all lanes together.

use itertools::Itertools;

use crate::ir::{Op, Type};
use crate::vplan::{BlockId, Context, Form, Kind, LinearOrder, Log, Place, Plan, Role, ValueId};

pub fn linearize(plan: &mut Plan, _: &Context, log: &mut Log) {
    let order = LinearOrder::new(plan);
    for (block, successors) in &order.successors {
        plan[*block].keeps_branch = successors.len() > 1;
    }
    make_conditions_scalar(plan);
    for block in plan.loop_blocks() {
        let mask = plan.block_mask(block);
        for recipe in plan
            .recipes(block)
            .filter(|&recipe| plan[recipe].form == Form::Plain)
            .collect_vec()
        {
            plan.edit(recipe, |recipe| {
                if recipe.is_phi() {
                    recipe.form = Form::Widen
                } else {
                    recipe.mask = mask
                }
            });
        }
        if let Some(latch) = plan.inner_latch(block) {
            let preheader = *plan[block]
                .predecessors
                .iter()
                .find(|&&from| from != latch)
                .expect("a preheader");
            plan.rename_predecessor(block, preheader, order.predecessors[block][0]);
        }
    }
    for (block, successors) in order.successors {
        match (plan.inner_header(block), &successors[..]) {
            (Some(header), &[next]) => repeat_while_any(plan, block, [header, next], log),
            (_, &[next]) => {
                if plan.terminator(block).is_some() {
                    log.note(
                        &[block.into(), next.into()],
                        "{0} no longer branches, and falls through to {1}.",
                    );
                }
                plan.jump(block, next);
            }
            _ => {
                log.note(
                    &[block.into()],
                    "{0} keeps its branch, which all lanes take together.",
                );
                plan.set_successors(block, successors);
            }
        }
    }
    if plan.has_kept_branches() {
        plan.repair_dominance();
    }
}

/// A branch that is kept needs its condition even if the first lane is off, and even if all are.
fn make_conditions_scalar(plan: &mut Plan) {
    let kept = plan
        .loop_blocks()
        .into_iter()
        .filter(|&block| plan[block].keeps_branch);
    let branches = kept
        .filter_map(|block| Some((plan.terminator(block)?, plan.block_mask(block))))
        .collect_vec();
    let looks_at_one_lane =
        |&branch: &ValueId| !plan[plan[branch].operand(Role::Condition)].looks_across_lanes();
    let uniform = plan.dependencies(
        branches
            .iter()
            .map(|&(branch, _)| branch)
            .filter(looks_at_one_lane),
    );
    for recipe in uniform
        .iter()
        .chain(branches.iter().map(|&(branch, _)| branch))
    {
        if plan[recipe].form == Form::Plain && !plan[recipe].is_phi() {
            plan.edit(recipe, |recipe| recipe.form = Form::Single);
        }
    }
    for (branch, _) in branches.into_iter().filter(|(_, mask)| mask.is_some()) {
        let frozen = plan.emit_like(
            Place::Before(branch),
            Kind::Op(Op::Freeze),
            Form::Single,
            &[plan[branch].operand(Role::Condition)],
        );
        plan.edit(branch, |branch| branch.set_operand(Role::Condition, frozen));
    }
}

fn repeat_while_any(plan: &mut Plan, latch: BlockId, [header, next]: [BlockId; 2], log: &mut Log) {
    let mut again = plan
        .edge_mask(latch, header)
        .expect("the backedge has a condition");
    if plan.block_mask(latch).is_some() {
        again = plan.emit(
            Place::End(latch),
            Kind::AnyOf,
            Form::Single,
            &Type::BOOL,
            &[again],
        );
        log.note(
            &[header.into(), again.into()],
            "The inner loop at {0} goes round while {1} finds a lane left in it.",
        );
    } else {
        log.note(
            &[header.into()],
            "All lanes go round the inner loop at {0} equally often, so its branch stays.",
        );
    }
    plan.jump(latch, header);
    plan.branch(latch, Form::Single, again, [header, next]);
}
