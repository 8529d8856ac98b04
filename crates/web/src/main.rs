//! The page of VPlan Explorer. docs/page.md describes its parts.

mod allocator;
mod browser;
mod components;
mod diagram;
mod question;
mod same;
mod state;
mod store;

fn main() {
    let root = gloo::utils::document()
        .get_element_by_id("app")
        .expect("index.html has #app");
    yew::Renderer::<components::App>::with_root(root).render();
}
