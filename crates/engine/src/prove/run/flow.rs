//! Runs the blocks of a function, each once for each round of the loops around it.

use cranelift_entity::SecondaryMap;

use super::value::Operand;
use super::{Data, Outcome, Run, Stop, unknown};
use crate::check::nest::Nest;
use crate::ir::{BlockId, Function, InstId, Op, Value};
use crate::prove::solver::Answer;
use crate::prove::terms::{FALSE, TRUE, Term};

const MAX_CALL_DEPTH: u32 = 8;
const MAX_LOOP_DEPTH: usize = 8;

/// An edge that has been taken, into a block that has not run yet.
#[derive(Clone)]
struct Arrival {
    guard: Term,
    phis: Vec<Data>,
}

pub struct Frame<'f> {
    pub function: &'f Function,
    nest: Nest,
    arguments: Vec<Data>,
    /// From the last time that each instruction was run, under whatever guard.
    latest: SecondaryMap<InstId, Option<Data>>,
    /// For one that is used after its loop: from the last time that it was really reached.
    last_reached: SecondaryMap<InstId, Option<Data>>,
    escapes: SecondaryMap<InstId, bool>,
    arrivals: SecondaryMap<BlockId, Vec<Arrival>>,
    /// The target of each edge that has been taken out of a loop.
    exits: Vec<BlockId>,
    returns: Vec<(Term, Data)>,
    /// The one that is running.
    block: BlockId,
}

impl<'f> Frame<'f> {
    fn new(function: &'f Function, arguments: Vec<Data>) -> Outcome<Self> {
        let nest = Nest::new(function);
        if nest.is_irreducible
            || nest
                .headers
                .iter()
                .any(|&it| nest.depth(it) > MAX_LOOP_DEPTH)
        {
            return unknown("a cycle that is no loop, or a nest that deep");
        }
        let mut frame = Self {
            function,
            nest,
            arguments,
            latest: SecondaryMap::new(),
            last_reached: SecondaryMap::new(),
            escapes: SecondaryMap::new(),
            arrivals: SecondaryMap::new(),
            exits: Vec::new(),
            returns: Vec::new(),
            block: function.entry(),
        };
        for &block in frame.nest.cfg.reverse_postorder() {
            for inst in function[block].insts.iter().map(|&id| &function[id]) {
                for (at, operand) in inst.operands.iter().enumerate() {
                    let place = if inst.is_phi() {
                        inst.blocks[at]
                    } else {
                        block
                    };
                    if let Some(source) = operand.as_inst().filter(|&it| frame.has_left(it, place))
                    {
                        frame.escapes[source] = true;
                    }
                }
            }
        }
        Ok(frame)
    }

    /// Whether a block lies outside the loop of an instruction.
    fn has_left(&self, inst: InstId, block: BlockId) -> bool {
        let own = self.nest.around(self.nest.cfg.block_of(inst)).next();
        own.is_some_and(|header| !self.nest.contains(header, block))
    }

    /// Makes a block due, with these values for its phis.
    pub fn arrive(&mut self, block: BlockId, guard: Term, phis: Vec<Data>) {
        if self
            .nest
            .around(self.block)
            .any(|header| !self.nest.contains(header, block))
        {
            self.exits.push(block);
        }
        self.arrivals[block].push(Arrival { guard, phis });
    }
}

