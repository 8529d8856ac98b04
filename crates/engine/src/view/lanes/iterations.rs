//! Matches the iterations of a run with those of the scalar loop.

use super::data::{Iteration, IterationKind};
use crate::Id;
use crate::interp::{Execution, Trip};

/// One for each trip of `run`. `has_vector_loop` is about its code, whether or not that loop ran.
pub fn list(scalar: &Execution, run: &Execution, has_vector_loop: bool) -> Vec<Iteration> {
    let are_whole = scalar.result.is_ok() && run.result.is_ok();
    let mut iterations: Vec<Iteration> = Vec::new();
    for trips in run.trace.trips.chunk_by(|a, b| a.entry == b.entry) {
        let start_of = |entry| {
            scalar
                .trace
                .trips
                .partition_point(|trip| trip.entry < entry) as u32
        };
        let end = start_of(trips[0].entry + 1);
        let mut first = start_of(trips[0].entry);
        for (position, (trip, at_least)) in trips.iter().zip(least_remaining(trips)).enumerate() {
            let goes_back = are_whole
                && position > 0
                && !trip.is_main_vector()
                && end.saturating_sub(at_least) < first;
            if let Some(left) = iterations
                .last_mut()
                .filter(|last| goes_back && last.kind.is_vector())
            {
                left.leaves_early();
                first = end.saturating_sub(at_least);
            }
            let covered = trip
                .length
                .unwrap_or(trip.lanes)
                .min(end.saturating_sub(first));
            let kind = match trip.is_vector {
                true if trip.is_epilogue => IterationKind::VectorEpilogue,
                true if covered < trip.lanes => IterationKind::Tail,
                true => IterationKind::Vector,
                false if has_vector_loop => IterationKind::Epilogue,
                false => IterationKind::Scalar,
            };
            let count = if trip.is_vector { covered } else { 1 };
            let repeat = iterations
                .last()
                .filter(|last| last.first == first)
                .map_or(0, |last| last.repeat + 1);
            iterations.push(Iteration {
                kind,
                first,
                repeat,
                count,
                lanes: trip.lanes,
                leaving_lane: None,
            });
            first += count;
        }
    }
    iterations
}

/// For each trip, how many scalar iterations it and those after it cover at least. The last trip of a vector loop may
/// find an early exit and cover none, because the loop that follows goes back to take that exit.
fn least_remaining(trips: &[Trip]) -> Vec<u32> {
    let mut remaining = vec![0; trips.len() + 1];
    for (position, trip) in trips.iter().enumerate().rev() {
        let is_same_loop = |next: &Trip| next.is_vector && next.is_epilogue == trip.is_epilogue;
        let is_whole = !trip.is_vector || trips.get(position + 1).is_some_and(is_same_loop);
        let covered = if is_whole {
            trip.length.unwrap_or(trip.lanes)
        } else {
            0
        };
        remaining[position] = remaining[position + 1] + covered;
    }
    remaining
}

impl Iteration {
    /// Its last scalar iteration is the one that leaves. The lanes after that are no tail: the vector ran them too.
    fn leaves_early(&mut self) {
        self.leaving_lane = self.count.checked_sub(1);
        if self.kind == IterationKind::Tail {
            self.kind = IterationKind::Vector;
        }
    }
}

/// The position of the iteration that covers this one of the scalar loop, or else of the last.
pub fn covering(iterations: &[Iteration], wanted: u32) -> usize {
    position(iterations, wanted, 0)
}

/// See [`Run::position`](super::data::Run::position).
pub fn position(iterations: &[Iteration], wanted: u32, repeat: u32) -> usize {
    iterations
        .iter()
        .rposition(|it| it.first <= wanted && it.repeat <= repeat)
        .unwrap_or(0)
}

/// The trips of the scalar loop that an iteration's lanes stand for.
pub fn trips<'a>(scalar: &'a Execution, iteration: &Iteration) -> &'a [Trip] {
    let from_first = scalar
        .trace
        .trips
        .get(iteration.first as usize..)
        .unwrap_or_default();
    &from_first[..from_first.len().min(iteration.count as usize)]
}

/// For each lane, the blocks that the scalar loop runs for it.
pub fn paths(scalar: &Execution, iteration: &Iteration) -> Vec<Vec<Id>> {
    let path = |trip: &Trip| trip.path.iter().map(|&block| block.into()).collect();
    let mut paths: Vec<_> = trips(scalar, iteration).iter().map(path).collect();
    paths.resize(iteration.lanes as usize, Vec::new());
    paths
}
