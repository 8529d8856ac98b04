use crate::analysis::{AccessFacts, InterleaveGroup, LoopFacts, ScalarLoop, may_speculate};
use crate::ir::{Access, Function, Module, Op, Type};
use crate::options::{Options, TailStyle};
use crate::target::{Packing, Target};

use super::{Hazard, Plan, Role, ValueId};

/// What a step may read besides the plan.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub scalar: &'a ScalarLoop<'a>,
    pub facts: &'a LoopFacts,
    pub target: &'static Target,
    pub options: &'a Options,
    /// See [`Brief::shows_costs`](crate::steps::stage::Brief::shows_costs).
    pub shows_costs: bool,
    pub tail: TailStyle,
}

impl Context<'_> {
    /// What the analyses know about the load or store that a recipe stands for.
    pub fn access(&self, plan: &Plan, recipe: ValueId) -> Option<&AccessFacts> {
        self.facts
            .evolution
            .memory
            .accesses
            .get(&plan[recipe].source?)
    }

    /// What a load or store promises of the elements beside its own: less, if it is aligned beyond its size.
    pub fn element_access(&self, plan: &Plan, recipe: ValueId, element: &Type) -> Access {
        let own = match plan[recipe].op() {
            Some(Op::Load(access) | Op::Store(access)) => {
                access.align.or(self.module.abi_align(element))
            }
            _ => None,
        };
        let size = self.module.alloc_size(element).unwrap_or(1);
        Access::aligned(own.unwrap_or(1).min(1 << size.trailing_zeros()))
    }

    /// How the target does a compressing store or an expanding load.
    pub fn packing(&self, plan: &Plan, access: ValueId) -> Packing {
        let target = self.target;
        let has = |narrowest| target.covers(narrowest, self.module, plan.element_type(access));
        let bits = self
            .module
            .size_in_bits(plan.element_type(access))
            .unwrap_or(0);
        let fills_one_register = matches!(plan.vf.min, 4 | 8)
            && bits * u64::from(plan.vf.min) <= target.register_bits.into();
        match plan[access].writes_memory() {
            _ if has(target.packed_access) => Packing::Instruction,
            _ if has(target.masked_access) && target.permutes && fills_one_register => {
                Packing::Permutation
            }
            // LLVM 22 crashes on some vectors of narrower elements for AVX-512.
            true if has(target.masked_access) && has(Some(32)) => Packing::InRegister,
            false if has(target.gather) => Packing::Gather,
            _ => Packing::LaneByLane,
        }
    }

    /// How many elements fill 128 bits, within which shuffles are quickest.
    pub fn block_lanes(&self, element: &Type) -> u32 {
        let bits = self.module.size_in_bits(element).unwrap_or(128);
        (128 / bits.clamp(8, 128).next_power_of_two()) as u32
    }

    /// Whether a group of loads that ends in a gap is best read whole. That is safe if a scalar iteration follows,
    /// which reads further still.
    pub fn prefers_reading_gap(&self, group: &InterleaveGroup) -> bool {
        let (Some(&Some(first)), Some(None)) = (group.members.first(), group.members.last()) else {
            return false;
        };
        let inst = &self.function[first];
        matches!(inst.op, Op::Load(_))
            && self
                .scalar
                .shape
                .exits
                .iter()
                .all(|exit| exit.from == self.scalar.shape.latch)
            && self
                .facts
                .evolution
                .unconditional
                .contains(&self.scalar.cfg.block_of(first))
            && !self
                .target
                .covers(self.target.masked_access, self.module, &inst.ty)
    }

    /// Why the scalar loop has to run the last iteration, if it has to.
    pub fn needs_last_iteration(&self) -> Option<&'static str> {
        let groups = &self.facts.evolution.memory.groups;
        let reads_past_end = self.tail == TailStyle::Epilogue
            && groups.iter().any(|it| self.prefers_reading_gap(it));
        let gap = reads_past_end
            .then_some("a wide load of an interleave group reads past the group's last member");
        self.facts.needs_last_iteration.or(gap)
    }

    /// The most lanes that an explicit vector length may have, where the VF alone does not keep it safe.
    pub fn length_bound(&self, plan: &Plan) -> Option<u32> {
        self.facts
            .evolution
            .memory
            .max_safe_lanes
            .filter(|_| self.tail == TailStyle::Evl && plan.vf.scalable)
    }

    /// Whether the recipe does no harm on any operands, so that it may run where it was not asked to.
    pub fn may_speculate(&self, plan: &Plan, recipe: ValueId) -> bool {
        let recipe = &plan[recipe];
        match recipe.definition().hazard {
            Hazard::None => !recipe.is_phi(),
            Hazard::Always => false,
            Hazard::ByOperands => {
                let divisor = recipe
                    .operands_of(Role::Right)
                    .first()
                    .and_then(|&divisor| plan.ir_value(divisor));
                recipe
                    .op()
                    .is_some_and(|op| may_speculate(self.module, self.function, op, divisor))
            }
        }
    }
}
