//! Natural loops: a header, and the blocks that reach one of its backedges without passing it.

use std::iter::successors;

use crate::ir::{BlockId, Cfg, DomTree, Function, side_table};
use crate::limits::NEST_DEPTH;

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: BlockId,
    /// In source order, with those of inner loops down to one level past [`NEST_DEPTH`]: enough to decline the nest.
    pub blocks: Vec<BlockId>,
    /// The loop around this one, as an index into the list of loops.
    pub parent: Option<usize>,
    /// 1 for an outermost loop.
    pub depth: u32,
    pub is_innermost: bool,
}

/// The loops of a function, in the source order of their headers.
pub fn find_loops(function: &Function) -> Vec<Loop> {
    let cfg = Cfg::new(function);
    loops_of(function, &cfg, &DomTree::new(function, &cfg))
}

pub(super) fn loops_of(function: &Function, cfg: &Cfg, dominators: &DomTree) -> Vec<Loop> {
    let predecessors = |block| {
        cfg.predecessors(block)
            .iter()
            .copied()
            .filter(|&from| cfg.is_reachable(from))
    };
    let latches =
        |header| predecessors(header).filter(move |&from| dominators.dominates(header, from));

    let mut loops = Vec::new();
    let mut innermost = side_table::<BlockId, Option<usize>>(function.blocks.len());
    for &header in function
        .layout
        .iter()
        .filter(|&&block| latches(block).next().is_some())
    {
        innermost[header] = Some(loops.len());
        loops.push(Loop {
            header,
            blocks: Vec::new(),
            parent: None,
            depth: 1,
            is_innermost: true,
        });
    }
    let outside_in: Vec<usize> = cfg
        .reverse_postorder()
        .iter()
        .filter_map(|&block| innermost[block])
        .collect();

    for &current in outside_in.iter().rev() {
        let mut pending: Vec<BlockId> = latches(loops[current].header).collect();
        while let Some(block) = pending.pop() {
            match successors(innermost[block], |&index| loops[index].parent).last() {
                None => {
                    innermost[block] = Some(current);
                    pending.extend(predecessors(block));
                }
                Some(inner) if inner != current => {
                    loops[inner].parent = Some(current);
                    loops[current].is_innermost = false;
                    pending.extend(predecessors(loops[inner].header));
                }
                Some(_) => {}
            }
        }
    }
    for &index in &outside_in {
        loops[index].depth = loops[index]
            .parent
            .map_or(1, |parent| loops[parent].depth + 1);
    }
    for &block in &function.layout {
        let mut around = innermost[block];
        for _ in 0..=NEST_DEPTH {
            let Some(index) = around else { break };
            loops[index].blocks.push(block);
            around = loops[index].parent;
        }
    }
    loops
}
