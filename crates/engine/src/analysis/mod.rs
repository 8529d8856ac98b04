//! Questions about the scalar loop. Nothing here changes the input: canonical form is made on a copy.

mod blocker;
mod expr;
mod facts;

pub use blocker::Blocker;
pub use expr::{Applied, Expr};
pub use facts::*;
