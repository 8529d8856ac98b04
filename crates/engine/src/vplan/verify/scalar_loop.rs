//! The rule `scalar-loop`: what ties a plan to the function that it was made from.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Rule, Verdict, Verifier};
use crate::analysis::Reduction;
use crate::ir::{InstId, Op};
use crate::order::Ordered;
use crate::vplan::{BlockId, BlockRole, Milestone, PhiRole, ValueId};
use crate::wording::Terms;

impl Verifier<'_> {
    pub fn scalar_loop(&self, blocks: &[BlockId]) -> Verdict {
        let plan = self.plan;
        for &block in blocks {
            let is_entry = plan[block].role == BlockRole::Entry;
            let fault =
                "must be the scalar loop's preheader exactly if it is the plan's first block";
            Rule::ScalarLoop.require(is_entry == (block == plan.entry()), block, fault)?;
            self.handed_over(block)?;
        }
        if !self.has_reached(Milestone::Vector) {
            return self.is_a_copy(blocks);
        }
        let resumes = blocks
            .iter()
            .any(|&block| plan[block].role == BlockRole::ScalarHeader);
        Rule::ScalarLoop.require(
            resumes,
            plan.entry(),
            "starts a plan that never goes on to the scalar loop",
        )
    }

    /// A block in which the plan ends has one recipe for each of its phis, and no other block has such a recipe.
    fn handed_over(&self, block: BlockId) -> Verdict {
        let plan = self.plan;
        let function = self.cx.function;
        let wrapped = plan[block].source.filter(|_| plan[block].role.ends_plan());
        let Some(wrapped) = wrapped else {
            let stray = plan
                .phis(block)
                .into_iter()
                .find(|&phi| plan[phi].phi_role() == Some(PhiRole::Ir));
            return stray.map_or(Ok(()), |phi| {
                Rule::ScalarLoop.require(false, phi, "is not where the plan ends")
            });
        };
        let mut missing: FxHashMap<_, _> = function
            .phis(wrapped)
            .map(|phi| (phi, &function[phi].ty))
            .collect();
        for id in plan.recipes(block) {
            let recipe = &plan[id];
            let ty = recipe.source.and_then(|source| missing.remove(&source));
            let stands_for_phi = recipe.phi_role() == Some(PhiRole::Ir) && ty == Some(&recipe.ty);
            Rule::ScalarLoop.require(
                stands_for_phi,
                id,
                "stands where the plan ends, and for no phi of that block",
            )?;
        }
        match missing.into_keys().min() {
            Some(phi) => self.lacks(block, phi),
            None => Ok(()),
        }
    }

    /// The facts about the loop speak of its blocks and instructions, and the skeleton looks for their copies.
    fn is_a_copy(&self, blocks: &[BlockId]) -> Verdict {
        let plan = self.plan;
        let function = self.cx.function;
        let shape = self.cx.scalar.shape;
        let copies = blocks
            .iter()
            .filter_map(|&block| Some((plan[block].source?, block)))
            .into_group_map();
        for &source in &shape.blocks {
            let has_one = matches!(copies.get(&source).map(Vec::as_slice), Some(&[copy]) if self.is_in_loop(copy));
            let fault = format_args!(
                "starts a loop that needs one copy of the block %{}",
                function[source].name
            );
            Rule::ScalarLoop.require(has_one, plan.header, fault)?;
        }
        let ends = [shape.header, shape.latch].map(|source| copies[&source][0]);
        Rule::ScalarLoop.require(
            ends == [plan.header, plan.latch],
            plan.header,
            "starts another loop than the scalar one",
        )?;

        // The edges of an inner loop change when it becomes a region.
        let has_all_edges = !self.has_reached(Milestone::Regions);
        for &block in blocks.iter().filter(|&&block| self.is_in_loop(block)) {
            let is_kept = |to: &_| has_all_edges || shape.exits.iter().any(|exit| exit.to == *to);
            let scalar = plan[block]
                .source
                .map_or(&[][..], |source| function.successors(source));
            let scalar = scalar
                .iter()
                .copied()
                .filter(is_kept)
                .map(Some)
                .ordered()
                .dedup();
            let own = plan[block].successors.iter().map(|&to| plan[to].source);
            let own = own
                .filter(|to| has_all_edges || to.as_ref().is_some_and(is_kept))
                .ordered()
                .dedup();
            let fits = own.eq(scalar) && !(has_all_edges && plan[block].source.is_none());
            Rule::ScalarLoop.require(
                fits,
                block,
                "must have the successors that it has in the scalar loop",
            )?;
        }
        self.has_carried_values()
    }

    fn has_carried_values(&self) -> Verdict {
        let plan = self.plan;
        let function = self.cx.function;
        let recipes = plan.loop_recipes().into_iter();
        let copies = recipes
            .filter_map(|recipe| Some((plan[recipe].source?, recipe)))
            .into_group_map();
        let reductions = self.cx.facts.carried.reductions.iter();
        let reducing = reductions.flat_map(Reduction::insts);
        let of_idioms = self.cx.facts.carried.idioms.insts();
        for inst in function
            .phis(self.cx.scalar.shape.header)
            .chain(reducing)
            .chain(of_idioms)
        {
            let is_alike = |copy: ValueId| {
                let op = plan[copy].op().unwrap_or(&Op::Phi);
                let is_carried = plan[copy].is_phi() && plan.block_of(copy) == Some(plan.header);
                op.opcode() == function[inst].op.opcode()
                    && plan[copy].ty == function[inst].ty
                    && is_carried == self.cx.scalar.is_header_phi(inst)
            };
            if !matches!(copies.get(&inst).map(Vec::as_slice), Some(&[copy]) if is_alike(copy)) {
                return self.lacks(plan.header, inst);
            }
        }
        Ok(())
    }

    fn lacks(&self, block: BlockId, inst: InstId) -> Verdict {
        let fault = format_args!(
            "needs one recipe that stands for {}",
            Terms::of_ir(self.cx.function).name(inst)
        );
        Rule::ScalarLoop.require(false, block, fault)
    }
}
