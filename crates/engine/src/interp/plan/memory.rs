//! Recipes that access consecutive memory for all lanes at once.

use std::ops::Range;

use super::PlanRun;
use crate::interp::fault::{Eval, unsupported};
use crate::interp::value::{Typed, Val};
use crate::ir::{Flags, Op, Type};
use crate::vplan::{BlockId, Form, Kind, ValueId};

const GUESS_DEPTH: u32 = 6;

impl<'r> PlanRun<'r, '_> {
    /// One lane of a wide or an interleaved access.
    pub fn access(&mut self, id: ValueId, lane: usize) -> Eval<Val> {
        let recipe = &self.plan[id];
        let (Kind::WideLoad { access, .. }
        | Kind::WideStore { access, .. }
        | Kind::InterleaveLoad { access, .. }
        | Kind::InterleaveStore { access, .. }) = &recipe.kind
        else {
            return unsupported("a recipe with the wrong operands");
        };
        let Some((&address, values)) = recipe.operands.split_last() else { return unsupported("no address") };
        let what = if recipe.writes_memory() { "stores to" } else { "loads from" };
        let element = self.element(id);
        self.machine.aligned(&self.get(address, 0), element, access.align, what)?;
        let mut values = values.iter();
        let mut fields = Vec::new();
        for address in self.addresses(id, lane)? {
            let address = address.and_then(|address| address.bits()).map(|address| address as u64);
            fields.push(match address {
                Some(address) if recipe.reads_memory() => self.machine.load_at(address, element)?,
                Some(address) if let Some(&value) = values.next() => {
                    let value = self.typed(value, lane);
                    self.machine.store_at(address, &value).map(|()| Val::Poison)?
                }
                _ => Val::Poison,
            });
        }
        let is_group = matches!(recipe.kind, Kind::InterleaveLoad { .. });
        Ok(if is_group { Val::List(fields.into()) } else { fields.swap_remove(0) })
    }

    /// Notes what a lane that is off leaves alone, so that it can be shown.
    pub fn skip(&mut self, id: ValueId, lane: usize) -> Eval<()> {
        let recipe = &self.plan[id];
        if !self.machine.trace.is_watching || !(recipe.reads_memory() || recipe.writes_memory()) {
            return Ok(());
        }
        let addresses = match (&recipe.kind, recipe.operands.last()) {
            (Kind::Op(Op::Load(_) | Op::Store(_)), Some(&address)) => {
                vec![Some(self.guess(address, lane, GUESS_DEPTH)?)]
            }
            _ => self.addresses(id, lane)?,
        };
        self.point_at(id, (recipe.form != Form::Single).then_some(lane));
        let element = self.element(id);
        addresses.iter().flatten().for_each(|address| self.machine.skip(address, element, recipe.writes_memory()));
        Ok(())
    }

    /// The same for a block that a lane jumps over.
    pub fn skip_block(&mut self, block: BlockId, lanes: Range<usize>) -> Eval<()> {
        let plan = self.plan;
        for recipe in plan.recipes(block).filter(|_| self.machine.trace.is_watching).collect::<Vec<_>>() {
            let count = if plan[recipe].form == Form::Single { 1 } else { lanes.len() };
            lanes.clone().take(count).try_for_each(|lane| self.skip(recipe, lane))?;
        }
        Ok(())
    }

    /// What a piece of address arithmetic would be in a lane that has not run it.
    fn guess(&mut self, id: ValueId, lane: usize, depth: u32) -> Eval<Val> {
        let recipe = &self.plan[id];
        match (self.get(id, lane), &recipe.kind) {
            (Val::Poison, Kind::Op(Op::Binary(op))) if op.is_int_division() => Ok(Val::Poison),
            (Val::Poison, Kind::Op(op @ (Op::Gep(_) | Op::Cast(_) | Op::Binary(_)))) if depth > 0 => {
                let operands = recipe
                    .operands
                    .iter()
                    .map(|&it| Ok(Typed::new(&self.plan[it].ty, self.guess(it, lane, depth - 1)?)));
                let operands = operands.collect::<Eval<Vec<_>>>()?;
                self.machine.apply(op, Flags::empty(), &recipe.ty, &operands)
            }
            (Val::Poison, Kind::Steps(_)) => self.in_lane(id, lane),
            (Val::Poison, &Kind::Lane(lane)) if depth > 0 => self.guess(recipe.operands[0], lane as usize, depth - 1),
            (value, _) => Ok(value),
        }
    }

    fn element(&self, id: ValueId) -> &'r Type {
        let recipe = &self.plan[id];
        if recipe.writes_memory() { &self.plan[recipe.operands[0]].ty } else { &recipe.ty }
    }

    /// The address of each field of a lane's record, or `None` for one that is left out.
    fn addresses(&mut self, id: ValueId, lane: usize) -> Eval<Vec<Option<Val>>> {
        let (recipe, lane) = (&self.plan[id], lane as i128);
        let (record, fields, has_gaps) = match &recipe.kind {
            Kind::WideLoad { reversed: true, .. } | Kind::WideStore { reversed: true, .. } => {
                (self.length(id)? as i128 - 1 - lane, &[true][..], false)
            }
            Kind::InterleaveLoad { fields, mask_gaps, .. } => (lane, &**fields, *mask_gaps),
            Kind::InterleaveStore { fields, .. } => (lane, &**fields, true),
            _ => (lane, &[true][..], false),
        };
        let Some(&start) = recipe.operands.last() else { return unsupported("no address") };
        // The elements of a vector have no padding between them.
        let (start, size) = (self.typed(start, 0), self.machine.width(self.element(id))?.div_ceil(8));
        let address = |(field, &is_member): (i128, &bool)| {
            let elements = record * fields.len() as i128 + field;
            (is_member || !has_gaps).then(|| self.machine.offset(&start, elements, size.into(), Flags::empty()))
        };
        Ok((0..).zip(fields).map(address).collect())
    }
}
