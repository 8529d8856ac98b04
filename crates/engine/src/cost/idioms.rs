//! The prices of the recipes in which lanes act on one another, by the instructions that `codegen` makes of them.

use super::bill::{Bill, element_of};
use super::recipes::{Pricer, index_element};
use crate::analysis::ReductionOp;
use crate::ir::{Flags, Lanes};
use crate::target::{Element, Operation, Packing};
use crate::vplan::{Form, Kind, Role, ValueId};

/// The share of lanes whose branch is mispredicted where the back end tests each, and what that costs in branches.
const MISSES_PER_LANE: f32 = 0.25;
const BRANCHES_PER_MISS: f32 = 15.0;

impl Pricer<'_> {
    pub(super) fn idiom(&self, bill: &mut Bill, id: ValueId) {
        let recipe = &self.plan[id];
        let element = self.element(id);
        match recipe.kind {
            Kind::Scan(_) if recipe.finds_first_lane_off() => {
                self.count_lanes(bill);
                bill.first_lanes_on(self.mask);
            }
            Kind::Scan(op) if op.rounds() && !recipe.flags.contains(Flags::REASSOC) => {
                let mut step = bill.for_one_lane();
                step.fold(op, element);
                bill.lane_by_lane(&step, element);
                bill.latency = step.latency * bill.lanes();
            }
            Kind::Scan(op) => {
                bill.totals(op, element);
                // Only these wait for the vector before.
                bill.latency = 0.0;
                bill.earlier_lanes(bill.vf.min.ilog2().saturating_sub(1), element);
                bill.fold(op, element);
                bill.fold(op, element);
            }
            Kind::CarryForward => {
                for doubling in 0..bill.vf.min.ilog2() {
                    bill.earlier_lanes(doubling, element);
                    bill.add(Operation::Select, element);
                    bill.earlier_lanes(doubling, element);
                    bill.add(Operation::Logic, element.as_int());
                    if self.cx.target.has_mask_registers && !bill.vf.scalable {
                        // The mask is moved to a vector to be shifted, and back.
                        (0..2).for_each(|_| bill.add(Operation::Compare, element.as_int()));
                    }
                }
                self.fit_mask(bill, element);
                bill.latency = 0.0;
                bill.across_blocks(element);
                // The back end makes two selects of the last ones, and both wait for the vector before.
                bill.add(Operation::Select, element);
                bill.latency += 2.0;
            }
            Kind::SignedDot | Kind::UnsignedDot => {
                // It takes as long as a multiplication of the factors.
                let factor = self.element(recipe.operand(Role::Left));
                bill.add(Operation::Multiply, factor);
                bill.latency = 0.0;
                bill.add(Operation::Add, factor);
            }
            Kind::CountActive => {
                self.count_lanes(bill);
                bill.latency = 0.0;
                bill.add_scalars(Operation::Add, Element::I64, 1.0);
            }
            Kind::ReduceInTurn(_) => {
                for _ in recipe.operands_of(Role::Arguments) {
                    let mut term = Bill::new(bill.machine, bill.vf);
                    self.reduce_in_loop(&mut term, id);
                    bill.include(&term, 1.0);
                }
            }
            Kind::CompressStore { .. } | Kind::ExpandLoad { .. } => self.packed_access(bill, id),
            Kind::Update { op, .. } => self.update(bill, id, op),
            Kind::FirstFaultingLoad { .. } => bill.wide_access(true, element, true),
            _ => bill.first_lanes_on(self.mask),
        }
    }

    fn count_lanes(&self, bill: &mut Bill) {
        bill.any_of(self.mask);
        // The table's row is for processors without vectors, which lack the instruction.
        bill.add_scalars(Operation::Add, Element::I32, 1.0);
    }

    fn packed_access(&self, bill: &mut Bill, id: ValueId) {
        let is_load = self.plan[id].reads_memory();
        let element = element_of(self.plan.element_type(id));
        let packing = self.cx.packing(self.plan, id);
        match packing {
            // Without an instruction that compacts a register, the lanes go through the stack one by one.
            Packing::InRegister if !self.cx.target.has_mask_registers => {
                bill.accesses_by_lane(false, element, false);
                bill.add_scalars(Operation::Add, Element::I64, 3.0 * bill.lanes());
                bill.add(Operation::Load, element);
            }
            Packing::Instruction | Packing::InRegister => {
                (0..2).for_each(|_| bill.add(Operation::Reverse, element))
            }
            Packing::Permutation if is_load => {
                bill.totals(ReductionOp::default(), Element::I32);
                // There is no such shuffle of 64-bit lanes, and it takes three others.
                (1..element.bits() / 16).for_each(|_| bill.across_blocks(element));
            }
            Packing::Permutation => {
                for _ in 0..bill.vf.min / 4 {
                    bill.add(Operation::Broadcast, Element::I32);
                    bill.add(Operation::Shift, Element::I32);
                    (0..3).for_each(|_| bill.add(Operation::And, Element::I32));
                    bill.across_blocks(element);
                }
            }
            Packing::Gather => {
                bill.totals(ReductionOp::default(), Element::I32);
                bill.indexed_access(true, element, Element::I32);
                return;
            }
            Packing::LaneByLane => {
                bill.any_of(self.mask);
                bill.accesses_by_lane(is_load, element, true);
                return bill.branch(bill.lanes() * MISSES_PER_LANE * BRANCHES_PER_MISS);
            }
        }
        if packing != Packing::Instruction {
            bill.first_lanes_on(self.mask);
        }
        bill.wide_access(is_load, element, true);
    }

    fn update(&self, bill: &mut Bill, id: ValueId, op: ReductionOp) {
        let recipe = &self.plan[id];
        let element = element_of(self.plan.element_type(id));
        if recipe.form != Form::Widen {
            bill.add(Operation::Load, element);
            bill.fold(op, element);
            return bill.add(Operation::Store, element);
        }
        for _ in 1..bill.vf.min {
            bill.add(Operation::Splice, Element::I64);
            bill.add(Operation::Compare, Element::I64);
            bill.add(Operation::Splice, element);
            bill.fold(op, element);
            bill.add(Operation::Select, element);
        }
        let index = index_element(self.plan, recipe.operand(Role::Address));
        bill.indexed_access(true, element, index);
        bill.fold(op, element);
        bill.indexed_access(false, element, index);
    }
}

