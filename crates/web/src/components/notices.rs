use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::code::ClangNotice;
use super::icon::{self, IconButton};
use crate::browser::glue;
use crate::state::{Action, Notice};
use crate::store::{Store, use_store};

const DONE_MS: u32 = 2500;

#[component]
pub fn Notices() -> Html {
    let store = use_store();
    let dismiss = store.on(Action::Dismiss);
    let done = store
        .notices
        .iter()
        .find(|notice| matches!(notice, Notice::Done(_)));
    use_effect_with(done.cloned(), |done| {
        let timeout = done
            .clone()
            .map(|notice| Timeout::new(DONE_MS, move || dismiss.emit(notice)));
        || drop(timeout)
    });
    html! {
        <section class="notices" aria-label="Notices" aria-live="polite">
            if let Some(failure) = store.failure() {
                <div class="notice is-problem" role="alert" data-testid="diagnostic">
                    <p>{failure}<br />{"Your source is kept, and the worker restarts with your next change."}</p>
                    <button class="button" type="button" onclick={store.send(Action::Retry)}>{"Try again"}</button>
                </div>
            }
            <ClangNotice />
            {for store.notices.iter().map(|it| notice(&store, it))}
        </section>
    }
}

fn notice(store: &Store, notice: &Notice) -> Html {
    let dismiss = html! { <IconButton path={icon::CLOSE} label="Dismiss" onclick={store.send(Action::Dismiss(notice.clone()))} /> };
    match notice {
        Notice::Problem(text) | Notice::Unsaved(text) => html! {
            <div class="notice is-problem" role="alert" data-testid="diagnostic"><p>{text}</p>{dismiss}</div>
        },
        Notice::Waiting(text) => html! { <div class="notice"><p>{text}</p></div> },
        Notice::Done(text) => html! { <div class="notice is-passing"><p>{text}</p></div> },
        Notice::Update => html! {
            <div class="notice">
                <p>{"A new release is ready."}</p>
                <button class="button is-primary" type="button" onclick={|_| glue::take_update()}>{"Reload"}</button>
                {dismiss}
            </div>
        },
    }
}
