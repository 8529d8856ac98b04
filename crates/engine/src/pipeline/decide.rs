//! The Decide phase: builds a plan for each candidate VF, and picks one.

use itertools::Itertools;

use super::reporter::Reporter;
use super::{Candidate, Decision, Phase, size};
use crate::analysis::{Blocker, Hints, LoopFacts, ScalarLoop};
use crate::cost::{PlanCost, plan_cost, scalar_loop_cost};
use crate::ir::{Lanes, Op, Type};
use crate::options::{Options, TailStyle};
use crate::target::Target;
use crate::vplan::{Context, Log, Plan};

/// The phases that make a candidate.
pub const PLANNING: &[Phase] = &[Phase::Build, Phase::Mask, Phase::Widen];

/// Unrolling stops paying when one vector iteration costs about this much.
const SMALL_LOOP_COST: f64 = 48.0;

/// What the user and the loop's metadata ask for, the user first.
struct Wishes {
    vf: Option<u32>,
    /// Nobody asked for the VF: it is the one that the target always takes.
    is_default_vf: bool,
    scalable: Option<bool>,
    uf: Option<u32>,
    overrules_profit: bool,
}

pub fn tail_style(options: &Options, hints: &Hints, target: &Target) -> TailStyle {
    options.tail.unwrap_or(match (hints.fold_tail, target.default_tail) {
        (Some(false), _) => TailStyle::Epilogue,
        (Some(true), TailStyle::Epilogue) => TailStyle::Fold,
        (_, default) => default,
    })
}

/// A loop with fewer iterations than the VF folds its tail, unless somebody asked for an epilogue.
pub fn fold_if_short<'a>(cx: Context<'a>, hints: &Hints) -> Context<'a> {
    let is_free = cx.options.tail.is_none() && hints.fold_tail.is_none();
    let is_short = Wishes::new(&cx, hints).vf.is_some_and(|vf| fillable_lanes(&cx) < vf);
    if is_free && is_short && cx.tail == TailStyle::Epilogue { Context { tail: TailStyle::Fold, ..cx } } else { cx }
}

/// As wide as an address, so that a narrow counter's trip count does not wrap.
pub fn index_type(scalar: &ScalarLoop, facts: &LoopFacts) -> Type {
    let counter = facts.trip_count.backedge_taken.ty(scalar.function).int_bits().unwrap_or(0);
    Type::Int(counter.max(scalar.module.layout.index_bits(0)).max(32).next_power_of_two())
}

/// Gives the winner's plan too, as it is after [`PLANNING`].
pub fn decide(cx: &Context, hints: &Hints, remarks: &mut Vec<Blocker>) -> Result<(Decision, Plan), Vec<Blocker>> {
    let wishes = Wishes::new(cx, hints);
    let mut tried = Vec::new();
    let mut try_all = |factors: Vec<Lanes>| {
        tried.extend(factors.into_iter().map(|vf| (vf, candidate(cx, vf, safe_uf(cx, vf, wishes.uf.unwrap_or(1))))));
        tried.iter().any(|(_, result)| result.is_ok())
    };
    let has_scalable = wishes.scalable != Some(false) && try_all(factors(cx, &wishes, true));
    if !(has_scalable && wishes.scalable == Some(true)) {
        try_all(factors(cx, &wishes, false));
    }

    let cost_of = |result: &Result<(Plan, PlanCost), Vec<Blocker>>| {
        result.as_ref().map(|(_, cost)| cost.clone()).map_err(Clone::clone)
    };
    let candidates = tried.iter().map(|(vf, result)| Candidate { vf: *vf, cost: cost_of(result) }).collect_vec();
    let (plans, failures): (Vec<_>, Vec<_>) = tried.into_iter().map(|(_, result)| result).partition_result();
    let Some((mut plan, cost)) = plans.into_iter().min_by(|(_, a), (_, b)| a.per_iteration.total_cmp(&b.per_iteration))
    else {
        let too_short = Blocker::new("The loop is too short: no two of its iterations can run side by side.");
        return Err(failures.into_iter().next_back().unwrap_or(vec![too_short]));
    };
    if wishes.uf.is_none() {
        plan.uf = safe_uf(cx, plan.vf, profitable_uf(cx, &plan, &cost));
    }
    remarks.extend(unmet_wishes(cx, &wishes, &plan, failures.into_iter().next()));

    let scalar_cost = scalar_loop_cost(cx);
    let is_worthwhile = wishes.overrules_profit || cost.per_iteration < scalar_cost;
    let reason = reason(&wishes, &plan, &cost, scalar_cost, candidates.len());
    Ok((Decision { vf: plan.vf, uf: plan.uf, tail: cx.tail, is_worthwhile, reason, scalar_cost, candidates }, plan))
}

