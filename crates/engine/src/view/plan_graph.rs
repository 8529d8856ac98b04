//! A plan as linked lines and as a graph.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entities::Naming;
use super::graph::{def_uses, edges_from, target_label};
use super::notation::{SourcePlan, Voice};
use crate::Id;
use crate::data::{Block, Edge, Graph, Line, MaskLabel, Region, RegionKind, Token, TokenKind};
use crate::ir::{Function, Op};
use crate::vplan::print::{self, Names, Piece, Row};
use crate::vplan::{self, BlockId, Kind, Plan, RegionId, ValueId};

pub struct PlanLines<'a> {
    pub plan: &'a Plan,
    pub function: &'a Function,
    names: Names<'a>,
    /// In the source notation.
    pub source: Option<SourcePlan<'a>>,
}

impl<'a> PlanLines<'a> {
    /// With a voice, they are in the source notation.
    pub fn new(plan: &'a Plan, function: &'a Function, voice: Option<&'a Voice<'a>>) -> Self {
        Self {
            plan,
            function,
            names: Names::new(plan, function),
            source: voice.map(|voice| SourcePlan::new(plan, voice)),
        }
    }

    /// `graph` is what [`Self::graph`] gives.
    pub fn listing(&self, graph: &Graph) -> Vec<Line> {
        match self.source {
            Some(_) => graph.source_listing(),
            None => self.lines(print::listing(self.plan, self.function)),
        }
    }

    pub fn value_name(&self, value: ValueId) -> Naming {
        Naming::new(
            self.names.value(value),
            self.source.as_ref().map(|it| it.name(value)),
        )
    }

    pub fn block_name(&self, block: BlockId) -> Naming {
        Naming::new(
            self.names.block(block),
            self.source.as_ref().map(|it| it.block_title(block)),
        )
    }

    pub fn region_name(&self, region: RegionId) -> Naming {
        Naming::new(
            self.plan[region].name.to_string(),
            self.source.as_ref().map(|it| it.region_title(region)),
        )
    }

    /// The first line of a recipe, or that of a live-in.
    pub fn recipe(&self, value: ValueId) -> Line {
        if let Some(source) = &self.source {
            return source.line(value);
        }
        Line {
            indent: 0,
            ..self
                .lines(print::recipe_rows(self.plan, self.function, value))
                .swap_remove(0)
        }
    }

    pub fn graph(&self) -> Graph {
        let plan = self.plan;
        let masks = ShownMasks::new(plan);
        let in_loop: FxHashSet<_> = plan.loop_blocks().into_iter().collect();
        let positions: FxHashMap<_, _> = plan.blocks().zip(0..).collect();
        let block = |block: BlockId| Block {
            id: block.into(),
            name: self.block_name(block).name,
            region: plan[block].region.map(Id::from),
            lines: match &self.source {
                Some(source) => source.lines(block),
                None => self.lines(print::block_rows(plan, self.function, block)),
            },
            mask: masks.block(block).map(|mask| self.mask_label(mask, true)),
            in_loop: in_loop.contains(&block),
            change: None,
            is_pending: false,
        };
        let edges = |from: BlockId| {
            let finish = |to, edge| Edge {
                mask: masks.edge(from, to).map(|mask| {
                    let is_beside = [from, to]
                        .into_iter()
                        .any(|end| masks.block(end) == Some(mask));
                    self.mask_label(mask, !is_beside)
                }),
                is_backedge: positions.get(&to) <= positions.get(&from),
                ..edge
            };
            edges_from(
                from,
                &plan[from].successors,
                |index| self.branch_label(from, index),
                finish,
            )
        };
        let blocks = plan.blocks().map(block).collect_vec();
        Graph {
            title: match &self.source {
                Some(source) => source.title(),
                None => format!("VPlan for VF={{{}}},UF={{{}}}", plan.vf, plan.uf),
            },
            live_ins: self.live_ins(),
            regions: plan
                .regions()
                .into_iter()
                .map(|region| self.region(region))
                .collect(),
            edges: plan.blocks().flat_map(edges).collect(),
            uses: def_uses(&blocks),
            blocks,
            dependences: Vec::new(),
        }
    }

    fn lines(&self, rows: Vec<Row>) -> Vec<Line> {
        let line = |row: Row| {
            let tokens = row.pieces.iter().map(|piece| self.token(piece)).collect();
            Line {
                indent: row.indent,
                ..Line::new(row.subject.map(Id::from), tokens)
            }
        };
        rows.into_iter().map(line).collect()
    }

    fn token(&self, piece: &Piece) -> Token {
        let (kind, id) = match *piece {
            Piece::Text(_) => (TokenKind::Text, None),
            Piece::Recipe(_) => (TokenKind::Recipe, None),
            Piece::Opcode(_) => (TokenKind::Opcode, None),
            Piece::Def(value) => (TokenKind::Def, Some(value.into())),
            Piece::Use(value) if self.is_constant(value) => (TokenKind::Constant, None),
            Piece::Use(value) => (TokenKind::Use, Some(value.into())),
            Piece::Block(block) => (TokenKind::Label, Some(block.into())),
            Piece::Region(region) => (TokenKind::Label, Some(region.into())),
        };
        Token {
            kind,
            text: self.names.piece(piece),
            id,
        }
    }

