//! With an explicit vector length the machine says how many lanes it will run, and the loop moves on by that many.
//!
//! ```text
//! mask = index + lane <= last              evl = explicit-vector-length trip-count - index
//! store a[index], x, mask           =>     vp.store a[index], x, evl
//! index.next = index + VF                  index.next = index + evl
//! ```
//!
//! The machine may pick fewer lanes than are left, so the next-to-last vector can be short as well.

use itertools::Itertools;
use smallvec::smallvec;

use crate::analysis::Stepping;
use crate::ir::{BinaryOp, IntPredicate, Op, Type};
use crate::vplan::{
    BlockRole, Context, Form, Kind, Limits, LiveIn, Log, PhiRole, Place, Plan, ValueId,
};

pub fn use_explicit_length(
    plan: &mut Plan,
    cx: &Context,
    trip_count: ValueId,
    mask: Option<ValueId>,
    log: &mut Log,
) {
    let index = plan.canonical_iv();
    let index_type = plan.index_type.clone();
    let place = plan.body_start(plan.header);
    let mut remaining = plan.binary(place, Form::Single, BinaryOp::Sub, trip_count, index);
    if let Some(safe) = cx.length_bound(plan) {
        let safe = plan.int(&index_type, safe.into());
        let is_fewer = plan.compare(place, Form::Single, IntPredicate::Ult, remaining, safe);
        remaining = plan.select(place, Form::Single, [is_fewer, remaining, safe]);
        remove_lane_check(plan);
        log.note(
            &[safe.into()],
            "A dependence allows {0} lanes. The loop never asks for more, so their check goes.",
        );
    }
    plan.name(remaining, "avl");
    let length = plan.emit(
        place,
        Kind::ExplicitVectorLength,
        Form::Single,
        &Type::I32,
        &[remaining],
    );
    plan.name(length, "evl");
    let advance = plan.resize(place, length, &index_type);
    log.note(
        &[length.into()],
        "{0} is how many lanes run in this iteration, and the loop moves on by that many.",
    );

    let in_loop = |plan: &Plan, user| {
        plan.block_of(user)
            .is_some_and(|block| plan[block].region.is_some())
    };
    let step = plan.count(LiveIn::VfTimesUf);
    let rounded = plan.count(LiveIn::VectorTripCount);
    plan.replace_uses_if(step, advance, in_loop);
    plan.replace_uses_if(rounded, trip_count, in_loop);
    plan.edit(index, |index| {
        index.set_role(PhiRole::ExplicitLengthIv, Form::Single)
    });
    carry_last_running_lane(plan, advance, log);
    let Some(mask) = mask else { return };

    let zero = plan.int(&Type::I32, 0);
    let one = plan.int(&Type::I32, 1);
    let lanes = plan.emit_like(
        Place::Before(mask),
        Kind::Steps(Stepping::Int),
        Form::Widen,
        &[zero, one],
    );
    plan.edit(mask, |mask| {
        (mask.kind, mask.operands) = (
            Kind::Op(Op::ICmp(IntPredicate::Ult)),
            smallvec![lanes, length],
        )
    });
    for access in plan
        .loop_recipes()
        .into_iter()
        .filter(|&recipe| takes_length(plan, recipe))
        .collect_vec()
    {
        plan.edit(access, |access| {
            (access.length, access.mask) = (Some(length), access.mask.filter(|&own| own != mask))
        });
        log.note(
            &[access.into(), length.into()],
            "{0} touches only the first {1} lanes.",
        );
    }
}

fn remove_lane_check(plan: &mut Plan) {
    let Some(check) = plan.block_with_role(BlockRole::LaneCheck) else {
        return;
    };
    plan.redirect(plan[check].predecessors[0], check, plan.preheader());
    plan.remove_block(check);
}

/// A reversed access has its running lanes at the far end of its memory, so it keeps its mask instead.
fn takes_length(plan: &Plan, recipe: ValueId) -> bool {
    let recipe = &plan[recipe];
    let is_reversed = recipe
        .kind
        .footprint()
        .is_some_and(|footprint| footprint.reversed);
    recipe.definition().limits == Limits::MaskAndLength && recipe.mask.is_some() && !is_reversed
}

/// The vector before may have been short, so a recurrence carries the last lane that ran.
fn carry_last_running_lane(plan: &mut Plan, length: ValueId, log: &mut Log) {
    for phi in plan.phis(plan.header) {
        if plan[phi].phi_role() == Some(PhiRole::Recurrence) {
            let place = Place::End(plan.latch);
            let one = plan.int(&plan.index_type.clone(), 1);
            let lane = plan.binary(place, Form::Single, BinaryOp::Sub, length, one);
            let last = plan.emit_like(
                place,
                Kind::ExtractLane,
                Form::Single,
                &[lane, plan.backedge_value(phi)],
            );
            plan.set_incoming(phi, last, plan.latch);
            log.note(
                &[phi.into()],
                "{0} carries the last lane that ran, not the last lane of the vector.",
            );
        }
    }
}
