//! Floating-point literals, in the notations before and since LLVM 23.
//!
//! | Literal | Meaning |
//! |---|---|
//! | `1.5e3`, `0x1.8p1` | The nearest number of the type. Before 23, a decimal had to be a `double` that fits exactly. |
//! | `+inf`, `-qnan`, `+nan(0x1)`, `+snan(0x1)` | Since 23. |
//! | `f0x3F800000` | The bits, since 23. |
//! | `0x3FF0000000000000` | The bits of a `double` that fits the type exactly. Deprecated in 23. |
//! | `0xH3C00`, and `R`, `K`, `L`, `M` | The bits of one of the other types. Deprecated in 23. |

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use crate::ir::FloatKind;
use crate::limits;

pub enum Misfit {
    /// The literal is in the format of another type.
    Format,
    /// The type has no such number. These are the bits of the nearest that it has.
    Inexact(u128),
    /// It would be rounded to infinity or to zero.
    OutOfRange,
    TooLong,
}

pub fn bits(literal: &str, kind: FloatKind) -> Result<u128, Misfit> {
    if let Some(digits) = literal.strip_prefix("f0x") {
        return written_bits(digits, kind);
    }
    if let Some(digits) = literal
        .strip_prefix("0x")
        .filter(|digits| !digits.contains('.'))
    {
        return legacy_bits(digits, kind);
    }
    exact_decimal(literal, kind).map_or_else(|| rounded(literal, kind), Ok)
}

/// Whether every release reads both this literal and the printer's spelling of its number.
pub fn is_portable(literal: &str, kind: FloatKind) -> bool {
    matches!(kind, FloatKind::Float | FloatKind::Double) && exact_decimal(literal, kind).is_some()
}

fn exact_decimal(literal: &str, kind: FloatKind) -> Option<u128> {
    // Rust also reads `inf`, which has no point.
    let double = literal
        .parse::<f64>()
        .ok()
        .filter(|_| literal.contains('.'))?;
    narrow(double.to_bits(), kind).ok()
}

fn written_bits(digits: &str, kind: FloatKind) -> Result<u128, Misfit> {
    let fills_type = digits.len() * 4 == kind.bits() as usize;
    u128::from_str_radix(digits, 16)
        .ok()
        .filter(|_| fills_type)
        .ok_or(Misfit::Format)
}

fn rounded(literal: &str, kind: FloatKind) -> Result<u128, Misfit> {
    if literal.len() > limits::FLOAT_CHARACTERS {
        return Err(Misfit::TooLong);
    }
    match kind {
        FloatKind::Half => nearest::<Half>(literal),
        FloatKind::BFloat => nearest::<BFloat>(literal),
        FloatKind::Float => nearest::<Single>(literal),
        FloatKind::Double => nearest::<Double>(literal),
        FloatKind::X86Fp80 => nearest::<X87DoubleExtended>(literal),
        FloatKind::Fp128 => nearest::<Quad>(literal),
        FloatKind::PpcFp128 => nearest::<DoubleDouble>(literal),
    }
}

fn nearest<T: Float>(literal: &str) -> Result<u128, Misfit> {
    let magnitude = magnitude::<T>(literal.trim_start_matches(['+', '-']))?;
    let number = if literal.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    Ok(number.to_bits())
}

fn magnitude<T: Float>(text: &str) -> Result<T, Misfit> {
    if let Some((nan, digits)) = text.trim_end_matches(')').split_once("(0x") {
        let payload = Some(u128::from_str_radix(digits, 16).or(Err(Misfit::Format))?);
        return Ok(if nan == "snan" {
            T::snan(payload)
        } else {
            T::qnan(payload)
        });
    }
    match text {
        "inf" => Ok(T::INFINITY),
        "qnan" => Ok(T::qnan(None)),
        _ => {
            let number = T::from_str_r(text, Round::NearestTiesToEven).or(Err(Misfit::Format))?;
            let vanishes = number.status.contains(Status::UNDERFLOW) && number.value.is_zero();
            let overflows = number.status.contains(Status::OVERFLOW);
            if vanishes || overflows {
                Err(Misfit::OutOfRange)
            } else {
                Ok(number.value)
            }
        }
    }
}

fn legacy_bits(digits: &str, kind: FloatKind) -> Result<u128, Misfit> {
    match (digits.split_at(1), kind) {
        (("H", digits), FloatKind::Half) | (("R", digits), FloatKind::BFloat) => {
            Ok(word(digits)? & 0xffff)
        }
        (("K", digits), FloatKind::X86Fp80) => {
            let (high, low) = digits.split_at(digits.len().min(4));
            Ok(word(high)? << 64 | word(low)?)
        }
        (("L", digits), FloatKind::Fp128) | (("M", digits), FloatKind::PpcFp128) => {
            let (low, high) = digits.split_at_checked(16).unwrap_or(("", digits));
            Ok(word(high)? << 64 | word(low)?)
        }
        _ => narrow(word(digits)? as u64, kind),
    }
}

/// Up to 64 bits in hexadecimal.
fn word(digits: &str) -> Result<u128, Misfit> {
    if digits.is_empty() {
        Ok(0)
    } else {
        u64::from_str_radix(digits, 16)
            .map(u128::from)
            .or(Err(Misfit::Format))
    }
}

fn narrow(double: u64, kind: FloatKind) -> Result<u128, Misfit> {
    match kind {
        FloatKind::Double => Ok(double.into()),
        FloatKind::Float => convert::<Single>(double.into()),
        FloatKind::Half => convert::<Half>(double.into()),
        FloatKind::BFloat => convert::<BFloat>(double.into()),
        _ => Err(Misfit::Format),
    }
}

fn convert<T: Float>(bits: u128) -> Result<u128, Misfit>
where
    Double: FloatConvert<T>,
{
    let double = Double::from_bits(bits);
    let mut loses_bits = false;
    let mut narrowed = double.convert(&mut loses_bits).value.to_bits();
    // The conversion makes a NaN quiet, but the literal means the one that is written.
    if double.is_signaling() && !loses_bits {
        narrowed &= !(1 << (T::PRECISION - 2));
    }
    if loses_bits {
        Err(Misfit::Inexact(narrowed))
    } else {
        Ok(narrowed)
    }
}
