//! An exercise's goals, and the reader's operations beside the scalar loop's and the engine's.

use vplan_lesson::{Exercise, Figures, Goal, Mark, Outcome};
use yew::prelude::*;

use crate::components::lanes::percent;

pub fn goals(exercise: &Exercise, mark: Option<&Mark>) -> Html {
    let figures = mark.and_then(|mark| mark.figures.as_ref());
    let is_right = mark.is_some_and(|mark| exercise.accepts(mark.outcome));
    let correct = match mark.map(|mark| mark.outcome) {
        Some(Outcome::Proved) => "Does what the reference does, on all data",
        _ if exercise.needs_proof => "Is proved to do what the reference does",
        _ => "Does what the reference does",
    };
    let goal = |goal: &Goal| {
        let is_met = is_right && figures.is_some_and(|figures| goal.is_met(figures));
        item(
            is_met,
            &goal.describe(figures),
            figures.map(|figures| goal.measure(figures)),
        )
    };
    html! {
        <section class="goals" aria-label="Goals" data-testid="goals">
            <h3 class="caption">{"Goals"}</h3>
            <ul>{item(is_right, correct, None)}<>{for exercise.goals.iter().map(goal)}</></ul>
            {figures.map(operations)}
        </section>
    }
}

fn item(is_met: bool, text: &str, measure: Option<String>) -> Html {
    html! {
        <li class={classes!(is_met.then_some("is-met"))}>
            <span class="tick" role="img" aria-label={if is_met { "met" } else { "not met" }}>{is_met.then_some("✓")}</span>
            <span>{text}</span>
            {measure.map(|text| html! { <b>{text}</b> })}
        </li>
    }
}

fn operations(figures: &Figures) -> Html {
    let rows = [
        ("Scalar loop", Some(figures.scalar)),
        ("Engine's plan", figures.engine),
        ("Your code", Some(figures.operations)),
    ];
    let most = rows
        .iter()
        .filter_map(|row| row.1)
        .max()
        .unwrap_or(1)
        .max(1);
    let row = |&(name, count): &(&str, Option<u64>)| {
        let count = count?;
        Some(html! {
            <tr>
                <th scope="row">{name}</th>
                <td class="bar"><svg aria-hidden="true"><rect width={percent(count as f64 / most as f64)} height="100%" /></svg></td>
                <td><b>{count}</b></td>
            </tr>
        })
    };
    html! {
        <div class="evidence" data-testid="operations">
            <h3 class="caption">{"Operations on the exercise's data"}</h3>
            <table>{for rows.iter().filter_map(row)}</table>
        </div>
    }
}
