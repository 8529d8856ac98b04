//! What the source pane has for C and C++.

mod clang_notice;
mod flags;
mod line_lanes;
mod messages;

use yew::prelude::*;

pub use clang_notice::ClangNotice;
pub use flags::Flags;
pub use line_lanes::{Beside, beside_lines, line_lanes};
pub use messages::{ClangMessages, c_line_link, problems};

use super::editor::LineMark;
use super::select::Select;
use crate::state::code::{CodeAction, Language, c_lines_of};
use crate::state::{Action, State};
use crate::store::use_store;

#[component]
pub fn LanguageSwitch() -> Html {
    let store = use_store();
    let choice = |(language, name, title): (Language, &str, &str)| {
        let is_plan = language == Language::Llvm && store.is_plan_file();
        (
            name.to_owned(),
            if is_plan { "Plan file" } else { title }.to_owned(),
        )
    };
    let choices = Language::ALL.map(choice).to_vec();
    let value = store
        .shown_code()
        .map_or(Language::Llvm, |code| code.language)
        .name();
    let onchange = store.on(|name: String| {
        let language = Language::ALL
            .into_iter()
            .find(|it| it.1 == name)
            .map_or(Language::Llvm, |it| it.0);
        Action::Code(CodeAction::SetLanguage(language))
    });
    html! { <div class="language"><Select label="Language" {choices} {value} {onchange} test_id="language" /></div> }
}

/// The lines of the selection, then those of the loop.
pub fn marks(state: &State) -> Vec<LineMark> {
    let (Some(side), Some(frame), false) =
        (&state.main, state.frame(), state.view.page.ir_is_stale)
    else {
        return Vec::new();
    };
    let selected = state.view.page.c_line.map_or_else(
        || c_lines_of(frame, &side.highlights.related),
        |it| [it].into(),
    );
    let blocks = frame
        .scalar
        .blocks
        .iter()
        .filter(|block| block.in_loop)
        .map(|block| block.id);
    let in_loop = c_lines_of(frame, &blocks.collect());
    let marked = |class| move |line| LineMark { line, class };
    selected
        .into_iter()
        .map(marked("is-related"))
        .chain(in_loop.into_iter().map(marked("is-in-loop")))
        .collect()
}
