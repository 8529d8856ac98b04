//! The choice between the source notation and LLVM's. Unless the user has chosen, the graph speaks the language of
//! the editor.

use vplan_engine::Notation;

use super::{Change, State};

/// What the editor shows, as far as the notation depends on it.
#[derive(Clone, Copy)]
pub struct EditorShows {
    is_code: bool,
    visit: u32,
}

impl State {
    /// The one that is asked of the engine.
    pub fn notation(&self) -> Notation {
        match self.view.notation {
            Some(notation) if self.may_choose_notation() => notation,
            _ => Notation::Llvm,
        }
    }

    /// LLVM's own plan has only its own notation, and ours is there to be compared with it.
    pub fn may_choose_notation(&self) -> bool {
        self.view.page.llvm.is_none()
    }

    pub(super) fn set_notation(&mut self, notation: Notation) {
        self.view.notation = Some(notation);
        if self.shown_code().is_some() && self.view.page.lesson.is_none() {
            self.preferences.notation = Some(notation);
        }
        self.note(Change::Jump);
    }

    pub(super) fn editor_shows(&self) -> EditorShows {
        EditorShows {
            is_code: self.shown_code().is_some(),
            visit: self.counts.visits,
        }
    }

    /// Gives the usual notation to a view that has none, and to one whose editor has gone from code to IR or back.
    pub(super) fn settle_notation(&mut self, before: EditorShows) {
        let now = self.editor_shows();
        let has_switched = now.visit == before.visit && now.is_code != before.is_code;
        if self.view.notation.is_none() || has_switched {
            let for_code = self.preferences.notation.unwrap_or(Notation::Source);
            self.view.notation = Some(if now.is_code {
                for_code
            } else {
                Notation::Llvm
            });
        }
    }
}
