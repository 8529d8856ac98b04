use itertools::Itertools;
use vplan_engine::Frame;
use vplan_engine::data::{CostRow, Decision};
use vplan_engine::order::Ordered;
use yew::prelude::*;

use super::cost_plot::{cost_plot, number};
use crate::components::tokens::{Ink, prose};
use crate::components::toolbar::vf_text;
use crate::state::Side;

/// The rest of a long table is summed in one row.
const MAX_ROWS: usize = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: Side,
}

/// What each candidate VF costs, what that is made of, and why the winner won.
#[component]
pub fn Cost(Props { side }: &Props) -> Html {
    let (Some(decision), Some(frame)) = (&side.report.decision, &side.report.frame) else {
        return html! { <p class="empty">{"There are no costs, as no loop is vectorized."}</p> };
    };
    let refusals = decision.candidates.iter().flat_map(|candidate| {
        candidate.blockers.iter().map(|blocker| html! { <li><b>{format!("VF {}: ", vf_text(candidate.vf, candidate.scalable))}</b>{prose(blocker)}</li> })
    });
    html! {
        <div class="pane-body cost" role="region" aria-label="Cost" tabindex="0">
            <p>{prose(&decision.reason)}</p>
            <h3 class="caption">{"Cycles for one scalar iteration's work"}</h3>
            {cost_plot(decision)}
            <ul class="events">{for refusals}</ul>
            {by_processor(decision)}
            {by_cause(decision)}
            {by_recipe(frame, Ink::of(side))}
            <h3 class="caption">{"Cycles for one vector, by instruction and VF"}</h3>
            {by_instruction(decision, Ink::of(side))}
        </div>
    }
}

fn by_processor(decision: &Decision) -> Html {
    let rows = decision
        .speedups
        .iter()
        .map(|&(cpu, speedup)| (cpu.name().to_owned(), speedup));
    figures("Predicted speed-up, by processor", rows.collect(), "×")
}

fn by_cause(decision: &Decision) -> Html {
    let Some(time) = &decision.time else {
        return Html::default();
    };
    let rows = vec![
        (
            format!("The busiest unit: {}", time.busiest),
            time.throughput,
        ),
        (
            "The longest chain from vector to vector".to_owned(),
            time.chain,
        ),
        ("Mispredicted branches".to_owned(), time.mispredictions),
        ("Checks, results and the tail".to_owned(), time.overhead),
    ];
    html! {
        <>
            {figures("Where the chosen plan's cycles go", rows, "")}
            <p>{"The first two overlap, so only the larger counts. The others come on top."}</p>
        </>
    }
}

fn figures(caption: &'static str, rows: Vec<(String, f64)>, unit: &str) -> Html {
    let most = rows.iter().map(|row| row.1).fold(0.0, f64::max);
    let row = |(name, figure): (String, f64)| html! { <tr><th scope="row">{name}</th>{meter(figure, most, unit)}</tr> };
    table(caption, rows.into_iter().map(row).collect())
}

fn meter(figure: f64, most: f64, unit: &str) -> Html {
    html! {
        <>
            <td><meter aria-hidden="true" max={most.to_string()} value={figure.to_string()} /></td>
            <td>{number(figure) + unit}</td>
        </>
    }
}

fn table(caption: &'static str, rows: Vec<Html>) -> Html {
    html! {
        if !rows.is_empty() {
            <h3 class="caption">{caption}</h3>
            <table class="table"><tbody>{for rows}</tbody></table>
        }
    }
}

fn by_instruction(decision: &Decision, ink: Ink) -> Html {
    let winner = |index: usize| {
        let candidate = decision.candidates.get(index);
        candidate
            .filter(|it| (it.vf, it.scalable) == (decision.vf, decision.scalable))
            .map(|_| "is-winner")
    };
    let cell = |(index, cost): (usize, Option<f64>)| html! { <td class={winner(index)}>{cost.map_or("–".to_owned(), number)}</td> };
    let sums = |rows: &[CostRow]| {
        let sum = |index| {
            rows.iter()
                .filter_map(|row| *row.costs.get(index)?)
                .reduce(|a, b| a + b)
        };
        (0..decision.candidates.len())
            .map(sum)
            .enumerate()
            .map(cell)
            .collect::<Html>()
    };
    let headings = decision.candidates.iter().enumerate().map(|(index, candidate)| {
        html! { <th scope="col" class={winner(index)}>{vf_text(candidate.vf, candidate.scalable)}</th> }
    });
    let (shown, rest) = decision.rows.split_at(decision.rows.len().min(MAX_ROWS));
    let rows = shown.iter().map(|row| {
        html! { <tr><th scope="row" class="code">{ink.line(&row.line)}</th>{for row.costs.iter().copied().enumerate().map(cell)}</tr> }
    });
    html! {
        <table class="table">
            <thead><tr><th scope="col">{"Instruction"}</th>{for headings}</tr></thead>
            <tbody>
                {for rows}
                if !rest.is_empty() {
                    <tr><th scope="row">{format!("{} more", rest.len())}</th>{sums(rest)}</tr>
                }
            </tbody>
            <tfoot><tr><th scope="row">{"If none overlapped"}</th>{sums(&decision.rows)}</tr></tfoot>
        </table>
    }
}

/// The recipes of this step that the chosen plan has, the dearest first.
fn by_recipe(frame: &Frame, ink: Ink) -> Html {
    let lines = frame
        .plan
        .iter()
        .flat_map(|plan| &plan.blocks)
        .flat_map(|block| &block.lines);
    let costed = lines.filter_map(|line| {
        let entity = frame.entities.get(&line.id?)?;
        Some((
            line,
            entity.cost.filter(|&cost| cost > 0.0)?,
            entity.instruction.as_deref(),
        ))
    });
    let costed = costed
        .ordered_by(|a, b| b.1.total_cmp(&a.1))
        .take(MAX_ROWS)
        .collect_vec();
    let dearest = costed.first().map_or(0.0, |first| first.1);
    let rows = costed.iter().map(|&(line, cost, instruction)| {
        html! {
            <tr>
                <th scope="row" class="code">{ink.line(line)}</th>
                <td class="instruction">{instruction.unwrap_or_default()}</td>
                {meter(cost, dearest, "")}
            </tr>
        }
    });
    table(
        "Cycles for one vector, by recipe of the chosen plan",
        rows.collect(),
    )
}
