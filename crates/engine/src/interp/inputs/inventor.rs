//! Supplies arguments and memory as the scalar function asks for them, and can take them back.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Row;
use super::arrays::Arrays;
use super::data::Draw;
use super::roles::{Purpose, Role, Roles};
use super::{Inputs, Overlap, World};
use crate::interp::fault::Eval;
use crate::interp::memory::{Byte, Object};
use crate::interp::text::parse;
use crate::interp::value::{scramble, scramble_text};
use crate::interp::{Actor, Memory, Subject, Val, parameter_name};
use crate::ir::{Metadata, Type, Value};

/// The pointers that one load gives lie this many bytes apart, in one array.
const POINTER_SPACING: u64 = 32;
/// The most cells of one array that are made up although nothing reads them.
const MAX_FILLED: i64 = 1024;

pub struct Inventor<'a> {
    subject: Subject<'a>,
    roles: Rc<Roles>,
    arrays: Rc<Arrays>,
    seed: u64,
    limit: i64,
    has_extremes: bool,
    has_signalling_nans: bool,
    collides: bool,
    overlap: Option<Overlap>,
    pub is_for_timing: bool,
    /// How often the data of the current iteration has been turned down.
    pub tries: u32,
    /// Where the array of each argument and load starts, and how many pointers into it have been given out.
    pointees: FxHashMap<Value, (u64, u64)>,
    /// In the order in which they were made up.
    pub cells: Vec<Cell>,
    overwritten: Vec<(u64, Vec<Byte>)>,
    /// The edits that no argument or cell has taken yet.
    edits: BTreeMap<String, String>,
    /// The edits that fill many cells, with the array and the index at which each starts.
    rows: Vec<(String, i64, Row)>,
    rejected: BTreeMap<String, String>,
}

pub struct Cell {
    pub address: u64,
    pub ty: Type,
    pub size: u64,
    /// The access that it was made for.
    pub source: Value,
}

/// A state to go back to.
pub struct Mark {
    pub cells: usize,
    overwritten: usize,
    bounds: Vec<(i64, i64)>,
}

impl<'a> Inventor<'a> {
    pub fn new(
        subject: Subject<'a>,
        roles: &Rc<Roles>,
        arrays: &Rc<Arrays>,
        inputs: &Inputs,
        seed: u64,
        limit: i64,
    ) -> Self {
        Self {
            subject,
            roles: roles.clone(),
            arrays: arrays.clone(),
            seed,
            limit,
            has_extremes: inputs.extremes,
            has_signalling_nans: inputs.signalling_nans.is_some(),
            collides: inputs.collides,
            overlap: inputs.overlap.clone(),
            is_for_timing: false,
            tries: 0,
            pointees: FxHashMap::default(),
            cells: Vec::new(),
            overwritten: Vec::new(),
            edits: BTreeMap::new(),
            rows: Vec::new(),
            rejected: BTreeMap::new(),
        }
    }

    pub fn arguments(&mut self, memory: &mut Memory) -> Vec<Val> {
        let parameters = (0..).zip(&self.subject.function.parameters);
        parameters
            .map(|(index, it)| self.invent(memory, &Value::Arg(index), &it.ty, index.into()))
            .collect()
    }

    /// Makes the memory at `address` exist and hold something.
    pub fn supply(
        &mut self,
        memory: &mut Memory,
        actor: Option<Actor>,
        address: u64,
        (ty, size): (&Type, u64),
        is_write: bool,
    ) -> Eval<()> {
        memory.grow(address, size);
        if let Some((index, offset)) = memory.locate(address)
            && let Some(Actor::Inst(access)) = actor
        {
            let object = &mut memory.objects[index];
            if object.element_size == 0 {
                object.element_size = self.subject.module.alloc_size(ty).unwrap_or(size);
            }
            if object.holds(offset, size) {
                self.make_cell(
                    memory,
                    Cell {
                        address,
                        ty: ty.clone(),
                        size,
                        source: Value::Inst(access),
                    },
                )?;
            }
        }
        if is_write {
            self.overwritten
                .push((address, memory.bytes(address, size)));
        }
        Ok(())
    }

