//! The three ways to say which lanes an operation acts on, behind one pair of functions.
//!
//! ```text
//! minimal          x = add a, b              (only what could do harm has a mask)
//! per-operation    x = add a, b, m
//! applymask        a' = applymask a, m    b' = applymask b, m    x = add a', b'
//! ```

use itertools::Itertools;
use smallvec::SmallVec;

use super::mask_logic::MaskLogic;
use super::{Context, Form, Kind, Place, Plan, Role, ValueId};
use crate::options::{MaskEquality, MaskStyle};

/// Two masks are compared for each rewrite, so that must not take longer in a larger loop.
const MAX_COMPARED_VALUES: usize = 128;

impl Plan {
    /// The mask under which an operation acts, whether it is written on it or on its operands.
    pub fn acting_mask(&self, recipe: ValueId) -> Option<ValueId> {
        let renamed = self[recipe]
            .operands
            .iter()
            .find(|&&operand| self[operand].kind == Kind::ApplyMask);
        self[recipe].mask.or(renamed
            .filter(|_| self[recipe].op().is_some())
            .map(|&operand| self[operand].operand(Role::Mask)))
    }

    /// The operands, as they were before `applymask` renamed them.
    pub fn bare_operands(&self, recipe: ValueId) -> SmallVec<[ValueId; 4]> {
        let bare = |&operand: &ValueId| {
            if self[operand].kind == Kind::ApplyMask {
                self[operand].operand(Role::Value)
            } else {
                operand
            }
        };
        self[recipe].operands.iter().map(bare).collect()
    }

    /// Makes an operation act under `mask`, written in this style.
    pub fn write_mask(
        &mut self,
        cx: &Context,
        style: MaskStyle,
        recipe: ValueId,
        mask: Option<ValueId>,
    ) {
        let mut operands = self.bare_operands(recipe);
        let own = match (style, mask) {
            (MaskStyle::Minimal, _) if cx.may_speculate(self, recipe) => None,
            (MaskStyle::ApplyMask, Some(mask))
                if !operands.is_empty() && self[recipe].op().is_some() =>
            {
                // Constants stay as they are, unless there is nothing else to carry the mask.
                let is_constant = |value| {
                    self.ir_value(value)
                        .is_some_and(|value| value.as_const().is_some())
                };
                let mut renamed = operands
                    .iter()
                    .copied()
                    .filter(|&operand| !is_constant(operand))
                    .unique()
                    .collect_vec();
                renamed.extend(renamed.is_empty().then_some(operands[0]));
                for operand in renamed {
                    let ty = self[operand].ty.clone();
                    let new = self.emit(
                        Place::Before(recipe),
                        Kind::ApplyMask,
                        Form::Widen,
                        &ty,
                        &[operand, mask],
                    );
                    operands
                        .iter_mut()
                        .filter(|other| **other == operand)
                        .for_each(|other| *other = new);
                }
                None
            }
            _ => mask,
        };
        self.edit(recipe, |recipe| {
            recipe.operands.copy_from_slice(&operands);
            recipe.mask = own;
        });
    }

    /// Whether two masks are known to be on in the same lanes.
    pub fn masks_are_equal(
        &self,
        test: MaskEquality,
        a: Option<ValueId>,
        b: Option<ValueId>,
    ) -> bool {
        let are_equivalent = || {
            let mut logic = MaskLogic::within(self, MAX_COMPARED_VALUES);
            logic.implies(a, b) == Some(true) && logic.implies(b, a) == Some(true)
        };
        a == b || (test == MaskEquality::Bdd && are_equivalent())
    }
}
