use vplan_engine::{Frame, Id};
use yew::prelude::*;

use crate::components::tokens::Ink;

const MAX_ROWS: usize = 128;

/// The IR blocks or instructions that the selection becomes, by part and lane.
pub fn generated(frame: &Frame, id: Id, ink: Ink) -> Html {
    let ids = frame.generated_from(id);
    let Some(output) = frame.output.as_ref().filter(|_| ids.iter().any(|&other| other != id)) else {
        return Html::default();
    };
    let row = |&id: &Id| {
        let entity = frame.entities.get(&id)?;
        let line = output.lines.iter().find(|line| line.id == Some(id)).filter(|_| matches!(id, Id::Inst(_)));
        let or_all = |number: Option<u32>| number.map_or("all".to_owned(), |number| number.to_string());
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
        </>
    }
}
