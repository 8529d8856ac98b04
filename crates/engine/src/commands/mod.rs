//! The engine's entry points: one file for each thing that the command and the page can ask for.

pub mod against;
pub mod bench;
pub mod browser_bench;
pub mod check;
mod command_line;
pub mod explore;
pub mod masked_c;
pub mod opt;
pub mod prove;
pub mod read;
pub mod remedy;
pub mod threads;
pub mod vectorize;
