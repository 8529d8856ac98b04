//! The inputs that a loop is checked on. They are in an order in which the first few already differ in every way.

use itertools::Itertools;

use crate::interp::{DataPreset, Inputs, InputsMaker, SignallingNan, Subject};
use crate::ir::{InstId, Lanes, Op};

const ROUNDS: usize = 3;
const SIGNALLING_CASES: u32 = 8;
const COLLIDING_CASES: u32 = 12;

/// `step` is VF × UF.
pub fn cases(subject: Subject, maker: &InputsMaker, step: Lanes) -> Vec<Inputs> {
    let vscale_of = |seed: u32| step.scalable.then_some([1, 4, 2, 1, 2][seed as usize % 5]);
    let lanes_of = |seed| step.min * vscale_of(seed).unwrap_or(1);
    let rounds = (0..ROUNDS * trip_counts(subject, 1).len()).map(|case| {
        let seed = case as u32;
        let counts = trip_counts(subject, lanes_of(case as u32));
        let preset = if case % 4 == 3 {
            DataPreset::ALL[1 + case / 4 % 4]
        } else {
            DataPreset::Random
        };
        // Each round pairs the counts with other presets and scales.
        let trip_count = Some(counts[(case + case / counts.len()) % counts.len()]);
        Inputs {
            seed,
            preset,
            trip_count,
            extremes: case % 3 == 2,
            vscale: vscale_of(seed),
            ..Inputs::default()
        }
    });
    let overlapping = maker
        .overlaps(step.min)
        .into_iter()
        .zip(0..)
        .map(|(overlap, seed)| Inputs {
            seed,
            trip_count: Some(4 * step.min + 3),
            overlap: Some(overlap),
            ..Inputs::default()
        });
    rounds.interleave(overlapping).collect()
}

/// Inputs with signalling NaNs, if the loop has a call that could tell them from quiet ones.
pub fn signalling_cases(
    Subject {
        function, shape, ..
    }: Subject,
    step: Lanes,
    rule: SignallingNan,
) -> Vec<Inputs> {
    let mut insts = shape
        .blocks
        .iter()
        .flat_map(|&block| &function[block].insts)
        .map(|&inst| &function[inst]);
    let calls_on_floats = insts.any(|inst| matches!(inst.op, Op::Call(_)) && inst.ty.is_float());
    let case = |seed| Inputs {
        seed,
        trip_count: Some((2 + seed % 2) * step.min + seed % 3),
        signalling_nans: Some(rule),
        ..Inputs::default()
    };
    (0..SIGNALLING_CASES)
        .filter(|_| calls_on_floats)
        .map(case)
        .collect()
}

/// Inputs that try to make one iteration touch what another one stores, though the source promises that none does.
pub fn attacks(maker: &InputsMaker, step: Lanes) -> Vec<Inputs> {
    let usual = |seed| Inputs {
        seed,
        trip_count: Some(2 * step.min + 3),
        ..Inputs::default()
    };
    let colliding = (0..COLLIDING_CASES).map(|seed| Inputs {
        collides: true,
        ..usual(seed)
    });
    let overlaps = maker
        .overlaps_against_promise(step.min)
        .into_iter()
        .zip(0..);
    let overlapping = overlaps.map(|(overlap, seed)| Inputs {
        overlap: Some(overlap),
        ..usual(seed)
    });
    colliding.interleave(overlapping).collect()
}

/// Counts around multiples of `lanes`, and those at which a narrow counter wraps.
fn trip_counts(
    Subject {
        function, shape, ..
    }: Subject,
    lanes: u32,
) -> Vec<u32> {
    let half = lanes / 2;
    let around = [
        2 * lanes + 3,
        3 * lanes,
        2 * lanes - 1,
        1,
        lanes + 1,
        4 * lanes + half + 1,
        lanes,
        lanes - 1,
    ];
    let others = [2 * lanes, 2, 2 * lanes + 1, lanes + half, 0, 6 * lanes - 2];
    let is_narrow = |phi: InstId| {
        function[phi]
            .ty
            .int_bits()
            .is_some_and(|bits| (2..=8).contains(&bits))
    };
    let wrapping = [256, 255, 257, 129]
        .into_iter()
        .filter(|_| function.phis(shape.header).any(is_narrow));
    around.into_iter().chain(wrapping).chain(others).collect()
}
