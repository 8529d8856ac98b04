//! The inputs that a loop is checked on. They are in an order in which the first few already differ in every way.

use itertools::Itertools;

use crate::interp::{DataPreset, Inputs, InputsMaker, Subject};
use crate::ir::{InstId, Lanes};

const ROUNDS: usize = 3;

/// `step` is VF × UF.
pub fn cases(subject: Subject, maker: &InputsMaker, step: Lanes) -> Vec<Inputs> {
    let vscale_of = |seed: u32| step.scalable.then_some([1, 2, 1, 4, 2][seed as usize % 5]);
    let lanes_of = |seed| step.min * vscale_of(seed).unwrap_or(1);
    let rounds = (0..ROUNDS * trip_counts(subject, 1).len()).map(|case| {
        let (seed, counts) = (case as u32, trip_counts(subject, lanes_of(case as u32)));
        let preset = if case % 4 == 3 { DataPreset::ALL[1 + case / 4 % 4] } else { DataPreset::Random };
        // Each round pairs the counts with other presets and scales.
        let trip_count = Some(counts[(case + case / counts.len()) % counts.len()]);
        Inputs { seed, preset, trip_count, extremes: case % 3 == 2, vscale: vscale_of(seed), ..Inputs::default() }
    });
    let overlapping = maker.overlaps(step.min).into_iter().zip(0..).map(|(overlap, seed)| Inputs {
        seed,
        trip_count: Some(4 * step.min + 3),
        overlap: Some(overlap),
        ..Inputs::default()
    });
    rounds.interleave(overlapping).collect()
}

/// Counts around multiples of `lanes`, and those at which a narrow counter wraps.
fn trip_counts(Subject { function, shape, .. }: Subject, lanes: u32) -> Vec<u32> {
    let half = lanes / 2;
    let around = [2 * lanes + 3, 3 * lanes, 2 * lanes - 1, 1, lanes + 1, 4 * lanes + half + 1, lanes, lanes - 1];
    let others = [2 * lanes, 2, 2 * lanes + 1, lanes + half, 0, 6 * lanes - 2];
    let is_narrow = |phi: InstId| function[phi].ty.int_bits().is_some_and(|bits| (2..=8).contains(&bits));
    let wrapping = [256, 255, 257, 129].into_iter().filter(|_| function.phis(shape.header).any(is_narrow));
    around.into_iter().chain(wrapping).chain(others).collect()
}
