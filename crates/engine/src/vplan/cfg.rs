//! The plan's CFG: adding, joining and splitting blocks, and the regions around them.

use cranelift_entity::PrimaryMap;
use itertools::Itertools;

use super::list::{Links, List};
use super::{
    Block, BlockId, BlockRole, Few, Kind, Place, Plan, Region, RegionId, RegionKind, ValueId,
};
use crate::ir::Name;

#[derive(Clone, Debug, Default)]
pub(super) struct ControlFlow {
    /// Also those that are gone, as are the blocks. [`Plan::regions`] and [`Plan::blocks`] list the others.
    pub regions: PrimaryMap<RegionId, Region>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub layout: List<BlockId>,
    pub block_links: Links<BlockId>,
}

impl Plan {
    /// The entry first, each block after its predecessors but for backedges, and the blocks of a region together.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + '_ {
        self.cfg.block_links.iter(self.cfg.layout)
    }

    /// The blocks as they were before unrolling made copies of some.
    pub fn original_blocks(&self) -> Vec<BlockId> {
        self.blocks()
            .map(|block| self[block].origin.unwrap_or(block))
            .unique()
            .collect()
    }

    pub fn entry(&self) -> BlockId {
        self.cfg.layout.first.expect("a plan has an entry")
    }

    /// The blocks from `first` to `last`, both included.
    pub fn blocks_between(&self, first: BlockId, last: BlockId) -> Vec<BlockId> {
        let rest = std::iter::successors(Some(first), |&block| self.cfg.block_links.next[block]);
        let mut blocks = Vec::with_capacity(if first == self.header {
            self.cfg.blocks.len()
        } else {
            0
        });
        blocks.extend(rest.take_while_inclusive(|&block| block != last));
        blocks
    }

    /// The blocks of the loop that is being vectorized.
    pub fn loop_blocks(&self) -> Vec<BlockId> {
        self.blocks_between(self.header, self.latch)
    }

    pub fn loop_recipes(&self) -> Vec<ValueId> {
        self.recipes_of(self.loop_blocks())
    }

    /// The block from which the loop is entered.
    pub fn preheader(&self) -> BlockId {
        *self[self.header]
            .predecessors
            .iter()
            .find(|&&block| block != self.latch)
            .expect("a loop has a preheader")
    }

    pub fn block_with_role(&self, role: BlockRole) -> Option<BlockId> {
        self.blocks().find(|&block| self[block].role == role)
    }

    pub fn has_kept_branches(&self) -> bool {
        self.blocks().any(|block| self[block].keeps_branch)
    }

    /// The regions around a block, innermost first.
    pub fn regions_around(&self, block: BlockId) -> impl Iterator<Item = RegionId> + '_ {
        std::iter::successors(self[block].region, |&region| self[region].parent)
    }

    /// In the order of their entries, an outer region before those in it.
    pub fn regions(&self) -> Vec<RegionId> {
        let starting_at = |block| {
            let around = self
                .regions_around(block)
                .take_while(|&region| self[region].entry == block);
            around.collect_vec().into_iter().rev()
        };
        self.blocks().flat_map(starting_at).collect()
    }

    pub fn replicate_region_of(&self, block: BlockId) -> Option<RegionId> {
        self[block]
            .region
            .filter(|&region| self[region].kind == RegionKind::Replicate)
    }

    /// A block without edges, laid out after `previous`, or last.
    pub fn add_block(
        &mut self,
        name: Name,
        previous: Option<BlockId>,
        region: Option<RegionId>,
    ) -> BlockId {
        let block = self.cfg.blocks.push(Block {
            name,
            role: BlockRole::Own,
            source: None,
            region,
            successors: Few::new(),
            predecessors: Few::new(),
            keeps_branch: false,
            origin: None,
            part: None,
            lane: None,
            recipes: List::default(),
        });
        let next = previous.and_then(|previous| self.cfg.block_links.next[previous]);
        self.cfg
            .block_links
            .insert(&mut self.cfg.layout, block, next);
        block
    }

    /// Removes a block with its recipes and the edges that leave it.
    pub fn remove_block(&mut self, block: BlockId) {
        self.set_successors(block, []);
        for recipe in Few::from_iter(self.recipes(block)) {
            self.remove(recipe);
        }
        self.cfg.block_links.remove(&mut self.cfg.layout, block);
    }

    /// Puts a region around the blocks from `entry` to `exiting`, which must have no regions among them yet.
    pub fn add_region(
        &mut self,
        name: Name,
        kind: RegionKind,
        entry: BlockId,
        exiting: BlockId,
    ) -> RegionId {
        let region = self.cfg.regions.push(Region {
            name,
            kind,
            parent: self[entry].region,
            entry,
            exiting,
        });
        for block in self.blocks_between(entry, exiting) {
            self[block].region = Some(region);
        }
        region
    }

    /// Phis lose their operand for an edge that goes, and get none for an edge that comes.
    pub fn set_successors(
        &mut self,
        block: BlockId,
        successors: impl IntoIterator<Item = BlockId>,
    ) {
        let successors = Few::from_iter(successors);
        for old in std::mem::take(&mut self[block].successors) {
            if !successors.contains(&old) {
                self[old]
                    .predecessors
                    .retain(|predecessor| *predecessor != block);
                self.drop_incoming(old, block);
            }
        }
        for &new in &successors {
            if !self[new].predecessors.contains(&block) {
                self[new].predecessors.push(block);
            }
        }
        self[block].successors = successors;
    }

    pub fn add_incoming(&mut self, phi: ValueId, value: ValueId, from: BlockId) {
        self.edit(phi, |phi| {
            if let Kind::Phi { incoming, .. } = &mut phi.kind {
                incoming.push(from);
                phi.operands.push(value);
            }
        });
    }

    pub fn set_incoming(&mut self, phi: ValueId, value: ValueId, from: BlockId) {
        self.edit(phi, |phi| {
            if let Kind::Phi { incoming, .. } = &phi.kind {
                phi.operands[incoming
                    .iter()
                    .position(|&block| block == from)
                    .expect("a predecessor")] = value;
            }
        });
    }

    /// A new block after `block`, which takes over its successors and the recipes from `first` on.
    pub fn split_block(&mut self, block: BlockId, first: Option<ValueId>, name: Name) -> BlockId {
        let rest = self.add_block(name, Some(block), self[block].region);
        for recipe in std::iter::successors(first, |&recipe| self.next_recipe(recipe)).collect_vec()
        {
            self.move_to(recipe, Place::End(rest));
        }
        self.hand_over_exit(block, rest);
        self.set_successors(block, [rest]);
        rest
    }

    /// Appends a block without phis to its only predecessor, whose only successor it is.
    pub fn merge_into_predecessor(&mut self, block: BlockId) {
        let predecessor = self[block].predecessors[0];
        for recipe in Few::from_iter(self.recipes(block)) {
            self.move_to(recipe, Place::End(predecessor));
        }
        self.set_successors(predecessor, []);
        self.hand_over_exit(block, predecessor);
        self.remove_block(block);
    }

    /// Gives the edges that leave `old` to `new`, which has none, and with them its part as the end of regions.
    pub fn hand_over_exit(&mut self, old: BlockId, new: BlockId) {
        let successors = std::mem::take(&mut self[old].successors);
        for &successor in &successors {
            self.rename_predecessor(successor, old, new);
        }
        self[new].successors = successors;
        self[new].keeps_branch = std::mem::take(&mut self[old].keeps_branch);
        for region in self.regions_around(new).collect_vec() {
            if self[region].exiting == old {
                self[region].exiting = new;
            }
        }
        if self.latch == old {
            self.latch = new;
        }
    }

    /// Makes `block` and its phis name `new` where they named `old`. The caller mends the successors.
    pub fn rename_predecessor(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        let rename = |blocks: &mut [BlockId]| {
            blocks
                .iter_mut()
                .filter(|from| **from == old)
                .for_each(|from| *from = new)
        };
        rename(&mut self[block].predecessors);
        for phi in self.phis(block) {
            if let Kind::Phi { incoming, .. } = &mut self.values.recipes[phi].kind {
                rename(incoming);
            }
        }
    }

    fn drop_incoming(&mut self, block: BlockId, from: BlockId) {
        for phi in self.phis(block) {
            self.edit(phi, |phi| {
                if let Kind::Phi { incoming, .. } = &mut phi.kind
                    && let Some(position) = incoming.iter().position(|&other| other == from)
                {
                    incoming.remove(position);
                    phi.operands.remove(position);
                }
            });
        }
    }

    /// Makes the edges from `from` to `old` go to `new`.
    pub fn redirect(&mut self, from: BlockId, old: BlockId, new: BlockId) {
        let successors: Few<_> = self[from]
            .successors
            .iter()
            .map(|&to| if to == old { new } else { to })
            .collect();
        self.set_successors(from, successors);
    }
}
