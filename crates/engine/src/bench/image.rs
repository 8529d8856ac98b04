//! Lays the interpreter's memory out flat.
//!
//! ```text
//! an image:  arguments │ result │ arrays │ variables
//!            └──────── the arena ───────┘
//! ```
//!
//! A harness copies the arena to a page of its own, and each variable to where the program has it. A pointer holds an
//! offset in the image, or 0 if it is null.
//!
//! [`Workload::data`](crate::data::Workload::data) starts with little-endian words of 64 bits: the sizes of an image and
//! of its arena, the numbers of images and of variables, and as floating point the two numbers of a [`Tolerance`]. Then
//! come three words for each variable (its number, its offset and its size), a [`Kind`] for each byte of an image, and
//! the images. Only a harness of the same release reads it.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Globals;
use crate::data::BenchArray;
use crate::interp::{Byte, Execution, Memory, Subject, Val, World};
use crate::ir::{FloatKind, Function, Module, Name, Type};
use crate::order::Order;

const LINE: usize = 64;
const PAGE: usize = 4096;
const MAX_BYTES: usize = 64 << 20;

/// How the results of two runs are compared, from this byte on.
#[derive(Clone, Copy)]
enum Kind {
    Exact = 0,
    /// The scalar code leaves poison here.
    Ignored = 1,
    Pointer = 2,
    Float = 4,
    Double = 8,
}

/// Two floating-point results may be `roundings` × epsilon × the larger of `magnitude` and their own apart.
pub struct Tolerance {
    pub roundings: f64,
    pub magnitude: f64,
}

/// Offsets in an image.
pub struct Slots {
    pub arguments: Vec<usize>,
    pub result: usize,
    end: usize,
}

pub fn slots(module: &Module, function: &Function) -> Slots {
    let mut end = 0;
    let mut slot = |ty: &Type| {
        let offset = end;
        end += (module.alloc_size(ty).unwrap_or(0) as usize)
            .max(1)
            .next_multiple_of(16);
        offset
    };
    let arguments = function.parameters.iter().map(|it| slot(&it.ty)).collect();
    let result = slot(&function.result);
    Slots {
        arguments,
        result,
        end,
    }
}

pub struct Layout<'a> {
    subject: Subject<'a>,
    world: &'a World,
    slots: Slots,
    /// For each of the memory's objects, where its origin is. A table that the function only reads stays out.
    origins: Vec<Option<usize>>,
    arena_size: usize,
    size: usize,
    variables: Vec<[usize; 3]>,
}

impl<'a> Layout<'a> {
    pub fn new(
        subject: Subject<'a>,
        world: &'a World,
        run: &Execution,
        globals: &mut Globals,
    ) -> Result<Self, String> {
        let objects = &world.memory.objects;
        let slots = slots(subject.module, subject.function);
        let mut layout = Self {
            subject,
            world,
            origins: vec![None; objects.len()],
            arena_size: 0,
            size: slots.end,
            slots,
            variables: Vec::new(),
        };
        let length = |index: usize| objects[index].end.abs_diff(objects[index].start);
        let (variables, mut arrays): (Vec<_>, Vec<_>) =
            (0..objects.len()).partition(|&index| objects[index].name.starts_with('@'));
        // A test for overlap counts on all that a loop might fill, so an array that it fills in part comes last.
        arrays.order_by_key(|&index| Reverse(length(index) / objects[index].element_size.max(1)));

        // A load waits for an earlier store to the same offset in another page, so long arrays start far apart in theirs.
        let long = arrays
            .iter()
            .copied()
            .filter(|&index| length(index) > PAGE as u64 / 2)
            .collect_vec();
        for index in arrays {
            let rank = long.iter().position(|&other| other == index);
            layout.place(
                index,
                rank.map(|rank| rank * PAGE / long.len() / LINE * LINE),
            )?;
        }
        layout.size = (layout.size + LINE).next_multiple_of(LINE);
        layout.arena_size = layout.size;

        let written: FxHashSet<_> = run
            .trace
            .writes
            .iter()
            .filter_map(|write| Some(world.memory.locate(write.address)?.0))
            .collect();
        for index in variables {
            let object = &objects[index];
            let name = Name::new(&object.name[1..]);
            let is_variable = subject.module.globals.contains_key(&name);
            if !is_variable || !(object.is_input || written.contains(&index)) {
                continue;
            }
            if object.can_grow {
                return Err(format!(
                    "it uses `{name}`, whose size the file does not give"
                ));
            }
            let origin = layout.place(index, None)?;
            layout
                .variables
                .push([globals.insert_full(name).0, origin, length(index) as usize]);
        }
        Ok(layout)
    }

