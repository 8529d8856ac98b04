//! Reads the plans in the output of LLVM's `-debug-only=loop-vectorize`.
//!
//! The syntax drifts from release to release, so only what has stayed is relied on: labels, `Successor(s):`, the
//! braces of regions, and values written `ir<...>` or `vp<...>`. Any other line of a block is a recipe.
//!
//! [`log`] finds the loops and their dumps, [`plan`] reads one dump, [`identity`] gives its entities the ids that they
//! had in the dump before, and [`graph`] and [`masks`] say what it means. [`report`] puts that together.

mod file_check;
mod graph;
mod identity;
mod log;
mod masks;
mod plan;
mod recipe;
mod report;

pub use log::is_log;
pub use report::LlvmLog;
