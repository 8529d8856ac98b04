//! Loop-closed SSA: a value leaves its loop only through a phi in an exit block.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Editor;
use crate::analysis::{Blocker, Loop};
use crate::ir::{BlockId, Cfg, InstId, Type, Value, side_table};
use crate::order::{Order, Ordered};

struct Use {
    user: InstId,
    operand: usize,
    /// Where the value is needed. For a phi that is the incoming block.
    block: BlockId,
}

impl Editor<'_, '_> {
    /// None of the loops is in another.
    pub(super) fn close_ssa(&mut self, cfg: &Cfg, members: &[&Loop]) -> Result<(), Blocker> {
        let function = &**self.function;
        let mut loop_of_block = side_table::<BlockId, Option<u32>>(function.blocks.len());
        let mut loop_of_inst = side_table::<InstId, Option<u32>>(function.insts.len());
        for (index, member) in (0..).zip(members) {
            for &block in &member.blocks {
                loop_of_block[block] = Some(index);
                for &inst in &function[block].insts {
                    loop_of_inst[inst] = Some(index);
                }
            }
        }
        let mut escaping = BTreeMap::<InstId, Vec<Use>>::new();
        let may_use = |&&block: &&BlockId| members.len() > 1 || loop_of_block[block].is_none();
        for &home in function.layout.iter().filter(may_use) {
            for &user in &function[home].insts {
                for (operand, value) in function[user].operands.iter().enumerate() {
                    let block = if function[user].is_phi() {
                        function[user].blocks[operand]
                    } else {
                        home
                    };
                    let escapes = |&used: &InstId| {
                        loop_of_inst[used].is_some() && loop_of_inst[used] != loop_of_block[block]
                    };
                    if let Some(used) = value.as_inst().filter(escapes) {
                        escaping.entry(used).or_default().push(Use {
                            user,
                            operand,
                            block,
                        });
                    }
                }
            }
        }
        let mut exits = vec![FxHashSet::default(); members.len()];
        for (member, exits) in members
            .iter()
            .zip(&mut exits)
            .filter(|_| !escaping.is_empty())
        {
            let targets = member.blocks.iter().flat_map(|&it| function.successors(it));
            exits.extend(targets.filter(|&&to| loop_of_block[to] != loop_of_block[member.header]));
        }
        for (inst, uses) in escaping {
            if let Type::Other(_) = &self.function[inst].ty {
                return Err(Blocker::TokenUsedAfterLoop(inst));
            }
            let exits = &exits[loop_of_inst[inst].expect("it is in a loop") as usize];
            let homes = reaching_phis(cfg, &uses, exits);
            self.reroute(cfg, inst, &uses, &homes, exits);
        }
        Ok(())
    }

    fn reroute(
        &mut self,
        cfg: &Cfg,
        inst: InstId,
        uses: &[Use],
        homes: &FxHashMap<BlockId, BlockId>,
        exits: &FxHashSet<BlockId>,
    ) {
        let blocks = homes.values().copied().ordered().dedup();
        let phis: BTreeMap<_, _> = blocks
            .map(|block| (block, self.add_phi(block, inst, "lcssa", vec![])))
            .collect();
        let poison = Value::poison(&self.function[inst].ty);
        // Only unreachable blocks have no phi that reaches them.
        let value_in = |block| {
            homes
                .get(&block)
                .map_or_else(|| poison.clone(), |home| Value::Inst(phis[home]))
        };
        for (&block, &phi) in &phis {
            let is_exit = exits.contains(&block);
            for &from in cfg.predecessors(block) {
                for _ in 0..self
                    .function
                    .successors(from)
                    .iter()
                    .filter(|&&to| to == block)
                    .count()
                {
                    self.function.to_mut()[phi].operands.push(if is_exit {
                        Value::Inst(inst)
                    } else {
                        value_in(from)
                    });
                    self.function.to_mut()[phi].blocks.push(from);
                }
            }
            if is_exit {
                let [value, phi] =
                    [inst, phi].map(|inst| self.function.operand(&Value::Inst(inst)).to_string());
                (self.note)(format!(
                    "{value} is used after the loop, so it now leaves through the phi {phi}."
                ));
            }
        }
        for place in uses {
            self.function.to_mut()[place.user].operands[place.operand] = value_in(place.block);
        }
    }
}

/// For each block between the exits and the uses, the block whose phi holds the value there: an exit, or a block
/// where the paths from several exits meet.
fn reaching_phis(
    cfg: &Cfg,
    uses: &[Use],
    exits: &FxHashSet<BlockId>,
) -> FxHashMap<BlockId, BlockId> {
    let mut homes = FxHashMap::default();
    let mut between = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = uses.iter().map(|place| place.block).collect_vec();
    while let Some(block) = pending.pop() {
        if !cfg.is_reachable(block) || !seen.insert(block) {
            continue;
        }
        // Every path runs through an only exit, however far away the use is.
        if let Ok(&only) = exits.iter().exactly_one() {
            homes.insert(block, only);
        } else if exits.contains(&block) {
            homes.insert(block, block);
        } else {
            between.push(block);
            pending.extend(cfg.predecessors(block));
        }
    }
    between.order_by_key(|&block| cfg.rank(block));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &between {
            if homes.get(&block) != Some(&block) {
                let reaching = cfg
                    .predecessors(block)
                    .iter()
                    .filter_map(|from| homes.get(from).copied());
                let home = { reaching }.all_equal_value().unwrap_or(block);
                changed |= homes.insert(block, home) != Some(home);
            }
        }
    }
    homes
}
