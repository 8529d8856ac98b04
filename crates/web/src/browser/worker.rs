//! Keeps the engine's worker at the one query that the state wants most.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::glue::{Channel, describe, engine_script, on_demand};
use crate::extra_question::ExtraQuestion;
use crate::question::Question;
use crate::same::Same;
use crate::state::{Action, Query};

const CANCELLED: &str = "cancelled";

/// How long a query that is no longer wanted may go on. Starting a new worker takes about as long.
const GRACE_MS: u32 = 400;
/// How long any may take.
const DEADLINE_S: u32 = 120;

/// The worker of one store.
#[derive(Clone)]
pub struct Engine(Rc<RefCell<Runner>>);

struct Runner {
    channel: Rc<Channel>,
    wanted: Option<Query>,
    running: Option<Query>,
    cancellation: Option<Timeout>,
    dispatch: Callback<Action>,
}

impl Engine {
    pub fn start() -> Self {
        let channel = Rc::new(Channel::new(&engine_script()));
        channel.start();
        Self(Rc::new(RefCell::new(Runner {
            channel,
            wanted: None,
            running: None,
            cancellation: None,
            dispatch: Callback::noop(),
        })))
    }

    /// Each answer is an action.
    pub fn answer_to(&self, dispatch: Callback<Action>) {
        self.0.borrow_mut().dispatch = dispatch;
    }

    pub fn stop(&self) {
        self.want(None);
        self.answer_to(Callback::noop());
        self.0.borrow().channel.stop(CANCELLED);
    }

    pub fn want(&self, query: Option<&Query>) {
        self.0.borrow_mut().wanted = query.cloned();
        attend(self.0.clone());
    }

    /// Asks when the current task is over.
    pub fn want_soon(&self, query: Option<&Query>) {
        let runner = &mut *self.0.borrow_mut();
        let shared = self.0.clone();
        runner.wanted = query.cloned();
        Timeout::new(0, move || attend(shared)).forget();
    }
}

fn attend(shared: Rc<RefCell<Runner>>) {
    let runner = &mut *shared.borrow_mut();
    let channel = runner.channel.clone();
    match (&runner.running, runner.wanted.clone()) {
        (Some(running), Some(wanted)) if *running != wanted => {
            runner
                .cancellation
                .get_or_insert_with(|| Timeout::new(GRACE_MS, move || channel.stop(CANCELLED)));
        }
        (None, Some(query)) => {
            let answer = ask(channel, &Question::Explore(query.request()));
            let shared = shared.clone();
            runner.running = Some(query.clone());
            spawn_local(async move {
                let answer = answer.await;
                let dispatch = {
                    let mut runner = shared.borrow_mut();
                    runner.running = None;
                    runner.cancellation = None;
                    runner.dispatch.clone()
                };
                match answer {
                    Err(cause) if cause == CANCELLED => attend(shared),
                    _ => dispatch.emit(Action::Explored(query, answer.map(Same::new))),
                }
            });
        }
        _ => runner.cancellation = None,
    }
}

/// Asks a worker of its own, so that a long answer holds up nothing else.
pub async fn ask_engine<Answer: DeserializeOwned>(question: &Question) -> Result<Answer, String> {
    let channel = Rc::new(Channel::new(&engine_script()));
    let answer = ask(channel.clone(), question).await;
    channel.stop(CANCELLED);
    answer
}

/// Asks the second worker, which the first question fetches. One that is idle is kept for the next question.
pub async fn ask_extras<Answer: DeserializeOwned>(
    question: &ExtraQuestion,
) -> Result<Answer, String> {
    thread_local! {
        static IDLE: RefCell<Option<Rc<Channel>>> = RefCell::default();
    }
    let start = || Rc::new(Channel::new(&on_demand("extras-worker.js")));
    let channel = IDLE.take().unwrap_or_else(start);
    let answer = ask(channel.clone(), question).await;
    if let Some(spare) = IDLE.replace(Some(channel)) {
        spare.stop(CANCELLED);
    }
    answer
}

/// The question is sent at once, and not when the future is first polled.
fn ask<Asked: Serialize, Answer: DeserializeOwned>(
    channel: Rc<Channel>,
    question: &Asked,
) -> impl Future<Output = Result<Answer, String>> + use<Asked, Answer> {
    let question =
        postcard::to_allocvec(question).expect("all lists of a question know their length");
    let answer = JsFuture::from(channel.ask(&Uint8Array::from(&question[..])));
    let deadline = Timeout::new(DEADLINE_S * 1000, move || {
        channel.stop(&format!("it gave no answer in {DEADLINE_S} s"))
    });
    async move {
        let bytes = Uint8Array::from(answer.await.map_err(describe)?).to_vec();
        drop(deadline);
        postcard::from_bytes(&bytes).map_err(|error| error.to_string())
    }
}
