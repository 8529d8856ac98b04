use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::code::{self, ClangMessages, Flags, LanguageSwitch};
use super::diagnostics::Diagnostics;
use super::editor::{Edit, Editor, LineMark, Problem};
use super::loop_picker::LoopPicker;
use super::remedies::TakenRemedy;
use crate::browser::open_file;
use crate::state::code::{CodeAction, Language};
use crate::state::{Action, Side};
use crate::store::{Store, use_store};

#[component]
pub fn SourcePane() -> Html {
    let store = use_store();
    let code = store.shown_code();
    let (text, problems, marks) = match (code, &store.main) {
        (Some(code), _) => (
            code.text.clone(),
            code::problems(&store),
            code::marks(&store),
        ),
        (None, side) => (
            store.ir.clone().unwrap_or_default(),
            side.as_ref().map(problems).unwrap_or_default(),
            side.as_ref().map(marks).unwrap_or_default(),
        ),
    };
    let lanes = code.map_or(Some(Vec::new()), |_| code::line_lanes(&store));
    // The editor keeps its first listener, which must therefore look up what the editor shows now.
    let shows_code = use_mut_ref(|| false);
    shows_code.replace(code.is_some());
    let onpick = store.on(move |line| match *shows_code.borrow() {
        true => Action::Code(CodeAction::SelectLine(line)),
        false => Action::SelectLine(line),
    });
    let onedit = store.on(|Edit { text, replaces }| {
        if replaces {
            Action::Replace(text)
        } else {
            Action::Edit(text)
        }
    });
    let language = match code {
        Some(code) => code.language.name(),
        None if store.is_plan_file() => "plan",
        None => Language::Llvm.name(),
    };
    let title = if store.is_plan_file() {
        "Your plan"
    } else if store.lessons.open.is_some() {
        "The loop"
    } else {
        "Your loop"
    };
    html! {
        <section class="source-pane" aria-label="Source">
            <header class="pane-bar">
                <h2>{store.example().map_or(title, |example| &example.title)}</h2>
                <LanguageSwitch />
                <label class="button file-button">{"Open…"}{file_input(&store)}</label>
            </header>
            <LoopPicker />
            <Editor {text} {language} {problems} {marks} {lanes}
                visit={store.counts.visits} {onedit} {onpick} />
            <TakenRemedy />
            <ClangMessages />
            if code.is_none() || !store.view.page.ir_is_stale {
                <Diagnostics />
            }
            <Flags />
        </section>
    }
}

/// To put in a label. It opens code, a log or a lesson.
pub fn file_input(store: &Store) -> Html {
    let store = store.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open_file(&store, input.files());
        // So that choosing the same file again is a change too.
        input.set_value("");
    };
    html! { <input class="visually-hidden" type="file" multiple=true {onchange} /> }
}

fn problems(side: &Side) -> Vec<Problem> {
    let diagnostics = side.report.diagnostics.iter();
    diagnostics
        .filter_map(|it| Some(Problem::new(it.range?, it.severity, &it.message)))
        .collect()
}

/// The lines of the selection, then those of the loop.
fn marks(side: &Side) -> Vec<LineMark> {
    let Some(frame) = &side.report.frame else {
        return Vec::new();
    };
    // A plan file has the scalar module too, which is not what its author is at work on.
    let file = side.report.plan_file.as_ref().zip(frame.plan.as_ref());
    let mark = |id, class| {
        let line = match file {
            Some((file, _)) => *file.lines.get(&id)?,
            None => frame.entities.get(&id)?.range?.start.line,
        };
        Some(LineMark { line, class })
    };
    let related = side
        .highlights
        .related
        .iter()
        .filter_map(|&id| mark(id, "is-related"));
    let graph = file.map_or(&frame.scalar, |(_, plan)| plan);
    let blocks = graph.blocks.iter().filter(|block| block.in_loop);
    let ids = blocks.flat_map(|block| {
        [block.id]
            .into_iter()
            .chain(block.lines.iter().filter_map(|line| line.id))
    });
    related
        .chain(ids.filter_map(|id| mark(id, "is-in-loop")))
        .collect()
}
