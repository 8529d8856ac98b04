//! Has clang and the second worker mark and run what the reader writes.

use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::lock::Mutex;
use serde::de::DeserializeOwned;
use vplan_engine::lanes::{Run, RunRequest};
use vplan_lesson::{Answer, LoopIr, Mark, Page, Puzzle};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::state::{Attempt, Course};
use crate::browser::glue::Channel;
use crate::browser::{CLANG_SCRIPT, ask_extras, run_clang};
use crate::extra_question::{AboutPage, ExtraQuestion, PageQuestion};
use crate::state::code::{Code, Compilation, Job, Language, Message, read_messages};

/// Enough for the loops and the answers of a course, and for going back over a few edits.
const MAX_KEPT: usize = 64;

thread_local! {
    /// Clang takes one job at a time.
    static CLANG: Rc<Mutex<Rc<Channel>>> = Rc::new(Mutex::new(Rc::new(Channel::new(CLANG_SCRIPT))));
    static KEPT: RefCell<Vec<(Job, Rc<Compilation>)>> = RefCell::default();
    static ON_PROGRESS: RefCell<Callback<Option<u32>>> = RefCell::default();
}

/// `listener` learns how much of clang has been loaded, in percent, and then that it is there.
pub fn report_loading(listener: Callback<Option<u32>>) {
    ON_PROGRESS.set(listener);
}

pub async fn mark(
    course: &Course,
    Attempt { page, answer, seed }: Attempt,
) -> Result<Mark, String> {
    let mut answer_ir = String::new();
    if let Answer::Code(code) = &answer {
        match compile_answer(&course.lesson.pages[page], code).await? {
            Ok(ir) => answer_ir = ir,
            Err(error) => {
                return Ok(Mark::does_not_compile(
                    error.place.map(|it| it.line),
                    &error.text,
                ));
            }
        }
    }
    ask(
        course,
        page,
        PageQuestion::Mark {
            answer,
            answer_ir,
            seed,
        },
    )
    .await?
}

pub async fn run(
    course: &Course,
    page: usize,
    code: String,
    request: RunRequest,
) -> Result<Run, String> {
    let answer_ir = compile_answer(&course.lesson.pages[page], &code).await?;
    let answer_ir = answer_ir.map_err(|_| "The code does not compile.")?;
    ask(
        course,
        page,
        PageQuestion::Run {
            code,
            answer_ir,
            request,
        },
    )
    .await?
}

pub async fn puzzle(course: &Course, page: usize, seed: u32) -> Result<Puzzle, String> {
    ask(course, page, PageQuestion::Puzzle { seed }).await?
}

pub async fn solution(course: &Course, page: usize) -> Result<String, String> {
    ask(course, page, PageQuestion::Solution).await?
}

/// The page's loop, as the engine takes it.
pub async fn to_vectorize(page: &Page) -> Result<String, String> {
    compile_loop(Job::of(&Code::new(
        Language::C,
        page.c().unwrap_or_default(),
    )))
    .await
}

async fn loop_ir(page: &Page) -> Result<LoopIr, String> {
    let mut loop_ir = LoopIr::default();
    if page.exercise().is_some() {
        loop_ir.reference = compile_loop(answer_job(page, page.c().unwrap_or_default())).await?;
    }
    if page.exercise().is_some() || page.predict.is_some() {
        loop_ir.to_vectorize = to_vectorize(page).await?;
    }
    Ok(loop_ir)
}

async fn compile_loop(job: Job) -> Result<String, String> {
    compile(job)
        .await?
        .map_err(|error| format!("The lesson's loop does not compile: {}.", error.text))
}

/// Clang's errors and warnings, if it has compiled this answer.
pub fn messages(page: &Page, code: &str) -> Vec<Message> {
    kept(&answer_job(page, code)).map_or_else(Vec::new, |it| read_messages(&it, code))
}

async fn ask<Reply: DeserializeOwned + 'static>(
    course: &Course,
    index: usize,
    question: PageQuestion,
) -> Result<Reply, String> {
    let page = &course.lesson.pages[index];
    let about = AboutPage {
        lesson: course.text.clone(),
        page: index,
        loop_ir: loop_ir(page).await?,
    };
    let reply =
        to_the_end(async { ask_extras(&ExtraQuestion::Course(about, Box::new(question))).await });
    reply
        .await
        .map_err(|cause| format!("The checker stopped: {cause}."))
}

fn answer_job(page: &Page, code: &str) -> Job {
    let flags = format!("{} -isystem .", page.answer_flags().join(" ")).into();
    Job::of(&Code {
        flags,
        ..Code::new(Language::C, code)
    })
}

async fn compile_answer(page: &Page, code: &str) -> Result<Result<String, Message>, String> {
    compile(answer_job(page, code)).await
}

fn kept(job: &Job) -> Option<Rc<Compilation>> {
    KEPT.with_borrow(|kept| Some(kept.iter().find(|(other, _)| other == job)?.1.clone()))
}

/// The IR, or clang's first error. The outer error says why clang could not be run.
async fn compile(job: Job) -> Result<Result<String, Message>, String> {
    let text = job.text.clone();
    let compilation = match kept(&job) {
        Some(compilation) => compilation,
        None => in_turn(job)
            .await
            .map_err(|cause| format!("Clang could not be run: {cause}."))?,
    };
    let first_error = || read_messages(&compilation, &text).swap_remove(0);
    Ok(compilation.output.clone().ok_or_else(first_error))
}

/// A job that is given up while it waits is never started.
async fn in_turn(job: Job) -> Result<Rc<Compilation>, String> {
    let clang = CLANG.with(Rc::clone);
    drop(clang.lock().await);
    to_the_end(async move {
        let channel = clang.lock().await;
        if let Some(compilation) = kept(&job) {
            return Ok(compilation);
        }
        let report = ON_PROGRESS.with_borrow(Callback::clone);
        let question = job.question(Some(vplan_engine::LANES_HEADER));
        let outcome = run_clang(Rc::clone(&channel), &question, report.reform(Some)).await;
        report.emit(None);
        let compilation = Rc::new(outcome?);
        KEPT.with_borrow_mut(|kept| {
            kept.insert(0, (job, compilation.clone()));
            kept.truncate(MAX_KEPT);
        });
        Ok(compilation)
    })
    .await
}

/// A worker's answer must be taken even if nobody waits for it any more, or it would pass for the next one's.
async fn to_the_end<Output: 'static>(work: impl Future<Output = Output> + 'static) -> Output {
    let (sender, receiver) = oneshot::channel();
    spawn_local(async move { drop(sender.send(work.await)) });
    receiver.await.expect("the work is never dropped")
}
