use vplan_engine::data::Decision;
use vplan_engine::{Options, Report};
use yew::prelude::*;

use crate::components::lanes::unsound_note;
use crate::components::tokens::prose;
use crate::state::State;

/// What the user must know to read the graph rightly, if there is anything.
pub fn status(report: &Report, options: &Options, is_plan_file: bool) -> Html {
    let first = report
        .diagnostics
        .first()
        .map_or("", |diagnostic| &diagnostic.message);
    let missing = unsound_note(options);
    let assumption = report.diagnostics.iter().find(|it| it.is_assumption);
    let (verdict, detail) = match (&report.frame, &report.decision) {
        (None, _) if first.is_empty() => return Html::default(),
        (None, _) if is_plan_file => ("This plan has a mistake.", first),
        (None, _) => ("Nothing to vectorize.", first),
        // A log of LLVM's has plans and no decision.
        (Some(_), None) if report.is_of_log() => return Html::default(),
        (Some(_), None) => ("Not vectorized.", first),
        (_, Some(_)) if !options.without.is_empty() => ("Unsound on purpose.", missing.as_str()),
        _ if let Some(assumption) = assumption => ("", assumption.message.as_str()),
        _ => ("", ""),
    };
    let loss = report.decision.as_ref().and_then(loss);
    html! {
        if !detail.is_empty() || !verdict.is_empty() || loss.is_some() {
            <p class="status" role="status">
                if !verdict.is_empty() {
                    <b>{verdict}</b>{" "}
                }
                if !detail.is_empty() {
                    {prose(detail)}{" "}
                }
                if let Some(loss) = loss {
                    <b>{"Not profitable."}</b>{" "}{loss}
                }
            </p>
        }
    }
}

/// What stands in the place of a graph.
pub fn placeholder(state: &State) -> &'static str {
    if state.is_compiling() {
        "Compiling…"
    } else if !state.is_ready() {
        "Working…"
    } else if state.view.page.ir_is_stale && !state.is_blank() {
        "The graph will be here once the code has compiled."
    } else {
        "There is no loop to draw."
    }
}

/// What to say if the plan does not beat the scalar loop, whoever chose its VF.
fn loss(decision: &Decision) -> Option<&'static str> {
    if decision.speedup? > 1.0 {
        return (!decision.is_worthwhile).then_some("The best vector plan is not sure to gain.");
    }
    Some(match decision.candidates.len() {
        1 => "The scalar loop is cheaper than the plan for this VF.",
        _ => "The scalar loop is cheaper; this is the best vector plan.",
    })
}
