//! Asks the cost model about the code that is timed, on the kind of data that it is timed on.

use vplan_engine::data::{LoopResult, Workload};
use vplan_engine::{Conditions, Request, vectorize, with_branch_weights};

/// `loops` are those of one function, as `request` has vectorized them. `None` if none was.
pub fn predict(
    request: &Request,
    loops: &[LoopResult],
    workload: &Workload,
    is_sorted: bool,
) -> Option<f64> {
    let first = loops.iter().find(|tried| tried.decision.is_some())?;
    let mut told = request.clone();
    told.source = with_branch_weights(request, &first.function, workload).ok()?;
    told.function = Some(first.function.clone());
    told.options.conditions = request
        .options
        .conditions
        .or(conditions(workload, is_sorted));
    let repriced = reprice(told, first);
    workload.predicted(repriced.as_deref().unwrap_or(loops))
}

fn conditions(workload: &Workload, is_sorted: bool) -> Option<Conditions> {
    match is_sorted {
        true => Some(Conditions::Predictable),
        false => (workload.orders > 1).then_some(Conditions::Random),
    }
}

/// What is known of the data may lead to another plan. Only one for the same loop, VF and UF stands for that which is timed.
fn reprice(told: Request, first: &LoopResult) -> Option<Vec<LoopResult>> {
    let decision = first.decision.as_ref()?;
    let mut held = told.clone();
    held.options.vf = Some(decision.vf);
    held.options.uf = Some(decision.uf);
    held.options.scalable = decision.scalable;
    let is_alike = |tried: &LoopResult| {
        tried.header == first.header
            && tried
                .decision
                .as_ref()
                .is_some_and(|it| (it.vf, it.uf) == (decision.vf, decision.uf))
    };
    let attempts = [told, held]
        .into_iter()
        .filter_map(|it| vectorize(&it).ok());
    attempts
        .map(|it| it.loops)
        .find(|loops| loops.iter().any(is_alike))
}
