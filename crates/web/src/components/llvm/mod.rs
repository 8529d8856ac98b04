//! "What does LLVM do?": its button, LLVM's plan beside ours, and the tab with LLVM's remarks and the links.

mod figure;
mod links;

use yew::prelude::*;

pub use figure::{LlvmFigure, our_caption};
use links::Links;

use crate::state::Action;
use crate::state::llvm::Finding;
use crate::store::use_store;

const QUESTION: &str = "What does LLVM do?";

#[component]
pub fn LlvmButton() -> Html {
    let store = use_store();
    let is_on = store.view.page.llvm.is_some();
    html! {
        <button class="button llvm-button" type="button" aria-label={QUESTION} aria-pressed={is_on.to_string()}
            disabled={!is_on && !store.can_ask_llvm()} onclick={store.send(Action::AskLlvm(!is_on))}
            title="Run the real vectorizer on this loop, for the wasm target">
            <span class="long">{QUESTION}</span><span class="short">{"LLVM?"}</span>
        </button>
    }
}

#[component]
pub fn LlvmPane() -> Html {
    let store = use_store();
    html! {
        <div class="pane-body llvm-pane" role="region" aria-label="LLVM" tabindex="0">
            if let Some(flags) = store.llvm_flags() {
                <p>
                    {"Both plans are for "}<b>{"wasm"}</b>{", the only target of the LLVM in this page. It has no masked memory, so this is "}
                    <b>{"not"}</b>{" what LLVM does for x86, Arm or RISC-V. LLVM first runs its usual -O2 passes, which may turn branches into selects."}
                </p>
                if let Some(vf) = store.view.options.vf {
                    <p>{format!("Both are told to use VF {vf}, whether it pays or not. Set VF to auto for LLVM's own choice.")}</p>
                }
                {store.finding().as_ref().map(remarks)}
                <details><summary>{"The command"}</summary><code>{format!("clang {flags} loop.ll")}</code></details>
            } else {
                <p>
                    {"The real vectorizer can run in this page, but only for the wasm target. "}
                    <button class="link" type="button" onclick={store.send(Action::AskLlvm(true))}>{"Show its plan beside ours."}</button>
                </p>
            }
            <Links />
        </div>
    }
}

fn remarks(finding: &Finding) -> Html {
    let remarks = finding.remarks();
    html! {
        if !remarks.is_empty() {
            <h3>{"LLVM's remarks, for wasm"}</h3>
            <ul data-testid="llvm-remarks">{for remarks.iter().map(|remark| html! { <li class="diagnostic">{remark}</li> })}</ul>
        }
    }
}
