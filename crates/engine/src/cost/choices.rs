//! Prices the ways to do one thing, for the steps that choose recipes.

use super::Subject;
use super::accesses::LANE_BRANCH;
use super::bill::{Bill, element_of};
use super::profile::Profile;
use super::recipes::{Pricer, index_element};
use crate::ir::Type;
use crate::options::Conditions;
use crate::target::{Element, Machine, Operation};
use crate::vplan::{BlockId, Context, Plan, Role, ValueId};

/// Of unknown data, at least this share of the vectors is taken to have no lane on. Real data has stretches, and a
/// test that never finds one costs little.
const EMPTY_VECTORS: f32 = 0.25;

/// Where there are several processors, a way has to be better on all of them to replace the plain one.
pub struct Advisor<'a> {
    cx: &'a Context<'a>,
    profile: Profile,
    machines: Vec<Machine>,
}

/// Whether `llc` has an instruction for this gather or scatter, and will not take it apart.
pub fn has_instruction(plan: &Plan, cx: &Context, access: ValueId) -> bool {
    let mut bill = Bill::new(cx.target.machines(None)[0], plan.vf);
    let element = element_of(plan.element_type(access));
    bill.indexed_access(plan[access].reads_memory(), element, element)
}

impl<'a> Advisor<'a> {
    /// `None` where recipes are not chosen by cost.
    pub fn new(cx: &'a Context) -> Option<Self> {
        cx.options.chooses_recipes_by_cost().then(|| Self {
            cx,
            profile: Profile::new(&Subject::of(cx)),
            machines: cx.target.machines(cx.options.cpu),
        })
    }

    /// Whether an access is faster as one scalar access for each lane. `has_scalar_addresses` says that those are
    /// not taken out of a vector.
    pub fn prefers_lanes(
        &self,
        plan: &Plan,
        access: ValueId,
        is_indexed: bool,
        has_scalar_addresses: bool,
    ) -> bool {
        let is_load = plan[access].reads_memory();
        let element = element_of(plan.element_type(access));
        let is_masked = plan[access].mask.is_some();
        let share = if is_masked {
            self.share(plan, access)
        } else {
            1.0
        };
        !plan.vf.scalable
            && self.machines.iter().all(|&machine| {
                let mut by_lane = Bill::new(machine, plan.vf);
                let mut each = by_lane;
                each.accesses_by_lane(is_load, element, false);
                if !has_scalar_addresses {
                    each.move_lanes(Operation::Extract, Element::I64);
                }
                by_lane.include(&each, share);
                let mut cycles = 0.0;
                if is_masked {
                    by_lane.branch(LANE_BRANCH * each.lanes());
                    cycles = each.lanes() * self.misprediction(machine, share, 1.0);
                }
                cycles + by_lane.cycles()
                    < self
                        .vector_access(plan, access, is_indexed, machine)
                        .cycles()
            })
    }

    /// Whether it pays to jump over a masked access if no lane is on.
    pub fn skips_access(&self, plan: &Plan, access: ValueId, is_indexed: bool) -> bool {
        let least_empty = if self.cx.options.conditions.is_none() {
            EMPTY_VECTORS
        } else {
            0.0
        };
        self.machines.iter().all(|&machine| {
            let work = self.vector_access(plan, access, is_indexed, machine);
            self.skipping_pays(&work, self.share(plan, access), least_empty)
        })
    }

    /// Whether a division of such integers would go lane by lane.
    pub fn lacks_division(&self, plan: &Plan, ty: &Type) -> bool {
        let mut bill = Bill::new(self.machines[0], plan.vf);
        !bill.is_scalar() && !bill.add_instruction(Operation::Divide, element_of(ty))
    }

    /// Whether anything is known that would make whole blocks worth jumping over.
    pub fn knows_data(&self) -> bool {
        self.profile.has_weights || self.cx.options.conditions == Some(Conditions::Predictable)
    }

    /// Whether it pays to jump over a block, whose recipes have no form yet, if no lane is on.
    pub fn skips_block(&self, plan: &Plan, block: BlockId) -> bool {
        let Some(source) = plan[block].source else {
            return false;
        };
        let pricer = Pricer::new(plan, self.cx, &[]);
        self.machines.iter().all(|&machine| {
            let mut work = Bill::new(machine, plan.vf);
            plan.recipes(block)
                .for_each(|recipe| pricer.price(&mut work, recipe));
            self.skipping_pays(&work, self.profile.share_of_trip(source), 0.0)
        })
    }

    fn skipping_pays(&self, work: &Bill, share: f32, least_empty: f32) -> bool {
        let lanes = work.lanes();
        let mut test = Bill::new(work.machine, work.vf);
        test.any_of(Element::I32);
        test.branch(1.0);
        let empty = (1.0 - self.profile.any_lane(share, lanes)).max(least_empty);
        empty * work.cycles() > test.cycles() + self.misprediction(work.machine, share, lanes)
    }

    fn vector_access(
        &self,
        plan: &Plan,
        access: ValueId,
        is_indexed: bool,
        machine: Machine,
    ) -> Bill {
        let recipe = &plan[access];
        let element = element_of(plan.element_type(access));
        let mut bill = Bill::new(machine, plan.vf);
        if is_indexed {
            bill.indexed_access(
                recipe.reads_memory(),
                element,
                index_element(plan, recipe.operand(Role::Address)),
            );
        } else {
            bill.wide_access(recipe.reads_memory(), element, recipe.mask.is_some());
        }
        bill
    }

    fn misprediction(&self, machine: Machine, share: f32, lanes: f32) -> f32 {
        self.profile.any_lane_misses(share, lanes) * machine.processor.misprediction
    }

    fn share(&self, plan: &Plan, recipe: ValueId) -> f32 {
        plan[recipe].source.map_or(1.0, |it| {
            self.profile.share_of_trip(self.cx.scalar.cfg.block_of(it))
        })
    }
}
