//! All about the selection.

mod generated;
mod history;
mod mask;

use vplan_engine::data::Line;
use vplan_engine::{Frame, Id, definition_of};
use yew::prelude::*;

use super::icon::{self, IconButton};
use super::lanes::inspection;
use super::tokens::{Ink, prose, side_class, term};
use crate::state::Action;
use crate::store::use_store;

/// A value with more users than this is found by search.
const MAX_CHIPS: usize = 60;

#[component]
pub fn Inspector() -> Html {
    let store = use_store();
    let Some((side, id)) = store.inspected().zip(store.selected()) else {
        return Html::default();
    };
    let Some(frame) = side.frame() else {
        return Html::default();
    };
    let caption = match store.view.comparison {
        Some(_) => format!("{} side", store.side_title(store.inspected_side())),
        None => "Selected".to_owned(),
    };
    let behind = if matches!(id, Id::Block(_) | Id::IrBlock(_)) {
        "Holds code of"
    } else {
        "Belongs to"
    };
    let ink = Ink::of(side);
    let graph = store.view.page.graph.of(frame);
    let name = frame
        .entities
        .get(&id)
        .map_or("Not in this step", |entity| &entity.name);
    let line = line_of(frame, id);
    let terms = line
        .into_iter()
        .flat_map(|line| &line.tokens)
        .filter_map(term);
    let definitions =
        terms.map(|term| html! { <p class="definition"><b>{&term}</b>{" "}{definition_of(&term).map(prose)}</p> });
    let users: Vec<_> = graph
        .uses
        .iter()
        .filter(|edge| edge.def == id)
        .map(|edge| edge.user)
        .collect();
    html! {
        <section class={classes!("inspector", side_class(store.inspected_side()))} aria-label="Selection" data-testid="inspector">
            <header class="pane-bar">
                <span class="caption">{caption}</span>
                <h2 aria-live="polite">{name}</h2>
                <IconButton path={icon::CLOSE} label="Clear the selection" onclick={store.send(Action::Deselect)} />
            </header>
            <div class="pane-body" tabindex="0">
                <div class="code">{line.map(|line| ink.line(line))}</div>
                {inspection(id, ink)}
                {mask::derivation(frame, id, ink)}
                {chips("Comes from", &frame.ancestry(id).skip(1).collect::<Vec<_>>(), ink)}
                {chips(behind, &frame.blocks_behind(id), ink)}
                {chips("Used by", &users, ink)}
                {chips("Part of", frame.folded.get(&id).map_or(&[], |it| &it.hosts), ink)}
                {chips("Made of", &frame.folded_into(id).collect::<Vec<_>>(), ink)}
                if let Some(name) = frame.entities.get(&id).and_then(|it| it.llvm_name.as_ref()) {
                    <p class="definition">{"LLVM's notation calls it "}<code>{name}</code>{"."}</p>
                }
                {history::history(&store, &side.report.timeline, frame, ink)}
                {generated::generated(frame, id, ink)}
                {for definitions}
            </div>
        </section>
    }
}

fn line_of(frame: &Frame, id: Id) -> Option<&Line> {
    let output = frame.output.iter().map(|output| &output.graph);
    let graphs = frame.plan.iter().chain([&frame.scalar]).chain(output);
    let mut lines = graphs.flat_map(|graph| {
        graph
            .live_ins
            .iter()
            .chain(graph.blocks.iter().flat_map(|block| &block.lines))
    });
    let folded = frame.folded.get(&id).map(|folded| &folded.line);
    folded.or_else(|| lines.find(|line| line.id == Some(id)))
}

/// A titled row of buttons, or nothing if there are no ids.
fn chips(title: &str, ids: &[Id], ink: Ink) -> Html {
    html! {
        if !ids.is_empty() {
            <h3 class="caption">{title}</h3>
            <p class="chips">
                {for ids.iter().take(MAX_CHIPS).map(|&id| ink.chip(id))}
                {(ids.len() > MAX_CHIPS).then(|| format!("and {} more", ids.len() - MAX_CHIPS))}
            </p>
        }
    }
}
