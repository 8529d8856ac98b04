//! Where new blocks are printed. They are all put in at once, since to find one place takes a pass over the function.

use rustc_hash::FxHashMap;

use super::Editor;
use crate::ir::BlockId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Before(BlockId),
    After(BlockId),
    End,
}

pub(super) type NewBlocks = FxHashMap<Place, Vec<BlockId>>;

impl Editor<'_, '_> {
    /// Says whether there were any.
    pub(super) fn lay_out_new_blocks(&mut self) -> bool {
        let new = std::mem::take(&mut self.new_blocks);
        if new.is_empty() {
            return false;
        }
        let at = |place| new.get(&place).into_iter().flatten().copied();
        let mut layout = Vec::with_capacity(self.function.blocks.len());
        for &block in &self.function.layout {
            layout.extend(at(Place::Before(block)));
            layout.push(block);
            layout.extend(at(Place::After(block)).rev());
        }
        layout.extend(at(Place::End));
        self.function.to_mut().layout = layout;
        true
    }
}
