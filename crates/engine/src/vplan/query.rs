//! Questions about a plan that several steps ask.

use cranelift_entity::{EntityRef, SecondaryMap};
use itertools::Itertools;

use super::{BlockId, Form, LaneUse, PhiRole, Plan, Recipe, RegionKind, Role, ValueId};
use crate::ir::{Type, side_table};

/// Some of the values that a plan had when it was asked.
#[derive(Default)]
pub struct ValueSet(Vec<bool>);

impl ValueSet {
    pub fn contains(&self, value: ValueId) -> bool {
        self.0.get(value.index()) == Some(&true)
    }

    pub fn iter(&self) -> impl Iterator<Item = ValueId> + '_ {
        self.0.iter().positions(|&is_in| is_in).map(ValueId::new)
    }
}

impl Plan {
    /// The scalar that counts the iterations done so far.
    pub fn canonical_iv(&self) -> ValueId {
        self.find_canonical_iv()
            .expect("the skeleton has been built")
    }

    pub(super) fn find_canonical_iv(&self) -> Option<ValueId> {
        let is_counter = |&phi: &ValueId| {
            matches!(
                self[phi].phi_role(),
                Some(PhiRole::CanonicalIv | PhiRole::ExplicitLengthIv)
            )
        };
        self.recipes(self.header).find(is_counter)
    }

    /// The value that a phi of the header takes in the next iteration.
    pub fn backedge_value(&self, phi: ValueId) -> ValueId {
        self[phi].incoming(self.latch).expect("a phi of the header")
    }

    /// The type of one element that a load or a store accesses.
    pub fn element_type(&self, access: ValueId) -> &Type {
        &self[self[access].stored_value().unwrap_or(access)].ty
    }

    /// How many products of a dot product go into one lane of its sum.
    pub fn products_per_lane(&self, dot: &Recipe) -> u32 {
        let factor = self[dot.operand(Role::Left)].ty.int_bits();
        dot.ty
            .int_bits()
            .zip(factor)
            .map_or(0, |(sum, factor)| sum / factor)
    }

    /// The latch of the inner loop that `block` is the header of.
    pub fn inner_latch(&self, block: BlockId) -> Option<BlockId> {
        let region = &self[self[block].region?];
        (region.kind == RegionKind::Loop && region.entry == block && block != self.header)
            .then_some(region.exiting)
    }

    /// The header of the inner loop that `block` is the latch of.
    pub fn inner_header(&self, block: BlockId) -> Option<BlockId> {
        let header = self[self[block].region?].entry;
        (self.inner_latch(header) == Some(block)).then_some(header)
    }

    /// The blocks of the loop that branch, other than to go round a loop again.
    pub fn forks(&self) -> Vec<BlockId> {
        let mut blocks = self.loop_blocks();
        blocks.retain(|&it| {
            self[it].successors.len() > 1 && it != self.latch && self.inner_header(it).is_none()
        });
        blocks
    }

    /// `seeds`, and all that depends on them.
    pub fn dependents(&self, seeds: impl IntoIterator<Item = ValueId>) -> ValueSet {
        self.closure(seeds, |value, pending| pending.extend(self.users(value)))
    }

    /// `seeds`, and all that they depend on.
    pub fn dependencies(&self, seeds: impl IntoIterator<Item = ValueId>) -> ValueSet {
        self.closure(seeds, |value, pending| {
            self[value].uses().for_each(|used| pending.push(used))
        })
    }

    /// The values that may differ between lanes. All others are *uniform*.
    pub fn varying(&self) -> ValueSet {
        let differs_by_itself = |&value: &ValueId| {
            let recipe = &self[value];
            match recipe.definition().lanes {
                _ if recipe.form == Form::Single => false,
                LaneUse::Same => {
                    let is_limited = recipe.mask.is_some() || recipe.length.is_some();
                    is_limited || (recipe.has_effect() && !recipe.is_terminator())
                }
                LaneUse::ByEdge => self
                    .block_of(value)
                    .is_none_or(|block| self.lanes_arrive_apart(block)),
                LaneUse::ByPosition | LaneUse::First | LaneUse::Across => true,
            }
        };
        self.closure(
            self.all_recipes().into_iter().filter(differs_by_itself),
            |value, pending| {
                pending.extend(
                    self.users(value)
                        .iter()
                        .filter(|&&user| self[user].form != Form::Single),
                );
            },
        )
    }

    /// Whether lanes may come to a block over different edges, or out of an inner loop at different times.
    fn lanes_arrive_apart(&self, block: BlockId) -> bool {
        match self[block].predecessors[..] {
            [only] => self.inner_header(only).is_some(),
            _ => self.inner_latch(block).is_none(),
        }
    }

    /// Each recipe's place in the order of the whole plan, from 1. Live-ins have 0.
    pub fn positions(&self) -> SecondaryMap<ValueId, u32> {
        let mut positions = side_table(self.values.recipes.len());
        for (recipe, position) in self.blocks().flat_map(|block| self.recipes(block)).zip(1..) {
            positions[recipe] = position;
        }
        positions
    }

    fn closure(
        &self,
        seeds: impl IntoIterator<Item = ValueId>,
        step: impl Fn(ValueId, &mut Vec<ValueId>),
    ) -> ValueSet {
        let mut found = vec![false; self.values.recipes.len()];
        let mut pending = Vec::with_capacity(self.values.recipes.len());
        pending.extend(seeds);
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut found[value.index()], true) {
                step(value, &mut pending);
            }
        }
        ValueSet(found)
    }
}
