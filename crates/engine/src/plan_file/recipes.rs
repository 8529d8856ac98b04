//! Reads a plan's recipes, first line first. Each becomes a draft, since a phi may use a value that comes later.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::blocks::{Blocks, block_at};
use super::calls::CallSite;
use super::details::{Details, Edit};
use super::guesses::variety;
use super::outline::{Outline, RecipeText};
use super::parameters::read_parameter;
use super::samples::Samples;
use super::scalar_names::ScalarNames;
use super::scanner::{Result, Scanner, Word};
use super::statement::{self, Statement};
use crate::ir::{Type, Value};
use crate::order::Ordered;
use crate::vplan::{
    BlockId, Form, Kind, Limits, LiveIn, Parameter, PhiRole, Plan, Recipe, Role, Rule, Slot,
};

/// Those of a kind's parameters come on top.
const KEYS: [&str; 9] = [
    "of",
    "as",
    "form",
    "type",
    "flags",
    "part",
    "masked",
    "constants",
    "attributes",
];

/// What a word such as `ir<%x>` stands for.
#[derive(Clone, PartialEq)]
pub enum Reference {
    /// The recipe at this position in the file.
    Recipe(usize),
    Outside(Value),
    Count(LiveIn),
}

/// A recipe that has no operands yet, and what they are to be.
#[derive(PartialEq)]
pub struct Draft {
    pub recipe: Recipe,
    pub operands: Vec<Reference>,
    pub mask: Option<Reference>,
    pub length: Option<Reference>,
}

pub struct Recipes<'a> {
    /// With its blocks, and no recipes.
    pub plan: &'a Plan,
    pub names: &'a ScalarNames<'a>,
    blocks: &'a Blocks<'a>,
    defined: FxHashMap<&'a str, Reference>,
    pub drafts: Vec<Draft>,
    /// The latest group of loads of each part.
    groups: FxHashMap<u32, usize>,
}

/// The words of a line, by what they are for.
struct Uses<'a> {
    operands: Vec<Word<'a>>,
    mask: Option<Word<'a>>,
    length: Option<Word<'a>>,
}

impl<'a> Recipes<'a> {
    /// `edits` is given those that leave each line with only the details that it needs.
    pub fn read(
        outline: &'a Outline<'a>,
        blocks: &'a Blocks<'a>,
        plan: &'a Plan,
        names: &'a ScalarNames<'a>,
        mut edits: Option<&mut Vec<Edit>>,
    ) -> Result<Self> {
        let samples = Samples::new();
        let lines: Vec<_> = outline
            .recipes
            .iter()
            .map(|it| statement::read(it.line, &samples, names))
            .try_collect()?;
        let mut recipes = Self {
            plan,
            names,
            blocks,
            defined: FxHashMap::default(),
            drafts: Vec::new(),
            groups: FxHashMap::default(),
        };
        for (word, count) in &outline.counts {
            recipes.define(*word, Reference::Count(count.clone()))?;
        }
        for (position, (readings, _)) in lines.iter().enumerate() {
            readings[0].result.map_or(Ok(()), |word| {
                recipes.define(word, Reference::Recipe(position))
            })?;
        }
        for (text, (readings, details)) in outline.recipes.iter().zip(&lines) {
            let draft = recipes.draft(text, readings, details)?;
            if let Some(edits) = &mut edits {
                edits.push(details.shortened(|fewer| {
                    recipes
                        .draft(text, readings, fewer)
                        .is_ok_and(|it| it == draft)
                }));
            }
            if matches!(draft.recipe.kind, Kind::InterleaveLoad { .. }) {
                recipes
                    .groups
                    .insert(draft.recipe.part, recipes.drafts.len());
            }
            recipes.drafts.push(draft);
        }
        Ok(recipes)
    }

