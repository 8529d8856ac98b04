//! What the objects hold, and how large they are.
//!
//! Objects have the addresses that the interpreter gives them, each in a slot of its own. An object is kept as cells
//! of one size, and a wider access takes several.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lane, Outcome, Run, Stop, unknown};
use crate::ir::Type;
use crate::prove::terms::{FALSE, Fold, Node, TRUE, Term, Terms, signed};

/// The most cells of a constant table that an index which depends on the data is compared with.
const MAX_TABLE: i64 = 256;
/// How many selects between pointers an address may be made of, one within the other.
const MAX_SELECTS: u32 = 6;

/// A place in an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub slot: u64,
    /// In bytes from the object's origin.
    pub offset: Term,
}

/// A load or a store of one number.
#[derive(Clone)]
pub struct Access {
    pub guard: Term,
    pub spot: Spot,
    pub ty: Type,
}

/// What has been stored in one object.
#[derive(Default)]
pub struct Contents {
    /// By offset, from before the first store to an offset that depends on the data.
    cells: BTreeMap<i64, Lane>,
    /// From that store on: the guard, the offset and the value.
    later: Vec<(Term, Term, Lane)>,
}

/// The offsets that an array is sure to reach, each where a truth holds.
#[derive(Default)]
struct Extent {
    fixed: BTreeMap<i64, Term>,
    varying: Vec<(Term, Term)>,
}

pub struct Arrays<'s> {
    /// By slot, in bytes. It is kept from one case to the next.
    pub cell_sizes: &'s mut FxHashMap<u64, u64>,
    /// The addresses of the bytes that keep the values of the case's world: pointers, and the counts of loops.
    pub pinned: FxHashSet<u64>,
    /// By slot: the greatest alignment that the other code needs, and that the scalar code does.
    pub alignments: BTreeMap<u64, [u64; 2]>,
    /// By slot, for arrays that are as large as the scalar code needs.
    extents: FxHashMap<u64, Extent>,
}

impl<'s> Arrays<'s> {
    pub fn new(cell_sizes: &'s mut FxHashMap<u64, u64>, pinned: FxHashSet<u64>) -> Self {
        Self {
            cell_sizes,
            pinned,
            alignments: BTreeMap::new(),
            extents: FxHashMap::default(),
        }
    }

    /// Notes that an array reaches as far as `spot` where `guard` holds.
    pub fn reach(&mut self, terms: &mut Terms, guard: Term, spot: Spot) {
        let extent = self.extents.entry(spot.slot).or_default();
        match terms.value(spot.offset) {
            Some(offset) => {
                let known = extent
                    .fixed
                    .entry(signed(offset, terms.width(spot.offset)))
                    .or_insert(FALSE);
                *known = terms.or(*known, guard);
            }
            None => extent.varying.push((spot.offset, guard)),
        }
    }

    /// Where an array is sure to reach as far as `spot`. It need only be right where `guard` holds.
    fn reaches(&self, terms: &mut Terms, guard: Term, spot: Spot) -> Term {
        let nothing = Extent::default();
        let extent = self.extents.get(&spot.slot).unwrap_or(&nothing);
        let width = terms.width(spot.offset);
        let fixed = terms.value(spot.offset).map(|offset| signed(offset, width));
        let same = extent
            .varying
            .iter()
            .filter(|it| it.0 == spot.offset)
            .map(|it| it.1);
        let same = terms.any(same.chain(fixed.and_then(|it| extent.fixed.get(&it).copied())));
        if fixed == Some(0) || terms.decided(guard, same) == Some(true) {
            return TRUE;
        }
        let [above, below] = [true, false].map(|is_above| {
            let mut ends: Vec<_> = extent
                .fixed
                .iter()
                .map(|(&offset, &when)| (offset, when))
                .collect();
            ends.push((0, TRUE));
            ends.sort_by_key(|end| if is_above { -end.0 } else { end.0 });
            // Those within one that always holds add nothing.
            ends.truncate(
                ends.iter()
                    .position(|end| end.1 == TRUE)
                    .map_or(0, |at| at + 1),
            );
            let ends: Vec<_> = ends
                .into_iter()
                .map(|end| (terms.constant(end.0 as u64, width), end.1))
                .collect();
            terms.spend(extent.fixed.len() as u64 / 8);
            ends.iter()
                .chain(&extent.varying)
                .rev()
                .fold(FALSE, |any, &(end, when)| {
                    let [low, high] = if is_above {
                        [spot.offset, end]
                    } else {
                        [end, spot.offset]
                    };
                    let is_beyond = terms.less(true, high, low);
                    let covers = terms.unless(when, is_beyond);
                    terms.or(any, covers)
                })
        });
        terms.and(above, below)
    }
}

