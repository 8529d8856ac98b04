//! What each kind of recipe computes.

use super::PlanRun;
use crate::analysis::ReductionOp;
use crate::interp::fault::{Eval, unsupported};
use crate::interp::ops::vector_length;
use crate::interp::value::{Typed, Val};
use crate::ir::{Op, Type};
use crate::vplan::{Kind, ValueId};

impl PlanRun<'_, '_> {
    /// Any recipe but a phi or a terminator.
    pub fn execute(&mut self, id: ValueId) -> Eval<()> {
        self.point_at(id, None);
        self.machine.burn(1)?;
        let mut acted = 0;
        let results = match self.across_lanes(id)? {
            Some(value) => vec![Some(value)],
            None => self.each_lane(id, |run, lane| {
                if !run.is_on(id, lane)? {
                    return run.skip(id, lane).map(|()| None);
                }
                acted += 1;
                run.in_lane(id, lane).map(Some)
            })?,
        };
        self.count_operations(self.operations_of(id, acted));
        self.set(id, results);
        Ok(())
    }

    pub fn in_lane(&mut self, id: ValueId, lane: usize) -> Eval<Val> {
        let recipe = &self.plan[id];
        let index = self.index(id, lane) as u128;
        Ok(match (&recipe.kind, recipe.operands.as_slice()) {
            (Kind::Op(op) | Kind::VariantCall { call: op, .. }, operands) => {
                let operands: Vec<_> = operands.iter().map(|&operand| self.typed(operand, lane)).collect();
                self.machine.apply(op, recipe.flags, &recipe.ty, &operands)?
            }
            (Kind::Blend, operands) => {
                let (default, choices) = operands.split_at(operands.len() % 2);
                // As in a chain of selects, a mask that is poison counts only if no later one is on.
                match choices.chunks(2).rfind(|choice| self.get(choice[1], lane) != Val::bool(false)) {
                    Some(choice) if self.get(choice[1], lane) == Val::Poison => Val::Poison,
                    Some(choice) => self.get(choice[0], lane),
                    None => default.first().map_or(Val::Poison, |&default| self.get(default, lane)),
                }
            }
            (Kind::ApplyMask, &[value, mask]) if self.get(mask, lane) == Val::bool(true) => self.get(value, lane),
            (Kind::ApplyMask, _) => Val::Poison,
            (Kind::Not, &[mask]) => self.get(mask, lane).bits().map(|bit| bit ^ 1).into(),
            (Kind::LogicalAnd, &[first, second]) => match self.get(first, lane) {
                Val::Bits(1) => self.get(second, lane),
                other => other,
            },
            (&Kind::Steps(stepping), &[base, step]) => {
                let index = Typed::new(&Type::I64, Val::Bits(index));
                self.advance(stepping, self.typed(base, 0), index, self.typed(step, 0))?
            }
            (&Kind::DerivedIv(stepping), &[start, count, step]) => {
                self.advance(stepping, self.typed(start, lane), self.typed(count, lane), self.typed(step, lane))?
            }
            (&Kind::Member(field), &[group]) => self.get(group, lane).at(field as usize),
            (Kind::ReductionStart, &[start, identity]) => self.get(if index == 0 { start } else { identity }, 0),
            (Kind::Splice, &[previous, current]) => match lane.checked_sub(1) {
                Some(before) => self.get(current, before),
                None => self.get(previous, self.width - 1),
            },
            (Kind::ActiveLaneMask, &[base, limit]) => {
                let bounds = self.get(base, 0).bits().zip(self.get(limit, 0).bits());
                bounds.map(|(base, limit)| u128::from(index < limit.saturating_sub(base))).into()
            }
            (Kind::BuildVector, scalars) if scalars.len() == self.width => self.get(scalars[lane], 0),
            _ => return self.access(id, lane),
        })
    }

    /// The result of a recipe that has one for all lanes, whatever its form.
    fn across_lanes(&mut self, id: ValueId) -> Eval<Option<Val>> {
        let recipe = &self.plan[id];
        let number = |lane: usize| Val::int(lane as i128, recipe.ty.int_bits().unwrap_or(64));
        let truths = |parts| self.joined(parts).iter().map(Val::truth).collect::<Option<Vec<_>>>();
        Ok(Some(match (&recipe.kind, recipe.operands.as_slice()) {
            (Kind::Expand(expr), _) => self.expand(expr)?,
            (Kind::VectorPointer { element, stride }, &[address]) => {
                let to_last_lane = if *stride < 0 { self.length(id)? as i128 - 1 } else { 0 };
                let elements = (self.index(id, 0) as i128 + to_last_lane) * i128::from(*stride);
                let (address, size) = (self.typed(address, 0), self.machine.stride(element)?);
                self.machine.offset(&address, elements, size, recipe.flags)
            }
            (Kind::Reduce(op), &[total, value]) => {
                let mut values = vec![self.get(total, 0)];
                for lane in 0..self.width {
                    self.point_at(id, Some(lane));
                    values.extend(self.is_on(id, lane)?.then(|| self.get(value, lane)));
                }
                self.machine.reduce(name_of(*op), recipe.flags, &recipe.ty, values)?
            }
            (Kind::ReductionResult(op), parts) => {
                let values = self.joined(parts);
                self.machine.reduce(name_of(*op), recipe.flags, &recipe.ty, values)?
            }
            (Kind::ExplicitVectorLength, &[remaining]) => {
                let length = self.get(remaining, 0).bits().map(|count| vector_length(count, self.width as u128));
                if let Some(trip) = self.machine.site.trip {
                    *self.machine.trace.trips[trip].length.get_or_insert(0) += length.unwrap_or(0) as u32;
                }
                length.into()
            }
            (Kind::AnyOf, parts) => truths(parts).map_or(Val::Poison, |on| Val::bool(on.contains(&true))),
            (Kind::FirstActiveLane, parts) => {
                truths(parts).and_then(|on| on.iter().position(|&on| on)).map_or(Val::Poison, number)
            }
            (Kind::LastActiveLane, parts) => {
                let prefix = truths(parts).filter(|on| on.is_sorted_by(|earlier, later| earlier >= later));
                prefix.and_then(|on| on.iter().rposition(|&on| on)).map_or(Val::Poison, number)
            }
            (Kind::ExtractLast, &[value]) => self.get(value, self.width - 1),
            (Kind::ExtractLane, &[index, ref parts @ ..]) => {
                let index = self.get(index, 0).bits().and_then(|index| usize::try_from(index).ok());
                let lane = index.and_then(|index| Some(self.get(*parts.get(index / self.width)?, index % self.width)));
                lane.unwrap_or(Val::Poison)
            }
            (&Kind::Lane(lane), &[value]) => self.get(value, lane as usize),
            (Kind::Op(Op::Phi) | Kind::Phi { .. } | Kind::Induction(_), _) => return unsupported("a misplaced phi"),
            _ => return Ok(None),
        }))
    }
}

fn name_of(op: ReductionOp) -> &'static str {
    match op {
        ReductionOp::Binary(op) => op.keyword(),
        ReductionOp::Intrinsic(name) => name,
    }
}
