//! Keeps a worker at the one job that the state wants most.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use serde::de::DeserializeOwned;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::glue::{Channel, describe};
use crate::question::Question;
use crate::same::Same;

pub const ENGINE: &str = "./engine-worker.js";
pub const LAYOUT: &str = "./layout-worker.js";

/// How long a job that is no longer wanted may go on. Starting a new worker takes about as long.
const GRACE_MS: u32 = 400;
/// How long any job may take.
const DEADLINE_S: u32 = 120;

struct Runner<Job, Answer> {
    channel: Rc<Channel>,
    wanted: Option<Job>,
    running: Option<Job>,
    cancellation: Option<Timeout>,
    question: fn(&Job) -> String,
    on_done: Callback<(Job, Result<Same<Answer>, String>)>,
}

#[hook]
pub fn use_worker<Job, Answer>(
    script: &'static str,
    wanted: Option<Job>,
    question: fn(&Job) -> String,
    on_done: Callback<(Job, Result<Same<Answer>, String>)>,
) where
    Job: Clone + PartialEq + 'static,
    Answer: DeserializeOwned + 'static,
{
    let runner = use_mut_ref(|| {
        let channel = Rc::new(Channel::new(script));
        channel.start();
        Runner { channel, wanted: None, running: None, cancellation: None, question, on_done }
    });
    // Every answer leads to a render, and so to the next job.
    use_effect(move || {
        runner.borrow_mut().wanted = wanted;
        attend(runner);
    });
}

fn attend<Job: Clone + PartialEq + 'static, Answer: DeserializeOwned + 'static>(
    shared: Rc<RefCell<Runner<Job, Answer>>>,
) {
    let runner = &mut *shared.borrow_mut();
    let channel = runner.channel.clone();
    match (&runner.running, &runner.wanted) {
        (Some(running), Some(wanted)) if running != wanted => {
            runner.cancellation.get_or_insert_with(|| Timeout::new(GRACE_MS, move || channel.stop(CANCELLED)));
        }
        (None, Some(wanted)) => {
            let (job, question, shared) = (wanted.clone(), (runner.question)(wanted), shared.clone());
            runner.running = Some(job.clone());
            spawn_local(async move {
                let answer = ask(&channel, &question).await;
                let on_done = {
                    let mut runner = shared.borrow_mut();
                    (runner.running, runner.cancellation) = (None, None);
                    runner.on_done.clone()
                };
                match answer {
                    Err(cause) if cause == CANCELLED => attend(shared),
                    _ => on_done.emit((job, answer.map(Same::new))),
                }
            });
        }
        _ => runner.cancellation = None,
    }
}

const CANCELLED: &str = "cancelled";

/// Asks a worker of its own, so that a long answer holds up nothing else.
pub async fn ask_engine<Answer: DeserializeOwned>(question: &Question) -> Result<Answer, String> {
    let channel = Rc::new(Channel::new(ENGINE));
    let answer = ask(&channel, &to_json(question)).await;
    channel.stop(CANCELLED);
    answer
}

async fn ask<Answer: DeserializeOwned>(channel: &Rc<Channel>, question: &str) -> Result<Answer, String> {
    let late = channel.clone();
    let _deadline = Timeout::new(DEADLINE_S * 1000, move || late.stop(&format!("it gave no answer in {DEADLINE_S} s")));
    let answer = channel.ask(question).await.map_err(describe)?;
    serde_json::from_str(&answer.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}

pub fn to_json(question: &Question) -> String {
    serde_json::to_string(question).expect("a question has only strings as keys")
}
