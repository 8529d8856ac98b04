//! Finds out what each phi of the header carries from one iteration to the next.

use rustc_hash::FxHashSet;

use super::findings::describe_blockers;
use crate::analysis::{Carried, Expr, Idioms, ScalarLoop, evolve, find_idioms};
use crate::steps::stage::{Brief, Findings};
use crate::target::Target;
use crate::vplan::Log;

pub fn classify_phis(scalar: &ScalarLoop, brief: &Brief, log: &mut Log) -> Findings {
    let mut evolution = evolve(scalar, &FxHashSet::default());
    let mut carried = Carried::classify(scalar, &evolution.inductions);
    // The stores of a reduction leave the loop, and so are in the way of no other access.
    let sunk = carried.sunk_stores();
    if !sunk.is_empty() {
        evolution = evolve(scalar, &sunk);
        carried = Carried::classify(scalar, &evolution.inductions);
    }
    if !brief.options.like_llvm {
        let has_first_faulting = Target::named(brief.options.target).first_faulting.is_some();
        find_idioms(scalar, has_first_faulting, &mut evolution, &mut carried);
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
    describe_idioms(&carried.idioms, log);
    describe_blockers(&carried.blockers, scalar.function, log);
}

fn describe_idioms(idioms: &Idioms, log: &mut Log) {
    for scan in &idioms.scans {
        log.note(
            &[scan.phi.into()],
            format_args!("{{0}} is {}.", scan.description()),
        );
    }
    for packing in &idioms.packings {
        log.note(
            &[packing.phi.into(), packing.accesses[0].into()],
            "{0} counts the iterations that run {1}, so the lanes that do have neighbouring elements.",
        );
    }
    for flag in &idioms.flags {
        log.note(
            &[flag.phi.into()],
            format_args!(
                "{{0}} stays {} once it is, and it does no harm to go on testing its condition.",
                flag.sticks_at
            ),
        );
    }
}