impl Bill {
    /// A shift and an operation for each doubling of the lanes.
    fn totals(&mut self, op: ReductionOp, element: Element) {
        for doubling in 0..self.vf.min.ilog2() {
            self.earlier_lanes(doubling, element);
            self.fold(op, element);
        }
    }

    /// Within 128 bits, that is as quick as a shift.
    fn earlier_lanes(&mut self, doubling: u32, element: Element) {
        match element.bits() << doubling {
            ..128 => self.shift_bytes(element),
            // The lanes that get nothing are cleared.
            _ => {
                self.across_blocks(element);
                self.shift_bytes(element);
            }
        }
    }

    fn shift_bytes(&mut self, element: Element) {
        let mut shift = self.of_registers(element);
        shift.add(Operation::ShiftByConstant, Element::I32);
        self.include(&shift, 1.0);
    }

    /// A shuffle in which any lane may go to any other.
    fn across_blocks(&mut self, element: Element) {
        let mut shuffle = self.of_registers(element);
        shuffle.add(Operation::Reverse, Element::I32);
        self.include(&shuffle, 1.0);
    }

    /// An empty bill for the 32-bit lanes that fill the same registers.
    fn of_registers(&self, element: Element) -> Self {
        let min = (self.vf.min * element.bits() / 32).max(4);
        Self::new(self.machine, Lanes { min, ..self.vf })
    }

    /// A mask from a number of lanes.
    fn first_lanes_on(&mut self, mask: Element) {
        self.add(Operation::Broadcast, mask);
        self.add(Operation::Compare, mask);
    }
}
