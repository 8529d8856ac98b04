//! Turns the inputs that the interpreter makes up into something that a processor can run, and be timed on.
//!
//! The interpreter runs the scalar function first, so the inputs are known to be defined and the arrays to be large
//! enough. Compiling and timing are left to the command and to the page.

mod entry;
mod image;
mod shuffle;
mod webassembly;
mod weights;
mod workload;

pub use entry::{Entry, Globals};
pub use webassembly::{for_webassembly, needs_wide_pointers};
pub use weights::attach_weights;
pub use workload::workloads;
