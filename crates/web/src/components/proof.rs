//! What the prover says of the step on show. It lives in the second worker, which the first view must not fetch, so it
//! starts once the user has done something.

use gloo::timers::callback::Timeout;
use vplan_engine::Request;
use vplan_engine::data::{Proof, Step};
use vplan_engine::lanes::{Inputs, VerdictKind};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::tokens::prose;
use crate::browser::ask_extras;
use crate::extra_question::ExtraQuestion;
use crate::state::lanes::LaneAction;
use crate::state::{Action, Query, State, timeline};
use crate::store::Store;

/// How long a step must stay on show, so that stepping through many proves none of them.
const PAUSE_MS: u32 = 600;

/// What is proved: a query and the key of its step.
type Claim = (Query, String);

#[derive(Default)]
struct Prover {
    first: Option<Claim>,
    is_wanted: bool,
    is_running: bool,
    /// For the steps of one loop under one set of options. An error is why the worker gave no answer.
    answers: Vec<(Claim, Result<Option<Proof>, String>)>,
}

/// A hook, because the step's card is made anew for each step, and a component in it would forget its answers.
#[hook]
pub fn use_proof(store: &Store) -> Html {
    let prover = use_mut_ref(Prover::default);
    let render = use_force_update();
    let claim = claim(store);
    let (answer, is_wanted, is_running) = {
        let prover = &mut *prover.borrow_mut();
        if let Some(claim) = &claim {
            prover.is_wanted |= !is_same(prover.first.get_or_insert_with(|| claim.clone()), claim)
                || !store.view.options.without.is_empty();
        }
        let known = prover
            .answers
            .iter()
            .find(|(other, _)| claim.as_ref().is_some_and(|it| is_same(it, other)));
        (
            known.map(|(_, answer)| answer.clone()),
            prover.is_wanted,
            prover.is_running,
        )
    };

    let due = claim
        .clone()
        .filter(|_| is_wanted && !is_running && answer.is_none());
    let (shared, done) = (prover.clone(), render.clone());
    use_effect_with(due, move |due| {
        let start = |claim: Claim| async move {
            shared.borrow_mut().is_running = true;
            let answer = ask_extras(&ExtraQuestion::Prove(request(&claim))).await;
            let prover = &mut *shared.borrow_mut();
            prover.is_running = false;
            prover
                .answers
                .retain(|((query, _), _)| query.has_timeline_of(&claim.0));
            prover.answers.push((claim, answer));
            done.force_update();
        };
        let pause = due
            .clone()
            .map(|claim| Timeout::new(PAUSE_MS, move || spawn_local(start(claim))));
        || drop(pause)
    });

    // Break it: where the usual inputs show nothing, the prover's take their place.
    let counterexample = match &answer {
        Some(Ok(Some(Proof::Refuted { inputs }))) => Some(inputs.clone()),
        _ => None,
    };
    let is_hidden = store.is_ready()
        && store
            .run()
            .is_some_and(|run| run.verdict.kind == VerdictKind::Same);
    let is_untouched = store.view.page.lanes.inputs == Inputs::default();
    let takes_over = is_hidden && is_untouched && !store.view.options.without.is_empty();
    let load = store.on(|inputs| Action::Lanes(LaneAction::SetInputs(inputs)));
    let load_at_once = load.clone();
    use_effect_with(
        counterexample.clone().filter(|_| takes_over),
        move |inputs| inputs.iter().for_each(|it| load_at_once.emit(it.clone())),
    );

    let ask = move |_| {
        let prover = &mut *prover.borrow_mut();
        prover.is_wanted = true;
        prover.answers.retain(|(_, answer)| answer.is_ok());
        render.force_update();
    };
    let (class, content) = match (answer, counterexample) {
        _ if claim.is_none() => return Html::default(),
        (_, Some(inputs)) => (
            "is-refuted",
            html! {
                <>{"✗ Wrong on some data. "}<button class="link" type="button" onclick={load.reform(move |_| inputs.clone())}>{"Run the counterexample"}</button></>
            },
        ),
        (Some(Ok(Some(proof))), _) => {
            let (class, summary) = if proof.is_proved() {
                ("is-proved", "✓ Proved the same as the scalar loop")
            } else {
                ("is-tested", "Only tested")
            };
            (
                class,
                html! { <details><summary>{summary}</summary>{prose(&proof.to_string())}</details> },
            )
        }
        (Some(Ok(None)), _) => return Html::default(),
        (None, _) if is_wanted => ("is-waiting", "Proving…".into()),
        (failure, _) => {
            let cause = failure
                .and_then(Result::err)
                .map(|cause| format!("The prover stopped: {cause}. "));
            (
                "is-waiting",
                html! { <>{cause}<button class="link" type="button" onclick={ask}>{"Prove this step"}</button></> },
            )
        }
    };
    html! { <div class={classes!("step-proof", class)} data-testid="step-proof">{content}</div> }
}

/// `None` while the step has no plan.
fn claim(state: &State) -> Option<Claim> {
    let side = state
        .main
        .as_ref()
        .filter(|_| !state.view.page.lanes.is_withheld)?;
    side.report
        .decision
        .as_ref()
        .and(side.frame()?.plan.as_ref())?;
    Some((
        side.query.clone(),
        timeline::current(&side.report).map(Step::key)?,
    ))
}

fn is_same(one: &Claim, other: &Claim) -> bool {
    one.1 == other.1 && one.0.has_timeline_of(&other.0)
}

fn request((query, step): &Claim) -> Request {
    let mut request = query.request();
    request.step = Some(step.clone());
    request
}