impl Wishes {
    fn new(cx: &Context, hints: &Hints) -> Self {
        let (options, vscale) = (cx.options, cx.target.vscale);
        let vf = options.vf.or(hints.width);
        let scalable = match vscale {
            None => Some(false),
            Some(_) if options.scalable || options.vf.is_some() => Some(options.scalable),
            Some(vscale) => hints.scalable.or((vf.is_some() || !vscale.is_default).then_some(false)),
        };
        let (is_default_vf, vf) = (vf.is_none(), vf.or(cx.target.fixed_vf));
        Self {
            vf,
            is_default_vf,
            scalable,
            uf: options.uf.or(hints.interleave),
            overrules_profit: vf.is_some() || hints.asks_for_vectors(),
        }
    }
}

fn candidate(cx: &Context, vf: Lanes, uf: u32) -> Result<(Plan, PlanCost), Vec<Blocker>> {
    let mut plan = Plan::new(vf, uf, index_type(cx.scalar, cx.facts));
    Reporter::default().run(PLANNING, &mut plan, cx)?;
    let cost = plan_cost(&plan, cx)?;
    size::check_unrolled(&plan).map_err(|blocker| vec![blocker])?;
    Ok((plan, cost))
}

/// The VFs of one kind that are safe and worth a plan.
fn factors(cx: &Context, wishes: &Wishes, scalable: bool) -> Vec<Lanes> {
    // One lane is always safe, but `vscale` lanes are not.
    let safe = safe_lanes(cx, scalable).max((!scalable).into());
    let Some(limit) = safe.min(reachable_lanes(cx, scalable)).checked_ilog2().map(|log| 1 << log) else {
        return Vec::new();
    };
    let (least, most) = match wishes.vf {
        Some(_) if limit == 1 && safe > 1 && !scalable => (1, 1),
        Some(vf) => (vf.min(limit).max(vf.min(2)), vf.min(limit)),
        None => {
            let trips = u32::try_from(cx.facts.trip_count.max_backedge_taken.saturating_add(1)).unwrap_or(u32::MAX);
            let useful = trips.saturating_mul(2) - 1;
            (2, (cx.target.register_bits / widest_element(cx)).min(useful).max(2).min(limit))
        }
    };
    let powers = std::iter::successors(Some(least), |vf| Some(vf * 2)).take_while(|&vf| vf <= most);
    powers.map(|min| Lanes { min, scalable }).collect()
}

/// The most that VF × UF may be, before `vscale`. An explicit length can stay below any bound by itself.
fn safe_lanes(cx: &Context, scalable: bool) -> u32 {
    let promised = cx.module.attribute(&cx.function.attributes, "vscale_range");
    let promised =
        promised.and_then(|range| range.rsplit(',').next()?.trim().parse().ok()).filter(|&max: &u32| max > 0);
    match (cx.facts.evolution.memory.max_safe_lanes, cx.target.vscale) {
        (Some(safe), _) if !scalable => safe,
        (Some(safe), Some(vscale)) if cx.tail != TailStyle::Evl => safe / promised.unwrap_or(vscale.max),
        _ => Options::MAX_LANES,
    }
    .min(Options::MAX_LANES)
}

fn safe_uf(cx: &Context, vf: Lanes, wanted: u32) -> u32 {
    let most = if cx.tail == TailStyle::Evl {
        1
    } else {
        (safe_lanes(cx, vf.scalable).min(reachable_lanes(cx, vf.scalable)) / vf.min).max(1)
    };
    if wanted <= most { wanted } else { 1 << most.ilog2() }
}

/// With more lanes than this, before `vscale`, the vector loop would never run.
fn reachable_lanes(cx: &Context, scalable: bool) -> u32 {
    let least_vscale = cx.target.vscale.filter(|_| scalable).map_or(1, |vscale| vscale.min);
    fillable_lanes(cx).min(cx.facts.evolution.max_tested_lanes.unwrap_or(u32::MAX)) / least_vscale
}

/// How many lanes the loop has iterations for. With a folded tail, one iteration is enough for any number.
fn fillable_lanes(cx: &Context) -> u32 {
    let has_last_iteration = cx.needs_last_iteration().is_none();
    let iterations = cx.facts.trip_count.max_backedge_taken.saturating_add(has_last_iteration.into());
    match cx.tail {
        TailStyle::Fold | TailStyle::Evl if iterations > 0 => u32::MAX,
        _ => u32::try_from(iterations).unwrap_or(u32::MAX),
    }
}

/// In bits, among what is loaded, stored or reduced.
fn widest_element(cx: &Context) -> u32 {
    let accessed = cx.scalar.insts().map(|inst| &cx.function[inst]).filter_map(|inst| match inst.op {
        Op::Load(_) => Some(&inst.ty),
        Op::Store(_) => Some(cx.function.type_of(&inst.operands[0])),
        _ => None,
    });
    let reduced = cx.facts.carried.reductions.iter().map(|reduction| &cx.function[reduction.phi].ty);
    accessed.chain(reduced).filter_map(|ty| cx.module.size_in_bits(ty)).max().map_or(32, |bits| bits.max(8) as u32)
}

