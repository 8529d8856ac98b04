//! The one selection, what it lights in every pane, and how the keyboard moves it.

use std::collections::BTreeSet;

use itertools::Itertools;
use vplan_engine::{Frame, Graph, Id};

use super::code::from_c_line;
use super::lanes::Lit;
use super::{Side, SideName, State, compare};
use crate::same::Same;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub selected: Option<Id>,
    /// The selection, what it came from and what it became.
    pub related: BTreeSet<Id>,
    /// What a selected mask guards.
    pub guarded: BTreeSet<Id>,
    /// What the search finds.
    pub found: BTreeSet<Id>,
    /// What the other side of a comparison lacks.
    pub different: BTreeSet<Id>,
    pub lanes: Lit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Up,
    Down,
    /// To where an operand is defined.
    Definition,
    User,
    /// To the next operand or user that the last such move could have taken.
    Alternative,
    NextMatch,
    PreviousMatch,
}

impl Highlights {
    /// Whether both give every id the same classes. Their runs may differ.
    pub fn mark_alike(&self, other: &Self) -> bool {
        let [this, that] = [self, other].map(|it| (it.selected, &it.related, &it.guarded, &it.found, &it.different));
        this == that && self.lanes.marks_alike(&other.lanes)
    }

    pub fn classes(&self, id: Option<Id>) -> Vec<&'static str> {
        let Some(id) = id else { return Vec::new() };
        let sets = [
            (&self.related, "is-related"),
            (&self.guarded, "is-guarded"),
            (&self.found, "is-found"),
            (&self.different, "is-different"),
        ];
        let classes = sets.into_iter().filter(|(set, _)| set.contains(&id)).map(|(_, class)| class);
        classes.chain((self.selected == Some(id)).then_some("is-selected")).chain(self.lanes.classes(id)).collect()
    }
}

impl State {
    /// The graph that is drawn.
    pub fn graph(&self) -> Option<&Graph> {
        self.frame().map(|frame| self.view.page.graph.of(frame))
    }

    /// The selected region, or the innermost one around the selection.
    pub fn selected_region(&self) -> Option<Id> {
        let (graph, related) = (self.graph()?, &self.main.as_ref()?.highlights.related);
        let is_related = |id: Option<Id>| id.is_some_and(|id| related.contains(&id));
        let region = self.view.selection.filter(|id| matches!(id, Id::Region(_)));
        let mut blocks = graph.blocks.iter();
        region.or_else(|| {
            blocks
                .find(|block| is_related(Some(block.id)) || block.lines.iter().any(|line| is_related(line.id)))?
                .region
        })
    }

    pub(super) fn select(&mut self, id: Option<Id>) {
        self.view.selection = id;
        self.view.page.c_line = None;
        self.selection_origin = None;
        self.alternatives.clear();
    }

    pub(super) fn select_in(&mut self, side: SideName, id: Id) {
        let other = self.other.as_ref().and_then(|side| side.report.frame.as_ref());
        // The two plans have only the scalar loop's ids in common.
        self.select(if side == SideName::Main { Some(id) } else { other.and_then(|frame| origin(frame, id)) });
    }

    pub(super) fn walk(&mut self, walk: Walk) {
        let (Some(graph), Some(side)) = (self.graph(), &self.main) else { return };
        let order = reading_order(graph);
        let is_drawn = |id: &Id| order.contains(id);
        let related = order.iter().copied().find(|id| side.highlights.related.contains(id));
        let here = self.view.selection.filter(is_drawn).or(related);
        let uses = graph.uses.iter();
        let (choices, step): (Vec<Id>, isize) = match walk {
            Walk::Up => (order, -1),
            Walk::Down => (order, 1),
            Walk::Definition => {
                (uses.filter(|edge| Some(edge.user) == here).map(|edge| edge.def).unique().collect(), 0)
            }
            Walk::User => (uses.filter(|edge| Some(edge.def) == here).map(|edge| edge.user).unique().collect(), 0),
            Walk::Alternative => (self.alternatives.clone(), 1),
            Walk::NextMatch => (matches(graph, &self.search), 1),
            Walk::PreviousMatch => (matches(graph, &self.search), -1),
        };
        let start = match walk {
            Walk::Up | Walk::Down => graph.blocks.iter().find(|block| block.in_loop).map(|block| block.id),
            _ => None,
        };
        let next = match choices.iter().position(|&id| Some(id) == here).filter(|_| step != 0) {
            Some(index) => Some(choices[(index + choices.len()).wrapping_add_signed(step) % choices.len()]),
            None => start.or(choices.first().copied()),
        };
        if next.is_some() {
            self.select(next);
            if matches!(walk, Walk::Definition | Walk::User | Walk::Alternative) {
                self.alternatives = choices;
            }
        }
    }

