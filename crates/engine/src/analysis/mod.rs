//! Questions about the scalar loop. Nothing here changes the input: canonical form is made on a copy.

mod blocker;
mod canonical;
mod cfg;
mod dominators;
mod expr;
mod facts;
mod loops;
mod uses;

pub use blocker::Blocker;
pub use canonical::canonicalize;
pub use cfg::Cfg;
pub use dominators::DomTree;
pub use expr::{Applied, Expr};
pub use facts::*;
pub use loops::{Loop, find_loops};
pub use uses::Uses;
