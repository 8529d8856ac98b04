//! Writes the plan of one step as a plan file.

use super::subject::Subject;
use crate::data::Step;
use crate::pipeline::{Checkpoint, Resume, Task};
use crate::plan_file::{self, Header, Layout, Planned};
use crate::steps::{StepInfo, TABLE};
use crate::vplan::Plan;

/// The plan after the step at `index`. That of the Generate phase is the one that the IR is made from.
pub fn export(subject: &Subject, timeline: &[Step], index: usize) -> Option<String> {
    let entry = timeline.get(index)?;
    let [_, after] = &*subject.replay(index, None);
    let tail = subject.resume().map(|resume| resume.tail);
    let tail = tail.or(subject
        .outcome
        .result
        .as_ref()
        .ok()
        .map(|vectorized| vectorized.decision.tail));
    let mut plan = after.plan.clone();
    let (step, mut sub_step) = reached(subject, entry);
    let ends_step = timeline
        .get(index + 1)
        .is_none_or(|next| next.name != entry.name);
    if let (Some(partial), Some(tail), true) = (&plan, tail, ends_step && sub_step.is_some()) {
        let only = TABLE
            .transforms()
            .find(|transform| transform.info.name == step.name);
        let resume = Resume {
            plan: partial.clone(),
            tail,
            step,
            sub_step: sub_step.clone(),
            only,
        };
        if let Some(whole) = finished_step(subject, &resume) {
            plan = Some(whole);
            sub_step = None;
        }
    }

    let function = &subject.module.functions[subject.pick.function];
    let header = Header {
        function: function.name.clone(),
        block: function[subject.pick.header].name.clone(),
        extent: subject.extent,
        options: subject.options.clone(),
        step,
        sub_step,
    };
    let planned = match &plan {
        Some(plan) => Some(Planned {
            plan,
            tail: tail?,
            function: &after.function,
            shape: subject.outcome.shape.as_ref()?,
        }),
        None => None,
    };
    Some(plan_file::write(
        &header,
        &subject.module,
        planned,
        &Layout::default(),
    ))
}

/// The step and the sub-step that a file of this plan goes on after.
fn reached(subject: &Subject, entry: &Step) -> (&'static StepInfo, Option<String>) {
    let steps = TABLE.steps();
    let position = steps
        .iter()
        .position(|step| step.name == entry.name)
        .expect("a step of the table");
    let step = steps[position];
    if entry.phase == crate::data::Phase::Generate {
        return (&TABLE.lowering[TABLE.lowering.len() - 1].info, None);
    }
    // A transform that is applied out of turn leaves those before it still to do.
    let out_of_turn = subject.resume().filter(|resume| {
        let is_next = position > 0 && steps[position - 1].name == resume.step.name;
        resume.only.is_some() && step.establishes.is_none() && !is_next
    });
    match out_of_turn {
        Some(resume) => (resume.step, resume.sub_step.clone()),
        None => (
            step,
            entry
                .sub_step
                .as_ref()
                .map(|sub_step| sub_step.name.clone()),
        ),
    }
}

/// A step may still note masks after its last sub-step.
fn finished_step(subject: &Subject, resume: &Resume) -> Option<Plan> {
    let mut whole = None;
    let mut keep = |checkpoint: Checkpoint| {
        whole = checkpoint
            .plan
            .filter(|_| checkpoint.sub_step.is_none())
            .cloned()
    };
    Task {
        resume: Some(resume),
        ..subject.task()
    }
    .replay(&mut keep);
    whole
}
