//! What cannot be proved may be assumed, and tested before the loop.

use super::{Affine, Atom, Extremum, Poly, Scev, Sign, Varies, either};
use crate::analysis::Assumed;
use crate::analysis::Expr;
use crate::ir::{InstId, IntPredicate, Op, Type, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::analysis) enum Claim {
    /// From the first iteration to the last, the recurrence stays within the range of its type. Its step is signed.
    NoWrap(Sign, Affine),
    Holds(IntPredicate, Poly, Poly),
    /// An address moves, up or down, by this many bytes.
    WideStep {
        step: Poly,
        least: i128,
        most: i128,
    },
}

#[derive(Clone, Debug)]
pub(in crate::analysis) struct Premise {
    pub claim: Claim,
    /// The instruction that needs it.
    pub inst: InstId,
}

impl Scev<'_> {
    /// `poly` as a recurrence of the loop, if need be by claiming that narrower recurrences in it do not wrap.
    pub fn affine_assuming(&mut self, poly: &Poly, claims: &mut Vec<Claim>) -> Option<Affine> {
        let header = self.body.shape.header;
        if let Some(affine) = self.affine(poly, header) {
            return Some(affine);
        }
        if self.varies(poly) != Varies::ITERATION {
            return None;
        }
        let mut needed = Vec::new();
        let unwrapped = self.substitute(poly, |scev, atom| {
            let Atom::Extended(sign, inner) = scev.atom(atom).clone() else {
                return None;
            };
            let narrow = if scev.is_invariant(&inner) {
                None
            } else {
                scev.affine_assuming(&inner, &mut needed)
            }?;
            let start = scev.resize(&narrow.start, sign, poly.bits());
            let step = scev.resize(&narrow.step, Sign::Signed, poly.bits());
            needed.push(Claim::NoWrap(sign, narrow));
            Some(scev.recurrence(&Affine { start, step }, header))
        });
        let affine = self.affine(&unwrapped, header)?;
        claims.extend(needed);
        Some(affine)
    }

    /// The test that fails if `claim` is false in a loop whose backedge is taken `count` times.
    pub fn refutation(&mut self, claim: &Claim, count: &Poly) -> Expr {
        let (sign, Affine { start, step }) = match claim {
            Claim::Holds(predicate, a, b) => return self.compare(predicate.negated(), a, b),
            Claim::WideStep { step, least, most } => {
                let pace = self.extremum(Extremum::SMax, step, &step.times(-1));
                let [least, most] = [*least, *most].map(|limit| Poly::constant(step.bits(), limit));
                return either(
                    self.compare(IntPredicate::Ult, &pace, &least),
                    self.compare(IntPredicate::Ugt, &pace, &most),
                );
            }
            Claim::NoWrap(sign, recurrence) => (*sign, recurrence),
        };
        let bits = start.bits();
        let zero = Poly::constant(bits, 0);
        let room_above = Poly::constant(bits, sign.greatest(bits)).sub(start);
        let room_below = start.sub(&Poly::constant(bits, sign.least(bits)));
        let rises = self.compare(IntPredicate::Sgt, step, &zero);
        let [up, down] = [(room_above, step.clone()), (room_below, step.times(-1))]
            .map(|(room, pace)| self.runs_out_of(&room, &pace, count));
        match rises.as_value().and_then(Value::as_unsigned) {
            Some(0) => down,
            Some(_) => up,
            None => Expr::apply(Op::Select, Type::BOOL, vec![rises, up, down]),
        }
    }

    /// Whether `count × pace > room`, all unsigned, without a product that could overflow. A pace of 0 counts as 1.
    pub fn runs_out_of(&mut self, room: &Poly, pace: &Poly, count: &Poly) -> Expr {
        let most = self.udiv(room, pace);
        let bits = most.bits().max(count.bits());
        let [count, most] = [count, &most].map(|side| self.resize(side, Sign::Unsigned, bits));
        self.compare(IntPredicate::Ugt, &count, &most)
    }

    /// As a clause.
    pub fn describe(&mut self, claim: &Claim) -> String {
        use IntPredicate::*;
        match claim {
            Claim::NoWrap(sign, Affine { start, step }) => format!(
                "the {}-bit counter that starts at {} and moves by {} does not wrap as {} number",
                start.bits(),
                self.show(start),
                self.show(step),
                if *sign == Sign::Signed {
                    "a signed"
                } else {
                    "an unsigned"
                },
            ),
            Claim::WideStep { step, .. } => format!(
                "a step of {} bytes keeps the iterations apart",
                self.show(step)
            ),
            Claim::Holds(predicate, a, b) => {
                let relation = match predicate {
                    Eq => "is",
                    Ne => "is not",
                    Ugt | Sgt => "is greater than",
                    Uge | Sge => "is at least",
                    Ult | Slt => "is less than",
                    Ule | Sle => "is at most",
                };
                let is_unsigned = matches!(predicate, Ugt | Uge | Ult | Ule);
                let limit = b
                    .as_unsigned()
                    .filter(|_| is_unsigned)
                    .map_or_else(|| self.show(b), |limit| limit.to_string());
                format!("{} {relation} {limit}", self.show(a))
            }
        }
    }
}

impl Claim {
    pub fn kind(&self) -> Assumed {
        match self {
            Self::NoWrap(..) => Assumed::NoWrap,
            Self::WideStep { .. } => Assumed::WideStep,
            Self::Holds(..) => Assumed::Bound,
        }
    }
}
