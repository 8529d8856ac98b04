//! Lessons name things as the page prints them, since ids change from release to release.

use std::fmt;

use vplan_engine::data::{Block, Change, Graph, MaskLabel, Token, TokenKind};
use vplan_engine::{Frame, Id};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    /// A block, a region, a value, or an operation of the loop.
    Plain(String),
    /// `mask of BLOCK`
    BlockMask(String),
    /// `mask of BLOCK -> BLOCK`
    EdgeMask(String, String),
}

impl Name {
    pub fn parse(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(place) = text.strip_prefix("mask of ") else {
            return Self::Plain(text);
        };
        match place.split_once("->") {
            Some((from, to)) => Self::EdgeMask(from.trim().to_owned(), to.trim().to_owned()),
            None => Self::BlockMask(place.to_owned()),
        }
    }

    /// The first thing in `graph`, one of the frame's, that has this name. A mask that is all true is no thing.
    pub fn find(&self, frame: &Frame, graph: &Graph) -> Option<Id> {
        let Self::Plain(name) = self else {
            return self.mask(graph)?.value;
        };
        let region = || {
            graph
                .regions
                .iter()
                .find(|region| region.name == *name)
                .map(|region| region.id)
        };
        let is_named = |id: &Id| {
            frame
                .entities
                .get(id)
                .is_some_and(|entity| bare(&entity.name) == bare(name))
        };
        let lines = |in_loop| {
            let blocks = graph
                .blocks
                .iter()
                .filter(move |block| block.in_loop == in_loop);
            blocks
                .flat_map(|block| &block.lines)
                .filter(|line| line.change != Some(Change::Removed))
        };
        let value = || {
            lines(true)
                .chain(lines(false))
                .chain(&graph.live_ins)
                .filter_map(|it| it.id)
                .flat_map(|id| [id].into_iter().chain(frame.folded_into(id)))
                .find(is_named)
        };
        let is_operation = |token: &Token| token.kind == TokenKind::Opcode && token.text == *name;
        let operation = || {
            lines(true)
                .find(|line| line.tokens.iter().any(is_operation))?
                .id
        };
        block(graph, name)
            .map(|block| block.id)
            .or_else(region)
            .or_else(value)
            .or_else(operation)
    }

    /// Those of the blocks, their masks and the values in `graph`, as a lesson writes them.
    pub(crate) fn all(frame: &Frame, graph: &Graph) -> impl Iterator<Item = String> {
        let masked = graph.blocks.iter().filter(|block| block.mask.is_some());
        let masks = masked.map(|block| Self::BlockMask(block.name.clone()).to_string());
        let ids = graph
            .blocks
            .iter()
            .flat_map(|block| &block.lines)
            .filter_map(|line| line.id);
        let values = ids.filter_map(|id| Some(bare(&frame.entities.get(&id)?.name).to_owned()));
        graph
            .blocks
            .iter()
            .map(|block| block.name.clone())
            .chain(masks)
            .chain(values)
    }

    pub(crate) fn mask<'a>(&self, graph: &'a Graph) -> Option<&'a MaskLabel> {
        match self {
            Self::Plain(_) => None,
            Self::BlockMask(name) => block(graph, name)?.mask.as_ref(),
            Self::EdgeMask(from, to) => {
                let ends = (block(graph, from)?.id, block(graph, to)?.id);
                graph
                    .edges
                    .iter()
                    .find(|edge| (edge.from, edge.to) == ends)?
                    .mask
                    .as_ref()
            }
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(name) => f.write_str(name),
            Self::BlockMask(block) => write!(f, "mask of {block}"),
            Self::EdgeMask(from, to) => write!(f, "mask of {from} -> {to}"),
        }
    }
}

fn block<'a>(graph: &'a Graph, name: &str) -> Option<&'a Block> {
    graph.blocks.iter().find(|block| block.name == name)
}

/// `%x` for `ir<%x>` and `vp<%x>` too, and `store` for `store to %p`.
fn bare(name: &str) -> &str {
    let name = name.split(" to ").next().unwrap_or(name);
    ["ir<", "vp<"]
        .iter()
        .find_map(|open| name.strip_prefix(open)?.strip_suffix('>'))
        .unwrap_or(name)
}
