//! Decides whether the loop can be vectorized for this target at all.

use crate::analysis::{LoopFacts, ScalarLoop, check_legality};
use crate::steps::stage::{Brief, Findings, OrDeclined};
use crate::steps::{index_type, target_legality};
use crate::target::Target;
use crate::vplan::Log;

pub fn check(
    findings: Findings,
    scalar: &ScalarLoop,
    brief: &Brief,
    log: &mut Log,
) -> OrDeclined<LoopFacts> {
    let missing_type = target_legality::missing_type(scalar, Target::named(brief.options.target));
    let of_target: Vec<_> = missing_type
        .into_iter()
        .chain(brief.misfit.cloned())
        .collect();
    match check_legality(scalar, &scalar.hints, findings.evolution, findings.carried) {
        Ok(facts) if of_target.is_empty() => {
            if log.is_on() {
                describe_legal(scalar, &facts, log);
            }
            Ok(facts)
        }
        facts => Err([facts.err().unwrap_or_default(), of_target].concat()),
    }
}

fn describe_legal(scalar: &ScalarLoop, facts: &LoopFacts, log: &mut Log) {
    if facts.trip_count.countable.is_empty() {
        log.note(&[], "The loop has no count. The vector loop gets one that no array reaches, so an early exit ends it.");
    } else {
        describe_count(scalar, facts, log);
    }
    for exit in &facts.early_exits {
        let text = match facts.carried.idioms.exit_test {
            Some(_) => {
                "It can leave early from {0}. Which lanes do can be found out first, and without harm."
            }
            None => "It can leave early from {0}, but lanes past that point do no harm.",
        };
        log.note(&[exit.from.into()], text);
    }
    log.note(&[], "Nothing stands in the way of vectorizing it.");
}

fn describe_count(scalar: &ScalarLoop, facts: &LoopFacts, log: &mut Log) {
    let count = &facts.trip_count;
    let iterations = count.iterations(scalar.function, &index_type(scalar, facts));
    let bound = if facts.early_exits.is_empty() {
        ""
    } else {
        "at most "
    };
    log.note(
        &[scalar.shape.header.into()],
        format_args!(
            "The loop at {{0}} runs {bound}{} times.",
            iterations.display(scalar.function)
        ),
    );
    log.in_source(
        &[&iterations],
        format_args!("Once it is entered, the loop runs {bound}{{e0}} times."),
    );
}
