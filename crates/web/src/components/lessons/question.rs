//! "Predict it". Until the guess is marked, nothing of the solution is in the document.

use vplan_lesson::{Clue, Page, Puzzle};
use yew::prelude::*;

use super::prose::prose;
use crate::state::Action;
use crate::state::lessons::{Bookmark, LessonAction};
use crate::store::Store;

pub fn question(store: &Store, page: &Page, bookmark: &Bookmark) -> Html {
    let Puzzle { givens, clues, solution } = match store.puzzle() {
        Some(Ok(puzzle)) => puzzle,
        Some(Err(cause)) => {
            return html! { <p class="aside" role="alert">{format!("This cannot be marked. {cause}")}</p> };
        }
        None => return Html::default(),
    };
    let send = |action| store.send(Action::Lesson(action));
    let (lanes, is_marked) = (0..solution.len(), bookmark.marked);
    let is_right = |&lane: &usize| bookmark.guess.contains(&lane) == solution[lane];
    let guess = |lane| {
        let is_on = bookmark.guess.contains(&lane);
        html! {
            <td>
                <button type="button" data-testid="lane" aria-label={format!("Lane {lane}")} aria-pressed={is_on.to_string()}
                    disabled={is_marked} onclick={send(LessonAction::ToggleGuess(lane))}>{on_or_off(is_on)}</button>
            </td>
        }
    };
    let truth = |lane| {
        let (class, sign) = if is_right(&lane) { ("is-right", "✓") } else { ("is-wrong", "✗") };
        html! { <td {class}>{format!("{} {sign}", on_or_off(solution[lane]))}</td> }
    };
    let (label, action) = if is_marked { ("Try again", LessonAction::TryAgain) } else { ("Check", LessonAction::Mark) };
    html! {
        <>
            <div class="question" data-testid="question">
                if !givens.is_empty() {
                    <p class="code">{givens.join(", ")}</p>
                }
                <table>
                    <thead><tr><th scope="row">{"lane"}</th>{for lanes.clone().map(|it| html! { <th scope="col">{it}</th> })}</tr></thead>
                    <tbody>
                        {for clues.iter().map(clue)}
                        <tr><th scope="row">{"you"}</th>{for lanes.clone().map(guess)}</tr>
                        if is_marked {
                            <tr><th scope="row">{"engine"}</th>{for lanes.clone().map(truth)}</tr>
                        }
                    </tbody>
                </table>
                <div class="question-bar">
                    <p role="status">
                        {match is_marked.then(|| lanes.clone().filter(is_right).count()) {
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

fn clue(clue: &Clue) -> Html {
    html! { <tr class="code"><th scope="row">{&clue.label}</th>{for clue.lanes.iter().map(|it| html! { <td>{it}</td> })}</tr> }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
