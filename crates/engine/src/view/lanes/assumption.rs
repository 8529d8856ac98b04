//! Keeps a verdict from saying "same" of a loop that is right only on the user's word, if that word can be broken.

use super::FUEL;
use super::data::{Inputs, Verdict, VerdictKind};
use super::verdict::fuel_beside;
use crate::check::cases::attacks;
use crate::check::compare::{FindingKind, compare};
use crate::check::promise::Promise;
use crate::check::wording;
use crate::interp::{Code, Execution, InputsMaker};
use crate::view::subject::Subject;

/// Inputs on which the promise is broken, and the vector code gives another result.
pub struct Counterexample {
    inputs: Inputs,
    /// As a clause.
    breach: String,
}

/// `scalar` is the run that `verdict` is about.
pub fn review(verdict: Verdict, studied: &Subject, scalar: &Execution) -> Verdict {
    let Some(promise) = Promise::covering(studied.outcome.assumed_independent()) else {
        return verdict;
    };
    let kind = VerdictKind::FalseAssumption;
    match verdict.kind {
        VerdictKind::Different if let Some(breach) = promise.breach(scalar) => {
            let message = format!(
                "Your assumption is false on these inputs: {breach}. {}",
                verdict.message
            );
            Verdict {
                kind,
                message,
                ..verdict
            }
        }
        VerdictKind::Same
            if let Some(found) = studied
                .counterexample
                .get_or_init(|| attack(studied, &promise)) =>
        {
            let message = format!(
                "Your assumption can be false, and then the result is wrong. With other inputs ({}), {}.",
                wording::inputs(&found.inputs),
                found.breach
            );
            Verdict {
                kind,
                message,
                counterexample: Some(found.inputs.clone()),
                ..verdict
            }
        }
        _ => verdict,
    }
}

fn attack(studied: &Subject, promise: &Promise) -> Option<Counterexample> {
    let subject = studied.to_run()?;
    let vectorized = studied.outcome.result.as_ref().ok()?;
    let maker = InputsMaker::new(subject, FUEL);
    let mut fuel = 2 * FUEL;
    for inputs in attacks(&maker, vectorized.decision.vf.times(vectorized.decision.uf)) {
        let world = maker.make(&inputs);
        let scalar = subject.run(Code::Scalar, &world, FUEL, None);
        if let Some(breach) = promise.breach(&scalar) {
            let vector = subject.run(
                Code::Emitted(&vectorized.generated),
                &world,
                fuel_beside(&scalar),
                None,
            );
            if compare(subject, &scalar, &vector)
                .is_some_and(|finding| finding.kind == FindingKind::Difference)
            {
                return Some(Counterexample { inputs, breach });
            }
        }
        fuel = fuel.checked_sub(scalar.fuel_used)?;
    }
    None
}
