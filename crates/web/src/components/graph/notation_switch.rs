use vplan_engine::Notation;
use yew::prelude::*;

use crate::state::Action;
use crate::state::code::Language;
use crate::store::use_store;

#[component]
pub fn NotationSwitch() -> Html {
    let store = use_store();
    // A log of LLVM's is in its notation, whatever is asked for.
    let is_log = store.main.as_ref().is_some_and(|side| {
        side.frame()
            .is_some_and(|frame| frame.notation != side.query.notation())
    });
    let current = if is_log {
        Notation::Llvm
    } else {
        store.notation()
    };
    let language = store
        .code
        .as_ref()
        .map_or(Language::C, |code| code.language);
    let name = Language::ALL
        .iter()
        .find(|it| it.0 == language)
        .map_or("C", |it| it.2);
    let button = |notation, text: &str, title: &'static str| {
        html! {
            <button type="button" {title} aria-pressed={(current == notation).to_string()}
                disabled={!store.may_choose_notation()} onclick={store.send(Action::SetNotation(notation))}>{text}</button>
        }
    };
    html! {
        <div class="segmented" role="group" aria-label="Notation" data-testid="notation">
            {button(Notation::Source, &format!("In {name}"), "Write the plan in the words of the source")}
            {button(Notation::Llvm, "In LLVM", "Write the plan as LLVM prints it")}
        </div>
    }
}
