//! A page that asks for lanes, a number, a choice or a formula. Nothing of the right answer is in the document until the
//! reader has found it, or has tried and asks for it.

use std::collections::BTreeSet;

use vplan_lesson::{Answer, Ask, Outcome, Puzzle, Span};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::app::{Desk, Props};
use super::bench;
use super::guidance::{Introduction, hints, listing, prose, waiting, way_on};
use super::task::use_result;
use crate::components::lessons::{LaneTable, Row, clue, on_or_off, span};
use crate::components::tokens;

#[component]
pub fn QuestionPage(Props { desk }: &Props) -> Html {
    let page = desk.page();
    let is_graded = desk.lesson().is_graded;
    let draft = use_state_eq(|| desk.answer(page).cloned());
    let gives_up = use_state_eq(|| false);
    let course = desk.course.clone();
    let wanted = page.predict.as_ref().map(|_| (desk.index(), desk.seed()));
    let puzzle = use_result(wanted, move |(index, seed)| async move {
        bench::puzzle(&course, index, seed).await
    });
    let Some(task) = &page.task else {
        return Html::default();
    };

    let give = desk.answer_with(|answer| answer);
    let edit = {
        let (draft, give) = (draft.setter(), give.clone());
        Callback::from(move |answer: Option<Answer>| {
            draft.set(answer.clone());
            if is_graded {
                give.emit(answer);
            }
        })
    };
    let checked = (*draft).clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if checked.is_some() {
            give.emit(checked.clone());
        }
    };
    let is_given = draft.is_some() && draft.as_ref() == desk.answer(page);
    let outcome = desk
        .earned(desk.index())
        .filter(|_| is_given)
        .map(|mark| mark.outcome);
    let is_right = outcome == Some(Outcome::Right);
    let data = wanted.map(|_| match puzzle.as_deref() {
        Some((_, Ok(puzzle))) => table(
            puzzle,
            (task.ask == Ask::Lanes).then_some((draft.as_ref(), &edit)),
        ),
        Some((_, Err(cause))) => {
            html! { <p role="alert">{format!("This cannot be marked. {cause}")}</p> }
        }
        None => html! { <p>{waiting(desk)}</p> },
    });
    let solution = puzzle
        .as_deref()
        .and_then(|(_, puzzle)| puzzle.as_ref().ok());
    let give_up = gives_up.setter();
    html! {
        <main class="sheet">
            <section class="brief">
                <div class="lesson-body" tabindex="0">
                    <Introduction desk={desk.clone()} />
                    {page.c().map(|code| listing("The loop", code))}
                    <form class="question" data-testid="question" {onsubmit}>
                        {data}
                        {entry(&task.ask, draft.as_ref(), &edit)}
                        <div class="question-bar">
                            <p role="status" class={classes!(outcome.map(|_| if is_right { "is-good" } else { "is-bad" }))}>
                                {status(desk, draft.as_ref(), is_given)}
                            </p>
                            if outcome == Some(Outcome::Wrong) && !*gives_up {
                                <button class="link" type="button" onclick={move |_| give_up.set(true)}>{"Show the answer"}</button>
                            }
                            if !is_graded {
                                <button class={classes!("button", (!is_given).then_some("is-primary"))} type="submit" disabled={draft.is_none()}>{"Check"}</button>
                            }
                        </div>
                    </form>
                    if *gives_up {
                        <p data-testid="answer"><b>{"The answer: "}</b>{task.right_answer(solution).as_deref().map(tokens::prose)}</p>
                    }
                    if is_right || *gives_up {
                        {prose(&page.answer)}
                    } else {
                        {hints(desk)}
                    }
                </div>
                {way_on(desk, is_right || (is_graded && is_given))}
            </section>
        </main>
    }
}

fn status(desk: &Desk, draft: Option<&Answer>, is_given: bool) -> Html {
    let text = match (draft.map(Answer::check_form), desk.mark(desk.index())) {
        _ if !is_given => String::new(),
        (Some(Err(cause)), _) => cause,
        _ if desk.lesson().is_graded => {
            "Your answer is noted. It is marked after you hand in.".to_owned()
        }
        (_, Some(Ok(mark))) => mark.remark.clone(),
        (_, Some(Err(cause))) => cause.clone(),
        (_, None) => waiting(desk),
    };
    tokens::prose(&text)
}

type Edit = Callback<Option<Answer>>;

fn entry(ask: &Ask, draft: Option<&Answer>, edit: &Edit) -> Html {
    let field = |label: &'static str, example: &'static str, make: fn(String) -> Answer| {
        let value = match draft {
            Some(Answer::Number(text) | Answer::Formula(text)) => text.clone(),
            _ => String::new(),
        };
        let oninput = edit.reform(move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            (!text.trim().is_empty()).then(|| make(text))
        });
        html! { <input class="entry-field code" type="text" aria-label={label} placeholder={example} autocomplete="off" spellcheck="false" {value} {oninput} /> }
    };
    let choice = |(number, text): (usize, &Vec<Span>)| {
        html! {
            <label class="choice">
                <input type="radio" name="choice" checked={draft == Some(&Answer::Choice(number))} onchange={edit.reform(move |_| Some(Answer::Choice(number)))} />
                <span>{for text.iter().map(|it| span(it, &|_| None))}</span>
            </label>
        }
    };
    match ask {
        Ask::Count | Ask::Number(_) => field("Your number", "A number", Answer::Number),
        Ask::Formula(_) => field(
            "Your formula",
            "A condition in C, such as p > 0 && !(q == 1)",
            Answer::Formula,
        ),
        Ask::Choice { choices, .. } => {
            html! { <div role="radiogroup" aria-label="Your choice">{for (1..).zip(choices).map(choice)}</div> }
        }
        Ask::Lanes | Ask::Code(_) => Html::default(),
    }
}

/// The data, and with `guess` a switch for each lane.
fn table(puzzle: &Puzzle, guess: Option<(Option<&Answer>, &Edit)>) -> Html {
    let lanes = puzzle.solution.len();
    let mut rows: Vec<_> = puzzle.clues.iter().map(clue).collect();
    let none = guess.map(|(draft, edit)| {
        let on = match draft {
            Some(Answer::Lanes(on)) => on.clone(),
            _ => BTreeSet::new(),
        };
        let switch = |lane: usize| {
            let is_on = on.contains(&lane);
            let toggled = &on ^ &[lane].into();
            let answer = (!toggled.is_empty()).then_some(Answer::Lanes(toggled));
            html! {
                <td>
                    <button type="button" aria-label={format!("Lane {lane}")} aria-pressed={is_on.to_string()}
                        onclick={edit.reform(move |_| answer.clone())}>{on_or_off(is_on)}</button>
                </td>
            }
        };
        rows.push(Row { label: "you".into(), class: Some("guess"), cells: (0..lanes).map(switch).collect() });
        let checked = draft.is_some() && on.is_empty();
        let onchange = edit.reform(move |_| (!checked).then(|| Answer::Lanes(BTreeSet::new())));
        html! { <label class="checkbox"><input type="checkbox" {checked} {onchange} />{"No lane is on"}</label> }
    });
    html! {
        <>
            if !puzzle.givens.is_empty() {
                <p class="code">{puzzle.givens.join(", ")}</p>
            }
            <LaneTable {lanes} {rows} />
            {none}
        </>
    }
}
