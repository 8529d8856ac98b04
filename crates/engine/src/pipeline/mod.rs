//! Runs the rows of the step table, for one loop or for a module.

mod driver;
mod module;
mod nests;
mod outcome;
mod reporter;
mod reshaping;
mod resume;

pub use crate::steps::canonical_loop;
pub use driver::{Pick, Task, shape_loop};
pub use module::{Commission, Scope, excerpts_of, try_loops, try_other_loops, vectorize_functions};
pub use nests::choose_loops;
pub use outcome::{Breakage, Checkpoint, LoopSummary, Outcome, SubStep};
pub use resume::Resume;

pub use crate::cost::PlanCost;
pub use crate::steps::stage::{Candidate, Decision, Vectorized};
pub use crate::steps::{Phase, StepInfo};
