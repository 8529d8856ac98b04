//! The masks of a plan: their colours, where they come from and what they guard.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plan_graph::PlanLines;
use crate::Id;
use crate::data::Mask;
use crate::ir::{self, Type};
use crate::order::Ordered;
use crate::vplan::{BlockId, Kind, Plan, Recipe, Role, ValueId};

/// A colour for each value that is a mask in some step.
#[derive(Default)]
pub struct Palette {
    colours: FxHashMap<ValueId, u32>,
    count: u32,
    /// That of each scalar block's mask, as of the last step that had the block. `None` is all true.
    blocks: FxHashMap<ir::BlockId, Option<u32>>,
}

impl Palette {
    /// Gives a colour to each mask that has none. One that took the place of another takes its colour too.
    pub fn extend(&mut self, plan: &Plan) {
        for noted in noted_masks(plan).ordered() {
            let colour = self.assign(noted);
            if let Some(current) = plan.current(noted) {
                self.colours.entry(current).or_insert(colour);
            }
        }
        for recipe in plan.all_recipes() {
            for mask in masks_of(&plan[recipe]) {
                self.assign(original(plan, mask));
            }
        }
        self.blocks.extend(self.of_blocks_in(plan));
    }

    /// The colour of each scalar block's mask: in `plan`, or else in the last step that has that mask.
    pub fn of_scalar_blocks(&self, plan: Option<&Plan>) -> FxHashMap<ir::BlockId, u32> {
        let mut blocks = self.blocks.clone();
        blocks.extend(plan.into_iter().flat_map(|plan| self.of_blocks_in(plan)));
        blocks
            .into_iter()
            .filter_map(|(block, colour)| Some((block, colour?)))
            .collect()
    }

    fn of_blocks_in(&self, plan: &Plan) -> Vec<(ir::BlockId, Option<u32>)> {
        let coloured = |(&block, &note): (&BlockId, &Option<ValueId>)| {
            let colour = match note {
                Some(mask) => Some(self.colour(original(plan, plan.current(mask)?))?),
                None => None,
            };
            Some((plan[block].source?, colour))
        };
        plan.masks
            .block_in
            .iter()
            .ordered()
            .filter_map(coloured)
            .collect()
    }

    pub fn colour(&self, value: ValueId) -> Option<u32> {
        self.colours.get(&value).copied()
    }

    fn assign(&mut self, mask: ValueId) -> u32 {
        *self.colours.entry(mask).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }
}

pub fn describe(lines: &PlanLines, palette: &Palette) -> Vec<Mask> {
    let PlanLines { plan, function, .. } = lines;
    let recipes = plan.all_recipes();
    let noted = noted_masks(plan).filter_map(|mask| plan.current(mask));
    let used = recipes.iter().flat_map(|&recipe| masks_of(&plan[recipe]));
    let positions: FxHashMap<_, _> = recipes.iter().zip(0..).collect();
    let values = noted
        .chain(used)
        .unique()
        .ordered_by_key(|value| (positions.get(value), *value));
    let blank = |value: ValueId| Mask {
        value: value.into(),
        colour: palette.colour(original(plan, value)).unwrap_or_default(),
        definition: lines.recipe(value),
        inputs: inputs(plan, value),
        blocks: Vec::new(),
        edges: Vec::new(),
        branches: Vec::new(),
        guards: Vec::new(),
    };
    let mut masks: IndexMap<_, _> = values.map(|value| (value, blank(value))).collect();

    let current = |note: &Option<ValueId>| plan.current((*note)?);
    for (&block, mask) in plan
        .masks
        .block_in
        .iter()
        .ordered()
        .filter_map(|(block, note)| Some((block, current(note)?)))
    {
        masks[&mask].blocks.push(block.into());
    }
    for (&(from, to), mask) in plan
        .masks
        .edge
        .iter()
        .ordered()
        .filter_map(|(edge, note)| Some((edge, current(note)?)))
    {
        masks[&mask].edges.push((from.into(), to.into()));
        let branching = plan[from]
            .source
            .filter(|&source| function.successors(source).len() > 1);
        masks[&mask]
            .branches
            .extend(branching.map(|source| Id::from(function.terminator(source))));
        masks[&mask].branches.dedup();
    }
    for &recipe in &recipes {
        for mask in masks_of(&plan[recipe]).into_iter().unique() {
            masks[&mask]
                .guards
                .extend(guarded_by(plan, recipe).into_iter().map(Id::from));
        }
    }
    masks.into_values().collect()
}

pub fn noted_masks(plan: &Plan) -> impl Iterator<Item = ValueId> + '_ {
    let masks = &plan.masks;
    masks
        .block_in
        .values()
        .chain(masks.edge.values())
        .chain([&masks.header])
        .flatten()
        .copied()
}

/// The values that a recipe uses as masks.
pub fn masks_of(recipe: &Recipe) -> Vec<ValueId> {
    let blended = recipe.arms().1.iter().map(|&[_, mask]| mask);
    let branched_on = recipe
        .operands_of(Role::Mask)
        .iter()
        .copied()
        .filter(|_| recipe.is_terminator());
    blended.chain(branched_on).chain(recipe.mask).collect()
}

/// A branch on a mask guards the block that it may skip.
fn guarded_by(plan: &Plan, user: ValueId) -> Vec<ValueId> {
    let skipped = plan
        .block_of(user)
        .filter(|_| plan[user].kind == Kind::BranchOnMask);
    let inside = skipped
        .into_iter()
        .flat_map(|block| plan.recipes(plan[block].successors[0]));
    std::iter::once(user).chain(inside).collect()
}

fn inputs(plan: &Plan, mask: ValueId) -> Vec<Id> {
    let operands = plan[mask]
        .operands
        .iter()
        .copied()
        .filter(|_| !plan[mask].is_phi());
    let is_constant = |value| {
        plan.ir_value(value)
            .is_some_and(|value| value.as_const().is_some())
    };
    operands
        .filter(|&input| plan[input].ty == Type::BOOL && !is_constant(input))
        .unique()
        .map(Id::from)
        .collect()
}

fn original(plan: &Plan, value: ValueId) -> ValueId {
    plan[value].origin.unwrap_or(value)
}
