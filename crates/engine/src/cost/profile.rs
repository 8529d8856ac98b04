//! What is known or assumed of a run: how often each loop goes round, each block runs, and each branch surprises.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use super::Subject;
use super::operations::keeps_counting;
use crate::analysis::{CanonicalLoop, Expr, Pattern};
use crate::ir::{BinaryOp, BlockId, Function, Inst, InstId, Metadata, Op, Value};
use crate::options::Conditions;

/// The trips of a loop of which nothing is known: the one that is vectorized, one inside it, and one inside it that
/// each lane leaves at a time of its own.
const TRIPS: f32 = 2048.0;
const INNER_TRIPS: f32 = 64.0;
const DIVERGENT_TRIPS: f32 = 16.0;
/// The part of a small bound that an unknown count is taken to reach.
const BELOW_BOUND: f32 = 0.5;
/// How much of unknown data is taken to be random. The rest follows patterns that the processor learns.
const RANDOMNESS: f32 = 0.1;
/// A comparison of floats takes longer to show that a guess was wrong, so the guess costs this many times as much.
const LATE_BRANCH: f32 = 1.4;
/// The most instructions that a back end runs for nothing, to make a select of a branch.
const SPECULATED: usize = 3;
/// How many more branches may lie in the arms of one that becomes a select.
const SELECT_DEPTH: u32 = 1;

pub struct Profile {
    /// The loop that is vectorized, and then those inside it.
    pub loops: Vec<LoopProfile>,
    pub blocks: SecondaryMap<BlockId, BlockProfile>,
    /// From 0 if the processor guesses all conditions on data right, to 1 if it can only toss a coin.
    pub randomness: f32,
    /// Neighbouring iterations go the same way.
    has_stretches: bool,
    /// Some branch has weights.
    pub has_weights: bool,
    /// What comes from memory that differs between iterations, or from a value that is carried.
    data: EntitySet<InstId>,
    /// What differs between iterations of the vectorized loop.
    varying: EntitySet<InstId>,
}

#[derive(Clone, Copy)]
pub struct LoopProfile {
    pub header: BlockId,
    pub latch: BlockId,
    pub parent: Option<usize>,
    pub trips: f32,
    /// `trips` is a constant of the code, and no guess.
    pub is_exact: bool,
    /// Each run has that many: it is exact, or the weights give a whole number.
    pub is_steady: bool,
    /// Neighbouring iterations of the vectorized loop give it different trips.
    pub diverges: bool,
    /// The chance that its exit is mispredicted. Counts are harder to learn than conditions.
    pub exit_misses: f32,
}

/// For one iteration of the vectorized loop, and one trip of each loop inside it.
#[derive(Clone, Copy, Default)]
pub struct BlockProfile {
    /// Its innermost loop, as a place in [`Profile::loops`].
    pub level: usize,
    /// The chance that it runs.
    pub share: f32,
    /// The chance that the branches on which all lanes agree lead to it.
    pub uniform_share: f32,
    /// The chance that its branch is mispredicted, if it runs, times how dear that is.
    pub misses: f32,
    /// The chance that its branch goes its rarer way, between iterations that go the other.
    pub turns: f32,
}

impl Profile {
    pub fn new(subject: &Subject) -> Self {
        let mut profile = Self {
            loops: Vec::new(),
            blocks: SecondaryMap::new(),
            randomness: match subject.conditions {
                Some(Conditions::Predictable) => 0.0,
                Some(Conditions::Random) => 1.0,
                None => RANDOMNESS,
            },
            has_stretches: subject.conditions == Some(Conditions::Predictable),
            has_weights: false,
            data: EntitySet::new(),
            varying: EntitySet::new(),
        };
        if subject.scalar.shape.blocks.len() > 1 {
            profile.follow_data(subject);
        }
        profile.add_loop(subject, subject.scalar.shape, None);
        profile.spread_shares(subject);
        profile
    }

    /// How often a loop's body runs in one iteration of the vectorized loop, if that has this many lanes.
    pub fn repeats(&self, level: usize, lanes: f32) -> f32 {
        let own = &self.loops[level];
        own.parent.map_or(1.0, |parent| {
            self.repeats(parent, lanes) * own.trips_of_slowest(lanes)
        })
    }

