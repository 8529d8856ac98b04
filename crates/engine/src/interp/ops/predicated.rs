//! Intrinsics with a mask: `llvm.masked.*`, and `llvm.vp.*`, which also have an explicit vector length.

use crate::interp::fault::{Eval, defined, undefined, unsupported};
use crate::interp::machine::Machine;
use crate::interp::value::{Typed, Val};
use crate::ir::{BinaryOp, Call, CastOp, Flags, FloatPredicate, IntPredicate, Op, Type};

/// Where the lanes of an access are.
#[derive(Clone, Copy)]
enum Spread<'v> {
    Consecutive,
    /// Consecutive, with no elements for the lanes that are off.
    Packed,
    Gathered,
    Strided(&'v Typed<'v>),
}

/// Which lanes act.
struct Predicate<'v> {
    mask: &'v Val,
    length: usize,
}

impl Predicate<'_> {
    /// `None` where the mask is poison.
    fn is_on(&self, lane: usize) -> Option<bool> {
        if lane < self.length {
            self.mask.at(lane).truth()
        } else {
            Some(false)
        }
    }
}

impl Machine<'_> {
    /// `None` if the intrinsic is of another kind.
    pub(super) fn predicated(
        &mut self,
        name: &str,
        call: &Call,
        flags: Flags,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Option<Val>> {
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        let result = match (name.split_once('.'), arguments) {
            (
                Some(("masked", name @ ("load" | "gather" | "expandload"))),
                [pointer, mask, otherwise],
            ) => {
                let predicate = Predicate {
                    mask: &mask.val,
                    length: usize::MAX,
                };
                let loaded =
                    self.access(name, call, ty, std::slice::from_ref(pointer), &predicate)?;
                let source = |lane| {
                    if predicate.is_on(lane) == Some(true) {
                        &loaded
                    } else {
                        &otherwise.val
                    }
                };
                (0..self.length(ty)?)
                    .map(|lane| source(lane).at(lane))
                    .collect()
            }
            (Some(("masked", name)), [operands @ .., mask]) => self.access(
                name,
                call,
                ty,
                operands,
                &Predicate {
                    mask: &mask.val,
                    length: usize::MAX,
                },
            )?,
            (Some(("vp", name @ ("select" | "merge"))), [condition, if_true, if_false, length]) => {
                let length = self.explicit_length(length, ty)?;
                let pick = |lane| match condition.val.at(lane).truth() {
                    _ if lane >= length && name == "merge" => if_false.val.at(lane),
                    Some(truth) if lane < length => {
                        if truth { if_true } else { if_false }.val.at(lane)
                    }
                    _ => Val::Poison,
                };
                (0..self.length(ty)?).map(pick).collect()
            }
            (Some(("vp", "splice")), [first, second, offset, mask, first_length, length]) => {
                let first_length = self.explicit_length(first_length, ty)?;
                let length = self.explicit_length(length, ty)?;
                let offset = defined(offset.signed(), "has an offset that is")? as isize;
                let start = if offset < 0 {
                    first_length.checked_add_signed(offset)
                } else {
                    Some(offset as usize)
                };
                let joined: Val = first
                    .val
                    .items(first_length)
                    .chain(second.val.items(length))
                    .collect();
                let lane = |lane| {
                    Ok(start.map_or(Val::Poison, |start| joined.at(start.saturating_add(lane))))
                };
                self.where_on(
                    ty,
                    &Predicate {
                        mask: &mask.val,
                        length,
                    },
                    |_, at| lane(at),
                )?
            }
            (Some(("vp", name)), [operands @ .., mask, length]) => {
                let predicate = Predicate {
                    mask: &mask.val,
                    length: self.explicit_length(length, mask.ty)?,
                };
                match name.trim_start_matches("strided.") {
                    "load" | "store" | "gather" | "scatter" => {
                        self.access(name, call, ty, operands, &predicate)?
                    }
                    _ => self.compute(name, flags, ty, operands, &predicate)?,
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    fn explicit_length(&self, length: &Typed, vector: &Type) -> Eval<usize> {
        let length = defined(length.val.bits(), "has a vector length that is")?;
        let lanes = self.length(vector)?;
        if length > lanes as u128 {
            return undefined(format!(
                "has a vector length of {length}, but only {lanes} lanes"
            ));
        }
        Ok(length as usize)
    }

    fn access(
        &mut self,
        name: &str,
        call: &Call,
        ty: &Type,
        operands: &[Typed],
        predicate: &Predicate,
    ) -> Eval<Val> {
        let (value, pointer, spread) = match (name, operands) {
            ("load", [pointer]) => (None, pointer, Spread::Consecutive),
            ("expandload", [pointer]) => (None, pointer, Spread::Packed),
            ("compressstore", [value, pointer]) => (Some(value), pointer, Spread::Packed),
            ("gather", [pointer]) => (None, pointer, Spread::Gathered),
            ("strided.load", [pointer, stride]) => (None, pointer, Spread::Strided(stride)),
            ("store", [value, pointer]) => (Some(value), pointer, Spread::Consecutive),
            ("scatter", [value, pointer]) => (Some(value), pointer, Spread::Gathered),
            ("strided.store", [value, pointer, stride]) => {
                (Some(value), pointer, Spread::Strided(stride))
            }
            _ => return unsupported(format_args!("a masked `{name}`")),
        };
        let vector = value.map_or(ty, |value| value.ty);
        let element = vector.scalar();
        let bits = self.width(vector.scalar())?;
        let attributes = call.argument_attributes.get(usize::from(value.is_some()));
        let align = attributes
            .and_then(|attributes| self.module.attribute(attributes, "align")?.parse().ok());
        if matches!(spread, Spread::Consecutive | Spread::Packed) && !bits.is_multiple_of(8) {
            return unsupported(format_args!("a masked access to elements of {bits} bits"));
        }
        let mut taken = 0;
        self.each_lane(self.length(vector)?, |machine, lane| {
            if !defined(predicate.is_on(lane), "has a mask that is")? {
                return Ok(Val::Poison);
            }
            let what = if value.is_some() {
                "stores to"
            } else {
                "loads from"
            };
            let address = match spread {
                Spread::Consecutive => {
                    let start = machine.aligned(&pointer.val, element, align.or(Some(1)), what)?;
                    start.wrapping_add(lane as u64 * u64::from(bits / 8))
                }
                Spread::Packed => {
                    let start = machine.aligned(&pointer.val, element, align.or(Some(1)), what)?;
                    taken += 1;
                    start.wrapping_add((taken - 1) * u64::from(bits / 8))
                }
                Spread::Gathered => machine.aligned(&pointer.val.at(lane), element, align, what)?,
                Spread::Strided(stride) => {
                    let bytes = defined(stride.signed(), "has a stride that is")?
                        .wrapping_mul(lane as i128);
                    let moved = machine.offset(pointer, bytes, 1, Flags::empty());
                    machine.aligned(&moved, element, align, what)?
                }
            };
            match value {
                Some(value) => machine
                    .store_at(address, &value.lane(lane))
                    .map(|()| Val::Poison),
                None => machine.load_at(address, element),
            }
        })
    }

    fn compute(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        operands: &[Typed],
        predicate: &Predicate,
    ) -> Eval<Val> {
        let (op, operands) = match (name, operands) {
            ("reverse", [vector]) => {
                return self.where_on(ty, predicate, |_, lane| {
                    Ok(vector.val.at(predicate.length - 1 - lane))
                });
            }
            ("splat", [scalar]) => {
                return self.where_on(ty, predicate, |_, _| Ok(scalar.val.clone()));
            }
            ("cttz.elts", [mask, zero_is_poison]) => {
                let is_set = |&lane: &usize| {
                    predicate.is_on(lane) != Some(false) && mask.val.at(lane) != Val::Bits(0)
                };
                return Ok(match (0..predicate.length).find(is_set) {
                    Some(lane) if mask.val.at(lane) != Val::Poison => Val::Bits(lane as u128),
                    None if zero_is_poison.val == Val::bool(false) => {
                        Val::Bits(predicate.length as u128)
                    }
                    _ => Val::Poison,
                });
            }
            (_, [start, vector]) if let Some(operation) = name.strip_prefix("reduce.") => {
                let lanes =
                    (0..predicate.length).filter(|&lane| predicate.is_on(lane) != Some(false));
                let lanes = lanes.map(|lane| {
                    predicate
                        .is_on(lane)
                        .map_or(Val::Poison, |_| vector.val.at(lane))
                });
                return self.reduce(
                    operation,
                    flags,
                    ty,
                    [start.val.clone()].into_iter().chain(lanes),
                );
            }
            ("icmp", [_, _, test]) => (
                IntPredicate::from_keyword(&text_of(test)).map(Op::ICmp),
                &operands[..2],
            ),
            ("fcmp", [_, _, test]) => (
                FloatPredicate::from_keyword(&text_of(test)).map(Op::FCmp),
                &operands[..2],
            ),
            ("fneg", _) => (Some(Op::FNeg), operands),
            _ => (
                BinaryOp::from_keyword(name)
                    .map(Op::Binary)
                    .or(CastOp::from_keyword(name).map(Op::Cast)),
                operands,
            ),
        };
        let may_trap = matches!(op, Some(Op::Binary(op)) if op.is_int_division());
        if may_trap && (0..predicate.length).any(|lane| predicate.is_on(lane).is_none()) {
            return undefined("has a mask that is poison");
        }
        self.where_on(ty, predicate, |machine, lane| {
            let lanes: Vec<_> = operands.iter().map(|operand| operand.lane(lane)).collect();
            match &op {
                Some(op) => machine.apply(op, flags, ty.scalar(), &lanes),
                None => machine.pure_intrinsic(name, flags, ty.scalar(), &lanes),
            }
        })
    }

    /// A vector that is poison in the lanes that are off.
    fn where_on(
        &mut self,
        ty: &Type,
        predicate: &Predicate,
        mut work: impl FnMut(&mut Self, usize) -> Eval<Val>,
    ) -> Eval<Val> {
        self.each_lane(self.length(ty)?, |machine, lane| {
            match predicate.is_on(lane) {
                Some(true) => work(machine, lane),
                _ => Ok(Val::Poison),
            }
        })
    }
}

/// The text of a metadata string.
fn text_of(argument: &Typed) -> String {
    let Val::List(bytes) = &argument.val else {
        return String::new();
    };
    bytes
        .iter()
        .filter_map(Val::bits)
        .map(|byte| char::from(byte as u8))
        .collect()
}
