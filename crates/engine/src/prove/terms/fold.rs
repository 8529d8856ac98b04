//! Sums, products, minima and the like, as sorted lists of their parts.
//!
//! A reduction over lanes takes its elements in another order than the scalar loop does. A solver cannot see through
//! that for more than a few elements, but sorted, the two are the same term.

use std::rc::Rc;

use super::{FALSE, Fold, Node, TRUE, Term, Terms, all_ones, signed};

/// A constant, and parts with their factors.
pub type Parts = (u64, Vec<(Term, u64)>);

impl Fold {
    pub fn identity(self, width: u32) -> u64 {
        let sign = 1 << (width - 1);
        match self {
            Self::Add | Self::Or | Self::Xor | Self::Max { is_signed: false } => 0,
            Self::Mul => 1,
            Self::And | Self::Min { is_signed: false } => all_ones(width),
            Self::Min { is_signed: true } => sign - 1,
            Self::Max { is_signed: true } | Self::FloatAdd => sign,
            Self::FloatMul if width == 32 => 1f32.to_bits().into(),
            Self::FloatMul => 1f64.to_bits(),
        }
    }

    /// The value that decides the result by itself.
    fn absorbing(self, width: u32) -> Option<u64> {
        match self {
            Self::Mul | Self::And => Some(0),
            Self::Or => Some(all_ones(width)),
            Self::Min { is_signed } => Some(Self::Max { is_signed }.identity(width)),
            Self::Max { is_signed } => Some(Self::Min { is_signed }.identity(width)),
            Self::Add | Self::Xor | Self::FloatAdd | Self::FloatMul => None,
        }
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn compute(self, width: u32, a: u64, b: u64) -> u64 {
        let is_less = |is_signed| {
            if is_signed {
                signed(a, width) < signed(b, width)
            } else {
                a < b
            }
        };
        let singles = [a, b].map(|bits| f32::from_bits(bits as u32));
        let doubles = [a, b].map(f64::from_bits);
        let result = match self {
            Self::Add => a.wrapping_add(b),
            Self::Mul => a.wrapping_mul(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Min { is_signed } => [b, a][usize::from(is_less(is_signed))],
            Self::Max { is_signed } => [a, b][usize::from(is_less(is_signed))],
            Self::FloatAdd if width == 32 => (singles[0] + singles[1]).to_bits().into(),
            Self::FloatMul if width == 32 => (singles[0] * singles[1]).to_bits().into(),
            Self::FloatAdd => (doubles[0] + doubles[1]).to_bits(),
            Self::FloatMul => (doubles[0] * doubles[1]).to_bits(),
        };
        result & all_ones(width)
    }
}

impl Terms<'_> {
    pub fn fold(&mut self, op: Fold, first: Term, second: Term) -> Term {
        let width = self.width(first);
        if let (Some(a), Some(b)) = (self.value(first), self.value(second)) {
            return self.constant(op.compute(width, a, b), width);
        }
        self.fold_parts(
            op,
            width,
            (op.identity(width), vec![(first, 1), (second, 1)]),
        )
    }

    pub fn add(&mut self, first: Term, second: Term) -> Term {
        self.fold(Fold::Add, first, second)
    }

    pub fn add_constant(&mut self, term: Term, constant: u64) -> Term {
        let constant = self.like(term, constant);
        self.add(term, constant)
    }

    pub fn subtract(&mut self, first: Term, second: Term) -> Term {
        self.fold_parts(
            Fold::Add,
            self.width(first),
            (0, vec![(first, 1), (second, u64::MAX)]),
        )
    }

    pub fn scale(&mut self, term: Term, factor: u64) -> Term {
        self.fold_parts(Fold::Add, self.width(term), (0, vec![(term, factor)]))
    }

    /// A term as a fold of this kind, which may have only one part or none.
    pub fn parts(&self, op: Fold, term: Term) -> Parts {
        match self.node(term) {
            Node::Constant(value) => (*value, Vec::new()),
            Node::Fold(own, constant, parts) if *own == op => (*constant, parts.to_vec()),
            _ => (op.identity(self.width(term)), vec![(term, 1)]),
        }
    }

    pub fn fold_parts(&mut self, op: Fold, width: u32, (constant, parts): Parts) -> Term {
        if width == 1 {
            return self.fold_truths(op, constant, &parts);
        }
        let (constant, parts) = self.flatten(op, width, constant, parts);
        self.spend(parts.len() as u64 / 4);
        match parts[..] {
            [] => return self.constant(constant, width),
            _ if op.absorbing(width) == Some(constant) => return self.constant(constant, width),
            [(only, 1)] if constant == op.identity(width) => return only,
            _ if op == Fold::Mul && constant != 1 => {
                let product = self.fold_parts(op, width, (1, parts));
                return self.scale(product, constant);
            }
            _ => {}
        }
        let blended = op
            .is_bitwise()
            .then(|| self.deeper(|it| it.blend(op, constant, &parts)));
        blended
            .flatten()
            .unwrap_or_else(|| self.intern(Node::Fold(op, constant, Rc::from(parts)), width))
    }

    fn fold_truths(&mut self, op: Fold, constant: u64, parts: &[(Term, u64)]) -> Term {
        let start = if constant & 1 == 1 { TRUE } else { FALSE };
        let odd = parts.iter().filter(|part| part.1 & 1 == 1);
        odd.fold(start, |result, &(part, _)| {
            match (op.compute(1, 0, 1), op.compute(1, 1, 1)) {
                (0, _) => self.both(result, part),
                (_, 1) => self.either(result, part),
                _ => {
                    let opposite = self.not(part);
                    self.choose(result, opposite, part)
                }
            }
        })
    }

    fn flatten(
        &mut self,
        op: Fold,
        width: u32,
        mut constant: u64,
        items: Vec<(Term, u64)>,
    ) -> Parts {
        let mut parts = Vec::new();
        for (item, factor) in items {
            let (own, inner) = match (op, self.node(item).clone()) {
                // So that it makes no difference whether a count goes up by a mask's 1 or down by its -1.
                (Fold::Add, Node::Choice(truth, on, off))
                    if let (Some(on), Some(off)) = (self.value(on), self.value(off)) =>
                {
                    let [one, zero] = [1, 0].map(|value| self.constant(value, width));
                    let bit = self.intern(Node::Choice(truth, one, zero), width);
                    (off, vec![(bit, on.wrapping_sub(off))])
                }
                (Fold::Mul, Node::Fold(Fold::Add, 0, scaled)) if let [(part, by)] = scaled[..] => {
                    (by, self.parts(op, part).1)
                }
                _ => self.parts(op, item),
            };
            constant = op.compute(width, constant, own.wrapping_mul(factor) & all_ones(width));
            parts.extend(
                inner
                    .into_iter()
                    .map(|(part, by)| (part, by.wrapping_mul(factor))),
            );
        }
        parts.sort();
        match op {
            Fold::Add | Fold::Xor => {
                parts.dedup_by(|later, earlier| {
                    let is_same = later.0 == earlier.0;
                    earlier.1 = earlier.1.wrapping_add(if is_same { later.1 } else { 0 });
                    is_same
                });
                let kept = if op == Fold::Add { all_ones(width) } else { 1 };
                parts.iter_mut().for_each(|part| part.1 &= kept);
                parts.retain(|part| part.1 != 0);
            }
            Fold::Mul | Fold::FloatAdd | Fold::FloatMul => {}
            Fold::And | Fold::Or | Fold::Min { .. } | Fold::Max { .. } => parts.dedup(),
        }
        (constant, parts)
    }

    /// Sees the select in `(mask & a) | (~mask & b)`, where a mask is all ones or all zeros.
    fn blend(&mut self, op: Fold, constant: u64, parts: &[(Term, u64)]) -> Option<Term> {
        let width = self.width(parts[0].0);
        let choice = |part: &(Term, u64)| match *self.node(part.0) {
            Node::Choice(truth, on, off) => Some((truth, [on, off].map(|arm| self.value(arm)))),
            _ => None,
        };
        let is_mask = |arms: [Option<u64>; 2]| {
            arms.contains(&Some(0)) && arms.contains(&Some(all_ones(width)))
        };
        let choices: Vec<_> = parts.iter().map(choice).collect();
        let truth = match choices[..] {
            [Some((truth, [Some(_), Some(_)]))] => truth,
            [Some((first, _)), Some((second, _))] if first == second => first,
            _ => {
                choices
                    .iter()
                    .flatten()
                    .find(|it| op != Fold::Xor && is_mask(it.1))?
                    .0
            }
        };
        let [on, off] = [true, false].map(|holds| {
            let arm = |&(part, factor): &(Term, u64)| match *self.node(part) {
                Node::Choice(own, on, off) if own == truth => {
                    (if holds { on } else { off }, factor)
                }
                _ => (part, factor),
            };
            let parts = parts.iter().map(arm).collect();
            self.fold_parts(op, width, (constant, parts))
        });
        Some(self.select(truth, on, off))
    }

    /// `m ? s + x : s` is `s + (m ? x : 0)`.
    pub(super) fn factor(&mut self, truth: Term, on: Term, off: Term) -> Option<Term> {
        let width = self.width(on);
        let op_of = |term| match self.node(term) {
            Node::Fold(op, ..) => Some(*op),
            _ => None,
        };
        let (op, [first, second], common) = [op_of(on), op_of(off)]
            .into_iter()
            .flatten()
            .find_map(|op| {
                let mut sides = [on, off].map(|arm| self.parts(op, arm));
                let common = take_common(op, width, &mut sides);
                (common != (op.identity(width), Vec::new())).then_some((op, sides, common))
            })?;
        let [on, off] = [first, second].map(|rest| self.fold_parts(op, width, rest));
        let (constant, mut parts) = common;
        parts.push((self.select(truth, on, off), 1));
        Some(self.fold_parts(op, width, (constant, parts)))
    }

    /// Takes what two terms have in common out of both, if one of them is a fold.
    pub fn without_common(&self, terms: [Term; 2]) -> Option<(Fold, [Parts; 2])> {
        let op = terms.iter().find_map(|&term| match self.node(term) {
            Node::Fold(op, ..) => Some(*op),
            _ => None,
        })?;
        let mut sides = terms.map(|term| self.parts(op, term));
        take_common(op, self.width(terms[0]), &mut sides);
        Some((op, sides))
    }
}

fn take_common(op: Fold, width: u32, [first, second]: &mut [Parts; 2]) -> Parts {
    let mut constant = op.identity(width);
    if op == Fold::Add {
        constant = std::mem::take(&mut second.0);
        first.0 = first.0.wrapping_sub(constant) & all_ones(width);
    } else if first.0 == second.0 {
        first.0 = constant;
        std::mem::swap(&mut second.0, &mut constant);
    }
    let mut common = Vec::new();
    let mut others = std::mem::take(&mut second.1).into_iter().peekable();
    first.1.retain(|part| {
        second
            .1
            .extend(std::iter::from_fn(|| others.next_if(|other| other < part)));
        let shared = others.next_if_eq(part);
        common.extend(shared);
        shared.is_none()
    });
    second.1.extend(others);
    (constant, common)
}
