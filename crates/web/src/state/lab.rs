//! The masking lab's two panes. Links and lessons hold their names.

use super::State;

pub const MASKS: &str = "lab-masks";
pub const BRANCHES: &str = "lab-branches";

impl State {
    /// The engine measures the other ways to mask only while they are on show.
    pub fn shows_lab(&self) -> bool {
        matches!(self.view.page.pane.as_deref(), Some(MASKS | BRANCHES))
    }
}

/// The pane that has the choices which shape a step.
pub fn pane_for(step: &str) -> Option<&'static str> {
    match step {
        "represent-masks" | "cse" | "combine" | "lower-applymask" => Some(MASKS),
        "uniformity" | "linearize" | "skip-empty" => Some(BRANCHES),
        _ => None,
    }
}
