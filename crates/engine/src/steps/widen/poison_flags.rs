//! Drops the flags that hold only under a mask from the addresses that are needed without it.
//!
//! ```text
//! if (i >= 2)  a[i - 2] = x         j = sub nuw i, 2    =>    j = sub i, 2
//! ```
//!
//! A wide access takes its address from the first lane, even if that lane is off. There `nuw` may be broken, and the
//! poison would spoil the lanes that are on.

use itertools::Itertools;

use crate::analysis::Pattern;
use crate::ir::Flags;
use crate::options::Safeguard;
use crate::vplan::{Context, Log, Plan, Role};

pub fn drop_poison_flags(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let recipes = plan.loop_recipes();
    let needs_every_lane = |&recipe: &_| {
        let is_regular = cx
            .access(plan, recipe)
            .is_some_and(|it| it.pattern != Pattern::Irregular || it.always_dereferenceable);
        is_regular && plan.may_skip_first_lane(plan[recipe].mask)
    };
    let addresses = recipes
        .iter()
        .copied()
        .filter(needs_every_lane)
        .flat_map(|access| plan[access].operands_of(Role::Address))
        .copied();
    let feeding = plan.dependencies(addresses.collect_vec());
    for recipe in recipes
        .into_iter()
        .filter(|&recipe| feeding.contains(recipe))
    {
        if plan.may_skip_first_lane(plan[recipe].mask) && cx.may_speculate(plan, recipe) {
            plan.edit(recipe, |recipe| recipe.mask = None);
            log.note(
                &[recipe.into()],
                "{0} loses its mask: an address needs it in lanes that are off too.",
            );
        }
        let flags = plan[recipe].flags & Flags::POISON;
        if flags.is_empty() {
            continue;
        }
        if cx.options.keeps(Safeguard::PoisonFlags) {
            plan.edit(recipe, |recipe| recipe.flags -= flags);
            log.note(
                &[recipe.into()],
                format_args!("{{0}} loses{flags}: an address needs it in lanes that are off too."),
            );
            log.in_source(&[], "{0} is no longer assumed to stay in bounds: an address needs it in lanes that are off too.");
        } else {
            log.note(
                &[recipe.into()],
                format_args!("{{0}} keeps{flags} on purpose."),
            );
            log.in_source(&[], "{0} is still assumed to stay in bounds, on purpose.");
        }
    }
}
