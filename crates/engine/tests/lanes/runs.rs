//! What the page is told about a run.

use vplan_engine::lanes::{DataPreset, IterationKind, Lane, Overlap, Run, RunRequest, VerdictKind};
use vplan_engine::{BranchStyle, Exploration, Id, Request, Safeguard, explore};

use crate::example;

fn run(request: &Request, change: impl FnOnce(&mut RunRequest)) -> Run {
    let mut request = request.clone();
    change(request.run.insert(RunRequest::default()));
    explore(&request).run.unwrap()
}

fn mask(run: &Run, formula: &str) -> Vec<bool> {
    let (id, _) = run
        .formulas
        .iter()
        .find(|(_, it)| it.simplified == formula)
        .unwrap_or_else(|| panic!("{:?}", run.formulas));
    run.values[id]
        .iter()
        .map(|lane| *lane == Lane::Bit(true))
        .collect()
}

fn cells(run: &Run, array: &str) -> Vec<i64> {
    let array = run.memory.iter().find(|it| it.name == array).unwrap();
    array
        .cells
        .iter()
        .filter_map(|cell| cell.initial.as_ref()?.parse().ok())
        .collect()
}

#[test]
fn masks_follow_the_data() {
    let run = run(&example("nested-ifs"), |_| {});
    let b = cells(&run, "b");
    let c = cells(&run, "c");
    let expected: Vec<_> = (0..8).map(|lane| c[lane] > 0 && b[lane] <= 1).collect();
    assert_eq!(mask(&run, "c[i] > 0 ∧ ¬(b[i] > 1)"), expected);
    assert_eq!(run.verdict.kind, VerdictKind::Same);
    assert!(
        run.utilization.blocks.iter().all(|block| block.active > 0),
        "each branch goes both ways"
    );
    let check = run.mask_check.unwrap();
    assert!(
        check.blocks >= 5 && check.undecided == 0 && check.failures.is_empty(),
        "{check:?}"
    );
    let kinds: Vec<_> = run.iterations.iter().map(|it| it.kind).collect();
    assert_eq!(
        kinds,
        [
            [IterationKind::Vector; 2].as_slice(),
            &[IterationKind::Epilogue; 3]
        ]
        .concat()
    );
    let on = mask_of_paths(&run.paths, run.utilization.blocks[1].id);
    assert_eq!(on, c[..8].iter().map(|&cell| cell > 0).collect::<Vec<_>>());
}

#[test]
fn masks_are_decided_where_branches_are_kept() {
    for name in [
        "uniform-branch",
        "skip-empty",
        "nested-ifs",
        "switch",
        "mandelbrot",
        "early-exit",
    ] {
        for branches in [BranchStyle::KeepUniform, BranchStyle::SkipEmpty] {
            let mut request = example(name);
            request.options.branches = branches;
            request.step = Some("linearize".into());
            let check = run(&request, |_| {}).mask_check.unwrap();
            assert!(
                check.blocks > 0 && check.undecided == 0 && check.failures.is_empty(),
                "{name} with {branches:?}: {check:?}"
            );
        }
    }
}

fn mask_of_paths(paths: &[Vec<Id>], block: Id) -> Vec<bool> {
    paths.iter().map(|path| path.contains(&block)).collect()
}

/// Permalinks hold only the seed.
#[test]
fn a_seed_keeps_its_data() {
    assert_eq!(
        cells(&run(&example("nested-ifs"), |_| {}), "c")[..8],
        [5, -3, 1, 2, 6, 0, 1, -7]
    );
}

#[test]
fn an_edit_flips_one_lane() {
    let request = example("nested-ifs");
    let before = run(&request, |_| {});
    let mut expected = mask(&before, "c[i] > 0");
    expected[2] = !expected[2];
    let edits = [
        ("c[2]", if expected[2] { " 5" } else { "−5" }),
        ("c[3]", "lots"),
        ("z[0]", "1"),
    ];
    let after = run(&request, |it| {
        it.inputs.edits = edits.map(|(name, text)| (name.into(), text.into())).into()
    });
    assert_eq!(mask(&after, "c[i] > 0"), expected);
    assert_eq!(cells(&after, "c")[3..], cells(&before, "c")[3..]);
    assert_eq!(
        after.rejected_edits.keys().collect::<Vec<_>>(),
        ["c[3]", "z[0]"]
    );
    let longer = run(&request, |it| {
        drop(it.inputs.edits.insert("n".into(), "25".into()))
    });
    assert_eq!(longer.iterations.iter().map(|it| it.count).sum::<u32>(), 25);
}

