//! A dump's blocks as a graph. LLVM prints an edge to a region, and no backedge; here edges join blocks.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use super::plan::{LoggedPlan, Node, Role};
use super::recipe;
use crate::view::graph::{def_uses, edges_from, target_label};
use crate::{Block, Edge, Graph, Id, Line, MaskLabel, Region, RegionKind};

impl LoggedPlan {
    pub fn graph(&self) -> Graph {
        let targets = self.targets();
        let positions: FxHashMap<_, _> =
            self.nodes.iter().enumerate().map(|(index, node)| (self.id(node), index)).collect();
        let edges = |(index, node): (usize, &Node)| {
            let ids = targets[index].iter().map(|&target| self.id(&self.nodes[target])).collect_vec();
            let mask = self.lane_test(node);
            let finish = |to, edge| Edge {
                mask: mask.clone().filter(|_| to == ids[0]),
                is_backedge: positions[&to] <= index,
                ..edge
            };
            let labels = self.branch_labels(node, ids.len());
            edges_from(self.id(node), &ids, |position| labels.get(position).cloned(), finish)
        };
        let edges = self.nodes.iter().enumerate().flat_map(edges).collect_vec();
        let masks: FxHashMap<_, _> = edges.iter().filter_map(|edge| Some((edge.to, edge.mask.as_ref()?))).collect();
        let in_loop = on_cycles(&targets);
        let block = |(index, node): (usize, &Node)| Block {
            id: self.id(node),
            name: node.name.clone(),
            region: self.parent(node),
            lines: self.block_lines(node),
            mask: masks.get(&self.id(node)).copied().cloned(),
            in_loop: in_loop[index],
            change: None,
            is_pending: false,
        };
        let blocks = self.nodes.iter().enumerate().filter(|(_, node)| node.region.is_none()).map(block).collect_vec();
        let region = |node: &Node| {
            Some(Region {
                id: self.id(node),
                name: node.name.clone(),
                kind: node.region?,
                parent: self.parent(node),
                change: None,
            })
        };
        let listed = self.rows.iter().filter(|row| row.role == Role::LiveIn).map(|row| &row.line);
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
        self.rows[node.label].line.id.expect("each label has been given an id")
    }

    fn parent(&self, node: &Node) -> Option<Id> {
        node.parent.map(|parent| self.id(&self.nodes[parent]))
    }

    fn block_lines(&self, block: &Node) -> Vec<Line> {
        let indent = self.rows[block.label].line.indent + 2;
        self.recipes(block).map(|row| Line { indent: row.line.indent - indent, ..row.line.clone() }).collect()
    }

    /// For each block the blocks that it goes to, in the order of its branch.
    fn targets(&self) -> Vec<Vec<usize>> {
        // The first and the last block of each node. A region that was cut off has none.
        let mut ends = vec![None; self.nodes.len()];
        for (block, _) in self.nodes.iter().enumerate().filter(|(_, node)| node.region.is_none()) {
            for node in std::iter::successors(Some(block), |&node| self.nodes[node].parent) {
                ends[node] = Some((ends[node].map_or(block, |(first, _)| first), block));
            }
        }
        let mut targets = vec![Vec::new(); self.nodes.len()];
        for (node, &own) in self.nodes.iter().zip(&ends) {
            let Some((first, last)) = own else { continue };
            targets[last].extend(node.successors.iter().filter_map(|&successor| Some(ends[successor]?.0)));
            if node.region == Some(RegionKind::Loop) {
                let branch = self.terminator(&self.nodes[last]).map(Line::to_string).unwrap_or_default();
                let position = if branch.ends_with("(repeats if true)") { 0 } else { targets[last].len() };
                targets[last].insert(position, first);
            }
        }
        targets
    }

    fn terminator(&self, block: &Node) -> Option<&Line> {
        let is_branch = |word: &str| matches!(word, "switch" | "BRANCH-ON-MASK") || word.starts_with("branch-on-");
        self.recipes(block).last().map(|row| &row.line).filter(|line| is_branch(recipe::operation(line)))
    }

    fn branch_labels(&self, block: &Node, targets: usize) -> Vec<String> {
        match self.terminator(block) {
            Some(switch) if recipe::operation(switch) == "switch" => {
                let cases = recipe::operands(switch)
                    .skip(1)
                    .map(|case| case.text.trim_start_matches("ir<").trim_end_matches('>'));
                std::iter::once("default").chain(cases).map(String::from).collect()
            }
            Some(_) if targets == 2 => vec![target_label(0), target_label(1)],
            _ => Vec::new(),
        }
    }

    /// The mask on which a replicate region goes on to its first successor.
    fn lane_test(&self, block: &Node) -> Option<MaskLabel> {
        let branch = self.terminator(block).filter(|line| recipe::operation(line) == "BRANCH-ON-MASK")?;
        let mask = recipe::operands(branch).next()?;
        Some(MaskLabel { value: Some(mask.id?), text: mask.text.clone(), is_new: false })
    }
}

fn on_cycles(targets: &[Vec<usize>]) -> Vec<bool> {
    let edges = (0..).zip(targets).flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to as u32)));
    let mut on_cycle = targets.iter().enumerate().map(|(block, targets)| targets.contains(&block)).collect_vec();
    for cycle in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).iter().filter(|component| component.len() > 1) {
        cycle.iter().for_each(|block| on_cycle[block.index()] = true);
    }
    on_cycle
}
