use itertools::Itertools;
use vplan_engine::lab::{Sample, Strategy};
use yew::prelude::*;

use crate::components::panes::number;

const LEFT: f64 = 26.0;
const TOP: f64 = 22.0;
const WIDTH: f64 = 130.0;
const HEIGHT: f64 = 104.0;

/// The runs on one kind of data.
pub type Series = fn(&Strategy) -> &[Sample];

/// A line for each strategy. Both kinds of data get the same scale.
pub fn plot(title: &str, strategies: &[Strategy], series: Series) -> Html {
    let all = strategies
        .iter()
        .flat_map(|it| it.random.iter().chain(&it.sorted));
    let most = round_up(all.map(per_iteration).fold(0.1, f64::max));
    let x = |share: f64| LEFT + WIDTH * share;
    let y = |operations: f64| TOP + HEIGHT * (1.0 - operations / most);
    let grid = [0.0, 0.5, 1.0].map(|share| {
        html! {
            <>
                <path class="grid" d={format!("M{LEFT},{}h{WIDTH}", y(share * most))} />
                <text class="ordinate" x={number(LEFT - 5.0)} y={number(y(share * most) + 3.5)}>{number(share * most)}</text>
                <text class="abscissa" x={number(x(share))} y={number(y(0.0) + 14.0)}>{format!("{}%", 100.0 * share)}</text>
            </>
        }
    });
    let lines = strategies.iter().map(|strategy| {
        let point = |sample: &Sample| [x(sample.true_share), y(per_iteration(sample))].map(number);
        let dots = series(strategy).iter().map(|sample| {
            let [cx, cy] = point(sample);
            html! { <circle {cx} {cy} r="1.8"><title>{format!("{}: {}", strategy.style.name(), describe(sample))}</title></circle> }
        });
        let points = series(strategy).iter().map(|sample| point(sample).join(",")).join(" ");
        html! { <g class={classes!("series", strategy.style.name())}><polyline {points} />{for dots}</g> }
    });
    let summary = strategies.iter().map(|it| {
        format!(
            "{}: {}",
            it.style.name(),
            series(it).iter().step_by(6).map(describe).join("; ")
        )
    });
    html! {
        <svg class="lab-plot" viewBox={format!("0 0 {} {}", LEFT + WIDTH + 16.0, TOP + HEIGHT + 18.0)} role="img"
            aria-label={format!("{title}. {}", summary.format(". "))}>
            <text class="title" x={number(LEFT)} y="12">{title}</text>
            {for grid}{for lines}
        </svg>
    }
}

pub fn legend(strategies: &[Strategy]) -> Html {
    let key = |strategy: &Strategy| {
        let name = strategy.style.name();
        html! { <span><svg class={classes!("series", name)} viewBox="0 0 22 6"><polyline points="0,3 22,3" /></svg>{name}</span> }
    };
    html! { <p class="lab-legend" aria-hidden="true">{for strategies.iter().map(key)}</p> }
}

pub fn per_iteration(sample: &Sample) -> f64 {
    sample.operations.plan as f64 / sample.iterations as f64
}

fn describe(sample: &Sample) -> String {
    let operations = number(per_iteration(sample));
    let skips = sample.operations.skipped_blocks;
    format!(
        "{operations} operations and {skips} skips at {}% true",
        (100.0 * sample.true_share).round()
    )
}

/// To a number whose half is round too.
fn round_up(number: f64) -> f64 {
    let units = std::iter::successors(Some(0.1), |unit| Some(unit * 10.0));
    let mut round = units.flat_map(|unit| [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].map(|digit| digit * unit));
    round.find(|&round| round >= number).unwrap_or(number)
}
