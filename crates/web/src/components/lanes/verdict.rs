//! The foot of the pane: the path of the picked lane, and how the run compares with the scalar loop.

use vplan_engine::lanes::{Inputs, Lane, Returned, Run, VerdictKind};
use yew::prelude::*;

use super::cells::{lane_words, sample};
use super::{safeguards, send};
use crate::components::icon::{self, IconButton, icon};
use crate::components::tokens::{Ink, prose};
use crate::state::lanes::{LaneAction, LanesTab, Refusal};
use crate::state::{Action, GraphKind, Side};
use crate::store::Store;

const TICK: &str = "M3 8.5l3.2 3.2L13 4.8";
const WARNING: &str = "M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1";
/// An inner loop makes a path as long as it likes.
const MAX_BLOCKS: usize = 24;

pub fn footer(store: &Store, side: &Side, run: &Run, tab: Option<LanesTab>) -> Html {
    let (class, sign) = match run.verdict.kind {
        VerdictKind::Same => ("is-same", TICK),
        VerdictKind::Different | VerdictKind::FalseAssumption => ("is-different", icon::CLOSE),
        _ => ("is-unknown", WARNING),
    };
    let refused = store
        .view
        .page
        .lanes
        .refusal
        .as_ref()
        .map(|Refusal { name, cause, .. }| {
            unused_edit(
                name,
                "keeps its value",
                cause,
                send(store, LaneAction::ForgetRefusal),
            )
        });
    // These come from a link, or were typed for a loop that has changed since.
    let rejected = run.rejected_edits.iter().map(|(name, cause)| {
        unused_edit(
            name,
            "cannot be set",
            cause,
            send(store, LaneAction::Edit(name.clone(), String::new())),
        )
    });
    html! {
        <footer class="lanes-foot">
            {path(store, side, run)}
            {refused}
            {for rejected}
            <div class={classes!("verdict", class)}>
                {icon(sign)}
                <p><span data-testid="verdict" role="status">{prose(&run.verdict.message)}</span>{" "}{run.result.as_ref().map(result)}{advice(store, run)}</p>
                if run.verdict.kind == VerdictKind::Same && store.view.options.without.is_empty() {
                    {tab.map(legend)}
                }
            </div>
        </footer>
    }
}

fn unused_edit(name: &str, outcome: &str, cause: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <p class="verdict is-unknown" role="alert">
            {icon(WARNING)}
            <span>
                <code>{name}</code>{format!(" {outcome}: ")}{prose(cause)}{". "}
                <button class="link" type="button" {onclick}>{"Take the edit back"}</button>
            </span>
        </p>
    }
}

fn result(Returned { value, scalar, .. }: &Returned) -> Html {
    let beside = |scalar| html! { <>{", and the scalar one "}<code>{scalar}</code></> };
    html! {
        <>
            <span data-testid="result">{"The function returns "}<code><b>{value}</b></code>{scalar.as_ref().map(beside)}{"."}</span>
            {" "}
        </>
    }
}

fn advice(store: &Store, run: &Run) -> Html {
    let link = |text: &str, action| html! { <button class="link" type="button" onclick={send(store, action)}>{text}</button> };
    let is_unsound = !store.view.options.without.is_empty();
    let is_at_end = store
        .step_index()
        .is_some_and(|index| index + 1 == store.steps().len());
    match run.verdict.kind {
        VerdictKind::Same if !is_unsound => Html::default(),
        VerdictKind::Same if !is_at_end => "A later step may miss the safeguard.".into(),
        VerdictKind::Same if store.view.page.lanes.inputs != Inputs::default() => link(
            "Look for inputs that break it",
            LaneAction::SetInputs(Inputs::default()),
        ),
        VerdictKind::Same => {
            html! { <>{"None were found that break it. "}{safeguards::example_link(store)}</> }
        }
        _ if let Some(inputs) = &run.verdict.counterexample => {
            link("Run those", LaneAction::SetInputs(inputs.clone()))
        }
        _ if run.verdict.iteration.is_some() => link("Show where", LaneAction::ShowFault),
        _ => Html::default(),
    }
}

fn path(store: &Store, side: &Side, run: &Run) -> Option<Html> {
    let ink = Ink::of(side);
    let lit = &side.highlights.lanes;
    let lane = lit.lane?;
    let iteration = lit.iteration()?;
    let blocks = run.paths.get(lane as usize)?;
    let steps = blocks.iter().take(MAX_BLOCKS).enumerate();
    Some(html! {
        <div class="lane-path" data-testid="lane-path">
            <p class="chips">
                <b>{format!("Lane {lane}")}</b>
                if let Some(leaving) = iteration.leaving_lane.filter(|&leaving| leaving < lane) {
                    {format!("comes after lane {leaving}, which leaves the loop.")}
                } else if blocks.is_empty() {
                    {"is past the end of the loop."}
                } else {
                    {format!("is iteration {}:", iteration.first + lane)}
                    {for steps.map(|(index, &block)| html! { <>{(index > 0).then_some("→")}{ink.chip(block)}</> })}
                    {(blocks.len() > MAX_BLOCKS).then(|| format!("and {} more", blocks.len() - MAX_BLOCKS))}
                    if store.view.page.graph != GraphKind::Scalar {
                        <button class="link" type="button" onclick={store.send(Action::ShowGraph(GraphKind::Scalar))}>{"Scalar CFG"}</button>
                    }
                }
            </p>
            if store.view.page.lanes.lane.is_some() {
                <IconButton path={icon::CLOSE} label="Stop following the lane" onclick={send(store, LaneAction::Pick(None))} />
            }
        </div>
    })
}

pub fn legend(tab: LanesTab) -> Html {
    let memory = |access: &'static str| html! { <span><i class="memory-cell" data-access={access} />{access}</span> };
    let lane = |lane: Lane| html! { <span>{sample(&lane)}{lane_words(&lane)}</span> };
    let keys = match tab {
        LanesTab::Memory => ["read", "written", "skipped"].map(memory).to_vec(),
        LanesTab::Utilization => Vec::new(),
        _ => [
            Lane::Bit(true),
            Lane::Bit(false),
            Lane::Inactive,
            Lane::Poison,
        ]
        .map(lane)
        .to_vec(),
    };
    html! { <div class="legend" aria-hidden="true">{for keys}</div> }
}
