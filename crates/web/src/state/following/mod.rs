//! Stays with the loop that is on show while its source changes.
//!
//! A view names its loop by function and header, and clang names headers afresh with each edit. So the first report on
//! a new version of the source is searched for the loop, before anything of that version is shown.

mod matching;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use vplan_engine::Report;

use super::{Notice, State};
use crate::same::Same;
use matching::{Place, counterpart};

const LOST: &str = "The loop that was on show is gone: it was deleted, or the compiler removed it. Another is shown.";

#[derive(Clone, Default)]
pub struct Following {
    version: Version,
    sighting: Option<Sighting>,
    /// The loop has yet to be looked for in this version.
    is_due: bool,
    /// It was not found. The sighting is kept, since the next edit may bring it back.
    is_lost: bool,
    /// The text was replaced since the sighting, so it may be another program.
    is_replaced: bool,
}

/// IR, and the code that its line tables refer to.
#[derive(Clone, Default)]
struct Version {
    ir: Rc<str>,
    code: Option<Rc<str>>,
}

/// Where the loop was last seen: it is the one that the report is about.
#[derive(Clone)]
struct Sighting {
    version: Version,
    report: Same<Report>,
    was_picked: bool,
}

impl Following {
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    pub fn expect_other_text(&mut self) {
        self.is_replaced = self.sighting.is_some();
    }

    /// The user has said which loop they want.
    pub fn forget(&mut self) {
        *self = Self {
            version: self.version.clone(),
            ..Self::default()
        };
    }
}

impl State {
    pub(super) fn note_new_ir(&mut self) {
        let code = self
            .code
            .as_ref()
            .filter(|_| !self.view.page.ir_is_stale)
            .map(|code| code.text.clone());
        self.following.version = Version {
            ir: self.ir.clone().unwrap_or_default(),
            code,
        };
        self.following.is_due = self.following.sighting.is_some();
    }

    /// `report` is on show, and is of the current view.
    pub(super) fn sight_loop(&mut self, report: Same<Report>) {
        let following = &mut self.following;
        if report.header.is_some() && !following.is_due && !following.is_lost {
            let was_picked = self.view.header.is_some();
            following.sighting = Some(Sighting {
                version: following.version.clone(),
                report,
                was_picked,
            });
        }
    }

    /// Names the loop as the new version does, of which `report` is the first.
    pub(super) fn follow_loop(&mut self, report: &Report) {
        // A source that cannot be read, or has no loop, is a stage on the way to the next.
        let Some(sighting) = self
            .following
            .sighting
            .clone()
            .filter(|_| report.header.is_some())
        else {
            return;
        };
        self.following.is_due = false;
        let is_replaced = std::mem::take(&mut self.following.is_replaced);
        let was_lost = std::mem::take(&mut self.following.is_lost);

        let found = counterpart(
            (&sighting.version, &sighting.report),
            (&self.following.version, report),
        );
        match found.filter(|place| {
            !is_replaced || Some(place.function) == sighting.report.function.as_deref()
        }) {
            Some(place) => {
                // Until a loop is picked, a pragma may move the view to an outer loop, and other text to its first.
                let strays = !place.is_subject_of(report)
                    && place.entry.is_innermost
                    && !is_on_outer_loop(report);
                self.name_loop(&place, sighting.was_picked || (strays && !is_replaced));
            }
            None => {
                self.forget_ids();
                self.view.header = None;
                self.view
                    .function
                    .take_if(|name| report.functions.iter().all(|it| it.name != *name));
                self.following.is_lost = !is_replaced;
                if !is_replaced && !was_lost {
                    self.notify(Notice::Problem(LOST.to_owned()));
                }
            }
        }
    }

    fn name_loop(&mut self, place: &Place, picks: bool) {
        if picks || self.view.function.is_some() {
            self.view.function = Some(place.function.to_owned());
        }
        if picks {
            self.view.header = Some(place.entry.header.clone());
        }
    }
}

pub fn is_on_outer_loop(report: &Report) -> bool {
    matching::places(report).any(|place| place.is_subject_of(report) && !place.entry.is_innermost)
}
