//! Clears away what an edit has left over.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::fold::fold;
use super::{Substitution, Surgeon};
use crate::ir::{BlockId, Cfg, InstId, Op, Value};

impl Surgeon {
    /// Puts in the results that are plain to see, and the values of phis that have only one. `blocks` come each after
    /// its predecessors.
    pub fn simplify(&mut self, blocks: &[BlockId]) {
        let mut simpler = Substitution::default();
        for id in self.insts(blocks) {
            let mut inst = self.function[id].clone();
            for operand in &mut inst.operands {
                if let Some(value) = operand.as_inst().and_then(|used| simpler.get(&used)) {
                    *operand = value.clone();
                }
            }
            let only = inst.operands.iter().exactly_one().ok().cloned();
            simpler.extend(
                only.filter(|_| inst.is_phi())
                    .or(fold(&inst))
                    .map(|it| (id, it)),
            );
        }
        self.replace(simpler);
        self.remove_unused(blocks);
    }

    /// Only stores and terminators have effects in a loop that may be reshaped.
    pub fn remove_unused(&mut self, blocks: &[BlockId]) {
        let function = &self.function;
        let own: FxHashSet<_> = self.insts(blocks).into_iter().collect();
        let is_root = |inst: &InstId| {
            let op = &function[*inst].op;
            !own.contains(inst) || op.is_terminator() || matches!(op, Op::Store(_))
        };
        let mut pending = self.insts(&function.layout);
        pending.retain(is_root);
        let mut needed = FxHashSet::default();
        while let Some(inst) = pending.pop() {
            if needed.insert(inst) {
                pending.extend(function[inst].operands.iter().filter_map(Value::as_inst));
            }
        }
        self.retain(blocks, |inst| needed.contains(&inst));
    }

    /// The debug records of what goes pass to the next instruction that stays and is no phi.
    pub fn retain(&mut self, blocks: &[BlockId], stays: impl Fn(InstId) -> bool) {
        for &block in blocks {
            let mut orphans = thin_vec::ThinVec::new();
            for id in self.function[block].insts.clone() {
                let inst = &mut self.function[id];
                orphans.append(&mut inst.debug_records);
                if stays(id) && !inst.is_phi() {
                    std::mem::swap(&mut orphans, &mut inst.debug_records);
                }
            }
            self.function[block].insts.retain(|&inst| stays(inst));
        }
    }

    /// Joins each of these blocks to the one before it, if that leads nowhere else and is one of them too.
    pub fn merge_blocks(&mut self, blocks: &[BlockId]) {
        let cfg = Cfg::new(&self.function);
        let mut gone = FxHashSet::default();
        for &block in blocks {
            while !gone.contains(&block)
                && let [next] = *self.function.successors(block)
                && self.function[self.function.terminator(block)].op == Op::Br
                && blocks.contains(&next)
                && cfg.predecessors(next).len() == 1
                && self.phis(next).is_empty()
            {
                let jump = self.function.terminator(block);
                let moved = std::mem::take(&mut self.function[next].insts);
                self.function[block].insts.extend(moved);
                self.retain(&[block], |inst| inst != jump);
                for successor in self.function.successors(block).to_vec() {
                    self.arrive_from(successor, next, block);
                }
                gone.insert(next);
            }
        }
        self.remove_blocks(|block| gone.contains(&block));
    }

    pub fn remove_blocks(&mut self, is_gone: impl Fn(BlockId) -> bool) {
        self.function.layout.retain(|&block| !is_gone(block));
    }
}
