use std::fmt;

use crate::ir::FloatKind;

pub(super) fn write_float(f: &mut fmt::Formatter, kind: FloatKind, bits: u128) -> fmt::Result {
    let low = bits as u64;
    let high = (bits >> 64) as u64;
    match kind {
        FloatKind::Half => write!(f, "0xH{low:04X}"),
        FloatKind::BFloat => write!(f, "0xR{low:04X}"),
        FloatKind::Float => write_double(f, widen(low as u32)),
        FloatKind::Double => write_double(f, low),
        FloatKind::X86Fp80 => write!(f, "0xK{bits:020X}"),
        FloatKind::Fp128 => write!(f, "0xL{low:016X}{high:016X}"),
        FloatKind::PpcFp128 => write!(f, "0xM{low:016X}{high:016X}"),
    }
}

/// A `float` is written as the `double` of the same value. A conversion would make a signalling NaN quiet.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29
    } else {
        f64::from(value).to_bits()
    }
}

/// In decimal where seven digits are exact, and otherwise in hexadecimal.
fn write_double(f: &mut fmt::Formatter, bits: u64) -> fmt::Result {
    let decimal = format!("{:.6e}", f64::from_bits(bits));
    if decimal.parse().map(f64::to_bits) == Ok(bits)
        && let Some((digits, exponent)) = decimal.split_once('e')
        && let Ok(exponent) = exponent.parse::<i32>()
    {
        return write!(f, "{digits}e{exponent:+03}");
    }
    write!(f, "0x{bits:016X}")
}
