//! Has the engine propose remedies, and judge them, in a worker that nothing else waits for.

use gloo::timers::callback::Timeout;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::worker::ask_engine;
use crate::question::Question;
use crate::state::Action;
use crate::state::remedies::{RemedyAction, RemedyTask};
use crate::store::Store;

/// How long the view must stay as it is, so that it is drawn first.
const PAUSE_MS: u32 = 100;

#[hook]
pub fn use_remedies(store: &Store) {
    let answer = store.on(Action::Remedy);
    use_effect_with(store.wanted_remedy_task(), |task| {
        let pause = task.clone().map(|task| {
            Timeout::new(PAUSE_MS, move || {
                spawn_local(async move { answer.emit(run(task).await) })
            })
        });
        || drop(pause)
    });
}

/// A remedy is offered only if it was seen to work, so a worker that dies offers none.
async fn run(task: RemedyTask) -> RemedyAction {
    match task {
        RemedyTask::Propose(subject) => {
            let remedies = ask_engine(&Question::Remedies(subject.request())).await;
            RemedyAction::Proposed(subject, remedies.unwrap_or_default())
        }
        RemedyTask::Judge(subject, remedy, after) => {
            let question = Question::Effect(Box::new((*remedy).clone()), (*after).clone());
            let effect = ask_engine(&question).await;
            RemedyAction::Judged(subject, remedy, effect.unwrap_or_default())
        }
    }
}
