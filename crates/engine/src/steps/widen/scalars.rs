//! Keeps scalar what no vector is needed for.
//!
//! ```text
//! i = WIDEN-INDUCTION               s = SCALAR-STEPS index
//! p = WIDEN-GEP a, i         =>     p = CLONE getelementptr a, s
//! x = WIDEN load p                  x = WIDEN load p
//! ```
//!
//! A value needs one scalar if it is the same in all lanes, or if its users read only its first lane. An address that
//! is used lane by lane is computed lane by lane.

use itertools::Itertools;
use smallvec::smallvec;

use crate::analysis::Stepping;
use crate::ir::{CastOp, Flags, Op};
use crate::order::Order;
use crate::vplan::{Context, Form, Kind, Log, Place, Plan, Role, ValueId};

/// What a user needs of an operand, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    FirstLane,
    EachLane,
    Vector,
}

pub fn keep_scalars(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let varying = plan.varying();
    let recipes = plan.loop_recipes();
    let is_data = |&recipe: &ValueId| {
        !matches!(plan[recipe].kind, Kind::Op(_) | Kind::Induction(_))
            || plan[recipe].reads_memory()
    };
    let from_data = plan.dependents(recipes.iter().copied().filter(is_data));

    for &recipe in recipes.iter().filter(|&&recipe| !varying.contains(recipe)) {
        if plan[recipe].form != Form::Single {
            plan.edit(recipe, |recipe| recipe.form = Form::Single);
            log.note(&[recipe.into()], "{0} is the same in all lanes.");
        }
    }
    for &id in recipes.iter().rev() {
        let recipe = &plan[id];
        if recipe.form != Form::Widen
            || recipe.op().is_none()
            || recipe.reads_memory()
            || plan[id].has_effect()
        {
            continue;
        }
        if recipe.mask.is_some() && !cx.may_speculate(plan, id) {
            continue;
        }
        let is_cheaper_by_lane = matches!(recipe.op(), Some(Op::Gep(_))) || !from_data.contains(id);
        let (form, reason) = match plan.users(id).iter().map(|&user| demand(plan, user)).max() {
            Some(Demand::FirstLane) => (Form::Single, "Only the first lane of {0} is used."),
            Some(Demand::EachLane) if is_cheaper_by_lane => {
                (Form::Replicate, "{0} is only used lane by lane.")
            }
            _ => continue,
        };
        plan.edit(id, |recipe| (recipe.form, recipe.mask) = (form, None));
        log.note(&[id.into()], reason);
    }
    for phi in plan.phis(plan.header) {
        if let Kind::Induction(stepping) = plan[phi].kind {
            give_scalar_steps(plan, phi, stepping, log);
            narrow_truncations(plan, phi, log);
        }
    }
    plan.remove_unused();
}

fn demand(plan: &Plan, user: ValueId) -> Demand {
    match plan[user].form {
        Form::Single if !plan[user].looks_across_lanes() => Demand::FirstLane,
        Form::Replicate => Demand::EachLane,
        _ => Demand::Vector,
    }
}

/// Scalar users compute the induction from the canonical one, instead of taking a vector apart.
fn give_scalar_steps(plan: &mut Plan, induction: ValueId, stepping: Stepping, log: &mut Log) {
    let wants_scalars = |plan: &Plan, user| demand(plan, user) != Demand::Vector;
    let demands = plan
        .users(induction)
        .iter()
        .filter(|&&user| wants_scalars(plan, user))
        .map(|&user| demand(plan, user));
    let Some(most) = demands.max() else { return };
    let place = plan.body_start(plan.header);
    let start = plan[induction].operand(Role::Start);
    let step = plan[induction].operand(Role::Step);
    let base = plan.derived_iv(place, stepping, [start, plan.canonical_iv(), step]);
    let form = if most == Demand::FirstLane {
        Form::Single
    } else {
        Form::Replicate
    };
    let steps = plan.emit(
        place,
        Kind::Steps(stepping),
        form,
        &plan[induction].ty.clone(),
        &[base, step],
    );
    let source = plan[induction].source;
    plan.edit(steps, |steps| steps.source = source);
    plan.replace_uses_if(induction, steps, wants_scalars);
    log.note(
        &[induction.into(), steps.into()],
        "Scalar users of {0} take {1} instead.",
    );
    log.in_source(
        &[],
        "What needs {0} as a scalar computes it from the index.",
    );
    if plan.users(induction).is_empty() {
        plan.replace(induction, steps);
    }
}

/// A truncated induction is an induction, and its vector is smaller.
fn narrow_truncations(plan: &mut Plan, induction: ValueId, log: &mut Log) {
    let is_truncation = |&user: &ValueId| {
        plan[user].op() == Some(&Op::Cast(CastOp::Trunc)) && plan[user].form == Form::Widen
    };
    let mut truncations = plan
        .users(induction)
        .iter()
        .copied()
        .filter(is_truncation)
        .collect_vec();
    if truncations.len() > 1 {
        let positions = plan.positions();
        truncations.order_by_key(|&truncation| positions[truncation]);
    }
    for truncation in truncations {
        let place = Place::End(plan.preheader());
        let ty = plan[truncation].ty.clone();
        let [start, step] = [Role::Start, Role::Step]
            .map(|role| plan.resize(place, plan[induction].operand(role), &ty));
        let operands = smallvec![start, step, plan[induction].operand(Role::Advance)];
        plan.move_to(truncation, Place::After(induction));
        plan.edit(truncation, |it| {
            it.kind = Kind::Induction(Stepping::Int);
            it.operands = operands;
            it.flags = Flags::empty();
            it.mask = None;
        });
        log.note(
            &[truncation.into(), induction.into()],
            "{0} truncates {1}, so it is an induction of its own.",
        );
    }
}
