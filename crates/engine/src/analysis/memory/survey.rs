//! All that reshaping needs to know of an innermost loop's memory.
//!
//! The vectorizer asks only whether iterations may overlap in time. To move a statement, every *tie* counts: each pair
//! of accesses whose order must stay, within one iteration too. Nothing here rests on an assumption.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{self, Access};
use super::alias::Aliases;
use super::dependence::first_meeting;
use super::family::{self, Family, Stream};
use super::{Request, overlap};
use crate::analysis::body::Body;
use crate::analysis::induction::find_steps;
use crate::analysis::scev::{Poly, Scev, Trust, is_constant};
use crate::analysis::trip_count::{Count, count};
use crate::analysis::{Expr, ScalarLoop};
use crate::ir::{InstId, Op, Value};

/// How many accesses a loop may have to be reshaped. Each pair is looked at.
const MAX_ACCESSES: usize = 96;
/// How many tests may choose between two versions of a loop.
const MAX_TESTS: usize = 32;

pub struct Survey {
    pub backedge_taken: Expr,
    pub walks: Vec<Walk>,
    pub ties: Vec<Tie>,
    /// `None` if some pair of arrays cannot be tested.
    pub separation: Option<Separation>,
    pub crossing: Option<Crossing>,
    /// Each header phi that holds what a store left in memory one iteration before, with that store.
    pub forwarded: Vec<(InstId, InstId)>,
}

/// How one access moves through memory.
pub struct Walk {
    pub inst: InstId,
    pub size: i128,
    /// In bytes for each iteration.
    pub step: Option<i128>,
    /// Two addresses with the same base differ by their offsets.
    pub base: usize,
    pub offset: i128,
}

/// Two accesses, one of them a store, that may touch the same bytes: first `source`, then `sink`.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub source: InstId,
    pub sink: InstId,
    /// The fewest iterations between the two. If that is not known, the pair is tied both ways.
    pub distance: Option<u64>,
}

/// The tests that show the loop's arrays to be apart.
#[derive(Default)]
pub struct Separation {
    pub fails_if: Vec<Expr>,
    /// Once the tests have passed, accesses with different numbers share no byte unless both only read it.
    pub arrays: FxHashMap<InstId, usize>,
}

/// Two accesses that pass each other once: one stands still or comes the other way.
pub struct Crossing {
    pub accesses: [InstId; 2],
    /// How far apart they start, in bytes along the way of the first.
    pub gap: Expr,
    /// By how many bytes an iteration closes the gap: a power of two.
    pub pace: u128,
    pub is_head_on: bool,
}

/// `None` for a loop that cannot be counted. The loads in `isolated` count as arrays of their own.
pub fn survey(scalar: &ScalarLoop, isolated: &[InstId]) -> Option<Survey> {
    let body = Body::new(scalar);
    let trust = Trust::for_all_lanes(&body);
    let mut scev = Scev::new(&body, &trust, &[]);
    let mut premises = Vec::new();
    find_steps(&mut scev);
    let count = count(&mut scev, body.shape, &mut premises)?;
    let iteration = scev.iteration(body.shape.header);
    scev.limit_iterations(iteration, &count.backedge_taken, count.most);
    let request = Request {
        rearranged: &Default::default(),
        count: Some(&count),
        sunk: &FxHashSet::default(),
        keeps_wrapping_counters: true,
        narrow_counters: false,
        wide_strides: false,
    };
    let (accesses, _) = access::collect(&mut scev, &request, &mut premises);
    let is_counted = premises.is_empty() && count.countable == body.shape.exits;
    if !is_counted || accesses.len() > MAX_ACCESSES || !body.shape.inner.is_empty() {
        return None;
    }
    let mut aliases = Aliases::new(&body);
    let mut families = family::group(&mut scev, &mut aliases, &accesses, request.sunk);
    // Until the tests have passed, the loop may never reach the end of the ranges that they are about.
    families.iter_mut().for_each(|it| it.always_runs = false);
    let mut surveyor = Surveyor {
        scev,
        aliases,
        accesses: &accesses,
        families: &families,
        count: &count,
    };
    let ties = surveyor.ties();
    Some(Survey {
        backedge_taken: surveyor.scev.expand(&count.backedge_taken),
        walks: walks(&accesses),
        separation: surveyor.separation(isolated),
        crossing: surveyor.crossing(&ties),
        forwarded: surveyor.forwarded(&ties),
        ties,
    })
}

