//! Objects and their bytes.
//!
//! The address space is cut into large slots, with one object in the middle of each. So an address alone says which
//! object it belongs to, even if it lies outside it. Bytes are kept sparsely: only those that are set take room.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Val;
use super::fault::{Eval, out_of_fuel};

const CHUNK: u64 = 16;
/// The most bytes that a run may set.
const MAX_BYTES: u64 = 16 << 20;
const MAX_SLOTS: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    /// Reads as zero, or on the stack as poison.
    Unset,
    Poison,
    Known(u8),
}

#[derive(Clone, Debug)]
pub struct Object {
    pub name: Rc<str>,
    /// Its bounds, in bytes from its origin.
    pub start: i64,
    pub end: i64,
    /// The size of its elements, for naming them.
    pub element_size: u64,
    /// Its size is not declared, so it is as large as the scalar code needs.
    pub can_grow: bool,
    /// Its contents are made up.
    pub is_input: bool,
    pub is_constant: bool,
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub pointer_bits: u32,
    slot_bits: u32,
    slots: u64,
    is_big_endian: bool,
    /// These take slots from the bottom, and the stack takes them from the top.
    pub objects: Vec<Object>,
    stack: Vec<Object>,
    chunks: FxHashMap<u64, [Byte; CHUNK as usize]>,
}

impl Object {
    pub fn new(name: &str, size: u64) -> Self {
        let end = size.try_into().unwrap_or(i64::MAX);
        Self {
            name: name.into(),
            start: 0,
            end,
            element_size: 0,
            can_grow: false,
            is_input: false,
            is_constant: false,
        }
    }

    /// An input whose size is not known yet.
    pub fn array(name: &str) -> Self {
        Self {
            can_grow: true,
            is_input: true,
            ..Self::new(name, 0)
        }
    }

    pub fn holds(&self, offset: i64, size: u64) -> bool {
        self.start <= offset && offset.saturating_add_unsigned(size) <= self.end
    }
}

impl Memory {
    pub fn new(pointer_bits: u32, is_big_endian: bool) -> Self {
        let pointer_bits = pointer_bits.clamp(8, 64);
        let slot_bits = (pointer_bits * 3 / 4).min(40);
        let slots = (1 << (pointer_bits - 1 - slot_bits)).min(MAX_SLOTS);
        Self {
            pointer_bits,
            slot_bits,
            slots,
            is_big_endian,
            objects: Vec::new(),
            stack: Vec::new(),
            chunks: FxHashMap::default(),
        }
    }

    /// The address of `objects[index]`. The first slot is left empty, for null.
    pub fn origin(&self, index: usize) -> u64 {
        (index as u64 + 1) << self.slot_bits
    }

    pub fn add(&mut self, object: Object) -> Eval<u64> {
        self.make_room(&object)?;
        self.objects.push(object);
        Ok(self.origin(self.objects.len() - 1))
    }

    pub fn push(&mut self, object: Object) -> Eval<u64> {
        self.make_room(&object)?;
        self.stack.push(object);
        Ok((self.slots - self.stack.len() as u64) << self.slot_bits)
    }

    /// Before code of another module runs, whose constants are its own even if their names are the same.
    pub fn forget_constants(&mut self) {
        for object in self
            .objects
            .iter_mut()
            .filter(|it| it.is_constant && !it.is_input)
        {
            object.name = format!("{} of the reference", object.name).into();
        }
    }

    pub fn stack_height(&self) -> usize {
        self.stack.len()
    }

    pub fn pop_to(&mut self, height: usize) {
        self.stack.truncate(height);
    }

    fn make_room(&self, object: &Object) -> Eval<()> {
        if (self.objects.len() + self.stack.len() + 2) as u64 > self.slots {
            return out_of_fuel(format!("needs more than {} objects", self.slots - 1));
        }
        if object.end >= 1 << (self.slot_bits - 1) {
            return out_of_fuel(format!(
                "needs {}, which is too large for the interpreter",
                object.name
            ));
        }
        Ok(())
    }

