use super::State;

/// A message about the page itself. Those about the user's loop are the engine's diagnostics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Something that the user tried went wrong. It stays until they try something else.
    Problem(String),
    /// The source has no draft. It stays until there is one, or another source.
    Unsaved(String),
    /// What the page will do when it can.
    Waiting(String),
    /// Goes by itself.
    Done(String),
    /// A newer release has been fetched.
    Update,
}

impl State {
    pub(super) fn notify(&mut self, notice: Notice) {
        self.notices.retain(|other| *other != notice);
        self.notices.push(notice);
    }

    pub(super) fn forget_problems(&mut self) {
        self.notices
            .retain(|notice| !matches!(notice, Notice::Problem(_)));
    }

    pub(super) fn forget_unsaved(&mut self) {
        self.notices
            .retain(|notice| !matches!(notice, Notice::Unsaved(_)));
    }
}
