use yew::prelude::*;

use crate::components::menu::{Menu, checkbox, menu_heading, menu_item};
use crate::state::lanes::LaneAction;
use crate::state::{Action, Mode, Theme};
use crate::store::use_store;

#[component]
pub fn ViewMenu() -> Html {
    html! { <Menu label="View" class="opens-left"><Settings /></Menu> }
}

#[component]
fn Settings() -> Html {
    let store = use_store();
    let page = &store.view.page;
    let theme = |label: &str, theme| {
        let onclick = store.send(Action::SetPreferences(store.preferences.with_theme(theme)));
        html! { <button type="button" aria-pressed={(store.preferences.theme == theme).to_string()} {onclick}>{label}</button> }
    };
    html! {
        <>
            {menu_heading("Theme")}
            <div class="segmented">{theme("System", Theme::System)}{theme("Light", Theme::Light)}{theme("Dark", Theme::Dark)}</div>
            {menu_heading("Show")}
            {checkbox("Source", !page.hide_source, store.send(Action::ShowSource(page.hide_source)))}
            {checkbox("Values of variables in the source", page.lanes.variables, store.send(Action::Lanes(LaneAction::ToggleVariables)))}
            {checkbox("All def-use edges", page.all_uses, store.send(Action::ShowAllUses(!page.all_uses)))}
            {checkbox("Steps that change nothing", page.idle_steps, store.send(Action::ShowIdleSteps(!page.idle_steps)))}
            {menu_item("Present", "Large type, for a projector", store.send(Action::SetMode(Mode::Present)), true)}
        </>
    }
}
