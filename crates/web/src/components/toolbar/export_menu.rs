use yew::prelude::*;

use crate::browser::export::Export;
use crate::components::menu::{Menu, menu_heading, menu_item};
use crate::store::use_store;

#[component]
pub fn ExportMenu() -> Html {
    html! { <Menu label="Export" class="export-menu opens-left"><Exports /></Menu> }
}

#[component]
fn Exports() -> Html {
    let store = use_store();
    let item = |label, detail, export: Export| {
        let (is_enabled, store) = (export.is_possible(&store), store.clone());
        menu_item(label, detail, Callback::from(move |_| export.clone().start(&store)), is_enabled)
    };
    html! {
        <>
            {menu_heading("Save")}
            {item("Graph as SVG", "graph.svg", Export::Svg)}
            {item("Graph as PNG", "graph.png", Export::Png)}
            {item("Graph as DOT", "graph.dot", Export::Dot)}
            {item("Plan as text", "plan.txt", Export::PlanText)}
            {item("Plan as JSON", "plan.json", Export::PlanJson)}
            {item("Scalar IR", "loop.ll", Export::Source)}
            {item("Vector IR", "vectorized.ll", Export::Output)}
            {item("Handout of all steps", "to print", Export::Handout)}
            {menu_heading("Copy")}
            {item("vplan command", "", Export::VplanCommand)}
            {item("opt command", "", Export::OptCommand)}
            {item("Iframe for course notes", "", Export::Iframe)}
        </>
    }
}
