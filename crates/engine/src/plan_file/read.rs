//! Builds a plan from its lines.

use itertools::Itertools;

use super::blocks::{Blocks, block_at};
use super::details::Edit;
use super::header::Counting;
use super::outline::Outline;
use super::recipes::{Recipes, Reference};
use super::scalar_names::ScalarNames;
use super::scanner::{Result, Scanner, Word};
use crate::ir::{Span, Type};
use crate::vplan::{Entity, Milestone, Place, Plan, Recipe, Rule, ValueId};

/// Where each block and each recipe stands in the file, first to last.
pub type Places = Vec<(Span, Entity)>;

/// The plan is not verified yet. `edits` is given those that leave out the details which say nothing new.
pub fn read_plan(
    lines: &[Scanner],
    reached: Milestone,
    counting: &Counting,
    names: &ScalarNames,
    mut edits: Option<&mut Vec<Edit>>,
) -> Result<(Plan, Places)> {
    let outline = Outline::read(lines)?;
    let mut frame = Plan::new(outline.vf, outline.uf, counting.index_type.clone());
    frame.reached = reached;
    frame.tail = counting.tail;
    let blocks = Blocks::new(&outline, names)?;
    blocks.build(&mut frame)?;
    if let Some(edits) = &mut edits {
        edits.extend(blocks.shortened());
    }
    let recipes = Recipes::read(&outline, &blocks, &frame, names, edits)?;

    let mut builder = Builder {
        plan: frame.clone(),
        recipes: &recipes,
        ids: Vec::new(),
    };
    builder.add_recipes(&outline);
    builder.plan.trip_count = outline
        .trip_count
        .map(|word| builder.named(word, &counting.index_type))
        .transpose()?;
    outline
        .notes
        .iter()
        .try_for_each(|&line| builder.add_note(line, &blocks))?;

    let of_blocks = outline
        .blocks
        .iter()
        .enumerate()
        .map(|(position, it)| (it.label.span(), block_at(position).into()));
    let of_recipes = outline
        .recipes
        .iter()
        .zip(&builder.ids)
        .map(|(it, &id)| (it.line.rest().span(), id.into()));
    let places = of_blocks
        .merge_by(of_recipes, |(a, _), (b, _)| a.start < b.start)
        .collect();
    Ok((builder.plan, places))
}

struct Builder<'a> {
    plan: Plan,
    recipes: &'a Recipes<'a>,
    /// Those of the recipes, in the order of the file.
    ids: Vec<ValueId>,
}

impl Builder<'_> {
    fn add_recipes(&mut self, outline: &Outline) {
        let drafts = &self.recipes.drafts;
        for (position, (text, draft)) in outline.recipes.iter().zip(drafts).enumerate() {
            // The end of a block is before its terminator, and a recipe after that is for the verifier to find.
            let follows_recipe = position > 0 && outline.recipes[position - 1].block == text.block;
            let place = if follows_recipe {
                Place::After(self.ids[position - 1])
            } else {
                Place::End(block_at(text.block))
            };
            self.ids.push(self.plan.insert(place, draft.recipe.clone()));
        }
        for (position, draft) in drafts.iter().enumerate() {
            let recipe = Recipe {
                operands: draft
                    .operands
                    .iter()
                    .map(|operand| self.value(operand))
                    .collect(),
                mask: draft.mask.as_ref().map(|mask| self.value(mask)),
                length: draft.length.as_ref().map(|length| self.value(length)),
                ..draft.recipe.clone()
            };
            self.plan
                .edit(self.ids[position], |unconnected| *unconnected = recipe);
        }
    }

    fn value(&mut self, reference: &Reference) -> ValueId {
        match reference {
            Reference::Recipe(position) => self.ids[*position],
            Reference::Outside(value) => self.plan.import(self.recipes.names.function, value),
            Reference::Count(count) => self.plan.count(count.clone()),
        }
    }

    /// `ty` is its type if it is a constant.
    fn named(&mut self, word: Word, ty: &Type) -> Result<ValueId> {
        Ok(self.value(&self.recipes.resolve(word, |_| ty.clone())?))
    }

    /// `header: MASK`, `block NAME: MASK` or `edge FROM to TO: MASK`
    fn add_note(&mut self, mut line: Scanner, blocks: &Blocks) -> Result<()> {
        let start = line;
        let mut ends = Vec::new();
        for position in 0..line.one_of(&[(0, "header"), (1, "block"), (2, "edge")])? {
            line.expect(if position == 0 { "" } else { "to" })?;
            ends.push(blocks.find(line.label()?)?);
        }
        let subject = line.since(start);
        line.expect(":")?;
        let mask = (!line.eat("all true"))
            .then(|| self.named(line.value()?, &Type::BOOL))
            .transpose()?;
        line.expect_end()?;
        let notes = &mut self.plan.masks;
        let is_repeated = match ends[..] {
            [block] => notes.block_in.insert(block, mask).is_some(),
            [from, to] => notes.edge.insert((from, to), mask).is_some(),
            _ => std::mem::replace(&mut notes.header, mask).is_some(),
        };
        if is_repeated {
            subject.breaks(Rule::MaskNotes, "has a mask already")
        } else {
            Ok(())
        }
    }
}
