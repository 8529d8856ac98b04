//! The cells that show a mask's lanes in the graph. More lanes make smaller cells, and then more rows.

use super::Rect;

/// Of a mask with more lanes, the graph shows the first; the lanes table has them all.
const MAX_CELLS: usize = 128;
const HEIGHT: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strip {
    pub lanes: usize,
}

impl Strip {
    pub fn cells(self) -> usize {
        self.lanes.min(MAX_CELLS)
    }

    /// With the room before it, and that for an ellipsis.
    pub fn width(self) -> f64 {
        let (columns, pitch, _) = self.grid();
        let ellipsis = if self.lanes > MAX_CELLS { 8.0 } else { 0.0 };
        if self.lanes == 0 {
            0.0
        } else {
            5.0 + columns as f64 * pitch + ellipsis
        }
    }

    /// The middle of the strip is at `y` = 0.
    pub fn cell(self, index: usize) -> Rect {
        let (columns, pitch, rows) = self.grid();
        let gap = (pitch / 3.5).min(2.5);
        let row_pitch = (HEIGHT + if rows == 1 { 0.0 } else { 2.0 }) / rows as f64;
        Rect {
            x: 5.0 + (index % columns) as f64 * pitch,
            y: ((index / columns) as f64 - rows as f64 / 2.0) * row_pitch + gap / 2.0,
            width: pitch - gap,
            height: row_pitch - gap,
        }
    }

    /// Columns, the distance between them, and rows.
    fn grid(self) -> (usize, f64, usize) {
        let (pitch, rows) = match self.cells() {
            ..=8 => (10.5, 1),
            9..=16 => (7.5, 1),
            17..=32 => (7.0, 2),
            33..=64 => (5.0, 2),
            _ => (4.5, 4),
        };
        (self.cells().div_ceil(rows).max(1), pitch, rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagram::text::PILL_HEIGHT;

    #[test]
    fn cells_stay_apart_and_inside_a_pill() {
        for lanes in [1, 2, 8, 12, 16, 32, 64, 128, 1024] {
            let strip = Strip { lanes };
            let cells: Vec<_> = (0..strip.cells()).map(|index| strip.cell(index)).collect();
            assert!(strip.width() <= 170.0, "{lanes} lanes");
            for (index, cell) in cells.iter().enumerate() {
                assert!(
                    cell.right() <= strip.width()
                        && cell.y.abs().max(cell.y + cell.height) < PILL_HEIGHT / 2.0
                );
                assert!(
                    cells[..index].iter().all(|other| !other.meets(*cell)),
                    "{lanes} lanes"
                );
            }
        }
    }
}
