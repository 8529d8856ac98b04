//! How two configurations of one loop differ.

use std::collections::BTreeSet;

use itertools::Itertools;
use similar::{Algorithm, ChangeTag, capture_diff_slices};
use vplan_engine::{Change, Graph, Id, Line, Options, TargetName, TokenKind};

/// Options to start a comparison with: one target masks its stores, and the other cannot.
pub fn contrast(options: &Options) -> Options {
    let mut other = options.clone();
    let lacks_masks = matches!(options.target, TargetName::Neon | TargetName::Sse4 | TargetName::Wasm);
    other.target = if lacks_masks { TargetName::Avx512 } else { TargetName::Neon };
    other.scalable = false;
    other.tail = None;
    other
}

/// The blocks and lines of `graph` that have no counterpart in `other`.
pub fn only_in(graph: &Graph, other: &Graph) -> BTreeSet<Id> {
    let mut counterparts = contents(other).map(|(_, text)| text).counts();
    let is_alone = |(_, text): &(Option<Id>, String)| match counterparts.get_mut(text) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    contents(graph).filter(is_alone).filter_map(|(id, _)| id).collect()
}

/// The lines of both: those only in `main` are marked as removed, and those only in `other` as added.
pub fn diff(main: &[Line], other: &[Line]) -> Vec<Line> {
    let [old, new] = [main, other].map(|lines| lines.iter().map(gist).collect_vec());
    let operations = capture_diff_slices(Algorithm::Patience, &old, &new);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&old, &new));
    let lines = changes.filter_map(|change| {
        let mut line =
            change.old_index().map(|index| &main[index]).or(other.get(change.new_index().unwrap_or(0)))?.clone();
        line.change = match change.tag() {
            ChangeTag::Equal => None,
            ChangeTag::Delete => Some(Change::Removed),
            ChangeTag::Insert => {
                // They would be taken for ids of the main plan.
                line.id = None;
                line.tokens.iter_mut().for_each(|token| token.id = None);
                Some(Change::Added)
            }
        };
        Some(line)
    });
    lines.collect()
}

fn contents(graph: &Graph) -> impl Iterator<Item = (Option<Id>, String)> {
    graph.blocks.iter().flat_map(|block| {
        let lines = block.lines.iter().filter(|line| line.change != Some(Change::Removed));
        [(Some(block.id), block.name.clone())].into_iter().chain(lines.map(|line| (line.id, gist(line))))
    })
}

/// A line without its operands' names and its own number, which a change elsewhere would alter.
fn gist(line: &Line) -> String {
    let is_numbered = |text: &str| {
        let name = text.trim_start_matches("vp<").trim_end_matches('>');
        name.strip_prefix('%').is_some_and(|number| number.parse::<u32>().is_ok())
    };
    line.tokens
        .iter()
        .map(|token| if token.kind == TokenKind::Use || is_numbered(&token.text) { "%" } else { &token.text })
        .collect()
}
