//! Keeps the view in the address, for Back, Forward and reloading, and the user's own sources in drafts.

use std::cell::RefCell;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::storage;
use crate::state::{Action, Counts, Draft, Notice, View};
use crate::store::Store;

/// A source longer than this takes long enough to compress that it waits for a pause.
const QUICK_BYTES: usize = 100_000;
const PAUSE_MS: u32 = 700;
/// Chromium refuses an address of 2 MiB.
const MAX_CHARACTERS: usize = 2_000_000;

/// What the address was last made from.
#[derive(Default)]
struct Written {
    counts: Counts,
    link: String,
    has_warned: bool,
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The whole URL that opens a view.
pub fn link_to(view: &View) -> Result<String, String> {
    let address = window().location().href().unwrap_or_default();
    Ok(format!("{}#{}", address.split('#').next().unwrap_or_default(), encode(view)?))
}

fn encode(view: &View) -> Result<String, String> {
    let link = view.to_link().map_err(|error| error.to_string())?;
    let refusal = || format!("A link can have {MAX_CHARACTERS} characters at most, and this one would have more.");
    Some(link).filter(|link| link.len() <= MAX_CHARACTERS).ok_or_else(refusal)
}

#[hook]
pub fn use_address(store: &Store) {
    let arrive = store.on(|()| Action::Arrive(fragment()));
    use_effect_with((), |()| {
        let listener = EventListener::new(&window(), "popstate", move |_| arrive.emit(()));
        || drop(listener)
    });

    let (written, store) = (use_mut_ref(Written::default), store.clone());
    use_effect_with((store.view.clone(), store.counts, store.is_ready()), move |&(.., is_ready)| {
        let pause = match store.ir.as_ref().map(|ir| ir.len()) {
            None => None,
            // While the page is busy, the engine's answer comes first.
            Some(..QUICK_BYTES) if is_ready => {
                write(&store, &written);
                None
            }
            Some(_) => Some(Timeout::new(PAUSE_MS, move || write(&store, &written))),
        };
        || drop(pause)
    });
}

fn write(store: &Store, written: &RefCell<Written>) {
    let link = encode(&store.view);
    let previous = written.take();
    let address = format!("#{}", link.as_deref().unwrap_or_default());
    // Browsers refuse a page that does this too often. The next change then makes up for it.
    let _ = if store.counts.entries == previous.counts.entries {
        history().replace_state_with_url(&JsValue::NULL, "", Some(&address))
    } else {
        history().push_state_with_url(&JsValue::NULL, "", Some(&address))
    };

    let is_same_visit = store.counts.visits == previous.counts.visits;
    let saved = link.clone().and_then(|link| save_draft(store, link, &previous, is_same_visit));
    let has_warned = previous.has_warned && is_same_visit;
    written.replace(Written {
        counts: store.counts,
        link: link.unwrap_or_default(),
        has_warned: has_warned || saved.is_err(),
    });
    if let (Err(problem), false) = (saved, has_warned) {
        store.dispatch(Action::Notify(Notice::Problem(format!("No draft is kept of this source. {problem}"))));
    }
}

fn save_draft(store: &Store, link: String, previous: &Written, is_same_visit: bool) -> Result<(), String> {
    // Read afresh: another tab may have added one.
    let drafts = storage::drafts();
    let continued = drafts.iter().find(|draft| is_same_visit && draft.link == previous.link);
    let ir = store.ir.as_deref().unwrap_or_default();
    if continued.is_some() || store.counts.edits != previous.counts.edits {
        let drafts = Draft::new(ir, link).add_to(&drafts, continued.map(|draft| draft.link.as_str()));
        storage::save_drafts(&drafts)
            .map_err(|_| "The browser's storage is full or turned off; the address still holds it.")?;
        store.dispatch(Action::DraftsSaved(drafts));
    }
    Ok(())
}
