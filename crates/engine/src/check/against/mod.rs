//! Judges a function that was written by hand against a scalar reference.
//!
//! [`portable`] takes the targets' intrinsics out of it, and [`recording`] runs it. [`search`] looks for a small input
//! on which the two differ, [`mistakes`] finds the cause, and [`usage`] says which lanes did useful work.

pub mod candidate;
mod mistakes;
pub mod portable;
pub mod recording;
mod repairs;
pub mod search;
pub mod usage;
