//! The rules `edges` and `order`.

use itertools::Itertools;

use super::{Rule, Verdict, Verifier};
use crate::vplan::{BlockId, Role};

impl Verifier<'_> {
    pub fn edges(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        let require = |holds, fault: &str| Rule::Edges.require(holds, block, fault);
        require(
            block == plan.entry() || self.dominance.immediate(block).is_some(),
            "cannot be reached",
        )?;
        let leads_here = |&from: &BlockId| plan[from].successors.contains(&block);
        require(
            plan[block].predecessors.iter().all(leads_here),
            "has a predecessor without an edge",
        )?;
        match (
            plan[block].role.ends_plan(),
            plan[block].successors.is_empty(),
        ) {
            (true, false) => require(
                false,
                "is where the plan ends, and so can have no successor",
            )?,
            (false, true) => require(
                false,
                "has no successor, and is no block of the scalar function",
            )?,
            _ => {}
        }
        for &to in &plan[block].successors {
            require(
                plan[to].predecessors.contains(&block),
                "is not a predecessor of its successor",
            )?;
            let is_backedge = self.dominance.dominates(to, block)
                && self.is_in_loop(to)
                && self.is_in_loop(block);
            require(
                is_backedge || self.dominance.precedes(block, to),
                "stands after its successor",
            )?;
            let enters_loop = self.is_in_loop(to) && !self.is_in_loop(block);
            require(
                !enters_loop || to == plan.header,
                "enters the loop from the side",
            )?;
        }
        Ok(())
    }

    pub fn loop_shape(&self) -> Verdict {
        let plan = self.plan;
        let ways_in = &plan[plan.header].predecessors;
        let has_one_way_in = ways_in.len() == 2 && ways_in.contains(&plan.latch);
        Rule::Edges.require(
            has_one_way_in,
            plan.header,
            "must have two predecessors: a preheader and the latch",
        )
    }

    pub fn order(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        for (first, second) in plan.recipes(block).tuple_windows() {
            let follows_body = plan[second].is_phi() && !plan[first].is_phi();
            Rule::Order.require(
                !follows_body,
                second,
                "is a phi, and stands after other recipes",
            )?;
            Rule::Order.require(
                !plan[first].is_terminator(),
                first,
                "is a terminator, and is not last",
            )?;
        }
        let successors = &plan[block].successors;
        let Some(branch) = plan.terminator(block) else {
            return Rule::Order.require(
                successors.len() < 2,
                block,
                "has several successors, and no terminator",
            );
        };
        if plan[branch].definition().plural_role() == Some(Role::Cases) {
            let cases = plan[branch].operands_of(Role::Cases).len();
            let fits = cases > 0 && successors.len() == cases + 1;
            return Rule::Order.require(
                fits,
                branch,
                "needs a default successor, and one more for each case",
            );
        }
        let fits = matches!(successors[..], [first, second] if first != second);
        Rule::Order.require(fits, branch, "needs two different successors to pick from")
    }
}
