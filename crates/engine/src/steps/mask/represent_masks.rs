//! Writes the masks down in the style that was asked for. Linearization leaves one on every instruction.
//!
//! LLVM's way, `minimal`, keeps only those without which a lane that is off could do harm. The other operations then
//! compute something in such lanes, which the blends pass over.

use itertools::Itertools;

use crate::options::MaskStyle;
use crate::vplan::{Context, Entity, Log, Plan};

pub fn represent_masks(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let masked = plan
        .loop_recipes()
        .into_iter()
        .filter(|&recipe| plan[recipe].mask.is_some())
        .collect_vec();
    masked
        .iter()
        .for_each(|&recipe| plan.write_mask(cx, cx.options.masks, recipe, plan[recipe].mask));
    if masked.is_empty() || !log.is_on() {
        return;
    }
    let (kept, bare): (Vec<_>, Vec<_>) = masked
        .into_iter()
        .partition(|&recipe| plan[recipe].mask.is_some());
    let mut tell = |recipes: &[_], text: &str| {
        if !recipes.is_empty() {
            log.note(
                &recipes.iter().copied().map(Entity::from).collect_vec(),
                format_args!("{text} ({} in all).", recipes.len()),
            );
        }
    };
    match cx.options.masks {
        MaskStyle::Minimal => {
            tell(
                &bare,
                "Operations such as {0} do no harm in a lane that is off, and drop their mask",
            );
            tell(&kept, "Operations such as {0} could, and keep it");
        }
        MaskStyle::PerOperation => tell(
            &kept,
            "Every operation, such as {0}, keeps the mask of its block",
        ),
        MaskStyle::ApplyMask => tell(
            &bare,
            "Operations such as {0} lose their mask, and applymask puts it on their operands",
        ),
    }
}
