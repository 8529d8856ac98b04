//! One loop, vectorized once, whose steps are then replayed on demand.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::diagnostics::Context;
use super::history::History;
use super::ir_lines::IrLines;
use super::keys::Keys;
use super::lanes::assumption::Counterexample;
use super::lineage::Lineage;
use super::llvm_log::{LlvmLog, is_log};
use super::loops::Loops;
use super::masks::Palette;
use super::module::parse_for_target;
use super::places::LineIndex;
use super::snapshot::{Catcher, Snapshot};
use super::{decision, frame, plan_files, timeline};
use crate::analysis::CanonicalLoop;
use crate::interp;
use crate::ir::Module;
use crate::lab::Lab;
use crate::lanes::{Inputs, Run, RunRequest};
use crate::pipeline::{Checkpoint, Outcome, Pick, Resume, Task};
use crate::plan_file::{Extent, PlanFile, is_plan_file};
use crate::vplan::{Plan, ValueId};
use crate::{Diagnostic, Frame, Id, Options, Report, Request, Severity, Step};

/// Vectorizes one loop, and reports on one of the steps.
pub fn explore(request: &Request) -> Report {
    let (exploration, step) = (Exploration::new(request), request.step.as_deref());
    let run = request.run.as_ref().and_then(|run| exploration.run(step, run));
    let lab = request.lab.as_ref().and_then(|inputs| exploration.lab(inputs));
    Report { run, lab, ..exploration.report(step, request.selection) }
}

/// What [`explore`] does, in two halves, so that looking at many steps reads the source only once.
pub struct Exploration {
    source: String,
    overview: Report,
    pub(super) subject: Option<Subject>,
    /// In place of a subject, where the source is a log of LLVM's.
    log: Option<LlvmLog>,
}

/// The loop, and what a first run found out about it.
pub struct Subject {
    pub module: Module,
    pub pick: Pick,
    pub options: Options,
    pub extent: Extent,
    /// If the source is one.
    pub file: Option<PlanFile>,
    pub outcome: Outcome<'static>,
    /// The loop in the outcome's function, if it has a canonical form.
    pub shape: Option<CanonicalLoop>,
    pub palette: Palette,
    pub keys: Keys,
    pub lineage: Lineage,
    /// The plan that code was generated from.
    pub finished_plan: Option<Plan>,
    /// Against the user's assumption, once it has been looked for.
    pub counterexample: OnceCell<Option<Counterexample>>,
    /// The step that was replayed last, whose lanes are often asked for next.
    latest: RefCell<Option<(usize, Rc<[Snapshot; 2]>)>>,
}

impl Exploration {
    /// Reads the source and vectorizes the loop. The request's step and selection are not used.
    pub fn new(request: &Request) -> Self {
        Self::expecting(request, None)
    }

    /// The same as [`Exploration::new`], for a request that is much like this one's. If `step` is still at
    /// the same position of the timeline, its report needs no replay.
    #[doc(hidden)]
    pub fn revised(&self, request: &Request, step: Option<&str>) -> Self {
        Self::expecting(request, Some(timeline::resolve(&self.overview.timeline, step)))
    }

    fn expecting(request: &Request, step: Option<usize>) -> Self {
        let mut overview = Report::default();
        let read = match !is_plan_file(&request.source) && is_log(&request.source) {
            true => LlvmLog::survey(request, &mut overview).map(|log| (None, Some(log))),
            false => survey(request, step, &mut overview).map(|subject| (Some(subject), None)),
        };
        let (subject, log) = read.map_err(|fault| overview.diagnostics.push(*fault)).unwrap_or_default();
        Self { source: request.source.clone(), overview, subject, log }
    }

    /// The report without a frame.
    pub fn overview(&self) -> &Report {
        &self.overview
    }

    /// The position in the timeline of the step that `key` names, if this loop has it. See [`Request::step`].
    pub fn find_step(&self, key: &str) -> Option<usize> {
        timeline::find(&self.overview.timeline, key)
    }

