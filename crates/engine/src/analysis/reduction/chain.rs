//! Follows a header phi through one iteration.

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{Choice, Diamond};
use super::idiom::recognize;
use super::link::Link;
use crate::analysis::{Blocker, Flaw, ScalarLoop};
use crate::ir::{InstId, Op, Value};

pub struct Chain<'a> {
    pub scalar: &'a ScalarLoop<'a>,
    pub phi: InstId,
    pub next: InstId,
    /// The members that `next` depends on, in loop order.
    pub cycle: Vec<InstId>,
    /// Choices between two other values, by a condition that is a member.
    pub followers: Vec<InstId>,
    /// All that depends on the phi, in loop order.
    members: Vec<InstId>,
    is_member: FxHashSet<InstId>,
    /// The phis that a branch on a member decides.
    decided: FxHashMap<InstId, Choice>,
}

impl<'a> Chain<'a> {
    /// `None` if the phi's next value does not depend on the phi.
    pub fn follow(scalar: &'a ScalarLoop<'a>, phi: InstId) -> Option<Self> {
        let mut chain = Self {
            scalar,
            phi,
            next: scalar.next(phi).as_inst()?,
            cycle: Vec::new(),
            followers: Vec::new(),
            members: Vec::new(),
            is_member: FxHashSet::from_iter([phi]),
            decided: FxHashMap::default(),
        };
        for inst in scalar.insts().filter(|&inst| !scalar.is_header_phi(inst)) {
            chain.visit(inst);
        }
        chain.find_cycle();
        chain.cycle.contains(&chain.next).then_some(chain)
    }

    pub fn has(&self, value: &Value) -> bool {
        value
            .as_inst()
            .is_some_and(|inst| self.is_member.contains(&inst))
    }

    /// The choice that `inst` makes by a condition that is a member.
    pub fn choice(&self, inst: InstId) -> Option<Choice> {
        let select = Choice::of_select(&self.scalar.function[inst])
            .filter(|choice| self.has(&choice.condition));
        select.or_else(|| self.decided.get(&inst).cloned())
    }

    pub fn stores(&self) -> Vec<InstId> {
        self.members
            .iter()
            .copied()
            .filter(|&inst| matches!(self.scalar.function[inst].op, Op::Store(_)))
            .collect()
    }

    /// Nothing outside the cycle may act on a partial result, because a lane's is not the scalar loop's. Gives the
    /// stores of the running value, and whether a partial result is used after the loop.
    pub fn check_side_uses(&self) -> Result<(Vec<InstId>, bool), Blocker> {
        let scalar = self.scalar;
        let function = self.scalar.function;
        let used = |user| Blocker::PartialResultUsed {
            phi: self.phi,
            user,
            idiom: recognize(self, user),
        };
        let stores = self.stores();
        for &inst in &self.members {
            let is_harmless = match &function[inst].op {
                Op::CondBr => Diamond::under(scalar, inst).is_some(),
                Op::Store(_) => {
                    let last = &function[stores[stores.len() - 1]];
                    let address = &function[inst].operands[1];
                    !self.has(address)
                        && last.operands[0] == Value::Inst(self.next)
                        && last.operands[1] == *address
                }
                _ => scalar.may_speculate(inst),
            };
            if !is_harmless {
                return Err(used(inst));
            }
        }
        // A phi that gets a member over a backedge, this loop's or an inner one's, was passed before that was known.
        let mut phis = scalar
            .shape
            .blocks
            .iter()
            .flat_map(|&block| function.phis(block));
        let uses_member = |phi: InstId| {
            function[phi]
                .operands
                .iter()
                .any(|operand| self.has(operand))
        };
        if let Some(other) = phis.find(|&phi| !self.is_member.contains(&phi) && uses_member(phi)) {
            return Err(used(other));
        }
        let mut partial = self
            .members
            .iter()
            .chain([&self.phi])
            .filter(|&&inst| inst != self.next);
        Ok((stores, partial.any(|&inst| scalar.is_live_out(inst))))
    }

    /// An operation that keeps an ordered reduction from folding in one value for each lane.
    pub fn breaks_order(&self, links: &[Link]) -> Option<InstId> {
        let mut folds_before = FxHashMap::from_iter([(self.phi, 0)]);
        for (&inst, link) in self.cycle.iter().zip(links) {
            let operands = self.scalar.function[inst]
                .operands
                .iter()
                .filter(|operand| self.has(operand));
            // An operand that has not been seen comes round an inner loop.
            let counts = operands.map(|operand| folds_before.get(&operand.as_inst()?).copied());
            let folds = counts.map(|count| count.unwrap_or(2)).max().unwrap_or(0)
                + u32::from(matches!(link, Link::Fold(..)));
            if folds > 1 {
                return Some(inst);
            }
            folds_before.insert(inst, folds);
        }
        None
    }

    pub fn blocker(&self, inst: InstId, flaw: Flaw) -> Blocker {
        Blocker::NoReduction {
            phi: self.phi,
            inst,
            flaw,
        }
    }

    fn visit(&mut self, inst: InstId) {
        let function = self.scalar.function;
        let uses_member = function[inst]
            .operands
            .iter()
            .any(|operand| self.has(operand));
        let choice = self.choice(inst);
        let values = &function[inst].operands[usize::from(function[inst].op == Op::Select)..];
        if choice.is_some() && !values.iter().any(|value| self.has(value)) {
            self.followers.push(inst);
        } else if uses_member {
            self.members.push(inst);
            self.is_member.insert(inst);
            if let Some(diamond) = Diamond::under(self.scalar, inst) {
                let choices = function
                    .phis(diamond.join)
                    .map(|phi| (phi, diamond.choice(&function[phi])));
                self.decided
                    .extend(choices.filter(|(_, choice)| choice.if_true != choice.if_false));
            }
        }
    }

    fn find_cycle(&mut self) {
        let mut reached = FxHashSet::default();
        let mut pending = vec![self.next];
        while let Some(inst) = pending.pop() {
            if inst != self.phi && self.is_member.contains(&inst) && reached.insert(inst) {
                pending.extend(
                    self.scalar.function[inst]
                        .operands
                        .iter()
                        .filter_map(Value::as_inst),
                );
                pending.extend(
                    self.decided
                        .get(&inst)
                        .and_then(|choice| choice.condition.as_inst()),
                );
            }
        }
        self.cycle = self
            .members
            .iter()
            .copied()
            .filter(|inst| reached.contains(inst))
            .collect();
    }
}
