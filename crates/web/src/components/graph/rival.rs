use yew::prelude::*;

use crate::components::select::Select;
use crate::state::{Action, Rival};
use crate::store::use_store;

const OPTIONS: &str = "options";
const EARLIER: &str = "earlier";

/// What the second side of a comparison shows.
#[component]
pub fn RivalPicker() -> Html {
    let store = use_store();
    let Some(report) = store.report() else {
        return Html::default();
    };
    let mut choices = vec![
        (
            OPTIONS.to_owned(),
            "the same loop, with other options".to_owned(),
        ),
        (
            EARLIER.to_owned(),
            "this loop before my next edits".to_owned(),
        ),
    ];
    let mut rivals = Vec::new();
    for function in &report.functions {
        for entry in &function.loops {
            let rival = Rival::of_loop(function.name.clone(), entry.header.clone());
            let is_first = (&rival.function, &rival.header) == (&report.function, &report.header);
            if !is_first || store.rival() == Some(&rival) {
                let place = entry.c_line.map_or_else(
                    || format!("%{}", entry.header),
                    |line| format!("line {line}"),
                );
                choices.push((
                    rivals.len().to_string(),
                    format!("the loop of {} at {place}", function.plain_name),
                ));
                rivals.push(rival);
            }
        }
    }
    let value = match store.rival() {
        None => OPTIONS.to_owned(),
        Some(_) if store.compares_versions() => EARLIER.to_owned(),
        Some(rival) => rivals
            .iter()
            .position(|it| it == rival)
            .map(|it| it.to_string())
            .unwrap_or_default(),
    };
    let present = store.present_version();
    let onchange = store.on(move |value: String| {
        Action::CompareWith(match value.as_str() {
            OPTIONS => None,
            EARLIER => Some(present.clone()),
            index => index
                .parse()
                .ok()
                .and_then(|index: usize| rivals.get(index).cloned()),
        })
    });
    html! { <div class="rival"><Select label="Compare with" {choices} {value} {onchange} test_id="rival" /></div> }
}
