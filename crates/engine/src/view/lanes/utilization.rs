//! How many lanes do useful work. It is measured on the scalar loop's paths, so it is the same in every step.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use super::data::{BlockUtilization, Iteration, IterationKind, Utilization, VfUtilization};
use super::iterations;
use crate::interp::{Execution, Subject, Trip};
use crate::ir::BlockId;
use crate::order::Ordered;
use crate::vplan::Tail;

const VFS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];

/// How a run puts its iterations into vectors.
#[derive(Clone, Copy)]
pub struct Packing {
    /// With `vscale` counted in.
    pub vf: u32,
    pub uf: u32,
    pub tail: Tail,
    pub epilogue_vf: Option<u32>,
}

/// The iterations that a vector covers, and its lanes.
type Vector<'t> = (&'t [Trip], u32);

/// Lanes, summed over all the times that a vector runs a block.
#[derive(Clone, Copy, Default)]
struct Tally {
    active: u64,
    /// Of the times that at least one lane was on.
    occupied: u64,
    total: u64,
}

pub fn measure(
    subject: Subject,
    scalar: &Execution,
    all: &[Iteration],
    packing: Packing,
) -> Utilization {
    let vectors = all.iter().filter(|it| it.kind.is_vector());
    let tallies = tally(
        subject,
        vectors.map(|it| (iterations::trips(scalar, it), it.lanes)),
    );
    let block = |&block: &BlockId| {
        let Tally { active, total, .. } = tallies[block];
        BlockUtilization {
            id: block.into(),
            name: subject.function[block].name.to_string(),
            active,
            total,
        }
    };

    // The vector that finds an early exit runs all its lanes, as that of a folded tail does.
    let leaves_early = all.iter().any(|it| it.leaving_lane.is_some());
    let tail = if leaves_early {
        Tail::Folded
    } else {
        packing.tail
    };
    let tally_at = |vf| {
        let entries = scalar.trace.trips.chunk_by(|a, b| a.entry == b.entry);
        tally(
            subject,
            entries.flat_map(|trips| {
                pack(
                    trips,
                    Packing {
                        vf,
                        tail,
                        ..packing
                    },
                )
            }),
        )
    };
    let own_vf = all
        .iter()
        .all(|it| it.kind != IterationKind::Scalar)
        .then_some(packing.vf);
    let point = |vf| {
        let tallies = if Some(vf) == own_vf {
            &tallies
        } else {
            &tally_at(vf)
        };
        let linearized = share(subject, tallies, |tally| tally.total)?;
        Some(VfUtilization {
            vf,
            linearized,
            skipping_empty: share(subject, tallies, |tally| tally.occupied)?,
        })
    };
    let vfs = VFS.into_iter().chain(own_vf).ordered().dedup();
    Utilization {
        blocks: subject.shape.blocks.iter().map(block).collect(),
        overall: share(subject, &tallies, |tally| tally.total),
        by_vf: vfs.filter_map(point).collect(),
        vf: own_vf,
        uf: packing.uf,
    }
}

/// For the loop, without a run of the vector code.
pub fn overall(subject: Subject, scalar: &Execution, packing: Packing) -> Option<f64> {
    let entries = scalar.trace.trips.chunk_by(|a, b| a.entry == b.entry);
    let tallies = tally(subject, entries.flat_map(|trips| pack(trips, packing)));
    share(subject, &tallies, |tally| tally.total)
}

/// The vectors that one entry into the loop would take.
fn pack(trips: &[Trip], packing: Packing) -> Vec<Vector<'_>> {
    let lanes = packing.vf * packing.uf;
    let mut left = match packing.tail {
        Tail::Folded => {
            return trips
                .chunks(lanes as usize)
                .map(|trips| (trips, lanes))
                .collect();
        }
        Tail::Epilogue => trips,
        Tail::RequiredEpilogue => &trips[..trips.len() - 1],
    };
    let mut vectors = Vec::new();
    for lanes in std::iter::once(lanes).chain(packing.epilogue_vf) {
        let whole = left.chunks_exact(lanes as usize);
        left = whole.remainder();
        vectors.extend(whole.map(|trips| (trips, lanes)));
    }
    vectors
}

fn tally<'t>(
    subject: Subject,
    vectors: impl Iterator<Item = Vector<'t>>,
) -> SecondaryMap<BlockId, Tally> {
    let mut tallies = SecondaryMap::<_, Tally>::new();
    for (trips, lanes) in vectors {
        // A vector goes round an inner loop as often as its slowest lane.
        let mut rounds = SecondaryMap::<_, u64>::new();
        for (block, visits) in trips
            .iter()
            .flat_map(|trip| trip.path.iter().copied().counts())
        {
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

fn share(
    subject: Subject,
    tallies: &SecondaryMap<BlockId, Tally>,
    of: fn(Tally) -> u64,
) -> Option<f64> {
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
