//! Removes the recipes that nothing with an effect depends on, such as masks that no recipe has kept.

use crate::vplan::{Context, Log, Plan};

pub fn remove_dead_recipes(plan: &mut Plan, _: &Context, log: &mut Log) {
    for recipe in plan.remove_unused() {
        log.note(&[recipe.into()], "Nothing uses {0}.");
    }
}
