//! What each operation becomes on a target, and how long that takes on each of its processors.
//!
//! `scripts/costs/tables.py` writes the tables, and `build.rs` packs them.

use super::operation::{Element, Operation, Width, key};

include!(concat!(env!("OUT_DIR"), "/costs.rs"));

#[derive(Debug)]
pub struct CostTable {
    /// Its columns.
    pub processors: &'static [&'static str],
    keys: &'static [u16],
    /// For each row, which word of `names` it has.
    instructions: &'static [u16],
    names: &'static str,
    /// Places in `NUMBERS`: by processor, then by field of [`Timing`], then by row.
    timings: &'static [u8],
}

#[derive(Clone, Copy, Debug)]
pub struct Row(usize);

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// How many of the instructions that the processor can start in a cycle it counts as.
    pub slots: f32,
    /// The cycles between two that are independent.
    pub cycles: f32,
    /// The cycles until its result is there.
    pub latency: f32,
}

impl CostTable {
    /// `None` if the target has no instructions for it, so that it takes a call or goes lane by lane.
    pub fn row(&self, operation: Operation, element: Element, width: Width) -> Option<Row> {
        let found = self.keys.binary_search(&key(operation, element, width));
        found.ok().map(Row)
    }

    pub fn timing(&self, Row(row): Row, column: usize) -> Timing {
        let field = |field: usize| {
            let place = (3 * column + field) * self.keys.len() + row;
            NUMBERS[usize::from(self.timings[place])]
        };
        Timing {
            slots: field(0),
            cycles: field(1),
            latency: field(2),
        }
    }

    /// It ends in `…` if it is the chief one of several. `generic` has none.
    pub fn instruction(&self, Row(row): Row) -> Option<&'static str> {
        let name = self.names.split(' ').nth(self.instructions[row].into());
        name.filter(|&name| name != "-")
    }
}
