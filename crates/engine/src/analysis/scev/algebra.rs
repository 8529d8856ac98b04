//! Operations on polynomials that may need new atoms.

use super::{Affine, Atom, AtomId, Poly, Scev, Sign};
use crate::ir::{BlockId, IntPredicate};

/// A minimum or a maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extremum {
    SMax,
    SMin,
    UMax,
    UMin,
}

impl Extremum {
    pub const ALL: [Self; 4] = [Self::SMax, Self::SMin, Self::UMax, Self::UMin];

    pub fn intrinsic(self) -> &'static str {
        ["smax", "smin", "umax", "umin"][self as usize]
    }

    /// When the first operand is the result.
    pub fn predicate(self) -> IntPredicate {
        [
            IntPredicate::Sge,
            IntPredicate::Sle,
            IntPredicate::Uge,
            IntPredicate::Ule,
        ][self as usize]
    }

    pub(in crate::analysis) fn max(sign: Sign) -> Self {
        if sign == Sign::Signed {
            Self::SMax
        } else {
            Self::UMax
        }
    }

    pub(in crate::analysis) fn min(sign: Sign) -> Self {
        if sign == Sign::Signed {
            Self::SMin
        } else {
            Self::UMin
        }
    }
}

impl Scev<'_> {
    pub(super) fn wrap(&mut self, bits: u32, atom: Atom) -> Poly {
        Poly::atom(bits, self.intern(atom))
    }

    pub fn mul(&mut self, a: &Poly, b: &Poly) -> Poly {
        a.checked_mul(b).unwrap_or_else(|| {
            let [a, b] = [a, b].map(|factor| {
                self.wrap(factor.bits(), Atom::Extended(Sign::Signed, factor.clone()))
            });
            a.checked_mul(&b).expect("a product of two atoms is small")
        })
    }

    /// `start + iteration × step`
    pub fn recurrence(&mut self, Affine { start, step }: &Affine, header: BlockId) -> Poly {
        let iteration = Poly::atom(start.bits(), self.iteration(header));
        start.add(&self.mul(&iteration, step))
    }

    /// Puts polynomials of the same width in the place of some atoms.
    pub fn substitute(
        &mut self,
        poly: &Poly,
        mut replace: impl FnMut(&mut Self, AtomId) -> Option<Poly>,
    ) -> Poly {
        let bits = poly.bits();
        let mut sum = Poly::constant(bits, poly.offset());
        for &(product, coefficient) in poly.terms() {
            let mut term = Poly::constant(bits, coefficient);
            for atom in product.atoms() {
                let factor = replace(self, atom).unwrap_or_else(|| Poly::atom(bits, atom));
                term = self.mul(&term, &factor);
            }
            sum = sum.add(&term);
        }
        sum
    }

    /// Puts exact polynomials in the place of some atoms that vary, within other atoms too.
    pub fn rewrite(&mut self, poly: &Poly, replacements: &[(AtomId, Poly)]) -> Poly {
        self.substitute(poly, |scev, id| {
            let atom = Some(scev.atom(id))
                .filter(|_| !scev.atom_varies(id).is_empty())?
                .clone();
            let mut again = |inner: &Poly| scev.rewrite(inner, replacements);
            let (inner, sign) = match atom {
                _ if let Some((_, exact)) = replacements.iter().find(|(atom, _)| *atom == id) => {
                    (exact.clone(), Sign::Signed)
                }
                Atom::Value(_) | Atom::Iteration(_) => return None,
                Atom::Extended(sign, inner) => (again(&inner), sign),
                Atom::Quotient(a, b) => {
                    let a = again(&a);
                    let b = again(&b);
                    (scev.udiv(&a, &b), Sign::Signed)
                }
                Atom::Extremum(kind, a, b) => {
                    let a = again(&a);
                    let b = again(&b);
                    (scev.extremum(kind, &a, &b), Sign::Signed)
                }
            };
            Some(scev.resize(&inner, sign, poly.bits()))
        })
    }

    pub fn truncate(&mut self, poly: &Poly, bits: u32) -> Poly {
        let undone = |scev: &Self, atom| match scev.atom(atom) {
            Atom::Extended(_, inner) if inner.bits() >= bits && inner.bits() < poly.bits() => {
                Some(inner.clone())
            }
            _ => None,
        };
        let narrow = poly.with_bits(bits);
        if narrow.atoms().all(|atom| undone(self, atom).is_none()) {
            return narrow;
        }
        self.substitute(&narrow, |scev, atom| {
            undone(scev, atom).map(|inner| scev.truncate(&inner, bits))
        })
    }

    /// Extends or truncates.
    pub fn resize(&mut self, poly: &Poly, sign: Sign, bits: u32) -> Poly {
        if bits <= poly.bits() {
            return self.truncate(poly, bits);
        }
        let exact = self.lift(poly, sign);
        self.truncate(&exact, bits)
    }

    /// Unsigned division, where a divisor of zero counts as one.
    pub fn udiv(&mut self, dividend: &Poly, divisor: &Poly) -> Poly {
        let bits = dividend.bits();
        match (dividend.as_unsigned(), divisor.as_unsigned()) {
            (Some(0), _) | (_, Some(0 | 1)) => return dividend.clone(),
            (Some(a), Some(b)) => return Poly::constant(bits, (a / b) as i128),
            _ => {}
        }
        if let Some(by) = divisor
            .as_signed()
            .filter(|&by| by > 0 && bits < Poly::EXACT)
            && let Some(quotient) = self.lift(dividend, Sign::Unsigned).divide_coefficients(by)
        {
            return self.truncate(&quotient, bits);
        }
        self.wrap(bits, Atom::Quotient(dividend.clone(), divisor.clone()))
    }

    pub fn urem(&mut self, dividend: &Poly, divisor: &Poly) -> Poly {
        match divisor.as_unsigned().filter(|by| by.is_power_of_two()) {
            Some(by) => self.low_bits(dividend, by.trailing_zeros(), dividend.bits()),
            None => {
                let quotient = self.udiv(dividend, divisor);
                dividend.sub(&self.mul(&quotient, divisor))
            }
        }
    }

    /// The low `count` bits of `poly`, zero-extended to `bits`.
    pub fn low_bits(&mut self, poly: &Poly, count: u32, bits: u32) -> Poly {
        if count == 0 {
            return Poly::constant(bits, 0);
        }
        let low = self.truncate(poly, count);
        self.resize(&low, Sign::Unsigned, bits)
    }

    pub fn extremum(&mut self, kind: Extremum, a: &Poly, b: &Poly) -> Poly {
        if self.proves(kind.predicate(), a, b) {
            a.clone()
        } else if self.proves(kind.predicate(), b, a) {
            b.clone()
        } else {
            let (a, b) = if (b.terms(), b.offset()) < (a.terms(), a.offset()) {
                (b, a)
            } else {
                (a, b)
            };
            self.wrap(a.bits(), Atom::Extremum(kind, a.clone(), b.clone()))
        }
    }
}
