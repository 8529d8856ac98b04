//! Refuses IR that is well-formed text but invalid, so that all later code may rely on these rules:
//!
//! - A block is phis, other instructions and one terminator, in that order. Nothing branches to the entry.
//! - A phi has one entry for each edge into its block. The cases of a switch are distinct constants.
//! - Each use in a reachable block is dominated by its definition.
//! - Each instruction has the operands, the result and the flags that its operation allows.
//! - A call to an intrinsic that has a row in [`crate::ir::Intrinsic`] has that intrinsic's signature.
//!
//! LLVM has more rules. A call to any other function may disagree with its declaration, there as here.

mod casts;
mod dominance;
mod intrinsics;
mod structure;
mod types;

pub use types::Operation;

use crate::ir::{Cfg, Function, Inst, Module, Span};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    pub message: String,
    /// Empty for generated code, whose message quotes the instruction instead.
    pub span: Span,
}

pub fn verify_function(module: &Module, function: &Function) -> Result<(), Invalid> {
    structure::check_blocks(function)?;
    for &block in &function.layout {
        for &inst in &function[block].insts {
            let inst = &function[inst];
            types::check_instruction(module, function, inst)
                .map_err(|fault| Invalid::at(function, inst, fault))?;
        }
    }
    structure::check_edges(function)?;
    dominance::check(function, &Cfg::new(function))
}

impl Invalid {
    fn at(function: &Function, inst: &Inst, fault: impl Into<String>) -> Self {
        let mut message = fault.into();
        if inst.span.is_empty() && types::has_its_operands(inst) {
            message += &format!(", in `{}`", function.instruction(inst));
        }
        Self {
            message,
            span: inst.span,
        }
    }
}
