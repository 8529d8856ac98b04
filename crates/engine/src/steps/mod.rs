//! The steps, one a file, and the table that orders them.
//!
//! To add a step, write its file, name it in its phase's list here, and give it a row. A step's name is stored in
//! permalinks, lessons and plan files, so it never changes.

mod analyse {
    pub mod canonical_form;
    pub mod dependences;
    pub mod findings;
    pub mod header_phis;
    pub mod legality;
}
mod reshape {
    pub mod distribute;
    pub mod interchange;
    mod patient;
    pub mod peel;
    pub mod reorder;
    pub mod reroll;
    pub mod split_range;
    pub mod statements;
    pub mod unroll_inner;
    pub mod version_invariants;
    pub mod version_overlap;
}
mod build {
    pub mod loop_regions;
    pub mod plain_cfg;
    pub mod skeleton;
}
mod mask {
    pub mod blends;
    pub mod header_mask;
    pub mod linearize;
    pub mod masks;
    pub mod represent_masks;
    pub mod simplify_masks;
    pub mod skip_empty;
    pub mod uniformity;
}
mod widen {
    pub mod combine;
    pub mod cse;
    pub mod dead_recipes;
    pub mod interleave_groups;
    pub mod lower_applymask;
    pub mod poison_flags;
    pub mod recipes;
    pub mod replicate_regions;
    pub mod scalars;
    pub mod sink_and_merge;
    pub mod tail_control;
}
mod decide {
    pub mod choose;
    pub mod cost;
    pub mod lane_limits;
    pub mod whole;
    pub mod wishes;
}
mod lower {
    pub mod dissolve_regions;
    pub mod materialize;
    pub mod unroll;
    pub mod unroll_lanes;
}
mod generate {
    pub mod ir;
    pub mod vector_epilogue;
}

mod size;
pub mod stage;
mod table;
mod target_legality;

pub use analyse::canonical_form::canonical_loop;
pub use analyse::findings::describe_blockers;
pub use decide::choose::decision_for;
pub use decide::cost::{check_feasible, describe_costs};
pub use decide::whole::count_other_parts;
pub use decide::wishes::{index_type, tail_style};
pub use table::{Change, Phase, Reshape, Step, StepInfo, Table};

use self::Change::{Attempt, Rewrite};
use crate::vplan::Milestone::*;

const _: () = TABLE.check_order();

