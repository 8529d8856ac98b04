//! Picks the plan that costs least for one iteration, and its UF.

use itertools::Itertools;

use super::lane_limits::{safe_uf, tightest_limit};
use super::wishes::Wishes;
use crate::analysis::Blocker;
use crate::cost::{PlanCost, plan_cost, scalar_loop_cost};
use crate::ir::Lanes;
use crate::options::TailStyle;
use crate::steps::stage::{Candidate, Decision, OrDeclined, Trial};
use crate::vplan::{Concession, Context, Log, Milestone, Plan, Remark};

/// Unrolling stops paying when one vector iteration costs about this much.
const SMALL_LOOP_COST: f64 = 48.0;

/// Gives the winner's plan too. If the decision has another UF, the plan has to be built again.
pub fn choose(trials: Vec<Trial>, cx: &Context, log: &mut Log) -> OrDeclined<(Decision, Plan)> {
    let wishes = Wishes::new(cx);
    let candidates = trials.iter().map(Trial::summary).collect_vec();
    let (plans, mut failures): (Vec<_>, Vec<_>) = trials
        .into_iter()
        .map(|trial| trial.result)
        .partition_result();
    let cheapest = plans
        .into_iter()
        .min_by(|(_, a), (_, b)| a.per_iteration.total_cmp(&b.per_iteration));
    let Some((plan, cost)) = cheapest else {
        return Err(failures.pop().unwrap_or(vec![Blocker::TooShort]));
    };
    let uf = match wishes.uf {
        Some(_) => plan.uf,
        None => safe_uf(cx, plan.vf, profitable_uf(cx, &plan, &cost)),
    };
    for remark in unmet_wishes(cx, &wishes, &plan, failures.into_iter().next()) {
        log.remark(remark);
    }
    let scalar_cost = scalar_loop_cost(cx);
    let reason = reason(&wishes, plan.vf, uf, &cost, scalar_cost, candidates.len());
    log.note(&[], &reason);
    let is_worthwhile = wishes.overrules_profit || cost.per_iteration < scalar_cost;
    Ok((
        Decision {
            vf: plan.vf,
            uf,
            tail: cx.tail,
            is_worthwhile,
            reason,
            scalar_cost,
            candidates,
            checks: cx.runtime_checks(&plan),
        },
        plan,
    ))
}

/// For a plan that comes from a file, and so has no rivals. Once it is being lowered, it can no longer be priced.
pub fn decision_for(plan: &Plan, cx: &Context) -> Decision {
    let cost = (plan.reached < Milestone::Concrete).then(|| plan_cost(plan, cx));
    Decision {
        vf: plan.vf,
        uf: plan.uf,
        tail: cx.tail,
        is_worthwhile: true,
        reason: format!("The plan file has VF {} and UF {}.", plan.vf, plan.uf),
        scalar_cost: scalar_loop_cost(cx),
        checks: cx.runtime_checks(plan),
        candidates: cost
            .into_iter()
            .map(|cost| Candidate {
                vf: plan.vf,
                cost: Ok(cost),
            })
            .collect(),
    }
}

fn profitable_uf(cx: &Context, plan: &Plan, cost: &PlanCost) -> u32 {
    if cx.tail != TailStyle::Epilogue
        || !plan.replicate_regions().is_empty()
        || !cx.scalar.shape.inner.is_empty()
    {
        return 1;
    }
    let vectors =
        cx.facts.trip_count.max_backedge_taken.saturating_add(1) / u128::from(plan.vf.min);
    let by_size = (SMALL_LOOP_COST / cost.per_vector()) as u32;
    1 << by_size
        .min(cx.target.max_uf)
        .min(u32::try_from(vectors / 2).unwrap_or(u32::MAX))
        .max(1)
        .ilog2()
}

fn unmet_wishes(
    cx: &Context,
    wishes: &Wishes,
    plan: &Plan,
    failure: Option<Vec<Blocker>>,
) -> Vec<Remark> {
    let fewer_lanes = |scalable, instead| Remark::FewerLanes(tightest_limit(cx, scalable), instead);
    let mut remarks = Vec::new();
    if wishes.scalable == Some(true) && !plan.vf.scalable {
        match failure {
            Some(blockers) => {
                let explain = |blocker| Remark::FixedInstead(blocker, plan.vf);
                remarks.extend(blockers.into_iter().map(explain));
            }
            None => remarks.push(fewer_lanes(true, Concession::FixedVf(plan.vf))),
        }
    } else if let Some(vf) = wishes.vf.filter(|&vf| vf != plan.vf.min) {
        remarks.push(fewer_lanes(plan.vf.scalable, Concession::Vf(plan.vf, vf)));
    }
    match wishes.uf.filter(|&uf| uf != plan.uf) {
        Some(_) if cx.tail == TailStyle::Evl => remarks.push(Remark::ExplicitLengthHasOnePart),
        Some(uf) => remarks.push(fewer_lanes(plan.vf.scalable, Concession::Uf(plan.uf, uf))),
        None => {}
    }
    remarks
}

fn reason(
    wishes: &Wishes,
    vf: Lanes,
    uf: u32,
    cost: &PlanCost,
    scalar: f64,
    candidates: usize,
) -> String {
    let each = cost.per_iteration;
    let why = match (wishes.vf, candidates) {
        (Some(wished), _) if wished != vf.min => "is the largest that the loop allows".to_owned(),
        (Some(_), _) if wishes.is_default_vf => "is this target's default".to_owned(),
        (Some(_), _) => "was asked for".to_owned(),
        (None, 1) => "is the only candidate".to_owned(),
        (None, _) => format!("is the cheapest of {candidates} candidates"),
    };
    let verdict = if each < scalar {
        "against"
    } else {
        "which does not beat"
    };
    let unrolling = match (wishes.uf, uf) {
        (_, 1) => String::new(),
        (Some(wished), _) if wished != uf => format!(" It can be unrolled only {uf} times."),
        (Some(_), _) => format!(" It is unrolled {uf} times, as asked."),
        (None, _) => format!(" The loop is small, so it is unrolled {uf} times."),
    };
    format!(
        "VF {vf} {why}. It costs {each:.2} for each iteration, {verdict} {scalar:.2} for the scalar loop.{unrolling}"
    )
}
