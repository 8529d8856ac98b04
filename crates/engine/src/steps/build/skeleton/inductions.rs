//! Inductions need no earlier lane: each is `start + iteration × step`, in the loop and after it.

use smallvec::smallvec;

use super::Scaffold;
use crate::analysis::Induction;
use crate::ir::BinaryOp;
use crate::vplan::{Context, Form, Kind, LiveIn, Log, Place, Plan, ValueId};

pub fn widen(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    induction: &Induction,
    phi: ValueId,
    log: &mut Log,
) {
    let start = plan.import(cx.function, &induction.start);
    let step = plan.expand(
        Place::End(scaffold.vector_preheader),
        cx.function,
        &induction.step,
    );
    let after = |plan: &mut Plan, block, count| {
        plan.derived_iv(Place::End(block), induction.stepping, [start, count, step])
    };

    let end = after(plan, scaffold.middle, scaffold.vector_trip_count);
    let at_early_exit = scaffold
        .early
        .as_ref()
        .map(|early| after(plan, early.block, early.iteration));
    scaffold.resume(plan, cx, induction.phi, end, at_early_exit);
    scaffold.replace_live_outs(plan, plan.backedge_value(phi), |_| end);
    scaffold.replace_live_outs(plan, phi, |plan| {
        let one = plan.int(&plan.index_type.clone(), 1);
        let last = plan.binary(
            Place::End(scaffold.middle),
            Form::Single,
            BinaryOp::Sub,
            scaffold.vector_trip_count,
            one,
        );
        after(plan, scaffold.middle, last)
    });

    let advance = plan.count(LiveIn::VfTimesUf);
    plan.edit(phi, |phi| {
        phi.kind = Kind::Induction(induction.stepping);
        phi.form = Form::Widen;
        phi.operands = smallvec![start, step, advance];
    });
    log.note(
        &[phi.into()],
        "The induction {0} holds a different iteration in each lane.",
    );
}
