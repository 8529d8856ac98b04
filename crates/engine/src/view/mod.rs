//! Turns what the engine does into plain data.

pub mod data;
pub mod lanes;

use data::{Report, Request};

/// Vectorizes one loop, and reports on one of the steps.
pub fn explore(_request: &Request) -> Report {
    Report::default()
}
