//! Runs a function of IR, block by block.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::fault::{Eval, defined, undefined, unsupported};
use super::machine::Machine;
use super::value::{Typed, Val};
use super::{Actor, Site};
use crate::ir::{BlockId, Function, InstId, Op, Value};

pub struct Activation<'a> {
    pub function: &'a Function,
    pub arguments: Vec<Val>,
    pub values: SecondaryMap<InstId, Val>,
    /// The block to run next. Its phis have their values already.
    pub block: BlockId,
}

pub enum Next {
    Block(BlockId),
    Return(Option<Val>),
}

impl<'a> Activation<'a> {
    pub fn new(function: &'a Function, arguments: Vec<Val>) -> Self {
        Self {
            function,
            arguments,
            values: SecondaryMap::with_default(Val::Poison),
            block: function.entry(),
        }
    }

    /// Runs the whole function.
    pub fn finish(mut self, machine: &mut Machine) -> Eval<Option<Val>> {
        loop {
            self.run_body(machine)?;
            match self.branch(machine)? {
                Next::Block(block) => self.enter(machine, block)?,
                Next::Return(value) => return Ok(value),
            }
        }
    }

    pub fn get(&self, machine: &mut Machine, value: &Value) -> Eval<Val> {
        match value {
            Value::Inst(inst) => Ok(self.values[*inst].clone()),
            Value::Arg(index) => Ok(self
                .arguments
                .get(*index as usize)
                .cloned()
                .unwrap_or(Val::Poison)),
            Value::Const(constant) => machine.constant(constant),
        }
    }

    /// Runs what stands between the phis and the terminator.
    pub fn run_body(&mut self, machine: &mut Machine) -> Eval<()> {
        let function = self.function;
        let insts = &function[self.block].insts;
        let mut operands = Vec::new();
        for &id in &insts[..insts.len() - 1] {
            let inst = &function[id];
            if !inst.is_phi() {
                self.begin(machine, id)?;
                operands.clear();
                for operand in &inst.operands {
                    operands.push(Typed::new(
                        function.type_of(operand),
                        self.get(machine, operand)?,
                    ));
                }
                self.values[id] = machine.apply(&inst.op, inst.flags, &inst.ty, &operands)?;
                // Then a fuzzer sees whether an exact result was taken from an inexact one.
                if cfg!(fuzzing) && inst.attachment("fpmath").is_some() {
                    self.values[id] = self.values[id].with_last_bit_flipped();
                }
            }
            if machine.trace.is_watching && machine.depth == 0 {
                let noted = match inst.op {
                    Op::Store(_) => self.get(machine, &inst.operands[0])?,
                    _ => self.values[id].clone(),
                };
                let snapshot = &mut machine.trace.snapshot;
                snapshot.history.push((id, noted));
                snapshot
                    .values
                    .insert(Actor::Inst(id), vec![Some(self.values[id].clone())]);
            }
        }
        Ok(())
    }

    pub fn branch(&self, machine: &mut Machine) -> Eval<Next> {
        let id = self.function.terminator(self.block);
        let inst = &self.function[id];
        self.begin(machine, id)?;
        let operands = inst
            .operands
            .iter()
            .map(|operand| self.get(machine, operand));
        let operands = operands.collect::<Eval<Vec<_>>>()?;
        match inst.op {
            Op::Ret => Ok(Next::Return(operands.into_iter().next())),
            Op::Unreachable if machine.depth == 0 && self.has_left_by_call(machine) => {
                Ok(Next::Return(None))
            }
            Op::Unreachable => undefined("is reached"),
            _ => Ok(Next::Block(inst.blocks[successor(&inst.op, &operands)?])),
        }
    }

    /// Goes on to `block`, whose phis all take their values at once.
    pub fn enter(&mut self, machine: &mut Machine, block: BlockId) -> Eval<()> {
        let function = self.function;
        let incoming = function
            .phis(block)
            .map(|phi| match function[phi].incoming(self.block) {
                Some(value) => Ok((phi, self.get(machine, value)?)),
                None => unsupported(format_args!(
                    "a phi without a value for block {}",
                    self.block.index()
                )),
            });
        for (phi, value) in incoming.collect::<Eval<Vec<_>>>()? {
            self.values[phi] = value;
        }
        self.block = block;
        Ok(())
    }

    fn begin(&self, machine: &mut Machine, inst: InstId) -> Eval<()> {
        if machine.depth == 0 {
            machine.site = Site {
                actor: Some(Actor::Inst(inst)),
                lane: None,
                ..machine.site
            };
            machine.trace.operations +=
                u64::from(machine.site.trip.is_some() && self.function[inst].op != Op::Br);
        }
        machine.burn(1)
    }

    /// Whether the block has called a function such as `exit`.
    fn has_left_by_call(&self, machine: &Machine) -> bool {
        let never_returns = |&inst: &InstId| {
            machine
                .module
                .call_attribute(&self.function[inst].op, "noreturn")
        };
        self.function[self.block]
            .insts
            .iter()
            .any(|inst| never_returns(inst).is_some())
    }
}

/// Which of its successors a branch takes.
pub fn successor(op: &Op, operands: &[Val]) -> Eval<usize> {
    match (op, operands) {
        (Op::Br, _) => Ok(0),
        (Op::CondBr, [condition]) => Ok(usize::from(!defined(condition.truth(), "branches on")?)),
        (Op::Switch, [condition, cases @ ..]) => {
            defined(condition.bits(), "branches on")?;
            Ok(cases
                .iter()
                .position(|case| case == condition)
                .map_or(0, |position| position + 1))
        }
        _ => unsupported(format_args!("`{}`", op.opcode())),
    }
}
