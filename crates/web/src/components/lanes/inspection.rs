use itertools::Itertools;
use vplan_engine::Id;
use yew::prelude::*;

use super::cells::{cells_of, spread_cells};
use super::masks::formulas;
use crate::components::tokens::Ink;

/// Unrolling makes many values of one instruction.
const MAX_VALUES: usize = 8;

/// For the inspector: the selection's lanes, and its formula if it is a mask. What does not itself run in this
/// iteration, as a scalar instruction does not in a vector iteration, shows the lanes of what stands for it.
pub fn inspection(id: Id, ink: Ink) -> Option<Html> {
    let lit = &ink.highlights.lanes;
    let run = lit.run.as_ref()?;
    let frame = ink.frame?;
    let lanes = cells_of(ink, id)
        .map(|cells| vec![cells])
        .unwrap_or_else(|| {
            let named = |(other, spread)| {
                Some(html! { <>{ink.chip(other)}{spread_cells(ink, other, spread)?}</> })
            };
            lit.stand_ins(frame, id, &ink.highlights.related)
                .into_iter()
                .filter_map(named)
                .take(MAX_VALUES)
                .collect_vec()
        });
    Some(html! {
        <>
            if !lanes.is_empty() {
                <h3 class="caption">{"Lanes"}</h3>
                <div class="inspected-lanes">{for lanes}</div>
            }
            {run.formulas.get(&id).map(formulas)}
        </>
    })
}
