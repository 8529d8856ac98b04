//! Which part of a drawing is in view.

use super::{Point, Rect, Size};

/// A point `p` of the drawing is on the screen at `(x, y) + scale × p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

const MARGIN: f64 = 8.0;
/// In pixels, about how far the view moves before its surroundings change.
const PAN_STEP: f64 = 128.0;
const SCALES: (f64, f64) = (0.01, 4.0);
/// The scales at which the page shows a graph by itself. Below the first, text is hard to read.
const READABLE: (f64, f64) = (0.84, 1.1);

/// Those of a presentation, whose audience cannot pan, and whose pixels are large.
const PROJECTED: (f64, f64) = (0.55, 1.6);

impl Default for Camera {
    fn default() -> Self {
        Self {
            x: 0.0,
            y: 0.0,
            scale: 1.0,
        }
    }
}

impl Camera {
    /// Shows all of `rect`, however small that makes it.
    pub fn fit(rect: Rect, screen: Size) -> Self {
        Self::centred(
            rect,
            screen,
            scale_to_fit(rect, screen).clamp(SCALES.0, READABLE.1),
        )
    }

    /// Shows the whole drawing if it can be read so, and else as much of `focus` as can, from its top.
    pub fn readable(whole: Rect, focus: Rect, screen: Size, magnification: f64) -> Self {
        let least = READABLE.0 * magnification;
        let most = READABLE.1 * magnification;
        let is_readable = |rect: Rect| scale_to_fit(rect, screen) >= least;
        let rect = if is_readable(whole) { whole } else { focus };
        // What is above and below the focus is not cut at the sides, if that can be helped.
        let band = Some(Rect {
            x: whole.x,
            width: whole.width,
            height: 0.0,
            y: rect.middle(),
        })
        .filter(|&it| is_readable(it));
        let scale =
            scale_to_fit(band.map_or(rect, |band| band.union(rect)), screen).clamp(least, most);
        let camera = Self::centred(rect, screen, scale);
        let camera = band.map_or(camera, |band| camera.revealing(band, screen));
        Self {
            y: camera.y.max(MARGIN - rect.y * camera.scale),
            ..camera
        }
    }

    /// Fills the screen with `rect`. `None` if that would be too small to make out.
    pub fn projected(rect: Rect, screen: Size) -> Option<Self> {
        let scale = scale_to_fit(rect, screen).min(PROJECTED.1);
        (scale >= PROJECTED.0).then(|| Self::centred(rect, screen, scale))
    }

    pub fn panned(self, (x, y): Point) -> Self {
        Self {
            x: self.x + x,
            y: self.y + y,
            ..self
        }
    }

    /// Keeps the point `(x, y)` of the screen where it is.
    pub fn zoomed(self, factor: f64, (x, y): Point) -> Self {
        let scale = (self.scale * factor).clamp(SCALES.0, SCALES.1);
        let factor = scale / self.scale;
        Self {
            x: x - (x - self.x) * factor,
            y: y - (y - self.y) * factor,
            scale,
        }
    }

    /// Keeps a box where it is on the screen, as the layout moves it.
    pub fn following(self, old: Rect, new: Rect) -> Self {
        self.panned(((old.x - new.x) * self.scale, (old.y - new.y) * self.scale))
    }

    /// Moves as little as brings `rect` into view. Of one that is too large, any full view will do.
    pub fn revealing(self, rect: Rect, screen: Size) -> Self {
        let shift = |start: f64, length: f64, room: f64| {
            let to_start = MARGIN - start;
            let to_end = room - MARGIN - start - length;
            0f64.clamp(to_start.min(to_end), to_start.max(to_end))
        };
        self.panned((
            shift(
                self.x + rect.x * self.scale,
                rect.width * self.scale,
                screen.width,
            ),
            shift(
                self.y + rect.y * self.scale,
                rect.height * self.scale,
                screen.height,
            ),
        ))
    }

    /// What is in view and near it, in steps so coarse that most panning does not change it.
    pub fn surroundings(self, screen: Size) -> Rect {
        let step = (PAN_STEP / self.scale).log2().round().exp2();
        let span = |offset: f64, length: f64| {
            (
                ((-offset / self.scale / step).floor() - 1.0) * step,
                ((length / self.scale / step).ceil() + 3.0) * step,
            )
        };
        let (x, width) = span(self.x, screen.width);
        let (y, height) = span(self.y, screen.height);
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    fn centred(rect: Rect, screen: Size, scale: f64) -> Self {
        let x = screen.width / 2.0 - rect.centre() * scale;
        Self {
            x,
            y: screen.height / 2.0 - rect.middle() * scale,
            scale,
        }
    }
}

fn scale_to_fit(rect: Rect, screen: Size) -> f64 {
    ((screen.width - 2.0 * MARGIN) / rect.width.max(1.0))
        .min((screen.height - 2.0 * MARGIN) / rect.height.max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Size = Size {
        width: 800.0,
        height: 600.0,
    };

    #[test]
    fn a_tall_loop_is_shown_readably_from_its_top() {
        let whole = Rect {
            x: 0.0,
            y: 0.0,
            width: 500.0,
            height: 5000.0,
        };
        let camera = Camera::readable(
            whole,
            Rect {
                y: 300.0,
                height: 4000.0,
                ..whole
            },
            SCREEN,
            1.0,
        );
        assert_eq!(camera.scale, READABLE.0);
        assert_eq!(camera.y + 300.0 * camera.scale, MARGIN);
    }

    #[test]
    fn revealing_moves_only_as_far_as_it_must() {
        let camera = Camera::default();
        let rect = Rect {
            x: 100.0,
            y: 100.0,
            width: 50.0,
            height: 20.0,
        };
        assert_eq!(camera.revealing(rect, SCREEN), camera);
        assert_eq!(
            camera.revealing(Rect { y: 1000.0, ..rect }, SCREEN),
            camera.panned((0.0, -420.0 - MARGIN))
        );
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        assert_eq!(
            Camera::default().zoomed(2.0, (100.0, 50.0)),
            Camera {
                x: -100.0,
                y: -50.0,
                scale: 2.0
            }
        );
    }

    #[test]
    fn the_surroundings_hold_all_that_is_in_view() {
        for (y, scale) in [(0.0, 1.0), (-12345.0, 0.37), (777.0, 3.0), (-511.9, 1.0)] {
            let near = Camera { x: y, y, scale }.surroundings(SCREEN);
            assert!(near.x <= -y / scale && near.right() >= (SCREEN.width - y) / scale);
            assert!(near.y <= -y / scale && near.y + near.height >= (SCREEN.height - y) / scale);
        }
    }
}