    fn define(&mut self, word: Word<'a>, meaning: Reference) -> Result<()> {
        if !word.text[3..].starts_with('%') {
            return word.fail("a result needs a name, such as `vp<%x>`");
        }
        match self.defined.entry(word.text) {
            Entry::Occupied(_) => return word.breaks(Rule::Dominance, "is defined twice"),
            Entry::Vacant(entry) => entry.insert(meaning),
        };
        Ok(())
    }

    /// `None` for a constant, and for what is not defined.
    pub fn lookup(&self, word: Word) -> Option<Reference> {
        let outside = || {
            self.names
                .live_in(word.inside("ir<%")?)
                .ok()
                .map(Reference::Outside)
        };
        self.defined.get(word.text).cloned().or_else(outside)
    }

    /// `None` for a recipe that has not been read yet.
    pub fn type_of(&self, reference: &Reference) -> Option<&Type> {
        match reference {
            Reference::Recipe(position) => Some(&self.drafts.get(*position)?.recipe.ty),
            Reference::Outside(Value::Inst(inst)) => Some(&self.names.function[*inst].ty),
            Reference::Outside(Value::Arg(index)) => {
                Some(&self.names.function.parameters[*index as usize].ty)
            }
            Reference::Outside(Value::Const(_)) => None,
            Reference::Count(_) => Some(&self.plan.index_type),
        }
    }

    /// `type_of_constant` is given the text of a constant.
    pub fn resolve(
        &self,
        word: Word,
        type_of_constant: impl FnOnce(&str) -> Type,
    ) -> Result<Reference> {
        if let Some(reference) = self.lookup(word) {
            return Ok(reference);
        }
        let Some(constant) = word
            .inside("ir<")
            .filter(|inside| !inside.text.starts_with('%'))
        else {
            return word.breaks(
                Rule::Dominance,
                "is defined neither in the plan nor before the loop",
            );
        };
        let mut text = constant.scan();
        let value = text.constant(&type_of_constant(constant.text), self.names.module);
        let value = value.and_then(|value| text.expect_end().map(|()| value));
        value.map(Reference::Outside).or_else(|fault| {
            word.breaks(Rule::Types, format_args!("does not fit: {}", fault.message))
        })
    }

    fn draft(&self, text: &RecipeText, readings: &[Statement], details: &Details) -> Result<Draft> {
        let block = block_at(text.block);
        let (statement, mut recipe) = self.identify(readings, details, block)?;
        let uses = self.uses(text, statement, &recipe, details)?;
        let mut operands: Vec<_> = uses
            .operands
            .iter()
            .map(|&word| self.lookup(word))
            .collect();
        if recipe
            .definition()
            .operands
            .first()
            .is_some_and(|&(role, _)| role == Role::Group)
        {
            let Some(&group) = self.groups.get(&recipe.part) else {
                return text.line.rest().fail(format!(
                    "this line needs an INTERLEAVE-GROUP above it (rule: {})",
                    Rule::OperandCount
                ));
            };
            operands.push(Some(Reference::Recipe(group)));
        }

        let known = operands
            .iter()
            .map(|operand| self.type_of(operand.as_ref()?))
            .collect_vec();
        let has_result = statement.result.is_some() || statement.source.is_some();
        let given = details
            .get("type", |text| text.ty(self.names.module))?
            .or(statement.ty.clone());
        recipe.ty = given.unwrap_or_else(|| self.guess_type(&recipe, has_result, &known));
        match statement.result {
            Some(result) if recipe.ty == Type::Void => {
                return result.breaks(Rule::Types, "names a recipe that has no result");
            }
            None if recipe.ty != Type::Void && !has_result => {
                return text
                    .line
                    .rest()
                    .fail("this recipe needs a name for its result");
            }
            _ => {}
        }
        let mut operands =
            self.with_constants(operands, &uses.operands, &recipe, &known, details)?;

        self.guess_parameters(&mut recipe, operands.first());
        self.fill_parameters(&mut recipe, text, details)?;
        self.connect_phi(&mut recipe, &mut operands, statement, block)?;
        if let Some(callee) = statement.callee {
            let arguments = operands.iter().map(|operand| match operand {
                Reference::Outside(value) => self.names.function.type_of(value).clone(),
                other => self.type_of(other).unwrap_or(&recipe.ty).clone(),
            });
            let scalar = recipe.source.map(|source| &self.names.function[source].op);
            let site = CallSite {
                callee,
                variant: statement.variant,
                scalar,
                arguments: arguments.collect(),
            };
            recipe.kind = site.kind(&recipe, details, self.names.module)?;
        }
        let mask = uses
            .mask
            .map(|word| self.resolve(word, |_| Type::BOOL))
            .transpose()?;
        let length = uses
            .length
            .map(|word| self.resolve(word, |_| Type::I32))
            .transpose()?;
        Ok(Draft {
            recipe,
            operands,
            mask,
            length,
        })
    }

