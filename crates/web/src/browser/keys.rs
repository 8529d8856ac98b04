//! The keys that work anywhere on the page.

use yew::prelude::*;

use super::dom::{self, use_document_event};
use crate::state::lanes::LaneAction;
use crate::state::{Action, GraphKind, Mode, Move, State, Walk};
use crate::store::Store;

/// What `?` lists.
pub const LEGEND: &[(&[&str], &str)] = &[
    (&["→", "←"], "Next or previous step"),
    (&["Home", "End"], "First or last step"),
    (&["]", "["], "Next or previous iteration"),
    (&["r"], "Play the iterations, or pause"),
    (&[".", ","], "Follow the next or previous lane"),
    (
        &["j", "k"],
        "Select the next or previous line of the graph; ↓ and ↑ too, in the graph",
    ),
    (&["d"], "Go to the definition of an operand"),
    (&["u"], "Go to a user"),
    (&["n"], "Take the next operand or user instead"),
    (&["c"], "Collapse or expand the region around the selection"),
    (&["/"], "Search the graph; Enter goes to the next match"),
    (
        &["1", "2", "3", "4"],
        "Draw the scalar loop, the plan, the emitted IR or the divergence",
    ),
    (&["+", "−", "0"], "Zoom in, zoom out, fit"),
    (&["Shift", "arrows"], "Pan"),
    (&["v"], "Show or hide the values of variables in the source"),
    (&["s"], "Show or hide the source"),
    (&["p"], "Start or end the presentation"),
    (
        &["Esc"],
        "Leave the editor, close a menu or clear the selection",
    ),
    (&["?"], "Show this list"),
];

/// Whether the key is the page's, and not a field's, a dialog's or the browser's.
pub fn is_for_page(event: &KeyboardEvent) -> bool {
    let fields = "input:not([type=checkbox], [type=radio]), textarea, [contenteditable], dialog";
    // A select keeps its letters, with which it finds an option.
    let is_typed_in_select =
        event.key().chars().count() == 1 && dom::closest(event, "select").is_some();
    // Many keyboards type brackets with AltGr or Option.
    let is_shortcut =
        (event.ctrl_key() || event.alt_key()) && !matches!(event.key().as_str(), "[" | "]");
    !(event.default_prevented() || event.meta_key() || is_shortcut)
        && dom::closest(event, fields).is_none()
        && !is_typed_in_select
}

#[hook]
pub fn use_keys(store: &Store) {
    let store = store.clone();
    use_document_event("keydown", move |event: &KeyboardEvent| {
        if !is_for_page(event) {
            return;
        }
        if event.key() == "/" {
            event.prevent_default();
            dom::focus(dom::find(".search input"));
        } else if let Some(action) = action(&store, event) {
            event.prevent_default();
            store.dispatch(action);
        }
    });
}

fn action(state: &State, event: &KeyboardEvent) -> Option<Action> {
    let in_graph = dom::closest(event, ".canvas").is_some();
    let key = event.key();
    let page = &state.view.page;
    Some(match key.as_str() {
        _ if event.shift_key() && key.starts_with("Arrow") => return None,
        "ArrowRight" => Action::Step(Move::Next),
        "ArrowLeft" => Action::Step(Move::Previous),
        // What a presenter's remote control sends.
        "PageDown" if page.mode == Mode::Present && page.lesson.is_some() => {
            Action::Lesson(state.turn_by(1)?)
        }
        "PageUp" if page.mode == Mode::Present && page.lesson.is_some() => {
            Action::Lesson(state.turn_by(-1)?)
        }
        "PageDown" if page.mode == Mode::Present => Action::Step(Move::Next),
        "PageUp" if page.mode == Mode::Present => Action::Step(Move::Previous),
        "Home" => Action::Step(Move::First),
        "End" => Action::Step(Move::Last),
        "ArrowDown" if in_graph => Action::Walk(Walk::Down),
        "ArrowUp" if in_graph => Action::Walk(Walk::Up),
        "]" => Action::Lanes(LaneAction::Iterate(Move::Next)),
        "[" => Action::Lanes(LaneAction::Iterate(Move::Previous)),
        "r" => Action::Lanes(LaneAction::PlayOrPause),
        "." => Action::Lanes(LaneAction::Shift(1)),
        "," => Action::Lanes(LaneAction::Shift(-1)),
        "j" => Action::Walk(Walk::Down),
        "k" => Action::Walk(Walk::Up),
        "d" => Action::Walk(Walk::Definition),
        "u" => Action::Walk(Walk::User),
        "n" => Action::Walk(Walk::Alternative),
        "c" => Action::ToggleRegion(state.inspected_side(), state.selected_region()?),
        "1" => Action::ShowGraph(GraphKind::Scalar),
        "2" => Action::ShowGraph(GraphKind::Plan),
        "3" => Action::ShowGraph(GraphKind::Output),
        "4" => Action::ShowDivergence,
        "v" => Action::Lanes(LaneAction::ToggleVariables),
        "s" => Action::ShowSource(page.hide_source),
        "p" if page.mode == Mode::Explore => Action::SetMode(Mode::Present),
        "Escape"
            if state.view.selection.is_some()
                || page.c_line.is_some()
                || page.lanes.lane.is_some() =>
        {
            Action::Deselect
        }
        "p" | "Escape" if page.mode == Mode::Present => Action::SetMode(Mode::Explore),
        "?" => Action::ShowHelp(true),
        _ => return None,
    })
}
