//! Proves that no two iterations of an outer loop touch the same bytes, unless both only read them.
//!
//! ```text
//! rows: out[y*w + x]            columns: a[j][i]
//!   y=0  ■■■■····                 j=0  ■□··
//!   y=1  ····□□□□                 j=1  ■□··
//! ```
//!
//! Either all that the inner loops sweep fits within one step of the outer loop, or it does once whole rows, which
//! the outer loop never leaves, are taken off. What cannot be proved is left to [tests](super::outer_checks).

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::access::Access;
use super::alias::Aliases;
use super::dependence::{MAX_REPORTED, too_many};
use crate::analysis::body::Body;
use crate::analysis::induction::find_steps;
use crate::analysis::scev::{AtomId, Interval, Poly, Scev, Sign, Trust, is_constant};
use crate::analysis::trip_count::count;
use crate::analysis::{Blocker, CanonicalLoop, Dependence, MemoryFacts, OverlapTest, Pairs};
use crate::ir::BlockId;

/// How many pairs of a store and another access an outer loop may have.
const MAX_PAIRS: usize = 4096;
/// How many rows above or below its own an access may reach.
const MAX_ROWS_APART: i128 = 3;

/// How many tests may stand before an outer loop.
const MAX_TESTS: usize = 32;

pub fn judge<'a>(
    body: &'a Body<'a>,
    aliases: &mut Aliases<'a>,
    accesses: &[Access<'a>],
    facts: &mut MemoryFacts,
) {
    let stores = accesses
        .iter()
        .positions(|access| access.is_store)
        .collect_vec();
    if stores.len() * accesses.len() > MAX_PAIRS {
        facts
            .blockers
            .push(too_many(Pairs::Accesses, MAX_PAIRS, accesses));
        return;
    }
    let trust = Trust::for_active_lanes(body);
    let mut provers = FxHashMap::default();
    // Accesses of one block that differ by constants share their tests.
    let mut unproved = IndexMap::<_, [Vec<&Access>; 2], FxBuildHasher>::default();
    for (store, other) in iproduct!(stores, 0..accesses.len()) {
        let a = &accesses[store];
        let b = &accesses[other];
        let [x, y] = [a, b].map(|access| aliases.origin(access, access.pointer));
        let is_parallel = x.tags.is_parallel && y.tags.is_parallel;
        if (b.is_store && other < store) || !aliases.may_alias(&x, &y) {
            continue;
        }
        let blocks = [a, b].map(|access| body.cfg.block_of(access.inst));
        let prover = provers
            .entry(blocks)
            .or_insert_with(|| Prover::new(body, &trust, blocks));
        if prover.are_apart(a, b).is_some() {
            continue;
        }
        // The loop may be too short for a dependence that is not near.
        let is_near = |apart: &i128| apart.abs() <= MAX_ROWS_APART;
        if let Some(apart) = prover.iterations_apart(a, b).filter(is_near) {
            let (source, sink) = if apart > 0 { (b, a) } else { (a, b) };
            let distance = apart.unsigned_abs() as u64;
            facts.blockers.truncate(MAX_REPORTED - 1);
            facts.blockers.insert(
                0,
                Blocker::OuterDependence {
                    source: source.inst,
                    sink: sink.inst,
                    distance,
                },
            );
            let distance = Some(distance);
            facts.dependences.push(Dependence {
                source: source.inst,
                sink: sink.inst,
                distance,
                is_backward: true,
            });
        } else if is_parallel {
            facts.taken_on_trust.extend([a.inst, b.inst]);
        } else {
            let bases = [a, b].map(|access| access.address.without_offset());
            let sides = unproved.entry((blocks, bases)).or_default();
            for (side, access) in sides.iter_mut().zip([a, b]) {
                if side.iter().all(|known| known.inst != access.inst) {
                    side.push(access);
                }
            }
        }
    }
    for ((blocks, _), [stores, others]) in unproved {
        let prover = provers.get_mut(&blocks).expect("it has been asked before");
        test_or_block(prover, aliases, [&stores, &others], facts);
    }
}

