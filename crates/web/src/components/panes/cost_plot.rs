use vplan_engine::data::Decision;
use yew::prelude::*;

use crate::components::toolbar::vf_text;

const WIDTH: f64 = 340.0;
const ROW: f64 = 22.0;
const LABELS: f64 = 92.0;
const LONGEST_BAR: f64 = 160.0;

/// A bar for the scalar loop and one for each candidate. Those that end left of the dashed line beat the scalar loop.
pub fn cost_plot(decision: &Decision) -> Html {
    let candidates = decision.candidates.iter().map(|it| {
        let is_winner = (it.vf, it.scalable) == (decision.vf, decision.scalable);
        (
            format!("VF {}", vf_text(it.vf, it.scalable)),
            it.cost,
            is_winner,
        )
    });
    let bars: Vec<_> = [("scalar".to_owned(), Some(decision.scalar_cost), false)]
        .into_iter()
        .chain(candidates)
        .collect();
    let scale = LONGEST_BAR
        / bars
            .iter()
            .filter_map(|(_, cost, _)| *cost)
            .fold(f64::MIN_POSITIVE, f64::max);
    let height = bars.len() as f64 * ROW;
    let value = |cost: Option<f64>, is_winner| {
        cost.map_or("no plan".to_owned(), number) + if is_winner { " · chosen" } else { "" }
    };
    let summary: Vec<_> = bars
        .iter()
        .map(|(name, cost, is_winner)| format!("{name}: {}", value(*cost, *is_winner)))
        .collect();
    let rows = bars.iter().enumerate().map(|(index, (name, cost, is_winner))| {
        let length = cost.unwrap_or(0.0) * scale;
        html! {
            <g class={is_winner.then_some("is-winner")} transform={format!("translate({LABELS} {})", index as f64 * ROW)}>
                <text class="name" x="-8" y="15">{name}</text>
                <rect y="4" height="14" rx="2" width={length.to_string()} />
                <text x={(length + 6.0).to_string()} y="15">{value(*cost, *is_winner)}</text>
            </g>
        }
    });
    html! {
        <svg class="cost-plot" viewBox={format!("0 0 {WIDTH} {height}")} role="img" aria-label={summary.join(", ")}>
            <path d={format!("M{},0V{height}", LABELS + decision.scalar_cost * scale)} />
            {for rows}
        </svg>
    }
}

/// To two decimals at most.
pub fn number(cost: f64) -> String {
    ((cost * 100.0).round() / 100.0).to_string()
}
