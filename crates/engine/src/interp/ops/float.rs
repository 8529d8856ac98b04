//! Floating point, as the bits of each format.
//!
//! Formats up to `double` are computed in `f64`. For the narrower ones that rounds twice, which does no harm to the
//! basic operations because `f64` has more than twice their digits.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Status};

use crate::interp::machine::Machine;
use crate::interp::value::{Typed, Val};
use crate::ir::{BinaryOp, Flags, FloatKind, FloatPredicate, Type};

/// Rounded toward zero, and whether that fits in `width` bits. If not, it is the nearest that does, and 0 for a NaN.
pub fn to_signed(kind: FloatKind, bits: u128, width: u32) -> (i128, bool) {
    // The library cannot be asked for `width` itself, because it overflows where that is 1.
    let whole = widen(kind, bits).to_i128(i128::BITS as usize);
    let most = i128::MAX >> (i128::BITS - width);
    let nearest = whole.value.clamp(!most, most);
    let fits = nearest == whole.value && !whole.status.contains(Status::INVALID_OP);
    (nearest, fits)
}

/// Exact, because `fp128` holds every value of the other formats.
pub fn widen(kind: FloatKind, bits: u128) -> Quad {
    fn from<F: FloatConvert<Quad>>(bits: u128) -> Quad {
        F::from_bits(bits).convert(&mut false).value
    }
    match kind {
        FloatKind::Half => from::<Half>(bits),
        FloatKind::BFloat => from::<BFloat>(bits),
        FloatKind::Float => from::<Single>(bits),
        FloatKind::Double => from::<Double>(bits),
        FloatKind::X86Fp80 => from::<X87DoubleExtended>(bits),
        FloatKind::Fp128 | FloatKind::PpcFp128 => Quad::from_bits(bits),
    }
}

pub fn narrow(kind: FloatKind, value: Quad) -> u128 {
    fn to<F: Float>(value: Quad) -> u128
    where
        Quad: FloatConvert<F>,
    {
        value.convert(&mut false).value.to_bits()
    }
    match kind {
        FloatKind::Half => to::<Half>(value),
        FloatKind::BFloat => to::<BFloat>(value),
        FloatKind::Float => to::<Single>(value),
        FloatKind::Double => to::<Double>(value),
        FloatKind::X86Fp80 => to::<X87DoubleExtended>(value),
        FloatKind::Fp128 | FloatKind::PpcFp128 => value.to_bits(),
    }
}

pub fn to_f64(kind: FloatKind, bits: u128) -> f64 {
    match kind {
        FloatKind::Float => f32::from_bits(bits as u32).into(),
        FloatKind::Double => f64::from_bits(bits as u64),
        _ => f64::from_bits(narrow(FloatKind::Double, widen(kind, bits)) as u64),
    }
}

pub fn from_f64(kind: FloatKind, value: f64) -> u128 {
    // Machines differ in the NaNs that they make, and a run must be the same on all of them.
    let value = if value.is_nan() {
        f64::from_bits(0x7ff8 << 48)
    } else {
        value
    };
    match kind {
        FloatKind::Float if !value.is_nan() => (value as f32).to_bits().into(),
        FloatKind::Double => value.to_bits().into(),
        _ => narrow(kind, widen(FloatKind::Double, value.to_bits().into())),
    }
}

/// The most by which one rounding changes a number, as a share of it. For the widest formats it is that of `double`.
pub fn epsilon(kind: FloatKind) -> f64 {
    match kind {
        FloatKind::Half => 1.0 / 1024.0,
        FloatKind::BFloat => 1.0 / 128.0,
        FloatKind::Float => f32::EPSILON.into(),
        _ => f64::EPSILON,
    }
}

pub fn binary(op: BinaryOp, kind: FloatKind, a: u128, b: u128) -> u128 {
    fn wide<F: Float>(op: BinaryOp, a: u128, b: u128) -> u128 {
        let a = F::from_bits(a);
        let b = F::from_bits(b);
        let result = match op {
            BinaryOp::FAdd => a + b,
            BinaryOp::FSub => a - b,
            BinaryOp::FMul => a * b,
            BinaryOp::FDiv => a / b,
            _ => a.c_fmod(b),
        };
        result.value.to_bits()
    }
    match kind {
        FloatKind::X86Fp80 => wide::<X87DoubleExtended>(op, a, b),
        FloatKind::Fp128 => wide::<Quad>(op, a, b),
        _ => {
            let a = to_f64(kind, a);
            let b = to_f64(kind, b);
            let result = match op {
                BinaryOp::FAdd => a + b,
                BinaryOp::FSub => a - b,
                BinaryOp::FMul => a * b,
                BinaryOp::FDiv => a / b,
                _ => libm::fmod(a, b),
            };
            from_f64(kind, result)
        }
    }
}

pub fn order(kind: FloatKind, a: u128, b: u128) -> Option<Ordering> {
    if kind.bits() <= 64 {
        to_f64(kind, a).partial_cmp(&to_f64(kind, b))
    } else {
        widen(kind, a).partial_cmp(&widen(kind, b))
    }
}

pub fn compare(predicate: FloatPredicate, kind: FloatKind, a: u128, b: u128) -> bool {
    use FloatPredicate::*;
    match order(kind, a, b) {
        Some(Ordering::Less) => matches!(predicate, Olt | Ole | One | Ord | Ult | Ule | Une | True),
        Some(Ordering::Equal) => {
            matches!(predicate, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True)
        }
        Some(Ordering::Greater) => {
            matches!(predicate, Ogt | Oge | One | Ord | Ugt | Uge | Une | True)
        }
        None => matches!(predicate, Uno | Ueq | Ugt | Uge | Ult | Ule | Une | True),
    }
}

/// The value as an `f64`, which is infinite only if the value is.
fn magnitude(ty: &Type, value: &Val) -> Option<f64> {
    let (&Type::Float(kind), Some(bits)) = (ty, value.bits()) else {
        return None;
    };
    let number = to_f64(kind, bits).abs();
    Some(if number.is_infinite() && widen(kind, bits).is_finite() {
        f64::MAX
    } else {
        number
    })
}

impl Machine<'_> {
    /// Makes `result` poison if it breaks a fast-math flag, and notes what the other flags allow.
    pub fn under_fast_math(
        &mut self,
        flags: Flags,
        ty: &Type,
        operands: &[Typed],
        result: Val,
    ) -> Val {
        if !flags.intersects(Flags::FAST) {
            return result;
        }
        let inputs = || {
            operands
                .iter()
                .filter_map(|operand| magnitude(operand.ty, &operand.val))
        };
        let output = magnitude(ty, &result);
        let latitude = &mut self.trace.latitude;
        latitude.ignores_zero_signs |= flags.contains(Flags::NSZ);
        if let (true, Some(output), [_, _, ..]) = (flags.contains(Flags::REASSOC), output, operands)
        {
            latitude.reorderable += 1;
            if output.is_finite() {
                latitude.magnitude = latitude.magnitude.max(output);
            } else {
                latitude.has_overflowed |= inputs().all(|input| input.is_finite() && input != 0.0);
            }
        }
        let breaks = |number: f64| {
            (flags.contains(Flags::NNAN) && number.is_nan())
                || (flags.contains(Flags::NINF) && number.is_infinite())
        };
        if inputs().chain(output).any(breaks) {
            Val::Poison
        } else {
            result
        }
    }
}
