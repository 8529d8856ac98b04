//! A flag that stays once it has changed becomes a reduction of the condition that it guards.
//!
//! ```text
//! ok   = phi [s], [next]            all = phi [s != 0], [both]
//! next = ok ? c : 0          =>     both = and all, c
//!                                   middle.block: result = reduce.and both
//! ```

use super::{Copies, Scaffold};
use crate::analysis::{Flag, ReductionOp};
use crate::ir::{BinaryOp, CastOp, Flags, IntPredicate, Op, Type};
use crate::vplan::{BlockId, Context, Form, Kind, Log, PhiRole, Place, Plan, Role, ValueId};

pub fn widen(
    plan: &mut Plan,
    cx: &Context,
    scaffold: &Scaffold,
    copies: &Copies,
    flag: &Flag,
    log: &mut Log,
) {
    let old = copies[&flag.phi];
    let ty = plan[old].ty.clone();
    make_harmless(plan, copies, flag);
    for &(test, negates) in &flag.tests {
        let outcome = plan.bool(flag.sticks_at == negates);
        plan.replace(copies[&test], outcome);
    }
    let unchanged = plan.int(&ty, (!flag.sticks_at).into());
    plan.replace_uses_if(old, unchanged, |_, _| true);

    let next = plan.backedge_value(old);
    let preheader = scaffold.vector_preheader;
    let start = plan.import(cx.function, cx.scalar.start(flag.phi));
    let start = truth(plan, Place::End(preheader), Form::Single, start);
    let pairs = [(start, preheader), (start, plan.latch)];
    let phi = plan.phi(
        plan.header,
        PhiRole::Reduction,
        Form::Widen,
        &Type::BOOL,
        &pairs,
    );
    plan.edit(phi, |phi| phi.source = Some(flag.phi));

    let place = scaffold.end_of_body(plan);
    let op = if flag.sticks_at {
        BinaryOp::Or
    } else {
        BinaryOp::And
    };
    let own = truth(plan, place, Form::Plain, next);
    let own = plan.freeze(place, Form::Plain, own);
    let joined = plan.binary(place, Form::Plain, op, phi, own);
    plan.set_incoming(phi, joined, plan.latch);
    plan.name(phi, "so.far");
    plan.name(joined, "so.far.next");

    let result_in = |plan: &mut Plan, block: BlockId, lanes| {
        let kind = Kind::ReductionResult(ReductionOp::Binary(op));
        let result = plan.emit_like(Place::End(block), kind, Form::Single, &[lanes]);
        plan.resize(Place::End(block), result, &ty)
    };
    let result = result_in(plan, scaffold.middle, joined);
    let early = scaffold.early.as_ref();
    let at_early_exit = early.map(|early| result_in(plan, early.block, early.reached(plan, phi)));
    scaffold.resume(plan, cx, flag.phi, result, at_early_exit);
    scaffold.replace_live_outs(plan, next, |_| result);
    log.note(
        &[phi.into()],
        format_args!(
            "Each lane tests its condition whatever {{0}} is by then, and the lanes are joined by `{}` after the loop.",
            op.keyword()
        ),
    );
}

/// What the scalar loop would have skipped promises nothing, and may be poison.
fn make_harmless(plan: &mut Plan, copies: &Copies, flag: &Flag) {
    let steered = Vec::from_iter(flag.steered.iter().filter_map(|it| copies.get(it).copied()));
    let loads = steered
        .iter()
        .copied()
        .filter(|&it| plan[it].reads_memory());
    for feeding in plan.dependencies(loads).iter() {
        plan.edit(feeding, |recipe| recipe.flags -= Flags::POISON);
    }
    for branch in steered {
        if plan.block_of(branch).is_some() && plan[branch].is_terminator() {
            let condition = plan[branch].operand(Role::Condition);
            let is_own_test = flag.tests.iter().any(|(test, _)| copies[test] == condition);
            if !is_own_test && condition != copies[&flag.phi] {
                let frozen = plan.freeze(Place::Before(branch), Form::Plain, condition);
                plan.edit(branch, |branch| branch.set_operand(Role::Condition, frozen));
            }
        }
    }
}

fn truth(plan: &mut Plan, place: Place, form: Form, value: ValueId) -> ValueId {
    let ty = plan[value].ty.clone();
    match plan.ir_value(value).and_then(|it| it.as_unsigned()) {
        _ if ty == Type::BOOL => value,
        Some(number) => plan.bool(number != 0),
        None if let (Some(Op::Cast(CastOp::ZExt)), &[narrow]) =
            (plan[value].op(), &plan[value].operands[..]) =>
        {
            truth(plan, place, form, narrow)
        }
        None => {
            let zero = plan.int(&ty, 0);
            plan.compare(place, form, IntPredicate::Ne, value, zero)
        }
    }
}