fn test_or_block<'a>(
    prover: &mut Prover,
    aliases: &mut Aliases<'a>,
    sides: [&[&Access<'a>]; 2],
    facts: &mut MemoryFacts,
) {
    let [a, b] = sides.map(|side| side[0]);
    let [x, y] = [a, b].map(|access| aliases.origin(access, access.pointer));
    let function = prover.scev.body.function;
    let is_one_array = x.objects.iter().any(|object| y.objects.contains(object));
    let may_test = facts.checks.len() + facts.assumptions.len() < MAX_TESTS
        && function.type_of(a.pointer) == function.type_of(b.pointer);
    if may_test && a.address.without_offset() == b.address.without_offset() {
        let check = prover.row_check(&sides.concat());
        if let Some(check) = check.filter(|check| !is_constant(&check.fails_if, true)) {
            let is_news = !is_constant(&check.fails_if, false);
            return facts.assumptions.extend(is_news.then_some(check));
        }
    } else if may_test
        && let Some(check) = prover.range_check(sides, [x.objects[0], y.objects[0]])
        && let OverlapTest::Ranges { fails_if } = &check.test
    {
        if is_constant(fails_if, false) {
            return;
        }
        // Two parts of one array are more likely to overlap than not.
        if !is_one_array && !is_constant(fails_if, true) {
            return facts.checks.push(check);
        }
    }
    for (&store, &other) in iproduct!(sides[0], sides[1]) {
        // Even on the user's word, two iterations that are sure to meet do not run side by side.
        let apart = prover.iterations_apart(store, other);
        let lanes = apart.and_then(|apart| u32::try_from(apart.abs()).ok());
        facts.max_safe_lanes = facts.max_safe_lanes.into_iter().chain(lanes).min();
        if facts.blockers.len() < MAX_REPORTED {
            let blocker = Blocker::OuterOverlap {
                store: store.inst,
                other: other.inst,
                is_one_array,
            };
            facts.block_unknown(blocker, store, other);
        }
    }
}

/// Knows what holds if two given blocks both run.
pub(super) struct Prover<'a> {
    pub scev: Scev<'a>,
    /// The iteration of each loop around the blocks, with its last value where that is known.
    pub loops: Vec<(AtomId, Option<Poly>)>,
}

/// An exact address, as `start + Σ iteration × step`.
struct Sweep {
    start: Poly,
    /// In the order of [`Prover::loops`], so the outer loop's is the first.
    steps: Vec<Poly>,
}

impl<'a> Prover<'a> {
    fn new(body: &'a Body<'a>, trust: &'a Trust, blocks: [BlockId; 2]) -> Self {
        let mut scev = Scev::new(body, trust, &[]);
        blocks
            .into_iter()
            .dedup()
            .for_each(|block| scev.learn_guards(block));
        find_steps(&mut scev);
        let is_around =
            |member: &&&CanonicalLoop| blocks.iter().any(|block| member.blocks.contains(block));
        let loops = body.nest.iter().filter(is_around).map(|member| {
            let mut premises = Vec::new();
            let count = count(&mut scev, member, &mut premises).filter(|_| premises.is_empty());
            let last = count
                .map(|count| count.backedge_taken)
                .filter(|last| last.bits() <= 64);
            (
                scev.iteration(member.header),
                last.map(|last| scev.lift(&last, Sign::Unsigned)),
            )
        });
        let loops = loops.collect();
        Self { scev, loops }
    }

    /// An address whose flags promise nothing is known only modulo the size of the address space. That will do if the
    /// two cannot be so far apart as to meet the other way round.
    fn sweeps(&mut self, a: &Access, b: &Access) -> Option<[Sweep; 2]> {
        let bits = Some(a.address.bits()).filter(|&bits| bits <= 64 && bits == b.address.bits())?;
        let exact = [a, b].map(|access| {
            let address = self.scev.exact(access.pointer, Sign::Unsigned)?;
            self.sweep(address)
        });
        if let [Some(x), Some(y)] = exact {
            return Some([x, y]);
        }
        let [x, y] = self.wrapping_sweeps(a, b)?;
        let mut distances = vec![y.start.sub(&x.start)];
        for (access, sweep) in [(a, &x), (b, &y)] {
            let walked = self.loop_walked_by(access);
            for (step, (iteration, last)) in sweep.steps.iter().zip(&self.loops) {
                // What is accessed in every iteration, in small steps, stays in one object and so does not wrap.
                let stays_in_object = Some(*iteration) == walked
                    && step
                        .as_signed()
                        .is_some_and(|step| step.abs() < 1 << (bits / 2));
                if step.as_signed() != Some(0) && !stays_in_object {
                    distances.push(step.checked_mul(last.as_ref()?)?);
                }
            }
        }
        let room = (1 << (bits - 1)) / distances.len() as i128;
        let is_near =
            |distance: &Poly| Interval::new(-room, room).contains(self.scev.bounds(distance));
        distances.iter().all(is_near).then_some([x, y])
    }

