//! What goes to Graphviz, and what comes back. The types mirror glue/workers/layout-worker.ts.
//!
//! A sketch holds sizes and no text, so steps that differ only in their words share a layout.

use serde::{Deserialize, Serialize};

use super::{Cluster, Link, Node, Point, Rect, Size};

#[derive(Serialize)]
struct Sketch {
    nodes: Vec<SketchNode>,
    clusters: Vec<SketchCluster>,
    edges: Vec<SketchEdge>,
}

#[derive(Serialize)]
struct SketchNode {
    size: Size,
    cluster: Option<usize>,
}

#[derive(Serialize)]
struct SketchCluster {
    label: Size,
    parent: Option<usize>,
}

#[derive(Serialize)]
struct SketchEdge {
    from: usize,
    to: usize,
    label: Option<Size>,
    is_backedge: bool,
}

/// In the order of the diagram's nodes, clusters and links.
#[derive(Debug, Default, Deserialize)]
pub struct Geometry {
    pub size: Size,
    pub nodes: Vec<Rect>,
    pub clusters: Vec<Rect>,
    pub edges: Vec<Route>,
}

#[derive(Debug, Deserialize)]
pub struct Route {
    /// A start, then three points for each cubic curve.
    spline: Vec<Point>,
    tip: Point,
    /// The centre of the label.
    pub label: Option<Point>,
}

pub fn sketch(nodes: &[Node], clusters: &[Cluster], links: &[Link]) -> String {
    let edge = |link: &Link| SketchEdge {
        from: link.from,
        to: link.to,
        label: link.label_size(),
        is_backedge: link.is_backedge,
    };
    let sketch = Sketch {
        nodes: nodes.iter().map(|node| SketchNode { size: node.size, cluster: node.cluster }).collect(),
        clusters: clusters.iter().map(|it| SketchCluster { label: it.label_size(), parent: it.parent }).collect(),
        edges: links.iter().map(edge).collect(),
    };
    serde_json::to_string(&sketch).expect("a sketch is numbers and lists")
}

impl Route {
    /// As SVG path data.
    pub fn line(&self) -> String {
        let command = |index| ["M", "C"].get(index).unwrap_or(&" ");
        self.spline.iter().enumerate().map(|(index, (x, y))| format!("{}{x:.1},{y:.1}", command(index))).collect()
    }

    pub fn arrowhead(&self) -> String {
        arrowhead(self.spline.last().copied().unwrap_or(self.tip), self.tip)
    }
}

/// A triangle from the middle of its base to its tip, as SVG path data.
pub fn arrowhead((x, y): Point, (tip_x, tip_y): Point) -> String {
    let (across_x, across_y) = ((y - tip_y) * 0.42, (tip_x - x) * 0.42);
    format!("M{tip_x:.1},{tip_y:.1} {:.1},{:.1} {:.1},{:.1}Z", x + across_x, y + across_y, x - across_x, y - across_y)
}
