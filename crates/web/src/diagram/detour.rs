//! Finds a way from one line to another that crosses no text.
//!
//! ```text
//!            ┌─────┐ ┌──────┐
//!            │     │╭┤ from │      A way leaves a line at its side, takes an upright channel that is free
//!            └─────┘│└──────┘      all the way, and enters the other line at its side. Where a box stands
//!        ╭──────────╯              between a line and the channel, the way goes round it.
//!        │ ┌──────────────────┐
//!        ╰▶│ to               │
//!          └──────────────────┘
//! ```

use itertools::Itertools;

use super::text::ROW;
use super::{Point, Rect};
use vplan_engine::order::Ordered;

/// How near a way comes to a box. It leaves room for an arrowhead, and is half of the room between two blocks.
const CLEARANCE: f64 = 10.0;
/// How near it may come above or below one, where the rows leave less room.
const HEADROOM: f64 = 2.0;
/// A longer way keeps further out, so that those which share a channel can be told apart.
const SPREAD_PER_PIXEL: f64 = 0.07;
const MAX_SPREAD: f64 = 30.0;
/// In pixels of length: what a crossing costs, and what being on the right does, where dependences are drawn.
const CROSSING: f64 = 10_000.0;
const RIGHT_HAND: f64 = 80.0;
const CHANNELS_TRIED: usize = 6;

/// The corners of the best way.
pub fn shortest(from: Rect, to: Rect, obstacles: &[Rect]) -> Vec<Point> {
    let passage = Passage::new(from, to, obstacles);
    let cost = |&(x, ref way): &(f64, Vec<Point>)| {
        let length: f64 = way
            .iter()
            .tuple_windows()
            .map(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs())
            .sum();
        let handicap = if x > from.right().max(to.right()) {
            RIGHT_HAND
        } else {
            0.0
        };
        length + handicap + CROSSING * passage.boxes_on(way).count() as f64
    };
    let remoteness = |x: &f64| (x - from.centre()).abs() + (x - to.centre()).abs();
    let channels = passage
        .channels()
        .into_iter()
        .ordered_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    let ways = channels
        .take(CHANNELS_TRIED)
        .map(|x| (x, passage.by_channel(x)));
    let costed = ways.map(|way| (cost(&way), way.1));
    costed
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, way)| way)
        .expect("there is a channel on either side")
}

/// The corners of the way to the right of everything.
pub fn on_the_right(from: Rect, to: Rect, obstacles: &[Rect]) -> Vec<Point> {
    let passage = Passage::new(from, to, obstacles);
    passage.by_channel(
        *passage
            .channels()
            .last()
            .expect("there is a channel on either side"),
    )
}

/// Two lines to be joined, and the boxes that are level with them or between them.
struct Passage {
    from: Rect,
    to: Rect,
    from_y: f64,
    to_y: f64,
    /// From left to right.
    boxes: Vec<Rect>,
}

impl Passage {
    fn new(from: Rect, to: Rect, obstacles: &[Rect]) -> Self {
        // A line that is joined to itself needs two places.
        let gap = if from == to { 4.0 } else { 0.0 };
        let from_y = from.y + ROW / 2.0 + gap;
        let to_y = to.y + ROW / 2.0 - gap;
        let is_between =
            |rect: &Rect| rect.y <= from_y.max(to_y) && from_y.min(to_y) <= rect.bottom();
        let boxes = obstacles
            .iter()
            .copied()
            .filter(is_between)
            .chain([from, to]);
        Self {
            from,
            to,
            from_y,
            to_y,
            boxes: boxes.ordered_by(|a, b| a.x.total_cmp(&b.x)).collect(),
        }
    }

    /// Each `x` at which an upright leg passes beside the boxes, from left to right.
    fn channels(&self) -> Vec<f64> {
        let margin =
            CLEARANCE + ((self.to_y - self.from_y).abs() * SPREAD_PER_PIXEL).min(MAX_SPREAD);
        let mut channels = vec![self.boxes[0].x - margin];
        let mut edge = self.boxes[0].right();
        for rect in &self.boxes {
            let gap = rect.x - edge;
            if gap > 2.0 * CLEARANCE - 1.0 {
                let margin = margin.min(gap / 2.0);
                channels.extend([edge + margin, rect.x - margin]);
            }
            edge = edge.max(rect.right());
        }
        channels.push(edge + margin);
        channels.dedup();
        channels
    }

    fn by_channel(&self, x: f64) -> Vec<Point> {
        let mut way = self.approach(self.from, self.from_y, x, self.to_y);
        way.extend(
            self.approach(self.to, self.to_y, x, self.from_y)
                .into_iter()
                .rev(),
        );
        way.dedup();
        way
    }

    /// From the side of a line to the channel at `x`. If something is in the way, it passes that towards `goal_y`.
    fn approach(&self, line: Rect, y: f64, x: f64, goal_y: f64) -> Vec<Point> {
        let (side, outwards) = if x < line.centre() {
            (line.x, -1.0)
        } else {
            (line.right(), 1.0)
        };
        let turn = side + outwards * CLEARANCE;
        let mut level = y;
        // Each round passes one box for good.
        while let Some(rect) = self.boxes_on(&[(turn, level), (x, level)]).next() {
            level = if goal_y > y {
                rect.bottom() + HEADROOM
            } else {
                rect.y - HEADROOM
            };
        }
        if level == y {
            vec![(side, y), (x, y)]
        } else {
            vec![(side, y), (turn, y), (turn, level), (x, level)]
        }
    }

    fn boxes_on<'a>(&'a self, way: &'a [Point]) -> impl Iterator<Item = Rect> + 'a {
        self.boxes
            .iter()
            .copied()
            .filter(|&rect| crosses(way, rect))
    }
}

/// Whether a way of level and upright legs goes through the box. To end at its side does not count.
pub fn crosses(way: &[Point], rect: Rect) -> bool {
    way.iter().tuple_windows().any(|(a, b)| {
        let overlaps =
            |a: f64, b: f64, start: f64, end: f64| a.min(b) < end - 0.5 && start + 0.5 < a.max(b);
        overlaps(a.0, b.0, rect.x, rect.right()) && overlaps(a.1, b.1, rect.y, rect.bottom())
    })
}
