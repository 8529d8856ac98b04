//! Declines what is past the engine's limits, before the work that would take too long.

use crate::analysis::{Blocker, CanonicalLoop, Counted};
use crate::ir::Function;
use crate::limits;
use crate::vplan::{Form, Plan, ValueId};

pub fn check_loop(function: &Function, shape: &CanonicalLoop) -> Result<(), Blocker> {
    let instructions = shape
        .blocks
        .iter()
        .map(|&block| function[block].insts.len())
        .sum();
    let phis = function.phis(shape.header).count();
    at_most(Counted::Blocks, shape.blocks.len(), limits::LOOP_BLOCKS)?;
    at_most(
        Counted::Instructions,
        instructions,
        limits::LOOP_INSTRUCTIONS,
    )?;
    at_most(Counted::HeaderPhis, phis, limits::HEADER_PHIS)
}

/// `plan` is not unrolled yet.
pub fn check_unrolled(plan: &Plan) -> Result<(), Blocker> {
    let copies = |recipe: ValueId| {
        if plan[recipe].form == Form::Replicate {
            plan.vf.min as usize
        } else {
            1
        }
    };
    let recipes = plan.loop_recipes().into_iter().map(copies).sum::<usize>() * plan.uf as usize;
    at_most(Counted::UnrolledRecipes, recipes, limits::UNROLLED_RECIPES)
}

fn at_most(what: Counted, count: usize, limit: usize) -> Result<(), Blocker> {
    if count <= limit {
        return Ok(());
    }
    Err(Blocker::TooLarge { what, count, limit })
}
