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

pub const CLANG_SCRIPT: &str = "./on-demand/clang-worker.js";
/// How long typing must pause before the code is compiled.
const PAUSE_MS: u32 = 300;
/// How long a download or a run may go on without a sign of life.
const PATIENCE_S: u32 = 120;

#[hook]
pub fn use_clang(store: &Store) {
    let channel = use_memo((), |()| Channel::new(CLANG_SCRIPT));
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
    let outcome = run_clang(
        channel,
        &job.question(None),
        report.reform(ClangAction::Loaded),
    )
    .await;
    report.emit(ClangAction::Finished(job, outcome.map(Same::new)));
}

/// `progress` learns how much of clang has been loaded, in percent.
pub async fn run_clang(
    channel: Rc<Channel>,
    question: &str,
    progress: Callback<u32>,
) -> Result<Compilation, String> {
    let silent = channel.clone();
    let wait = move || {
        let channel = silent.clone();
        Timeout::new(PATIENCE_S * 1000, move || {
            channel.stop(&format!("it gave no sign of life for {PATIENCE_S} s"))
        })
    };
    let deadline = RefCell::new(wait());
    let on_progress = Closure::<dyn Fn(u32)>::new(move |percent| {
        drop(deadline.replace(wait()));
        progress.emit(percent);
    });
    let answer = channel
        .ask_with_progress(question, on_progress.as_ref())
        .await
        .map_err(describe);
    let answer = answer?.as_string().unwrap_or_default();
    serde_json::from_str::<Result<Compilation, String>>(&answer)
        .map_err(|error| error.to_string())?
}
