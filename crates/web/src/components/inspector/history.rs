use vplan_engine::Frame;
use vplan_engine::data::{Change, HistoryEntry, Step};
use yew::prelude::*;

use crate::components::timeline::title;
use crate::components::tokens::Ink;
use crate::state::{Action, Move, timeline};
use crate::store::Store;

/// The steps that make, rewrite and remove the selected value. `steps` are those of its side.
pub fn history(store: &Store, steps: &[Step], frame: &Frame, ink: Ink) -> Html {
    let entry = |entry: &HistoryEntry| {
        let verb = match entry.change {
            Change::Added => "Made in ",
            Change::Removed => "Removed in ",
            _ => "Rewritten in ",
        };
        let step = steps.get(entry.index);
        // The timeline on show is that of the first side.
        let position = step.and_then(|step| timeline::position(store.steps(), &step.key()));
        let onclick = position.map(|position| store.send(Action::Step(Move::To(position))));
        html! {
            <li class={(entry.index > frame.index).then_some("is-future")}>
                {verb}
                <button class="link" type="button" {onclick}>{step.map(title)}</button>
                <div class="code">{ink.tokens(&entry.line.tokens)}</div>
                {entry.reason.as_ref().map(|reason| html! { <p class="reason">{ink.tokens(&reason.tokens)}</p> })}
                if let Some(replacement) = entry.replacement {
                    <button class="link" type="button" data-id={replacement.to_string()}>{"Select what took its place"}</button>
                }
            </li>
        }
    };
    html! {
        if !frame.history.is_empty() {
            <h3 class="caption">{"History"}</h3>
            <ol class="history">{for frame.history.iter().map(entry)}</ol>
        }
    }
}
