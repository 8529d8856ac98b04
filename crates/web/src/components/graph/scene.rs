use vplan_engine::Id;
use yew::prelude::*;

use super::{arcs, block, edge, region};
use crate::diagram::{Drawing, Geometry, Rect};
use crate::same::Same;
use crate::state::Highlights;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub drawing: Drawing,
    pub highlights: Same<Highlights>,
    pub all_uses: bool,
    /// The part that is drawn with its text.
    pub detail: Option<Rect>,
    pub glides: bool,
}

impl Props {
    pub fn classes(&self, id: Option<Id>) -> Classes {
        let is_noted = id.is_some_and(|id| self.drawing.diagram.noted.contains(&id));
        classes!(self.highlights.classes(id), is_noted.then_some("is-noted"))
    }

    pub fn is_detailed(&self, rect: Rect) -> bool {
        self.detail.is_some_and(|detail| detail.meets(rect))
    }
}

/// A drawing as SVG, from the back to the front. Its many parts are components, so that only those that change are
/// drawn again.
#[component]
pub fn Scene(props: &Props) -> Html {
    let diagram = &props.drawing.diagram;
    let geometry = &props.drawing.geometry;
    let regions = diagram
        .clusters
        .iter()
        .zip(&geometry.clusters)
        .map(|(it, &rect)| region::region(props, it, rect));
    let has_path = diagram.links.iter().any(|link| edge::is_taken(props, link));
    let edges = diagram
        .links
        .iter()
        .zip(&geometry.edges)
        .filter_map(|(it, route)| edge::edge(props, it, route, has_path));
    let labels = diagram
        .links
        .iter()
        .zip(&geometry.edges)
        .filter_map(|(it, route)| edge::label(props, it, route));
    let blocks = (0..diagram.nodes.len()).map(|index| block::block(props, index));
    let titles = diagram
        .clusters
        .iter()
        .zip(&geometry.clusters)
        .map(|(it, &rect)| region::title(it, rect));
    let curves = use_curves_class(geometry, props.glides);
    html! {
        <>
            <g>{for regions}</g>
            <g class={curves}>{for edges}</g>
            <g class={curves}>{arcs::def_use(props)}{arcs::dependences(props)}</g>
            <g>{for blocks}</g>
            <g>{for titles}</g>
            <g>{for labels}</g>
        </>
    }
}

/// Curves cannot glide, and so fade in as the blocks arrive. A change of class starts that anew.
#[hook]
fn use_curves_class(geometry: &Same<Geometry>, glides: bool) -> &'static str {
    let shown = use_mut_ref(|| (geometry.clone(), "curves"));
    let (previous, class) = &mut *shown.borrow_mut();
    if std::mem::replace(previous, geometry.clone()) != *geometry && glides {
        *class = if *class == "curves appears" {
            "curves appears-again"
        } else {
            "curves appears"
        };
    }
    class
}

pub fn translate(x: f64, y: f64) -> String {
    format!("translate({} {})", px(x), px(y))
}

/// A length, as an attribute. Integers print many times as fast as floats.
pub fn px(length: f64) -> String {
    let tenths = (length * 10.0).round() as i32;
    format!(
        "{}{}.{}",
        if tenths < 0 { "-" } else { "" },
        tenths.abs() / 10,
        tenths.abs() % 10
    )
}
