//! Folds the tail: the vector loop runs all iterations, and lanes past the last one skip the body.
//!
//! ```text
//! vector.body:  phis                vector.body:   phis
//!               ...          =>                    br (index + lane <= backedge-taken count), body, latch
//!               index.next          body:          ...
//!                                   vector.latch:  index.next
//! ```
//!
//! That is an ordinary `if` around the body, so the steps that follow mask it like any other.

use itertools::Itertools;
use smallvec::smallvec;

use crate::analysis::Stepping;
use crate::ir::{BinaryOp, Flags, IntPredicate, Name, mask_to_width};
use crate::limits::RUNTIME_LANES;
use crate::options::{Safeguard, TailStyle};
use crate::target::LaneMask;
use crate::vplan::{
    BlockId, BlockRole, Context, Form, Kind, LiveIn, Log, Place, Plan, Role, Tail, ValueId,
};

pub fn fold_tail(plan: &mut Plan, cx: &Context, log: &mut Log) {
    if cx.tail == TailStyle::Epilogue {
        return;
    }
    let middle = plan
        .block_with_role(BlockRole::Middle)
        .expect("the skeleton has a middle block");
    cover_all_iterations(plan, cx, middle);
    let mask = guard_body(plan, cx);
    if cx.options.keeps(Safeguard::HeaderMask) {
        log.note(
            &[mask.into()],
            "The header mask {0} is on for the lanes that are within the trip count.",
        );
    } else {
        log.note(
            &[],
            "The header mask is left out on purpose, so lanes past the trip count run too.",
        );
    }
    plan.remove_unused();
    read_last_active_lanes(plan, middle, mask, log);
}

/// Rounds the vector trip count up, and ends the loop's values at the real one.
fn cover_all_iterations(plan: &mut Plan, cx: &Context, middle: BlockId) {
    let entry = plan.entry();
    let ty = plan.index_type.clone();
    let mut trip_count = plan.trip_count.expect("the skeleton has a trip count");
    let leaves_last = plan.tail == Tail::RequiredEpilogue;
    if leaves_last {
        let one = plan.int(&ty, 1);
        trip_count = plan.binary(
            Place::End(entry),
            Form::Single,
            BinaryOp::Sub,
            trip_count,
            one,
        );
        plan.trip_count = Some(trip_count);
    } else {
        let exit = plan[middle]
            .successors
            .iter()
            .copied()
            .find(|&to| plan[to].role == BlockRole::Exit);
        plan.jump(middle, exit.expect("the middle block leads to the exit"));
    }
    plan.tail = Tail::Folded;
    let rounded = plan.count(LiveIn::VectorTripCount);
    // A counter from 0 ends at the count itself, which the phis after the loop then name directly.
    plan.replace_uses_if(rounded, trip_count, |plan, user| {
        plan.block_of(user) == Some(middle) || plan[user].is_phi()
    });

    // Rounding up may wrap. A counter that steps by a power of two wraps with it, but a lane mask would not.
    let largest = mask_to_width(u128::MAX, ty.int_bits().unwrap_or(128));
    let is_far_below =
        cx.facts.trip_count.max_backedge_taken < largest.saturating_sub(RUNTIME_LANES.into());
    let wraps_alike = cx.tail == TailStyle::Fold
        && cx.target.lane_mask == LaneMask::Compare
        && plan.uf.is_power_of_two();
    let skips = if leaves_last || !(is_far_below || wraps_alike) {
        let last = plan.count(LiveIn::BackedgeTakenCount);
        let step = plan.count(LiveIn::VfTimesUf);
        let zero = plan.int(&ty, 0);
        let limit = plan.binary(Place::End(entry), Form::Single, BinaryOp::Sub, zero, step);
        let skips = plan.compare(
            Place::End(entry),
            Form::Single,
            IntPredicate::Uge,
            last,
            limit,
        );
        plan.name(skips, "overflow.check")
    } else {
        plan.edit(plan.backedge_value(plan.canonical_iv()), |next| {
            next.flags.set(Flags::NUW, is_far_below)
        });
        plan.bool(false)
    };
    plan.edit(
        plan.terminator(entry)
            .expect("the entry tests the trip count"),
        |branch| branch.set_operand(Role::Condition, skips),
    );
}

fn guard_body(plan: &mut Plan, cx: &Context) -> ValueId {
    let header = plan.header;
    let index = plan.canonical_iv();
    let latch_name = if plan[plan.latch].source.is_some() {
        "vector.latch"
    } else {
        "vector.latch.tail"
    };
    let latch = plan.split_block(
        plan.latch,
        Some(plan.backedge_value(index)),
        Name::new(latch_name),
    );
    let first = plan.recipes(header).find(|&recipe| !plan[recipe].is_phi());
    let scalar_name = &cx.function[cx.scalar.shape.header].name;
    let body = plan.split_block(
        header,
        first,
        if scalar_name.is_plain() {
            scalar_name.clone()
        } else {
            Name::new("body")
        },
    );
    plan[body].source = plan[header].source.take();
    let usual = plan[latch].predecessors[0];

    let one = plan.int(&plan.index_type.clone(), 1);
    let last = plan.count(LiveIn::BackedgeTakenCount);
    let indices = plan.emit_like(
        Place::End(header),
        Kind::Steps(Stepping::Int),
        Form::Widen,
        &[index, one],
    );
    let mask = plan.compare(
        Place::End(header),
        Form::Widen,
        IntPredicate::Ule,
        indices,
        last,
    );
    plan.masks.header = Some(plan.name(mask, "header.mask"));
    let condition = if cx.options.keeps(Safeguard::HeaderMask) {
        mask
    } else {
        plan.bool(true)
    };
    plan.branch(header, Form::Plain, condition, [body, latch]);
    plan.route_around(&plan.blocks_between(body, usual), usual, latch);
    condition
}

/// The last iteration is no longer in the last lane.
fn read_last_active_lanes(plan: &mut Plan, middle: BlockId, mask: ValueId, log: &mut Log) {
    let extracts = plan
        .recipes(middle)
        .filter(|&recipe| plan[recipe].kind == Kind::ExtractLast)
        .collect_vec();
    let Some(&first) = extracts.first() else {
        return;
    };
    let lane = plan.emit(
        Place::Before(first),
        Kind::LastActiveLane,
        Form::Single,
        &plan.index_type.clone(),
        &[mask],
    );
    for extract in extracts {
        plan.edit(extract, |extract| {
            extract.operands = smallvec![lane, extract.operand(Role::Value)];
            extract.kind = Kind::ExtractLane;
        });
        log.note(&[extract.into()], "{0} reads the last lane that is on.");
    }
}
