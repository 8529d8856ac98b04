//! The values of a line's variables, lane by lane: those that it sets, or else those that it reads.

use indexmap::IndexMap;

use super::data::Variable;
use super::schedule::Pass;
use super::statements::Statement;
use crate::interp::{Snapshot, Trip, Val, show};
use crate::ir::{InstId, Op, Type, Value};
use crate::source::Words;

/// Each takes a run of the scalar function.
pub const MAX_LANES: usize = 16;
const MAX_VARIABLES: usize = 4;

pub struct Evidence<'a> {
    pub words: &'a Words<'a>,
    /// Of the first lanes' iterations.
    pub snapshots: Vec<Snapshot>,
}

impl Evidence<'_> {
    /// `passes` ends with the one that finishes the statement.
    pub fn variables(
        &self,
        statement: &Statement,
        passes: &[Pass],
        trips: &[Trip],
    ) -> Vec<Variable> {
        let Some(own) = passes.last() else {
            return Vec::new();
        };
        let history_of = |lane: usize| {
            let path = &trips.get(lane).filter(|_| own.on[lane])?.path;
            let steps = passes.iter().filter(|pass| pass.on[lane]).count();
            let length = path[..steps]
                .iter()
                .map(|&block| self.words.function[block].insts.len() - 1);
            self.snapshots.get(lane)?.history.get(..length.sum())
        };
        let histories: Vec<_> = (0..own.on.len().min(MAX_LANES)).map(history_of).collect();
        let variable = |(name, inst): (String, InstId)| {
            let in_lane = |lane: usize| {
                let (_, value) = histories[lane]?.iter().rfind(|(ran, _)| *ran == inst)?;
                self.show(inst, value, &self.snapshots[lane])
            };
            Variable {
                name,
                lanes: (0..histories.len()).map(in_lane).collect(),
            }
        };
        let set = self.set_by(statement);
        let shown = if set.is_empty() {
            self.read_by(statement)
        } else {
            set
        };
        let variables = shown.into_iter().map(variable);
        // What was computed before the loop has no history, and is the same in all lanes.
        let is_known =
            |it: &Variable| it.lanes.iter().any(Option::is_some) || !own.on.contains(&true);
        variables.filter(is_known).take(MAX_VARIABLES).collect()
    }

    /// Each name, with the last instruction that gives it a value.
    fn set_by(&self, statement: &Statement) -> IndexMap<String, InstId> {
        let named = |&inst: &InstId| {
            let name = match self.words.function[inst].op {
                Op::Store(_) => self.words.lvalue(inst)?,
                _ => self.words.variable(&Value::Inst(inst))?.to_owned(),
            };
            Some((name, inst))
        };
        statement.insts.iter().filter_map(named).collect()
    }

    /// An index is part of the name of what is loaded, and is not listed by itself.
    fn read_by(&self, statement: &Statement) -> IndexMap<String, InstId> {
        let mut read = IndexMap::new();
        for &inst in &statement.insts {
            let own = &self.words.function[inst];
            match own.op {
                Op::Load(_) => read.extend(self.words.lvalue(inst).map(|name| (name, inst))),
                Op::Gep(_) => {}
                _ => read.extend(own.operands.iter().filter_map(|operand| {
                    Some((self.words.variable(operand)?.to_owned(), operand.as_inst()?))
                })),
            }
        }
        read
    }

    fn show(&self, inst: InstId, value: &Val, snapshot: &Snapshot) -> Option<String> {
        let function = self.words.function;
        let held = match function[inst].op {
            Op::Store(_) => function[inst].operands[0].clone(),
            _ => Value::Inst(inst),
        };
        let ty = function.type_of(&held);
        Some(match (value, ty) {
            (Val::Bits(bits), Type::Int(_)) if self.words.is_unsigned(&held) => bits.to_string(),
            _ => show(ty, value, &snapshot.start.as_ref()?.memory),
        })
    }
}
