use std::cell::LazyCell;

use vplan_engine::data::DefUse;
use vplan_engine::order::Order;
use yew::prelude::*;

use super::scene::{Props, px};
use crate::components::tokens::mask_classes;
use crate::diagram::DependenceArrow;
use crate::diagram::arcs::{self, Arc, Role};

/// The faint edges, and over them those of the selection.
pub fn def_use(scene: &Props) -> Html {
    let drawing = &scene.drawing;
    let obstacles = LazyCell::new(|| drawing.obstacles());
    let edge = |(edge, role): (DefUse, Role)| {
        let from = drawing.place_of(edge.def)?;
        let to = drawing.place_of(edge.user)?;
        let role = match role {
            Role::Operand => "is-operand",
            Role::Result => "is-result",
            Role::Other if from != to && (scene.is_detailed(from) || scene.is_detailed(to)) => {
                "is-faint"
            }
            Role::Other => return None,
        };
        let colour = drawing.diagram.colours.get(&edge.def).copied();
        Some(html! { <DefUseArc arc={Arc::def_use(from, to, &obstacles)} {role} {colour} /> })
    };
    let mut uses = arcs::uses(drawing, &scene.highlights, scene.all_uses);
    uses.order_by_key(|&(_, role)| role != Role::Other);
    uses.into_iter().filter_map(edge).collect()
}

#[derive(PartialEq, Properties)]
struct Look {
    arc: Arc,
    role: &'static str,
    colour: Option<u32>,
}

#[component]
fn DefUseArc(Look { arc, role, colour }: &Look) -> Html {
    let class = classes!("def-use", *role, colour.map(mask_classes));
    html! { <g {class} data-testid="def-use">{arrow(arc)}</g> }
}

pub fn dependences(scene: &Props) -> Html {
    let edge = |DependenceArrow {
                    arc,
                    is_backward,
                    text,
                    label,
                    anchor,
                }: &DependenceArrow| {
        html! {
            <g class={classes!("dependence", is_backward.then_some("is-backward"))} data-testid="dependence">
                {arrow(arc)}
                <line class="leader" x1={px(anchor.0)} y1={px(anchor.1)} x2={px(label.x - 2.0)} y2={px(label.middle())} />
                <text x={px(label.x)} y={px(label.middle() + 4.0)} data-term="dependence distance">{text}</text>
            </g>
        }
    };
    scene.drawing.dependences.iter().map(edge).collect()
}

fn arrow(arc: &Arc) -> Html {
    html! { <><path class="curve" d={arc.line()} /><path class="head" d={arc.head()} /></> }
}
