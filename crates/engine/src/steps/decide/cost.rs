//! Has a plan built for each candidate VF, and prices it.

use itertools::Itertools;

use super::lane_limits::{reachable_lanes, safe_lanes, safe_uf};
use super::wishes::Wishes;
use crate::analysis::{Reduction, ReductionKind, ReductionOp};
use crate::cost::{Model, PlanCost, weakest};
use crate::ir::{BinaryOp, Lanes, Op};
use crate::options::TailStyle;
use crate::steps::describe_blockers;
use crate::steps::stage::{Candidate, OrDeclined, Planner, Trial};
use crate::steps::{size, target_legality};
use crate::vplan::{Context, CostClass, Form, Log, Milestone, Plan, ValueId};

/// A smaller gain is within the model's error.
pub const LEAST_SPEEDUP: f64 = 1.15;
/// A wider VF wins unless it is slower by this much. LLVM's costs are sums, by which the widest nearly always wins.
const WIDENING_SLACK: f64 = 1.03;
const LLVMS_WIDENING_SLACK: f64 = 1.5;
/// Unrolling stops where all parts together would have more vector operations than this.
const UNROLLED_OPERATIONS: u32 = 48;
/// The counter and the branch count as this many.
const LOOP_CONTROL: u32 = 4;

pub fn price_candidates(cx: &Context, planner: Planner, log: &mut Log) -> Vec<Trial> {
    let wishes = Wishes::new(cx);
    let is_settled = wishes.vf.is_some() && wishes.uf.is_some();
    let model = (cx.shows_costs || !is_settled).then(|| Model::new(cx));
    let trial = |vf: Lanes| {
        let plan = planner(vf, safe_uf(cx, vf, wishes.uf.unwrap_or(1)));
        let result = plan.and_then(|plan| {
            check_feasible(&plan, cx)?;
            let costs = model
                .as_ref()
                .map(|model| model.price(&plan, &unroll_factors(cx, &wishes, &plan)));
            Ok((plan, costs.unwrap_or_default()))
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
        let processor = best_trial(cx, &trials).map_or(0, |(_, processor)| processor);
        let candidates = trials.iter().map(|trial| trial.summary(processor));
        describe_costs(cx, &candidates.collect_vec(), log);
    }
    trials
}

/// The places of the trial that gains most where it gains least, and of the processor where that is.
pub fn best_trial(cx: &Context, trials: &[Trial]) -> Option<(usize, usize)> {
    let slack = if cx.options.like_llvm {
        LLVMS_WIDENING_SLACK
    } else {
        WIDENING_SLACK
    };
    let mut best: Option<(usize, usize, f64)> = None;
    for (index, trial) in trials.iter().enumerate() {
        let Ok((_, costs)) = &trial.result else {
            continue;
        };
        if costs.is_empty() {
            return Some((index, 0));
        }
        let processor = weakest(costs);
        let speedup = costs[processor].speedup();
        let beats = |(other, _, most): (usize, usize, f64)| {
            if trials[other].vf.scalable == trial.vf.scalable {
                return speedup * slack > most;
            }
            // A scalable VF, which comes first, also gains on longer vectors than those of the tables.
            most < LEAST_SPEEDUP && speedup >= LEAST_SPEEDUP
        };
        if best.is_none_or(beats) {
            best = Some((index, processor, speedup));
        }
    }
    best.map(|(index, processor, _)| (index, processor))
}

/// The UFs that are worth a price, in rising order.
fn unroll_factors(cx: &Context, wishes: &Wishes, plan: &Plan) -> Vec<u32> {
    if wishes.uf.is_some()
        || cx.tail != TailStyle::Epilogue
        || !plan.replicate_regions().is_empty()
        || !cx.scalar.shape.inner.is_empty()
        || !(cx.facts.carried.idioms.packings.is_empty() || plan.forks().is_empty())
    {
        return vec![plan.uf];
    }
    let iterations = cx.facts.trip_count.max_backedge_taken.saturating_add(1);
    let vectors = u32::try_from(iterations / u128::from(plan.vf.min)).unwrap_or(u32::MAX);
    let by_size = UNROLLED_OPERATIONS / (LOOP_CONTROL + vector_operations(cx, plan));
    let most = safe_uf(
        cx,
        plan.vf,
        cx.target.max_uf.min(vectors / 2).min(by_size).max(1),
    );
    // LLVM goes by the loop's size alone, whatever that does to the tail.
    let least = if cx.options.like_llvm { most } else { 1 };
    (least.ilog2()..=most.ilog2()).map(|log| 1 << log).collect()
}

/// About how many instructions one part has.
fn vector_operations(cx: &Context, plan: &Plan) -> u32 {
    let lanes = plan.vf.min;
    let operations = |id: ValueId| {
        let recipe = &plan[id];
        let bits = cx.module.size_in_bits(plan.element_type(id)).unwrap_or(1) as u32;
        let registers = (bits * lanes).div_ceil(cx.target.register_bits);
        match (recipe.definition().cost, recipe.form) {
            (CostClass::Sequential | CostClass::Gather | CostClass::Scatter, _) => 2 * lanes,
            (_, Form::Replicate) if recipe.accesses_memory() || recipe.is_call() => 3 * lanes,
            (CostClass::Free, _) | (_, Form::Single | Form::Replicate) => 0,
            (CostClass::Shuffles, _) => 2 * registers,
            _ if recipe.mask.is_some() => (2 + u32::from(recipe.writes_memory())) * registers,
            _ => registers,
        }
    };
    plan.loop_recipes().into_iter().map(operations).sum()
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
                (cx.target.register_bits / leading_element(cx, scalable))
                    .min(useful)
                    .max(2)
                    .min(limit),
            )
        }
    };
    let powers = std::iter::successors(Some(least), |vf| Some(vf * 2)).take_while(|&vf| vf <= most);
    powers.map(|min| Lanes { min, scalable }).collect()
}

