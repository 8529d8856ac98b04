//! Dominance in a plan. Blocks are laid out in topological order, so one pass is enough.

use cranelift_entity::SecondaryMap;

use super::BlockId;
use crate::ir::side_table;

pub struct Dominance(SecondaryMap<BlockId, Node>);

#[derive(Clone, Copy, Default)]
struct Node {
    /// From 1, in the order given.
    position: u32,
    parent: Option<BlockId>,
    /// The block's subtree is `start..end` of a preorder.
    start: u32,
    end: u32,
    descendants: u32,
}

impl Dominance {
    /// Edges from later blocks, and from blocks that are not listed, are ignored. The reversed order with successors
    /// for `predecessors` gives post-dominance.
    pub fn new<'a>(order: &[BlockId], predecessors: impl Fn(BlockId) -> &'a [BlockId]) -> Self {
        let mut tree = Self(side_table(
            order
                .iter()
                .max()
                .map_or(0, |last| last.as_u32() as usize + 1),
        ));
        for (&block, position) in order.iter().zip(1..) {
            let earlier = predecessors(block)
                .iter()
                .copied()
                .filter(|&from| tree.0[from].position != 0);
            let parent = earlier.reduce(|a, b| tree.common_dominator(a, b));
            tree.0[block] = Node {
                position,
                parent,
                ..Node::default()
            };
        }
        let nodes = &mut tree.0;
        for &block in order.iter().rev() {
            if let Some(parent) = nodes[block].parent {
                nodes[parent].descendants += nodes[block].descendants + 1;
            }
        }
        // A subtree grows by that of each child in turn.
        for &block in order {
            let size = nodes[block].descendants + 1;
            let start = nodes[block].parent.map_or(0, |parent| {
                nodes[parent].end += size;
                nodes[parent].end - size
            });
            nodes[block].start = start;
            nodes[block].end = start + 1;
        }
        tree
    }

    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.0[block].parent
    }

    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        (self.0[a].start..self.0[a].end).contains(&self.0[b].start)
    }

    pub fn precedes(&self, a: BlockId, b: BlockId) -> bool {
        self.0[a].position < self.0[b].position
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if self.precedes(a, b) { &mut b } else { &mut a };
            let Some(parent) = self.immediate(*later) else {
                break;
            };
            *later = parent;
        }
        a
    }
}
