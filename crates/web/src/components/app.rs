use yew::prelude::*;

use super::graph::GraphPane;
use super::handout::Handout;
use super::help::Help;
use super::inspector::Inspector;
use super::lanes::LanesPane;
use super::lessons::LessonCard;
use super::notices::Notices;
use super::panes::Panes;
use super::source_pane::SourcePane;
use super::splitter::Splitter;
use super::step_card::StepCard;
use super::timeline::Timeline;
use super::toolbar::Toolbar;
use super::tooltip::Tooltip;
use crate::browser::{self, dom, storage};
use crate::state::lanes::LaneAction;
use crate::state::{Action, Mode, SideName, Split, State};
use crate::store::{Store, use_new_store};

#[component]
pub fn App() -> Html {
    let store = use_new_store(|| {
        let mut state = State::new(storage::preferences(), storage::drafts());
        state.apply(Action::Resize(browser::room()));
        state.apply(Action::Arrive(browser::fragment()));
        state
    });
    browser::use_browser(&store);

    let page = &store.view.page;
    let is_inspecting = store.frame().and(store.selected()).is_some();
    let is_plan_file = store.is_plan_file();
    let class = classes!(
        "app",
        is_plan_file.then_some("edits-plan"),
        (page.mode == Mode::Present).then_some("is-presenting"),
        (page.mode == Mode::Embed).then_some("is-embedded"),
        page.hide_source.then_some("hides-source"),
    );
    html! {
        <ContextProvider<Store> context={store.clone()}>
            <div {class} onclick={select_on_click(&store)}>
                <Toolbar />
                <main class="workspace">
                    <SourcePane />
                    <Splitter split={if is_plan_file { Split::Plan } else { Split::Source }} />
                    <div class="centre">
                        <GraphPane />
                        <LanesPane />
                    </div>
                    <Splitter split={Split::Side} />
                    <div class={classes!("side", is_inspecting.then_some("has-inspector"))}>
                        <LessonCard />
                        <StepCard />
                        <Splitter split={Split::Step} />
                        <Inspector />
                        <Panes />
                    </div>
                </main>
                <Timeline />
                <Notices />
            </div>
            <Help />
            <Handout />
            <Tooltip />
        </ContextProvider<Store>>
    }
}

/// A click on anything with a `data-id` selects that id, and one on a `data-region` collapses or expands it. One
/// on a `data-lane` follows that lane, and one on the lanes of a line shows or hides the variables. So the thousands of tokens need no listeners of their own. Within
/// `is-other`, ids are those of a comparison's second side.
pub fn select_on_click(store: &Store) -> Callback<MouseEvent> {
    let store = store.clone();
    Callback::from(move |event: MouseEvent| {
        let id_in = |attribute| {
            dom::closest(&event, &format!("[{attribute}]"))?
                .get_attribute(attribute)?
                .parse()
                .ok()
        };
        let side = if dom::closest(&event, ".is-other").is_some() {
            SideName::Other
        } else {
            SideName::Main
        };
        if let Some(lane) =
            dom::closest(&event, "[data-lane]").and_then(|it| it.get_attribute("data-lane"))
        {
            store.dispatch(Action::Lanes(LaneAction::Pick(lane.parse().ok())));
        }
        if dom::closest(&event, ".line-lanes").is_some() {
            store.dispatch(Action::Lanes(LaneAction::ToggleVariables));
        }
        if let Some(region) = id_in("data-region") {
            store.dispatch(Action::ToggleRegion(side, region));
        } else if let Some(id) = id_in("data-id") {
            store.dispatch(Action::Select(side, id));
        } else if dom::closest(&event, ".canvas > svg").is_some() {
            store.dispatch(Action::Deselect);
        }
    })
}
