//! Runs the finished plan of each branch strategy on the same data, as the share of true lanes goes up.

use itertools::Itertools;

use super::data::{Sample, Strategy};
use super::observe;
use crate::interp::{
    self, Code, DataPreset, Execution, Inputs, InputsMaker, MAX_TRIP_COUNT, Subject,
};
use crate::ir::BlockId;
use crate::order::Order;
use crate::pipeline::Phase;
use crate::view::lanes::{FUEL, fuel_beside, operations};
use crate::view::subject;
use crate::vplan::Plan;
use crate::{BranchStyle, Options};

/// The shares to aim for. They are closer at the ends, where whole vectors start to agree.
const PERCENTAGES: [u32; 13] = [0, 4, 10, 20, 30, 40, 50, 60, 70, 80, 90, 96, 100];
/// Enough that chance does not shape the plot.
const VECTORS: u32 = 32;

/// `fork` is the block that branches on the condition which is varied.
pub fn measure(
    studied: &subject::Subject,
    subject: Subject,
    options: &Options,
    inputs: &Inputs,
    fork: Option<BlockId>,
) -> Vec<Strategy> {
    let plan_for = |&branches: &BranchStyle| {
        plan(
            studied,
            &Options {
                branches,
                ..options.clone()
            },
        )
    };
    let mut planned = BranchStyle::ALL.iter().map(plan_for).collect_vec();
    let maker = InputsMaker::new(subject, FUEL);
    let percentages = if fork.is_some() {
        &PERCENTAGES[..]
    } else {
        &PERCENTAGES[..1]
    };
    for (preset, &percent) in [DataPreset::Random, DataPreset::Sorted]
        .into_iter()
        .cartesian_product(percentages)
    {
        let world = maker.make(&long_run(
            subject,
            options,
            Inputs {
                preset,
                true_percent: Some(percent),
                ..inputs.clone()
            },
        ));
        let scalar = subject.run(Code::Scalar, &world, FUEL, None);
        let iterations = scalar.trace.trips.len();
        if scalar.result.is_err() || iterations == 0 {
            continue;
        }
        let true_share = fork.map_or(0.0, |fork| true_share(subject, &scalar, fork));
        for (strategy, plan) in &mut planned {
            let run = plan
                .as_ref()
                .map(|plan| subject.run(Code::Plan(plan), &world, fuel_beside(&scalar), None));
            let run = run.filter(|run| run.result.is_ok());
            let samples = if preset == DataPreset::Random {
                &mut strategy.random
            } else {
                &mut strategy.sorted
            };
            samples.extend(run.map(|run| Sample {
                true_share,
                iterations,
                operations: operations(&scalar, &run),
            }));
            samples.order_by(|a, b| a.true_share.total_cmp(&b.true_share));
        }
    }
    planned.into_iter().map(|(strategy, _)| strategy).collect()
}

fn plan(studied: &subject::Subject, options: &Options) -> (Strategy, Option<Plan>) {
    let mut branches = 0;
    let mut finished = None;
    let result = observe(studied, options, |checkpoint| {
        match (checkpoint.plan, checkpoint.step.phase) {
            (Some(plan), Phase::Mask) if checkpoint.sub_step.is_none() => {
                branches = plan.forks().len()
            }
            (Some(plan), Phase::Generate) if finished.is_none() => finished = Some(plan.clone()),
            _ => {}
        }
    });
    (
        Strategy {
            style: options.branches,
            branches,
            blockers: result.err().unwrap_or_default(),
            ..Strategy::default()
        },
        finished,
    )
}

/// Whole vectors and no tail, but no more than the fuel is sure to last for. Of the user's edits, those of arguments stay.
fn long_run(subject: Subject, options: &Options, mut inputs: Inputs) -> Inputs {
    let lanes = options.vf.unwrap_or(1)
        * options.uf.unwrap_or(1)
        * if options.scalable { inputs.scale() } else { 1 };
    let size: usize = subject
        .shape
        .blocks
        .iter()
        .map(|&block| subject.function[block].insts.len())
        .sum();
    let rounds = if subject.shape.inner.is_empty() {
        1
    } else {
        16
    };
    let affordable = (FUEL / 16 / (size as u64 * rounds)) as u32;
    inputs.trip_count = Some(lanes * (affordable.min(MAX_TRIP_COUNT) / lanes).clamp(1, VECTORS));
    inputs.edits.retain(|name, _| !name.contains('['));
    inputs
}

/// Data cannot always be made to give the share that was aimed for, so it is measured.
fn true_share(subject: Subject, scalar: &Execution, fork: BlockId) -> f64 {
    let trips = &scalar.trace.trips;
    let true_trips = trips
        .iter()
        .filter(|trip| interp::branch_outcome(subject.function, fork, &trip.path) == Some(true));
    true_trips.count() as f64 / trips.len() as f64
}