    pub(super) fn highlight(&mut self) {
        // Until then, the frame may be that of another loop.
        if self.is_ready() {
            let known = self.frame().zip(self.view.selection).and_then(|(frame, id)| origin(frame, id));
            self.selection_origin = known.or(self.selection_origin);
        }
        let main = self.highlights(&self.main, &self.other, self.view.selection);
        let other = self.highlights(&self.other, &self.main, None);
        for (side, highlights) in [(&mut self.main, main), (&mut self.other, other)] {
            if let Some(side) = side.as_mut().filter(|side| *side.highlights != highlights) {
                side.highlights = Same::new(highlights);
            }
        }
    }

    fn highlights(&self, side: &Option<Side>, opposite: &Option<Side>, selected: Option<Id>) -> Highlights {
        let run = side.as_ref().and_then(|side| side.run.clone()?.ok());
        let [frame, opposite] = [side, opposite].map(|side| side.as_ref()?.report.frame.as_ref());
        let Some(frame) = frame else { return Highlights::default() };
        let kind = self.view.page.graph;
        let present = selected.filter(|id| frame.entities.contains_key(id)).or(self.selection_origin);
        let mask = frame.masks.iter().find(|mask| Some(mask.value) == selected);
        // Most masks stand for no instruction, so their branch shows where they are in the source.
        let branches = mask.iter().flat_map(|mask| mask.branches.iter().copied());
        let c_line = self.view.page.c_line.into_iter().flat_map(|line| from_c_line(frame, line));
        Highlights {
            selected,
            related: present.iter().flat_map(|&id| frame.related(id)).chain(branches).chain(c_line).collect(),
            guarded: mask.iter().flat_map(|mask| mask.guards.iter().chain(&mask.blocks)).copied().collect(),
            found: matches(kind.of(frame), &self.search).into_iter().collect(),
            different: opposite.map(|other| compare::only_in(kind.of(frame), kind.of(other))).unwrap_or_default(),
            lanes: run.map(|run| Lit::new(frame, run, self.view.page.lanes.lane)).unwrap_or_default(),
        }
    }
}

/// The scalar instruction, parameter or block that something comes from.
fn origin(frame: &Frame, id: Id) -> Option<Id> {
    let is_scalar = |id: &Id| matches!(id, Id::Inst(_) | Id::IrBlock(_) | Id::Argument(_));
    frame.ancestry(id).last().filter(is_scalar).filter(|id| frame.entities.contains_key(id))
}

fn reading_order(graph: &Graph) -> Vec<Id> {
    let blocks = graph
        .blocks
        .iter()
        .flat_map(|block| [Some(block.id)].into_iter().chain(block.lines.iter().map(|line| line.id)));
    graph.live_ins.iter().map(|line| line.id).chain(blocks).flatten().unique().collect()
}

/// The lines and blocks that hold the text, in whatever case.
fn matches(graph: &Graph, text: &str) -> Vec<Id> {
    let wanted = text.trim().to_lowercase();
    if wanted.is_empty() {
        return Vec::new();
    }
    let live_ins = graph.live_ins.iter().map(|line| (line.id, line.to_string()));
    let blocks = graph.blocks.iter().flat_map(|block| {
        let lines = block.lines.iter().map(|line| (line.id, line.to_string()));
        [(Some(block.id), block.name.clone())].into_iter().chain(lines)
    });
    live_ins
        .chain(blocks)
        .filter(|(_, text)| text.to_lowercase().contains(&wanted))
        .filter_map(|(id, _)| id)
        .unique()
        .collect()
}
