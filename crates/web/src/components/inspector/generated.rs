use itertools::Itertools;
use vplan_engine::data::Output;
use vplan_engine::{Frame, Id};
use yew::prelude::*;

use super::chips;
use crate::components::tokens::Ink;

const MAX_ROWS: usize = 128;

/// The IR blocks or instructions that the selection becomes, by part and lane.
pub fn generated(frame: &Frame, id: Id, ink: Ink) -> Html {
    let ids = frame.generated_from(id);
    let Some(output) = frame
        .output
        .as_ref()
        .filter(|_| ids.iter().any(|&other| other != id))
    else {
        return Html::default();
    };
    let row = |&id: &Id| {
        let entity = frame.entities.get(&id)?;
        let line = output
            .lines
            .iter()
            .find(|line| line.id == Some(id))
            .filter(|_| matches!(id, Id::Inst(_)));
        let or_all =
            |number: Option<u32>| number.map_or("all".to_owned(), |number| number.to_string());
        Some(html! {
            <tr data-id={id.to_string()}>
                <th scope="row" class="code">{line.map_or_else(|| ink.chip(id), |line| ink.tokens(&line.tokens))}</th>
                <td>{or_all(entity.part)}</td>
                <td>{or_all(entity.lane)}</td>
            </tr>
        })
    };
    html! {
        <>
            <h3 class="caption">{format!("Becomes, in the vector IR ({})", ids.len())}</h3>
            <table class="table generated">
                <thead><tr><th scope="col">{"IR"}</th><th scope="col">{"Part"}</th><th scope="col">{"Lane"}</th></tr></thead>
                <tbody>{for ids.iter().take(MAX_ROWS).filter_map(row)}</tbody>
            </table>
            if matches!(id, Id::Block(_) | Id::IrBlock(_)) {
                {block_details(frame, output, id, ink)}
            }
        </>
    }
}

/// A block may share its IR blocks with others, so it is its instructions that show what is its own.
fn block_details(frame: &Frame, output: &Output, block: Id, ink: Ink) -> Html {
    let instructions = frame.instructions_from(block);
    let lines = output.lines.iter().filter(|line| {
        line.id
            .is_some_and(|id| instructions.binary_search(&id).is_ok())
    });
    let around = frame
        .surroundings(block)
        .into_iter()
        .filter(|id| matches!(id, Id::IrBlock(_)))
        .collect_vec();
    html! {
        <>
            if !instructions.is_empty() {
                <h3 class="caption">{format!("Its instructions ({})", instructions.len())}</h3>
                <div class="code instructions">{for lines.take(MAX_ROWS).map(|line| ink.line(line))}</div>
            }
            {chips("Merged into one stretch with", &around, ink)}
        </>
    }
}
