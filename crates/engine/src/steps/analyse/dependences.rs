//! Tells how the accesses depend on each other, and takes the user's word where that has been given.

use itertools::Itertools;

use super::findings::{MAX_FINDINGS, note_rest};
use crate::analysis::{Blocker, Evolution, Pattern, ScalarLoop};
use crate::steps::stage::{Brief, Findings};
use crate::vplan::{Entity, Log, Remark};

pub fn judge_dependences(
    findings: &mut Findings,
    scalar: &ScalarLoop,
    brief: &Brief,
    log: &mut Log,
) {
    if log.is_on() {
        describe_memory(scalar, &findings.evolution, log);
        for update in &findings.carried.idioms.updates {
            log.note(
                &[update.store.into()],
                "{0} updates an element that other lanes may update too. Nothing else looks at it, so they can share it.",
            );
        }
    }
    // As in LLVM, metadata vouches for an outer loop only if it also gives the width.
    let trusts_user =
        brief.is_named || (scalar.hints.asks_for_vectors() && scalar.hints.width.is_some());
    let memory = &mut findings.evolution.memory;
    let is_refuted = memory
        .dependences
        .iter()
        .any(|dependence| dependence.distance.is_some());
    let is_outer = !scalar.shape.inner.is_empty();
    if trusts_user && is_outer && !is_refuted {
        let unproved = std::mem::take(&mut memory.blockers);
        memory
            .taken_on_trust
            .extend(unproved.iter().flat_map(Blocker::insts));
    }
    if memory.blockers.is_empty() && !memory.taken_on_trust.is_empty() {
        let accesses = memory.taken_on_trust.iter().copied().unique().collect();
        log.remark(Remark::Assumption { accesses, is_outer });
    }
}

fn describe_memory(scalar: &ScalarLoop, evolution: &Evolution, log: &mut Log) {
    let memory = &evolution.memory;
    let accesses = scalar
        .insts()
        .filter_map(|inst| Some((inst, memory.accesses.get(&inst)?)));
    for (inst, facts) in accesses.take(MAX_FINDINGS) {
        let pattern = match facts.pattern {
            _ if memory.packed.contains(&inst) => {
                "moves to the next element each time that it runs".into()
            }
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
            (Some(distance), true) => {
                format!("at a distance of {distance}, which one vector must not span")
            }
            (Some(distance), false) => {
                format!("at a distance of {distance}, in an order that vectors keep")
            }
        };
        log.note(
            &[dependence.sink.into(), dependence.source.into()],
            format_args!("{{0}} depends on {{1}} {verdict}."),
        );
    }
    note_rest(memory.dependences.len(), "dependences", log);
    let checks = memory
        .checks
        .iter()
        .map(|check| (&check.description, check.accesses.concat()));
    for (description, insts) in checks.chain(
        evolution
            .assumptions
            .iter()
            .map(|it| (&it.description, it.insts.clone())),
    ) {
        log.note(
            &insts.into_iter().map(Entity::from).collect_vec(),
            format_args!("To be checked at run time: {description}."),
        );
    }
}
