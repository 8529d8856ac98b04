//! Jumps over a masked block when none of its lanes is on.
//!
//! ```text
//! then:  ... under m        =>      then:       br (any-of m), then.run, then.done
//!                                   then.run:   ... under m
//!                                   then.done:  phis
//! ```
//!
//! The test costs something in every iteration, so it pays only if whole vectors are often off. Unless the user
//! asks for it everywhere, the cost model decides for each block, where it knows something of the data.

use crate::cost::Advisor;
use crate::ir::Type;
use crate::options::BranchStyle;
use crate::vplan::{BlockId, Context, Form, Kind, Log, Place, Plan, ValueId};

pub fn skip_empty_blocks(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let advisor = match cx.options.branches {
        BranchStyle::SkipEmpty => None,
        BranchStyle::Linearize
            if let Some(advisor) = Advisor::new(cx).filter(Advisor::knows_data) =>
        {
            Some(advisor)
        }
        _ => return,
    };
    if cx.facts.carried.idioms.needs_every_block() {
        return log.note(&[], "A scan needs every block to run, so none is skipped.");
    }
    for block in plan.loop_blocks() {
        let mask = plan.recipes(block).find_map(|recipe| plan[recipe].mask);
        // An inner loop goes round only while a lane is left in it.
        let is_loop_mask = |mask: ValueId| {
            plan[mask].is_phi()
                || plan
                    .inner_latch(block)
                    .or(plan.inner_header(block))
                    .is_some()
        };
        if let Some(mask) =
            mask.filter(|&mask| plan.may_skip_first_lane(Some(mask)) && !is_loop_mask(mask))
            && advisor
                .as_ref()
                .is_none_or(|it| it.skips_block(plan, block))
        {
            let any = guard(plan, block, mask);
            log.note(
                &[block.into(), any.into()],
                "The work of {0} is skipped when {1} finds no lane on.",
            );
        }
    }
    plan.repair_dominance();
}

fn guard(plan: &mut Plan, block: BlockId, mask: ValueId) -> ValueId {
    let first = if plan.block_of(mask) == Some(block) {
        plan.next_recipe(mask)
    } else {
        plan.recipes(block).next()
    };
    let successors = set_apart(plan, block, first, None);
    let any = any_of(plan, Place::End(block), mask);
    plan.branch(block, Form::Single, any, successors);
    any
}

/// Gives the recipes from `first` on, up to `end` or the end of the block, a block of their own. Returns that block and
/// the one after it, for a branch to pick from.
pub fn set_apart(
    plan: &mut Plan,
    block: BlockId,
    first: Option<ValueId>,
    end: Option<ValueId>,
) -> [BlockId; 2] {
    let run = plan.split_block(block, first, plan.derived_name(block, "run"));
    let done = plan.split_block(run, end, plan.derived_name(block, "done"));
    plan[run].source = plan[block].source;
    if let Some(&note) = plan.masks.block_in.get(&block) {
        plan.masks.block_in.insert(run, note);
    }
    [run, done]
}

pub fn any_of(plan: &mut Plan, place: Place, mask: ValueId) -> ValueId {
    plan.emit(place, Kind::AnyOf, Form::Single, &Type::BOOL, &[mask])
}