    /// The report for [`Request::step`] and [`Request::selection`].
    pub fn report(&self, step: Option<&str>, selection: Option<Id>) -> Report {
        let frame = self.frame(timeline::resolve(&self.overview.timeline, step), selection);
        Report { frame, ..self.overview.clone() }
    }

    /// [`Report::run`] for [`Request::step`] and [`Request::run`].
    pub fn run(&self, step: Option<&str>, request: &RunRequest) -> Option<Run> {
        let (subject, index) = (self.subject.as_ref()?, timeline::resolve(&self.overview.timeline, step));
        let [_, after] = &*subject.replay(index, None);
        super::lanes::run(subject, after, self.overview.timeline.get(index)?.phase, request)
    }

    /// [`Report::lab`] for [`Request::lab`].
    pub fn lab(&self, inputs: &Inputs) -> Option<Lab> {
        super::lab::lab(self.subject.as_ref()?, inputs)
    }

    /// The plan after [`Request::step`], as a plan file. `None` for a log, and if there is no loop.
    pub fn plan_file(&self, step: Option<&str>) -> Option<String> {
        let timeline = &self.overview.timeline;
        plan_files::export(self.subject.as_ref()?, timeline, timeline::resolve(timeline, step))
    }

    /// The state after the step at this position of the timeline.
    pub fn frame(&self, index: usize, selection: Option<Id>) -> Option<Frame> {
        if let Some(log) = &self.log {
            return log.frame(&self.source, index, selection);
        }
        let subject = self.subject.as_ref().filter(|_| index < self.overview.timeline.len().max(1))?;
        let mut history = match selection {
            Some(Id::Value(value)) if value != u32::MAX => Some(History::new(ValueId::from_u32(value))),
            _ => None,
        };
        let [before, after] = &*subject.replay(index, history.as_mut());
        let frame = frame::frame(subject, &LineIndex::new(&self.source), before, after);
        Some(Frame { index, history: history.map(|history| history.entries).unwrap_or_default(), ..frame })
    }
}

impl Subject {
    /// The loop as the interpreter takes it, if it has a canonical form.
    pub fn to_run(&self) -> Option<interp::Subject<'_>> {
        Some(interp::Subject { module: &self.module, function: &self.outcome.function, shape: self.shape.as_ref()? })
    }

    pub fn task(&self) -> Task<'_> {
        Task { module: &self.module, pick: self.pick, options: &self.options, resume: self.resume() }
    }

    pub fn resume(&self) -> Option<&Resume> {
        self.file.as_ref()?.resume.as_ref()
    }

    /// The state before and after the step at `wanted`.
    pub fn replay(&self, wanted: usize, mut history: Option<&mut History>) -> Rc<[Snapshot; 2]> {
        if let Some((_, known)) =
            self.latest.borrow().as_ref().filter(|(index, _)| *index == wanted && history.is_none())
        {
            return known.clone();
        }
        let mut catcher = Catcher::new(wanted, self.pick.header);
        let mut observer = |checkpoint: Checkpoint| {
            if let Some(history) = &mut history {
                history.observe(catcher.seen, &checkpoint);
            }
            catcher.observe(checkpoint);
        };
        self.task().replay(&mut observer);
        self.latest.borrow_mut().insert(catcher.finish(&self.module.functions[self.pick.function])).1.clone()
    }

    fn new(
        module: Module,
        file: Option<PlanFile>,
        pick: Pick,
        request: &Request,
        expected: Option<usize>,
        steps: &mut Vec<Step>,
    ) -> Self {
        let options = file.as_ref().map_or(&request.options, |file| &file.header.options).clone();
        let extent = file.as_ref().map_or(plan_files::extent(request), |file| file.header.extent);
        let (mut palette, mut finished_plan, mut shape) = (Palette::default(), None, None);
        let mut keys = Keys::default();
        let mut lineage = Lineage::default();
        let mut catcher = expected.map(|step| Catcher::new(step, pick.header));
        let mut observer = |checkpoint: Checkpoint| {
            // Only a step's first checkpoint walks the plan, which keeps the run linear.
            let starts_step = steps.last().is_none_or(|last| last.name != checkpoint.step.name);
            if let Some(plan) = checkpoint.plan.filter(|_| starts_step) {
                palette.extend(plan);
                lineage.observe(plan);
                finished_plan = finished_plan.take().or_else(|| checkpoint.done.map(|_| plan.clone()));
            }
            if let Some(plan) = checkpoint.plan {
                keys.extend(plan, checkpoint.function);
            }
            shape = shape.take().or_else(|| checkpoint.shape.cloned());
            steps.push(timeline::entry(&checkpoint));
            if let Some(catcher) = &mut catcher {
                catcher.observe(checkpoint);
            }
        };
        let resume = file.as_ref().and_then(|file| file.resume.as_ref());
        let outcome = Task { module: &module, pick, options: &options, resume }.run(&mut observer);
        let latest = RefCell::new(catcher.map(|catcher| catcher.finish(&module.functions[pick.function])));
        Self {
            module,
            pick,
            options,
            extent,
            file,
            outcome,
            shape,
            palette,
            keys,
            lineage,
            finished_plan,
            counterexample: OnceCell::new(),
            latest,
        }
    }
}

