//! Operations on whole vectors and aggregates.

use super::value::{Operand, known};
use super::{Data, Lane, Outcome, Run, unknown};
use crate::interp::{Typed, Val};
use crate::ir::{BinaryOp, Call, CastOp, Flags, Op, Type};
use crate::prove::terms::{FALSE, Node, TRUE, Term};

type LaneWork<'w, R> = &'w mut dyn FnMut(&mut R, &Type, &[Operand]) -> Outcome<Data>;

impl Run<'_, '_, '_> {
    /// Any operation but a phi or a terminator.
    pub(super) fn apply(
        &mut self,
        op: &Op,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
    ) -> Outcome<Data> {
        match (op, operands) {
            (Op::Load(access) | Op::Store(access), _) if !access.is_simple() => {
                unknown("a volatile or atomic access")
            }
            (Op::Load(access), [address]) => {
                let address = self.aligned(address.lane(), ty, access.align)?;
                self.load(address, ty)
            }
            (Op::Store(access), [value, address]) => {
                let address = self.aligned(address.lane(), value.ty, access.align)?;
                self.store(address, value).map(|()| Data::NOTHING)
            }
            (Op::Alloca { .. }, _) => self.allocate(op, ty, operands),
            (Op::Call(call), _) => self.call(op, call, flags, ty, operands),
            (Op::Cast(CastOp::Bitcast), [value]) => self.bitcast(value, ty),
            (Op::Freeze, [value]) => self.freeze(&value.data),
            (Op::ExtractValue(_) | Op::InsertValue(_) | Op::ShuffleVector, _) => {
                self.rearrange(op, ty, operands, 2)
            }
            (Op::ExtractElement, [vector, index]) => {
                Ok(self.pick(&vector.data.lanes(), index.lane()).into())
            }
            (Op::InsertElement, [vector, element, index]) => {
                let lanes = vector.data.lanes();
                let index = index.lane();
                let is_outside = self.is_outside(index, lanes.len());
                let terms = self.terms();
                let wide = terms.resize(index.bits, 64, false);
                let lane = |(at, old)| {
                    let is_here = terms.equals(wide, at);
                    Lane::select(terms, is_here, element.lane(), old).poisoned_if(terms, is_outside)
                };
                Ok((0..).zip(lanes).map(lane).collect())
            }
            _ => self.lanewise(ty, operands, &mut |run, ty, lanes| {
                run.apply_to_lane(op, flags, ty, lanes)
            }),
        }
    }

    /// Does `work` on each lane, or just once on scalars. A struct of vectors is made from a struct for each lane.
    pub(super) fn lanewise(
        &mut self,
        ty: &Type,
        operands: &[Operand],
        work: LaneWork<Self>,
    ) -> Outcome<Data> {
        let shape = match (ty, operands.first().map(|first| first.ty)) {
            (Type::Vector(..), _) => ty,
            (Type::Struct(_), Some(shape @ Type::Vector(..))) => shape,
            (_, Some(Type::Vector(..))) => {
                return unknown("a call that takes vectors and gives none");
            }
            _ => return work(self, ty, operands),
        };
        self.in_lanes(self.length(shape)?, ty, operands, work)
    }

    /// `ty` is that of all the lanes together: a vector, a struct of vectors, or `void`.
    pub(super) fn in_lanes(
        &mut self,
        count: usize,
        ty: &Type,
        operands: &[Operand],
        work: LaneWork<Self>,
    ) -> Outcome<Data> {
        self.spend(4 * count as u64)?;
        let lane_type = ty.of_one_lane();
        let own = |lane| operands.iter().map(|it| it.at(lane)).collect::<Vec<_>>();
        let results = (0..count).map(|lane| work(self, &lane_type, &own(lane)));
        let results: Vec<Data> = results.collect::<Outcome<_>>()?;
        let Type::Struct(body) = ty else {
            return Ok(results.into_iter().collect());
        };
        let field = |at| results.iter().map(|it| it.at(at)).collect::<Data>();
        Ok((0..body.fields.len()).map(field).collect())
    }

    /// Where an index is poison, or past the last of `count` lanes.
    fn is_outside(&mut self, index: Lane, count: usize) -> Term {
        let terms = self.terms();
        let wide = terms.resize(index.bits, 64, false);
        let count = terms.constant(count as u64, 64);
        let is_within = terms.less(false, wide, count);
        terms.choose(is_within, index.poison, TRUE)
    }

    pub(super) fn pick(&mut self, lanes: &[Lane], index: Lane) -> Lane {
        let is_outside = self.is_outside(index, lanes.len());
        let terms = self.terms();
        let wide = terms.resize(index.bits, 64, false);
        let picked = (0..).zip(lanes).fold(lanes[0], |other, (at, &lane)| {
            let is_it = terms.equals(wide, at);
            Lane::select(terms, is_it, lane, other)
        });
        picked.poisoned_if(terms, is_outside)
    }

    /// An operation that only moves the lanes of its first `moved` operands. The interpreter runs it on the lanes'
    /// numbers, and so says where each goes.
    fn rearrange(
        &mut self,
        op: &Op,
        ty: &Type,
        operands: &[Operand],
        moved: usize,
    ) -> Outcome<Data> {
        fn numbered(data: &Data, lanes: &mut Vec<Lane>) -> Val {
            match data {
                Data::List(items) => items.iter().map(|item| numbered(item, lanes)).collect(),
                Data::One(lane) => {
                    lanes.push(*lane);
                    Val::Bits(lanes.len() as u128 - 1)
                }
            }
        }
        let mut lanes = Vec::new();
        let mut typed = Vec::new();
        for (position, operand) in operands.iter().enumerate() {
            let value = match position < moved {
                true => Some(numbered(&operand.data, &mut lanes)),
                false => self.for_interpreter(&operand.data),
            };
            let Some(value) = value else {
                return unknown("an order of lanes that depends on the data");
            };
            typed.push(Typed::new(operand.ty, value));
        }
        let result = known(self.machine.apply(op, Flags::empty(), ty, &typed))?;
        self.shaped(&result, ty, &mut |run, number, ty| match moved {
            0 => run.number(number as u64, ty),
            _ => Ok(lanes[number as usize]),
        })
    }

    pub(super) fn bitcast(&mut self, value: &Operand, ty: &Type) -> Outcome<Data> {
        let from = self.width(value.ty.scalar())?;
        let to = self.width(ty.scalar())?;
        let lanes = value.data.lanes();
        let count = self.length(ty)? as u32;
        if lanes.len() as u32 * from != count * to {
            return unknown("a bitcast between types of different sizes");
        }
        let terms = self.terms();
        let lane = |at: u32| {
            let [start, end] = [at * to, (at + 1) * to];
            let sources = start / from..end.div_ceil(from);
            let pieces = sources.map(|source| {
                let low = start.max(source * from);
                let width = end.min((source + 1) * from) - low;
                let lane = lanes[source as usize];
                Lane {
                    bits: terms.slice(lane.bits, low - source * from, width),
                    ..lane
                }
            });
            let pieces: Vec<_> = pieces.collect();
            pieces[1..].iter().fold(pieces[0], |low, high| Lane {
                bits: terms.concat(high.bits, low.bits),
                poison: terms.or(high.poison, low.poison),
            })
        };
        let all: Data = (0..count).map(lane).collect();
        Ok(if ty.lanes().is_some() { all } else { all.at(0) })
    }

    fn freeze(&mut self, data: &Data) -> Outcome<Data> {
        if self.is_reference {
            for lane in data.lanes().into_iter().filter(|lane| lane.poison != FALSE) {
                self.shared.notes.freezes = true;
                self.undefined_if(lane.poison)?;
            }
            return Ok(data.map(&mut |lane| Lane::sound(lane.bits)));
        }
        Ok(data.map(&mut |lane| {
            if lane.poison == FALSE {
                return lane;
            }
            self.frozen += 1;
            let terms = &mut *self.shared.terms;
            let any = terms.make(Node::Frozen(self.frozen), terms.width(lane.bits));
            Lane::sound(terms.select(lane.poison, any, lane.bits))
        }))
    }

    pub(super) fn across_lanes(
        &mut self,
        name: &str,
        op: &Op,
        call: &Call,
        flags: Flags,
        ty: &Type,
        arguments: &[Operand],
    ) -> Outcome<Data> {
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        match (name, arguments) {
            ("vscale" | "stepvector" | "get.vector.length", _) => {
                self.rearrange(op, ty, arguments, 0)
            }
            ("vector.reverse" | "vector.extract" | "vp.reverse" | "vp.splat", _) => {
                self.rearrange(op, ty, arguments, 1)
            }
            (
                "vector.splice"
                | "vector.splice.left"
                | "vector.splice.right"
                | "vector.insert"
                | "vp.splice",
                _,
            ) => self.rearrange(op, ty, arguments, 2),
            _ if name.starts_with("vector.interleave")
                || name.starts_with("vector.deinterleave") =>
            {
                self.rearrange(op, ty, arguments, arguments.len())
            }
            ("get.active.lane.mask", [base, limit]) => {
                let lanes = 0..self.length(ty)?;
                Ok(lanes
                    .map(|lane| self.is_active(base.lane(), limit.lane(), lane))
                    .collect())
            }
            ("cttz.elts", [mask, zero_is_poison]) if *mask.ty.scalar() == Type::BOOL => Ok(self
                .first_on(&mask.data.lanes(), zero_is_poison.lane().bits, ty)?
                .into()),
            ("vector.extract.last.active", [data, mask, otherwise]) => {
                let lanes = data.data.lanes().into_iter().zip(mask.data.lanes());
                let terms = self.terms();
                let last = lanes.fold(otherwise.lane(), |earlier, (lane, mask)| {
                    Lane::select(terms, mask.bits, lane, earlier).poisoned_if(terms, mask.poison)
                });
                Ok(last.into())
            }
            (_, [start @ .., vector])
                if let Some(operation) = name.strip_prefix("vector.reduce.") =>
            {
                let lanes = start.iter().map(Operand::lane).chain(vector.data.lanes());
                self.reduce(operation, flags, ty, lanes.collect())
            }
            ("masked.load" | "masked.gather", [pointer, mask, otherwise]) => {
                let masks = mask.data.lanes();
                let loaded = self.access_lanes(
                    &name["masked.".len()..],
                    call,
                    ty,
                    std::slice::from_ref(pointer),
                    &masks,
                )?;
                let lane = |(at, mask): (usize, &Lane)| {
                    Data::select(
                        self.terms(),
                        mask.bits,
                        &loaded.at(at),
                        &otherwise.data.at(at),
                    )
                };
                Ok(masks.iter().enumerate().map(lane).collect())
            }
            (_, [operands @ .., mask]) if let Some(name) = name.strip_prefix("masked.") => {
                self.access_lanes(name, call, ty, operands, &mask.data.lanes())
            }
            (_, [operands @ .., length]) if let Some(name) = name.strip_prefix("vp.") => {
                let length = self.fixed(&length.data, "a vector length")?;
                self.predicated(name, call, flags, ty, operands, length)
            }
            _ => unknown(format_args!("`llvm.{name}`")),
        }
    }

    /// `llvm.vp.*`. The operands are those before the vector length.
    fn predicated(
        &mut self,
        name: &str,
        call: &Call,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
        length: usize,
    ) -> Outcome<Data> {
        let (mask, operands) = match (name, operands) {
            ("select" | "merge", [mask, rest @ ..]) | (_, [rest @ .., mask]) => (mask, rest),
            _ => return unknown(format_args!("`llvm.vp.{name}`")),
        };
        let mut masks = mask.data.lanes();
        self.undefined_if(if length > masks.len() { TRUE } else { FALSE })?;
        masks
            .iter_mut()
            .skip(length)
            .for_each(|it| *it = Lane::sound(FALSE));
        let terms = self.terms();
        match (name, operands) {
            ("select" | "merge", [on, off]) => {
                let lane = |(at, mask): (usize, &Lane)| {
                    let poison = if at >= length && name == "select" {
                        TRUE
                    } else {
                        mask.poison
                    };
                    Lane::select(terms, mask.bits, on.at(at).lane(), off.at(at).lane())
                        .poisoned_if(terms, poison)
                };
                Ok(masks.iter().enumerate().map(lane).collect())
            }
            ("load" | "store" | "gather" | "scatter" | "strided.load" | "strided.store", _) => {
                self.access_lanes(name, call, ty, operands, &masks)
            }
            (_, [start, vector]) if let Some(operation) = name.strip_prefix("reduce.") => {
                let mut lanes = vector.data.lanes().into_iter().zip(masks);
                let total = lanes.try_fold(start.lane(), |total, (lane, mask)| {
                    let next = self.reduce(operation, flags, ty, vec![total, lane])?.lane();
                    let terms = self.terms();
                    Ok(Lane::select(terms, mask.bits, next, total).poisoned_if(terms, mask.poison))
                });
                total.map(Data::from)
            }
            (_, [_, _]) if let Some(op) = BinaryOp::from_keyword(name) => {
                let lane = |(at, &mask): (usize, &Lane)| {
                    let lanes: Vec<_> = operands.iter().map(|it| it.at(at)).collect();
                    let own = if op.is_int_division() {
                        mask
                    } else {
                        Lane::sound(mask.bits)
                    };
                    let work =
                        |run: &mut Self| run.apply(&Op::Binary(op), flags, ty.scalar(), &lanes);
                    let result = self.masked(Some(own), ty.scalar(), work)?.lane();
                    Ok(result.poisoned_if(self.terms(), mask.poison))
                };
                masks.iter().enumerate().map(lane).collect()
            }
            _ => unknown(format_args!("`llvm.vp.{name}`")),
        }
    }

    /// Whether `base + lane` is below `limit`, without wrapping.
    pub(super) fn is_active(&mut self, base: Lane, limit: Lane, lane: usize) -> Lane {
        let terms = self.terms();
        let has_any = terms.less(false, base.bits, limit.bits);
        let left = terms.subtract(limit.bits, base.bits);
        let left = terms.resize(left, 64, false);
        let lane = terms.constant(lane as u64, 64);
        let is_within = terms.less(false, lane, left);
        Lane {
            bits: terms.and(has_any, is_within),
            poison: terms.or(base.poison, limit.poison),
        }
    }

    /// The number of the first lane that is on, or else of all lanes. It is poison if any lane is.
    pub(super) fn first_on(
        &mut self,
        mask: &[Lane],
        none_is_poison: Term,
        ty: &Type,
    ) -> Outcome<Lane> {
        let all = self.number(mask.len() as u64, ty)?.bits;
        let terms = self.terms();
        let bits = mask
            .iter()
            .enumerate()
            .rev()
            .fold(all, |later, (at, lane)| {
                let at = terms.like(all, at as u64);
                terms.select(lane.bits, at, later)
            });
        let has_any = terms.any(mask.iter().map(|lane| lane.bits));
        let is_empty = terms.unless(none_is_poison, has_any);
        let poison = terms.any(mask.iter().map(|lane| lane.poison).chain([is_empty]));
        Ok(Lane { bits, poison })
    }

    /// Folds the lanes from first to last, by the opcode, the intrinsic or the reduction with this name.
    pub(super) fn reduce(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        lanes: Vec<Lane>,
    ) -> Outcome<Data> {
        let op = BinaryOp::from_keyword(name).map(Op::Binary);
        let name = match name {
            "fminimum" => "minimum",
            "fmaximum" => "maximum",
            _ => name,
        };
        let Some((&first, rest)) = lanes.split_first() else {
            return unknown("a reduction of nothing");
        };
        rest.iter().try_fold(Data::from(first), |total, &lane| {
            self.spend(2)?;
            let operands = [Operand::new(ty, total), Operand::new(ty, lane)];
            match &op {
                Some(op) => self.apply(op, flags, ty, &operands),
                None => self.pure_intrinsic(name, flags, ty, &operands),
            }
        })
    }
}
