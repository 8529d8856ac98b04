//! Counts `i != n`: the least solution of `start + count × step = 0`, modulo the width.

use super::Solver;
use crate::analysis::conditions::Comparison;
use crate::analysis::scev::{Affine, Extremum, Poly, Sign};
use crate::ir::IntPredicate;

impl Solver<'_, '_> {
    /// A difference that moves is zero in the first iteration at most.
    pub(super) fn while_equal(&mut self, difference: &Poly) -> Option<Poly> {
        let Affine { start, step } = self.affine(difference)?;
        let one = Poly::constant(start.bits(), 1);
        self.require(IntPredicate::Ne, &step, &Poly::constant(start.bits(), 0))?;
        Some(one.sub(&self.scev.extremum(Extremum::UMin, &start, &one)))
    }

    pub(super) fn until_equal(&mut self, stay: &Comparison, difference: &Poly) -> Option<Poly> {
        let Affine { start, step } = self.affine(difference)?;
        let zero = Poly::constant(start.bits(), 0);
        let falls = step.as_signed().map_or_else(
            || step.terms().iter().all(|term| term.1 < 0),
            |step| step < 0,
        );
        let (distance, pace) = if falls {
            (start, step.times(-1))
        } else {
            (start.times(-1), step)
        };
        let Some(stride) = pace.as_unsigned() else {
            let rest = self.scev.urem(&distance, &pace);
            self.require(IntPredicate::Ne, &pace, &zero)?;
            self.require(IntPredicate::Eq, &rest, &zero)?;
            return Some(self.scev.udiv(&distance, &pace));
        };
        if stride == 0 {
            return None;
        }
        // A step that is a power of two meets the same values in each lap, so a loop that ends does so in the first.
        let mut ends_in_first_lap = || {
            (self.must_fail && stride.is_power_of_two())
                || (self.is_only_exit && self.never_wraps(stay))
        };
        let goes_evenly = distance
            .as_unsigned()
            .is_some_and(|distance| distance % stride == 0);
        if stride == 1 || goes_evenly || ends_in_first_lap() {
            return Some(self.scev.udiv(&distance, &pace));
        }
        let twos = stride.trailing_zeros();
        let rest = self.scev.low_bits(&distance, twos, distance.bits());
        self.require(IntPredicate::Eq, &rest, &zero)?;
        let odd_steps = distance.times(inverse(stride >> twos) as i128);
        Some(
            self.scev
                .udiv(&odd_steps, &Poly::constant(distance.bits(), 1 << twos)),
        )
    }

    /// Whether one side stands still, and the other moves without wrapping, by its step read as signed.
    fn never_wraps(&mut self, stay: &Comparison) -> bool {
        let Some(bits) = self
            .scev
            .of(&stay.left)
            .map(|left| left.bits())
            .filter(|&bits| bits < Poly::EXACT)
        else {
            return false;
        };
        [Sign::Signed, Sign::Unsigned].into_iter().any(|sign| {
            let steps = [&stay.left, &stay.right].map(|side| self.exact_affine(side, sign)?.step.as_signed());
            matches!(steps, [Some(0), Some(step)] | [Some(step), Some(0)] if step.unsigned_abs() >> (bits - 1) == 0)
        })
    }
}

/// The inverse of an odd number modulo 2^128. Each of Newton's steps doubles the number of right bits.
fn inverse(odd: u128) -> u128 {
    (0..6).fold(odd, |guess, _| {
        guess.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(guess)))
    })
}
