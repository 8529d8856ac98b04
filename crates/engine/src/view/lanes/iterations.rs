//! Matches the iterations of a run with those of the scalar loop.

use super::data::{Iteration, IterationKind};
use crate::Id;
use crate::interp::Execution;
use crate::vplan::{Plan, Stage};

pub fn list(scalar: &Execution, run: &Execution, plan: Option<&Plan>) -> Vec<Iteration> {
    let has_vector_loop = plan.is_some_and(|plan| plan.stage != Stage::Scalar);
    let mut iterations = Vec::new();
    for trips in run.trace.trips.chunk_by(|a, b| a.entry == b.entry) {
        let bound = |entry| scalar.trace.trips.partition_point(|trip| trip.entry < entry) as u32;
        let (mut first, end) = (bound(trips[0].entry), bound(trips[0].entry + 1));
        for (position, trip) in trips.iter().enumerate() {
            let count = trip.length.unwrap_or(trip.lanes).min(end.saturating_sub(first));
            let (kind, count) = match trip.is_vector {
                true if count < trip.lanes => (IterationKind::Tail, count),
                true => (IterationKind::Vector, count),
                false if has_vector_loop => (IterationKind::Epilogue, 1),
                false => (IterationKind::Scalar, 1),
            };
            // After an early exit, the scalar loop goes back to the iteration that takes it.
            if kind == IterationKind::Epilogue && run.result.is_ok() {
                first = first.min(end.saturating_sub((trips.len() - position) as u32));
            }
            iterations.push(Iteration { kind, first, count, lanes: trip.lanes });
            first += count;
        }
    }
    iterations
}

/// The position of the iteration that covers this one of the scalar loop, or else of the last.
pub fn covering(iterations: &[Iteration], wanted: u32) -> usize {
    iterations.iter().rposition(|iteration| iteration.first <= wanted).unwrap_or(0)
}

/// For each lane, the blocks that the scalar loop runs for it.
pub fn paths(scalar: &Execution, iteration: &Iteration) -> Vec<Vec<Id>> {
    let path = |lane| {
        let trip = scalar.trace.trips.get((iteration.first + lane) as usize).filter(|_| lane < iteration.count);
        trip.into_iter().flat_map(|trip| &trip.path).map(|&block| block.into()).collect()
    };
    (0..iteration.lanes).map(path).collect()
}
