//! Picks the plan that gains most, and says whether that is enough.

use itertools::Itertools;

use super::cost::{LEAST_SPEEDUP, best_trial, on_processor};
use super::lane_limits::tightest_limit;
use super::wishes::Wishes;
use crate::analysis::Blocker;
use crate::cost::{Model, PlanCost, weakest};
use crate::ir::Lanes;
use crate::options::TailStyle;
use crate::steps::stage::{Candidate, Decision, OrDeclined, Trial};
use crate::target::CpuName;
use crate::vplan::{Concession, Context, Log, Milestone, Plan, Remark};

/// Where nothing is known of the data, a plan must not rely on the scalar loop's mispredictions to keep up with it.
const LEAST_CALM_SPEEDUP: f64 = 0.95;

/// Gives the winner's plan too. If the decision has another UF, the plan has to be built again.
pub fn choose(mut trials: Vec<Trial>, cx: &Context, log: &mut Log) -> OrDeclined<(Decision, Plan)> {
    let wishes = Wishes::new(cx);
    let Some((winner, processor)) = best_trial(cx, &trials) else {
        let failure = trials.pop().and_then(|trial| trial.result.err());
        return Err(failure.unwrap_or(vec![Blocker::TooShort]));
    };
    let is_priced = trials[winner]
        .result
        .as_ref()
        .is_ok_and(|(_, costs)| !costs.is_empty());
    let priced = trials.iter().filter(|_| is_priced);
    let candidates = priced.map(|it| it.summary(processor)).collect_vec();
    let (plan, costs) = trials.remove(winner).result?;
    let failure = trials.into_iter().find_map(|trial| trial.result.err());
    for remark in unmet_wishes(cx, &wishes, &plan, failure) {
        log.remark(remark);
    }
    let Some(cost) = costs.get(processor) else {
        return Ok((given(&plan, cx), plan));
    };
    let mut reason = reason(&wishes, plan.vf, cost, candidates.len());
    let mut pays = cost.speedup() >= LEAST_SPEEDUP;
    if pays
        && cx.options.conditions.is_none()
        && !wishes.overrules_profit
        && let Some(risky) = costs.iter().find(|it| it.calm_speedup < LEAST_CALM_SPEEDUP)
    {
        pays = false;
        reason += &format!(
            " But if the conditions are easy to predict, it has only {:.2} of the scalar speed{}. \
             If they are not, say that they are random.",
            risky.calm_speedup,
            on_processor(risky)
        );
    }
    log.note(&[], &reason);
    let decision = Decision {
        vf: plan.vf,
        uf: cost.uf,
        tail: cx.tail,
        is_worthwhile: wishes.overrules_profit || pays,
        reason,
        scalar_cost: cost.scalar,
        whole_speedup: None,
        speedups: speedups(&costs),
        candidates,
        checks: cx.runtime_checks(&plan),
    };
    Ok((decision, plan))
}

/// For a plan that comes from a file, and so has no rivals. Once it is being lowered, it can no longer be priced.
pub fn decision_for(plan: &Plan, cx: &Context) -> Decision {
    let model = Model::new(cx);
    let costs = (plan.reached < Milestone::Concrete).then(|| model.price(plan, &[plan.uf]));
    let cost = costs.as_ref().map(|costs| &costs[weakest(costs)]);
    let candidate = |cost: &PlanCost| Candidate {
        vf: plan.vf,
        cost: Ok(cost.clone()),
    };
    Decision {
        reason: format!("The plan file has VF {} and UF {}.", plan.vf, plan.uf),
        scalar_cost: cost.map_or(model.scalar_cost(), |cost| cost.scalar),
        speedups: speedups(costs.as_deref().unwrap_or_default()),
        candidates: cost.into_iter().map(candidate).collect(),
        ..given(plan, cx)
    }
}

/// Without costs.
fn given(plan: &Plan, cx: &Context) -> Decision {
    Decision {
        vf: plan.vf,
        uf: plan.uf,
        tail: cx.tail,
        is_worthwhile: true,
        reason: "The VF and the UF were given.".to_owned(),
        scalar_cost: 0.0,
        whole_speedup: None,
        speedups: Vec::new(),
        candidates: Vec::new(),
        checks: cx.runtime_checks(plan),
    }
}

fn speedups(costs: &[PlanCost]) -> Vec<(CpuName, f64)> {
    let named = |cost: &PlanCost| Some((cost.machine.processor.name?, cost.speedup()));
    costs.iter().filter_map(named).collect()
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

fn reason(wishes: &Wishes, vf: Lanes, cost: &PlanCost, candidates: usize) -> String {
    let &PlanCost {
        uf,
        per_iteration: each,
        scalar,
        ..
    } = cost;
    let why = match (wishes.vf, candidates) {
        (Some(wished), _) if wished != vf.min => "is the largest that the loop allows".to_owned(),
        (Some(_), _) if wishes.is_default_vf => "is this target's default".to_owned(),
        (Some(_), _) => "was asked for".to_owned(),
        (None, 1) => "is the only candidate".to_owned(),
        (None, _) => format!("is the cheapest of {candidates} candidates"),
    };
    let verdict = match cost.speedup() {
        LEAST_SPEEDUP.. => "against",
        ..=1.0 => "which does not beat",
        _ => "which is too close to",
    };
    let place = on_processor(cost);
    let unrolling = match (wishes.uf, uf) {
        (_, 1) => String::new(),
        (None, _) if cost.speedup() < LEAST_SPEEDUP && !wishes.overrules_profit => String::new(),
        (Some(wished), _) if wished != uf => format!(" It can be unrolled only {uf} times."),
        (Some(_), _) => format!(" It is unrolled {uf} times, as asked."),
        (None, _) => format!(" The loop is small, so it is unrolled {uf} times."),
    };
    format!(
        "VF {vf} {why}. It takes {each:.2} cycles for each iteration{place}, {verdict} {scalar:.2} for the scalar loop.{unrolling}"
    )
}
