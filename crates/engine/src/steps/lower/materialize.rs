//! Spells out what was symbolic while VF and UF were open: the counts, and the widened inductions.
//!
//! ```text
//! i = WIDEN-INDUCTION s, k          vector.ph:  first = <s, s + k, s + 2k, ...>
//!                            =>     header:     i     = phi [first], [next]
//!                                   latch:      next  = add i, VF × UF × k
//! ```

use std::rc::Rc;

use smallvec::smallvec;

use crate::analysis::Stepping;
use crate::ir::{BinaryOp, Call, CastOp, Flags, Intrinsic, Name, Op, Type, Value};
use crate::vplan::{Context, Form, Kind, LiveIn, Log, PhiRole, Place, Plan, Role, Tail, ValueId};

pub fn materialize(plan: &mut Plan, _: &Context, log: &mut Log) {
    for phi in plan.phis(plan.header) {
        if let Kind::Induction(stepping) = plan[phi].kind {
            lower_induction(plan, phi, stepping);
            log.note(
                &[phi.into()],
                "The induction {0} becomes a vector phi and an addition.",
            );
            log.in_source(
                &[],
                "The induction {0} starts as a vector, and is added to in each iteration.",
            );
        }
    }
    let trip_count = plan.trip_count.expect("the skeleton has a trip count");
    let after_trip_count = match plan
        .block_of(trip_count)
        .and_then(|_| plan.next_recipe(trip_count))
    {
        Some(next) => Place::Before(next),
        None => plan.body_start(plan.entry()),
    };
    let mut spell_out = |plan: &mut Plan, count, make: &dyn Fn(&mut Plan) -> ValueId| {
        let symbol = plan.count(count);
        if !plan.users(symbol).is_empty() {
            let value = make(plan);
            log.note(&[symbol.into(), value.into()], "{0} is {1}.");
            log.in_source(&[], "{0} is now written out.");
            plan.replace(symbol, value);
        }
    };
    spell_out(plan, LiveIn::VectorTripCount, &|plan| {
        round_trip_count(plan, trip_count)
    });
    spell_out(plan, LiveIn::BackedgeTakenCount, &|plan| {
        let one = plan.int(&plan.index_type.clone(), 1);
        let count = plan.binary(
            after_trip_count,
            Form::Single,
            BinaryOp::Sub,
            trip_count,
            one,
        );
        plan.name(count, "trip.count.minus.1")
    });
    spell_out(plan, LiveIn::VfTimesUf, &lanes_per_iteration);
}

fn lanes_per_iteration(plan: &mut Plan) -> ValueId {
    let ty = plan.index_type.clone();
    let place = plan.body_start(plan.entry());
    let lanes = plan.int(&ty, (plan.vf.min * plan.uf).into());
    if !plan.vf.scalable {
        return lanes;
    }
    let call = Op::Call(Rc::new(Call::direct(Name::new(&Intrinsic::mangle(
        "vscale",
        [&ty],
    )))));
    let vscale = plan.emit(place, Kind::Op(call), Form::Single, &ty, &[]);
    plan.name(vscale, "vscale");
    let step = plan.binary(place, Form::Single, BinaryOp::Mul, vscale, lanes);
    plan.name(step, "vf.x.uf")
}

fn round_trip_count(plan: &mut Plan, trip_count: ValueId) -> ValueId {
    let place = plan.body_start(plan.preheader());
    let step = plan.count(LiveIn::VfTimesUf);
    let last = plan.count(LiveIn::BackedgeTakenCount);
    let count = match plan.tail {
        Tail::Epilogue => trip_count,
        Tail::RequiredEpilogue => last,
        Tail::Folded => {
            let sum = plan.binary(place, Form::Single, BinaryOp::Add, last, step);
            plan.name(sum, "n.rnd.up")
        }
    };
    let excess = plan.binary(place, Form::Single, BinaryOp::URem, count, step);
    let rounded = plan.binary(place, Form::Single, BinaryOp::Sub, count, excess);
    plan.name(excess, "n.mod.vf");
    plan.name(rounded, "n.vec")
}

fn lower_induction(plan: &mut Plan, phi: ValueId, stepping: Stepping) {
    let preheader = plan.preheader();
    let latch = plan.latch;
    let ty = plan[phi].ty.clone();
    let [start, step, advance] =
        [Role::Start, Role::Step, Role::Advance].map(|role| plan[phi].operand(role));
    let first = plan.emit(
        Place::End(preheader),
        Kind::Steps(stepping),
        Form::Widen,
        &ty,
        &[start, step],
    );

    let place = Place::End(if plan.is_live_in(advance) {
        preheader
    } else {
        latch
    });
    let step_type = plan[step].ty.clone();
    let (op, multiply, flags) = match stepping {
        Stepping::Int => (Op::Binary(BinaryOp::Add), BinaryOp::Mul, Flags::empty()),
        Stepping::Pointer => (Op::Gep(Type::I8), BinaryOp::Mul, Flags::empty()),
        Stepping::Float(op, flags) => (Op::Binary(op), BinaryOp::FMul, flags - Flags::POISON),
    };
    let mut distance = match stepping {
        Stepping::Float(..) => plan.emit(
            place,
            Kind::Op(Op::Cast(CastOp::UiToFp)),
            Form::Single,
            &step_type,
            &[advance],
        ),
        _ => plan.resize(place, advance, &step_type),
    };
    if plan.ir_value(step).and_then(Value::as_unsigned) != Some(1) {
        distance = plan.binary(place, Form::Single, multiply, distance, step);
    }
    let next = plan.emit(
        Place::End(latch),
        Kind::Op(op),
        Form::Widen,
        &ty,
        &[phi, distance],
    );
    let source = plan[phi].source;
    plan.edit(next, |next| (next.flags, next.source) = (flags, source));
    plan.name(first, "induction");
    plan.name(next, "vec.ind.next");
    let kind = Kind::Phi {
        role: PhiRole::Ordinary,
        incoming: smallvec![preheader, latch],
    };
    plan.edit(phi, |phi| {
        (phi.kind, phi.operands) = (kind, smallvec![first, next])
    });
}
