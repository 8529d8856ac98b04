//! Turns a finished plan into IR.

mod generated;

pub use generated::{BlockTrace, Generated, ValueTrace};
