//! Addresses, loads and stores.

use super::fault::{Eval, defined, undefined, unsupported};
use super::machine::Machine;
use super::trace::{Read, Touch, Write};
use super::value::{Typed, Val};
use crate::ir::{Flags, Type, mask_to_width, sign_extend};

impl<'a> Machine<'a> {
    pub fn gep(&mut self, element: &Type, flags: Flags, operands: &[Typed]) -> Eval<Val> {
        let base = &operands[0];
        let indices = &operands[1..];
        let bits = self
            .module
            .index_type(base.ty)
            .int_bits()
            .unwrap_or(64)
            .min(64);
        let mut address = base.val.clone();
        let mut ty = element;
        for (position, index) in indices.iter().enumerate() {
            self.width(index.ty)?;
            let Some(written) = index.signed() else {
                return Ok(Val::Poison);
            };
            let index = sign_extend(written as u128, bits);
            let (count, size) = match self.module.resolve(ty) {
                _ if position == 0 => (index, self.stride(ty)?),
                Type::Array(_, inner) | Type::Vector(_, inner) => {
                    ty = inner;
                    (index, self.stride(ty)?)
                }
                Type::Struct(body)
                    if let Some(field) = body.fields.get(index as usize)
                        && let Some(offset) = self.module.field_offset(body, index as usize) =>
                {
                    ty = field;
                    (1, offset)
                }
                _ => return unsupported(format_args!("an index into {ty}")),
            };
            if index != written && flags.intersects(Flags::INBOUNDS | Flags::NUSW | Flags::NUW) {
                return Ok(Val::Poison);
            }
            address = self.offset(&Typed::new(base.ty, address), count, size, flags);
        }
        Ok(address)
    }

    /// `count` times `size` bytes further, under the flags of a `getelementptr`.
    pub fn offset(&mut self, base: &Typed, count: i128, size: u64, flags: Flags) -> Val {
        let Some(address) = base.val.bits() else {
            return Val::Poison;
        };
        let bits = self
            .module
            .index_type(base.ty)
            .int_bits()
            .unwrap_or(64)
            .min(64);
        let offset = count.wrapping_mul(size.into());
        if offset == 0 {
            return Val::Bits(address);
        }
        let low = mask_to_width(address, bits);
        let sum = (low as i128).wrapping_add(offset);
        let wraps = mask_to_width(sum as u128, bits) as i128 != sum;
        let result = address - low + mask_to_width(sum as u128, bits);
        let is_poison = (flags.intersects(Flags::INBOUNDS | Flags::NUSW)
            && (wraps || sign_extend(offset as u128, bits) != offset))
            || (flags.contains(Flags::NUW) && (wraps || offset < 0))
            || (flags.contains(Flags::INBOUNDS)
                && !self.stays_in_bounds(address as u64, result as u64));
        if is_poison {
            Val::Poison
        } else {
            Val::Bits(result)
        }
    }

    fn stays_in_bounds(&mut self, from: u64, to: u64) -> bool {
        if self.memory.split(from).0 != self.memory.split(to).0 {
            return false;
        }
        [from, to].into_iter().all(|address| {
            if self.inventor.is_some() {
                self.memory.grow(address, 0);
            }
            self.memory
                .object(address)
                .is_some_and(|(object, offset)| object.holds(offset, 0))
        })
    }

    /// `align` is `None` where it is left to the data layout.
    pub fn load(&mut self, pointer: &Val, ty: &Type, align: Option<u64>) -> Eval<Val> {
        let address = self.aligned(pointer, ty, align, "loads from")?;
        self.load_at(address, ty)
    }

    pub fn store(&mut self, pointer: &Val, value: &Typed, align: Option<u64>) -> Eval<()> {
        let address = self.aligned(pointer, value.ty, align, "stores to")?;
        self.store_at(address, value)
    }

    pub fn aligned(&self, pointer: &Val, ty: &Type, align: Option<u64>, what: &str) -> Eval<u64> {
        let address = pointer.bits().map_or_else(
            || undefined(format!("{what} an address that is poison")),
            Ok,
        )? as u64;
        let align = align
            .or_else(|| self.module.abi_align(ty))
            .unwrap_or(1)
            .max(1);
        if !address.is_multiple_of(align) {
            return undefined(format!(
                "{what} {}, which is not aligned to {align} bytes",
                self.describe(address)
            ));
        }
        Ok(address)
    }

    pub fn load_at(&mut self, address: u64, ty: &Type) -> Eval<Val> {
        let ty = self.module.resolve(ty);
        if let Some(packed) = self.packed(ty)? {
            let bits = self.load_at(address, &packed)?;
            return self.bitcast(&Typed::new(&packed, bits), ty);
        }
        if let Some(parts) = self.parts(ty)? {
            return self.each_lane(parts.len(), |machine, index| {
                machine.load_at(address.wrapping_add(parts[index].0), parts[index].1)
            });
        }
        let bits = self.width(ty)?;
        let size = self.touch(address, ty, false)?;
        self.trace.reads.push(Read {
            site: self.site,
            address,
            size,
        });
        Ok(self
            .memory
            .read(address, size)
            .bits()
            .map(|value| mask_to_width(value, bits))
            .into())
    }

