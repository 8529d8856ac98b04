//! The rules that hold for a plan after every step.
//!
//! - Successors and predecessors agree, every block can be reached, and only a latch branches back.
//! - A block has its phis first, and a terminator last exactly if it has several successors.
//! - A phi has one operand for each predecessor.
//! - An operand is a live-in or is in the plan, and is defined before it is used. Its definition dominates the use,
//!   unless it runs on all lanes while other blocks are still taken lane by lane.
//! - Masks are `i1`, and phis, blends and arithmetic have the type of their operands.
//! - A region is entered only at its entry, and from the skeleton on left only from its exiting block.

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use super::{BlockId, Dominance, Entity, Form, Kind, Plan, Stage, ValueId};
use crate::ir::{Op, Type};

#[derive(Debug)]
pub struct Violation {
    pub entity: Entity,
    pub rule: &'static str,
}

struct Verifier<'a> {
    plan: &'a Plan,
    dominance: Dominance,
    positions: SecondaryMap<ValueId, u32>,
    has_lane_branches: bool,
}

fn require(holds: bool, entity: impl Into<Entity>, rule: &'static str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation { entity: entity.into(), rule }) }
}

impl Plan {
    pub fn verify(&self) -> Result<(), Violation> {
        let order = self.blocks().collect_vec();
        let verifier = Verifier {
            plan: self,
            dominance: Dominance::new(&order, |block| &self[block].predecessors),
            positions: self.positions(),
            has_lane_branches: order
                .iter()
                .filter_map(|&it| self.terminator(it))
                .any(|it| self[it].form == Form::Plain),
        };
        order.into_iter().try_for_each(|block| {
            verifier.edges(block)?;
            verifier.order(block)?;
            self.recipes(block).try_for_each(|recipe| verifier.operands(block, recipe).and(verifier.types(recipe)))
        })
    }
}

impl Verifier<'_> {
    fn edges(&self, block: BlockId) -> Result<(), Violation> {
        let plan = self.plan;
        require(block == plan.entry() || self.dominance.immediate(block).is_some(), block, "cannot be reached")?;
        let leads_here = |&from: &BlockId| plan[from].successors.contains(&block);
        require(plan[block].predecessors.iter().all(leads_here), block, "has a predecessor without an edge")?;
        for &to in &plan[block].successors {
            require(plan[to].predecessors.contains(&block), block, "is not a predecessor of its successor")?;
            let is_backedge = self.dominance.dominates(to, block);
            require(is_backedge || self.dominance.precedes(block, to), block, "is laid out after its successor")?;
            let is_around = |region, block| plan.regions_around(block).contains(&region);
            let mut entered = plan.regions_around(to).filter(|&region| !is_around(region, block));
            require(entered.all(|region| plan[region].entry == to), block, "enters a region from the side")?;
            let mut left = plan.regions_around(block).filter(|&region| !is_around(region, to));
            let is_exiting = plan.stage == Stage::Scalar || left.all(|region| plan[region].exiting == block);
            require(is_exiting, block, "leaves a region from the side")?;
        }
        Ok(())
    }

    fn order(&self, block: BlockId) -> Result<(), Violation> {
        let plan = self.plan;
        for (first, second) in plan.recipes(block).tuple_windows() {
            require(plan[first].is_phi() || !plan[second].is_phi(), second, "is a phi after other recipes")?;
            require(!plan[first].is_terminator(), first, "is a terminator that is not last")?;
        }
        let branches = plan[block].successors.len() > 1;
        require(
            plan.terminator(block).is_some() == branches,
            block,
            "has a terminator that does not fit its successors",
        )
    }

    fn operands(&self, block: BlockId, id: ValueId) -> Result<(), Violation> {
        let (plan, recipe) = (self.plan, &self.plan[id]);
        if let Kind::Phi { incoming, .. } = &recipe.kind {
            let predecessors = &plan[block].predecessors;
            let fits = incoming.len() == predecessors.len() && predecessors.iter().all(|from| incoming.contains(from));
            require(
                fits && incoming.len() == recipe.operands.len(),
                id,
                "does not have one operand for each predecessor",
            )?;
        }
        for (index, used) in recipe.uses().enumerate().filter(|&(_, used)| !plan.is_live_in(used)) {
            let home = plan.block_of(used).ok_or(Violation { entity: id.into(), rule: "uses a value that is gone" })?;
            let at = match &recipe.kind {
                Kind::Phi { incoming, .. } => incoming[index],
                Kind::Induction(_) => plan.latch,
                _ => {
                    require(self.positions[used] < self.positions[id], id, "comes before one of its operands")?;
                    block
                }
            };
            let runs_anyway = self.has_lane_branches && (plan[used].form != Form::Plain || recipe.form != Form::Plain);
            require(runs_anyway || self.dominance.dominates(home, at), id, "is not dominated by one of its operands")?;
        }
        Ok(())
    }

    fn types(&self, id: ValueId) -> Result<(), Violation> {
        let (plan, recipe) = (self.plan, &self.plan[id]);
        require(recipe.mask.is_none_or(|mask| plan[mask].ty == Type::BOOL), id, "has a mask that is not i1")?;
        let same_type = match &recipe.kind {
            Kind::Phi { .. } | Kind::Not | Kind::LogicalAnd | Kind::Splice | Kind::Op(Op::Binary(_)) => {
                &recipe.operands[..]
            }
            Kind::Op(Op::Select) => &recipe.operands[1..],
            Kind::Blend => &recipe.operands[..1],
            _ => &[],
        };
        require(same_type.iter().all(|&operand| plan[operand].ty == recipe.ty), id, "has an operand of another type")
    }
}
