//! Proves that the tests before the loop can pass, by finding a *witness*: inputs on which they do.
//!
//! ```text
//! g[3*i + 3] = x;        The two ranges are apart only if n <= 3, and then no vector is filled.
//! g[i] = y;              Code behind such a test would be "vectorized", and never run.
//! ```
//!
//! A witness passes every test, takes the branches that lead to the loop, and gives it a whole vector to run.

mod circuit;
mod search;

use std::iter::successors;

use self::circuit::{Circuit, Wire};
use self::search::{Requirement, can_meet};
use super::body::Body;
use super::{Assumption, OverlapCheck, OverlapTest, TripCount};
use crate::ir::Op;
use crate::options::Options;

/// Tests that let no more iterations than this through are not worth making.
const FEWEST_LANES: u32 = 4;
/// How many dominators of the loop are searched for the branches that lead to it.
const MAX_DOMINATORS: usize = 16;

pub(super) enum Outlook {
    /// The tests pass for some input with this many lanes. `None` is as many as the loop can fill.
    Passes(Option<u32>),
    /// No witness was found. The number counts through the assumptions, and then through the overlap checks.
    FailsAt(usize),
}

/// One test before the loop.
enum Test {
    FailsIf(Wire),
    Distance { bytes: Wire, bytes_per_lane: u64 },
}

struct Problem<'a> {
    circuit: Circuit<'a>,
    guards: Vec<Requirement>,
    /// `None` if no way was found to make the loop run long, with or without tests.
    backedge_taken: Option<Wire>,
    max_backedge_taken: u128,
}

pub(super) fn outlook(
    body: &Body,
    count: &TripCount,
    assumptions: &[Assumption],
    checks: &[OverlapCheck],
) -> Outlook {
    if assumptions.is_empty() && checks.is_empty() {
        return Outlook::Passes(None);
    }
    let mut circuit = Circuit::new(body);
    let mut tests: Vec<_> = assumptions
        .iter()
        .map(|it| Test::FailsIf(circuit.expression(&it.fails_if)))
        .collect();
    tests.extend(checks.iter().map(|check| match check.test {
        OverlapTest::Ranges { ref fails_if } => Test::FailsIf(circuit.expression(fails_if)),
        OverlapTest::Distance {
            ref bytes,
            bytes_per_lane,
        } => Test::Distance {
            bytes: circuit.expression(bytes),
            bytes_per_lane,
        },
    }));
    let backedge_taken = Some(circuit.expression(&count.backedge_taken));
    let guards = guards(body, &mut circuit);
    let mut problem = Problem {
        circuit,
        guards,
        backedge_taken,
        max_backedge_taken: count.max_backedge_taken,
    };

    let iterations = count
        .max_backedge_taken
        .saturating_add(1)
        .min(Options::MAX_LANES.into()) as u32;
    let most = iterations.next_power_of_two();
    if problem.passes(&tests, most) {
        return Outlook::Passes(None);
    }
    let fewest = FEWEST_LANES.min(1 << iterations.ilog2());
    let most_to_try = if problem.relax(fewest) {
        most
    } else {
        most / 2
    };
    // A search that fails spends its whole budget, so the lanes grow until the first one does.
    let doubled = successors(Some(fewest), |lanes| Some(lanes * 2));
    match doubled
        .take_while(|&lanes| lanes <= most_to_try && problem.passes(&tests, lanes))
        .last()
    {
        Some(lanes) => Outlook::Passes(Some(lanes).filter(|&lanes| lanes < most)),
        None => {
            let fails_alone = |test| !problem.passes(std::slice::from_ref(test), fewest);
            Outlook::FailsAt(tests.iter().position(fails_alone).unwrap_or(0))
        }
    }
}

impl Problem<'_> {
    /// Drops what cannot be had without the tests either, since that is not their fault. Tells whether it had to.
    fn relax(&mut self, lanes: u32) -> bool {
        if self.passes(&[], lanes) {
            return false;
        }
        self.guards.clear();
        if !self.passes(&[], lanes) {
            self.backedge_taken = None;
        }
        true
    }

    fn passes(&self, tests: &[Test], lanes: u32) -> bool {
        let mut requirements = self.guards.clone();
        // One iteration more than a vector, since the scalar loop may have to run the last.
        let backedges = self.max_backedge_taken.min(lanes.into());
        requirements.extend(
            self.backedge_taken
                .map(|count| Requirement::at_least(count, backedges)),
        );
        requirements.extend(tests.iter().map(|test| match *test {
            Test::FailsIf(condition) => Requirement::is(condition, false),
            Test::Distance {
                bytes,
                bytes_per_lane,
            } => Requirement::at_least(bytes, u128::from(lanes) * u128::from(bytes_per_lane)),
        }));
        can_meet(&self.circuit, &requirements, lanes)
    }
}

/// The conditions of the branches on the way to the loop.
fn guards(body: &Body, circuit: &mut Circuit) -> Vec<Requirement> {
    let dominators = successors(Some(body.shape.preheader), |&block| {
        body.dominators.idom(block)
    });
    let guard = |block| {
        let &[from] = body.cfg.predecessors(block) else {
            return None;
        };
        let branch = &body.function[body.function.terminator(from)];
        let decides = branch.op == Op::CondBr && branch.blocks[0] != branch.blocks[1];
        decides.then(|| {
            Requirement::is(
                circuit.value(&branch.operands[0]),
                branch.blocks[0] == block,
            )
        })
    };
    dominators.take(MAX_DOMINATORS).filter_map(guard).collect()
}
