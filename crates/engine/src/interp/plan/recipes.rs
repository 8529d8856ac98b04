//! What each kind of recipe computes.

use super::PlanRun;
use super::values::Results;
use crate::analysis::ReductionOp;
use crate::interp::fault::{Eval, unsupported};
use crate::interp::ops::vector_length;
use crate::interp::value::{Typed, Val};
use crate::ir::{CastOp, Type};
use crate::vplan::{Kind, Recipe, Role, ValueId};

impl PlanRun<'_, '_> {
    /// Any recipe but a phi or a terminator.
    pub fn execute(&mut self, id: ValueId) -> Eval<()> {
        self.point_at(id, None);
        self.machine.burn(1)?;
        let results = match &self.plan[id].kind {
            Kind::Scan(_) | Kind::CarryForward => self.scan(id)?,
            Kind::CompressStore { access } | Kind::ExpandLoad { access } => {
                self.packed_access(id, access)?
            }
            Kind::FirstFaultingLoad { .. } => self.first_faulting_load(id)?,
            _ => self.lane_by_lane(id)?,
        };
        self.set(id, results);
        Ok(())
    }

    fn lane_by_lane(&mut self, id: ValueId) -> Eval<Results> {
        let mut acted = 0;
        let results = self.each_lane(id, |run, lane| {
            if !run.is_on(id, lane)? {
                return run.skip(id, lane).map(|()| None);
            }
            acted += 1;
            run.in_lane(id, lane).map(Some)
        })?;
        self.count_operations(self.operations_of(id, acted));
        Ok(results)
    }

