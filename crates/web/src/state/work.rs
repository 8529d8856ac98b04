//! What the view needs from the two workers, and what they have answered.
//!
//!     view -> Query -(engine)-> Report -> Diagram -> sketch -(Graphviz)-> Geometry
//!                                \-> Query -(engine)-> Run

use std::collections::BTreeSet;
use std::rc::Rc;

use vplan_engine::lanes::{Run, RunRequest};
use vplan_engine::{Id, Options, Report, Request, Step};

use super::cache::Cache;
use super::view::Page;
use super::{GraphKind, Highlights, Move, State, timeline};
use crate::diagram::{Diagram, Drawing, Geometry};
use crate::same::Same;

/// A request, with its source apart so that it is cheap to copy and to compare.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    ir: Rc<str>,
    rest: Request,
}

/// One of the two configurations of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideName {
    Main,
    Other,
}

/// What is on show for one configuration.
#[derive(Clone, PartialEq)]
pub struct Side {
    pub report: Same<Report>,
    pub drawing: Option<Drawing>,
    pub highlights: Same<Highlights>,
    pub run: RunResult,
}

/// `None` if there is nothing to run. An error is why the worker died.
type RunResult = Option<Result<Same<Run>, String>>;

/// The report, which graph of it, the collapsed regions, and the lanes of a mask.
type DiagramKey = (Same<Report>, GraphKind, BTreeSet<Id>, usize);

#[derive(Clone, Default)]
pub struct Work {
    reports: Cache<Query, Result<Same<Report>, String>>,
    diagrams: Cache<DiagramKey, Same<Diagram>>,
    runs: Cache<Query, RunResult>,
    layouts: Cache<Rc<str>, Result<Same<Geometry>, String>>,
    wanted_report: Option<Query>,
    wanted_layout: Option<Rc<str>>,
    is_done: bool,
    failure: Option<String>,
}

/// How far the work on a query has come.
enum Progress {
    Asked,
    Reported(Same<Report>),
    Done(Same<Report>, Option<Drawing>),
    Failed(Option<Same<Report>>, String),
}

impl Query {
    pub fn request(&self) -> Request {
        let mut request = self.rest.clone();
        request.source = self.ir.to_string();
        request
    }

    fn at(&self, step: Option<String>) -> Self {
        let mut query = self.clone();
        query.rest.step = step;
        query
    }

    /// Asks for a run of the step that a report is of, and for nothing else.
    fn running(&self, report: &Report, run: RunRequest) -> Self {
        let mut query = self.at(timeline::current(report).map(Step::key));
        (query.rest.selection, query.rest.run) = (None, Some(run));
        query
    }

    fn has_timeline_of(&self, other: &Self) -> bool {
        let (this, that) = (&self.rest, &other.rest);
        self.ir == other.ir
            && (&this.function, &this.header, &this.options) == (&that.function, &that.header, &that.options)
    }
}

impl Work {
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn receive_report(&mut self, query: Query, report: Result<Same<Report>, String>) {
        self.runs.retain(|other, _| other.ir == query.ir);
        if query.rest.run.is_some() {
            return self.runs.insert(query, report.map(|report| report.run.clone().map(Same::new)).transpose());
        }
        self.reports.retain(|other, _| other.ir == query.ir);
        // The engine may have chosen the step, which is asked for by its key from now on.
        let step = report.as_ref().ok().and_then(|report| timeline::current(report)).map(Step::key);
        if step.is_some() {
            self.reports.insert(query.at(step), report.clone());
        }
        self.reports.insert(query, report);
    }

    pub fn receive_layout(&mut self, sketch: Rc<str>, geometry: Result<Same<Geometry>, String>) {
        self.layouts.insert(sketch, geometry);
    }

    pub fn forget_failures(&mut self) {
        self.reports.retain(|_, report| report.is_ok());
        self.layouts.retain(|_, geometry| geometry.is_ok());
        self.runs.retain(|_, run| !matches!(run, Some(Err(_))));
    }

    /// The query with the key of the step that comes nearest to its own, once the timeline is known.
    fn with_exact_step(&self, query: Query) -> Query {
        let mut known = self.reports.iter().filter(|(other, _)| other.has_timeline_of(&query));
        let key = known.find_map(|(_, report)| {
            let steps = &report.as_ref().ok()?.timeline;
            Some(steps[timeline::position(steps, query.rest.step.as_deref()?)?].key())
        });
        if key.is_some() { query.at(key) } else { query }
    }

