//! What the rule `milestone` says of the plan as a whole.

use super::{Rule, Verdict, Verifier};
use crate::ir::Op;
use crate::vplan::{BlockId, BlockRole, Kind, LiveIn, Milestone, Tail};

impl Verifier<'_> {
    pub fn milestones(&self, blocks: &[BlockId]) -> Verdict {
        let plan = self.plan;
        blocks.iter().try_for_each(|&block| self.marks(block))?;
        let is_early = plan.tail == Tail::Folded && !self.has_reached(Milestone::Tail);
        Rule::Milestone.require(
            !is_early,
            plan.header,
            "starts a loop that rounds its trip count up, and has no header mask yet",
        )?;
        if !self.has_reached(Milestone::Vector) {
            return Rule::Milestone.require(
                plan.trip_count.is_none(),
                plan.entry(),
                "has a trip count before the skeleton",
            );
        }
        self.trip_count()?;
        Rule::Milestone.require(
            plan.terminator(plan.latch).is_some(),
            plan.latch,
            "never leaves the loop",
        )?;
        if !self.has_reached(Milestone::Guarded) {
            Rule::Milestone.require(
                plan.find_canonical_iv().is_some(),
                plan.header,
                "needs a CANONICAL-INDUCTION",
            )?;
        }
        if !self.has_reached(Milestone::Tail) {
            self.skeleton()?;
        }
        Ok(())
    }

    fn marks(&self, id: BlockId) -> Verdict {
        let plan = self.plan;
        let block = &plan[id];
        let require = |holds, fault: &str| Rule::Milestone.require(holds, id, fault);
        if block.keeps_branch {
            let is_fork =
                self.is_in_loop(id) && id != plan.latch && plan.inner_header(id).is_none();
            require(
                is_fork && plan.terminator(id).is_some(),
                "has no branch that could be kept",
            )?;
            require(
                self.has_reached(Milestone::Tail),
                "keeps its branch before uniformity is known",
            )?;
        }
        let is_outside = matches!(block.role, BlockRole::Middle | BlockRole::LaneCheck)
            || block.role.wraps_source();
        require(
            !(is_outside && self.is_in_loop(id)),
            "has a role that a block of the loop cannot have",
        )?;
        if let Some(part) = block.part {
            require(
                part < plan.uf && self.has_reached(Milestone::Unrolled),
                "is of a part that the plan does not have",
            )?;
        }
        if let Some(lane) = block.lane {
            let is_there = lane < plan.vf.min && self.has_reached(Milestone::LanesUnrolled);
            require(is_there, "is for a lane that the plan has not written out")?;
        }
        Ok(())
    }

    fn trip_count(&self) -> Verdict {
        let plan = self.plan;
        let Some(count) = plan.trip_count else {
            return Rule::Milestone.require(
                false,
                plan.entry(),
                "starts a plan that has no original trip-count",
            );
        };
        let is_known = matches!(plan[count].kind, Kind::LiveIn(LiveIn::Ir(_)))
            || plan.block_of(count) == Some(plan.entry());
        let fault = format_args!(
            "must know the trip count, as a value of type {}",
            plan.index_type
        );
        Rule::Milestone.require(
            is_known && plan[count].ty == plan.index_type,
            plan.entry(),
            fault,
        )
    }

    /// Folding the tail rewrites these parts of it.
    fn skeleton(&self) -> Verdict {
        let plan = self.plan;
        let first_test = plan
            .terminator(plan.entry())
            .and_then(|branch| plan[branch].op());
        Rule::Milestone.require(
            first_test == Some(&Op::CondBr),
            plan.entry(),
            "must test the trip count",
        )?;
        let next = plan.backedge_value(plan.canonical_iv());
        let counts_in_latch = plan.block_of(next) == Some(plan.latch) && !plan[next].is_phi();
        Rule::Milestone.require(
            counts_in_latch,
            plan.canonical_iv(),
            "must be moved on in the latch",
        )?;
        let Some(middle) = plan.block_with_role(BlockRole::Middle) else {
            return Rule::Milestone.require(
                false,
                plan.latch,
                "must be followed by a middle.block",
            );
        };
        let leaves = plan[middle]
            .successors
            .iter()
            .any(|&to| plan[to].role == BlockRole::Exit);
        Rule::Milestone.require(
            leaves || plan.tail == Tail::RequiredEpilogue,
            middle,
            "must lead to the loop's exit",
        )
    }
}
