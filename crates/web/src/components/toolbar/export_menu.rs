use yew::prelude::*;

use crate::browser::Share;
use crate::browser::export::{Export, picture_name};
use crate::components::menu::{Menu, menu_heading, menu_item};
use crate::store::use_store;

#[component]
pub fn ExportMenu() -> Html {
    html! { <Menu label="Export" class="export-menu opens-left"><Exports /></Menu> }
}

#[component]
fn Exports() -> Html {
    let store = use_store();
    let item = |label, detail: &str, export: Export| {
        let is_enabled = export.is_possible(&store);
        let store = store.clone();
        menu_item(
            label,
            detail,
            Callback::from(move |_| export.clone().start(&store)),
            is_enabled,
        )
    };
    // These hold one side of a comparison: the one that the text panes show.
    let side = store.view.comparison.as_ref().map(|_| {
        format!(
            "{} side",
            store.side_title(store.inspected_side()).to_lowercase()
        )
    });
    let one_sided = |label, detail, export| item(label, side.as_deref().unwrap_or(detail), export);
    let stem = picture_name(&store);
    let [svg, png] = match store.view.page.divergence {
        true => ["Picture as SVG", "Picture as PNG"],
        false => ["Graph as SVG", "Graph as PNG"],
    };
    let embed = {
        let store = store.clone();
        Callback::from(move |_| Share::Iframe.start(&store))
    };
    html! {
        <>
            {menu_heading("Save")}
            {item(svg, &format!("{stem}.svg"), Export::Svg)}
            {item(png, &format!("{stem}.png"), Export::Png)}
            {item("Graph as DOT", "graph.dot", Export::Dot)}
            {item("Plan as text", "plan.txt", Export::PlanText)}
            {item("Plan as JSON", "plan.json", Export::PlanJson)}
            {one_sided("Plan file, to edit", "plan.vplan", Export::PlanFile)}
            {item("Scalar IR", "loop.ll", Export::Source)}
            {one_sided("Vector IR", "vectorized.ll", Export::Output)}
            {one_sided("Handout of all steps", "to print", Export::Handout)}
            {menu_heading("Copy")}
            {one_sided("vplan command", "", Export::VplanCommand)}
            {one_sided("opt command", "", Export::OptCommand)}
            {menu_item("Iframe for course notes", "", embed, store.ir.is_some())}
        </>
    }
}