    /// Puts an object at the end, with its origin at the start of a cache line.
    fn place(&mut self, index: usize, page_offset: Option<usize>) -> Result<usize, String> {
        let object = &self.world.memory.objects[index];
        if object.end.abs_diff(object.start) + self.size as u64 > MAX_BYTES as u64 {
            return Err(format!("its arrays take more than {} MiB", MAX_BYTES >> 20));
        }
        let mut origin =
            (self.size + LINE + object.start.unsigned_abs() as usize).next_multiple_of(LINE);
        if let Some(wanted) = page_offset {
            origin += wanted.wrapping_sub(origin) % PAGE;
        }
        self.origins[index] = Some(origin);
        self.size = origin + object.end as usize;
        Ok(origin)
    }

    pub fn offset(&self, address: u64) -> Option<usize> {
        let (index, offset) = self.world.memory.locate(address)?;
        self.origins[index]?.checked_add_signed(offset as isize)
    }

    /// Each object that is in the image, with its origin there and its first address in the interpreter.
    fn placed(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let memory = &self.world.memory;
        self.origins
            .iter()
            .enumerate()
            .filter_map(|(index, origin)| {
                let first = memory
                    .origin(index)
                    .wrapping_add_signed(memory.objects[index].start);
                Some((index, (*origin)?, first))
            })
    }

    /// The bytes of each object in `memory`, with their offset in the image.
    fn contents<'m>(&'m self, memory: &'m Memory) -> impl Iterator<Item = (usize, Vec<Byte>)> + 'm {
        self.placed().map(|(index, origin, first)| {
            let object = &self.world.memory.objects[index];
            let start = origin - object.start.unsigned_abs() as usize;
            (
                start,
                memory.bytes(first, object.end.abs_diff(object.start)),
            )
        })
    }

    pub fn arrays(&self) -> Vec<BenchArray> {
        let result = BenchArray {
            name: "the result".to_owned(),
            start: self.slots.result,
            origin: self.slots.result,
            element_size: 0,
        };
        let arrays = self.placed().map(|(index, origin, _)| {
            let object = &self.world.memory.objects[index];
            BenchArray {
                name: object.name.trim_start_matches('@').to_owned(),
                start: origin - object.start.unsigned_abs() as usize,
                origin,
                element_size: object.element_size as usize,
            }
        });
        arrays
            .chain([result])
            .sorted_by_key(|array| array.start)
            .collect()
    }

