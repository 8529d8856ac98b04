//! Your turn: the reference beside an editor, whose code is checked whenever typing pauses.

use std::rc::Rc;

use vplan_engine::Severity;
use vplan_engine::lanes::RunRequest;
use vplan_lesson::{Answer, Mark, Outcome};
use yew::prelude::*;

use super::app::{Desk, Props};
use super::bench;
use super::goals::goals;
use super::guidance::{Introduction, hints, listing, prose, waiting, way_on};
use super::manual::manual;
use super::task::use_result;
use super::watch::{self, Wish};
use crate::components::code::beside_lines;
use crate::components::editor::{Edit, Editor, LineMark, Problem};
use crate::components::tokens;
use crate::same::Same;

#[component]
pub fn ExercisePage(Props { desk }: &Props) -> Html {
    let page = desk.page();
    let index = desk.index();
    let exercise = page.exercise().expect("the page is an exercise");
    let code = match desk.answer(page) {
        Some(Answer::Code(code)) => code,
        _ => &exercise.starter,
    };
    let mark = desk.mark(index).and_then(|mark| mark.as_deref().ok());
    let latest = desk
        .latest_mark(index)
        .and_then(|(_, mark)| mark.as_deref().ok());

    // The verdict on starter code would say how to put it right.
    let asks_why = use_state_eq(|| false);
    let is_told = *asks_why || desk.answer(page).is_some();
    let tell = asks_why.setter();

    // What the reader has picked holds until there is another counterexample.
    let counterexample = latest
        .filter(|_| is_told)
        .and_then(|mark| mark.counterexample.clone());
    let picked = use_state_eq(|| (None, Wish::default()));
    let wish = if picked.0 == counterexample {
        picked.1.clone()
    } else {
        Wish {
            shows_values: picked.1.shows_values,
            ..Wish::default()
        }
    };
    let usual = page.scene.run().inputs;
    let request = wish.request(counterexample.as_ref().unwrap_or(&usual));
    let (setter, about) = (picked.setter(), counterexample.clone());
    let pick = Callback::from(move |wish| setter.set((about.clone(), wish)));

    let course = desk.course.clone();
    let wanted = mark
        .filter(|mark| mark.outcome != Outcome::Unusable)
        .map(|_| (code.clone(), request));
    let ran = use_result(
        wanted,
        move |(code, request): (String, RunRequest)| async move {
            bench::run(&course, index, code, request)
                .await
                .map(Same::new)
        },
    );
    let run = ran
        .as_deref()
        .and_then(|((code, _), run)| Some((code, run.as_ref().ok()?)));
    let scene = run.map(|(code, run)| watch::Scene::new(code, run.clone(), &wish, &pick));
    let is_current = run.is_some_and(|(ran, _)| ran == code);
    let lanes = scene
        .as_ref()
        .filter(|_| is_current)
        .map(|scene| beside_lines(&scene.lit, wish.shows_values));
    let excuse = match ran.as_deref() {
        Some((_, Err(cause))) => cause.clone(),
        _ if latest.is_some_and(|mark| mark.outcome == Outcome::Unusable) => {
            "Once your code runs, its lanes are drawn here.".to_owned()
        }
        _ => String::new(),
    };

    let starter = exercise.starter.clone();
    let onedit =
        desk.answer_with(move |Edit { text, .. }| (text != starter).then_some(Answer::Code(text)));
    let is_done = desk.earned(index).is_some_and(|mark| mark.is_full);
    let toggled = Wish {
        shows_values: !wish.shows_values,
        ..wish.clone()
    };
    html! {
        <main class={classes!("exercise", (!is_current).then_some("is-outdated"))} onclick={watch::on_click(&wish, &pick)}>
            <section class="brief" aria-label="The task">
                <div class="lesson-body" tabindex="0">
                    <Introduction desk={desk.clone()} />
                    {listing("The reference", page.c().unwrap_or_default())}
                    if is_done {
                        <div class="moral">{prose(&page.answer)}</div>
                    } else {
                        {hints(desk)}
                    }
                    if !desk.lesson().is_graded {
                        <Solution desk={desk.clone()} />
                    }
                    {manual()}
                </div>
                {way_on(desk, is_done)}
            </section>
            <section class="work" aria-label="Your code">
                <header class="pane-bar">
                    <h2>{format!("Your code, for {} lanes", page.lanes())}</h2>
                    <button class="button" type="button" aria-pressed={wish.shows_values.to_string()} onclick={pick.reform(move |_| toggled.clone())}>{"Values"}</button>
                    <button class="button" type="button" title="Undo brings your code back" disabled={desk.answer(page).is_none()}
                        onclick={desk.answer_with(|_| None)}>{"Start again"}</button>
                </header>
                <Editor text={Rc::from(code.as_str())} visit={0} language="c" problems={problems(desk, code)} marks={faulty_line(mark.filter(|_| is_told))}
                    {lanes} {onedit} onpick={Callback::noop()} />
                if is_told || mark.is_none() {
                    {verdict(desk, mark)}
                } else {
                    <div class="outcome" data-testid="outcome">
                        <h3>{"Your turn"}</h3>
                        <p>{"Change the code above. It is checked whenever you stop typing."}</p>
                        <button class="link" type="button" onclick={move |_| tell.set(true)}>{"What is wrong with it now?"}</button>
                    </div>
                }
            </section>
            <section class="results" aria-label="Results">
                {goals(exercise, latest)}
                {scene.as_ref().map_or_else(|| html! { <p class="empty">{excuse}</p> }, watch::Scene::picture)}
            </section>
            {scene.map(|scene| scene.data(&usual, counterexample.as_ref()))}
        </main>
    }
}

