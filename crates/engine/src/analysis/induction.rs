//! Finds the header phis that move by the same amount in every iteration.

use super::body::Body;
use super::scev::{Affine, Atom, Claim, Poly, Premise, Scev, Sign, Trust, Varies};
use super::{CanonicalLoop, Induction, Stepping};
use crate::ir::{BinaryOp, InstId, IntPredicate, Op, Value};

/// How long a chain of phis may be of which each is found through the one before it.
const MAX_ROUNDS: usize = 8;

/// Tells `scev` the steps of the integer and pointer inductions, in inner loops too.
pub(super) fn find_steps(scev: &mut Scev) {
    let body = scev.body;
    for round in 0..=MAX_ROUNDS {
        let mut found = Vec::new();
        for &member in &body.nest {
            for phi in body.function.phis(member.header) {
                // Each find has everything evaluated anew, so counters go before the long chains of other phis.
                let is_due = || round > 0 || is_counter(body, member, phi);
                if scev.step_of(phi).is_none() && !body.is_data(phi) && is_due() {
                    found.extend(step(scev, member, phi).map(|step| (phi, step)));
                }
            }
        }
        if found.is_empty() && round > 0 {
            break;
        }
        found
            .into_iter()
            .for_each(|(phi, step)| scev.set_step(phi, step));
        scev.forget_answers();
    }
}

fn is_counter(body: &Body, member: &CanonicalLoop, phi: InstId) -> bool {
    let [_, next] = body.phi_inputs(member, phi);
    matches!(body.definition(next), Some((_, _, [from, Value::Const(_)])) if from.as_inst() == Some(phi))
}

fn step(scev: &mut Scev, member: &CanonicalLoop, phi: InstId) -> Option<Poly> {
    let [start, next] = scev.body.phi_inputs(member, phi);
    let next = scev.of(next)?;
    let step = next.sub(&scev.of(&Value::Inst(phi))?);
    if scev.is_invariant(&step) {
        return Some(step).filter(|step| scev.is_computable(step));
    }
    // A phi may also trail another recurrence by one iteration. A pointer might start in another object, though.
    let followed = scev
        .affine(&next, member.header)
        .filter(|_| scev.body.function[phi].ty.is_int())?;
    (scev.of(start)?.add(&followed.step) == followed.start).then_some(followed.step)
}

/// Finds the phis that hold what a function of the iteration was one iteration before: `wide = zext(++narrow)`.
pub(super) fn find_trailing(scev: &mut Scev) {
    let body = scev.body;
    for phi in body.function.phis(body.shape.header) {
        if let Some(value) = trailing_value(scev, phi) {
            scev.set_trailing(phi, value);
            scev.forget_answers();
        }
    }
}

fn trailing_value(scev: &mut Scev, phi: InstId) -> Option<Poly> {
    let shape = scev.body.shape;
    let [start, next] = scev.body.phi_inputs(shape, phi);
    if scev.step_of(phi).is_some() || scev.body.is_data(phi) {
        return None;
    }
    let next = scev
        .of(next)
        .filter(|next| scev.varies(next) == Varies::ITERATION)?;
    let iteration = scev.iteration(shape.header);
    let value = scev.rewrite(
        &next,
        &[(iteration, Poly::atom(Poly::EXACT, iteration).plus(-1))],
    );
    (scev.rewrite(&value, &[(iteration, Poly::constant(Poly::EXACT, 0))]) == scev.of(start)?)
        .then_some(value)
}

/// Finds the phis that are inductions as long as they fit a narrower type: `i = (short)i + step`.
pub(super) fn assume_casts_keep_values(scev: &mut Scev, premises: &mut Vec<Premise>) {
    let body = scev.body;
    for phi in body.function.phis(body.shape.header) {
        if scev.step_of(phi).is_none()
            && !body.is_data(phi)
            && let Some((step, claims)) = step_through_cast(scev, phi)
        {
            scev.set_step(phi, step);
            scev.forget_answers();
            premises.extend(claims.map(|claim| Premise { claim, inst: phi }));
        }
    }
}

/// Matches `next = extend(truncate(phi) + before) + after`.
fn step_through_cast(scev: &mut Scev, phi: InstId) -> Option<(Poly, [Claim; 3])> {
    let bits = scev.body.function[phi].ty.int_bits()?;
    let [start, next] = scev.body.phi_inputs(scev.body.shape, phi);
    let next = scev.of(next)?;
    let after = next.filter(|product| {
        product
            .atoms()
            .all(|atom| scev.atom_varies(atom).is_empty())
    });
    let Atom::Extended(sign, narrow) = scev.atom(next.sub(&after).as_atom()?).clone() else {
        return None;
    };
    let before = narrow.sub(&scev.opaque(&Value::Inst(phi), narrow.bits()));
    if narrow.bits() >= bits || !scev.is_invariant(&before) {
        return None;
    }
    let before = scev.resize(&before, Sign::Signed, bits);
    let first = scev.of(start)?.add(&before);
    let step = before.add(&after);
    if step.as_signed() == Some(0) {
        return None;
    }
    let cut = Affine {
        start: scev.truncate(&first, narrow.bits()),
        step: scev.truncate(&step, narrow.bits()),
    };
    let claims = [
        Claim::Holds(IntPredicate::Eq, first, scev.resize(&cut.start, sign, bits)),
        Claim::Holds(
            IntPredicate::Eq,
            step.clone(),
            scev.resize(&cut.step, Sign::Signed, bits),
        ),
        Claim::NoWrap(sign, cut),
    ];
    Some((step, claims))
}

pub(super) fn inductions(scev: &mut Scev, trust: &Trust) -> Vec<Induction> {
    let body = scev.body;
    let describe = |phi: InstId| {
        let [start, next] = body.phi_inputs(body.shape, phi);
        let ty = &body.function[phi].ty;
        if ty.is_float() {
            let update = &body.function[body.inst_inside(next)?];
            let (op, step) = match (&update.op, &update.operands[..]) {
                (&Op::Binary(op @ (BinaryOp::FAdd | BinaryOp::FSub)), [a, b])
                    if a.as_inst() == Some(phi) =>
                {
                    (op, b)
                }
                (Op::Binary(BinaryOp::FAdd), [a, b]) if b.as_inst() == Some(phi) => {
                    (BinaryOp::FAdd, a)
                }
                _ => return None,
            };
            let step = trust.is_invariant(body, step).then(|| scev.hoist(step))?;
            return Some(Induction {
                phi,
                stepping: Stepping::Float(op, update.flags),
                start: start.clone(),
                step,
            });
        }
        let step = scev.step_of(phi)?.clone();
        let stepping = if ty.is_ptr() {
            Stepping::Pointer
        } else {
            Stepping::Int
        };
        Some(Induction {
            phi,
            stepping,
            start: start.clone(),
            step: scev.expand(&step),
        })
    };
    body.function
        .phis(body.shape.header)
        .filter_map(describe)
        .collect()
}
