//! A dump's blocks as a graph. LLVM prints an edge to a region, and no backedge; here edges join blocks.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::DfsPostOrder;
use rustc_hash::FxHashMap;

use super::plan::{LoggedPlan, Node, Role};
use super::recipe;
use crate::Id;
use crate::data::{Block, Edge, Graph, Line, MaskLabel, Region, RegionKind};
use crate::view::graph::{def_uses, edges_from, target_label};

impl LoggedPlan {
    pub fn graph(&self) -> Graph {
        let targets = self.targets();
        let flow = flow_graph(&targets);
        let finished: FxHashMap<_, _> = post_order(&flow)
            .into_iter()
            .enumerate()
            .map(|(rank, node)| (self.id(&self.nodes[node]), rank))
            .collect();
        let edges = |(index, node): (usize, &Node)| {
            let ids = targets[index]
                .iter()
                .map(|&target| self.id(&self.nodes[target]))
                .collect_vec();
            let mask = self.lane_test(node);
            let finish = |to, edge| Edge {
                mask: mask.clone().filter(|_| to == ids[0]),
                is_backedge: finished[&to] >= finished[&self.id(node)],
                ..edge
            };
            let labels = self.branch_labels(node, ids.len());
            edges_from(
                self.id(node),
                &ids,
                |position| labels.get(position).cloned(),
                finish,
            )
        };
        let edges = self.nodes.iter().enumerate().flat_map(edges).collect_vec();
        let masks: FxHashMap<_, _> = edges
            .iter()
            .filter_map(|edge| Some((edge.to, edge.mask.as_ref()?)))
            .collect();
        let in_loop = on_cycles(&flow);
        let block = |(index, node): (usize, &Node)| Block {
            id: self.id(node),
            name: node.name.clone(),
            region: self.parent(node),
            lines: self.block_lines(index),
            mask: masks.get(&self.id(node)).copied().cloned(),
            in_loop: in_loop[index],
            change: None,
            is_pending: false,
        };
        let blocks = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.region.is_none())
            .map(block)
            .collect_vec();
        let region = |node: &Node| {
            Some(Region {
                id: self.id(node),
                name: node.name.clone(),
                title: format!("{} {}", node.region?.prefix(), node.name),
                kind: node.region?,
                parent: self.parent(node),
                change: None,
            })
        };
        let listed = self
            .rows
            .iter()
            .filter(|row| row.role == Role::LiveIn)
            .map(|row| &row.line);
        Graph {
            title: self.title.clone(),
            live_ins: listed.chain(&self.unlisted_live_ins).cloned().collect(),
            regions: self.nodes.iter().filter_map(region).collect(),
            uses: def_uses(&blocks),
            blocks,
            edges,
            dependences: Vec::new(),
        }
    }

    fn id(&self, node: &Node) -> Id {
        self.rows[node.label]
            .line
            .id
            .expect("each label has been given an id")
    }

    fn parent(&self, node: &Node) -> Option<Id> {
        node.parent.map(|parent| self.id(&self.nodes[parent]))
    }

    /// A region's own values are drawn at the top of its first block, where older releases have them as recipes.
    fn block_lines(&self, index: usize) -> Vec<Line> {
        let block = &self.nodes[index];
        let entered = block.parent.filter(|&region| region + 1 == index);
        let rows = entered
            .into_iter()
            .chain([index])
            .flat_map(|node| self.recipes(&self.nodes[node]));
        let indent = self.rows[block.label].line.indent + 2;
        rows.map(|row| Line {
            indent: row.line.indent.saturating_sub(indent),
            ..row.line.clone()
        })
        .collect()
    }

    /// For each block the blocks that it goes to, in the order of its branch.
    fn targets(&self) -> Vec<Vec<usize>> {
        let ends = self.ends();
        let mut targets = vec![Vec::new(); self.nodes.len()];
        for (node, &own) in self.nodes.iter().zip(&ends) {
            let Some((first, last)) = own else { continue };
            targets[last].extend(
                node.successors
                    .iter()
                    .filter_map(|&successor| Some(ends[successor]?.0)),
            );
            if node.region == Some(RegionKind::Loop) {
                let branch = self
                    .terminator(&self.nodes[last])
                    .map(Line::to_string)
                    .unwrap_or_default();
                let position = if branch.ends_with("(repeats if true)") {
                    0
                } else {
                    targets[last].len()
                };
                targets[last].insert(position, first);
            }
        }
        targets
    }

    /// The block by which each node is entered, and the one by which it is left. A region that was cut off has none.
    fn ends(&self) -> Vec<Option<(usize, usize)>> {
        let mut ends = vec![None; self.nodes.len()];
        let mut has_exit = vec![false; self.nodes.len()];
        // Backwards, so that a region is known before its parent asks. Its exit need not be printed last.
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if node.region.is_none() {
                ends[index] = Some((index, index));
            }
            let (Some((first, last)), Some(parent)) = (ends[index], node.parent) else {
                continue;
            };
            let is_exit =
                node.successors.is_empty() && !std::mem::replace(&mut has_exit[parent], true);
            let known_last = ends[parent].filter(|_| !is_exit).map(|(_, last)| last);
            ends[parent] = Some((first, known_last.unwrap_or(last)));
        }
        ends
    }

    fn terminator(&self, block: &Node) -> Option<&Line> {
        let is_branch = |word: &str| {
            matches!(word, "switch" | "BRANCH-ON-MASK") || word.starts_with("branch-on-")
        };
        self.recipes(block)
            .last()
            .map(|row| &row.line)
            .filter(|line| is_branch(recipe::operation(line)))
    }

    fn branch_labels(&self, block: &Node, targets: usize) -> Vec<String> {
        match self.terminator(block) {
            Some(switch) if recipe::operation(switch) == "switch" => {
                let cases = recipe::operands(switch)
                    .skip(1)
                    .map(|case| case.text.trim_start_matches("ir<").trim_end_matches('>'));
                std::iter::once("default")
                    .chain(cases)
                    .map(String::from)
                    .collect()
            }
            Some(_) if targets == 2 => vec![target_label(0), target_label(1)],
            _ => Vec::new(),
        }
    }

    /// The mask on which a replicate region goes on to its first successor.
    fn lane_test(&self, block: &Node) -> Option<MaskLabel> {
        let branch = self
            .terminator(block)
            .filter(|line| recipe::operation(line) == "BRANCH-ON-MASK")?;
        let mask = recipe::operands(branch).next()?;
        Some(MaskLabel {
            value: Some(mask.id?),
            text: mask.text.clone(),
            is_new: false,
        })
    }
}