/// Fills in all of the report but its frame.
fn survey(request: &Request, expected_step: Option<usize>, report: &mut Report) -> Result<Subject, Box<Diagnostic>> {
    let (module, file) = match plan_files::open(request)? {
        Some((module, file)) => (module, Some(file)),
        None => (parse_for_target(request)?, None),
    };
    report.plan_file = file.as_ref().map(plan_files::summary);
    let (index, loops) = (LineIndex::new(&request.source), Loops::new(&module));
    report.functions = loops.entries(&index);
    request.options.validate().map_err(|message| Diagnostic::new(Severity::Error, message))?;

    // An edit may rename the loop that was picked, which should not empty the page.
    let (function, header) = match &report.plan_file {
        Some(own) => (Some(own.function.as_str()), Some(own.header.as_str())),
        None => (request.function.as_deref(), request.header.as_deref()),
    };
    let exact = loops.choose(function, header);
    let nearest = exact.or_else(|| loops.choose(function, None)).or_else(|| loops.choose(None, None));
    let choice = nearest.ok_or_else(|| loops.why_none(request))?;
    let substitution = exact.is_none().then(|| loops.why_none(request).message + " Another loop is shown.");

    let pick = file.as_ref().map_or(choice.pick, |file| file.pick);
    let subject = Subject::new(module, file, pick, request, expected_step, &mut report.timeline);
    let Outcome { function, remarks, result, breakage } = &subject.outcome;
    let header = &subject.module.functions[choice.pick.function][choice.pick.header];
    let context =
        Context { module: &subject.module, function, index: &index, span: header.span, c_line: choice.c_line };
    report.diagnostics = context.diagnostics(result.as_ref().err().into_iter().flatten(), remarks);
    if let Some((file, breakage)) = subject.file.as_ref().zip(breakage.as_ref()) {
        let fault = Diagnostic::from(file.layout.explain(&request.source, breakage));
        if breakage.step.is_none() {
            return Err(fault.into());
        }
        report.diagnostics.insert(0, fault);
    }
    report.diagnostics.extend(substitution.map(|message| Diagnostic::new(Severity::Remark, message)));
    report.function = Some(function.name.to_string());
    report.header = Some(header.name.to_string());
    report.asks_for_vectors = choice.asks_for_vectors;
    report.decision = result.as_ref().ok().map(|vectorized| crate::Decision {
        rows: decision::rows(&vectorized.decision, &IrLines::new(function)),
        ..decision::summary(&vectorized.decision)
    });
    Ok(subject)
}
