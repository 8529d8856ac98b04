use vplan_engine::Id;

use super::{DependenceArrow, Diagram, Geometry, Rect, dependences, layout};
use crate::same::Same;
use crate::state::Highlights;

/// A diagram that has been laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub diagram: Same<Diagram>,
    pub geometry: Same<Geometry>,
    pub dependences: Same<Vec<DependenceArrow>>,
}

impl Drawing {
    /// Takes over the geometry of `previous` if that is the same, so that nothing moves or fades.
    pub fn new(diagram: Diagram, previous: Option<&Self>) -> Self {
        let geometry = layout::lay_out(&diagram.sketch());
        let kept = previous
            .map(|previous| previous.geometry.clone())
            .filter(|kept| **kept == geometry);
        let geometry = kept.unwrap_or_else(|| Same::new(geometry));
        let bare = Self {
            diagram: Same::new(diagram),
            geometry,
            dependences: Same::default(),
        };
        Self {
            dependences: Same::new(dependences::arrows(&bare)),
            ..bare
        }
    }

    pub fn bounds(&self) -> Rect {
        self.dependences
            .iter()
            .map(|arrow| arrow.label)
            .fold(self.geometry.bounds, Rect::union)
    }

    /// The boxes that have text in them: nodes, the labels of edges and the titles of regions.
    pub fn obstacles(&self) -> Vec<Rect> {
        let labels = self.geometry.edges.iter().filter_map(|route| route.label);
        let clusters = self.diagram.clusters.iter().zip(&self.geometry.clusters);
        let titles =
            clusters.map(|(cluster, &frame)| cluster.title_box().moved((frame.x, frame.y)));
        self.geometry
            .nodes
            .iter()
            .copied()
            .chain(labels)
            .chain(titles)
            .collect()
    }

    /// The box of the node that shows an id.
    pub fn node_of(&self, id: Id) -> Option<Rect> {
        self.geometry
            .nodes
            .get(self.diagram.places.get(&id)?.0)
            .copied()
    }

    /// The box of an id's own line, or else of its node.
    pub fn place_of(&self, id: Id) -> Option<Rect> {
        let &(node, entry) = self.diagram.places.get(&id)?;
        let rect = *self.geometry.nodes.get(node)?;
        let entry = entry.map(|entry| &self.diagram.nodes[node].entries[entry]);
        Some(entry.map_or(rect, |entry| Rect {
            y: rect.y + entry.top,
            height: entry.height(),
            ..rect
        }))
    }

    /// The selection, or what stands for it in this drawing.
    pub fn selected(&self, highlights: &Highlights) -> Option<Id> {
        let lit = highlights
            .selected
            .iter()
            .chain(&highlights.related)
            .chain(&highlights.holders);
        lit.copied().find(|id| self.diagram.places.contains_key(id))
    }

    pub fn loop_blocks(&self) -> Rect {
        let nodes = self
            .diagram
            .nodes
            .iter()
            .zip(&self.geometry.nodes)
            .filter(|(node, _)| node.in_loop);
        nodes
            .map(|(_, &rect)| rect)
            .reduce(Rect::union)
            .unwrap_or(self.geometry.bounds)
    }

    /// The loop, with its regions.
    pub fn the_loop(&self) -> Rect {
        self.geometry
            .clusters
            .iter()
            .copied()
            .fold(self.loop_blocks(), Rect::union)
    }

    /// What the step has touched.
    pub fn news(&self) -> Option<Rect> {
        if self.diagram.is_finished {
            return None;
        }
        let nodes = || {
            self.diagram
                .nodes
                .iter()
                .zip(self.geometry.nodes.iter().copied())
        };
        let lines = nodes().flat_map(|(node, rect)| {
            let changed = node
                .entries
                .iter()
                .filter(|entry| entry.line.change.is_some());
            changed.map(move |entry| Rect {
                y: rect.y + entry.top,
                height: entry.height(),
                ..rect
            })
        });
        let masks = nodes().filter(|(node, _)| node.mask.as_ref().is_some_and(|mask| mask.is_new));
        let links = self.diagram.links.iter().zip(&self.geometry.edges);
        let labels = links.filter(|(link, _)| link.mask.as_ref().is_some_and(|mask| mask.is_new));
        let labels = labels.filter_map(|(_, route)| route.label);
        let noted = self
            .diagram
            .noted
            .iter()
            .filter_map(|&id| self.place_of(id));
        lines
            .chain(masks.map(|(_, rect)| rect))
            .chain(labels)
            .chain(noted)
            .reduce(Rect::union)
    }
}
