//! The step table. A step's name is stored in permalinks and lessons, so it never changes.

use super::Phase::{self, Analyse, Build, Decide, Generate, Lower, Mask, Widen};
use super::StepInfo;
use crate::analysis::Blocker;
use crate::vplan::{Context, Log, Plan};
use crate::{build, transform};

pub struct Step {
    pub info: StepInfo,
    pub action: Action,
}

pub enum Action {
    Rewrite(fn(&mut Plan, &Context, &mut Log)),
    /// A rewrite that may find that the loop cannot be vectorized after all.
    Attempt(fn(&mut Plan, &Context, &mut Log) -> Result<(), Vec<Blocker>>),
    /// It changes no plan, and the driver does it.
    Driver,
}

use Action::{Attempt, Driver, Rewrite};

const fn step(
    phase: Phase,
    name: &'static str,
    action: Action,
    title: &'static str,
    explanation: &'static str,
) -> Step {
    Step { info: StepInfo { name, phase, title, explanation }, action }
}

#[rustfmt::skip]
pub static STEPS: &[Step] = &[
    step(Analyse, "canonical-form", Driver, "Canonical loop form",
        "The loop gets one way in (the preheader), one way back (the latch) and exit blocks of its own. Values that \
         are used after it pass through phis there. All later steps rely on this shape."),
    step(Analyse, "header-phis", Driver, "Inductions, reductions, recurrences",
        "A phi in the header carries a value from one iteration to the next, so lanes would have to wait for each \
         other. Three kinds need not: an induction has a formula, a reduction can be split over lanes, and a \
         recurrence is another value one lane late."),
    step(Analyse, "dependences", Driver, "Memory dependences",
        "A vector loop runs each instruction for several iterations before it runs the next. That is safe unless one \
         of them stores what another touches. What cannot be proved now is checked when the loop starts."),
    step(Analyse, "legality", Driver, "Legality",
        "The number of iterations must be known when the loop starts, and every instruction must have a form that \
         works on many lanes. If not, the loop is declined, with every reason."),

    step(Build, "plain-cfg", Rewrite(build::copy_scalar_loop), "Plain CFG",
        "The plan starts as a copy of the loop, with phis and def-use edges of its own. Values from outside are \
         live-ins. Nothing that follows changes the IR until the plan is finished and chosen."),
    step(Build, "loop-regions", Rewrite(build::make_loop_regions), "Loop regions",
        "The loop becomes a region with one entry and one exit, and its backedge is implied. Inside it the control \
         flow has no cycles, which is what masking needs."),
    step(Build, "skeleton", Attempt(build::build_skeleton), "Skeleton",
        "The loop now covers VF × UF iterations at a time, one in each lane. Checks before it and a middle block after \
         it hand over to the scalar loop. Each lane still takes its own path through the branches."),

    step(Mask, "header-mask", Rewrite(transform::fold_tail), "Header mask",
        "To fold the tail, the vector loop runs the last, partial vector too. Lanes past the trip count skip the body, \
         as if it stood in an if. With a scalar epilogue there is nothing to do."),
    step(Mask, "uniformity", Rewrite(transform::find_uniform_branches), "Uniformity",
        "A value is uniform if it is the same in all lanes. A branch on one sends all lanes the same way, so it needs no \
         mask and can stay a branch. This is looked for when uniform branches are to be kept."),
    step(Mask, "masks", Rewrite(transform::make_masks), "Edge and block-in masks",
        "A mask has one bit for each lane. An edge's mask is that of its source block and its condition; a block's mask \
         is the or of the edges into it. They record each lane's path, so that the branches can go."),
    step(Mask, "blends", Rewrite(transform::phis_to_blends), "Phis to blends",
        "A phi picks a value by the edge that was taken, but lanes take different edges. A blend picks lane by lane, \
         using the edge masks."),
    step(Mask, "linearize", Rewrite(transform::linearize), "Linearize",
        "The branches go, and every block runs, one after the other. Each instruction carries its block's mask, so it \
         still acts only for the lanes that would have reached it."),
    step(Mask, "simplify-masks", Rewrite(transform::simplify_masks), "Simplify masks",
        "Where all paths have joined again, the mask is the one from before the branch. One value of a blend needs no \
         mask, because it can fill the lanes that the others leave."),
    step(Mask, "skip-empty", Rewrite(transform::skip_empty_blocks), "Skip empty blocks",
        "A masked block costs the same with one lane on as with all, or with none. On request, a branch jumps over it \
         when no lane is on. That pays if neighbouring iterations tend to go the same way."),
    step(Mask, "represent-masks", Rewrite(transform::represent_masks), "Where masks are written",
        "Every instruction now has a mask. LLVM keeps only those without which a lane that is off could do harm: on \
         loads, stores, divisions and calls. One can also keep them all, or move them to the operands with applymask."),

    step(Widen, "cse", Rewrite(transform::merge_common_recipes), "Common subexpressions",
        "Operations that compute the same thing are merged. Without masks, that works across the arms of an if. With \
         them, the masks have to be equal too."),
    step(Widen, "combine", Rewrite(transform::combine_negations), "Combine negations",
        "-a + -b is -(a + b), which saves an operation. If each negation happens in some lanes only, that holds just \
         where both do."),
    step(Widen, "lower-applymask", Rewrite(transform::lower_applymask), "Lower applymask",
        "No machine has applymask. An operation that could do harm takes the mask back from its operands, and the \
         others go without."),
    step(Widen, "poison-flags", Rewrite(transform::drop_poison_flags), "Drop poison flags",
        "A masked vector access takes its address from the first lane, even when that lane is off. Promises such as nuw \
         or inbounds held only under the mask, so they come off whatever computes that address."),
    step(Widen, "recipes", Rewrite(transform::choose_recipes), "Choose recipes",
        "Each instruction gets a recipe for running on all lanes. Most simply become a vector operation. One with a \
         mask needs a form that the target has: a masked access, a safe divisor, or one operation for each lane."),
    step(Widen, "interleave-groups", Rewrite(transform::form_interleave_groups), "Interleave groups",
        "Accesses to the fields of an array of records skip elements, but together they cover a block of memory. One \
         wide access and some shuffles replace their gathers or scatters."),
    step(Widen, "tail-control", Rewrite(transform::control_tail), "Lane mask or vector length",
        "Some targets have instructions for a folded tail: one that makes the header mask, or one that tells every \
         access how many lanes to run."),
    step(Widen, "dead-recipes", Rewrite(transform::remove_dead_recipes), "Dead recipes",
        "Recipes that no store, branch or result depends on are removed. Many masks go here, since most recipes have \
         dropped theirs."),
    step(Widen, "scalars", Rewrite(transform::keep_scalars), "Keep scalars",
        "A value that is the same in all lanes needs no vector. Nor does the address of a wide access, since only its \
         first lane is used."),
    step(Widen, "replicate-regions", Rewrite(transform::make_replicate_regions), "Replicate regions",
        "A recipe that needs a mask but has no masked vector form runs lane by lane, behind a branch on that lane's \
         bit. The region is written once, and stands for all lanes."),
    step(Widen, "sink-and-merge", Rewrite(transform::sink_and_merge), "Sink and merge",
        "Scalars that only a replicate region uses sink into it, regions with the same mask merge, and blocks that \
         stand in a row become one."),

    step(Decide, "cost", Driver, "Cost of each VF",
        "The steps so far were run for each candidate VF. Each plan's recipes are priced from the target's table, and \
         the sum is divided by the number of lanes."),
    step(Decide, "choose", Driver, "Choose VF and UF",
        "The plan with the lowest cost for one iteration wins. A small loop is also unrolled, which spreads the cost \
         of its counter and its branch."),

    step(Lower, "materialize", Rewrite(transform::materialize), "Materialize",
        "With VF and UF fixed, the symbolic counts become arithmetic, and each widened induction becomes a vector phi \
         and an addition."),
    step(Lower, "unroll", Rewrite(transform::unroll_parts), "Unroll by UF",
        "Each vector recipe is copied UF times. Each copy, a part, works on VF lanes."),
    step(Lower, "unroll-lanes", Rewrite(transform::unroll_lanes), "Unroll replicate regions",
        "Each replicate region is written out once for each lane, so one plan block turns into many."),
    step(Lower, "dissolve-regions", Rewrite(transform::dissolve_regions), "Dissolve regions",
        "The loop region gives way to an ordinary backedge. The plan now has the shape of the IR that it will become."),

    step(Generate, "generate", Driver, "Generate IR",
        "Only now is IR written. Each recipe emits its instructions, and vectors are packed from scalars or taken apart \
         where a user needs the other form."),
    step(Generate, "vector-epilogue", Driver, "Vectorize the epilogue",
        "With wide vectors, many iterations can be left for the scalar loop. On request it is vectorized too, with a \
         smaller VF, starting from the values that the main loop reached."),
];

pub fn info(name: &str) -> &'static StepInfo {
    &STEPS.iter().find(|step| step.info.name == name).expect("a step of the table").info
}
