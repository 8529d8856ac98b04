use itertools::Itertools;
use vplan_engine::lanes::VfUtilization;
use yew::prelude::*;

const LEFT: f64 = 46.0;
const TOP: f64 = 8.0;
const WIDTH: f64 = 250.0;
const HEIGHT: f64 = 104.0;

/// Its class, its name, and its share.
type Series = (&'static str, &'static str, fn(&VfUtilization) -> f64);

const SERIES: [Series; 2] = [
    (
        "is-skipping",
        "if blocks with no lane on are skipped",
        |point| point.skipping_empty,
    ),
    ("is-linearized", "if every block always runs", |point| {
        point.linearized
    }),
];

/// Utilization against VF, with that of the current run marked.
pub fn plot(points: &[VfUtilization], current: Option<u32>) -> Html {
    let x = |index: usize| LEFT + WIDTH * index as f64 / (points.len().max(2) - 1) as f64;
    let y = |share: f64| TOP + HEIGHT * (1.0 - share);
    let grid = [0.0, 0.5, 1.0].map(|share| {
        html! {
            <>
                <path class="grid" d={format!("M{LEFT},{}h{WIDTH}", y(share))} />
                <text class="share" x={(LEFT - 10.0).to_string()} y={(y(share) + 4.0).to_string()}>{percent(share)}</text>
            </>
        }
    });
    let ticks = points.iter().enumerate().map(|(index, point)| {
        html! {
            <g class={(Some(point.vf) == current).then_some("is-current")} transform={format!("translate({} {TOP})", x(index))}>
                <rect x="-11" y="-6" width="22" height={(HEIGHT + 27.0).to_string()} rx="4" />
                <text y={(HEIGHT + 16.0).to_string()}>{point.vf}</text>
            </g>
        }
    });
    let series = SERIES
        .iter()
        .enumerate()
        .map(|(row, &(class, name, share))| {
            let line = points
                .iter()
                .enumerate()
                .map(|(index, point)| format!("{},{:.1}", x(index), y(share(point))))
                .join(" ");
            let dots = points.iter().enumerate().map(|(index, point)| {
                html! {
                    <circle cx={x(index).to_string()} cy={y(share(point)).to_string()} r="3">
                        <title>{format!("VF {}: {}", point.vf, percent(share(point)))}</title>
                    </circle>
                }
            });
            let key = TOP + HEIGHT + 50.0 - 16.0 * row as f64;
            html! {
                <g class={classes!("series", class)}>
                    <polyline points={line} />
                    {for dots}
                    <polyline points={format!("{LEFT},{key} {},{key}", LEFT + 22.0)} />
                    <text x={(LEFT + 28.0).to_string()} y={(key + 4.0).to_string()}>{name}</text>
                </g>
            }
        });
    let summary = points
        .iter()
        .map(|point| format!("VF {}: {}", point.vf, percent(point.linearized)))
        .join(", ");
    html! {
        <svg class="utilization-plot" viewBox={format!("0 0 {} {}", LEFT + WIDTH + 14.0, TOP + HEIGHT + 60.0)} role="img" aria-label={summary}>
            {for ticks}{for grid}{for series}
        </svg>
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
