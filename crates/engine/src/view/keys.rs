//! Hands out [`Key`]s. A key is made when a thing first appears, from what it is and what it was made for:
//!
//! ```text
//! %mul                                  a scalar instruction
//! mul for %mul                          its recipe, however that is rewritten later
//! logical-and for %cmp3 in %if.then     a mask, by its condition and the block that branches on it
//! pred.if of store for store in %then   a block of a replicate region, by the recipe that it guards
//! ```
//!
//! Other options add and leave out recipes, which shifts all later ids, but changes none of this. Links store keys,
//! so their wording must stay as it is: `crates/permalink/tests/links/stored.rs` holds it to that.

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::lineage::ReplicateRole;
use crate::Id;
use crate::data::Key;
use crate::ir::{self, Function, InstId, Type};
use crate::order::Ordered;
use crate::vplan::{BlockId, Plan, RegionId, ValueId};

/// Operands are followed this far to find what a recipe is for. Phis make cycles.
const MAX_DEPTH: usize = 8;

/// The keys of all that a plan has had so far.
#[derive(Default)]
pub struct Keys {
    insts: FxHashMap<InstId, Key>,
    values: PrimaryMap<ValueId, Key>,
    blocks: PrimaryMap<BlockId, Key>,
    regions: FxHashMap<RegionId, Key>,
    distinct: Distinct,
}

/// Numbers the things that are described alike, from the second on.
#[derive(Default)]
pub struct Distinct(FxHashMap<String, u32>);

