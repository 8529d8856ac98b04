//! What the graphs of plans and of IR have in common.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::Id;
use crate::data::{Block, DefUse, Edge, TokenKind};

/// The def-use edges that the lines of these blocks spell out.
pub fn def_uses(blocks: &[Block]) -> Vec<DefUse> {
    let uses = blocks
        .iter()
        .flat_map(|block| &block.lines)
        .flat_map(|line| {
            let operands = line
                .tokens
                .iter()
                .filter(|token| token.kind == TokenKind::Use);
            operands.filter_map(|token| {
                Some(DefUse {
                    def: token.id?,
                    user: line.id?,
                })
            })
        });
    uses.unique().collect()
}

/// One edge for each distinct target, with the labels of all the ways to it. `finish` fills in the rest.
pub fn edges_from<B: Copy + Eq + std::hash::Hash + Into<Id>>(
    from: B,
    targets: &[B],
    label: impl Fn(usize) -> Option<String>,
    finish: impl Fn(B, Edge) -> Edge,
) -> Vec<Edge> {
    let mut labels = IndexMap::<B, Vec<String>>::new();
    for (index, &to) in targets.iter().enumerate() {
        labels.entry(to).or_default().extend(label(index));
    }
    let edge = |(to, labels): (B, Vec<String>)| {
        let label = (!labels.is_empty()).then(|| labels.join(", "));
        finish(
            to,
            Edge {
                from: from.into(),
                to: to.into(),
                label,
                mask: None,
                is_backedge: false,
                change: None,
            },
        )
    };
    labels.into_iter().map(edge).collect()
}

/// The label of a two-way branch's target.
pub fn target_label(index: usize) -> String {
    if index == 0 { "T" } else { "F" }.to_owned()
}
