//! Makes one store of those that write the same element under different masks.
//!
//! ```text
//! store p, x, m                     z = select (not m), y, x
//! store p, y, (not m)        =>     store p, z
//! ```
//!
//! The earlier store moves down to the later one. In its own lane it passes no access, since each that lies between
//! has a mask that excludes its own. Nor does it pass one of another lane to the same bytes: with a store to them on
//! either side, that access would have a backward dependence on one of the two, and the loop would not be legal.

use itertools::Itertools;

use crate::analysis::Pattern;
use crate::ir::{BinaryOp, Op};
use crate::vplan::mask_logic::MaskLogic;
use crate::vplan::{Context, Form, Log, Place, Plan, Role, ValueId};

/// How many accesses a store may move past, and how many values a question about masks may look at.
const MOST_PASSED: usize = 16;
const MOST_MASKS: usize = 128;

pub fn merge_stores(plan: &mut Plan, cx: &Context, log: &mut Log) {
    if !cx.scalar.shape.inner.is_empty() {
        return;
    }
    let mut earlier: Vec<ValueId> = Vec::new();
    let recipes = plan.loop_recipes().into_iter();
    for access in recipes
        .filter(|&it| plan[it].accesses_memory() || plan[it].has_effect())
        .collect_vec()
    {
        if let Some(place) = partner(plan, cx, &earlier, access) {
            merge(plan, earlier.remove(place), access);
            log.note(
                &[access.into()],
                "{0} also does an earlier store to the same element, and selects the value.",
            );
        }
        earlier.push(access);
    }
}

pub fn is_in_group(plan: &Plan, cx: &Context, access: ValueId) -> bool {
    let mut groups = cx.facts.evolution.memory.groups.iter();
    plan[access].source.is_some()
        && groups.any(|group| group.members.contains(&plan[access].source))
}

/// The place among the `earlier` accesses of a store that can move down to this one.
fn partner(plan: &Plan, cx: &Context, earlier: &[ValueId], store: ValueId) -> Option<usize> {
    let is_plain_store = |id: ValueId| {
        matches!(plan[id].op(), Some(Op::Store(_)))
            && plan[id].form == Form::Plain
            && cx
                .access(plan, id)
                .is_some_and(|it| matches!(it.pattern, Pattern::Strided(1 | -1)))
    };
    if !is_plain_store(store) {
        return None;
    }
    // What the later store's metadata promises will be taken to hold for both.
    let promises = |id: ValueId| {
        let attachments = plan[id]
            .source
            .into_iter()
            .flat_map(|it| &cx.function[it].attachments);
        attachments.filter(|it| !matches!(&*it.kind, "dbg" | "DIAssignID"))
    };
    let is_alike = |&other: &ValueId| {
        is_plain_store(other)
            && plan[other].op() == plan[store].op()
            && plan[other].operand(Role::Address) == plan[store].operand(Role::Address)
            && plan.element_type(other) == plan.element_type(store)
            && promises(other).eq(promises(store))
    };
    let between = earlier.iter().rev().take(MOST_PASSED).position(is_alike)?;
    let place = earlier.len() - 1 - between;
    let mut logic = MaskLogic::within(plan, MOST_MASKS);
    let own = logic.of(plan[earlier[place]].mask)?;
    for &passed in &earlier[place + 1..] {
        let other = logic.of(plan[passed].mask)?;
        let both = logic.bdds.and(own, other)?;
        if logic.witness(both)?.is_some() {
            return None;
        }
    }
    Some(place)
}

fn merge(plan: &mut Plan, first: ValueId, last: ValueId) {
    let place = Place::Before(last);
    if let Some(later) = plan[last].mask {
        let [old, new] = [first, last].map(|store| plan[store].operand(Role::Value));
        let value = plan.select(place, Form::Widen, [later, new, old]);
        let either = plan[first]
            .mask
            .map(|mask| plan.binary(place, Form::Widen, BinaryOp::Or, mask, later));
        let all = plan.header_mask();
        let covers_all = MaskLogic::within(plan, MOST_MASKS).implies(all, either) == Some(true);
        plan.edit(last, |store| {
            store.set_operand(Role::Value, value);
            store.mask = if covers_all { all } else { either };
        });
    }
    plan.replace(first, last);
}