    fn make_cell(&mut self, memory: &mut Memory, cell: Cell) -> Eval<()> {
        let Some((object, offset)) = memory.object(cell.address) else {
            return Ok(());
        };
        if !object.is_input || !memory.is_unset(cell.address, cell.size) {
            return Ok(());
        }
        let is_index = self
            .roles
            .of(&cell.source)
            .is_some_and(|role| role.purpose == Purpose::Index);
        let value = match cell.ty {
            // Two iterations that had the same index would not be independent.
            Type::Int(bits) if is_index && self.arrays.is_parallel && !self.collides => {
                Val::int(((offset / cell.size as i64) ^ 1).into(), bits)
            }
            _ => self.invent(
                memory,
                &cell.source,
                &cell.ty,
                scramble([scramble_text(&object.name), offset as u64]),
            ),
        };
        let name = if self.edits.is_empty() && self.rows.is_empty() {
            None
        } else {
            memory.name(cell.address)
        };
        let value = name
            .and_then(|name| self.take_edit(name, &cell.ty))
            .unwrap_or(value);
        memory.write(cell.address, cell.size, &value)?;
        self.cells.push(cell);
        Ok(())
    }

    fn invent(&mut self, memory: &mut Memory, source: &Value, ty: &Type, key: u64) -> Val {
        let roles = self.roles.clone();
        let source = roles.user_of(source);
        let no_role = Role::default();
        let draw = Draw {
            role: roles.of(source).unwrap_or(&no_role),
            hash: scramble([self.seed, key]),
            tries: self.tries,
            limit: self.limit,
            is_argument: matches!(source, Value::Arg(_)),
            has_extremes: self.has_extremes,
            has_signalling_nans: self.has_signalling_nans,
            collides: self.collides,
            is_usual: self.is_for_timing && matches!(source, Value::Arg(_)),
            range: self.range(source),
        };
        let Type::Ptr(space) = ty else {
            return draw.number(ty);
        };
        let address = match &draw.role.purpose {
            Purpose::End { of, stride } => self
                .pointee(memory, of)
                .wrapping_add_signed(self.limit.wrapping_mul(*stride)),
            _ if draw.is_null() && self.promised_size(source) == 0 => return Val::Bits(0),
            _ => {
                let start = self.pointee(memory, source);
                let given = self
                    .pointees
                    .get_mut(source)
                    .map_or(0, |(_, given)| std::mem::replace(given, *given + 1));
                start.wrapping_add(if self.collides { given / 2 } else { given } * POINTER_SPACING)
            }
        };
        memory.grow(address, self.promised_size(source));
        Val::int(
            address.into(),
            self.subject.module.layout.pointer_bits(*space),
        )
    }

    /// Where the array that `source` points to starts. It is null if there is no room for another.
    fn pointee(&mut self, memory: &mut Memory, source: &Value) -> u64 {
        if let Some(&(address, _)) = self.pointees.get(source) {
            return address;
        }
        let arrays = self.arrays.clone();
        let name = arrays.name(source);
        let overlap = self.overlap.take_if(|overlap| overlap.array == name);
        let address = match overlap
            .and_then(|overlap| Some((arrays.named(&overlap.onto)?, overlap.offset)))
        {
            Some((onto, offset)) => self.pointee(memory, onto).wrapping_add_signed(offset),
            None => {
                let element_size = arrays.element_size(source).unwrap_or(0);
                memory
                    .add(Object {
                        element_size,
                        ..Object::array(name)
                    })
                    .unwrap_or(0)
            }
        };
        self.pointees.insert(source.clone(), (address, 0));
        address
    }