impl Keys {
    /// Takes time only for what is new since the last call.
    pub fn extend(&mut self, plan: &Plan, function: &Function) {
        if self.insts.is_empty() {
            self.insts = function
                .layout
                .iter()
                .flat_map(|&block| inst_keys(function, block))
                .collect();
        }
        while self.values.len() < plan.value_count() {
            let description = self.describe_value(plan, function, self.values.next_key());
            self.values.push(self.distinct.key(description));
        }
        let has_new_blocks = self.blocks.len() < plan.block_count();
        while self.blocks.len() < plan.block_count() {
            let description = self.describe_block(plan, self.blocks.next_key());
            self.blocks.push(self.distinct.key(description));
        }
        // The loop regions may come without a new block.
        if has_new_blocks || (self.regions.is_empty() && plan[plan.header].region.is_some()) {
            for region in plan.regions() {
                let entry = &self.blocks[plan[region].entry];
                self.regions
                    .entry(region)
                    .or_insert_with(|| self.distinct.key(format!("region at {entry}")));
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (Id, &Key)> {
        let values = self.values.iter().map(|(value, key)| (value.into(), key));
        let blocks = self.blocks.iter().map(|(block, key)| (block.into(), key));
        let regions = self
            .regions
            .iter()
            .map(|(&region, key)| (region.into(), key));
        values.chain(blocks).chain(regions)
    }

    pub fn value(&self, value: ValueId) -> Option<Key> {
        self.values.get(value).cloned()
    }

    pub fn block(&self, block: BlockId) -> Option<Key> {
        self.blocks.get(block).cloned()
    }

    pub fn region(&self, region: RegionId) -> Option<Key> {
        self.regions.get(&region).cloned()
    }

    fn describe_value(&self, plan: &Plan, function: &Function, value: ValueId) -> String {
        let recipe = &plan[value];
        let operation = recipe.word();
        let home = plan.block_of(value);
        if let Some(original) = recipe.origin {
            let lane = home.and_then(|block| plan[block].lane);
            return format!(
                "{operation} from {}{}",
                self.values[original],
                place(Some(recipe.part), lane)
            );
        }
        if let Some(outside) = plan.ir_value(value) {
            return format!("{operation} {} {}", recipe.ty, function.operand(outside));
        }
        // One mask may guard several regions, of which each target has others.
        let entry =
            home.filter(|&block| ReplicateRole::of(plan, block) == Some(ReplicateRole::Entry));
        let served = entry
            .and_then(|entry| guarded_recipe(plan, entry))
            .unwrap_or(value);
        let Some(purpose) = self.purpose(plan, function, served) else {
            return operation.to_owned();
        };
        // Several blocks may branch on one condition.
        let is_mask = recipe.ty == Type::BOOL && recipe.source.is_none() && recipe.name.is_none();
        match home.filter(|_| is_mask) {
            Some(block) => format!(
                "{operation} for {purpose} in {}",
                scalar_name(plan, function, block)
            ),
            None => format!("{operation} for {purpose}"),
        }
    }

    /// The instruction that a recipe was made for, or its own name, or else the same of its last operand. That is the
    /// condition of a mask, which stays the same when a header mask is put before it.
    fn purpose(&self, plan: &Plan, function: &Function, value: ValueId) -> Option<String> {
        let is_constant = |value: ValueId| {
            plan.ir_value(value)
                .is_some_and(|value| value.as_const().is_some())
        };
        let last_operand = |&value: &ValueId| {
            plan[value]
                .operands
                .iter()
                .copied()
                .rfind(|&it| !is_constant(it))
        };
        std::iter::successors(Some(value), last_operand)
            .take(MAX_DEPTH)
            .find_map(|value| {
                let source = plan[value]
                    .source
                    .and_then(|source| self.insts.get(&source))
                    .map(Key::to_string);
                source
                    .or_else(|| plan[value].name.as_ref().map(ToString::to_string))
                    .or_else(|| {
                        plan.ir_value(value)
                            .map(|outside| function.operand(outside).to_string())
                    })
            })
    }

    fn describe_block(&self, plan: &Plan, id: BlockId) -> String {
        let block = &plan[id];
        if let Some(original) = block.origin {
            return format!(
                "copy of {}{}",
                self.blocks[original],
                place(block.part, block.lane)
            );
        }
        let kind = if block.role.wraps_source() {
            "ir-bb"
        } else {
            "block"
        };
        self.describe_replicated(plan, id)
            .unwrap_or_else(|| format!("{kind} {}", block.name))
    }

    /// Replicate regions are named in the order in which they stand, and each target has other ones.
    fn describe_replicated(&self, plan: &Plan, block: BlockId) -> Option<String> {
        let role = match ReplicateRole::of(plan, block)? {
            ReplicateRole::Entry => "entry",
            ReplicateRole::Guarded => "if",
            ReplicateRole::Exiting => "continue",
        };
        let guarded = guarded_recipe(plan, plan[plan[block].region?].entry)?;
        Some(format!("pred.{role} of {}", self.values[guarded]))
    }
}

impl Distinct {
    pub fn key(&mut self, description: String) -> Key {
        let count = self.0.entry(description.clone()).or_default();
        *count += 1;
        match *count {
            1 => Key::new(description),
            // A description may end in the number of what it is made from, so this one may be taken too.
            count => self.key(format!("{description} #{count}")),
        }
    }
}

/// What the replicate region that starts at `entry` was made for.
fn guarded_recipe(plan: &Plan, entry: BlockId) -> Option<ValueId> {
    plan.recipes(*plan[entry].successors.first()?).last()
}

pub fn ir_block_key(function: &Function, block: ir::BlockId) -> Key {
    Key::new(format!("%{}", function[block].name))
}

/// What has no name goes by its operation and its block.
pub fn inst_keys(function: &Function, block: ir::BlockId) -> impl Iterator<Item = (InstId, Key)> {
    let mut distinct = Distinct::default();
    function[block]
        .insts
        .iter()
        .map(move |&inst| match &function[inst].name {
            Some(name) => (inst, Key::new(format!("%{name}"))),
            None => (
                inst,
                distinct.key(format!(
                    "{} in %{}",
                    function[inst].op.opcode(),
                    function[block].name
                )),
            ),
        })
}

/// Each mask of the plan with each edge and block that it is the mask of, first those that it was made for.
pub fn mask_roles(plan: &Plan, function: &Function) -> Vec<(ValueId, Key)> {
    let name = |block| scalar_name(plan, function, block);
    let edges = plan.masks.edge.iter().ordered();
    let edges = edges.filter_map(|(&(from, to), &mask)| {
        Some((mask?, format!("{} -> {}", name(from), name(to))))
    });
    let blocks = plan
        .masks
        .block_in
        .iter()
        .ordered()
        .filter_map(|(&block, &mask)| Some((mask?, name(block))));
    let roles = edges
        .chain(blocks)
        .ordered_by_key(|&(noted, _)| plan.current(noted) != Some(noted));
    roles
        .filter_map(|(noted, place)| {
            Some((plan.current(noted)?, Key::new(format!("mask of {place}"))))
        })
        .collect()
}

/// The first part and the first lane go unsaid, so that they match what has only one.
pub fn place(part: Option<u32>, lane: Option<u32>) -> String {
    let said = |word: &str, number: Option<u32>| {
        number
            .filter(|&it| it > 0)
            .map(|it| format!(", {word} {it}"))
    };
    [said("part", part), said("lane", lane)]
        .into_iter()
        .flatten()
        .collect()
}

/// Folding the tail moves the header's code to another block, so a block goes by the scalar one that it stands for.
fn scalar_name(plan: &Plan, function: &Function, block: BlockId) -> String {
    match plan[block].source {
        Some(source) => format!("%{}", function[source].name),
        None => plan[block].name.to_string(),
    }
}
