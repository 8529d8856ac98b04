//! The source notation: a plan, or the scalar loop, in the words of the user's code.
//!
//! ```text
//! CLONE ir<%arrayidx> = getelementptr ir<%a>, vp<%2>
//! WIDEN ir<%mul> = mul ir<%1>, ir<3>                    =>    a[i] = x * 3 where m1
//! WIDEN store ir<%arrayidx>, ir<%mul>, ir<%cmp1>
//! ```
//!
//! It is made from the plan, and not from LLVM's text of it. The [`outline`] decides which values are folded into the
//! lines that use them, and [`names`] what the others are called. Ids are those of LLVM's notation.

mod blocks;
pub mod explanations;
mod listing;
mod names;
mod nodes;
mod outline;
mod plan;
mod recipe;
pub mod run;
mod scalar;
pub mod sentences;
mod statements;

pub use blocks::block_title;
pub use plan::{SourcePlan, lanes_text};
pub use scalar::SourceLoop;

use super::masks::Palette;
use crate::source::Words;

/// What the notation needs to know of a function.
pub struct Voice<'a> {
    pub words: Words<'a>,
    /// A mask's number goes with its colour, and so is the same in every step.
    pub palette: &'a Palette,
}