fn profitable_uf(cx: &Context, plan: &Plan, cost: &PlanCost) -> u32 {
    if cx.tail != TailStyle::Epilogue || !plan.replicate_regions().is_empty() || !cx.scalar.shape.inner.is_empty() {
        return 1;
    }
    let vectors = cx.facts.trip_count.max_backedge_taken.saturating_add(1) / u128::from(plan.vf.min);
    let by_size = (SMALL_LOOP_COST / cost.per_vector()) as u32;
    1 << by_size.min(cx.target.max_uf).min(u32::try_from(vectors / 2).unwrap_or(u32::MAX)).max(1).ilog2()
}

fn unmet_wishes(cx: &Context, wishes: &Wishes, plan: &Plan, failure: Option<Vec<Blocker>>) -> Vec<Blocker> {
    let mut remarks = Vec::new();
    if wishes.scalable == Some(true) && !plan.vf.scalable {
        let instead = format!("the VF is a fixed {}", plan.vf);
        let explain =
            |blocker: Blocker| Blocker { remedy: Some(format!("The VF is a fixed {} instead.", plan.vf)), ..blocker };
        match failure {
            Some(blockers) => remarks.extend(blockers.into_iter().map(explain)),
            None => remarks.push(too_many_lanes(cx, true, &instead)),
        }
    } else if let Some(vf) = wishes.vf.filter(|&vf| vf != plan.vf.min) {
        remarks.push(too_many_lanes(cx, plan.vf.scalable, &format!("the VF is {} instead of {vf}", plan.vf)));
    }
    match wishes.uf.filter(|&uf| uf != plan.uf) {
        Some(_) if cx.tail == TailStyle::Evl => {
            remarks.push(Blocker::new("An explicit vector length covers one vector, so the UF is 1."))
        }
        Some(uf) => {
            remarks.push(too_many_lanes(cx, plan.vf.scalable, &format!("the UF is {} instead of {uf}", plan.uf)))
        }
        None => {}
    }
    remarks
}

/// Names the tightest of the limits on the number of lanes.
fn too_many_lanes(cx: &Context, scalable: bool, instead: &str) -> Blocker {
    let evolution = &cx.facts.evolution;
    if safe_lanes(cx, scalable) <= reachable_lanes(cx, scalable) {
        let safe = evolution.memory.max_safe_lanes.unwrap_or(Options::MAX_LANES);
        let nearest = evolution.memory.dependences.iter().filter(|it| it.is_backward).min_by_key(|it| it.distance);
        let insts = nearest.map(|it| vec![it.sink, it.source]).unwrap_or_default();
        return Blocker { insts, ..Blocker::new(format!("At most {safe} iterations may run at once, so {instead}.")) };
    }
    Blocker::new(match evolution.max_tested_lanes.filter(|&lanes| lanes < fillable_lanes(cx)) {
        Some(lanes) => {
            format!("The tests before the loop are known to pass only for up to {lanes} lanes, so {instead}.")
        }
        None => format!("The loop is too short to fill more than {} lanes, so {instead}.", fillable_lanes(cx)),
    })
}

fn reason(wishes: &Wishes, plan: &Plan, cost: &PlanCost, scalar: f64, candidates: usize) -> String {
    let (vf, uf, each) = (plan.vf, plan.uf, cost.per_iteration);
    let why = match (wishes.vf, candidates) {
        (Some(wished), _) if wished != vf.min => "is the largest that the loop allows".to_owned(),
        (Some(_), _) if wishes.is_default_vf => "is this target's default".to_owned(),
        (Some(_), _) => "was asked for".to_owned(),
        (None, 1) => "is the only candidate".to_owned(),
        (None, _) => format!("is the cheapest of {candidates} candidates"),
    };
    let verdict = if each < scalar { "against" } else { "which does not beat" };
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

pub fn describe_costs(decision: &Decision, log: &mut Log) {
    log.note(&[], format_args!("The scalar loop costs {:.2} for each iteration.", decision.scalar_cost));
    for Candidate { vf, cost } in &decision.candidates {
        match cost {
            Ok(cost) => log.note(
                &[],
                format_args!(
                    "VF {vf} costs {:.1} for a vector, or {:.2} for each iteration.",
                    cost.per_vector(),
                    cost.per_iteration
                ),
            ),
            Err(blockers) => log
                .note(&[], format_args!("VF {vf} has no plan. {}", blockers.iter().map(|it| &it.message).format(" "))),
        }
    }
}
