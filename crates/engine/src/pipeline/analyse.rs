//! The Analyse phase: runs the analyses, and tells what each found.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::reporter::{Reporter, Scene};
use crate::analysis::{Blocker, Carried, Evolution, Hints, LoopFacts, Pattern, ScalarLoop, check_legality, evolve};
use crate::vplan::{Entity, Log};

/// Longer lists of findings tell a reader nothing more.
const MAX_FINDINGS: usize = 40;

pub struct Analysis {
    /// A copy for the observer, if there is one.
    pub evolution: Option<Evolution>,
    pub facts: Result<LoopFacts, Vec<Blocker>>,
    pub remarks: Vec<Blocker>,
}

/// With `trusts_user`, the iterations of an outer loop are taken to be independent unless they are proved not to be.
pub fn analyse(scalar: &ScalarLoop, hints: &Hints, trusts_user: bool, reporter: &mut Reporter) -> Analysis {
    let (function, shape) = (scalar.function, scalar.shape);
    let mut evolution = evolve(scalar, &FxHashSet::default());
    let mut carried = Carried::classify(scalar, &evolution.inductions);
    let sunk = carried.sunk_stores();
    if !sunk.is_empty() {
        evolution = evolve(scalar, &sunk);
        carried = Carried::classify(scalar, &evolution.inductions);
    }
    let scene = Scene { shape: Some(shape), ..Scene::of_function(function) };
    reporter.show("header-phis", None, scene, |log| describe_phis(scalar, &carried, log));
    reporter.show("dependences", None, Scene { evolution: Some(&evolution), ..scene }, |log| {
        describe_memory(scalar, &evolution, log)
    });

    let mut remarks = Vec::new();
    let memory = &mut evolution.memory;
    let is_refuted = memory.dependences.iter().any(|dependence| dependence.distance.is_some());
    let is_outer = !shape.inner.is_empty();
    if trusts_user && is_outer && !is_refuted {
        let unproved = std::mem::take(&mut memory.blockers);
        memory.taken_on_trust.extend(unproved.into_iter().flat_map(|blocker| blocker.insts));
    }
    if memory.blockers.is_empty() && !memory.taken_on_trust.is_empty() {
        let which = if is_outer { "outer loop" } else { "loop" };
        let message = format!(
            "Your assumption: the {which}'s iterations do not depend on each other through memory. \
             That could not be proved, and if they do, the vector code is wrong."
        );
        let insts = memory.taken_on_trust.iter().copied().unique().collect();
        remarks.push(Blocker { insts, is_assumption: true, ..Blocker::new(message) });
    }
    let shown = reporter.is_on().then(|| evolution.clone());
    Analysis { evolution: shown, facts: check_legality(scalar, hints, evolution, carried), remarks }
}

fn describe_phis(scalar: &ScalarLoop, carried: &Carried, log: &mut Log) {
    for induction in &carried.inductions {
        let (start, step) = (scalar.function.operand(&induction.start), induction.step.display(scalar.function));
        log.note(
            &[induction.phi.into()],
            format_args!("{{0}} is an induction: it starts at {start} and moves by {step}."),
        );
    }
    for reduction in &carried.reductions {
        log.note(&[reduction.phi.into()], format_args!("{{0}} is {}.", reduction.description()));
    }
    for &phi in &carried.recurrences {
        let previous = scalar.function.operand(scalar.next(phi));
        log.note(&[phi.into()], format_args!("{{0}} is a recurrence: the {previous} of the iteration before."));
    }
    describe_blockers(&carried.blockers, log);
}

fn describe_memory(scalar: &ScalarLoop, evolution: &Evolution, log: &mut Log) {
    let memory = &evolution.memory;
    let accesses = scalar.insts().filter_map(|inst| Some((inst, memory.accesses.get(&inst)?)));
    for (inst, facts) in accesses.take(MAX_FINDINGS) {
        let pattern = match facts.pattern {
            Pattern::Invariant => "has the same address in every iteration".into(),
            Pattern::Strided(1) => "walks forwards through consecutive elements".into(),
            Pattern::Strided(-1) => "walks backwards through consecutive elements".into(),
            Pattern::Strided(stride) => format!("moves by {stride} elements in each iteration"),
            Pattern::Irregular => "has no fixed stride".into(),
        };
        log.note(&[inst.into()], format_args!("{{0}} {pattern}."));
    }
    note_rest(memory.accesses.len(), "accesses", log);
    for dependence in memory.dependences.iter().take(MAX_FINDINGS) {
        let verdict = match (dependence.distance, dependence.is_backward) {
            (None, _) => "at a distance that is not known".into(),
            (Some(distance), true) => format!("at a distance of {distance}, which one vector must not span"),
            (Some(distance), false) => format!("at a distance of {distance}, in an order that vectors keep"),
        };
        log.note(
            &[dependence.sink.into(), dependence.source.into()],
            format_args!("{{0}} depends on {{1}} {verdict}."),
        );
    }
    note_rest(memory.dependences.len(), "dependences", log);
    let checks = memory.checks.iter().map(|check| (&check.description, check.accesses.concat()));
    for (description, insts) in checks.chain(evolution.assumptions.iter().map(|it| (&it.description, it.insts.clone())))
    {
        log.note(
            &insts.into_iter().map(Entity::from).collect_vec(),
            format_args!("To be checked at run time: {description}."),
        );
    }
}

pub fn describe_legal(scalar: &ScalarLoop, facts: &LoopFacts, log: &mut Log) {
    let count = &facts.trip_count;
    let iterations = count.iterations(scalar.function, &super::decide::index_type(scalar, facts));
    let bound = if facts.early_exits.is_empty() { "" } else { "at most " };
    log.note(
        &[scalar.shape.header.into()],
        format_args!("The loop at {{0}} runs {bound}{} times.", iterations.display(scalar.function)),
    );
    for exit in &facts.early_exits {
        log.note(&[exit.from.into()], "It can leave early from {0}, but lanes past that point do no harm.");
    }
    log.note(&[], "Nothing stands in the way of vectorizing it.");
}

pub fn describe_blockers(blockers: &[Blocker], log: &mut Log) {
    for blocker in blockers.iter().take(MAX_FINDINGS) {
        log.note(&blocker.insts.iter().copied().map(Entity::from).collect_vec(), &blocker.message);
    }
    note_rest(blockers.len(), "reasons", log);
}

fn note_rest(count: usize, things: &str, log: &mut Log) {
    if count > MAX_FINDINGS {
        log.note(&[], format_args!("These are the first {MAX_FINDINGS} of {count} {things}."));
    }
}
