//! Replicate regions. Each has three blocks: one that tests the mask, the guarded one, and one where they meet.

use itertools::Itertools;
use smallvec::smallvec;

use super::{BlockId, Kind, Place, Plan, Recipe, RegionKind, ValueId};

impl Plan {
    pub fn replicate_regions(&self) -> Vec<[BlockId; 3]> {
        self.blocks()
            .filter(|&block| self.replicate_region_of(block).is_some())
            .tuples()
            .map(|(entry, guarded, end)| [entry, guarded, end])
            .collect()
    }

    /// Puts a copy of a region after the block `after`. Gives its blocks, and each recipe with its copy, whose
    /// operands are still those of the original.
    pub fn copy_replicate_region(
        &mut self,
        blocks: [BlockId; 3],
        after: BlockId,
    ) -> ([BlockId; 3], Vec<(ValueId, ValueId)>) {
        let region = self[self[blocks[0]].region.expect("a replicate region")].clone();
        let mut previous = after;
        let copies = blocks.map(|block| {
            previous = self.add_block(self[block].name.clone(), Some(previous), region.parent);
            self[previous].origin = self[block].origin.or(Some(block));
            self[previous].part = self[block].part;
            previous
        });
        let [entry, guarded, end] = copies;
        self.add_region(region.name, RegionKind::Replicate, entry, end);
        self.hand_over_exit(after, end);
        self.set_successors(after, [entry]);
        self.set_successors(entry, [guarded, end]);
        self.set_successors(guarded, [end]);

        let mut recipes = Vec::new();
        for (block, copy) in blocks.into_iter().zip(copies) {
            for recipe in self.recipes(block).collect_vec() {
                let mut twin = self.copy_of(recipe);
                if let Kind::Phi { incoming, .. } = &mut twin.kind {
                    *incoming = smallvec![entry, guarded];
                }
                recipes.push((recipe, self.insert(Place::End(copy), twin)));
            }
        }
        (copies, recipes)
    }

    /// A recipe like this one, which remembers where it came from.
    pub fn copy_of(&self, recipe: ValueId) -> Recipe {
        Recipe {
            origin: self[recipe].origin.or(Some(recipe)),
            ..self[recipe].clone()
        }
    }
}
