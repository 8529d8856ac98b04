//! A graph as text.

use rustc_hash::FxHashMap;

use super::statements::{keyword, label, line};
use crate::Id;
use crate::data::{Edge, Graph, Line, Region};
use crate::source::Phrase;

impl Graph {
    /// Its blocks inside their regions. A way on is said unless it only leads to the next block.
    pub(in crate::view) fn source_listing(&self) -> Vec<Line> {
        let regions: FxHashMap<_, _> = self
            .regions
            .iter()
            .map(|region| (region.id, region))
            .collect();
        let titles: FxHashMap<_, _> = self
            .blocks
            .iter()
            .map(|block| (block.id, &block.name))
            .collect();
        let mut edges = FxHashMap::<_, Vec<_>>::default();
        self.edges
            .iter()
            .for_each(|edge| edges.entry(edge.from).or_default().push(edge));

        let mut lines = vec![Line::new(None, Phrase::plain(&self.title).tokens)];
        lines.extend(
            self.live_ins
                .iter()
                .filter(|it| it.tokens.len() > 1)
                .map(|it| indented(it.clone(), 1)),
        );
        let mut open: Vec<&Region> = Vec::new();
        for (position, block) in self.blocks.iter().enumerate() {
            let parent = |region: &&Region| regions.get(&region.parent?).copied();
            let mut around: Vec<_> = std::iter::successors(
                block.region.and_then(|it| regions.get(&it).copied()),
                parent,
            )
            .collect();
            around.reverse();
            let shared = open
                .iter()
                .zip(&around)
                .take_while(|(a, b)| a.id == b.id)
                .count();
            lines.extend((shared..open.len()).rev().map(closing));
            lines.push(Line::default());
            for (depth, region) in around.iter().enumerate().skip(shared) {
                lines.push(indented(
                    line(region.id, label(&region.title, region.id).text(" {")),
                    depth,
                ));
            }
            open = around;
            lines.push(indented(
                line(block.id, label(&block.name, block.id).text(":")),
                open.len(),
            ));
            lines.extend(
                block
                    .lines
                    .iter()
                    .map(|it| indented(it.clone(), open.len() + 1)),
            );
            let next = self.blocks.get(position + 1).map(|next| next.id);
            let ways = edges.remove(&block.id).unwrap_or_default();
            if !matches!(ways[..], [only] if Some(only.to) == next) {
                lines.extend(
                    ways.iter()
                        .map(|edge| indented(way(edge, &titles), open.len() + 1)),
                );
            }
        }
        lines.extend((0..open.len()).rev().map(closing));
        lines
    }
}

fn way(edge: &Edge, titles: &FxHashMap<Id, &String>) -> Line {
    let condition = edge
        .label
        .as_ref()
        .map(|label| Phrase::plain(format!("  {label}: ")));
    let target = label(titles.get(&edge.to).map_or("", |it| it), edge.to);
    Line::new(
        None,
        condition
            .unwrap_or_default()
            .then(keyword("go to"))
            .text(" ")
            .then(target)
            .tokens,
    )
}

fn closing(depth: usize) -> Line {
    indented(Line::new(None, Phrase::plain("}").tokens), depth)
}

fn indented(line: Line, depth: usize) -> Line {
    Line {
        indent: 2 * depth as u32,
        ..line
    }
}
