//! Computes each value once.
//!
//! ```text
//! then:  x = add a, b               then:  x = add a, b
//! else:  y = add a, b        =>     else:  (uses x)
//! ```
//!
//! Without masks the two are the same. With a mask on each operation they are the same only if the masks are. With
//! `applymask` their operands differ, and it is the renamings that have to be numbered by their masks.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::smallvec;

use crate::analysis::ReductionOp;
use crate::ir::{Metadata, Op};
use crate::options::Safeguard;
use crate::vplan::{Context, Dominance, Few, Kind, Log, Plan, Role, ValueId};

/// How many earlier recipes that differ only in their mask are looked at.
const MAX_RIVALS: usize = 8;

pub fn merge_common_recipes(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let dominance = Dominance::new(&plan.blocks().collect_vec(), |block| {
        &plan[block].predecessors
    });
    let recipes = plan.loop_recipes();
    let mut seen =
        FxHashMap::<_, Few<ValueId>>::with_capacity_and_hasher(recipes.len(), FxBuildHasher);
    for id in recipes {
        if let Some(operand) = unchanged_operand(plan, id) {
            log.note(&[id.into(), operand.into()], "{0} leaves {1} as it is.");
            plan.replace(id, operand);
            continue;
        }
        let recipe = &plan[id];
        if recipe.is_phi() || recipe.reads_memory() || plan[id].has_effect() {
            continue;
        }
        let is_renaming = recipe.kind == Kind::ApplyMask;
        let operands = if is_renaming {
            smallvec![recipe.operand(Role::Value)]
        } else {
            plan.bare_operands(id)
        };
        let earlier = seen
            .entry((
                recipe.kind.clone(),
                recipe.form,
                recipe.ty.clone(),
                operands,
            ))
            .or_default();
        let is_available = |&&other: &&ValueId| {
            plan.block_of(other)
                .zip(plan.block_of(id))
                .is_some_and(|(a, b)| dominance.dominates(a, b))
        };
        let rivals = earlier
            .iter()
            .rev()
            .take(MAX_RIVALS)
            .filter(is_available)
            .copied();
        let rivals = rivals
            .filter(|&rival| allowed_error(plan, cx, rival) == allowed_error(plan, cx, id))
            .collect_vec();
        match rivals
            .iter()
            .copied()
            .find(|&rival| acts_alike(plan, cx, rival, id))
        {
            Some(first) => merge(plan, cx, first, id, log),
            None => {
                if let (Some(&rival), false) = (rivals.first(), is_renaming) {
                    log.rewrite(
                        false,
                        &[id.into(), rival.into()],
                        "{0} computes what {1} does, but their masks are not known to be equal.",
                    );
                }
                earlier.push(id);
            }
        }
    }
}

fn allowed_error<'a>(plan: &Plan, cx: &Context<'a>, recipe: ValueId) -> Option<&'a Metadata> {
    cx.function[plan[recipe].source?].attachment("fpmath")
}

fn acts_alike(plan: &Plan, cx: &Context, a: ValueId, b: ValueId) -> bool {
    let mask = |id: ValueId| {
        if plan[id].kind == Kind::ApplyMask {
            Some(plan[id].operand(Role::Mask))
        } else {
            plan.acting_mask(id)
        }
    };
    // Merging the renamings without a check would move stores to other lanes too, which is another mistake.
    let is_unchecked =
        !cx.options.keeps(Safeguard::CseMaskCheck) && plan[a].kind != Kind::ApplyMask;
    is_unchecked || plan.masks_are_equal(cx.options.mask_equality, mask(a), mask(b))
}

fn merge(plan: &mut Plan, cx: &Context, first: ValueId, second: ValueId, log: &mut Log) {
    let entities = [second.into(), first.into()];
    if plan[second].source.is_some() {
        let why = match (plan.acting_mask(first), plan.acting_mask(second)) {
            (None, None) => "",
            (a, b) if a == b => ", under the same mask",
            _ if !cx.options.keeps(Safeguard::CseMaskCheck) => {
                ". On purpose, their masks were not compared"
            }
            _ => ", and their masks count as equal",
        };
        log.rewrite(
            true,
            &entities,
            format_args!("{{0}} is the same as {{1}}{why}."),
        );
    } else {
        log.note(&entities, "{0} is the same as {1}.");
    }
    let flags = plan[second].flags;
    plan.edit(first, |first| first.flags &= flags);
    plan.replace(second, first);
}

/// `x`, for `identity op x`. In-loop reductions leave these behind.
fn unchanged_operand(plan: &mut Plan, id: ValueId) -> Option<ValueId> {
    let &Op::Binary(op) = plan[id].op()? else {
        return None;
    };
    let [left, right] = plan.bare_operands(id)[..] else {
        return None;
    };
    if !op.is_commutative() || !(plan.is_live_in(left) || plan.is_live_in(right)) {
        return None;
    }
    let identity = plan.identity(ReductionOp::Binary(op), &plan[id].ty.clone())?;
    [(left, right), (right, left)]
        .into_iter()
        .find_map(|(one, other)| (one == identity).then_some(other))
}
