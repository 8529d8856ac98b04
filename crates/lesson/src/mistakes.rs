//! What a page names and its loop does not have. Only the engine can tell, so such a lesson still opens.

use vplan_engine::data::Step;
use vplan_engine::{Frame, Report, Request, Severity};

use crate::{Error, Name, Page, Puzzle};

/// The tabs that `pane` can name.
pub const PANES: [&str; 10] = [
    "comparison",
    "plan",
    "changes",
    "pseudocode",
    "vector-ir",
    "cost",
    "run-it",
    "lab-masks",
    "lab-branches",
    "llvm",
];

/// How alike a name must be to a wrong one to be suggested, from 0 to 1.
const LIKENESS: f64 = 0.7;

impl Page {
    /// `report` is the engine's answer to [`Page::request`].
    pub fn mistakes(&self, report: &Report) -> Vec<Error> {
        let mut mistakes = Vec::from_iter(self.wrong_pane());
        // In another loop or step than was meant, all other names may be wrong for no fault of their own.
        match self.frame(report) {
            Err(mistake) => mistakes.push(mistake),
            Ok(frame) => {
                let data = self.wrong_data(report);
                mistakes.extend(self.wrong_selection(frame));
                mistakes.extend(self.wrong_question(report).filter(|_| data.is_empty()));
                mistakes.extend(data);
            }
        }
        mistakes
    }

    /// The frame, if it is of the loop and the step that the page names.
    fn frame<'a>(&self, report: &'a Report) -> Result<&'a Frame, Error> {
        let scene = &self.scene;
        let Some(frame) = &report.frame else {
            let error = report
                .diagnostics
                .iter()
                .find(|it| it.severity == Severity::Error);
            let cause = error.map_or("there is none", |error| error.message.trim_end_matches('.'));
            return Err(Error {
                line: self.line,
                message: format!("the page's loop cannot be shown: {cause}"),
            });
        };
        if let Some(name) = scene
            .function
            .as_ref()
            .filter(|_| scene.function != report.function)
        {
            let hint = hint(
                name,
                report
                    .functions
                    .iter()
                    .map(|function| function.name.clone()),
            );
            return Err(self.mistake(
                "function",
                format!("there is no function `{name}` with a loop{hint}"),
            ));
        }
        if let Some(name) = scene
            .header
            .as_ref()
            .filter(|_| scene.header != report.header)
        {
            let loops = report.functions.iter().flat_map(|function| &function.loops);
            let hint = hint(name, loops.map(|entry| entry.header.clone()));
            return Err(self.mistake(
                "loop",
                format!("there is no loop with the header `{name}`{hint}"),
            ));
        }
        let names = || {
            let steps = report
                .timeline
                .iter()
                .flat_map(|step: &Step| [step.name.clone(), step.key()]);
            steps.chain([Request::FIRST, Request::LAST].map(str::to_owned))
        };
        if let Some(name) = scene
            .step
            .as_ref()
            .filter(|&name| names().all(|known| known != *name))
        {
            let which = if report.decision.is_some() {
                "this loop"
            } else {
                "this loop, which is not vectorized,"
            };
            return Err(self.mistake(
                "step",
                format!("{which} has no step `{name}`{}", hint(name, names())),
            ));
        }
        Ok(frame)
    }

    fn wrong_pane(&self) -> Option<Error> {
        let name = self
            .scene
            .pane
            .as_deref()
            .filter(|name| !PANES.contains(name))?;
        Some(self.mistake(
            "pane",
            format!(
                "`pane` cannot be `{name}`; it is one of {}",
                PANES.join(", ")
            ),
        ))
    }

    fn wrong_selection(&self, frame: &Frame) -> Option<Error> {
        let graph = self.scene.graph(frame);
        let name = self
            .scene
            .selection
            .as_ref()
            .filter(|name| name.find(frame, graph).is_none())?;
        let message = match name.mask(graph) {
            Some(_) => format!("`{name}` is all true, so there is nothing to select"),
            None => {
                let name = name.to_string();
                format!(
                    "this step has no `{name}` to select{}",
                    hint(&name, Name::all(frame, graph))
                )
            }
        };
        Some(self.mistake("select", message))
    }

    fn wrong_question(&self, report: &Report) -> Option<Error> {
        let cause = Puzzle::new(&self.scene, self.predict.as_ref()?, report).err()?;
        Some(self.mistake(
            "predict",
            format!(
                "the question cannot be marked. {}",
                cause.trim_end_matches('.')
            ),
        ))
    }

    /// The first value of each datum that the run cannot use.
    fn wrong_data(&self, report: &Report) -> Vec<Error> {
        let Some(run) = &report.run else {
            return Vec::new();
        };
        let refusal = |datum: &String| {
            let is_of_it = |name: &str| name == datum || name.split('[').next() == Some(datum);
            let (name, cause) = run.rejected_edits.iter().find(|(name, _)| is_of_it(name))?;
            Some(self.mistake(
                &format!("data {datum}"),
                format!("the value for `{name}` is not used: {cause}"),
            ))
        };
        self.scene.data.keys().filter_map(refusal).collect()
    }

    fn mistake(&self, field: &str, message: String) -> Error {
        Error {
            line: self.field_lines.get(field).copied().unwrap_or(self.line),
            message,
        }
    }
}

/// The end of a message, with the known name that is most like the wrong one.
fn hint(wrong: &str, known: impl Iterator<Item = String>) -> String {
    let rated = known.map(|name| (strsim::normalized_damerau_levenshtein(wrong, &name), name));
    let best = rated
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!("; the nearest is `{name}`"))
        .unwrap_or_default()
}