/// With a node for each of the plan's, in their order.
fn flow_graph(targets: &[Vec<usize>]) -> DiGraph<(), ()> {
    let mut flow = DiGraph::new();
    let nodes = targets.iter().map(|_| flow.add_node(())).collect_vec();
    for (&from, targets) in nodes.iter().zip(targets) {
        flow.extend_with_edges(targets.iter().map(|&to| (from, nodes[to])));
    }
    flow
}

/// LLVM prints blocks depth first, so an edge to one that is further up need not be a backedge.
fn post_order(flow: &DiGraph<(), ()>) -> Vec<usize> {
    let mut search = DfsPostOrder::empty(flow);
    let mut order = Vec::new();
    for start in flow.node_indices() {
        search.move_to(start);
        order.extend(std::iter::from_fn(|| search.next(flow)).map(|node| node.index()));
    }
    order
}

fn on_cycles(flow: &DiGraph<(), ()>) -> Vec<bool> {
    let mut on_cycle = flow
        .node_indices()
        .map(|node| flow.contains_edge(node, node))
        .collect_vec();
    for cycle in kosaraju_scc(flow)
        .iter()
        .filter(|component| component.len() > 1)
    {
        cycle
            .iter()
            .for_each(|block| on_cycle[block.index()] = true);
    }
    on_cycle
}
