//! Runs clang in its worker. Loading it is costly, so a run that is no longer wanted is left to finish.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen::closure::Closure;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::glue::{Channel, describe};
use crate::same::Same;
use crate::state::Action;
use crate::state::code::{ClangAction, Compilation, Job};
use crate::store::Store;

const SCRIPT: &str = "./on-demand/clang-worker.js";
/// How long typing must pause before the code is compiled.
const PAUSE_MS: u32 = 300;
/// How long a download or a run may go on without a sign of life.
const PATIENCE_S: u32 = 120;

#[hook]
pub fn use_clang(store: &Store) {
    let channel = use_memo((), |()| Channel::new(SCRIPT));
    let cancelled = channel.clone();
    let report = store.on(Action::Clang);
    use_effect_with(store.clang.is_paused, move |&is_paused| {
        if is_paused {
            cancelled.stop("it was cancelled");
        }
    });
    use_effect_with(
        store.next_job().filter(|_| !store.clang.is_running),
        move |job| {
            let pause = job
                .clone()
                .map(|job| Timeout::new(PAUSE_MS, move || spawn_local(run(channel, job, report))));
            || drop(pause)
        },
    );
}

async fn run(channel: Rc<Channel>, job: Job, report: Callback<ClangAction>) {
    report.emit(ClangAction::Started);
    let silent = channel.clone();
    let wait = move || {
        let channel = silent.clone();
        Timeout::new(PATIENCE_S * 1000, move || {
            channel.stop(&format!("it gave no sign of life for {PATIENCE_S} s"))
        })
    };
    let deadline = RefCell::new(wait());
    let progress = report.clone();
    let on_progress = Closure::<dyn Fn(u32)>::new(move |percent| {
        drop(deadline.replace(wait()));
        progress.emit(ClangAction::Loaded(percent));
    });
    let answer = channel
        .ask_with_progress(&job.question(), on_progress.as_ref())
        .await
        .map_err(describe);
    let outcome = answer.and_then(|answer| {
        serde_json::from_str::<Result<Compilation, String>>(&answer.as_string().unwrap_or_default())
            .map_err(|error| error.to_string())?
    });
    report.emit(ClangAction::Finished(job, outcome.map(Same::new)));
}
