//! The iterations of a run, the lanes that work in each block, and the figures that go with them.

use std::collections::BTreeMap;
use std::fs;

use vplan_engine::data::Phase;
use vplan_engine::lanes::IterationKind::{Epilogue, Vector, VectorEpilogue};
use vplan_engine::lanes::{DataPreset, IterationKind, Lane, Run, RunRequest, VerdictKind};
use vplan_engine::{Exploration, Frame, Request, TailStyle};

use crate::{example, root};

fn with_edits(edits: &[(&str, &str)]) -> RunRequest {
    let mut request = RunRequest::default();
    request.inputs.edits = edits
        .iter()
        .map(|&(name, text)| (name.into(), text.into()))
        .collect();
    request
}

fn last_run(request: &Request, run: &RunRequest) -> Run {
    Exploration::new(request)
        .run(Some(Request::LAST), run)
        .unwrap()
}

/// The names of the steps that change a plan which has a vector loop.
fn vector_steps(exploration: &Exploration) -> Vec<String> {
    let steps = exploration
        .overview()
        .timeline
        .iter()
        .filter(|step| step.changed && step.phase >= Phase::Mask);
    let mut names: Vec<_> = steps.map(|step| step.name.clone()).collect();
    names.dedup();
    names
}

fn spans(run: &Run) -> Vec<(IterationKind, u32, u32)> {
    run.iterations
        .iter()
        .map(|it| (it.kind, it.first, it.count))
        .collect()
}

fn numbers(run: &Run, array: &str, after: bool) -> Vec<i64> {
    let cells = &run.memory.iter().find(|it| it.name == array).unwrap().cells;
    cells
        .iter()
        .filter_map(|cell| {
            if after { &cell.value } else { &cell.initial }
                .as_ref()?
                .parse()
                .ok()
        })
        .collect()
}

/// The lanes that work in the block of this name, or in any copy of it.
fn working(frame: &Frame, run: &Run, name: &str) -> Option<Vec<bool>> {
    let original = frame
        .graph()
        .blocks
        .iter()
        .find(|block| block.name == name)?
        .id;
    let blocks = frame
        .graph()
        .blocks
        .iter()
        .filter(|block| frame.ancestry(block.id).any(|id| id == original));
    let lanes = blocks.filter_map(|block| run.blocks.get(&block.id).cloned());
    lanes.reduce(|all, lanes| all.iter().zip(lanes).map(|(a, b)| a | b).collect())
}

#[test]
fn a_vector_epilogue_takes_what_the_main_loop_leaves() {
    let exploration = Exploration::new(&example("vector-epilogue"));
    let mut request = with_edits(&[("n", "27")]);
    request.iteration = Some(21);
    let vectors = [
        (Vector, 0, 16),
        (VectorEpilogue, 16, 4),
        (VectorEpilogue, 20, 4),
    ];
    let expected = [vectors, [24, 25, 26].map(|first| (Epilogue, first, 1))].concat();
    for step in vector_steps(&exploration) {
        let run = exploration.run(Some(&step), &request).unwrap();
        assert_eq!(spans(&run), expected, "{step}");
        let cells = run.memory[0].cells.iter();
        let read: Vec<_> = cells
            .flat_map(|cell| cell.marks.iter().map(|mark| (cell.index, mark.lane)))
            .collect();
        assert_eq!(read, [(20, 0), (21, 1), (22, 2), (23, 3)], "{step}");
        let sum: i64 = numbers(&run, "a", false)[..27]
            .iter()
            .map(|byte| byte.rem_euclid(256))
            .sum();
        assert_eq!(run.result.unwrap().value, sum.to_string(), "{step}");
    }

    let mut plain = example("vector-epilogue");
    plain.options.epilogue_vf = None;
    let with_epilogue = exploration.run(Some(Request::LAST), &request).unwrap();
    assert!(with_epilogue.operations.plan < last_run(&plain, &request).operations.plan);
}

#[test]
fn the_iterations_of_every_example_follow_each_other_without_a_gap() {
    let index = fs::read_to_string(root().join("static/examples/index.json")).unwrap();
    let mut epilogues = 0;
    for entry in serde_json::from_str::<Vec<serde_json::Value>>(&index).unwrap() {
        let name = entry["name"].as_str().unwrap();
        let mut request = example(name);
        request.options.uf = Some(2);
        request.options.epilogue_vf = Some(2);
        let mut asked = RunRequest::default();
        asked.premises = true;
        let Some(run) = Exploration::new(&request).run(Some(Request::LAST), &asked) else {
            continue;
        };
        assert_eq!(run.verdict.kind, VerdictKind::Same, "{name}");
        let mut next = 0;
        for iteration in &run.iterations {
            assert_eq!(iteration.first, next, "{name}: {:?}", spans(&run));
            next += iteration.leaving_lane.unwrap_or(iteration.count);
        }
        assert!(next >= run.trip_count, "{name}");
        epilogues += usize::from(run.iterations.iter().any(|it| it.kind == VectorEpilogue));
    }
    assert!(epilogues > 20, "{epilogues}");
}

