//! Integers of up to 128 bits. `None` is poison.

use crate::interp::fault::{Eval, defined, undefined};
use crate::interp::value::Val;
use crate::ir::{BinaryOp, Flags, IntPredicate, mask_to_width, sign_extend};

pub fn binary(
    op: BinaryOp,
    flags: Flags,
    bits: u32,
    left: Option<u128>,
    right: Option<u128>,
) -> Eval<Val> {
    if op.is_int_division() {
        let divisor = defined(right, "divides by")?;
        if divisor == 0 {
            return undefined("divides by zero");
        }
        let may_be_least = left.is_none_or(|dividend| dividend == 1 << (bits - 1));
        if matches!(op, BinaryOp::SDiv | BinaryOp::SRem)
            && may_be_least
            && sign_extend(divisor, bits) == -1
        {
            return undefined("divides the most negative number, or poison, by -1");
        }
    }
    Ok(left
        .zip(right)
        .and_then(|(a, b)| arithmetic(op, flags, bits, a, b))
        .into())
}

fn arithmetic(op: BinaryOp, flags: Flags, bits: u32, a: u128, b: u128) -> Option<u128> {
    let signed_a = sign_extend(a, bits);
    let signed_b = sign_extend(b, bits);
    let shift = (b < bits.into()).then_some(b as u32);
    let inexact = |remainder: bool| flags.contains(Flags::EXACT) && remainder;
    let wrapping = |result: u128, unsigned: Option<u128>, signed: Option<i128>| {
        let wraps = (flags.contains(Flags::NUW) && unsigned != Some(mask_to_width(result, bits)))
            || (flags.contains(Flags::NSW) && signed != Some(sign_extend(result, bits)));
        (result, wraps)
    };
    let (result, is_poison) = match op {
        BinaryOp::Add => wrapping(
            a.wrapping_add(b),
            a.checked_add(b),
            signed_a.checked_add(signed_b),
        ),
        BinaryOp::Sub => wrapping(
            a.wrapping_sub(b),
            a.checked_sub(b),
            signed_a.checked_sub(signed_b),
        ),
        BinaryOp::Mul => wrapping(
            a.wrapping_mul(b),
            a.checked_mul(b),
            signed_a.checked_mul(signed_b),
        ),
        BinaryOp::Shl => {
            let result = mask_to_width(a << shift?, bits);
            let wraps = (flags.contains(Flags::NUW) && result >> b != a)
                || (flags.contains(Flags::NSW) && sign_extend(result, bits) >> b != signed_a);
            (result, wraps)
        }
        BinaryOp::LShr => (a >> shift?, inexact(a >> b << b != a)),
        BinaryOp::AShr => ((signed_a >> shift?) as u128, inexact(a >> b << b != a)),
        BinaryOp::UDiv => (a / b, inexact(!a.is_multiple_of(b))),
        BinaryOp::SDiv => (
            (signed_a / signed_b) as u128,
            inexact(signed_a % signed_b != 0),
        ),
        BinaryOp::URem => (a % b, false),
        BinaryOp::SRem => ((signed_a % signed_b) as u128, false),
        BinaryOp::And => (a & b, false),
        BinaryOp::Or => (a | b, flags.contains(Flags::DISJOINT) && a & b != 0),
        BinaryOp::Xor => (a ^ b, false),
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => {
            return None;
        }
    };
    (!is_poison).then_some(mask_to_width(result, bits))
}

pub fn compare(predicate: IntPredicate, flags: Flags, bits: u32, a: u128, b: u128) -> Option<bool> {
    let signed_a = sign_extend(a, bits);
    let signed_b = sign_extend(b, bits);
    if flags.contains(Flags::SAMESIGN) && (signed_a < 0) != (signed_b < 0) {
        return None;
    }
    Some(match predicate {
        IntPredicate::Eq => a == b,
        IntPredicate::Ne => a != b,
        IntPredicate::Ugt => a > b,
        IntPredicate::Uge => a >= b,
        IntPredicate::Ult => a < b,
        IntPredicate::Ule => a <= b,
        IntPredicate::Sgt => signed_a > signed_b,
        IntPredicate::Sge => signed_a >= signed_b,
        IntPredicate::Slt => signed_a < signed_b,
        IntPredicate::Sle => signed_a <= signed_b,
    })
}

