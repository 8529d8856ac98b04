//! The graph and the plan as files. During a comparison, each file holds both sides.

use serde::Serialize;
use vplan_engine::Frame;
use vplan_engine::data::{Graph, to_text};

use super::{SideName, State};

/// The second side is a field of the first, so that what reads one plan still reads the file.
#[derive(Serialize)]
struct Plans<'a> {
    #[serde(flatten)]
    first: &'a Graph,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<&'a Graph>,
}

pub fn dot(state: &State) -> Option<String> {
    let kind = state.view.page.graph;
    let first = kind.of(state.frame()?);
    let Some(second) = second(state) else {
        return Some(first.to_dot());
    };
    let captions = captions(state);
    Some(Graph::side_by_side(&[
        (&captions[0], first),
        (&captions[1], kind.of(second)),
    ]))
}

pub fn plan_text(state: &State) -> Option<String> {
    let first = to_text(&state.frame()?.text);
    let Some(second) = second(state) else {
        return Some(first);
    };
    let captions = captions(state);
    Some(format!(
        "; {}\n{first}\n; {}\n{}",
        captions[0],
        captions[1],
        to_text(&second.text)
    ))
}

pub fn plan_json(state: &State) -> Option<String> {
    let plans = Plans {
        first: state.frame()?.graph(),
        comparison: second(state).map(Frame::graph),
    };
    Some(serde_json::to_string_pretty(&plans).expect("a graph has only strings as keys"))
}

/// One for each side of a comparison. A single graph has none.
pub fn captions(state: &State) -> Vec<String> {
    let sides = [SideName::Main, SideName::Other]
        .into_iter()
        .filter(|_| state.view.comparison.is_some());
    sides.map(|side| state.caption(side)).collect()
}

fn second(state: &State) -> Option<&Frame> {
    state.other.as_ref()?.frame()
}
