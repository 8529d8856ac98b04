//! The engine's side of its worker: see glue/workers/engine-worker.ts.

mod allocator;
mod question;

use std::cell::RefCell;

use itertools::Itertools;
use question::{Chapter, Question, SOURCE_FILE};
use vplan_engine::data::Change;
use vplan_engine::{
    Exploration, Report, Request, judge_remedy, opt_run, other_loops, propose_remedies, vectorize,
};
use wasm_bindgen::prelude::*;

/// A handout runs the engine once for each entry of the timeline. Past this many, only for each step's last.
const MAX_HANDOUT_ENTRIES: usize = 150;

thread_local! {
    /// The last two, for the two sides of a comparison, so that stepping does not read the source again.
    static EXPLORATIONS: RefCell<Vec<(Request, Exploration)>> = RefCell::default();
}

fn main() {
    // The page shows what a worker throws; a trap would say only "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}

#[wasm_bindgen]
pub fn answer(question: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(match postcard::from_bytes(question)? {
        Question::Explore(request) => postcard::to_allocvec(&explore(request))?,
        Question::ExploreAndRun(request) => {
            postcard::to_allocvec(&vplan_engine::explore(&request))?
        }
        Question::Module(request) => postcard::to_allocvec(&module(&request))?,
        Question::Loops(request) => {
            let loops = vectorize(&request).map(|vectorized| vectorized.loops);
            postcard::to_allocvec(&[loops, other_loops(&request)].map(Result::unwrap_or_default))?
        }
        Question::Handout(request) => postcard::to_allocvec(&handout(&request))?,
        Question::PlanFile(request) => {
            let file = Exploration::new(&request).plan_file(request.step.as_deref());
            postcard::to_allocvec(&file)?
        }
        Question::Remedies(request) => {
            postcard::to_allocvec(&propose_remedies(&request).unwrap_or_default())?
        }
        Question::Effect(remedy, after) => postcard::to_allocvec(&judge_remedy(&remedy, &after))?,
        Question::Opt(request) => {
            postcard::to_allocvec(&opt_run(&request, SOURCE_FILE).map_err(|it| it.message))?
        }
    })
}

fn explore(mut request: Request) -> Report {
    let step = request.step.take();
    let selection = request.selection.take();
    let run = request.run.take();
    let lab = request.lab.take();
    EXPLORATIONS.with_borrow_mut(|kept| {
        let known = kept
            .iter()
            .position(|(other, _)| *other == request)
            .map(|index| kept.remove(index).1);
        let exploration = known.unwrap_or_else(|| match kept.first() {
            Some((_, previous)) => previous.revised(&request, step.as_deref()),
            None => Exploration::new(&request),
        });
        kept.truncate(1);
        let mut report = Report::default();
        match (run, lab) {
            (Some(run), _) => report.run = exploration.run(step.as_deref(), &run),
            (_, Some(inputs)) => report.lab = exploration.lab(&inputs),
            _ => report = exploration.report(step.as_deref(), selection),
        }
        kept.insert(0, (request, exploration));
        report
    })
}

fn module(request: &Request) -> Result<String, String> {
    vectorize(request)
        .map(|vectorized| vectorized.module)
        .map_err(|error| error.message)
}

fn handout(request: &Request) -> Vec<Chapter> {
    let exploration = Exploration::new(request);
    let timeline = &exploration.overview().timeline;
    let mut chapters = Vec::new();
    let mut previous = Vec::new();
    for (_, entries) in &timeline
        .iter()
        .enumerate()
        .filter(|(_, step)| step.changed)
        .chunk_by(|(_, step)| &step.name)
    {
        let entries = entries.collect_vec();
        let skipped = if timeline.len() > MAX_HANDOUT_ENTRIES {
            entries.len() - 1
        } else {
            0
        };
        let mut frames = entries[skipped..]
            .iter()
            .filter_map(|&(index, _)| exploration.frame(index, None));
        let Some(mut frame) = frames.next() else {
            continue;
        };
        let mut events = std::mem::take(&mut frame.events);
        for mut next in frames {
            events.append(&mut next.events);
            frame = next;
        }
        let is_last = frame.index + 1 == timeline.len();
        let mut lines = frame
            .output
            .filter(|_| is_last)
            .map_or(frame.text, |output| output.lines);
        lines.retain(|line| line.change != Some(Change::Removed));
        let text = lines.iter().map(ToString::to_string).collect_vec();
        if std::mem::replace(&mut previous, text) == previous {
            lines.clear();
        }
        chapters.push(Chapter {
            step: entries[0].1.clone(),
            explanation: frame.explanation,
            events,
            lines,
        });
    }
    chapters
}
