use yew::prelude::*;

use crate::state::Action;
use crate::state::code::ClangAction;
use crate::store::use_store;

/// How the download of clang is going, or why it is not.
#[component]
pub fn ClangNotice() -> Html {
    let store = use_store();
    let button = |label: &str, action| {
        html! { <button class="button" type="button" onclick={store.send(Action::Clang(action))}>{label}</button> }
    };
    html! {
        if store.clang.is_paused {
            if store.needed_job().is_some() {
                <div class="notice">
                    <p>{"This needs clang, whose download was cancelled. LLVM IR works without it."}</p>
                    {button("Download it", ClangAction::Resume)}
                </div>
            }
        } else if let Some(percent) = store.clang.progress {
            <div class="notice clang-notice">
                <p>{"Loading clang"}<small>{"27 MB, fetched once and then kept"}</small></p>
                <progress max="100" value={percent.to_string()} aria-label="Loading clang" />
                {button("Cancel", ClangAction::Cancel)}
            </div>
        } else if let Some(cause) = store.clang_failure() {
            <div class="notice is-problem" role="alert" data-testid="diagnostic">
                <p>{format!("Clang could not be downloaded and run: {cause}.")}<br />{"Your code is kept, and LLVM IR works without clang."}</p>
                {button("Try again", ClangAction::Resume)}
            </div>
        }
    }
}
