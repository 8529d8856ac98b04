//! Combines `-a + -b` into `-(a + b)`, where each may be negated in some lanes only.
//!
//! ```text
//! a' = BLEND a, -a/p                s = add a, b
//! b' = BLEND b, -b/q         =>     x = BLEND s, -s/p          if p and q are equal
//! x  = add a', b'
//! ```
//!
//! If they differ, the rewrite holds only where both are on. On request it is done there, and the other lanes are
//! computed as before, which takes more operations than it saves.

use smallvec::smallvec;

use crate::ir::{BinaryOp, Flags, Op};
use crate::vplan::{Context, Form, Kind, Log, Place, Plan, Recipe, ValueId};

/// An operand that is `value`, negated in some lanes or in all.
#[derive(Clone, Copy)]
struct Negated {
    operand: ValueId,
    value: ValueId,
    negation: ValueId,
    /// A mask, and whether the lanes that are on in it are the negated ones. `None` is all lanes.
    lanes: Option<(ValueId, bool)>,
}

pub fn combine_negations(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let mut has_combined = false;
    for add in plan.loop_recipes() {
        if !matches!(
            plan[add].op(),
            Some(Op::Binary(BinaryOp::Add | BinaryOp::FAdd))
        ) {
            continue;
        }
        let operands = plan.bare_operands(add);
        let (Some(a), Some(b)) = (
            Negated::find(plan, operands[0]),
            Negated::find(plan, operands[1]),
        ) else {
            continue;
        };
        let masks_agree = match (a.lanes, b.lanes) {
            (Some((p, on)), Some((q, other))) => {
                on == other && plan.masks_are_equal(cx.options.mask_equality, Some(p), Some(q))
            }
            (p, q) => p == q,
        };
        let entities = [add.into(), a.negation.into(), b.negation.into()];
        let mut refuse = |reason| {
            log.rewrite(
                false,
                &entities,
                format_args!("{{0}} is not combined with {{1}} and {{2}}: {reason}."),
            )
        };
        if plan[add].ty.is_float() && !plan[add].flags.contains(Flags::NSZ) {
            refuse("without nsz, the sign of a zero could change");
        } else if masks_agree && !(a.has_one_use(plan) && b.has_one_use(plan)) {
            refuse("they have other uses, so nothing would be saved");
        } else if masks_agree {
            has_combined = true;
            combine(plan, cx, add, [a, b]);
            log.rewrite(
                true,
                &entities,
                "{1} and {2} act on the same lanes, so {0} adds first and negates once.",
            );
        } else if cx.options.force_combine {
            has_combined = true;
            combine_where_both_are_negated(plan, cx, add, [a, b]);
            log.rewrite(
                true,
                &entities,
                "As asked, {0} is combined where both {1} and {2} act. The other lanes still need all three.",
            );
        } else {
            refuse("they act on different lanes");
        }
    }
    if has_combined {
        plan.remove_unused();
    }
}

impl Negated {
    fn find(plan: &Plan, operand: ValueId) -> Option<Self> {
        let negated =
            |negation: ValueId| match (plan[negation].op()?, &plan.bare_operands(negation)[..]) {
                (Op::FNeg, &[value]) => Some(value),
                (Op::Binary(BinaryOp::Sub), &[zero, value]) if plan.is_int(zero, 0) => Some(value),
                _ => None,
            };
        match plan[operand].arms() {
            (Some(default), &[[picked, mask]]) => {
                [(default, picked, true), (picked, default, false)]
                    .into_iter()
                    .find(|&(value, negation, _)| negated(negation) == Some(value))
                    .map(|(value, negation, on)| Self {
                        operand,
                        value,
                        negation,
                        lanes: Some((mask, on)),
                    })
            }
            _ => negated(operand).map(|value| Self {
                operand,
                value,
                negation: operand,
                lanes: None,
            }),
        }
    }

    fn has_one_use(self, plan: &Plan) -> bool {
        let uses = |value| {
            plan.users(value)
                .iter()
                .map(|&it| {
                    if plan[it].kind == Kind::ApplyMask {
                        plan.users(it).len()
                    } else {
                        1
                    }
                })
                .sum::<usize>()
        };
        uses(self.operand) == 1 && uses(self.negation) == 1
    }

    /// The lanes in which it is negated.
    fn mask(self, plan: &mut Plan, place: Place) -> Option<ValueId> {
        self.lanes.map(|(mask, on)| {
            if on {
                mask
            } else {
                plan.emit_like(place, Kind::Not, Form::Widen, &[mask])
            }
        })
    }
}

fn combine(plan: &mut Plan, cx: &Context, add: ValueId, [a, b]: [Negated; 2]) {
    let mask = plan.acting_mask(add);
    let [sum, negated] = negated_sum(plan, cx, add, [a, b], mask);
    let result = a.lanes.map_or(negated, |(lanes, on)| {
        let operands = if on {
            [sum, negated, lanes]
        } else {
            [negated, sum, lanes]
        };
        plan.emit(
            Place::Before(add),
            Kind::Blend,
            Form::Widen,
            &plan[add].ty.clone(),
            &operands,
        )
    });
    plan.replace(add, result);
}

fn combine_where_both_are_negated(
    plan: &mut Plan,
    cx: &Context,
    add: ValueId,
    [a, b]: [Negated; 2],
) {
    let place = Place::Before(add);
    let mask = plan.acting_mask(add);
    let all_of = |plan: &mut Plan, masks: &[Option<ValueId>]| {
        masks
            .iter()
            .flatten()
            .copied()
            .reduce(|p, q| plan.emit_like(place, Kind::LogicalAnd, Form::Widen, &[p, q]))
    };
    let p = a.mask(plan, place);
    let q = b.mask(plan, place);
    let both = all_of(plan, &[mask, p, q]).expect("the masks differ, so there is one");
    plan.name(both, "both");
    let not_both = plan.emit_like(place, Kind::Not, Form::Widen, &[both]);
    let rest = all_of(plan, &[mask, Some(not_both)]);
    let [_, negated] = negated_sum(plan, cx, add, [a, b], Some(both));
    plan.write_mask(cx, cx.options.masks, add, rest);
    let merged = plan.emit(
        Place::After(add),
        Kind::Blend,
        Form::Widen,
        &plan[add].ty.clone(),
        &[add, negated, both],
    );
    plan.replace_uses_if(add, merged, |_, user| user != merged);
}

/// `a + b` and its negation, under `mask`.
fn negated_sum(
    plan: &mut Plan,
    cx: &Context,
    add: ValueId,
    [a, b]: [Negated; 2],
    mask: Option<ValueId>,
) -> [ValueId; 2] {
    // The new operations overflow for other operands than the old ones.
    let like = |plan: &mut Plan, model: ValueId, operands| {
        let recipe = Recipe {
            operands,
            flags: plan[add].flags - Flags::POISON,
            name: None,
            mask: None,
            form: Form::Plain,
            ..plan[model].clone()
        };
        let new = plan.insert(Place::Before(add), recipe);
        plan.write_mask(cx, cx.options.masks, new, mask);
        new
    };
    let sum = like(plan, add, smallvec![a.value, b.value]);
    let mut operands = plan.bare_operands(a.negation);
    operands.pop();
    operands.push(sum);
    [sum, like(plan, a.negation, operands)]
}