    /// One lane of the result. A recipe in single form has only the first.
    pub fn in_lane(&mut self, id: ValueId, lane: usize) -> Eval<Val> {
        let recipe = &self.plan[id];
        let index = self.index(id, lane) as u128;
        let own = |role| self.get(recipe.operand(role), lane);
        let first = |role| self.get(recipe.operand(role), 0);
        let lane_number = |lane: usize| Val::int(lane as i128, recipe.ty.int_bits().unwrap_or(64));
        Ok(match &recipe.kind {
            Kind::Op(op) | Kind::VariantCall { call: op, .. } => {
                let operands: Vec<_> = recipe
                    .operands
                    .iter()
                    .map(|&operand| self.typed(operand, lane))
                    .collect();
                self.machine
                    .apply(op, recipe.flags, &recipe.ty, &operands)?
            }
            Kind::Blend => self.blend(recipe, lane),
            Kind::ApplyMask if own(Role::Mask) == Val::bool(true) => own(Role::Value),
            Kind::ApplyMask => Val::Poison,
            Kind::Not => own(Role::Mask).bits().map(|bit| bit ^ 1).into(),
            Kind::LogicalAnd => match own(Role::Mask) {
                Val::Bits(1) => own(Role::Condition),
                other => other,
            },
            Kind::Expand(expr) => self.expand(expr)?,
            Kind::Steps(stepping) => {
                let [base, step] =
                    [Role::Base, Role::Step].map(|role| self.typed(recipe.operand(role), 0));
                self.advance(
                    *stepping,
                    base,
                    Typed::new(&Type::I64, Val::Bits(index)),
                    step,
                )?
            }
            Kind::DerivedIv(stepping) => {
                let roles = [Role::Start, Role::Count, Role::Step];
                let [start, count, step] = roles.map(|role| self.typed(recipe.operand(role), lane));
                self.advance(*stepping, start, count, step)?
            }

            Kind::VectorPointer { element, stride } => self.vector_pointer(id, element, *stride)?,
            Kind::WideLoad { .. } | Kind::WideStore { .. } | Kind::InterleaveStore { .. } => {
                self.access(id, lane)?.swap_remove(0)
            }
            Kind::InterleaveLoad { .. } => Val::List(self.access(id, lane)?.into()),
            Kind::Member(field) => own(Role::Group).at(*field as usize),

            Kind::ReductionStart => first(if index == 0 {
                Role::Start
            } else {
                Role::Identity
            }),
            Kind::Reduce(op) => {
                let accumulator = [first(Role::Accumulator)].into_iter();
                let values = accumulator
                    .chain(self.joined(recipe.operands_of(Role::Value)))
                    .collect();
                self.reduce(recipe, *op, values)?
            }
            Kind::ReductionResult(op) => {
                self.reduce(recipe, *op, self.joined(recipe.operands_of(Role::Parts)))?
            }
            Kind::Splice => match lane.checked_sub(1) {
                Some(before) => self.get(recipe.operand(Role::Current), before),
                None => self.get(recipe.operand(Role::Previous), self.width - 1),
            },
            Kind::LoadedLanes => {
                let loaded = self.values[recipe.operand(Role::Value)].get(lane);
                Val::bool(loaded.is_some_and(Option::is_some))
            }
            Kind::CountActive => self.count_active(id)?,
            Kind::Update { access, op } => self.update(id, lane, access, *op)?,
            Kind::ReduceInTurn(op) => self.reduce_in_turn(id, *op)?,
            Kind::SignedDot => self.dot_product(id, lane, CastOp::SExt)?,
            Kind::UnsignedDot => self.dot_product(id, lane, CastOp::ZExt)?,
            Kind::ActiveLaneMask => {
                let bounds = first(Role::Base).bits().zip(first(Role::Limit).bits());
                bounds
                    .map(|(base, limit)| u128::from(index < limit.saturating_sub(base)))
                    .into()
            }
            Kind::ExplicitVectorLength => self.vector_length(first(Role::Remaining)),
            Kind::AnyOf => self
                .truths(recipe)
                .map_or(Val::Poison, |on| Val::bool(on.contains(&true))),
            Kind::FirstActiveLane => self
                .truths(recipe)
                .and_then(|on| on.iter().position(|&on| on))
                .map_or(Val::Poison, lane_number),
            Kind::LastActiveLane => {
                let prefix = self
                    .truths(recipe)
                    .filter(|on| on.is_sorted_by(|earlier, later| earlier >= later));
                prefix
                    .and_then(|on| on.iter().rposition(|&on| on))
                    .map_or(Val::Poison, lane_number)
            }
            Kind::ExtractLast => self.get(recipe.operand(Role::Value), self.width - 1),
            Kind::ExtractLane => {
                let index = first(Role::Index)
                    .bits()
                    .and_then(|index| usize::try_from(index).ok());
                let part =
                    index.and_then(|index| recipe.operands_of(Role::Parts).get(index / self.width));
                part.zip(index).map_or(Val::Poison, |(&part, index)| {
                    self.get(part, index % self.width)
                })
            }
            Kind::Lane(lane) => self.get(recipe.operand(Role::Value), *lane as usize),
            Kind::BuildVector => self.get(recipe.operands_of(Role::Scalars)[lane], 0),

            // These run for all lanes at once, with their block's edges, or before the plan starts.
            Kind::Scan(_)
            | Kind::CarryForward
            | Kind::CompressStore { .. }
            | Kind::ExpandLoad { .. }
            | Kind::FirstFaultingLoad { .. }
            | Kind::Phi { .. }
            | Kind::Induction(_)
            | Kind::BranchOnCount
            | Kind::BranchOnMask
            | Kind::LiveIn(_) => {
                return unsupported(format_args!("a misplaced {}", recipe.word()));
            }
        })
    }

    /// As in a chain of selects, a mask that is poison counts only if no later one is on.
    fn blend(&self, blend: &Recipe, lane: usize) -> Val {
        let (unmasked, masked) = blend.arms();
        match masked
            .iter()
            .rfind(|&&[_, mask]| self.get(mask, lane) != Val::bool(false))
        {
            Some(&[_, mask]) if self.get(mask, lane) == Val::Poison => Val::Poison,
            Some(&[value, _]) => self.get(value, lane),
            None => unmasked.map_or(Val::Poison, |value| self.get(value, lane)),
        }
    }

    fn reduce(&mut self, recipe: &Recipe, op: ReductionOp, values: Vec<Val>) -> Eval<Val> {
        self.machine
            .reduce(op.name(), recipe.flags, &recipe.ty, values)
    }

    /// Each lane of a mask in all its parts. `None` if one is poison.
    fn truths(&self, recipe: &Recipe) -> Option<Vec<bool>> {
        self.joined(recipe.operands_of(Role::Parts))
            .iter()
            .map(Val::truth)
            .collect()
    }

    fn vector_length(&mut self, remaining: Val) -> Val {
        let length = remaining
            .bits()
            .map(|count| vector_length(count, self.width as u128));
        if let Some(trip) = self.machine.site.trip {
            *self.machine.trace.trips[trip].length.get_or_insert(0) += length.unwrap_or(0) as u32;
        }
        length.into()
    }
}