pub static TABLE: Table = Table {
    shaping: &[Step {
        run: analyse::canonical_form::make_canonical,
        info: StepInfo {
            name: "canonical-form",
            phase: Phase::Analyse,
            needs: Source..Canonical,
            establishes: Some(Canonical),
            in_llvm: Some("simplifyLoop"),
            title: "Canonical loop form",
            explanation: "The loop gets one way in (the preheader), one way back (the latch) and \
                exit blocks of its own. Values that are used after it pass through phis \
                there. All later steps rely on this shape.",
        },
    }],
    economies: &[
        Step {
            run: reshape::unroll_inner::unroll_inner_loops,
            info: StepInfo {
                name: "unroll-inner",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("UnrollLoop"),
                title: "Unroll short inner loops",
                explanation: "An inner loop that always runs a few times cannot fill a vector, and its counting \
                costs more than its work. Its body is written out once for each round.",
            },
        },
        Step {
            run: reshape::interchange::interchange,
            info: StepInfo {
                name: "interchange",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("LoopInterchangePass"),
                title: "Interchange",
                explanation: "The inner loop jumps from row to row, and the iterations of the outer loop are \
                independent. So the two change places, and the inner loop walks along a row.",
            },
        },
        Step {
            run: reshape::reroll::reroll,
            info: StepInfo {
                name: "reroll",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: None,
                title: "Reroll",
                explanation: "The body was unrolled by hand, so each access skips the elements that its copies \
                take. Rolled up again, the loop walks through consecutive elements.",
            },
        },
        Step {
            run: reshape::peel::peel_first_iterations,
            info: StepInfo {
                name: "peel",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("peelLoop"),
                title: "Peel first iterations",
                explanation: "An index starts somewhere else, and then follows the counter. The first iterations \
                run before the loop, so that in the loop the index has a formula.",
            },
        },
    ],
    diagnosing: Step {
        run: reshape::statements::describe_graph,
        info: StepInfo {
            name: "statement-graph",
            phase: Phase::Analyse,
            needs: Canonical..Findings,
            establishes: None,
            in_llvm: Some("DataDependenceGraph"),
            title: "Dependences between statements",
            explanation: "As it is written, the loop cannot be vectorized. An arrow leads from an access to \
                one that must wait for it. One that points backwards stops a vector, but only a \
                cycle of arrows makes iterations truly wait for each other.",
        },
    },
    versioning: &[
        Step {
            run: reshape::version_invariants::version_on_invariants,
            info: StepInfo {
                name: "version-invariants",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("LoopVersioningLICM"),
                title: "Load sizes and pointers once",
                explanation: "A store might overwrite a size or a pointer that the loop uses, so every iteration \
                loads it again. A test before the loop rules that out, and then once is enough.",
            },
        },
        Step {
            run: reshape::version_overlap::version_on_overlap,
            info: StepInfo {
                name: "version-overlap",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("LoopVersioning"),
                title: "Rule out overlap",
                explanation: "Statements may change places only if their arrays do not overlap. A test before the \
                loop makes sure of that, and a copy of the loop as it was written runs otherwise.",
            },
        },
    ],
    cures: &[
        Step {
            run: reshape::reorder::load_early,
            info: StepInfo {
                name: "load-early",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: None,
                title: "Load early",
                explanation: "A vector store would overwrite an element before the iteration before has read it. \
                So the load moves up, and a variable keeps the old value. This is known as splitting \
                a node.",
            },
        },
        Step {
            run: reshape::reorder::reorder_statements,
            info: StepInfo {
                name: "reorder",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: None,
                title: "Reorder statements",
                explanation: "A vector loop runs each statement for several iterations before the next statement. \
                That keeps a dependence that points forwards. So statements, or the arms of an if, \
                change places until none points backwards.",
            },
        },
        Step {
            run: reshape::split_range::split_index_range,
            info: StepInfo {
                name: "split-range",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("splitLoopBound"),
                title: "Split the index range",
                explanation: "Two accesses to one array meet at one point only. The iterations before that point \
                are independent of each other, and so are those after it.",
            },
        },
        Step {
            run: reshape::distribute::distribute,
            info: StepInfo {
                name: "distribute",
                phase: Phase::Analyse,
                needs: Canonical..Findings,
                establishes: None,
                in_llvm: Some("LoopDistributePass"),
                title: "Distribute",
                explanation: "Some statements have to wait for the iteration before, and others do not. Each kind \
                gets a loop of its own, so that the others can be vectorized.",
            },
        },
    ],
    classifying: Step {
        run: analyse::header_phis::classify_phis,
        info: StepInfo {
            name: "header-phis",
            phase: Phase::Analyse,
            needs: Canonical..Findings,
            establishes: Some(Findings),
            in_llvm: Some("LoopVectorizationLegality::canVectorizeInstrs"),
            title: "Inductions, reductions, recurrences",
            explanation: "A phi in the header carries a value from one iteration to the next, so \
                lanes would have to wait for each other. Three kinds need not: an \
                induction has a formula, a reduction can be split over lanes, and a \
                recurrence is another value one lane late.",
        },
    },
    examining: &[Step {
        run: analyse::dependences::judge_dependences,
        info: StepInfo {
            name: "dependences",
            phase: Phase::Analyse,
            needs: Findings..Legal,
            establishes: None,
            in_llvm: Some("LoopAccessInfo::analyzeLoop"),
            title: "Memory dependences",
            explanation: "A vector loop runs each instruction for several iterations before it \
                runs the next. That is safe unless one of them stores what another \
                touches. What cannot be proved now is checked when the loop starts.",
        },
    }],
    judging: Step {
        run: analyse::legality::check,
        info: StepInfo {
            name: "legality",
            phase: Phase::Analyse,
            needs: Findings..Legal,
            establishes: Some(Legal),
            in_llvm: Some("LoopVectorizationLegality::canVectorize"),
            title: "Legality",
            explanation: "The number of iterations must be known when the loop starts, and every \
                instruction must have a form that works on many lanes. If not, the loop \
                is declined, with the reasons.",
        },
    },
    planning: &[
        Step {
            run: Rewrite(build::plain_cfg::copy_scalar_loop),
            info: StepInfo {
                name: "plain-cfg",
                phase: Phase::Build,
                needs: Legal..Copied,
                establishes: Some(Copied),
                in_llvm: Some("VPlanTransforms::buildVPlan0"),
                title: "Plain CFG",
                explanation: "The plan starts as a copy of the loop, with phis and def-use edges \
                    of its own. Values from outside are live-ins. Nothing that follows \
                    changes the IR until the plan is finished and chosen.",
            },
        },
        Step {
            run: Rewrite(build::loop_regions::make_loop_regions),
            info: StepInfo {
                name: "loop-regions",
                phase: Phase::Build,
                needs: Copied..Regions,
                establishes: Some(Regions),
                in_llvm: Some("VPlanTransforms::createLoopRegions"),
                title: "Loop regions",
                explanation: "The loop becomes a region with one entry and one exit, and its \
                    backedge is implied. Inside it the control flow has no cycles, which \
                    is what masking needs.",
            },
        },
        Step {
            run: Attempt(build::skeleton::build_skeleton),
            info: StepInfo {
                name: "skeleton",
                phase: Phase::Build,
                needs: Regions..Vector,
                establishes: Some(Vector),
                in_llvm: Some("VPlanTransforms::addMiddleCheck"),
                title: "Skeleton",
                explanation: "The loop now covers VF × UF iterations at a time, one in each lane. \
                    Checks before it and a middle block after it hand over to the scalar \
                    loop. Each lane still takes its own path through the branches.",
            },
        },
        Step {
            run: Rewrite(mask::header_mask::fold_tail),
            info: StepInfo {
                name: "header-mask",
                phase: Phase::Mask,
                needs: Vector..Tail,
                establishes: Some(Tail),
                in_llvm: Some("VPPredicator::createHeaderMask"),
                title: "Header mask",
                explanation: "To fold the tail, the vector loop runs the last, partial vector too. \
                    Lanes past the trip count skip the body, as if it stood in an if. \
                    With a scalar epilogue there is nothing to do.",
            },
        },
        Step {
            run: Rewrite(mask::uniformity::find_uniform_branches),
            info: StepInfo {
                name: "uniformity",
                phase: Phase::Mask,
                needs: Tail..Masks,
                establishes: None,
                in_llvm: None,
                title: "Uniformity",
                explanation: "A value is uniform if it is the same in all lanes. A branch on one \
                    sends all lanes the same way, so it needs no mask and can stay a \
                    branch. This is looked for when uniform branches are to be kept.",
            },
        },
        Step {
            run: Rewrite(mask::masks::make_masks),
            info: StepInfo {
                name: "masks",
                phase: Phase::Mask,
                needs: Tail..Masks,
                establishes: Some(Masks),
                in_llvm: Some("VPPredicator::createBlockInMask"),
                title: "Edge and block-in masks",
                explanation: "A mask has one bit for each lane. An edge's mask is that of its \
                    source block and its condition; a block's mask is the or of the \
                    edges into it. They record each lane's path, so that the branches \
                    can go.",
            },
        },
        Step {
            run: Rewrite(mask::blends::phis_to_blends),
            info: StepInfo {
                name: "blends",
                phase: Phase::Mask,
                needs: Masks..Blends,
                establishes: Some(Blends),
                in_llvm: Some("VPPredicator::convertPhisToBlends"),
                title: "Phis to blends",
                explanation: "A phi picks a value by the edge that was taken, but lanes take \
                    different edges. A blend picks lane by lane, using the edge masks.",
            },
        },
        Step {
            run: Rewrite(mask::linearize::linearize),
            info: StepInfo {
                name: "linearize",
                phase: Phase::Mask,
                needs: Blends..Linear,
                establishes: Some(Linear),
                in_llvm: Some("VPlanTransforms::introduceMasksAndLinearize"),
                title: "Linearize",
                explanation: "The branches go, and every block runs, one after the other. Each \
                    instruction carries its block's mask, so it still acts only for the \
                    lanes that would have reached it.",
            },
        },
        Step {
            run: Rewrite(mask::simplify_masks::simplify_masks),
            info: StepInfo {
                name: "simplify-masks",
                phase: Phase::Mask,
                needs: Linear..SimpleMasks,
                establishes: Some(SimpleMasks),
                in_llvm: Some("simplifyBlends"),
                title: "Simplify masks",
                explanation: "Where all paths have joined again, the mask is the one from before \
                    the branch. One value of a blend needs no mask, because it can fill \
                    the lanes that the others leave.",
            },
        },
        Step {
            run: Rewrite(mask::skip_empty::skip_empty_blocks),
            info: StepInfo {
                name: "skip-empty",
                phase: Phase::Mask,
                needs: SimpleMasks..MasksWritten,
                establishes: None,
                in_llvm: None,
                title: "Skip empty blocks",
                explanation: "A masked block costs the same with one lane on as with all, or with \
                    none. On request, a branch jumps over it when no lane is on. That \
                    pays if neighbouring iterations tend to go the same way.",
            },
        },
        Step {
            run: Rewrite(mask::represent_masks::represent_masks),
            info: StepInfo {
                name: "represent-masks",
                phase: Phase::Mask,
                needs: SimpleMasks..MasksWritten,
                establishes: Some(MasksWritten),
                in_llvm: None,
                title: "Where masks are written",
                explanation: "Every instruction now has a mask. LLVM keeps only those without \
                    which a lane that is off could do harm: on loads, stores, divisions \
                    and calls. One can also keep them all, or move them to the operands \
                    with applymask.",
            },
        },
        Step {
            run: Rewrite(widen::cse::merge_common_recipes),
            info: StepInfo {
                name: "cse",
                phase: Phase::Widen,
                needs: SimpleMasks..TailControl,
                establishes: None,
                in_llvm: Some("VPlanTransforms::cse"),
                title: "Common subexpressions",
                explanation: "Operations that compute the same thing are merged. Without masks, \
                    that works across the arms of an if. With them, the masks have to be \
                    equal too.",
            },
        },
        Step {
            run: Rewrite(widen::combine::combine_negations),
            info: StepInfo {
                name: "combine",
                phase: Phase::Widen,
                needs: MasksWritten..NoApplyMask,
                establishes: None,
                in_llvm: None,
                title: "Combine negations",
                explanation: "-a + -b is -(a + b), which saves an operation. If each negation \
                    happens in some lanes only, that holds just where both do.",
            },
        },
        Step {
            run: Rewrite(widen::lower_applymask::lower_applymask),
            info: StepInfo {
                name: "lower-applymask",
                phase: Phase::Widen,
                needs: MasksWritten..NoApplyMask,
                establishes: Some(NoApplyMask),
                in_llvm: None,
                title: "Lower applymask",
                explanation: "No machine has applymask. An operation that could do harm takes the \
                    mask back from its operands, and the others go without.",
            },
        },
        Step {
            run: Rewrite(widen::poison_flags::drop_poison_flags),
            info: StepInfo {
                name: "poison-flags",
                phase: Phase::Widen,
                needs: NoApplyMask..SafeAddresses,
                establishes: Some(SafeAddresses),
                in_llvm: Some("VPlanTransforms::dropPoisonGeneratingRecipes"),
                title: "Drop poison flags",
                explanation: "A masked vector access takes its address from the first lane, even \
                    when that lane is off. Promises such as nuw or inbounds held only \
                    under the mask, so they come off whatever computes that address.",
            },
        },
        Step {
            run: Rewrite(widen::recipes::choose_recipes),
            info: StepInfo {
                name: "recipes",
                phase: Phase::Widen,
                needs: SafeAddresses..Recipes,
                establishes: Some(Recipes),
                in_llvm: Some("VPRecipeBuilder::tryToCreateWidenNonPhiRecipe"),
                title: "Choose recipes",
                explanation: "Each instruction gets a recipe for running on all lanes. Most simply \
                    become a vector operation. One with a mask needs a form that the \
                    target has: a masked access, a safe divisor, or one operation for \
                    each lane.",
            },
        },
        Step {
            run: Rewrite(widen::interleave_groups::form_interleave_groups),
            info: StepInfo {
                name: "interleave-groups",
                phase: Phase::Widen,
                needs: Recipes..TailControl,
                establishes: None,
                in_llvm: Some("VPlanTransforms::createInterleaveGroups"),
                title: "Interleave groups",
                explanation: "Accesses to the fields of an array of records skip elements, but \
                    together they cover a block of memory. One wide access and some \
                    shuffles replace their gathers or scatters.",
            },
        },
        Step {
            run: Rewrite(widen::tail_control::control_tail),
            info: StepInfo {
                name: "tail-control",
                phase: Phase::Widen,
                needs: Recipes..TailControl,
                establishes: Some(TailControl),
                in_llvm: Some("VPlanTransforms::addActiveLaneMask"),
                title: "Lane mask or vector length",
                explanation: "Some targets have instructions for a folded tail: one that makes the \
                    header mask, or one that tells every access how many lanes to run.",
            },
        },
        Step {
            run: Rewrite(widen::dead_recipes::remove_dead_recipes),
            info: StepInfo {
                name: "dead-recipes",
                phase: Phase::Widen,
                needs: SimpleMasks..Ir,
                establishes: None,
                in_llvm: Some("VPlanTransforms::removeDeadRecipes"),
                title: "Dead recipes",
                explanation: "Recipes that no store, branch or result depends on are removed. Many \
                    masks go here, since most recipes have dropped theirs.",
            },
        },
        Step {
            run: Rewrite(widen::scalars::keep_scalars),
            info: StepInfo {
                name: "scalars",
                phase: Phase::Widen,
                needs: TailControl..Guarded,
                establishes: None,
                in_llvm: Some("legalizeAndOptimizeInductions"),
                title: "Keep scalars",
                explanation: "A value that is the same in all lanes needs no vector. Nor does the \
                    address of a wide access, since only its first lane is used.",
            },
        },
        Step {
            run: Rewrite(widen::replicate_regions::make_replicate_regions),
            info: StepInfo {
                name: "replicate-regions",
                phase: Phase::Widen,
                needs: TailControl..Guarded,
                establishes: Some(Guarded),
                in_llvm: Some("addReplicateRegions"),
                title: "Replicate regions",
                explanation: "A recipe that needs a mask but has no masked vector form runs lane \
                    by lane, behind a branch on that lane's bit. The region is written \
                    once, and stands for all lanes.",
            },
        },
        Step {
            run: Rewrite(widen::sink_and_merge::sink_and_merge),
            info: StepInfo {
                name: "sink-and-merge",
                phase: Phase::Widen,
                needs: Guarded..Concrete,
                establishes: None,
                in_llvm: Some("VPlanTransforms::createAndOptimizeReplicateRegions"),
                title: "Sink and merge",
                explanation: "Scalars that only a replicate region uses sink into it, regions with \
                    the same mask merge, and blocks that stand in a row become one.",
            },
        },
    ],
    pricing: Step {
        run: decide::cost::price_candidates,
        info: StepInfo {
            name: "cost",
            phase: Phase::Decide,
            needs: Guarded..Concrete,
            establishes: None,
            in_llvm: Some("VPlan::cost"),
            title: "Cost of each VF",
            explanation: "The steps so far were run for each candidate VF. Each plan's recipes are \
                priced in cycles, from tables of real processors. A loop is as slow as \
                          the busiest part of the processor, or as its longest chain of results.",
        },
    },
    choosing: Step {
        run: decide::choose::choose,
        info: StepInfo {
            name: "choose",
            phase: Phase::Decide,
            needs: Guarded..Concrete,
            establishes: None,
            in_llvm: Some("LoopVectorizationPlanner::computeBestVF"),
            title: "Choose VF and UF",
            explanation: "The plan with the lowest cost for one iteration wins. A small loop is \
                also unrolled, which spreads the cost of its counter and its branch.",
        },
    },
    lowering: &[
        Step {
            run: Rewrite(lower::materialize::materialize),
            info: StepInfo {
                name: "materialize",
                phase: Phase::Lower,
                needs: Guarded..Concrete,
                establishes: Some(Concrete),
                in_llvm: Some("VPlanTransforms::convertToConcreteRecipes"),
                title: "Materialize",
                explanation: "With VF and UF fixed, the symbolic counts become arithmetic, and \
                    each widened induction becomes a vector phi and an addition.",
            },
        },
        Step {
            run: Rewrite(lower::unroll::unroll_parts),
            info: StepInfo {
                name: "unroll",
                phase: Phase::Lower,
                needs: Concrete..Unrolled,
                establishes: Some(Unrolled),
                in_llvm: Some("VPlanTransforms::unrollByUF"),
                title: "Unroll by UF",
                explanation: "Each vector recipe is copied UF times. Each copy, a part, works on \
                    VF lanes.",
            },
        },
        Step {
            run: Rewrite(lower::unroll_lanes::unroll_lanes),
            info: StepInfo {
                name: "unroll-lanes",
                phase: Phase::Lower,
                needs: Unrolled..LanesUnrolled,
                establishes: Some(LanesUnrolled),
                in_llvm: Some("VPlanTransforms::replicateByVF"),
                title: "Unroll replicate regions",
                explanation: "Each replicate region is written out once for each lane, so one plan \
                    block turns into many.",
            },
        },
        Step {
            run: Rewrite(lower::dissolve_regions::dissolve_regions),
            info: StepInfo {
                name: "dissolve-regions",
                phase: Phase::Lower,
                needs: LanesUnrolled..Flat,
                establishes: Some(Flat),
                in_llvm: Some("VPlanTransforms::dissolveLoopRegions"),
                title: "Dissolve regions",
                explanation: "The loop region gives way to an ordinary backedge. The plan now has \
                    the shape of the IR that it will become.",
            },
        },
    ],
    generating: Step {
        run: generate::ir::generate_ir,
        info: StepInfo {
            name: "generate",
            phase: Phase::Generate,
            needs: Flat..Ir,
            establishes: Some(Ir),
            in_llvm: Some("VPlan::execute"),
            title: "Generate IR",
            explanation: "Only now is IR written. Each recipe emits its instructions, and vectors \
                are packed from scalars or taken apart where a user needs the other \
                form.",
        },
    },
    amending: &[Step {
        run: generate::vector_epilogue::vectorize_epilogue,
        info: StepInfo {
            name: "vector-epilogue",
            phase: Phase::Generate,
            needs: Ir..Done,
            establishes: None,
            in_llvm: Some("LoopVectorizationPlanner::selectEpilogueVectorizationFactor"),
            title: "Vectorize the epilogue",
            explanation: "With wide vectors, many iterations can be left for the scalar loop. On \
                request it is vectorized too, with a smaller VF, starting from the \
                values that the main loop reached.",
        },
    }],
};
