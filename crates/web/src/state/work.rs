//! What the view needs from the engine's worker, and what that has answered.
//!
//! ```text
//! view -> Query -(engine)-> Report -> Drawing
//!                            \-> Query -(engine)-> Run, and Lab
//! ```

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use vplan_engine::data::{Code, Step};
use vplan_engine::lanes::{Inputs, Run, RunRequest};
use vplan_engine::{Frame, Id, Notation, Options, Report, Request, TargetName};

use super::cache::Cache;
use super::view::Page;
use super::{GraphKind, Highlights, Move, State, timeline};
use crate::diagram::{Diagram, Drawing, Style};
use crate::same::Same;

/// A request, with its source apart so that it is cheap to copy and to compare.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    ir: Rc<str>,
    code: Option<Rc<Code>>,
    rest: Box<Request>,
}

/// One of the two configurations of a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SideName {
    #[default]
    #[serde(rename = "first")]
    Main,
    #[serde(rename = "second")]
    Other,
}

/// What is on show for one configuration.
#[derive(Clone, PartialEq)]
pub struct Side {
    /// What the report answers.
    pub query: Query,
    pub report: Same<Report>,
    pub drawing: Option<Drawing>,
    pub highlights: Same<Highlights>,
    /// Those of the vector IR, where the scalar loop is only the remainder.
    pub output_highlights: Same<Highlights>,
    pub run: RunResult,
    /// A report with nothing but the lab, while that is on show.
    pub lab: Option<Answer>,
}

/// `None` if there is nothing to run. An error is why the worker died.
type RunResult = Option<Result<Same<Run>, String>>;

/// An error is why the worker died.
type Answer = Result<Same<Report>, String>;

#[derive(Clone, Default)]
pub struct Work {
    reports: Cache<Query, Answer>,
    drawings: Cache<(Same<Report>, GraphKind, Style), Drawing>,
    runs: Cache<Query, RunResult>,
    wanted_report: Option<Query>,
    lacks_report: bool,
    is_done: bool,
    failure: Option<String>,
}

impl Query {
    pub fn request(&self) -> Request {
        let mut request = Request::clone(&self.rest);
        request.source = self.ir.to_string();
        request.code = self.code.as_deref().cloned();
        request
    }

    pub fn notation(&self) -> Notation {
        self.rest.notation
    }

    /// The text that the IR was compiled from.
    pub fn code(&self) -> Option<&str> {
        self.code.as_ref().map(|code| code.text.as_str())
    }

    pub fn target(&self) -> TargetName {
        self.rest.options.target
    }

    /// Without the step and the selection.
    pub fn for_all_steps(&self) -> Self {
        let mut query = self.at(None);
        query.rest.selection = None;
        query
    }

    fn at(&self, step: Option<String>) -> Self {
        let mut query = self.clone();
        query.rest.step = step;
        query
    }

    /// Asks for a run of the step that a report is of, and for nothing else.
    fn running(&self, report: &Report, run: RunRequest) -> Self {
        let mut query = self.at(timeline::current(report).map(Step::key));
        query.rest.selection = None;
        query.rest.run = Some(run);
        query
    }

    /// Asks for the lab, which is the same in every step, and for nothing else.
    fn measuring(&self, inputs: &Inputs) -> Self {
        let mut query = self.at(None);
        query.rest.selection = None;
        query.rest.lab = Some(inputs.clone());
        query
    }

    /// Names the function, and asks for no step and no selection.
    pub(super) fn about_function(&self, function: String) -> Self {
        let mut query = self.at(None);
        query.rest.selection = None;
        query.rest.function = Some(function);
        query
    }

    /// Whether both are about one loop under the same options, and so share their steps and their ids.
    pub fn has_timeline_of(&self, other: &Self) -> bool {
        let this = &self.rest;
        let that = &other.rest;
        self.ir == other.ir
            && (&this.function, &this.header, &this.options)
                == (&that.function, &that.header, &that.options)
    }
}

impl Side {
    pub fn frame(&self) -> Option<&Frame> {
        self.report.frame.as_ref()
    }

    /// The same, lit as the vector IR is.
    pub fn lit_as_output(&self) -> Self {
        Self {
            highlights: self.output_highlights.clone(),
            ..self.clone()
        }
    }
}

