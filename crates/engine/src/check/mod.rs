//! Checks a plan, or the IR that is made from it, against the scalar loop.
//!
//! [`cases`] picks inputs, [`compare`] finds the first difference between two runs, and [`masks`] proves that the
//! masks are right on all inputs. [`promise`] finds where a run breaks the user's assumption.
//! [`terms`] and [`formula`] put values and masks in the source's words. [`against`] judges vector code that was
//! written by hand.

pub mod against;
pub mod as_written;
pub mod cases;
pub mod compare;
pub mod formula;
pub mod masks;
pub mod nest;
pub mod promise;
mod reach;
pub mod terms;
pub mod wording;
pub mod worlds;
