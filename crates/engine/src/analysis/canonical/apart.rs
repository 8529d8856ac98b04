//! Gives many loops their canonical borders at once, in the time that one takes.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Editor, Nest};
use crate::analysis::{Blocker, Loop};
use crate::ir::{BlockId, Function};
use crate::limits::NEST_DEPTH;
use crate::order::Ordered;

/// Why a loop cannot be made canonical, by its header.
type Misshapen = FxHashMap<BlockId, Blocker>;

/// Of the loops with these headers, gives those that can be made canonical and are in no other such one. Afterwards
/// each has a preheader, one latch and exits of its own, through whose phis its values leave.
pub fn set_apart(
    function: &mut Cow<Function>,
    headers: &[BlockId],
) -> Result<(Vec<Loop>, Misshapen), Blocker> {
    let (outermost, misshapen) = Nest::without_members(function).outermost(function, headers);
    let find = |function: &Function| {
        let nest = Nest::without_members(function);
        let is_member = |natural: &Loop| outermost.contains(&natural.header);
        let members = nest.loops.iter().positions(is_member).collect();
        Nest { members, ..nest }
    };
    let mut silence = drop;
    let mut editor = Editor::new(function, &mut silence);
    let nest = find(editor.function);
    for member in nest.inside_out() {
        editor.cut_dead_entries(&nest, member);
    }
    editor.lay_out_new_blocks();
    editor.add_preheaders_and_latches(&find(editor.function));
    editor.lay_out_new_blocks();
    let nest = find(editor.function);
    for member in nest.inside_out() {
        editor.dedicate_exits(&nest.cfg, member);
    }
    editor.lay_out_new_blocks();
    let nest = find(editor.function);
    let members = nest.inside_out().collect_vec();
    editor.close_ssa(&nest.cfg, &members)?;
    Ok((members.into_iter().cloned().collect(), misshapen))
}

impl Nest {
    fn outermost(
        &self,
        function: &Function,
        headers: &[BlockId],
    ) -> (FxHashSet<BlockId>, Misshapen) {
        let loops = &self.loops;
        let outside_in = (0..loops.len()).ordered_by_key(|&index| loops[index].depth);
        let outside_in = outside_in.collect_vec();
        let mut heights = vec![0; loops.len()];
        for &index in outside_in.iter().rev() {
            if let Some(parent) = loops[index].parent {
                heights[parent] = heights[parent].max(heights[index] + 1);
            }
        }
        let wanted: FxHashSet<_> = headers.iter().collect();
        let mut is_covered = vec![false; loops.len()];
        let mut outermost = FxHashSet::default();
        let mut misshapen = Misshapen::default();
        for index in outside_in {
            let natural = &loops[index];
            is_covered[index] = natural.parent.is_some_and(|parent| is_covered[parent]);
            if is_covered[index] || !wanted.contains(&natural.header) {
                continue;
            }
            let flaw = match heights[index] {
                ..NEST_DEPTH => self.check_edges(function, natural).err(),
                _ => Some(Blocker::NestTooDeep(function.terminator(natural.header))),
            };
            is_covered[index] = flaw.is_none();
            match flaw {
                Some(blocker) => drop(misshapen.insert(natural.header, blocker)),
                None => drop(outermost.insert(natural.header)),
            }
        }
        (outermost, misshapen)
    }
}
