//! The engine of VPlan Explorer.
#![allow(dead_code, unused_imports)]

mod analysis;
mod codegen;
mod ir;
mod options;
mod pipeline;
mod vplan;

pub use options::{Options, Safeguard, TailStyle, TargetName};
