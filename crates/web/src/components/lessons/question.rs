//! "Predict it". Until the guess is marked, nothing of the solution is in the document.

use vplan_lesson::{Clue, Page, Puzzle};
use yew::prelude::*;

use super::lane_table::{LaneTable, Row};
use super::prose::prose;
use crate::state::Action;
use crate::state::lessons::{Bookmark, LessonAction};
use crate::store::Store;

pub fn question(store: &Store, page: &Page, bookmark: &Bookmark) -> Html {
    let Puzzle {
        givens,
        clues,
        solution,
    } = match store.puzzle() {
        Some(Ok(puzzle)) => puzzle,
        Some(Err(cause)) => {
            return html! { <p class="aside" role="alert">{format!("This cannot be marked. {cause}")}</p> };
        }
        None => return Html::default(),
    };
    let send = |action| store.send(Action::Lesson(action));
    let lanes = 0..solution.len();
    let is_marked = bookmark.marked;
    let is_right = |&lane: &usize| bookmark.guess.contains(&lane) == solution[lane];
    let guess = |lane| {
        let is_on = bookmark.guess.contains(&lane);
        html! {
            <td>
                <button type="button" data-testid="lane" aria-label={format!("Lane {lane}")} aria-pressed={is_on.to_string()}
                    disabled={is_marked} onclick={send(LessonAction::ToggleGuess(lane))}>{on_or_off(is_on)}</button>
                {is_marked.then(|| mark(is_right(&lane)))}
            </td>
        }
    };
    let truth = |&is_on: &bool| html! { <td>{on_or_off(is_on)}</td> };
    let mut rows: Vec<_> = clues.iter().map(clue).collect();
    rows.push(Row {
        label: "you".into(),
        class: Some("guess"),
        cells: lanes.clone().map(guess).collect(),
    });
    if is_marked {
        rows.push(Row {
            label: "answer".into(),
            class: Some("solution"),
            cells: solution.iter().map(truth).collect(),
        });
    }
    let (label, action) = if is_marked {
        ("Try again", LessonAction::TryAgain)
    } else {
        ("Check", LessonAction::Mark)
    };
    html! {
        <>
            <div class="question" data-testid="question">
                if !givens.is_empty() {
                    <p class="code">{givens.join(", ")}</p>
                }
                <LaneTable lanes={solution.len()} {rows} />
                <div class="question-bar">
                    <p role="status">
                        {match is_marked.then(|| lanes.clone().filter(is_right).count()) {
                            None if store.lessons.lacks_guess => "Turn at least one lane on first.".to_owned(),
                            None => "Click the lanes that you expect to be on.".to_owned(),
                            Some(right) if right == lanes.len() => "Correct.".to_owned(),
                            Some(right) => format!("Not quite: {right} of {} lanes are right.", lanes.len()),
                        }}
                    </p>
                    <button class={classes!("button", (!is_marked).then_some("is-primary"))} type="button" onclick={send(action)}>{label}</button>
                </div>
            </div>
            if is_marked {
                {prose(store, &page.answer)}
            }
        </>
    }
}

pub fn clue(clue: &Clue) -> Row {
    let cells = clue
        .lanes
        .iter()
        .map(|value| html! { <td>{value}</td> })
        .collect();
    Row {
        label: clue.label.clone().into(),
        class: Some("code"),
        cells,
    }
}

fn mark(is_right: bool) -> Html {
    if is_right {
        html! { <span class="mark is-right" role="img" aria-label="right">{"✓"}</span> }
    } else {
        html! { <span class="mark is-wrong" role="img" aria-label="wrong">{"✗"}</span> }
    }
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
