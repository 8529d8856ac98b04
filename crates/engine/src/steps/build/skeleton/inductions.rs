//! Inductions need no earlier lane: each is `start + iteration × step`, in the loop and after it.

use smallvec::smallvec;

use super::Frame;
use crate::analysis::Induction;
use crate::ir::BinaryOp;
use crate::vplan::{Context, Form, Kind, LiveIn, Log, Place, Plan, ValueId};

pub fn widen(plan: &mut Plan, cx: &Context, frame: &Frame, induction: &Induction, phi: ValueId, log: &mut Log) {
    let start = plan.import(cx.function, &induction.start);
    let step = plan.expand(Place::End(frame.vector_preheader), cx.function, &induction.step);
    let after =
        |plan: &mut Plan, block, count| plan.derived_iv(Place::End(block), induction.stepping, [start, count, step]);

    let end = after(plan, frame.middle, frame.vector_trip_count);
    let at_early_exit = frame.early.as_ref().map(|early| after(plan, early.block, early.iteration));
    frame.resume(plan, cx, induction.phi, end, at_early_exit);
    frame.replace_live_outs(plan, plan.backedge_value(phi), |_| end);
    frame.replace_live_outs(plan, phi, |plan| {
        let one = plan.int(&plan.index_type.clone(), 1);
        let last = plan.binary(Place::End(frame.middle), Form::Single, BinaryOp::Sub, frame.vector_trip_count, one);
        after(plan, frame.middle, last)
    });

    let advance = plan.count(LiveIn::VfTimesUf);
    plan.edit(phi, |phi| {
        (phi.kind, phi.form) = (Kind::Induction(induction.stepping), Form::Widen);
        phi.operands = smallvec![start, step, advance];
    });
    log.note(&[phi.into()], "The induction {0} holds a different iteration in each lane.");
}
