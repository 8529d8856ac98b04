//! Declines what is past the engine's limits, before the work that would take too long.

use crate::analysis::{Blocker, CanonicalLoop};
use crate::ir::Function;
use crate::limits;
use crate::vplan::{Form, Plan, ValueId};

pub fn check_loop_count(function: &Function, loops: usize) -> Result<(), Blocker> {
    let size = function.insts.len();
    let most = (limits::LOOPS_TIMES_INSTRUCTIONS / size.max(1)).max(1);
    at_most("The function", loops, "loops", limits::FUNCTION_LOOPS)
        .and_then(|()| {
            at_most(
                &format!("A function of {size} instructions"),
                loops,
                "loops",
                most,
            )
        })
        .map_err(|blocker| blocker.remedy("Name one of them with --loop."))
}

pub fn check_loop(function: &Function, shape: &CanonicalLoop) -> Result<(), Blocker> {
    let instructions = shape
        .blocks
        .iter()
        .map(|&block| function[block].insts.len())
        .sum();
    at_most(
        "The loop",
        shape.blocks.len(),
        "blocks",
        limits::LOOP_BLOCKS,
    )?;
    at_most(
        "The loop",
        instructions,
        "instructions",
        limits::LOOP_INSTRUCTIONS,
    )?;
    at_most(
        "The loop's header",
        function.phis(shape.header).count(),
        "phis",
        limits::HEADER_PHIS,
    )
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
    let within = at_most(
        "Unrolled, the plan",
        recipes,
        "recipes",
        limits::UNROLLED_RECIPES,
    );
    within.map_err(|blocker| blocker.remedy("Use a smaller VF or UF."))
}

fn at_most(owner: &str, count: usize, things: &str, limit: usize) -> Result<(), Blocker> {
    if count <= limit {
        return Ok(());
    }
    Err(Blocker::new(format!(
        "{owner} has {count} {things}, which is past the limit of {limit}."
    )))
}
