use vplan_engine::data::{Change, Line};
use vplan_engine::{Frame, Report};
use yew::prelude::*;

use super::cost_plot::number;
use crate::components::listing::{Lines, Listing};
use crate::components::toolbar::vf_text;
use crate::same::Same;
use crate::state::{SideName, compare};
use crate::store::use_store;

type Measure = fn(&Report) -> Option<String>;

const MEASURES: [(&str, Measure); 6] = [
    ("VF", |report| {
        report
            .decision
            .as_ref()
            .map(|it| vf_text(it.vf, it.scalable))
    }),
    ("UF", |report| {
        report.decision.as_ref().map(|it| it.uf.to_string())
    }),
    ("Tail", |report| {
        report.decision.as_ref().map(|it| it.tail.name().to_owned())
    }),
    ("Cost an iteration", cost),
    ("Blocks in the loop", |report| {
        Some(loop_blocks(report.frame.as_ref()?).count().to_string())
    }),
    ("Recipes in the loop", |report| {
        let lines = loop_blocks(report.frame.as_ref()?).flatten();
        Some(
            lines
                .filter(|line| line.change != Some(Change::Removed))
                .count()
                .to_string(),
        )
    }),
];

/// The two configurations in figures, and a diff of their plans at this step.
#[component]
pub fn Comparison() -> Html {
    let store = use_store();
    let reports = store
        .main
        .as_ref()
        .zip(store.other.as_ref())
        .map(|(a, b)| [a.report.clone(), b.report.clone()]);
    let key = (reports.clone(), store.rival().cloned());
    let diff = use_memo(key, |_| compare::diff(&store).map(Same::new));
    let mut sides = [SideName::Main, SideName::Other];
    let reports = reports.map(|mut reports| {
        if store.compares_versions() {
            sides.reverse();
            reports.reverse();
        }
        reports
    });
    let titles = sides.map(|side| store.side_title(side).to_lowercase());
    let Some((reports, (side, second))) =
        reports.zip(store.main.as_ref().zip(store.other.as_ref()))
    else {
        return Html::default();
    };
    let rows = MEASURES.iter().map(|(name, measure)| {
        let [left, right] = reports.each_ref().map(|report| measure(report).unwrap_or("–".to_owned()));
        html! { <tr class={(left != right).then_some("is-different")}><th scope="row">{*name}</th><td>{left}</td><td>{right}</td></tr> }
    });
    let options = sides.map(|side| store.options(side));
    let styles = [
        ("Masks", options.map(|it| it.masks.name())),
        ("Branches", options.map(|it| it.branches.name())),
    ];
    let styles = styles.into_iter().filter(|(_, [left, right])| left != right).map(|(name, [left, right])| {
        html! { <tr class="is-different"><th scope="row">{name}</th><td>{left}</td><td>{right}</td></tr> }
    });
    html! {
        <>
            <table class="table comparison">
                <thead><tr><td /><th scope="col">{"− "}{&titles[0]}</th><th scope="col">{"+ "}{&titles[1]}</th></tr></thead>
                <tbody>{for styles}{for rows}</tbody>
            </table>
            if let Some(diff) = &*diff {
                <Listing side={side.clone()} lines={Lines::Compared(diff.clone(), Box::new(second.clone()), store.change_of_second())} label="How the plans differ" test_id="differences" />
            }
        </>
    }
}

fn cost(report: &Report) -> Option<String> {
    let decision = report.decision.as_ref()?;
    decision
        .candidates
        .iter()
        .find(|it| (it.vf, it.scalable) == (decision.vf, decision.scalable))?
        .cost
        .map(number)
}

fn loop_blocks(frame: &Frame) -> impl Iterator<Item = &Vec<Line>> {
    frame
        .graph()
        .blocks
        .iter()
        .filter(|block| block.in_loop)
        .map(|block| &block.lines)
}
