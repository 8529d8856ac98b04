//! The masking lab: the current loop under each way to write masks, and under each way to treat branches.

mod branches;
mod masks;
mod plot;

use vplan_engine::Options;
use yew::prelude::*;

use super::toolbar::setter;
use crate::state::{Action, Move, SideName, lab};
use crate::store::{Store, use_store};

#[component]
pub fn LabPane() -> Html {
    let store = use_store();
    let Some(side) = &store.main else {
        return Html::default();
    };
    let shows_masks = store.view.page.pane.as_deref() != Some(lab::BRANCHES);
    let topic = |title: &str, pane, is_current: bool| {
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={store.send(Action::ShowPane(pane))}>{title}</button> }
    };
    let excuse = |text: &str| html! { <p class="empty">{text}</p> };
    let body = match side
        .lab
        .as_ref()
        .map(|answer| answer.as_ref().map(|report| report.lab.as_ref()))
    {
        None => excuse("Measuring…"),
        Some(Err(cause)) => excuse(&format!("The engine stopped: {cause}")),
        Some(Ok(None)) => excuse("There is nothing to compare, as no loop is vectorized."),
        Some(Ok(Some(lab))) if shows_masks => masks::representations(&store, side, lab),
        Some(Ok(Some(lab))) => branches::strategies(&store, side, lab),
    };
    html! {
        <div class="pane-body lab" role="region" aria-label="Masking lab" tabindex="0" data-testid="lab">
            <div class="segmented">{topic("Writing masks", lab::MASKS, shows_masks)}{topic("Keeping branches", lab::BRANCHES, !shows_masks)}</div>
            {body}
        </div>
    }
}

/// One of the ways that a table compares.
struct Column<'a> {
    /// As the option's value.
    name: &'static str,
    is_current: bool,
    blockers: &'a [String],
    cells: Vec<String>,
}

/// A click on a column's heading makes it the page's choice.
fn table(
    store: &Store,
    measures: &[&str],
    columns: &[Column],
    choose: fn(&mut Options, &str),
) -> Html {
    let choose = setter(store, SideName::Main, choose);
    let class = |column: &Column| column.is_current.then_some("is-current");
    let heading = |column: &Column| {
        let name = column.name;
        html! {
            <th scope="col" class={class(column)}>
                <button type="button" aria-pressed={column.is_current.to_string()} onclick={choose.reform(move |_| name.to_owned())}>{name}</button>
            </th>
        }
    };
    let row = |(index, measure): (usize, &&str)| {
        let cell = |it: &Column| html! { <td class={class(it)}>{if it.blockers.is_empty() { &it.cells[index] } else { "–" }}</td> };
        html! { <tr><th scope="row">{*measure}</th>{for columns.iter().map(cell)}</tr> }
    };
    let refusals = columns.iter().flat_map(|column| {
        column
            .blockers
            .iter()
            .map(|blocker| html! { <li><b>{column.name}{": "}</b>{blocker}</li> })
    });
    html! {
        <>
            <table class="table">
                <thead><tr><td />{for columns.iter().map(heading)}</tr></thead>
                <tbody>{for measures.iter().enumerate().map(row)}</tbody>
            </table>
            <ul class="events">{for refusals}</ul>
        </>
    }
}

/// Buttons that go to those of these steps that do something in this loop.
fn step_links(store: &Store, names: &[&str]) -> Html {
    let steps = store
        .steps()
        .iter()
        .enumerate()
        .filter(|(_, step)| step.changed && names.contains(&step.name.as_str()));
    let links = steps.map(|(index, step)| {
        html! { <button class="link" type="button" onclick={store.send(Action::Step(Move::To(index)))}>{&step.title}</button> }
    });
    html! { <p class="step-links"><span>{"See the step:"}</span>{for links}</p> }
}
