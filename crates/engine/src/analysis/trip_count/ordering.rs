//! Counts `low < high` and `low <= high`, where the two sides come closer: `⌈(high - low) / pace⌉`.

use super::Solver;
use crate::analysis::conditions::Comparison;
use crate::analysis::scev::{Extremum, Interval, Poly, Sign};
use crate::ir::IntPredicate::*;
use crate::ir::Value;

impl Solver<'_, '_> {
    pub(super) fn while_ordered(&mut self, stay: &Comparison) -> Option<Poly> {
        let sign = Sign::of(stay.predicate);
        let is_strict = matches!(stay.predicate, Ult | Slt | Ugt | Sgt);
        let is_rising = matches!(stay.predicate, Ult | Ule | Slt | Sle);
        let sides = if is_rising {
            [&stay.left, &stay.right]
        } else {
            [&stay.right, &stay.left]
        };
        let [low, high] = sides.map(|side| {
            let poly = self.scev.of(side)?;
            self.affine(&poly)
        });
        let mut low = low?;
        let mut high = high?;
        let bits = low.start.bits();
        let pace = low.step.sub(&high.step);
        if pace.as_signed().is_some_and(|pace| pace < 0) {
            return self.until_wrapped([&low, &high], sign, is_strict);
        }
        self.require(Sgt, &pace, &Poly::constant(bits, 0))?;

        let exact = self.exact_sides(sides, sign, bits);
        // `i <= n` with `n` at the type's end holds 2^bits times, which is harmless only if it is undefined.
        let is_promised = exact.is_some() && (is_strict || self.is_only_exit);
        let is_forced = self.must_fail && pace.as_unsigned().is_some_and(u128::is_power_of_two);
        let low_moves = high.step.as_signed() == Some(0);
        let both_move = !low_moves && low.step.as_signed() != Some(0);
        if !is_promised && both_move {
            return None;
        }
        if !is_promised && !is_forced {
            let overshoot = pace.plus(-i128::from(is_strict));
            self.require_room(
                if low_moves { &high.start } else { &low.start },
                &overshoot,
                low_moves,
                sign,
            )?;
        }

        let slack = i128::from(!is_strict);
        let lifted = self
            .scev
            .lift(&high.start, sign)
            .sub(&self.scev.lift(&low.start, sign));
        if let Some(pace) = pace.as_signed().filter(|_| bits < 127) {
            for gap in exact.into_iter().chain([lifted]) {
                // Where a guard has tested the counter one step earlier, this needs no maximum.
                let rounded_up = gap.plus(slack + pace - 1);
                let bounds = self.scev.bounds(&rounded_up);
                if bounds.low >= 0
                    && (pace == 1 || Interval::of_type(bits, Sign::Unsigned).contains(bounds))
                {
                    let rounded_up = self.scev.truncate(&rounded_up, bits);
                    return Some(self.scev.udiv(&rounded_up, &Poly::constant(bits, pace)));
                }
            }
        }
        if both_move && !is_strict {
            // `high` is about to be raised by one.
            self.require_room(&high.start, &Poly::constant(bits, 1), true, sign)?;
        }
        if low_moves || both_move {
            high.start = high.start.plus(slack);
        } else {
            low.start = low.start.plus(-slack);
        }
        // A loop that starts past its limit has no way to go.
        let mut low = low.start;
        let mut high = high.start;
        if low_moves {
            high = self.scev.extremum(Extremum::max(sign), &high, &low);
        } else {
            low = self.scev.extremum(Extremum::min(sign), &high, &low);
        }
        // With room for the overshoot, there is room to round up.
        let is_power_of_two = pace.as_unsigned().is_some_and(u128::is_power_of_two);
        let has_room = !both_move && (!is_promised || (self.is_only_exit && is_power_of_two));
        Some(self.divide_rounding_up([&low, &high], sign, &pace, has_room))
    }

    /// `high - low` in the first iteration, if neither ever wraps and their steps are what their bits say.
    fn exact_sides(&mut self, sides: [&Value; 2], sign: Sign, bits: u32) -> Option<Poly> {
        let low = self.exact_affine(sides[0], sign)?;
        let high = self.exact_affine(sides[1], sign)?;
        let pace = low.step.sub(&high.step);
        let bounds = self.scev.bounds(&pace);
        // The bits of the pace are known to be positive. It is that number unless it may be a lap more or less.
        let is_plain =
            bounds.low >= Sign::Signed.least(bits) && bounds.high <= Sign::Unsigned.greatest(bits);
        (bits < 127 && is_plain).then(|| high.start.sub(&low.start))
    }

    /// The counter goes past `limit` by `overshoot` at most, and must not wrap when it does.
    fn require_room(
        &mut self,
        limit: &Poly,
        overshoot: &Poly,
        rises: bool,
        sign: Sign,
    ) -> Option<()> {
        let bits = limit.bits();
        let at_most = Extremum::min(sign).predicate();
        if overshoot.as_signed() == Some(0) {
            Some(())
        } else if rises {
            self.require(
                at_most,
                limit,
                &Poly::constant(bits, sign.greatest(bits)).sub(overshoot),
            )
        } else {
            self.require(at_most.swapped(), limit, &overshoot.plus(sign.least(bits)))
        }
    }

    /// `⌈(high - low) / pace⌉`, for `low <= high` and a positive pace.
    pub(super) fn divide_rounding_up(
        &mut self,
        [low, high]: [&Poly; 2],
        sign: Sign,
        pace: &Poly,
        has_room: bool,
    ) -> Poly {
        let bits = low.bits();
        let distance = high.sub(low);
        let extra = pace.plus(-1);
        let [low, high] = [low, high].map(|end| self.scev.lift(end, sign));
        let rounded_up = high
            .sub(&low)
            .add(&self.scev.lift(pace, Sign::Signed))
            .plus(-1);
        let fits =
            bits < 127 && self.scev.bounds(&rounded_up).high <= Sign::Unsigned.greatest(bits);
        if has_room || fits || extra.as_signed() == Some(0) {
            return self.scev.udiv(&distance.add(&extra), pace);
        }
        let first = self
            .scev
            .extremum(Extremum::UMin, &distance, &Poly::constant(bits, 1));
        self.scev.udiv(&distance.sub(&first), pace).add(&first)
    }
}
