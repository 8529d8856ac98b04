//! Copies of a loop, of one of its iterations, and of what one value is computed from.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Substitution, Surgeon};
use crate::analysis::CanonicalLoop;
use crate::ir::{BlockId, Inst, InstId, Value};

/// Where the parts of a loop are in a copy of it. What was not copied stands for itself.
#[derive(Default)]
pub struct Copy {
    blocks: FxHashMap<BlockId, BlockId>,
    values: Substitution,
}

impl Copy {
    pub fn block(&self, block: BlockId) -> BlockId {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    pub fn blocks(&self, blocks: &[BlockId]) -> Vec<BlockId> {
        blocks.iter().map(|&block| self.block(block)).collect()
    }

    pub fn value(&self, value: &Value) -> Value {
        let copied = value.as_inst().and_then(|inst| self.values.get(&inst));
        copied.unwrap_or(value).clone()
    }

    pub fn inst(&self, inst: InstId) -> InstId {
        self.value(&Value::Inst(inst)).as_inst().unwrap_or(inst)
    }
}

impl Surgeon {
    /// A second loop, printed before `next`. Nothing leads to it yet, and its exits' phis do not know of it.
    pub fn copy_loop(&mut self, shape: &CanonicalLoop, suffix: &str, next: BlockId) -> Copy {
        self.copy_blocks(&shape.blocks, suffix, next, Substitution::default())
    }

    /// The instructions in `given` are not copied.
    fn copy_blocks(
        &mut self,
        blocks: &[BlockId],
        suffix: &str,
        next: BlockId,
        given: Substitution,
    ) -> Copy {
        let mut copy = Copy {
            values: given,
            ..Copy::default()
        };
        for &block in blocks {
            let mut insts = Vec::new();
            for id in self.function[block].insts.clone() {
                if let Entry::Vacant(place) = copy.values.entry(id) {
                    let mut inst = self.function[id].clone();
                    inst.name = inst.name.map(|name| self.name_after(&name, suffix));
                    let twin = self.function.insts.push(inst);
                    place.insert(Value::Inst(twin));
                    insts.push(twin);
                }
            }
            let name = self.name_after(&self.function[block].name.clone(), suffix);
            let twin = self.place_block(name, insts, self.function[block].span, next);
            copy.blocks.insert(block, twin);
        }
        let twins = copy.blocks(blocks);
        self.substitute(&twins, &copy.values);
        self.rename_in_records(&twins, &copy.values);
        for inst in self.insts(&twins) {
            for block in &mut self.function[inst].blocks {
                *block = copy.block(*block);
            }
        }
        copy
    }

    /// Gives the phis of the loop's exits their values for the edges from a copy of it.
    pub fn join_exits(&mut self, shape: &CanonicalLoop, copy: &Copy) {
        for exit in shape.exits.iter().map(|exit| exit.to).unique() {
            for phi in self.phis(exit) {
                let Inst {
                    operands, blocks, ..
                } = self.function[phi].clone();
                for (value, from) in operands.iter().zip(blocks) {
                    if copy.block(from) != from {
                        self.function[phi].operands.push(copy.value(value));
                        self.function[phi].blocks.push(copy.block(from));
                    }
                }
            }
        }
    }

    /// Runs the loop's first iteration before it, between `entry` and the block that this gives, which the loop is then
    /// entered from. Unless it `may_be_last`, the loop's only exit is at its latch and is not taken.
    pub fn peel(&mut self, shape: &CanonicalLoop, entry: BlockId, may_be_last: bool) -> BlockId {
        let header = shape.header;
        let phis = self.phis(header);
        let starts = phis.iter().map(|&phi| (phi, self.incoming(phi, entry)));
        let copy = self.copy_blocks(&shape.blocks, "once", header, starts.collect());
        let latch = copy.block(shape.latch);
        let rest = self.add_block("rest", header, header);
        self.redirect(entry, header, copy.block(header));
        if may_be_last {
            self.redirect(latch, copy.block(header), rest);
            let branch = self.terminator_mut(latch);
            branch.attachments.retain(|it| &*it.kind != "llvm.loop");
            self.join_exits(shape, &copy);
        } else {
            self.jump(latch, rest);
        }
        self.arrive_from(header, entry, rest);
        for phi in phis {
            let next = copy.value(&self.incoming(phi, shape.latch));
            self.set_incoming(phi, rest, next);
        }
        rest
    }

    /// Computes `value` anew at the end of `block`. The instructions for which `is_elsewhere` holds are computed there
    /// too, or taken from `known`. `None` if one of them is a phi, or is not `harmless`.
    pub fn recompute(
        &mut self,
        block: BlockId,
        value: &Value,
        known: &mut Substitution,
        is_elsewhere: &dyn Fn(InstId) -> bool,
        is_harmless: &dyn Fn(InstId) -> bool,
    ) -> Option<Value> {
        let mut pending = Vec::from_iter(value.as_inst());
        while let Some(&id) = pending.last() {
            if known.contains_key(&id) || !is_elsewhere(id) {
                pending.pop();
                continue;
            }
            let mut inst = self.function[id].clone();
            if inst.is_phi() || !is_harmless(id) {
                return None;
            }
            let mut used = inst.operands.iter().filter_map(Value::as_inst);
            if let Some(missing) = used.find(|&it| is_elsewhere(it) && !known.contains_key(&it)) {
                pending.push(missing);
                continue;
            }
            for operand in &mut inst.operands {
                *operand = look_up(known, operand);
            }
            inst.debug_records.clear();
            let name = inst.name.clone().filter(|name| name.is_plain());
            let made = self.emit(block, inst, name.as_ref().map_or("t", |name| name.as_str()));
            known.insert(id, made);
        }
        Some(look_up(known, value))
    }
}

fn look_up(known: &Substitution, value: &Value) -> Value {
    let found = value.as_inst().and_then(|inst| known.get(&inst));
    found.unwrap_or(value).clone()
}
