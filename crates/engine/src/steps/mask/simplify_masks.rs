//! Makes masks and blends cheaper.
//!
//! ```text
//! or(logical-and(m, c), logical-and(m, not c))   =>   m
//! BLEND a/m1, b/m2                               =>   BLEND a, b/m2
//! ```
//!
//! The first is found from the old CFG: a join that every path from a block leads to has that block's lanes. The
//! second is sound because lanes that are on in no mask are never looked at.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::ir::{Type, Value, side_table};
use crate::vplan::{BlockId, Context, Dominance, Few, Kind, Log, Plan, Role, ValueId};

pub fn simplify_masks(plan: &mut Plan, _: &Context, log: &mut Log) {
    reconverge(plan, log);
    if plan.has_kept_branches() {
        trust_kept_branches(plan, log);
        plan.repair_dominance();
    }
    for recipe in plan.loop_recipes() {
        if plan[recipe].mask.is_some_and(|mask| plan.is_int(mask, 1)) {
            plan.edit(recipe, |recipe| recipe.mask = None);
        }
        if plan[recipe].kind == Kind::Blend {
            simplify_blend(plan, recipe, log);
        } else if let Some(simpler) = simpler_mask(plan, recipe) {
            log.note(&[recipe.into(), simpler.into()], "{0} is the same as {1}.");
            plan.replace(recipe, simpler);
        }
    }
    for recipe in plan.loop_recipes().into_iter().rev() {
        let is_made_mask = plan[recipe].source.is_none() && plan[recipe].ty == Type::BOOL;
        if is_made_mask && plan.users(recipe).is_empty() {
            plan.remove(recipe);
        }
    }
    let mut masks = std::mem::take(&mut plan.masks);
    for mask in masks.block_in.values_mut().chain(masks.edge.values_mut()) {
        mask.take_if(|&mut mask| plan.current(mask).is_some_and(|mask| plan.is_int(mask, 1)));
    }
    plan.masks = masks;
}

fn reconverge(plan: &mut Plan, log: &mut Log) {
    let order = plan.loop_blocks();
    let forward_edges = || {
        plan.masks
            .edge
            .keys()
            .copied()
            .filter(|&(from, to)| plan.inner_header(from) != Some(to))
    };
    let mut successors = side_table::<BlockId, Few<_>>(plan.block_count());
    let mut predecessors = successors.clone();
    for (from, to) in forward_edges() {
        successors[from].push(to);
        predecessors[to].push(from);
    }
    let dominance = Dominance::new(&order, |block| &predecessors[block]);
    let reversed = order.iter().rev().copied().collect_vec();
    let post_dominance = Dominance::new(&reversed, |block| &successors[block]);

    for join in order
        .into_iter()
        .filter(|&join| predecessors[join].len() > 1)
    {
        let fork = dominance
            .immediate(join)
            .filter(|&fork| post_dominance.dominates(join, fork));
        let (Some(fork), Some(mask)) = (fork, plan.block_mask(join)) else {
            continue;
        };
        let before = plan.block_mask(fork).unwrap_or_else(|| plan.bool(true));
        if mask == before || plan.is_live_in(mask) {
            continue;
        }
        log.note(
            &[fork.into(), join.into(), mask.into()],
            "Every lane in {0} comes to {1}, so both have one mask, and {2} goes.",
        );
        plan.replace(mask, before);
    }
}

/// Behind a branch that is kept, its condition is known, so the lanes are those from before it.
fn trust_kept_branches(plan: &mut Plan, log: &mut Log) {
    let dominance = Dominance::new(&plan.blocks().collect_vec(), |block| {
        &plan[block].predecessors
    });
    let old_edges_into = plan.masks.edge.keys().counts_by(|&(_, to)| to);
    for arm in plan.loop_blocks().into_iter().rev() {
        let &[fork] = &plan[arm].predecessors[..] else {
            continue;
        };
        let is_own_edge = plan[fork].keeps_branch && old_edges_into.get(&arm) == Some(&1);
        let noted = plan.masks.edge.get(&(fork, arm)).filter(|_| is_own_edge);
        let Some(mask) = noted.and_then(|&mask| plan.current(mask?)) else {
            continue;
        };
        let before = plan.block_mask(fork).unwrap_or_else(|| plan.bool(true));
        plan.replace_uses_if(mask, before, |plan, user| {
            plan.block_of(user)
                .is_some_and(|it| dominance.dominates(arm, it))
        });
        log.note(
            &[arm.into(), fork.into()],
            "{0} runs only if the branch of {1} leads there, so it needs no mask for that.",
        );
    }
}

fn simpler_mask(plan: &mut Plan, mask: ValueId) -> Option<ValueId> {
    let constant = |value| {
        plan.ir_value(value)
            .and_then(Value::as_unsigned)
            .map(|bit| bit != 0)
    };
    match (&plan[mask].kind, &plan[mask].operands[..]) {
        (Kind::Not, &[inner]) if plan[inner].kind == Kind::Not => {
            Some(plan[inner].operand(Role::Mask))
        }
        (Kind::Not, &[inner]) => constant(inner).map(|bit| plan.bool(!bit)),
        (Kind::LogicalAnd, &[left, right]) => match (constant(left), constant(right)) {
            (Some(true), _) | (_, Some(false)) => Some(right),
            (Some(false), _) | (_, Some(true)) => Some(left),
            _ => None,
        },
        _ => None,
    }
}

fn simplify_blend(plan: &mut Plan, blend: ValueId, log: &mut Log) {
    let matters = |&(value, mask): &(ValueId, ValueId)| {
        !plan.is_int(mask, 0) && !plan.ir_value(value).is_some_and(Value::is_poison)
    };
    let (None, all_arms) = plan[blend].arms() else {
        return;
    };
    let arms = all_arms
        .iter()
        .map(|&arm| arm.into())
        .filter(matters)
        .collect_vec();
    // The value with the most masks to spare fills in; among equals, one whose mask had to be negated.
    let mut counts = FxHashMap::<_, usize>::default();
    arms.iter()
        .for_each(|&(value, _)| *counts.entry(value).or_default() += 1);
    let is_negated = |mask: ValueId| {
        [mask]
            .iter()
            .chain(plan[mask].operands.last())
            .any(|&it| plan[it].kind == Kind::Not)
    };
    let default = arms
        .iter()
        .max_by_key(|&&(value, mask)| (counts[&value], is_negated(mask)));
    let default = default.map_or(all_arms[0][0], |&(value, _)| value);
    let others = arms
        .into_iter()
        .filter(|&(value, _)| value != default)
        .flat_map(<[ValueId; 2]>::from);
    let operands: Few<_> = [default].into_iter().chain(others).collect();
    if operands.len() == 1 {
        log.note(&[blend.into(), default.into()], "{0} has only {1} to pick.");
        return plan.replace(blend, default);
    }
    // The lanes that are counted are those of a block.
    let is_counted = plan
        .users(blend)
        .iter()
        .all(|&user| plan[user].kind == Kind::CountActive);
    let is_flag = plan[blend].ty == Type::BOOL && plan[blend].source.is_none();
    if let [off, on, mask] = operands[..]
        && is_flag
        && plan.is_int(off, 0)
        && plan.is_int(on, 1)
        && is_counted
        && !plan.users(blend).is_empty()
    {
        log.note(&[blend.into(), mask.into()], "{0} is the same as {1}.");
        return plan.replace(blend, mask);
    }
    log.note(
        &[blend.into(), default.into()],
        "In {0}, {1} needs no mask: it fills the lanes that the others leave.",
    );
    plan.edit(blend, |blend| blend.operands = operands);
}
