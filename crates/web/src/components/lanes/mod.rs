//! The running loop: the pane below the graph, and the lanes that other panes show.

pub mod cells;
mod field;
mod inputs;
mod inspection;
mod masks;
mod memory;
mod player;
mod pseudocode;
mod roving;
mod safeguards;
mod utilization;
mod utilization_plot;
mod values;
mod verdict;

use vplan_engine::lanes::Run;
use yew::prelude::*;

pub use cells::{lane_classes, lane_state};
pub use field::Field;
pub use inspection::inspection;
pub use memory::Memory;
pub use player::iteration_name;
pub use pseudocode::Pseudocode;
pub use safeguards::unsound_note;
pub use utilization_plot::percent;
pub use verdict::legend;

use super::icon::{CHEVRON, icon};
use super::splitter::Splitter;
use crate::state::lanes::{LaneAction, LanesTab};
use crate::state::{Action, Mode, Side, Split};
use crate::store::{Store, use_store};

const OPEN: &str = "M4.5 9.5 8 6l3.5 3.5";
const TABS: [(LanesTab, &str); 4] = [
    (LanesTab::Memory, "Memory"),
    (LanesTab::Values, "Lanes"),
    (LanesTab::Masks, "Masks"),
    (LanesTab::Utilization, "Utilization"),
];

#[component]
pub fn LanesPane() -> Html {
    let store = use_store();
    let onedit = (*use_memo((), |()| field::edits(&store))).clone();
    let Some(side) = store
        .main
        .as_ref()
        .filter(|_| !store.view.page.lanes.is_withheld)
    else {
        return Html::default();
    };
    let view = &store.view.page.lanes;
    let run = match &side.run {
        Some(Ok(run)) => run,
        Some(Err(cause)) => {
            let reset = send(&store, LaneAction::SetInputs(Default::default()));
            return excuse(
                &format!("The interpreter stopped: {cause}."),
                "Reset the inputs",
                reset,
            );
        }
        None if side.report.decision.is_some()
            && side.report.frame.is_some()
            && !view.wants_run_of(&side.report) =>
        {
            let insist = send(&store, LaneAction::Show(LanesTab::default()));
            return excuse(
                "This loop is large, so it is run only when you ask.",
                "Run the lanes",
                insist,
            );
        }
        None => return Html::default(),
    };
    let is_crowded = store.room.is_short
        || store.view.comparison.is_some()
        || store.view.page.llvm.is_some()
        || store.view.page.mode == Mode::Present;
    let current = view.tab.unwrap_or_default();
    let is_open = !view.is_closed.unwrap_or(is_crowded && view.tab.is_none());
    let tab = |&(tab, title): &(LanesTab, &str)| {
        let is_current = is_open && tab == current;
        let onclick = send(&store, LaneAction::Show(tab));
        html! { <button type="button" aria-pressed={is_current.to_string()} {onclick}>{title}</button> }
    };
    let class = classes!(
        "lanes-pane",
        is_open.then_some("is-open"),
        (is_open && current != LanesTab::Memory).then_some("is-tall")
    );
    html! {
        <>
            if is_open {
                <Splitter split={Split::Lanes} />
            }
            <section {class} aria-label="The running loop" data-testid="lanes-pane">
                <header class="lanes-bar">
                    <player::Player />
                    <button class="button" type="button" aria-label={if is_open { "Hide the data" } else { "Show the data" }}
                        onclick={send(&store, LaneAction::Close(is_open))}>
                        {(!is_open).then_some("Data")}{icon(if is_open { CHEVRON } else { OPEN })}
                    </button>
                </header>
                {player::rounds(&store, run)}
                if is_open {
                    <div class="lanes-tabs">
                        <div class="tabs">{for TABS.iter().map(tab)}</div>
                        {inputs::controls(&store, run)}
                        if !store.is_plan_file() {
                            {safeguards::menu(&store)}
                        }
                    </div>
                    {body(&store, side, run, current, onedit)}
                }
                {verdict::footer(&store, side, run, is_open.then_some(current))}
            </section>
        </>
    }
}

fn body(
    store: &Store,
    side: &Side,
    run: &Run,
    tab: LanesTab,
    onedit: Callback<(String, String)>,
) -> Html {
    match tab {
        LanesTab::Memory => {
            html! { <memory::Memory lit={side.highlights.lanes.clone()} edits={store.inputs().edits.clone()} refusal={store.view.page.lanes.refusal.clone()} {onedit} /> }
        }
        LanesTab::Values => html! { <values::Values side={side.clone()} /> },
        LanesTab::Masks => masks::masks(side, run),
        LanesTab::Utilization => utilization::utilization(side, run),
    }
}

/// In place of the pane.
fn excuse(text: &str, remedy: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <p class="lanes-excuse">{text}{" "}<button class="link" type="button" {onclick}>{remedy}</button></p> }
}

fn send<E>(store: &Store, action: LaneAction) -> Callback<E> {
    store.send(Action::Lanes(action))
}

/// `1 lane`, `2 lanes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