fn walks(accesses: &[Access]) -> Vec<Walk> {
    let mut bases = FxHashMap::default();
    let mut walks = Vec::new();
    for access in accesses {
        let next = bases.len();
        walks.push(Walk {
            inst: access.inst,
            size: access.size,
            step: access.step,
            base: *bases.entry(access.address.without_offset()).or_insert(next),
            offset: access.address.offset(),
        });
    }
    walks
}

struct Surveyor<'s, 'a> {
    scev: Scev<'a>,
    aliases: Aliases<'a>,
    accesses: &'s [Access<'a>],
    families: &'s [Family<'a>],
    count: &'s Count,
}

impl<'s, 'a> Surveyor<'s, 'a> {
    fn access(&self, inst: InstId) -> &'s Access<'a> {
        let found = self.accesses.iter().find(|access| access.inst == inst);
        found.expect("ties are between accesses")
    }

    fn ties(&mut self) -> Vec<Tie> {
        let mut ties = Vec::new();
        for (first, second) in (0..self.accesses.len()).tuple_combinations() {
            let a = &self.accesses[first];
            let b = &self.accesses[second];
            if !a.is_store && !b.is_store {
                continue;
            }
            let function = self.scev.body.function;
            let has_same_base = a.address.without_offset() == b.address.without_offset()
                && function.type_of(a.pointer) == function.type_of(b.pointer);
            let distances = match a.step.filter(|_| has_same_base) {
                Some(step) => self.distances(a, b, step),
                None if self.are_apart(first, second) => continue,
                None => vec![(a.inst, b.inst, None), (b.inst, a.inst, None)],
            };
            ties.extend(distances.into_iter().map(|(source, sink, distance)| Tie {
                source,
                sink,
                distance,
            }));
        }
        ties
    }

    /// `a` stands before `b`, and both move by `step`.
    fn distances(&self, a: &Access, b: &Access, step: i128) -> Vec<(InstId, InstId, Option<u64>)> {
        let gap = b.address.sub(&a.address).offset();
        let bits = a.address.bits();
        let at_once = (-b.size < gap && gap < a.size).then_some(0);
        let forwards = first_meeting(bits, gap, step, a.size, b.size);
        let backwards = first_meeting(bits, gap.wrapping_neg(), step, b.size, a.size);
        let mut found = Vec::new();
        for (source, sink, distance) in [(a, b, at_once), (a, b, forwards), (b, a, backwards)] {
            if distance.is_some_and(|distance| u128::from(distance) <= self.count.most) {
                found.push((source.inst, sink.inst, distance));
            }
        }
        found
    }

    fn are_apart(&mut self, first: usize, second: usize) -> bool {
        let origins = [first, second].map(|place| {
            let access = &self.accesses[place];
            self.aliases.origin(access, access.pointer)
        });
        if !self.aliases.may_alias(&origins[0], &origins[1]) {
            return true;
        }
        let [Some((a, x)), Some((b, y))] = [first, second].map(|place| self.stream_of(place))
        else {
            return false;
        };
        self.overlap([(a, &[x]), (b, &[y])])
            .is_some_and(|fails_if| is_constant(&fails_if, false))
    }

    /// `None` for an access that chooses between several addresses.
    fn stream_of(&self, place: usize) -> Option<(&'s Family<'a>, &'s Stream)> {
        self.families.iter().find_map(|family| {
            let mut streams = family.streams.iter();
            let stream = streams.find(|it| !it.is_forked && it.members.contains(&place))?;
            Some((family, stream))
        })
    }

