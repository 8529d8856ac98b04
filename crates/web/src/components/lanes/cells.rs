//! A row of lanes. On is filled, off is hollow, inactive is hatched and poison is crossed out, so no colour is needed.

use vplan_engine::Id;
use vplan_engine::lanes::Lane;
use yew::prelude::*;

use super::roving;
use crate::components::tokens::{Ink, mask_classes};
use crate::state::lanes::{Lit, Spread};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lanes: Vec<Lane>,
    /// What they are the lanes of.
    pub label: AttrValue,
    /// The `Entity::colour` of a mask.
    #[prop_or_default]
    pub colour: Option<u32>,
    /// The number of the first.
    #[prop_or_default]
    pub first: u32,
    #[prop_or_default]
    pub current: Option<u32>,
    /// Makes each cell a switch, which is pressed where its lane is on, and is told the position of the one that is
    /// clicked. Without it, a click picks the lane for the whole page.
    #[prop_or_default]
    pub onpick: Option<Callback<usize>>,
}

#[component]
pub fn LaneCells(props: &Props) -> Html {
    let numbers = props.first..props.first + props.lanes.len() as u32;
    let tab_stop = props
        .current
        .filter(|lane| numbers.contains(lane))
        .unwrap_or(props.first);
    let cells = props.lanes.iter().zip(numbers).enumerate().map(|(index, (lane, number))| {
        let is_current = props.current == Some(number);
        let is_pressed = if props.onpick.is_some() { *lane == Lane::Bit(true) } else { is_current };
        let label = format!("Lane {number}: {}", lane_words(lane));
        html! {
            <button type="button" class={classes!("lane", is_current.then_some("in-lane"))} data-testid="lane" data-state={lane_state(lane)}
                data-lane={props.onpick.is_none().then(|| number.to_string())} aria-pressed={is_pressed.to_string()}
                title={label.clone()} aria-label={label} tabindex={if number == tab_stop { "0" } else { "-1" }}
                onclick={props.onpick.as_ref().map(|onpick| onpick.reform(move |_| index))}>
                {lane_text(lane)}
            </button>
        }
    });
    html! {
        <div class={classes!("lane-cells", props.colour.map(mask_classes))} role="group" aria-label={&props.label} onkeydown={roving::on_key}>
            {for cells}
        </div>
    }
}

/// The lanes of a value in the current iteration, if it runs in that.
pub fn cells_of(ink: Ink, id: Id) -> Option<Html> {
    spread_cells(ink, id, ink.highlights.lanes.spread(id)?)
}

pub fn spread_cells(ink: Ink, id: Id, spread: Spread) -> Option<Html> {
    let lit = &ink.highlights.lanes;
    let entity = ink.frame?.entities.get(&id)?;
    Some(match spread {
        Spread::Uniform(lane) => html! {
            <div class={classes!("lane-cells", entity.colour.map(mask_classes))}>
                {sample(lane)}<span class="uniform">{"one value for all lanes"}</span>
            </div>
        },
        Spread::From(first, lanes) => html! {
            <LaneCells lanes={lanes.to_vec()} label={format!("Lanes of {}", entity.name)} colour={entity.colour} {first} current={lit.lane} />
        },
    })
}

/// A cell that stands for no lane in particular.
pub fn sample(lane: &Lane) -> Html {
    html! { <span class="lane" data-state={lane_state(lane)}>{lane_text(lane)}</span> }
}

/// The `data-state` of a cell.
pub fn lane_state(lane: &Lane) -> &'static str {
    match lane {
        Lane::Bit(true) => "on",
        Lane::Bit(false) => "off",
        Lane::Value(_) => "value",
        Lane::Poison => "poison",
        _ => "inactive",
    }
}

pub fn lane_text(lane: &Lane) -> &str {
    match lane {
        Lane::Bit(true) => "1",
        Lane::Bit(false) => "0",
        Lane::Value(text) => text,
        Lane::Poison => "×",
        _ => "·",
    }
}

pub fn lane_words(lane: &Lane) -> &str {
    if let Lane::Value(text) = lane {
        text
    } else {
        lane_state(lane)
    }
}

pub fn lane_classes(lit: &Lit, lane: u32) -> [Option<&'static str>; 2] {
    [
        (lit.lane == Some(lane)).then_some("in-lane"),
        (lit.faulty_lane == Some(lane)).then_some("in-faulty-lane"),
    ]
}
