//! Does a scan in narrow lanes, where C has promoted its variable to `int` and only the low bits are ever used.
//!
//! ```text
//! next = scan (add) last, (zext x)          next = scan (add) last, x
//! store (trunc next)                  =>    store next
//! ```
//!
//! The low bits of a sum depend only on the low bits of its terms. The scalar loop goes on with zeros in the others.

use crate::analysis::{ReductionOp, Scan};
use crate::ir::{BinaryOp, CastOp, Flags, Op, Type};
use crate::vplan::{Context, Form, Kind, Log, Place, Plan, Role, ValueId};

pub fn narrow_scans(plan: &mut Plan, cx: &Context, log: &mut Log) {
    for scan in &cx.facts.carried.idioms.scans {
        let mut phis = plan.phis(plan.header).into_iter();
        if let Some(phi) = phis.find(|&phi| plan[phi].source == Some(scan.phi))
            && let Some(narrow) = used_type(cx, scan)
            && matches!(plan[plan.backedge_value(phi)].kind, Kind::Scan(_))
        {
            let next = narrow_scan(plan, phi, narrow);
            log.note(
                &[next.into()],
                format_args!("Only the low bits of {{0}} are used, so its lanes are {narrow}."),
            );
        }
    }
}

/// The one type that all uses of the variable truncate it to, in the loop and after it.
fn used_type<'a>(cx: &Context<'a>, scan: &Scan) -> Option<&'a Type> {
    use BinaryOp::{Add, And, Or, Xor};
    let (&[step], Some(ReductionOp::Binary(Add | And | Or | Xor))) = (&scan.cycle[..], scan.op)
    else {
        return None;
    };
    // With other high bits, a promise not to overflow might no longer hold.
    cx.function[step].flags.is_empty().then_some(())?;
    let members = [scan.phi, step];
    let users = members
        .iter()
        .flat_map(|&member| cx.scalar.uses.users(member));
    let mut used = None;
    for user in users.filter(|user| !members.contains(user)) {
        let user = &cx.function[*user];
        let needs_sign = user.flags.contains(Flags::NSW) && !user.flags.contains(Flags::NUW);
        let truncates = user.op == Op::Cast(CastOp::Trunc) && !needs_sign;
        (truncates && *used.get_or_insert(&user.ty) == &user.ty).then_some(())?;
    }
    used.filter(|ty| matches!(ty, Type::Int(8 | 16 | 32)))
}

/// Gives the scan.
fn narrow_scan(plan: &mut Plan, phi: ValueId, narrow: &Type) -> ValueId {
    let next = plan.backedge_value(phi);
    let wide = plan[phi].ty.clone();
    let preheader = plan[phi]
        .incoming_blocks()
        .iter()
        .copied()
        .find(|&from| from != plan.latch);
    let preheader = preheader.expect("a phi of the header");
    let start = plan[phi].incoming(preheader).expect("a phi of the header");
    let start = plan.resize(Place::End(preheader), start, narrow);
    plan.set_incoming(phi, start, preheader);
    let term = low_bits(
        plan,
        Place::Before(next),
        plan[next].operand(Role::Value),
        narrow,
    );
    plan.edit(next, |next| next.set_operand(Role::Value, term));

    for (member, place) in [
        (phi, plan.body_start(plan.header)),
        (next, Place::After(next)),
    ] {
        plan.edit(member, |member| member.ty = narrow.clone());
        let extended = plan.emit(
            place,
            Kind::Op(Op::Cast(CastOp::ZExt)),
            Form::Widen,
            &wide,
            &[member],
        );
        plan.replace_uses_if(member, extended, |_, user| {
            ![phi, next, extended].contains(&user)
        });
        for user in plan.users(extended).to_vec() {
            if plan[user].op() == Some(&Op::Cast(CastOp::Trunc)) && plan[user].ty == *narrow {
                plan.replace(user, member);
            } else if plan[user].kind == Kind::ExtractLast {
                let place = Place::Before(user);
                let last = plan.emit_like(place, Kind::ExtractLast, Form::Single, &[member]);
                let last = plan.resize(place, last, &wide);
                plan.replace(user, last);
            }
        }
    }
    next
}

fn low_bits(plan: &mut Plan, place: Place, value: ValueId, narrow: &Type) -> ValueId {
    let source = plan[value].operands.first().copied();
    let (cast, operand) = match (plan[value].op(), source) {
        (Some(Op::Freeze), Some(source)) => {
            let low = low_bits(plan, place, source, narrow);
            return plan.freeze(place, Form::Widen, low);
        }
        (Some(Op::Cast(CastOp::ZExt | CastOp::SExt)), Some(source))
            if plan[source].ty == *narrow =>
        {
            return source;
        }
        (Some(&Op::Cast(cast @ (CastOp::ZExt | CastOp::SExt))), Some(source))
            if plan[source].ty.int_bits() < narrow.int_bits() =>
        {
            (cast, source)
        }
        _ => (CastOp::Trunc, value),
    };
    plan.emit(
        place,
        Kind::Op(Op::Cast(cast)),
        Form::Widen,
        narrow,
        &[operand],
    )
}
