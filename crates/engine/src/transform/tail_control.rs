//! Gives a folded tail the form that the target has instructions for.
//!
//! An *active lane mask* is the header mask in one instruction, and the next one can end the loop too. With an
//! *explicit vector length* the machine says how many lanes it will run, and the loop moves on by that many. It may
//! pick fewer than are left, so the next-to-last vector can be short as well.

use itertools::Itertools;
use smallvec::smallvec;

use crate::analysis::Stepping;
use crate::ir::{BinaryOp, IntPredicate, Lanes, Op, Type};
use crate::options::TailStyle;
use crate::target::LaneMask;
use crate::vplan::{Context, Form, Kind, LiveIn, Log, PhiRole, Place, Plan, ValueId};

pub fn control_tail(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let Some(trip_count) = plan.trip_count else { return };
    match (cx.tail, cx.target.lane_mask, plan.header_mask()) {
        (TailStyle::Evl, _, mask) => use_explicit_length(plan, cx, trip_count, mask, log),
        (_, LaneMask::Compare, _) | (_, _, None) => {}
        // LLVM 22 cannot compile a lane mask of one lane for SVE.
        _ if plan.vf == Lanes::fixed(1) => {}
        (_, style, Some(mask)) => {
            let branch = plan.terminator(plan.latch).expect("the latch branches");
            if style == LaneMask::Control && plan[branch].kind == Kind::BranchOnCount {
                control_by_lane_mask(plan, trip_count, mask, branch, log);
            } else {
                let operands = smallvec![plan.canonical_iv(), trip_count];
                plan.edit(mask, |mask| (mask.kind, mask.operands) = (Kind::ActiveLaneMask, operands));
                log.note(&[mask.into()], "The header mask {0} is now an active lane mask.");
            }
        }
    }
}

fn control_by_lane_mask(plan: &mut Plan, trip_count: ValueId, mask: ValueId, branch: ValueId, log: &mut Log) {
    let (index, preheader, latch) = (plan.canonical_iv(), plan.preheader(), plan.latch);
    let [first, next] = [preheader, latch].map(|block| {
        let base = plan[index].incoming(block).expect("a phi of the header");
        plan.emit(Place::End(block), Kind::ActiveLaneMask, Form::Widen, &Type::BOOL, &[base, trip_count])
    });
    plan.name(first, "active.lane.mask.entry");
    plan.name(next, "active.lane.mask.next");
    let phi =
        plan.phi(plan.header, PhiRole::ActiveLaneMask, Form::Widen, &Type::BOOL, &[(first, preheader), (next, latch)]);
    plan.name(phi, "active.lane.mask");
    plan.replace(mask, phi);
    let is_done = plan.emit_like(Place::End(latch), Kind::Not, Form::Single, &[next]);
    plan.edit(branch, |branch| (branch.kind, branch.operands) = (Kind::Op(Op::CondBr), smallvec![is_done]));
    log.note(
        &[phi.into(), next.into()],
        "The header mask is now {0}, and the loop ends when the first lane of {1} is off.",
    );
}

fn use_explicit_length(plan: &mut Plan, cx: &Context, trip_count: ValueId, mask: Option<ValueId>, log: &mut Log) {
    let (index, index_type) = (plan.canonical_iv(), plan.index_type.clone());
    let place = plan.body_start(plan.header);
    let mut remaining = plan.binary(place, Form::Single, BinaryOp::Sub, trip_count, index);
    if let Some(safe) = cx.length_bound(plan) {
        let safe = plan.int(&index_type, safe.into());
        let is_fewer = plan.compare(place, Form::Single, IntPredicate::Ult, remaining, safe);
        remaining = plan.select(place, Form::Single, [is_fewer, remaining, safe]);
        remove_last_check(plan);
        log.note(&[safe.into()], "A dependence allows {0} lanes. The loop never asks for more, so their check goes.");
    }
    plan.name(remaining, "avl");
    let length = plan.emit(place, Kind::ExplicitVectorLength, Form::Single, &Type::I32, &[remaining]);
    plan.name(length, "evl");
    let advance = plan.resize(place, length, &index_type);
    log.note(&[length.into()], "{0} is how many lanes run in this iteration, and the loop moves on by that many.");

    let in_loop = |plan: &Plan, user| plan.block_of(user).is_some_and(|block| plan[block].region.is_some());
    let (step, rounded) = (plan.count(LiveIn::VfTimesUf), plan.count(LiveIn::VectorTripCount));
    plan.replace_uses_if(step, advance, in_loop);
    plan.replace_uses_if(rounded, trip_count, in_loop);
    plan.edit(index, |index| index.set_role(PhiRole::ExplicitLengthIv, Form::Single));
    carry_last_running_lane(plan, advance, log);
    let Some(mask) = mask else { return };

    let (zero, one) = (plan.int(&Type::I32, 0), plan.int(&Type::I32, 1));
    let lanes = plan.emit_like(Place::Before(mask), Kind::Steps(Stepping::Int), Form::Widen, &[zero, one]);
    plan.edit(mask, |mask| {
        (mask.kind, mask.operands) = (Kind::Op(Op::ICmp(IntPredicate::Ult)), smallvec![lanes, length])
    });
    for access in plan.loop_recipes().into_iter().filter(|&recipe| takes_length(plan, recipe)).collect_vec() {
        plan.edit(access, |access| {
            (access.length, access.mask) = (Some(length), access.mask.filter(|&own| own != mask))
        });
        log.note(&[access.into(), length.into()], "{0} touches only the first {1} lanes.");
    }
}

fn remove_last_check(plan: &mut Plan) {
    let preheader = plan.preheader();
    let check = plan[preheader].predecessors[0];
    plan.redirect(plan[check].predecessors[0], check, preheader);
    plan.remove_block(check);
}

/// A reversed access has its running lanes at the far end of its memory, so it keeps its mask instead.
fn takes_length(plan: &Plan, recipe: ValueId) -> bool {
    let is_forward = matches!(
        plan[recipe].kind,
        Kind::WideLoad { reversed: false, .. }
            | Kind::WideStore { reversed: false, .. }
            | Kind::Op(Op::Load(_) | Op::Store(_))
    );
    is_forward && plan[recipe].form == Form::Widen && plan[recipe].mask.is_some()
}

/// The vector before may have been short, so a recurrence carries the last lane that ran.
fn carry_last_running_lane(plan: &mut Plan, length: ValueId, log: &mut Log) {
    for phi in plan.phis(plan.header) {
        if plan[phi].phi_role() == Some(PhiRole::Recurrence) {
            let (place, one) = (Place::End(plan.latch), plan.int(&plan.index_type.clone(), 1));
            let lane = plan.binary(place, Form::Single, BinaryOp::Sub, length, one);
            let last = plan.emit_like(place, Kind::ExtractLane, Form::Single, &[lane, plan.backedge_value(phi)]);
            plan.set_incoming(phi, last, plan.latch);
            log.note(&[phi.into()], "{0} carries the last lane that ran, not the last lane of the vector.");
        }
    }
}
