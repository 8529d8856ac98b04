//! Runs scalar IR, vector IR and plans, by the rules of LLVM's Language Reference.
//!
//! It shares no code with the transforms, so that it can judge them. Where the Reference leaves a choice, it takes
//! these: `undef` is poison, `fmuladd` is not fused, and `-0.0` is less than `0.0` in `minnum` and `maxnum`.

mod access;
mod activation;
mod constant;
mod fault;
mod inputs;
mod machine;
mod memory;
#[cfg(test)]
mod native;
mod ops;
mod plan;
mod run;
mod text;
mod trace;
mod value;

pub use activation::{Activation, Next};
pub use fault::{Eval, Halt, Stop};
pub use inputs::{
    DataPreset, Inputs, InputsMaker, MAX_TRIP_COUNT, Overlap, Purpose, Row, SignallingNan, World,
    branch_outcome, first_condition,
};
pub use machine::{Machine, Variants};
pub use memory::{Byte, Memory};
pub use ops::float::{epsilon, to_f64};
pub use ops::vector_length;
pub use run::{Code, Execution, Subject};
pub use text::{parameter_name, parse, show};
pub use trace::{
    Actor, ExternalCall, Round, Site, Snapshot, Touch, Trace, Trip, Visit, Watch, Write,
};
pub use value::{Typed, Val, scramble};
