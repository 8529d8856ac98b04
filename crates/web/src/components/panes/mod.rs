//! The tabbed panes beside the graph. A new one is a component and a row of `PANES`.

mod comparison;
mod cost;
mod cost_plot;
mod run_it;

use vplan_engine::TargetName;
use vplan_engine::data::Phase;
use yew::prelude::*;

pub use cost_plot::number;

use super::lab::LabPane;
use super::lanes::{Pseudocode, unsound_note};
use super::listing::{Lines, Listing};
use super::llvm::LlvmPane;
use super::tokens::side_class;
use crate::state::{Action, Side, SideName, State, lab, llvm, timeline};
use crate::store::{Store, use_store};

struct Pane {
    /// Links hold this, so it never changes.
    name: &'static str,
    title: &'static str,
    is_offered: fn(&State) -> bool,
    /// Rendered while its tab is the current one.
    view: fn(&Side) -> Html,
}

const PLAN: &str = "plan";
const CHANGES: &str = "changes";
const PSEUDOCODE: &str = "pseudocode";
const VECTOR_IR: &str = "vector-ir";
const COST: &str = "cost";
const COMPARISON: &str = "comparison";

/// These show either side of a comparison. The others show both, or the first.
const ONE_SIDED: [&str; 5] = [PLAN, CHANGES, PSEUDOCODE, VECTOR_IR, COST];

const PANES: &[Pane] = &[
    Pane {
        name: COMPARISON,
        title: "Differences",
        is_offered: |state| state.view.comparison.is_some(),
        view: |_| html! { <comparison::Comparison /> },
    },
    Pane {
        name: PLAN,
        title: "Plan",
        is_offered: |_| true,
        view: |side| html! { <Listing key="plan" side={side.clone()} lines={Lines::Plan} label="Plan text" test_id="plan-text" /> },
    },
    Pane {
        name: CHANGES,
        title: "Changes",
        is_offered: |_| true,
        view: |side| html! { <Listing key="diff" side={side.clone()} lines={Lines::Diff} label="What this step changes" test_id="changes" /> },
    },
    Pane {
        name: PSEUDOCODE,
        title: "As C",
        is_offered: |_| true,
        view: |side| html! { <Pseudocode side={side.clone()} /> },
    },
    Pane {
        name: VECTOR_IR,
        title: "Vector IR",
        is_offered: |_| true,
        view: no_output,
    },
    Pane {
        name: COST,
        title: "Cost",
        is_offered: |_| true,
        view: |side| html! { <cost::Cost side={side.clone()} /> },
    },
    Pane {
        name: "run-it",
        title: "Run it",
        is_offered: |state| {
            state.can_ask_llvm()
                || (state.is_plan_file() && state.view.options.target == TargetName::Wasm)
        },
        view: |_| html! { <run_it::RunItPane /> },
    },
    // The lab's two panes share a tab.
    Pane {
        name: lab::MASKS,
        title: "Lab",
        is_offered: |state| !shows_branches(state) && !state.is_plan_file(),
        view: |_| html! { <LabPane /> },
    },
    Pane {
        name: lab::BRANCHES,
        title: "Lab",
        is_offered: shows_branches,
        view: |_| html! { <LabPane /> },
    },
    Pane {
        name: llvm::PANE,
        title: "LLVM",
        is_offered: State::can_ask_llvm,
        view: |_| html! { <LlvmPane /> },
    },
];

#[component]
pub fn Panes() -> Html {
    let store = use_store();
    let offered = || PANES.iter().filter(|pane| (pane.is_offered)(&store));
    let named = |name: &str| offered().find(|pane| pane.name == name);
    let current = store
        .view
        .page
        .pane
        .as_deref()
        .and_then(named)
        .or_else(|| named(pane_for_step(&store)));
    let is_current = |name| current.is_some_and(|pane| pane.name == name);
    let tab = |pane: &Pane| {
        let onclick = store.send(Action::ShowPane(pane.name));
        html! { <button type="button" aria-pressed={is_current(pane.name).to_string()} {onclick}>{pane.title}</button> }
    };
    let is_one_sided = ONE_SIDED.into_iter().any(is_current);
    let name = if is_one_sided {
        store.inspected_side()
    } else {
        SideName::Main
    };
    let options = store.options(name);
    html! {
        <section class={classes!("panes", side_class(name))} aria-label="Text and costs">
            <div class="tabs">{for offered().map(tab)}</div>
            if is_one_sided && store.view.comparison.is_some() {
                {side_switch(&store)}
            }
            if let Some(side) = store.side(name) {
                if is_current(VECTOR_IR) && !options.without.is_empty() {
                    <p class="unsound"><b>{"Deliberately unsound. "}</b>{unsound_note(options)}</p>
                }
                {current.map(|pane| (pane.view)(side))}
                // Always in the document, where tools can read the output whichever tab is the current one.
                <Listing side={side.lit_as_output()} lines={Lines::Output} label="Vector IR" test_id="vector-ir" hidden={!is_current(VECTOR_IR)} />
            }
        </section>
    }
}

fn side_switch(store: &Store) -> Html {
    let choice = |side: SideName| {
        let is_current = store.inspected_side() == side;
        let label = format!(
            "{}: {}",
            store.side_title(side),
            store.options(side).target.name()
        );
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={store.send(Action::Inspect(side))}>{label}</button> }
    };
    html! {
        <div class="segmented side-switch" role="group" aria-label="Which side to show">
            {choice(SideName::Main)}{choice(SideName::Other)}
        </div>
    }
}

/// The pane on show until the user chooses one.
fn pane_for_step(state: &State) -> &'static str {
    match state
        .report()
        .and_then(|report| timeline::current(report))
        .map(|step| step.phase)
    {
        Some(Phase::Generate) => VECTOR_IR,
        _ if state.view.comparison.is_some() => COMPARISON,
        Some(Phase::Decide) => COST,
        _ => PLAN,
    }
}

fn shows_branches(state: &State) -> bool {
    state.view.page.pane.as_deref() == Some(lab::BRANCHES)
}

fn no_output(side: &Side) -> Html {
    let has_output = side
        .report
        .frame
        .as_ref()
        .is_some_and(|frame| frame.output.is_some());
    html! {
        if !has_output {
            <p class="empty">{"There is no vector IR, as no loop is vectorized."}</p>
        }
    }
}

#[test]
fn a_lesson_can_name_each_pane() {
    assert_eq!(
        PANES.iter().map(|pane| pane.name).collect::<Vec<_>>(),
        vplan_lesson::PANES
    );
}
