//! The last page, with the score and the ways to hand in, and the form that graded work starts with.

use vplan_lesson::Page;
use web_sys::HtmlInputElement;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::app::{Desk, Props};
use super::state::Change;
use crate::browser::glue;

/// With two places at most.
pub fn points(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

#[component]
pub fn NameForm(Props { desk }: &Props) -> Html {
    let field = use_node_ref();
    let input = field.clone();
    let onsubmit = desk.on(move |event: SubmitEvent| {
        event.prevent_default();
        Change::Name(
            input
                .cast()
                .map(|it: HtmlInputElement| it.value())
                .unwrap_or_default(),
        )
    });
    html! {
        <main class="sheet">
            <form class="lesson-body" {onsubmit}>
                <p class="caption">{"Graded work"}</p>
                <h2>{&desk.lesson().title}</h2>
                <p>{&desk.lesson().summary}</p>
                <p>{"The data in the questions is made from your name, so give it as your teacher has asked. Nothing is sent anywhere: your answers stay in this browser until you hand them in."}</p>
                <input ref={field} class="entry-field" type="text" aria-label="Your name or student number" placeholder="Your name or student number" required=true />
                <p><button class="button is-primary" type="submit">{"Start"}</button></p>
            </form>
        </main>
    }
}

#[component]
pub fn Summary(Props { desk }: &Props) -> Html {
    let lesson = desk.lesson();
    let (earned, most) = desk.score();
    let answered = lesson
        .tasks()
        .filter(|(page, _)| desk.answer(page).is_some())
        .count();
    let headline = match lesson.is_graded {
        true => format!("You have answered {answered} of {}", lesson.tasks().count()),
        false if desk.unmarked().is_some() => "Marking your answers…".to_owned(),
        false if earned >= f64::from(most) => format!("All {most} points. Well done!"),
        false => format!("{} of {most} points", points(earned)),
    };
    let name = desk.progress.submission.student.clone();
    let oninput = desk.on(|event: InputEvent| {
        Change::Name(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    html! {
        <main class="sheet">
            <div class="lesson-body" tabindex="0">
                <p class="caption">{&lesson.title}</p>
                <h2 data-testid="headline">{headline}</h2>
                <table class="table marks">
                    <thead><tr><th scope="col">{"Page"}</th><th scope="col">{"Your answer"}</th><th scope="col">{"Points"}</th></tr></thead>
                    <tbody>{for lesson.pages.iter().enumerate().filter_map(|(index, page)| row(desk, index, page))}</tbody>
                </table>
                if lesson.is_graded {
                    <p>
                        {format!("You hand in as {name}. ")}
                        <button class="link" type="button" onclick={desk.on(|_| Change::Name(String::new()))}>{"Change the name"}</button>
                        {", and the questions get other data."}
                    </p>
                } else {
                    <input class="entry-field" type="text" aria-label="Your name or student number" placeholder="Your name or student number" value={name} {oninput} />
                }
                <p class="hand-in">
                    <button class="button is-primary" type="button" onclick={save(desk)}>{"Save the answers as a file"}</button>
                    <button class="button is-outlined" type="button" onclick={copy(desk)}>{"Copy a link with the answers"}</button>
                </p>
                <p class="aside">{"Give either to your teacher. You can open it here too, to go on at another computer."}</p>
            </div>
        </main>
    }
}

fn row(desk: &Desk, index: usize, page: &Page) -> Option<Html> {
    let most = page.task.as_ref()?.points;
    let mark = desk.earned(index);
    let standing = match (desk.answer(page), mark) {
        (None, _) => "none yet",
        (_, Some(mark)) => mark.outcome.words(),
        (Some(answer), None) if answer.check_form().is_err() => "cannot be read",
        (Some(_), None) => "answered",
    };
    let earned = mark.map_or("–".to_owned(), |mark| points(mark.points));
    Some(html! {
        <tr>
            <th scope="row"><button class="link" type="button" onclick={desk.turn(index)}>{format!("{}. {}", index + 1, page.title)}</button></th>
            <td class={classes!(mark.map(|mark| if mark.is_full { "is-good" } else { "is-bad" }))}>{standing}</td>
            <td>{format!("{earned} / {most}")}</td>
        </tr>
    })
}

fn save(desk: &Desk) -> Callback<MouseEvent> {
    let desk = desk.clone();
    Callback::from(move |_| {
        let submission = &desk.progress.submission;
        let name = format!("{} {}", submission.student, submission.lesson).to_lowercase();
        let words: Vec<_> = name
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .collect();
        glue::save_text(
            &format!("{}.json", words.join("-")),
            "application/json",
            &submission.to_text(),
        );
    })
}

fn copy(desk: &Desk) -> Callback<MouseEvent> {
    let desk = desk.clone();
    Callback::from(move |_| {
        let desk = desk.clone();
        spawn_local(async move {
            let address = gloo::utils::window().location().href().unwrap_or_default();
            let page = address.split('#').next().unwrap_or_default();
            desk.notify(match desk.link(true).map(|link| format!("{page}#{link}")) {
                Ok(link) if glue::copy_text(&link).await.is_ok() => {
                    "The link with your answers is copied.".to_owned()
                }
                Ok(link) => {
                    format!("The browser does not let the page copy. Copy it from here: {link}")
                }
                Err(cause) => cause,
            });
        });
    })
}
