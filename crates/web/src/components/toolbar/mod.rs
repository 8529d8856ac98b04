mod examples_menu;
mod export_menu;
mod option_controls;
mod setting_controls;
mod view_menu;

use yew::prelude::*;

use examples_menu::ExamplesMenu;
use export_menu::ExportMenu;
pub use option_controls::{OptionControls, set_target, setter, vf_text};
pub use setting_controls::rewrite_controls;
use view_menu::ViewMenu;

use super::icon::{self, IconButton};
use super::lessons::LessonsMenu;
use super::llvm::LlvmButton;
use crate::browser::{Share, link_to};
use crate::state::{Action, Mode, SideName, State};
use crate::store::use_store;

#[component]
pub fn Toolbar() -> Html {
    let store = use_store();
    let mode = store.view.page.mode;
    let is_comparing = store.view.comparison.is_some();
    let share = {
        let store = store.clone();
        move |_| Share::Link.start(&store)
    };
    html! {
        <header class="toolbar">
            <h1 class="brand"><img src="icon.svg" alt="" width="22" height="22" /><span>{"VPlan Explorer"}</span></h1>
            if mode != Mode::Embed {
                <div class="toolbar-group is-content">
                    <ExamplesMenu />
                    <LessonsMenu />
                </div>
            }
            if !is_comparing {
                <OptionControls side={SideName::Main} />
            }
            <div class="toolbar-group is-actions">
                if mode == Mode::Explore {
                    <button class="button" type="button" aria-pressed={is_comparing.to_string()} disabled={store.is_plan_file()}
                        onclick={store.send(Action::Compare(!is_comparing))}>{"Compare"}</button>
                    <LlvmButton />
                    <ViewMenu />
                    <ExportMenu />
                    <button class="button is-primary" type="button" title="Copy a link to this view" onclick={share}>{"Share"}</button>
                } else if mode == Mode::Present {
                    <button class="button" type="button" onclick={store.send(Action::SetMode(Mode::Explore))}>{"End presentation"}</button>
                } else {
                    <a class="button" href={full_page(&store)} target="_blank" rel="noopener">{"Open in full"}</a>
                }
                <IconButton path={icon::HELP} label="Keys and terms" onclick={store.send(Action::ShowHelp(true))} />
            </div>
        </header>
    }
}

fn full_page(state: &State) -> Option<String> {
    let mut full = state.clone();
    full.apply(Action::SetMode(Mode::Explore));
    link_to(&full.view).ok()
}
