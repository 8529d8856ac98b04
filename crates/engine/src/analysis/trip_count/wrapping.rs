//! Counts a counter that moves *away* from its limit, and so ends the loop only by wrapping.
//!
//! ```text
//! for (unsigned i = n - 1; i < n; i--)         ends when i wraps from 0 to the greatest value
//! for (unsigned u = from; u >= 6; u += 3)      ends when u wraps to 0, 1 or 2
//! ```
//!
//! The values that end the loop are a *window* just past the wrap. A step that is wider may jump over it, and go round
//! again. Where that cannot be ruled out, a test before the loop checks that the counter lands in it the first time.

use super::Solver;
use crate::analysis::scev::{Affine, Extremum, Poly, Sign};
use crate::ir::IntPredicate::{Uge, Ult};

impl Solver<'_, '_> {
    /// The loop goes on while `low < high`, or `low <= high` unless `is_strict`.
    pub(super) fn until_wrapped(
        &mut self,
        [low, high]: [&Affine; 2],
        sign: Sign,
        is_strict: bool,
    ) -> Option<Poly> {
        let bits = low.start.bits();
        let least = Poly::constant(bits, sign.least(bits));
        let greatest = Poly::constant(bits, sign.greatest(bits));
        // Positions count from the wrap, in the direction of travel.
        let (position, limit, pace) = match (low.step.as_signed()?, high.step.as_signed()?) {
            (0, 1..) => (
                high.start.sub(&least),
                low.start.sub(&least),
                high.step.clone(),
            ),
            (..0, 0) => (
                greatest.sub(&low.start),
                greatest.sub(&high.start),
                low.step.times(-1),
            ),
            _ => return None,
        };
        pace.as_signed().filter(|&pace| pace > 0)?;
        let window = limit.plus(is_strict.into());

        // Counted from the window's end instead, this is an ordinary counter that rises to a limit.
        let start = position.sub(&window);
        let end = self
            .scev
            .extremum(Extremum::UMax, &window.times(-1), &start);
        let count = self.divide_rounding_up([&start, &end], Sign::Unsigned, &pace, false);
        if !self.scev.proves(Uge, &window, &pace) {
            let landing = position.add(&self.scev.mul(&count, &pace));
            self.require(Ult, &landing, &window)?;
        }
        Some(count)
    }
}
