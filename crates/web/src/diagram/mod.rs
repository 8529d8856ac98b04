//! A graph of the engine's as boxes with sizes, ready to be laid out and drawn. Nothing here touches the browser.

pub mod arcs;
mod camera;
mod dependences;
mod detour;
mod drawing;
mod geometry;
mod layout;
mod strip;
#[cfg(test)]
mod tests;
pub mod text;

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use vplan_engine::data::{
    Block, Change, DefUse, Dependence, Fork, Graph, Line, Region, RegionKind, Uniformity,
};
use vplan_engine::{Frame, Id, Notation};

pub use camera::Camera;
pub use dependences::DependenceArrow;
pub use drawing::Drawing;
pub use geometry::{Point, Rect, Size};
use layout::{Edge, Member, Sketch};
pub use layout::{Geometry, Route};
pub use strip::Strip;
use text::{Entry, HEADER, PADDING, PILL_HEIGHT, Pill, Suffix};

/// A block is made no wider than this for its header: its mask goes below its title instead.
const WIDE_HEADER: f64 = 320.0;

/// How to draw a graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub collapsed: BTreeSet<Id>,
    /// How many a mask has.
    pub lanes: usize,
    /// Lines wrap sooner.
    pub is_narrow: bool,
}

#[derive(Debug)]
pub struct Diagram {
    pub title: String,
    /// Its position in the timeline.
    pub step: usize,
    /// All the code has been generated, so the loop matters more than the block that came last.
    pub is_finished: bool,
    pub nodes: Vec<Node>,
    pub clusters: Vec<Cluster>,
    pub links: Vec<Link>,
    pub uses: Vec<DefUse>,
    pub dependences: Vec<Dependence>,
    /// The colour of each value that is a mask.
    pub colours: FxHashMap<Id, u32>,
    pub noted: BTreeSet<Id>,
    /// The node that shows an id, and the entry in it if the id has one.
    places: FxHashMap<Id, (usize, Option<usize>)>,
    /// What shows a mask's lanes.
    strip: Strip,
}

#[derive(Debug, PartialEq)]
pub struct Node {
    pub kind: NodeKind,
    pub title: String,
    pub mask: Option<Pill>,
    /// How far the mask is below the title. The header is that much taller.
    pub mask_top: f64,
    pub entries: Vec<Entry>,
    pub cluster: Option<usize>,
    pub size: Size,
    pub in_loop: bool,
    pub change: Option<Change>,
    pub is_pending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    LiveIns,
    Block(Id),
    CollapsedRegion(Id),
}

/// A region that is open.
#[derive(Debug)]
pub struct Cluster {
    pub id: Id,
    pub kind: RegionKind,
    pub title: String,
    pub parent: Option<usize>,
    pub change: Option<Change>,
}

/// An edge between two nodes.
#[derive(Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: Option<String>,
    pub mask: Option<Pill>,
    pub is_backedge: bool,
    pub change: Option<Change>,
}

impl Diagram {
    pub fn new(frame: &Frame, graph: &Graph, style: &Style) -> Self {
        let mut diagram = Self {
            title: graph.title.clone(),
            step: frame.index,
            is_finished: frame.is_finished,
            nodes: Vec::new(),
            clusters: Vec::new(),
            links: Vec::new(),
            uses: graph.uses.iter().copied().unique().collect(),
            dependences: graph.dependences.clone(),
            colours: frame
                .entities
                .iter()
                .filter_map(|(&id, entity)| Some((id, entity.colour?)))
                .collect(),
            noted: noted(frame, graph),
            places: FxHashMap::default(),
            strip: Strip { lanes: style.lanes },
        };
        let mut cluster_of = FxHashMap::default();
        let occupied = occupied_regions(graph);
        for region in graph
            .regions
            .iter()
            .filter(|region| occupied.contains(&region.id))
        {
            diagram.add_region(region, &style.collapsed, &mut cluster_of);
        }
        let arms = arms(graph);
        let [wide, slim] = if style.is_narrow {
            text::NARROW_COLUMNS
        } else {
            text::COLUMNS
        };
        for block in &graph.blocks {
            let columns = if arms.contains(&block.id) || !block.in_loop {
                slim
            } else {
                wide
            };
            diagram.add_block(frame, block, columns, &cluster_of);
        }
        if !graph.live_ins.is_empty() {
            diagram.add_node(Node::new(
                NodeKind::LiveIns,
                if frame.notation == Notation::Source {
                    "from outside"
                } else {
                    "live-ins"
                }
                .to_owned(),
                None,
                text::stack(&graph.live_ins, slim, |_| Suffix::default()),
            ));
        }
        diagram.add_links(frame, graph);
        diagram
    }