    fn is_constant(&self, value: ValueId) -> bool {
        self.plan
            .ir_value(value)
            .is_some_and(|value| value.as_const().is_some())
    }

    /// Those that LLVM lists, and then the function's other values.
    fn live_ins(&self) -> Vec<Line> {
        if let Some(source) = &self.source {
            return source.live_ins();
        }
        let is_used =
            |&value: &ValueId| !self.plan.users(value).is_empty() && !self.is_constant(value);
        let others = self
            .plan
            .live_ins()
            .filter(is_used)
            .map(|value| self.recipe(value));
        self.lines(print::live_in_rows(self.plan))
            .into_iter()
            .chain(others)
            .unique_by(|line| line.id)
            .collect()
    }

    fn region(&self, id: RegionId) -> Region {
        let region = &self.plan[id];
        let kind = match region.kind {
            vplan::RegionKind::Loop => RegionKind::Loop,
            vplan::RegionKind::Replicate => RegionKind::Replicate,
        };
        Region {
            id: id.into(),
            name: region.name.to_string(),
            title: match &self.source {
                Some(source) => source.region_title(id),
                None => format!("{} {}", kind.prefix(), region.name),
            },
            kind,
            parent: region.parent.map(Id::from),
            change: None,
        }
    }

    fn branch_label(&self, block: BlockId, index: usize) -> Option<String> {
        if let Some(source) = &self.source {
            return source.edge_label(block, index);
        }
        let terminator = self
            .plan
            .terminator(block)
            .map(|terminator| &self.plan[terminator]);
        match terminator.filter(|terminator| terminator.op() == Some(&Op::Switch)) {
            Some(_) if index == 0 => Some("default".to_owned()),
            Some(switch) => Some(
                self.function
                    .operand(self.plan.ir_value(*switch.operands.get(index)?)?)
                    .to_string(),
            ),
            None => (terminator.is_some() && self.plan[block].successors.len() == 2)
                .then(|| target_label(index)),
        }
    }

    /// An edge needs no formula if a block at its end shows it.
    fn mask_label(&self, mask: Option<ValueId>, with_formula: bool) -> MaskLabel {
        let text = match (mask, &self.source) {
            (None, None) => "all true".to_owned(),
            (None, Some(_)) => "all lanes".to_owned(),
            (Some(mask), None) => self.names.value(mask),
            (Some(mask), Some(source)) if with_formula => source.mask_label(mask),
            (Some(mask), Some(source)) => source.name(mask),
        };
        MaskLabel {
            value: mask.map(Id::from),
            text,
            is_new: false,
        }
    }
}

/// The plan's notes of masks, for as long as they describe its CFG. An inner `None` is all true.
struct ShownMasks<'a> {
    plan: &'a Plan,
    /// No block has been merged into another, which would then hold recipes of both.
    has_blocks: bool,
    /// The plan has not been linearized.
    has_edges: bool,
}

impl<'a> ShownMasks<'a> {
    fn new(plan: &'a Plan) -> Self {
        let blocks: FxHashSet<_> = plan.blocks().collect();
        let edges: FxHashSet<_> = plan
            .blocks()
            .flat_map(|from| plan[from].successors.iter().map(move |&to| (from, to)))
            .collect();
        Self {
            plan,
            has_blocks: plan
                .masks
                .block_in
                .keys()
                .all(|block| blocks.contains(block)),
            has_edges: plan.masks.edge.keys().all(|edge| edges.contains(edge)),
        }
    }

    fn block(&self, block: BlockId) -> Option<Option<ValueId>> {
        let masks = &self.plan.masks;
        match (
            masks.block_in.get(&block).filter(|_| self.has_blocks),
            self.plan[block].predecessors.as_slice(),
        ) {
            (Some(&note), _) => self.current(note),
            (None, _) if block == self.plan.header => self.current(Some(masks.header?)),
            (None, &[from]) => self.lane_test(from, block).map(Some),
            (None, _) => None,
        }
    }

    fn edge(&self, from: BlockId, to: BlockId) -> Option<Option<ValueId>> {
        match self
            .plan
            .masks
            .edge
            .get(&(from, to))
            .filter(|_| self.has_edges)
        {
            Some(&note) => self.current(note),
            None => self.lane_test(from, to).map(Some),
        }
    }

    /// The mask on which a replicate region takes this edge.
    fn lane_test(&self, from: BlockId, to: BlockId) -> Option<ValueId> {
        let branch = &self.plan[self.plan.terminator(from)?];
        (branch.kind == Kind::BranchOnMask && self.plan[from].successors[0] == to)
            .then(|| branch.operands[0])
    }

    fn current(&self, note: Option<ValueId>) -> Option<Option<ValueId>> {
        note.map_or(Some(None), |mask| self.plan.current(mask).map(Some))
    }
}
