//! The names of a plan's values and blocks, which are handed out when it is printed.

use rustc_hash::FxHashMap;

use super::listing::counts;
use super::{Piece, Row};
use crate::ir::{Function, Type};
use crate::vplan::{BlockId, PhiRole, Plan, Recipe, Role, Slot, ValueId};

pub struct Names<'a> {
    plan: &'a Plan,
    function: &'a Function,
    values: FxHashMap<ValueId, String>,
    blocks: FxHashMap<BlockId, String>,
}

impl<'a> Names<'a> {
    pub fn new(plan: &'a Plan, function: &'a Function) -> Self {
        let mut values = FxHashMap::default();
        let mut numbers = 0..;
        let mut versions = Versions::default();
        let defined = plan
            .all_recipes()
            .into_iter()
            .filter(|&value| has_printed_result(&plan[value]));
        for value in counts(plan)
            .into_iter()
            .map(|(value, _)| value)
            .chain(defined)
        {
            let name = match own_name(&plan[value], function) {
                None => format!("vp<%{}>", numbers.next().unwrap_or(0)),
                Some(name) => versions.distinct(name),
            };
            values.insert(value, name);
        }
        let blocks = plan
            .blocks()
            .map(|block| (block, versions.distinct(block_name(plan, block))))
            .collect();
        Self {
            plan,
            function,
            values,
            blocks,
        }
    }

    /// What has no result goes by its operation.
    pub fn value(&self, value: ValueId) -> String {
        let recipe = &self.plan[value];
        if let Some(name) = self.values.get(&value) {
            return name.clone();
        }
        if let Some(outside) = self.plan.ir_value(value) {
            return format!("ir<{}>", self.function.operand(outside));
        }
        if recipe.writes_memory() {
            return format!("store to {}", self.value(recipe.operand(Role::Address)));
        }
        own_name(recipe, self.function).unwrap_or_else(|| recipe.word().to_owned())
    }

    pub fn block(&self, block: BlockId) -> String {
        self.blocks
            .get(&block)
            .cloned()
            .unwrap_or_else(|| block_name(self.plan, block))
    }

    pub fn row(&self, row: &Row) -> String {
        let mut text = " ".repeat(row.indent as usize);
        text.extend(row.pieces.iter().map(|piece| self.piece(piece)));
        text
    }

    pub fn piece(&self, piece: &Piece) -> String {
        match piece {
            Piece::Text(text) | Piece::Opcode(text) => text.clone(),
            Piece::Recipe(kind) => (*kind).to_owned(),
            Piece::Def(value) | Piece::Use(value) => self.value(*value),
            Piece::Block(block) => self.block(*block),
            Piece::Region(region) => self.plan[*region].name.to_string(),
        }
    }
}

/// Tells the copies that unrolling makes apart, by a suffix.
#[derive(Default)]
struct Versions(FxHashMap<String, u32>);

impl Versions {
    fn distinct(&mut self, mut name: String) -> String {
        while let version @ 1.. = *self
            .0
            .entry(name.clone())
            .and_modify(|seen| *seen += 1)
            .or_default()
        {
            name = format!("{name}.{version}");
        }
        name
    }
}

fn block_name(plan: &Plan, block: BlockId) -> String {
    match &plan[block] {
        wrapper if wrapper.role.wraps_source() => format!("ir-bb<{}>", wrapper.name),
        own => own.name.to_string(),
    }
}

/// Whether the recipe is the plan's version of a scalar instruction, and not something that the plan added for it.
pub fn stands_for_source(recipe: &Recipe, function: &Function) -> bool {
    recipe
        .source
        .is_some_and(|source| function[source].name == recipe.name)
        && (recipe.name.is_some() || recipe.ty == Type::Void)
}

pub(super) fn has_printed_result(recipe: &Recipe) -> bool {
    recipe.ty != Type::Void && recipe.definition().has_slot(Slot::Result)
}

fn own_name(recipe: &Recipe, function: &Function) -> Option<String> {
    if recipe.phi_role() == Some(PhiRole::Ir) {
        return Some(format!("%{}", function[recipe.source?].name.as_ref()?));
    }
    let name = recipe.name.as_ref()?;
    Some(if stands_for_source(recipe, function) {
        format!("ir<%{name}>")
    } else {
        format!("vp<%{name}>")
    })
}
