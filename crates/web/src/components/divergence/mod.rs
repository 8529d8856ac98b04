//! The picture that courses draw by hand: statements down, lanes across, and idle lanes grey.

mod label;
mod sheet;

use yew::prelude::*;

pub use self::sheet::Sheet;
use crate::browser::dom::{self, use_size};
use crate::browser::export::Export;
use crate::components::icon::icon;
use crate::state::lanes::{Activity, LaneAction};
use crate::state::{Action, Mode, SideName};
use crate::store::{Store, use_store};

const SAVE: &str = "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10";
/// Below the first the text is hard to read, and the picture scrolls.
const SCALES: (f64, f64) = (0.7, 1.25);
const LARGEST_IN_PRESENTATION: f64 = 1.7;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub side: SideName,
}

#[component]
pub fn Picture(&Props { side }: &Props) -> Html {
    let store = use_store();
    let node = use_node_ref();
    let room = use_size(&node);
    let sheet = store
        .side(side)
        .and_then(|side| Sheet::new(side, side.query.code()));
    let Some(sheet) = sheet else {
        return html! { <div ref={node} class="divergence"><p class="empty">{excuse(&store)}</p></div> };
    };

    let size = sheet.size();
    let largest = if store.view.page.mode == Mode::Present {
        LARGEST_IN_PRESENTATION
    } else {
        SCALES.1
    };
    let scale = (room.width / size.width)
        .min(room.height / size.height)
        .clamp(SCALES.0, largest);
    let dispatch = store.on(|round| Action::Lanes(LaneAction::Round(round)));
    let onclick = move |event: MouseEvent| {
        let row = dom::closest(&event, "[data-round]");
        if let Some(round) = row.and_then(|row| row.get_attribute("data-round")?.parse().ok()) {
            dispatch.emit(round);
        }
    };
    html! {
        <div ref={node} class="divergence" role="region" aria-label="Divergence" tabindex="0" {onclick}>
            <svg data-testid="divergence" role="img" aria-label={sheet.description()} viewBox={format!("0 0 {} {}", size.width, size.height)}
                width={(size.width * scale).floor().to_string()} height={(size.height * scale).floor().to_string()}>
                <g class="picture">{sheet.draw(store.view.page.lanes.round)}</g>
                if store.activity == Activity::Playing {
                    {sheet.curtain()}
                }
            </svg>
        </div>
    }
}

pub fn save_buttons(store: &Store) -> Html {
    let button = |format: &str, export: Export| {
        let disabled = !export.is_possible(store);
        let store = store.clone();
        html! { <button class="button" type="button" {disabled} aria-label={format!("Save {format}")}
        onclick={move |_| export.clone().start(&store)}>{icon(SAVE)}{format}</button> }
    };
    html! { <div class="save-picture">{button("SVG", Export::Svg)}{button("PNG", Export::Png)}</div> }
}

fn excuse(store: &Store) -> &'static str {
    if store.view.page.lanes.is_withheld {
        "The picture would give the answer away."
    } else if store.is_ready() {
        "The picture shows an iteration of the loop, and none is run."
    } else {
        "Working…"
    }
}
