//! Files to save and text to copy.

use vplan_engine::data::OptRun;
use web_sys::Element;
use yew::platform::spawn_local;

use super::worker::ask_engine;
use super::{dom, glue};
use crate::question::{Question, SOURCE_FILE};
use crate::same::Same;
use crate::state::{Action, Notice, Query, Side, SideName, State, documents};
use crate::store::Store;

const NO_LOOP: &str = "There is no loop to export.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    Svg,
    Png,
    Dot,
    PlanText,
    PlanJson,
    PlanFile,
    Source,
    Output,
    Handout,
    VplanCommand,
    OptCommand,
    /// Any text, to the clipboard.
    Text(String),
}

impl Export {
    pub fn is_possible(&self, state: &State) -> bool {
        match self {
            Self::Svg | Self::Png if state.view.page.divergence => {
                state.run().is_some_and(|run| run.divergence.is_some())
            }
            Self::Svg | Self::Png | Self::Dot | Self::PlanText | Self::PlanJson | Self::Handout => {
                state.frame().is_some()
            }
            Self::Output => state
                .inspected()
                .and_then(Side::frame)
                .is_some_and(|frame| frame.output.is_some()),
            Self::PlanFile => {
                state.is_plan_file() || state.plan_query(state.inspected_side()).is_some()
            }
            Self::Source | Self::VplanCommand | Self::OptCommand if state.is_plan_file() => false,
            _ => state.ir.is_some(),
        }
    }

    pub fn start(self, store: &Store) {
        let store = store.clone();
        spawn_local(async move {
            let is_picture = matches!(self, Self::Svg | Self::Png);
            let outcome = self.run(&store).await;
            if is_picture {
                store.dispatch(Action::Exporting(false));
            }
            match outcome {
                Ok(Some(action)) => store.dispatch(action),
                Ok(None) => {}
                Err(problem) => store.dispatch(Action::Notify(Notice::Problem(problem))),
            }
        });
    }

    async fn run(self, state: &Store) -> Result<Option<Action>, String> {
        // What cannot hold both sides of a comparison is of the one that the text panes show.
        let side = state.inspected_side();
        let request = || state.query(side, None).request();
        match self {
            Self::Svg => glue::save_svg(
                &format!("{}.svg", picture_name(state)),
                whole_scenes(state).await?,
                documents::captions(state),
            ),
            Self::Png => {
                let scenes = whole_scenes(state).await?;
                glue::save_png(
                    &format!("{}.png", picture_name(state)),
                    scenes,
                    documents::captions(state),
                )
                .await
                .map_err(glue::describe)?;
            }
            Self::Dot => glue::save_text(
                "graph.dot",
                "text/vnd.graphviz",
                &documents::dot(state).ok_or(NO_LOOP)?,
            ),
            Self::PlanText => glue::save_text(
                "plan.txt",
                "text/plain",
                &documents::plan_text(state).ok_or(NO_LOOP)?,
            ),
            Self::PlanJson => {
                glue::save_text(
                    "plan.json",
                    "application/json",
                    &documents::plan_json(state).ok_or(NO_LOOP)?,
                );
            }
            Self::PlanFile => {
                // The user's own file is saved as it is, with its comments and its mistakes.
                let query = state
                    .plan_query(side)
                    .filter(|_| !state.is_plan_file() || state.can_edit_plan());
                let file = match query {
                    Some(query) => plan_file(query).await?,
                    None => request().source,
                };
                glue::save_text("plan.vplan", "text/plain", &file);
            }
            Self::Source => glue::save_text(SOURCE_FILE, "text/plain", &request().source),
            Self::Output => {
                let module: Result<String, String> = ask_engine(&Question::Module(request()))
                    .await
                    .map_err(stopped)?;
                glue::save_text("vectorized.ll", "text/plain", &module?);
            }
            Self::Handout => {
                let chapters = ask_engine(&Question::Handout(request()))
                    .await
                    .map_err(stopped)?;
                return Ok(Some(Action::ShowHandout(Some(Same::new(chapters)))));
            }
            Self::VplanCommand => {
                return copy("The command", &request().command(SOURCE_FILE)).await;
            }
            Self::OptCommand => {
                let run: Result<OptRun, String> = ask_engine(&Question::Opt(request()))
                    .await
                    .map_err(stopped)?;
                return copy("The command", &run?.command).await;
            }
            Self::Text(text) => return copy("The text", &text).await,
        }
        Ok(None)
    }
}

/// Opens the plan on show in the editor.
pub fn edit_plan(store: &Store) {
    let Some(query) = store.plan_query(SideName::Main).cloned() else {
        return;
    };
    let store = store.clone();
    store.dispatch(Action::Reading(true));
    spawn_local(async move {
        store.dispatch(match plan_file(&query).await {
            Ok(file) => Action::EditPlan(query, file),
            Err(problem) => Action::Notify(Notice::Problem(problem)),
        });
        store.dispatch(Action::Reading(false));
    });
}

async fn plan_file(query: &Query) -> Result<String, String> {
    let answer = ask_engine(&Question::PlanFile(query.request())).await;
    let file: Option<String> = answer.map_err(stopped)?;
    file.ok_or_else(|| "This step has no plan to write as a file.".to_owned())
}

fn stopped(cause: String) -> String {
    format!("The engine stopped: {cause}")
}

async fn copy(what: &str, text: &str) -> Result<Option<Action>, String> {
    glue::copy_text(text).await.map_err(|_| {
        format!("The browser does not let the page copy. Copy it from here: {text}")
    })?;
    Ok(Some(Action::Notify(Notice::Done(format!(
        "{what} is copied."
    )))))
}

/// The stem of the file that the picture on show is saved as.
pub fn picture_name(state: &State) -> &'static str {
    if state.view.page.divergence {
        "divergence"
    } else {
        "graph"
    }
}

/// A large graph has its text only where it is in view, until it is told otherwise.
async fn whole_scenes(store: &Store) -> Result<Vec<Element>, &'static str> {
    store.dispatch(Action::Exporting(true));
    gloo::timers::future::TimeoutFuture::new(0).await;
    let first = dom::find(".scene, .picture").ok_or("There is no graph to export.")?;
    Ok([first]
        .into_iter()
        .chain(dom::find(".is-other :is(.scene, .picture)"))
        .collect())
}