    /// The slot of an address, and its offset from the slot's origin.
    pub fn split(&self, address: u64) -> (u64, i64) {
        let slot = address.wrapping_add(1 << (self.slot_bits - 1)) >> self.slot_bits;
        (slot, address.wrapping_sub(slot << self.slot_bits) as i64)
    }

    /// The position in `objects` and the offset.
    pub fn locate(&self, address: u64) -> Option<(usize, i64)> {
        let (slot, offset) = self.split(address);
        (1..=self.objects.len() as u64)
            .contains(&slot)
            .then(|| (slot as usize - 1, offset))
    }

    /// The object that an address belongs to, also one on the stack, and the offset.
    pub fn object(&self, address: u64) -> Option<(&Object, i64)> {
        if let Some((index, offset)) = self.locate(address) {
            return Some((&self.objects[index], offset));
        }
        let (slot, offset) = self.split(address);
        Some((
            self.stack.get(self.slots.checked_sub(slot + 1)? as usize)?,
            offset,
        ))
    }

    /// Makes the object at `address` hold `size` bytes there, if it can grow.
    pub fn grow(&mut self, address: u64, size: u64) {
        if let Some((index, offset)) = self.locate(address)
            && let object = &mut self.objects[index]
            && object.can_grow
        {
            object.start = object.start.min(offset);
            object.end = object.end.max(offset.saturating_add_unsigned(size));
        }
    }

    pub fn bytes(&self, address: u64, size: u64) -> Vec<Byte> {
        let mut bytes = Vec::with_capacity(size as usize);
        while (bytes.len() as u64) < size {
            let at = address.wrapping_add(bytes.len() as u64);
            let chunk = self
                .chunks
                .get(&(at / CHUNK))
                .unwrap_or(&[Byte::Unset; CHUNK as usize]);
            let rest = &chunk[(at % CHUNK) as usize..];
            bytes.extend_from_slice(&rest[..rest.len().min(size as usize - bytes.len())]);
        }
        bytes
    }

    pub fn set_bytes(&mut self, mut address: u64, mut bytes: &[Byte]) {
        while !bytes.is_empty() {
            let chunk = self
                .chunks
                .entry(address / CHUNK)
                .or_insert([Byte::Unset; CHUNK as usize]);
            let rest = &mut chunk[(address % CHUNK) as usize..];
            let (here, later) = bytes.split_at(rest.len().min(bytes.len()));
            rest[..here.len()].copy_from_slice(here);
            address = address.wrapping_add(here.len() as u64);
            bytes = later;
        }
    }

    pub fn is_unset(&self, address: u64, size: u64) -> bool {
        self.bytes(address, size)
            .iter()
            .all(|&byte| byte == Byte::Unset)
    }

    /// The number in `size` bytes, of which there are at most 16.
    pub fn read(&self, address: u64, size: u64) -> Val {
        let mut bytes = self.bytes(address, size);
        if !self.is_big_endian {
            bytes.reverse();
        }
        let mut bits = 0u128;
        for byte in bytes {
            bits = match byte {
                Byte::Known(byte) => bits << 8 | u128::from(byte),
                Byte::Unset if self.locate(address).is_some() => bits << 8,
                _ => return Val::Poison,
            };
        }
        Val::Bits(bits)
    }

    pub fn write(&mut self, address: u64, size: u64, value: &Val) -> Eval<()> {
        let mut bytes = value.bits().map_or([Byte::Poison; 16], |bits| {
            bits.to_le_bytes().map(Byte::Known)
        });
        let bytes = &mut bytes[..size as usize];
        if self.is_big_endian {
            bytes.reverse();
        }
        self.set_bytes(address, bytes);
        if self.chunks.len() as u64 * CHUNK > MAX_BYTES {
            return out_of_fuel(format!("needs more than {} MiB of memory", MAX_BYTES >> 20));
        }
        Ok(())
    }

    /// `a[3]`, or `a+13` for an address between two elements.
    pub fn name(&self, address: u64) -> Option<String> {
        let (object, offset) = self.object(address)?;
        Some(match object.element_size as i64 {
            size if size > 0 && offset % size == 0 => format!("{}[{}]", object.name, offset / size),
            _ if offset == 0 => format!("{}[0]", object.name),
            _ => format!("{}{offset:+}", object.name),
        })
    }
}
