//! The edges of a function, looked at from both ends.

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use super::{BlockId, Function, InstId, side_table};

const UNREACHABLE: u32 = u32::MAX;

pub struct Cfg {
    predecessors: SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>,
    owners: Vec<BlockId>,
    reverse_postorder: Vec<BlockId>,
    ranks: SecondaryMap<BlockId, u32>,
    /// Each reachable block with its parent in the depth-first search, in preorder.
    pub(super) preorder: Vec<(BlockId, BlockId)>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let entry = function.entry();
        let mut predecessors = side_table::<_, SmallVec<_>>(function.blocks.len());
        let mut owners = vec![entry; function.insts.len()];
        for &block in &function.layout {
            for inst in &function[block].insts {
                owners[inst.index()] = block;
            }
            for &successor in function.successors(block) {
                if predecessors[successor].last() != Some(&block) {
                    predecessors[successor].push(block);
                }
            }
        }

        let mut ranks = SecondaryMap::with_default(UNREACHABLE);
        ranks.resize(function.blocks.len());
        let mut preorder = Vec::with_capacity(function.layout.len());
        preorder.push((entry, entry));
        let mut reverse_postorder = Vec::with_capacity(function.layout.len());
        let mut stack = Vec::with_capacity(function.layout.len());
        stack.push((entry, function.successors(entry).iter()));
        ranks[entry] = 0;
        while let Some((block, successors)) = stack.last_mut() {
            // The last successor is searched first, so that the first comes first once the order is reversed.
            if let Some(&next) = successors.rfind(|&&successor| ranks[successor] == UNREACHABLE) {
                ranks[next] = 0;
                preorder.push((next, *block));
                stack.push((next, function.successors(next).iter()));
            } else {
                reverse_postorder.push(*block);
                stack.pop();
            }
        }
        reverse_postorder.reverse();
        for (rank, &block) in (0..).zip(&reverse_postorder) {
            ranks[block] = rank;
        }
        Self {
            predecessors,
            owners,
            reverse_postorder,
            ranks,
            preorder,
        }
    }

    /// Each of them once, in source order, unreachable ones too.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block]
    }

    pub fn block_of(&self, inst: InstId) -> BlockId {
        self.owners[inst.index()]
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.ranks[block] != UNREACHABLE
    }

    /// The block's place in reverse postorder.
    pub fn rank(&self, block: BlockId) -> u32 {
        self.ranks[block]
    }

    /// The reachable blocks, each after its predecessors but for edges that close a cycle.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.reverse_postorder
    }
}
