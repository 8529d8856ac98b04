use yew::prelude::*;

use super::pill::pill;
use super::scene::{Props, translate};
use crate::components::tokens::{change_class, data_id, mask_classes};
use crate::diagram::text::PILL_HEIGHT;
use crate::diagram::{Link, Route};

/// Whether the lane that is followed goes along it.
pub fn is_taken(scene: &Props, link: &Link) -> bool {
    let [from, to] = [link.from, link.to].map(|node| scene.drawing.diagram.nodes[node].id());
    from.zip(to)
        .is_some_and(|(from, to)| scene.highlights.lanes.takes(from, to))
}

/// With `has_path`, some edges of the scene are taken.
pub fn edge(scene: &Props, link: &Link, route: &Route, has_path: bool) -> Option<Html> {
    if scene.detail.is_some() && !scene.is_detailed(route.bounds()) {
        return None;
    }
    let colour = link.mask.as_ref().and_then(|mask| mask.colour);
    let path = has_path.then(|| {
        if is_taken(scene, link) {
            "is-on-path"
        } else {
            "is-off-path"
        }
    });
    let marks = [
        path,
        link.is_backedge.then_some("is-backedge"),
        change_class(link.change),
    ];
    Some(html! { <Curve key={key(scene, link)} route={route.clone()} {marks} {colour} /> })
}

#[derive(PartialEq, Properties)]
struct Look {
    route: Route,
    marks: [Option<&'static str>; 3],
    colour: Option<u32>,
}

#[component]
fn Curve(
    Look {
        route,
        marks,
        colour,
    }: &Look,
) -> Html {
    html! {
        <g class={classes!("edge", *marks, colour.map(mask_classes))}>
            <path class="curve" d={route.line()} />
            <path class="head" d={route.arrowhead()} />
        </g>
    }
}

/// When the edge is taken, and its mask.
pub fn label(scene: &Props, link: &Link, route: &Route) -> Option<Html> {
    let place = route.label.filter(|&place| scene.is_detailed(place))?;
    Some(html! {
        <g key={key(scene, link)} class="edge-label" transform={translate(place.x + 5.0, place.middle() - PILL_HEIGHT / 2.0)}>
            <text y="13">{link.label.clone()}</text>
            {link.mask.as_ref().map(|mask| pill(scene, mask, link.label_width(), 0.0))}
        </g>
    })
}

fn key(scene: &Props, link: &Link) -> String {
    [link.from, link.to]
        .map(|node| data_id(scene.drawing.diagram.nodes[node].id()).unwrap_or_default())
        .concat()
}
