//! Floating-point literals. One without a letter after `0x` is a `double`, which must fit its type exactly.

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::ir::FloatKind;

pub enum Misfit {
    /// The literal is in the format of another type.
    Format,
    /// The type has no such number. These are the bits of the nearest that it has.
    Inexact(u128),
}

pub fn bits(literal: &str, kind: FloatKind) -> Result<u128, Misfit> {
    let Some(digits) = literal.strip_prefix("0x") else {
        return narrow(literal.parse::<f64>().or(Err(Misfit::Format))?.to_bits(), kind);
    };
    match (digits.split_at(1), kind) {
        (("H", digits), FloatKind::Half) | (("R", digits), FloatKind::BFloat) => Ok(word(digits)? & 0xffff),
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
    if digits.is_empty() { Ok(0) } else { u64::from_str_radix(digits, 16).map(u128::from).or(Err(Misfit::Format)) }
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
    if loses_bits { Err(Misfit::Inexact(narrowed)) } else { Ok(narrowed) }
}
