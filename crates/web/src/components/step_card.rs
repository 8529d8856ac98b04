use std::ops::Range;

use vplan_engine::data::Event;
use vplan_engine::glossary;
use vplan_engine::order::Order;
use yew::prelude::*;

use super::proof::use_proof;
use super::tokens::{Ink, data_id};
use crate::browser::export::edit_plan;
use crate::state::{Action, Side, SideName, lab, timeline};
use crate::store::use_store;

/// More would slow stepping down, and `vplan steps` prints them all.
const MAX_EVENTS: usize = 100;

/// What the current step does, and what it did to this loop.
#[component]
pub fn StepCard() -> Html {
    let store = use_store();
    let proof = use_proof(&store);
    let shown = store.main.as_ref().and_then(|side| {
        Some((
            side,
            timeline::current(&side.report)?,
            side.report.frame.as_ref()?,
        ))
    });
    let Some((side, step, frame)) = shown else {
        return html! { <div class="step-card" /> };
    };
    let lab_pane =
        lab::pane_for(&step.name).filter(|_| !store.shows_lab() && !store.is_plan_file());
    let edit = {
        let store = store.clone();
        move |_| edit_plan(&store)
    };
    html! {
        <section key={frame.index} class="step-card" aria-label="This step" tabindex="0">
            if store.can_edit_plan() {
                <button class="link edit-plan" type="button" onclick={edit}>{"Edit this plan"}</button>
            }
            <p class="caption">{step.phase.title()}</p>
            <h2>{&step.title}</h2>
            if let Some(sub_step) = &step.sub_step {
                <p class="sub-step">{&sub_step.title}</p>
            }
            {proof}
            <Explanation text={frame.explanation.clone()} />
            if let Some(other) = &store.other {
                <h3 class="caption">{store.side_title(SideName::Main)}</h3>
                {events(side)}
                <h3 class="caption">{store.side_title(SideName::Other)}</h3>
                <div class="is-other">{events(other)}</div>
            } else {
                {events(side)}
            }
            <p class="step-links">
                if let Some(pane) = lab_pane {
                    <button class="link" type="button" onclick={store.send(Action::ShowPane(pane))}>{"Try the other ways in the lab"}</button>
                }
            </p>
            if let Some(function) = &frame.in_llvm {
                <p class="in-llvm" data-testid="in-llvm">{"In LLVM: "}<code>{function}</code></p>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct Prose {
    text: String,
}

/// A component, so that the glossary is searched only when the text changes.
#[component]
fn Explanation(Prose { text }: &Prose) -> Html {
    html! { <p class="explanation">{with_definitions(text)}</p> }
}

pub fn events(side: &Side) -> Html {
    html! {
        if timeline::current(&side.report).is_some_and(|step| !step.changed) {
            <ul class="events"><li>{"This step finds nothing to do in this loop."}</li></ul>
        } else {
            {event_list(side.report.frame.as_ref().map_or(&[], |frame| &frame.events), Ink::of(side))}
        }
    }
}

pub fn event_list(events: &[Event], ink: Ink) -> Html {
    let left_out = events.len().saturating_sub(MAX_EVENTS);
    html! {
        <ul class="events">
            {for events.iter().take(MAX_EVENTS).map(|it| event(it, ink))}
            if left_out > 0 {
                <li>{format!("And {left_out} more.")}</li>
            }
        </ul>
    }
}

fn event(event: &Event, ink: Ink) -> Html {
    let outcome = event.is_done.map(|is_done| {
        if is_done {
            ("is-done", "Done")
        } else {
            ("is-refused", "Refused")
        }
    });
    html! {
        <li class={outcome.map(|(class, _)| class)} data-id={data_id(event.ids.first().copied())}>
            {outcome.map(|(_, word)| html! { <><b class="outcome">{word}</b>{" "}</> })}
            {ink.tokens(&event.tokens)}
        </li>
    }
}

/// The text, in which the first use of each term shows its definition on hover and on focus.
pub fn with_definitions(text: &str) -> Html {
    let mut pieces = Vec::new();
    let mut end = 0;
    for (range, term) in terms_in(text) {
        pieces.push(Html::from(&text[end..range.start]));
        end = range.end;
        pieces.push(html! { <span class="term" tabindex="0" aria-describedby="definition" data-term={term}>{&text[range]}</span> });
    }
    pieces
        .into_iter()
        .chain([Html::from(&text[end..])])
        .collect()
}

/// In order and without overlap; of two that start together, the longer.
fn terms_in(text: &str) -> Vec<(Range<usize>, &'static str)> {
    // These are operations of a plan, and plain English too.
    let terms = glossary()
        .iter()
        .map(|(term, _)| *term)
        .filter(|term| !["not", "IR", "where", "from", "once", "any", "reversed"].contains(term));
    let is_in_word = |character: char| character.is_alphanumeric() || character == '-';
    let first_use = |term: &'static str| {
        let ranges = text
            .match_indices(term)
            .map(|(start, _)| start..start + term.len());
        let mut plurals = ranges
            .map(|range| range.start..range.end + usize::from(text[range.end..].starts_with('s')));
        let range = plurals.find(|it| {
            !text[..it.start].ends_with(is_in_word) && !text[it.end..].starts_with(is_in_word)
        })?;
        Some((range, term))
    };
    let mut found: Vec<_> = terms.filter_map(first_use).collect();
    found.order_by_key(|(range, _)| (range.start, usize::MAX - range.end));
    found.dedup_by(|(next, _), (kept, _)| next.start < kept.end);
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_whole_terms_and_prefers_the_longer() {
        let text = "A block-in mask is not a plane, but has lanes.";
        let found: Vec<_> = super::terms_in(text)
            .into_iter()
            .map(|(range, term)| (&text[range], term))
            .collect();
        assert_eq!(
            found,
            [("block-in mask", "block-in mask"), ("lanes", "lane")]
        );
    }
}
