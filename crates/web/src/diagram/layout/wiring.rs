//! Routes the wires of one level, and makes the gaps between its rows as high as they need.
//!
//! ```text
//! ┌──────────────┐
//! │    source    ├──╮       A wire runs down one vertical line, its track, with its label beside that in the
//! └──┬───────────┘  │       first gap. Where a node is not in line with the track, a bend in the gap joins
//!    │ label  label │       them, or, if nothing stands between them, a turn to the node's side.
//! ┌──▼───────────┐  │
//! ```

use itertools::Itertools;

use super::order::{Order, order};
use super::place::{Places, place};
use super::route::{ARROW, Route};
use super::spread::{Wish, spread};
use super::{End, Part, Point, Rect, Wire};
use vplan_engine::order::Order as _;

/// How far from a node's corners wires meet it.
const INSET: f64 = 12.0;
const BETWEEN_TRACKS: f64 = 10.0;
const GAP: f64 = 20.0;
/// Above and below a label.
const LABEL_MARGIN: f64 = 4.0;

pub struct Drawn {
    pub bounds: Rect,
    /// By part.
    pub origins: Vec<Point>,
    pub routes: Vec<Route>,
}

#[derive(Clone, Copy, Default)]
struct Track {
    x: f64,
    /// From the track to the left edge of the label.
    label_offset: f64,
    /// Where it meets the bottom of its source and the top of its target. `None` is the node's side.
    ports: [Option<f64>; 2],
}

/// The room below a row.
#[derive(Clone, Copy, Default)]
struct Gap {
    top: f64,
    /// For bends from the sources, for labels, and for bends to the targets.
    upper: f64,
    middle: f64,
    lower: f64,
}

struct Board<'a> {
    parts: &'a [Part],
    wires: &'a [Wire],
    order: Order,
    places: Places,
    is_framed: bool,
}

pub fn draw(parts: &[Part], wires: &[Wire], is_framed: bool) -> Drawn {
    let order = order(parts.len(), wires, is_framed);
    let board = Board {
        parts,
        wires,
        places: place(parts, wires, &order),
        order,
        is_framed,
    };
    let tracks = board.tracks();
    let (tops, gaps) = board.heights(&tracks);
    let origins = (0..parts.len())
        .map(|part| (board.places.axes[part], tops[board.order.rows[part]]))
        .collect_vec();
    let routes = (0..wires.len())
        .map(|wire| board.route(wire, tracks[wire], &origins, &gaps))
        .collect_vec();
    let boxes = parts
        .iter()
        .zip(&origins)
        .map(|(part, &origin)| part.moved(origin));
    let bounds = boxes
        .chain(routes.iter().map(Route::bounds))
        .reduce(Rect::union)
        .unwrap_or_default();
    Drawn {
        bounds,
        origins,
        routes,
    }
}