#[test]
fn presets_set_the_first_condition() {
    let outcomes = |preset| {
        cells(
            &run(&example("nested-ifs"), |it| it.inputs.preset = preset),
            "c",
        )
    };
    assert!(outcomes(DataPreset::AllTrue).iter().all(|&cell| cell > 0));
    assert!(outcomes(DataPreset::AllFalse).iter().all(|&cell| cell <= 0));
    assert!(
        outcomes(DataPreset::Alternating)
            .iter()
            .enumerate()
            .all(|(at, &cell)| (cell > 0) == (at % 2 == 0))
    );
    let sorted = outcomes(DataPreset::Sorted);
    assert!(
        sorted.is_sorted() && sorted[0] <= 0 && sorted[18] > 0,
        "{sorted:?}"
    );
}

#[test]
fn every_step_marks_what_is_written_and_what_is_skipped() {
    for name in ["nested-ifs", "guarded-store"] {
        let exploration = Exploration::new(&example(name));
        let mut request = RunRequest::default();
        request.inputs.preset = DataPreset::Alternating;
        let runs = exploration
            .overview()
            .timeline
            .iter()
            .filter(|step| step.changed && step.sub_step.is_none());
        for (step, run) in runs.map(|step| {
            (
                &step.name,
                exploration.run(Some(&step.key()), &request).unwrap(),
            )
        }) {
            assert_eq!(run.verdict.kind, VerdictKind::Same, "{step}");
            let marks = run
                .memory
                .iter()
                .flat_map(|it| &it.cells)
                .flat_map(|cell| cell.marks.iter().map(|mark| (cell.index, mark)));
            let writes: Vec<_> = marks
                .filter(|(_, mark)| mark.is_write)
                .map(|(at, it)| (at, it.lane, it.is_skipped))
                .collect();
            let expected: Vec<_> = (0..run.iterations[0].lanes)
                .map(|lane| (lane.into(), lane, lane % 2 == 1))
                .collect();
            assert_eq!(writes, expected, "{name} at {step}");
        }
    }
}

#[test]
fn the_next_to_last_vector_is_short_too() {
    let mut request = example("explicit-vector-length");
    request.options.vf = Some(4);
    request.options.scalable = true;
    request.step = Some(Request::LAST.into());
    let run = run(&request, |it| {
        (it.inputs.trip_count, it.inputs.vscale) = (Some(19), Some(2))
    });
    assert_eq!(
        run.iterations.iter().map(|it| it.count).collect::<Vec<_>>(),
        [8, 6, 5]
    );
    assert_eq!(run.verdict.kind, VerdictKind::Same);
}

#[test]
fn a_missing_safeguard_shows_its_lane() {
    let mut request = example("runtime-checks");
    request.options.without = vec![Safeguard::AliasCheck];
    request.step = Some(Request::LAST.into());
    let run = run(&request, |_| {});
    assert!(
        run.inputs.overlap.is_some() && run.verdict.lane.is_some(),
        "{:?}",
        run.verdict
    );
    assert_eq!(
        (run.verdict.kind, run.verdict.iteration),
        (VerdictKind::Different, Some(run.current))
    );
}

#[test]
fn a_wrong_mask_comes_with_its_assignment() {
    let mut request = example("folded-tail");
    request.options.without.push(Safeguard::HeaderMask);
    let failures = run(&request, |_| {}).mask_check.unwrap().failures;
    assert!(
        failures[0].assignment.contains(&("in_range".into(), false)),
        "{failures:?}"
    );
}

#[test]
fn an_overlap_that_noalias_rules_out_is_no_fault_of_the_vector_code() {
    let mut request = example("runtime-checks");
    let overlaps: Vec<Overlap> = run(&request, |_| {}).overlaps;
    request.source = request.source.replace("ptr noundef", "ptr noalias noundef");
    assert!(!overlaps.is_empty());
    for overlap in overlaps {
        let verdict = run(&request, |it| it.inputs.overlap = Some(overlap)).verdict;
        assert_eq!(verdict.kind, VerdictKind::ScalarUndefined);
        assert!(
            verdict
                .message
                .contains("promises that these arrays do not overlap"),
            "{}",
            verdict.message
        );
    }
}
