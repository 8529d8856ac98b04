use std::rc::Rc;

use yew::prelude::*;

use crate::components::menu::{Menu, menu_heading, menu_item};
use crate::state::{Action, Draft, Example};
use crate::store::use_store;

#[component]
pub fn ExamplesMenu() -> Html {
    html! { <Menu label="Examples" class="examples-menu"><Examples /></Menu> }
}

#[component]
fn Examples() -> Html {
    let store = use_store();
    let draft = |draft: &Draft| {
        menu_item(
            &draft.title,
            "",
            store.send(Action::OpenDraft(draft.clone())),
            true,
        )
    };
    let example = |example: &Example| {
        menu_item(
            &example.title,
            &example.description,
            store.send(Action::Open(Rc::new(example.view()))),
            true,
        )
    };
    let groups = store.examples.chunk_by(|a, b| a.group == b.group).map(|group| {
        html! { <section>{menu_heading(&group[0].group)}{for group.iter().map(example)}</section> }
    });
    html! {
        <div class="groups">
            if !store.drafts.is_empty() {
                <section>{menu_heading("Your drafts")}{for store.drafts.iter().map(draft)}</section>
            }
            {for groups}
        </div>
    }
}
