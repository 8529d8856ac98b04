//! Starts again in the scalar loop if a minimum or a maximum has met a signalling NaN.
//!
//! ```text
//! m    = phi [s], [next]            seen = phi [is-signalling s], [more]
//! next = maxnum m, x         =>     more = or seen, is-signalling x
//!                                   middle.nan.check: if any lane of more is on, the scalar loop runs from the start
//! ```
//!
//! On some machines `maxnum` of a signalling NaN is a quiet one, which the next number replaces. So all that came
//! before is forgotten: in the scalar loop by the whole reduction, but in the vector loop by one lane only. On any
//! machine, `m = m > x ? m : x` does the same with any NaN.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::reductions::cycle;
use super::{Copies, Scaffold};
use crate::analysis::{Blocker, CallKind, Reduction, ReductionKind, ReductionOp, classify_call};
use crate::ir::{BinaryOp, Call, Flags, FloatPredicate, InstId, Intrinsic, Name, Op, Type};
use crate::vplan::{Context, Form, Kind, Log, PhiRole, Place, Plan, Recipe, ValueId};

/// In the second argument of `llvm.is.fpclass`.
const SIGNALLING_NAN_CLASS: i128 = 1;

/// The reductions that a signalling NaN would upset on this target.
pub fn sensitive<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Reduction> + use<'a> {
    let wins = cx.target.signalling_nan_wins;
    cx.facts.carried.reductions.iter().filter(move |reduction| {
        let skips_nans = matches!(
            reduction.kind,
            ReductionKind::Fold {
                op: ReductionOp::Intrinsic("minnum" | "maxnum"),
                ..
            }
        );
        takes_nan(reduction) || (wins && skips_nans && !reduction.flags.contains(Flags::NNAN))
    })
}

fn takes_nan(reduction: &Reduction) -> bool {
    matches!(
        reduction.kind,
        ReductionKind::Extreme {
            takes_nan: true,
            ..
        }
    )
}

/// Running the loop again does no harm only if the first run has left no trace.
pub fn check_can_restart(cx: &Context) -> Result<(), Vec<Blocker>> {
    let Some(reduction) = sensitive(cx).next() else {
        return Ok(());
    };
    let after_loop = cx.facts.carried.sunk_stores();
    let leaves_trace = |&inst: &InstId| match &cx.function[inst].op {
        Op::Store(_) => !after_loop.contains(&inst),
        op => classify_call(cx.module, cx.function, op) == Some(CallKind::Independent),
    };
    let is_compare = |&inst: &InstId| matches!(cx.function[inst].op, Op::FCmp(_));
    let mut links = sensitive(cx)
        .filter(|it| !takes_nan(it))
        .flat_map(|reduction| reduction.cycle.iter().copied());
    let Some(obstacle) = cx
        .scalar
        .insts()
        .find(leaves_trace)
        .or_else(|| links.find(is_compare))
    else {
        return Ok(());
    };
    Err(vec![Blocker::SignallingNan {
        phi: reduction.phi,
        obstacle,
    }])
}

/// Needs the reductions as the scalar loop has them.
pub fn watch_reductions(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    log: &mut Log,
) {
    let Some(check) = scaffold.nan_check else {
        return;
    };
    let place = Place::End(check);
    let mut any = None;
    for reduction in sensitive(cx) {
        let (seen, nan) = match takes_nan(reduction) {
            true => (watch_result(plan, scaffold, copies[&reduction.phi]), "NaN"),
            false => {
                let cycle = cycle(plan, cx, copies, reduction);
                (watch(plan, scaffold, &cycle), "signalling NaN")
            }
        };
        let or = Kind::ReductionResult(ReductionOp::Binary(BinaryOp::Or));
        let here = plan.emit_like(place, or, Form::Single, &[plan.backedge_value(seen)]);
        any = Some(any.map_or(here, |any| {
            plan.binary(place, Form::Single, BinaryOp::Or, any, here)
        }));
        log.note(
            &[seen.into(), copies[&reduction.phi].into(), check.into()],
            format_args!("{{0}} records a {nan} in {{1}}. If there was one, {{2}} has the scalar loop start again."),
        );
    }
    let any = plan.emit_like(
        place,
        Kind::Op(Op::Freeze),
        Form::Single,
        &[any.expect("a reduction is sensitive")],
    );
    plan.emit(
        place,
        Kind::Op(Op::CondBr),
        Form::Single,
        &Type::Void,
        &[any],
    );
}

/// Gives the phi of a reduction that tells whether `phi` has ever been a NaN.
fn watch_result(plan: &mut Plan, scaffold: &Scaffold, phi: ValueId) -> ValueId {
    let is_nan = |plan: &mut Plan, place, form, value| {
        plan.emit(
            place,
            Kind::Op(Op::FCmp(FloatPredicate::Uno)),
            form,
            &Type::BOOL,
            &[value, value],
        )
    };
    let preheader = scaffold.vector_preheader;
    let start = plan[phi].incoming(preheader).expect("a phi of the header");
    let start = is_nan(plan, Place::End(preheader), Form::Single, start);
    let pairs = [(start, preheader), (start, plan.latch)];
    let seen = plan.phi(
        plan.header,
        PhiRole::Reduction,
        Form::Widen,
        &Type::BOOL,
        &pairs,
    );
    let place = scaffold.end_of_body(plan);
    let now = is_nan(plan, place, Form::Plain, plan.backedge_value(phi));
    let more = plan.binary(place, Form::Plain, BinaryOp::Or, seen, now);
    plan.set_incoming(seen, more, plan.latch);
    plan.name(seen, "seen.nan")
}

/// Gives the phi of a second reduction, which takes the same paths as the first.
fn watch(plan: &mut Plan, scaffold: &Scaffold, originals: &[ValueId]) -> ValueId {
    let phi = originals[0];
    let mut twins = FxHashMap::default();
    for &original in originals {
        let twin = Recipe {
            ty: Type::BOOL,
            flags: Flags::empty(),
            name: None,
            ..plan[original].clone()
        };
        twins.insert(original, plan.insert(Place::After(original), twin));
    }
    for &original in originals {
        let twin = twins[&original];
        let mut operands = plan[original].operands.clone();
        for operand in &mut operands {
            *operand = match twins.get(operand) {
                Some(&other) => other,
                None if original == phi => is_signalling(
                    plan,
                    Place::End(scaffold.vector_preheader),
                    Form::Single,
                    *operand,
                ),
                None if plan[original].is_call() => {
                    is_signalling(plan, Place::Before(twin), Form::Plain, *operand)
                }
                // On a way that does not leave the inner loop.
                None if plan[original].is_phi() => plan.bool(false),
                // The condition of a select.
                None => *operand,
            };
        }
        plan.edit(twin, |twin| {
            twin.operands = operands;
            if twin.is_call() {
                twin.kind = Kind::Op(Op::Binary(BinaryOp::Or));
            }
        });
    }
    plan.edit(twins[&phi], |phi| {
        phi.set_role(PhiRole::Reduction, Form::Widen)
    });
    plan.name(twins[&phi], "seen.snan")
}

fn is_signalling(plan: &mut Plan, place: Place, form: Form, value: ValueId) -> ValueId {
    let callee = Name::new(&Intrinsic::mangle("is.fpclass", [&plan[value].ty]));
    let class = plan.int(&Type::I32, SIGNALLING_NAN_CLASS);
    plan.emit(
        place,
        Kind::Op(Op::Call(Rc::new(Call::direct(callee)))),
        form,
        &Type::BOOL,
        &[value, class],
    )
}
