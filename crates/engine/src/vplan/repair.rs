//! Adds the phis that a loop needs once it can jump over blocks again.
//!
//! Where a value's block was skipped, no lane wanted it: a mask is false there, and anything else is poison.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::{BlockId, Dominance, Form, Kind, PhiRole, Plan, ValueId};
use crate::ir::Type;

struct Repair {
    dominance: Dominance,
    /// What stands for a value in a block that its definition does not dominate.
    stand_ins: FxHashMap<(ValueId, BlockId), ValueId>,
}

impl Plan {
    pub fn repair_dominance(&mut self) {
        let order = self.blocks().collect_vec();
        let mut repair = Repair {
            dominance: Dominance::new(&order, |block| &self[block].predecessors),
            stand_ins: FxHashMap::default(),
        };
        for (block, user) in order
            .iter()
            .flat_map(|&block| self.recipes(block).map(move |user| (block, user)))
            .collect_vec()
        {
            let places = match &self[user].kind {
                Kind::Phi { incoming, .. } => incoming.clone(),
                Kind::Induction(_) => continue,
                _ => smallvec![block; self[user].uses().count()],
            };
            let uses = self[user].uses().zip(places).collect_vec();
            let values = uses
                .into_iter()
                .map(|(value, place)| repair.value_in(self, value, place))
                .collect_vec();
            self.edit(user, |user| {
                user.uses_mut()
                    .zip(values)
                    .for_each(|(used, value)| *used = value)
            });
        }
    }
}

impl Repair {
    fn value_in(&mut self, plan: &mut Plan, value: ValueId, block: BlockId) -> ValueId {
        let mut pending = vec![block];
        while let Some(&next) = pending.last() {
            if self.known(plan, value, next).is_some() {
                pending.pop();
                continue;
            }
            let earlier = plan[next]
                .predecessors
                .iter()
                .copied()
                .filter(|&from| self.dominance.precedes(from, next))
                .collect_vec();
            let arrivals = earlier.into_iter().map(|from| {
                self.known(plan, value, from)
                    .map(|it| (it, from))
                    .ok_or(from)
            });
            match arrivals.collect::<Result<Vec<_>, _>>() {
                Err(unknown) => pending.push(unknown),
                Ok(pairs) => {
                    let same = pairs
                        .iter()
                        .map(|&(arrival, _)| arrival)
                        .all_equal_value()
                        .ok();
                    let phi = || {
                        plan.phi(
                            next,
                            PhiRole::Skipped,
                            Form::Widen,
                            &plan[value].ty.clone(),
                            &pairs,
                        )
                    };
                    self.stand_ins
                        .insert((value, next), same.unwrap_or_else(phi));
                }
            }
        }
        self.known(plan, value, block)
            .expect("it has just been worked out")
    }

    fn known(&self, plan: &mut Plan, value: ValueId, block: BlockId) -> Option<ValueId> {
        match plan.block_of(value) {
            Some(home) if self.dominance.precedes(block, home) => {
                let ty = plan[value].ty.clone();
                Some(if ty == Type::BOOL {
                    plan.bool(false)
                } else {
                    plan.poison(&ty)
                })
            }
            Some(home) if !self.dominance.dominates(home, block) => {
                self.stand_ins.get(&(value, block)).copied()
            }
            _ => Some(value),
        }
    }
}