impl Work {
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// What is known of other sources than `query`'s and those `in_use` is dropped.
    fn receive_report(&mut self, query: Query, report: Answer, in_use: &[Rc<str>]) {
        let is_kept = |other: &Query| other.ir == query.ir || in_use.contains(&other.ir);
        self.runs.retain(|other, _| is_kept(other));
        self.reports.retain(|other, _| is_kept(other));
        if query.rest.run.is_some() {
            return self.runs.insert(
                query,
                report
                    .map(|report| report.run.clone().map(Same::new))
                    .transpose(),
            );
        }
        // The engine may have chosen the step, which is asked for by its key from now on.
        let step = report
            .as_ref()
            .ok()
            .and_then(|report| timeline::current(report))
            .map(Step::key);
        if step.is_some() {
            self.reports.insert(query.at(step), report.clone());
        }
        self.reports.insert(query, report);
    }

    pub fn forget_failures(&mut self) {
        self.reports.retain(|_, report| report.is_ok());
        self.runs.retain(|_, run| !matches!(run, Some(Err(_))));
    }

    /// The query with the key of the step that comes nearest to its own, once the timeline is known.
    fn with_exact_step(&self, query: Query) -> Query {
        let mut known = self
            .reports
            .iter()
            .filter(|(other, _)| other.has_timeline_of(&query));
        let key = known.find_map(|(_, report)| {
            let steps = &report.as_ref().ok()?.timeline;
            Some(steps[timeline::position(steps, query.rest.step.as_deref()?)?].key())
        });
        if key.is_some() { query.at(key) } else { query }
    }

    /// `None` until it is known. The first thing found missing is asked for next.
    fn answer(&mut self, query: Query) -> Option<Answer> {
        let query = self.with_exact_step(query);
        let answer = self.reports.get(&query);
        if answer.is_none() {
            self.wanted_report.get_or_insert(query);
        }
        answer
    }

    /// The run that goes with a report. `None` until it is known.
    fn run(&mut self, query: &Query, report: &Report, page: &Page) -> Option<RunResult> {
        if !page.lanes.wants_run_of(report) {
            return Some(None);
        }
        let query = query.running(report, page.lanes.request());
        let run = self.runs.get(&query);
        if run.is_none() {
            self.wanted_report.get_or_insert(query);
        }
        run
    }
}

impl State {
    pub(super) fn receive_report(&mut self, query: Query, report: Answer) {
        let in_use = [SideName::Main, SideName::Other].map(|side| self.query(side, None).ir);
        self.work.receive_report(query, report, &in_use);
    }

    pub fn wanted_report(&self) -> Option<&Query> {
        self.work.wanted_report.as_ref()
    }

    /// Whether the graph and the text on show are still those of an earlier view.
    pub fn lacks_report(&self) -> bool {
        self.work.lacks_report
    }

    /// Why the current view cannot be shown, if a worker died on it.
    pub fn failure(&self) -> Option<&str> {
        self.work.failure.as_deref()
    }

    pub fn side(&self, name: SideName) -> Option<&Side> {
        match name {
            SideName::Main => self.main.as_ref(),
            SideName::Other => self.other.as_ref(),
        }
    }

    /// The side, unless it still shows another source, another loop or other options.
    pub(super) fn current_side(&self, name: SideName) -> Option<&Side> {
        self.side(name)
            .filter(|side| side.query.has_timeline_of(&self.query(name, None)))
    }

    pub fn options(&self, side: SideName) -> &Options {
        self.view
            .comparison
            .as_ref()
            .filter(|_| side == SideName::Other)
            .unwrap_or(&self.view.options)
    }

    pub fn query(&self, side: SideName, step: Option<String>) -> Query {
        let mut rest = Request::default();
        let rival = self.rival().filter(|_| side == SideName::Other);
        rest.function = rival.map_or(&self.view.function, |it| &it.function).clone();
        rest.header = rival.map_or(&self.view.header, |it| &it.header).clone();
        rest.options = self.options(side).clone();
        rest.notation = self.notation();
        rest.step = step;
        rest.selection = self
            .selected()
            .filter(|id| side == self.inspected_side() && matches!(id, Id::Value(_)));
        let (ir, code) = match rival.and_then(|rival| rival.earlier.as_ref()) {
            Some(earlier) => (earlier.ir.clone(), earlier.code.clone()),
            None => (
                self.ir.clone().unwrap_or_default(),
                self.compiled_code.clone(),
            ),
        };
        Query {
            ir,
            code,
            rest: Box::new(rest),
        }
    }

