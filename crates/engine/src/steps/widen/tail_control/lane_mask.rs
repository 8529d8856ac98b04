//! An active lane mask is the header mask in one instruction, and the next one can end the loop too.
//!
//! ```text
//! mask = index + lane <= last              mask = phi [first], [next]
//! ...                               =>     ...
//! branch-on-count index.next               next = active-lane-mask index.next, trip-count
//!                                          leave if the first lane of next is off
//! ```

use smallvec::smallvec;

use crate::ir::{Op, Type};
use crate::target::LaneMask;
use crate::vplan::{Form, Kind, Log, PhiRole, Place, Plan, ValueId};

pub fn use_lane_mask(
    plan: &mut Plan,
    style: LaneMask,
    trip_count: ValueId,
    mask: ValueId,
    log: &mut Log,
) {
    let branch = plan.terminator(plan.latch).expect("the latch branches");
    if style == LaneMask::Control && plan[branch].kind == Kind::BranchOnCount {
        control_by_lane_mask(plan, trip_count, mask, branch, log);
    } else {
        let operands = smallvec![plan.canonical_iv(), trip_count];
        plan.edit(mask, |mask| {
            (mask.kind, mask.operands) = (Kind::ActiveLaneMask, operands)
        });
        log.note(
            &[mask.into()],
            "The header mask {0} is now an active lane mask.",
        );
    }
}

fn control_by_lane_mask(
    plan: &mut Plan,
    trip_count: ValueId,
    mask: ValueId,
    branch: ValueId,
    log: &mut Log,
) {
    let index = plan.canonical_iv();
    let preheader = plan.preheader();
    let latch = plan.latch;
    let [first, next] = [preheader, latch].map(|block| {
        let base = plan[index].incoming(block).expect("a phi of the header");
        plan.emit(
            Place::End(block),
            Kind::ActiveLaneMask,
            Form::Widen,
            &Type::BOOL,
            &[base, trip_count],
        )
    });
    plan.name(first, "active.lane.mask.entry");
    plan.name(next, "active.lane.mask.next");
    let phi = plan.phi(
        plan.header,
        PhiRole::ActiveLaneMask,
        Form::Widen,
        &Type::BOOL,
        &[(first, preheader), (next, latch)],
    );
    plan.name(phi, "active.lane.mask");
    plan.replace(mask, phi);
    let is_done = plan.emit_like(Place::End(latch), Kind::Not, Form::Single, &[next]);
    plan.edit(branch, |branch| {
        (branch.kind, branch.operands) = (Kind::Op(Op::CondBr), smallvec![is_done])
    });
    log.note(
        &[phi.into(), next.into()],
        "The header mask is now {0}, and the loop ends when the first lane of {1} is off.",
    );
}
