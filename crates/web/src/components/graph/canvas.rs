use web_sys::{Element, WheelEvent};
use yew::prelude::*;

use super::framing::{Framing, Shot};
use super::gestures::{self, Pointers, ZOOM};
use super::scene::Scene;
use crate::browser::dom::{use_document_event, use_event, use_size};
use crate::browser::keys;
use crate::components::icon::{self, IconButton};
use crate::diagram::{Camera, Drawing};
use crate::same::Same;
use crate::state::{GraphKind, Highlights};

/// A graph with more blocks or more lines than this has text only around what is in view, and only where that can be
/// read. Its blocks do not glide.
const MANY_BLOCKS: usize = 60;
const MANY_LINES: usize = 300;
const LEGIBLE_SCALE: f64 = 0.3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub drawing: Drawing,
    pub highlights: Same<Highlights>,
    pub all_uses: bool,
    pub is_presented: bool,
    pub subject: (u32, GraphKind),
    /// It is about to be saved, and so needs all its text.
    pub is_exported: bool,
    /// The page is one column, which a finger must be able to scroll from anywhere.
    pub page_scrolls: bool,
}

/// A window on a drawing, to pan and zoom. Its camera is no part of the state: moving it redraws nothing else.
#[component]
pub fn Canvas(props: &Props) -> Html {
    let node = use_node_ref();
    let framing = use_mut_ref(Framing::default);
    let pointers = use_mut_ref(Pointers::default);
    let screen = use_size(&node);
    let bounds = props.drawing.bounds();
    let redraw = use_force_update();
    framing.borrow_mut().update(Shot {
        drawing: props.drawing.clone(),
        selected: props.drawing.selected(&props.highlights),
        screen,
        is_presented: props.is_presented,
        subject: props.subject,
    });
    let camera = framing.borrow().camera;
    let glides = framing.borrow().glides;

    // Moves the camera from where it is now, which may be past the last render.
    let steer = {
        let node = node.clone();
        move |glides, to: &dyn Fn(Camera, &Element) -> Option<Camera>| {
            let current = framing.borrow().camera;
            let Some(camera) = node.cast().and_then(|canvas| to(current, &canvas)) else {
                return false;
            };
            framing.borrow_mut().steer(camera, glides);
            redraw.force_update();
            true
        }
    };
    let target = node.clone();
    let by_wheel = steer.clone();
    let by_key = steer.clone();
    let by_drag = steer.clone();
    use_event(
        move || target.get().map(Into::into),
        "wheel",
        move |event: &WheelEvent| {
            event.prevent_default();
            by_wheel(false, &|camera, canvas| {
                Some(gestures::wheel(event, canvas, camera))
            });
        },
    );
    use_document_event("keydown", move |event: &KeyboardEvent| {
        if keys::is_for_page(event) {
            by_key(true, &|camera, _| {
                gestures::key(event, camera, bounds, screen)
            });
        }
    });
    let canvas = node.clone();
    let [down, moved, up, clicked] = [(); 4].map(|()| pointers.clone());
    let page_scrolls = props.page_scrolls;
    let onpointerdown = move |event| {
        canvas
            .cast()
            .into_iter()
            .for_each(|canvas| down.borrow_mut().press(&event, &canvas, page_scrolls))
    };
    let onpointermove = move |event| {
        by_drag(false, &|camera, canvas| {
            moved.borrow_mut().drag(&event, canvas, camera)
        });
    };
    let onpointerup = Callback::from(move |event| up.borrow_mut().release(&event));
    let onclick = move |event: MouseEvent| {
        if std::mem::take(&mut clicked.borrow_mut().has_dragged) {
            event.stop_propagation();
        }
    };
    let button = |path, label: &'static str, to: Box<dyn Fn(Camera) -> Camera>| {
        let steer = steer.clone();
        let onclick = move |_| {
            steer(true, &|camera, _| Some(to(camera)));
        };
        html! { <IconButton {path} {label} {onclick} /> }
    };

    let nodes = &props.drawing.diagram.nodes;
    let is_large = nodes.len() > MANY_BLOCKS
        || nodes.iter().map(|node| node.entries.len()).sum::<usize>() > MANY_LINES;
    let glides = glides && !is_large;
    let detail = match is_large && !props.is_exported {
        true => Some(camera.surroundings(screen)).filter(|_| camera.scale >= LEGIBLE_SCALE),
        false => Some(bounds),
    };
    html! {
        <div class="viewport">
            <div ref={node} class="canvas" tabindex="0" role="group" aria-label="The graph. Down and up select its lines; ? lists the other keys."
                {onpointerdown} {onpointermove} onpointercancel={&onpointerup} {onpointerup} {onclick}>
                <svg data-testid="graph" role="img" aria-label={props.drawing.diagram.title.clone()}>
                    <g class={classes!("scene", glides.then_some("glides"))} transform={transform(camera)}>
                        <Scene drawing={props.drawing.clone()} highlights={props.highlights.clone()} all_uses={props.all_uses} {detail} {glides} />
                    </g>
                </svg>
            </div>
            <p class="touch-hint">{"Two fingers move the graph"}</p>
            <div class="zoom">
                {button(icon::MINUS, "Zoom out", Box::new(move |camera| gestures::zoom(camera, 1.0 / ZOOM, screen)))}
                {button(icon::PLUS, "Zoom in", Box::new(move |camera| gestures::zoom(camera, ZOOM, screen)))}
                {button(icon::FIT, "Fit the graph", Box::new(move |_| Camera::fit(bounds, screen)))}
            </div>
        </div>
    }
}

fn transform(Camera { x, y, scale }: Camera) -> String {
    format!("translate({x:.1} {y:.1}) scale({scale:.4})")
}
