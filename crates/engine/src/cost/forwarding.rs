//! The loads of a vector loop that have to wait for one of its stores.
//!
//! A load takes its value straight from a store that has not reached the cache yet, but only if it lies within that
//! store, and the store has no mask. If they merely overlap, it is blocked until the store is done.

use itertools::Itertools;

use super::Subject;
use super::scalar::stores_read_back;
use super::work::{Handover, MAX_CHAINS};
use crate::analysis::Pattern;
use crate::ir::InstId;
use crate::vplan::{Context, Form, Plan, ValueId};

/// A masked access of fewer bytes is done with a register of this many.
const LEAST_REGISTER: i64 = 16;

pub struct ReadBack {
    pub load: ValueId,
    pub store: ValueId,
    /// How many vectors lie between the two. It is 0 if the load needs the store of its own vector.
    pub vectors: u64,
    pub handover: Handover,
}

/// The bytes that a wide access covers in the first vector, with its gaps and its lanes that are off.
struct Span {
    recipe: ValueId,
    family: u32,
    start: i64,
    end: i64,
    /// From one vector to the next.
    step: i64,
}

/// `recipes` are those of the loop, in order.
pub fn read_backs(plan: &Plan, cx: &Context, recipes: &[ValueId], lanes: u64) -> Vec<ReadBack> {
    let mut found = by_dependence(plan, cx, recipes, lanes);
    for overlap in by_overlap(plan, cx, recipes, lanes) {
        let is_known = |it: &ReadBack| (it.load, it.store) == (overlap.load, overlap.store);
        if !found.iter().any(is_known) {
            found.push(overlap);
        }
    }
    found
}

fn by_dependence(plan: &Plan, cx: &Context, recipes: &[ValueId], lanes: u64) -> Vec<ReadBack> {
    let subject = Subject::of(cx);
    let dependences = stores_read_back(&subject).take(MAX_CHAINS);
    let read_backs = dependences.filter_map(|(dependence, distance)| {
        let load = recipe_of(plan, cx, recipes, dependence.sink)?;
        let store = recipe_of(plan, cx, recipes, dependence.source)?;
        // A scalar load lies within one store, but a vector of them has to match one exactly.
        let is_exact =
            distance % lanes == 0 && plan[store].form == Form::Widen && plan[store].mask.is_none();
        let vectors = distance / lanes;
        let handover = match vectors {
            _ if plan[load].kind.footprint().is_some() && !is_exact => Handover::Blocked,
            1 if is_exact && plan[load].mask.is_none() => Handover::InRegister,
            _ => Handover::Plain,
        };
        Some(ReadBack {
            load,
            store,
            vectors,
            handover,
        })
    });
    read_backs.collect()
}

/// The processor does not look at a store's mask, so a load waits even if it reads nothing that was stored.
fn by_overlap(plan: &Plan, cx: &Context, recipes: &[ValueId], lanes: u64) -> Vec<ReadBack> {
    let is_masked_store = |&id: &ValueId| plan[id].writes_memory() && is_masked(plan, id);
    let masked_stores = recipes.iter().copied().enumerate();
    let stores = masked_stores
        .filter(|(_, id)| is_masked_store(id))
        .filter_map(|(place, id)| Some((place, span(plan, cx, id, lanes)?)))
        .take(MAX_CHAINS)
        .collect_vec();
    if stores.is_empty() {
        return Vec::new();
    }
    let blocked = |(load_place, load): (usize, Span)| {
        stores.iter().find_map(|(store_place, store)| {
            let overlaps_after = |&vectors: &u64| {
                let moved = vectors as i64 * load.step;
                load.start + moved < store.end && store.start < load.end + moved
            };
            let soonest = u64::from(load_place < *store_place);
            let vectors = (soonest..=1).find(overlaps_after)?;
            (load.family == store.family).then_some(ReadBack {
                load: load.recipe,
                store: store.recipe,
                vectors,
                handover: Handover::Blocked,
            })
        })
    };
    let loads = recipes.iter().copied().enumerate();
    loads
        .filter(|&(_, id)| plan[id].reads_memory())
        .filter_map(|(place, id)| Some((place, span(plan, cx, id, lanes)?)))
        .filter_map(blocked)
        .take(MAX_CHAINS)
        .collect()
}

fn is_masked(plan: &Plan, access: ValueId) -> bool {
    let recipe = &plan[access];
    let has_gaps = || recipe.kind.footprint().is_some_and(|it| it.skips_gaps);
    recipe.mask.is_some() || has_gaps()
}

fn span(plan: &Plan, cx: &Context, recipe: ValueId, lanes: u64) -> Option<Span> {
    plan[recipe].kind.footprint()?;
    let memory = &cx.facts.evolution.memory;
    let source = plan[recipe].source;
    let group = memory.groups.iter().find(|it| it.members.contains(&source));
    let first = group.map_or(source, |it| it.members[0])?;
    let facts = memory.accesses.get(&first)?;
    let Pattern::Strided(stride) = facts.pattern else {
        return None;
    };
    let record = stride * cx.module.store_size(plan.element_type(recipe))? as i64;
    let step = record * lanes as i64;
    let start = i64::from(facts.offset) + (step - record).min(0);
    let least = LEAST_REGISTER * i64::from(is_masked(plan, recipe));
    Some(Span {
        recipe,
        family: facts.family?,
        start,
        end: start + step.abs().max(least),
        step,
    })
}

/// The recipe that does a scalar access, perhaps together with others.
fn recipe_of(plan: &Plan, cx: &Context, recipes: &[ValueId], inst: InstId) -> Option<ValueId> {
    let groups = &cx.facts.evolution.memory.groups;
    let group = groups.iter().find(|it| it.members.contains(&Some(inst)));
    let does_it = |source: Option<InstId>| {
        source == Some(inst)
            || source.is_some() && group.is_some_and(|it| it.members.contains(&source))
    };
    recipes
        .iter()
        .copied()
        .find(|&id| plan[id].accesses_memory() && does_it(plan[id].source))
}
