//! Where the camera goes when what it looks at changes.

use vplan_engine::Id;

use crate::diagram::{Camera, Drawing, Rect, Size};
use crate::state::GraphKind;

/// On a screen narrower than this, smaller text is the lesser evil.
const NARROW: f64 = 480.0;

#[derive(Clone, PartialEq)]
pub struct Shot {
    pub drawing: Drawing,
    pub selected: Option<Id>,
    pub screen: Size,
    pub is_presented: bool,
    /// Changes when the graph is that of something else.
    pub subject: (u32, GraphKind),
}

impl Shot {
    /// It is the same step of an edited loop, which is shown at once: gliding would make each keystroke flicker.
    fn revises(&self, old: &Self) -> bool {
        let [this, that] = [self, old].map(|shot| &shot.drawing.diagram);
        this != that && (this.step, this.clusters.len()) == (that.step, that.clusters.len())
    }
}

#[derive(Clone, Default)]
pub struct Framing {
    pub camera: Camera,
    /// The camera moves to its place, and does not jump there.
    pub glides: bool,
    /// The user has panned or zoomed, so the page leaves the scale alone.
    is_manual: bool,
    shot: Option<Shot>,
}

impl Framing {
    pub fn steer(&mut self, camera: Camera, glides: bool) {
        self.camera = camera;
        self.glides = glides;
        self.is_manual = true;
    }

    pub fn update(&mut self, new: Shot) {
        if self.shot.as_ref() == Some(&new) || new.screen.width == 0.0 {
            return;
        }
        let old = self.shot.take().filter(|old| {
            (old.subject, old.is_presented, &old.drawing.diagram.title)
                == (new.subject, new.is_presented, &new.drawing.diagram.title)
        });
        self.glides = old
            .as_ref()
            .is_some_and(|old| old.screen == new.screen && !new.revises(old));
        self.is_manual &= old.is_some();
        self.camera = self.aim(old.as_ref(), &new);
        self.shot = Some(new);
    }

    fn aim(&self, old: Option<&Shot>, new: &Shot) -> Camera {
        let drawing = &new.drawing;
        let screen = new.screen;
        let selected = new.selected.and_then(|id| drawing.place_of(id));
        if let Some(old) = old.filter(|old| old.screen == screen) {
            let has_stepped = old.drawing.geometry != drawing.geometry
                || old.drawing.diagram.step != drawing.diagram.step;
            let anchor = old
                .selected
                .and_then(|id| old.drawing.node_of(id))
                .zip(new.selected.and_then(|id| drawing.node_of(id)));
            match (has_stepped, anchor, selected) {
                // A line moves within its block too, and far when blocks are merged.
                (true, Some((before, after)), rect) => {
                    return self
                        .camera
                        .following(before, after)
                        .revealing(rect.unwrap_or(after), screen);
                }
                (false, _, Some(rect)) if old.selected != new.selected => {
                    return self.camera.revealing(rect, screen);
                }
                (false, ..) => return self.camera,
                (true, None, _) => {}
            }
        }
        let (magnification, focus) = match screen.width < NARROW {
            true => (0.85, drawing.loop_blocks()),
            false => (1.0, drawing.the_loop()),
        };
        let camera = if self.is_manual {
            self.camera
        } else if let Some(whole_loop) =
            Camera::projected(focus, screen).filter(|_| new.is_presented)
        {
            whole_loop
        } else {
            Camera::readable(drawing.bounds(), focus, screen, magnification)
        };
        let wanted = selected.or_else(|| drawing.news()).unwrap_or(focus);
        // What a step does all around the loop is no reason to push the loop to one side.
        let is_around = wanted.width > focus.width && wanted.meets(focus);
        camera.revealing(
            if is_around {
                Rect {
                    x: focus.x,
                    width: focus.width,
                    ..wanted
                }
            } else {
                wanted
            },
            screen,
        )
    }
}
