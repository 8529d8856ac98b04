//! The prices of the recipes in which lanes act on one another, by the instructions that `codegen` makes of them.

use super::bill::{Bill, element_of};
use super::recipes::{Pricer, index_element};
use crate::analysis::ReductionOp;
use crate::ir::Flags;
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
                // Only these two wait for the vector before.
                bill.latency = 0.0;
                bill.add(Operation::Splice, element);
                bill.fold(op, element);
            }
            Kind::CarryForward => {
                for _ in 0..bill.vf.min.ilog2() {
                    bill.add(Operation::Splice, element);
                    bill.add(Operation::Select, element);
                    bill.add(Operation::Splice, element.as_int());
                    bill.add(Operation::Logic, self.mask);
                }
                bill.latency = 0.0;
                bill.add(Operation::Splice, element);
                bill.add(Operation::Select, element);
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
        bill.add_scalars(Operation::CountOnes, Element::I32, 1.0);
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
        if packing == Packing::InRegister {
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
        for _ in 0..self.vf.min.ilog2() {
            self.add(Operation::Splice, element);
            self.fold(op, element);
        }
    }

    /// A mask from a number of lanes.
    fn first_lanes_on(&mut self, mask: Element) {
        self.add(Operation::Broadcast, mask);
        self.add(Operation::Compare, mask);
    }
}
