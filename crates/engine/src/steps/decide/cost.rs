//! Has a plan built for each candidate VF, and prices it.

use itertools::Itertools;

use super::lane_limits::{reachable_lanes, safe_lanes, safe_uf};
use super::wishes::Wishes;
use crate::cost::{plan_cost, scalar_loop_cost};
use crate::ir::{Lanes, Op};
use crate::steps::describe_blockers;
use crate::steps::stage::{Candidate, OrDeclined, Planner, Trial};
use crate::steps::{size, target_legality};
use crate::vplan::{Context, Log, Milestone, Plan};

pub fn price_candidates(cx: &Context, planner: Planner, log: &mut Log) -> Vec<Trial> {
    let wishes = Wishes::new(cx);
    let trial = |vf: Lanes| {
        let plan = planner(vf, safe_uf(cx, vf, wishes.uf.unwrap_or(1)));
        let result = plan.and_then(|plan| {
            check_feasible(&plan, cx)?;
            let cost = plan_cost(&plan, cx);
            Ok((plan, cost))
        });
        Trial { vf, result }
    };
    let mut trials = Vec::new();
    if wishes.scalable != Some(false) {
        trials.extend(factors(cx, &wishes, true).into_iter().map(trial));
    }
    let has_wished_kind =
        wishes.scalable == Some(true) && trials.iter().any(|trial| trial.result.is_ok());
    if !has_wished_kind {
        trials.extend(factors(cx, &wishes, false).into_iter().map(trial));
    }
    if log.is_on() {
        describe_costs(cx, &trials.iter().map(Trial::summary).collect_vec(), log);
    }
    trials
}

/// Whether the target can run the plan, and the engine can unroll it.
pub fn check_feasible(plan: &Plan, cx: &Context) -> OrDeclined<()> {
    target_legality::check_plan(plan, cx)?;
    if plan.reached >= Milestone::Unrolled {
        return Ok(());
    }
    size::check_unrolled(plan).map_err(|blocker| vec![blocker])
}

/// The VFs of one kind that are safe and worth a plan.
fn factors(cx: &Context, wishes: &Wishes, scalable: bool) -> Vec<Lanes> {
    // One lane is always safe, but `vscale` lanes are not.
    let safe = safe_lanes(cx, scalable).max((!scalable).into());
    let Some(limit) = safe
        .min(reachable_lanes(cx, scalable))
        .checked_ilog2()
        .map(|log| 1 << log)
    else {
        return Vec::new();
    };
    let (least, most) = match wishes.vf {
        Some(_) if limit == 1 && safe > 1 && !scalable => (1, 1),
        Some(vf) => (vf.min(limit).max(vf.min(2)), vf.min(limit)),
        None => {
            let trips = u32::try_from(cx.facts.trip_count.max_backedge_taken.saturating_add(1))
                .unwrap_or(u32::MAX);
            let useful = trips.saturating_mul(2) - 1;
            (
                2,
                (cx.target.register_bits / widest_element(cx))
                    .min(useful)
                    .max(2)
                    .min(limit),
            )
        }
    };
    let powers = std::iter::successors(Some(least), |vf| Some(vf * 2)).take_while(|&vf| vf <= most);
    powers.map(|min| Lanes { min, scalable }).collect()
}

/// In bits, among what is loaded, stored or reduced.
fn widest_element(cx: &Context) -> u32 {
    let accessed = cx
        .scalar
        .insts()
        .map(|inst| &cx.function[inst])
        .filter_map(|inst| match inst.op {
            Op::Load(_) => Some(&inst.ty),
            Op::Store(_) => Some(cx.function.type_of(&inst.operands[0])),
            _ => None,
        });
    let reduced = cx
        .facts
        .carried
        .reductions
        .iter()
        .map(|reduction| &cx.function[reduction.phi].ty);
    accessed
        .chain(reduced)
        .filter_map(|ty| cx.module.size_in_bits(ty))
        .max()
        .map_or(32, |bits| bits.max(8) as u32)
}

pub fn describe_costs(cx: &Context, candidates: &[Candidate], log: &mut Log) {
    log.note(
        &[],
        format_args!(
            "The scalar loop costs {:.2} for each iteration.",
            scalar_loop_cost(cx)
        ),
    );
    for Candidate { vf, cost } in candidates {
        match cost {
            Ok(cost) => log.note(
                &[],
                format_args!(
                    "VF {vf} costs {:.1} for a vector, or {:.2} for each iteration.",
                    cost.per_vector(),
                    cost.per_iteration
                ),
            ),
            Err(blockers) => {
                log.note(&[], format_args!("VF {vf} has no plan."));
                describe_blockers(blockers, cx.function, log);
            }
        }
    }
}
