use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::list::{Links, List};
use super::{Block, BlockId, Few, LiveIn, Recipe, Region, RegionId, ValueId};
use crate::ir::{Lanes, Type};

/// Recipes are changed through methods only, which keep each value's users up to date.
#[derive(Clone, Debug)]
pub struct Plan {
    pub vf: Lanes,
    pub uf: u32,
    pub stage: Stage,
    pub tail: Tail,
    /// The type of the canonical induction and of all counts.
    pub index_type: Type,
    /// From the skeleton on. It is zero if it wraps.
    pub trip_count: Option<ValueId>,
    /// The header and the latch of the loop that is being vectorized.
    pub header: BlockId,
    pub latch: BlockId,
    /// From the skeleton on: where the vector loop goes when it has run its course.
    pub middle: Option<BlockId>,
    /// The test that a vector has no more lanes than a dependence allows, while the plan has one.
    pub lane_check: Option<BlockId>,
    pub masks: Masks,
    /// The blocks of the loop whose branch all lanes agree on, and which linearization is to keep.
    pub kept_branches: FxHashSet<BlockId>,
    /// Also those that are gone. [`Plan::regions`] lists the others.
    pub(super) regions: PrimaryMap<RegionId, Region>,
    pub(super) blocks: PrimaryMap<BlockId, Block>,
    pub(super) layout: List<BlockId>,
    pub(super) block_links: Links<BlockId>,
    pub(super) recipes: PrimaryMap<ValueId, Recipe>,
    pub(super) recipe_links: Links<ValueId>,
    pub(super) homes: SecondaryMap<ValueId, Option<BlockId>>,
    pub(super) users: PrimaryMap<ValueId, Few<ValueId>>,
    pub(super) replacements: SecondaryMap<ValueId, Option<ValueId>>,
    pub(super) live_ins: IndexMap<LiveIn, ValueId, FxBuildHasher>,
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

/// The masks that have been made so far. `None` is all true. These are notes, not uses: read them through
/// [`Plan::current`], because later steps replace and remove values. Edges are those of the CFG before linearization.
#[derive(Clone, Debug, Default)]
pub struct Masks {
    /// Which lanes are within the trip count, where the tail is folded.
    pub header: Option<ValueId>,
    pub block_in: FxHashMap<BlockId, Option<ValueId>>,
    pub edge: FxHashMap<(BlockId, BlockId), Option<ValueId>>,
}

impl Plan {
    /// A plan without blocks. The caller sets `header` and `latch` when it has made them.
    pub fn new(vf: Lanes, uf: u32, index_type: Type) -> Self {
        Self {
            vf,
            uf,
            stage: Stage::Scalar,
            tail: Tail::Epilogue,
            index_type,
            trip_count: None,
            header: BlockId::from_u32(0),
            latch: BlockId::from_u32(0),
            middle: None,
            lane_check: None,
            masks: Masks::default(),
            kept_branches: FxHashSet::default(),
            regions: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            layout: List::default(),
            block_links: Links::default(),
            recipes: PrimaryMap::new(),
            recipe_links: Links::default(),
            homes: SecondaryMap::new(),
            users: PrimaryMap::new(),
            replacements: SecondaryMap::new(),
            live_ins: IndexMap::default(),
        }
    }

    /// Makes room at once, since the side tables would otherwise grow by one entry at a time.
    pub fn reserve(&mut self, blocks: usize, values: usize) {
        self.blocks.reserve(blocks);
        self.block_links.resize(blocks);
        self.recipes.reserve(values);
        self.recipe_links.resize(values);
        self.homes.resize(values);
        self.users.reserve(values);
        self.replacements.resize(values);
        self.live_ins.reserve(values / 4);
    }

    /// How many ids of blocks have been handed out.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// How many lanes each value has.
    pub fn lanes(&self) -> Lanes {
        match self.stage {
            Stage::Scalar => Lanes::fixed(1),
            Stage::Vector => self.vf.times(self.uf),
            Stage::Unrolled => self.vf,
        }
    }
}

impl Index<ValueId> for Plan {
    type Output = Recipe;

    fn index(&self, value: ValueId) -> &Recipe {
        &self.recipes[value]
    }
}

impl Index<BlockId> for Plan {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block]
    }
}

impl IndexMut<BlockId> for Plan {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block]
    }
}

impl Index<RegionId> for Plan {
    type Output = Region;

    fn index(&self, region: RegionId) -> &Region {
        &self.regions[region]
    }
}

impl IndexMut<RegionId> for Plan {
    fn index_mut(&mut self, region: RegionId) -> &mut Region {
        &mut self.regions[region]
    }
}
