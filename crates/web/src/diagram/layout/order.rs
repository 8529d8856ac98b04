//! Gives each part a row, and puts all things in an order from left to right.
//!
//! The order is that of a depth-first walk which takes a branch's targets in turn. So its arms always keep their
//! sides, and the edges of nested ifs and loops never cross.

use std::ops::RangeInclusive;

use super::Wire;
use vplan_engine::order::Order as _;

/// What takes up room in a row.
#[derive(Clone, Copy)]
pub enum Item {
    Part(usize),
    /// A wire that passes rows, in one straight line.
    Channel(usize),
}

pub struct Order {
    /// By part.
    pub rows: Vec<usize>,
    /// By part: the last one that all ways to it pass.
    pub dominators: Vec<Option<usize>>,
    /// By wire.
    pub goes_back: Vec<bool>,
    /// From left to right, each with its rows.
    pub items: Vec<(Item, RangeInclusive<usize>)>,
}

/// The times at which the walk got to things.
struct Walk {
    entered: Vec<Option<usize>>,
    left: Vec<Option<usize>>,
    taken: Vec<usize>,
    goes_back: Vec<bool>,
    postorder: Vec<usize>,
}

/// A wire that goes back runs beside all that its target leads to: on the right if `is_framed`, else on the left.
pub fn order(parts: usize, wires: &[Wire], is_framed: bool) -> Order {
    let mut leaving = vec![Vec::new(); parts];
    wires
        .iter()
        .enumerate()
        .for_each(|(index, wire)| leaving[wire.from.part].push(index));
    let Walk {
        entered,
        left,
        taken,
        goes_back,
        postorder,
    } = walk(&leaving, wires);

    let mut rows = vec![0; parts];
    let mut dominators = vec![None; parts];
    for &part in postorder.iter().rev() {
        for next in leaving[part]
            .iter()
            .filter(|&&wire| !goes_back[wire])
            .map(|&wire| wires[wire].to.part)
        {
            let is_first = rows[next] == 0;
            dominators[next] = if is_first {
                Some(part)
            } else {
                meet(dominators[next], part, &rows, &dominators)
            };
            rows[next] = rows[next].max(rows[part] + 1);
        }
    }

    let time = |times: &[Option<usize>], part: usize| 2 * times[part].unwrap_or(0);
    let boxes = (0..parts).map(|part| {
        (
            time(&entered, part) + 1,
            Item::Part(part),
            rows[part]..=rows[part],
        )
    });
    let channels = wires.iter().enumerate().filter_map(|(index, wire)| {
        let from = rows[wire.from.part];
        let to = rows[wire.to.part];
        let channel = Item::Channel(index);
        match goes_back[index] {
            true => Some((
                time(if is_framed { &left } else { &entered }, wire.to.part),
                channel,
                to..=from,
            )),
            false if wire.from.is_buried => {
                let is_last = leaving[wire.from.part].last() == Some(&index);
                Some((
                    if is_last {
                        2 * taken[index]
                    } else {
                        time(&entered, wire.from.part)
                    },
                    channel,
                    from..=to - 1,
                ))
            }
            false => (to > from + 1).then(|| (2 * taken[index], channel, from + 1..=to - 1)),
        }
    });
    let mut items: Vec<_> = boxes.chain(channels).collect();
    items.order_by_key(|(time, ..)| *time);
    Order {
        items: items
            .into_iter()
            .map(|(_, item, rows)| (item, rows))
            .collect(),
        rows,
        dominators,
        goes_back,
    }
}

/// With a stack of its own, as a chain of blocks can be thousands long.
fn walk(leaving: &[Vec<usize>], wires: &[Wire]) -> Walk {
    let entered = vec![None; leaving.len()];
    let left = vec![None; leaving.len()];
    let taken = vec![0; wires.len()];
    let goes_back = vec![false; wires.len()];
    let mut walk = Walk {
        entered,
        left,
        taken,
        goes_back,
        postorder: Vec::new(),
    };
    let mut clock = 0..;
    for root in 0..leaving.len() {
        let mut stack = Vec::from_iter(
            walk.entered[root]
                .is_none()
                .then(|| (root, leaving[root].iter())),
        );
        while let Some((part, rest)) = stack.last_mut() {
            walk.entered[*part] = walk.entered[*part].or_else(|| clock.next());
            let Some(&wire) = rest.next() else {
                walk.left[*part] = clock.next();
                walk.postorder.push(*part);
                stack.pop();
                continue;
            };
            let next = wires[wire].to.part;
            walk.taken[wire] = clock.next().unwrap_or(0);
            match walk.entered[next] {
                None => stack.push((next, leaving[next].iter())),
                Some(_) => walk.goes_back[wire] = walk.left[next].is_none(),
            }
        }
    }
    walk
}

/// The last part that dominates both.
fn meet(
    a: Option<usize>,
    mut b: usize,
    rows: &[usize],
    dominators: &[Option<usize>],
) -> Option<usize> {
    let mut a = a?;
    while a != b {
        let lower = if rows[a] > rows[b] { &mut a } else { &mut b };
        *lower = dominators[*lower]?;
    }
    Some(a)
}
