//! Proves that vector code agrees with scalar code on all data, at each trip count up to a bound.
//!
//! [`counts`] fixes what says how often the loop runs. For each such case, an [`attempt`] lets both functions [`run`]
//! on [`terms`] that stand for all other inputs, and asks the [`solver`] whether anything can break their
//! [`agreement`]. An input that the solver finds counts only once the interpreter has confirmed it. The [`verdict`]
//! states each bound and each assumption.

mod agreement;
mod attempt;
mod counts;
mod run;
mod solver;
mod terms;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::BTreeSet;

use self::attempt::{Case, Prover};
use self::counts::{Counts, Setting, inputs, trip_bound};
use self::run::{Outcome, Stop};
use self::verdict::Coverage;
use crate::check::worlds::Worlds;
use crate::data::Proof;
use crate::interp::{Inputs, Overlap};
use crate::ir::{Function, Lanes, Module};
use crate::vplan::{Generated, Plan};

/// For one try at a proof, in the steps of [`terms::Terms::spend`]. There is no clock, so a verdict is the same on
/// every machine.
const BUDGET: u64 = 20_000_000;
/// How often an inner loop may go round if the data decide that.
const ROUNDS: u32 = 4;
/// The same where the loop around it has one iteration. It is enough to go through the bits of an `int`.
const DEEP_ROUNDS: u32 = 33;
/// For that one case, which a proof can do without.
const DEEP_BUDGET: u64 = 1_000_000;
/// The values of `vscale` that are proved.
const VSCALES: [u32; 2] = [1, 2];
/// What the interpreter takes to make the inputs for one iteration, in steps of the budget.
const STEPS_TO_MAKE_AN_ITERATION: u64 = 500;

/// That some code does what the scalar function does.
pub struct Claim<'a> {
    pub worlds: &'a Worlds<'a>,
    pub other: Other<'a>,
    /// How many iterations one trip of the vector loop covers.
    pub lanes: Lanes,
    /// The ways in which arrays may lie on each other.
    pub overlaps: Vec<Overlap>,
    /// Whether the interpreter finds a difference on an input.
    pub confirm: &'a dyn Fn(&Inputs) -> bool,
}

#[derive(Clone, Copy)]
pub enum Other<'a> {
    Function(&'a Module, &'a Function),
    Emitted(&'a Generated),
    Plan(&'a Plan),
}

pub fn prove(claim: &Claim) -> Proof {
    let counts = Counts::new(claim, false);
    let pinned = counts.others.len();
    let proof = prove_with(claim, counts);
    if !matches!(proof, Proof::OnlyTested { .. }) {
        return proof;
    }
    // A proof for a few strides and offsets is better than none.
    let counts = Counts::new(claim, true);
    if counts.others.len() > pinned {
        prove_with(claim, counts)
    } else {
        proof
    }
}

fn prove_with(claim: &Claim, counts: Counts) -> Proof {
    let mut campaign = Campaign {
        prover: Prover::new(claim, &counts.world, BUDGET),
        counts,
        coverage: Coverage::default(),
    };
    let outcome = campaign.run().and_then(|()| campaign.go_deep());
    let Campaign {
        prover,
        counts,
        coverage,
    } = campaign;
    let is_vacuous =
        !prover.notes.has_run_vector_loop && !matches!(claim.other, Other::Function(..));
    let reason = match outcome {
        Ok(()) if !prover.has_witness => {
            "the scalar loop does not run within the prover's bounds".to_owned()
        }
        Ok(()) if is_vacuous => {
            "the vector loop does not run within the prover's bounds".to_owned()
        }
        Ok(()) => return verdict::proved(&prover, &counts, &coverage),
        Err(Stop::Suspect(_)) => match prover.suspect.filter(|it| (claim.confirm)(it)) {
            Some(mut inputs) => {
                let unused = claim.worlds.make(&inputs).rejected_edits;
                inputs.edits.retain(|name, _| !unused.contains_key(name));
                return Proof::Refuted { inputs };
            }
            None => "the prover suspects an input on which the interpreter finds no difference"
                .to_owned(),
        },
        Err(Stop::Unknown(what)) => format!("the prover cannot reason about {what}"),
        Err(_) => "the prover's budget ran out".to_owned(),
    };
    Proof::OnlyTested { reason }
}

/// All the cases of one proof.
struct Campaign<'a> {
    prover: Prover<'a>,
    counts: Counts<'a>,
    coverage: Coverage,
}

