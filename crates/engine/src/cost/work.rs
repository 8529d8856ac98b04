//! From the prices of a loop's instructions to its time.
//!
//! A processor starts each instruction as soon as its operands are there and a unit is free, and so overlaps
//! iterations. What then limits a loop is its busiest unit, or the longest chain of instructions that one iteration
//! hands to the next. Mispredicted branches come on top of that.

use super::bill::{Bill, Unit, Usage};
use super::profile::Profile;
use crate::ir::Op;
use crate::target::Machine;

/// Following a chain takes a pass over the loop, so only the first few are.
pub const MAX_CHAINS: usize = 16;

/// A way in which a trip of a loop waits for an earlier one. It names instructions by their places in the loop.
pub struct Chain {
    /// A phi or a load.
    pub from: usize,
    /// The phi's next value, or the store that the load reads.
    pub to: usize,
    pub level: usize,
    /// How many trips lie between the two.
    pub distance: f32,
    pub handover: Handover,
    /// Each part of an unrolled loop has a chain of its own.
    pub splits: bool,
}

impl Chain {
    /// From a phi to its next value, whose places are still to be filled in.
    pub fn through_register(level: usize, splits: bool) -> Self {
        Self {
            from: 0,
            to: 0,
            level,
            distance: 1.0,
            handover: Handover::Plain,
            splits,
        }
    }
}

/// How the start of a chain gets its value.
#[derive(Clone, Copy)]
pub enum Handover {
    Plain,
    /// A load of just what the trip before stored. An optimizer keeps that in a register.
    InRegister,
    /// A load that cannot take its value from one store, and has to wait until they have all reached the cache.
    Blocked,
}

/// An instruction, and a later one that uses it, by their places in the loop.
pub struct Use {
    used: usize,
    user: usize,
    /// The part of the user's latency that lies after this operand is needed.
    wait: f32,
}

impl Use {
    /// `operand` counts from 0.
    pub fn new(used: usize, user: usize, op: Option<&Op>, operand: usize) -> Self {
        // The addend is not needed until the product is there.
        let is_addend = operand == 2
            && op
                .and_then(Op::intrinsic)
                .is_some_and(|it| it.name == "fmuladd");
        Self {
            used,
            user,
            wait: if is_addend { 0.5 } else { 1.0 },
        }
    }
}

/// What one of the loops of a nest does, for one iteration or one vector of the loop that is vectorized.
#[derive(Clone, Default)]
struct Level {
    each_part: Usage,
    /// What an unrolled loop does once for all its parts.
    shared: Usage,
    /// The cycles for one trip of the longest chain that unrolling splits, and of the longest that it does not.
    chains: [f32; 2],
    trips: f32,
    entries: f32,
}

pub struct Work {
    machine: Machine,
    levels: Vec<Level>,
    latencies: Vec<f32>,
    /// Cycles that overlap with nothing.
    pub mispredictions: f32,
    /// Cycles in which loads wait for stores, one after the other.
    pub blocked_loads: f32,
}

/// Cycles for one iteration or one vector.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// What the busiest unit needs.
    pub throughput: f32,
    pub busiest: Unit,
    pub chain: f32,
    pub mispredictions: f32,
    pub total: f32,
}

impl Work {
    /// `entered` gives the chance that a loop is entered.
    pub fn new(
        machine: Machine,
        profile: &Profile,
        lanes: f32,
        entered: &dyn Fn(usize) -> f32,
    ) -> Self {
        let mut work = Self {
            machine,
            levels: Vec::new(),
            latencies: Vec::new(),
            mispredictions: 0.0,
            blocked_loads: 0.0,
        };
        for (index, own) in profile.loops.iter().enumerate() {
            let entries = own
                .parent
                .map_or(1.0, |it| profile.repeats(it, lanes) * entered(index));
            let trips = own.parent.map_or(1.0, |_| own.trips_of_slowest(lanes));
            if own.diverges {
                work.mispredict(entries * own.exit_misses);
            }
            work.levels.push(Level {
                trips,
                entries,
                ..Level::default()
            });
        }
        work
    }

    /// Adds the next instruction, which runs with the chance `share` in a trip of its loop.
    pub fn add(&mut self, bill: &Bill, level: usize, share: f32, is_shared: bool) {
        self.add_extra(bill, level, share, is_shared);
        self.latencies.push(bill.latency * share.min(1.0));
    }

    /// Adds work that stands for no instruction.
    pub fn add_extra(&mut self, bill: &Bill, level: usize, share: f32, is_shared: bool) {
        let level = &mut self.levels[level];
        let usage = if is_shared {
            &mut level.shared
        } else {
            &mut level.each_part
        };
        usage.add(&bill.usage, share);
    }

    /// How many trips a loop makes in all.
    pub fn repeats(&self, level: usize) -> f32 {
        self.levels[level].trips * self.levels[level].entries
    }

    pub fn mispredict(&mut self, count: f32) {
        self.mispredictions += count * self.machine.processor.misprediction;
    }

    /// `uses` are in the order of their users.
    pub fn follow(&mut self, chains: &[Chain], uses: &[Use]) {
        let mut ready = Vec::new();
        for chain in chains {
            ready.clear();
            ready.resize(self.latencies.len(), f32::NEG_INFINITY);
            ready[chain.from] = self.latencies[chain.from];
            for &Use { used, user, wait } in uses {
                ready[user] = ready[user].max(ready[used] + wait * self.latencies[user]);
            }
            let wait = match chain.handover {
                Handover::Plain => 0.0,
                Handover::InRegister => -self.latencies[chain.from] - self.latencies[chain.to],
                Handover::Blocked => self.machine.processor.failed_forwarding,
            };
            let longest = &mut self.levels[chain.level].chains[usize::from(!chain.splits)];
            *longest = longest.max((ready[chain.to] + wait) / chain.distance);
        }
    }

    /// `extra` is more work for each part of the outermost loop.
    pub fn time(&self, uf: u32, extra: &Usage) -> Time {
        let processor = self.machine.processor;
        let parts = uf as f32;
        let mut time = Time {
            throughput: 0.0,
            busiest: Unit::Issue,
            chain: 0.0,
            mispredictions: self.mispredictions,
            total: self.mispredictions,
        };
        let mut all = Usage::default();
        for (index, level) in self.levels.iter().enumerate() {
            let mut usage = level.each_part;
            usage.add(&level.shared, 1.0 / parts);
            let mut chain = (level.chains[0] / parts).max(level.chains[1]);
            if index == 0 {
                usage.add(extra, 1.0);
                chain = chain.max(self.blocked_loads);
            } else {
                // A short inner loop's chain overlaps with that of its next run, as far as the processor looks ahead.
                let slots = usage.of(Unit::Issue) * processor.issue_width * level.trips;
                chain /= (processor.window / 2.0 / slots.max(1.0)).max(1.0);
            }
            let repeats = self.repeats(index);
            all.add(&usage, repeats);
            time.chain += chain * repeats;
            time.total += usage.busiest().1.max(chain) * repeats;
        }
        (time.busiest, time.throughput) = all.busiest();
        time
    }
}
