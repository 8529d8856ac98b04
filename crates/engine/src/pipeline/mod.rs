//! Runs the steps, in the order of one table.

mod outcome;

pub use outcome::*;
mod pending;
pub use pending::*;