/// An intrinsic whose first argument has `bits` bits. The caller cuts the result to its width. `None` if it is unknown.
pub fn intrinsic(name: &str, bits: u32, arguments: &[u128]) -> Option<Val> {
    let signed = |value| sign_extend(value, bits);
    let least = i128::MIN >> (128 - bits);
    let most = i128::MAX >> (128 - bits);
    let all = u128::MAX >> (128 - bits);
    let exact = |op, flag, a, b| arithmetic(op, flag, bits, a, b);
    let clamp = |value: i128| value.clamp(least, most) as u128;
    let overflowing = |op, flag, a, b| {
        let wrapped = exact(op, Flags::empty(), a, b).into();
        Some(Val::from_iter([
            wrapped,
            Val::bool(exact(op, flag, a, b).is_none()),
        ]))
    };
    let result = match (name, arguments) {
        ("smax", &[a, b]) => signed(a).max(signed(b)) as u128,
        ("smin", &[a, b]) => signed(a).min(signed(b)) as u128,
        ("umax", &[a, b]) => a.max(b),
        ("umin", &[a, b]) => a.min(b),
        ("scmp", &[a, b]) => signed(a).cmp(&signed(b)) as i128 as u128,
        ("ucmp", &[a, b]) => a.cmp(&b) as i128 as u128,
        ("abs", &[a, 1]) if signed(a) == least => return Some(Val::Poison),
        ("abs", &[a, ..]) => signed(a).unsigned_abs(),
        ("ctlz" | "cttz", &[0, 1]) => return Some(Val::Poison),
        ("ctlz", &[a, _]) => (a.leading_zeros() - (128 - bits)).into(),
        ("cttz", &[a, _]) => a.trailing_zeros().min(bits).into(),
        ("ctpop", &[a]) => a.count_ones().into(),
        ("bswap", &[a]) => a.swap_bytes() >> (128 - bits),
        ("bitreverse", &[a]) => a.reverse_bits() >> (128 - bits),
        ("fshl", &[a, b, by]) => funnel(a, b, (by % u128::from(bits)) as u32, bits),
        ("fshr", &[a, b, by]) => funnel(a, b, bits - (by % u128::from(bits)) as u32, bits),
        ("clmul", &[a, b]) => ones(b).fold(0, |product, bit| product ^ a << bit),
        ("pdep", &[a, mask]) => (0..)
            .zip(ones(mask))
            .map(|(from, to)| (a >> from & 1) << to)
            .sum(),
        ("pext", &[a, mask]) => (0..)
            .zip(ones(mask))
            .map(|(to, from)| (a >> from & 1) << to)
            .sum(),
        ("uadd.sat", &[a, b]) => a.saturating_add(b).min(all),
        ("usub.sat", &[a, b]) => a.saturating_sub(b),
        ("sadd.sat", &[a, b]) => clamp(signed(a).saturating_add(signed(b))),
        ("ssub.sat", &[a, b]) => clamp(signed(a).saturating_sub(signed(b))),
        ("sshl.sat" | "ushl.sat", &[_, b]) if b >= bits.into() => return Some(Val::Poison),
        ("ushl.sat", &[a, b]) => exact(BinaryOp::Shl, Flags::NUW, a, b).unwrap_or(all),
        ("sshl.sat", &[a, b]) => exact(BinaryOp::Shl, Flags::NSW, a, b)
            .unwrap_or(if signed(a) < 0 { least } else { most } as u128),
        ("smul.fix", &[a, b, scale @ ..128]) => {
            (signed(a).checked_mul(signed(b))? >> scale) as u128
        }
        ("smul.fix.sat", &[a, b, scale @ ..128]) => {
            clamp(signed(a).checked_mul(signed(b))? >> scale)
        }
        ("umul.fix", &[a, b, scale @ ..128]) => a.checked_mul(b)? >> scale,
        ("umul.fix.sat", &[a, b, scale @ ..128]) => (a.checked_mul(b)? >> scale).min(all),
        ("sadd.with.overflow", &[a, b]) => return overflowing(BinaryOp::Add, Flags::NSW, a, b),
        ("uadd.with.overflow", &[a, b]) => return overflowing(BinaryOp::Add, Flags::NUW, a, b),
        ("ssub.with.overflow", &[a, b]) => return overflowing(BinaryOp::Sub, Flags::NSW, a, b),
        ("usub.with.overflow", &[a, b]) => return overflowing(BinaryOp::Sub, Flags::NUW, a, b),
        ("smul.with.overflow", &[a, b]) => return overflowing(BinaryOp::Mul, Flags::NSW, a, b),
        ("umul.with.overflow", &[a, b]) => return overflowing(BinaryOp::Mul, Flags::NUW, a, b),
        ("expect" | "expect.with.probability" | "ssa.copy", &[a, ..]) => a,
        _ => return None,
    };
    Some(Val::Bits(result))
}

/// The positions of the bits that are set, from the lowest.
fn ones(value: u128) -> impl Iterator<Item = u32> {
    (0..u128::BITS).filter(move |bit| value >> bit & 1 == 1)
}

/// The upper half of `high` and `low` side by side, after a shift to the left by up to `bits`.
fn funnel(high: u128, low: u128, by: u32, bits: u32) -> u128 {
    high.checked_shl(by).unwrap_or(0) | low.checked_shr(bits - by).unwrap_or(0)
}
