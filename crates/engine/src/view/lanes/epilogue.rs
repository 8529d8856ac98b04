//! The vector epilogue. No step has a plan of it, so its iterations are read from a run of the emitted IR.

use super::data::{Iteration, IterationKind};
use crate::interp::{Execution, Snapshot};

/// Whether the plan's loop stops where that of the emitted IR does, so that the same epilogue follows both.
pub fn follows(planned: &[Iteration], emitted: &[Iteration]) -> bool {
    let is_main = |it: &&Iteration| matches!(it.kind, IterationKind::Vector | IterationKind::Tail);
    let has_run = emitted
        .iter()
        .any(|it| it.kind == IterationKind::VectorEpilogue);
    let span = |it: &Iteration| (it.first, it.count);
    has_run
        && planned
            .iter()
            .filter(is_main)
            .map(span)
            .eq(emitted.iter().filter(is_main).map(span))
}

/// The operations of a run that come after its main vector loop.
pub fn operations(run: &Execution) -> u64 {
    run.trace
        .trips
        .iter()
        .filter(|trip| !trip.is_vector || trip.is_epilogue)
        .map(|trip| trip.operations)
        .sum()
}

/// Makes one snapshot of `lanes` lanes out of those of consecutive scalar iterations.
pub fn side_by_side(scalar_iterations: impl Iterator<Item = Snapshot>, lanes: u32) -> Snapshot {
    let mut joined = Snapshot::default();
    for (lane, snapshot) in (0..).zip(scalar_iterations) {
        for (actor, mut value) in snapshot.values {
            let all = joined
                .values
                .entry(actor)
                .or_insert_with(|| vec![None; lanes as usize]);
            all[lane as usize] = value.pop().flatten();
        }
        for mut touch in snapshot.touches {
            touch.site.lane = Some(lane);
            joined.touches.push(touch);
        }
        joined.memory = snapshot.memory;
    }
    joined
}
