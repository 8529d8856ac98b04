//! Turns drags, pinches, the wheel and keys into moves of the camera.

use std::collections::BTreeMap;

use web_sys::{Element, WheelEvent};
use yew::prelude::*;

use crate::diagram::{Camera, Point, Rect, Size};

/// A pointer that moves less than this is clicking.
const SLOP: f64 = 4.0;
const KEY_PAN: f64 = 120.0;
pub const ZOOM: f64 = 1.3;

/// The pointers that are down, and where they were last.
#[derive(Default)]
pub struct Pointers {
    places: BTreeMap<i32, Point>,
    /// The click that ends a drag selects nothing.
    pub has_dragged: bool,
    /// A single finger that starts up or down is left to the page, as `touch-action` in graph.css has it.
    yields_to_page: bool,
}

impl Pointers {
    pub fn press(&mut self, event: &PointerEvent, canvas: &Element, page_scrolls: bool) {
        if event.is_primary() {
            *self = Self {
                yields_to_page: page_scrolls && event.pointer_type() == "touch",
                ..Self::default()
            };
        }
        self.places.insert(event.pointer_id(), place(event, canvas));
    }

    pub fn release(&mut self, event: &PointerEvent) {
        self.places.remove(&event.pointer_id());
    }

    pub fn drag(
        &mut self,
        event: &PointerEvent,
        canvas: &Element,
        camera: Camera,
    ) -> Option<Camera> {
        let id = event.pointer_id();
        let old = *self.places.get(&id).filter(|_| event.buttons() != 0)?;
        let new = place(event, canvas);
        let distance = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
        let is_vertical = (new.1 - old.1).abs() > (new.0 - old.0).abs();
        let scrolls = self.yields_to_page && self.places.len() == 1 && is_vertical;
        if !self.has_dragged && (distance(old, new) < SLOP || scrolls) {
            return None;
        }
        self.has_dragged = true;
        self.places.insert(id, new);
        let _ = canvas.set_pointer_capture(id);
        Some(match self.places.iter().find(|(other, _)| **other != id) {
            // What is midway between two fingers stays midway, so they pan as well as zoom.
            Some((_, &other)) => {
                let factor = distance(new, other).max(1.0) / distance(old, other).max(1.0);
                let midway = ((old.0 + other.0) / 2.0, (old.1 + other.1) / 2.0);
                camera
                    .zoomed(factor, midway)
                    .panned(((new.0 - old.0) / 2.0, (new.1 - old.1) / 2.0))
            }
            None => camera.panned((new.0 - old.0, new.1 - old.1)),
        })
    }
}

/// The wheel pans. With Ctrl, which is also how a touchpad's pinch arrives, it zooms.
pub fn wheel(event: &WheelEvent, canvas: &Element, camera: Camera) -> Camera {
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
        1.0
    } else {
        16.0
    };
    let x = event.delta_x() * unit;
    let y = event.delta_y() * unit;
    if event.ctrl_key() || event.meta_key() {
        camera.zoomed((-y.clamp(-30.0, 30.0) / 100.0).exp2(), place(event, canvas))
    } else {
        camera.panned((-x, -y))
    }
}

pub fn key(event: &KeyboardEvent, camera: Camera, bounds: Rect, screen: Size) -> Option<Camera> {
    Some(match (event.key().as_str(), event.shift_key()) {
        ("+" | "=", _) => zoom(camera, ZOOM, screen),
        ("-", _) => zoom(camera, 1.0 / ZOOM, screen),
        ("0", _) => Camera::fit(bounds, screen),
        ("ArrowLeft", true) => camera.panned((KEY_PAN, 0.0)),
        ("ArrowRight", true) => camera.panned((-KEY_PAN, 0.0)),
        ("ArrowUp", true) => camera.panned((0.0, KEY_PAN)),
        ("ArrowDown", true) => camera.panned((0.0, -KEY_PAN)),
        _ => return None,
    })
}

pub fn zoom(camera: Camera, factor: f64, screen: Size) -> Camera {
    camera.zoomed(factor, (screen.width / 2.0, screen.height / 2.0))
}

fn place(event: &MouseEvent, canvas: &Element) -> Point {
    let rect = canvas.get_bounding_client_rect();
    (
        f64::from(event.client_x()) - rect.left(),
        f64::from(event.client_y()) - rect.top(),
    )
}
