//! Runs the candidate, and notes where each value came from.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::candidate::Candidate;
use crate::check::worlds::{Case, forget_stack};
use crate::interp::{Activation, Actor, Eval, Execution, Machine, Next, Stop, Trip, Val, Watch};
use crate::ir::{BlockId, Function, InstId, Value};

/// Fuel for each lane, beside that for each step of the reference. It is ample, because to run out of it counts as not
/// ending.
const FUEL_PER_LANE: u64 = 50_000;

/// One run of an instruction. A phi has none: its value is that of the event that it passes on.
pub struct Event {
    pub inst: InstId,
    pub value: Val,
    pub operands: SmallVec<[Operand; 3]>,
    /// A position in the trace's trips.
    pub trip: Option<usize>,
    /// Of the inner loop that it is in.
    pub round: Option<u32>,
}

pub struct Operand {
    pub value: Val,
    /// `None` for a constant and an argument.
    pub event: Option<usize>,
}

pub struct Recording {
    pub execution: Execution,
    /// Empty unless they were asked for. If the run stopped at a fault, that is the last.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub events: bool,
    /// The trip to take a snapshot of.
    pub trip: Option<usize>,
}

impl Wanted {
    pub const EVENTS: Self = Self {
        events: true,
        trip: None,
    };
}

struct Recorder<'a> {
    candidate: &'a Candidate<'a>,
    machine: Machine<'a>,
    activation: Activation<'a>,
    wants_events: bool,
    events: Vec<Event>,
    latest: SecondaryMap<InstId, Option<usize>>,
    /// By header.
    rounds: SecondaryMap<BlockId, u32>,
}

impl Candidate<'_> {
    pub fn run(&self, case: &Case, wanted: Wanted) -> Recording {
        self.run_as(self.function, case, wanted)
    }

    /// Runs a copy of the function that has the same blocks.
    pub fn run_as(&self, function: &Function, case: &Case, wanted: Wanted) -> Recording {
        let fuel = u64::from(self.lanes.max(4)) * (FUEL_PER_LANE + 16 * case.scalar.fuel_used);
        let mut machine = Machine::new(self.module, &case.world, fuel);
        machine.memory.forget_constants();
        machine.variants = self.variants.clone();
        machine.trace.watched = wanted.trip.map(|trip| Watch { trip, round: None });
        let mut recorder = Recorder {
            candidate: self,
            machine,
            activation: Activation::new(function, case.world.arguments.clone()),
            wants_events: wanted.events,
            events: Vec::new(),
            latest: SecondaryMap::new(),
            rounds: SecondaryMap::new(),
        };
        let result = recorder.run();
        let Recorder {
            mut machine,
            events,
            ..
        } = recorder;
        machine.stop_watching();
        let mut execution = Execution {
            result: result.map_err(|fault| Stop {
                halt: fault.halt,
                message: fault.message,
                site: machine.site,
            }),
            memory: machine.memory,
            trace: machine.trace,
            fuel_used: fuel - machine.fuel,
            is_cut_short: false,
        };
        forget_stack(&mut execution);
        Recording { execution, events }
    }
}

impl Recorder<'_> {
    fn run(&mut self) -> Eval<Option<Val>> {
        loop {
            self.note_trip();
            let next = self
                .activation
                .run_body(&mut self.machine)
                .and_then(|()| self.activation.branch(&mut self.machine));
            if self.wants_events {
                self.record_block();
            }
            match next? {
                Next::Block(block) => self.enter(block)?,
                Next::Return(value) => return Ok(value),
            }
        }
    }

    fn note_trip(&mut self) {
        let Candidate { nest, steps, .. } = self.candidate;
        let block = self.activation.block;
        if let Some(lanes) = steps[block] {
            self.machine.begin_trip(Trip {
                is_vector: lanes > 1,
                lanes,
                ..Trip::default()
            });
        } else if nest.around(block).all(|header| steps[header].is_none()) {
            self.machine.stop_watching();
            self.machine.site.trip = None;
        }
    }

    /// Up to the instruction that the machine came to.
    fn record_block(&mut self) {
        let function = self.activation.function;
        let block = self.activation.block;
        let Candidate { nest, depth, .. } = self.candidate;
        let inner = nest.around(block).next();
        let inner = inner.filter(|_| nest.depth(block) > *depth);
        let last = self.machine.site.actor;
        for &inst in &function[block].insts {
            if function[inst].is_phi() {
                continue;
            }
            let operand = |value: &Value| {
                let known = self.activation.get(&mut self.machine, value);
                Operand {
                    value: known.unwrap_or(Val::Poison),
                    event: value.as_inst().and_then(|inst| self.latest[inst]),
                }
            };
            let operands = function[inst].operands.iter().map(operand).collect();
            self.latest[inst] = Some(self.events.len());
            self.events.push(Event {
                inst,
                value: self.activation.values[inst].clone(),
                operands,
                trip: self.machine.site.trip,
                round: inner.map(|header| self.rounds[header]),
            });
            if last == Some(Actor::Inst(inst)) {
                break;
            }
        }
    }

    fn enter(&mut self, block: BlockId) -> Eval<()> {
        let function = self.activation.function;
        let from = self.activation.block;
        if self.wants_events {
            let passed = |phi: InstId| {
                let source = function[phi].incoming(from).and_then(Value::as_inst);
                (phi, source.and_then(|source| self.latest[source]))
            };
            for (phi, event) in function.phis(block).map(passed).collect::<Vec<_>>() {
                self.latest[phi] = event;
            }
            let comes_back = self.candidate.nest.contains(block, from);
            self.rounds[block] = if comes_back {
                self.rounds[block] + 1
            } else {
                0
            };
        }
        self.activation.enter(&mut self.machine, block)
    }
}
