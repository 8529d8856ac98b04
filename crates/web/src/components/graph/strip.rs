use vplan_engine::Id;
use vplan_engine::lanes::Lane;
use yew::prelude::*;

use super::scene::{px, translate};
use crate::components::lanes::{lane_classes, lane_state};
use crate::diagram::{Rect, Strip};
use crate::state::lanes::{Lit, Spread};

/// All that a strip shows.
#[derive(PartialEq)]
pub struct Cells {
    room: Strip,
    cells: Vec<Cell>,
    /// One of them is the lane that is followed.
    has_lane: bool,
}

#[derive(PartialEq)]
struct Cell {
    lane: Lane,
    /// In a vector iteration.
    number: Option<u32>,
    marks: [Option<&'static str>; 2],
}

impl Cells {
    /// A mask with no value is all true.
    pub fn new(lit: &Lit, room: Strip, mask: Option<Id>) -> Option<Self> {
        lit.iteration().filter(|_| room.lanes > 0)?;
        let is_vector = lit.runs_vector_loop();
        let everywhere = |lane: &Lane| vec![lane.clone(); room.cells()];
        let (first, lanes) = match mask.map(|mask| lit.spread(mask)) {
            None if is_vector => (0, everywhere(&Lane::Bit(true))),
            Some(Some(Spread::Uniform(lane))) => (0, everywhere(lane)),
            Some(Some(Spread::From(first, lanes))) => (first, lanes.to_vec()),
            _ => (0, everywhere(&Lane::Inactive)),
        };
        let cells = lanes
            .into_iter()
            .take(room.cells())
            .zip(first..)
            .map(|(lane, number)| {
                let number = is_vector.then_some(number);
                Cell {
                    lane,
                    number,
                    marks: number
                        .map(|number| lane_classes(lit, number))
                        .unwrap_or_default(),
                }
            });
        let cells: Vec<_> = cells.collect();
        let has_lane = lit.lane.is_some() && cells.iter().any(|cell| cell.number == lit.lane);
        Some(Self {
            room,
            cells,
            has_lane,
        })
    }

    /// Starting at `x` and centred on `y`.
    pub fn draw(&self, x: f64, y: f64) -> Html {
        let room = self.room;
        let cells = self.cells.iter().enumerate().map(|(index, Cell { lane, number, marks })| {
            html! {
                <path key={index} class={classes!("cell", *marks)} d={outline(lane, room.cell(index))}
                    data-testid="lane" data-state={lane_state(lane)} data-lane={number.map(|number| number.to_string())} />
            }
        });
        html! {
            <g class={if self.has_lane { "strip has-lane" } else { "strip" }} transform={translate(x, y)}>
                <>{for cells}</>
                if room.lanes > room.cells() {
                    <text x={px(room.width() - 8.0)} y="4">{"…"}</text>
                }
            </g>
        }
    }
}

/// A box, which for poison is crossed out.
fn outline(
    lane: &Lane,
    Rect {
        x,
        y,
        width,
        height,
    }: Rect,
) -> String {
    let [x, y, width, height] = [x, y, width, height].map(px);
    let frame = format!("M{x} {y}h{width}v{height}h-{width}z");
    match lane {
        Lane::Poison => format!("{frame}l{width} {height}m0 -{height}l-{width} {height}"),
        _ => frame,
    }
}
