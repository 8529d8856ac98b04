//! On made-up loops, the plan after every step and the emitted IR must do what the scalar loop does.
//!
//! For a longer run, set `VPLAN_LOOPS`, `VPLAN_SEED` (the first) and `VPLAN_INPUTS` (for each loop).

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::path::Path;

use vplan_engine::lanes::VerdictKind;
use vplan_engine::{CheckOptions, Request, check};

use crate::generator::request;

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
    effort.every_step = true;
    effort.max_inputs = Some(setting("VPLAN_INPUTS", 4) as usize);
    let Ok(result) = catch_unwind(|| check(request, &effort)) else {
        return Outcome::Failed("a panic".into());
    };
    let checked = match result {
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

#[test]
fn every_step_means_what_the_scalar_loop_does() {
    let first = setting("VPLAN_SEED", 0);
    let count = setting("VPLAN_LOOPS", 60);
    let mut passed = 0;
    let mut not_run = Vec::new();
    let mut declined = BTreeMap::new();
    let mut failures = Vec::new();
    for seed in first..first + count {
        let request = request(seed);
        match outcome(&request) {
            Outcome::Passed => passed += 1,
            Outcome::NotRun => not_run.push(seed),
            Outcome::Declined(reason) => {
                let kind = reason
                    .split(' ')
                    .map(|word| if word.contains('%') { "_" } else { word })
                    .collect::<Vec<_>>();
                declined
                    .entry(kind.join(" "))
                    .or_insert_with(Vec::new)
                    .push(seed);
            }
            Outcome::Failed(message) => failures.push(format!(
                "seed {seed}, {message}\n    {}",
                keep(&request, seed)
            )),
        }
        if count == 1 {
            println!("{}", keep(&request, seed));
        }
    }
    println!(
        "Of {count} loops, {passed} passed and {} failed. Not run: {not_run:?}. Declined:",
        failures.len()
    );
    declined
        .iter()
        .for_each(|(reason, seeds)| println!("    {seeds:?} {reason}"));
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    assert!(
        2 * passed >= count,
        "only {passed} of {count} loops were vectorized and run"
    );
}

/// Saves the loop, and gives the command that checks it.
fn keep(request: &Request, seed: u64) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("loop-{seed}.ll"));
    std::fs::write(&path, &request.source).unwrap();
    request
        .command(&path.to_string_lossy())
        .replacen("vectorize", "check --every-step", 1)
}
