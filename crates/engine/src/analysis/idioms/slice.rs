//! What it takes to compute a value for all lanes, ahead of its place in the loop.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::analysis::legality::early_exits;
use crate::analysis::{Evolution, ScalarLoop};
use crate::ir::{BlockId, InstId, Value};

/// The steps that move a slice call themselves for each operand, and WebAssembly's stack is small.
const MAX_SIZE: usize = 256;

/// `seeds`, their operands, the branches that decide their phis, and so on. A value that is carried from the
/// iteration before needs all that its next value does, unless it is an induction. `None` if that is too much.
pub fn slice(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    seeds: Vec<InstId>,
) -> Option<FxHashSet<InstId>> {
    let function = scalar.function;
    let mut found = FxHashSet::default();
    let mut pending = seeds;
    while let Some(id) = pending.pop() {
        let is_induction = evolution.inductions.iter().any(|it| it.phi == id);
        if !scalar.contains(id) || is_induction || !found.insert(id) {
            continue;
        }
        if found.len() > MAX_SIZE {
            return None;
        }
        let block = scalar.cfg.block_of(id);
        let is_branch = function[id].op.is_terminator();
        let is_join = function[id].is_phi() && block != scalar.shape.header;
        if is_join || (is_branch && !evolution.unconditional.contains(&block)) {
            pending.extend(branches_into(scalar, block));
        }
        if !is_branch || picks_a_way(scalar, block) {
            pending.extend(function[id].operands.iter().filter_map(Value::as_inst));
        }
    }
    Some(found)
}

/// What tells whether a lane takes an early exit.
pub fn of_exits(scalar: &ScalarLoop, evolution: &Evolution) -> Option<FxHashSet<InstId>> {
    let function = scalar.function;
    let branches = early_exits(scalar, evolution).map(|exit| function.terminator(exit.from));
    let with_condition = |branch: InstId| [Some(branch), function[branch].operands[0].as_inst()];
    let seeds = branches.flat_map(with_condition).flatten().collect();
    slice(scalar, evolution, seeds)
}

fn branches_into(scalar: &ScalarLoop, block: BlockId) -> Vec<InstId> {
    let predecessors = scalar.cfg.predecessors(block).iter();
    predecessors
        .map(|&from| scalar.function.terminator(from))
        .collect()
}

/// Whether the lanes that stay in the loop may go different ways from `block`.
fn picks_a_way(scalar: &ScalarLoop, block: BlockId) -> bool {
    let function = scalar.function;
    let successors = function.successors(block).iter();
    let mut staying = successors.filter(|&&to| scalar.contains(function.terminator(to)));
    !staying.all_equal()
}
