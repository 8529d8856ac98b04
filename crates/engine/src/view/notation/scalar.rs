//! The scalar loop in the source notation.

use rustc_hash::FxHashMap;

use super::blocks::Titles;
use super::names::Names;
use super::outline::{Node, Outline, Sharing, Shown};
use super::statements::{
    self, Arrival, Fork, as_name, assignment, definition, keyword, label, line,
};
use crate::Id;
use crate::data::{Folded, Line};
use crate::ir::{BlockId, Cfg, InstId, Op, Value};
use crate::order::Ordered;
use crate::source::{Phrase, Term, Words};
use crate::view::ids;
use crate::vplan::{Form, Nature};

pub struct SourceLoop<'a> {
    words: &'a Words<'a>,
    cfg: Cfg,
    outline: Outline,
    names: Names,
    titles: FxHashMap<BlockId, String>,
}

impl<'a> SourceLoop<'a> {
    /// `blocks` are those on show. A load that `is_pinned` keeps a line of its own.
    pub fn new(
        words: &'a Words<'a>,
        blocks: &[BlockId],
        is_pinned: impl Fn(InstId) -> bool,
    ) -> Self {
        let function = words.function;
        let cfg = Cfg::new(function);
        let mut nodes = Vec::new();
        let mut starts = FxHashMap::default();
        let mut loops = Vec::new();
        for &block in blocks.iter().ordered_by_key(|&&block| cfg.rank(block)) {
            starts.insert(block, nodes.len());
            nodes.extend(function[block].insts.iter().map(|&id| {
                let inst = &function[id];
                let variable = words.variable(&Value::Inst(id)).map(str::to_owned);
                Node {
                    id: id.into(),
                    block: block.into(),
                    nature: match Nature::of_operation(&inst.op, &inst.ty) {
                        Nature::Load if is_pinned(id) => Nature::NotableLoad,
                        nature => nature,
                    },
                    uses: inst.operands.iter().filter_map(ids::of_value).collect(),
                    form: Form::Plain,
                    mask: None,
                    name: variable.or_else(|| words.temporary(id)),
                    sharing: Sharing::Never,
                    source: Some(id),
                }
            }));
            let headers = function
                .successors(block)
                .iter()
                .filter_map(|to| starts.get(to));
            loops.extend(headers.map(|&first| (first, nodes.len() - 1)));
        }
        let outline = Outline::new(nodes, &loops, words);
        let mut distinct = Titles::default();
        let title = |&block: &BlockId| (block, distinct.distinct(words.block(block).to_string()));
        Self {
            titles: blocks.iter().map(title).collect(),
            names: Names::new(&outline, words),
            words,
            cfg,
            outline,
        }
    }

    pub fn title(&self, block: BlockId) -> String {
        self.titles
            .get(&block)
            .cloned()
            .unwrap_or_else(|| self.words.block(block).to_string())
    }

    pub fn lines(&self, block: BlockId) -> Vec<Line> {
        let function = self.words.function;
        let has_line = |&&inst: &&InstId| {
            function[inst].op != Op::Br && self.outline.shown(inst.into()) != Some(Shown::Folded)
        };
        function[block]
            .insts
            .iter()
            .filter(has_line)
            .map(|&inst| self.line(inst))
            .collect()
    }

    pub fn folded(&self) -> impl Iterator<Item = (Id, Folded)> {
        self.outline.hosts().into_iter().filter_map(|(id, hosts)| {
            let line = self.line(self.outline.nodes[self.outline.positions[&id]].source?);
            Some((id, Folded { line, hosts }))
        })
    }

    /// What a sentence calls it.
    pub fn name(&self, id: InstId) -> String {
        let inst = &self.words.function[id];
        match (&inst.op, self.outline.shown(id.into())) {
            (Op::Store(_), _) => format!("store to {}", self.words.spell(&self.operation(id))),
            (Op::Load(_), Some(Shown::Named)) | (_, Some(Shown::Statement)) => {
                self.line(id).to_string()
            }
            _ => self.words.spell(&self.term(&Value::Inst(id))).to_string(),
        }
    }

