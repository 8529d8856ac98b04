//! The lanes beside each line of the loop, as the editor takes them: see glue/editor/line-lanes.ts.

use serde::Serialize;
use vplan_engine::lanes::{Lanes, LineLanes, Variable};

use crate::components::tokens::mask_classes;
use crate::state::State;
use crate::state::lanes::Lit;

/// More would be too narrow to see.
const MAX_LANES: usize = 32;
const MAX_PARTS: usize = 3;

#[derive(Clone, PartialEq, Serialize)]
pub struct Beside {
    line: u32,
    strips: Vec<Strip>,
    /// The lane that is followed.
    lane: Option<u32>,
    title: String,
    variables: Vec<Variable>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Strip {
    class: String,
    on: Vec<bool>,
}

/// `None` while the lines are not those that the IR was made from.
pub fn line_lanes(state: &State) -> Option<Vec<Beside>> {
    if state.view.page.ir_is_stale {
        return None;
    }
    let lit = state.main.as_ref().map(|side| &side.highlights.lanes);
    Some(lit.map_or_else(Vec::new, |lit| {
        beside_lines(lit, state.view.page.lanes.variables)
    }))
}

pub fn beside_lines(lit: &Lit, shows_values: bool) -> Vec<Beside> {
    let divergence = lit.run.as_ref().and_then(|run| run.divergence.as_ref());
    let offer = if shows_values { "hide" } else { "show" };
    let beside = |line: &LineLanes| {
        let parts: Vec<_> = line.parts.iter().map(in_words).collect();
        Beside {
            line: line.line,
            strips: line.parts.iter().take(MAX_PARTS).map(strip).collect(),
            lane: lit.lane,
            title: format!(
                "Line {} runs in {}. Click to {offer} the values.",
                line.line,
                parts.join(", and then in ")
            ),
            variables: line.variables.clone(),
        }
    };
    divergence
        .iter()
        .flat_map(|it| &it.lines)
        .map(beside)
        .collect()
}

fn strip(lanes: &Lanes) -> Strip {
    Strip {
        class: class_of(lanes.colour),
        on: lanes.on.iter().copied().take(MAX_LANES).collect(),
    }
}

fn class_of(colour: Option<u32>) -> String {
    colour
        .map(|colour| mask_classes(colour).to_string())
        .unwrap_or_default()
}

fn in_words(lanes: &Lanes) -> String {
    let working = lanes.on.iter().filter(|&&is_on| is_on).count();
    format!("{working} of {} lanes", lanes.on.len())
}
