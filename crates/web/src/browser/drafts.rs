//! Keeps one draft of each source that the user has written or changed.

use super::storage;
use crate::state::{Action, Notice, State};

const NO_STORAGE: &str = "The browser's storage is full or turned off; the address still holds it.";

#[derive(Default)]
pub struct DraftKeeper {
    /// Which of the state's sources the rest is about.
    source: u32,
    /// Its link when it was last looked at. A draft that has this link is the source's own.
    link: Option<String>,
    has_warned: bool,
}

impl DraftKeeper {
    /// `link` is that of the state's view, or why it has none. The result is what the state should hear of it.
    pub fn keep(&mut self, state: &State, link: Result<String, String>) -> Option<Action> {
        if self.source != state.counts.sources {
            *self = Self {
                source: state.counts.sources,
                ..Self::default()
            };
        }
        if state.is_blank() {
            return None;
        }
        match link.and_then(|link| self.save(state, link)) {
            Ok(action) => action,
            Err(_) if self.has_warned => None,
            Err(cause) => {
                self.has_warned = true;
                Some(Action::Notify(Notice::Unsaved(format!(
                    "No draft is kept of this source. {cause}"
                ))))
            }
        }
    }

    fn save(&mut self, state: &State, link: String) -> Result<Option<Action>, String> {
        // Read afresh: another tab may have added one.
        let drafts = storage::drafts();
        let own = match &self.link {
            Some(previous) => drafts.iter().find(|draft| draft.link == *previous),
            None if state.is_edited => drafts.iter().find(|draft| draft.holds(&state.view)),
            None => None,
        };
        if own.is_none() && !state.is_edited {
            self.link = Some(link);
            return Ok(None);
        }
        let drafts = state.draft(link.clone()).add_to(&drafts, own);
        storage::save_drafts(&drafts).map_err(|_| NO_STORAGE)?;
        self.link = Some(link);
        self.has_warned = false;
        Ok(Some(Action::DraftsSaved(drafts)))
    }
}
