//! LLVM's log is a source like any other, so it is shown by a second state, with a store and workers of its own.

use std::rc::Rc;

use vplan_engine::Report;
use yew::prelude::*;

use crate::browser;
use crate::components::app::select_on_click;
use crate::components::graph::figure;
use crate::components::icon::{self, IconButton};
use crate::components::listing::{Lines, Listing};
use crate::components::loop_picker::LoopPicker;
use crate::components::select::Select;
use crate::state::llvm::Finding;
use crate::state::{Action, Move, SideName, State};
use crate::store::{Store, use_new_store, use_store};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Graph,
    Text,
    Output,
}

#[derive(PartialEq, Properties)]
struct Props {
    finding: Finding,
}

/// Above our own graph, while LLVM's is beside it.
pub fn our_caption(state: &State) -> Html {
    html! {
        if state.view.page.llvm.is_some() {
            <header class="pane-bar"><h2>{"Ours, for wasm"}</h2></header>
        }
    }
}

#[component]
pub fn LlvmFigure() -> Html {
    let store = use_store();
    if store.view.page.llvm.is_none() {
        return Html::default();
    }
    html! {
        <section class="figure llvm-figure" aria-label="What LLVM does for wasm" data-testid="llvm">
            <header class="pane-bar">
                <h2>{"LLVM 22, for wasm"}</h2>
                <IconButton path={icon::CLOSE} label="Close LLVM's plan" onclick={store.send(Action::AskLlvm(false))} />
            </header>
            if store.is_on_outer_loop() {
                <p class="status"><b>{"This is the inner loop."}</b>{" By default, LLVM vectorizes no outer loop."}</p>
            }
            if let Some(finding) = store.finding() {
                <Plans {finding} />
            } else {
                <p class="empty">{if store.wanted_job().is_some() { "Running LLVM's vectorizer…" } else { "LLVM has not run." }}</p>
            }
        </section>
    }
}

#[component]
fn Plans(Props { finding }: &Props) -> Html {
    let page = use_store();
    let open = |finding: &Finding| Action::Open(Rc::new(finding.view()));
    let store = use_new_store(|| State::new(page.preferences.clone(), Rc::default()));
    let part = use_state_eq(|| Part::Graph);
    let contents = use_memo(finding.clone(), |finding| {
        (finding.log(), finding.output().map_err(str::to_owned))
    });
    let status = use_memo(finding.clone(), status);

    let opener = store.clone();
    use_effect_with(finding.clone(), move |finding| {
        opener.dispatch(open(finding))
    });
    let (log, output) = &*contents;
    let is_drawn = store.is_ready() && store.ir.as_deref() == Some(log);
    let on_drawn = page.on(Action::LlvmDrawn);
    use_effect_with(is_drawn.then(|| finding.clone()), move |drawn| {
        on_drawn.emit(drawn.clone())
    });
    // A click in here makes the page busy, and renders nothing but this.
    let is_ready = is_drawn && page.is_ready();
    use_effect(move || browser::set_ready(is_ready));

    let output = match output {
        Err(complaint) => {
            return html! { <p class="empty">{format!("LLVM could not compile this IR. {complaint}")}</p> };
        }
        Ok(output) => output,
    };
    let body = match (*part, &store.main) {
        (Part::Output, _) => html! {
            <pre class="listing code" role="region" tabindex="0" aria-label="LLVM's output" data-testid="llvm-output">{output}</pre>
        },
        _ if log.is_empty() => html! {
            <p class="empty">{"This loop did not reach LLVM's vectorizer. An earlier pass removed it or made it a call: see Output."}</p>
        },
        (_, Some(side)) if side.report.frame.is_none() => html! {
            <div class="pane-body llvm-refusal">
                <h3>{"LLVM makes no plan for this loop"}</h3>
                <ul>{for reasons(&side.report, finding).iter().map(|text| html! { <li class="diagnostic is-blocker">{text}</li> })}</ul>
            </div>
        },
        (Part::Text, Some(side)) => {
            html! { <Listing side={side.clone()} lines={Lines::Plan} label="LLVM's plan" test_id="llvm-plan" /> }
        }
        _ => figure(&store, SideName::Main),
    };
    let choice = |(choice, title): (Part, &str)| {
        let is_current = *part == choice;
        let part = part.clone();
        html! { <button type="button" aria-pressed={is_current.to_string()} onclick={move |_| part.set(choice)}>{title}</button> }
    };
    // Its ids mean nothing to the page's own state.
    let onclick = select_on_click(&store).reform(|event: MouseEvent| {
        event.stop_propagation();
        event
    });
    html! {
        <ContextProvider<Store> context={store.clone()}>
            <div class="llvm-plans" {onclick}>
                <div class="llvm-controls">
                    <div class="segmented" role="group" aria-label="What to show of LLVM's work">
                        {for [(Part::Graph, "Graph"), (Part::Text, "Text"), (Part::Output, "Output")].map(choice)}
                    </div>
                    {plan_picker(&store)}
                </div>
                {Html::clone(&status)}
                <LoopPicker />
                {body}
            </div>
        </ContextProvider<Store>>
    }
}

fn status(finding: &Finding) -> Html {
    html! {
        if finding.is_unsure() {
            <p class="status"><b>{"This may be another loop of the function."}</b>{" Its blocks have no names, and no line tables, to know it by."}</p>
        } else if finding.stays_scalar() {
            <p class="status"><b>{"Not vectorized."}</b>{" LLVM weighed its plans, and kept the scalar loop."}</p>
        }
    }
}

/// In LLVM's own words. For some refusals it has only a remark.
fn reasons(report: &Report, finding: &Finding) -> Vec<String> {
    let logged = report.diagnostics.iter().filter(|it| it.is_from_llvm);
    let logged: Vec<_> = logged.map(|it| it.message.clone()).collect();
    if logged.is_empty() {
        finding.remarks()
    } else {
        logged
    }
}

fn plan_picker(store: &Store) -> Option<Html> {
    let value = store
        .step_index()
        .filter(|_| !store.steps().is_empty())?
        .to_string();
    let choices: Vec<_> = store
        .steps()
        .iter()
        .enumerate()
        .map(|(at, step)| (at.to_string(), step.title.clone()))
        .collect();
    let onchange = store.on(|index: String| Action::Step(Move::To(index.parse().unwrap_or(0))));
    Some(html! { <Select label="Plan" {choices} {value} {onchange} /> })
}