    /// The chance that a block runs in one trip of its own loop.
    pub fn share_of_trip(&self, block: BlockId) -> f32 {
        let own = self.blocks[block];
        let header = self.blocks[self.loops[own.level].header];
        (own.share / header.share.max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// The chance that a vector has a lane for a block that one iteration runs with the chance `share`.
    pub fn any_lane(&self, share: f32, lanes: f32) -> f32 {
        match self.has_stretches {
            true => share,
            false => 1.0 - (1.0 - share).powi(lanes as i32),
        }
    }

    /// The chance that a test of that is mispredicted.
    pub fn any_lane_misses(&self, share: f32, lanes: f32) -> f32 {
        let empty = (1.0 - share).powi(lanes as i32);
        self.randomness * empty.min(1.0 - empty)
    }

    fn follow_data(&mut self, subject: &Subject) {
        let accesses = &subject.evolution.memory.accesses;
        let is_induction = |id| subject.evolution.inductions.iter().any(|it| it.phi == id);
        // The second round sees what comes back to the phis of inner loops.
        for _ in 0..=usize::from(!subject.scalar.shape.inner.is_empty()) {
            for id in subject.scalar.insts() {
                let inst = &subject.scalar.function[id];
                let inputs = || inst.operands.iter().filter_map(Value::as_inst);
                let is_carried = subject.scalar.is_header_phi(id);
                let is_data = match accesses.get(&id) {
                    Some(access) => access.pattern != Pattern::Invariant,
                    None if is_carried => !is_induction(id),
                    None => inputs().any(|input| self.data.contains(input)),
                };
                if is_data {
                    self.data.insert(id);
                }
                if is_data || is_carried || inputs().any(|input| self.varying.contains(input)) {
                    self.varying.insert(id);
                }
            }
        }
    }

    fn add_loop(&mut self, subject: &Subject, shape: &CanonicalLoop, parent: Option<usize>) {
        let level = self.loops.len();
        let branch = |block| &subject.scalar.function[subject.scalar.function.terminator(block)];
        let diverges = parent.is_some()
            && shape
                .exits
                .iter()
                .any(|exit| decides_by(branch(exit.from), &self.varying));
        let count = subject.evolution.trip_count.as_ref().ok();
        let exact = match parent {
            None => count
                .and_then(|it| it.backedge_taken.as_value()?.as_unsigned())
                .map(|it| it as f32 + 1.0),
            Some(_) => constant_trips(subject.scalar.function, shape),
        };
        let is_one_of_many = parent.is_none()
            && count
                .is_some_and(|it| is_from_array(subject.scalar.function, &it.backedge_taken, 6));
        let assumed = match parent {
            None if is_one_of_many => DIVERGENT_TRIPS,
            None => count.map_or(TRIPS, |it| {
                TRIPS.min(it.max_backedge_taken as f32 * BELOW_BOUND + 1.0)
            }),
            Some(_) if diverges => DIVERGENT_TRIPS,
            Some(_) => INNER_TRIPS,
        };
        let weighted = || {
            let latch = branch(shape.latch);
            let out = latch.blocks.iter().position(|&to| to != shape.header)?;
            Some(1.0 / weights(subject, latch)?[out].max(1e-6))
        };
        let weighted = weighted();
        self.loops.push(LoopProfile {
            header: shape.header,
            latch: shape.latch,
            parent,
            trips: exact.or(weighted).unwrap_or(assumed).min(1e9),
            is_exact: exact.is_some(),
            is_steady: exact.is_some() || weighted.is_some_and(|it| (it - it.round()).abs() < 0.01),
            exit_misses: f32::from(diverges || is_one_of_many) * self.randomness.sqrt(),
            diverges,
        });
        for &block in &shape.blocks {
            self.blocks[block].level = level;
        }
        for inner in &shape.inner {
            self.add_loop(subject, inner, Some(level));
        }
    }

    fn spread_shares(&mut self, subject: &Subject) {
        let header = &mut self.blocks[subject.scalar.shape.header];
        (header.share, header.uniform_share) = (1.0, 1.0);
        for &block in &subject.scalar.shape.blocks {
            let own = self.blocks[block];
            let within = self.loops[own.level];
            let branch = &subject.scalar.function[subject.scalar.function.terminator(block)];
            let chances = self.chances(subject, block, branch);
            let is_varying = decides_by(branch, &self.varying);
            for (&to, &chance) in branch.blocks.iter().zip(&chances) {
                if to != within.header {
                    let next = &mut self.blocks[to];
                    let uniform_chance = if is_varying { 1.0 } else { chance };
                    next.share = (next.share + own.share * chance).min(1.0);
                    next.uniform_share =
                        (next.uniform_share + own.uniform_share * uniform_chance).min(1.0);
                }
            }
            self.has_weights |= block != within.latch && branch.attachment("prof").is_some();
            let likeliest = chances.iter().copied().fold(0.0, f32::max);
            let is_on_data = decides_by(branch, &self.data)
                && !becomes_select(subject, branch)
                && !joins_next_test(subject, branch);
            let rarer = f32::from(is_on_data) * (1.0 - likeliest);
            self.blocks[block].turns = if self.has_stretches { 0.0 } else { rarer };
            self.blocks[block].misses = match branch.attachment("unpredictable") {
                Some(_) => 1.0 - likeliest,
                None if tests_floats(subject, branch) => self.randomness * rarer * LATE_BRANCH,
                None => self.randomness * rarer,
            };
        }
    }

    /// For each successor. A backedge has none, since trips are counted apart.
    fn chances(&self, subject: &Subject, block: BlockId, branch: &Inst) -> SmallVec<[f32; 4]> {
        let level = self.blocks[block].level;
        let within = &self.loops[level];
        let mut chances = weights(subject, branch).unwrap_or_else(|| {
            // The test before a loop hardly ever finds it empty.
            let weight = |&to: &BlockId| {
                if self.enters_loop(subject, to, level) {
                    16.0
                } else {
                    1.0
                }
            };
            branch.blocks.iter().map(weight).collect()
        });
        for (chance, &to) in chances.iter_mut().zip(&branch.blocks) {
            let leaves = !subject
                .scalar
                .contains(subject.scalar.function.terminator(to))
                || self.blocks[to].level < level;
            if block == within.latch {
                *chance = f32::from(to != within.header);
            } else if leaves {
                *chance /= within.trips;
            }
        }
        let sum: f32 = chances.iter().sum();
        chances
            .iter()
            .map(|chance| chance / sum.max(f32::MIN_POSITIVE))
            .collect()
    }

    fn enters_loop(&self, subject: &Subject, block: BlockId, level: usize) -> bool {
        matches!(*subject.scalar.function.successors(block), [next] if self.blocks[next].level > level)
    }
}

impl LoopProfile {
    /// A vector goes round until its last lane is done. Trips that diverge are taken to be spread evenly from none to
    /// twice their mean.
    pub fn trips_of_slowest(&self, lanes: f32) -> f32 {
        self.trips
            * if self.diverges {
                2.0 * lanes / (lanes + 1.0)
            } else {
                1.0
            }
    }
}

fn decides_by(branch: &Inst, values: &EntitySet<InstId>) -> bool {
    let condition = branch.operands.first().and_then(Value::as_inst);
    condition.is_some_and(|condition| values.contains(condition))
}

fn tests_floats(subject: &Subject, branch: &Inst) -> bool {
    let condition = branch.operands.first().and_then(Value::as_inst);
    condition.is_some_and(|it| matches!(subject.scalar.function[it].op, Op::FCmp(_)))
}

/// The chances that `!prof` gives a branch's successors.
fn weights(subject: &Subject, branch: &Inst) -> Option<SmallVec<[f32; 4]>> {
    let node = branch.attachment("prof")?;
    let (Metadata::String(kind), weights) = subject.scalar.module.tuple(node).split_first()? else {
        return None;
    };
    let number = |weight: &Metadata| match weight {
        Metadata::Value(value) => value.as_unsigned().map(|it| it as f32),
        _ => None,
    };
    let weights: SmallVec<[f32; 4]> = weights.iter().filter_map(number).collect();
    let sum: f32 = weights.iter().sum();
    let fits = &**kind == "branch_weights" && weights.len() == branch.blocks.len() && sum > 0.0;
    fits.then(|| weights.iter().map(|weight| weight / sum).collect())
}

/// Whether a compiler will run a block even where it is not needed.
fn is_trivial(subject: &Subject, block: BlockId) -> bool {
    let function = subject.scalar.function;
    let (_, insts) = function[block].insts.split_last().expect("a terminator");
    let is_harmless =
        |&inst: &InstId| subject.scalar.may_speculate(inst) && !function[inst].is_phi();
    insts.len() <= SPECULATED && insts.iter().all(is_harmless)
}

/// Whether it is the first half of an `a && b` or an `a || b` of which a compiler makes one test.
pub fn joins_next_test(subject: &Subject, branch: &Inst) -> bool {
    let leads_on = |test: BlockId, other: BlockId| {
        let next = subject.scalar.function.successors(test);
        next.len() == 2 && next.contains(&other) && is_trivial(subject, test)
    };
    matches!(branch.blocks[..], [a, b] if leads_on(a, b) || leads_on(b, a))
}

/// Whether its arms are so small and harmless that a compiler runs both, and picks a result.
pub fn becomes_select(subject: &Subject, branch: &Inst) -> bool {
    join_of_arms(subject, &branch.blocks, SELECT_DEPTH).is_some()
}

/// Where two such arms meet. Each may fork again, `depth` times.
fn join_of_arms(subject: &Subject, arms: &[BlockId], depth: u32) -> Option<BlockId> {
    let function = subject.scalar.function;
    let end = |arm: BlockId| match function.successors(arm) {
        _ if !is_trivial(subject, arm) => arm,
        &[next] => next,
        ways if depth > 0 => join_of_arms(subject, ways, depth - 1).unwrap_or(arm),
        _ => arm,
    };
    let only_passes_on = |from: BlockId, to: BlockId| {
        function.successors(from) == [to]
            && function.phis(from).count() + 1 == function[from].insts.len()
    };
    let [one, other] = <[BlockId; 2]>::try_from(arms).ok()?.map(end);
    if one == other || only_passes_on(one, other) {
        return Some(other);
    }
    only_passes_on(other, one).then_some(one)
}

/// The condition of the select that a phi becomes, if it does.
pub fn selecting_condition<'a>(subject: &Subject<'a>, phi: &Inst) -> Option<&'a Value> {
    let scalar = subject.scalar;
    let &[from, _] = &phi.blocks[..] else {
        return None;
    };
    let forks = [from]
        .into_iter()
        .chain(scalar.cfg.predecessors(from).iter().copied());
    let mut branches = forks.map(|fork| &scalar.function[scalar.function.terminator(fork)]);
    branches
        .find(|it| it.blocks.len() > 1)
        .filter(|it| becomes_select(subject, it))?
        .operands
        .first()
}

