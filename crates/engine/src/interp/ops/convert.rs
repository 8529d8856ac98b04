//! Casts.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Status};

use super::float::{narrow, to_signed, widen};
use crate::interp::fault::{Eval, unsupported};
use crate::interp::machine::Machine;
use crate::interp::value::{Typed, Val};
use crate::ir::{CastOp, Flags, Type, mask_to_width, sign_extend};

impl Machine<'_> {
    pub fn cast(&self, cast: CastOp, flags: Flags, value: &Typed, ty: &Type) -> Eval<Val> {
        let from = self.width(value.ty)?;
        let to = self.width(ty)?;
        let Some(bits) = value.val.bits() else {
            return Ok(Val::Poison);
        };
        let signed = sign_extend(bits, from);
        let breaks_flags = (flags.contains(Flags::NNEG) && signed < 0)
            || (flags.contains(Flags::NUW) && mask_to_width(bits, to) != bits)
            || (flags.contains(Flags::NSW) && sign_extend(bits, to) != signed);
        let result = match (cast, value.ty, ty) {
            _ if breaks_flags => None,
            (CastOp::SExt, ..) => Some(signed as u128),
            (CastOp::FpTrunc | CastOp::FpExt, Type::Float(from), Type::Float(to)) => {
                Some(narrow(*to, widen(*from, bits)))
            }
            (CastOp::UiToFp, _, Type::Float(kind)) => {
                Some(narrow(*kind, Quad::from_u128(bits).value))
            }
            (CastOp::SiToFp, _, Type::Float(kind)) => {
                Some(narrow(*kind, Quad::from_i128(signed).value))
            }
            (CastOp::FpToUi, Type::Float(kind), _) => {
                let converted = widen(*kind, bits).to_u128(to as usize);
                (!converted.status.contains(Status::INVALID_OP)).then_some(converted.value)
            }
            (CastOp::FpToSi, Type::Float(kind), _) => {
                let (number, fits) = to_signed(*kind, bits, to);
                fits.then_some(number as u128)
            }
            _ => Some(bits),
        };
        Ok(result.map(|bits| mask_to_width(bits, to)).into())
    }

    /// As if the value were stored and loaded again, bit by bit.
    pub fn bitcast(&self, value: &Typed, ty: &Type) -> Eval<Val> {
        let lanes_from = self.length(value.ty)?;
        let lanes_to = self.length(ty)?;
        if value.ty.lanes().is_some() == ty.lanes().is_some() && lanes_from == lanes_to {
            return Ok(value.val.clone());
        }
        let from = self.width(value.ty.scalar())?;
        let to = self.width(ty.scalar())?;
        if lanes_from * from as usize != lanes_to * to as usize {
            return unsupported("a bitcast between types of different sizes");
        }
        let is_big_endian = self.module.layout.big_endian;
        let place = |bit, width: u32| if is_big_endian { width - 1 - bit } else { bit };
        let bits_of = |lane: Val| {
            (0..from).map(move |bit| lane.bits().map(|bits| bits >> place(bit, from) & 1))
        };
        let bits: Vec<_> = value.val.items(lanes_from).flat_map(bits_of).collect();
        let lane = |bits: &[Option<u128>]| {
            Val::from((0..).zip(bits).try_fold(0, |lane, (index, bit)| {
                Some(lane | (*bit)? << place(index, to))
            }))
        };
        Ok(if ty.lanes().is_some() {
            bits.chunks(to as usize).map(lane).collect()
        } else {
            lane(&bits)
        })
    }
}
