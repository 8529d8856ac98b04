use vplan_engine::Id;
use vplan_engine::lanes::{IterationKind, Lane};
use yew::prelude::*;

use super::scene::{px, translate};
use crate::components::lanes::{lane_classes, lane_state};
use crate::diagram::{Rect, Strip};
use crate::state::lanes::{Lit, Spread};

/// The lanes of a mask, and in a vector iteration the number of the first. A mask with no value is all true.
pub fn contents(lit: &Lit, room: Strip, mask: Option<Id>) -> Option<(Option<u32>, Vec<Lane>)> {
    let iteration = lit.iteration().filter(|_| room.lanes > 0)?;
    let is_vector = matches!(iteration.kind, IterationKind::Vector | IterationKind::Tail);
    let everywhere = |lane: &Lane| vec![lane.clone(); room.cells()];
    let (first, lanes) = match mask.map(|mask| lit.spread(mask)) {
        None if is_vector => (0, everywhere(&Lane::Bit(true))),
        Some(Some(Spread::Uniform(lane))) => (0, everywhere(lane)),
        Some(Some(Spread::From(first, lanes))) => (first, lanes.to_vec()),
        _ => (0, everywhere(&Lane::Inactive)),
    };
    Some((is_vector.then_some(first), lanes))
}

/// A mask's lanes, starting at `x` and centred on `y`.
pub fn strip(lit: &Lit, room: Strip, mask: Option<Id>, x: f64, y: f64) -> Html {
    let Some((first, lanes)) = contents(lit, room, mask) else { return Html::default() };
    let cells = lanes.iter().take(room.cells()).enumerate().map(|(index, lane)| {
        let number = first.map(|first| first + index as u32);
        html! {
            <path key={index} class={classes!("cell", number.map(|number| lane_classes(lit, number)))} d={outline(lane, room.cell(index))}
                data-testid="lane" data-state={lane_state(lane)} data-lane={number.map(|number| number.to_string())} />
        }
    });
    html! {
        <g class="strip" transform={translate(x, y)}>
            <>{for cells}</>
            if room.lanes > room.cells() {
                <text x={px(room.width() - 8.0)} y="4">{"…"}</text>
            }
        </g>
    }
}

/// A box, which for poison is crossed out.
fn outline(lane: &Lane, Rect { x, y, width, height }: Rect) -> String {
    let [x, y, width, height] = [x, y, width, height].map(px);
    let frame = format!("M{x} {y}h{width}v{height}h-{width}z");
    match lane {
        Lane::Poison => format!("{frame}l{width} {height}m0 -{height}l-{width} {height}"),
        _ => frame,
    }
}
