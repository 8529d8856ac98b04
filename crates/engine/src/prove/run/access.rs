//! Addresses, loads and stores.

use super::memory::{Access, Spot};
use super::value::{Operand, known};
use super::{Data, Lane, Outcome, Run, unknown};
use crate::interp::Typed;
use crate::ir::{Call, Flags, Op, Type};
use crate::prove::terms::{FALSE, Fold, TRUE, Term};

/// The most bytes of a `memcpy` or a `memset`.
const MAX_FILL: usize = 4096;

impl Run<'_, '_, '_> {
    pub(super) fn gep(
        &mut self,
        element: &Type,
        flags: Flags,
        operands: &[Operand],
    ) -> Outcome<Lane> {
        let module = self.machine.module;
        let width = self.width(operands[0].ty)?;
        if module.index_type(operands[0].ty) != Type::Int(width) {
            return unknown("pointers whose offsets have another width");
        }
        let mut address = operands[0].lane();
        let mut ty = element;
        for (position, index) in operands[1..].iter().enumerate() {
            let Lane {
                bits: written,
                poison,
            } = index.lane();
            let terms = self.terms();
            let count = terms.resize(written, width, true);
            address = address.poisoned_if(terms, poison);
            if flags.intersects(Flags::POISON) && terms.width(written) > width {
                let undone = terms.resize(count, terms.width(written), true);
                let is_kept = terms.equal(undone, written);
                address.poison = terms.choose(is_kept, address.poison, TRUE);
            }
            let field = terms.value(written).unwrap_or(u64::MAX) as usize;
            let one = terms.constant(1, width);
            let (count, size) = match module.resolve(ty) {
                _ if position == 0 => (count, known(self.machine.stride(ty))?),
                Type::Array(_, inner) | Type::Vector(_, inner) => {
                    ty = inner;
                    (count, known(self.machine.stride(ty))?)
                }
                Type::Struct(body)
                    if let Some(inner) = body.fields.get(field)
                        && let Some(offset) = module.field_offset(body, field) =>
                {
                    ty = inner;
                    (one, offset)
                }
                _ => return unknown(format_args!("an index into `{ty}`")),
            };
            address = self.offset(address, count, size, flags)?;
        }
        Ok(address)
    }

    /// `count` times `size` bytes further, under the flags of a `getelementptr`.
    pub(super) fn offset(
        &mut self,
        base: Lane,
        count: Term,
        size: u64,
        flags: Flags,
    ) -> Outcome<Lane> {
        let terms = self.terms();
        let distance = terms.scale(count, size);
        let bits = terms.add(base.bits, distance);
        if terms.value(count) == Some(0) || size == 0 || !flags.intersects(Flags::POISON) {
            return Ok(Lane { bits, ..base });
        }
        let mut broken = self.is_huge(count, size);
        if flags.contains(Flags::NUW) {
            let is_negative = self.sign(count);
            broken = self.terms().or(broken, is_negative);
        }
        let terms = self.terms();
        let mut poison = terms.or(base.poison, broken);
        let stays = terms.equals(count, 0);
        let moves = terms.unless(TRUE, poison);
        // Without `inbounds` it may leave its object, but must not wrap, which only null is near enough to do.
        let spots = self.only_if(moves, |run| run.spots(base.bits, 0))?;
        for (when, from) in spots.unwrap_or_default() {
            let when = self.terms().and(when, moves);
            let offset = self.terms().add(from.offset, distance);
            let is_outside = self.only_if(when, |run| {
                let ends = match flags.contains(Flags::INBOUNDS) {
                    true => [from, Spot { offset, ..from }].map(|it| run.is_out_of_bounds(it)),
                    false if from.slot == 0 => [run.sign(offset), FALSE],
                    false => [from.offset, offset].map(|it| run.is_huge(it, 1)),
                };
                Ok(run.terms().any(ends))
            })?;
            let terms = self.terms();
            let is_outside = terms.unless(is_outside.unwrap_or(FALSE), stays);
            let is_outside = terms.and(when, is_outside);
            poison = terms.or(poison, is_outside);
        }
        Ok(Lane { bits, poison })
    }

    /// An address that must not be poison, and must be aligned.
    pub(super) fn aligned(
        &mut self,
        pointer: Lane,
        ty: &Type,
        align: Option<u64>,
    ) -> Outcome<Term> {
        let address = self.defined(pointer)?;
        let align = align
            .or_else(|| self.machine.module.abi_align(ty))
            .unwrap_or(1);
        if align > 1 && pointer.poison != TRUE {
            let terms = self.terms();
            let low = terms.slice(address, 0, align.ilog2().min(terms.width(address)));
            let is_aligned = terms.equals(low, 0);
            let is_misaligned = terms.not(is_aligned);
            self.undefined_if(is_misaligned)?;
            let (start, _) = self.terms().parts(Fold::Add, address);
            let (slot, _) = self.machine.memory.split(start);
            let known = &mut self.shared.arrays.alignments.entry(slot).or_default()
                [usize::from(self.is_reference)];
            *known = align.max(*known);
        }
        Ok(address)
    }

    pub(super) fn allocate(&mut self, op: &Op, ty: &Type, operands: &[Operand]) -> Outcome<Data> {
        let mut counts = Vec::new();
        for operand in operands {
            let count = self.fixed(&operand.data, "a size of a local array")?;
            counts.push(Typed::new(
                operand.ty,
                crate::interp::Val::Bits(count as u128),
            ));
        }
        let address = known(self.machine.apply(op, Flags::empty(), ty, &counts))?;
        let (slot, _) = self
            .machine
            .memory
            .split(address.bits().unwrap_or(0) as u64);
        self.contents.remove(&slot);
        self.of_interpreter(&address, ty)
    }

    /// The integer as which a vector is stored if its elements are not whole bytes.
    fn packed(&self, ty: &Type) -> Outcome<Option<Type>> {
        let Type::Vector(_, element) = ty else {
            return Ok(None);
        };
        let bits = self.width(element)?;
        Ok((!bits.is_multiple_of(8)).then_some(Type::Int(bits * self.length(ty)? as u32)))
    }

    pub(super) fn load(&mut self, address: Term, ty: &Type) -> Outcome<Data> {
        let ty = self.machine.module.resolve(ty);
        if let Some(packed) = self.packed(ty)? {
            let bits = self.load(address, &packed)?;
            return self.bitcast(&Operand::new(&packed, bits), ty);
        }
        if let Some(parts) = known(self.machine.parts(ty))? {
            let part = |(offset, ty): (u64, &Type)| {
                let address = self.terms().add_constant(address, offset);
                self.load(address, ty)
            };
            return parts.into_iter().map(part).collect();
        }
        let width = self.width(ty)?;
        let mut values = Vec::new();
        for (when, spot) in self.spots(address, 0)? {
            let value = self.only_if(when, |run| {
                if !run.touch(spot, ty, false)? {
                    return run.poison(ty);
                }
                let whole = run.read(spot, width.div_ceil(8).into())?;
                let bits = run.terms().slice(whole.bits, 0, width);
                Ok(run.here(&Lane { bits, ..whole }.into()))
            })?;
            values.extend(value.map(|value| (when, value)));
        }
        Data::merge(self.terms(), values).map_or_else(|| self.poison(ty), Ok)
    }

    pub(super) fn store(&mut self, address: Term, value: &Operand) -> Outcome<()> {
        let ty = self.machine.module.resolve(value.ty);
        if let Some(packed) = self.packed(ty)? {
            let bits = self.bitcast(value, &packed)?;
            return self.store(address, &Operand::new(&packed, bits));
        }
        if let Some(parts) = known(self.machine.parts(ty))? {
            return parts
                .into_iter()
                .enumerate()
                .try_for_each(|(at, (offset, ty))| {
                    let address = self.terms().add_constant(address, offset);
                    self.store(address, &Operand::new(ty, value.data.at(at)))
                });
        }
        let size = self.width(ty)?.div_ceil(8);
        let lane = value.lane();
        let bits = self.terms().resize(lane.bits, 8 * size, false);
        for (when, spot) in self.spots(address, 0)? {
            self.only_if(when, |run| match run.touch(spot, ty, true)? {
                true => run.write(spot, size.into(), Lane { bits, ..lane }),
                false => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Checks an access to one number, and notes it. It gives `false` if there is no such memory.
    fn touch(&mut self, spot: Spot, ty: &Type, is_write: bool) -> Outcome<bool> {
        let size = self.width(ty)?.div_ceil(8);
        let origin = self.origin(spot.slot);
        let object = self.machine.memory.object(origin);
        if object.is_none_or(|(object, _)| is_write && object.is_constant) {
            return self.undefined_if(TRUE).map(|()| false);
        }
        let offset = self.terms().add_constant(spot.offset, size.into());
        let ends = [spot, Spot { offset, ..spot }].map(|it| self.is_out_of_bounds(it));
        let is_outside = self.terms().any(ends);
        self.undefined_if(is_outside)?;
        if self.machine.memory.locate(origin).is_some() {
            let all = if is_write {
                &mut self.stores
            } else {
                &mut self.loads
            };
            all.push(Access {
                guard: self.guard,
                spot,
                ty: ty.clone(),
            });
        }
        Ok(true)
    }

    /// `memcpy` and `memmove`, or `memset` if `source` is a byte.
    pub(super) fn fill(
        &mut self,
        target: &Operand,
        source: &Operand,
        length: &Operand,
    ) -> Outcome<()> {
        let length = self.fixed(&length.data, "a length")?;
        if length > MAX_FILL {
            return unknown("so long a `memcpy` or `memset`");
        }
        let byte_at = |run: &mut Self, start: &Operand, at: usize| {
            let start = run.defined(start.lane())?;
            Ok(run.terms().add_constant(start, at as u64))
        };
        let mut bytes = Vec::new();
        for at in 0..length {
            bytes.push(match source.ty {
                Type::Ptr(_) => {
                    byte_at(self, source, at).and_then(|it| self.load(it, &Type::I8))?
                }
                _ => source.data.clone(),
            });
        }
        bytes.into_iter().enumerate().try_for_each(|(at, byte)| {
            let address = byte_at(self, target, at)?;
            self.store(address, &Operand::new(&Type::I8, byte))
        })
    }

    /// A load or a store with a mask. It gives poison in the lanes that are off.
    pub(super) fn access_lanes(
        &mut self,
        name: &str,
        call: &Call,
        ty: &Type,
        operands: &[Operand],
        masks: &[Lane],
    ) -> Outcome<Data> {
        let (value, pointer, stride) = match (name, operands) {
            ("load" | "gather", [pointer]) => (None, pointer, None),
            ("store" | "scatter", [value, pointer]) => (Some(value), pointer, None),
            ("strided.load", [pointer, stride]) => (None, pointer, Some(stride)),
            ("strided.store", [value, pointer, stride]) => (Some(value), pointer, Some(stride)),
            _ => return unknown(format_args!("a masked `{name}`")),
        };
        let element = value.map_or(ty, |value| value.ty).scalar();
        let width = self.width(element)?;
        let is_consecutive = matches!(name, "load" | "store");
        if is_consecutive && !width.is_multiple_of(8) {
            return unknown("a masked access to elements that are not whole bytes");
        }
        let module = self.machine.module;
        let attributes = call.argument_attributes.get(usize::from(value.is_some()));
        let align = attributes.and_then(|it| module.attribute(it, "align")?.parse().ok());
        let lane = |(lane, &mask): (usize, &Lane)| {
            let result = if value.is_some() {
                &Type::Void
            } else {
                element
            };
            self.masked(Some(mask), result, |run| {
                let mut start = run.here(&pointer.at(lane).data).lane();
                if let Some(stride) = stride {
                    let stride = run.defined(stride.lane())?;
                    let terms = run.terms();
                    let stride = terms.resize(stride, terms.width(start.bits), true);
                    start = run.offset(start, stride, lane as u64, Flags::empty())?;
                }
                let mut address =
                    run.aligned(start, element, align.or(is_consecutive.then_some(1)))?;
                if is_consecutive {
                    address = run
                        .terms()
                        .add_constant(address, lane as u64 * u64::from(width / 8));
                }
                match value {
                    Some(value) => run.store(address, &value.at(lane)).map(|()| Data::NOTHING),
                    None => run.load(address, element),
                }
            })
        };
        masks.iter().enumerate().map(lane).collect()
    }
}
