//! Lets lanes skip part of a loop.
//!
//! ```text
//! from:   ...                       from:   ...  ──────────────┐
//! body:   x = ...            =>     body:   x = ...            │
//! join:   use x                     join:   x' = phi [x, body], [fill, from]
//!                                           use x'
//! ```

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{BlockId, Form, Kind, PhiRole, Plan, Role, ValueId};

impl Plan {
    /// Call this once `join` has got its new predecessors; `usual` is its old one. Each value that is defined in
    /// `skipped` and used outside it goes through a phi.
    pub fn route_around(&mut self, skipped: &[BlockId], usual: BlockId, join: BlockId) {
        let inside: FxHashSet<BlockId> = skipped.iter().copied().collect();
        let is_outside = |plan: &Plan, user| {
            plan.block_of(user).is_some_and(|block| {
                !(inside.contains(&block) || block == join && plan[user].is_phi())
            })
        };
        for value in skipped
            .iter()
            .flat_map(|&block| self.recipes(block))
            .collect_vec()
        {
            if self.users(value).iter().any(|&user| is_outside(self, user)) {
                let fill = self.value_for_skipping_lanes(value);
                let pairs = self[join]
                    .predecessors
                    .iter()
                    .map(|&from| (if from == usual { value } else { fill }, from));
                let phi = self.phi(
                    join,
                    PhiRole::Ordinary,
                    Form::Plain,
                    &self[value].ty.clone(),
                    &pairs.collect_vec(),
                );
                self.replace_uses_if(value, phi, is_outside);
            }
        }
    }

    /// A lane that skips must leave reductions as they are, and not end the loop. Nothing else of it is ever read.
    fn value_for_skipping_lanes(&mut self, value: ValueId) -> ValueId {
        let ty = self[value].ty.clone();
        for user in self.users(value).to_vec() {
            match self[user].kind {
                Kind::Phi {
                    role: PhiRole::Reduction,
                    ..
                } => return user,
                Kind::Reduce(op) | Kind::ReduceInTurn(op) => {
                    return self
                        .identity(op, &ty)
                        .unwrap_or(self[user].operand(Role::Accumulator));
                }
                Kind::AnyOf | Kind::CountActive => return self.bool(false),
                _ => {}
            }
        }
        self.poison(&ty)
    }
}
