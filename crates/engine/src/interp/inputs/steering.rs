//! Steers the run that makes up inputs.
//!
//! An iteration that does not go as wished is taken back, and run again on other data. The wishes are, in order:
//! that it is defined, that it leaves the loop at the right time, that the first condition comes out as the preset
//! says, and that it takes an edge which no iteration has taken yet.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::condition::{branch_outcome, first_condition, forks};
use super::inventor::{Inventor, Mark};
use super::roles::Roles;
use super::{DataPreset, Inputs};
use crate::interp::fault::{Eval, Halt};
use crate::interp::run::{Ending, Runner, Zone};
use crate::interp::value::scramble;
use crate::interp::{Memory, Subject, Val, to_f64};
use crate::ir::{BlockId, InstId, Op, Type, Value, sign_extend};
use crate::order::Ordered;

const MAX_TRIES: u32 = 64;
/// How many tries a whole run spends on edges that have not been taken.
const EXPLORING_TRIES: u32 = 48;
/// After this many iterations in which data did not help, the run stops trying.
const MAX_DEFEATS: u32 = 3;
/// Once the run has burned this much, it ends before it enters the loop again.
const FUEL_FOR_ENTRIES: u64 = 4000;

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// The iterations that the loop's limit should allow.
    pub counted_trips: u32,
    /// The iteration in which an exit that depends on data should be taken.
    pub leave_at: Option<u32>,
    preset: DataPreset,
    true_percent: Option<u32>,
    trip_count: u32,
    seed: u64,
}

#[derive(Default)]
pub struct Steering {
    /// However often it enters the loop.
    pub runs_to_the_end: bool,
    wishes: Option<Wishes>,
    data_exits: FxHashSet<BlockId>,
    /// The first condition, and its block.
    condition: Option<(BlockId, InstId)>,
    untaken_edges: FxHashSet<(BlockId, BlockId)>,
    exploring_tries: u32,
    defeats: u32,
    /// For each iteration that reached the first condition: how it came out, and the first cell that it made up.
    outcomes: Vec<(bool, Option<usize>)>,
    compared_load: Option<InstId>,
}

/// Which of the wishes an iteration met, the weightiest first.
type Score = [bool; 4];

impl Wishes {
    pub fn new(inputs: &Inputs, roles: &Roles, trip_count: u32, seed: u64) -> Self {
        let leaves_early = !roles.data_exits.is_empty()
            && (!roles.has_counted_exit || inputs.seed.is_multiple_of(2));
        let spare = if leaves_early { (seed % 13) as u32 } else { 0 };
        let Inputs {
            preset,
            true_percent,
            ..
        } = *inputs;
        let leave_at = leaves_early.then_some(trip_count.saturating_sub(1));
        Self {
            counted_trips: trip_count + spare,
            leave_at,
            preset,
            true_percent,
            trip_count,
            seed,
        }
    }

    fn outcome(&self, iteration: u32) -> Option<bool> {
        match (self.preset, self.true_percent.map(u64::from)) {
            (DataPreset::Random, percent) => {
                Some(scramble([self.seed, iteration.into()]) % 100 < percent?)
            }
            (DataPreset::Sorted, percent) => {
                let remaining = u64::from(self.trip_count.saturating_sub(iteration).max(1));
                Some(remaining * 100 <= u64::from(self.trip_count) * percent.unwrap_or(50))
            }
            (DataPreset::AllTrue, _) => Some(true),
            (DataPreset::AllFalse, _) => Some(false),
            (DataPreset::Alternating, _) => Some(iteration.is_multiple_of(2)),
        }
    }
}

