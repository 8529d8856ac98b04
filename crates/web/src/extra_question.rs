//! What a page asks the second worker, `extras.rs`, which is fetched only when it is first asked. Questions and answers
//! travel in postcard's format.

use serde::{Deserialize, Serialize};
use vplan_engine::Request;

#[derive(Serialize, Deserialize)]
pub enum ExtraQuestion {
    /// Answered for glue/run-it/bench.ts, and so not in postcard's format.
    Bench(Request),
    /// Answered with a `Report` that has both the frame and the run.
    Explore(Request),
}
