//! Intervals of integers, which may be open at either end.

use super::Sign;

/// A bound of this size is no bound.
const INFINITY: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self {
        low: -INFINITY,
        high: INFINITY,
    };
    pub const NATURAL: Self = Self {
        low: 0,
        high: INFINITY,
    };

    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: low.max(-INFINITY),
            high: high.max(-INFINITY),
        }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    /// The values of an integer type.
    pub fn of_type(bits: u32, sign: Sign) -> Self {
        match sign {
            Sign::Signed => Self::new(sign.least(bits), sign.greatest(bits)),
            Sign::Unsigned if bits < 127 => Self::new(0, sign.greatest(bits)),
            Sign::Unsigned => Self::NATURAL,
        }
    }

    pub fn is_finite(self) -> bool {
        self.low.abs() < INFINITY && self.high.abs() < INFINITY
    }

    pub fn contains(self, other: Self) -> bool {
        other.is_finite() && self.low <= other.low && other.high <= self.high
    }

    pub fn intersect(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub fn add(self, other: Self) -> Self {
        let sum = |a: i128, b: i128, open: i128| {
            if a == open || b == open {
                open
            } else {
                a.saturating_add(b)
            }
        };
        Self::new(
            sum(self.low, other.low, -INFINITY),
            sum(self.high, other.high, INFINITY),
        )
    }

    pub fn mul(self, other: Self) -> Self {
        let scaled = |by: i128| {
            let [a, b] = [self.low, self.high].map(|end| end.saturating_mul(by));
            Self::new(a.min(b), a.max(b))
        };
        scaled(other.low).hull(scaled(other.high))
    }
}