    fn attribute(&self, source: &Value, key: &str) -> Option<&'a str> {
        let Value::Arg(index) = source else {
            return None;
        };
        self.subject.module.attribute(
            &self.subject.function.parameters[*index as usize].attributes,
            key,
        )
    }

    fn attached_number(&self, source: &Value, kind: &str, position: usize) -> Option<i128> {
        let node = self.subject.function[source.as_inst()?].attachment(kind)?;
        let Metadata::Value(number) = self.subject.module.tuple(node).get(position)? else {
            return None;
        };
        number.as_signed()
    }

    fn promised_size(&self, source: &Value) -> u64 {
        let promise = |key| {
            let attached = || self.attached_number(source, key, 0)?.try_into().ok();
            self.attribute(source, key)
                .and_then(|size| size.parse().ok())
                .or_else(attached)
        };
        promise("dereferenceable")
            .or_else(|| promise("dereferenceable_or_null"))
            .unwrap_or(0)
    }

    fn range(&self, source: &Value) -> Option<(i128, i128)> {
        let Some(text) = self.attribute(source, "range") else {
            return self
                .attached_number(source, "range", 0)
                .zip(self.attached_number(source, "range", 1));
        };
        let (start, end) = text.split_once(' ')?.1.split_once(',')?;
        start.trim().parse().ok().zip(end.trim().parse().ok())
    }

    /// Makes up the cells that lie between those that were accessed, which is what lanes that are off would read.
    pub fn fill_gaps(&mut self, memory: &mut Memory) {
        let mut firsts = BTreeMap::new();
        for cell in self.cells.iter().filter(|cell| !cell.ty.is_ptr()) {
            if let Some((index, offset)) = memory.locate(cell.address) {
                firsts.entry(index).or_insert((
                    offset,
                    cell.ty.clone(),
                    cell.size,
                    cell.source.clone(),
                ));
            }
        }
        for (index, (first, ty, size, source)) in firsts {
            let object = memory.objects[index].clone();
            let origin = memory.origin(index);
            let step = self.subject.module.alloc_size(&ty).unwrap_or(size) as i64;
            let offsets = (-MAX_FILLED / 4..MAX_FILLED * 3 / 4).map(|cell| first + cell * step);
            for offset in offsets.filter(|&offset| object.holds(offset, size)) {
                let cell = Cell {
                    address: origin.wrapping_add_signed(offset),
                    ty: ty.clone(),
                    size,
                    source: source.clone(),
                };
                if self.make_cell(memory, cell).is_err() {
                    return;
                }
            }
        }
    }

    pub fn mark(&self, memory: &Memory) -> Mark {
        let bounds = memory
            .objects
            .iter()
            .map(|object| (object.start, object.end))
            .collect();
        Mark {
            cells: self.cells.len(),
            overwritten: self.overwritten.len(),
            bounds,
        }
    }

    pub fn go_back(&mut self, memory: &mut Memory, mark: &Mark) {
        self.overwritten
            .drain(mark.overwritten..)
            .rev()
            .for_each(|(address, bytes)| memory.set_bytes(address, &bytes));
        for cell in self.cells.drain(mark.cells..) {
            memory.set_bytes(cell.address, &vec![Byte::Unset; cell.size as usize]);
        }
        memory
            .objects
            .iter_mut()
            .zip(&mark.bounds)
            .for_each(|(object, &bounds)| (object.start, object.end) = bounds);
    }

    /// Leaves the memory as the function must find it.
    pub fn undo_writes(&mut self, memory: &mut Memory) {
        self.go_back(
            memory,
            &Mark {
                cells: self.cells.len(),
                overwritten: 0,
                bounds: Vec::new(),
            },
        );
    }

    /// Changes what has been made up. The other edits wait for cells that are yet to be.
    pub fn apply_edits(&mut self, edits: &BTreeMap<String, String>, world: &mut World) {
        self.edits = edits.clone();
        for (name, text) in edits.iter().filter(|(name, _)| name.ends_with("..]")) {
            match (Row::place(name), Row::parse(text)) {
                (Some((array, start)), Ok(row)) => self.rows.push((array.to_owned(), start, row)),
                (_, Err(cause)) => drop(self.rejected.insert(name.clone(), cause)),
                _ => {}
            }
        }
        let function = self.subject.function;
        for (index, parameter) in function.parameters.iter().enumerate() {
            if let Some(value) = self.take_edit(parameter_name(function, index), &parameter.ty) {
                world.arguments[index] = value;
            }
        }
        for position in 0..self.cells.len() {
            let Cell {
                address,
                size,
                ref ty,
                ..
            } = self.cells[position];
            let ty = ty.clone();
            if let Some(value) = world
                .memory
                .name(address)
                .and_then(|name| self.take_edit(name, &ty))
            {
                world.memory.write(address, size, &value).ok();
            }
        }
    }

    fn take_edit(&mut self, name: String, ty: &Type) -> Option<Val> {
        let in_row = self.take_from_row(&name, ty);
        let (name, text) = self.edits.remove_entry(&name).or(in_row)?;
        parse(ty, &text)
            .map_err(|reason| self.rejected.insert(name, reason))
            .ok()
    }

    /// The name of the row that has a value for this cell, and that value. Of several rows, the nearest counts.
    fn take_from_row(&mut self, cell: &str, ty: &Type) -> Option<(String, String)> {
        let (array, index) = Row::place(cell)?;
        let rows = self
            .rows
            .iter()
            .filter(|(own, start, row)| own == array && row.covers(index.saturating_sub(*start)));
        let (_, start, row) = rows.max_by_key(|(_, start, _)| *start)?;
        let name = Row::name(array, *start);
        self.edits.remove(&name);
        let key = scramble([self.seed, scramble_text(array)]);
        Some((name, row.value(index.abs_diff(*start), key, !ty.is_float())))
    }

    pub fn rejected_edits(&self) -> BTreeMap<String, String> {
        let unknown = self
            .edits
            .keys()
            .map(|name| (name.clone(), format!("there is no `{name}` in this run")));
        unknown.chain(self.rejected.clone()).collect()
    }

    pub fn into_cells(self) -> BTreeMap<u64, Type> {
        self.cells
            .into_iter()
            .map(|cell| (cell.address, cell.ty))
            .collect()
    }
}
