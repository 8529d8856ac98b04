//! The recipes that use each value of a plan.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::{Few, ValueId};

/// A longer list is not searched from its end.
const SHORT: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Users {
    lists: PrimaryMap<ValueId, Few<ValueId>>,
    /// Where the last user was taken out of each long list.
    last_removed: SecondaryMap<ValueId, usize>,
}

impl Users {
    pub fn reserve(&mut self, values: usize) {
        self.lists.reserve(values);
    }

    /// For the value with the next id.
    pub fn add_value(&mut self) {
        self.lists.push(Few::new());
    }

    pub fn of(&self, value: ValueId) -> &[ValueId] {
        &self.lists[value]
    }

    pub fn set(&mut self, value: ValueId, users: Few<ValueId>) {
        self.lists[value] = users;
    }

    pub fn add(&mut self, value: ValueId, user: ValueId) {
        self.lists[value].push(user);
    }

    /// A constant may have thousands of users. Steps go through a plan in order, so the next one to go is near the last.
    pub fn remove(&mut self, value: ValueId, user: ValueId) {
        let users = &mut self.lists[value];
        let position = if users.len() <= SHORT {
            users.iter().rposition(|&other| other == user)
        } else {
            let last = self.last_removed[value].min(users.len());
            (0..users.len())
                .flat_map(|distance| [last + distance, last.wrapping_sub(distance + 1)])
                .find(|&position| users.get(position) == Some(&user))
                .inspect(|&position| self.last_removed[value] = position)
        };
        users.swap_remove(position.expect("each use is recorded"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::order::Ordered;

    #[test]
    fn users_leave_a_long_list_in_any_order() {
        let value = ValueId::from_u32(0);
        let mut left = Vec::from_iter((0..200).map(|number| ValueId::from_u32(number / 2)));
        let mut users = Users::default();
        users.add_value();
        left.iter().for_each(|&user| users.add(value, user));
        let mut random = fastrand::Rng::with_seed(0);
        while !left.is_empty() {
            users.remove(value, left.remove(random.usize(..left.len())));
            assert!(users.of(value).iter().ordered().eq(&left));
        }
    }
}
