//! A part of a function's CFG as a graph.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::graph::{def_uses, edges_from, target_label};
use super::ir_lines::IrLines;
use super::notation::SourceLoop;
use crate::Id;
use crate::analysis::{Loop, find_loops};
use crate::data::{Block, Edge, Graph, Line, Token, TokenKind};
use crate::ir::{BlockId, Function, Op};

/// The blocks of a function that a graph shows.
pub struct Excerpt {
    /// The entry first.
    pub blocks: Vec<BlockId>,
    in_loop: FxHashSet<BlockId>,
    backedges: FxHashSet<(BlockId, BlockId)>,
}

impl Excerpt {
    /// The loop at `header`, the blocks for which `is_wanted` holds, and the neighbours of both.
    pub fn new(function: &Function, header: BlockId, is_wanted: impl Fn(BlockId) -> bool) -> Self {
        let loops = find_loops(function);
        let chosen = loops.iter().filter(|it| it.header == header);
        let in_loop: FxHashSet<_> = chosen.flat_map(|it| &it.blocks).copied().collect();
        let is_inside = |block| in_loop.contains(&block) || is_wanted(block);
        let all = || function.layout.iter().copied();
        let entering = all().filter(|&block| {
            !is_inside(block) && function.successors(block).iter().any(|&to| is_inside(to))
        });
        let inside = || all().filter(|&block| is_inside(block));
        let left_to = inside().flat_map(|block| function.successors(block).iter().copied());
        let blocks = entering.chain(inside()).chain(left_to).unique().collect();
        let backedges = |it: &Loop| {
            let latches = it
                .blocks
                .iter()
                .filter(|&&block| function.successors(block).contains(&it.header));
            latches.map(|&latch| (latch, it.header)).collect_vec()
        };
        Self {
            blocks,
            backedges: loops.iter().flat_map(backedges).collect(),
            in_loop,
        }
    }

    pub fn graph(&self, lines: &IrLines, title: String) -> Graph {
        let function = lines.function;
        let contents = |block: BlockId| {
            let insts = function[block].insts.iter();
            (
                function[block].name.to_string(),
                insts.flat_map(|&inst| lines.brief(inst)).collect(),
            )
        };
        self.graph_of(function, title, contents, |from, index| {
            target_in_llvm(function, from, index)
        })
    }

    pub fn source_graph(&self, function: &Function, source: &SourceLoop, title: String) -> Graph {
        let contents = |block| (source.title(block), source.lines(block));
        self.graph_of(function, title, contents, |from, index| {
            source.edge_label(from, index)
        })
    }

    /// `contents` gives a block's name and its lines, and `label` that of the way to one of its targets.
    fn graph_of(
        &self,
        function: &Function,
        title: String,
        contents: impl Fn(BlockId) -> (String, Vec<Line>),
        label: impl Fn(BlockId, usize) -> Option<String>,
    ) -> Graph {
        let block = |&block: &BlockId| {
            let (name, lines) = contents(block);
            Block {
                id: block.into(),
                name,
                region: None,
                lines,
                mask: None,
                in_loop: self.in_loop.contains(&block),
                change: None,
                is_pending: false,
            }
        };
        let blocks = self.blocks.iter().map(block).collect_vec();
        let shown: FxHashSet<Id> = blocks.iter().map(|block| block.id).collect();
        let edges = self.blocks.iter().flat_map(|&from| {
            let finish = |to, edge| Edge {
                is_backedge: self.backedges.contains(&(from, to)),
                ..edge
            };
            edges_from(
                from,
                function.successors(from),
                |index| label(from, index),
                finish,
            )
        });
        Graph {
            title,
            live_ins: live_ins(&blocks),
            edges: edges.filter(|edge| shown.contains(&edge.to)).collect(),
            uses: def_uses(&blocks),
            blocks,
            ..Graph::default()
        }
    }
}

fn target_in_llvm(function: &Function, from: BlockId, index: usize) -> Option<String> {
    let terminator = &function[function.terminator(from)];
    match terminator.op {
        Op::CondBr => Some(target_label(index)),
        Op::Switch if index == 0 => Some("default".to_owned()),
        Op::Switch => Some(function.operand(&terminator.operands[index]).to_string()),
        _ => None,
    }
}

fn live_ins(blocks: &[Block]) -> Vec<Line> {
    let lines = || blocks.iter().flat_map(|block| &block.lines);
    let defined: FxHashSet<_> = lines().map(|line| line.id).collect();
    let uses = lines()
        .flat_map(|line| &line.tokens)
        .filter(|token| token.kind == TokenKind::Use);
    let outside = uses
        .filter(|token| !defined.contains(&token.id))
        .unique_by(|token| token.id);
    outside
        .map(|token| {
            Line::new(
                token.id,
                vec![Token {
                    kind: TokenKind::Def,
                    ..token.clone()
                }],
            )
        })
        .collect()
}
