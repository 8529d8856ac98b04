//! Turns what the engine does into plain data.

mod command;
pub mod data;
mod dot;
pub mod glossary;
pub mod lanes;

use data::{Report, Request};

/// Vectorizes one loop, and reports on one of the steps.
pub fn explore(_request: &Request) -> Report {
    Report::default()
}
