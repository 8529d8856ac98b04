//! On made-up loops, the plan after every step and the emitted IR must do what the scalar loop does.
//!
//! A loop that fails is shrunk. For a longer run, set `VPLAN_LOOPS`, `VPLAN_SEED` and `VPLAN_INPUTS` (for each loop).
//! `VPLAN_EVERY_STEP=0` runs only the emitted IR, which is quicker. `VPLAN_SHRINK` limits the attempts to shrink.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use proptest::strategy::Strategy;
use proptest::test_runner::{
    Config, RngSeed, TestCaseError, TestError, TestRunner, basic_result_cache,
};
use vplan_engine::lanes::VerdictKind;
use vplan_engine::{CheckOptions, Exploration, Request, Safeguard, check};

use crate::generator::{Idiom, corners, requests, requests_with, reshapable};

enum Outcome {
    Passed,
    Declined(String),
    /// The scalar loop is undefined on all the inputs, or the vector loop ran on none.
    NotRun,
    Failed(String),
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

fn outcome(request: &Request) -> Outcome {
    let mut effort = CheckOptions::default();
    effort.every_step = setting("VPLAN_EVERY_STEP", 1) == 1;
    effort.max_inputs = Some(setting("VPLAN_INPUTS", 4) as usize);
    let checked = match check(request, &effort) {
        Ok(mut loops) => loops.remove(0),
        Err(fault) => return Outcome::Failed(fault.to_string()),
    };
    match (checked.blockers.first(), checked.failure) {
        (Some(blocker), _) => Outcome::Declined(blocker.message.clone()),
        (_, None) => Outcome::Passed,
        (_, Some(failure))
            if matches!(
                failure.kind,
                VerdictKind::ScalarUndefined | VerdictKind::NeverRan
            ) =>
        {
            Outcome::NotRun
        }
        (_, Some(failure)) => Outcome::Failed(format!(
            "{}: {}",
            failure.step.unwrap_or("emitted IR".into()),
            failure.message
        )),
    }
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(setting("VPLAN_SEED", 0)),
        failure_persistence: None,
        max_shrink_iters: setting("VPLAN_SHRINK", 20_000) as u32,
        // Most steps of shrinking change a number and not the loop, which then need not run again.
        result_cache: basic_result_cache,
        ..Config::default()
    })
}

/// Fails on the first fault. Gives how many loops were vectorized and run.
fn campaign(name: &str, count: u32, requests: &impl Strategy<Value = Request>) -> u32 {
    let passed = Cell::new(0);
    let others = RefCell::new(BTreeMap::new());
    let result = runner(count).run(requests, |request| {
        let tally = |reason: String| *others.borrow_mut().entry(reason).or_insert(0) += 1;
        match outcome(&request) {
            Outcome::Passed => passed.set(passed.get() + 1),
            Outcome::NotRun => tally("The vector loop never ran.".into()),
            Outcome::Declined(reason) if reason.starts_with("Internal error") => {
                return Err(TestCaseError::fail(reason));
            }
            Outcome::Declined(reason) => tally(without_names(&reason)),
            Outcome::Failed(message) => return Err(TestCaseError::fail(message)),
        }
        Ok(())
    });
    if let Err(TestError::Fail(reason, request)) = &result {
        panic!("{reason}\n{}\n{}", request.source, keep(request));
    }
    result.unwrap();
    let passed = passed.get();
    println!(
        "{name}: of {count} loops, {passed} passed. The others: {:#?}",
        others.borrow()
    );
    passed
}

#[test]
fn every_step_means_what_the_scalar_loop_does() {
    let count = setting("VPLAN_LOOPS", 100) as u32;
    let passed = campaign("Ordinary", count, &requests());
    assert!(
        2 * passed >= count,
        "only {passed} of {count} loops were vectorized and run"
    );
}

#[test]
fn every_step_means_the_same_where_features_meet() {
    let count = setting("VPLAN_LOOPS", 100) as u32;
    let passed = campaign("Corners", count, &corners::requests());
    assert!(
        5 * passed >= count,
        "only {passed} of {count} loops were vectorized and run"
    );
}

/// `VPLAN_IDIOM` picks one kind by its name.
#[test]
fn every_step_means_the_same_in_the_loops_that_llvm_declines() {
    let count = setting("VPLAN_LOOPS", 150) as u32 / Idiom::ALL.len() as u32;
    let only = std::env::var("VPLAN_IDIOM").ok();
    for idiom in Idiom::ALL {
        let name = format!("{idiom:?}");
        if only.as_ref().is_none_or(|only| *only == name) {
            let passed = campaign(&name, count, &requests_with(idiom));
            assert!(
                5 * passed >= count,
                "only {passed} of {count} loops were vectorized and run"
            );
        }
    }
}

#[test]
fn a_reshaped_loop_means_what_was_written() {
    const STEPS: [&str; 10] = [
        "unroll-inner",
        "interchange",
        "reroll",
        "peel",
        "version-invariants",
        "version-overlap",
        "load-early",
        "reorder",
        "split-range",
        "distribute",
    ];
    let count = setting("VPLAN_LOOPS", 300) as u32;
    let passed = RefCell::new(BTreeMap::from(STEPS.map(|step| (step, 0))));
    let result = runner(count).run(&reshapable::requests(), |request| {
        match outcome(&request) {
            // To name an outer loop is to vouch for it, and these are not all safe.
            Outcome::Failed(message) if message.contains("Your assumption can be false") => {}
            Outcome::Failed(message) => return Err(TestCaseError::fail(message)),
            Outcome::Declined(_) | Outcome::NotRun => {}
            Outcome::Passed => {
                for step in &Exploration::new(&request).overview().timeline {
                    if let Some(count) = passed.borrow_mut().get_mut(step.name.as_str()) {
                        *count += 1;
                    }
                }
            }
        }
        Ok(())
    });
    if let Err(TestError::Fail(reason, request)) = &result {
        panic!("{reason}\n{}\n{}", request.source, keep(request));
    }
    result.unwrap();
    let passed = passed.into_inner();
    println!("Of {count} loops, these passed after each step: {passed:#?}");
    assert!(passed.values().all(|&count| count > 0), "{passed:?}");
}

#[test]
fn a_fault_is_found_and_its_loop_is_shrunk() {
    let first_size = Cell::new(None);
    let result = runner(100).run(&requests(), |mut request| {
        request.options.without = vec![Safeguard::StoreMask];
        let Outcome::Failed(message) = outcome(&request) else {
            return Ok(());
        };
        first_size.set(first_size.get().or(Some(request.source.lines().count())));
        Err(TestCaseError::fail(message))
    });
    let Err(TestError::Fail(reason, smallest)) = result else {
        panic!("no loop needs the masks of its stores");
    };
    let source = &smallest.source;
    let size = source.lines().count();
    let first_size = first_size.get().unwrap();
    println!(
        "From {first_size} lines to {size}: {reason}\n{}\n{source}",
        smallest.command("FILE")
    );
    assert!(size < first_size && size < 60, "{source}");
}

fn without_names(reason: &str) -> String {
    let words = reason.split(' ');
    words
        .map(|word| if word.contains('%') { "_" } else { word })
        .join(" ")
}

/// Saves the loop, and gives the command that checks it.
fn keep(request: &Request) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("failing-loop.ll");
    std::fs::write(&path, &request.source).unwrap();
    request
        .command(&path.to_string_lossy())
        .replacen("vectorize", "check --every-step", 1)
}
