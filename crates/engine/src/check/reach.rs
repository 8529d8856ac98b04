//! When control gets to each block of a linearized loop that has kept some branches.
//!
//! A lane runs a block if its mask is on and the vector has not jumped over it. All lanes jump together, but that
//! follows from conditions which each of them sees, so it is a formula like any mask.

use rustc_hash::FxHashMap;

use crate::ir::{IntPredicate, Op, Type};
use crate::vplan::bdd::Bdd;
use crate::vplan::mask_logic::MaskLogic;
use crate::vplan::{BlockId, Kind, Milestone, PhiRole, Plan, Recipe, ValueId};

/// Without kept branches it is empty, and every block is reached.
#[derive(Default)]
pub struct Reach {
    blocks: FxHashMap<BlockId, Bdd>,
    edges: FxHashMap<(BlockId, BlockId), Bdd>,
}

impl Reach {
    /// It also tells `logic` what the values mean that depend on the way that control takes. `None` past the budget.
    pub fn new(plan: &Plan, logic: &mut MaskLogic) -> Option<Self> {
        let mut reach = Self::default();
        if plan.reached < Milestone::Linear || !plan.has_kept_branches() {
            return Some(reach);
        }
        for block in plan.loop_blocks() {
            for recipe in plan.recipes(block) {
                reach.explain(plan, block, recipe, logic)?;
            }
            let here = reach.of(block);
            for (to, condition) in ways_on(plan, block, logic)? {
                let taken = logic.bdds.and(here, condition)?;
                let edge = reach.edges.entry((block, to)).or_insert(Bdd::FALSE);
                *edge = logic.bdds.or(*edge, taken)?;
                let there = reach.blocks.entry(to).or_insert(Bdd::FALSE);
                *there = logic.bdds.or(*there, taken)?;
            }
        }
        Some(reach)
    }

    pub fn of(&self, block: impl Into<Option<BlockId>>) -> Bdd {
        let known = block.into().and_then(|block| self.blocks.get(&block));
        known.copied().unwrap_or(Bdd::TRUE)
    }

    /// A mask that nothing uses goes from the plan, and with it the place at which its ways were joined.
    pub fn has_lost_meaning(&self, plan: &Plan, mask: ValueId) -> bool {
        let is_gone = |id| plan.block_of(id).is_none();
        let is_lost = |id: ValueId| plan[id].phi_role() == Some(PhiRole::Skipped) && is_gone(id);
        !self.blocks.is_empty() && is_gone(mask) && plan.dependencies([mask]).iter().any(is_lost)
    }

    fn explain(
        &self,
        plan: &Plan,
        block: BlockId,
        id: ValueId,
        logic: &mut MaskLogic,
    ) -> Option<()> {
        let recipe = &plan[id];
        if recipe.kind == Kind::AnyOf {
            // It holds if this lane is on, and otherwise depends on the others.
            let other_lanes = logic.of(id)?;
            let this_lane = logic.of(recipe.operands[0])?;
            let meaning = logic.bdds.or(this_lane, other_lanes)?;
            logic.define(id, meaning);
        } else if recipe.phi_role() == Some(PhiRole::Skipped) && recipe.ty == Type::BOOL {
            let mut meaning = Bdd::FALSE;
            for &from in &plan[block].predecessors {
                if let Some(&edge) = self.edges.get(&(from, block)) {
                    let value = logic.of(recipe.incoming(from)?)?;
                    meaning = logic.bdds.select(edge, value, meaning)?;
                }
            }
            logic.define(id, meaning);
        }
        Some(())
    }
}

/// The successors that lie ahead, and when each is taken. An inner loop is left in the end, whatever its condition.
fn ways_on(plan: &Plan, block: BlockId, logic: &mut MaskLogic) -> Option<Vec<(BlockId, Bdd)>> {
    let back = plan.inner_header(block);
    let successors = plan[block].successors.iter().copied();
    let ahead = successors.filter(|&to| Some(to) != back && to != plan.header);
    let conditions = match plan.terminator(block).map(|it| &plan[it]) {
        Some(branch) if back.is_none() && block != plan.latch => edge_conditions(branch, logic)?,
        _ => vec![Bdd::TRUE],
    };
    Some(ahead.zip(conditions).collect())
}

/// For each successor of a branch or a switch.
pub fn edge_conditions(branch: &Recipe, logic: &mut MaskLogic) -> Option<Vec<Bdd>> {
    let (&value, cases) = branch.operands.split_first()?;
    if branch.op() != Some(&Op::Switch) {
        let condition = logic.of(value)?;
        return Some(vec![condition, logic.bdds.not(condition)?]);
    }
    let mut conditions = vec![Bdd::TRUE];
    for &case in cases {
        let is_case = logic.compare(IntPredicate::Eq, value, case);
        conditions[0] = logic.bdds.without(conditions[0], is_case)?;
        conditions.push(is_case);
    }
    Some(conditions)
}
