//! Loads and stores: one wide access if the lanes are neighbours, else a gather or a scatter, else lane by lane.

use super::{Chooser, may_load_unmasked, settle};
use crate::analysis::Pattern;
use crate::cost::has_instruction;
use crate::ir::Type;
use crate::options::Safeguard;
use crate::vplan::{Form, Kind, Place, Plan, Role, ValueId};

impl Chooser<'_> {
    pub(super) fn load(&self, plan: &mut Plan, load: ValueId) -> String {
        let ty = plan[load].ty.clone();
        let address = plan[load].operand(Role::Address);
        let given = plan[load].mask;
        let is_always_safe = self.is_linear
            && may_load_unmasked(plan, self.cx, load)
            && !self.partial.contains(address);
        let (mask, aside) = if given.is_some() && !self.cx.options.keeps(Safeguard::LoadMask) {
            (None, ". It loses its mask on purpose")
        } else if plan.may_skip_first_lane(given) && is_always_safe {
            (
                plan.header_mask(),
                ". It needs no mask of its block, because the memory is known to be there",
            )
        } else {
            (given, "")
        };
        let is_invariant =
            self.pattern(plan, load) == Pattern::Invariant || !self.varying.contains(address);
        if is_invariant && !plan.may_skip_first_lane(mask) {
            settle(plan, load, Form::Single, None);
            return self.say(format_args!(
                "reads one address for all lanes, so it is done once{aside}"
            ));
        }
        if self.is_uniform_load(plan, load) {
            settle(plan, load, Form::Widen, mask);
            return self.say(format_args!("reads one address for all lanes that are on"));
        }
        self.access(plan, load, &ty, mask, self.cx.target.gather) + aside
    }

    pub(super) fn store(&self, plan: &mut Plan, store: ValueId) -> String {
        let value = plan[store].operand(Role::Value);
        let given = plan[store].mask;
        let mask = given.filter(|_| self.cx.options.keeps(Safeguard::StoreMask));
        let aside = if mask == given {
            ""
        } else {
            ". It loses its mask on purpose"
        };
        if self.pattern(plan, store) == Pattern::Invariant && !plan.may_skip_first_lane(mask) {
            let last = self.last_lane(plan, Place::Before(store), value, mask);
            plan.edit(store, |store| store.set_operand(Role::Value, last));
            settle(plan, store, Form::Single, None);
            return self.say(format_args!(
                "writes one address for all lanes, so only the last lane's value is stored{aside}"
            ));
        }
        self.access(
            plan,
            store,
            &plan[value].ty.clone(),
            mask,
            self.cx.target.scatter,
        ) + aside
    }

    /// Whether the scalar accesses, with all that goes with them, are faster than the target's vector instruction.
    fn prefers_lanes(&self, plan: &Plan, access: ValueId, pattern: Pattern) -> bool {
        let is_indexed = !matches!(pattern, Pattern::Strided(1 | -1));
        if !is_indexed && plan[access].mask.is_none() {
            return false;
        }
        self.advisor.as_ref().is_some_and(|advisor| {
            let has_scalar_addresses =
                pattern != Pattern::Irregular || !self.is_indexed_by_data(plan, access);
            advisor.prefers_lanes(plan, access, is_indexed, has_scalar_addresses)
        })
    }

    /// Whether an address comes from more than counters, as far as a short search can tell.
    fn is_indexed_by_data(&self, plan: &Plan, access: ValueId) -> bool {
        const MOST_VISITS: usize = 32;
        let mut pending = vec![plan[access].operand(Role::Address)];
        for _ in 0..MOST_VISITS {
            let Some(value) = pending.pop() else {
                return false;
            };
            match &plan[value].kind {
                _ if !self.varying.contains(value) => {}
                Kind::Induction(_) => {}
                Kind::Op(_) if !plan[value].reads_memory() => pending.extend(&plan[value].operands),
                _ => return true,
            }
        }
        true
    }

    fn last_lane(
        &self,
        plan: &mut Plan,
        place: Place,
        value: ValueId,
        header_mask: Option<ValueId>,
    ) -> ValueId {
        match header_mask {
            _ if !self.varying.contains(value) => value,
            None => plan.emit_like(place, Kind::ExtractLast, Form::Single, &[value]),
            Some(mask) => {
                let lane = plan.emit(
                    place,
                    Kind::LastActiveLane,
                    Form::Single,
                    &plan.index_type.clone(),
                    &[mask],
                );
                plan.emit_like(place, Kind::ExtractLane, Form::Single, &[lane, value])
            }
        }
    }

    /// The first lane's address tells where the others are only if it is computed when that lane is off, too.
    fn pattern(&self, plan: &Plan, access: ValueId) -> Pattern {
        let address = plan[access].operand(Role::Address);
        let facts = self
            .cx
            .access(plan, access)
            .filter(|_| !self.partial.contains(address));
        facts.map_or(Pattern::Irregular, |facts| facts.pattern)
    }

    /// `indexed` is the target's capability for a gather or a scatter, whichever fits.
    fn access(
        &self,
        plan: &mut Plan,
        access: ValueId,
        element: &Type,
        mask: Option<ValueId>,
        indexed: Option<u32>,
    ) -> String {
        let target = self.cx.target;
        let module = self.cx.module;
        let name = target.name.name();
        let is_load = plan[access].reads_memory();
        // A target may have an instruction for the element, and still none for this many of them.
        let lacked = |capability| match target.covers(capability, module, element) {
            true => element.widened(plan.vf),
            false => element.clone(),
        };
        let [unmaskable, unindexable] = [target.masked_access, indexed].map(lacked);
        let (verb, indexed_name) = if is_load {
            ("load", "gather")
        } else {
            ("store", "scatter")
        };
        let pattern = self.pattern(plan, access);
        let has_vector_form = match pattern {
            Pattern::Strided(1 | -1) => {
                mask.is_none() || target.masks_vector(module, element, plan.vf)
            }
            _ => {
                target.covers(indexed, module, element)
                    && (plan.vf.min == 1 || has_instruction(plan, self.cx, access))
            }
        };
        plan.edit(access, |access| access.mask = mask);
        let (form, reason) = match pattern {
            _ if has_vector_form && self.prefers_lanes(plan, access, pattern) => (
                Form::Replicate,
                self.say(format_args!(
                    "runs lane by lane, because here that is faster than the vector instruction"
                )),
            ),
            Pattern::Strided(stride @ (1 | -1)) if has_vector_form => {
                self.make_wide(plan, access, element, stride);
                let order = if stride < 0 { ", backwards," } else { "," };
                let masked = if mask.is_some() { "masked " } else { "" };
                (
                    Form::Widen,
                    self.say(format_args!(
                        "touches neighbouring elements{order} so it is one {masked}vector {verb}"
                    )),
                )
            }
            Pattern::Strided(1 | -1) => (
                Form::Replicate,
                self.say(format_args!(
                    "runs lane by lane, because {name} has no masked {verb} of {unmaskable}"
                )),
            ),
            _ if has_vector_form => (
                Form::Widen,
                self.say(format_args!(
                    "has an address for each lane, so it is a {indexed_name}"
                )),
            ),
            _ => (
                Form::Replicate,
                self.say(format_args!(
                    "runs lane by lane, because {name} has no {indexed_name} of {unindexable}"
                )),
            ),
        };
        settle(plan, access, form, mask);
        reason
    }

    fn make_wide(&self, plan: &mut Plan, recipe: ValueId, element: &Type, stride: i64) {
        let address = plan[recipe].operand(Role::Address);
        let kind = Kind::VectorPointer {
            element: element.clone(),
            stride,
        };
        let pointer = plan.emit_like(Place::Before(recipe), kind, Form::Single, &[address]);
        let access = self.cx.element_access(plan, recipe, element);
        let reversed = stride < 0;
        let is_load = plan[recipe].reads_memory();
        plan.edit(recipe, |recipe| {
            recipe.kind = if is_load {
                Kind::WideLoad { access, reversed }
            } else {
                Kind::WideStore { access, reversed }
            };
            recipe.set_operand(Role::Address, pointer);
        });
    }
}
