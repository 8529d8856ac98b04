//! Compares a function that was written by hand with a scalar reference.

mod load;
mod playback;

use self::load::{Loaded, Outcome};
use crate::check::against::recording::Wanted;
use crate::check::against::search::{Bench, Tests};
use crate::check::compare::{Finding, FindingKind};
use crate::data::{Comparison, Pair, PairError, Playback, Proof};
use crate::interp::{Actor, Inputs, MAX_TRIP_COUNT};
use crate::ir::Lanes;
use crate::prove::{Claim, Other, prove};

/// Tests the candidate, and then tries to prove that it does what the reference does.
///
/// # Errors
/// One of them cannot be read, or uses what cannot be run.
pub fn check_against(pair: &Pair) -> Result<Comparison, Box<PairError>> {
    let loaded = Loaded::new(pair)?;
    let bench = loaded.bench();
    let tests = bench.test();
    refuse_if_not_run(&loaded, &tests)?;
    let refuted = |tests: &Tests| {
        let inputs = tests.first_failure()?.0.inputs.clone();
        Some(Proof::Refuted { inputs })
    };
    if let Some(proof) = refuted(&tests) {
        return Ok(conclude(&bench, proof, &tests, 0));
    }
    // Overlaps come last, since they are the least likely to be what the author cares about.
    let overlaps = bench.test_overlaps();
    let proof = match pair.only_tests {
        true => Proof::OnlyTested {
            reason: "no proof was asked for".to_owned(),
        },
        false => prove_candidate(&bench, overlaps.first_failure().is_none()),
    };
    let proof = match proof {
        Proof::Refuted { .. } => proof,
        _ => refuted(&overlaps).unwrap_or(proof),
    };
    Ok(conclude(&bench, proof, &tests, overlaps.passed()))
}

fn prove_candidate(bench: &Bench, with_overlaps: bool) -> Proof {
    let candidate = &bench.candidate;
    let confirm = |inputs: &Inputs| {
        let finding = bench.judge(candidate.function, &bench.worlds.case(inputs.clone()));
        finding.is_some_and(|it| it.kind != FindingKind::Unsupported)
    };
    prove(&Claim {
        worlds: &bench.worlds,
        other: Other::Function(candidate.module, candidate.function),
        lanes: Lanes {
            min: candidate.lanes,
            scalable: candidate.is_scalable,
        },
        overlaps: if with_overlaps {
            bench.overlaps()
        } else {
            Vec::new()
        },
        confirm: &confirm,
    })
}

fn conclude(bench: &Bench, mut proof: Proof, tests: &Tests, also_passed: usize) -> Comparison {
    let mut difference = None;
    if let Proof::Refuted { inputs } = &mut proof {
        let case = bench.shrink(inputs);
        let run = bench.candidate.run(&case, Wanted::EVENTS);
        difference = bench.explain(&case, &run, tests);
        *inputs = case.inputs;
    }
    Comparison {
        difference,
        proof,
        tested: tests.passed() + also_passed,
        lanes: bench.candidate.lanes,
    }
}

/// Runs both functions on one input. `iteration` is a position in [`Playback::iterations`]. Left out, it is the one
/// that goes wrong, or else the first.
///
/// # Errors
/// As for [`check_against`].
pub fn run_against(
    pair: &Pair,
    inputs: &Inputs,
    iteration: Option<u32>,
) -> Result<Playback, Box<PairError>> {
    let loaded = Loaded::new(pair)?;
    let bench = loaded.bench();
    let usual = 2 * bench.candidate.lanes + 3;
    let case = bench.worlds.case(Inputs {
        trip_count: Some(inputs.trip_count.unwrap_or(usual).min(MAX_TRIP_COUNT)),
        ..inputs.clone()
    });
    let run = bench.candidate.run(&case, Wanted::EVENTS);
    let tests = match bench.finding(&case, &run) {
        Some(finding) if finding.kind == FindingKind::Unsupported => {
            return Err(refusal(&loaded, &finding));
        }
        Some(finding) if finding.kind == FindingKind::Difference => bench.test(),
        _ => Tests::default(),
    };
    Ok(playback::playback(&bench, &case, &run, &tests, iteration))
}

/// A pair never passes unseen.
fn refuse_if_not_run(loaded: &Loaded, tests: &Tests) -> Outcome<()> {
    let mut findings = tests.results.iter().filter_map(|it| it.1.as_ref());
    if let Some(finding) = findings.find(|it| it.kind == FindingKind::Unsupported) {
        return Err(refusal(loaded, finding));
    }
    if tests.results.iter().any(|(case, _)| case.trip_count() > 0) {
        return Ok(());
    }
    Err(match &tests.excuse {
        Some(excuse) => refusal(loaded, excuse),
        None => loaded.reference.error(
            None,
            "No input was found on which the reference enters its loop.",
        ),
    })
}

fn refusal(loaded: &Loaded, finding: &Finding) -> Box<PairError> {
    let (side, subject) = match finding.is_in_scalar {
        true => (
            &loaded.reference,
            "There is nothing to compare with: the reference",
        ),
        false => (&loaded.candidate, "The function cannot be run: it"),
    };
    let place = match finding.site.actor {
        Some(Actor::Inst(inst)) => side.place_of(inst),
        _ => None,
    };
    side.error(place, format!("{subject} {}.", finding.message))
}
