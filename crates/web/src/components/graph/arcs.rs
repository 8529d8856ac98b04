use vplan_engine::{DefUse, Dependence};
use yew::prelude::*;

use super::scene::{Props, px};
use crate::components::tokens::mask_classes;
use crate::diagram::Rect;
use crate::diagram::arcs::{self, Arc, Role};

/// The faint edges, which go behind the blocks, and those of the selection.
pub fn def_use(scene: &Props) -> [Html; 2] {
    let drawing = &scene.drawing;
    let edge = |(edge, role): (DefUse, Role)| {
        let (from, to) = (drawing.place_of(edge.def)?, drawing.place_of(edge.user)?);
        let role = match role {
            Role::Operand => "is-operand",
            Role::Result => "is-result",
            Role::Other if from != to && (scene.is_detailed(from) || scene.is_detailed(to)) => "is-faint",
            Role::Other => return None,
        };
        Some(html! { <DefUseArc {from} {to} {role} colour={drawing.diagram.colours.get(&edge.def).copied()} /> })
    };
    let uses = arcs::uses(drawing, &scene.highlights, scene.all_uses).into_iter();
    let (faint, strong): (Vec<_>, Vec<_>) = uses.partition(|(_, role)| *role == Role::Other);
    [faint, strong].map(|edges| edges.into_iter().filter_map(edge).collect())
}

#[derive(PartialEq, Properties)]
struct Look {
    from: Rect,
    to: Rect,
    role: &'static str,
    colour: Option<u32>,
}

#[component]
fn DefUseArc(&Look { from, to, role, colour }: &Look) -> Html {
    let class = classes!("def-use", role, colour.map(mask_classes));
    html! { <g {class} data-testid="def-use">{arrow(&Arc::def_use(from, to))}</g> }
}

pub fn dependences(scene: &Props) -> Html {
    let drawing = &scene.drawing;
    let edge = |dependence: &Dependence| {
        let arc = Arc::dependence(drawing.place_of(dependence.source)?, drawing.place_of(dependence.sink)?);
        let distance = dependence.distance.map_or("unknown".to_owned(), |distance| distance.to_string());
        Some(html! {
            <g class={classes!("dependence", dependence.is_backward.then_some("is-backward"))} data-testid="dependence">
                {arrow(&arc)}
                <text x={px(arc.middle.0 + 5.0)} y={px(arc.middle.1 + 4.0)} data-term="dependence distance">{format!("distance {distance}")}</text>
            </g>
        })
    };
    drawing.diagram.dependences.iter().filter_map(edge).collect()
}

fn arrow(arc: &Arc) -> Html {
    html! { <><path class="curve" d={arc.line.clone()} /><path class="head" d={arc.head.clone()} /></> }
}
