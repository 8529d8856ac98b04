//! What each mask means, and what the mask checker has proved of them.

use itertools::Itertools;
use vplan_engine::lanes::{Formula, MaskCheck, MaskFailure, Run};
use yew::prelude::*;

use super::cells::cells_of;
use super::counted;
use crate::components::tokens::{Ink, prose};
use crate::state::Side;

/// Any other mask has its formula in the inspector.
const MAX_MASKS: usize = 60;

pub fn masks(side: &Side, run: &Run) -> Html {
    let ink = Ink::of(side);
    let masks = ink.frame.iter().flat_map(|frame| &frame.masks);
    let masks = masks
        .filter_map(|mask| Some((mask.value, run.formulas.get(&mask.value)?)))
        .collect_vec();
    let rows = masks.iter().take(MAX_MASKS).map(|&(id, formula)| {
        html! {
            <tr class={classes!(side.highlights.classes(Some(id)))}>
                <th scope="row">{ink.chip(id)}</th>
                <td>{cells_of(ink, id)}</td>
                <td>{formulas(formula)}</td>
            </tr>
        }
    });
    html! {
        <div class="lanes-body mask-list" role="region" aria-label="Masks" tabindex="0">
            {run.mask_check.as_ref().map(|check| proof(ink, check))}
            if masks.is_empty() {
                <p class="empty">{"At this step, the loop has no masks."}</p>
            } else {
                <table data-testid="formulas">{for rows}</table>
            }
            if masks.len() > MAX_MASKS {
                <p class="empty">{format!("These are {MAX_MASKS} of {} masks. Select any other to see its formula.", masks.len())}</p>
            }
        </div>
    }
}

pub fn formulas(
    Formula {
        built, simplified, ..
    }: &Formula,
) -> Html {
    html! {
        if simplified == built {
            <p class="formula"><code><b>{built}</b></code></p>
        } else {
            <dl class="formula">
                <dt>{"as built"}</dt><dd>{built}</dd>
                <dt>{"simplified"}</dt><dd><b>{simplified}</b></dd>
            </dl>
        }
    }
}

fn proof(ink: Ink, check: &MaskCheck) -> Html {
    let claims = [
        (check.blocks, "block", "the mask equals the path condition"),
        (
            check.blends,
            "blend",
            "the masks are disjoint and cover the block",
        ),
    ];
    let claims = claims
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(count, noun, claim)| format!("in {}, {claim}", counted(count, noun)));
    html! {
        <div class="proof" data-testid="mask-check">
            {for check.failures.iter().map(|it| failure(ink, it))}
            if check.blocks + check.blends > 0 {
                <p><b>{"Proved for all data: "}</b>{claims.format("; ").to_string()}{"."}</p>
            }
            if check.undecided > 0 {
                <p><b>{"Undecided: "}</b>{format!("{} beyond the checker.", counted(check.undecided, "formula"))}</p>
            }
        </div>
    }
}

fn failure(ink: Ink, failure: &MaskFailure) -> Html {
    let assignment = failure
        .assignment
        .iter()
        .map(|(condition, value)| format!("{condition} is {value}"));
    html! {
        <p class="is-failure">
            <b>{"Wrong: "}</b>{ink.chip(failure.id)}{" "}{prose(&failure.message)}
            if !failure.assignment.is_empty() {
                {" It shows where "}<code>{assignment.format(", ").to_string()}</code>{"."}
            }
        </p>
    }
}
