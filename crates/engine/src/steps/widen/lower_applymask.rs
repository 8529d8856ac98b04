//! Removes `applymask`, which no machine has.
//!
//! ```text
//! p' = applymask p, m
//! x  = load p'               =>     x = load p, m
//! x' = applymask x, m               y = add x, 1
//! y  = add x', 1
//! ```
//!
//! What could do harm takes the mask back from its operands, so the result is the minimal form.

use crate::options::MaskStyle;
use crate::vplan::{Context, Kind, Log, Plan, Role};

pub fn lower_applymask(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let (renamings, others): (Vec<_>, Vec<_>) = plan
        .loop_recipes()
        .into_iter()
        .partition(|&it| plan[it].kind == Kind::ApplyMask);
    if renamings.is_empty() {
        return;
    }
    for recipe in others {
        if let Some(mask) = plan.acting_mask(recipe) {
            plan.write_mask(cx, MaskStyle::Minimal, recipe, Some(mask));
            if plan[recipe].mask.is_some() {
                log.note(
                    &[recipe.into(), mask.into()],
                    "{0} takes the mask {1} from its operands.",
                );
            }
        }
    }
    log.note(&[], format_args!("All {} applymasks go.", renamings.len()));
    renamings
        .into_iter()
        .for_each(|renaming| plan.replace(renaming, plan[renaming].operand(Role::Value)));
}
