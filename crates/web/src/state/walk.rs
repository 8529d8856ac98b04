//! How the keyboard and the search move the selection through the graph.

use itertools::Itertools;
use vplan_engine::Id;
use vplan_engine::data::Graph;

use super::State;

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

impl State {
    pub(super) fn walk(&mut self, walk: Walk) {
        let Some((side, graph)) = self.inspected().zip(self.inspected_graph()) else {
            return;
        };
        let order = reading_order(graph);
        let is_drawn = |id: &Id| order.contains(id);
        let related = order.iter().copied().find(|&id| side.highlights.lights(id));
        let here = self.selected().filter(is_drawn).or(related);
        let uses = graph.uses.iter();
        let (choices, step): (Vec<Id>, isize) = match walk {
            Walk::Up => (order, -1),
            Walk::Down => (order, 1),
            Walk::Definition => (
                uses.filter(|edge| Some(edge.user) == here)
                    .map(|edge| edge.def)
                    .unique()
                    .collect(),
                0,
            ),
            Walk::User => (
                uses.filter(|edge| Some(edge.def) == here)
                    .map(|edge| edge.user)
                    .unique()
                    .collect(),
                0,
            ),
            Walk::Alternative => (self.selected.alternatives.clone(), 1),
            Walk::NextMatch => (matches(graph, &self.search), 1),
            Walk::PreviousMatch => (matches(graph, &self.search), -1),
        };
        let start = match walk {
            Walk::Up | Walk::Down => graph
                .blocks
                .iter()
                .find(|block| block.in_loop)
                .map(|block| block.id),
            _ => None,
        };
        let next = match choices
            .iter()
            .position(|&id| Some(id) == here)
            .filter(|_| step != 0)
        {
            Some(index) => {
                Some(choices[(index + choices.len()).wrapping_add_signed(step) % choices.len()])
            }
            None => start.or(choices.first().copied()),
        };
        if next.is_some() {
            self.select_in(self.inspected_side(), next);
            if matches!(walk, Walk::Definition | Walk::User | Walk::Alternative) {
                self.selected.alternatives = choices;
            }
        }
    }
}

fn reading_order(graph: &Graph) -> Vec<Id> {
    let blocks = graph.blocks.iter().flat_map(|block| {
        [Some(block.id)]
            .into_iter()
            .chain(block.lines.iter().map(|line| line.id))
    });
    graph
        .live_ins
        .iter()
        .map(|line| line.id)
        .chain(blocks)
        .flatten()
        .unique()
        .collect()
}

/// The lines and blocks that hold the text, in whatever case.
pub fn matches(graph: &Graph, text: &str) -> Vec<Id> {
    let wanted = text.trim().to_lowercase();
    if wanted.is_empty() {
        return Vec::new();
    }
    let live_ins = graph
        .live_ins
        .iter()
        .map(|line| (line.id, line.to_string()));
    let blocks = graph.blocks.iter().flat_map(|block| {
        let lines = block.lines.iter().map(|line| (line.id, line.to_string()));
        [(Some(block.id), block.name.clone())]
            .into_iter()
            .chain(lines)
    });
    live_ins
        .chain(blocks)
        .filter(|(_, text)| text.to_lowercase().contains(&wanted))
        .filter_map(|(id, _)| id)
        .unique()
        .collect()
}
