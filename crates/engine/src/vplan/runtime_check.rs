//! What is tested before the vector loop is entered, besides the number of iterations.

use super::{Context, Plan};
use crate::analysis::{Assumed, OverlapTest};
use crate::ir::InstId;
use crate::options::Safeguard;

#[derive(Clone, Debug)]
pub struct RuntimeCheck {
    /// A clause, in the names of the IR.
    pub description: String,
    pub tested: Tested,
}

#[derive(Clone, Debug)]
pub enum Tested {
    Assumed(Assumed),
    Apart {
        /// One of each of the two sets, if it has one with an address of its own.
        accesses: [Option<InstId>; 2],
        /// Only an overlap within one iteration of the vector loop fails it.
        by_distance: bool,
    },
    Lanes,
}

impl Context<'_> {
    pub fn runtime_checks(&self, plan: &Plan) -> Vec<RuntimeCheck> {
        let evolution = &self.facts.evolution;
        let assumptions = evolution.assumptions.iter().map(|assumption| RuntimeCheck {
            description: assumption.description.clone(),
            tested: Tested::Assumed(assumption.kind.clone()),
        });
        let kept = evolution
            .memory
            .checks
            .iter()
            .filter(|_| self.options.keeps(Safeguard::AliasCheck));
        let overlaps = kept.map(|check| RuntimeCheck {
            description: check.description.clone(),
            tested: Tested::Apart {
                accesses: check.accesses.each_ref().map(|set| set.first().copied()),
                by_distance: matches!(check.test, OverlapTest::Distance { .. }),
            },
        });
        let lanes = self.length_bound(plan).map(|safe| RuntimeCheck {
            description: format!("a vector has at most {safe} lanes"),
            tested: Tested::Lanes,
        });
        assumptions.chain(overlaps).chain(lanes).collect()
    }
}