    /// Modulo the size of the address space.
    fn wrapping_sweeps(&mut self, a: &Access, b: &Access) -> Option<[Sweep; 2]> {
        let [x, y] = [a, b].map(|access| {
            let address = self.scev.of(access.pointer)?;
            self.sweep(address.with_bits(Poly::EXACT))
        });
        Some([x?, y?])
    }

    /// The iteration of the innermost loop around an access, if that is an inner loop and runs it every time.
    fn loop_walked_by(&mut self, access: &Access) -> Option<AtomId> {
        let body = self.scev.body;
        let block = body.cfg.block_of(access.inst);
        let member = body
            .loop_of(block)
            .filter(|it| it.header != body.shape.header)?;
        let always_runs = body.dominators.dominates(block, member.latch);
        always_runs.then(|| self.scev.iteration(member.header))
    }

    fn sweep(&self, mut start: Poly) -> Option<Sweep> {
        let mut steps = Vec::new();
        for &(iteration, _) in &self.loops {
            let (rest, step) = start.split(iteration);
            steps.push(step);
            start = rest;
        }
        let is_affine = steps
            .iter()
            .chain([&start])
            .all(|part| self.scev.is_invariant(part));
        is_affine.then_some(Sweep { start, steps })
    }

    fn are_apart(&mut self, a: &Access, b: &Access) -> Option<()> {
        let [x, y] = self.sweeps(a, b)?;
        let pace = self
            .magnitude(&x.steps[0])
            .filter(|_| x.steps[0] == y.steps[0])?;
        let gap = y.start.sub(&x.start);
        let within = |reach: &[Poly; 2], room: &Poly| {
            reach
                .iter()
                .all(|reach| self.scev.bounds(&room.sub(reach)).low >= 0)
        };
        if self
            .reach([(a, &x), (b, &y)], &gap, None)
            .is_some_and(|reach| within(&reach, &pace))
        {
            return Some(());
        }
        let travel = pace.checked_mul(self.loops[0].1.as_ref()?)?;
        let rows = x.steps[1..]
            .iter()
            .chain(&y.steps[1..])
            .filter_map(|step| self.magnitude(step));
        iproduct!(rows.collect_vec(), -MAX_ROWS_APART..=MAX_ROWS_APART).find_map(
            |(row, rows_apart)| {
                let reach = self.reach(
                    [(a, &x), (b, &y)],
                    &gap.add_scaled(&row, rows_apart),
                    Some(&row),
                )?;
                (within(&reach, &pace) && within(&reach, &row.sub(&travel))).then_some(())
            },
        )
    }

    /// After how many outer iterations the store `a` has the address that `b` has now, if that is sure.
    fn iterations_apart(&mut self, a: &Access, b: &Access) -> Option<i128> {
        let [x, y] = self.sweeps(a, b).or_else(|| self.wrapping_sweeps(a, b))?;
        let pace = &x.steps[0];
        let gap = y.start.sub(&x.start);
        // Stores to one address hand nothing on, and may be a reduction's, which leave the loop.
        let only_overwrites = b.is_store && pace.as_signed() == Some(0);
        let near = (1..=MAX_ROWS_APART).flat_map(|apart| [-apart, apart]);
        let far =
            (gap.as_signed().zip(pace.as_signed())).and_then(|(gap, pace)| gap.checked_div(pace));
        near.chain(far.filter(|&apart| apart != 0))
            .find(|&apart| pace.times(apart) == gap)
            .filter(|_| x.steps == y.steps && !only_overwrites)
    }

    /// How far the bytes of the second access may end above the first address, and the other way round, in one outer
    /// iteration. Inner loops that move by whole rows are left out.
    fn reach(
        &self,
        [(a, x), (b, y)]: [(&Access, &Sweep); 2],
        gap: &Poly,
        row: Option<&Poly>,
    ) -> Option<[Poly; 2]> {
        let mut reach = [gap.plus(b.size), gap.times(-1).plus(a.size)];
        for (index, (_, last)) in self.loops.iter().enumerate().skip(1) {
            for step in [&y.steps[index], &x.steps[index].times(-1)] {
                let pace = self.magnitude(step)?;
                if pace.as_signed() != Some(0) && Some(&pace) != row {
                    let side = usize::from(pace != *step);
                    reach[side] = reach[side].add(&pace.checked_mul(last.as_ref()?)?);
                }
            }
        }
        Some(reach)
    }

    fn magnitude(&self, step: &Poly) -> Option<Poly> {
        let bounds = self.scev.bounds(step);
        if bounds.low >= 0 {
            Some(step.clone())
        } else {
            (bounds.high <= 0).then(|| step.times(-1))
        }
    }
}
