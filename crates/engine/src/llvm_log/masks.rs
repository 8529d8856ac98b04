//! Finds the masks of a dump. LLVM does not mark them, so they are told by where recipes take them.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::recipe::{operands, operation};
use crate::Id;
use crate::data::{Graph, Line, Mask};
use crate::ir::{BinaryOp, CastOp};

/// A colour for each mask, in the order in which they first appear.
#[derive(Default)]
pub struct Palette(FxHashMap<Id, u32>);

impl Palette {
    pub fn masks(&mut self, graph: &Graph) -> Vec<Mask> {
        let lines = || {
            graph
                .live_ins
                .iter()
                .chain(graph.blocks.iter().flat_map(|block| &block.lines))
        };
        let definitions: IndexMap<Id, &Line> = lines()
            .filter_map(|line| Some((line.id?, line)))
            .unique_by(|it| it.0)
            .collect();
        let is_a = |value: &Id, test: fn(&str) -> bool| {
            definitions
                .get(value)
                .is_some_and(|line| test(operation(line)))
        };

        let mut guards = FxHashMap::<Id, Vec<Id>>::default();
        for line in lines() {
            // An explicit vector length stands where a mask could.
            for mask in masks_of(line)
                .into_iter()
                .filter(|it| !is_a(it, |word| word == "EXPLICIT-VECTOR-LENGTH"))
            {
                guards.entry(mask).or_default().extend(line.id);
            }
        }
        for &value in definitions
            .keys()
            .filter(|it| is_a(it, |word| word == "HEADER-MASK"))
        {
            guards.entry(value).or_default();
        }
        // Going backwards, a mask is met before those that it is made from.
        for (value, line) in definitions.iter().rev() {
            if guards.contains_key(value) {
                for input in inputs(line)
                    .into_iter()
                    .filter(|input| is_a(input, combines_masks))
                {
                    guards.entry(input).or_default();
                }
            }
        }
        let mask = |(&value, &line): (&Id, &&Line)| {
            let guards = guards.remove(&value)?;
            let next = self.0.len() as u32;
            let colour = *self.0.entry(value).or_insert(next);
            let (blocks, edges, branches) = Default::default();
            Some((
                value,
                Mask {
                    value,
                    colour,
                    definition: line.clone(),
                    inputs: inputs(line),
                    blocks,
                    edges,
                    branches,
                    guards,
                },
            ))
        };
        let mut masks: IndexMap<_, _> = definitions.iter().filter_map(mask).collect();
        for block in &graph.blocks {
            if let Some(mask) = block
                .mask
                .as_ref()
                .and_then(|label| masks.get_mut(&label.value?))
            {
                mask.guards
                    .extend(block.lines.iter().filter_map(|line| line.id));
            }
        }
        masks.into_values().collect()
    }
}

fn combines_masks(operation: &str) -> bool {
    matches!(
        operation,
        "not" | "logical-and" | "logical-or" | "or" | "and" | "reverse"
    )
}

fn inputs(line: &Line) -> Vec<Id> {
    let operands = operands(line).filter(|_| combines_masks(operation(line)));
    operands.filter_map(|token| token.id).unique().collect()
}

/// The values that a recipe uses as masks.
fn masks_of(line: &Line) -> Vec<Id> {
    let after = |mark: &'static str| {
        let marked = line
            .tokens
            .iter()
            .tuple_windows()
            .filter(|(before, _)| before.text.ends_with(mark));
        marked.filter_map(|(_, mask)| mask.id).unique().collect()
    };
    let last_beyond = |own: usize| {
        operands(line)
            .skip(own)
            .last()
            .and_then(|mask| mask.id)
            .into_iter()
            .collect()
    };
    match operation(line) {
        "BLEND" => after("/"),
        _ if line
            .tokens
            .iter()
            .any(|token| token.text.ends_with("(mask ")) =>
        {
            after("(mask ")
        }
        "WIDEN-HISTOGRAM" => after("mask: "),
        word if word.contains("reduce.") && line.tokens[0].text != "REDUCE" => Vec::new(),
        word => own_operands(word).map(last_beyond).unwrap_or_default(),
    }
}

/// How many operands an operation has without a mask, which is printed after them.
fn own_operands(operation: &str) -> Option<usize> {
    match operation {
        "BRANCH-ON-MASK" => Some(0),
        "load" | "fneg" | "freeze" | "INTERLEAVE-GROUP" => Some(1),
        "store" | "vp.load" | "icmp" | "fcmp" => Some(2),
        "vp.store" | "select" => Some(3),
        _ if operation.starts_with("vp.reduce.") => Some(3),
        _ if operation.starts_with("reduce.") || BinaryOp::from_keyword(operation).is_some() => {
            Some(2)
        }
        _ => CastOp::from_keyword(operation).map(|_| 1),
    }
}