    /// Takes the query as far as the answers so far allow. The first thing found missing is asked for next.
    fn advance(&mut self, query: Query, page: &Page) -> Progress {
        let query = self.with_exact_step(query);
        let report = match self.reports.get(&query) {
            Some(Ok(report)) => report,
            Some(Err(cause)) => return Progress::Failed(None, format!("The engine stopped: {cause}")),
            None => {
                self.wanted_report.get_or_insert(query);
                return Progress::Asked;
            }
        };
        let Some(frame) = &report.frame else { return Progress::Done(report, None) };
        let lanes = page.lanes.mask_width(&report);
        let key = (report.clone(), page.graph, page.collapsed.clone(), lanes);
        let diagram = self.diagrams.get(&key).unwrap_or_else(|| {
            let diagram = Same::new(Diagram::new(frame, page.graph.of(frame), &page.collapsed, lanes));
            self.diagrams.insert(key, diagram.clone());
            diagram
        });
        match self.layouts.get(&diagram.sketch) {
            Some(Ok(geometry)) => Progress::Done(report, Some(Drawing { diagram, geometry })),
            Some(Err(cause)) => Progress::Failed(Some(report), format!("The graph's layout stopped: {cause}")),
            None => {
                self.wanted_layout.get_or_insert_with(|| diagram.sketch.clone());
                Progress::Reported(report)
            }
        }
    }

    /// The run that goes with a report. `None` until it is known.
    fn run(&mut self, query: &Query, progress: &Progress, page: &Page) -> Option<RunResult> {
        let report = match progress {
            Progress::Asked => return None,
            Progress::Reported(report) | Progress::Done(report, _) if page.lanes.wants_run_of(report) => report,
            _ => return Some(None),
        };
        let query = query.running(report, page.lanes.request());
        let run = self.runs.get(&query);
        if run.is_none() {
            self.wanted_report.get_or_insert(query);
        }
        run
    }

    fn update(&mut self, side: Option<Side>, (progress, run): (Progress, Option<RunResult>)) -> Option<Side> {
        self.is_done &= matches!(progress, Progress::Done(..) | Progress::Failed(..)) && run.is_some();
        let run = run.unwrap_or_else(|| side.as_ref()?.run.clone());
        let (report, drawing) = match progress {
            Progress::Asked => return side,
            Progress::Reported(report) => (report, side.as_ref().and_then(|side| side.drawing.clone())),
            Progress::Done(report, drawing) => (report, drawing),
            Progress::Failed(report, cause) => {
                self.failure = Some(cause);
                (report?, None)
            }
        };
        Some(Side { report, drawing, run, highlights: side.map(|side| side.highlights).unwrap_or_default() })
    }
}

impl State {
    pub fn wanted_report(&self) -> Option<&Query> {
        self.work.wanted_report.as_ref()
    }

    /// A sketch, as JSON.
    pub fn wanted_layout(&self) -> Option<&Rc<str>> {
        self.work.wanted_layout.as_ref()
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

    pub fn options(&self, side: SideName) -> &Options {
        self.view.comparison.as_ref().filter(|_| side == SideName::Other).unwrap_or(&self.view.options)
    }

    pub fn query(&self, side: SideName, step: Option<String>) -> Query {
        let mut rest = Request::default();
        rest.function = self.view.function.clone();
        rest.header = self.view.header.clone();
        rest.options = self.options(side).clone();
        rest.step = step;
        rest.selection = self.view.selection.filter(|id| side == SideName::Main && matches!(id, Id::Value(_)));
        Query { ir: self.ir.clone().unwrap_or_default(), rest }
    }

    pub(super) fn show_what_is_known(&mut self) {
        (self.work.wanted_report, self.work.wanted_layout, self.work.failure) = (None, None, None);
        self.work.is_done = true;
        if self.ir.is_none() {
            return;
        }
        let progress = self.advance(SideName::Main, self.view.step.clone());
        self.main = self.work.update(self.main.take(), progress);
        self.other = self.view.comparison.is_some().then_some(()).and_then(|()| {
            let step = self.report().and_then(|report| timeline::current(report)).map(Step::key);
            let progress = self.advance(SideName::Other, step);
            self.work.update(self.other.take(), progress)
        });
        if self.work.is_done {
            self.prepare_neighbours();
        }
    }

    fn prepare_neighbours(&mut self) {
        for movement in [Move::Next, Move::Previous] {
            let Some(key) = self.destination(movement) else { continue };
            self.advance(SideName::Main, Some(key.clone()));
            if self.view.comparison.is_some() {
                self.advance(SideName::Other, Some(key));
            }
        }
    }

    fn advance(&mut self, side: SideName, step: Option<String>) -> (Progress, Option<RunResult>) {
        let query = self.query(side, step);
        let progress = self.work.advance(query.clone(), &self.view.page);
        let run = self.work.run(&query, &progress, &self.view.page);
        (progress, run)
    }
}