    /// Asks about all the loops of the source, whichever is on show.
    pub fn module_query(&self) -> Query {
        let mut query = self.query(SideName::Main, None);
        query.rest.function = None;
        query.rest.header = None;
        query.rest.selection = None;
        query
    }

    pub(super) fn show_what_is_known(&mut self) {
        self.work.wanted_report = None;
        self.work.failure = None;
        self.work.is_done = true;
        self.work.lacks_report = false;
        if self.ir.is_none() {
            return;
        }
        if self.following.is_due()
            && let Some(Ok(report)) = self
                .work
                .answer(self.query(SideName::Main, self.view.step.clone()))
        {
            self.follow_loop(&report);
        }
        self.main = self.updated(SideName::Main, self.view.step.clone());
        if let Some(report) = self.report().filter(|_| !self.work.lacks_report) {
            self.sight_loop(report.clone());
        }
        let step = self
            .report()
            .and_then(|report| timeline::current(report))
            .map(Step::key);
        self.other = if self.view.comparison.is_some() {
            self.updated(SideName::Other, step)
        } else {
            None
        };
        self.work.is_done = self.work.wanted_report.is_none();
        if self.work.is_done {
            self.prepare_neighbours();
        }
    }

    /// What is not known yet stays as it was.
    fn updated(&mut self, name: SideName, step: Option<String>) -> Option<Side> {
        let query = self.query(name, step);
        let old = self.side(name).cloned();
        let report = match self.work.answer(query.clone()) {
            // What the engine says of IR without a loop is not true of code that has yet to be compiled.
            Some(Ok(report)) if report.frame.is_none() && self.view.page.ir_is_stale => {
                return None;
            }
            Some(Ok(report)) => report,
            Some(Err(cause)) => {
                self.work.failure = Some(format!("The engine stopped: {cause}"));
                return None;
            }
            None => {
                self.work.lacks_report = true;
                return old;
            }
        };
        let run = self
            .work
            .run(&query, &report, &self.view.page)
            .unwrap_or_else(|| old.as_ref()?.run.clone());
        let lab = (name == SideName::Main && self.shows_lab())
            .then(|| query.measuring(&self.view.page.lanes.inputs));
        let lab = lab.and_then(|query| {
            self.work
                .answer(query)
                .or_else(|| old.as_ref()?.lab.clone())
        });
        let drawing = self.drawing(name, &report);
        let (highlights, output_highlights) = old
            .map(|old| (old.highlights, old.output_highlights))
            .unwrap_or_default();
        Some(Side {
            query,
            report,
            drawing,
            highlights,
            output_highlights,
            run,
            lab,
        })
    }

    fn drawing(&mut self, name: SideName, report: &Same<Report>) -> Option<Drawing> {
        let frame = report.frame.as_ref()?;
        let page = &self.view.page;
        let is_narrow = self.room.is_narrow || self.view.comparison.is_some();
        let collapsed = page
            .collapsed
            .iter()
            .filter_map(|region| frame.resolve(region))
            .collect();
        let style = Style {
            collapsed,
            lanes: page.lanes.mask_width(report),
            is_narrow,
        };
        let key = (report.clone(), page.graph, style);
        Some(self.work.drawings.get(&key).unwrap_or_else(|| {
            let shown = self.side(name).and_then(|side| side.drawing.as_ref());
            let drawing = Drawing::new(Diagram::new(frame, key.1.of(frame), &key.2), shown);
            self.work.drawings.insert(key, drawing.clone());
            drawing
        }))
    }

    /// Asks for the steps on either side, and lays them out.
    fn prepare_neighbours(&mut self) {
        let sides = [
            Some(SideName::Main),
            self.view.comparison.as_ref().map(|_| SideName::Other),
        ];
        for step in [Move::Next, Move::Previous]
            .map(|movement| self.destination(movement))
            .into_iter()
            .flatten()
        {
            for name in sides.into_iter().flatten() {
                let query = self.query(name, Some(step.clone()));
                if let Some(Ok(report)) = self.work.answer(query.clone()) {
                    self.drawing(name, &report);
                    self.work.run(&query, &report, &self.view.page);
                }
            }
        }
    }
}
