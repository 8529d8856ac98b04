//! The entries of the browser's history, each with its link.
//!
//! An entry's address cannot always be set: Back tells the page only after the entry is left, a reload has read the
//! address before the page hears of it, and browsers ignore a page that sets it too often. So the link also goes into
//! the tab's storage, under a number that the entry carries, and stays there until the address is known to hold it.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::storage;

pub struct Entry {
    id: u32,
    /// The address holds the link that was set last.
    is_addressed: bool,
}

impl Entry {
    pub fn current() -> Self {
        if let Some(id) = current_id() {
            return Self {
                id,
                is_addressed: false,
            };
        }
        let entry = Self::new();
        let _ = history().replace_state(&entry.id.into(), "");
        entry
    }

    /// Adds an entry, which has the address of the current one until it is given a link.
    pub fn push() -> Self {
        let entry = Self::new();
        let _ = history().push_state(&entry.id.into(), "");
        // Where the browser refuses, the current entry has to do.
        Self::current()
    }

    fn new() -> Self {
        Self {
            id: (js_sys::Math::random() * f64::from(u32::MAX)) as u32,
            is_addressed: false,
        }
    }

    /// Of the current entry.
    pub fn link(&self) -> String {
        storage::entry_link(self.id).unwrap_or_else(address)
    }

    /// Leaves the address as it is.
    pub fn store_link(&mut self, link: &str) {
        storage::save_entry_link(self.id, link);
        self.is_addressed = false;
    }

    pub fn set_link(&mut self, link: &str) {
        self.store_link(link);
        let is_current = current_id() == Some(self.id);
        if is_current {
            let _ = history().replace_state_with_url(
                &JsValue::from(self.id),
                "",
                Some(&format!("#{link}")),
            );
        }
        self.is_addressed = is_current && address() == link;
    }

    pub fn leave(&self) {
        if self.is_addressed {
            storage::forget_entry_link(self.id);
        }
    }
}

fn current_id() -> Option<u32> {
    history().state().ok()?.as_f64().map(|id| id as u32)
}

/// The fragment, without `#`.
fn address() -> String {
    let hash = window().location().hash().unwrap_or_default();
    hash.strip_prefix('#').unwrap_or_default().to_owned()
}
