//! What each operation computes. Instructions and the recipes of a plan share this.

mod call;
mod convert;
mod first_faulting;
pub mod float;
mod float_intrinsic;
mod integer;
mod predicated;
mod vector;

pub use vector::vector_length;

use super::fault::{Eval, defined, unsupported};
use super::machine::Machine;
use super::memory::Object;
use super::value::{Typed, Val};
use crate::ir::{CastOp, Flags, Op, Type};

/// What `freeze` makes of poison: a value that is unlikely to be the right one.
const FROZEN: u128 = 0x5b5b_5b5b_5b5b_5b5b_5b5b_5b5b_5b5b_5b5b;

impl<'a> Machine<'a> {
    /// Any operation but a phi or a terminator. One without a result gives poison.
    pub fn apply(&mut self, op: &Op, flags: Flags, ty: &Type, operands: &[Typed]) -> Eval<Val> {
        match (op, operands) {
            (Op::Load(access), [address]) => self.load(&address.val, ty, access.align),
            (Op::Store(access), [value, address]) => self
                .store(&address.val, value, access.align)
                .map(|()| Val::Poison),
            (Op::Call(call), _) => self.call(op, call, flags, ty, operands),
            (Op::Cast(CastOp::Bitcast), [value]) => self.bitcast(value, ty),
            (Op::Freeze, [value]) => self.freeze(value),
            (Op::Alloca { ty, .. }, _) => {
                let count = operands.first().map_or(Ok(1), |count| {
                    defined(count.val.bits(), "has a size that is")
                })?;
                let size = self.stride(ty)?.saturating_mul(count as u64);
                Ok(Val::Bits(
                    self.memory.push(Object::new("stack", size))?.into(),
                ))
            }
            (Op::ExtractValue(path), [aggregate]) => {
                Ok(path.iter().fold(aggregate.val.clone(), |value, &index| {
                    value.at(index as usize)
                }))
            }
            (Op::InsertValue(path), [aggregate, field]) => self.insert(aggregate, path, &field.val),
            (Op::ExtractElement, [vector, lane]) => Ok(self
                .lane_within(vector, lane)?
                .map_or(Val::Poison, |lane| vector.val.at(lane as usize))),
            (Op::InsertElement, [vector, element, lane]) => match self.lane_within(vector, lane)? {
                Some(lane) => self.insert(vector, &[lane], &element.val),
                None => Ok(Val::Poison),
            },
            (Op::ShuffleVector, [first, second, picks]) => {
                let length = self.length(first.ty)?;
                self.each_lane(self.length(ty)?, |_, lane| {
                    match picks.val.at(lane).bits().map(|pick| pick as usize) {
                        Some(pick) if pick < length => Ok(first.val.at(pick)),
                        Some(pick) => Ok(second.val.at(pick - length)),
                        None => Ok(Val::Poison),
                    }
                })
            }
            _ => self.lanewise(ty, operands, |machine, ty, operands| {
                machine.apply_to_lane(op, flags, ty, operands)
            }),
        }
    }

    fn apply_to_lane(&mut self, op: &Op, flags: Flags, ty: &Type, operands: &[Typed]) -> Eval<Val> {
        let result = match (op, operands) {
            (Op::Gep(element), [_, ..]) => return self.gep(element, flags, operands),
            (Op::Select, [condition, if_true, if_false]) => {
                let chosen = condition
                    .val
                    .truth()
                    .map(|truth| if truth { if_true } else { if_false });
                return Ok(self.under_fast_math(
                    flags,
                    ty,
                    &[],
                    chosen.map_or(Val::Poison, |it| it.val.clone()),
                ));
            }
            (Op::Binary(op), [left, right]) => match (ty, self.width(ty)?) {
                (Type::Float(kind), _) => both(left, right)
                    .map(|(a, b)| float::binary(*op, *kind, a, b))
                    .into(),
                (_, bits) => {
                    return integer::binary(*op, flags, bits, left.val.bits(), right.val.bits());
                }
            },
            (Op::FNeg, [value]) => {
                let sign = 1 << (self.width(ty)? - 1);
                value.val.bits().map(|bits| bits ^ sign).into()
            }
            (Op::ICmp(predicate), [left, right]) => {
                let bits = self.width(left.ty)?;
                let truth = both(left, right)
                    .and_then(|(a, b)| integer::compare(*predicate, flags, bits, a, b));
                return Ok(truth.map(u128::from).into());
            }
            (
                Op::FCmp(predicate),
                [
                    left @ Typed {
                        ty: Type::Float(kind),
                        ..
                    },
                    right,
                ],
            ) => {
                self.width(left.ty)?;
                both(left, right)
                    .map(|(a, b)| float::compare(*predicate, *kind, a, b).into())
                    .into()
            }
            (Op::Cast(cast), [value]) => self.cast(*cast, flags, value, ty)?,
            _ => return unsupported(format_args!("`{}`", op.opcode())),
        };
        Ok(self.under_fast_math(flags, ty, operands, result))
    }

