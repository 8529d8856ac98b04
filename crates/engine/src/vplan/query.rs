//! Questions about a plan that several steps ask.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{BlockId, Form, Kind, PhiRole, Plan, RegionKind, ValueId};
use crate::ir::{Op, side_table};

impl Plan {
    /// The scalar that counts the iterations done so far.
    pub fn canonical_iv(&self) -> ValueId {
        let is_counter =
            |&phi: &ValueId| matches!(self[phi].phi_role(), Some(PhiRole::CanonicalIv | PhiRole::ExplicitLengthIv));
        self.recipes(self.header).find(is_counter).expect("the skeleton has been built")
    }

    /// The value that a phi of the header takes in the next iteration.
    pub fn backedge_value(&self, phi: ValueId) -> ValueId {
        self[phi].incoming(self.latch).expect("a phi of the header")
    }

    pub fn header_mask(&self) -> Option<ValueId> {
        self.current(self.masks.header?)
    }

    /// Whether a mask may be off in the first lane. The header mask never is.
    pub fn may_skip_first_lane(&self, mask: Option<ValueId>) -> bool {
        mask.is_some() && mask != self.header_mask()
    }

    /// The latch of the inner loop that `block` is the header of.
    pub fn inner_latch(&self, block: BlockId) -> Option<BlockId> {
        let region = &self[self[block].region?];
        (region.kind == RegionKind::Loop && region.entry == block && block != self.header).then_some(region.exiting)
    }

    /// The header of the inner loop that `block` is the latch of.
    pub fn inner_header(&self, block: BlockId) -> Option<BlockId> {
        let header = self[self[block].region?].entry;
        (self.inner_latch(header) == Some(block)).then_some(header)
    }

    /// The blocks of the loop that branch, other than to go round a loop again.
    pub fn forks(&self) -> Vec<BlockId> {
        let mut blocks = self.loop_blocks();
        blocks.retain(|&it| self[it].successors.len() > 1 && it != self.latch && self.inner_header(it).is_none());
        blocks
    }

    /// The phi that holds the lanes still in the inner loop at `header`, if they leave it at different times.
    pub fn live_lanes(&self, header: BlockId) -> Option<ValueId> {
        self.inner_latch(header)?;
        let mask = self.current((*self.masks.block_in.get(&header)?)?)?;
        (self[mask].is_phi() && self.block_of(mask) == Some(header)).then_some(mask)
    }

    /// Whether a recipe must stay even if nothing uses it.
    pub fn has_effect(&self, value: ValueId) -> bool {
        let recipe = &self[value];
        match &recipe.kind {
            Kind::Op(call @ Op::Call(_)) | Kind::VariantCall { call, .. } => call.intrinsic().is_none(),
            _ => recipe.writes_memory() || recipe.is_terminator() || recipe.phi_role() == Some(PhiRole::Ir),
        }
    }

    /// `seeds`, and all that depends on them.
    pub fn dependents(&self, seeds: impl IntoIterator<Item = ValueId>) -> EntitySet<ValueId> {
        self.closure(seeds, |value, pending| pending.extend(self.users(value)))
    }

    /// `seeds`, and all that they depend on.
    pub fn dependencies(&self, seeds: impl IntoIterator<Item = ValueId>) -> EntitySet<ValueId> {
        self.closure(seeds, |value, pending| self[value].uses().for_each(|used| pending.push(used)))
    }

    /// The values that may differ between lanes. All others are *uniform*.
    pub fn varying(&self) -> EntitySet<ValueId> {
        let differs_by_itself = |&value: &ValueId| {
            let recipe = &self[value];
            match &recipe.kind {
                _ if recipe.form == Form::Single => false,
                Kind::Op(_) => {
                    recipe.mask.is_some()
                        || recipe.length.is_some()
                        || (self.has_effect(value) && !recipe.is_terminator())
                }
                Kind::Blend | Kind::Not | Kind::LogicalAnd => false,
                // At a join, lanes may have come different ways.
                Kind::Phi { incoming, .. } => {
                    incoming.len() > 1 && self.block_of(value).is_none_or(|block| self.inner_latch(block).is_none())
                        || incoming.iter().any(|&from| self.inner_header(from).is_some() && incoming.len() == 1)
                }
                _ => true,
            }
        };
        self.closure(self.all_recipes().into_iter().filter(differs_by_itself), |value, pending| {
            pending.extend(self.users(value).iter().filter(|&&user| self[user].form != Form::Single));
        })
    }

    /// Each recipe's place in the order of the whole plan, from 1. Live-ins have 0.
    pub fn positions(&self) -> SecondaryMap<ValueId, u32> {
        let mut positions = side_table(self.recipes.len());
        for (recipe, position) in self.blocks().flat_map(|block| self.recipes(block)).zip(1..) {
            positions[recipe] = position;
        }
        positions
    }

    fn closure(
        &self,
        seeds: impl IntoIterator<Item = ValueId>,
        step: impl Fn(ValueId, &mut Vec<ValueId>),
    ) -> EntitySet<ValueId> {
        let (mut found, mut pending) =
            (EntitySet::with_capacity(self.recipes.len()), Vec::with_capacity(self.recipes.len()));
        pending.extend(seeds);
        while let Some(value) = pending.pop() {
            if !found.contains(value) {
                found.insert(value);
                step(value, &mut pending);
            }
        }
        found
    }
}
