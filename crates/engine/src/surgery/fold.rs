//! The results that are plain to see, so that a copied iteration does not compute `0 + 1`.

use crate::ir::{BinaryOp, CastOp, Inst, IntPredicate, Op, Value};

/// Where a flag would make the result poison, any value will do.
pub fn fold(inst: &Inst) -> Option<Value> {
    let number = |value: i128| Some(Value::int(&inst.ty, value));
    match (&inst.op, &inst.operands[..]) {
        (Op::Select, [condition, a, b]) => {
            Some(if condition.as_unsigned()? == 0 { b } else { a }.clone())
        }
        _ if !inst.ty.is_int() => None,
        (Op::Freeze, [value]) | (Op::Cast(CastOp::SExt | CastOp::Trunc), [value]) => {
            number(value.as_signed()?)
        }
        (Op::Cast(CastOp::ZExt), [value]) => number(value.as_unsigned()? as i128),
        (&Op::ICmp(test), [a, b]) => Some(Value::bool(compare(test, a, b)?)),
        (&Op::Binary(op), [a, b]) => match (op, a.as_signed(), b.as_signed()) {
            (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Or, _, Some(0)) => Some(a.clone()),
            (BinaryOp::Add | BinaryOp::Or, Some(0), _) => Some(b.clone()),
            (BinaryOp::Mul, _, Some(1)) => Some(a.clone()),
            (BinaryOp::Mul, Some(1), _) => Some(b.clone()),
            (BinaryOp::Add, Some(x), Some(y)) => number(x.wrapping_add(y)),
            (BinaryOp::Sub, Some(x), Some(y)) => number(x.wrapping_sub(y)),
            (BinaryOp::Mul, Some(x), Some(y)) => number(x.wrapping_mul(y)),
            (BinaryOp::Or, Some(x), Some(y)) => number(x | y),
            (BinaryOp::Shl, Some(x), Some(y @ 0..128)) => number(x << y),
            (BinaryOp::AShr, Some(x), Some(y @ 0..128)) => number(x >> y),
            _ => None,
        },
        _ => None,
    }
}

fn compare(test: IntPredicate, a: &Value, b: &Value) -> Option<bool> {
    use IntPredicate::*;
    let order = if test.is_signed() {
        a.as_signed()?.cmp(&b.as_signed()?)
    } else {
        a.as_unsigned()?.cmp(&b.as_unsigned()?)
    };
    Some(match test {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
    })
}
