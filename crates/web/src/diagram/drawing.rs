use vplan_engine::Id;

use super::{Diagram, Geometry, Rect, layout};
use crate::same::Same;
use crate::state::Highlights;

/// To the right of the blocks, for the arrows of dependences and their distances.
const DEPENDENCE_ROOM: f64 = 140.0;

/// A diagram that has been laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub diagram: Same<Diagram>,
    pub geometry: Same<Geometry>,
}

impl Drawing {
    /// Takes over the geometry of `previous` if that is the same, so that nothing moves or fades.
    pub fn new(diagram: Diagram, previous: Option<&Self>) -> Self {
        let geometry = layout::lay_out(&diagram.sketch());
        let kept = previous.map(|previous| previous.geometry.clone()).filter(|kept| **kept == geometry);
        Self { diagram: Same::new(diagram), geometry: kept.unwrap_or_else(|| Same::new(geometry)) }
    }

    pub fn bounds(&self) -> Rect {
        let (bounds, blocks) = (self.geometry.bounds, self.geometry.nodes.iter().copied().reduce(Rect::union));
        let arrows = blocks.filter(|_| !self.diagram.dependences.is_empty());
        arrows.map_or(bounds, |blocks| bounds.union(Rect { width: blocks.width + DEPENDENCE_ROOM, ..blocks }))
    }

    /// The box of the node that shows an id.
    pub fn node_of(&self, id: Id) -> Option<Rect> {
        self.geometry.nodes.get(self.diagram.places.get(&id)?.0).copied()
    }

    /// The box of an id's own line, or else of its node.
    pub fn place_of(&self, id: Id) -> Option<Rect> {
        let &(node, entry) = self.diagram.places.get(&id)?;
        let rect = *self.geometry.nodes.get(node)?;
        let entry = entry.map(|entry| &self.diagram.nodes[node].entries[entry]);
        Some(entry.map_or(rect, |entry| Rect { y: rect.y + entry.top, height: entry.height(), ..rect }))
    }

    /// The selection, or what stands for it in this drawing.
    pub fn selected(&self, highlights: &Highlights) -> Option<Id> {
        highlights.selected.iter().chain(&highlights.related).copied().find(|id| self.diagram.places.contains_key(id))
    }

    pub fn loop_blocks(&self) -> Rect {
        let nodes = self.diagram.nodes.iter().zip(&self.geometry.nodes).filter(|(node, _)| node.in_loop);
        nodes.map(|(_, &rect)| rect).reduce(Rect::union).unwrap_or(self.geometry.bounds)
    }

    /// The loop, with its regions.
    pub fn the_loop(&self) -> Rect {
        self.geometry.clusters.iter().copied().fold(self.loop_blocks(), Rect::union)
    }

    /// What the step has touched.
    pub fn news(&self) -> Option<Rect> {
        let nodes = || self.diagram.nodes.iter().zip(self.geometry.nodes.iter().copied());
        let lines = nodes().flat_map(|(node, rect)| {
            let changed = node.entries.iter().filter(|entry| entry.line.change.is_some());
            changed.map(move |entry| Rect { y: rect.y + entry.top, height: entry.height(), ..rect })
        });
        let masks = nodes().filter(|(node, _)| node.mask.as_ref().is_some_and(|mask| mask.is_new));
        let links = self.diagram.links.iter().zip(&self.geometry.edges);
        let labels = links.filter(|(link, _)| link.mask.as_ref().is_some_and(|mask| mask.is_new));
        let labels = labels.filter_map(|(_, route)| route.label);
        let noted = self.diagram.noted.iter().filter_map(|&id| self.place_of(id));
        lines.chain(masks.map(|(_, rect)| rect)).chain(labels).chain(noted).reduce(Rect::union)
    }
}
