//! Recipes that access consecutive memory for all lanes at once.

use std::ops::Range;

use super::PlanRun;
use crate::interp::fault::{Eval, unsupported};
use crate::interp::value::{Typed, Val};
use crate::ir::{Flags, Op, Type};
use crate::vplan::{BlockId, Footprint, Form, Kind, Role, Unrolling, ValueId};

const GUESS_DEPTH: u32 = 6;

impl PlanRun<'_, '_> {
    pub fn vector_pointer(&mut self, id: ValueId, element: &Type, stride: i64) -> Eval<Val> {
        let recipe = &self.plan[id];
        let to_last_lane = if stride < 0 {
            self.width as i128 - 1
        } else {
            0
        };
        let elements = (self.index(id, 0) as i128 + to_last_lane) * i128::from(stride);
        let address = self.typed(recipe.operand(Role::Address), 0);
        let size = self.machine.stride(element)?;
        Ok(self.machine.offset(&address, elements, size, recipe.flags))
    }

    /// One lane of a wide or an interleaved access. Gives what it reads from each field.
    pub fn access(&mut self, id: ValueId, lane: usize) -> Eval<Vec<Val>> {
        let recipe = &self.plan[id];
        let Some(Footprint { access, .. }) = recipe.kind.footprint() else {
            return unsupported("no footprint");
        };
        let address = recipe.operand(Role::Address);
        let what = if recipe.writes_memory() {
            "stores to"
        } else {
            "loads from"
        };
        let element = self.plan.element_type(id);
        self.machine
            .aligned(&self.get(address, 0), element, access.align, what)?;
        let mut values = recipe
            .operands_of(Role::Value)
            .iter()
            .chain(recipe.operands_of(Role::Stored));
        let mut fields = Vec::new();
        for address in self.addresses(id, lane)? {
            let address = address
                .and_then(|address| address.bits())
                .map(|address| address as u64);
            fields.push(match address {
                Some(address) if recipe.reads_memory() => self.machine.load_at(address, element)?,
                Some(address) if let Some(&value) = values.next() => {
                    let value = self.typed(value, lane);
                    self.machine
                        .store_at(address, &value)
                        .map(|()| Val::Poison)?
                }
                _ => Val::Poison,
            });
        }
        Ok(fields)
    }

    /// Notes what a lane that is off leaves alone, so that it can be shown.
    pub fn skip(&mut self, id: ValueId, lane: usize) -> Eval<()> {
        let recipe = &self.plan[id];
        // A lane that is off has no element in a compressing store or an expanding load.
        let is_packed = recipe.definition().unrolling == Unrolling::Packed;
        if !self.machine.trace.is_watching || !recipe.accesses_memory() || is_packed {
            return Ok(());
        }
        let addresses = match recipe.kind.footprint() {
            Some(_) => self.addresses(id, lane)?,
            None => vec![Some(self.guess(
                recipe.operand(Role::Address),
                lane,
                GUESS_DEPTH,
            )?)],
        };
        self.point_at(id, (recipe.form != Form::Single).then_some(lane));
        let element = self.plan.element_type(id);
        addresses
            .iter()
            .flatten()
            .for_each(|address| self.machine.skip(address, element, recipe.writes_memory()));
        Ok(())
    }

    /// The same for a block that a lane jumps over.
    pub fn skip_block(&mut self, block: BlockId, lanes: Range<usize>) -> Eval<()> {
        let plan = self.plan;
        for recipe in plan
            .recipes(block)
            .filter(|_| self.machine.trace.is_watching)
            .collect::<Vec<_>>()
        {
            let count = if plan[recipe].form == Form::Single {
                1
            } else {
                lanes.len()
            };
            lanes
                .clone()
                .take(count)
                .try_for_each(|lane| self.skip(recipe, lane))?;
        }
        Ok(())
    }

    /// What a piece of address arithmetic would be in a lane that has not run it.
    fn guess(&mut self, id: ValueId, lane: usize, depth: u32) -> Eval<Val> {
        let recipe = &self.plan[id];
        match (self.get(id, lane), &recipe.kind) {
            (Val::Poison, Kind::Op(Op::Binary(op))) if op.is_int_division() => Ok(Val::Poison),
            (Val::Poison, Kind::Op(op @ (Op::Gep(_) | Op::Cast(_) | Op::Binary(_))))
                if depth > 0 =>
            {
                let operands = recipe.operands.iter().map(|&it| {
                    Ok(Typed::new(
                        &self.plan[it].ty,
                        self.guess(it, lane, depth - 1)?,
                    ))
                });
                let operands = operands.collect::<Eval<Vec<_>>>()?;
                self.machine
                    .apply(op, Flags::empty(), &recipe.ty, &operands)
            }
            (Val::Poison, Kind::Steps(_)) => self.in_lane(id, lane),
            (Val::Poison, &Kind::Lane(lane)) if depth > 0 => {
                self.guess(recipe.operand(Role::Value), lane as usize, depth - 1)
            }
            (value, _) => Ok(value),
        }
    }

    /// The address of each field of a lane's record, or `None` for one that is left out.
    fn addresses(&mut self, id: ValueId, lane: usize) -> Eval<Vec<Option<Val>>> {
        let recipe = &self.plan[id];
        let Some(Footprint {
            reversed,
            fields,
            skips_gaps,
            ..
        }) = recipe.kind.footprint()
        else {
            return unsupported("no footprint");
        };
        let record = if reversed {
            self.length(id)? as i128 - 1 - lane as i128
        } else {
            lane as i128
        };
        let start = recipe.operand(Role::Address);
        // The elements of a vector have no padding between them.
        let start = self.typed(start, 0);
        let size = self.machine.width(self.plan.element_type(id))?.div_ceil(8);
        let address = |(field, &is_member): (i128, &bool)| {
            let elements = record * fields.len() as i128 + field;
            (is_member || !skips_gaps).then(|| {
                self.machine
                    .offset(&start, elements, size.into(), Flags::empty())
            })
        };
        Ok((0..).zip(fields).map(address).collect())
    }
}
