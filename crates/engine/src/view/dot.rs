//! A graph in Graphviz's language.

use graphviz_rust::dot_structures as dot;
use graphviz_rust::printer::{DotPrinter, PrinterContext};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::data::{Block, Change, Edge, Graph, Id, Line, Region};

impl Graph {
    /// The graph as DOT: regions are clusters, and masks are labels. What the step removed is left out.
    pub fn to_dot(&self) -> String {
        digraph(self.statements(None, ""))
    }

    /// Several graphs as one in DOT, each in a cluster under its caption.
    pub fn side_by_side(graphs: &[(&str, &Self)]) -> String {
        let side = |(index, &(caption, graph)): (usize, &(&str, &Self))| {
            let prefix = format!("side{}_", index + 1);
            let stmts = graph.statements(Some(caption), &prefix);
            dot::Subgraph {
                id: dot::Id::Plain(format!("cluster_{prefix}")),
                stmts,
            }
            .into()
        };
        digraph(graphs.iter().enumerate().map(side).collect())
    }

    /// `prefix` keeps the ids of two graphs apart.
    fn statements(&self, caption: Option<&str>, prefix: &str) -> Vec<dot::Stmt> {
        let headings = caption
            .into_iter()
            .chain([self.title.as_str()])
            .map(str::to_owned);
        let title = headings.chain(self.live_ins.iter().map(Line::to_string));
        let font = || text("fontname", "monospace");
        let mut stmts = vec![
            dot::GraphAttributes::Graph(vec![
                left_aligned(title),
                text("labelloc", "t"),
                text("labeljust", "l"),
                text("ordering", "out"),
                font(),
            ])
            .into(),
            dot::GraphAttributes::Node(vec![text("shape", "box"), font()]).into(),
            dot::GraphAttributes::Edge(vec![font()]).into(),
        ];
        stmts.extend(self.nested_blocks(prefix));
        stmts.extend(self.edges.iter().map(|edge| control_edge(prefix, edge)));
        stmts.extend(self.dependence_edges(prefix));
        stmts
    }

    fn nested_blocks(&self, prefix: &str) -> Vec<dot::Stmt> {
        let mut contents = self
            .blocks
            .iter()
            .map(|block| (block.region, node(prefix, block)))
            .into_group_map();
        for region in self.regions.iter().rev() {
            let cluster = cluster(
                prefix,
                region,
                contents.remove(&Some(region.id)).unwrap_or_default(),
            );
            contents.entry(region.parent).or_default().push(cluster);
        }
        contents.remove(&None).unwrap_or_default()
    }

    fn dependence_edges(&self, prefix: &str) -> Vec<dot::Stmt> {
        let homes = self.blocks.iter().flat_map(|block| {
            block
                .lines
                .iter()
                .filter_map(|line| Some((line.id?, block.id)))
        });
        let homes: FxHashMap<Id, Id> = homes.collect();
        let arrows = self.dependences.iter().filter_map(|dependence| {
            let distance = dependence
                .distance
                .map_or("unknown".to_owned(), |distance| distance.to_string());
            let label = text("label", &format!("distance {distance}"));
            let attributes = vec![label, text("style", "dotted"), text("constraint", "false")];
            Some(edge(
                prefix,
                *homes.get(&dependence.source)?,
                *homes.get(&dependence.sink)?,
                attributes,
            ))
        });
        arrows.collect()
    }
}

fn digraph(stmts: Vec<dot::Stmt>) -> String {
    let graph = dot::Graph::DiGraph {
        id: dot::Id::Plain("VPlan".into()),
        strict: false,
        stmts,
    };
    graph.print(&mut PrinterContext::default())
}

fn node(prefix: &str, block: &Block) -> dot::Stmt {
    let mask = block
        .mask
        .as_ref()
        .map(|mask| format!("  (mask: {})", mask.text));
    let heading = format!("{}:{}", block.name, mask.unwrap_or_default());
    let lines = block
        .lines
        .iter()
        .filter(|line| line.change != Some(Change::Removed))
        .map(|line| format!("  {line}"));
    dot::Node::new(
        node_id(prefix, block.id),
        vec![left_aligned(std::iter::once(heading).chain(lines))],
    )
    .into()
}

fn cluster(prefix: &str, region: &Region, mut stmts: Vec<dot::Stmt>) -> dot::Stmt {
    stmts.insert(0, text("label", &region.title).into());
    dot::Subgraph {
        id: dot::Id::Plain(format!("cluster_{prefix}{}", region.id)),
        stmts,
    }
    .into()
}

fn control_edge(prefix: &str, control: &Edge) -> dot::Stmt {
    let label = control
        .label
        .iter()
        .chain(control.mask.iter().map(|mask| &mask.text))
        .join(": ");
    let mut attributes = vec![text("label", &label)];
    if control.is_backedge {
        attributes.extend([text("style", "dashed"), text("constraint", "false")]);
    }
    edge(prefix, control.from, control.to, attributes)
}

fn edge(prefix: &str, from: Id, to: Id, attributes: Vec<dot::Attribute>) -> dot::Stmt {
    dot::Edge {
        ty: dot::EdgeTy::Pair(node_id(prefix, from).into(), node_id(prefix, to).into()),
        attributes,
    }
    .into()
}

fn node_id(prefix: &str, id: Id) -> dot::NodeId {
    dot::NodeId(dot::Id::Plain(format!("{prefix}{id}")), None)
}

fn text(name: &str, value: &str) -> dot::Attribute {
    quoted(name, &escape(value))
}

fn left_aligned(lines: impl Iterator<Item = String>) -> dot::Attribute {
    quoted("label", &lines.map(|line| escape(&line) + "\\l").join(""))
}

fn quoted(name: &str, escaped: &str) -> dot::Attribute {
    dot::Attribute(
        dot::Id::Plain(name.to_owned()),
        dot::Id::Escaped(format!("\"{escaped}\"")),
    )
}

/// Graphviz reads backslash sequences, and HTML entities too, in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, " ")
}
