//! The list of steps, and the ways to name one.

use crate::Request;
use crate::data::{Phase, Step, SubStep};
use crate::pipeline::{self, Checkpoint};

pub fn entry(checkpoint: &Checkpoint) -> Step {
    let phase = match checkpoint.step.phase {
        pipeline::Phase::Analyse => Phase::Analyse,
        pipeline::Phase::Build => Phase::Build,
        pipeline::Phase::Mask => Phase::Mask,
        pipeline::Phase::Widen => Phase::Widen,
        pipeline::Phase::Decide => Phase::Decide,
        pipeline::Phase::Lower => Phase::Lower,
        pipeline::Phase::Generate => Phase::Generate,
    };
    Step {
        phase,
        name: checkpoint.step.name.to_owned(),
        title: checkpoint.step.title.to_owned(),
        sub_step: checkpoint.sub_step.map(|it| SubStep {
            name: it.name.to_owned(),
            title: it.title.to_owned(),
        }),
        changed: !checkpoint.events.is_empty(),
    }
}

/// The position of the step that `key` names exactly.
pub fn find(timeline: &[Step], key: &str) -> Option<usize> {
    match key {
        Request::FIRST => (!timeline.is_empty()).then_some(0),
        Request::LAST => timeline.len().checked_sub(1),
        _ => timeline
            .iter()
            .rposition(|step| step.name == key || step.key() == key),
    }
}

/// The position of the step that comes nearest to `key`, since other options give a loop other sub-steps.
pub fn resolve(timeline: &[Step], key: Option<&str>) -> usize {
    let named =
        key.and_then(|key| find(timeline, key).or_else(|| find(timeline, key.split_once('/')?.0)));
    let last_where = |test: fn(&Step) -> bool| timeline.iter().rposition(test);
    // That of a plan file starts with its plan, which is what its author wants to see.
    let has_own_plan = timeline
        .first()
        .is_some_and(|step| (Phase::Build..=Phase::Lower).contains(&step.phase));
    named
        .or(has_own_plan.then_some(0))
        .or_else(|| last_where(|step| step.phase == Phase::Mask && step.sub_step.is_some()))
        .or_else(|| last_where(|step| step.phase <= Phase::Mask))
        .unwrap_or(0)
}