impl Run<'_, '_, '_> {
    pub(super) fn call_function(
        &mut self,
        function: &Function,
        arguments: Vec<Data>,
    ) -> Outcome<Option<Data>> {
        if self.depth == MAX_CALL_DEPTH {
            return unknown("calls that nest so deep");
        }
        self.spend(4 * function.insts.len() as u64)?;
        let mut frame = Frame::new(function, arguments)?;
        let guard = self.guard;
        let height = self.machine.memory.stack_height();
        frame.arrive(function.entry(), guard, Vec::new());
        self.depth += 1;
        self.run_round(&mut frame, None)?;
        self.depth -= 1;
        self.machine.memory.pop_to(height);
        self.guard = guard;
        Ok(Data::merge(self.terms(), frame.returns))
    }

    pub(super) fn get(&mut self, frame: &Frame, value: &Value) -> Outcome<Data> {
        let data = match value {
            Value::Const(constant) => return self.constant(constant),
            Value::Arg(index) => frame.arguments.get(*index as usize),
            Value::Inst(inst) if frame.has_left(*inst, frame.block) => {
                frame.last_reached[*inst].as_ref()
            }
            Value::Inst(inst) => frame.latest[*inst].as_ref(),
        };
        match data {
            Some(data) => Ok(self.here(data)),
            None => self.poison(frame.function.type_of(value)),
        }
    }

    fn set(&mut self, frame: &mut Frame, inst: InstId, data: Data) {
        if frame.escapes[inst] {
            let guard = self.guard;
            let old = frame.last_reached[inst].as_ref().unwrap_or(&data);
            frame.last_reached[inst] = Some(Data::select(self.terms(), guard, &data, old));
        }
        frame.latest[inst] = Some(data);
    }

    /// Runs the blocks of a loop once, or those of the whole function.
    fn run_round(&mut self, frame: &mut Frame, header: Option<BlockId>) -> Outcome<()> {
        let first = header.map_or(0, |header| frame.nest.cfg.rank(header) as usize);
        let count = frame.nest.cfg.reverse_postorder().len();
        self.spend((count - first) as u64 / 8)?;
        for rank in first..count {
            let block = frame.nest.cfg.reverse_postorder()[rank];
            if frame.arrivals[block].is_empty() {
                continue;
            }
            let [own, outer] = [0, 1].map(|level| frame.nest.around(block).nth(level));
            if own == header {
                self.run_block(frame, block)?;
            } else if own == Some(block) && outer == header {
                self.run_loop(frame, block)?;
            }
        }
        Ok(())
    }

    fn run_loop(&mut self, frame: &mut Frame, header: BlockId) -> Outcome<()> {
        let bounds = self.shared.bounds;
        let is_studied = self.depth == 1 && header == bounds.header && self.is_reference;
        let is_inner = frame.nest.depth(header) > 1;
        self.shared.notes.has_run_vector_loop |=
            self.depth == 1 && self.vector_header == Some(header);
        let mut undecided = 0;
        for trips in 1.. {
            if is_studied && trips > bounds.trips {
                return Err(Stop::TooLong);
            }
            if is_studied {
                self.shared.trips = self.shared.trips.max(trips);
            }
            let exits_before = frame.exits.len();
            self.run_round(frame, Some(header))?;
            let guards: Vec<_> = frame.arrivals[header].iter().map(|it| it.guard).collect();
            let again = self.terms().any(guards);
            if again == FALSE {
                break;
            }
            let leaves = |block: &&BlockId| !frame.nest.contains(header, **block);
            let Some(&exit) = frame.exits[exits_before..].iter().rfind(leaves) else {
                continue;
            };
            undecided += 1;
            if self.is_last_round(again, undecided, is_studied, is_inner)? {
                // As no input comes back, it does no harm to send those that would on with the others. The guard
                // after the loop is then that before it.
                if let Some(arrival) = frame.arrivals[exit].last_mut() {
                    arrival.guard = self.shared.terms.or(arrival.guard, again);
                }
                break;
            }
        }
        frame.arrivals[header].clear();
        Ok(())
    }

    /// Whether a loop that would go round again where `again` holds can be ended. The scalar code is cut off at the
    /// bound, and the other code must then be shown to end too.
    pub(super) fn is_last_round(
        &mut self,
        again: Term,
        undecided: u32,
        is_studied: bool,
        is_inner: bool,
    ) -> Outcome<bool> {
        let bounds = self.shared.bounds;
        if self.is_reference {
            let is_over = undecided
                >= if is_studied {
                    bounds.undecided_trips
                } else {
                    bounds.rounds
                };
            self.shared.notes.has_cut_trips |= is_over && is_studied;
            self.shared.notes.has_cut_rounds |= is_over && !is_studied;
            return if is_over {
                self.assume_not(again).map(|()| true)
            } else {
                Ok(false)
            };
        }
        if is_inner && undecided < bounds.rounds {
            return Ok(false);
        }
        let is_overdue = undecided > 2 * bounds.undecided_trips;
        match self.ask(again) {
            Answer::Never => Ok(true),
            Answer::Holds(model) if is_overdue => Err(Stop::Suspect(model)),
            Answer::Unknown if is_overdue => unknown("whether a loop ends"),
            _ => self.spend(1).map(|()| false),
        }
    }

    fn run_block(&mut self, frame: &mut Frame, block: BlockId) -> Outcome<()> {
        let function = frame.function;
        let arrivals = std::mem::take(&mut frame.arrivals[block]);
        frame.block = block;
        self.guard = self.terms().any(arrivals.iter().map(|it| it.guard));
        let mut phis = 0;
        for &id in &function[block].insts {
            let inst = &function[id];
            self.spend(4)?;
            if inst.is_phi() {
                let incoming = arrivals.iter().map(|it| (it.guard, it.phis[phis].clone()));
                let data = Data::merge(self.terms(), incoming).unwrap_or(Data::NOTHING);
                self.set(frame, id, data);
                phis += 1;
            } else if !inst.op.is_terminator() {
                let operand = |it| Ok(Operand::new(function.type_of(it), self.get(frame, it)?));
                let operands = inst
                    .operands
                    .iter()
                    .map(operand)
                    .collect::<Outcome<Vec<_>>>()?;
                let data = self.apply(&inst.op, inst.flags, &inst.ty, &operands)?;
                self.respect_range(inst, &data)?;
                self.set(frame, id, data);
            }
        }
        match self.plan {
            Some((plan, preheader)) if self.depth == 1 && block == preheader => {
                self.run_plan(plan, frame)
            }
            _ => self.leave(frame, block),
        }
    }

    fn leave(&mut self, frame: &mut Frame, block: BlockId) -> Outcome<()> {
        let function = frame.function;
        let inst = &function[function.terminator(block)];
        let operands = inst.operands.iter().map(|it| self.get(frame, it));
        let operands = operands.collect::<Outcome<Vec<_>>>()?;
        match inst.op {
            Op::Ret => frame
                .returns
                .extend(operands.into_iter().map(|it| (self.guard, it))),
            Op::Unreachable => self.undefined_if(TRUE)?,
            _ => {
                if let Some(condition) = operands.first() {
                    self.undefined_if(condition.lane().poison)?;
                }
                let ways = self.ways(&inst.op, &operands)?;
                for (&target, way) in inst.blocks.iter().zip(ways) {
                    self.only_if(way, |run| {
                        let incoming = |phi: InstId| match function[phi].incoming(block) {
                            Some(value) => run.get(frame, value),
                            None => unknown("a phi without a value for an edge"),
                        };
                        let phis = function
                            .phis(target)
                            .map(incoming)
                            .collect::<Outcome<_>>()?;
                        frame.arrive(target, run.guard, phis);
                        Ok(())
                    })?;
                }
            }
        }
        Ok(())
    }

    /// For each successor of a branch, where it is taken.
    pub(super) fn ways(&mut self, op: &Op, operands: &[Data]) -> Outcome<Vec<Term>> {
        let terms = self.terms();
        match (op, operands) {
            (Op::Br, _) => Ok(vec![TRUE]),
            (Op::CondBr, [condition]) => Ok(vec![
                condition.lane().bits,
                terms.not(condition.lane().bits),
            ]),
            (Op::Switch, [condition, cases @ ..]) => {
                let mut ways = vec![TRUE];
                for case in cases {
                    let matches = terms.equal(condition.lane().bits, case.lane().bits);
                    ways.push(terms.and(ways[0], matches));
                    ways[0] = terms.unless(ways[0], matches);
                }
                Ok(ways)
            }
            _ => unknown(format_args!("`{}`", op.opcode())),
        }
    }
}
