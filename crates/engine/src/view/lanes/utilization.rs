//! How many lanes do useful work. It is measured on the scalar loop's paths, so it is the same in every step.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use super::data::{BlockUtilization, Iteration, IterationKind, Utilization, VfUtilization};
use crate::interp::{Execution, Subject, Trip};
use crate::ir::BlockId;

const VFS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];

/// Lanes, summed over all the times that a vector runs a block.
#[derive(Clone, Copy, Default)]
struct Tally {
    active: u64,
    /// Of the times that at least one lane was on.
    occupied: u64,
    total: u64,
}

/// `plotted` is a longer run of the scalar loop.
pub fn measure(subject: Subject, scalar: &Execution, iterations: &[Iteration], plotted: &Execution) -> Utilization {
    let vectors = iterations.iter().filter(|it| matches!(it.kind, IterationKind::Vector | IterationKind::Tail));
    let trips = |it: &Iteration| scalar.trace.trips.get(it.first as usize..(it.first + it.count) as usize);
    let tallies = tally(subject, vectors.filter_map(|it| Some((trips(it)?, it.lanes))));
    let block = |&block: &BlockId| {
        let (name, Tally { active, total, .. }) = (subject.function[block].name.to_string(), tallies[block]);
        BlockUtilization { id: block.into(), name, active, total }
    };
    let at_vf = |vf: u32| {
        let entries = plotted.trace.trips.chunk_by(|a, b| a.entry == b.entry);
        let tallies = tally(subject, entries.flat_map(|trips| trips.chunks(vf as usize)).map(|trips| (trips, vf)));
        let linearized = share(subject, &tallies, |tally| tally.total)?;
        Some(VfUtilization { vf, linearized, skipping_empty: share(subject, &tallies, |tally| tally.occupied)? })
    };
    Utilization {
        blocks: subject.shape.blocks.iter().map(block).collect(),
        overall: share(subject, &tallies, |tally| tally.total),
        by_vf: VFS.into_iter().filter_map(at_vf).collect(),
    }
}

/// Each vector is the iterations that it covers, and its lanes.
fn tally<'t>(subject: Subject, vectors: impl Iterator<Item = (&'t [Trip], u32)>) -> SecondaryMap<BlockId, Tally> {
    let mut tallies = SecondaryMap::<_, Tally>::new();
    for (trips, lanes) in vectors {
        // A vector goes round an inner loop as often as its slowest lane.
        let mut rounds = SecondaryMap::<_, u64>::new();
        for (block, visits) in trips.iter().flat_map(|trip| trip.path.iter().copied().counts()) {
            tallies[block].active += visits as u64;
            rounds[block] = rounds[block].max(visits as u64);
        }
        for &block in &subject.shape.blocks {
            tallies[block].occupied += rounds[block] * u64::from(lanes);
            tallies[block].total += rounds[block].max(1) * u64::from(lanes);
        }
    }
    tallies
}

fn share(subject: Subject, tallies: &SecondaryMap<BlockId, Tally>, of: fn(Tally) -> u64) -> Option<f64> {
    let weighed = |lanes: fn(Tally) -> u64| -> u64 {
        subject
            .shape
            .blocks
            .iter()
            .map(|&block| lanes(tallies[block]) * subject.function[block].insts.len() as u64)
            .sum()
    };
    (weighed(of) > 0).then(|| weighed(|tally| tally.active) as f64 / weighed(of) as f64)
}
