//! The graph: the pane, a canvas for each configuration, and the scene that a canvas looks at.

mod arcs;
mod block;
mod canvas;
mod edge;
mod framing;
mod gestures;
mod notation_switch;
mod pill;
mod region;
mod rival;
mod scene;
mod search;
mod status;
mod strip;

use yew::prelude::*;

use canvas::Canvas;
use notation_switch::NotationSwitch;
use rival::RivalPicker;
use search::Search;
use status::{placeholder, status};

use super::divergence;
use super::icon::{self, IconButton};
use super::llvm::{LlvmFigure, our_caption};
use super::tokens::side_class;
use super::toolbar::OptionControls;
use crate::state::{Action, GraphKind, Mode, Side, SideName};
use crate::store::{Store, use_store};

#[component]
pub fn GraphPane() -> Html {
    let store = use_store();
    let page = &store.view.page;
    let kind = |label: &str, kind| {
        let onclick = store.send(Action::ShowGraph(kind));
        html! { <button type="button" aria-pressed={(page.graph == kind && !page.divergence).to_string()} {onclick}>{label}</button> }
    };
    html! {
        <section class="graph-pane" aria-label="Graph">
            <header class="pane-bar">
                <IconButton path={icon::SIDEBAR} label={if page.hide_source { "Show the source" } else { "Hide the source" }}
                    onclick={store.send(Action::ShowSource(page.hide_source))} />
                <div class="segmented" role="group" aria-label="What to draw">
                    {kind("Scalar", GraphKind::Scalar)}{kind("Plan", GraphKind::Plan)}{kind("Emitted", GraphKind::Output)}
                    <button type="button" aria-pressed={page.divergence.to_string()} onclick={store.send(Action::ShowDivergence)}>{"Divergence"}</button>
                </div>
                if page.divergence {
                    {divergence::save_buttons(&store)}
                } else {
                    <NotationSwitch />
                    <Search />
                }
            </header>
            if store.view.comparison.is_some() {
                <RivalPicker />
            }
            <div class={classes!("figures", store.compares_versions().then_some("is-before-and-after"))}>
                {figure(&store, SideName::Main)}
                <LlvmFigure />
                if store.view.comparison.is_some() {
                    {figure(&store, SideName::Other)}
                }
            </div>
        </section>
    }
}

pub fn figure(store: &Store, name: SideName) -> Html {
    let side = store.side(name);
    let page = &store.view.page;
    let is_presented = page.mode == Mode::Present;
    let highlights = |side: &Side| match page.graph {
        GraphKind::Output => side.output_highlights.clone(),
        _ => side.highlights.clone(),
    };
    html! {
        <div class={classes!("figure", side_class(name))}>
            if store.view.comparison.is_some() {
                <OptionControls side={name} />
            }
            if store.compares_versions() {
                <p class="caption version">{store.side_title(name)}</p>
            }
            {our_caption(store)}
            {side.map(|side| status(&side.report, store.options(name), store.is_plan_file()))}
            if page.divergence && side.and_then(Side::frame).is_some() {
                <divergence::Picture side={name} />
            } else if let Some((side, drawing)) = side.and_then(|side| Some((side, side.drawing.clone()?))) {
                <Canvas {drawing} highlights={highlights(side)} all_uses={page.all_uses} {is_presented}
                    subject={(store.counts.visits, page.graph)} is_exported={store.is_exporting} page_scrolls={store.room.is_narrow} />
            } else {
                <p class="empty">{placeholder(store)}</p>
            }
        </div>
    }
}
