//! Lays out a control-flow graph in rows, from the top down, in time that is linear in the drawing's size.
//!
//! Each cluster is laid out by itself, the innermost first, and is then one [`Part`] of the level around it. Within
//! a level, [`order`] gives each part its row and its place in that, [`place`] its `x`, and [`wiring`] its `y` and
//! the edges' routes. Nothing is searched for, so a small change to a graph makes a small change to its drawing.

mod order;
mod place;
mod route;
mod spread;
#[cfg(test)]
mod tests;
mod wiring;

pub use route::{Route, arrowhead};

use super::{Point, Rect, Size};

const CLUSTER_PADDING: f64 = 12.0;
const CLUSTER_TITLE: f64 = 26.0;

/// Sizes, and no text. A cluster comes after the one around it, and is not empty. The entry is the first node.
#[derive(Default)]
pub struct Sketch {
    pub nodes: Vec<Member>,
    /// The size of each is that of its title.
    pub clusters: Vec<Member>,
    /// Those that leave one node are drawn from left to right.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub size: Size,
    pub cluster: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Option<Size>,
}

/// In the order of the sketch's nodes, clusters and edges.
#[derive(Debug, Default, PartialEq)]
pub struct Geometry {
    pub bounds: Rect,
    pub nodes: Vec<Rect>,
    pub clusters: Vec<Rect>,
    pub edges: Vec<Route>,
}

/// A node or a cluster, as a box whose top is at `y` = 0, and whose axis, which is what gets aligned, is at `x` = 0.
type Part = Rect;

/// An edge between two parts of one level.
struct Wire {
    from: End,
    to: End,
    label: Option<Size>,
}

#[derive(Clone, Copy)]
struct End {
    part: usize,
    /// The node, which may lie deep within the part.
    node: Rect,
    /// Other nodes of the part lie below it, as they do below an early exit.
    is_buried: bool,
}

/// What lies directly in one cluster, or in none.
#[derive(Default)]
struct Level {
    /// Positions in [`Tree::members`].
    members: Vec<usize>,
    /// Each edge of the sketch whose ends part here, with the members that hold them.
    edges: Vec<(usize, [usize; 2])>,
}

/// The nodes, and then the clusters.
struct Tree {
    members: Vec<Member>,
    first_cluster: usize,
    /// Those of the clusters, and then the outermost.
    levels: Vec<Level>,
    /// Each member's position in its level.
    slots: Vec<usize>,
}

pub fn lay_out(sketch: &Sketch) -> Geometry {
    let tree = Tree::new(sketch);
    let centred = |Size { width, height }| Rect {
        x: -width / 2.0,
        y: 0.0,
        width,
        height,
    };
    let mut parts: Vec<Part> = tree
        .members
        .iter()
        .map(|member| centred(member.size))
        .collect();
    // Within the member's own level, at first.
    let mut origins = vec![(0.0, 0.0); parts.len()];
    let mut is_buried = vec![false; parts.len()];
    let mut routes = vec![Route::default(); sketch.edges.len()];
    let mut bounds = Rect::default();
    for cluster in (0..sketch.clusters.len()).rev().map(Some).chain([None]) {
        let level = tree.level(cluster);
        let end = |node: usize, holder: usize| {
            let within = || tree.ancestry(node).take_while(|&member| member != holder);
            let node = within().fold(parts[node], |rect, member| rect.moved(origins[member]));
            End {
                part: tree.slots[holder],
                node,
                is_buried: within().any(|member| is_buried[member]),
            }
        };
        let wires = level.edges.iter().map(|&(edge, [from, to])| {
            let edge = sketch.edges[edge];
            Wire {
                from: end(edge.from, from),
                to: end(edge.to, to),
                label: edge.label,
            }
        });
        let own: Vec<_> = level.members.iter().map(|&member| parts[member]).collect();
        let drawn = wiring::draw(&own, &wires.collect::<Vec<_>>(), cluster.is_some());
        // The entry's axis is the cluster's, so that a chain of blocks runs straight through.
        let shift = (
            -drawn.origins.first().map_or(0.0, |entry| entry.0),
            cluster.map_or(0.0, |_| CLUSTER_TITLE),
        );
        let last_row = drawn
            .origins
            .iter()
            .map(|origin| origin.1)
            .fold(0.0, f64::max);
        for (&member, origin) in level.members.iter().zip(drawn.origins) {
            origins[member] = sum(origin, shift);
            is_buried[member] = origin.1 < last_row;
        }
        level
            .edges
            .iter()
            .zip(drawn.routes)
            .for_each(|(&(edge, _), route)| routes[edge] = route.moved(shift));
        bounds = drawn.bounds.moved(shift);
        if let Some(frame) = cluster.map(|cluster| &mut parts[tree.first_cluster + cluster]) {
            let width = frame.width.max(bounds.width + 2.0 * CLUSTER_PADDING);
            *frame = Rect {
                x: bounds.centre() - width / 2.0,
                y: 0.0,
                width,
                height: bounds.bottom() + CLUSTER_PADDING,
            };
        }
    }
    for cluster in 0..sketch.clusters.len() {
        let level = tree.level(Some(cluster));
        let origin = origins[tree.first_cluster + cluster];
        level
            .members
            .iter()
            .for_each(|&member| origins[member] = sum(origins[member], origin));
        level
            .edges
            .iter()
            .for_each(|&(edge, _)| routes[edge] = std::mem::take(&mut routes[edge]).moved(origin));
    }
    let mut nodes: Vec<_> = parts
        .into_iter()
        .zip(origins)
        .map(|(part, origin)| part.moved(origin))
        .collect();
    Geometry {
        bounds,
        clusters: nodes.split_off(tree.first_cluster),
        nodes,
        edges: routes,
    }
}

fn sum(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

impl Tree {
    fn new(sketch: &Sketch) -> Self {
        let members = [&sketch.nodes[..], &sketch.clusters].concat();
        let mut tree = Self {
            members,
            first_cluster: sketch.nodes.len(),
            levels: Vec::new(),
            slots: Vec::new(),
        };
        let mut levels: Vec<_> = (0..=sketch.clusters.len())
            .map(|_| Level::default())
            .collect();
        let level_of = |member: usize| {
            tree.members[member]
                .cluster
                .unwrap_or(sketch.clusters.len())
        };
        // A cluster takes the place of its first node.
        let mut slots = vec![None; tree.members.len()];
        for member in (0..sketch.nodes.len()).flat_map(|node| tree.ancestry(node)) {
            slots[member].get_or_insert_with(|| {
                let members = &mut levels[level_of(member)].members;
                members.push(member);
                members.len() - 1
            });
        }
        for (index, edge) in sketch.edges.iter().enumerate() {
            let [from, to] =
                [edge.from, edge.to].map(|node| tree.ancestry(node).collect::<Vec<_>>());
            let mut inwards = from.into_iter().rev().zip(to.into_iter().rev());
            let (from, to) = inwards
                .find(|(from, to)| from != to)
                .unwrap_or((edge.from, edge.to));
            levels[level_of(from)].edges.push((index, [from, to]));
        }
        tree.levels = levels;
        tree.slots = slots.into_iter().map(Option::unwrap_or_default).collect();
        tree
    }

    /// A member, and the clusters around it.
    fn ancestry(&self, member: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(member), |&member| {
            Some(self.first_cluster + self.members[member].cluster?)
        })
    }

    fn level(&self, cluster: Option<usize>) -> &Level {
        &self.levels[cluster.unwrap_or(self.levels.len() - 1)]
    }
}