    fn overlap(&mut self, sides: [(&Family, &[&Stream]); 2]) -> Option<Expr> {
        if sides[0].0.pointer_type != sides[1].0.pointer_type {
            return None;
        }
        overlap::ranges_overlap(&mut self.scev, sides, Some(self.count)).ok()
    }

    fn separation(&mut self, isolated: &[InstId]) -> Option<Separation> {
        let mut separation = Separation::default();
        let mut numbers = FxHashMap::default();
        let mut groups = Vec::<(usize, &Family, Vec<&Stream>)>::new();
        for (place, access) in self.accesses.iter().enumerate() {
            let (family, stream) = self.stream_of(place)?;
            let array = (&family.origin.objects, isolated.contains(&access.inst));
            let next = numbers.len();
            let number = *numbers.entry(array).or_insert(next);
            separation.arrays.insert(access.inst, number);
            let mut known = groups.iter_mut();
            match known.find(|it| it.0 == number && std::ptr::eq(it.1, family)) {
                Some(group) => group.2.push(stream),
                None => groups.push((number, family, vec![stream])),
            }
        }
        for ((first, a, ours), (second, b, theirs)) in groups.iter().tuple_combinations() {
            let stores = ours.iter().chain(theirs).any(|stream| stream.is_store);
            if first == second || !stores || !self.aliases.may_alias(&a.origin, &b.origin) {
                continue;
            }
            let fails_if = self.overlap([(a, ours), (b, theirs)])?;
            if is_constant(&fails_if, true) || separation.fails_if.len() == MAX_TESTS {
                return None;
            }
            if !is_constant(&fails_if, false) && !separation.fails_if.contains(&fails_if) {
                separation.fails_if.push(fails_if);
            }
        }
        Some(separation)
    }

    fn start(&mut self, access: &Access) -> Option<Poly> {
        let header = self.scev.body.shape.header;
        Some(self.scev.affine(&access.address, header)?.start)
    }

    fn crossing(&mut self, ties: &[Tie]) -> Option<Crossing> {
        let mut unknown = ties.iter().filter(|tie| tie.distance.is_none());
        unknown.find_map(|tie| {
            let a = self.access(tie.source);
            let b = self.access(tie.sink);
            let step = a
                .step
                .filter(|step| step.unsigned_abs().is_power_of_two())?;
            let other_step = b.step.filter(|&other| other == 0 || other == -step)?;
            let [x, y] = [a, b].map(|access| self.aliases.origin(access, access.pointer));
            let gap = self.start(b)?.sub(&self.start(a)?).times(step.signum());
            (x.objects == y.objects && self.scev.is_computable(&gap)).then(|| Crossing {
                accesses: [a.inst, b.inst],
                gap: self.scev.expand(&gap),
                pace: (step - other_step).unsigned_abs(),
                is_head_on: other_step != 0,
            })
        })
    }

    /// LLVM makes such a phi of `a[i] = a[i - 1] + x`, and loads only the first `a[i - 1]`, before the loop.
    fn forwarded(&mut self, ties: &[Tie]) -> Vec<(InstId, InstId)> {
        let body = self.scev.body;
        let function = body.function;
        let is_store = |inst: InstId| matches!(function[inst].op, Op::Store(_));
        let mut with_store = |phi: InstId| {
            let [start, next] = body.phi_inputs(body.shape, phi);
            let load = &function[start.as_inst()?];
            let first_address: &Value = load.address()?;
            let store = self.accesses.iter().find(|access| {
                access.is_store
                    && function[access.inst].operands[0] == *next
                    && body.always_runs(access.inst)
            })?;
            let step = store.step.filter(|step| step.abs() >= store.size)?;
            let is_overwritten = ties
                .iter()
                .any(|tie| tie.source == store.inst && is_store(tie.sink));
            let is_one_behind = self.scev.of(first_address)? == self.start(store)?.plus(-step);
            (is_one_behind && !is_overwritten).then_some((phi, store.inst))
        };
        let phis = function.phis(body.shape.header);
        phis.filter_map(&mut with_store).collect()
    }
}
