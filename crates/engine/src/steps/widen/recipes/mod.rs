//! Chooses how each instruction runs on all lanes, and says why.
//!
//! Most operations do no harm in a lane that is off, so they simply become one vector operation. Only
//! memory accesses, divisions and calls have to heed a mask: with a masked form, a harmless operand, or lane by lane.

mod calls;
mod dot_products;
mod float_division;
mod guards;
mod idioms;
mod memory;
mod narrow_scans;
mod narrowing;
mod stores;

use itertools::Itertools;

use self::dot_products::form_dot_products;
use self::float_division::divide_as_floats;
use self::narrow_scans::narrow_scans;
use self::narrowing::narrow_arithmetic;
use self::stores::merge_stores;
use crate::cost::Advisor;
use crate::ir::{Op, Type};
use crate::options::{BranchStyle, MaskStyle, Safeguard};
use crate::vplan::{Context, Form, Kind, Log, Place, Plan, Role, ValueId, ValueSet};

struct Chooser<'a> {
    cx: &'a Context<'a>,
    varying: ValueSet,
    /// Values that will not be computed properly in lanes that are off.
    partial: ValueSet,
    /// Where costs choose among recipes.
    advisor: Option<Advisor<'a>>,
    /// No block of the loop is jumped over.
    is_linear: bool,
    /// Whether anybody reads the reasons.
    explains: bool,
}

pub fn choose_recipes(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let advisor = Advisor::new(cx);
    let is_linear = cx.options.branches == BranchStyle::Linearize
        && (advisor.is_none() || plan.forks().is_empty());
    if advisor.is_some() && is_linear {
        merge_stores(plan, cx, log);
        narrow_arithmetic(plan, log);
        narrow_scans(plan, cx, log);
        form_dot_products(plan, cx, log);
    }
    let quotients = match &advisor {
        Some(advisor) => divide_as_floats(plan, cx, advisor, log),
        None => Vec::new(),
    };
    let undecided = plan
        .loop_recipes()
        .into_iter()
        .filter(|&recipe| plan[recipe].form == Form::Plain)
        .collect_vec();
    let (harmless, others): (Vec<_>, Vec<_>) = undecided
        .into_iter()
        .partition(|&recipe| cx.may_speculate(plan, recipe) && !plan[recipe].is_call());
    harmless
        .iter()
        .for_each(|&recipe| settle(plan, recipe, Form::Widen, plan[recipe].mask));
    if !harmless.is_empty() {
        let entities = harmless
            .iter()
            .filter(|_| log.is_on())
            .map(|&recipe| recipe.into())
            .collect_vec();
        log.note(
            &entities,
            format_args!(
                "Harmless operations such as {{0}} are widened ({} in all).",
                harmless.len()
            ),
        );
    }

    let keeps_mask = |&recipe: &ValueId| {
        plan.may_skip_first_lane(plan[recipe].mask)
            && !(is_linear && may_load_unmasked(plan, cx, recipe))
    };
    // A blend fills the lanes that are off from a block that may have been jumped over.
    let is_patchy = |&recipe: &ValueId| !is_linear && plan[recipe].kind == Kind::Blend;
    let partial = plan.dependents(
        others
            .iter()
            .copied()
            .filter(keeps_mask)
            .chain(quotients)
            .chain(plan.loop_recipes().into_iter().filter(is_patchy)),
    );
    let chooser = Chooser {
        cx,
        varying: plan.varying(),
        partial,
        advisor,
        is_linear,
        explains: log.is_on(),
    };
    for &recipe in &others {
        let reason = match plan[recipe].op() {
            None => chooser.idiom(plan, recipe),
            Some(Op::Load(_)) => chooser.load(plan, recipe),
            Some(Op::Store(_)) => chooser.store(plan, recipe),
            Some(Op::Call(_)) => chooser.call(plan, recipe),
            _ => chooser.division(plan, recipe).to_owned(),
        };
        log.note(&[recipe.into()], format_args!("{{0}} {reason}."));
    }
    if chooser.advisor.is_some() {
        chooser.guard_accesses(plan, &others, log);
    }
}

/// Only in the plain form of masking: the others keep every mask. The caller sees to it that no block is jumped over,
/// so that the address has been computed.
fn may_load_unmasked(plan: &Plan, cx: &Context, load: ValueId) -> bool {
    cx.options.masks != MaskStyle::PerOperation
        && plan[load].reads_memory()
        && cx
            .access(plan, load)
            .is_some_and(|it| it.always_dereferenceable)
}

fn settle(plan: &mut Plan, recipe: ValueId, form: Form, mask: Option<ValueId>) {
    plan.edit(recipe, |recipe| (recipe.form, recipe.mask) = (form, mask));
}

/// As a signed bit 1 is -1, which is no safe divisor. Only 0 / -1 is defined then, and that is 0 when unsigned too.
fn divide_bits_unsigned(plan: &mut Plan, division: ValueId) {
    plan.edit(division, |recipe| {
        if let Kind::Op(Op::Binary(op)) = &mut recipe.kind {
            *op = op.unsigned();
        }
    });
}

/// Each method gives its reason, as the rest of a sentence about the recipe.
impl Chooser<'_> {
    fn say(&self, reason: std::fmt::Arguments) -> String {
        if self.explains {
            reason.to_string()
        } else {
            String::new()
        }
    }

    fn division(&self, plan: &mut Plan, recipe: ValueId) -> &'static str {
        let mask = plan[recipe].mask;
        if mask.is_some() && plan[recipe].ty == Type::BOOL {
            divide_bits_unsigned(plan, recipe);
        }
        let divisor = plan[recipe].operand(Role::Right);
        let is_uniform = plan[recipe]
            .operands
            .iter()
            .all(|&operand| !self.varying.contains(operand));
        let (form, mask, reason) = match mask {
            None => (Form::Widen, None, "is widened: every lane divides"),
            _ if !self.cx.options.keeps(Safeguard::DivisionGuard) => {
                (Form::Widen, None, "loses its guard on purpose")
            }
            _ if is_uniform && !plan.may_skip_first_lane(mask) => (
                Form::Single,
                None,
                "is the same in all lanes, so it is done once",
            ),
            _ if self.cx.options.masks == MaskStyle::PerOperation
                && self.cx.target.can_mask(&plan[recipe].ty) =>
            {
                (Form::Widen, mask, "is widened, with its mask")
            }
            Some(mask) if plan.vf.scalable || !plan.may_skip_first_lane(Some(mask)) => {
                let one = plan.int(&plan[divisor].ty.clone(), 1);
                let safe = plan.select(Place::Before(recipe), Form::Widen, [mask, divisor, one]);
                plan.edit(recipe, |recipe| recipe.set_operand(Role::Right, safe));
                (
                    Form::Widen,
                    None,
                    "could trap in a lane that is off, so such lanes divide by 1",
                )
            }
            _ => (
                Form::Replicate,
                mask,
                "could trap in a lane that is off, so it runs lane by lane",
            ),
        };
        settle(plan, recipe, form, mask);
        reason
    }
}
