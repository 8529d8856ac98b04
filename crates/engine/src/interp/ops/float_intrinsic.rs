//! Intrinsics and library functions whose first argument is a floating-point number.

use std::cmp::Ordering;

use rustc_apfloat::{Category, Float};

use super::float::{binary, from_f64, order, to_f64, to_signed, widen};
use crate::interp::value::{Typed, Val};
use crate::ir::{BinaryOp, FloatKind, Type};

/// None of the arguments is poison. `None` if the function is unknown.
pub fn intrinsic(name: &str, kind: FloatKind, result: &Type, arguments: &[Typed]) -> Option<Val> {
    let bits: Vec<_> = arguments
        .iter()
        .filter_map(|argument| argument.val.bits())
        .collect();
    let sign = 1 << (kind.bits() - 1);
    let exact = match (name, bits.as_slice(), result) {
        ("fabs", &[a], _) => a & !sign,
        ("copysign", &[a, b], _) => a & !sign | b & sign,
        ("canonicalize" | "arithmetic.fence", &[a], _) => a,
        ("fmuladd", &[a, b, c], _) => {
            binary(BinaryOp::FAdd, kind, binary(BinaryOp::FMul, kind, a, b), c)
        }
        ("fmod", &[a, b], _) => binary(BinaryOp::FRem, kind, a, b),
        ("minnum" | "minimumnum" | "fmin", &[a, b], _) => {
            extreme(kind, Ordering::Less, false, a, b)
        }
        ("maxnum" | "maximumnum" | "fmax", &[a, b], _) => {
            extreme(kind, Ordering::Greater, false, a, b)
        }
        ("minimum", &[a, b], _) => extreme(kind, Ordering::Less, true, a, b),
        ("maximum", &[a, b], _) => extreme(kind, Ordering::Greater, true, a, b),
        ("is.fpclass", &[a, classes], _) => classes >> class_bit(kind, a) & 1,
        ("fptosi.sat", &[a], &Type::Int(width @ ..=128)) => to_signed(kind, a, width).0 as u128,
        ("fptoui.sat", &[a], &Type::Int(width @ ..=128)) => {
            widen(kind, a).to_u128(width as usize).value
        }
        _ if kind.bits() <= 64 => return through_f64(name, kind, arguments),
        _ => return None,
    };
    Some(Val::Bits(exact))
}

/// Whether this is one of the minima and maxima that some machines let a signalling NaN win, and it has one.
pub fn meets_signalling_nan(name: &str, kind: FloatKind, arguments: &[u128]) -> bool {
    matches!(name, "minnum" | "maxnum" | "fmin" | "fmax")
        && arguments.iter().any(|&bits| class_bit(kind, bits) == 0)
}

fn through_f64(name: &str, kind: FloatKind, arguments: &[Typed]) -> Option<Val> {
    let number = |argument: &Typed| match argument.ty {
        Type::Float(kind) => Some(to_f64(*kind, argument.val.bits()?)),
        _ => Some(argument.signed()? as f64),
    };
    let numbers = arguments.iter().map(number).collect::<Option<Vec<_>>>()?;
    let float = |value| Val::Bits(from_f64(kind, value));
    let pair = |(first, second)| Val::from_iter([float(first), float(second)]);
    Some(match (name, numbers.as_slice()) {
        ("fma", &[a, b, c]) if kind == FloatKind::Float => {
            float(libm::fmaf(a as f32, b as f32, c as f32).into())
        }
        ("fma", &[a, b, c]) => float(libm::fma(a, b, c)),
        ("pow" | "powi", &[a, b]) => float(libm::pow(a, b)),
        ("atan2", &[a, b]) => float(libm::atan2(a, b)),
        ("hypot", &[a, b]) => float(libm::hypot(a, b)),
        ("ldexp", &[a, b]) => float(libm::ldexp(a, b as i32)),
        ("sincos", &[a]) => pair(libm::sincos(a)),
        ("sincospi", &[a]) => pair(libm::sincos(a * std::f64::consts::PI)),
        ("modf", &[a]) => pair(libm::modf(a)),
        ("frexp", &[a]) => {
            let (fraction, exponent) = libm::frexp(a);
            Val::from_iter([float(fraction), Val::Bits(i128::from(exponent) as u128)])
        }
        ("lrint" | "llrint", &[a]) => Val::Bits(libm::rint(a) as i128 as u128),
        ("lround" | "llround", &[a]) => Val::Bits(libm::round(a) as i128 as u128),
        (_, &[a]) => float(unary(name)?(a)),
        _ => return None,
    })
}

fn unary(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "sqrt" => libm::sqrt,
        "cbrt" => libm::cbrt,
        "floor" => libm::floor,
        "ceil" => libm::ceil,
        "trunc" => libm::trunc,
        "rint" | "nearbyint" | "roundeven" => libm::rint,
        "round" => libm::round,
        "sin" => libm::sin,
        "cos" => libm::cos,
        "tan" => libm::tan,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "sinh" => libm::sinh,
        "cosh" => libm::cosh,
        "tanh" => libm::tanh,
        "exp" => libm::exp,
        "exp2" => libm::exp2,
        "exp10" => libm::exp10,
        "expm1" => libm::expm1,
        "log" => libm::log,
        "log2" => libm::log2,
        "log10" => libm::log10,
        "log1p" => libm::log1p,
        _ => return None,
    })
}

/// The one of `a` and `b` that lies further in this direction.
fn extreme(kind: FloatKind, direction: Ordering, nan_wins: bool, a: u128, b: u128) -> u128 {
    let is_positive = |bits: u128| bits >> (kind.bits() - 1) == 0;
    let takes_a = match order(kind, a, b) {
        Some(order) => order.then(is_positive(a).cmp(&is_positive(b))) == direction,
        None => order(kind, a, a).is_none() == nan_wins,
    };
    if takes_a { a } else { b }
}

/// The bit that stands for the number's class in the second argument of `llvm.is.fpclass`.
fn class_bit(kind: FloatKind, bits: u128) -> u32 {
    let (least_exponent, quiet_bit) = match kind {
        FloatKind::Half => (-14, 9),
        FloatKind::BFloat => (-126, 6),
        FloatKind::Float => (-126, 22),
        FloatKind::Double => (-1022, 51),
        FloatKind::X86Fp80 => (-16382, 62),
        FloatKind::Fp128 | FloatKind::PpcFp128 => (-16382, 111),
    };
    let value = widen(kind, bits);
    let from_zero = match value.category() {
        Category::NaN => return (bits >> quiet_bit & 1) as u32,
        Category::Zero => 0,
        Category::Normal if value.ilogb() < least_exponent => 1,
        Category::Normal => 2,
        Category::Infinity => 3,
    };
    if value.is_negative() {
        5 - from_zero
    } else {
        6 + from_zero
    }
}
