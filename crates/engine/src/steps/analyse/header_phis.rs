//! Finds out what each phi of the header carries from one iteration to the next.

use rustc_hash::FxHashSet;

use super::findings::describe_blockers;
use crate::analysis::{Carried, Expr, ScalarLoop, evolve};
use crate::steps::stage::Findings;
use crate::vplan::Log;

pub fn classify_phis(scalar: &ScalarLoop, log: &mut Log) -> Findings {
    let mut evolution = evolve(scalar, &FxHashSet::default());
    let mut carried = Carried::classify(scalar, &evolution.inductions);
    // The stores of a reduction leave the loop, and so are in the way of no other access.
    let sunk = carried.sunk_stores();
    if !sunk.is_empty() {
        evolution = evolve(scalar, &sunk);
        carried = Carried::classify(scalar, &evolution.inductions);
    }
    if log.is_on() {
        describe_phis(scalar, &carried, log);
    }
    Findings { evolution, carried }
}

fn describe_phis(scalar: &ScalarLoop, carried: &Carried, log: &mut Log) {
    for induction in &carried.inductions {
        let start = scalar.function.operand(&induction.start);
        let step = induction.step.display(scalar.function);
        log.note(
            &[induction.phi.into()],
            format_args!("{{0}} is an induction: it starts at {start} and moves by {step}."),
        );
        let unit = if scalar.function[induction.phi].ty.is_ptr() {
            " bytes"
        } else {
            ""
        };
        log.in_source(
            &[&Expr::Value(induction.start.clone()), &induction.step],
            format_args!("{{0}} is an induction: it starts at {{e0}} and moves by {{e1}}{unit}."),
        );
    }
    for reduction in &carried.reductions {
        log.note(
            &[reduction.phi.into()],
            format_args!("{{0}} is {}.", reduction.description()),
        );
    }
    for &phi in &carried.recurrences {
        let previous = scalar.function.operand(scalar.next(phi));
        log.note(
            &[phi.into()],
            format_args!("{{0}} is a recurrence: the {previous} of the iteration before."),
        );
    }
    describe_blockers(&carried.blockers, scalar.function, log);
}
