//! Sizes, alignments and offsets, by the rules of the Language Reference's "Data Layout".

use std::collections::BTreeMap;

use super::{Module, StructType, Type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    pub big_endian: bool,
    /// By address space. One that is not listed is laid out as space 0.
    pointers: BTreeMap<u32, PointerLayout>,
    non_integral: Vec<u32>,
    /// Alignments in bytes, by size in bits.
    ints: BTreeMap<u64, u64>,
    floats: BTreeMap<u64, u64>,
    vectors: BTreeMap<u64, u64>,
    aggregates: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PointerLayout {
    bits: u32,
    align: u64,
    index_bits: u32,
}

impl Default for DataLayout {
    fn default() -> Self {
        Self {
            big_endian: false,
            pointers: [(
                0,
                PointerLayout {
                    bits: 64,
                    align: 8,
                    index_bits: 64,
                },
            )]
            .into(),
            non_integral: Vec::new(),
            ints: [(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)].into(),
            floats: [(16, 2), (32, 4), (64, 8), (128, 16)].into(),
            vectors: [(64, 8), (128, 16)].into(),
            aggregates: 1,
        }
    }
}

impl DataLayout {
    /// Reads a layout string. The error is the part that cannot be read.
    pub fn parse(text: &str) -> Result<Self, &str> {
        let mut layout = Self::default();
        for part in text.split('-').filter(|part| !part.is_empty()) {
            layout.apply(part).ok_or(part)?;
        }
        Ok(layout)
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let letters = part
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(part.len());
        let (key, fields) = part.split_at(letters);
        let field = |index: usize| match fields.split(':').nth(index)? {
            "" => Some(0),
            digits => digits.parse::<u32>().ok(),
        };
        let align = |index| Some(u64::from(field(index)? / 8).max(1));
        match key {
            "e" | "E" => self.big_endian = key == "E",
            "i" => drop(self.ints.insert(field(0)?.into(), align(1)?)),
            "f" => drop(self.floats.insert(field(0)?.into(), align(1)?)),
            "v" => drop(self.vectors.insert(field(0)?.into(), align(1)?)),
            "a" => self.aggregates = align(1)?,
            "ni" => self.non_integral.extend((1..).map_while(field)),
            _ if let Some(marks) = key.strip_prefix('p') => {
                let bits = field(1).filter(|&bits| bits > 0)?;
                let index_bits = field(4).filter(|&bits| bits > 0).unwrap_or(bits);
                self.pointers.insert(
                    field(0)?,
                    PointerLayout {
                        bits,
                        align: align(2)?,
                        index_bits,
                    },
                );
                // `u` and `e` mark an unstable value and external state.
                if marks.contains(['u', 'e']) {
                    self.non_integral.push(field(0)?);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn pointer(&self, space: u32) -> &PointerLayout {
        self.pointers.get(&space).unwrap_or(&self.pointers[&0])
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    /// The width in which offsets from a pointer are computed.
    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    /// Whether pointers in this space have a stable value as integers.
    pub fn is_integral(&self, space: u32) -> bool {
        !self.non_integral.contains(&space)
    }
}

/// Each of these gives `None` for a type without a size that is known when compiling.
impl Module {
    pub fn size_in_bits(&self, ty: &Type) -> Option<u64> {
        match self.resolve(ty) {
            Type::Int(bits) | Type::Byte(bits) => Some((*bits).into()),
            Type::Float(kind) => Some(kind.bits().into()),
            Type::Ptr(space) => Some(self.layout.pointer_bits(*space).into()),
            Type::Vector(lanes, element) if !lanes.scalable => {
                Some(u64::from(lanes.min) * self.size_in_bits(element)?)
            }
            Type::Array(length, element) => self
                .alloc_size(element)?
                .checked_mul(*length)?
                .checked_mul(8),
            Type::Struct(body) => {
                let end = self.field_offset(body, body.fields.len())?;
                end.checked_next_multiple_of(self.fields_align(body)?)?
                    .checked_mul(8)
            }
            _ => None,
        }
    }

    /// How many bytes a store writes.
    pub fn store_size(&self, ty: &Type) -> Option<u64> {
        Some(self.size_in_bits(ty)?.div_ceil(8))
    }

    /// How far apart the elements of an array are, in bytes.
    pub fn alloc_size(&self, ty: &Type) -> Option<u64> {
        self.store_size(ty)?
            .checked_next_multiple_of(self.abi_align(ty)?)
    }

    pub fn abi_align(&self, ty: &Type) -> Option<u64> {
        let layout = &self.layout;
        let exact_or_natural = |table: &BTreeMap<u64, u64>| {
            let bits = self.size_in_bits(ty)?;
            Some(
                table
                    .get(&bits)
                    .copied()
                    .unwrap_or(bits.div_ceil(8).next_power_of_two()),
            )
        };
        match self.resolve(ty) {
            Type::Int(bits) | Type::Byte(bits) => {
                let next_wider = layout.ints.range(u64::from(*bits)..).next();
                next_wider
                    .or(layout.ints.last_key_value())
                    .map(|(_, align)| *align)
            }
            Type::Float(_) => exact_or_natural(&layout.floats),
            Type::Vector(..) => exact_or_natural(&layout.vectors),
            Type::Ptr(space) => Some(layout.pointer(*space).align),
            Type::Array(_, element) => self.abi_align(element),
            Type::Struct(body) if body.packed => Some(1),
            Type::Struct(body) => Some(self.fields_align(body)?.max(layout.aggregates)),
            _ => None,
        }
    }

    /// Where a field starts. One past the last field gives the end of that field.
    pub fn field_offset(&self, body: &StructType, index: usize) -> Option<u64> {
        let mut offset = 0u64;
        for (position, field) in body.fields.iter().enumerate() {
            offset = offset.checked_next_multiple_of(if body.packed {
                1
            } else {
                self.abi_align(field)?
            })?;
            if position == index {
                break;
            }
            offset = offset.checked_add(self.alloc_size(field)?)?;
        }
        (index <= body.fields.len()).then_some(offset)
    }

    fn fields_align(&self, body: &StructType) -> Option<u64> {
        if body.packed {
            return Some(1);
        }
        body.fields
            .iter()
            .try_fold(1, |align, field| Some(self.abi_align(field)?.max(align)))
    }

    /// The integer type in which offsets from a pointer of type `pointer` are computed.
    pub fn index_type(&self, pointer: &Type) -> Type {
        let space = if let Type::Ptr(space) = pointer.scalar() {
            *space
        } else {
            0
        };
        Type::Int(self.layout.index_bits(space))
    }
}