impl Steering {
    pub fn new(subject: Subject, roles: &Roles, wishes: Wishes) -> Self {
        let Subject {
            function, shape, ..
        } = subject;
        let edges = |from| function.successors(from).iter().map(move |&to| (from, to));
        let untaken_edges = forks(subject)
            .flat_map(edges)
            .filter(|&(_, to)| to != shape.header)
            .collect();
        let condition = first_condition(subject);
        let test = condition
            .and_then(|(_, inst)| function[inst].operands[0].as_inst())
            .map(|test| &function[test]);
        let compared_load = test
            .filter(|test| matches!(test.op, Op::ICmp(_) | Op::FCmp(_)))
            .and_then(|test| {
                let is_load = |inst: &InstId| matches!(function[*inst].op, Op::Load(_));
                test.operands
                    .iter()
                    .filter_map(Value::as_inst)
                    .filter(is_load)
                    .exactly_one()
                    .ok()
            });
        let data_exits = roles.data_exits.clone();
        Self {
            wishes: Some(wishes),
            data_exits,
            condition,
            untaken_edges,
            compared_load,
            ..Self::default()
        }
    }

    /// Whether other arguments could hardly do better.
    pub fn is_content(&self) -> bool {
        self.defeats == 0
            && (self.untaken_edges.is_empty()
                || self.wishes.is_some_and(|it| it.outcome(0).is_some()))
    }

    pub fn score(&self) -> impl Ord + use<> {
        std::cmp::Reverse((self.defeats, self.untaken_edges.len()))
    }

    pub(super) fn run(&mut self, runner: &mut Runner) -> Eval<Ending> {
        let fuel = runner.machine.fuel;
        let mut iteration = 0;
        loop {
            let has_seen_enough =
                runner.machine.entries >= 2 && fuel - runner.machine.fuel > FUEL_FOR_ENTRIES;
            if has_seen_enough && !self.runs_to_the_end {
                runner.max_entries = runner.machine.entries;
            }
            if let (Zone::ScalarHeader, Some(wishes)) =
                (runner.zones[runner.activation.block], self.wishes)
            {
                self.steer(runner, wishes, iteration)?;
                iteration += 1;
            } else if let Some(ending) = runner.step()? {
                return Ok(ending);
            } else {
                iteration = 0;
            }
        }
    }

    fn steer(&mut self, runner: &mut Runner, wishes: Wishes, iteration: u32) -> Eval<()> {
        let start = Start::new(runner);
        let mut best = (Score::default(), 0);
        let mut tries = 0;
        let result = loop {
            let result = start.run(runner, tries);
            let score = self.judge(runner, wishes, iteration, result.is_ok());
            best = if score > best.0 { (score, tries) } else { best };
            let is_out_of_hand = result
                .as_ref()
                .is_err_and(|fault| fault.halt != Halt::Undefined);
            let has_no_data = inventor_of(runner).cells.len() == start.mark.cells;
            let is_exploring = score == [true, true, true, false];
            self.exploring_tries += u32::from(is_exploring);
            let has_explored =
                is_exploring && (tries >= 8 || self.exploring_tries > EXPLORING_TRIES);
            if score == [true; 4]
                || is_out_of_hand
                || has_no_data
                || (result.is_ok() && self.defeats >= MAX_DEFEATS)
            {
                break result;
            }
            if has_explored || tries == MAX_TRIES {
                break start.run(runner, best.1);
            }
            tries += 1;
        };
        inventor_of(runner).tries = 0;
        self.defeats += u32::from(best.0[..3].contains(&false));
        for (&from, &to) in path_of(runner).iter().tuple_windows() {
            self.untaken_edges.remove(&(from, to));
        }
        let compared = self.compared_load.map(Value::Inst);
        let cell = inventor_of(runner).cells[start.mark.cells..]
            .iter()
            .position(|it| Some(&it.source) == compared.as_ref());
        self.outcomes.extend(
            self.outcome(runner)
                .map(|outcome| (outcome, cell.map(|cell| cell + start.mark.cells))),
        );
        result
    }

    fn judge(&self, runner: &Runner, wishes: Wishes, iteration: u32, is_defined: bool) -> Score {
        let path = path_of(runner);
        let has_left = runner.zones[runner.activation.block] == Zone::Outside;
        let has_left_by_data = has_left
            && path
                .last()
                .is_some_and(|block| self.data_exits.contains(block));
        let leaves_in_time = match wishes.leave_at {
            Some(last) if iteration >= last => has_left,
            _ => {
                !has_left_by_data
                    || iteration + 1 >= wishes.counted_trips.max(1) && wishes.trip_count > 0
            }
        };
        let wished = wishes.outcome(iteration);
        let follows_preset = wished
            .zip(self.outcome(runner))
            .is_none_or(|(wished, outcome)| wished == outcome);
        let is_new = |(&from, &to)| self.untaken_edges.contains(&(from, to));
        let explores = wished.is_some()
            || self.untaken_edges.is_empty()
            || path.iter().tuple_windows().any(is_new);
        [is_defined, leaves_in_time, follows_preset, explores]
    }