    fn sketch(&self) -> Sketch {
        Sketch {
            nodes: self
                .nodes
                .iter()
                .map(|it| Member {
                    size: it.size,
                    cluster: it.cluster,
                })
                .collect(),
            clusters: self
                .clusters
                .iter()
                .map(|it| Member {
                    size: it.label_size(),
                    cluster: it.parent,
                })
                .collect(),
            edges: self
                .links
                .iter()
                .map(|it| Edge {
                    from: it.from,
                    to: it.to,
                    label: it.label_size(),
                })
                .collect(),
        }
    }

    fn add_node(&mut self, node: Node) {
        let index = self.nodes.len();
        let lines = node
            .entries
            .iter()
            .enumerate()
            .filter_map(|(entry, it)| Some((it.line.id?, (index, Some(entry)))));
        // A recipe that has moved is also shown where it was, as removed. Edges go to where it is.
        let (removed, present): (Vec<_>, Vec<_>) = lines.partition(|(_, (_, entry))| {
            entry.is_some_and(|entry| node.entries[entry].line.change == Some(Change::Removed))
        });
        self.places.extend(
            present
                .into_iter()
                .chain(node.id().map(|id| (id, (index, None)))),
        );
        for (id, place) in removed {
            self.places.entry(id).or_insert(place);
        }
        self.nodes.push(node);
    }

    fn add_region(
        &mut self,
        region: &Region,
        collapsed: &BTreeSet<Id>,
        cluster_of: &mut FxHashMap<Id, usize>,
    ) {
        let title = text::shorten(&region.title);
        let parent = region
            .parent
            .and_then(|parent| cluster_of.get(&parent).copied());
        if let Some(&place) = region.parent.and_then(|parent| self.places.get(&parent)) {
            self.places.insert(region.id, place);
        } else if collapsed.contains(&region.id) {
            let node = Node::new(
                NodeKind::CollapsedRegion(region.id),
                format!("+ {title}"),
                None,
                Vec::new(),
            );
            self.add_node(Node {
                cluster: parent,
                in_loop: true,
                change: region.change,
                ..node
            });
        } else {
            cluster_of.insert(region.id, self.clusters.len());
            self.clusters.push(Cluster {
                id: region.id,
                kind: region.kind,
                title,
                parent,
                change: region.change,
            });
        }
    }

    fn add_block(
        &mut self,
        frame: &Frame,
        block: &Block,
        columns: usize,
        cluster_of: &FxHashMap<Id, usize>,
    ) {
        if let Some(&place) = block.region.and_then(|region| self.places.get(&region)) {
            let hidden = block
                .lines
                .iter()
                .filter_map(|line| line.id)
                .chain([block.id]);
            self.places.extend(hidden.map(|id| (id, place)));
            return;
        }
        let mask = block
            .mask
            .as_ref()
            .map(|mask| Pill::new(frame, mask, self.strip));
        let defines_mask = |line: &Line| matches!(line.id, Some(id @ Id::Value(_)) if self.colours.contains_key(&id));
        let has_lanes = |line: &Line| {
            block.in_loop && line.change != Some(Change::Removed) && defines_mask(line)
        };
        let entries = text::stack(&block.lines, columns, |line| Suffix {
            tag: frame
                .uniformity
                .as_ref()
                .and_then(|uniformity| uniformity_tag(uniformity, block, line)),
            strip: if has_lanes(line) {
                self.strip
            } else {
                Strip::default()
            },
        });
        self.add_node(Node {
            cluster: block
                .region
                .and_then(|region| cluster_of.get(&region).copied()),
            in_loop: block.in_loop,
            change: block.change,
            is_pending: block.is_pending,
            ..Node::new(
                NodeKind::Block(block.id),
                text::shorten(&block.name),
                mask,
                entries,
            )
        });
    }

    fn add_links(&mut self, frame: &Frame, graph: &Graph) {
        let links = graph.edges.iter().filter_map(|edge| {
            let from = self.places.get(&edge.from)?.0;
            let to = self.places.get(&edge.to)?.0;
            let is_hidden =
                from == to && matches!(self.nodes[from].kind, NodeKind::CollapsedRegion(_));
            (!is_hidden).then(|| Link {
                from,
                to,
                label: edge.label.as_deref().map(text::shorten),
                mask: edge
                    .mask
                    .as_ref()
                    .map(|mask| Pill::new(frame, mask, self.strip)),
                is_backedge: edge.is_backedge,
                change: edge.change,
            })
        });
        // Edges that a collapsed region had from one block are now one.
        self.links = links.unique_by(|link| (link.from, link.to)).collect();
    }
}

