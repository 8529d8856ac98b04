//! Finds the one cause behind many blockers: a pointer or a limit that is loaded again in every iteration.
//!
//! ```text
//! for (int i = 0; i < p->n; i++)       A byte may be part of anything, so the store may change `p->n` and
//!     p->bytes[i] = 0;                 `p->bytes`. Then neither the count nor any address is known.
//! ```

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Blocker, MemoryFacts, Reloads, ScalarLoop};
use crate::ir::{InstId, Op, Value};

/// Puts that cause in the place of the blockers that follow from it.
pub fn put_cause_first(
    scalar: &ScalarLoop,
    memory: &MemoryFacts,
    blockers: Vec<Blocker>,
) -> Vec<Blocker> {
    let mut reloads = Reloads::default();
    let mut hidden = FxHashSet::default();
    for steady in &memory.steady_loads {
        let dependents = Dependents::of(scalar, steady.load);
        if dependents.has_limit || !dependents.accesses.is_empty() {
            reloads.loads.push(steady.load);
            reloads.stores.extend(&steady.rivals);
            reloads.hides_count |= dependents.has_limit;
            hidden.extend(dependents.accesses);
        }
    }
    let is_affected = |inst: &InstId| hidden.contains(inst) || reloads.loads.contains(inst);
    let follows = |blocker: &Blocker| match blocker {
        Blocker::NoCounter(_) | Blocker::CounterMayWrap(_) => reloads.hides_count,
        Blocker::UnsafePastExit { branch, .. } if reloads.hides_count => {
            tests_any(scalar, *branch, &reloads.loads)
        }
        Blocker::UnknownDistance { .. }
        | Blocker::Histogram { .. }
        | Blocker::OuterOverlap { .. } => blocker.insts().iter().any(is_affected),
        _ => false,
    };
    let (consequences, mut others): (Vec<_>, Vec<_>) = blockers.into_iter().partition(follows);
    if !consequences.is_empty() {
        let accesses = scalar.insts().filter(|inst| hidden.contains(inst));
        reloads.hidden_accesses = accesses.filter(|it| !reloads.loads.contains(it)).collect();
        reloads.stores = reloads.stores.into_iter().unique().collect();
        others.insert(0, Blocker::Reloaded(reloads));
    }
    others
}

/// What is computed from a load without going through memory again.
#[derive(Default)]
struct Dependents {
    accesses: Vec<InstId>,
    /// An exit compares it with a counter.
    has_limit: bool,
}

impl Dependents {
    fn of(scalar: &ScalarLoop, load: InstId) -> Self {
        let mut found = Self::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![load];
        while let Some(value) = pending.pop() {
            let users = scalar.uses.users(value).iter().copied();
            for user in users.filter(|&user| scalar.contains(user)) {
                let inst = &scalar.function[user];
                match inst.op {
                    _ if inst.address() == Some(&Value::Inst(value)) => found.accesses.push(user),
                    Op::ICmp(_) => found.has_limit |= is_counter_test(scalar, user),
                    Op::Gep(_) | Op::Cast(_) | Op::Binary(_) | Op::Phi if seen.insert(user) => {
                        pending.push(user);
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

/// Whether `compare` decides an exit, by a value that steps from a header phi.
fn is_counter_test(scalar: &ScalarLoop, compare: InstId) -> bool {
    const MAX_STEPS: usize = 3;
    let function = scalar.function;
    let mut branches = scalar
        .shape
        .exits
        .iter()
        .map(|it| function.terminator(it.from));
    let decides_exit = branches.any(|it| scalar.uses.users(compare).contains(&it));
    let first_operand = |&id: &InstId| match function[id].op {
        Op::Gep(_) | Op::Cast(_) | Op::Binary(_) => function[id].operands[0].as_inst(),
        _ => None,
    };
    let is_counter = |side: &Value| {
        let mut origins = std::iter::successors(side.as_inst(), first_operand).take(MAX_STEPS);
        origins.any(|inst| scalar.is_header_phi(inst))
    };
    decides_exit && function[compare].operands.iter().any(is_counter)
}

/// Whether the condition of `branch` is a counter's test against one of the `loads`.
fn tests_any(scalar: &ScalarLoop, branch: InstId, loads: &[InstId]) -> bool {
    let condition = scalar.function[branch].operands.first();
    let compare = condition.and_then(Value::as_inst);
    compare.is_some_and(|compare| {
        let mut sides = scalar.function[compare].operands.iter();
        is_counter_test(scalar, compare)
            && sides.any(|side| side.as_inst().is_some_and(|it| loads.contains(&it)))
    })
}
