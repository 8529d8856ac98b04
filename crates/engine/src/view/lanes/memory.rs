//! The memory strip: each array's cells, and what one iteration does with them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::data::{Array, Cell, Mark, Number};
use crate::interp::{Memory, Snapshot, World, show};
use crate::ir::Type;

/// An array with more cells than this is cut down to those near the marked ones.
const MAX_CELLS: usize = 64;
/// How many cells are kept on each side of a marked one.
const MARGIN: usize = 6;

struct Entry<'a> {
    address: u64,
    ty: &'a Type,
    is_input: bool,
    marks: Vec<Mark>,
}

pub fn arrays(world: &World, snapshot: &Snapshot) -> Vec<Array> {
    let after = snapshot.memory.as_ref().unwrap_or(&world.memory);
    let entry = |address, ty, is_input| Entry {
        address,
        ty,
        is_input,
        marks: Vec::new(),
    };
    let mut entries: BTreeMap<_, _> = world
        .cells
        .iter()
        .map(|(&at, ty)| (at, entry(at, ty, true)))
        .collect();
    for touch in &snapshot.touches {
        let lane = touch.site.lane.unwrap_or(0);
        let is_write = touch.is_write;
        let is_skipped = touch.is_skipped;
        let mark = touch.site.actor.map(|actor| Mark {
            id: actor.into(),
            lane,
            is_write,
            is_skipped,
        });
        entries
            .entry(touch.address)
            .or_insert_with(|| entry(touch.address, &touch.ty, false))
            .marks
            .extend(mark);
    }
    let by_object = entries
        .into_values()
        .chunk_by(|entry| world.memory.locate(entry.address).map(|(index, _)| index));
    let array = |(index, entries): (Option<usize>, _)| {
        let entries: Vec<Entry> = Vec::from_iter(entries);
        let is_near_mark = |at: usize| {
            entries[at.saturating_sub(MARGIN)..]
                .iter()
                .take(2 * MARGIN + 1)
                .any(|it| !it.marks.is_empty())
        };
        let mut shown = (0..entries.len())
            .filter(|&at| entries.len() <= MAX_CELLS || is_near_mark(at))
            .collect_vec();
        if shown.is_empty() {
            shown.extend(0..2 * MARGIN);
        }
        let name = world.memory.objects[index?].name.to_string();
        Some(Array {
            label: name.clone(),
            name,
            ty: entries[0].ty.to_string(),
            hidden: entries.len() - shown.len(),
            cells: shown
                .into_iter()
                .filter_map(|at| cell(&entries[at], &world.memory, after))
                .collect(),
        })
    };
    by_object.into_iter().filter_map(array).collect()
}

/// `None` if it lies outside its array.
pub fn contents(memory: &Memory, address: u64, ty: &Type) -> Option<String> {
    let (object, offset) = memory.object(address)?;
    let size = size_of(ty, memory)?;
    object
        .holds(offset, size)
        .then(|| show(ty, &memory.read(address, size), memory))
}

fn size_of(ty: &Type, memory: &Memory) -> Option<u64> {
    let bits = match ty {
        Type::Float(kind) => kind.bits(),
        Type::Ptr(_) => memory.pointer_bits,
        ty => ty.int_bits()?.min(128),
    };
    Some(bits.div_ceil(8).into())
}

fn cell(entry: &Entry, before: &Memory, after: &Memory) -> Option<Cell> {
    let (object, offset) = before.object(entry.address)?;
    let size = size_of(entry.ty, before)?;
    let text = |memory: &Memory| {
        object
            .holds(offset, size)
            .then(|| show(entry.ty, &memory.read(entry.address, size), memory))
    };
    let number = Number::of(entry.ty).filter(|_| entry.is_input);
    Some(Cell {
        name: before.name(entry.address)?,
        index: offset.div_euclid(if object.element_size == 0 {
            size
        } else {
            object.element_size
        } as i64),
        initial: text(before),
        value: text(after),
        is_editable: number.is_some(),
        number,
        marks: entry
            .marks
            .iter()
            .copied()
            .unique_by(|it| (it.id, it.lane, it.is_skipped))
            .collect(),
    })
}