/// The bits of the elements that fill one register at the largest VF. Wider ones then take several, which pays if
/// most of the work is on narrow ones, as that of a dot product is.
fn leading_element(cx: &Context, scalable: bool) -> u32 {
    let (narrowest, widest) = element_sizes(cx).minmax().into_option().unwrap_or((32, 32));
    let is_integer_sum = |it: &Reduction| {
        matches!(
            it.kind,
            ReductionKind::Fold {
                op: ReductionOp::Binary(BinaryOp::Add),
                ..
            }
        )
    };
    let may_be_dot_product =
        cx.target.dot_product.is_some() && cx.facts.carried.reductions.iter().any(is_integer_sum);
    let most_registers = match scalable {
        _ if cx.options.like_llvm || !cx.options.chooses_recipes_by_cost() => 1,
        true if may_be_dot_product => 4,
        true => 1,
        false => 2,
    };
    narrowest.max(widest / most_registers)
}

/// In bits, of what is loaded, stored or reduced.
fn element_sizes<'a>(cx: &'a Context) -> impl Iterator<Item = u32> + 'a {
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
        .map(|bits| bits.max(8) as u32)
}

pub fn describe_costs(cx: &Context, candidates: &[Candidate], log: &mut Log) {
    if let Some(cost) = candidates.iter().find_map(|it| it.cost.as_ref().ok()) {
        let (place, scalar) = (on_processor(cost), cost.scalar);
        log.note(
            &[],
            format_args!("The scalar loop takes {scalar:.2} cycles for each iteration{place}."),
        );
    }
    for Candidate { vf, cost } in candidates {
        match cost {
            Ok(cost) => log.note(
                &[],
                format_args!(
                    "VF {vf} takes {:.1} cycles for a vector, and in all {:.2} for each iteration.",
                    cost.time.total, cost.per_iteration
                ),
            ),
            Err(blockers) => {
                log.note(&[], format_args!("VF {vf} has no plan."));
                describe_blockers(blockers, cx.function, log);
            }
        }
    }
}

/// The end of a sentence about a cost.
pub fn on_processor(cost: &PlanCost) -> String {
    let name = cost.machine.processor.name;
    name.map(|it| format!(" on {}", it.name()))
        .unwrap_or_default()
}
