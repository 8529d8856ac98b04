use itertools::Itertools;
use vplan_engine::BranchStyle;
use vplan_engine::lab::{Lab, Sample};
use yew::prelude::*;

use super::plot::{Series, legend, per_iteration, plot};
use super::{Column, step_links, table};
use crate::components::panes::number;
use crate::components::tokens::Ink;
use crate::state::Side;
use crate::store::Store;

const MEASURES: [&str; 5] = [
    "Branches",
    "Operations, random",
    "Operations, sorted",
    "Skips, random",
    "Skips, sorted",
];

/// What each strategy costs at run time.
pub fn strategies(store: &Store, side: &Side, lab: &Lab) -> Html {
    let columns = lab.strategies.iter().map(|it| {
        let halves = [&it.random, &it.sorted].map(|samples| nearest_half(samples));
        let cells =
            |text: fn(&Sample) -> String| halves.map(|sample| sample.map_or("–".to_owned(), text));
        let operations = cells(|it| number(per_iteration(it)));
        let skips = cells(|it| it.operations.skipped_blocks.to_string());
        let cells = [it.branches.to_string()]
            .into_iter()
            .chain(operations)
            .chain(skips)
            .collect();
        Column {
            name: it.style.name(),
            is_current: it.style == store.view.options.branches,
            blockers: &it.blockers,
            cells,
        }
    });
    let half = lab
        .strategies
        .iter()
        .find_map(|it| nearest_half(&it.random));
    html! {
        <>
            {table(store, &MEASURES, &columns.collect_vec(), |it, name| it.branches = BranchStyle::from_name(name).unwrap_or_default())}
            {plots(side, lab)}
            <p class="aside">{half.map_or("The interpreter could not run this loop to its end.".to_owned(), method)}</p>
            {step_links(store, &["uniformity", "linearize", "skip-empty"])}
        </>
    }
}

fn plots(side: &Side, lab: &Lab) -> Html {
    let Some(condition) = lab.condition else {
        return html! { <p class="aside">{"This loop has no branch, so there is no share of true lanes to plot."}</p> };
    };
    let kinds: [(&str, Series); 2] = [
        ("Random data", |it| &it.random),
        ("Sorted data", |it| &it.sorted),
    ];
    html! {
        <>
            <p class="plot-title">{"Operations for each scalar iteration, by the share of lanes in which "}{Ink::of(side).chip(condition)}{" is true"}</p>
            <div class="lab-plots">{for kinds.map(|(title, samples)| plot(title, &lab.strategies, samples))}</div>
            {legend(&lab.strategies)}
        </>
    }
}

fn nearest_half(samples: &[Sample]) -> Option<&Sample> {
    samples.iter().min_by(|a, b| {
        (a.true_share - 0.5)
            .abs()
            .total_cmp(&(b.true_share - 0.5).abs())
    })
}

fn method(sample: &Sample) -> String {
    let scalar = number(sample.operations.scalar as f64 / sample.iterations as f64);
    format!(
        "The table has the runs nearest to half true, of {} iterations. Operations are for each of them, and the scalar loop \
         takes {scalar}. A skip is a jump over one block.",
        sample.iterations
    )
}
