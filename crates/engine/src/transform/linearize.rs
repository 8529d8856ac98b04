//! Removes the branches: all lanes now pass through all blocks, one after the other.
//!
//!          head                head
//!         ╱    ╲                │
//!      then    else     =>     then    each instruction under its block's mask
//!         ╲    ╱                │
//!          join                else
//!                               │
//!                              join
//!
//! Needs blends in the place of phis. An inner loop keeps its backedge, and takes it while any lane does.

use itertools::Itertools;

use crate::ir::Type;
use crate::vplan::{BlockId, Context, Form, Kind, Log, Place, Plan};

pub fn linearize(plan: &mut Plan, _: &Context, log: &mut Log) {
    let blocks = plan.loop_blocks();
    for &block in &blocks {
        let mask = plan.masks.block_in[&block];
        for recipe in plan.recipes(block).filter(|&recipe| plan[recipe].form == Form::Plain).collect_vec() {
            plan.edit(recipe, |recipe| if recipe.is_phi() { recipe.form = Form::Widen } else { recipe.mask = mask });
        }
    }
    for (block, next) in blocks.into_iter().tuple_windows() {
        if let Some(latch) = plan.inner_latch(next) {
            let preheader = *plan[next].predecessors.iter().find(|&&from| from != latch).expect("a preheader");
            plan.rename_predecessor(next, preheader, block);
        }
        if let Some(header) = plan.inner_header(block) {
            repeat_while_any(plan, block, [header, next], log);
            continue;
        }
        if plan.terminator(block).is_some() {
            log.note(&[block.into(), next.into()], "{0} no longer branches, and falls through to {1}.");
        }
        plan.jump(block, next);
    }
}

fn repeat_while_any(plan: &mut Plan, latch: BlockId, [header, next]: [BlockId; 2], log: &mut Log) {
    let mut again = plan.masks.edge[&(latch, header)].expect("the backedge has a condition");
    if plan.masks.block_in[&latch].is_some() {
        again = plan.emit(Place::End(latch), Kind::AnyOf, Form::Single, &Type::BOOL, &[again]);
        log.note(&[header.into(), again.into()], "The inner loop at {0} goes round while {1} finds a lane left in it.");
    } else {
        log.note(&[header.into()], "All lanes go round the inner loop at {0} equally often, so its branch stays.");
    }
    plan.jump(latch, header);
    plan.branch(latch, Form::Single, again, [header, next]);
}
