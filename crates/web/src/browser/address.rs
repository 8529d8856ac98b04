//! Keeps the view in the address, for Back, Forward and reloading.
//!
//! Making a link takes time, so while the page is busy a change stays unwritten. It is written before anything takes
//! its place: another entry of the history, another source, or another page.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::drafts::DraftKeeper;
use super::history::Entry;
use crate::same::Same;
use crate::state::{Action, Counts, State, View};
use crate::store::Store;

/// A source longer than this takes long enough to compress that it waits for a pause.
const QUICK_BYTES: usize = 100_000;
const PAUSE_MS: u32 = 700;
/// Chromium refuses an address of 2 MiB.
const MAX_CHARACTERS: usize = 2_000_000;

struct Scribe {
    entry: Entry,
    /// As of the last change.
    counts: Counts,
    view: Option<View>,
    unwritten: Option<Same<State>>,
    drafts: DraftKeeper,
    dispatch: Callback<Action>,
}

/// The link of the history's current entry.
pub fn fragment() -> String {
    Entry::current().link()
}

/// The whole URL that opens a view.
pub fn link_to(view: &View) -> Result<String, String> {
    let address = window().location().href().unwrap_or_default();
    Ok(format!(
        "{}#{}",
        address.split('#').next().unwrap_or_default(),
        encode(view)?
    ))
}

fn encode(view: &View) -> Result<String, String> {
    let link = view.to_link().map_err(|error| error.to_string())?;
    let refusal = || {
        format!(
            "A link can have {MAX_CHARACTERS} characters at most, and this one would have more."
        )
    };
    Some(link)
        .filter(|link| link.len() <= MAX_CHARACTERS)
        .ok_or_else(refusal)
}

#[hook]
pub fn use_address(store: &Store) {
    let scribe = use_mut_ref(|| Scribe::new(store.on(|action| action)));
    {
        let scribe = scribe.clone();
        let store = store.clone();
        use_effect_with((), move |()| {
            let watcher = scribe.clone();
            store.watch(move |state| watcher.borrow_mut().follow(state));

            let leave = || {
                let scribe = scribe.clone();
                move |_: &Event| scribe.borrow_mut().store()
            };
            // A phone may end a hidden page without a word.
            let on_hide = EventListener::new(&document(), "visibilitychange", leave());
            let on_unload = EventListener::new(&window(), "pagehide", leave());
            let on_travel = EventListener::new(&window(), "popstate", move |_| {
                scribe.borrow_mut().travel();
                store.dispatch(Action::Arrive(fragment()));
            });
            || drop((on_hide, on_unload, on_travel))
        });
    }

    let is_quick = store.ir.as_ref().is_some_and(|ir| ir.len() < QUICK_BYTES);
    use_effect_with(
        (store.view.clone(), store.counts, store.is_ready()),
        move |&(.., is_ready)| {
            let write = move || scribe.borrow_mut().write();
            // While the page is busy, the engine's answer comes first.
            let pause = if is_quick && is_ready {
                write();
                None
            } else {
                Some(Timeout::new(PAUSE_MS, write))
            };
            || drop(pause)
        },
    );
}

impl Scribe {
    fn new(dispatch: Callback<Action>) -> Self {
        Self {
            entry: Entry::current(),
            counts: Counts::default(),
            view: None,
            unwritten: None,
            drafts: DraftKeeper::default(),
            dispatch,
        }
    }

    fn follow(&mut self, state: &Same<State>) {
        let is_unchanged = self.counts == state.counts && self.view.as_ref() == Some(&state.view);
        if is_unchanged || state.is_opening() {
            return;
        }
        let is_new_entry = state.counts.entries != self.counts.entries;
        if is_new_entry || state.counts.sources != self.counts.sources {
            self.write();
        }
        if is_new_entry {
            self.entry.leave();
            self.entry = Entry::push();
        }
        self.counts = state.counts;
        self.view = Some(state.view.clone());
        self.unwritten = Some(state.clone());
    }

    /// The browser has gone to another entry already.
    fn travel(&mut self) {
        self.write();
        self.entry.leave();
        self.entry = Entry::current();
        self.view = None;
    }

    fn write(&mut self) {
        if let Some(state) = self.unwritten.take() {
            self.keep(&state, Entry::set_link);
        }
    }

    /// For a page that may be ending. WebKit forgets an entry's number if its address changes during a reload.
    fn store(&mut self) {
        if let Some(state) = self.unwritten.clone() {
            self.keep(&state, Entry::store_link);
        }
    }

    fn keep(&mut self, state: &State, put: fn(&mut Entry, &str)) {
        let link = encode(&state.view);
        put(&mut self.entry, link.as_deref().unwrap_or_default());
        if let Some(action) = self.drafts.keep(state, link) {
            // This may be in the middle of another action.
            let dispatch = self.dispatch.clone();
            spawn_local(async move { dispatch.emit(action) });
        }
    }
}
