//! Plan files as a source.

use itertools::Itertools;

use super::places::LineIndex;
use crate::data::PlanFileSummary;
use crate::ir::Module;
use crate::pipeline::{Scope, Task, shape_loop};
use crate::plan_file::{self, Extent, PlanFile, Planned};
use crate::steps::TABLE;
use crate::{Diagnostic, Request, Severity};

/// Whether a source starts as a plan file does.
pub fn is_plan_file(source: &str) -> bool {
    plan_file::is_plan_file(source)
}

/// What the header of a plan file says. `None` for any other source.
///
/// # Errors
/// The file cannot be read.
pub fn summarize_plan_file(source: &str) -> Result<Option<PlanFileSummary>, Box<Diagnostic>> {
    Ok(open(&Request::new(source))?.map(|(_, file)| summary(&file, &LineIndex::new(source))))
}

pub fn summary(file: &PlanFile, index: &LineIndex) -> PlanFileSummary {
    let header = &file.header;
    let places = file.layout.places().iter();
    PlanFileSummary {
        function: header.function.to_string(),
        header: header.block.to_string(),
        options: header.options.clone(),
        step: [header.step.name]
            .into_iter()
            .chain(header.sub_step.as_deref())
            .join("/"),
        lines: places
            .map(|&(span, entity)| (entity.into(), index.range(span).start.line))
            .collect(),
    }
}

/// `None` if the request's source is no plan file.
pub fn open(request: &Request) -> Result<Option<(Module, PlanFile)>, Box<Diagnostic>> {
    let refuse = |message: String| Box::new(Diagnostic::new(Severity::Error, message));
    let mut opened = is_plan_file(&request.source)
        .then(|| PlanFile::read(&request.source))
        .transpose()
        .map_err(Diagnostic::from)?;
    let Some(name) = &request.apply else {
        return Ok(opened);
    };
    let Some(resume) = opened.as_mut().and_then(|(_, file)| file.resume.as_mut()) else {
        return Err(refuse(
            "A transform is applied to a plan, and this is no plan file that has one.".into(),
        ));
    };
    let reached = resume.plan.reached;
    let Some(step) = TABLE.transforms().find(|step| step.info.name == name) else {
        let names = TABLE.transforms().map(|step| step.info.name).format(", ");
        return Err(refuse(format!(
            "There is no transform `{name}`. The transforms are {names}."
        )));
    };
    let needs = &step.info.needs;
    if reached < needs.start {
        return Err(refuse(format!(
            "`{name}` can be applied only once {}.",
            needs.start.meaning()
        )));
    }
    if reached >= needs.end {
        return Err(refuse(format!(
            "`{name}` can no longer be applied, because {}.",
            needs.end.meaning()
        )));
    }
    resume.only = Some(step);
    Ok(opened)
}

/// The loops that `vplan vectorize` takes from the file's module.
pub fn scope(file: &PlanFile) -> Scope {
    match file.header.extent {
        Extent::Module => Scope::default(),
        Extent::Function => Scope::within(file.pick.function, None),
        Extent::Loop => Scope::within(file.pick.function, Some(file.pick.header)),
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

pub fn verify(
    source: &str,
    module: &Module,
    file: &PlanFile,
    depth: Depth,
) -> Result<(), Box<Diagnostic>> {
    let task = Task {
        module,
        pick: file.pick,
        options: &file.header.options,
        resume: file.resume.as_ref(),
    };
    let breakage = task.resume.and_then(|_| task.run_unseen().breakage);
    match breakage.filter(|breakage| breakage.step.is_none() || depth == Depth::ToTheEnd) {
        Some(breakage) => Err(Diagnostic::from(file.layout.explain(source, &breakage)).into()),
        None => Ok(()),
    }
}

/// The file, written from what was read of it.
pub fn reprint(source: &str, module: &Module, file: &PlanFile) -> Result<String, Box<Diagnostic>> {
    verify(source, module, file, Depth::AsItIs)?;
    let shaped = shape_loop(module, file.pick, &file.header.options).ok();
    let planned = file.resume.as_ref().zip(shaped.as_ref());
    let planned = planned.map(|(resume, (function, shape))| Planned {
        plan: &resume.plan,
        tail: resume.tail,
        function,
        shape,
    });
    Ok(plan_file::write(
        &file.header,
        module,
        planned,
        &file.layout,
    ))
}
