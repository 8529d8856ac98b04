//! The plan: a candidate vector loop, with a CFG, phis and a def-use graph of its own.
//!
//! A plan starts at the end of the scalar loop's preheader. It ends in one of the loop's exit blocks, or in the
//! scalar loop's header, which then runs what is left. Each value has [`Plan::lanes`] lanes, one for each iteration.

pub mod bdd;
mod block;
mod bypass;
mod cfg;
mod context;
mod dominance;
mod emit;
mod generated;
mod linear_order;
mod list;
mod log;
pub mod mask_logic;
mod mask_notes;
mod milestone;
mod plan;
pub mod print;
mod query;
mod recipe;
mod remark;
mod repair;
mod replicate;
mod representation;
mod runtime_check;
mod users;
mod values;
mod verify;

pub use block::{Block, BlockId, BlockRole, Region, RegionId, RegionKind};
pub use context::Context;
pub use dominance::Dominance;
pub use generated::{BlockTrace, Generated, ValueTrace};
pub use linear_order::LinearOrder;
pub use log::{Entity, Event, Log, Title};
pub use mask_notes::MaskNotes;
pub use milestone::Milestone;
pub use plan::{Plan, Stage, Tail};
pub use query::ValueSet;
pub use recipe::{
    CostClass, Effect, Footprint, Form, Hazard, Kind, LaneUse, Limits, LiveIn, Nature, Parameter,
    PhiRole, Position, Recipe, Role, Slot, Typing, Unrolling, ValueId, Variant, VariantParameter,
};
pub use runtime_check::{RuntimeCheck, Tested};
pub use values::Place;
pub use verify::{Rule, Violation};

/// A list that is seldom long enough to be allocated.
pub type Few<T> = smallvec::SmallVec<[T; 4]>;
pub use remark::{Concession, LaneLimit, NoEpilogue, Remark};
