//! Follows one loop through the steps, or one log of LLVM's through its plans.

use crate::input::diagnostics::Context;
use crate::input::loops::Loops;
use crate::input::places::LineIndex;
use crate::input::{parse_for_target, plan_files};
use crate::lab::Lab;
use crate::lanes::{Inputs, Run, RunRequest};
use crate::llvm_log::{LlvmLog, is_log};
use crate::pipeline::Outcome;
use crate::plan_file::is_plan_file;
use crate::source::{SourceText, Words};
use crate::view::history::History;

use crate::view::subject::Subject;
use crate::view::{self, decision, frame, plan_export, timeline};
use crate::vplan::ValueId;
use crate::{Diagnostic, Frame, Id, Report, Request, Severity};

/// Vectorizes one loop, and reports on one of the steps.
pub fn explore(request: &Request) -> Report {
    let exploration = Exploration::new(request);
    let step = request.step.as_deref();
    let run = request
        .run
        .as_ref()
        .and_then(|run| exploration.run(step, run));
    let lab = request
        .lab
        .as_ref()
        .and_then(|inputs| exploration.lab(inputs));
    Report {
        run,
        lab,
        ..exploration.report(step, request.selection)
    }
}

/// What [`explore`] does, in two halves, so that looking at many steps reads the source only once.
pub struct Exploration {
    source: String,
    overview: Report,
    pub(super) subject: Option<Subject>,
    /// In place of a subject, where the source is a log of LLVM's.
    log: Option<LlvmLog>,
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
        Self::expecting(
            request,
            Some(timeline::resolve(&self.overview.timeline, step)),
        )
    }

    fn expecting(request: &Request, step: Option<usize>) -> Self {
        let mut overview = Report::default();
        let read = match !is_plan_file(&request.source) && is_log(&request.source) {
            true => LlvmLog::survey(request, &mut overview).map(|log| (None, Some(log))),
            false => survey(request, step, &mut overview).map(|subject| (Some(subject), None)),
        };
        let (subject, log) = read
            .map_err(|fault| overview.diagnostics.push(*fault))
            .unwrap_or_default();
        Self {
            source: request.source.clone(),
            overview,
            subject,
            log,
        }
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
        Report {
            frame,
            ..self.overview.clone()
        }
    }

    /// [`Report::run`] for [`Request::step`] and [`Request::run`].
    pub fn run(&self, step: Option<&str>, request: &RunRequest) -> Option<Run> {
        let subject = self.subject.as_ref()?;
        let index = timeline::resolve(&self.overview.timeline, step);
        let [_, after] = &*subject.replay(index, None);
        view::lanes::run(
            subject,
            after,
            self.overview.timeline.get(index)?.phase,
            request,
        )
    }

    /// [`Report::lab`] for [`Request::lab`].
    pub fn lab(&self, inputs: &Inputs) -> Option<Lab> {
        view::lab::lab(self.subject.as_ref()?, inputs)
    }

    /// The plan after [`Request::step`], as a plan file. `None` for a log, and if there is no loop.
    pub fn plan_file(&self, step: Option<&str>) -> Option<String> {
        let timeline = &self.overview.timeline;
        plan_export::export(
            self.subject.as_ref()?,
            timeline,
            timeline::resolve(timeline, step),
        )
    }

    /// The state after the step at this position of the timeline.
    pub fn frame(&self, index: usize, selection: Option<Id>) -> Option<Frame> {
        if let Some(log) = &self.log {
            return log.frame(&self.source, index, selection);
        }
        let subject = self
            .subject
            .as_ref()
            .filter(|_| index < self.overview.timeline.len().max(1))?;
        let mut history = match selection {
            Some(Id::Value(value)) if value != u32::MAX => {
                Some(History::new(ValueId::from_u32(value)))
            }
            _ => None,
        };
        let [before, after] = &*subject.replay(index, history.as_mut());
        let frame = frame::frame(subject, &LineIndex::new(&self.source), before, after);
        Some(Frame {
            index,
            history: history.map(|history| history.entries).unwrap_or_default(),
            ..frame
        })
    }
}

/// Fills in all of the report but its frame.
fn survey(
    request: &Request,
    expected_step: Option<usize>,
    report: &mut Report,
) -> Result<Subject, Box<Diagnostic>> {
    let (module, file) = match plan_files::open(request)? {
        Some((module, file)) => (module, Some(file)),
        None => (parse_for_target(request)?, None),
    };
    let index = LineIndex::new(&request.source);
    report.plan_file = file.as_ref().map(|file| plan_files::summary(file, &index));
    let loops = Loops::new(&module);
    report.functions = loops.entries(&index);
    request
        .options
        .validate()
        .map_err(|message| Diagnostic::new(Severity::Error, message))?;

    // An edit may rename the loop that was picked, which should not empty the page.
    let (function, header) = match &report.plan_file {
        Some(own) => (Some(own.function.as_str()), Some(own.header.as_str())),
        None => (request.function.as_deref(), request.header.as_deref()),
    };
    let exact = loops.choose(function, header, &request.options);
    let nearest = exact
        .or_else(|| loops.choose(function, None, &request.options))
        .or_else(|| loops.choose(None, None, &request.options));
    let choice = nearest.ok_or_else(|| loops.why_none(request))?;
    let substitution = exact
        .is_none()
        .then(|| loops.why_none(request).message + " Another loop is shown.");

    let pick = file.as_ref().map_or(choice.pick, |file| file.pick);
    let subject = Subject::new(
        module,
        file,
        pick,
        request,
        expected_step,
        &mut report.timeline,
    );
    let Outcome {
        function,
        remarks,
        result,
        breakage,
        ..
    } = &subject.outcome;
    let header = &subject.module.functions[choice.pick.function][choice.pick.header];
    let has_news = match result {
        Ok(vectorized) => {
            let mut candidates = vectorized.decision.candidates.iter();
            !remarks.is_empty() || candidates.any(|it| it.cost.is_err())
        }
        Err(_) => true,
    };
    let text = request
        .code
        .as_ref()
        .filter(|_| has_news)
        .map(SourceText::new);
    let context = Context {
        source: text
            .as_ref()
            .map(|text| Words::new(&subject.module, function, Some(text))),
        module: &subject.module,
        function,
        index: &index,
        span: header.span,
        c_line: choice.c_line,
    };
    report.diagnostics =
        context.diagnostics(result.as_ref().err().map_or(&[], Vec::as_slice), remarks);
    if let Some((file, breakage)) = subject.file.as_ref().zip(breakage.as_ref()) {
        let fault = Diagnostic::from(file.layout.explain(&request.source, breakage));
        if breakage.step.is_none() {
            return Err(fault.into());
        }
        report.diagnostics.insert(0, fault);
    }
    report
        .diagnostics
        .extend(substitution.map(|message| Diagnostic::new(Severity::Remark, message)));
    report.function = Some(function.name.to_string());
    report.header = Some(header.name.to_string());
    report.asks_for_vectors = choice.asks_for_vectors;
    report.decision = result
        .as_ref()
        .ok()
        .map(|vectorized| crate::data::Decision {
            rows: decision::rows(&vectorized.decision, &subject),
            ..decision::summary(&vectorized.decision, context.terms())
        });
    Ok(subject)
}
