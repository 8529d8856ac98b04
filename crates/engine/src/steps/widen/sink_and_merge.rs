//! Tidies up around replicate regions, and joins the blocks that linearization left in a row.
//!
//! ```text
//! p = gep a, i                      if m: p = gep a, i
//! if m: x = load p          =>            x = load p
//! if m: store x, q                        store x, q
//! ```
//!
//! A scalar that only a guarded recipe uses is sunk into its region, so lanes that are off skip it too. Regions with
//! one mask and nothing between them become one, which runs their recipes in the scalar loop's own order.

use itertools::Itertools;

use crate::vplan::{BlockId, Context, Form, Kind, Log, Place, Plan, Role};

pub fn sink_and_merge(plan: &mut Plan, cx: &Context, log: &mut Log) {
    sink_all(plan, cx, log);
    merge_blocks(plan, log);
    let mut regions = plan.replicate_regions().into_iter();
    if let Some(mut kept) = regions.next() {
        for next in regions {
            if !merge_regions(plan, kept, next, log) {
                kept = next;
            }
        }
    }
    sink_all(plan, cx, log);
}

fn sink_all(plan: &mut Plan, cx: &Context, log: &mut Log) {
    for [_, guarded, _] in plan.replicate_regions() {
        let mut pending = plan
            .recipes(guarded)
            .flat_map(|recipe| plan[recipe].uses())
            .collect_vec();
        while let Some(value) = pending.pop() {
            let is_outside = plan
                .block_of(value)
                .is_some_and(|block| plan.replicate_region_of(block).is_none());
            let is_only_used_here = || {
                plan.users(value)
                    .iter()
                    .all(|&user| plan.block_of(user) == Some(guarded))
            };
            let is_scalar_operation =
                plan[value].form == Form::Replicate && plan[value].op().is_some();
            if is_outside
                && is_scalar_operation
                && cx.may_speculate(plan, value)
                && is_only_used_here()
            {
                plan.move_to(value, Place::AfterPhis(guarded));
                pending.extend(plan[value].uses());
                log.note(&[value.into(), guarded.into()], "{0} sinks into {1}.");
            }
        }
    }
}

fn merge_blocks(plan: &mut Plan, log: &mut Log) {
    for block in plan.loop_blocks() {
        let &[previous] = &plan[block].predecessors[..] else {
            continue;
        };
        let is_in_row =
            plan[previous].successors.len() == 1 && plan[previous].region == plan[block].region;
        if is_in_row && plan.phis(block).is_empty() {
            log.note(&[block.into(), previous.into()], "{0} becomes part of {1}.");
            let mask_of = |block| {
                plan.masks
                    .block_in
                    .get(&block)
                    .map(|mask| mask.map(|mask| plan.current(mask)))
            };
            if mask_of(block) != mask_of(previous) {
                plan.masks.block_in.remove(&previous);
            }
            plan.merge_into_predecessor(block);
        }
    }
}

/// Moves the second region's recipes into the first, if it can.
fn merge_regions(
    plan: &mut Plan,
    first: [BlockId; 3],
    second: [BlockId; 3],
    log: &mut Log,
) -> bool {
    let mask = |entry| {
        plan.terminator(entry)
            .map(|branch| plan[branch].operand(Role::Mask))
    };
    let between = plan[first[2]].successors[0];
    if plan[between].successors[..] != [second[0]]
        || plan.recipes(between).next().is_some()
        || mask(first[0]) != mask(second[0])
    {
        return false;
    }
    log.note(
        &[second[1].into(), first[1].into()],
        "{0} has the same mask as {1}, and joins it.",
    );
    for recipe in plan.recipes(second[1]).collect_vec() {
        plan.move_to(recipe, Place::End(first[1]));
    }
    for phi in plan.phis(first[2]) {
        let value = plan[phi]
            .incoming(first[1])
            .expect("a phi has a value for each predecessor");
        plan.replace_uses_if(phi, value, |plan, user| {
            plan.block_of(user) == Some(first[1])
        });
        if plan.users(phi).is_empty() {
            plan.remove(phi);
        }
    }
    for phi in plan.phis(second[2]) {
        plan.move_to(phi, Place::End(first[2]));
        plan.edit(phi, |phi| {
            if let Kind::Phi { incoming, .. } = &mut phi.kind {
                *incoming = first[..2].into();
            }
        });
    }
    plan.set_successors(first[2], plan[second[2]].successors.clone());
    [between]
        .into_iter()
        .chain(second)
        .for_each(|block| plan.remove_block(block));
    true
}
