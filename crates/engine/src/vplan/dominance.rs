//! Dominance in a plan. Blocks are laid out in topological order, so one pass is enough.

use cranelift_entity::SecondaryMap;

use super::BlockId;

pub struct Dominance {
    /// From 1, in the order given.
    position: SecondaryMap<BlockId, u32>,
    parent: SecondaryMap<BlockId, Option<BlockId>>,
    /// Each block's subtree is this range of a preorder.
    subtree: SecondaryMap<BlockId, (u32, u32)>,
}

impl Dominance {
    /// Edges from later blocks, and from blocks that are not listed, are ignored. The reversed order with successors
    /// for `predecessors` gives post-dominance.
    pub fn new<'a>(order: &[BlockId], predecessors: impl Fn(BlockId) -> &'a [BlockId]) -> Self {
        let mut tree =
            Self { position: SecondaryMap::new(), parent: SecondaryMap::new(), subtree: SecondaryMap::new() };
        for (&block, position) in order.iter().zip(1..) {
            let earlier = predecessors(block).iter().copied().filter(|&from| tree.position[from] != 0);
            tree.parent[block] = earlier.reduce(|a, b| tree.common_dominator(a, b));
            tree.position[block] = position;
        }
        let mut size = SecondaryMap::<BlockId, u32>::with_default(1);
        for &block in order.iter().rev() {
            if let Some(parent) = tree.parent[block] {
                size[parent] += size[block];
            }
        }
        let mut next_free = SecondaryMap::<BlockId, u32>::new();
        for &block in order {
            let start = tree.parent[block].map_or(0, |parent| {
                next_free[parent] += size[block];
                next_free[parent] - size[block]
            });
            next_free[block] = start + 1;
            tree.subtree[block] = (start, start + size[block]);
        }
        tree
    }

    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.parent[block]
    }

    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        (self.subtree[a].0..self.subtree[a].1).contains(&self.subtree[b].0)
    }

    pub fn precedes(&self, a: BlockId, b: BlockId) -> bool {
        self.position[a] < self.position[b]
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.precedes(a, b) { &mut b } else { &mut a };
            let Some(parent) = self.parent[*later] else { break };
            *later = parent;
        }
        a
    }
}
