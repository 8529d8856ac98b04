//! What the browser keeps between visits. Storage may be full or turned off, and the page works without it.

use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::state::{Draft, Preferences};

const PREFERENCES: &str = "vplan.preferences.v1";
const DRAFTS: &str = "vplan.drafts.v1";

pub struct Refused;

pub fn preferences() -> Preferences {
    load(PREFERENCES).unwrap_or_default()
}

pub fn save_preferences(preferences: &Preferences) {
    let _ = save(PREFERENCES, preferences);
}

/// The latest first.
pub fn drafts() -> Rc<[Draft]> {
    load::<Vec<Draft>>(DRAFTS).unwrap_or_default().into()
}

pub fn save_drafts(drafts: &[Draft]) -> Result<(), Refused> {
    save(DRAFTS, &drafts)
}

/// The link of an entry of this tab's history, where its address may be behind.
pub fn entry_link(entry: u32) -> Option<String> {
    tab_storage()?.get_item(&entry_key(entry)).ok()?
}

pub fn save_entry_link(entry: u32, link: &str) {
    // An older link must not stay in the place of one that does not fit.
    forget_entry_link(entry);
    let _ = tab_storage().map(|storage| storage.set_item(&entry_key(entry), link));
}

pub fn forget_entry_link(entry: u32) {
    let _ = tab_storage().map(|storage| storage.remove_item(&entry_key(entry)));
}

fn entry_key(entry: u32) -> String {
    format!("vplan.entry.{entry}")
}

fn tab_storage() -> Option<Storage> {
    gloo::utils::window().session_storage().ok()?
}

/// gloo's `LocalStorage` panics where storage is turned off.
fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&storage()?.get_item(key).ok()??).ok()
}

pub fn save(key: &str, value: &impl Serialize) -> Result<(), Refused> {
    let json = serde_json::to_string(value).map_err(|_| Refused)?;
    storage()
        .ok_or(Refused)?
        .set_item(key, &json)
        .map_err(|_| Refused)
}