#[test]
fn the_vector_that_finds_an_early_exit_can_be_shown() {
    for lane in [0, 1, 7] {
        let mut request = example("early-exit");
        request.options.vf = Some(8);
        let exit = 8 + lane;
        let mut asked = with_edits(&[("key", "12345"), (&format!("@table[{exit}]"), "12345")]);
        let run = last_run(&request, &asked);
        assert_eq!(
            spans(&run),
            [(Vector, 0, 8), (Vector, 8, lane + 1), (Epilogue, exit, 1)]
        );
        assert_eq!(
            [
                run.iterations[0].leaving_lane,
                run.iterations[1].leaving_lane
            ],
            [None, Some(lane)]
        );
        assert_eq!(run.result.unwrap().value, exit.to_string());
        for (position, iteration) in run.iterations.iter().enumerate() {
            asked.iteration = Some(iteration.first);
            asked.repeat = iteration.repeat;
            assert_eq!(last_run(&request, &asked).current, position);
        }
    }
}

#[test]
fn the_lanes_of_every_part_work_where_their_iterations_do() {
    let mut request = example("replicate-region");
    request.options.uf = Some(2);
    let exploration = Exploration::new(&request);
    let mut asked = RunRequest::default();
    asked.inputs.preset = DataPreset::Alternating;
    let alternating = [true, false].repeat(4);
    for step in vector_steps(&exploration) {
        let frame = exploration.report(Some(&step), None).frame.unwrap();
        let run = exploration.run(Some(&step), &asked).unwrap();
        assert_eq!(
            working(&frame, &run, "vector.body").unwrap(),
            [true; 8],
            "{step}"
        );
        let is_guarded = |name: &&String| {
            *name == "if.then" || (name.starts_with("pred.") && name.ends_with(".if"))
        };
        let guarded: Vec<_> = frame
            .graph()
            .blocks
            .iter()
            .map(|block| &block.name)
            .filter(is_guarded)
            .collect();
        assert!(!guarded.is_empty(), "{step}");
        for name in guarded {
            assert_eq!(
                working(&frame, &run, name).unwrap(),
                alternating,
                "{name} at {step}"
            );
        }
    }
}

#[test]
fn a_lane_that_has_left_an_inner_loop_does_no_work_in_it() {
    for (vf, uf) in [(8, 1), (4, 2)] {
        let mut request = example("mandelbrot");
        request.options.vf = Some(vf);
        request.options.uf = Some(uf);
        let exploration = Exploration::new(&request);
        for step in [vec!["skeleton".to_owned()], vector_steps(&exploration)].concat() {
            let frame = exploration.report(Some(&step), None).frame.unwrap();
            let mut asked = RunRequest::default();
            asked.round = Some(2);
            let run = exploration.run(Some(&step), &asked).unwrap();
            // The test is made once more than the body is run.
            let expected: Vec<_> = numbers(&run, "count", true)[..8]
                .iter()
                .map(|&count| count >= 2)
                .collect();
            assert!(
                expected.contains(&true) && expected.contains(&false),
                "{expected:?}"
            );
            assert_eq!(
                working(&frame, &run, "while.cond").unwrap(),
                expected,
                "{step} with UF {uf}"
            );
            if step == "skeleton" {
                let header = frame
                    .graph()
                    .blocks
                    .iter()
                    .find(|block| block.name == "while.cond")
                    .unwrap();
                let phi = &run.values[&header.lines[0].id.unwrap()];
                assert_eq!(
                    phi.iter()
                        .map(|lane| *lane != Lane::Inactive)
                        .collect::<Vec<_>>(),
                    expected
                );
            }
        }
    }
}

fn plot(run: &Run) -> BTreeMap<u32, f64> {
    run.utilization
        .by_vf
        .iter()
        .map(|point| (point.vf, point.linearized))
        .collect()
}

#[test]
fn the_plot_is_of_the_run_on_show() {
    let mut request = example("folded-tail");
    let untouched = plot(&last_run(&request, &RunRequest::default()));
    assert_eq!(
        [untouched[&1], untouched[&8], untouched[&64]],
        [1.0, 19.0 / 24.0, 19.0 / 64.0]
    );
    let edited = plot(&last_run(&request, &with_edits(&[("n", "9")])));
    assert_eq!([edited[&2], edited[&8]], [9.0 / 10.0, 9.0 / 16.0]);
    request.options.tail = Some(TailStyle::Epilogue);
    let whole_vectors = plot(&last_run(&request, &with_edits(&[("n", "9")])));
    assert_eq!(
        whole_vectors,
        [(1, 1.0), (2, 1.0), (4, 1.0), (8, 1.0)].into()
    );
}

#[test]
fn the_plot_meets_the_table_at_the_runs_vf() {
    for name in [
        "nested-ifs",
        "folded-tail",
        "mandelbrot",
        "early-exit",
        "explicit-vector-length",
        "vector-epilogue",
    ] {
        for uf in [1, 3] {
            let mut request = example(name);
            request.options.uf = Some(uf);
            let run = last_run(&request, &RunRequest::default());
            assert_eq!(
                Some(plot(&run)[&run.utilization.vf.unwrap()]),
                run.utilization.overall,
                "{name} with UF {uf}"
            );
        }
    }
}

#[test]
fn only_the_edits_that_set_the_trip_count_are_said_to() {
    let run = last_run(
        &example("nested-ifs"),
        &with_edits(&[("b[0]", "2"), ("c[1]", "7"), ("n", "19")]),
    );
    assert_eq!(run.counting_edits, ["n"]);
    assert_eq!(run.verdict.kind, VerdictKind::Same);
    assert_eq!(run.result, None);
    assert_eq!(
        last_run(&example("nested-ifs"), &with_edits(&[("n", "25")])).trip_count,
        25
    );
}