    /// Picks among the ways to read a line. Gives the recipe without its type and its operands.
    fn identify<'s>(
        &self,
        readings: &'s [Statement<'s>],
        details: &Details,
        block: BlockId,
    ) -> Result<(&'s Statement<'s>, Recipe)> {
        let wanted = details
            .get("as", |text| Ok(text.word().text))?
            .unwrap_or_else(|| self.guess_variety(&readings[0]));
        let mut fitting = readings
            .iter()
            .filter(|it| variety(&it.kind, it.form) == Some(wanted))
            .collect_vec();
        if fitting.is_empty() {
            fitting.extend(readings);
        }
        let first = fitting[0];
        let given = details.get("of", |text| {
            (!text.eat("nothing"))
                .then(|| self.names.read_inst(text))
                .transpose()
        })?;
        let source =
            given.unwrap_or_else(|| first.source.or_else(|| self.guess_source(first, block)));

        let name = match first.result {
            Some(result) => {
                let numbered = |name: &Word| {
                    result.text.starts_with("vp<")
                        && name.text.bytes().all(|it| it.is_ascii_digit())
                };
                let name = result
                    .inside(&result.text[..4])
                    .filter(|name| !numbered(name));
                name.map(Word::checked_name).transpose()?
            }
            None => source
                .filter(|_| {
                    first.kind.definition(first.form).has_slot(Slot::Result)
                        && first.source.is_some()
                })
                .and_then(|it| self.names.function[it].name.clone()),
        };
        let is_copy = source.is_some_and(|source| self.names.function[source].name == name);
        // Numbers are handed out anew when the plan is printed, but for those of the scalar code.
        let name = name.filter(|name| is_copy || !name.is_number());
        let given_form: Option<Form> = details.get("form", |text| {
            text.parse("`plain`, `widen`, `replicate` or `single`")
        })?;
        let mut forms = given_form
            .into_iter()
            .chain(self.guess_forms(first, block, is_copy));
        let statement = forms
            .find_map(|form| fitting.iter().copied().find(|it| it.form == form))
            .unwrap_or(first);

        let recipe = Recipe {
            flags: details
                .get("flags", |text| Ok(text.flags()))?
                .unwrap_or(statement.flags),
            part: details
                .get("part", Scanner::number)?
                .unwrap_or(statement.part),
            source,
            name,
            ..Recipe::new(
                statement.kind.clone(),
                given_form.unwrap_or(statement.form),
                Type::Void,
                &[],
            )
        };
        Ok((statement, recipe))
    }

    fn uses<'w>(
        &self,
        text: &RecipeText<'w>,
        statement: &Statement<'w>,
        recipe: &Recipe,
        details: &Details,
    ) -> Result<Uses<'w>> {
        let definition = statement.kind.definition(statement.form);
        let mut operands = Vec::new();
        for &(role, _) in definition.operands {
            operands.extend(
                statement
                    .named
                    .iter()
                    .filter(|&&(own, _)| own == role)
                    .map(|&(_, word)| word),
            );
            operands.extend(
                text.stored
                    .iter()
                    .filter(|_| role == Role::Stored)
                    .map(|&(word, _)| word),
            );
        }
        if let Some(&(stray, _)) = text
            .stored
            .first()
            .filter(|_| definition.plural_role() != Some(Role::Stored))
        {
            return stray.breaks(Rule::OperandCount, "is stored by no INTERLEAVE-GROUP");
        }
        let named = operands.len();
        operands.extend(&statement.listed);
        let source = recipe.source.map(|source| &self.names.function[source]);
        let own = match definition.plural_role() {
            _ if definition.limits == Limits::None => operands.len(),
            None | Some(Role::Stored) => definition.singular_operands().max(named),
            Some(_) => {
                let is_usually_masked =
                    recipe.form != Form::Plain && self.guess_masked(statement, source);
                let is_masked = details
                    .get("masked", Scanner::yes_or_no)?
                    .unwrap_or(is_usually_masked);
                operands.len().saturating_sub(is_masked.into())
            }
        };
        let mut limits = operands
            .split_off(own.min(operands.len()))
            .into_iter()
            .chain(statement.mask);
        let length = statement.has_length.then(|| limits.next()).flatten();
        let mask = limits.next();
        match limits.next() {
            Some(extra) => extra.breaks(Rule::OperandCount, "is one operand too many"),
            None => Ok(Uses {
                operands,
                mask,
                length,
            }),
        }
    }

    /// The operands that are no constants are known already.
    fn with_constants(
        &self,
        operands: Vec<Option<Reference>>,
        words: &[Word],
        recipe: &Recipe,
        known: &[Option<&Type>],
        details: &Details,
    ) -> Result<Vec<Reference>> {
        let given = details.get("constants", |types| {
            std::iter::from_fn(|| (!types.is_done()).then(|| types.ty(self.names.module)))
                .collect::<Result<Vec<_>>>()
        })?;
        let mut given = given.into_iter().flatten();
        let resolved = operands
            .into_iter()
            .enumerate()
            .map(|(position, operand)| match operand {
                Some(reference) => Ok(reference),
                None => self.resolve(words[position], |text| {
                    given
                        .next()
                        .unwrap_or_else(|| self.guess_constant_type(recipe, known, position, text))
                }),
            });
        resolved.collect()
    }

    fn fill_parameters(
        &self,
        recipe: &mut Recipe,
        text: &RecipeText,
        details: &Details,
    ) -> Result<()> {
        let mut keys = KEYS.to_vec();
        for (name, mut parameter) in recipe.kind.parameters() {
            if let (Parameter::Fields(fields), [(first, _), ..]) =
                (&mut parameter, &text.stored[..])
            {
                if !text
                    .stored
                    .iter()
                    .map(|&(_, field)| field)
                    .is_sorted_by(|a, b| a < b)
                {
                    return first.fail("the fields of a group must be stored in their order");
                }
                let is_stored = |field| text.stored.iter().any(|&(_, own)| own as usize == field);
                **fields = (0..fields.len()).map(is_stored).collect();
            }
            details.get(name, |value| {
                read_parameter(parameter, value, self.names.module)
            })?;
            keys.push(name);
        }
        details.allow_only(&keys)
    }

    /// A phi that names no blocks has a value for each predecessor, in the order of the file.
    fn connect_phi(
        &self,
        recipe: &mut Recipe,
        operands: &mut Vec<Reference>,
        statement: &Statement,
        block: BlockId,
    ) -> Result<()> {
        let Kind::Phi { role, incoming } = &mut recipe.kind else {
            return Ok(());
        };
        if *role == PhiRole::Predicated {
            operands.insert(0, Reference::Outside(Value::poison(&recipe.ty)));
        }
        *incoming = if statement.edges.is_empty() {
            self.plan[block]
                .predecessors
                .iter()
                .copied()
                .ordered()
                .collect()
        } else {
            statement
                .edges
                .iter()
                .map(|&label| self.blocks.find(label))
                .try_collect()?
        };
        Ok(())
    }
}
