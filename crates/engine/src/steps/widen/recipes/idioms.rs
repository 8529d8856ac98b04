//! Accesses in which lanes act on one another: compressing stores, expanding loads and updates.

use super::{Chooser, settle};
use crate::cost::has_instruction;
use crate::target::Packing;
use crate::vplan::{Form, Kind, Plan, ValueId};

/// With more lanes, comparing each with all before it takes longer than taking turns.
const MAX_COMPARED_LANES: u32 = 16;

impl Chooser<'_> {
    pub(super) fn idiom(&self, plan: &mut Plan, id: ValueId) -> String {
        let (form, reason) = match plan[id].kind {
            Kind::Update { .. } if self.combines_conflicts(plan, id) => (
                Form::Widen,
                "compares the addresses of its lanes, and combines those that collide. One gather and one scatter then do",
            ),
            Kind::Update { .. } => (
                Form::Replicate,
                "runs lane by lane, so lanes that share an element take turns",
            ),
            _ => (
                Form::Widen,
                match self.cx.packing(plan, id) {
                    Packing::Instruction => "is one instruction on this target",
                    Packing::Permutation if plan[id].reads_memory() => {
                        "loads as many elements as lanes are on, and moves them out to those lanes"
                    }
                    Packing::InRegister | Packing::Permutation => {
                        "moves the lanes that are on to the front of a vector, and stores that many"
                    }
                    Packing::Gather => {
                        "is a gather, in which each lane skips as many elements as lanes are on to its left"
                    }
                    Packing::LaneByLane => {
                        "has no instruction on this target, so the compiler's back end tests each lane"
                    }
                },
            ),
        };
        settle(plan, id, form, plan[id].mask);
        self.say(format_args!("{reason}"))
    }

    /// That spares a branch for each lane, so it pays only under a mask. It reorders, which floats do not allow, and it
    /// takes elements to be the same or apart.
    fn combines_conflicts(&self, plan: &Plan, id: ValueId) -> bool {
        let Kind::Update { access, .. } = &plan[id].kind else {
            return false;
        };
        let (target, module) = (self.cx.target, self.cx.module);
        let element = plan.element_type(id);
        plan.may_skip_first_lane(plan[id].mask)
            && element.is_int()
            && access.align >= module.store_size(element)
            && !plan.vf.scalable
            && plan.vf.min <= MAX_COMPARED_LANES
            && [target.gather, target.scatter]
                .iter()
                .all(|&it| target.covers(it, module, element))
            && has_instruction(plan, self.cx, id)
    }
}
