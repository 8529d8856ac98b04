//! A recurrence is another value, one lane late.
//!
//! ```text
//! prev = phi [start], [x]           last = phi [start], [x]            last:  . . . a
//! use prev                   =>     x    = ...                         x:     b c d e
//! x    = ...                        prev = splice last, x              prev:  a b c d
//!                                   use prev
//! ```
//!
//! So `x` must be there before `prev` is used: the uses sink below it, or it rises above them.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Copies, Scaffold};
use crate::analysis::{Blocker, is_short_circuit};
use crate::ir::InstId;
use crate::vplan::{BlockId, Context, Form, Kind, Log, PhiRole, Place, Plan, ValueId};

pub fn splice_all(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    log: &mut Log,
) -> Result<(), Vec<Blocker>> {
    let mut pending = cx.facts.carried.recurrences.clone();
    while !pending.is_empty() {
        // A recurrence of a recurrence is spliced from the splice of the first.
        let is_ready = |&source: &InstId| {
            let previous = plan.backedge_value(copies[&source]);
            pending
                .iter()
                .all(|&other| other == source || copies[&other] != previous)
        };
        let position = pending
            .iter()
            .position(is_ready)
            .ok_or_else(|| cannot_order(cx, pending[0]))?;
        let source = pending.remove(position);
        splice(plan, cx, scaffold, source, copies[&source], log)?;
    }
    Ok(())
}

fn splice(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    source: InstId,
    phi: ValueId,
    log: &mut Log,
) -> Result<(), Vec<Blocker>> {
    let previous = plan.backedge_value(phi);
    if previous == phi {
        let start = plan.import(cx.function, cx.scalar.start(source));
        scaffold.resume(plan, cx, source, start, None);
        log.note(&[phi.into()], "{0} never changes.");
        plan.replace(phi, start);
        return Ok(());
    }
    let mover = Mover {
        cx,
        positions: plan.positions(),
    };
    let early_users = mover.users_before(plan, phi, previous);
    if early_users.contains(&previous) {
        return Err(cannot_order(cx, source));
    }
    let sinks = early_users
        .iter()
        .all(|&user| mover.may_move(plan, user, previous));
    if !sinks {
        mover
            .hoist(plan, previous, early_users[0])
            .ok_or_else(|| cannot_order(cx, source))?;
        log.note(
            &[previous.into(), phi.into()],
            "{0} rises above the first use of {1}.",
        );
    }
    let place = match plan.block_of(previous) {
        Some(_) if !plan[previous].is_phi() => Place::After(previous),
        block => Place::AfterPhis(block.unwrap_or(plan.header)),
    };
    let spliced = plan.emit_like(place, Kind::Splice, Form::Widen, &[phi, previous]);
    plan.edit(spliced, |spliced| spliced.source = Some(source));
    plan.replace_uses_if(phi, spliced, |_, user| user != spliced);
    for &user in early_users.iter().rev().filter(|_| sinks) {
        plan.move_to(user, Place::After(spliced));
        log.note(&[user.into(), previous.into()], "{0} sinks below {1}.");
    }
    plan.edit(phi, |phi| phi.set_role(PhiRole::Recurrence, Form::Widen));

    scaffold.resume_from_last_lane(plan, cx, source, phi);
    log.note(
        &[spliced.into(), previous.into(), phi.into()],
        "{0} is {1}, one lane late; {2} keeps the vector before.",
    );
    Ok(())
}

struct Mover<'a> {
    cx: &'a Context<'a>,
    positions: SecondaryMap<ValueId, u32>,
}

impl Mover<'_> {
    /// What depends on `phi` within the iteration, before the splice could stand, in order.
    fn users_before(&self, plan: &Plan, phi: ValueId, previous: ValueId) -> Vec<ValueId> {
        let mut found = FxHashSet::from_iter([phi]);
        let phis = plan
            .block_of(previous)
            .map(|block| plan.phis(block))
            .unwrap_or_default();
        let end = self.positions[previous].max(phis.last().map_or(0, |&last| self.positions[last]));
        let recipes = plan
            .loop_recipes()
            .into_iter()
            .take_while(|&it| self.positions[it] <= end);
        let in_body = recipes.filter(|&recipe| {
            !(plan[recipe].is_phi() && plan.block_of(recipe) == Some(plan.header))
        });
        in_body
            .filter(|&recipe| {
                plan[recipe].uses().any(|used| found.contains(&used)) && found.insert(recipe)
            })
            .collect()
    }

    /// Whether `recipe` may move to `anchor`, which every iteration runs.
    fn may_move(&self, plan: &Plan, recipe: ValueId, anchor: ValueId) -> bool {
        if self.cx.may_speculate(plan, recipe) {
            return true;
        }
        let here = self.positions[recipe];
        let there = self.positions[anchor];
        let is_crossed =
            |&other: &ValueId| (here.min(there)..=here.max(there)).contains(&self.positions[other]);
        let meets_store = plan[recipe].reads_memory()
            && plan
                .loop_recipes()
                .iter()
                .any(|it| is_crossed(it) && plan[*it].writes_memory());
        let block = plan.block_of(recipe).expect("a recipe of the loop");
        !plan[recipe].is_phi()
            && !plan[recipe].has_effect()
            && !meets_store
            && self.is_unconditional(plan, block)
    }

    /// Moves `previous`, with what it needs, to the last place before `first_user` that every iteration passes.
    fn hoist(&self, plan: &mut Plan, previous: ValueId, first_user: ValueId) -> Option<()> {
        let home = plan.block_of(first_user)?;
        let anchor = if self.is_unconditional(plan, home) && !plan[first_user].is_phi() {
            first_user
        } else {
            let before = plan
                .blocks_between(plan.header, home)
                .into_iter()
                .rev()
                .skip(1);
            before
                .filter(|&block| self.is_unconditional(plan, block))
                .find_map(|block| plan.terminator(block))?
        };
        let mut needed = FxHashSet::from_iter([previous]);
        let later = plan
            .loop_recipes()
            .into_iter()
            .rev()
            .take_while(|&it| self.positions[it] > self.positions[anchor]);
        let rising = later
            .filter(|&recipe| {
                let is_needed = needed.contains(&recipe);
                needed.extend(plan[recipe].uses().filter(|_| is_needed));
                is_needed
            })
            .collect_vec();
        rising
            .iter()
            .all(|&recipe| self.may_move(plan, recipe, anchor))
            .then_some(())?;
        rising
            .into_iter()
            .rev()
            .for_each(|recipe| plan.move_to(recipe, Place::Before(anchor)));
        Some(())
    }

    fn is_unconditional(&self, plan: &Plan, block: BlockId) -> bool {
        plan[block]
            .source
            .is_some_and(|source| self.cx.facts.evolution.unconditional.contains(&source))
    }
}

fn cannot_order(cx: &Context, phi: InstId) -> Vec<Blocker> {
    if is_short_circuit(cx.scalar, phi) {
        vec![Blocker::ShortCircuit(phi)]
    } else {
        vec![Blocker::RecurrenceTooLate(phi)]
    }
}
