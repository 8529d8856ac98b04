//! What the uniformity analysis found, for the steps that keep branches by it.

use crate::data::{Fork, Uniformity};
use crate::vplan::{BlockId, Plan, ValueId};

pub fn describe(plan: &Plan) -> Uniformity {
    let varying = plan.varying();
    // The loop's own counter is uniform too, and tells nothing.
    let is_shown = |&recipe: &ValueId| plan[recipe].source.is_some() && !varying.contains(recipe);
    let fork = |block: BlockId| match plan.terminator(block) {
        _ if plan[block].keeps_branch => Fork::Kept,
        Some(branch) if varying.contains(branch) => Fork::Divergent,
        _ => Fork::Uniform,
    };
    Uniformity {
        values: plan
            .loop_recipes()
            .into_iter()
            .filter(is_shown)
            .map(Into::into)
            .collect(),
        forks: plan
            .forks()
            .into_iter()
            .map(|block| (block.into(), fork(block)))
            .collect(),
    }
}