    /// Applies `work` to each lane, or just once to scalars. A struct of vectors is made from a struct for each lane.
    fn lanewise(
        &mut self,
        ty: &Type,
        operands: &[Typed],
        mut work: impl FnMut(&mut Self, &Type, &[Typed]) -> Eval<Val>,
    ) -> Eval<Val> {
        let shape = match (ty, operands.first().map(|first| first.ty)) {
            (Type::Vector(..), _) => ty,
            (Type::Struct(_), Some(shape @ Type::Vector(..))) => shape,
            _ => return work(self, ty, operands),
        };
        self.in_lanes(self.length(shape)?, ty, operands, work)
    }

    /// `ty` is that of all the lanes together: a vector, a struct of vectors, or `void`.
    fn in_lanes(
        &mut self,
        count: usize,
        ty: &Type,
        operands: &[Typed],
        mut work: impl FnMut(&mut Self, &Type, &[Typed]) -> Eval<Val>,
    ) -> Eval<Val> {
        let lane_type = ty.of_one_lane();
        let mut own = Vec::with_capacity(operands.len());
        let results = self.each_lane(count, |machine, lane| {
            own.clear();
            own.extend(operands.iter().map(|operand| operand.lane(lane)));
            work(machine, &lane_type, &own)
        })?;
        let Type::Struct(body) = ty else {
            return Ok(results);
        };
        let field = |at| results.items(count).map(|it| it.at(at)).collect::<Val>();
        Ok((0..body.fields.len()).map(field).collect())
    }

    fn lane_within(&self, vector: &Typed, lane: &Typed) -> Eval<Option<u32>> {
        let length = self.length(vector.ty)? as u128;
        Ok(lane
            .val
            .bits()
            .filter(|&lane| lane < length)
            .map(|lane| lane as u32))
    }

    fn insert(&mut self, whole: &Typed, path: &[u32], new: &Val) -> Eval<Val> {
        let Some((&index, rest)) = path.split_first() else {
            return Ok(new.clone());
        };
        let mut items: Vec<_> = whole.val.items(self.length(whole.ty)?).collect();
        let Some(item) = items.get_mut(index as usize) else {
            return unsupported("an index past the last field");
        };
        let old = Typed::new(self.item_type(whole.ty, index as usize), item.clone());
        *item = self.nested(|machine| machine.insert(&old, rest, new))?;
        Ok(Val::List(items.into()))
    }

    fn freeze(&mut self, value: &Typed) -> Eval<Val> {
        if !value.ty.is_vector_element() {
            let item = |index| Typed::new(self.item_type(value.ty, index), value.val.at(index));
            let items: Vec<_> = (0..self.length(value.ty)?).map(item).collect();
            return items
                .iter()
                .map(|item| self.nested(|machine| machine.freeze(item)))
                .collect();
        }
        if value.val != Val::Poison {
            return Ok(value.val.clone());
        }
        self.trace.has_frozen_poison = true;
        Ok(Val::int(FROZEN as i128, self.width(value.ty)?))
    }

    fn item_type<'t>(&self, ty: &'t Type, index: usize) -> &'t Type
    where
        'a: 't,
    {
        match self.module.resolve(ty) {
            Type::Vector(_, element) | Type::Array(_, element) => element,
            Type::Struct(body) => &body.fields[index],
            _ => ty,
        }
    }
}

fn both(left: &Typed, right: &Typed) -> Option<(u128, u128)> {
    left.val.bits().zip(right.val.bits())
}
