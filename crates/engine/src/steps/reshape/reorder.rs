//! Puts statements in an order in which every near dependence runs forwards.
//!
//! ```text
//! x[i] = a[i];            a[i + 1] = b[i];         a[i] = b[i];          t = a[i + 1];
//! a[i + 1] = b[i];   =>   x[i] = a[i];             c[i] = a[i + 1];  =>  a[i] = b[i]; c[i] = t;
//! ```
//!
//! The scalar loop means the same in any order that keeps what one iteration depends on. If only loads move, that is
//! known as *splitting a node* of the dependence graph.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::analysis::{Carried, ScalarLoop, Tie, evolve, survey};
use crate::ir::{BlockId, InstId, Op, Value};
use crate::steps::stage::Nest;
use crate::surgery::{Spine, Surgeon, Unit, stable_order};
use crate::vplan::Log;

/// A dependence over more iterations than this leaves room for a vector, whichever way it runs.
const NEAR: u64 = 3;

/// The first must stand before the second.
type Before = (InstId, InstId);

pub fn load_early<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let (reordered, turned) = reordered(nest)?;
    let function = &*nest.function;
    let moves_only_loads = stores(nest) == stores(&reordered)
        && nest.shape().blocks == reordered.shape().blocks
        && turned
            .iter()
            .all(|it| matches!(function[it.0].op, Op::Load(_)));
    for &(load, store) in &turned {
        log.note(
            &[load.into(), store.into()],
            "{0} is loaded before {1}, which overwrites it in a later iteration.",
        );
    }
    moves_only_loads.then_some(reordered)
}

pub fn reorder_statements<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let (reordered, turned) = reordered(nest)?;
    for (source, sink) in turned {
        log.note(
            &[source.into(), sink.into()],
            "{0} now stands before {1}, which depends on it in a later iteration.",
        );
    }
    Some(reordered)
}

fn stores(nest: &Nest) -> Vec<InstId> {
    let is_store = |&inst: &InstId| matches!(nest.function[inst].op, Op::Store(_));
    nest.scalar().insts().filter(is_store).collect()
}

/// Gives the pairs that it has turned round too.
fn reordered<'a>(nest: &Nest<'a>) -> Option<(Nest<'a>, Vec<Before>)> {
    let scalar = nest.scalar();
    let mut spine = Spine::of(&scalar)?;
    let ties = survey(&scalar, &[])?.ties;
    let present = scalar.insts().collect_vec();
    let place = |inst| present.iter().position(|&other| other == inst);
    let is_in_order = |&(first, second): &Before| place(first) < place(second);

    let wishes = wishes(&scalar, &ties);
    let turned = wishes.iter().copied().filter(|it| !is_in_order(it));
    let turned = Some(turned.unique().collect_vec()).filter(|it| !it.is_empty())?;
    let in_one_iteration = ties.iter().filter(|tie| tie.distance.unwrap_or(0) == 0);
    let mut rules = in_one_iteration
        .map(|it| (it.source, it.sink))
        .collect_vec();
    rules.retain(|rule| is_in_order(rule) && !are_exclusive(&scalar, *rule));
    for &user in &present {
        let operands = scalar.function[user].operands.iter();
        rules.extend(operands.filter_map(Value::as_inst).map(|used| (used, user)));
    }
    rules.extend(wishes);
    rules.retain(|(first, second)| {
        spine.unit_of.contains_key(first) && spine.unit_of.contains_key(second)
    });

    let mut surgeon = nest.operate()?;
    for unit in &mut spine.units {
        if let Unit::Fork { arms, .. } = unit {
            order_arms(&mut surgeon, &scalar, arms, &rules)?;
        }
    }
    let between_units = pairs(&rules, |inst| spine.unit_of.get(&inst).copied());
    let order = stable_order(spine.units.len(), &between_units)?;
    surgeon.rebuild(&scalar, order.iter().map(|&place| &spine.units[place]));
    Some((nest.after(surgeon, nest.header)?, turned))
}

/// The order that the vector loop needs.
fn wishes(scalar: &ScalarLoop, ties: &[Tie]) -> Vec<Before> {
    let is_near = |tie: &&Tie| tie.distance.is_some_and(|it| (1..=NEAR).contains(&it));
    let mut wishes = ties
        .iter()
        .filter(is_near)
        .map(|it| (it.source, it.sink))
        .collect_vec();
    // The same holds for a value that a variable takes to the next iteration.
    let inductions = evolve(scalar, &FxHashSet::default()).inductions;
    for phi in Carried::classify(scalar, &inductions).recurrences {
        let is_computed = |&inst: &InstId| scalar.contains(inst) && !scalar.is_header_phi(inst);
        let users = scalar.uses.users(phi).iter().copied().filter(is_computed);
        let next = scalar.next(phi).as_inst().filter(is_computed);
        wishes.extend(next.into_iter().cartesian_product(users));
    }
    wishes
}

/// Whether no iteration runs the second after the first.
fn are_exclusive(scalar: &ScalarLoop, (first, second): Before) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![scalar.cfg.block_of(first)];
    while let Some(block) = pending.pop() {
        if seen.insert(block) && block != scalar.shape.latch {
            pending.extend(scalar.function.successors(block));
        }
    }
    !seen.contains(&scalar.cfg.block_of(second))
}

/// Orders the blocks of an `if`, which changes only the order in which they are masked, and the instructions of each.
fn order_arms(
    surgeon: &mut Surgeon,
    scalar: &ScalarLoop,
    arms: &mut Vec<BlockId>,
    rules: &[Before],
) -> Option<()> {
    let function = scalar.function;
    let place = |block| arms.iter().position(|&arm| arm == block);
    let mut between_arms = pairs(rules, |inst| place(scalar.cfg.block_of(inst)));
    for (from, &arm) in arms.iter().enumerate() {
        let successors = function.successors(arm).iter();
        between_arms.extend(successors.filter_map(|&to| Some((from, place(to)?))));

        let insts = &function[arm].insts;
        let body = function.phis(arm).count()..insts.len() - 1;
        let movable = &insts[body.clone()];
        let within = pairs(rules, |inst| movable.iter().position(|&it| it == inst));
        let order = stable_order(movable.len(), &within)?;
        let ordered = order.into_iter().map(|place| movable[place]);
        surgeon.function[arm].insts.splice(body, ordered);
    }
    let order = stable_order(arms.len(), &between_arms)?;
    *arms = order.into_iter().map(|place| arms[place]).collect();
    Some(())
}

/// The rules between different places.
fn pairs(rules: &[Before], place: impl Fn(InstId) -> Option<usize>) -> Vec<(usize, usize)> {
    let placed = rules
        .iter()
        .filter_map(|rule| place(rule.0).zip(place(rule.1)));
    placed.filter(|(first, second)| first != second).collect()
}
