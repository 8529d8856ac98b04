//! Computes each value once.
//!
//!     then:  x = add a, b               then:  x = add a, b
//!     else:  y = add a, b        =>     else:  (uses x)
//!
//! Recipes from different arms can be merged, because they now run on all lanes. Those that kept a mask are merged
//! only under the same mask.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, Op};
use crate::vplan::{Context, Log, Plan, ReductionOp, ValueId};

pub fn merge_common_recipes(plan: &mut Plan, _: &Context, log: &mut Log) {
    let mut seen = FxHashMap::default();
    for id in plan.loop_recipes() {
        if let Some(operand) = unchanged_operand(plan, id) {
            log.note(&[id.into(), operand.into()], "{0} leaves {1} as it is.");
            plan.replace(id, operand);
            continue;
        }
        let recipe = &plan[id];
        if recipe.is_phi() || recipe.reads_memory() || plan.has_effect(id) {
            continue;
        }
        match seen.entry((recipe.kind.clone(), recipe.form, recipe.ty.clone(), recipe.operands.clone(), recipe.mask)) {
            Entry::Vacant(entry) => drop(entry.insert(id)),
            Entry::Occupied(entry) => {
                let (first, flags) = (*entry.get(), recipe.flags);
                log.note(&[id.into(), first.into()], "{0} is the same as {1}.");
                plan.edit(first, |first| first.flags &= flags);
                plan.replace(id, first);
            }
        }
    }
}

/// `x`, for `identity op x`. In-loop reductions leave these behind.
fn unchanged_operand(plan: &mut Plan, id: ValueId) -> Option<ValueId> {
    let (&Op::Binary(op), &[left, right]) = (plan[id].op()?, &plan[id].operands[..]) else { return None };
    if !BinaryOp::is_commutative(op) || !(plan.is_live_in(left) || plan.is_live_in(right)) {
        return None;
    }
    let identity = plan.identity(ReductionOp::Binary(op), &plan[id].ty.clone())?;
    [(left, right), (right, left)].into_iter().find_map(|(one, other)| (one == identity).then_some(other))
}
