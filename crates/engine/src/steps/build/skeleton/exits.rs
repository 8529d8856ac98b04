//! Gives the vector loop a single exit, at its latch.
//!
//! ```text
//! body:   br found, exit, rest           body:   br found, latch, rest
//! rest:   ...                     =>     rest:   ...
//! latch:  br done, end, body             latch:  leaving = phi [true, body], [false, rest]
//!                                                br any-of(leaving) or done, out, body
//! ```
//!
//! A countable exit is simply removed: the vector loop stops before the iteration that would take it. A lane that
//! reaches an exit which depends on data goes to the latch instead and says so; the scalar loop then takes that exit.

use itertools::Itertools;

use super::scaffold::EarlyExit;
use super::{Scaffold, exit_test};
use crate::analysis::{Blocker, Exit};
use crate::ir::{BinaryOp, Flags, IntPredicate, Op, Type};
use crate::vplan::{BlockId, BlockRole, Context, Form, Kind, Log, Place, Plan, Role};

pub fn remove_countable(plan: &mut Plan, cx: &Context, log: &mut Log) {
    for exit in &cx.facts.trip_count.countable {
        let (from, to) = edge(plan, exit);
        remove_edge(plan, from, to);
        log.note(
            &[exit.from.into()],
            "The exit from {0} is decided by the trip count, so no lane has to test it.",
        );
    }
}

pub fn close_loop(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    log: &mut Log,
) -> Result<(), Vec<Blocker>> {
    let header = plan.header;
    let latch = plan.latch;
    let place = Place::End(latch);
    if let Some(early) = &scaffold.early {
        match early.is_tested_first {
            true => exit_test::guard_body(plan, cx, early, log)?,
            false => redirect_early_exits(plan, cx, early, log),
        }
        let any = plan.emit(
            place,
            Kind::AnyOf,
            Form::Single,
            &Type::BOOL,
            &[early.leaving],
        );
        let is_done = plan.compare(
            place,
            Form::Single,
            IntPredicate::Eq,
            scaffold.index_next,
            scaffold.vector_trip_count,
        );
        let stops = plan.binary(place, Form::Single, BinaryOp::Or, any, is_done);
        plan.branch(
            latch,
            Form::Single,
            stops,
            [scaffold.nan_check.unwrap_or(early.split), header],
        );
        plan.branch(
            early.split,
            Form::Single,
            any,
            [early.block, scaffold.middle],
        );
    } else {
        plan.emit(
            place,
            Kind::BranchOnCount,
            Form::Single,
            &Type::Void,
            &[scaffold.index_next, scaffold.vector_trip_count],
        );
        plan.set_successors(
            latch,
            [scaffold.nan_check.unwrap_or(scaffold.middle), header],
        );
    }
    let is_cut_off = |&block: &BlockId| {
        plan[block].role == BlockRole::Exit && plan[block].predecessors.is_empty()
    };
    for block in plan.blocks().filter(is_cut_off).collect_vec() {
        plan.remove_block(block);
    }
    Ok(())
}

pub fn edge(plan: &Plan, exit: &Exit) -> (BlockId, BlockId) {
    let from = plan
        .loop_blocks()
        .into_iter()
        .find(|&block| plan[block].source == Some(exit.from))
        .expect("a loop block");
    (
        from,
        *plan[from]
            .successors
            .iter()
            .find(|&&to| plan[to].source == Some(exit.to))
            .expect("an exit edge"),
    )
}

pub fn remove_edge(plan: &mut Plan, from: BlockId, to: BlockId) {
    let others = plan[from]
        .successors
        .iter()
        .copied()
        .filter(|&other| other != to)
        .collect_vec();
    if others.iter().all_equal() {
        return plan.jump(from, others[0]);
    }
    // The cases of a switch that led there never occur, so any other target will do for them.
    plan.redirect(from, to, others[0]);
}

fn redirect_early_exits(plan: &mut Plan, cx: &Context, early: &EarlyExit, log: &mut Log) {
    let latch = plan.latch;
    let usual = plan[plan.latch].predecessors[0];
    let edges = cx
        .facts
        .early_exits
        .iter()
        .map(|exit| edge(plan, exit))
        .collect_vec();
    let leaves = plan.bool(true);
    for &(from, to) in &edges {
        let mut arrival = from;
        if plan[latch].predecessors.contains(&from) {
            arrival = plan.add_block(
                plan.derived_name(from, "leave"),
                Some(from),
                plan[from].region,
            );
            plan.jump(arrival, latch);
        }
        plan.redirect(from, to, if arrival == from { latch } else { arrival });
        plan.add_incoming(early.leaving, leaves, arrival);
        log.note(
            &[from.into(), early.leaving.into()],
            "A lane that would leave from {0} goes to the latch and sets {1}.",
        );
    }
    let rest = plan.blocks_between(edges[0].0, latch);
    plan.route_around(&rest[1..rest.len() - 1], usual, latch);

    // Lanes past the exit stand for iterations that never happen, so nothing is promised about their values.
    for recipe in plan.loop_recipes() {
        if plan[recipe].form != Form::Plain {
            continue;
        }
        plan.edit(recipe, |recipe| recipe.flags -= Flags::POISON);
        if plan[recipe].is_terminator() {
            let frozen = plan.emit_like(
                Place::Before(recipe),
                Kind::Op(Op::Freeze),
                Form::Plain,
                &[plan[recipe].operand(Role::Condition)],
            );
            plan.edit(recipe, |branch| branch.set_operand(Role::Condition, frozen));
        }
    }
}
