//! The one cost model. It prices the recipes of a finished plan, and the scalar loop in the same units.

mod recipes;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::recipes::{recipe_cost, scalar_cost};
use crate::ir::{InstId, Op};
use crate::vplan::{BlockId, Context, Dominance, Plan, ValueId};

/// How often a guarded block is taken to run, since nothing is known about the data.
const GUARDED_SHARE: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct PlanCost {
    /// The cost of one vector, divided by the lanes that it is expected to have.
    pub per_iteration: f64,
    /// What each recipe of the loop costs for one vector.
    pub recipes: Vec<RecipeCost>,
}

#[derive(Clone, Copy, Debug)]
pub struct RecipeCost {
    /// Valid in this candidate's plan only. Across candidates, `source` says which recipes belong together.
    pub recipe: ValueId,
    pub source: Option<InstId>,
    pub cost: f64,
}

impl PlanCost {
    pub fn per_vector(&self) -> f64 {
        self.recipes.iter().map(|recipe| recipe.cost).sum()
    }
}

pub fn plan_cost(plan: &Plan, cx: &Context) -> PlanCost {
    let behind_branch = behind_kept_branches(plan);
    let price = |recipe| {
        let is_guarded = plan
            .block_of(recipe)
            .is_some_and(|block| behind_branch.contains(&block));
        let cost = recipe_cost(plan, cx, recipe) * if is_guarded { GUARDED_SHARE } else { 1.0 };
        RecipeCost {
            recipe,
            source: plan[recipe].source,
            cost,
        }
    };
    let mut cost = PlanCost {
        per_iteration: 0.0,
        recipes: plan.loop_recipes().into_iter().map(price).collect_vec(),
    };
    cost.per_iteration = cost.per_vector() / expected_lanes(plan, cx);
    cost
}

/// The blocks that a uniform branch may lead past. Replicate regions have a share of their own.
fn behind_kept_branches(plan: &Plan) -> FxHashSet<BlockId> {
    if !plan.has_kept_branches() {
        return FxHashSet::default();
    }
    let blocks = plan.loop_blocks();
    let dominance = Dominance::new(&blocks, |block| &plan[block].predecessors);
    let entry_of = |block| {
        plan.replicate_region_of(block)
            .map_or(block, |region| plan[region].entry)
    };
    blocks
        .into_iter()
        .filter(|&block| !dominance.dominates(entry_of(block), plan.latch))
        .collect()
}

/// The cost of one iteration of the scalar loop.
pub fn scalar_loop_cost(cx: &Context) -> f64 {
    let cost = |id: InstId| {
        let inst = &cx.function[id];
        let always_runs = cx
            .facts
            .evolution
            .unconditional
            .contains(&cx.scalar.cfg.block_of(id));
        let own = if inst.op == Op::Br {
            0.0
        } else {
            scalar_cost(cx, &inst.op, inst.operands.get(1))
        };
        own * if always_runs { 1.0 } else { GUARDED_SHARE }
    };
    cx.scalar.insts().map(cost).sum()
}

fn expected_lanes(plan: &Plan, cx: &Context) -> f64 {
    let vscale = cx
        .target
        .vscale
        .filter(|_| plan.vf.scalable)
        .map_or(1, |vscale| vscale.typical);
    f64::from(plan.vf.min * vscale)
}
