use std::rc::Rc;

use yew::prelude::*;

use crate::browser::open_rust_example;
use crate::components::menu::{Menu, menu_heading, menu_item};
use crate::state::code::RUST_EXAMPLES;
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
    let in_rust = |(name, title, description)| {
        let store = store.clone();
        menu_item(
            title,
            description,
            Callback::from(move |_| open_rust_example(&store, name)),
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
            <section>{menu_heading("In Rust")}{for RUST_EXAMPLES.map(in_rust)}</section>
        </div>
    }
}
