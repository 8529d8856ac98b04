//! A mask as a formula over the loop's conditions: as the plan builds it, and as short as it can be made.

use itertools::Itertools;

use super::terms::{Term, Terms};
use crate::ir::{BinaryOp, Function, Op};
use crate::order::Ordered;
use crate::vplan::bdd::Literal;
use crate::vplan::mask_logic::{Condition, MaskLogic};
use crate::vplan::{Kind, Plan, ValueId};

/// The most operations that a formula spells out. Beyond them, masks go by their names.
const MAX_OPERATIONS: u32 = 16;
/// The most conditions, and the most nodes, of a formula that is simplified.
const MAX_CONDITIONS: usize = 10;
const MAX_NODES: usize = 64;

pub struct Formulas<'a> {
    plan: &'a Plan,
    pub logic: MaskLogic<'a>,
    pub terms: Terms<'a>,
}

/// A formula, and the connective at its top, if it has one.
struct Formula(Term, Option<char>);

impl<'a> Formulas<'a> {
    pub fn new(plan: &'a Plan, function: &'a Function) -> Self {
        Self {
            plan,
            logic: MaskLogic::new(plan),
            terms: Terms::new(plan, function),
        }
    }

    pub fn built(&self, mask: ValueId) -> String {
        self.spell(self.logic.resolve(mask), &mut { MAX_OPERATIONS })
            .0
            .text
    }

    pub fn simplified(&mut self, mask: ValueId) -> String {
        let built = self.built(mask);
        self.shortest(mask)
            .filter(|shortest| shortest.chars().count() < built.chars().count())
            .unwrap_or(built)
    }

    pub fn variable(&self, variable: usize) -> Term {
        let header = self
            .plan
            .masks
            .header
            .map(|mask| &self.plan[self.logic.resolve(mask)]);
        match self.logic.condition(variable) {
            Condition::Compare(_, left, right)
                if header.is_some_and(|header| header.operands[..] == [left, right]) =>
            {
                in_range()
            }
            Condition::Compare(predicate, left, right) => {
                self.terms.comparison(predicate, left, right)
            }
            Condition::Other(value) => self.condition(value),
        }
    }

    fn condition(&self, value: ValueId) -> Term {
        let header = self.plan.masks.header.map(|mask| self.logic.resolve(mask));
        let original = self.plan[value].origin.unwrap_or(value);
        if header == Some(original) {
            in_range()
        } else {
            self.terms.of_value(value)
        }
    }

    fn spell(&self, value: ValueId, budget: &mut u32) -> Formula {
        let inputs = self.logic.inputs(value);
        if inputs.is_empty() {
            return Formula(self.condition(value), None);
        }
        let constant = |position: usize| self.plan.ir_value(inputs[position])?.as_unsigned();
        let (connective, operands) = match self.plan[value].kind {
            _ if *budget == 0 => return Formula(Term::simple(self.terms.of_recipe(value)), None),
            Kind::Not => ('¬', vec![inputs[0]]),
            Kind::Op(Op::Binary(BinaryOp::Xor)) if constant(1) == Some(1) => ('¬', vec![inputs[0]]),
            Kind::Op(Op::Binary(BinaryOp::Xor)) => ('⊕', inputs),
            Kind::LogicalAnd | Kind::Op(Op::Binary(BinaryOp::And)) => ('∧', inputs),
            Kind::Op(Op::Binary(BinaryOp::Or)) => ('∨', inputs),
            Kind::Op(Op::Select) if constant(2) == Some(0) => ('∧', vec![inputs[0], inputs[1]]),
            Kind::Op(Op::Select) if constant(1) == Some(1) => ('∨', vec![inputs[0], inputs[2]]),
            _ => return Formula(self.terms.of_value(value), Some('?')),
        };
        *budget -= 1;
        join(
            connective,
            operands
                .into_iter()
                .map(|operand| self.spell(operand, budget))
                .collect(),
        )
    }

    /// The mask as a short sum of products, unless it has too many conditions.
    pub fn products(&mut self, mask: ValueId) -> Option<Vec<Vec<Literal>>> {
        let function = self.logic.of(mask)?;
        let variables = self
            .logic
            .bdds
            .support(function, MAX_NODES)
            .filter(|it| it.len() <= MAX_CONDITIONS)?;
        let possible = self.logic.possible(&variables)?;
        let bdds = &mut self.logic.bdds;
        let impossible = bdds.not(possible)?;
        let least = bdds.and(function, possible)?;
        let most = bdds.or(function, impossible)?;
        Some(bdds.cover(least, most)?.0)
    }

    /// A sum of products, with what all of them share taken out.
    fn shortest(&mut self, mask: ValueId) -> Option<String> {
        let products = self.products(mask)?;
        let Some(first) = products.first() else {
            return Some("false".into());
        };
        let shared = first
            .iter()
            .copied()
            .filter(|it| products.iter().all(|product| product.contains(it)))
            .collect_vec();
        let own = |product: &Vec<Literal>| {
            join(
                '∧',
                product
                    .iter()
                    .filter(|it| !shared.contains(it))
                    .map(|&it| self.literal(it))
                    .collect(),
            )
        };
        let sum =
            (products.len() > 1).then(|| join('∨', products.iter().ordered().map(own).collect()));
        Some(
            join(
                '∧',
                shared
                    .iter()
                    .map(|&it| self.literal(it))
                    .chain(sum)
                    .collect(),
            )
            .0
            .text,
        )
    }

    fn literal(&self, (variable, value): Literal) -> Formula {
        let condition = Formula(self.variable(variable), None);
        if value {
            condition
        } else {
            join('¬', vec![condition])
        }
    }
}

/// The header mask: the lane stands for an iteration that exists.
fn in_range() -> Term {
    Term::simple("in_range")
}

fn join(connective: char, mut operands: Vec<Formula>) -> Formula {
    match (connective, operands.len()) {
        ('¬', _) => Formula(Term::simple(format!("¬{}", operands[0].0.enclosed())), None),
        (_, 0) => Formula(Term::simple("true"), None),
        (_, 1) => operands.remove(0),
        _ => {
            let operand = |Formula(term, top): &Formula| match top {
                Some(top) if *top != connective => term.enclosed(),
                _ => term.text.clone(),
            };
            Formula(
                Term::compound(
                    operands
                        .iter()
                        .map(operand)
                        .join(&format!(" {connective} ")),
                ),
                Some(connective),
            )
        }
    }
}
