//! The one place where blockers and remarks become sentences: in the names of the IR, or in the words of the code
//! that it was compiled from.

mod advice;
mod blockers;
mod carried;
pub mod checks;
mod memory;
mod remarks;

use itertools::Itertools;

use crate::ir::{Function, Inst, InstId, Op, Value};
use crate::source::{Words, plain_symbol};

/// The names that sentences use for the parts of one function.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    function: &'a Function,
    source: Option<&'a Words<'a>>,
}

impl<'a> Terms<'a> {
    pub fn of_ir(function: &'a Function) -> Self {
        Self {
            function,
            source: None,
        }
    }

    pub fn of_source(words: &'a Words<'a>) -> Self {
        Self {
            function: words.function,
            source: Some(words),
        }
    }

    /// One of two ways to put something.
    fn either<T>(self, in_ir: T, in_source: T) -> T {
        if self.source.is_some() {
            in_source
        } else {
            in_ir
        }
    }

    /// `%name`, or a variable or an expression; or "the store" for an instruction without a result.
    pub fn name(self, id: InstId) -> String {
        // What canonical form added to a loop that was then declined may not be in the function.
        let Some(inst) = self.function.insts.get(id) else {
            return "a value".to_owned();
        };
        match (self.source, &inst.name) {
            _ if inst.op.is_terminator() && inst.name.is_none() => "the branch".to_owned(),
            (None, Some(name)) => format!("%{name}"),
            (None, None) => format!("the {}", inst.op.opcode()),
            (Some(_), _) if self.is_store(id) => format!("the {}", self.access(id)),
            (Some(_), _) if inst.address().is_some() => self.place(id),
            (Some(words), _) if inst.is_phi() => self.phi(words, id),
            (Some(words), _) => {
                format!(
                    "`{}`",
                    words.quote(id).unwrap_or_else(|| words.expression(id))
                )
            }
        }
    }

    /// The optimizer makes a phi of a load that reads what the iteration before has stored.
    fn phi(self, words: &Words, phi: InstId) -> String {
        let value = Value::Inst(phi);
        let incoming = &self.function[phi].operands;
        let stores_it = |&(id, inst): &(InstId, &Inst)| {
            self.is_store(id)
                && inst.operands[0].as_inst().is_some()
                && incoming.contains(&inst.operands[0])
        };
        match self.function.insts.iter().find(stores_it) {
            Some((store, _)) if words.variable(&value).is_none() => {
                format!("what was last stored to {}", self.place(store))
            }
            _ => format!("`{}`", words.value(&value)),
        }
    }

    /// Where a load or a store goes.
    fn place(self, access: InstId) -> String {
        match (self.source, self.function[access].address()) {
            (Some(words), _) => {
                let lvalue = words
                    .quote(access)
                    .unwrap_or_else(|| words.expression(access));
                format!("`{lvalue}`")
            }
            (None, Some(address)) => self.function.operand(address).to_string(),
            (None, None) => self.name(access),
        }
    }

    /// "store to %p", or "load from `a[i]`".
    fn access(self, access: InstId) -> String {
        let verb = if self.is_store(access) {
            "store to"
        } else {
            "load from"
        };
        format!("{verb} {}", self.place(access))
    }

    fn callee(self, call: InstId) -> String {
        match &self.function[call].op {
            Op::Call(call) if let Some(callee) = &call.callee => {
                self.either(format!("@{callee}"), format!("`{}`", plain_symbol(callee)))
            }
            _ => self.name(call),
        }
    }

    fn is_store(self, access: InstId) -> bool {
        matches!(self.function[access].op, Op::Store(_))
    }
}

/// "a", "a and b", "a, b and c". Names that repeat are given once, and a long list is cut short.
pub fn listed(names: impl Iterator<Item = String>) -> String {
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
