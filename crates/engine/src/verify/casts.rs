use crate::ir::{CastOp, Type};

pub fn is_valid(op: CastOp, from: &Type, to: &Type) -> bool {
    use CastOp::*;
    match (op, from.scalar(), to.scalar()) {
        (Bitcast, Type::Other(_), _) | (Bitcast, _, Type::Other(_)) => true,
        (Bitcast, Type::Ptr(_), Type::Byte(_)) | (Bitcast, Type::Byte(_), Type::Ptr(_)) => true,
        (Bitcast, Type::Ptr(one), Type::Ptr(other)) => one == other && count(from) == count(to),
        (Bitcast, ..) => total_bits(from).is_some() && total_bits(from) == total_bits(to),
        _ if from.lanes() != to.lanes() => false,
        (Trunc, Type::Int(from), Type::Int(to)) => from > to,
        (ZExt | SExt, Type::Int(from), Type::Int(to)) => from < to,
        (FpTrunc, Type::Float(from), Type::Float(to)) => from.bits() > to.bits(),
        (FpExt, Type::Float(from), Type::Float(to)) => from.bits() < to.bits(),
        (FpToUi | FpToSi, Type::Float(_), Type::Int(_))
        | (UiToFp | SiToFp, Type::Int(_), Type::Float(_))
        | (PtrToInt | PtrToAddr, Type::Ptr(_), Type::Int(_))
        | (IntToPtr, Type::Int(_), Type::Ptr(_)) => true,
        (AddrSpaceCast, Type::Ptr(from), Type::Ptr(to)) => from != to,
        _ => false,
    }
}

/// How many lanes there are, and whether that is a multiple of `vscale`. A scalar has one.
fn count(ty: &Type) -> (u64, bool) {
    ty.lanes()
        .map_or((1, false), |lanes| (lanes.min.into(), lanes.scalable))
}

fn total_bits(ty: &Type) -> Option<(u64, bool)> {
    let bits = match ty.scalar() {
        Type::Int(bits) | Type::Byte(bits) => *bits,
        Type::Float(kind) => kind.bits(),
        _ => return None,
    };
    let (lanes, scalable) = count(ty);
    Some((lanes * u64::from(bits), scalable))
}
