//! The plan's def-use graph: adding, changing and removing values.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::list::Links;
use super::users::Users;
use super::{BlockId, Few, Form, Kind, LiveIn, Plan, Recipe, ValueId};
use crate::ir::{Type, Value};

#[derive(Clone, Debug, Default)]
pub(super) struct DefUse {
    /// Also those that are gone.
    pub recipes: PrimaryMap<ValueId, Recipe>,
    pub recipe_links: Links<ValueId>,
    pub homes: SecondaryMap<ValueId, Option<BlockId>>,
    pub users: Users,
    pub replacements: SecondaryMap<ValueId, Option<ValueId>>,
    pub live_ins: IndexMap<LiveIn, ValueId, FxBuildHasher>,
}

/// Where a recipe goes.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Before(ValueId),
    After(ValueId),
    AfterPhis(BlockId),
    /// Before the terminator, if there is one.
    End(BlockId),
}

impl Plan {
    /// The one plan value for this outside value.
    pub fn live_in(&mut self, live_in: LiveIn, ty: &Type) -> ValueId {
        *self
            .values
            .live_ins
            .entry(live_in)
            .or_insert_with_key(|live_in| {
                self.values.users.add_value();
                self.values.recipes.push(Recipe::new(
                    Kind::LiveIn(live_in.clone()),
                    Form::Single,
                    ty.clone(),
                    &[],
                ))
            })
    }

    /// VF × UF, the backedge-taken count or the vector trip count.
    pub fn count(&mut self, count: LiveIn) -> ValueId {
        self.live_in(count, &self.index_type.clone())
    }

    pub fn constant(&mut self, constant: Value) -> ValueId {
        let ty = constant.as_const().expect("a constant").ty.clone();
        self.live_in(LiveIn::Ir(constant), &ty)
    }

    pub fn int(&mut self, ty: &Type, value: i128) -> ValueId {
        self.constant(Value::int(ty, value))
    }

