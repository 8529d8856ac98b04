//! Makes up one number. Most are small, so that people can follow them, and many lie at a threshold.

use super::roles::{Purpose, Role, Threshold};
use crate::interp::Val;
use crate::interp::ops::float::from_f64;
use crate::interp::value::scramble;
use crate::ir::Type;

/// After this many tries, the range of the numbers changes from one try to the next.
const PATIENCE: u32 = 8;

pub struct Draw<'r> {
    pub role: &'r Role,
    pub hash: u64,
    /// How often this iteration's data has been turned down.
    pub tries: u32,
    /// The value of the loop's limit.
    pub limit: i64,
    pub is_argument: bool,
    pub has_extremes: bool,
    pub has_signalling_nans: bool,
    /// Indices and strides are to bring different iterations to the same element.
    pub collides: bool,
    /// A start, a stride or a count is to be what callers mostly pass.
    pub is_usual: bool,
    /// The least value that is allowed, and the one after the greatest.
    pub range: Option<(i128, i128)>,
}

impl Draw<'_> {
    pub fn number(&self, ty: &Type) -> Val {
        match *ty {
            Type::Int(1) if self.is_usual && self.role.purpose == Purpose::Step => Val::bool(true),
            Type::Int(1) => Val::int(self.below(0, 2), 1),
            Type::Int(bits @ ..=128) => Val::int(self.within_range(self.integer(bits)), bits),
            Type::Float(kind) if self.has_signalling_nans && self.below(8, 8) == 0 => {
                let quiet = from_f64(kind, f64::NAN);
                let quiet_bit = 1 << quiet.trailing_zeros();
                Val::Bits(quiet - quiet_bit + 1)
            }
            Type::Float(kind) => Val::Bits(from_f64(kind, self.float())),
            _ => Val::Bits(0),
        }
    }

    /// Whether a pointer is null: only one that is compared with null ever is.
    pub fn is_null(&self) -> bool {
        !self.role.thresholds.is_empty() && self.below(0, 3) == 0
    }

    /// A number from 0 up to `bound`. Each `salt` gives another.
    fn below(&self, salt: u64, bound: u64) -> i128 {
        (scramble([self.hash, self.tries.into(), salt]) % bound).into()
    }

    fn pick<T: Copy>(&self, salt: u64, choices: &[T]) -> T {
        choices[self.below(salt, choices.len() as u64) as usize]
    }

    fn threshold(&self) -> Option<Threshold> {
        (!self.role.thresholds.is_empty() && self.below(1, 2) == 0)
            .then(|| self.pick(2, &self.role.thresholds))
    }

    fn is_extreme(&self) -> bool {
        self.has_extremes && self.below(3, 5) == 0
    }

    /// Narrow ranges make two values equal, and wide ones pass a bound that is an argument.
    fn small(&self) -> i128 {
        match self.tries {
            ..PATIENCE => self.below(4, 19) - 9,
            tries if tries % 2 == 0 => self.below(4, 3),
            _ => self.below(4, 199) - 99,
        }
    }

    fn integer(&self, bits: u32) -> i128 {
        match (&self.role.purpose, self.threshold()) {
            (Purpose::Limit, _) => self.limit.into(),
            (Purpose::Start, _) if self.is_usual => 0,
            (Purpose::Step | Purpose::Index, _) if self.is_usual => 1,
            (Purpose::OtherCount, _) if self.is_usual => 16,
            (Purpose::Start, _) => self.pick(4, &[0, 0, 1, 3]),
            (Purpose::Step, _) => self.pick(4, &[1, 1, 2, 3]),
            (Purpose::OtherCount, _) if self.is_argument => 3 + self.below(4, 6),
            (Purpose::OtherCount, _) => self.below(4, 7),
            (Purpose::Index, _) if self.collides && self.is_argument => {
                self.pick(4, &[-1, 1, 0, -2, 2])
            }
            (Purpose::Index, None) if self.collides => self.below(4, 3),
            (_, Some(Threshold::Int(threshold))) => {
                threshold.wrapping_add(self.pick(5, &[-2, -1, 0, 0, 0, 1, 2]))
            }
            (_, Some(Threshold::Float(threshold))) => {
                (threshold as i128).wrapping_add(self.below(5, 3) - 1)
            }
            (Purpose::Index, _) if self.is_argument => self.pick(4, &[1, 1, 0, 2, 3, 5, 8]),
            (Purpose::Index, _) => self.below(4, 12),
            _ if self.is_extreme() => {
                let most = i128::MAX >> (128 - bits);
                let any = self.below(6, u64::MAX);
                self.pick(7, &[most, !most, most / 2 + 1, !(most / 2), any, any])
            }
            _ => self.small(),
        }
    }

    fn within_range(&self, value: i128) -> i128 {
        match self.range {
            // The range may wrap, but it always holds its start.
            Some((start, end)) if start >= end && (end..start).contains(&value) => start,
            Some((start, end)) if start < end && !(start..end).contains(&value) => {
                start + value.rem_euclid(end.saturating_sub(start).min(16))
            }
            _ => value,
        }
    }

    fn float(&self) -> f64 {
        let nudge = self.pick(5, &[-1.5, -0.5, 0.0, 0.5, 1.5]);
        match self.threshold() {
            Some(Threshold::Float(threshold)) if !self.is_argument => threshold + nudge,
            Some(Threshold::Int(threshold)) if !self.is_argument => threshold as f64 + nudge,
            _ if self.is_extreme() => self.pick(
                6,
                &[-0.0, 0.0, f64::NAN, f64::INFINITY, -1e7, 1e7, 0.1, -0.3],
            ),
            _ if self.is_argument => self.small() as f64 / 8.0,
            _ => self.small() as f64 / 2.0,
        }
    }
}
