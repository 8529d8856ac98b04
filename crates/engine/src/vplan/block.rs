use cranelift_entity::entity_impl;

use super::list::List;
use super::{Few, ValueId};
use crate::ir::{self, Name};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "vpblock");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegionId(u32);
entity_impl!(RegionId, "region");

/// Edges always join blocks, and a loop's backedge is one of them. Regions group blocks on top of that.
#[derive(Clone, Debug)]
pub struct Block {
    pub name: Name,
    pub role: BlockRole,
    /// The scalar block that this stands for.
    pub source: Option<ir::BlockId>,
    /// The innermost region around it.
    pub region: Option<RegionId>,
    /// In the order of the terminator's targets. A switch may list a block more than once.
    pub successors: Few<BlockId>,
    /// Each one once.
    pub predecessors: Few<BlockId>,
    /// All lanes agree on its branch, so linearization keeps it.
    pub keeps_branch: bool,
    /// The block that unrolling made this a copy of.
    pub origin: Option<BlockId>,
    /// Which copy it is, if it belongs to a replicate region that has been unrolled.
    pub part: Option<u32>,
    pub lane: Option<u32>,
    pub(super) recipes: List<ValueId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockRole {
    Own,
    /// Where the vector loop goes when it has run its course.
    Middle,
    /// Tests that a vector has no more lanes than a dependence allows.
    LaneCheck,
    /// The preheader. Its recipes run after the instructions that it has.
    Entry,
    /// The plan ends here, with values for the block's phis.
    Exit,
    /// The plan ends here, and the scalar loop goes on from the values of the block's phis.
    ScalarHeader,
}

impl BlockRole {
    /// Whether the block stands for its `source`, which exists already. It then prints as `ir-bb<name>`.
    pub fn wraps_source(self) -> bool {
        self == Self::Entry || self.ends_plan()
    }

    pub fn ends_plan(self) -> bool {
        matches!(self, Self::Exit | Self::ScalarHeader)
    }
}

/// Blocks that are entered only at `entry` and left only from `exiting`.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: Name,
    pub kind: RegionKind,
    pub parent: Option<RegionId>,
    pub entry: BlockId,
    pub exiting: BlockId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    /// `<x1>`: `exiting` branches back to `entry`.
    Loop,
    /// `<xVFxUF>`: run from `entry` to `exiting` once for each lane.
    Replicate,
}
