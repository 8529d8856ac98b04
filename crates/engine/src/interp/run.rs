//! Runs a whole function, with its loop as scalar code, as a plan or as emitted IR.

use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::activation::{Activation, Next};
use super::fault::{Eval, Fault};
use super::machine::{Machine, Variant, Variants};
use super::plan::run_plan;
use super::trace::Start;
use super::{Memory, Stop, Trace, Trip, Val, Watch, World};
use crate::analysis::CanonicalLoop;
use crate::ir::{BlockId, Function, Module};
use crate::vplan::{Generated, Plan};

/// The loop that is studied.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub module: &'a Module,
    /// In canonical form.
    pub function: &'a Function,
    pub shape: &'a CanonicalLoop,
}

/// What runs in the place of the loop.
#[derive(Clone, Copy)]
pub enum Code<'a> {
    Scalar,
    /// The function as it was before it was made canonical.
    Original(&'a Function),
    Plan(&'a Plan),
    Emitted(&'a Generated),
}

pub struct Execution {
    /// The returned value.
    pub result: Result<Option<Val>, Stop>,
    pub memory: Memory,
    pub trace: Trace,
    pub fuel_used: u64,
    /// It was ended where the loop would have been entered once more than the inputs allow.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Zone {
    #[default]
    Outside,
    ScalarHeader,
    ScalarBody,
    VectorHeader,
    VectorBody,
}

pub(super) struct Runner<'a> {
    pub machine: Machine<'a>,
    pub activation: Activation<'a>,
    pub zones: SecondaryMap<BlockId, Zone>,
    pub max_entries: u32,
    preheader: BlockId,
    plan: Option<&'a Plan>,
    generated: Option<&'a Generated>,
}

pub(super) enum Ending {
    Returned(Option<Val>),
    CutShort,
}

impl<'a> Subject<'a> {
    pub fn run(
        self,
        code: Code<'a>,
        world: &World,
        fuel: u64,
        watched: Option<Watch>,
    ) -> Execution {
        let mut runner = Runner::new(self, code, world, fuel);
        runner.machine.trace.watched = watched;
        let ending = loop {
            if let Some(ending) = runner.step().transpose() {
                break ending;
            }
        };
        runner.finish(ending, fuel)
    }

    pub fn variants(self) -> Variants {
        let mut variants = Variants::default();
        for inst in self.function.insts.values() {
            for form in self.module.vector_forms(&inst.op) {
                let variant = Variant {
                    scalar: inst.op.clone(),
                    arguments: inst.operands.len(),
                    lanes: form.lanes,
                };
                variants.insert(form.function.into(), variant);
            }
        }
        variants
    }
}

impl<'a> Runner<'a> {
    pub fn new(subject: Subject<'a>, code: Code<'a>, world: &World, fuel: u64) -> Self {
        let mut zones = SecondaryMap::new();
        subject
            .shape
            .blocks
            .iter()
            .for_each(|&block| zones[block] = Zone::ScalarBody);
        zones[subject.shape.header] = Zone::ScalarHeader;
        let (function, plan) = match code {
            Code::Scalar => (subject.function, None),
            Code::Original(function) => (function, None),
            Code::Plan(plan) => (subject.function, Some(plan)),
            Code::Emitted(generated) => {
                mark_vector_loops(generated, subject.function.blocks.len(), &mut zones);
                (&generated.function, None)
            }
        };
        let mut machine = Machine::new(subject.module, world, fuel);
        if matches!(code, Code::Emitted(_)) {
            machine.variants = Rc::new(subject.variants());
        }
        let max_entries = if matches!(code, Code::Original(_)) {
            u32::MAX
        } else {
            world.max_entries
        };
        let activation = Activation::new(function, world.arguments.clone());
        let generated = if let Code::Emitted(generated) = code {
            Some(generated)
        } else {
            None
        };
        Self {
            machine,
            activation,
            zones,
            max_entries,
            preheader: subject.shape.preheader,
            plan,
            generated,
        }
    }

    /// Runs one block, and after the preheader the plan.
    pub fn step(&mut self) -> Eval<Option<Ending>> {
        let is_in_loop = self.zones[self.activation.block] != Zone::Outside;
        let before = self.machine.trace.operations;
        let ending = self.run_block();
        let trace = &mut self.machine.trace;
        if let Some(trip) = trace.trips.last_mut().filter(|_| is_in_loop) {
            trip.operations += trace.operations - before;
        }
        ending
    }

    fn run_block(&mut self) -> Eval<Option<Ending>> {
        let machine = &mut self.machine;
        let block = self.activation.block;
        let zone = self.zones[block];
        match zone {
            Zone::Outside => {
                machine.stop_watching();
                machine.site.trip = None;
            }
            Zone::ScalarHeader => {
                machine.begin_trip(Trip {
                    lanes: 1,
                    ..Trip::default()
                });
                if machine.trace.is_watching {
                    let start = Start {
                        values: self.activation.values.clone(),
                        memory: machine.memory.clone(),
                    };
                    machine.trace.snapshot.start = Some(start);
                }
            }
            Zone::VectorHeader => {
                let epilogue_vf = self
                    .generated
                    .filter(|it| it.vector_header != block)
                    .and_then(|it| it.epilogue_vf);
                let lanes = epilogue_vf.unwrap_or(0);
                machine.begin_trip(Trip {
                    is_vector: true,
                    is_epilogue: epilogue_vf.is_some(),
                    lanes,
                    ..Trip::default()
                });
            }
            Zone::ScalarBody | Zone::VectorBody => {}
        }
        if let (Zone::ScalarHeader | Zone::ScalarBody, Some(trip)) =
            (zone, machine.trace.trips.last_mut())
        {
            trip.path.push(block);
        }
        if block == self.preheader {
            if machine.entries == self.max_entries {
                return Ok(Some(Ending::CutShort));
            }
            machine.entries += 1;
        }
        self.activation.run_body(machine)?;
        if let Some(plan) = self.plan.filter(|_| block == self.preheader) {
            return run_plan(plan, &mut self.activation, machine).map(|()| None);
        }
        match self.activation.branch(machine)? {
            Next::Block(next) => self.activation.enter(machine, next).map(|()| None),
            Next::Return(value) => Ok(Some(Ending::Returned(value))),
        }
    }

    pub fn finish(mut self, ending: Eval<Ending>, fuel: u64) -> Execution {
        self.machine.stop_watching();
        let Machine {
            memory,
            trace,
            site,
            fuel: fuel_left,
            ..
        } = self.machine;
        let is_cut_short = matches!(ending, Ok(Ending::CutShort));
        let result = match ending {
            Ok(Ending::Returned(value)) => Ok(value),
            Ok(Ending::CutShort) => Ok(None),
            Err(Fault { halt, message }) => Err(Stop {
                halt,
                message,
                site,
            }),
        };
        Execution {
            result,
            memory,
            trace,
            fuel_used: fuel - fuel_left,
            is_cut_short,
        }
    }
}

/// The vector loops are the outermost loops among the new blocks. There are two if the epilogue is vectorized.
fn mark_vector_loops(
    generated: &Generated,
    scalar_blocks: usize,
    zones: &mut SecondaryMap<BlockId, Zone>,
) {
    let function = &generated.function;
    let new: Vec<_> = function
        .layout
        .iter()
        .copied()
        .filter(|block| block.index() >= scalar_blocks)
        .collect();
    let mut positions = SecondaryMap::<_, Option<usize>>::new();
    new.iter()
        .enumerate()
        .for_each(|(position, &block)| positions[block] = Some(position));
    let mut end = new.len();
    while let Some(latch) = end.checked_sub(1) {
        let headers = function
            .successors(new[latch])
            .iter()
            .filter_map(|&successor| positions[successor]);
        end = latch;
        if let Some(header) = headers.filter(|&header| header <= latch).min() {
            new[header..=latch]
                .iter()
                .for_each(|&block| zones[block] = Zone::VectorBody);
            zones[new[header]] = Zone::VectorHeader;
            end = header;
        }
    }
    zones[generated.vector_header] = Zone::VectorHeader;
}
