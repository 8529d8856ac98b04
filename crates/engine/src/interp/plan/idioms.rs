//! What the recipes compute in which each lane goes on from the lanes before it.

use super::PlanRun;
use super::values::Results;
use crate::analysis::{ReductionOp, Stepping};
use crate::interp::fault::Eval;
use crate::interp::value::{Typed, Val};
use crate::ir::{Access, CastOp, Flags, Op, Type};
use crate::vplan::{Kind, Role, ValueId};

impl PlanRun<'_, '_> {
    /// All lanes of a scan, first lane first.
    pub fn scan(&mut self, id: ValueId) -> Eval<Results> {
        let recipe = &self.plan[id];
        let mut carried = self.get(recipe.operand(Role::Previous), self.width - 1);
        self.count_operations(self.operations_of(id, self.width));
        self.each_lane(id, |run, lane| {
            let own = run.get(recipe.operand(Role::Value), lane);
            carried = match recipe.kind {
                Kind::Scan(op) => run.machine.reduce(
                    op.name(),
                    recipe.flags,
                    &recipe.ty,
                    [carried.clone(), own],
                )?,
                _ => match run.get(recipe.operand(Role::Mask), lane).truth() {
                    Some(true) => own,
                    Some(false) => carried.clone(),
                    None => Val::Poison,
                },
            };
            Ok(Some(carried.clone()))
        })
    }

    /// All lanes of a compressing store or an expanding load.
    pub fn packed_access(&mut self, id: ValueId, access: &Access) -> Eval<Results> {
        let plan = self.plan;
        let recipe = &plan[id];
        let element = plan.element_type(id);
        let size = self.machine.stride(element)?;
        let start = self.typed(recipe.operand(Role::Address), 0);
        let mut taken = 0;
        let results = self.each_lane(id, |run, lane| {
            if !run.is_on(id, lane)? {
                return Ok(None);
            }
            let address = run.machine.offset(&start, taken, size, Flags::empty());
            taken += 1;
            Ok(Some(match recipe.stored_value() {
                Some(value) => {
                    let value = run.typed(value, lane);
                    run.machine.store(&address, &value, access.align)?;
                    Val::Poison
                }
                None => run.machine.load(&address, element, access.align)?,
            }))
        })?;
        self.count_operations(self.operations_of(id, taken as usize));
        Ok(results)
    }

    pub fn first_faulting_load(&mut self, id: ValueId) -> Eval<Results> {
        let recipe = &self.plan[id];
        let start = self.typed(recipe.operand(Role::Address), 0);
        let values = self
            .machine
            .load_while_there(&start, &recipe.ty, self.width)?;
        let mut results: Results = values.into_iter().map(Some).collect();
        results.resize(self.width, None);
        self.count_operations(1);
        Ok(results)
    }

    pub fn count_active(&mut self, id: ValueId) -> Eval<Val> {
        let recipe = &self.plan[id];
        let lanes = self.joined(recipe.operands_of(Role::Mask));
        let count: Option<u128> = lanes.iter().map(Val::bits).sum();
        let stepping = if recipe.ty.is_ptr() {
            Stepping::Pointer
        } else {
            Stepping::Int
        };
        let [start, step] =
            [Role::Accumulator, Role::Step].map(|role| self.typed(recipe.operand(role), 0));
        self.advance(stepping, start, Typed::new(&Type::I64, count.into()), step)
    }

    /// One lane of it.
    pub fn update(
        &mut self,
        id: ValueId,
        lane: usize,
        access: &Access,
        op: ReductionOp,
    ) -> Eval<Val> {
        let recipe = &self.plan[id];
        let address = self.get(recipe.operand(Role::Address), lane);
        let value = self.typed(recipe.operand(Role::Value), lane);
        let old = self.machine.load(&address, value.ty, access.align)?;
        let new = self
            .machine
            .reduce(op.name(), Flags::empty(), value.ty, [old, value.val])?;
        self.machine
            .store(&address, &Typed::new(value.ty, new), access.align)?;
        Ok(Val::Poison)
    }

    /// One lane of it.
    pub fn dot_product(&mut self, id: ValueId, lane: usize, extension: CastOp) -> Eval<Val> {
        let recipe = &self.plan[id];
        let group = self.plan.products_per_lane(recipe) as usize;
        let mut terms = vec![self.get(recipe.operand(Role::Accumulator), lane)];
        for source in (lane * group..self.width).take(group) {
            let [left, right] = [Role::Left, Role::Right].map(|role| {
                let factor = self.typed(recipe.operand(role), source);
                self.machine
                    .apply(&Op::Cast(extension), Flags::empty(), &recipe.ty, &[factor])
            });
            terms.push(
                self.machine
                    .reduce("mul", Flags::empty(), &recipe.ty, [left?, right?])?,
            );
        }
        self.machine
            .reduce("add", Flags::empty(), &recipe.ty, terms)
    }

    pub fn reduce_in_turn(&mut self, id: ValueId, op: ReductionOp) -> Eval<Val> {
        let recipe = &self.plan[id];
        let mut values = vec![self.get(recipe.operand(Role::Accumulator), 0)];
        for lane in 0..self.width {
            values.extend(
                recipe
                    .operands_of(Role::Arguments)
                    .iter()
                    .map(|&term| self.get(term, lane)),
            );
        }
        self.machine
            .reduce(op.name(), recipe.flags, &recipe.ty, values)
    }
}
