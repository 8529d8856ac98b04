use std::ops::{Index, IndexMut};

use super::cfg::ControlFlow;
use super::values::DefUse;
use super::{Block, BlockId, MaskNotes, Milestone, Recipe, Region, RegionId, ValueId};
use crate::ir::{Lanes, Type};

/// The verifier checks each public field against the two graphs. Those are changed through methods only, which keep
/// each value's users and each block's predecessors up to date.
#[derive(Clone, Debug)]
pub struct Plan {
    pub vf: Lanes,
    pub uf: u32,
    pub reached: Milestone,
    pub tail: Tail,
    /// The type of the canonical induction and of all counts.
    pub index_type: Type,
    /// From the skeleton on. It is zero if it wraps.
    pub trip_count: Option<ValueId>,
    /// The header and the latch of the loop that is being vectorized.
    pub header: BlockId,
    pub latch: BlockId,
    pub masks: MaskNotes,
    pub(super) cfg: ControlFlow,
    pub(super) values: DefUse,
}

/// How many iterations one value covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// One: the plan is still a copy of the scalar loop.
    Scalar,
    /// VF × UF.
    Vector,
    /// VF: each recipe has a copy for each part.
    Unrolled,
}

/// What becomes of the iterations that do not fill a vector. It decides the vector trip count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// The scalar loop runs them: the trip count is rounded down to a multiple of VF × UF.
    Epilogue,
    /// The scalar loop also runs the last iteration: the trip count less one is rounded down.
    RequiredEpilogue,
    /// The vector loop runs them under a mask: the trip count is rounded up.
    Folded,
}

impl Plan {
    /// A plan without blocks. The caller sets `header` and `latch` when it has made them.
    pub fn new(vf: Lanes, uf: u32, index_type: Type) -> Self {
        Self {
            vf,
            uf,
            reached: Milestone::Legal,
            tail: Tail::Epilogue,
            index_type,
            trip_count: None,
            header: BlockId::from_u32(0),
            latch: BlockId::from_u32(0),
            masks: MaskNotes::default(),
            cfg: ControlFlow::default(),
            values: DefUse::default(),
        }
    }

    /// Makes room at once, since the side tables would otherwise grow by one entry at a time.
    pub fn reserve(&mut self, blocks: usize, values: usize) {
        self.cfg.blocks.reserve(blocks);
        self.cfg.block_links.resize(blocks);
        self.values.recipes.reserve(values);
        self.values.recipe_links.resize(values);
        self.values.homes.resize(values);
        self.values.users.reserve(values);
        self.values.replacements.resize(values);
        self.values.live_ins.reserve(values / 4);
    }

    /// How many ids of blocks have been handed out.
    pub fn block_count(&self) -> usize {
        self.cfg.blocks.len()
    }

    pub fn stage(&self) -> Stage {
        match self.reached {
            reached if reached < Milestone::Vector => Stage::Scalar,
            reached if reached < Milestone::Unrolled => Stage::Vector,
            _ => Stage::Unrolled,
        }
    }

    /// How many lanes each value has.
    pub fn lanes(&self) -> Lanes {
        match self.stage() {
            Stage::Scalar => Lanes::fixed(1),
            Stage::Vector => self.vf.times(self.uf),
            Stage::Unrolled => self.vf,
        }
    }
}

impl Index<ValueId> for Plan {
    type Output = Recipe;

    fn index(&self, value: ValueId) -> &Recipe {
        &self.values.recipes[value]
    }
}

impl Index<BlockId> for Plan {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.cfg.blocks[block]
    }
}

impl IndexMut<BlockId> for Plan {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.cfg.blocks[block]
    }
}

impl Index<RegionId> for Plan {
    type Output = Region;

    fn index(&self, region: RegionId) -> &Region {
        &self.cfg.regions[region]
    }
}

impl IndexMut<RegionId> for Plan {
    fn index_mut(&mut self, region: RegionId) -> &mut Region {
        &mut self.cfg.regions[region]
    }
}