    pub fn store_at(&mut self, address: u64, value: &Typed) -> Eval<()> {
        let ty = self.module.resolve(value.ty);
        if let Some(packed) = self.packed(ty)? {
            let bits = self.bitcast(value, &packed)?;
            return self.store_at(address, &Typed::new(&packed, bits));
        }
        if let Some(parts) = self.parts(ty)? {
            return self.each_lane(parts.len(), |machine, index| {
                let (offset, ty) = parts[index];
                machine.store_at(
                    address.wrapping_add(offset),
                    &Typed::new(ty, value.val.at(index)),
                )
            });
        }
        let size = self.touch(address, ty, true)?;
        self.trace.writes.push(Write {
            site: self.site,
            address,
            size,
            ty: ty.clone(),
            value: value.val.clone(),
        });
        self.memory.write(address, size, &value.val)
    }

    /// Notes that a lane which is off would have accessed `pointer`.
    pub fn skip(&mut self, pointer: &Val, ty: &Type, is_write: bool) {
        if let (true, Some(address)) = (self.trace.is_watching, pointer.bits()) {
            let touch = Touch {
                site: self.site,
                address: address as u64,
                ty: ty.clone(),
                is_write,
                is_skipped: true,
            };
            self.trace.snapshot.touches.push(touch);
        }
    }

    /// `memcpy` and `memmove`, or `memset` if `source` is a byte.
    pub fn fill(&mut self, target: &Val, source: &Typed, length: &Val) -> Eval<()> {
        let length = defined(length.bits(), "has a length that is")?;
        self.burn(length.try_into().unwrap_or(u64::MAX))?;
        let byte = |offset| match source.ty {
            Type::Ptr(_) => self.load(
                &source.val.bits().map(|address| address + offset).into(),
                &Type::I8,
                None,
            ),
            _ => Ok(source.val.clone()),
        };
        let bytes = (0..length).map(byte).collect::<Eval<Vec<_>>>()?;
        (0..).zip(bytes).try_for_each(|(offset, byte)| {
            self.store(
                &target.bits().map(|address| address + offset).into(),
                &Typed::new(&Type::I8, byte),
                None,
            )
        })
    }

    /// The integer as which a vector is stored if its elements are not whole bytes.
    fn packed(&self, ty: &Type) -> Eval<Option<Type>> {
        let Type::Vector(_, element) = ty else {
            return Ok(None);
        };
        let bits = self.width(element)?;
        let lanes = self.length(ty)? as u32;
        Ok((!bits.is_multiple_of(8)).then_some(Type::Int(bits * lanes)))
    }

    /// The offsets and types of the elements of a vector or an aggregate.
    pub fn parts<'t>(&self, ty: &'t Type) -> Eval<Option<Vec<(u64, &'t Type)>>> {
        let spaced = |element, step: u64| {
            Ok(Some(
                (0..self.length(ty)? as u64)
                    .map(|at| (at * step, element))
                    .collect(),
            ))
        };
        match ty {
            Type::Vector(_, element) => spaced(&**element, self.width(element)?.div_ceil(8).into()),
            Type::Array(_, element) => spaced(&**element, self.stride(element)?),
            Type::Struct(body) => {
                let field = |(index, field)| Some((self.module.field_offset(body, index)?, field));
                Ok(body.fields.iter().enumerate().map(field).collect())
            }
            _ => Ok(None),
        }
    }

    /// Checks an access to one number, and gives its size.
    fn touch(&mut self, address: u64, ty: &Type, is_write: bool) -> Eval<u64> {
        let size = self.width(ty)?.div_ceil(8).into();
        if let Some(inventor) = &mut self.inventor {
            inventor.supply(
                &mut self.memory,
                self.site.actor,
                address,
                (ty, size),
                is_write,
            )?;
        }
        if self.trace.is_watching {
            self.trace.snapshot.touches.push(Touch {
                site: self.site,
                address,
                ty: ty.clone(),
                is_write,
                is_skipped: false,
            });
        }
        let problem = match self.memory.object(address) {
            Some((object, offset)) if offset < object.start => {
                format!("before the start of {}", object.name)
            }
            Some((object, offset)) if !object.holds(offset, size) => {
                format!("past the end of {}", object.name)
            }
            Some((object, _)) if is_write && object.is_constant => "constant".into(),
            Some(_) => return Ok(size),
            None => "in no object".into(),
        };
        undefined(format!(
            "{} {}, which is {problem}",
            if is_write { "writes" } else { "reads" },
            self.describe(address)
        ))
    }

    fn describe(&self, address: u64) -> String {
        self.memory
            .name(address)
            .unwrap_or_else(|| format!("address {address:#x}"))
    }
}
