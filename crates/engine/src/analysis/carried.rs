//! Sorts the header's phis, which carry values from one iteration to the next.

use rustc_hash::FxHashSet;

use super::reduction::{Reach, find_reduction, pair_companions};
use super::{Blocker, Idioms, Induction, Reduction, ScalarLoop, Stepping};
use crate::ir::{Flags, InstId};

#[derive(Clone, Debug, Default)]
pub struct Carried {
    pub inductions: Vec<Induction>,
    pub reductions: Vec<Reduction>,
    /// Phis that hold what the iteration before computed without them.
    pub recurrences: Vec<InstId>,
    pub idioms: Idioms,
    /// One for each phi that is none of these.
    pub blockers: Vec<Blocker>,
}

impl Carried {
    pub fn classify(scalar: &ScalarLoop, inductions: &[Induction]) -> Self {
        let mut carried = Self::default();
        for phi in scalar.function.phis(scalar.shape.header) {
            let induction = inductions.iter().find(|induction| induction.phi == phi);
            if let Some(induction) = induction.filter(|induction| has_closed_form(induction)) {
                carried.inductions.push(induction.clone());
                continue;
            }
            match find_reduction(scalar, phi, Reach::AsLlvm) {
                Ok(Some(reduction)) => carried.reductions.push(reduction),
                Ok(None) => carried.recurrences.push(phi),
                Err(_) if induction.is_some() => {
                    carried.blockers.push(Blocker::FloatInduction(phi))
                }
                Err(blocker) => carried.blockers.push(blocker),
            }
        }
        let unpaired = pair_companions(scalar, &mut carried.reductions);
        carried.blockers.extend(unpaired);
        carried
    }

    /// The stores of reductions. The last of each is done after the loop, in their order. So they need no check against
    /// each other, but no other access may touch their memory.
    pub fn sunk_stores(&self) -> FxHashSet<InstId> {
        self.reductions
            .iter()
            .flat_map(|reduction| &reduction.stores)
            .copied()
            .collect()
    }
}

/// `start + i × step` rounds differently from `i` additions.
pub(super) fn has_closed_form(induction: &Induction) -> bool {
    !matches!(induction.stepping, Stepping::Float(_, flags) if !flags.contains(Flags::REASSOC))
}
