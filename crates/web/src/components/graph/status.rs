use vplan_engine::{Options, Phase, Report};
use yew::prelude::*;

use crate::components::lanes::unsound_note;
use crate::components::tokens::prose;

/// What the user must know to read the graph rightly, if there is anything.
pub fn status(report: &Report, options: &Options) -> Html {
    let first = report.diagnostics.first().map_or("", |diagnostic| &diagnostic.message);
    let is_log = report.timeline.first().is_some_and(|step| step.phase == Phase::Log);
    let missing = unsound_note(options);
    let assumption = report.diagnostics.iter().find(|it| it.is_assumption).and_then(|it| it.message.split_once(": "));
    let (verdict, detail) = match (&report.frame, &report.decision) {
        (None, _) if first.is_empty() => return Html::default(),
        (None, _) => ("Nothing to vectorize.", first),
        // A log of LLVM's has plans and no decision.
        (Some(_), None) if is_log => return Html::default(),
        (Some(_), None) => ("Not vectorized.", first),
        (_, Some(_)) if !options.without.is_empty() => ("Unsound on purpose.", missing.as_str()),
        _ if let Some((_, assumed)) = assumption => ("Your assumption:", assumed),
        (_, Some(decision)) if !decision.is_worthwhile => {
            ("Not profitable.", "The scalar loop is cheaper; this is the best vector plan.")
        }
        _ => return Html::default(),
    };
    html! { <p class="status" role="status"><b>{verdict}</b>{" "}{prose(detail)}</p> }
}
