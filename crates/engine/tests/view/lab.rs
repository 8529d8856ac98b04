//! The masking lab's figures.

use vplan_engine::data::Fork;
use vplan_engine::lab::{Lab, Sample};
use vplan_engine::lanes::{DataPreset, Inputs, Lane, RunRequest};
use vplan_engine::{BranchStyle, Exploration, Request};

use crate::{frame_at, request};

fn lab(request: &Request) -> Lab {
    Exploration::new(request).lab(&Inputs::default()).unwrap()
}

#[test]
fn masks_on_operations_stand_in_the_way_of_cse() {
    let counts = |it: &vplan_engine::lab::Representation| {
        (
            it.operations,
            it.mask_operations,
            it.masked_operations,
            it.count_rewrites(true),
            it.count_rewrites(false),
        )
    };
    let representations = lab(&request("common-sum")).representations;
    assert_eq!(
        representations.iter().map(counts).collect::<Vec<_>>(),
        [(13, 0, 2, 1, 0), (14, 0, 6, 0, 1), (26, 12, 0, 0, 1)]
    );
    assert_eq!(
        representations[0].rewrites[0].to_string(),
        "ir<%add6> is the same as ir<%add>."
    );
}

#[test]
fn a_forced_combination_is_a_loss_in_every_representation() {
    let mut request = request("negations");
    let refused = lab(&request);
    request.options.force_combine = true;
    for (before, after) in refused
        .representations
        .iter()
        .zip(lab(&request).representations)
    {
        assert!(after.operations > before.operations, "{:?}", after.style);
        assert_eq!(after.count_rewrites(true), before.count_rewrites(true) + 1);
    }
}

#[test]
fn skipping_pays_where_whole_vectors_are_off() {
    let [linearize, _, skip] = &lab(&request("skip-empty")).strategies[..] else {
        panic!()
    };
    let operations = |sample: &Sample| sample.operations.plan;
    assert!(
        linearize
            .random
            .iter()
            .chain(&linearize.sorted)
            .all(|it| operations(it) == operations(&linearize.random[0]))
    );
    assert_eq!((linearize.branches, skip.branches), (0, 1));
    assert!(skip.sorted.len() > 10 && skip.sorted.is_sorted_by_key(operations));
    for sample in &skip.sorted {
        let false_iterations =
            ((1.0 - sample.true_share) * sample.iterations as f64).round() as u64;
        assert_eq!(sample.operations.skipped_blocks, false_iterations / 4);
    }
    assert!(operations(&skip.sorted[6]) < operations(&linearize.sorted[6]));
    assert!(operations(&skip.random[6]) > operations(&linearize.random[6]));
}

#[test]
fn the_share_that_is_varied_is_not_that_of_a_uniform_condition() {
    let request = request("uniform-branch");
    let lab = lab(&request);
    assert_eq!(
        frame_at(request, None).entities[&lab.condition.unwrap()].name,
        "%cmp3"
    );
    assert_eq!(
        lab.strategies
            .iter()
            .map(|it| it.branches)
            .collect::<Vec<_>>(),
        [0, 1, 2]
    );
    let sorted = &lab.strategies[1].sorted;
    assert!(
        sorted[0].true_share == 0.0 && sorted[sorted.len() - 1].true_share > 0.9,
        "{sorted:?}"
    );
}

#[test]
fn a_loop_without_branches_has_one_run_and_a_declined_one_no_lab() {
    let lab = lab(&request("no-branches"));
    assert!(lab.condition.is_none() && lab.strategies.iter().all(|it| it.random.len() == 1));
    assert_eq!(
        Exploration::new(&request("loop-carried")).lab(&Inputs::default()),
        None
    );
}

#[test]
fn uniformity_is_shown_where_branches_are_kept() {
    let mut request = request("uniform-branch");
    let forks = frame_at(request.clone(), Some("uniformity"))
        .uniformity
        .unwrap()
        .forks;
    assert_eq!(
        forks.into_values().collect::<Vec<_>>(),
        [Fork::Kept, Fork::Divergent]
    );
    request.options.branches = BranchStyle::Linearize;
    assert_eq!(frame_at(request, Some("uniformity")).uniformity, None);
}

#[test]
fn a_run_counts_the_skips_of_each_block() {
    let mut run = RunRequest::default();
    run.inputs.preset = DataPreset::AllFalse;
    run.inputs.trip_count = Some(20);
    let run = Exploration::new(&request("skip-empty"))
        .run(Some("skip-empty"), &run)
        .unwrap();
    assert_eq!(
        (
            run.skips.into_values().collect::<Vec<_>>(),
            run.operations.skipped_blocks
        ),
        (vec![5], 5)
    );
}

#[test]
fn lanes_leave_an_inner_loop_and_never_come_back() {
    let request = request("mandelbrot");
    let frame = frame_at(request.clone(), None);
    let body = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == "while.body")
        .unwrap();
    let exploration = Exploration::new(&request);
    let mask = body.mask.as_ref().unwrap().value.unwrap();
    let lanes_left = [Some(0), Some(1), Some(2), Some(3), None].map(|round| {
        let mut run = RunRequest::default();
        run.round = round;
        exploration.run(None, &run).unwrap().values[&mask]
            .iter()
            .filter(|&lane| *lane == Lane::Bit(true))
            .count()
    });
    assert!(
        lanes_left.is_sorted_by(|a, b| a >= b) && (lanes_left[0], lanes_left[4]) == (8, 0),
        "{lanes_left:?}"
    );
    assert!(lanes_left[1] > 0 && lanes_left[3] < 8);
}
