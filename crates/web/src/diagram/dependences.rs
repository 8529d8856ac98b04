//! The arrows of dependences, on the right of the blocks, with their distances in a column beside them.

use itertools::Itertools;
use vplan_engine::data::Dependence;
use vplan_engine::order::Ordered;

use super::arcs::Arc;
use super::text::{self, ROW};
use super::{Drawing, Point, Rect, detour};

/// Between the outermost arrow and the labels.
const GAP: f64 = 12.0;

#[derive(Debug)]
pub struct DependenceArrow {
    pub arc: Arc,
    pub is_backward: bool,
    pub text: String,
    pub label: Rect,
    /// The point of the arc that a thin line joins to the label.
    pub anchor: Point,
}

pub fn arrows(drawing: &Drawing) -> Vec<DependenceArrow> {
    if drawing.diagram.dependences.is_empty() {
        return Vec::new();
    }
    let obstacles = drawing.obstacles();
    let arrows = drawing
        .diagram
        .dependences
        .iter()
        .filter_map(|dependence| arrow(drawing, dependence, &obstacles));
    let mut arrows = arrows
        .ordered_by(|a, b| a.anchor.1.total_cmp(&b.anchor.1))
        .collect_vec();

    let mut free = f64::NEG_INFINITY;
    for arrow in &mut arrows {
        arrow.label.y = free.max(arrow.anchor.1 - ROW / 2.0);
        free = arrow.label.bottom();
    }
    let top = arrows.first().map_or(free, |first| first.label.y);
    let beside = obstacles
        .iter()
        .filter(|rect| rect.y < free && top < rect.bottom())
        .map(|rect| rect.right());
    let column = beside
        .chain(arrows.iter().map(|arrow| arrow.anchor.0))
        .fold(f64::NEG_INFINITY, f64::max)
        + GAP;
    arrows.iter_mut().for_each(|arrow| arrow.label.x = column);
    arrows
}

/// Its label has yet to be placed.
fn arrow(
    drawing: &Drawing,
    dependence: &Dependence,
    obstacles: &[Rect],
) -> Option<DependenceArrow> {
    let corners = detour::on_the_right(
        drawing.place_of(dependence.source)?,
        drawing.place_of(dependence.sink)?,
        obstacles,
    );
    let channel = corners.iter().map(|corner| corner.0).reduce(f64::max)?;
    let (top, bottom) = corners
        .iter()
        .filter(|it| it.0 == channel)
        .map(|it| it.1)
        .minmax()
        .into_option()?;
    let text = dependence
        .distance
        .map_or("distance unknown".to_owned(), |distance| {
            format!("distance {distance}")
        });
    Some(DependenceArrow {
        arc: Arc { corners },
        is_backward: dependence.is_backward,
        label: Rect {
            width: text::width(&text),
            height: ROW,
            ..Rect::default()
        },
        text,
        anchor: (channel, (top + bottom) / 2.0),
    })
}
