use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::dom;
use crate::components::icon::{self, icon};
use crate::state::{Action, Walk};
use crate::store::use_store;

#[component]
pub fn Search() -> Html {
    let store = use_store();
    let oninput = store.on(|event: InputEvent| {
        Action::Search(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let walk = store.on(Action::Walk);
    let clear = store.send(Action::Search(String::new()));
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => walk.emit(if event.shift_key() {
            Walk::PreviousMatch
        } else {
            Walk::NextMatch
        }),
        "Escape" => {
            clear.emit(());
            dom::focus(dom::find(".canvas"));
        }
        _ => {}
    };
    let found = store
        .inspected()
        .filter(|_| !store.search.trim().is_empty())
        .map(|side| side.highlights.found.len());
    html! {
        <label class="search">
            {icon(icon::SEARCH)}
            <input type="text" placeholder="Search" aria-label="Search the graph" spellcheck="false" value={store.search.clone()}
                {oninput} {onkeydown} />
            <output aria-label="Matches">{found}</output>
        </label>
    }
}