    pub fn image(&self) -> Vec<u8> {
        let Subject {
            module, function, ..
        } = self.subject;
        let memory = &self.world.memory;
        let mut image = vec![0; self.size];
        for (start, bytes) in self.contents(memory) {
            for (cell, byte) in image[start..].iter_mut().zip(bytes) {
                if let Byte::Known(byte) = byte {
                    *cell = byte;
                }
            }
        }
        let size_of = |ty| module.store_size(ty).unwrap_or(0).min(16);
        let mut put = |offset: usize, ty, value: &Val| {
            let mut bits = value.bits().unwrap_or(0);
            if Type::is_ptr(ty) {
                bits = self.offset(bits as u64).unwrap_or(0) as u128;
            }
            let size = size_of(ty) as usize;
            image[offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
        };
        let arguments = function.parameters.iter().zip(&self.world.arguments);
        for ((parameter, value), &offset) in arguments.zip(&self.slots.arguments) {
            put(offset, &parameter.ty, value);
        }
        for (&address, ty) in self.world.cells.iter().filter(|(_, ty)| ty.is_ptr()) {
            if let Some(offset) = self.offset(address) {
                put(offset, ty, &memory.read(address, size_of(ty)));
            }
        }
        image
    }

    /// Fills each variable with what the run has made of its start, over and over.
    pub fn repeat_in_variables(&self, image: &mut [u8]) {
        for (start, bytes) in self
            .contents(&self.world.memory)
            .filter(|&(start, _)| start >= self.arena_size)
        {
            let known = bytes.iter().positions(|&byte| byte != Byte::Unset);
            let Some((first, last)) = known.minmax().into_option() else {
                continue;
            };
            for offset in last + 1..bytes.len() {
                image[start + offset] = image[start + offset - (last + 1 - first)];
            }
        }
    }

    fn kinds(&self, run: &Execution) -> Vec<u8> {
        let Subject {
            module, function, ..
        } = self.subject;
        let mut kinds = vec![Kind::Exact as u8; self.size];
        let mut mark = |offset: usize, ty: &Type, pointer: Kind| {
            let kind = match ty {
                Type::Int(bits) if bits.is_multiple_of(8) || *bits == 1 => Kind::Exact,
                Type::Byte(_) => Kind::Exact,
                Type::Float(FloatKind::Float) => Kind::Float,
                Type::Float(FloatKind::Double) => Kind::Double,
                Type::Float(_) => Kind::Exact,
                Type::Ptr(_) => pointer,
                _ => Kind::Ignored,
            };
            let size = module.store_size(ty).unwrap_or(0) as usize;
            kinds[offset..][..size].fill(kind as u8);
        };
        let cells = self
            .world
            .cells
            .iter()
            .map(|(&address, ty)| (address, ty, Kind::Pointer));
        // What a variable that is no input points to is not in the image.
        let writes = run
            .trace
            .writes
            .iter()
            .filter(|write| !self.world.cells.contains_key(&write.address));
        for (address, ty, pointer) in writes
            .map(|it| (it.address, &it.ty, Kind::Ignored))
            .chain(cells)
        {
            if let Some(offset) = self.offset(address) {
                mark(offset, ty, pointer);
            }
        }
        for (parameter, &offset) in function.parameters.iter().zip(&self.slots.arguments) {
            mark(offset, &parameter.ty, Kind::Pointer);
        }
        match module.resolve(&function.result) {
            _ if run.result.as_ref().is_ok_and(|it| *it == Some(Val::Poison)) => {
                kinds[self.slots.result..self.slots.end].fill(Kind::Ignored as u8);
            }
            Type::Struct(body) => {
                for (index, field) in body.fields.iter().enumerate() {
                    let offset = module.field_offset(body, index).unwrap_or(0) as usize;
                    mark(self.slots.result + offset, field, Kind::Pointer);
                }
            }
            ty => mark(self.slots.result, ty, Kind::Pointer),
        }
        for (start, bytes) in self.contents(&run.memory) {
            for offset in bytes.iter().positions(|&byte| byte == Byte::Poison) {
                kinds[start + offset] = Kind::Ignored as u8;
            }
        }
        kinds
    }

    /// All of the data that comes before the images.
    pub fn head(&self, run: &Execution, images: usize, tolerance: &Tolerance) -> Vec<u8> {
        let sizes = [self.size, self.arena_size, images, self.variables.len()].map(|it| it as u64);
        let tolerance = [tolerance.roundings, tolerance.magnitude].map(f64::to_bits);
        let variables = self.variables.iter().flatten().map(|&it| it as u64);
        let words = sizes.into_iter().chain(tolerance).chain(variables);
        words
            .flat_map(u64::to_le_bytes)
            .chain(self.kinds(run))
            .collect()
    }
}
