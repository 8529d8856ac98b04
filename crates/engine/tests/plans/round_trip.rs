//! The plan file after each step reads back, runs, and finishes to the IR that its source gives.
//!
//! `VPLAN_FOLDER` names other loops to try in the place of the traps, and `VPLAN_SEED` gives each other options.

use std::path::PathBuf;

use vplan_engine::data::{Phase, to_text};
use vplan_engine::{CheckOptions, Exploration, Request, check, print, vectorize};

use crate::{assert_same_text, examples, loops, root};

/// Gives how many files it tried.
fn round_trip(name: &str, request: &Request) -> usize {
    let exploration = Exploration::new(request);
    let overview = exploration.overview();
    if !overview
        .decision
        .as_ref()
        .is_some_and(|decision| decision.is_worthwhile)
    {
        return 0;
    }
    let mut effort = CheckOptions::default();
    effort.max_inputs = Some(2);
    let verdicts = |request: &Request| {
        let loops = check(request, &effort)
            .unwrap_or_else(|fault| panic!("{name}: {fault}\n{}", request.source));
        loops
            .into_iter()
            .map(|it| (it.vector_ran, it.failure.map(|failure| failure.kind)))
            .collect::<Vec<_>>()
    };
    let expected = (vectorize(request).unwrap().module, verdicts(request));

    let mut files: Vec<_> = overview
        .timeline
        .iter()
        .map(|step| exploration.plan_file(Some(&step.key())).unwrap())
        .collect();
    files.dedup();
    for file in &files {
        let printed = print(file).unwrap_or_else(|fault| panic!("{name}: {fault}\n{file}"));
        assert_same_text(name, file, &printed);
        let again = Request::new(file);
        let finished = vectorize(&again).unwrap_or_else(|fault| panic!("{name}: {fault}\n{file}"));
        assert_same_text(&format!("{name}\n{file}"), &expected.0, &finished.module);
        assert_eq!(verdicts(&again), expected.1, "{name}\n{file}");
    }
    files.len()
}

fn try_all(requests: &[(String, Request)]) {
    let tried: Vec<_> = requests
        .iter()
        .map(|(name, request)| round_trip(name, request))
        .collect();
    let vectorized = tried.iter().filter(|&&files| files > 0).count();
    println!(
        "{} plan files, of {vectorized} loops",
        tried.iter().sum::<usize>()
    );
    assert!(
        2 * vectorized > tried.len(),
        "only {vectorized} of {} loops have plans",
        tried.len()
    );
}

#[test]
fn of_each_example() {
    try_all(&examples());
}

#[test]
fn of_each_trap() {
    try_all(&loops(
        &std::env::var_os("VPLAN_FOLDER").map_or(root().join("tests/traps"), PathBuf::from),
    ));
}

#[test]
fn a_file_has_the_lines_that_are_printed() {
    for (name, request) in examples() {
        let exploration = Exploration::new(&request);
        let timeline = &exploration.overview().timeline;
        let Some(index) = timeline.iter().position(|step| step.phase == Phase::Decide) else {
            continue;
        };
        let file = exploration.plan_file(Some(&timeline[index].key())).unwrap();
        let printed = to_text(&exploration.frame(index, None).unwrap().text);
        for line in printed.lines().filter(|line| !line.contains("EXPAND SCEV")) {
            assert!(
                file.lines()
                    .any(|own| own.split("  {").next() == Some(line)),
                "{name}: {line}\n{file}"
            );
        }
    }
}
