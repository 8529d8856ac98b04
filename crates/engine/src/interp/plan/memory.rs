//! Recipes that access consecutive memory for all lanes at once.

use super::PlanRun;
use crate::interp::fault::{Eval, unsupported};
use crate::interp::value::Val;
use crate::ir::{Flags, Op, Type};
use crate::vplan::{Kind, ValueId};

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

    /// Notes what a lane that is off leaves alone.
    pub fn skip(&mut self, id: ValueId, lane: usize) -> Eval<()> {
        let recipe = &self.plan[id];
        if !self.machine.trace.is_watching || !(recipe.reads_memory() || recipe.writes_memory()) {
            return Ok(());
        }
        let addresses = match (&recipe.kind, recipe.operands.last()) {
            (Kind::Op(Op::Load(_) | Op::Store(_)), Some(&address)) => vec![Some(self.get(address, lane))],
            _ => self.addresses(id, lane)?,
        };
        addresses.iter().flatten().for_each(|address| self.machine.skip(address, recipe.writes_memory()));
        Ok(())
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
