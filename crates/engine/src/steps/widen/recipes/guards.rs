//! Puts tests of a whole mask before the accesses that are better off with them.
//!
//! ```text
//! x = gather p, m      =>    if any-of m:  x = load p          where p is the same in all lanes
//!
//! store p, x, m        =>    if all of m:  store p, x          where a masked store is slow
//!                            if some of m: store p, x, m
//! ```
//!
//! The second keeps the vector loop ahead on data that the scalar loop's branch would find easy.

use super::stores::is_in_group;
use super::{Chooser, settle};
use crate::ir::{BinaryOp, Op, Type};
use crate::steps::mask::skip_empty::{any_of, set_apart};
use crate::target::Packing;
use crate::vplan::{Form, Kind, Log, Place, Plan, Recipe, Role, ValueId};

impl Chooser<'_> {
    /// Whether a masked load is to be done once, behind a test that any lane is on.
    pub(super) fn is_uniform_load(&self, plan: &Plan, load: ValueId) -> bool {
        self.advisor.is_some()
            && matches!(plan[load].op(), Some(Op::Load(_)))
            && !self.varying.contains(plan[load].operand(Role::Address))
    }

    pub(super) fn guard_accesses(&self, plan: &mut Plan, recipes: &[ValueId], log: &mut Log) {
        let mut has_jumps = false;
        for &access in recipes {
            let recipe = &plan[access];
            // The parts of an unrolled compressing store find their addresses from each other.
            let compresses = matches!(recipe.kind, Kind::CompressStore { .. })
                && plan.uf == 1
                && self.cx.packing(plan, access) == Packing::Permutation;
            let is_known = recipe.op().is_some() || recipe.kind.footprint().is_some() || compresses;
            let is_vector = recipe.form == Form::Widen && recipe.accesses_memory() && is_known;
            let Some(mask) = recipe
                .mask
                .filter(|_| is_vector && plan.may_skip_first_lane(recipe.mask))
            else {
                continue;
            };
            let is_uniform = self.is_uniform_load(plan, access);
            if !is_uniform && !self.is_dear(plan, access) {
                continue;
            }
            let mut test = any_of(plan, Place::Before(access), mask);
            log.note(
                &[access.into(), test.into()],
                "{0} is jumped over when {1} finds no lane on.",
            );
            if is_uniform {
                settle(plan, access, Form::Single, None);
            } else if compresses || matches!(plan[access].kind, Kind::WideStore { .. }) {
                test = store_whole_vectors(plan, access, mask, test, log);
            }
            guard(plan, access, test);
            has_jumps = true;
        }
        if has_jumps {
            plan.repair_dominance();
        }
    }

    /// The members of a group are still to be moved together, so they have to stay in one block.
    fn is_dear(&self, plan: &Plan, access: ValueId) -> bool {
        let is_indexed = plan[access].op().is_some();
        self.is_linear
            && !is_in_group(plan, self.cx, access)
            && self
                .advisor
                .as_ref()
                .is_some_and(|it| it.skips_access(plan, access, is_indexed))
    }
}

/// Gives the condition under which the masked store is still needed.
fn store_whole_vectors(
    plan: &mut Plan,
    store: ValueId,
    mask: ValueId,
    any_on: ValueId,
    log: &mut Log,
) -> ValueId {
    let place = Place::Before(store);
    let off = plan.emit(place, Kind::Not, Form::Widen, &Type::BOOL, &[mask]);
    let any_off = any_of(plan, place, off);
    let is_mixed = plan.binary(place, Form::Single, BinaryOp::And, any_on, any_off);
    let all_on = plan.emit(place, Kind::Not, Form::Single, &Type::BOOL, &[any_off]);
    let mut whole = Recipe {
        mask: None,
        ..plan[store].clone()
    };
    if let Kind::CompressStore { access } = whole.kind {
        whole.kind = Kind::WideStore {
            access,
            reversed: false,
        };
    }
    let whole = plan.insert(place, whole);
    guard(plan, whole, all_on);
    log.note(
        &[whole.into()],
        "Where all lanes are on, {0} does without the mask, which is slow here.",
    );
    is_mixed
}

fn guard(plan: &mut Plan, recipe: ValueId, condition: ValueId) {
    let block = plan.block_of(recipe).expect("a recipe of the loop");
    let [run, done] = set_apart(plan, block, Some(recipe), plan.next_recipe(recipe));
    plan.branch(block, Form::Single, condition, [run, done]);
}
