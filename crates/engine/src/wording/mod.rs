//! The one place where blockers and remarks become sentences.

mod advice;
mod blockers;
mod carried;
mod memory;
mod remarks;

use crate::ir::{BlockId, Function, InstId, Op};

/// The names that sentences use for the parts of one function.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    function: &'a Function,
}

impl<'a> Terms<'a> {
    pub fn of_ir(function: &'a Function) -> Self {
        Self { function }
    }

    /// `%name`, or "the store" for an instruction without a result.
    pub fn name(self, id: InstId) -> String {
        // What canonical form added to a loop that was then declined may not be in the function.
        let Some(inst) = self.function.insts.get(id) else {
            return "a value".to_owned();
        };
        match &inst.name {
            Some(name) => format!("%{name}"),
            None if inst.op.is_terminator() => "the branch".to_owned(),
            None => format!("the {}", inst.op.opcode()),
        }
    }

    /// Where a load or a store goes.
    fn place(self, access: InstId) -> String {
        match self.function[access].address() {
            Some(address) => self.function.operand(address).to_string(),
            None => self.name(access),
        }
    }

    /// "store to %p", or "load from %p".
    fn access(self, access: InstId) -> String {
        let verb = if self.is_store(access) {
            "store to"
        } else {
            "load from"
        };
        format!("{verb} {}", self.place(access))
    }

    fn block(self, block: BlockId) -> String {
        format!("%{}", self.function[block].name)
    }

    fn callee(self, call: InstId) -> String {
        match &self.function[call].op {
            Op::Call(call) if let Some(callee) = &call.callee => format!("@{callee}"),
            _ => self.name(call),
        }
    }

    fn is_store(self, access: InstId) -> bool {
        matches!(self.function[access].op, Op::Store(_))
    }
}

/// "a", "a and b", "a, b and c". Names that repeat are given once, and a long list is cut short.
fn listed(names: impl Iterator<Item = String>) -> String {
    use itertools::Itertools;
    const MAX_LISTED: usize = 6;
    let mut names = names.unique().collect_vec();
    if names.len() > MAX_LISTED {
        let rest = names.len() - MAX_LISTED + 1;
        names.truncate(MAX_LISTED - 1);
        names.push(format!("{rest} more"));
    }
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}
