//! The IR for shuffles whose order depends on a mask. The orders are vectors of `i32`.
//!
//! ```text
//! mask:               0 1 0 1
//! ranks:              0 0 1 1        how many lanes to the left are on
//! lanes that are on:  1 3 . .        the other way round
//! ```

use super::Generator;
use super::builder::{constant_like, constant_vector, i32_value};
use crate::analysis::ReductionOp;
use crate::ir::{BinaryOp, Flags, Type, Value};

/// The orders for a mask of this many lanes fit into constants.
const QUAD: u32 = 4;

impl Generator<'_> {
    /// The IR has no such shuffle, but back ends make one instruction of this.
    pub(super) fn permute(&mut self, vector: &Value, order: &Value) -> Value {
        let mut result = Value::poison(&self.builder.type_of(vector));
        for lane in 0..self.plan.vf.min {
            let source = self.builder.extract(order, i32_value(lane));
            let value = self.builder.extract(vector, source);
            result = self.builder.insert(&result, &value, lane);
        }
        result
    }

    pub(super) fn ranks(&mut self, mask: &Value) -> Value {
        let ones = self.builder.convert(mask, &Type::I32);
        let totals = self.totals(
            ReductionOp::Binary(BinaryOp::Add),
            Flags::empty(),
            ones.clone(),
        );
        self.builder.binary(BinaryOp::Sub, &totals, &ones)
    }

    /// Moves the lanes that are on to the front, of four or eight. Each four look up their own order, and then the
    /// second four close up to the first.
    pub(super) fn compress(&mut self, vector: &Value, mask: &Value) -> Value {
        let bits = self
            .as_bits(mask)
            .expect("a target that permutes has fixed-width vectors");
        let bits = self.builder.convert(&bits, &Type::I32);
        let everywhere = self.builder.splat(self.plan.vf, &bits);
        let first_of_quad = self.for_each_lane(|lane| lane - lane % QUAD);
        let own = self.field(&everywhere, &first_of_quad, QUAD);
        let place = self.builder.binary(BinaryOp::Add, &own, &own);
        let table = self.for_each_lane(|lane| lanes_with_rank(lane % QUAD));
        let within_quad = self.field(&table, &place, 2);
        if self.plan.vf.min == QUAD {
            return self.permute(vector, &within_quad);
        }
        let order = self
            .builder
            .binary(BinaryOp::Or, &within_quad, &first_of_quad);
        let quads = self.permute(vector, &order);

        let low_bits = self
            .builder
            .binary(BinaryOp::And, &bits, &i32_value((1 << QUAD) - 1));
        let count = self
            .builder
            .intrinsic("ctpop", &[&Type::I32], &Type::I32, [low_bits]);
        let place = self.builder.binary(BinaryOp::Shl, &count, &i32_value(2));
        let place = self.builder.splat(self.plan.vf, &place);
        let table = self.for_each_lane(sources_when_closing_up);
        let closing = self.field(&table, &place, 3);
        self.permute(&quads, &closing)
    }

    /// In each lane, `width` bits of `words` from the bit `place` on.
    fn field(&mut self, words: &Value, place: &Value, width: u32) -> Value {
        let shifted = self.builder.binary(BinaryOp::LShr, words, place);
        let ones = constant_like(&self.builder.type_of(words), i32_value((1 << width) - 1));
        self.builder.binary(BinaryOp::And, &shifted, &ones)
    }

    fn for_each_lane(&self, number: impl Fn(u32) -> u32) -> Value {
        constant_vector((0..self.plan.vf.min).map(number).map(i32_value).collect())
    }
}

/// Two bits for each of the 16 masks of four lanes: the lane that is on and has this rank.
fn lanes_with_rank(rank: u32) -> u32 {
    let entry = |mask: u32| {
        let mut on = (0..QUAD).filter(|lane| mask >> lane & 1 == 1);
        on.nth(rank as usize).unwrap_or(0) << (2 * mask)
    };
    (0..1 << QUAD).map(entry).sum()
}

/// Four bits for each number of lanes that the first four may fill: where this lane gets its value from.
fn sources_when_closing_up(lane: u32) -> u32 {
    let entry = |filled: u32| {
        let source = if lane < filled {
            lane
        } else {
            lane - filled + QUAD
        };
        (source % (2 * QUAD)) << (4 * filled)
    };
    (0..=QUAD).map(entry).sum()
}
