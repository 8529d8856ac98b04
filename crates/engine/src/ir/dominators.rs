//! The dominator tree, by the Semi-NCA algorithm of Georgiadis.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{BlockId, Cfg, Function, side_table};

#[derive(Clone, Copy, Default)]
struct Node {
    idom: Option<BlockId>,
    /// A subtree takes the places `first..first + size`. An unreachable block has size 0.
    first: usize,
    size: usize,
}

pub struct DomTree {
    nodes: SecondaryMap<BlockId, Node>,
}

impl DomTree {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let idoms = immediate_dominators(function, cfg);
        let mut sizes = vec![1; idoms.len()];
        for number in (1..idoms.len()).rev() {
            sizes[idoms[number]] += sizes[number];
        }
        let mut nodes = side_table(function.blocks.len());
        let mut next_free = vec![1; idoms.len()];
        nodes[function.entry()] = Node {
            idom: None,
            first: 0,
            size: sizes[0],
        };
        for (number, &idom) in idoms.iter().enumerate().skip(1) {
            let first = next_free[idom];
            let size = sizes[number];
            next_free[idom] += size;
            next_free[number] = first + 1;
            nodes[cfg.preorder[number].0] = Node {
                idom: Some(cfg.preorder[idom].0),
                first,
                size,
            };
        }
        Self { nodes }
    }

    /// Whether every path from the entry to `b` runs through `a`. So a block dominates itself, and every block
    /// dominates an unreachable one.
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let a = &self.nodes[a];
        let b = &self.nodes[b];
        b.size == 0 || (a.first..a.first + a.size).contains(&b.first)
    }

    /// `None` for the entry and for unreachable blocks.
    pub fn idom(&self, block: BlockId) -> Option<BlockId> {
        self.nodes[block].idom
    }
}

/// Blocks go by their number in preorder, here.
fn immediate_dominators(function: &Function, cfg: &Cfg) -> Vec<usize> {
    let mut numbers = side_table(function.blocks.len());
    for (number, &(block, _)) in cfg.preorder.iter().enumerate() {
        numbers[block] = number;
    }
    let mut idoms: Vec<usize> = cfg
        .preorder
        .iter()
        .map(|&(_, parent)| numbers[parent])
        .collect();
    let mut ancestors = idoms.clone();
    let mut semis: Vec<usize> = (0..idoms.len()).collect();
    // The least semidominator on the path from a block up to, but without, its ancestor.
    let mut least = semis.clone();
    let mut path = SmallVec::<[_; 16]>::new();
    for number in (1..idoms.len()).rev() {
        for &predecessor in cfg
            .predecessors(cfg.preorder[number].0)
            .iter()
            .filter(|&&from| cfg.is_reachable(from))
        {
            let mut top = numbers[predecessor];
            while ancestors[top] > number {
                path.push(top);
                top = ancestors[top];
            }
            while let Some(below) = path.pop() {
                least[below] = least[below].min(least[top]);
                ancestors[below] = ancestors[top];
                top = below;
            }
            semis[number] = semis[number].min(least[top]);
        }
        least[number] = semis[number];
    }
    for number in 1..idoms.len() {
        while idoms[number] > semis[number] {
            idoms[number] = idoms[idoms[number]];
        }
    }
    idoms
}
