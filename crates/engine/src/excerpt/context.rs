//! Chooses what an excerpt keeps of the code before its loop.

use std::collections::VecDeque;
use std::iter::successors;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Excerpts;
use crate::ir::{BlockId, InstId, Op, Value};
use crate::order::{Order, Ordered};

/// As many dominators as the analyses look at for guards and assumptions.
const NEAR_DOMINATORS: usize = 32;
/// How many instructions are kept beyond one for each that the loop has.
const SPARE_INSTRUCTIONS: usize = 256;
/// How many steps are taken to find the object that a phi points into.
const STEPS_TO_OBJECT: usize = 64;

/// What stands for an instruction in the excerpt.
#[derive(Clone)]
pub(super) enum Stand {
    Itself,
    Unknown,
    /// A pointer to somewhere in this object.
    Into(Value),
}

pub(super) struct Context {
    /// From the entry to the preheader. Each dominates the next.
    pub blocks: Vec<BlockId>,
    /// Those of them whose branch is kept. The next block has no other predecessor.
    pub guards: FxHashSet<BlockId>,
    /// For a block, in order, without its terminator.
    pub insts: FxHashMap<BlockId, Vec<(InstId, Stand)>>,
}

impl Excerpts {
    /// `own` are the instructions of the loop, and the phis of its exits.
    pub(super) fn context(&self, preheader: BlockId, own: &[InstId]) -> Context {
        let function = &self.function;
        let mut blocks = vec![function.entry(), preheader];
        let mut guards = FxHashSet::default();
        let operands = |inst: InstId| function[inst].operands.iter().filter_map(Value::as_inst);
        let mut pending: VecDeque<_> = own.iter().copied().flat_map(operands).collect();
        let dominators = successors(Some(preheader), |&block| self.dominators.idom(block));
        for block in dominators.take(NEAR_DOMINATORS) {
            if self.owners[block].is_some() {
                continue;
            }
            let is_assumption = |&&inst: &&InstId| {
                (function[inst].op.intrinsic()).is_some_and(|it| it.name == "assume")
            };
            pending.extend(function[block].insts.iter().filter(is_assumption));
            if let [from] = *self.cfg.predecessors(block)
                && let branch = function.terminator(from)
                && self.owners[from].is_none()
                && function[branch].op == Op::CondBr
                && function[branch].blocks[0] != function[branch].blocks[1]
            {
                guards.insert(from);
                blocks.extend([from, block]);
                pending.extend(operands(branch));
            }
        }

        let mut seen: FxHashSet<_> = own.iter().copied().collect();
        let mut room = own.len() + SPARE_INSTRUCTIONS;
        let mut insts = FxHashMap::<_, Vec<_>>::default();
        while let Some(inst) = pending.pop_front() {
            if !seen.insert(inst) {
                continue;
            }
            let stand = match &function[inst].op {
                Op::Phi if room > 0 => self.sole_object(inst).map_or(Stand::Unknown, Stand::Into),
                Op::Phi | Op::Opaque(_) => Stand::Unknown,
                _ if room == 0 => Stand::Unknown,
                _ => Stand::Itself,
            };
            match &stand {
                Stand::Itself => pending.extend(operands(inst)),
                Stand::Into(object) => pending.extend(object.as_inst()),
                Stand::Unknown => {}
            }
            room = room.saturating_sub(1);
            // An assumption that there is no room for is only not made.
            if function[inst].name.is_some() || matches!(stand, Stand::Itself) {
                let home = insts.entry(self.cfg.block_of(inst)).or_default();
                home.push((inst, stand));
            }
        }
        for (&block, kept) in &mut insts {
            blocks.push(block);
            kept.order_by_key(|&(inst, _)| self.positions[inst]);
        }
        let blocks = blocks.into_iter().ordered_by_key(|&it| self.cfg.rank(it));
        Context {
            blocks: blocks.dedup().collect(),
            guards,
            insts,
        }
    }

    /// The one pointer, there before the phi's block, that all its inputs are offsets from.
    fn sole_object(&self, phi: InstId) -> Option<Value> {
        let function = &self.function;
        let mut seen = FxHashSet::default();
        let mut pending = function[phi].operands.iter().collect_vec();
        let mut objects = Vec::new();
        while let Some(pointer) = pending.pop() {
            if !function[phi].ty.is_ptr() || seen.len() > STEPS_TO_OBJECT {
                return None;
            }
            let inst = pointer.as_inst().map(|id| &function[id]);
            match inst.map(|it| (&it.op, it.operands.as_slice())) {
                _ if !seen.insert(pointer) => {}
                Some((Op::Gep(_), [base, ..])) => pending.push(base),
                Some((Op::Phi, inputs) | (Op::Select, [_, inputs @ ..])) => pending.extend(inputs),
                _ => objects.push(pointer),
            }
        }
        let object = objects.into_iter().exactly_one().ok()?;
        let join = self.cfg.block_of(phi);
        let is_there_before = |id| {
            let home = self.cfg.block_of(id);
            home != join && self.owners[home].is_none() && self.dominators.dominates(home, join)
        };
        (object.as_inst().is_none_or(is_there_before)).then(|| object.clone())
    }
}
