//! Plan files as a source, and as something that an exploration gives.

use itertools::Itertools;

use super::exploration::Subject;
use crate::ir::Module;
use crate::pipeline::{Checkpoint, Resume, Scope, Task, shape_loop};
use crate::plan_file::{self, Extent, Header, Layout, PlanFile, Planned};
use crate::steps::{StepInfo, TABLE};
use crate::vplan::Plan;
use crate::{Diagnostic, PlanFileSummary, Request, Severity, Step};

/// Whether a source starts as a plan file does.
pub fn is_plan_file(source: &str) -> bool {
    plan_file::is_plan_file(source)
}

/// What the header of a plan file says. `None` for any other source.
///
/// # Errors
/// The file cannot be read.
pub fn summarize_plan_file(source: &str) -> Result<Option<PlanFileSummary>, Box<Diagnostic>> {
    Ok(open(&Request::new(source))?.map(|(_, file)| summary(&file)))
}

pub fn summary(file: &PlanFile) -> PlanFileSummary {
    let header = &file.header;
    PlanFileSummary {
        function: header.function.to_string(),
        header: header.block.to_string(),
        options: header.options.clone(),
        step: [header.step.name].into_iter().chain(header.sub_step.as_deref()).join("/"),
    }
}

/// `None` if the request's source is no plan file.
pub fn open(request: &Request) -> Result<Option<(Module, PlanFile)>, Box<Diagnostic>> {
    let refuse = |message: String| Box::new(Diagnostic::new(Severity::Error, message));
    let mut opened =
        is_plan_file(&request.source).then(|| PlanFile::read(&request.source)).transpose().map_err(Diagnostic::from)?;
    let Some(name) = &request.apply else { return Ok(opened) };
    let Some(resume) = opened.as_mut().and_then(|(_, file)| file.resume.as_mut()) else {
        return Err(refuse("A transform is applied to a plan, and this is no plan file that has one.".into()));
    };
    let reached = resume.plan.reached;
    let Some(step) = TABLE.transforms().find(|step| step.info.name == name) else {
        let names = TABLE.transforms().map(|step| step.info.name).format(", ");
        return Err(refuse(format!("There is no transform `{name}`. The transforms are {names}.")));
    };
    let needs = &step.info.needs;
    if reached < needs.start {
        return Err(refuse(format!("`{name}` can be applied only once {}.", needs.start.meaning())));
    }
    if reached >= needs.end {
        return Err(refuse(format!("`{name}` can no longer be applied, because {}.", needs.end.meaning())));
    }
    resume.only = Some(step);
    Ok(opened)
}

/// The loops that `vplan vectorize` takes from the file's module.
pub fn scope(header: &Header) -> Scope {
    Scope {
        function: (header.extent != Extent::Module).then(|| header.function.to_string()),
        header: (header.extent == Extent::Loop).then(|| header.block.to_string()),
    }
}

pub fn extent(request: &Request) -> Extent {
    match (&request.function, &request.header) {
        (_, Some(_)) => Extent::Loop,
        (Some(_), None) => Extent::Function,
        (None, None) => Extent::Module,
    }
}

/// How far a file's plan must hold up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    AsItIs,
    ToTheEnd,
}

pub fn verify(source: &str, module: &Module, file: &PlanFile, depth: Depth) -> Result<(), Box<Diagnostic>> {
    let task = Task { module, pick: file.pick, options: &file.header.options, resume: file.resume.as_ref() };
    let breakage = task.resume.and_then(|_| task.run_unseen().breakage);
    match breakage.filter(|breakage| breakage.step.is_none() || depth == Depth::ToTheEnd) {
        Some(breakage) => Err(Diagnostic::from(file.layout.explain(source, &breakage)).into()),
        None => Ok(()),
    }
}

/// The file, written from what was read of it.
pub fn reprint(source: &str, module: &Module, file: &PlanFile) -> Result<String, Box<Diagnostic>> {
    verify(source, module, file, Depth::AsItIs)?;
    let shaped = shape_loop(&module.functions[file.pick.function], file.pick.header).ok();
    let planned = file.resume.as_ref().zip(shaped.as_ref());
    let planned =
        planned.map(|(resume, (function, shape))| Planned { plan: &resume.plan, tail: resume.tail, function, shape });
    Ok(plan_file::write(&file.header, module, planned, &file.layout))
}

/// The plan after the step at `index`. That of the Generate phase is the one that the IR is made from.
pub fn export(subject: &Subject, timeline: &[Step], index: usize) -> Option<String> {
    let entry = timeline.get(index)?;
    let [_, after] = &*subject.replay(index, None);
    let tail = subject.resume().map(|resume| resume.tail);
    let tail = tail.or(subject.outcome.result.as_ref().ok().map(|vectorized| vectorized.decision.tail));
    let mut plan = after.plan.clone();
    let (step, mut sub_step) = reached(subject, entry);
    let ends_step = timeline.get(index + 1).is_none_or(|next| next.name != entry.name);
    if let (Some(partial), Some(tail), true) = (&plan, tail, ends_step && sub_step.is_some()) {
        let only = TABLE.transforms().find(|transform| transform.info.name == step.name);
        let resume = Resume { plan: partial.clone(), tail, step, sub_step: sub_step.clone(), only };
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
        Some(plan) => Some(Planned { plan, tail: tail?, function: &after.function, shape: subject.shape.as_ref()? }),
        None => None,
    };
    Some(plan_file::write(&header, &subject.module, planned, &Layout::default()))
}

/// The step and the sub-step that a file of this plan goes on after.
fn reached(subject: &Subject, entry: &Step) -> (&'static StepInfo, Option<String>) {
    let steps = TABLE.steps();
    let position = steps.iter().position(|step| step.name == entry.name).expect("a step of the table");
    let step = steps[position];
    if entry.phase == crate::Phase::Generate {
        return (&TABLE.lowering[TABLE.lowering.len() - 1].info, None);
    }
    // A transform that is applied out of turn leaves those before it still to do.
    let out_of_turn = subject.resume().filter(|resume| {
        let is_next = position > 0 && steps[position - 1].name == resume.step.name;
        resume.only.is_some() && step.establishes.is_none() && !is_next
    });
    match out_of_turn {
        Some(resume) => (resume.step, resume.sub_step.clone()),
        None => (step, entry.sub_step.as_ref().map(|sub_step| sub_step.name.clone())),
    }
}

/// A step may still note masks after its last sub-step.
fn finished_step(subject: &Subject, resume: &Resume) -> Option<Plan> {
    let mut whole = None;
    let mut keep = |checkpoint: Checkpoint| whole = checkpoint.plan.filter(|_| checkpoint.sub_step.is_none()).cloned();
    Task { resume: Some(resume), ..subject.task() }.replay(&mut keep);
    whole
}
