//! The curves from line to line: def-use edges and dependences. They take no part in the layout.

use vplan_engine::{DefUse, Id};

use super::layout::arrowhead;
use super::text::ROW;
use super::{Drawing, Point, Rect};
use crate::state::Highlights;

/// As SVG path data.
pub struct Arc {
    pub line: String,
    pub head: String,
    pub middle: Point,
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

/// The def-use edges to draw. With nothing selected, they are those of the masks.
pub fn uses(drawing: &Drawing, highlights: &Highlights, all: bool) -> Vec<(DefUse, Role)> {
    let is_selected = |id: Id| {
        let block = drawing.diagram.places.get(&id).and_then(|&(node, _)| drawing.diagram.nodes[node].id());
        [Some(id), block].iter().flatten().any(|id| highlights.related.contains(id))
    };
    let role = |edge: &DefUse| match (is_selected(edge.def), is_selected(edge.user)) {
        (true, _) => Some(Role::Result),
        (_, true) => Some(Role::Operand),
        _ if all || (highlights.related.is_empty() && drawing.diagram.colours.contains_key(&edge.def)) => {
            Some(Role::Other)
        }
        _ => None,
    };
    drawing.diagram.uses.iter().filter_map(|edge| Some((*edge, role(edge)?))).collect()
}

impl Arc {
    /// Joins the sides that face each other, or else bows out to the left.
    pub fn def_use(from: Rect, to: Rect) -> Self {
        if from.right() + 2.0 * HEAD < to.x {
            Self::new(from, 1.0, to, -1.0)
        } else if to.right() + 2.0 * HEAD < from.x {
            Self::new(from, -1.0, to, 1.0)
        } else {
            Self::new(from, -1.0, to, -1.0)
        }
    }

    /// Bows out to the right, clear of the def-use edges.
    pub fn dependence(from: Rect, to: Rect) -> Self {
        Self::new(from, 1.0, to, 1.0)
    }

    /// A side is -1 for the left and 1 for the right.
    fn new(from: Rect, from_side: f64, to: Rect, to_side: f64) -> Self {
        let port = |rect: Rect, side: f64| {
            (if side < 0.0 { rect.x } else { rect.right() }, rect.middle().min(rect.y + ROW / 2.0))
        };
        let ((x0, mut y0), (tip, mut y1)) = (port(from, from_side), port(to, to_side));
        if from == to {
            (y0, y1) = (y0 + 5.0, y1 - 4.0);
        }
        let x1 = tip + to_side * HEAD;
        let bow = (14.0 + (y1 - y0).abs() * 0.16).min(90.0);
        let outermost = (x0 * from_side).max(x1 * from_side) * from_side + from_side * bow;
        let (c0, c1) = if from_side == to_side { (outermost, outermost) } else { ((x0 + x1) / 2.0, (x0 + x1) / 2.0) };
        Self {
            line: format!("M{x0:.1},{y0:.1}C{c0:.1},{y0:.1} {c1:.1},{y1:.1} {x1:.1},{y1:.1}"),
            head: arrowhead((x1, y1), (tip, y1)),
            middle: ((x0 + 3.0 * (c0 + c1) + x1) / 8.0, (y0 + y1) / 2.0),
        }
    }
}