    /// In the order in which they were first asked for.
    pub fn live_ins(&self) -> impl Iterator<Item = ValueId> + '_ {
        self.values.live_ins.values().copied()
    }

    /// The IR value behind a live-in.
    pub fn ir_value(&self, value: ValueId) -> Option<&Value> {
        match &self[value].kind {
            Kind::LiveIn(LiveIn::Ir(value)) => Some(value),
            _ => None,
        }
    }

    /// How many ids have been handed out.
    pub fn value_count(&self) -> usize {
        self.values.recipes.len()
    }

    /// Whether this id has been handed out, even if its recipe is gone.
    pub fn has_made(&self, value: ValueId) -> bool {
        self.values.recipes.is_valid(value)
    }

    pub fn is_live_in(&self, value: ValueId) -> bool {
        matches!(self[value].kind, Kind::LiveIn(_))
    }

    /// `None` for a live-in, and for a recipe that has been removed.
    pub fn block_of(&self, value: ValueId) -> Option<BlockId> {
        self.values.homes[value]
    }

    /// A recipe is listed once for each of its uses. Their order depends on the plan's history, so no step may.
    pub fn users(&self, value: ValueId) -> &[ValueId] {
        self.values.users.of(value)
    }

    /// The value that has taken the place of this one, or itself. `None` if it was removed without one.
    pub fn current(&self, mut value: ValueId) -> Option<ValueId> {
        while self.values.homes[value].is_none() && !self.is_live_in(value) {
            value = self.values.replacements[value]?;
        }
        Some(value)
    }

    pub fn recipes(&self, block: BlockId) -> impl Iterator<Item = ValueId> + '_ {
        self.values.recipe_links.iter(self[block].recipes)
    }

    /// Every recipe, block by block. It is a copy, so the plan may change while it is walked.
    pub fn all_recipes(&self) -> Vec<ValueId> {
        self.recipes_of(self.blocks())
    }

    pub(super) fn recipes_of(&self, blocks: impl IntoIterator<Item = BlockId>) -> Vec<ValueId> {
        let mut recipes = Vec::with_capacity(self.values.recipes.len());
        blocks
            .into_iter()
            .for_each(|block| recipes.extend(self.recipes(block)));
        recipes
    }

    pub fn phis(&self, block: BlockId) -> Few<ValueId> {
        self.recipes(block)
            .take_while(|&recipe| self[recipe].is_phi())
            .collect()
    }

    /// The start of a block's body. Recipes that are put there one after the other keep their order.
    pub fn body_start(&self, block: BlockId) -> Place {
        self.recipes(block)
            .find(|&recipe| !self[recipe].is_phi())
            .map_or(Place::End(block), Place::Before)
    }

    pub fn terminator(&self, block: BlockId) -> Option<ValueId> {
        self[block]
            .recipes
            .last
            .filter(|&last| self[last].is_terminator())
    }

    pub fn next_recipe(&self, recipe: ValueId) -> Option<ValueId> {
        self.values.recipe_links.next[recipe]
    }

    pub fn insert(&mut self, place: Place, recipe: Recipe) -> ValueId {
        let id = self.values.recipes.push(recipe);
        self.values.users.add_value();
        for used in self.values.recipes[id].uses() {
            self.values.users.add(used, id);
        }
        self.link(id, place);
        id
    }

    pub fn move_to(&mut self, recipe: ValueId, place: Place) {
        self.unlink(recipe);
        self.link(recipe, place);
    }

    pub fn edit(&mut self, recipe: ValueId, change: impl FnOnce(&mut Recipe)) {
        let edited = &mut self.values.recipes[recipe];
        let operands = Few::from_slice(&edited.operands);
        let limits = [edited.mask, edited.length];
        change(edited);
        if edited.operands != operands {
            for &used in &self.values.recipes[recipe].operands {
                self.values.users.add(used, recipe);
            }
            for used in operands {
                self.values.users.remove(used, recipe);
            }
        }
        let new_limits = [self[recipe].mask, self[recipe].length];
        if new_limits != limits {
            for used in new_limits.into_iter().flatten() {
                self.values.users.add(used, recipe);
            }
            for used in limits.into_iter().flatten() {
                self.values.users.remove(used, recipe);
            }
        }
    }

    /// Its users must be removed or changed too.
    pub fn remove(&mut self, recipe: ValueId) {
        self.unlink(recipe);
        for used in self.values.recipes[recipe].uses() {
            self.values.users.remove(used, recipe);
        }
    }

    /// Removes what neither an effect nor the trip count depends on, cycles of phis included.
    pub fn remove_unused(&mut self) -> Vec<ValueId> {
        let mut recipes = self.all_recipes();
        let needed = self.dependencies(
            recipes
                .iter()
                .copied()
                .filter(|&it| self[it].has_effect())
                .chain(self.trip_count),
        );
        recipes.retain(|&recipe| !needed.contains(recipe));
        recipes.iter().rev().for_each(|&recipe| self.remove(recipe));
        recipes
    }

    /// Makes the users for which `chosen` holds use `new`.
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        chosen: impl Fn(&Self, ValueId) -> bool,
    ) {
        let users = self.users(old).iter().copied();
        let (changed, kept): (Few<_>, _) = users.partition(|&user| chosen(self, user));
        self.values.users.set(old, kept);
        for user in changed {
            self.values.recipes[user]
                .uses_mut()
                .filter(|used| **used == old)
                .for_each(|used| *used = new);
            self.values.users.add(new, user);
        }
    }

    /// Makes all users use `new`, and removes `old` unless it is a live-in.
    pub fn replace(&mut self, old: ValueId, new: ValueId) {
        self.replace_uses_if(old, new, |_, _| true);
        self.values.replacements[old] = Some(new);
        if self.trip_count == Some(old) {
            self.trip_count = Some(new);
        }
        if !self.is_live_in(old) {
            self.remove(old);
        }
    }

    fn link(&mut self, recipe: ValueId, place: Place) {
        let home = |anchor| self.block_of(anchor).expect("the anchor is in the plan");
        let (block, next) = match place {
            Place::Before(anchor) => (home(anchor), Some(anchor)),
            Place::After(anchor) => (home(anchor), self.next_recipe(anchor)),
            Place::AfterPhis(block) => (
                block,
                self.recipes(block).find(|&other| !self[other].is_phi()),
            ),
            Place::End(block) => (block, self.terminator(block)),
        };
        self.values
            .recipe_links
            .insert(&mut self.cfg.blocks[block].recipes, recipe, next);
        self.values.homes[recipe] = Some(block);
    }

    fn unlink(&mut self, recipe: ValueId) {
        let block = self.values.homes[recipe]
            .take()
            .expect("the recipe is in the plan");
        self.values
            .recipe_links
            .remove(&mut self.cfg.blocks[block].recipes, recipe);
    }

    /// Every recipe that the plan has ever had, oldest first.
    pub fn recipes_ever(&self) -> impl Iterator<Item = ValueId> + use<> {
        self.values.recipes.keys()
    }
}
