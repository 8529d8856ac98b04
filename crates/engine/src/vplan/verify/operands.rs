//! The rules `operand-count`, `phis` and `dominance`.

use itertools::Itertools;

use super::{Rule, Subject, Verdict, Verifier};
use crate::vplan::{Form, Kind, Milestone, Position, Role, Stage};

impl Verifier<'_> {
    pub fn operand_count(&self, subject: Subject) -> Verdict {
        let plan = self.plan;
        let Subject {
            id,
            recipe,
            definition,
            ..
        } = subject;
        let (least, most) = match definition.plural_role() {
            None => (0, 0),
            Some(Role::Arms) => (2, usize::MAX),
            Some(Role::Parts) if plan.stage() == Stage::Unrolled => {
                (plan.uf as usize, plan.uf as usize)
            }
            Some(Role::Parts) => (1, 1),
            Some(Role::Scalars) => (plan.vf.min as usize, plan.vf.min as usize),
            Some(Role::Stored) => {
                let fields = recipe
                    .kind
                    .footprint()
                    .map_or(&[][..], |footprint| footprint.fields);
                let stored = fields.iter().filter(|&&is_there| is_there).count().max(1);
                (stored, stored)
            }
            Some(_) => (0, usize::MAX),
        };
        let singular = definition.singular_operands();
        let count = recipe.operands.len();
        let fault = std::fmt::from_fn(|f| {
            let plural = if count == 1 { "" } else { "s" };
            let bound = if least == most { "" } else { "at least " };
            let names = definition
                .operands
                .iter()
                .map(|(role, _)| role)
                .format(", ");
            write!(
                f,
                "has {count} operand{plural}, and needs {bound}{} ({names})",
                singular + least
            )
        });
        let fits = count
            .checked_sub(singular)
            .is_some_and(|several| (least..=most).contains(&several));
        Rule::OperandCount.require(fits, id, fault)
    }

    pub fn operands(&self, subject: Subject) -> Verdict {
        let plan = self.plan;
        let Subject {
            id,
            block,
            recipe,
            definition,
        } = subject;
        let is_phi = matches!(definition.position, Position::Top | Position::HeaderTop);
        if definition.position == Position::HeaderTop {
            Rule::Phis.require(
                block == plan.header,
                id,
                "must stand in the header of the vector loop",
            )?;
        }
        if let Kind::Phi { incoming, .. } = &recipe.kind {
            let predecessors = &plan[block].predecessors;
            let fits = [incoming.len(), recipe.operands.len()] == [predecessors.len(); 2]
                && predecessors.iter().all(|from| incoming.contains(from));
            Rule::Phis.require(
                fits && block != plan.entry(),
                id,
                "must have one value for each predecessor",
            )?;
        }
        for (position, used) in recipe.uses().enumerate() {
            if plan.is_live_in(used) {
                continue;
            }
            let Some(home) = plan.block_of(used) else {
                return Rule::Dominance.require(false, id, "uses a value that is gone");
            };
            let needed_in = if !is_phi {
                let is_earlier = self.positions[used] < self.positions[id];
                Rule::Dominance.require(is_earlier, id, "stands before a value that it uses")?;
                block
            } else if let Some(&from) = recipe.incoming_blocks().get(position) {
                from
            } else if definition.operands[position].0 == Role::Advance {
                plan.latch
            } else {
                plan.preheader()
            };
            let is_on_all_lanes = plan[used].form != Form::Plain || recipe.form != Form::Plain;
            let runs_anyway = || {
                is_on_all_lanes
                    && !self.has_reached(Milestone::Linear)
                    && self.is_in_loop(home)
                    && !self.dominance.precedes(needed_in, home)
            };
            let is_there = self.dominance.dominates(home, needed_in) || runs_anyway();
            Rule::Dominance.require(
                is_there,
                id,
                "uses a value that is not computed on every path to it",
            )?;
        }
        Ok(())
    }
}
