//! The engine of VPlan Explorer.
#![allow(dead_code, unused_imports)]

mod analysis;
mod build;
mod codegen;
mod cost;
mod dump;
mod interp;
mod ir;
mod limits;
mod options;
mod parse;
pub mod permalink;
mod pipeline;
mod preset;
mod target;
mod transform;
mod verify;
mod view;
mod vplan;

pub use options::{Options, Safeguard, TailStyle, TargetName};
pub use preset::Preset;
pub use view::data::*;
pub use view::exploration::{Exploration, explore};
pub use view::glossary::{define, glossary};
pub use view::lanes::data as lanes;
pub use view::module::{MAX_SOURCE_BYTES, decode, print, validate, vectorize};