fn uniformity_tag(uniformity: &Uniformity, block: &Block, line: &Line) -> Option<&'static str> {
    let last = block
        .lines
        .iter()
        .rfind(|line| line.change != Some(Change::Removed))?;
    match uniformity
        .forks
        .get(&block.id)
        .filter(|_| last.id == line.id)
    {
        Some(Fork::Kept) => Some("uniform: stays"),
        Some(Fork::Divergent) => Some(text::DIVERGENT),
        _ => uniformity.values.contains(&line.id?).then_some("uniform"),
    }
}

/// The blocks that stand beside another: those that only one branch leads to, where it has two or more such.
fn arms(graph: &Graph) -> BTreeSet<Id> {
    let ways_in = graph.edges.iter().counts_by(|edge| edge.to);
    let sole = graph
        .edges
        .iter()
        .filter(|edge| ways_in[&edge.to] == 1)
        .map(|edge| (edge.from, edge.to));
    sole.into_group_map()
        .into_values()
        .filter(|arms| arms.len() > 1)
        .flatten()
        .collect()
}

/// What the events of a step are about, with its copies, if the step has left no marks of change.
fn noted(frame: &Frame, graph: &Graph) -> BTreeSet<Id> {
    let is_marked = |block: &Block| {
        block.change.is_some() || block.mask.as_ref().is_some_and(|mask| mask.is_new)
    };
    if graph.blocks.iter().any(is_marked) {
        return BTreeSet::new();
    }
    let named: BTreeSet<Id> = frame
        .events
        .iter()
        .filter_map(|event| event.ids.first().copied())
        .collect();
    let is_copy = |origin: Option<Id>| {
        origin.is_some_and(|origin| matches!(origin, Id::Block(_)) && named.contains(&origin))
    };
    let copies = frame
        .entities
        .iter()
        .filter(|(_, entity)| is_copy(entity.origin))
        .map(|(&id, _)| id);
    copies.chain(named.iter().copied()).collect()
}

/// An empty cluster has no place in a layout.
fn occupied_regions(graph: &Graph) -> BTreeSet<Id> {
    let mut occupied: BTreeSet<Id> = graph
        .blocks
        .iter()
        .filter_map(|block| block.region)
        .collect();
    for region in graph.regions.iter().rev() {
        if occupied.contains(&region.id) {
            occupied.extend(region.parent);
        }
    }
    occupied
}

impl Node {
    fn new(kind: NodeKind, title: String, mask: Option<Pill>, mut entries: Vec<Entry>) -> Self {
        let text_width = entries.iter().map(Entry::width).fold(0.0, f64::max);
        let title_width = text::width(&title);
        let mask_width = mask.as_ref().map_or(0.0, |mask| mask.width + PADDING);
        let is_stacked = mask.is_some() && title_width + mask_width > text_width.max(WIDE_HEADER);
        let (header_width, mask_top) = match is_stacked {
            true => (title_width.max(mask_width - PADDING), PILL_HEIGHT),
            false => (title_width + mask_width, 0.0),
        };
        for entry in &mut entries {
            entry.top += mask_top;
        }
        let size = Size {
            width: (text_width.max(header_width) + 2.0 * PADDING).ceil(),
            height: entries
                .last()
                .map_or(HEADER + mask_top, |last| last.top + last.height() + 4.0),
        };
        Self {
            kind,
            title,
            mask,
            mask_top,
            entries,
            cluster: None,
            size,
            in_loop: false,
            change: None,
            is_pending: false,
        }
    }

    pub fn id(&self) -> Option<Id> {
        match self.kind {
            NodeKind::LiveIns => None,
            NodeKind::Block(id) | NodeKind::CollapsedRegion(id) => Some(id),
        }
    }
}

impl Cluster {
    /// From the corner of its frame.
    pub fn title_box(&self) -> Rect {
        Rect {
            x: 6.0,
            y: 3.0,
            width: self.label_size().width,
            height: 16.0,
        }
    }

    pub fn label_size(&self) -> Size {
        Size {
            width: text::width(&self.title) + 3.0 * PADDING,
            height: 8.0,
        }
    }
}

impl Link {
    /// The room that the label takes before the mask.
    pub fn label_width(&self) -> f64 {
        self.label
            .as_deref()
            .map_or(0.0, |label| text::width(label) + 4.0)
    }

    pub fn label_size(&self) -> Option<Size> {
        let width = self.label_width() + self.mask.as_ref().map_or(0.0, |mask| mask.width);
        (width > 0.0).then_some(Size {
            width: width + PADDING,
            height: if self.mask.is_some() {
                PILL_HEIGHT
            } else {
                12.0
            },
        })
    }
}
