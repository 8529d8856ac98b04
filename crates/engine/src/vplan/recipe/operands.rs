//! Finds a recipe's operands by their names.

use std::ops::Range;

use super::{Definition, Recipe, Role, Typing, ValueId};

impl Definition {
    /// How many operands it has besides those of a plural role.
    pub fn singular_operands(&self) -> usize {
        self.operands
            .iter()
            .filter(|(role, _)| !role.is_plural())
            .count()
    }

    pub fn plural_role(&self) -> Option<Role> {
        self.operands
            .iter()
            .map(|&(role, _)| role)
            .find(|role| role.is_plural())
    }

    /// The role and the typing of each of `count` operands.
    pub fn roles(&self, count: usize) -> impl Iterator<Item = (Role, Typing)> + use<> {
        let several = count.saturating_sub(self.singular_operands());
        self.operands.iter().flat_map(move |&(role, typing)| {
            let is_mask = move |position: usize| {
                role == Role::Arms && position > 0 && (several - position) % 2 == 1
            };
            let width = if role.is_plural() { several } else { 1 };
            (0..width).map(move |position| {
                if is_mask(position) {
                    (Role::Mask, Typing::Bool)
                } else {
                    (role, typing)
                }
            })
        })
    }

    /// Where those with this role stand among `count` operands.
    fn positions(&self, wanted: Role, count: usize) -> Option<Range<usize>> {
        let mut start = 0;
        for &(role, _) in self.operands {
            let width = if role.is_plural() {
                (count + 1).saturating_sub(self.operands.len())
            } else {
                1
            };
            if role == wanted {
                return Some(start..start + width);
            }
            start += width;
        }
        None
    }
}

impl Recipe {
    /// The operand with this role, which its definition must have.
    pub fn operand(&self, role: Role) -> ValueId {
        self.operands[self.position(role)]
    }

    pub fn set_operand(&mut self, role: Role, value: ValueId) {
        let position = self.position(role);
        self.operands[position] = value;
    }

    /// None, if its definition does not have this role.
    pub fn operands_of(&self, role: Role) -> &[ValueId] {
        let positions = self.definition().positions(role, self.operands.len());
        &self.operands[positions.unwrap_or_default()]
    }

    /// Each operand, after its role and its typing.
    pub fn named_operands(&self) -> impl Iterator<Item = ((Role, Typing), ValueId)> + '_ {
        self.definition()
            .roles(self.operands.len())
            .zip(self.operands.iter().copied())
    }

    /// Of a blend: the value without a mask, if it has one, and each other value with its mask.
    pub fn arms(&self) -> (Option<ValueId>, &[[ValueId; 2]]) {
        let (unmasked, masked) = self.operands_of(Role::Arms).as_rchunks();
        (unmasked.first().copied(), masked)
    }

    /// Of a recipe that writes memory: the value that it writes, or the first of them.
    pub fn stored_value(&self) -> Option<ValueId> {
        let mut values = self
            .operands_of(Role::Value)
            .iter()
            .chain(self.operands_of(Role::Stored));
        values.next().copied().filter(|_| self.writes_memory())
    }

    fn position(&self, role: Role) -> usize {
        match self.definition().positions(role, self.operands.len()) {
            Some(positions) => positions.start,
            None => panic!("{:?} has no {role}", self.kind),
        }
    }
}
