//! The integer that a value stands for, where flags promise that computing it does not wrap:
//! `sext(a +nsw b)` is `sext(a) + sext(b)`.

use super::{Affine, MAX_DEPTH, MAX_WEIGHT, Poly, Scev, Sign};
use crate::ir::{BinaryOp, CastOp, Flags, InstId, Op, Value};

impl Scev<'_> {
    /// `value`, read with `sign`, as an exact polynomial.
    pub fn exact(&mut self, value: &Value, sign: Sign) -> Option<Poly> {
        let poly = self.of(value)?;
        if poly.as_signed().is_some() || poly.bits() == Poly::EXACT {
            return Some(self.lift(&poly, sign));
        }
        let by_other_sign = |scev: &mut Self| match sign {
            Sign::Unsigned => scev
                .by_flags(value, Sign::Signed)
                .filter(|exact| scev.bounds(exact).low >= 0),
            Sign::Signed => (scev.by_flags(value, Sign::Unsigned))
                .filter(|exact| scev.bounds(exact).high <= sign.greatest(poly.bits())),
        };
        let promised = self.by_flags(value, sign).or_else(|| by_other_sign(self));
        Some(promised.unwrap_or_else(|| self.lift(&poly, sign)))
    }

    pub(super) fn by_flags(&mut self, value: &Value, sign: Sign) -> Option<Poly> {
        let inst = value.as_inst()?;
        if let Some(known) = self.by_flags.get(&(inst, sign)) {
            return known.clone();
        }
        let exact = self
            .deeper(|scev| scev.follow_flags(inst, sign))
            .filter(|exact| self.weight(exact) <= MAX_WEIGHT);
        self.by_flags.insert((inst, sign), exact.clone());
        exact
    }

    fn follow_flags(&mut self, id: InstId, sign: Sign) -> Option<Poly> {
        let body = self.body;
        let inst = &self.body.function[id];
        let flags = self.trust.flags(body, &Value::Inst(id), inst.flags);
        // What is an atom as bits must be one as an integer too, or the two would not be seen to be the same.
        let poly = self.of(&Value::Inst(id))?;
        if poly == self.opaque(&Value::Inst(id), poly.bits()) {
            return None;
        }
        match (&inst.op, &inst.operands[..]) {
            (Op::Phi, [only]) => self.exact(only, sign),
            (Op::Phi, _) => self.exact_induction(id, sign),
            (Op::Cast(CastOp::SExt), [source]) if sign == Sign::Signed => self.exact(source, sign),
            (Op::Cast(CastOp::ZExt), [source]) => {
                let sign = self.sign_of_zext(source, flags);
                self.exact(source, sign)
            }
            (Op::Cast(CastOp::Trunc), [source]) if keeps(flags, sign) => self.exact(source, sign),
            (Op::Binary(BinaryOp::Mul), [a, b]) if keeps(flags, sign) => {
                self.exact(a, sign)?.checked_mul(&self.exact(b, sign)?)
            }
            (Op::Binary(BinaryOp::Shl), [a, by]) if keeps(flags, sign) => Some(
                self.exact(a, sign)?
                    .times(1 << by.as_unsigned().filter(|&by| by < 64)?),
            ),
            _ => {
                let (base, addend) = self.as_sum(id, flags, sign)?;
                Some(self.exact(base, sign)?.add(&addend))
            }
        }
    }

    /// For an instruction that adds to a value without wrapping: that value, and exactly what is added.
    fn as_sum<'v>(&mut self, id: InstId, flags: Flags, sign: Sign) -> Option<(&'v Value, Poly)>
    where
        Self: 'v,
    {
        let inst = &self.body.function[id];
        match (&inst.op, &inst.operands[..]) {
            (Op::Binary(BinaryOp::Add | BinaryOp::Or), [a, b]) if keeps(flags, sign) => {
                let is_fixed = |scev: &mut Self, value| {
                    scev.of(value).is_some_and(|poly| scev.is_invariant(&poly))
                };
                let (base, addend) = if is_fixed(self, a) && !is_fixed(self, b) {
                    (b, a)
                } else {
                    (a, b)
                };
                Some((base, self.exact(addend, sign)?))
            }
            (Op::Binary(BinaryOp::Sub), [a, b]) if keeps(flags, sign) => {
                Some((a, self.exact(b, sign)?.times(-1)))
            }
            (Op::Gep(ty), [base, indices @ ..])
                if sign == Sign::Unsigned && flags.intersects(Flags::INBOUNDS | Flags::NUSW) =>
            {
                Some((base, self.gep_offset(ty, indices, Poly::EXACT)?))
            }
            _ => None,
        }
    }

    /// An induction does not wrap if no addition between it and its next value does.
    fn exact_induction(&mut self, phi: InstId, sign: Sign) -> Option<Poly> {
        let body = self.body;
        let this = Value::Inst(phi);
        let member = body
            .loop_of(body.cfg.block_of(phi))
            .filter(|_| self.steps.contains_key(&phi))?;
        let [start, mut next] = body.phi_inputs(member, phi);
        if !self.trust.is_never_poison(&this) && !self.trust.is_never_poison(next) {
            return None;
        }
        let mut step = Poly::constant(Poly::EXACT, 0);
        for _ in 0..MAX_DEPTH {
            if *next == this {
                let start = self
                    .exact(start, sign)
                    .filter(|_| self.is_invariant(&step))?;
                return Some(self.recurrence(&Affine { start, step }, member.header));
            }
            let id = body.inst_inside(next)?;
            if let (Op::Phi, [only]) = (&body.function[id].op, &body.function[id].operands[..]) {
                next = only;
                continue;
            }
            let (base, addend) = self.as_sum(id, body.function[id].flags, sign)?;
            next = base;
            step = step.add(&addend);
        }
        None
    }
}

fn keeps(flags: Flags, sign: Sign) -> bool {
    flags.intersects(
        Flags::DISJOINT
            | if sign == Sign::Signed {
                Flags::NSW
            } else {
                Flags::NUW
            },
    )
}
