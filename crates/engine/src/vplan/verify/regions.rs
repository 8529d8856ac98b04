//! The rule `regions`.

use itertools::Itertools;

use super::{Rule, Verdict, Verifier};
use crate::ir::{Op, Value};
use crate::vplan::{BlockId, Form, Kind, Milestone, PhiRole, RegionId, RegionKind, ValueId};

impl Verifier<'_> {
    pub fn regions(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        let require = |holds, fault: &str| Rule::Regions.require(holds, block, fault);
        if !self.has_reached(Milestone::Regions) || self.has_reached(Milestone::Flat) {
            return require(
                plan[block].region.is_none(),
                "is in a region, at a step that has none",
            );
        }
        let outermost = plan
            .regions_around(block)
            .last()
            .map(|region| &plan[region]);
        let is_vector_loop = outermost.map(|it| (it.kind, it.entry, it.exiting));
        let expected =
            self.is_in_loop(block)
                .then_some((RegionKind::Loop, plan.header, plan.latch));
        require(
            is_vector_loop == expected,
            "must be in the loop's region exactly if it is in the loop",
        )?;
        plan[block]
            .successors
            .iter()
            .try_for_each(|&to| self.region_edge(block, to))?;

        let Some(region) = plan[block].region else {
            return self.outside_replicate_region(block);
        };
        let is_entry = plan[region].entry == block;
        if let Some(parent) = plan[region].parent.map(|parent| &plan[parent]) {
            let is_apart =
                parent.kind == RegionKind::Loop && parent.entry != block && parent.exiting != block;
            require(
                is_apart,
                "starts or ends two regions, or is in a region inside a replicate region",
            )?;
        }
        match plan[region].kind {
            RegionKind::Replicate if is_entry => self.replicate_region(region),
            RegionKind::Replicate => Ok(()),
            RegionKind::Loop if is_entry && block != plan.header => {
                self.inner_loop(region)?;
                self.outside_replicate_region(block)
            }
            RegionKind::Loop => self.outside_replicate_region(block),
        }
    }

    fn region_edge(&self, from: BlockId, to: BlockId) -> Verdict {
        let plan = self.plan;
        let require = |holds, fault: &str| Rule::Regions.require(holds, from, fault);
        if !self.dominance.precedes(from, to) {
            let region = plan[from].region.map(|region| &plan[region]);
            let closes_loop = region
                .is_some_and(|it| (it.kind, it.entry, it.exiting) == (RegionKind::Loop, to, from));
            return require(closes_loop, "branches back, and does not end a loop region");
        }
        if plan[from].region == plan[to].region {
            return Ok(());
        }
        let is_around = |region, block| plan.regions_around(block).contains(&region);
        let mut entered = plan
            .regions_around(to)
            .filter(|&region| !is_around(region, from));
        require(
            entered.all(|region| plan[region].entry == to),
            "enters a region from the side",
        )?;
        // The loop keeps its side exits until the skeleton deals with them.
        let may_leave = !self.has_reached(Milestone::Vector) && !self.is_in_loop(to);
        let mut left = plan
            .regions_around(from)
            .filter(|&region| !is_around(region, to));
        require(
            may_leave || left.all(|region| plan[region].exiting == from),
            "leaves a region from the side",
        )
    }

    fn inner_loop(&self, region: RegionId) -> Verdict {
        let plan = self.plan;
        let header = plan[region].entry;
        let latch = plan[region].exiting;
        let has_one_way_in =
            plan[header].predecessors.len() == 2 && plan[latch].successors.contains(&header);
        Rule::Regions.require(
            has_one_way_in,
            header,
            "must have two predecessors: a preheader and its latch",
        )?;
        let branch = plan.terminator(latch).and_then(|branch| plan[branch].op());
        Rule::Regions.require(
            branch == Some(&Op::CondBr),
            latch,
            "ends an inner loop, and needs a branch-on-cond",
        )
    }

    fn replicate_region(&self, region: RegionId) -> Verdict {
        let plan = self.plan;
        let blocks = plan.blocks_between(plan[region].entry, plan[region].exiting);
        let [entry, guarded, end] = blocks[..] else {
            return Rule::Regions.require(
                false,
                blocks[0],
                "starts a replicate region, which must have three blocks",
            );
        };
        let is_triangle = plan[entry].successors[..] == [guarded, end]
            && plan[guarded].successors[..] == [end]
            && plan[end].successors.len() == 1
            && plan[entry].predecessors.len() == 1;
        Rule::Regions.require(
            is_triangle,
            entry,
            "must lead to the guarded block or past it, and from there on",
        )?;
        for recipe in plan.recipes(entry) {
            let is_test = plan[recipe].kind == Kind::BranchOnMask;
            Rule::Regions.require(is_test, recipe, "stands where only BRANCH-ON-MASK may")?;
        }
        for recipe in plan.recipes(guarded) {
            let is_operation = plan[recipe].op().is_some() || plan[recipe].writes_memory();
            let is_replicated = plan[recipe].form == Form::Replicate && is_operation;
            Rule::Regions.require(
                is_replicated,
                recipe,
                "is in a replicate region, and is no REPLICATE",
            )?;
        }
        for recipe in plan.recipes(end) {
            let skipped = plan[recipe]
                .incoming(entry)
                .and_then(|value| plan.ir_value(value));
            let is_join = plan[recipe].phi_role() == Some(PhiRole::Predicated)
                && skipped.is_some_and(Value::is_poison);
            Rule::Regions.require(
                is_join,
                recipe,
                "stands where only PHI-PREDICATED-INSTRUCTION may",
            )?;
        }
        Ok(())
    }

    fn outside_replicate_region(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        let needs_region = |&recipe: &ValueId| {
            plan[recipe].form == Form::Replicate
                && (plan[recipe].is_phi() || plan[recipe].is_terminator())
        };
        match plan.recipes(block).find(needs_region) {
            Some(recipe) => {
                Rule::Regions.require(false, recipe, "has a meaning only in a replicate region")
            }
            None => Ok(()),
        }
    }
}
