//! The way from the source through the plan to the IR, and back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Entity, Frame, Id};

/// What becomes of a plan block. Steps cut pieces from it and merge it with others, so it may lead to many IR blocks,
/// and share them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fate {
    /// Whether this step's plan has it.
    pub presence: Presence,
    /// The blocks of this step's plan that hold its code, as they were before unrolling.
    pub blocks: BTreeSet<Id>,
    /// The IR blocks that hold its code.
    pub ir_blocks: BTreeSet<Id>,
    /// The recipes that were made in it or in its pieces, and those that stand in it in this step.
    pub recipes: BTreeSet<Id>,
    /// Whether some step makes it part of another block.
    pub is_merged: bool,
    /// The first block of the code that it ends up in, which would be one block but for the branches around masked
    /// work.
    pub stretch: Id,
}

/// Whether a step's plan has a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// A later step makes it.
    Future,
    /// It is there.
    Standing,
    /// It has been merged into another, or removed.
    Gone,
}

impl Frame {
    /// `id`, what that was made from, and so on back to the source.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        // An origin is at most three links away. The bound keeps a hand-made frame from looping.
        std::iter::successors(Some(id), |id| self.entities.get(id)?.origin).take(8)
    }

    /// What to light up when `id` is selected: itself, what it came from, and all that it became. The blocks that a
    /// block's code ends up in are its [`holders`](Self::holders).
    pub fn related(&self, id: Id) -> BTreeSet<Id> {
        let mut related = self.came_from(id);
        let parts = self.folded_into(id).chain([id]).collect();
        related.extend(self.descendants(&parts));
        // Another line may share a part, such as an address, so only this line's own ancestry leads to lines.
        let hosts = self.with_hosts(
            self.came_from(id)
                .into_iter()
                .chain(self.descendants(&BTreeSet::from([id])))
                .collect(),
        );
        related.extend(hosts);
        related.extend(
            self.entities
                .keys()
                .filter(|&&other| self.yields(id, other)),
        );
        let recipes = self
            .fates_of(id)
            .flat_map(|fate| &fate.recipes)
            .copied()
            .collect();
        // While a block stands, its frame shows which recipes it has.
        let is_standing = self
            .fates_of(id)
            .next()
            .is_some_and(|fate| fate.presence == Presence::Standing);
        related.extend(
            self.descendants(&recipes)
                .filter(|it| matches!(it, Id::Inst(_)) || !is_standing),
        );
        related
    }

    /// The plan blocks and IR blocks that hold the code of a plan block or a scalar block, perhaps among other code.
    pub fn holders(&self, id: Id) -> BTreeSet<Id> {
        let blocks = self
            .fates_of(id)
            .flat_map(|fate| &fate.blocks)
            .copied()
            .collect();
        let copies = self
            .descendants(&blocks)
            .filter(|it| matches!(it, Id::Block(_)));
        copies
            .chain(self.fates_of(id).flat_map(|fate| &fate.ir_blocks).copied())
            .collect()
    }

    /// For a block that is merged with others: the rest of the [stretch](Fate::stretch) that they become together.
    pub fn surroundings(&self, id: Id) -> BTreeSet<Id> {
        let Some(own) = self.fates_of(id).find(|fate| fate.is_merged) else {
            return BTreeSet::new();
        };
        let company = || {
            self.fates
                .values()
                .filter(|fate| fate.stretch == own.stretch)
        };
        let blocks = company()
            .filter(|_| own.presence == Presence::Gone)
            .flat_map(|fate| &fate.blocks);
        let blocks = blocks.copied().collect();
        let copies = self
            .descendants(&blocks)
            .filter(|it| matches!(it, Id::Block(_)));
        let holders = self.holders(id);
        let all = copies.chain(company().flat_map(|fate| &fate.ir_blocks).copied());
        all.filter(|block| !holders.contains(block)).collect()
    }

    /// The way back: the other plan blocks whose code is in this plan block or IR block, or that had this recipe or
    /// the recipe of this instruction.
    pub fn blocks_behind(&self, id: Id) -> Vec<Id> {
        let original = self.original(id);
        let leads_here = |fate: &Fate| match (id, original) {
            (Id::IrBlock(_), _) => fate.ir_blocks.contains(&id),
            (Id::Block(_), Some(block)) => {
                fate.presence == Presence::Gone && fate.blocks.contains(&block)
            }
            (_, Some(recipe)) => fate.recipes.contains(&recipe),
            (_, None) => false,
        };
        let behind = self
            .fates
            .iter()
            .filter(|&(&block, fate)| Some(block) != original && leads_here(fate));
        behind.map(|(&block, _)| block).collect()
    }

    /// The IR instructions that a value became, or the IR blocks that hold a block's code, in the order in which they
    /// were generated. Their entities have the part and the lane.
    pub fn generated_from(&self, id: Id) -> Vec<Id> {
        if !matches!(id, Id::Block(_) | Id::IrBlock(_)) {
            return self.instructions_from(id);
        }
        let mut blocks = self.holders(id);
        blocks.extend(
            self.entities
                .keys()
                .filter(|&&other| self.yields(id, other)),
        );
        blocks.extend(Some(id).filter(|&id| self.is_generated(id)));
        blocks
            .into_iter()
            .filter(|it| matches!(it, Id::IrBlock(_)))
            .collect()
    }

    /// The IR instructions that a value, or the recipes of a block, became.
    pub fn instructions_from(&self, id: Id) -> Vec<Id> {
        self.related(id)
            .into_iter()
            .filter(|&it| matches!(it, Id::Inst(_)) && self.is_generated(it))
            .collect()
    }

    fn came_from(&self, id: Id) -> BTreeSet<Id> {
        let mut sources: BTreeSet<_> = self.ancestry(id).collect();
        let original = self.original(id);
        let copies: Vec<Id> = self
            .entities
            .keys()
            .copied()
            .filter(|&copy| self.yields(copy, id))
            .collect();
        // Once it is unrolled, the original stands for the first part and lane alone.
        let is_later = |entity: &Entity| entity.part > Some(0) || entity.lane > Some(0);
        if !copies.is_empty() && self.entities.get(&id).is_some_and(is_later) {
            sources.retain(|&source| Some(source) != original);
        }
        sources.extend(copies);
        if matches!(id, Id::Block(_) | Id::IrBlock(_)) {
            // A block that stands beside its piece would only distract from it.
            let stands_beside = |fate: &Fate| {
                fate.presence == Presence::Standing
                    && original.is_some_and(|piece| fate.blocks.contains(&piece))
            };
            let behind = self
                .blocks_behind(id)
                .into_iter()
                .filter(|block| !stands_beside(&self.fates[block]));
            sources.extend(behind.flat_map(|block| self.ancestry(block)));
        }
        sources
    }

    /// The plan value or block, as it was before unrolling, that this is or comes from.
    fn original(&self, id: Id) -> Option<Id> {
        self.ancestry(id)
            .filter(|it| matches!(it, Id::Value(_) | Id::Block(_)))
            .last()
    }

    /// These, and all that is made from them.
    fn descendants<'a>(&'a self, ids: &'a BTreeSet<Id>) -> impl Iterator<Item = Id> + 'a {
        self.entities
            .keys()
            .copied()
            .filter(|&other| self.ancestry(other).any(|ancestor| ids.contains(&ancestor)))
    }

    /// That of a plan block, or those of the plan blocks that stand for a scalar one.
    fn fates_of(&self, id: Id) -> impl Iterator<Item = &Fate> {
        let is_its = move |block: Id| self.ancestry(block).any(|ancestor| ancestor == id);
        self.fates
            .iter()
            .filter(move |&(&block, _)| is_its(block))
            .map(|(_, fate)| fate)
    }

    /// Whether `copy` was made by unrolling, and `ir` from it. IR is traced to the original, by part and lane.
    fn yields(&self, copy: Id, ir: Id) -> bool {
        if !matches!(
            (copy, ir),
            (Id::Value(_), Id::Inst(_)) | (Id::Block(_), Id::IrBlock(_))
        ) {
            return false;
        }
        let is_of_copy = |(copy, ir): (&Entity, &Entity)| {
            copy.origin.is_some()
                && copy.origin == ir.origin
                && copy.part == ir.part
                && (copy.lane.is_none() || copy.lane == ir.lane)
        };
        self.entities
            .get(&copy)
            .zip(self.entities.get(&ir))
            .is_some_and(is_of_copy)
    }

    fn is_generated(&self, id: Id) -> bool {
        self.entities
            .get(&id)
            .is_some_and(|entity| entity.origin.is_some())
    }
}
