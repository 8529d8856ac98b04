//! Comparisons, shifts, divisions, and the taking apart and putting together of words.

use super::{FALSE, Fold, Node, TRUE, Term, Terms, Test, all_ones, signed};
use crate::ir::BinaryOp;

impl Terms<'_> {
    pub fn equal(&mut self, first: Term, second: Term) -> Term {
        self.test(Test::Equal, first, second)
    }

    pub fn equals(&mut self, term: Term, value: u64) -> Term {
        let constant = self.like(term, value);
        self.equal(term, constant)
    }

    pub fn less(&mut self, is_signed: bool, first: Term, second: Term) -> Term {
        self.test(Test::Less { is_signed }, first, second)
    }

    pub fn test(&mut self, test: Test, mut first: Term, mut second: Term) -> Term {
        let is_symmetric = matches!(
            test,
            Test::Equal
                | Test::FloatEqual
                | Test::Overflows {
                    op: BinaryOp::Add | BinaryOp::Mul,
                    ..
                }
        );
        let rank = |term: Term| (self.value(term).is_some(), term);
        if is_symmetric && rank(first) > rank(second) {
            (first, second) = (second, first);
        }
        if let Some(&known) = self.tests.get(&(test, first, second)) {
            return known;
        }
        let simpler = match (self.value(first), self.value(second)) {
            (Some(_), Some(_)) => None,
            _ => self.simplify_test(test, first, second),
        };
        let result = simpler.unwrap_or_else(|| self.make(Node::Test(test, first, second), 1));
        self.tests.insert((test, first, second), result);
        result
    }

    fn simplify_test(&mut self, test: Test, first: Term, second: Term) -> Option<Term> {
        let width = self.width(first);
        let known = match test {
            Test::Equal => self.simplify_equal(first, second),
            Test::Less { is_signed } => self.simplify_less(is_signed, first, second),
            Test::Overflows { op, is_signed } => {
                let size = |term| {
                    if is_signed {
                        self.magnitude(term)
                    } else {
                        self.traits(term).most.into()
                    }
                };
                let greatest = match op {
                    BinaryOp::Mul => size(first) * size(second),
                    _ => size(first) + size(second),
                };
                let fits = greatest <= u128::from(all_ones(width) >> u32::from(is_signed))
                    && (is_signed || op != BinaryOp::Sub);
                let is_neutral = self.value(second) == Some(0);
                (fits || is_neutral).then_some(FALSE)
            }
            Test::FloatEqual | Test::FloatLess => None,
        };
        known
            .or_else(|| self.by_cases(test, first, second))
            .or_else(|| match (self.value(first), self.value(second)) {
                (Some(_), _) => self.lift_test(second, &|it, arm| it.test(test, first, arm)),
                (_, Some(_)) => self.lift_test(first, &|it, arm| it.test(test, arm, second)),
                _ => None,
            })
    }

    fn simplify_equal(&mut self, first: Term, second: Term) -> Option<Term> {
        if first == second {
            return Some(TRUE);
        }
        if self.value(second) > Some(self.traits(first).most) {
            return Some(FALSE);
        }
        let [(a, these), (b, those)] = [first, second].map(|it| self.parts(Fold::Add, it));
        if these == those {
            return Some(if a == b { TRUE } else { FALSE });
        }
        let Node::Concat(high, low) = *self.node(first) else {
            return None;
        };
        let value = self.value(second)?;
        self.deeper(|it| {
            let high = it.equals(high, value >> it.width(low));
            let low = it.equals(low, value);
            Some(it.and(high, low))
        })
    }

    fn simplify_less(&mut self, is_signed: bool, first: Term, second: Term) -> Option<Term> {
        let width = self.width(first);
        let greatest = Fold::Min { is_signed }.identity(width);
        let least = Fold::Max { is_signed }.identity(width);
        match (self.value(first), self.value(second)) {
            _ if first == second => Some(FALSE),
            (Some(value), _) if value == greatest => Some(FALSE),
            (_, Some(value)) if value == least => Some(FALSE),
            // So that `x > 0` and `x >= 1` are one atom.
            (Some(value), _) => {
                let next = self.like(first, value.wrapping_add(1));
                let at_most = self.less(is_signed, second, next);
                Some(self.not(at_most))
            }
            (_, Some(0)) => Some(self.slice(first, width - 1, 1)),
            (_, Some(value)) if value <= greatest && self.traits(first).most < value => Some(TRUE),
            _ => None,
        }
    }

    /// No value of the term is further from 0, if it is read with a sign.
    pub fn magnitude(&self, term: Term) -> u128 {
        self.magnitude_within(term, 3)
    }

    fn magnitude_within(&self, term: Term, depth: u32) -> u128 {
        let width = self.width(term);
        let of = |operand| self.magnitude_within(operand, depth - 1);
        let absolute = |value| u128::from(signed(value, width).unsigned_abs());
        let bound = match *self.node(term) {
            Node::Constant(value) => absolute(value),
            _ if depth == 0 => u128::MAX,
            Node::SignExtend(narrow) => of(narrow),
            Node::Choice(_, on, off) => of(on).max(of(off)),
            Node::Fold(Fold::Add, constant, ref parts) if parts.len() <= 8 => {
                let sizes = parts
                    .iter()
                    .map(|&(part, factor)| of(part) * absolute(factor));
                sizes.fold(absolute(constant), u128::saturating_add)
            }
            _ => u128::MAX,
        };
        bound
            .min(self.traits(term).most.into())
            .min(1 << (width - 1))
    }

    /// A shift or a division. What it gives where IR gives poison or traps is of no account.
    pub fn binary(&mut self, op: BinaryOp, first: Term, second: Term) -> Term {
        let width = self.width(first);
        let simpler = self.value(second).and_then(|by| match op {
            BinaryOp::Shl if by < width.into() => Some(self.scale(first, 1 << by)),
            BinaryOp::LShr | BinaryOp::AShr if by < width.into() => {
                let kept = self.slice(first, by as u32, width - by as u32);
                Some(self.resize(kept, width, op == BinaryOp::AShr))
            }
            BinaryOp::UDiv if by.is_power_of_two() => {
                let distance = self.like(first, by.ilog2().into());
                Some(self.binary(BinaryOp::LShr, first, distance))
            }
            BinaryOp::URem if by.is_power_of_two() => {
                let low = self.like(first, by - 1);
                Some(self.fold(Fold::And, first, low))
            }
            BinaryOp::SDiv if by == 1 => Some(first),
            BinaryOp::SRem if by == 1 => Some(self.like(first, 0)),
            _ => None,
        });
        simpler.unwrap_or_else(|| self.make(Node::Binary(op, first, second), width))
    }

    pub fn resize(&mut self, term: Term, width: u32, keeps_sign: bool) -> Term {
        let own = self.width(term);
        if width <= own {
            return self.slice(term, 0, width);
        }
        if !keeps_sign || self.traits(term).most >> (own - 1) == 0 {
            let zeros = self.constant(0, width - own);
            return self.concat(zeros, term);
        }
        if own == 1 {
            let [on, off] = [u64::MAX, 0].map(|value| self.constant(value, width));
            return self.select(term, on, off);
        }
        if let Node::SignExtend(narrow) = *self.node(term) {
            return self.make(Node::SignExtend(narrow), width);
        }
        self.lift(term, |it, arm| it.resize(arm, width, true))
            .unwrap_or_else(|| self.make(Node::SignExtend(term), width))
    }

    pub fn concat(&mut self, high: Term, low: Term) -> Term {
        let width = self.width(high) + self.width(low);
        self.deeper(|it| it.simplify_concat(high, low, width))
            .unwrap_or_else(|| self.make(Node::Concat(high, low), width))
    }

    fn simplify_concat(&mut self, high: Term, low: Term, width: u32) -> Option<Term> {
        let low_width = self.width(low);
        match (self.node(high).clone(), self.node(low).clone()) {
            (Node::Slice(whole, above), Node::Slice(same, start)) => (whole == same
                && above == start + low_width)
                .then(|| self.slice(whole, start, width)),
            (Node::Constant(value), Node::Branch(..)) => {
                let [on, off] = [1, 0].map(|bit| self.constant(value << 1 | bit, width));
                Some(self.select(low, on, off))
            }
            (Node::Constant(0), Node::Concat(zeros, narrow)) if self.value(zeros) == Some(0) => {
                Some(self.resize(narrow, width, false))
            }
            (Node::Constant(0), Node::Fold(Fold::Add, constant, parts)) => {
                (self.greatest_sum(constant, &parts) < all_ones(low_width)).then(|| {
                    let wide = parts
                        .iter()
                        .map(|it| (self.resize(it.0, width, false), it.1));
                    let wide = wide.collect();
                    self.fold_parts(Fold::Add, width, (constant, wide))
                })
            }
            (Node::Constant(_), _) => self.lift(low, |it, arm| it.concat(high, arm)),
            _ => None,
        }
    }

    /// `width` bits, from bit `low` up.
    pub fn slice(&mut self, term: Term, low: u32, width: u32) -> Term {
        let own = self.width(term);
        if width == own {
            return term;
        }
        if let Some(value) = self
            .value(term)
            .or((self.traits(term).most >> low == 0).then_some(0))
        {
            return self.constant(value >> low, width);
        }
        if let Some(&known) = self.slices.get(&(term, low, width)) {
            return known;
        }
        let result = self
            .deeper(|it| it.simplify_slice(term, low, width))
            .unwrap_or_else(|| {
                if low < own - 1 {
                    return self.make(Node::Slice(term, low), width);
                }
                let zero = self.like(term, 0);
                self.make(Node::Test(Test::Less { is_signed: true }, term, zero), 1)
            });
        self.slices.insert((term, low, width), result);
        result
    }

    fn simplify_slice(&mut self, term: Term, low: u32, width: u32) -> Option<Term> {
        Some(match self.node(term).clone() {
            Node::Slice(whole, start) => self.slice(whole, start + low, width),
            Node::Concat(high, below) => {
                let border = self.width(below);
                if low >= border {
                    self.slice(high, low - border, width)
                } else if low + width <= border {
                    self.slice(below, low, width)
                } else {
                    let high = self.slice(high, 0, low + width - border);
                    let below = self.slice(below, low, border - low);
                    self.concat(high, below)
                }
            }
            Node::SignExtend(narrow) => {
                let own = self.width(narrow);
                let start = low.min(own - 1);
                let kept = self.slice(narrow, start, width.min(own - start));
                self.resize(kept, width, true)
            }
            Node::Choice(truth, on, off) => {
                let [on, off] = [on, off].map(|arm| self.slice(arm, low, width));
                self.select(truth, on, off)
            }
            Node::Fold(op, constant, parts)
                if op.is_bitwise() || (low == 0 && matches!(op, Fold::Add | Fold::Mul)) =>
            {
                let parts = parts.iter().map(|it| (self.slice(it.0, low, width), it.1));
                let parts = parts.collect();
                self.fold_parts(op, width, (constant >> low & all_ones(width), parts))
            }
            _ => return None,
        })
    }
}
