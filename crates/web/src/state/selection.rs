//! The one selection. The view holds its key, and it is looked up again whenever the ids change their meaning: after
//! an edit, under other options, and on the other side of a comparison.

use vplan_engine::data::{Graph, Key};
use vplan_engine::{Frame, Id};

use super::{Query, Side, SideName, State};

/// What is known of [`View::selection`](super::View::selection).
#[derive(Clone, Default)]
pub struct Selected {
    id: Option<Id>,
    /// What `id` was looked up in.
    found_in: Option<Query>,
    /// The keys of what the user chose, and of what may stand in for that. They stay while a stand-in is selected,
    /// so going back to the old options brings the choice back.
    keys: Vec<Key>,
    /// The other values that the last move along a def-use edge could have gone to.
    pub alternatives: Vec<Id>,
}

impl Selected {
    /// The selection in a step that lacks it, or on the opposite side of a comparison.
    pub fn stand_in(&self, frame: &Frame) -> Option<Id> {
        frame.find(&self.keys)
    }
}

impl State {
    /// An id of the [inspected](Self::inspected) side.
    pub fn selected(&self) -> Option<Id> {
        self.selected.id
    }

    pub fn inspected_side(&self) -> SideName {
        if self.view.comparison.is_some() {
            self.view.page.side
        } else {
            SideName::Main
        }
    }

    /// The side that has the selection, and that the text panes show.
    pub fn inspected(&self) -> Option<&Side> {
        self.side(self.inspected_side())
    }

    /// The graph that is drawn for the main side.
    pub fn graph(&self) -> Option<&Graph> {
        self.frame().map(|frame| self.view.page.graph.of(frame))
    }

    pub fn inspected_graph(&self) -> Option<&Graph> {
        self.inspected()?
            .frame()
            .map(|frame| self.view.page.graph.of(frame))
    }

    /// Selects something of the main side, or nothing.
    pub(super) fn select(&mut self, id: Option<Id>) {
        self.select_in(SideName::Main, id);
    }

    pub(super) fn select_line(&mut self, line: u32) {
        let at_line = |side: &Side| {
            let mut written = side.report.plan_file.iter().flat_map(|file| &file.lines);
            let in_plan = written.find(|&(_, &own)| own == line).map(|(&id, _)| id);
            in_plan.or_else(|| side.frame()?.at_line(line))
        };
        let id = self.inspected().and_then(at_line);
        self.select_in(self.inspected_side(), id);
    }

    pub(super) fn select_in(&mut self, name: SideName, id: Option<Id>) {
        self.view.selection = None;
        self.view.page.c_line = None;
        self.selected = Selected::default();
        let Some((side, id)) = self.side(name).cloned().zip(id) else {
            return;
        };
        let Some(frame) = side.frame() else { return };
        self.view.selection = Some(frame.reference(id));
        self.view.page.side = name;
        self.selected.id = Some(id);
        self.selected.keys = frame.keys_of(id);
        self.selected.found_in = Some(side.query);
    }

    /// Looks the selection up, once there is a report in which it has not been. Says whether it did so now.
    pub(super) fn follow_selection(&mut self) -> bool {
        let Some(reference) = &self.view.selection else {
            return false;
        };
        let is_new = |side: &&Side| {
            self.selected
                .found_in
                .as_ref()
                .is_none_or(|it| !it.has_timeline_of(&side.query))
        };
        let Some(side) = self
            .current_side(self.inspected_side())
            .filter(is_new)
            .cloned()
        else {
            return false;
        };
        let id = side.frame().and_then(|frame| {
            self.selected
                .stand_in(frame)
                .or_else(|| frame.resolve(reference))
        });
        if let Some((frame, id)) = side.frame().zip(id) {
            self.view.selection = Some(frame.reference(id));
            // It has come from a link.
            if self.selected.keys.is_empty() {
                self.selected.keys = frame.keys_of(id);
            }
        }
        self.selected.id = id;
        self.selected.found_in = Some(side.query);
        self.selected.alternatives.clear();
        true
    }
}