    pub fn edge_label(&self, from: BlockId, target: usize) -> Option<String> {
        let branch = &self.words.function[self.words.function.terminator(from)];
        match branch.op {
            Op::CondBr => Some(self.fork(from).label(target)),
            Op::Switch if target == 0 => Some("default".to_owned()),
            Op::Switch => Some(self.words.value(&branch.operands[target])),
            _ => None,
        }
    }

    pub fn line(&self, id: InstId) -> Line {
        let words = self.words;
        let inst = &words.function[id];
        let operand = |position: usize| self.term(&inst.operands[position]);
        let phrase = match &inst.op {
            Op::Phi => self.phi(id),
            Op::Br => keyword("go on"),
            Op::CondBr => self
                .fork(self.cfg.block_of(id))
                .statement(words, &operand(0)),
            Op::Switch => statements::switch(words.spell(&operand(0))),
            Op::Ret if inst.operands.is_empty() => keyword("return"),
            Op::Ret => keyword("return").text(" ").then(words.spell(&operand(0))),
            Op::Unreachable => keyword("never reached"),
            Op::Store(_) => {
                let store = self.operation(id);
                words
                    .spell(&store)
                    .text(" = ")
                    .then(words.spell_assigned(&operand(0), &store))
            }
            _ => words.spell(&self.operation(id)),
        };
        let id = id.into();
        match (self.outline.shown(id), self.names.get(id)) {
            (Some(Shown::AsCell), _) => line(id, definition("load", id).text(" ").then(phrase)),
            (_, Some(name)) if inst.is_phi() && phrase.to_string() == name => {
                line(id, keyword("go on with").text(" ").then(phrase))
            }
            (_, Some(name)) => line(id, assignment(name, id, phrase)),
            _ => line(id, phrase),
        }
    }

    fn phi(&self, id: InstId) -> Phrase {
        let phi = &self.words.function[id];
        let own = self.words.term(&Value::Inst(id));
        let arrival = |(value, &from): (&Value, &BlockId)| Arrival {
            value: self.words.spell_assigned(&self.term(value), &own),
            from: label(&self.title(from), from.into()),
            is_backedge: self.is_backedge(from, self.cfg.block_of(id)),
        };
        statements::phi(phi.operands.iter().zip(&phi.blocks).map(arrival).collect())
    }

    fn is_backedge(&self, from: BlockId, to: BlockId) -> bool {
        self.cfg.rank(to) <= self.cfg.rank(from)
    }

    fn fork(&self, from: BlockId) -> Fork {
        let targets = self.words.function.successors(from);
        let backedge = targets.iter().position(|&to| self.is_backedge(from, to));
        Fork::new(
            backedge,
            [0, 1].map(|it| Some(self.words.block(targets[it]))),
        )
    }

    fn term(&self, value: &Value) -> Term {
        let shown = value
            .as_inst()
            .and_then(|inst| Some((inst, self.outline.shown(inst.into())?)));
        let phrase = match shown {
            None => return self.names.outside(self.words, value, None),
            Some((inst, Shown::Folded)) => return self.operation(inst),
            Some((inst, Shown::AsCell)) => {
                as_name(&self.words.spell(&self.operation(inst)), inst.into())
            }
            Some((inst, Shown::Named | Shown::Statement)) => Phrase::name(
                self.names.get(inst.into()).unwrap_or("…"),
                Some(inst.into()),
            ),
        };
        self.words.standing_for(
            Term::said(phrase, self.words.function.type_of(value)),
            value,
        )
    }

    fn operation(&self, id: InstId) -> Term {
        let inst = &self.words.function[id];
        let operands = inst
            .operands
            .iter()
            .map(|operand| self.term(operand))
            .collect();
        self.words.standing_for(
            Term::apply(inst.op.clone(), inst.flags, &inst.ty, operands),
            &Value::Inst(id),
        )
    }
}
