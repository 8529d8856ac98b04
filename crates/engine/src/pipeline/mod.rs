//! Runs the rows of the step table, for one loop or for a module.

mod driver;
mod module;
mod outcome;
mod reporter;
mod resume;

pub use driver::{Pick, Task, shape_loop};
pub use module::{Scope, vectorize_module};
pub use outcome::{Breakage, Checkpoint, LoopSummary, Outcome, SubStep};
pub use resume::Resume;

pub use crate::cost::PlanCost;
pub use crate::steps::stage::{Candidate, Decision, Vectorized};
pub use crate::steps::{Phase, StepInfo};
