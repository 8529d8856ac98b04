//! What the selection, the search and a comparison light in every pane.

use std::collections::BTreeSet;

use vplan_engine::{Frame, Id};

use super::code::from_c_line;
use super::lanes::Lit;
use super::{Side, SideName, State, compare, walk};
use crate::same::Same;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub selected: Option<Id>,
    /// The selection, what it came from and what it became.
    pub related: BTreeSet<Id>,
    /// The blocks that hold a selected block's code, among other code.
    pub holders: BTreeSet<Id>,
    /// The other blocks of the stretch that a selected block is merged into.
    pub surroundings: BTreeSet<Id>,
    /// What a selected mask guards.
    pub guarded: BTreeSet<Id>,
    /// What the search finds.
    pub found: BTreeSet<Id>,
    /// What the other side of a comparison lacks.
    pub different: BTreeSet<Id>,
    pub lanes: Lit,
}

impl Highlights {
    /// Whether both give every id the same classes. Their runs may differ.
    pub fn mark_alike(&self, other: &Self) -> bool {
        self.selected == other.selected
            && self.sets() == other.sets()
            && self.lanes.marks_alike(&other.lanes)
    }

    /// Whether the selection leads to this.
    pub fn lights(&self, id: Id) -> bool {
        self.related.contains(&id) || self.holders.contains(&id) || self.surroundings.contains(&id)
    }

    pub fn classes(&self, id: Option<Id>) -> Vec<&'static str> {
        let Some(id) = id else { return Vec::new() };
        let marks = [
            (self.lights(id), "is-related"),
            (self.surroundings.contains(&id), "is-around"),
            (self.guarded.contains(&id), "is-guarded"),
            (self.found.contains(&id), "is-found"),
            (self.different.contains(&id), "is-different"),
            (self.selected == Some(id), "is-selected"),
        ];
        let classes = marks
            .into_iter()
            .filter_map(|(applies, class)| applies.then_some(class));
        classes.chain(self.lanes.classes(id)).collect()
    }

    fn sets(&self) -> [&BTreeSet<Id>; 6] {
        [
            &self.related,
            &self.holders,
            &self.surroundings,
            &self.guarded,
            &self.found,
            &self.different,
        ]
    }

    /// The scalar loop keeps its ids in the output, where it is the remainder. No part of the plan becomes that.
    fn without_remainder(&self, frame: &Frame) -> Self {
        let mut highlights = self.clone();
        for block in frame.scalar.blocks.iter().filter(|block| block.in_loop) {
            for id in block
                .lines
                .iter()
                .filter_map(|line| line.id)
                .chain([block.id])
            {
                highlights.related.remove(&id);
            }
        }
        highlights
    }
}

impl State {
    pub(super) fn highlight(&mut self) {
        let is_of_plan = self.selects_from_plan();
        let main = self.highlights(SideName::Main, &self.other);
        let other = self.highlights(SideName::Other, &self.main);
        for (side, highlights) in [(&mut self.main, main), (&mut self.other, other)] {
            let Some(side) = side else { continue };
            let frame = side
                .frame()
                .filter(|frame| is_of_plan && frame.output.is_some());
            let in_output = frame.map_or_else(
                || highlights.clone(),
                |frame| highlights.without_remainder(frame),
            );
            update(&mut side.highlights, highlights);
            update(&mut side.output_highlights, in_output);
        }
    }

    /// Whether the selection is part of the plan, or was generated from it.
    fn selects_from_plan(&self) -> bool {
        let Some((frame, id)) = self.inspected().and_then(Side::frame).zip(self.selected()) else {
            return false;
        };
        frame
            .ancestry(id)
            .any(|id| matches!(id, Id::Value(_) | Id::Block(_) | Id::Region(_)))
    }

    fn highlights(&self, name: SideName, opposite: &Option<Side>) -> Highlights {
        let Some(side) = self.side(name) else {
            return Highlights::default();
        };
        let Some(frame) = side.frame() else {
            return Highlights::default();
        };
        let page = &self.view.page;
        let selected = self.selected().filter(|_| name == self.inspected_side());
        let present = selected
            .filter(|id| frame.entities.contains_key(id))
            .or_else(|| self.selected.stand_in(frame))
            .filter(|_| self.rival().is_none() || name == self.inspected_side());
        let mask = frame.masks.iter().find(|mask| Some(mask.value) == present);
        // Most masks stand for no instruction, so their branch shows where they are in the source.
        let branches = mask.iter().flat_map(|mask| mask.branches.iter().copied());
        let c_line = page
            .c_line
            .filter(|_| name == SideName::Main || !self.compares_versions())
            .into_iter()
            .flat_map(|line| from_c_line(frame, line));
        let opposite = opposite.as_ref().and_then(Side::frame);
        let run = side.run.clone().and_then(Result::ok);
        Highlights {
            selected,
            related: present
                .iter()
                .flat_map(|&id| frame.related(id))
                .chain(branches)
                .chain(c_line)
                .collect(),
            holders: present.map(|id| frame.holders(id)).unwrap_or_default(),
            surroundings: present.map(|id| frame.surroundings(id)).unwrap_or_default(),
            guarded: frame.with_hosts(
                mask.iter()
                    .flat_map(|mask| mask.guards.iter().chain(&mask.blocks))
                    .copied()
                    .collect(),
            ),
            found: walk::matches(page.graph.of(frame), &self.search)
                .into_iter()
                .collect(),
            different: opposite
                .map(|other| compare::only_in(self, frame, other))
                .unwrap_or_default(),
            lanes: run
                .map(|run| Lit::new(frame, run, page.lanes.lane))
                .unwrap_or_default(),
        }
    }
}

/// Components compare highlights by identity, so equal ones are kept.
fn update(shown: &mut Same<Highlights>, new: Highlights) {
    if **shown != new {
        *shown = Same::new(new);
    }
}
