//! From each instruction to those that use its result.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::ir::{Function, InstId, Value, side_table};

pub struct Uses {
    users: SecondaryMap<InstId, SmallVec<[InstId; 4]>>,
}

impl Uses {
    pub fn new(function: &Function) -> Self {
        let mut users = side_table::<_, SmallVec<_>>(function.insts.len());
        for &user in function
            .layout
            .iter()
            .flat_map(|&block| &function[block].insts)
        {
            for used in function[user].operands.iter().filter_map(Value::as_inst) {
                if users[used].last() != Some(&user) {
                    users[used].push(user);
                }
            }
        }
        Self { users }
    }

    /// Each of them once, in source order.
    pub fn users(&self, inst: InstId) -> &[InstId] {
        &self.users[inst]
    }
}
