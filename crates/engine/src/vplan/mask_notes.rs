//! Which mask belongs to which block and edge.

use rustc_hash::FxHashMap;

use super::{BlockId, Plan, ValueId};

/// The masks that have been made so far. `None` is all true. These are notes, not uses: read them through
/// [`Plan::current`], because later steps replace and remove values. Edges are those of the CFG before linearization.
#[derive(Clone, Debug, Default)]
pub struct MaskNotes {
    /// Which lanes are within the trip count, where the tail is folded.
    pub header: Option<ValueId>,
    pub block_in: FxHashMap<BlockId, Option<ValueId>>,
    pub edge: FxHashMap<(BlockId, BlockId), Option<ValueId>>,
}

impl Plan {
    pub fn header_mask(&self) -> Option<ValueId> {
        self.current(self.masks.header?)
    }

    /// The lanes that run a block, which must have been given its mask.
    pub fn block_mask(&self, block: BlockId) -> Option<ValueId> {
        self.current(self.masks.block_in[&block]?)
    }

    /// The lanes that take an edge, which must have been given its mask.
    pub fn edge_mask(&self, from: BlockId, to: BlockId) -> Option<ValueId> {
        self.current(self.masks.edge[&(from, to)]?)
    }

    /// Whether a mask may be off in the first lane. The header mask never is.
    pub fn may_skip_first_lane(&self, mask: Option<ValueId>) -> bool {
        mask.is_some() && mask != self.header_mask()
    }

    /// The phi that holds the lanes still in the inner loop at `header`, if they leave it at different times.
    pub fn live_lanes(&self, header: BlockId) -> Option<ValueId> {
        self.inner_latch(header)?;
        let mask = self.current((*self.masks.block_in.get(&header)?)?)?;
        (self[mask].is_phi() && self.block_of(mask) == Some(header)).then_some(mask)
    }
}
