//! Asks the cost model about the code that is timed, on the kind of data that it is timed on.

use vplan_engine::data::{LoopResult, Workload};
use vplan_engine::{Conditions, Request, vectorize};

/// For the share of a branch's rarer way. Between the two, the model's own guess of one miss in 20 is nearest.
const PREDICTABLE_BELOW: f64 = 0.02;
const RANDOM_FROM: f64 = 0.15;

/// `loops` are those of one function, as `request` has vectorized them. `None` if none was.
pub fn predict(
    request: &Request,
    loops: &[LoopResult],
    workload: &Workload,
    is_sorted: bool,
) -> Option<f64> {
    let first = loops.iter().find(|tried| tried.decision.is_some())?;
    let conditions =
        conditions(workload, is_sorted).filter(|_| request.options.conditions.is_none());
    let repriced = conditions.and_then(|conditions| reprice(request, first, conditions));
    workload.predicted(repriced.as_deref().unwrap_or(loops))
}

fn conditions(workload: &Workload, is_sorted: bool) -> Option<Conditions> {
    let rarer = workload.share.map(|share| share.min(1.0 - share));
    if is_sorted || rarer.is_some_and(|it| it < PREDICTABLE_BELOW) {
        return Some(Conditions::Predictable);
    }
    let is_shuffled = workload.orders > 1;
    (is_shuffled && rarer.is_none_or(|it| it >= RANDOM_FROM)).then_some(Conditions::Random)
}

/// Other conditions may lead to another plan. Only one for the same loop and the same VF stands for that which is timed.
fn reprice(
    request: &Request,
    first: &LoopResult,
    conditions: Conditions,
) -> Option<Vec<LoopResult>> {
    let decision = first.decision.as_ref()?;
    let mut told = request.clone();
    told.function = Some(first.function.clone());
    told.options.conditions = Some(conditions);
    let mut held = told.clone();
    held.options.vf = Some(decision.vf);
    held.options.scalable = decision.scalable;
    let is_alike = |tried: &LoopResult| {
        tried.header == first.header
            && tried
                .decision
                .as_ref()
                .is_some_and(|it| it.vf == decision.vf)
    };
    let attempts = [told, held]
        .into_iter()
        .filter_map(|it| vectorize(&it).ok());
    attempts
        .map(|it| it.loops)
        .find(|loops| loops.iter().any(is_alike))
}
