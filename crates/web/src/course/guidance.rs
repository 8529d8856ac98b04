//! What every kind of page has: its prose, its loop, its hints, and the way on.

use std::rc::Rc;

use vplan_lesson::Block;
use yew::prelude::*;

use super::app::{Desk, Props};
use super::state::Change;
use crate::browser::dom;
use crate::components::editor::Editor;
use crate::components::lanes::counted;
use crate::components::lessons::prose_with;

pub fn prose(blocks: &[Block]) -> Html {
    prose_with(blocks, &|_| None)
}

/// It takes the focus, so that a turn of the page is heard and Tab goes on from here.
#[component]
pub fn Introduction(Props { desk }: &Props) -> Html {
    let heading = use_node_ref();
    let focused = heading.clone();
    use_effect_with((), move |()| dom::focus(focused.cast()));
    let page = desk.page();
    let kind = if page.exercise().is_some() {
        "Your turn"
    } else {
        "Question"
    };
    let caption = page
        .task
        .as_ref()
        .map(|task| format!("{kind} · {}", counted(task.points as usize, "point")));
    html! {
        <>
            {caption.map(|text| html! { <p class="caption">{text}</p> })}
            <h2 ref={heading} tabindex="-1">{&page.title}</h2>
            {prose(&page.prose)}
        </>
    }
}

/// C that cannot be edited.
pub fn listing(caption: &str, code: &str) -> Html {
    html! {
        <section class="reference" aria-label={caption.to_owned()}>
            <h3 class="caption">{caption}</h3>
            <Editor text={Rc::from(code.trim_end())} visit={0} language="listing" problems={Vec::new()} marks={Vec::new()} lanes={None}
                onedit={Callback::noop()} onpick={Callback::noop()} />
        </section>
    }
}

pub fn hints(desk: &Desk) -> Html {
    let page = desk.page();
    let hints = page.task.as_ref().map_or(&[][..], |task| &task.hints);
    let shown = desk
        .progress
        .hints
        .get(&page.title)
        .map_or(0, |&count| count.min(hints.len()));
    let hint = |(index, hint): (usize, &Vec<Block>)| {
        html! { <div class="hint" data-testid="hint"><b>{format!("Hint {}", index + 1)}</b>{prose(hint)}</div> }
    };
    let title = page.title.clone();
    html! {
        <div class="hints" aria-live="polite">
            <>{for hints[..shown].iter().enumerate().map(hint)}</>
            if shown < hints.len() {
                <button class="button is-outlined" type="button" onclick={desk.on(move |_| Change::Hint(title.clone()))}>
                    {format!("Show hint {} of {}", shown + 1, hints.len())}
                </button>
            }
        </div>
    }
}

/// `is_done` says that the reader has nothing left to do here.
pub fn way_on(desk: &Desk, is_done: bool) -> Html {
    let index = desk.index();
    let onward = if index + 1 < desk.lesson().pages.len() {
        "Next page"
    } else {
        "Finish"
    };
    html! {
        <footer class="way-on">
            if let Some(previous) = index.checked_sub(1) {
                <button class="button" type="button" onclick={desk.turn(previous)}>{"Previous page"}</button>
            }
            <button class={classes!("button", if is_done { "is-primary" } else { "is-outlined" })} type="button" onclick={desk.turn(index + 1)}>{onward}</button>
        </footer>
    }
}

/// What to say while an answer is on its way.
pub fn waiting(desk: &Desk) -> String {
    match desk.loading {
        Some(percent) => format!("Fetching the C compiler, which is done only once: {percent}%"),
        None => "Working…".to_owned(),
    }
}
