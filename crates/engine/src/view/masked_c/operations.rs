//! IR's operations, on numbers and on vectors.

use itertools::Itertools;

use super::Written;
use super::expression::{Expression, type_name};
use crate::ir::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Op, Type};

const MASK: Type = Type::Int(1);

/// `mask` is only for what may trap.
pub fn apply(
    op: &Op,
    flags: Flags,
    ty: &Type,
    operands: &[Expression],
    mask: Option<&Expression>,
) -> Written<Expression> {
    match (op, operands) {
        (Op::Binary(op), [left, right]) if left.is_mask() => logic(*op, left, right),
        (Op::Binary(op), [left, right]) if op.is_int_division() => division(*op, left, right, mask),
        (Op::Binary(op), [left, right]) => arithmetic(*op, flags, left, right),
        (Op::FNeg, [value]) => Ok(Expression {
            sign: Some("neg"),
            ..value.prefixed("-")
        }),
        (Op::Freeze, [value]) => Ok(value.clone()),
        (Op::Cast(op), [value]) => cast(*op, flags, value, ty),
        (Op::ICmp(predicate), [left, right]) if !left.is_mask() => {
            compare_integers(*predicate, left, right)
        }
        (Op::FCmp(predicate), [left, right]) => compare_floats(*predicate, left, right),
        (Op::Select, [condition, yes, no]) => select(condition, yes, no),
        (Op::Call(call), _) if let Some(name) = &call.callee => intrinsic(name.as_str(), operands),
        _ => Err(format!("the operation `{}`", op.opcode())),
    }
}

/// A function of the header, whose result has the type of its last argument.
pub fn call(name: &str, arguments: &[&Expression]) -> Written<Expression> {
    let vectors: Vec<_> = arguments.iter().map(|it| it.spread()).try_collect()?;
    let ty = &vectors.last().expect("each function has an argument").ty;
    Ok(Expression::vector(
        format!("{name}({})", vectors.iter().format(", ")),
        ty,
    ))
}

pub fn logic(op: BinaryOp, left: &Expression, right: &Expression) -> Written<Expression> {
    let (of_masks, of_numbers) = match op {
        BinaryOp::Xor if right.text == "1" => return Ok(left.negated()),
        BinaryOp::And if right.text == "1" => return Ok(left.clone()),
        BinaryOp::And => ("&", "&&"),
        BinaryOp::Or => ("|", "||"),
        BinaryOp::Xor => ("^", "^"),
        _ => return Err("arithmetic on masks".into()),
    };
    Ok(match left.is_vector || right.is_vector {
        true => left.spread()?.binary(of_masks, &right.spread()?),
        false => left.binary(of_numbers, right),
    })
}

pub fn select(condition: &Expression, yes: &Expression, no: &Expression) -> Written<Expression> {
    match (yes.text.as_str(), no.text.as_str()) {
        (_, "0") if yes.is_mask() => logic(BinaryOp::And, condition, yes),
        ("1", _) if yes.is_mask() => logic(BinaryOp::Or, condition, no),
        _ if yes.is_mask() => {
            let otherwise = logic(BinaryOp::And, &condition.negated(), no)?;
            logic(
                BinaryOp::Or,
                &logic(BinaryOp::And, condition, yes)?,
                &otherwise,
            )
        }
        _ if [condition, yes, no].iter().any(|it| it.is_vector) => {
            call("vselect", &[condition, yes, no])
        }
        _ => {
            let text = format!(
                "{} ? {} : {}",
                condition.operand(),
                yes.operand(),
                no.operand()
            );
            Ok(Expression {
                text,
                sign: Some("?"),
                ..yes.clone()
            })
        }
    }
}

pub fn arithmetic(
    op: BinaryOp,
    flags: Flags,
    left: &Expression,
    right: &Expression,
) -> Written<Expression> {
    use BinaryOp::*;
    let is_vector = left.is_vector || right.is_vector;
    let sign = match op {
        Xor if right.text == "-1" => return Ok(left.prefixed("~")),
        Add | FAdd => "+",
        Sub | FSub => "-",
        Mul | FMul => "*",
        FDiv => "/",
        And => "&",
        Or => "|",
        Xor => "^",
        Shl => "<<",
        LShr | AShr => ">>",
        _ => return Err(format!("the operation `{}`", Op::Binary(op).opcode())),
    };
    let is_shift = matches!(op, Shl | LShr | AShr);
    // A vector wraps when it overflows, and a number does so only without a sign.
    let may_wrap =
        !is_vector && (op == Shl || (matches!(op, Add | Sub | Mul) && !flags.contains(Flags::NSW)));
    let is_unsigned = op == LShr || may_wrap;
    let mut left = if is_vector && is_shift {
        left.spread()?
    } else {
        left.clone()
    };
    if is_unsigned {
        left = left.unsigned()?;
    }
    let result = if is_shift && is_vector && !right.is_literal() {
        let by = if is_unsigned {
            right.spread()?.unsigned()?
        } else {
            right.clone()
        };
        call(if op == Shl { "vshl" } else { "vshr" }, &[&left, &by])?
    } else {
        left.binary(sign, right)
    };
    let is_promoted = !is_vector && result.ty.int_bits().is_some_and(|bits| bits < 32);
    if is_unsigned || is_promoted {
        result.signed()
    } else {
        Ok(result)
    }
}

