use std::collections::BTreeSet;

use vplan_engine::data::Line;
use vplan_engine::{Frame, Id};
use yew::prelude::*;

use super::{chips, line_of};
use crate::components::tokens::Ink;

/// The derivation of a deeply nested mask goes on from any of its lines.
const MAX_LINES: usize = 24;

/// Where a mask comes from, and what it guards. Nothing, for what is not a mask.
pub fn derivation(frame: &Frame, id: Id, ink: Ink) -> Html {
    let Some(mask) = frame.masks.iter().find(|mask| mask.value == id) else {
        return Html::default();
    };
    let edges = mask.edges.iter().map(
        |&(from, to)| html! { <span class="edge">{ink.chip(from)}{" → "}{ink.chip(to)}</span> },
    );
    let inputs = inputs(frame, id);
    let lines = |ids: &[Id]| {
        ids.iter()
            .take(MAX_LINES)
            .filter_map(|&id| line_of(frame, id))
            .map(|line| ink.line(line))
            .collect::<Html>()
    };
    html! {
        <>
            if !inputs.is_empty() {
                <h3 class="caption">{"Derived from"}</h3>
                <div class="code">{for inputs.iter().map(|line| ink.line(line))}</div>
            }
            {chips("Block-in mask of", &mask.blocks, ink)}
            if !mask.edges.is_empty() {
                <h3 class="caption">{"Edge mask of"}</h3>
                <p class="chips">{for edges}</p>
            }
            if !mask.branches.is_empty() {
                <h3 class="caption">{"From the branch"}</h3>
                <div class="code">{lines(&mask.branches)}</div>
            }
            {chips("Guards", &mask.guards, ink)}
        </>
    }
}

/// The definitions of all that a mask is made from, as a tree by indentation.
fn inputs(frame: &Frame, root: Id) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut seen = BTreeSet::new();
    let mut pending = vec![(root, 0u32)];
    while let Some((id, depth)) = pending.pop().filter(|_| lines.len() < MAX_LINES) {
        if !seen.insert(id) {
            continue;
        }
        let mask = frame.masks.iter().find(|mask| mask.value == id);
        if let Some(mut line) = mask
            .map(|mask| &mask.definition)
            .or_else(|| line_of(frame, id))
            .filter(|_| depth > 0)
            .cloned()
        {
            line.indent = 2 * (depth - 1);
            line.change = None;
            lines.push(line);
        }
        pending.extend(
            mask.iter()
                .flat_map(|mask| mask.inputs.iter().rev())
                .map(|&input| (input, depth + 1)),
        );
    }
    lines
}
