//! The page of VPlan Explorer. docs/page.md describes its parts.

mod browser;
mod components;
mod diagram;
mod extra_question;
mod question;
mod same;
mod state;
mod store;

pub fn start_explorer() {
    let root = gloo::utils::document()
        .get_element_by_id("app")
        .expect("index.html has #app");
    yew::Renderer::<components::App>::with_root(root).render();
}
