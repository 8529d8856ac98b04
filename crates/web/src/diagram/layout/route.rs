//! The line of an edge, built from its start on.

use std::fmt::Write;

use super::{Point, Rect, sum};

/// The length of an arrow's head.
pub const ARROW: f64 = 7.0;
const CORNER: f64 = 7.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// A start, then three points for each cubic curve.
    pub(super) spline: Vec<Point>,
    pub(super) tip: Point,
    pub label: Option<Rect>,
}

impl From<Point> for Route {
    fn from(start: Point) -> Self {
        Self {
            spline: vec![start],
            ..Self::default()
        }
    }
}

impl Route {
    /// As SVG path data.
    pub fn line(&self) -> String {
        let mut data = String::new();
        for (index, &point) in self.spline.iter().enumerate() {
            push_point(&mut data, ["M", "C"].get(index).unwrap_or(&" "), point);
        }
        data
    }

    pub fn arrowhead(&self) -> String {
        arrowhead(self.end(), self.tip)
    }

    pub fn bounds(&self) -> Rect {
        let dot = |&(x, y): &Point| Rect {
            x,
            y,
            ..Rect::default()
        };
        self.spline
            .iter()
            .map(dot)
            .chain(self.label)
            .fold(dot(&self.tip), Rect::union)
    }

    pub(super) fn moved(mut self, by: Point) -> Self {
        self.spline
            .iter_mut()
            .chain([&mut self.tip])
            .for_each(|point| *point = sum(*point, by));
        Self {
            label: self.label.map(|label| label.moved(by)),
            ..self
        }
    }

    /// Across to `x`, and round the corner towards `y`.
    pub(super) fn across_to(self, x: f64, y: f64) -> Self {
        let corner = (x, self.end().1);
        self.round(corner, (x, y))
    }

    /// Up or down to the height of `target`, and round the corner towards it.
    pub(super) fn along_to(self, target: Point) -> Self {
        let corner = (self.end().0, target.1);
        self.round(corner, target)
    }

    /// Down to `top`, and over to `x` within `height`.
    pub(super) fn bend_to(self, x: f64, top: f64, height: f64) -> Self {
        let from = self.end().0;
        if from == x {
            return self;
        }
        let middle = top + height / 2.0;
        self.straight_to((from, top))
            .curve([(from, middle), (x, middle), (x, top + height)])
    }

    pub(super) fn ending_at(self, tip: Point, label: Option<Rect>) -> Self {
        let base = towards(tip, self.end(), ARROW);
        Self {
            tip,
            label,
            ..self.straight_to(base)
        }
    }

    fn round(self, corner: Point, next: Point) -> Self {
        let radius = CORNER
            .min(distance(self.end(), corner))
            .min(distance(corner, next) / 2.0 - 1.0)
            .max(0.0);
        let before = towards(corner, self.end(), radius);
        self.straight_to(before)
            .curve([corner, corner, towards(corner, next, radius)])
    }

    fn straight_to(self, point: Point) -> Self {
        self.curve([point; 3])
    }

    fn curve(mut self, points: [Point; 3]) -> Self {
        self.spline.extend(points);
        self
    }

    fn end(&self) -> Point {
        self.spline.last().copied().unwrap_or(self.tip)
    }
}

/// A triangle from the middle of its base to its tip, as SVG path data.
pub fn arrowhead((x, y): Point, tip: Point) -> String {
    let across_x = (y - tip.1) * 0.45;
    let across_y = (tip.0 - x) * 0.45;
    let mut data = String::new();
    for (command, point) in [
        ("M", tip),
        (" ", (x + across_x, y + across_y)),
        (" ", (x - across_x, y - across_y)),
    ] {
        push_point(&mut data, command, point);
    }
    data + "Z"
}

/// In whole pixels, which are much quicker to print.
fn push_point(data: &mut String, command: &str, (x, y): Point) {
    write!(data, "{command}{},{}", x.round() as i32, y.round() as i32)
        .expect("a string takes any text");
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