fn problems(desk: &Desk, code: &str) -> Vec<Problem> {
    let messages = bench::messages(desk.page(), code).into_iter();
    let problems = messages.filter_map(|message| {
        let place = message.place?;
        let severity = if message.is_error {
            Severity::Error
        } else {
            Severity::Blocker
        };
        Some(Problem::at(
            place.line,
            place.column,
            place.length,
            severity,
            &message.text,
        ))
    });
    problems.collect()
}

fn faulty_line(mark: Option<&Mark>) -> Vec<LineMark> {
    Vec::from_iter(mark.and_then(|mark| mark.line).map(|line| LineMark {
        line,
        class: "is-faulty-line",
    }))
}

fn verdict(desk: &Desk, mark: Option<&Mark>) -> Html {
    let (class, title, text) = match (mark, desk.mark(desk.index())) {
        (Some(mark), _) => {
            let class = match mark.outcome {
                Outcome::Proved if mark.is_full => "is-proved",
                Outcome::Wrong => "is-wrong",
                _ => "is-unsure",
            };
            let (title, text) = mark.headline();
            (class, title.to_owned(), text)
        }
        (_, Some(Err(cause))) => ("is-unsure", "Not checked".to_owned(), cause.as_str()),
        _ => ("is-waiting", waiting(desk), ""),
    };
    html! {
        <div class={classes!("outcome", class)} data-testid="outcome" role="status" tabindex="0">
            <h3>{tokens::prose(&title)}</h3>
            <p>{tokens::prose(text)}</p>
            if matches!(desk.mark(desk.index()), Some(Err(_))) {
                <button class="link" type="button" onclick={desk.retry()}>{"Try again"}</button>
            }
        </div>
    }
}

/// The engine's plan for the reference, as C.
#[component]
fn Solution(Props { desk }: &Props) -> Html {
    let is_wanted = use_state_eq(|| false);
    let course = desk.course.clone();
    let wanted = is_wanted.then_some(desk.index());
    let solution = use_result(wanted, move |index| async move {
        bench::solution(&course, index).await
    });
    let content = match solution.as_deref() {
        Some((_, Ok(code))) => {
            let answer = Answer::Code(code.clone());
            html! {
                <>
                    {listing("The engine's solution", code)}
                    <button class="button is-outlined" type="button" title="Undo brings your code back"
                        onclick={desk.answer_with(move |_| Some(answer.clone()))}>{"Put it in the editor"}</button>
                </>
            }
        }
        Some((_, Err(cause))) => {
            html! { <p class="aside">{"The engine has no solution. "}{tokens::prose(cause)}</p> }
        }
        None if *is_wanted => html! { <p class="aside">{waiting(desk)}</p> },
        None => {
            html! { <button class="link" type="button" onclick={move |_| is_wanted.set(true)}>{"Show the engine's solution"}</button> }
        }
    };
    html! { <div class="solution" data-testid="solution">{content}</div> }
}
