//! The signatures of the intrinsics that the engine knows.

use crate::ir::{Intrinsic, IntrinsicClass, Type, Value};

pub fn fits(intrinsic: &Intrinsic, result: &Type, types: &[&Type], arguments: &[Value]) -> bool {
    let is_int = |ty: &Type| ty.scalar().is_int();
    let is_float = |ty: &Type| ty.scalar().is_float();
    let is_immediate =
        |index: usize, ty: Type| *types[index] == ty && arguments[index].as_unsigned().is_some();
    let all_as_result = |count: usize| types.len() == count && types.iter().all(|ty| *ty == result);
    let fields = if let Type::Struct(body) = result {
        &body.fields[..]
    } else {
        &[]
    };
    match intrinsic.name {
        "assume" => *result == Type::Void && types == [&Type::BOOL],
        _ if intrinsic.class == IntrinsicClass::Hint => *result == Type::Void,
        "bswap" => {
            all_as_result(1)
                && result
                    .scalar()
                    .int_bits()
                    .is_some_and(|bits| bits % 16 == 0)
        }
        "bitreverse" | "ctpop" => is_int(result) && all_as_result(1),
        "smax" | "smin" | "umax" | "umin" => is_int(result) && all_as_result(2),
        "sadd.sat" | "ssub.sat" | "uadd.sat" | "usub.sat" | "sshl.sat" | "ushl.sat" => {
            is_int(result) && all_as_result(2)
        }
        "fshl" | "fshr" => is_int(result) && all_as_result(3),
        "abs" | "ctlz" | "cttz" => {
            matches!(types, [x, _] if is_int(x) && *x == result && is_immediate(1, Type::BOOL))
        }
        "smul.fix" | "smul.fix.sat" | "umul.fix" | "umul.fix.sat" => {
            matches!(types, [x, y, _] if *x == result && x == y && is_immediate(2, Type::I32))
                && result
                    .scalar()
                    .int_bits()
                    .is_some_and(|bits| arguments[2].as_unsigned() <= Some(bits.into()))
        }
        "scmp" | "ucmp" => {
            matches!(types, [x, y] if is_int(x) && x == y && x.lanes() == result.lanes())
                && result.scalar().int_bits() > Some(1)
        }
        "fptosi.sat" | "fptoui.sat" | "lrint" | "llrint" | "lround" | "llround" => {
            matches!(types, [x] if is_float(x) && is_int(result) && x.lanes() == result.lanes())
        }
        "is.fpclass" => {
            matches!(types, [x, _] if is_float(x) && *result == x.with_scalar(&Type::BOOL) && is_immediate(1, Type::I32))
        }
        "powi" | "ldexp" => matches!(types, [x, n] if is_float(x) && *x == result && is_int(n)),
        "sincos" | "sincospi" | "modf" => {
            matches!((types, fields), ([x], [a, b]) if is_float(x) && *x == a && a == b)
        }
        "frexp" => matches!((types, fields), ([x], [a, n]) if is_float(x) && *x == a && is_int(n)),
        name if name.ends_with(".with.overflow") => {
            matches!((types, fields), ([x, y], [a, o]) if is_int(x) && x == y && *x == a && *o == x.with_scalar(&Type::BOOL))
        }
        "fma" | "fmuladd" => is_float(result) && all_as_result(3),
        "copysign" | "pow" | "atan2" => is_float(result) && all_as_result(2),
        name if name.starts_with("min") || name.starts_with("max") => {
            is_float(result) && all_as_result(2)
        }
        _ => is_float(result) && all_as_result(1),
    }
}
