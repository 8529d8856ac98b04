//! Loop-invariant expressions: how an analysis tells the plan what to compute before the loop.

use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use crate::ir::{BinaryOp, CastOp, Function, Op, Type, Value};

/// A tree of IR operations without flags, over values that are available in the preheader. Evaluating one is
/// never undefined behaviour, though its result is poison where a leaf is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Value(Value),
    Apply(Rc<Applied>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Applied {
    pub op: Op,
    pub ty: Type,
    pub operands: Vec<Expr>,
}

impl Expr {
    pub fn apply(op: Op, ty: Type, operands: Vec<Expr>) -> Self {
        Self::Apply(Rc::new(Applied { op, ty, operands }))
    }

    pub fn as_value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Apply(_) => None,
        }
    }

    pub fn ty<'a>(&'a self, function: &'a Function) -> &'a Type {
        match self {
            Self::Value(value) => function.type_of(value),
            Self::Apply(applied) => &applied.ty,
        }
    }

    /// In the notation of LLVM's scalar evolution: `(1 smax %n)`.
    pub fn display<'a>(&'a self, function: &'a Function) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            let Applied { op, ty, operands } = match self {
                Self::Value(value) => return write!(f, "{}", function.operand(value)),
                Self::Apply(applied) => &**applied,
            };
            let shown = || {
                operands
                    .iter()
                    .map(|operand| operand.display(function).to_string())
            };
            match (op, operands.as_slice()) {
                (Op::Cast(CastOp::PtrToInt) | Op::Freeze, [operand]) => {
                    write!(f, "{}", operand.display(function))
                }
                (Op::Cast(cast), [_]) => {
                    write!(f, "({} {} to {ty})", cast.keyword(), shown().format(""))
                }
                (_, [_, _]) => write!(
                    f,
                    "({})",
                    shown().format(&format!(" {} ", Self::symbol(op)))
                ),
                _ => write!(f, "{}({})", Self::symbol(op), shown().format(", ")),
            }
        })
    }

    /// What stands for an operation in that notation.
    pub fn symbol(op: &Op) -> &str {
        match op {
            Op::Binary(BinaryOp::Add) | Op::Gep(_) => "+",
            Op::Binary(BinaryOp::Sub) => "-",
            Op::Binary(BinaryOp::Mul) => "*",
            Op::Binary(BinaryOp::UDiv) => "/u",
            Op::ICmp(predicate) => predicate.keyword(),
            _ => op
                .intrinsic()
                .map_or(op.opcode(), |intrinsic| intrinsic.name),
        }
    }
}