impl Board<'_> {
    /// With the right `x`, but no `y` yet.
    fn node(&self, end: End) -> Rect {
        end.node.moved((self.places.axes[end.part], 0.0))
    }

    fn tracks(&self) -> Vec<Track> {
        let mut tracks = (0..self.wires.len())
            .map(|wire| self.wished_track(wire))
            .collect_vec();
        let mut gaps = vec![Vec::new(); self.places.rows.len()];
        for wire in (0..self.wires.len()).filter(|&wire| !self.order.goes_back[wire]) {
            gaps[self.order.rows[self.wires[wire].from.part]].push(wire);
        }
        gaps.iter_mut()
            .for_each(|gap| self.separate(gap, &mut tracks));
        for ((wire, track), channel) in self
            .wires
            .iter()
            .zip(&mut tracks)
            .zip(&self.places.channels)
        {
            let port = |end| {
                (channel.is_none() || !self.sees(end, track.x))
                    .then(|| nearest_port(self.node(end), track.x))
            };
            track.ports = [
                port(wire.from).filter(|_| !wire.from.is_buried),
                port(wire.to),
            ];
        }
        tracks
    }

    fn wished_track(&self, index: usize) -> Track {
        let wire = &self.wires[index];
        let from = self.node(wire.from);
        let to = self.node(wire.to);
        let width = label_width(wire);
        let Some(x) = self.places.channels[index] else {
            // Straight down if the nodes allow it, and else in line with the narrower.
            let (narrow, wide) = if from.width < to.width {
                (from, to)
            } else {
                (to, from)
            };
            let x = nearest_port(
                narrow,
                narrow.centre() - (width - 2.0 * INSET).max(0.0) / 2.0,
            );
            let shared = nearest_port(wide, x);
            return Track {
                x: if nearest_port(narrow, shared) == shared {
                    shared
                } else {
                    x
                },
                ..Track::default()
            };
        };
        // A label between the channel and the nodes takes no room of its own.
        let has_room_inside =
            (x - from.centre()).abs() > width + 3.0 * INSET && !self.order.goes_back[index];
        Track {
            x,
            label_offset: if (x > from.centre()) == has_room_inside {
                -width
            } else {
                0.0
            },
            ..Track::default()
        }
    }

    /// Keeps the tracks and labels that start in one gap apart. A channel stays where it is, and only its label moves.
    fn separate(&self, gap: &mut [usize], tracks: &mut [Track]) {
        gap.order_by(|&a, &b| tracks[a].x.total_cmp(&tracks[b].x));
        let is_channel = |wire: usize| self.places.channels[wire].is_some();
        let wish = |&wire: &usize| Wish {
            x: tracks[wire].x + tracks[wire].label_offset,
            yields: !is_channel(wire),
        };
        let spacings = (1..gap.len()).map(|at| {
            (
                at - 1,
                at,
                label_width(&self.wires[gap[at - 1]]) + BETWEEN_TRACKS,
            )
        });
        for (&wire, x) in gap.iter().zip(spread(
            &gap.iter().map(wish).collect_vec(),
            &spacings.collect_vec(),
        )) {
            let track = &mut tracks[wire];
            if is_channel(wire) {
                track.label_offset = x - track.x
            } else {
                track.x = x
            }
        }
    }

    /// Whether a node's side can be joined to `x` by a horizontal line.
    fn sees(&self, end: End, x: f64) -> bool {
        let node = self.node(end);
        let own = end.part;
        let left = x.min(node.centre());
        let right = x.max(node.centre());
        let is_between = |&other: &usize| {
            let part = self.parts[other].moved((self.places.axes[other], 0.0));
            other != own && part.x < right && left < part.right()
        };
        end.node == self.parts[own]
            && (x - node.centre()).abs() >= node.width / 2.0 + INSET
            && !self.places.rows[self.order.rows[own]]
                .iter()
                .any(is_between)
    }

    /// The top of each row, and the gap below it.
    fn heights(&self, tracks: &[Track]) -> (Vec<f64>, Vec<Gap>) {
        let mut gaps = vec![
            Gap {
                middle: GAP,
                ..Gap::default()
            };
            self.places.rows.len()
        ];
        let forwards = self
            .wires
            .iter()
            .zip(tracks)
            .zip(&self.order.goes_back)
            .filter(|(_, goes_back)| !**goes_back);
        for ((wire, track), _) in forwards {
            let [upper, lower] = track
                .ports
                .map(|port| port.map_or(0.0, |port| bend_height((port - track.x).abs())));
            let first = &mut gaps[self.order.rows[wire.from.part]];
            first.upper = first.upper.max(upper);
            first.middle = first.middle.max(
                wire.label
                    .map_or(0.0, |label| label.height + 2.0 * LABEL_MARGIN),
            );
            let last = &mut gaps[self.order.rows[wire.to.part] - 1];
            last.lower = last.lower.max(lower);
        }
        let mut tops = Vec::new();
        let mut y = 0.0;
        for (row, gap) in self.places.rows.iter().zip(&mut gaps) {
            tops.push(y);
            gap.top = y + row
                .iter()
                .map(|&part| self.parts[part].height)
                .fold(0.0, f64::max);
            y = gap.bottom();
        }
        (tops, gaps)
    }

    fn route(&self, index: usize, track: Track, origins: &[Point], gaps: &[Gap]) -> Route {
        let wire = &self.wires[index];
        let goes_back = self.order.goes_back[index];
        let x = track.x;
        let [from, to] = [wire.from, wire.to].map(|end| end.node.moved(origins[end.part]));
        let side = |node: Rect| {
            if x < node.centre() {
                node.x
            } else {
                node.right()
            }
        };
        let label_at = |middle: f64| {
            wire.label.map(|size| {
                Rect::at_origin(size).moved((x + track.label_offset, middle - size.height / 2.0))
            })
        };
        if goes_back {
            let start = (side(from), from.bottom() - 7.0);
            let end = (side(to), to.y + 7.0);
            let route = Route::from(start).across_to(x, end.1).along_to(end);
            // A loop's frame says what its backedge is.
            return route.ending_at(
                end,
                label_at(f64::midpoint(start.1, end.1)).filter(|_| !self.is_framed),
            );
        }
        let first = gaps[self.order.rows[wire.from.part]];
        let last = gaps[self.order.rows[wire.to.part] - 1];
        let label = label_at(first.top + first.upper + first.middle / 2.0 - 1.0);
        let route = match track.ports[0] {
            Some(port) => Route::from((port, from.bottom())).bend_to(x, first.top, first.upper),
            None => Route::from((side(from), from.bottom() - INSET)).across_to(x, first.bottom()),
        };
        match track.ports[1] {
            Some(port) => route
                .bend_to(port, last.bottom() - ARROW - last.lower, last.lower)
                .ending_at((port, to.y), label),
            None => route
                .along_to((side(to), to.y + INSET + 2.0))
                .ending_at((side(to), to.y + INSET + 2.0), label),
        }
    }
}

impl Gap {
    fn bottom(self) -> f64 {
        self.top + self.upper + self.middle + self.lower
    }
}

fn label_width(wire: &Wire) -> f64 {
    wire.label.map_or(0.0, |label| label.width)
}

fn nearest_port(node: Rect, x: f64) -> f64 {
    x.min(node.right() - INSET).max(node.x + INSET)
}

fn bend_height(width: f64) -> f64 {
    if width < 0.5 {
        0.0
    } else {
        (10.0 + width / 8.0).min(64.0)
    }
}
