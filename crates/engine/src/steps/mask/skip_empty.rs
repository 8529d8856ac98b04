//! Jumps over a masked block when none of its lanes is on.
//!
//! ```text
//! then:  ... under m        =>      then:       br (any-of m), then.run, then.done
//!                                   then.run:   ... under m
//!                                   then.done:  phis
//! ```
//!
//! The test costs something in every iteration, so it pays only if whole vectors are often off.

use crate::ir::Type;
use crate::options::BranchStyle;
use crate::vplan::{BlockId, Context, Form, Kind, Log, Place, Plan, ValueId};

pub fn skip_empty_blocks(plan: &mut Plan, cx: &Context, log: &mut Log) {
    if cx.options.branches != BranchStyle::SkipEmpty {
        return;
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
    let run = plan.split_block(block, first, plan.derived_name(block, "run"));
    let done = plan.split_block(run, None, plan.derived_name(block, "done"));
    plan[run].source = plan[block].source;
    if let Some(&note) = plan.masks.block_in.get(&block) {
        plan.masks.block_in.insert(run, note);
    }
    let any = plan.emit(
        Place::End(block),
        Kind::AnyOf,
        Form::Single,
        &Type::BOOL,
        &[mask],
    );
    plan.branch(block, Form::Single, any, [run, done]);
    any
}
