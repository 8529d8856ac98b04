//! Orders the blocks of a loop: each after its predecessors, and otherwise as in the source.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Nest, blocks_of};
use crate::analysis::{CanonicalLoop, Exit};
use crate::ir::{BlockId, Function, side_table};

pub(super) fn describe(function: &Function, nest: &Nest, index: usize) -> CanonicalLoop {
    let member = &nest.loops[index];
    let header = member.header;
    let inside = blocks_of(member);
    let mut children: FxHashMap<BlockId, CanonicalLoop> = (nest.members.iter())
        .filter(|&&child| nest.loops[child].parent == Some(index))
        .map(|&child| (nest.loops[child].header, describe(function, nest, child)))
        .collect();

    let mut places = side_table(function.blocks.len());
    let mut waiting_for = side_table::<BlockId, usize>(function.blocks.len());
    let is_forward = |from, to| inside.contains(&to) && !nest.dominators.dominates(to, from);
    for (place, &block) in member.blocks.iter().enumerate() {
        places[block] = place;
        function
            .successors(block)
            .iter()
            .filter(|&&to| is_forward(block, to))
            .for_each(|&to| waiting_for[to] += 1);
    }

    let mut blocks = Vec::with_capacity(member.blocks.len());
    let mut inner = Vec::new();
    let mut exits = Vec::new();
    let mut ready = BinaryHeap::from([Reverse(places[header])]);
    while let Some(Reverse(place)) = ready.pop() {
        let next = member.blocks[place];
        let done = blocks.len();
        match children.remove(&next) {
            Some(child) => {
                blocks.extend(&child.blocks);
                inner.push(child);
            }
            None => blocks.push(next),
        }
        // The blocks of an inner loop are placed all at once, and must not become ready again.
        blocks[done..]
            .iter()
            .for_each(|&block| waiting_for[block] = usize::MAX);
        for &from in &blocks[done..] {
            let successors = function.successors(from);
            exits.extend(
                successors
                    .iter()
                    .filter(|&&to| !inside.contains(&to))
                    .unique()
                    .map(|&to| Exit { from, to }),
            );
            for &to in successors.iter().filter(|&&to| is_forward(from, to)) {
                waiting_for[to] -= 1;
                if waiting_for[to] == 0 {
                    ready.push(Reverse(places[to]));
                }
            }
        }
    }
    let [preheader, latch] = [false, true].map(|is_inside| {
        let found = nest
            .cfg
            .predecessors(header)
            .iter()
            .find(|&&from| inside.contains(&from) == is_inside);
        *found.expect("a header is reached from before its loop and from within")
    });
    CanonicalLoop {
        preheader,
        header,
        latch,
        blocks,
        exits,
        inner,
    }
}
