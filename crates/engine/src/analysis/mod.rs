//! Questions about the scalar loop. Nothing here changes the input: canonical form is made on a copy.

mod attributes;
mod blocker;
mod body;
mod calls;
mod canonical;
mod carried;
mod conditions;
mod evolve;
mod expr;
mod facts;
mod hints;
mod idioms;
mod induction;
mod legality;
mod loops;
mod memory;
mod reduction;
mod reloads;
mod scalar_loop;
mod scev;
#[cfg(test)]
mod tests;
mod trip_count;
mod uses;
mod witness;

pub use attributes::is_sanitized;
pub use blocker::{
    Blocker, Counted, Flaw, Idiom, Link, Pairs, Reloads, Risk, Uncheckable, Unscalable,
};
pub use calls::{CallKind, classify_call, is_math_function, may_speculate};
pub use canonical::{canonicalize, set_apart};
pub use carried::Carried;
pub use evolve::evolve;
pub use expr::Expr;
pub use facts::*;
pub use hints::Hints;
pub use idioms::{Flag, Idioms, Packing, Update, find_idioms};
pub use legality::{LoopFacts, check_legality};
pub use loops::{Loop, find_loops};
pub use memory::{ARRAY_TAG, Separation, Survey, Tie, Walk, escaped_values, may_free_in, survey};
pub use reduction::{Reduction, ReductionKind, ReductionOp, Scan, is_short_circuit};
pub use scalar_loop::ScalarLoop;
pub use uses::Uses;
