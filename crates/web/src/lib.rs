//! The page of VPlan Explorer. docs/page.md describes its parts.

mod browser;
mod components;
mod course;
mod diagram;
mod extra_question;
mod question;
mod same;
mod state;
mod store;

pub fn start_explorer() {
    yew::Renderer::<components::App>::with_root(root()).render();
}

pub fn start_course() {
    yew::Renderer::<course::App>::with_root(root()).render();
}

fn root() -> web_sys::Element {
    let root = gloo::utils::document().get_element_by_id("app");
    root.expect("each page has #app")
}