/// Whether a count is made from an element of an array, within `depth` operations. Such a loop is one of many, like a
/// row of a sparse matrix, and so is mostly short.
fn is_from_array(function: &Function, count: &Expr, depth: u32) -> bool {
    let values = match count {
        Expr::Apply(applied) => {
            return depth > 0
                && applied
                    .operands
                    .iter()
                    .any(|it| is_from_array(function, it, depth - 1));
        }
        Expr::Value(value) => std::iter::successors(value.as_inst(), |&it| {
            function[it].operands.first()?.as_inst()
        }),
    };
    let is_indexed = |address: &Inst| {
        matches!(address.op, Op::Gep(_))
            && address.operands[1..]
                .iter()
                .any(|it| it.as_inst().is_some())
    };
    let is_element = |id: InstId| {
        function[id]
            .address()
            .and_then(Value::as_inst)
            .is_some_and(|it| is_indexed(&function[it]))
    };
    values.take(3).any(is_element)
}

/// For an inner loop whose counter goes from one constant to another.
fn constant_trips(function: &Function, shape: &CanonicalLoop) -> Option<f32> {
    let defining = |value: &Value| Some(&function[value.as_inst()?]);
    let branch = &function[function.terminator(shape.latch)];
    let test = defining(branch.operands.first()?).filter(|it| matches!(it.op, Op::ICmp(_)))?;
    let limit = test.operands[1].as_signed()?;
    let tested = defining(&test.operands[0])?;
    let phi = match tested.is_phi() {
        true => tested,
        false => defining(tested.operands.first()?).filter(|_| keeps_counting(&tested.op))?,
    };
    let start = phi
        .incoming(shape.preheader)
        .filter(|_| phi.is_phi())?
        .as_signed()?;
    let next =
        defining(phi.incoming(shape.latch)?).filter(|it| it.op == Op::Binary(BinaryOp::Add))?;
    let step = next.operands[1].as_signed()?;
    let steps = limit
        .checked_sub(start)?
        .checked_div(step)
        .filter(|&steps| steps >= 0)?;
    Some((steps as f32 + f32::from(tested.is_phi())).max(1.0))
}
