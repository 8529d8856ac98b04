//! The names of a plan's values and blocks, which are handed out when it is printed.

use rustc_hash::FxHashMap;

use super::Piece;
use super::listing::counts;
use crate::ir::{Function, Type};
use crate::vplan::{BlockId, BlockRole, Kind, PhiRole, Plan, Recipe, ValueId};

pub struct Names<'a> {
    plan: &'a Plan,
    function: &'a Function,
    values: FxHashMap<ValueId, String>,
}

impl<'a> Names<'a> {
    pub fn new(plan: &'a Plan, function: &'a Function) -> Self {
        let mut values = FxHashMap::default();
        let mut numbers = 0..;
        let mut versions = FxHashMap::<String, u32>::default();
        let defined = plan.all_recipes().into_iter().filter(|&value| has_printed_result(&plan[value]));
        for value in counts(plan).into_iter().map(|(value, _)| value).chain(defined) {
            let name = match own_name(&plan[value], function) {
                None => format!("vp<%{}>", numbers.next().unwrap_or(0)),
                Some(name) => match *versions.entry(name.clone()).and_modify(|seen| *seen += 1).or_default() {
                    0 => name,
                    version => format!("{name}.{version}"),
                },
            };
            values.insert(value, name);
        }
        Self { plan, function, values }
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
        own_name(recipe, self.function).unwrap_or_else(|| super::recipe::operation(recipe).to_owned())
    }

    pub fn block(&self, block: BlockId) -> String {
        match &self.plan[block] {
            own if own.role == BlockRole::Own => own.name.to_string(),
            wrapper => format!("ir-bb<{}>", wrapper.name),
        }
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

/// Whether the recipe is the plan's version of a scalar instruction, and not something that the plan added for it.
pub(super) fn stands_for_source(recipe: &Recipe, function: &Function) -> bool {
    recipe.source.is_some_and(|source| function[source].name == recipe.name)
        && (recipe.name.is_some() || recipe.ty == Type::Void)
}

pub(super) fn has_printed_result(recipe: &Recipe) -> bool {
    recipe.ty != Type::Void && !matches!(recipe.kind, Kind::InterleaveLoad { .. })
}

fn own_name(recipe: &Recipe, function: &Function) -> Option<String> {
    if recipe.phi_role() == Some(PhiRole::Ir) {
        return Some(format!("%{}", function[recipe.source?].name.as_ref()?));
    }
    let name = recipe.name.as_ref()?;
    Some(if stands_for_source(recipe, function) { format!("ir<%{name}>") } else { format!("vp<%{name}>") })
}