impl Run<'_, '_, '_> {
    /// Offsets are less than this, in both directions.
    pub fn reach_of_slot(&self) -> u64 {
        self.machine.memory.origin(0) / 2
    }

    pub fn origin(&self, slot: u64) -> u64 {
        slot * self.machine.memory.origin(0)
    }

    pub fn spot_at(&mut self, address: u64, width: u32) -> Spot {
        let (slot, offset) = self.machine.memory.split(address);
        Spot {
            slot,
            offset: self.terms().constant(offset as u64, width),
        }
    }

    /// The places that an address may be, each with the truth under which it is that one.
    pub(super) fn spots(&mut self, address: Term, depth: u32) -> Outcome<Vec<(Term, Spot)>> {
        let width = self.terms().width(address);
        if let Some(cases) = self.terms().cases(address) {
            return Ok(cases
                .iter()
                .map(|&(it, when)| (when, self.spot_at(it, width)))
                .collect());
        }
        let reach = u128::from(self.reach_of_slot());
        let terms = self.terms();
        let (constant, parts) = terms.parts(Fold::Add, address);
        let may_change_object = parts
            .iter()
            .find_map(|&(part, factor)| match *terms.node(part) {
                Node::Choice(truth, ..) => {
                    let distance =
                        terms.magnitude(part) * u128::from(signed(factor, width).unsigned_abs());
                    (distance >= reach).then_some(truth)
                }
                _ => None,
            });
        if let Some(truth) = may_change_object.filter(|_| depth < MAX_SELECTS) {
            let mut all = Vec::new();
            for side in [truth, self.terms().not(truth)] {
                let address = self.terms().assuming(side, address);
                for (when, spot) in self.spots(address, depth + 1)? {
                    all.push((self.terms().and(side, when), spot));
                }
            }
            return Ok(all);
        }
        if may_change_object.is_some() || self.machine.memory.object(constant).is_none() {
            return unknown("a pointer that comes from the data");
        }
        self.shared.notes.has_computed_addresses = true;
        let (slot, _) = self.machine.memory.split(constant);
        let origin = self.origin(slot);
        let offset = self.terms().add_constant(address, origin.wrapping_neg());
        Ok(vec![(TRUE, Spot { slot, offset })])
    }

    /// Where a count of `size` bytes is so large that no object is.
    pub(super) fn is_huge(&mut self, count: Term, size: u64) -> Term {
        let most = (self.reach_of_slot() - 1) / size.max(1);
        let terms = self.terms();
        if terms.magnitude(count) <= most.into() {
            return FALSE;
        }
        let [least, most] = [most.wrapping_neg(), most].map(|it| terms.like(count, it));
        let [below, above] = [
            terms.less(true, count, least),
            terms.less(true, most, count),
        ];
        terms.or(below, above)
    }

    /// Where a spot lies neither in its object nor at its end. The scalar code makes an array that large.
    pub(super) fn is_out_of_bounds(&mut self, spot: Spot) -> Term {
        let guard = self.guard;
        let Some((object, _)) = self.machine.memory.object(self.origin(spot.slot)) else {
            return TRUE;
        };
        let bounds = (!object.can_grow).then_some([object.start, object.end]);
        if let Some(bounds) = bounds {
            let terms = self.terms();
            let [start, end] = bounds.map(|it| terms.like(spot.offset, it as u64));
            let [below, above] = [
                terms.less(true, spot.offset, start),
                terms.less(true, end, spot.offset),
            ];
            return terms.or(below, above);
        }
        if self.is_reference {
            let is_huge = self.is_huge(spot.offset, 1);
            let guard = self.terms().unless(guard, is_huge);
            self.shared.arrays.reach(self.shared.terms, guard, spot);
            return is_huge;
        }
        let is_reached = self.shared.arrays.reaches(self.shared.terms, guard, spot);
        self.terms().not(is_reached)
    }

    /// The cells that `size` bytes at a spot are made of, and their size.
    fn cells(&mut self, spot: Spot, size: u64) -> Outcome<(Vec<Term>, u32)> {
        let natural = 1 << size.trailing_zeros();
        let cell = *self
            .shared
            .arrays
            .cell_sizes
            .entry(spot.slot)
            .or_insert(natural);
        let terms = self.terms();
        let (constant, parts) = terms.parts(Fold::Add, spot.offset);
        let mut numbers = parts.iter().map(|part| part.1).chain([constant, size]);
        let is_whole = numbers.all(|it| it.is_multiple_of(cell)) || {
            let low = terms.slice(spot.offset, 0, cell.ilog2());
            size.is_multiple_of(cell) && terms.value(low) == Some(0)
        };
        if !is_whole {
            return Err(Stop::NeedsSmallerCells(spot.slot));
        }
        let offsets = (0..size / cell).map(|at| terms.add_constant(spot.offset, at * cell));
        Ok((offsets.collect(), 8 * cell as u32))
    }

    pub fn cells_of(&mut self, access: &Access) -> Outcome<Vec<Spot>> {
        let size = self.width(&access.ty)?.div_ceil(8);
        let (offsets, _) = self.cells(access.spot, size.into())?;
        Ok(offsets
            .into_iter()
            .map(|offset| Spot {
                offset,
                ..access.spot
            })
            .collect())
    }

    pub fn read(&mut self, spot: Spot, size: u64) -> Outcome<Lane> {
        let contents = self.contents.remove(&spot.slot).unwrap_or_default();
        let result = self.read_from(&contents, spot, size);
        self.contents.insert(spot.slot, contents);
        result
    }

    /// With empty contents, it is what the function finds there when it starts.
    pub fn read_from(&mut self, contents: &Contents, spot: Spot, size: u64) -> Outcome<Lane> {
        let (offsets, width) = self.cells(spot, size)?;
        let mut whole = None::<Lane>;
        for offset in offsets {
            let mut value = self.initial(spot.slot, offset, width)?;
            let terms = self.terms();
            match terms.value(offset) {
                Some(fixed) => {
                    let stored = contents.cells.get(&signed(fixed, terms.width(offset)));
                    value = stored.copied().unwrap_or(value);
                }
                None => {
                    for (&at, &stored) in &contents.cells {
                        let is_there = terms.equals(offset, at as u64);
                        value = Lane::select(terms, is_there, stored, value);
                    }
                }
            }
            for &(guard, at, stored) in &contents.later {
                let is_there = terms.equal(offset, at);
                let is_there = terms.and(guard, is_there);
                value = Lane::select(terms, is_there, stored, value);
            }
            whole = Some(whole.map_or(value, |low| Lane {
                bits: terms.concat(value.bits, low.bits),
                poison: terms.or(value.poison, low.poison),
            }));
            self.spend(2)?;
        }
        whole.map_or_else(|| unknown("an access of no bytes"), Ok)
    }

    pub(super) fn write(&mut self, spot: Spot, size: u64, value: Lane) -> Outcome<()> {
        let (offsets, width) = self.cells(spot, size)?;
        let guard = self.guard;
        for (at, offset) in (0..).zip(offsets) {
            let initial = self.initial(spot.slot, offset, width)?;
            let terms = &mut *self.shared.terms;
            let bits = terms.slice(value.bits, at * width, width);
            let contents = self.contents.entry(spot.slot).or_default();
            match terms.value(offset).filter(|_| contents.later.is_empty()) {
                Some(fixed) => {
                    let cell = contents
                        .cells
                        .entry(signed(fixed, terms.width(offset)))
                        .or_insert(initial);
                    *cell = Lane::select(terms, guard, Lane { bits, ..value }, *cell);
                }
                None => contents.later.push((guard, offset, Lane { bits, ..value })),
            }
        }
        Ok(())
    }

    fn initial(&mut self, slot: u64, offset: Term, width: u32) -> Outcome<Lane> {
        let origin = self.origin(slot);
        let size = u64::from(width / 8);
        let memory = &self.machine.memory;
        let terms = &mut *self.shared.terms;
        let Some(object) = memory
            .locate(origin)
            .map(|(index, _)| &memory.objects[index])
        else {
            let bits = terms.constant(0, width);
            return Ok(Lane { bits, poison: TRUE });
        };
        let is_table = object.is_constant && !object.is_input;
        let known = |terms: &mut Terms, offset: i64| {
            let bits = memory.read(origin.wrapping_add_signed(offset), size).bits();
            terms.constant(bits.unwrap_or(0) as u64, width)
        };
        let is_pinned = |offset: i64| {
            self.shared
                .arrays
                .pinned
                .contains(&origin.wrapping_add_signed(offset))
        };
        let bits = match terms
            .value(offset)
            .map(|it| signed(it, terms.width(offset)))
        {
            Some(fixed) if is_table || is_pinned(fixed) => known(terms, fixed),
            None if is_table && object.end / size as i64 <= MAX_TABLE => {
                let offsets = (0..object.end).step_by(size as usize);
                offsets.fold(known(terms, 0), |other, at| {
                    let [is_there, value] = [terms.equals(offset, at as u64), known(terms, at)];
                    terms.select(is_there, value, other)
                })
            }
            _ => terms.make(Node::Cell(slot, offset), width),
        };
        Ok(Lane::sound(bits))
    }
}
