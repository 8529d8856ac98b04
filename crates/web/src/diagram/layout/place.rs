//! Gives each part and each channel its `x`.
//!
//! A part would like to stand below its dominator. So the arms of a branch spread out evenly, and their join is back
//! in line. A channel would like to drop straight from its source, and gives way to the parts.

use itertools::Itertools;

use super::order::{Item, Order};
use super::spread::{Spacing, Wish, spread};
use super::{Part, Wire};
use vplan_engine::order::Order as _;

const BETWEEN_PARTS: f64 = 20.0;
const BESIDE_CHANNEL: f64 = 16.0;

pub struct Places {
    /// By part.
    pub axes: Vec<f64>,
    /// By wire, for those that pass rows.
    pub channels: Vec<Option<f64>>,
    /// The parts of each row.
    pub rows: Vec<Vec<usize>>,
}

pub fn place(parts: &[Part], wires: &[Wire], order: &Order) -> Places {
    let mut rows = vec![Vec::new(); order.rows.iter().max().map_or(0, |last| last + 1)];
    for (index, (_, span)) in order.items.iter().enumerate() {
        span.clone().for_each(|row| rows[row].push(index));
    }
    let item = |index: usize| order.items[index].0;
    let distance = |a: usize, b: usize| match (item(a), item(b)) {
        (Item::Part(a), Item::Part(b)) => parts[a].right() + BETWEEN_PARTS - parts[b].x,
        (Item::Part(a), _) => parts[a].right() + BESIDE_CHANNEL,
        (_, Item::Part(b)) => BESIDE_CHANNEL - parts[b].x,
        _ => BESIDE_CHANNEL,
    };
    let wish = |index: usize, x_of_part: &dyn Fn(usize) -> f64, axes: &[f64]| match item(index) {
        Item::Part(part) => Wish {
            x: x_of_part(part),
            yields: false,
        },
        Item::Channel(wire) => Wish {
            x: axes[wires[wire].from.part] + wires[wire].from.node.centre(),
            yields: true,
        },
    };

    // Row by row first, so that what follows a part that had to move goes along with it.
    let mut axes = vec![0.0; parts.len()];
    let mut channels = vec![None; wires.len()];
    for row in &rows {
        let below_dominator = |part: usize| order.dominators[part].map_or(0.0, |above| axes[above]);
        let wishes = row
            .iter()
            .map(|&index| wish(index, &below_dominator, &axes))
            .collect_vec();
        let spacings = (1..row.len())
            .map(|at| (at - 1, at, distance(row[at - 1], row[at])))
            .collect_vec();
        for (&index, x) in row.iter().zip(spread(&wishes, &spacings)) {
            if let Item::Part(part) = item(index) {
                axes[part] = x;
            }
        }
    }
    // Then all at once, because a channel has one `x` in all its rows.
    let mut neighbours = rows
        .iter()
        .flat_map(|row| row.iter().copied().tuple_windows::<(_, _)>())
        .collect_vec();
    neighbours.order();
    let spacings: Vec<Spacing> = neighbours
        .into_iter()
        .map(|(a, b)| (a, b, distance(a, b)))
        .collect();
    let wishes = (0..order.items.len())
        .map(|index| wish(index, &|part| axes[part], &axes))
        .collect_vec();
    for (index, x) in spread(&wishes, &spacings).into_iter().enumerate() {
        match item(index) {
            Item::Part(part) => axes[part] = x,
            Item::Channel(wire) => channels[wire] = Some(x),
        }
    }
    let part = |index| {
        if let Item::Part(part) = item(index) {
            Some(part)
        } else {
            None
        }
    };
    Places {
        axes,
        channels,
        rows: rows
            .into_iter()
            .map(|row| row.into_iter().filter_map(part).collect())
            .collect(),
    }
}