    /// How the first condition came out.
    fn outcome(&self, runner: &Runner) -> Option<bool> {
        let (block, inst) = self.condition?;
        let function = runner.activation.function;
        let path = path_of(runner);
        match function[inst].op {
            Op::Select if path.contains(&block) => {
                runner.activation.values[function[inst].operands[0].as_inst()?].truth()
            }
            Op::Select => None,
            _ => branch_outcome(function, block, path),
        }
    }

    /// Sorts the cells that the first condition compares, within each stretch of iterations with the same outcome.
    pub fn sort(&self, memory: &mut Memory, inventor: &Inventor) {
        for run in self.outcomes.chunk_by(|a, b| a.0 == b.0) {
            let cells: Vec<_> = run
                .iter()
                .filter_map(|&(_, cell)| inventor.cells.get(cell?))
                .collect();
            let key = |ty: &Type, value: &Val| match (ty, value.bits().unwrap_or(0)) {
                (Type::Float(kind), bits) => to_f64(*kind, bits),
                (_, bits) => sign_extend(bits, ty.int_bits().unwrap_or(64)) as f64,
            };
            let values = cells.iter().map(|cell| {
                (
                    memory.bytes(cell.address, cell.size),
                    key(&cell.ty, &memory.read(cell.address, cell.size)),
                )
            });
            let values = values.ordered_by(|a, b| a.1.total_cmp(&b.1));
            cells
                .iter()
                .zip(values)
                .for_each(|(cell, (bytes, _))| memory.set_bytes(cell.address, &bytes));
        }
    }
}

/// The state at the top of an iteration.
struct Start {
    header: BlockId,
    phis: Vec<(InstId, Val)>,
    mark: Mark,
    /// The lengths of the trace's trips, writes and calls.
    lengths: [usize; 3],
    fuel: u64,
}

impl Start {
    fn new(runner: &mut Runner) -> Self {
        let Runner {
            activation,
            machine,
            ..
        } = runner;
        let inventor = machine.inventor.as_ref().expect("steering makes up inputs");
        Self {
            header: activation.block,
            phis: activation
                .function
                .phis(activation.block)
                .map(|phi| (phi, activation.values[phi].clone()))
                .collect(),
            mark: inventor.mark(&machine.memory),
            lengths: [
                machine.trace.trips.len(),
                machine.trace.writes.len(),
                machine.trace.calls.len(),
            ],
            fuel: machine.fuel,
        }
    }

    /// Goes back to this state, and runs one iteration.
    fn run(&self, runner: &mut Runner, tries: u32) -> Eval<()> {
        let Runner {
            activation,
            machine,
            ..
        } = runner;
        let inventor = machine.inventor.as_mut().expect("steering makes up inputs");
        inventor.go_back(&mut machine.memory, &self.mark);
        inventor.tries = tries;
        machine.trace.trips.truncate(self.lengths[0]);
        machine.trace.writes.truncate(self.lengths[1]);
        machine.trace.calls.truncate(self.lengths[2]);
        machine.fuel = self.fuel;
        activation.block = self.header;
        self.phis
            .iter()
            .for_each(|(phi, value)| activation.values[*phi] = value.clone());
        runner.step()?;
        while runner.zones[runner.activation.block] == Zone::ScalarBody {
            runner.step()?;
        }
        Ok(())
    }
}

fn inventor_of<'r, 'a>(runner: &'r mut Runner<'a>) -> &'r mut Inventor<'a> {
    runner
        .machine
        .inventor
        .as_mut()
        .expect("steering makes up inputs")
}

fn path_of<'r>(runner: &'r Runner) -> &'r [BlockId] {
    runner
        .machine
        .trace
        .trips
        .last()
        .map_or(&[], |trip| &trip.path)
}
