//! All that the page does beside drawing: workers, fetching, the address, storage, keys and files.

mod address;
mod clang;
pub mod dom;
mod drafts;
pub mod export;
mod files;
pub mod glue;
mod history;
pub mod keys;
mod puzzle;
mod remedies;
mod share;
pub mod storage;
mod worker;

use wasm_bindgen::closure::Closure;
use yew::prelude::*;

pub use address::{fragment, link_to};
pub use clang::{CLANG_SCRIPT, run_clang};
pub use files::{fetch, has_files, open_file, open_rust_example, read_file};
pub use share::Share;
pub use worker::{Engine, ask_engine, ask_extras};

use crate::state::{Action, Mode, Notice, Preferences, Room, Split, Theme};
use crate::store::Store;

/// Gets the state what it lacks, and keeps the browser in step with it.
#[hook]
pub fn use_browser(store: &Store) {
    use_room(store);
    clang::use_clang(store);
    puzzle::use_puzzle(store);
    remedies::use_remedies(store);
    files::use_site_files(store);
    files::use_dropped_files(store);
    address::use_address(store);
    keys::use_keys(store);
    use_effect_with(store.preferences.clone(), apply_preferences);
    use_effect_with(store.view.page.mode == Mode::Present, |&is_large| {
        dom::set_attribute(
            &gloo::utils::document_element(),
            "data-type",
            if is_large { "large" } else { "normal" },
        );
    });

    let on_update = store.send(Action::Notify(Notice::Update));
    use_effect_with((), |()| {
        // A development build would hide behind the copy that it had kept of itself.
        if !cfg!(debug_assertions) {
            let on_update = Closure::<dyn Fn()>::new(move || on_update.emit(())).into_js_value();
            // Where the browser refuses, the page works as well, but only online.
            yew::platform::spawn_local(async move { drop(glue::work_offline(&on_update).await) });
        }
    });

    // Last, so that the address is up to date when the page says that it is ready.
    let is_ready = store.is_ready();
    use_effect(move || set_ready(is_ready));
}

/// Tells the state how much room the window has.
#[hook]
fn use_room(store: &Store) {
    let resize = store.on(Action::Resize);
    let known = store.room;
    dom::use_event(
        || Some(gloo::utils::window().into()),
        "resize",
        move |_: &Event| {
            Some(room())
                .into_iter()
                .filter(|&room| room != known)
                .for_each(|room| resize.emit(room))
        },
    );
}

pub fn room() -> Room {
    let window = gloo::utils::window();
    let [width, height] =
        [window.inner_width(), window.inner_height()].map(|size| size.ok()?.as_f64());
    Room::of(width.unwrap_or(f64::MAX), height.unwrap_or(f64::MAX))
}

pub fn set_ready(is_ready: bool) {
    dom::set_attribute(
        &gloo::utils::body(),
        "data-state",
        if is_ready { "ready" } else { "busy" },
    );
}

pub fn apply_theme(preferences: &Preferences) {
    let theme = match preferences.theme {
        Theme::System => "system",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    dom::set_attribute(&gloo::utils::document_element(), "data-theme", theme);
}

fn apply_preferences(preferences: &Preferences) {
    apply_theme(preferences);
    for (split, name) in Split::ALL.into_iter().zip([
        "--source-size",
        "--side-size",
        "--step-size",
        "--lanes-size",
        "--plan-size",
    ]) {
        dom::set_style(
            &gloo::utils::body(),
            name,
            &format!("{}%", preferences.size(split)),
        );
    }
    storage::save_preferences(preferences);
}
