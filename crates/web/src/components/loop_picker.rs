use vplan_engine::data::LoopEntry;
use yew::prelude::*;

use super::select::Select;
use crate::state::Action;
use crate::store::use_store;

/// Shown only where there is a choice.
#[component]
pub fn LoopPicker() -> Html {
    let store = use_store();
    let Some(report) = store.report().filter(|_| !store.is_plan_file()) else {
        return Html::default();
    };
    let count: usize = report
        .functions
        .iter()
        .map(|function| function.loops.len())
        .sum();
    if count <= usize::from(report.header.is_some()) {
        return Html::default();
    }
    let function = report.function.clone().unwrap_or_default();
    let functions: Vec<_> = report
        .functions
        .iter()
        .map(|it| (it.name.clone(), format!("@{}", it.name)))
        .collect();
    let loops = report
        .functions
        .iter()
        .filter(|it| it.name == function)
        .flat_map(|it| &it.loops);
    let loops: Vec<_> = loops.map(|it| (it.header.clone(), describe(it))).collect();
    let chosen = function.clone();
    html! {
        <div class="loop-picker">
            <Select label="Function" choices={functions} value={function}
                onchange={store.on(|function| Action::PickLoop { function, header: None })} />
            <Select label="Loop" choices={loops} value={report.header.clone().unwrap_or_default()}
                onchange={store.on(move |header| Action::PickLoop { function: chosen.clone(), header: Some(header) })} />
        </div>
    }
}

fn describe(entry: &LoopEntry) -> String {
    let indent = "\u{2003}".repeat(entry.depth.min(8) as usize);
    let line = entry
        .c_line
        .map(|line| format!("line {line}: "))
        .unwrap_or_default();
    format!(
        "{indent}{line}%{}{}",
        entry.header,
        if entry.is_innermost { "" } else { " (outer)" }
    )
}
