//! Questions about the scalar loop. Nothing here changes the input: canonical form is made on a copy.

mod blocker;
mod body;
mod canonical;
mod cfg;
mod conditions;
mod dominators;
mod evolve;
mod expr;
mod facts;
mod induction;
mod loops;
mod memory;
mod scev;
#[cfg(test)]
mod tests;
mod trip_count;
mod uses;

pub use blocker::Blocker;
pub use canonical::canonicalize;
pub use cfg::Cfg;
pub use dominators::DomTree;
pub use evolve::evolve;
pub use expr::{Applied, Expr};
pub use facts::*;
pub use loops::{Loop, find_loops};
pub use uses::Uses;
