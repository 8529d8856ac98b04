//! What each node computes, and the functions that only the interpreter can compute.

use rustc_hash::FxHashMap;

use super::{Fold, Node, Term, Terms, Test, all_ones, signed};
use crate::interp::{Typed, Val};
use crate::ir::{BinaryOp, Flags, Op, Type};

/// An operation on numbers that has no effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub op: Op,
    pub result: Type,
    pub arguments: Vec<Type>,
    pub part: Part,
    pub width: u32,
    /// The interpreter computes it. Otherwise it only makes up results, and nothing may rest on those.
    pub is_known: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The result, or this field of it.
    Value(usize),
    IsPoison,
}

/// Values for the inputs. What is left out is 0.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Of arguments and of what is frozen.
    pub inputs: FxHashMap<Term, u64>,
    /// By slot and offset.
    pub cells: FxHashMap<(u64, u64), u64>,
    values: FxHashMap<Term, u64>,
}

impl Signature {
    pub fn is_commutative(&self) -> bool {
        matches!(self.op, Op::Binary(op) if op.is_commutative())
    }
}

impl Terms<'_> {
    pub fn function(&self, function: u32) -> &Signature {
        &self.functions[function as usize]
    }

    pub fn apply(&mut self, signature: Signature, arguments: Vec<Term>) -> Term {
        let (function, _) = self.functions.insert_full(signature);
        self.apply_function(function as u32, arguments)
    }

    pub(super) fn apply_function(&mut self, function: u32, mut arguments: Vec<Term>) -> Term {
        let signature = self.function(function);
        let width = signature.width;
        if signature.is_commutative() {
            arguments.sort();
            // A lane that is off adds -0.0 to a sum, or multiplies a product by 1.0.
            let op = if signature.op == Op::Binary(BinaryOp::FAdd) {
                Fold::FloatAdd
            } else {
                Fold::FloatMul
            };
            let neutral = (width >= 32).then(|| self.constant(op.identity(width), width));
            for (part, other) in [(arguments[0], arguments[1]), (arguments[1], arguments[0])] {
                if Some(part) == neutral {
                    return other;
                }
                if let Node::Choice(_, on, off) = *self.node(part)
                    && [Some(on), Some(off)].contains(&neutral)
                    && let Some(lifted) = self.lift(part, |it, arm| {
                        it.apply_function(function, vec![other, arm])
                    })
                {
                    return lifted;
                }
            }
        }
        self.make(Node::Apply(function, arguments.into()), width)
    }

    pub fn evaluate(&mut self, model: &mut Model, term: Term) -> u64 {
        for term in self.cone(&[term], |it| model.values.contains_key(&it)) {
            let node = self.node(term).clone();
            let operands: Vec<_> = node.operands().iter().map(|it| model.values[it]).collect();
            let width = self.width(term);
            let value = match node {
                Node::Argument(_) | Node::Frozen(_) => {
                    model.inputs.get(&term).copied().unwrap_or(0)
                }
                Node::Cell(slot, _) => model.cells.get(&(slot, operands[0])).copied().unwrap_or(0),
                _ => self.compute(&node, width, &operands),
            };
            model.values.insert(term, value & all_ones(width));
        }
        model.values[&term]
    }

    /// The value of a node that is no input, from those of its operands.
    pub fn compute(&mut self, node: &Node, width: u32, values: &[u64]) -> u64 {
        let value = match *node {
            Node::Constant(value) => value,
            Node::Argument(_) | Node::Frozen(_) | Node::Cell(..) => 0,
            Node::Branch(..) | Node::Choice(..) => values[2 - values[0] as usize],
            Node::Fold(op, constant, ref parts) => {
                let scaled = values
                    .iter()
                    .zip(&**parts)
                    .map(|(value, part)| value.wrapping_mul(part.1));
                scaled.fold(constant, |total, value| op.compute(width, total, value))
            }
            Node::Slice(_, low) => values[0] >> low,
            Node::Concat(_, low) => values[0] << self.width(low) | values[1],
            Node::SignExtend(narrow) => signed(values[0], self.width(narrow)) as u64,
            Node::Binary(op, ..) => binary(op, width, values[0], values[1]),
            Node::Test(test, first, _) => {
                holds(test, self.width(first), values[0], values[1]).into()
            }
            Node::Apply(function, _) => self.interpret(function, values),
        };
        value & all_ones(width)
    }

    fn interpret(&mut self, function: u32, values: &[u64]) -> u64 {
        self.spend(4);
        let signature = &self.functions[function as usize];
        let typed = |(ty, &value): (_, &u64)| Typed::new(ty, Val::Bits(value.into()));
        let arguments: Vec<_> = signature.arguments.iter().zip(values).map(typed).collect();
        let result =
            self.machine
                .apply(&signature.op, Flags::empty(), &signature.result, &arguments);
        let result = result.unwrap_or(Val::Poison);
        match signature.part {
            Part::Value(field) => result.at(field).bits().unwrap_or(0) as u64,
            Part::IsPoison => (result == Val::Poison).into(),
        }
    }
}

/// As the solver's circuits have it, also for a shift that goes too far and a division by zero.
fn binary(op: BinaryOp, width: u32, a: u64, b: u64) -> u64 {
    let by = b.min(width.into()) as u32;
    let [signed_a, signed_b] = [a, b].map(|value| signed(value, width));
    let [size_a, size_b] = [signed_a, signed_b].map(i64::unsigned_abs);
    let negate_if = |is_negative: bool, value: u64| {
        if is_negative {
            value.wrapping_neg()
        } else {
            value
        }
    };
    match op {
        BinaryOp::Shl => a.checked_shl(by).unwrap_or(0),
        BinaryOp::LShr => a.checked_shr(by).unwrap_or(0),
        BinaryOp::AShr => (signed_a >> by.min(63)) as u64,
        BinaryOp::UDiv => a.checked_div(b).unwrap_or(u64::MAX),
        BinaryOp::URem => a.checked_rem(b).unwrap_or(a),
        BinaryOp::SDiv => negate_if(
            (signed_a < 0) != (signed_b < 0),
            size_a.checked_div(size_b).unwrap_or(u64::MAX),
        ),
        _ => negate_if(signed_a < 0, size_a.checked_rem(size_b).unwrap_or(size_a)),
    }
}

fn holds(test: Test, width: u32, a: u64, b: u64) -> bool {
    let float = |bits: u64| match width {
        32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    };
    let number = |value: u64, is_signed| {
        if is_signed {
            signed(value, width).into()
        } else {
            i128::from(value)
        }
    };
    match test {
        Test::Equal => a == b,
        Test::Less { is_signed } => number(a, is_signed) < number(b, is_signed),
        Test::FloatEqual => float(a) == float(b),
        Test::FloatLess => float(a) < float(b),
        Test::Overflows { op, is_signed } => {
            let [a, b] = [a, b].map(|value| number(value, is_signed));
            let exact = match op {
                BinaryOp::Add => Some(a + b),
                BinaryOp::Sub => Some(a - b),
                _ => a.checked_mul(b),
            };
            exact.is_none_or(|exact| exact != number(exact as u64 & all_ones(width), is_signed))
        }
    }
}
