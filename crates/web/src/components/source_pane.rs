use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::diagnostics::Diagnostics;
use super::editor::{Editor, LineMark, Problem};
use super::loop_picker::LoopPicker;
use crate::browser::open_file;
use crate::state::{Action, Side};
use crate::store::use_store;

#[component]
pub fn SourcePane() -> Html {
    let store = use_store();
    let on_file = {
        let store = store.clone();
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            open_file(&store, input.files());
            // So that choosing the same file again is a change too.
            input.set_value("");
        }
    };
    let side = store.main.as_ref();
    html! {
        <section class="source-pane" aria-label="Source">
            <header class="pane-bar">
                <h2>{store.example().map_or("Your loop", |example| &example.title)}</h2>
                <label class="button file-button">{"Open…"}<input class="visually-hidden" type="file" onchange={on_file} /></label>
            </header>
            <LoopPicker />
            <Editor text={store.ir.clone().unwrap_or_default()} language="llvm"
                problems={side.map(problems).unwrap_or_default()} marks={side.map(marks).unwrap_or_default()}
                onedit={store.on(Action::Edit)} onpick={store.on(Action::SelectLine)} />
            <Diagnostics />
        </section>
    }
}

fn problems(side: &Side) -> Vec<Problem> {
    let diagnostics = side.report.diagnostics.iter();
    diagnostics.filter_map(|it| Some(Problem::new(it.range?, it.severity, &it.message))).collect()
}

/// The lines of the selection, then those of the loop.
fn marks(side: &Side) -> Vec<LineMark> {
    let Some(frame) = &side.report.frame else { return Vec::new() };
    let mark = |id, class| Some(LineMark { line: frame.entities.get(&id)?.range?.start.line, class });
    let related = side.highlights.related.iter().filter_map(|&id| mark(id, "is-related"));
    let blocks = frame.scalar.blocks.iter().filter(|block| block.in_loop);
    let ids = blocks.flat_map(|block| [block.id].into_iter().chain(block.lines.iter().filter_map(|line| line.id)));
    related.chain(ids.filter_map(|id| mark(id, "is-in-loop"))).collect()
}
