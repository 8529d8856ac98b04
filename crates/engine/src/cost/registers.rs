//! How many vector registers a loop needs. What does not fit is stored, and loaded again.

use cranelift_entity::EntitySet;

use super::bill::Bill;
use super::recipes::Pricer;
use crate::ir::{Lanes, Type};
use crate::target::{Element, Machine, Operation};
use crate::vplan::{Context, Form, Kind, PhiRole, Plan, ValueId};

pub struct Pressure {
    /// The most that values of the loop take at one time.
    peak: u32,
    /// The accumulators and inductions among them, of which each part has its own.
    accumulators: u32,
    /// Values from outside the loop, in all lanes.
    invariants: u32,
}

impl Pressure {
    /// `recipes` are those of the loop.
    pub fn new(plan: &Plan, cx: &Context, recipes: &[ValueId], pricer: &Pricer) -> Self {
        let registers = |value: ValueId| match plan[value].ty {
            Type::Void => 0,
            Type::BOOL if cx.target.has_mask_registers => 0,
            _ => (pricer.element(value).bits() * plan.vf.min).div_ceil(cx.target.register_bits),
        };
        let mut pressure = Self {
            peak: 0,
            accumulators: 0,
            invariants: 0,
        };
        let mut seen = EntitySet::with_capacity(plan.value_count());
        let mut live = 0;
        for &id in recipes.iter().rev() {
            let recipe = &plan[id];
            if recipe.form != Form::Widen {
                continue;
            }
            if recipe.phi_role() == Some(PhiRole::Reduction)
                || matches!(recipe.kind, Kind::Induction(_))
            {
                pressure.accumulators += registers(id);
            }
            if recipe.is_phi() {
                continue;
            }
            if seen.contains(id) {
                live -= registers(id).min(live);
            }
            for used in recipe.uses().filter(|&used| seen.insert(used)) {
                match plan[used].form {
                    Form::Widen => live += registers(used),
                    Form::Single if !plan[used].ty.is_ptr() => pressure.invariants += 1,
                    _ => {}
                }
            }
            pressure.peak = pressure.peak.max(live);
        }
        pressure
    }

    /// Whether so many parts fit. Back ends interleave them, so each also has a value of its own on the way.
    pub fn allows(&self, machine: Machine, uf: u32) -> bool {
        self.peak + (self.accumulators + 1) * (uf - 1) <= machine.target.registers
    }

    /// For each part. An invariant that has no register only has to be loaded.
    pub fn spills(&self, machine: Machine, uf: u32) -> Bill {
        let target = machine.target;
        let own = self.peak + self.accumulators * (uf - 1);
        let stored = own.saturating_sub(target.registers);
        let loaded = (own + self.invariants).saturating_sub(target.registers);
        let mut bill = Bill::new(machine, Lanes::fixed(target.register_bits / 32));
        for (operation, count) in [(Operation::Store, stored), (Operation::Load, loaded)] {
            if count > 0 {
                let mut one = Bill::new(machine, bill.vf);
                one.add(operation, Element::I32);
                bill.include(&one, count as f32);
            }
        }
        bill
    }
}