impl Campaign<'_> {
    fn run(&mut self) -> Outcome<()> {
        let claim = self.prover.claim;
        let vscales = if claim.lanes.scalable {
            VSCALES.map(Some).to_vec()
        } else {
            vec![None]
        };
        let settings = self.counts.settings();
        let bound = trip_bound(claim.lanes.min);
        for vscale in vscales {
            let bound = trip_bound(claim.lanes.min * vscale.unwrap_or(1));
            for setting in &settings {
                match self.counts.limit {
                    Some(limit) => self.each_limit(limit, bound, vscale, setting)?,
                    None => self.each_trip_count(bound, vscale, setting)?,
                }
            }
        }
        let mut setting = settings[0].clone();
        setting.extend(self.counts.limit.zip(self.counts.limit_for(bound)));
        for overlap in &claim.overlaps {
            let inputs = Inputs {
                overlap: Some(overlap.clone()),
                ..inputs(0, bound)
            };
            let case = self.counts.case(inputs, &setting);
            self.coverage.overlaps += usize::from(self.prove(&case)?.is_some());
        }
        Ok(())
    }

    /// Follows the inner loops of a single iteration much further.
    fn go_deep(&mut self) -> Outcome<()> {
        let limit = self
            .counts
            .limit
            .filter(|_| self.prover.notes.has_cut_rounds);
        let Some(limit) = limit.zip(self.counts.limit_for(1)) else {
            return Ok(());
        };
        let setting = [&self.counts.settings()[0][..], &[limit]].concat();
        let mut case = self.counts.case(inputs(0, 1), &setting);
        case.bounds.rounds = DEEP_ROUNDS;
        let mut prover = Prover::new(self.prover.claim, &case.world, DEEP_BUDGET);
        prover.has_witness = true;
        match prover.prove(&case) {
            Ok(trips) => self.coverage.is_deep = trips == 1 && self.counts.others.is_empty(),
            Err(suspect @ Stop::Suspect(_)) => {
                self.prover.suspect = prover.suspect;
                return Err(suspect);
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// From below the value at which the loop does not run, until it runs `bound` times.
    fn each_limit(
        &mut self,
        limit: usize,
        bound: u32,
        vscale: Option<u32>,
        setting: &Setting,
    ) -> Outcome<()> {
        let ends = [1, bound].map(|trips| self.counts.limit_for(trips).unwrap_or(0));
        let lowest = ends[0].min(ends[1]);
        let first = match lowest {
            // The interpreter makes these worlds, and below one iteration it may run until its fuel is gone.
            _ if self.counts.needs_own_worlds => lowest,
            0..=8 => -1,
            _ => lowest - 2,
        };
        let mut covered = BTreeSet::new();
        let mut most = 0;
        for value in first..first + i128::from(8 * bound) {
            if most >= bound && value > ends[0].max(ends[1]) {
                break;
            }
            let setting = [&setting[..], &[(limit, value)]].concat();
            let aim = (value - lowest + 1).clamp(1, bound.into()) as u32;
            let case = self.counts.case(
                Inputs {
                    vscale,
                    ..inputs(0, aim)
                },
                &setting,
            );
            if let Some(trips) = self.prove(&case)? {
                covered.insert(value);
                most = most.max(trips);
            }
        }
        self.coverage.add(vscale, most, Some(covered));
        Ok(())
    }

    /// For a loop whose count is a constant, or comes from memory or from a pointer to the end.
    fn each_trip_count(
        &mut self,
        bound: u32,
        vscale: Option<u32>,
        setting: &Setting,
    ) -> Outcome<()> {
        let first = if self.counts.needs_own_worlds {
            0
        } else {
            bound
        };
        let mut seen = BTreeSet::new();
        for aim in first..=bound {
            let case = self.counts.case(
                Inputs {
                    vscale,
                    ..inputs(0, aim)
                },
                setting,
            );
            seen.extend(self.prove(&case)?);
        }
        self.coverage
            .add(vscale, seen.last().copied().unwrap_or(0), None);
        self.coverage.trip_counts.get_or_insert(seen);
        Ok(())
    }

    /// Gives the most iterations of the scalar loop, or `None` if the case is out of bounds.
    fn prove(&mut self, case: &Case) -> Outcome<Option<u32>> {
        if self.counts.needs_own_worlds || case.inputs.overlap.is_some() {
            let trips = case.inputs.trip_count.unwrap_or(0);
            self.prover
                .terms
                .spend(STEPS_TO_MAKE_AN_ITERATION * u64::from(trips));
        }
        match self.prover.prove(case) {
            Ok(trips) => Ok(Some(trips)),
            Err(Stop::Undefined) => Ok(Some(0)),
            Err(Stop::TooLong) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}
