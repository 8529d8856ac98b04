use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::evidence::evidence;
use super::mistakes::mistakes;
use super::prose::prose;
use super::question::question;
use crate::browser::dom;
use crate::components::icon::{self, IconButton};
use crate::state::lessons::LessonAction;
use crate::state::{Action, Mode, timeline};
use crate::store::use_store;

/// The current page of the lesson. It stands in for the step's own card until the reader goes to another step.
#[component]
pub fn LessonCard() -> Html {
    let store = use_store();
    let body = use_node_ref();
    let scroller = body.clone();
    let place = store.lesson_page().map(|(_, it)| (it.page, it.marked));
    use_effect_with(
        (place, store.counts.visits, store.puzzle().is_some()),
        move |_| {
            if let Some(body) = scroller.cast::<Element>() {
                body.set_scroll_top(0);
                dom::reveal(&body, ".question + p");
            }
        },
    );
    let heading = use_node_ref();
    let focused = heading.clone();
    // An iframe that took the focus as it loads would scroll the notes around it.
    let may_focus = store.view.page.mode != Mode::Embed || store.counts.visits > 1;
    use_effect_with(store.counts.visits, move |_| {
        dom::focus(focused.cast().filter(|_| may_focus))
    });

    let shown = store.lesson_page().filter(|(_, bookmark)| !bookmark.figure);
    let (Some(lesson), Some((page, bookmark))) = (&store.lessons.open, shown) else {
        return Html::default();
    };
    let index = bookmark.page;
    let count = lesson.pages.len();
    let send = |action| store.send(Action::Lesson(action));
    let position = |key: &Option<String>| timeline::position(store.steps(), key.as_deref()?);
    let is_on_step = position(&store.view.step) == position(&page.scene.step);
    let close = store.on(|_| {
        dom::focus(dom::find(".lessons-menu > .button"));
        Action::Lesson(LessonAction::Close)
    });
    let (onward, next) = match store.next_lesson() {
        _ if index + 1 < count => ("Next page", send(LessonAction::Turn(index + 1))),
        Some(entry) => (
            "Next lesson",
            store.send(Action::Open(Rc::new(entry.view()))),
        ),
        None => ("Finish", close.clone()),
    };
    let is_asking = page.predict.is_some() && !bookmark.marked;
    let class = classes!(
        "lesson-card",
        is_on_step.then_some("is-on-step"),
        page.scene.pane.is_some().then_some("has-pane")
    );
    html! {
        <section {class} aria-label="Lesson" data-testid="lesson-card">
            <header>
                <p class="caption">{&lesson.title}</p>
                <IconButton path={icon::CLOSE} label="Leave the lesson" onclick={close} />
            </header>
            <div ref={body} class="lesson-body" aria-live="polite" role="group" aria-label="This page" tabindex="0">
                {mistakes(store.lesson_mistakes())}
                <h2 ref={heading} tabindex="-1">{&page.title}</h2>
                {prose(&store, &page.prose)}
                {question(&store, page, bookmark)}
                if is_on_step && !is_asking {
                    {evidence(&store, page)}
                }
                if store.has_left_lessons_loop() {
                    <p class="aside">{"You have changed the loop. The text is about the original."}</p>
                }
                if !is_on_step || bookmark.own_options {
                    <p><button class="link" type="button" onclick={send(LessonAction::Return)}>{"Return to this page's view"}</button></p>
                }
            </div>
            <footer>
                <IconButton path={icon::PREVIOUS} label="Previous page" is_idle={index == 0}
                    onclick={store.turn_by(-1).map(send).unwrap_or_default()} />
                <progress max={count.to_string()} value={(index + 1).to_string()} aria-label="Pages read" />
                <span>{format!("{} of {count}", index + 1)}</span>
                <button class={classes!("button", (!is_asking).then_some("is-primary"))} type="button" onclick={next}>{onward}</button>
            </footer>
        </section>
    }
}
