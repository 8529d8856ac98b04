//! Ties lines of C to what is drawn, in both directions. Instructions have lines; blocks and masks get theirs here.

use std::collections::BTreeSet;

use vplan_engine::data::Block;
use vplan_engine::{Frame, Id};

/// The instructions and recipes of the line, the blocks that hold them, the masks that its branches make, and the
/// masks that it runs under.
pub fn from_c_line(frame: &Frame, line: u32) -> BTreeSet<Id> {
    let mut ids = frame.at_c_line(line);
    let holders = blocks(frame).filter(|block| contents(block).any(|id| ids.contains(&id)));
    let holders: Vec<_> = holders.map(|block| block.id).collect();
    ids.extend(holders);
    let masks = frame.masks.iter().filter(|mask| {
        mask.branches
            .iter()
            .chain(&mask.guards)
            .chain(&mask.blocks)
            .any(|id| ids.contains(id))
    });
    let masks: Vec<_> = masks.map(|mask| mask.value).collect();
    ids.extend(masks);
    ids
}

/// The lines of these things, where a block stands for all that is in it, and a mask that joins others for the branches
/// behind those.
pub fn c_lines_of(frame: &Frame, ids: &BTreeSet<Id>) -> BTreeSet<u32> {
    let mut ids = ids.clone();
    for mask in frame.masks.iter().rev() {
        if ids.contains(&mask.value) {
            ids.extend(if mask.branches.is_empty() {
                &mask.inputs
            } else {
                &mask.branches
            });
        }
    }
    let held = blocks(frame)
        .filter(|block| ids.contains(&block.id))
        .flat_map(contents);
    ids.iter()
        .copied()
        .chain(held)
        .filter_map(|id| frame.entities.get(&id)?.c_line)
        .collect()
}

fn blocks(frame: &Frame) -> impl Iterator<Item = &Block> {
    frame
        .plan
        .iter()
        .chain([&frame.scalar])
        .flat_map(|graph| &graph.blocks)
        .filter(|block| block.in_loop)
}

fn contents(block: &Block) -> impl Iterator<Item = Id> {
    block.lines.iter().filter_map(|line| line.id)
}
