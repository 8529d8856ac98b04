//! What masks mean, as Boolean functions of the conditions that they are made from.
//!
//! Poison plays no part here: `logical-and` is `and`, and `freeze` changes nothing. Conditions are independent, but
//! for two things: a comparison is the opposite of its negation, and a value equals at most one constant.

use std::cell::OnceCell;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bdd::{Bdd, Bdds, Literal};
use super::{Kind, PhiRole, Plan, Role, ValueId};
use crate::ir::{BinaryOp, IntPredicate, Op, Type, Value};
use crate::order::Ordered;

/// The largest function in which contradictions between conditions are looked for, in nodes.
const MAX_NODES: usize = 20_000;

/// What a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Compare(IntPredicate, ValueId, ValueId),
    Other(ValueId),
}

/// Each answer is `None` if it takes more than the budget.
pub struct MaskLogic<'p> {
    plan: &'p Plan,
    pub bdds: Bdds,
    conditions: IndexSet<Condition, FxBuildHasher>,
    known: FxHashMap<ValueId, Option<Bdd>>,
    /// How many values may be looked at.
    most_values: usize,
    has_kept_branches: OnceCell<bool>,
}

impl<'p> MaskLogic<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self::within(plan, usize::MAX)
    }

    pub fn within(plan: &'p Plan, most_values: usize) -> Self {
        Self {
            plan,
            bdds: Bdds::default(),
            conditions: IndexSet::default(),
            known: FxHashMap::default(),
            most_values,
            has_kept_branches: OnceCell::new(),
        }
    }

    /// The meaning of a mask, also of one that has been removed. No mask is all true.
    pub fn of(&mut self, mask: impl Into<Option<ValueId>>) -> Option<Bdd> {
        let Some(mask) = mask.into().map(|mask| self.resolve(mask)) else {
            return Some(Bdd::TRUE);
        };
        let mut pending = vec![mask];
        while let Some(&value) = pending.last() {
            if self.known.len() + pending.len() > self.most_values {
                return None;
            }
            let inputs = self.inputs(value);
            if self.known.contains_key(&value) {
                pending.pop();
            } else if let Some(&input) = inputs.iter().find(|input| !self.known.contains_key(input))
            {
                pending.push(input);
            } else {
                let inputs = inputs
                    .iter()
                    .map(|input| self.known[input])
                    .collect::<Option<Vec<_>>>();
                let meaning = inputs.and_then(|inputs| self.combine(value, &inputs));
                self.known.insert(value, meaning);
            }
        }
        self.known[&mask]
    }

    /// Gives a value a meaning that its operands do not show. Nothing that uses it may have been asked for yet.
    pub fn define(&mut self, value: ValueId, meaning: Bdd) {
        self.known.insert(value, Some(meaning));
    }

    /// Whether every lane that is on in `mask` is on in `other`.
    pub fn implies(&mut self, mask: Option<ValueId>, other: Option<ValueId>) -> Option<bool> {
        let mask = self.of(mask)?;
        let other = self.of(other)?;
        let only_first = self.bdds.without(mask, other)?;
        Some(self.witness(only_first)?.is_none())
    }

    /// Values of the conditions that can occur together and make `function` true, if there are any.
    pub fn witness(&mut self, function: Bdd) -> Option<Option<Vec<Literal>>> {
        let possible = self.possible(&self.bdds.support(function, MAX_NODES)?)?;
        let function = self.bdds.and(function, possible)?;
        Some(self.bdds.witness(function))
    }

    /// The values of these variables in which nothing equals two constants.
    pub fn possible(&mut self, variables: &[usize]) -> Option<Bdd> {
        let equalities = variables
            .iter()
            .filter_map(|&variable| match self.conditions[variable] {
                Condition::Compare(
                    predicate @ (IntPredicate::Eq | IntPredicate::Ne),
                    value,
                    constant,
                ) => self
                    .constant(constant)
                    .map(|_| (value, (variable, predicate == IntPredicate::Eq))),
                _ => None,
            });
        let mut possible = Bdd::TRUE;
        for (_, cases) in equalities.into_group_map().into_iter().ordered() {
            let mut none = Bdd::TRUE;
            let mut at_most_one = Bdd::TRUE;
            for case in cases {
                let case = self.bdds.literal(case);
                at_most_one = self.bdds.select(case, none, at_most_one)?;
                none = self.bdds.without(none, case)?;
            }
            possible = self.bdds.and(possible, at_most_one)?;
        }
        Some(possible)
    }

    pub fn compare(&mut self, predicate: IntPredicate, left: ValueId, right: ValueId) -> Bdd {
        let left = self.resolve(left);
        let right = self.resolve(right);
        if self.constant(left).is_some() && self.constant(right).is_none() {
            return self.compare(predicate.swapped(), right, left);
        }
        let literal = match self.conditions.get_index_of(&Condition::Compare(
            predicate.negated(),
            left,
            right,
        )) {
            Some(opposite) => (opposite, false),
            None => (
                self.conditions
                    .insert_full(Condition::Compare(predicate, left, right))
                    .0,
                true,
            ),
        };
        self.bdds.literal(literal)
    }

    pub fn condition(&self, variable: usize) -> Condition {
        self.conditions[variable]
    }

    /// The masks and conditions that a value joins. A condition has none.
    pub fn inputs(&self, value: ValueId) -> Vec<ValueId> {
        let recipe = &self.plan[value];
        let is_logic = match recipe.kind {
            Kind::Op(Op::Binary(op)) => matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor),
            Kind::Not | Kind::LogicalAnd | Kind::Blend | Kind::Op(Op::Select) => true,
            _ => false,
        };
        let operands = if is_logic && recipe.ty == Type::BOOL {
            recipe.operands.as_slice()
        } else {
            &[]
        };
        operands
            .iter()
            .map(|&operand| self.resolve(operand))
            .collect()
    }

    /// The last value to have taken the place of this one, looking through `freeze` and the phis of skipped blocks.
    pub fn resolve(&self, mut value: ValueId) -> ValueId {
        loop {
            value = match (self.plan.values.replacements[value], &self.plan[value]) {
                (Some(new), _)
                    if self.plan.block_of(value).is_none() && !self.plan.is_live_in(value) =>
                {
                    new
                }
                (_, recipe) if recipe.op() == Some(&Op::Freeze) => recipe.operand(Role::Value),
                // Behind a branch that is kept, masks leave its condition out, and only the phi puts it back.
                (_, recipe)
                    if recipe.phi_role() == Some(PhiRole::Skipped) && !self.has_kept_branches() =>
                {
                    let ran = recipe
                        .operands
                        .iter()
                        .find(|&&operand| !self.is_filler(operand));
                    *ran.unwrap_or(&recipe.operands[0])
                }
                _ => return value,
            };
        }
    }

    fn has_kept_branches(&self) -> bool {
        *self
            .has_kept_branches
            .get_or_init(|| self.plan.has_kept_branches())
    }

    /// Whether a value is what a skipped block leaves.
    fn is_filler(&self, value: ValueId) -> bool {
        let is_poison = self.plan.ir_value(value).is_some_and(Value::is_poison);
        is_poison || (self.plan[value].ty == Type::BOOL && self.constant(value) == Some(0))
    }

    fn constant(&self, value: ValueId) -> Option<u128> {
        self.plan.ir_value(value).and_then(Value::as_unsigned)
    }

    fn combine(&mut self, value: ValueId, inputs: &[Bdd]) -> Option<Bdd> {
        let recipe = &self.plan[value];
        match (&recipe.kind, inputs) {
            (Kind::Not, &[a]) => self.bdds.not(a),
            (Kind::LogicalAnd | Kind::Op(Op::Binary(BinaryOp::And)), &[a, b]) => {
                self.bdds.and(a, b)
            }
            (Kind::Op(Op::Binary(BinaryOp::Or)), &[a, b]) => self.bdds.or(a, b),
            (Kind::Op(Op::Binary(BinaryOp::Xor)), &[a, b]) => self.bdds.xor(a, b),
            (Kind::Op(Op::Select), &[condition, a, b]) => self.bdds.select(condition, a, b),
            // What no mask picks is poison, so the first value may as well fill it.
            (Kind::Blend, &[first, ..]) => {
                let mut arms = inputs[2 - inputs.len() % 2..].iter().tuples();
                arms.try_fold(first, |earlier, (&value, &mask)| {
                    self.bdds.select(mask, value, earlier)
                })
            }
            (&Kind::Op(Op::ICmp(predicate)), _) => Some(self.compare(
                predicate,
                recipe.operand(Role::Left),
                recipe.operand(Role::Right),
            )),
            _ if let Some(bit) = self.constant(value) => {
                Some(if bit == 0 { Bdd::FALSE } else { Bdd::TRUE })
            }
            _ => {
                let variable = self.conditions.insert_full(Condition::Other(value)).0;
                Some(self.bdds.literal((variable, true)))
            }
        }
    }
}