fn division(
    op: BinaryOp,
    left: &Expression,
    right: &Expression,
    mask: Option<&Expression>,
) -> Written<Expression> {
    let is_unsigned = matches!(op, BinaryOp::UDiv | BinaryOp::URem);
    let (name, sign) = if matches!(op, BinaryOp::UDiv | BinaryOp::SDiv) {
        ("vdiv", "/")
    } else {
        ("vrem", "%")
    };
    let read = |value: &Expression| {
        let value = if mask.is_some() {
            value.spread()?
        } else {
            value.clone()
        };
        if is_unsigned {
            value.unsigned()
        } else {
            Ok(value)
        }
    };
    let result = match mask {
        Some(mask) => call(name, &[mask, &read(left)?, &read(right)?])?,
        None => read(left)?.binary(sign, &read(right)?),
    };
    if is_unsigned {
        result.signed()
    } else {
        Ok(result)
    }
}

pub fn cast(op: CastOp, flags: Flags, value: &Expression, ty: &Type) -> Written<Expression> {
    use CastOp::*;
    let name = type_name(ty, value.is_vector)?;
    let source = match op {
        _ if *ty == MASK => return Err("a cast to a mask".into()),
        SExt | SiToFp if value.is_mask() => {
            return select(
                value,
                &Expression::scalar("-1", ty),
                &Expression::scalar("0", ty),
            );
        }
        ZExt | UiToFp if !value.is_mask() && !flags.contains(Flags::NNEG) => value.unsigned()?,
        FpToSi if value.is_vector && *ty == Type::Int(32) => {
            return Ok(Expression::vector(format!("vto_int({value})"), ty));
        }
        Trunc | ZExt | SExt | FpTrunc | FpExt | UiToFp | SiToFp => value.clone(),
        _ => return Err(format!("the cast `{}`", Op::Cast(op).opcode())),
    };
    Ok(match value.is_vector {
        true => Expression::vector(format!("vconvert({source}, {name})"), ty),
        false => Expression::scalar(format!("({name}){}", source.operand()), ty),
    })
}

fn compare(name: &str, sign: &'static str, left: &Expression, right: &Expression) -> Expression {
    match left.is_vector || right.is_vector {
        true => Expression::vector(format!("{name}({left}, {right})"), &MASK),
        false => Expression {
            ty: MASK,
            ..left.binary(sign, right)
        },
    }
}

fn compare_integers(
    predicate: IntPredicate,
    left: &Expression,
    right: &Expression,
) -> Written<Expression> {
    use IntPredicate::*;
    let (name, sign) = match predicate {
        Eq => ("veq", "=="),
        Ne => ("vne", "!="),
        Sgt | Ugt => ("vgt", ">"),
        Sge | Uge => ("vge", ">="),
        Slt | Ult => ("vlt", "<"),
        Sle | Ule => ("vle", "<="),
    };
    Ok(match predicate {
        Ugt | Uge | Ult | Ule => compare(name, sign, &left.unsigned()?, &right.unsigned()?),
        _ => compare(name, sign, left, right),
    })
}

fn compare_floats(
    predicate: FloatPredicate,
    left: &Expression,
    right: &Expression,
) -> Written<Expression> {
    use FloatPredicate::*;
    let (name, sign) = match predicate {
        Oeq => ("veq", "=="),
        Une => ("vne", "!="),
        Ogt | Ule => ("vgt", ">"),
        Oge | Ult => ("vge", ">="),
        Olt | Uge => ("vlt", "<"),
        Ole | Ugt => ("vle", "<="),
        _ => return Err("a test for NaN".into()),
    };
    let mut test = compare(name, sign, left, right);
    // A NaN is neither less nor greater, so this has no opposite.
    test.sign = test.sign.map(|_| "float");
    Ok(if matches!(predicate, Ule | Ult | Uge | Ugt) {
        test.negated()
    } else {
        test
    })
}

fn intrinsic(name: &str, operands: &[Expression]) -> Written<Expression> {
    let stem = name
        .strip_prefix("llvm.")
        .and_then(|rest| rest.split('.').next());
    match (stem.unwrap_or_default(), operands) {
        ("fmuladd", [left, right, addend]) => Ok(left.binary("*", right).binary("+", addend)),
        ("smin", [left, right]) if left.is_vector || right.is_vector => {
            call("vmin", &[left, right])
        }
        ("smax", [left, right]) if left.is_vector || right.is_vector => {
            call("vmax", &[left, right])
        }
        (stem @ ("smin" | "smax" | "umin" | "umax"), [left, right]) => {
            let predicate = if stem.starts_with('s') {
                IntPredicate::Slt
            } else {
                IntPredicate::Ult
            };
            let is_less = compare_integers(predicate, left, right)?;
            if stem.ends_with("min") {
                select(&is_less, left, right)
            } else {
                select(&is_less, right, left)
            }
        }
        ("abs" | "fabs", [value, ..]) if value.is_vector => call("vabs", &[value]),
        ("sqrt", [value]) if value.is_vector => call("vsqrt", &[value]),
        _ => Err(format!("a call of `{name}`")),
    }
}
