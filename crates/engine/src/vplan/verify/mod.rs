//! The rules that hold for a plan after every step and sub-step. Each step may rely on them, and so a plan that
//! somebody has edited can be trusted as far as one of ours.
//!
//! | Rule | What holds |
//! |---|---|
//! | `edges` | Every block can be reached, and comes after its predecessors but for backedges. The loop is entered at its header from one block, and its latch branches back. The plan ends only in blocks of the scalar function. |
//! | `regions` | A region is entered at its entry and left from its exiting block. A backedge closes a loop region. A replicate region is a test of a mask, a guarded block, and the phis that join them. |
//! | `order` | A block has its phis first. It has a terminator, last, exactly if it has several successors, and that picks among just those. |
//! | `operand-count` | A recipe has the operands that its definition names. |
//! | `phis` | A phi has one value for each predecessor, and a header phi stands in the header. |
//! | `dominance` | An operand is a live-in, or is defined before its use and on every path to it. While lanes still take their own paths, what runs on all lanes counts as being on every path. |
//! | `types` | Operands and results have the types that the definition names, and an IR operation those that LLVM allows. |
//! | `forms` | A recipe has one of the forms of its definition, and a vector can hold its type. |
//! | `masks` | A mask is an `i1` and a length an `i32`, on a recipe that can heed them. |
//! | `mask-notes` | The masks that are noted for blocks and edges are `i1`, and there is one for each while steps need them. |
//! | `scalar-loop` | The plan starts in the preheader, and gives a value to each phi of a block that it ends in. Until the skeleton is built, it has the blocks and the instructions that the analyses speak of. |
//! | `milestone` | The plan is what the steps so far have established: see [`Milestone`]. |

mod control_flow;
mod mask_notes;
mod milestones;
mod operands;
mod recipes;
mod regions;
mod scalar_loop;
mod types;

use std::fmt::Display;

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use super::recipe::Definition;
use super::{BlockId, Context, Dominance, Entity, Milestone, Plan, Recipe, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    Edges,
    Regions,
    Order,
    OperandCount,
    Phis,
    Dominance,
    Types,
    Forms,
    Masks,
    MaskNotes,
    ScalarLoop,
    Milestone,
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub entity: Entity,
    pub rule: Rule,
    /// What is wrong, as the rest of a sentence about the entity.
    pub fault: String,
}

type Verdict = Result<(), Box<Violation>>;

struct Verifier<'a> {
    plan: &'a Plan,
    cx: &'a Context<'a>,
    dominance: Dominance,
    positions: SecondaryMap<ValueId, u32>,
}

/// The recipe that is being verified.
#[derive(Clone, Copy)]
struct Subject<'a> {
    id: ValueId,
    block: BlockId,
    recipe: &'a Recipe,
    definition: &'static Definition,
}

impl Rule {
    #[inline]
    fn require(self, holds: bool, entity: impl Into<Entity>, fault: impl Display) -> Verdict {
        if holds {
            Ok(())
        } else {
            self.broken(entity.into(), &fault)
        }
    }

    #[cold]
    fn broken(self, entity: Entity, fault: &dyn Display) -> Verdict {
        Err(Box::new(Violation {
            entity,
            rule: self,
            fault: fault.to_string(),
        }))
    }
}

impl Plan {
    /// Gives the first fault. Each check takes those before it for granted.
    pub fn verify(&self, cx: &Context) -> Verdict {
        let blocks = self.blocks().collect_vec();
        let verifier = Verifier {
            plan: self,
            cx,
            dominance: Dominance::new(&blocks, |block| &self[block].predecessors),
            positions: self.positions(),
        };
        blocks.iter().try_for_each(|&block| verifier.edges(block))?;
        verifier.loop_shape()?;
        for &block in &blocks {
            for id in self.recipes(block) {
                let subject = Subject {
                    id,
                    block,
                    recipe: &self[id],
                    definition: self[id].definition(),
                };
                verifier.operand_count(subject)?;
                verifier.recipe(subject)?;
                verifier.operands(subject)?;
                verifier.types(subject)?;
            }
            verifier.order(block)?;
        }
        blocks
            .iter()
            .try_for_each(|&block| verifier.regions(block))?;
        verifier.scalar_loop(&blocks)?;
        verifier.milestones(&blocks)?;
        verifier.mask_notes()
    }
}

impl Verifier<'_> {
    fn has_reached(&self, milestone: Milestone) -> bool {
        self.plan.reached >= milestone
    }

    fn is_in_loop(&self, block: BlockId) -> bool {
        !self.dominance.precedes(block, self.plan.header)
            && !self.dominance.precedes(self.plan.latch, block)
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::Rule;

    /// `tests/plans/broken.rs` checks that each of these files breaks the rule that it is named after.
    #[test]
    fn each_rule_has_a_plan_file_that_breaks_it() {
        let folder = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../tests/cases/broken-plans"
        );
        for rule in Rule::iter() {
            let files = std::fs::read_dir(format!("{folder}/{rule}"));
            assert!(files.is_ok_and(|files| files.count() > 0), "{rule}");
            assert!(
                include_str!("mod.rs").contains(&format!("| `{rule}` |")),
                "{rule}"
            );
        }
    }
}
