use itertools::Itertools;
use vplan_engine::MaskStyle;
use vplan_engine::lab::Lab;
use yew::prelude::*;

use super::{Column, step_links, table};
use crate::components::step_card::event_list;
use crate::components::tokens::Ink;
use crate::components::toolbar::rewrite_controls;
use crate::state::{Side, SideName};
use crate::store::Store;

const MEASURES: [&str; 5] = [
    "Operations",
    "Mask operations",
    "Carry a mask",
    "Rewrites done",
    "Rewrites refused",
];

/// The three representations in figures, and the rewrites of the chosen one.
pub fn representations(store: &Store, side: &Side, lab: &Lab) -> Html {
    let chosen = store.view.options.masks;
    let columns = lab.representations.iter().map(|it| {
        let counts = [
            it.operations,
            it.mask_operations,
            it.masked_operations,
            it.count_rewrites(true),
            it.count_rewrites(false),
        ];
        Column {
            name: it.style.name(),
            is_current: it.style == chosen,
            blockers: &it.blockers,
            cells: counts.map(|it| it.to_string()).into(),
        }
    });
    let rewrites = lab
        .representations
        .iter()
        .find(|it| it.style == chosen)
        .map_or(&[][..], |it| &it.rewrites);
    html! {
        <>
            {table(store, &MEASURES, &columns.collect_vec(), |it, name| it.masks = MaskStyle::from_name(name).unwrap_or_default())}
            <h3 class="caption">{format!("Rewrites with {}", chosen.name())}</h3>
            if rewrites.is_empty() {
                <p class="aside">{"This loop computes nothing twice, and adds no two negations."}</p>
            }
            {event_list(rewrites, Ink::of(side))}
            <div class="lab-controls">{rewrite_controls(store, SideName::Main)}</div>
            {step_links(store, &["represent-masks", "cse", "combine", "lower-applymask"])}
            <p class="aside">{"The vector loop is counted after the rewrites, before applymask is lowered. Mask operations make a mask from masks, apply one, or blend by one."}</p>
        </>
    }
}
