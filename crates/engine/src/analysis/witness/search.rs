//! Looks for values of a circuit's unknowns that meet some requirements.
//!
//! It is a local search: take a requirement that is not met and an unknown that it depends on, and give that the
//! value which leaves the fewest unmet. It has a budget, so it finds a proof or gives up.

use itertools::Itertools;

use super::circuit::{Circuit, Unknown, Wire};
use crate::ir::mask_to_width;

/// How often an unknown is changed before the search gives up.
const MAX_MOVES: usize = 96;
/// How many of the circuit's constants, and of the other unknowns, an unknown is tried near.
const MAX_LANDMARKS: usize = 12;
/// Bytes or elements for each iteration, by which a limit may lie beyond a start.
const PACES: [i128; 8] = [2, 4, 8, 16, 48, 256, 3 << 10, 1 << 16];

/// A wire's value, read as unsigned, must lie between these two, which are included.
#[derive(Clone, Copy)]
pub struct Requirement {
    pub wire: Wire,
    pub least: u128,
    pub most: u128,
}

impl Requirement {
    pub fn is(wire: Wire, truth: bool) -> Self {
        Self {
            wire,
            least: truth.into(),
            most: truth.into(),
        }
    }

    pub fn at_least(wire: Wire, least: u128) -> Self {
        Self {
            wire,
            least,
            most: u128::MAX,
        }
    }
}

struct Search<'s> {
    circuit: &'s Circuit<'s>,
    requirements: &'s [Requirement],
    chosen: Vec<u128>,
    wires: Vec<u128>,
}

/// Whether values were found. `iterations` is how many the requirements ask for, which gives the scale of the numbers.
pub fn can_meet(circuit: &Circuit, requirements: &[Requirement], iterations: u32) -> bool {
    let first_guess = |(index, unknown): (usize, &Unknown)| {
        // Arrays lie far apart.
        if unknown.is_pointer {
            (index as u128 + 1) << (unknown.bits * 3 / 4)
        } else {
            1
        }
    };
    let chosen: Vec<_> = circuit
        .unknowns
        .iter()
        .enumerate()
        .map(first_guess)
        .collect();
    let mut search = Search {
        circuit,
        requirements,
        wires: circuit.evaluate(&chosen),
        chosen,
    };
    // Choosing at random gets out of dead ends. The seed is fixed, so that the output does not vary.
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..MAX_MOVES {
        let unmet = search.unmet().collect_vec();
        let Some(requirement) = random.choice(unmet) else {
            return true;
        };
        let Some(unknown) = random.choice(circuit.support(requirement.wire)) else {
            return false;
        };
        search.change(unknown, requirement, iterations.into(), &mut random);
    }
    search.unmet().next().is_none()
}

impl Search<'_> {
    fn choose(&mut self, unknown: usize, value: u128, reach: &[Wire]) {
        self.chosen[unknown] = value;
        self.circuit.update(reach, &self.chosen, &mut self.wires);
    }

    fn unmet(&self) -> impl Iterator<Item = Requirement> + '_ {
        self.requirements
            .iter()
            .copied()
            .filter(|it| !(it.least..=it.most).contains(&self.wires[it.wire]))
    }

    /// A value that meets `aim` is taken even if it breaks other requirements, which later moves may mend.
    fn change(
        &mut self,
        unknown: usize,
        aim: Requirement,
        iterations: i128,
        random: &mut fastrand::Rng,
    ) {
        let reach = self.circuit.reach(unknown);
        let mut best = None;
        for candidate in self.candidates(unknown, iterations) {
            self.choose(unknown, candidate, &reach);
            let unmet = self.unmet().count();
            if unmet == 0 {
                return;
            }
            let misses_aim = !(aim.least..=aim.most).contains(&self.wires[aim.wire]);
            let attempt = (misses_aim, unmet, random.u32(..), candidate);
            best = Some(best.map_or(attempt, |best| attempt.min(best)));
        }
        self.choose(unknown, best.map_or(0, |(.., value)| value), &reach);
    }

    fn candidates(&self, index: usize, iterations: i128) -> Vec<u128> {
        let unknowns = &self.circuit.unknowns;
        let unknown = &unknowns[index];
        let is_alike =
            |&other: &usize| other != index && unknowns[other].is_pointer == unknown.is_pointer;
        let others = (0..unknowns.len())
            .filter(is_alike)
            .take(MAX_LANDMARKS)
            .map(|other| self.chosen[other] as i128);
        let distances = [iterations + 1, iterations + 2]
            .into_iter()
            .chain(PACES.map(|pace| pace * iterations));
        let near_others = [0].into_iter().chain(others).cartesian_product(distances);
        let near_others =
            near_others.flat_map(|(other, far)| [other.wrapping_add(far), other.wrapping_sub(far)]);
        let constants = self.circuit.constants().unique().take(MAX_LANDMARKS);
        let near_constants = constants.flat_map(|it| {
            [
                it,
                it.wrapping_sub(1),
                it.wrapping_add(1),
                it.wrapping_neg(),
            ]
        });
        let all = near_others.chain(-2..=8).chain(near_constants);
        all.map(|number| mask_to_width(number as u128, unknown.bits))
            .collect()
    }
}
