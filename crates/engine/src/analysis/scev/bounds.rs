//! What can be proved from ranges: of types, of the loop's guards, and of the number of iterations.

use super::{Atom, AtomId, Extremum, Interval, Poly, Scev, Sign};
use crate::ir::{BinaryOp, IntPredicate, Op, Value};

/// The difference of two values of this width still fits an `i128`.
const MAX_ORDERED_BITS: u32 = 126;

impl Scev<'_> {
    /// Bounds on the integer that `poly` is if nothing wraps.
    pub fn bounds(&self, poly: &Poly) -> Interval {
        let mut bounds = self.bounds_by_facts(poly);
        // What is linear in the iteration has its extremes in the first and the last.
        for (iteration, last) in &self.last_iterations {
            if poly.atoms().any(|atom| atom == *iteration)
                && let (first, step) = poly.with_bits(Poly::EXACT).split(*iteration)
                && step.atoms().all(|atom| atom != *iteration)
                && let Some(travel) = step.checked_mul(last)
            {
                bounds = bounds.intersect(
                    self.bounds_by_facts(&first)
                        .hull(self.bounds_by_facts(&first.add(&travel))),
                );
            }
        }
        bounds
    }

    fn bounds_by_facts(&self, poly: &Poly) -> Interval {
        let mut bounds = self.bounds_by_atoms(poly);
        for fact in self.facts.iter().filter(|_| poly.terms().len() > 1) {
            let (lead, scale) = fact.terms()[0];
            if let Some(&(_, coefficient)) = poly.terms().iter().find(|term| term.0 == lead)
                && let Some(factor) = coefficient.checked_div(scale)
            {
                let rest = self.bounds_by_atoms(
                    &poly
                        .with_bits(Poly::EXACT)
                        .add_scaled(fact, factor.wrapping_neg()),
                );
                bounds = bounds.intersect(rest.add(Interval::NATURAL.mul(Interval::point(factor))));
            }
        }
        bounds
    }

    fn bounds_by_atoms(&self, poly: &Poly) -> Interval {
        poly.terms().iter().fold(
            Interval::point(poly.offset()),
            |sum, &(product, coefficient)| {
                sum.add(
                    product
                        .atoms()
                        .fold(Interval::point(coefficient), |term, atom| {
                            term.mul(self.data(atom).bounds)
                        }),
                )
            },
        )
    }

    /// Bounds on the integer that the bits of `poly` stand for.
    pub fn range(&mut self, poly: &Poly, sign: Sign) -> Interval {
        let whole = Interval::of_type(poly.bits(), sign);
        if poly.bits() > MAX_ORDERED_BITS {
            return Some(self.bounds(poly))
                .filter(|&bounds| whole.contains(bounds))
                .unwrap_or(whole);
        }
        let exact = self.lift(poly, sign);
        self.bounds(&exact).intersect(whole)
    }

    /// The integer that the bits of `poly` stand for, as an exact polynomial.
    pub fn lift(&mut self, poly: &Poly, sign: Sign) -> Poly {
        let bits = poly.bits();
        if bits == Poly::EXACT {
            return poly.clone();
        }
        if let Some(value) = poly.as_unsigned() {
            return Poly::constant(
                Poly::EXACT,
                if sign == Sign::Signed {
                    poly.offset()
                } else {
                    value as i128
                },
            );
        }
        // Any integer with the same low bits will do, if it is known to lie in the range of the type.
        let plain = poly.with_bits(Poly::EXACT);
        if let Some(exact) = self.fit(&plain, bits, sign) {
            return exact;
        }
        let atoms_unsigned =
            self.substitute(&plain, |scev, atom| scev.as_unsigned_atom(atom, bits));
        if let Some(exact) = self.fit(&atoms_unsigned, bits, sign) {
            return exact;
        }
        if let Some(&known) = self
            .atom_ids
            .get(&Atom::Extended(sign, poly.without_offset()))
            && let Some(exact) = self.fit(
                &Poly::atom(Poly::EXACT, known).plus(poly.offset()),
                bits,
                sign,
            )
        {
            return exact;
        }
        // What is added to bits that are always zero carries nowhere, so `2i` and `2i + 1` share their atom.
        let low = poly.offset() & !(-1 << poly.fixed_low_bits());
        self.wrap(Poly::EXACT, Atom::Extended(sign, poly.plus(-low)))
            .plus(low)
    }

    fn as_unsigned_atom(&mut self, atom: AtomId, bits: u32) -> Option<Poly> {
        let Interval { low, high } = self.data(atom).bounds;
        let is_as_wide =
            low < Sign::Signed.least(bits) / 2 || high > Sign::Signed.greatest(bits) / 2;
        (low < 0 && is_as_wide).then(|| {
            self.wrap(
                Poly::EXACT,
                Atom::Extended(Sign::Unsigned, Poly::atom(bits, atom)),
            )
        })
    }

    /// `exact`, moved by a multiple of `2^bits` into the range of the type, if all of its values wrap alike.
    fn fit(&self, exact: &Poly, bits: u32, sign: Sign) -> Option<Poly> {
        let bounds = Some(self.bounds(exact))
            .filter(|bounds| bounds.is_finite() && bits <= MAX_ORDERED_BITS)?;
        let laps = |value: i128| Some(value.checked_sub(sign.least(bits))? >> bits);
        let shift = laps(bounds.low).filter(|&low| Some(low) == laps(bounds.high))? << bits;
        Some(exact.plus(shift.checked_neg()?))
    }

    /// Whether `a predicate b` is sure to hold.
    pub fn proves(&mut self, predicate: IntPredicate, a: &Poly, b: &Poly) -> bool {
        use IntPredicate::*;
        let sign = Sign::of(predicate);
        let least_gap = match predicate {
            Eq => return a == b,
            Ne => {
                return self.is_nonzero(&a.sub(b))
                    || self.proves(Ult, a, b)
                    || self.proves(Ult, b, a);
            }
            Ugt | Uge | Sgt | Sge => return self.proves(predicate.swapped(), b, a),
            Ult | Slt => 1,
            Ule | Sle => 0,
        };
        if let (Some(x), Some(y)) = (a.as_unsigned(), b.as_unsigned()) {
            let order = if sign == Sign::Signed {
                b.offset().cmp(&a.offset())
            } else {
                y.cmp(&x)
            };
            return order as i128 >= least_gap;
        }
        if a.bits() > MAX_ORDERED_BITS {
            return a == b && least_gap == 0;
        }
        let [a, b] = [a, b].map(|side| self.lift(side, sign));
        self.bounds(&b.sub(&a)).low >= least_gap
    }

    fn is_nonzero(&mut self, poly: &Poly) -> bool {
        poly.offset().trailing_zeros() < poly.fixed_low_bits()
            || self.range(poly, Sign::Unsigned).low > 0
    }

    /// Records that the loop's backedge is taken at most `count` times, and at most `most` times.
    pub fn limit_iterations(&mut self, iteration: AtomId, count: &Poly, most: u128) {
        self.narrow(
            iteration,
            Interval::new(0, most.try_into().unwrap_or(i128::MAX)),
        );
        if count.bits() <= MAX_ORDERED_BITS {
            let last = self.lift(count, Sign::Unsigned);
            self.last_iterations.push((iteration, last));
        }
        self.forget_answers();
    }

    pub(super) fn narrow(&mut self, atom: AtomId, to: Interval) {
        let bounds = &mut self.atoms[atom.0 as usize - 1].bounds;
        // Guards that contradict each other lead to a loop that never runs. Nothing is learnt from them.
        if bounds.low <= to.high && to.low <= bounds.high {
            *bounds = bounds.intersect(to);
        }
    }

    /// What is known of an atom before any guard speaks of it.
    pub(super) fn first_bounds(&mut self, atom: &Atom) -> Interval {
        let (bits, bounds) = match atom {
            Atom::Iteration(_) => return Interval::NATURAL,
            Atom::Extended(sign, inner) => return self.extended_bounds(*sign, inner),
            Atom::Value(value) => {
                let bits = self
                    .width(self.body.function.type_of(value))
                    .unwrap_or(Poly::EXACT);
                (
                    bits,
                    self.value_bounds(value, bits).unwrap_or(Interval::ALL),
                )
            }
            Atom::Quotient(a, b) => {
                let [dividend, divisor] = [a, b].map(|operand| self.range(operand, Sign::Unsigned));
                let high = if dividend.is_finite() {
                    dividend.high / divisor.low.max(1)
                } else {
                    dividend.high
                };
                (
                    a.bits(),
                    Interval::new(dividend.low / divisor.high.max(1), high),
                )
            }
            Atom::Extremum(kind, a, b) => (a.bits(), self.extremum_bounds(*kind, a, b)),
        };
        let whole = Interval::of_type(bits, Sign::Signed);
        if whole.contains(bounds) {
            bounds
        } else {
            whole
        }
    }

    fn extended_bounds(&mut self, sign: Sign, inner: &Poly) -> Interval {
        let whole = Interval::of_type(inner.bits(), sign);
        match inner.as_atom().map(|atom| self.atom(atom).clone()) {
            Some(Atom::Extremum(kind, a, b))
                if Sign::of(kind.predicate()) == sign && a.bits() == inner.bits() =>
            {
                self.extremum_bounds(kind, &a, &b)
            }
            _ if whole.is_finite() && inner.trailing_zeros() < inner.bits() => {
                Interval::new(whole.low, whole.high & (-1 << inner.trailing_zeros()))
            }
            _ => whole,
        }
    }

    /// Read with the sign of `kind`.
    fn extremum_bounds(&mut self, kind: Extremum, a: &Poly, b: &Poly) -> Interval {
        let [a, b] = [a, b].map(|operand| self.range(operand, Sign::of(kind.predicate())));
        let pick = if matches!(kind, Extremum::SMax | Extremum::UMax) {
            i128::max
        } else {
            i128::min
        };
        Interval::new(pick(a.low, b.low), pick(a.high, b.high))
    }

    fn value_bounds(&self, value: &Value, bits: u32) -> Option<Interval> {
        match self.body.definition(value)? {
            (Op::Select, _, [_, a, b]) => {
                Some(Interval::point(a.as_signed()?).hull(Interval::point(b.as_signed()?)))
            }
            (Op::Binary(op), _, [_, right]) => {
                let by = right.as_signed().filter(|&by| by > 0)?;
                let whole = Interval::of_type(bits, Sign::Signed);
                match op {
                    BinaryOp::And => Some(Interval::new(0, by)),
                    BinaryOp::URem => Some(Interval::new(0, by - 1)),
                    BinaryOp::SRem => Some(Interval::new(1 - by, by - 1)),
                    BinaryOp::SDiv if whole.is_finite() => {
                        Some(Interval::new(whole.low / by, whole.high / by))
                    }
                    BinaryOp::AShr if by < bits.into() => Some(Interval::new(
                        -1 << (bits - 1 - by as u32),
                        whole.high >> by,
                    )),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
