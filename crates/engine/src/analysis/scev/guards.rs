//! Learns from the branches and the assumptions on the way to the loop. They are what makes
//! `(1 smax %n) - 1` simply `%n - 1`.

use std::iter::successors;

use super::{Atom, Interval, Poly, Scev, Sign};
use crate::analysis::conditions::{Comparison, conjuncts};
use crate::ir::{BlockId, IntPredicate, Op};
use crate::order::Order;

/// How many dominators of the loop are looked at, and how many of their comparisons.
const MAX_GUARDS: usize = 32;

impl Scev<'_> {
    /// Takes for granted that `block` is reached. Only what is invariant is kept.
    pub fn learn_guards(&mut self, block: BlockId) {
        let body = self.body;
        let function = self.body.function;
        let mut guards = Vec::new();
        for block in successors(Some(block), |&block| body.dominators.idom(block)).take(MAX_GUARDS)
        {
            for inst in function[block].insts.iter().map(|&inst| &function[inst]) {
                if inst
                    .op
                    .intrinsic()
                    .is_some_and(|intrinsic| intrinsic.name == "assume")
                {
                    guards.extend(
                        inst.operands
                            .first()
                            .into_iter()
                            .flat_map(|holds| conjuncts(body, holds, true)),
                    );
                }
            }
            if let [from] = *body.cfg.predecessors(block)
                && let branch = &function[function.terminator(from)]
                && branch.op == Op::CondBr
                && branch.blocks[0] != branch.blocks[1]
            {
                guards.extend(conjuncts(
                    body,
                    &branch.operands[0],
                    branch.blocks[0] == block,
                ));
            }
        }
        guards.truncate(MAX_GUARDS);
        // Signed bounds first: with them, the unsigned reading of a value is often the value itself.
        guards.order_by_key(|guard| {
            (
                !guard.predicate.is_signed(),
                guard.right.as_const().is_none(),
            )
        });
        for guard in &guards {
            self.learn(guard);
            self.forget_answers();
        }
    }

    fn learn(
        &mut self,
        Comparison {
            predicate,
            left,
            right,
        }: &Comparison,
    ) -> Option<()> {
        use IntPredicate::*;
        let a = self.of(left)?;
        let b = self.of(right)?;
        let is_plain = self.body.is_plain_number(self.body.function.type_of(left));
        if !is_plain || a.bits() > 64 || !self.is_invariant(&a) || !self.is_invariant(&b) {
            return None;
        }
        self.vouch_for(&a);
        self.vouch_for(&b);
        if *predicate == Ne {
            self.learn_unequal(&a, &b);
            return Some(());
        }
        let sign = Sign::of(*predicate);
        let by_flags = self.exact(right, sign)?.sub(&self.exact(left, sign)?);
        let by_bits = self.lift(&b, sign).sub(&self.lift(&a, sign));
        for gap in [by_flags, by_bits] {
            match predicate {
                Ult | Slt => self.learn_natural(gap.plus(-1)),
                Ule | Sle => self.learn_natural(gap),
                Ugt | Sgt => self.learn_natural(gap.times(-1).plus(-1)),
                Uge | Sge => self.learn_natural(gap.times(-1)),
                Eq | Ne => {
                    self.learn_natural(gap.times(-1));
                    self.learn_natural(gap);
                }
            }
        }
        Some(())
    }

    fn learn_unequal(&mut self, a: &Poly, b: &Poly) {
        for (a, b) in [(a, b), (b, a)] {
            for (sign, at_most) in [
                (Sign::Signed, IntPredicate::Sle),
                (Sign::Unsigned, IntPredicate::Ule),
            ] {
                if self.proves(at_most, a, b) {
                    let gap = self.lift(b, sign).sub(&self.lift(a, sign));
                    self.learn_natural(gap.plus(-1));
                }
            }
            let gap = self.lift(&b.sub(a), Sign::Unsigned);
            self.learn_natural(gap.plus(-1));
        }
    }

    /// Records that an exact polynomial is not negative.
    fn learn_natural(&mut self, fact: Poly) {
        let Some((atom, scale)) = fact.as_multiple() else {
            if !fact.terms().is_empty() && !self.facts.contains(&fact) {
                self.facts.push(fact);
            }
            return;
        };
        let limit = fact.offset().div_euclid(scale.saturating_abs());
        let bounds = if scale > 0 {
            Interval {
                low: limit.saturating_neg(),
                ..Interval::ALL
            }
        } else {
            Interval::new(Interval::ALL.low, limit)
        };
        self.narrow(atom, bounds);
        // Where the sign bit is clear, both readings of a value agree.
        if let Atom::Extended(Sign::Unsigned, inner) = self.atom(atom)
            && let Some(value) = inner.as_atom()
            && let signed = Interval::of_type(inner.bits(), Sign::Signed)
            && signed.contains(self.data(atom).bounds)
            && signed.contains(self.data(value).bounds)
        {
            self.narrow(value, self.data(atom).bounds);
        }
    }
}
