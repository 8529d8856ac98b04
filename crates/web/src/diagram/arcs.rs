//! The curves from line to line: which def-use edges are drawn, and their shapes. They take no part in the layout.

use itertools::Itertools;
use vplan_engine::Id;
use vplan_engine::data::DefUse;

use super::layout::arrowhead;
use super::{Drawing, Point, Rect, detour};
use crate::state::Highlights;

/// From the side of one line to the side of another, in level and upright legs.
#[derive(Clone, Debug, PartialEq)]
pub struct Arc {
    pub corners: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Brings the selection an operand.
    Operand,
    /// Takes the selection to a user.
    Result,
    Other,
}

const HEAD: f64 = 6.0;
const ROUNDING: f64 = 10.0;

/// The def-use edges to draw. With nothing selected, they are those of the masks.
pub fn uses(drawing: &Drawing, highlights: &Highlights, all: bool) -> Vec<(DefUse, Role)> {
    let is_selected = |id: Id| {
        let block = drawing
            .diagram
            .places
            .get(&id)
            .and_then(|&(node, _)| drawing.diagram.nodes[node].id());
        [Some(id), block]
            .iter()
            .flatten()
            .any(|id| highlights.related.contains(id))
    };
    let role = |edge: &DefUse| match (is_selected(edge.def), is_selected(edge.user)) {
        (true, _) => Some(Role::Result),
        (_, true) => Some(Role::Operand),
        _ if all
            || (highlights.related.is_empty()
                && drawing.diagram.colours.contains_key(&edge.def)) =>
        {
            Some(Role::Other)
        }
        _ => None,
    };
    drawing
        .diagram
        .uses
        .iter()
        .filter_map(|edge| Some((*edge, role(edge)?)))
        .collect()
}

impl Arc {
    /// Goes round the `obstacles`, on the left if that is no worse.
    pub fn def_use(from: Rect, to: Rect, obstacles: &[Rect]) -> Self {
        Self {
            corners: detour::shortest(from, to, obstacles),
        }
    }

    /// As SVG path data, with its corners rounded.
    pub fn line(&self) -> String {
        let (neck, _) = self.neck_and_tip();
        let points = self.corners[..self.corners.len() - 1]
            .iter()
            .copied()
            .chain([neck]);
        let mut data = format!("M{}", pair(self.corners[0]));
        for (before, corner, after) in points.tuple_windows() {
            let [start, end] = [before, after]
                .map(|it| towards(corner, it, ROUNDING.min(distance(corner, it) / 2.0)));
            data += &format!("L{}Q{} {}", pair(start), pair(corner), pair(end));
        }
        data + "L" + &pair(neck)
    }

    /// As SVG path data.
    pub fn head(&self) -> String {
        let (neck, tip) = self.neck_and_tip();
        arrowhead(neck, tip)
    }

    fn neck_and_tip(&self) -> (Point, Point) {
        let [.., last_corner, tip] = self.corners[..] else {
            unreachable!("an arc has two ends")
        };
        (towards(tip, last_corner, HEAD), tip)
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn towards(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(f64::EPSILON);
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}

/// In whole pixels, which are much quicker to print.
fn pair((x, y): Point) -> String {
    format!("{},{}", x.round() as i32, y.round() as i32)
}
