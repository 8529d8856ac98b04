use std::fmt::{self, Display};

use itertools::Itertools;

use super::float::write_float;
use crate::ir::{Constant, ConstantKind, Flags, Op, Type, Value, sign_extend};

/// Without its type.
impl Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(literal) = &self.spelling {
            return f.write_str(literal);
        }
        match (&self.kind, &self.ty) {
            (ConstantKind::Int(value), Type::Int(1)) => (*value != 0).fmt(f),
            (ConstantKind::Int(value), Type::Int(bits) | Type::Byte(bits)) => {
                sign_extend(*value, *bits).fmt(f)
            }
            (ConstantKind::Float(bits), Type::Float(kind)) => write_float(f, *kind, *bits),
            (ConstantKind::Int(bits) | ConstantKind::Float(bits), _) => write!(f, "{bits}"),
            (ConstantKind::Zero, Type::Ptr(_)) => f.write_str("null"),
            (ConstantKind::Zero, _) => f.write_str("zeroinitializer"),
            (ConstantKind::Undef, _) => f.write_str("undef"),
            (ConstantKind::Poison, _) => f.write_str("poison"),
            (ConstantKind::Global(name), _) => write!(f, "@{name}"),
            (ConstantKind::Aggregate(elements), ty) => write_aggregate(f, ty, elements),
            (ConstantKind::Splat(element), _) => write!(f, "splat ({})", typed(element)),
            (ConstantKind::Expr(op, flags, operands), ty) => {
                write_expression(f, op, *flags, operands, ty)
            }
            (ConstantKind::Other(text), _) => f.write_str(text),
        }
    }
}

/// A constant without its type. Other values have a name only in their function: see `Function::operand`.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Const(constant) => constant.fmt(f),
            Self::Inst(inst) => write!(f, "<{inst}>"),
            Self::Arg(index) => write!(f, "<arg{index}>"),
        }
    }
}

pub(super) fn typed(value: &Value) -> impl Display {
    fmt::from_fn(move |f| match value {
        Value::Const(constant) => write!(f, "{} {constant}", constant.ty),
        _ => value.fmt(f),
    })
}

fn write_aggregate(f: &mut fmt::Formatter, ty: &Type, elements: &[Value]) -> fmt::Result {
    let (open, close) = match ty {
        Type::Vector(..) => ("<", ">"),
        Type::Array(..) => ("[", "]"),
        Type::Struct(body) if body.packed => ("<{ ", " }>"),
        _ => ("{ ", " }"),
    };
    write!(
        f,
        "{open}{}{close}",
        elements.iter().map(typed).format(", ")
    )
}

fn write_expression(
    f: &mut fmt::Formatter,
    op: &Op,
    flags: Flags,
    operands: &[Value],
    ty: &Type,
) -> fmt::Result {
    let operands = operands.iter().map(typed).format(", ");
    write!(f, "{}{flags} ", op.opcode())?;
    match op {
        Op::Gep(element) => write!(f, "({element}, {operands})"),
        Op::Cast(_) => write!(f, "({operands} to {ty})"),
        _ => write!(f, "({operands})"),
    }
}
