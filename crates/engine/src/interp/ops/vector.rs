//! Intrinsics that make vectors, or look across their lanes.

use crate::interp::fault::{Eval, unsupported};
use crate::interp::machine::Machine;
use crate::interp::value::{Typed, Val};
use crate::ir::{BinaryOp, Flags, Op, Type};

/// How many of `remaining` iterations a vector of `lanes` takes. The last two vectors share theirs evenly, as RISC-V
/// allows, so code that takes the next-to-last vector for full goes wrong.
pub fn vector_length(remaining: u128, lanes: u128) -> u128 {
    if remaining > lanes && remaining < 2 * lanes {
        remaining.div_ceil(2)
    } else {
        remaining.min(lanes)
    }
}

impl Machine<'_> {
    /// `None` if the intrinsic is of another kind.
    pub(super) fn across_lanes(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        args: &[Typed],
    ) -> Eval<Option<Val>> {
        let lanes = self.length(ty)?;
        let source_lanes = args.first().map_or(Ok(0), |first| self.length(first.ty))?;
        let bits = ty.scalar().int_bits().unwrap_or(128);
        let number = |value: usize| Val::int(value as i128, bits);
        let scaled = |index: u128, ty: &Type| {
            index as usize
                * if ty.lanes().is_some_and(|lanes| lanes.scalable) {
                    self.vscale as usize
                } else {
                    1
                }
        };
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        Ok(Some(match (name, args) {
            ("vscale", []) => number(self.vscale as usize),
            ("stepvector", []) => (0..lanes).map(number).collect(),
            ("get.active.lane.mask", [base, limit]) => {
                match base.val.bits().zip(limit.val.bits()) {
                    Some((base, limit)) => (0..lanes)
                        .map(|lane| Val::bool((lane as u128) < limit.saturating_sub(base)))
                        .collect(),
                    None => Val::Poison,
                }
            }
            (
                "get.vector.length",
                [
                    remaining,
                    Typed {
                        val: Val::Bits(factor),
                        ..
                    },
                    is_scalable,
                ],
            ) => {
                let lanes = factor
                    * u128::from(if is_scalable.val == Val::bool(true) {
                        self.vscale
                    } else {
                        1
                    });
                remaining
                    .val
                    .bits()
                    .map(|remaining| vector_length(remaining, lanes))
                    .into()
            }
            ("cttz.elts", [mask, zero_is_poison]) => {
                let Some(on) = mask
                    .val
                    .items(source_lanes)
                    .map(|lane| lane.truth())
                    .collect::<Option<Vec<_>>>()
                else {
                    return Ok(Some(Val::Poison));
                };
                let if_none = (zero_is_poison.val == Val::bool(false)).then_some(source_lanes);
                on.iter()
                    .position(|&on| on)
                    .or(if_none)
                    .map_or(Val::Poison, number)
            }
            ("vector.extract.last.active", [data, mask, otherwise]) => {
                match (0..source_lanes).rfind(|&lane| mask.val.at(lane) != Val::bool(false)) {
                    Some(lane) if mask.val.at(lane) == Val::Poison => Val::Poison,
                    Some(lane) => data.val.at(lane),
                    None => otherwise.val.clone(),
                }
            }
            ("vector.compress", [vector, mask, rest]) => {
                let on: Option<Vec<_>> = mask.val.items(lanes).map(|lane| lane.truth()).collect();
                let Some(on) = on else {
                    return Ok(Some(Val::Poison));
                };
                let mut kept = (0..lanes).filter(|&lane| on[lane]);
                (0..lanes)
                    .map(|lane| {
                        kept.next()
                            .map_or(rest.val.at(lane), |from| vector.val.at(from))
                    })
                    .collect()
            }
            ("vector.partial.reduce.add", [sums, terms]) => {
                let count = self.length(terms.ty)?;
                let total = |lane: usize| {
                    let own = terms.val.items(count).skip(lane).step_by(lanes);
                    self.reduce("add", flags, ty.scalar(), own.chain([sums.val.at(lane)]))
                };
                (0..lanes).map(total).collect::<Eval<_>>()?
            }
            ("vector.reverse", [vector]) => vector.val.items(lanes).rev().collect(),
            (
                "vector.splice" | "vector.splice.left" | "vector.splice.right",
                [first, second, offset],
            ) => {
                let start = offset.signed().map(|offset| match name {
                    "vector.splice.right" => lanes as i128 - offset,
                    _ if offset < 0 => lanes as i128 + offset,
                    _ => offset,
                });
                let joined = first.val.items(lanes).chain(second.val.items(lanes));
                match start.filter(|start| (0..=lanes as i128).contains(start)) {
                    Some(start) => joined.skip(start as usize).take(lanes).collect(),
                    None => Val::Poison,
                }
            }
            (
                "vector.extract",
                [
                    vector,
                    Typed {
                        val: Val::Bits(index),
                        ..
                    },
                ],
            ) => (0..lanes)
                .map(|lane| vector.val.at(lane.saturating_add(scaled(*index, ty))))
                .collect(),
            (
                "vector.insert",
                [
                    vector,
                    part,
                    Typed {
                        val: Val::Bits(index),
                        ..
                    },
                ],
            ) => {
                let start = scaled(*index, part.ty);
                let length = self.length(part.ty)?;
                let inserted = |lane: usize| lane.checked_sub(start).filter(|&at| at < length);
                (0..lanes)
                    .map(|lane| inserted(lane).map_or(vector.val.at(lane), |at| part.val.at(at)))
                    .collect()
            }
            (_, [_, ..]) if name.starts_with("vector.interleave") => (0..lanes)
                .map(|lane| args[lane % args.len()].val.at(lane / args.len()))
                .collect(),
            (_, [vector]) if name.starts_with("vector.deinterleave") => {
                let field = |field| {
                    vector
                        .val
                        .items(source_lanes)
                        .skip(field)
                        .step_by(lanes)
                        .collect::<Val>()
                };
                (0..lanes).map(field).collect()
            }
            (_, [start @ .., vector])
                if let Some(operation) = name.strip_prefix("vector.reduce.") =>
            {
                let start = start.iter().map(|start| start.val.clone());
                self.reduce(
                    operation,
                    flags,
                    ty,
                    start.chain(vector.val.items(self.length(vector.ty)?)),
                )?
            }
            _ => return Ok(None),
        }))
    }

    /// Folds the values from first to last, by the opcode, the intrinsic or the reduction with this name.
    pub fn reduce(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        values: impl IntoIterator<Item = Val>,
    ) -> Eval<Val> {
        let op = BinaryOp::from_keyword(name).map(Op::Binary);
        let name = match name {
            "fmin" => "minnum",
            "fmax" => "maxnum",
            "fminimum" => "minimum",
            "fmaximum" => "maximum",
            _ => name,
        };
        let mut values = values.into_iter();
        let Some(first) = values.next() else {
            return unsupported("a reduction of nothing");
        };
        values.try_fold(first, |total, value| {
            let operands = [Typed::new(ty, total), Typed::new(ty, value)];
            match &op {
                Some(op) => self.apply(op, flags, ty, &operands),
                None => self.pure_intrinsic(name, flags, ty, &operands),
            }
        })
    }
}
