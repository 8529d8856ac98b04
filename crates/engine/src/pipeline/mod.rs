//! Runs the steps, in the order of one table.

mod analyse;
mod decide;
mod driver;
mod generate;
mod module;
mod outcome;
mod reporter;
mod size;
mod steps;

pub use driver::{Pick, vectorize_loop};
pub use module::vectorize_module;
pub use outcome::*;
