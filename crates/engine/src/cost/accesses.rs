//! The prices of the ways to load and to store a vector.

use super::bill::Bill;
use crate::target::{Element, Operation};

/// A test of one lane counts as this many branches, since the jumps lie so close together.
pub const LANE_BRANCH: f32 = 2.0;

impl Bill {
    /// Of neighbouring elements.
    pub fn wide_access(&mut self, is_load: bool, element: Element, is_masked: bool) {
        let operation = match (is_load, is_masked) {
            (true, false) => Operation::Load,
            (true, true) => Operation::MaskedLoad,
            (false, false) => Operation::Store,
            (false, true) => Operation::MaskedStore,
        };
        if !self.add_instruction(operation, element) {
            self.accesses_by_lane(is_load, element, is_masked);
        }
    }

    /// Of records, where `fields` says which are no gaps.
    pub fn group_access(
        &mut self,
        is_load: bool,
        element: Element,
        is_masked: bool,
        fields: &[bool],
    ) {
        use Operation::*;
        let shuffled = match is_load {
            true => [Load2Fields, Load3Fields, Load4Fields],
            false => [Store2Fields, Store3Fields, Store4Fields],
        };
        let count = fields.len() as f32;
        let used = fields.iter().filter(|&&is_there| is_there).count() as f32;
        let mut whole = Bill::new(self.machine, self.vf);
        if shuffled
            .get(fields.len() - 2)
            .is_some_and(|&it| whole.add_instruction(it, element))
        {
            self.include(&whole, used / count);
        } else {
            // Back ends have no pattern for it, and move about one lane at a time.
            whole.move_lanes(Insert, element);
            self.include(&whole, used);
        }
        // The rows for records count their loads or stores among the shuffles, so those units know nothing of them yet.
        let mut transfer = Bill::new(self.machine, self.vf);
        transfer.wide_access(is_load, element, is_masked);
        transfer.latency = 0.0;
        self.include(&transfer, count);
    }

    /// A gather or a scatter, if the target has one. Its time goes by its lanes, and its registers by the wider of
    /// element and index.
    pub fn indexed_access(&mut self, is_load: bool, element: Element, index: Element) -> bool {
        let operation = if is_load {
            Operation::Gather
        } else {
            Operation::Scatter
        };
        let bits = element
            .bits()
            .max(index.bits())
            .max(32)
            .max(128 / self.vf.min);
        let widest = if bits == element.bits() {
            element
        } else {
            Element::int(bits)
        };
        let mut own = Bill::new(self.machine, self.vf);
        if !own.add_instruction(operation, widest) {
            return false;
        }
        if !is_load {
            own.take_at_least_stores(self.lanes());
        }
        self.include(&own, 1.0);
        true
    }

    /// A scalar access for each lane, with the moves of the values but not of the addresses.
    pub fn accesses_by_lane(&mut self, is_load: bool, element: Element, is_masked: bool) {
        let (access, lane_move) = match is_load {
            true => (Operation::Load, Operation::Insert),
            false => (Operation::Store, Operation::Extract),
        };
        self.add_scalars(access, element, self.lanes());
        self.move_lanes(lane_move, element);
        if is_masked {
            self.branch(LANE_BRANCH * self.lanes());
        }
    }
}
