//! Counts a short loop whose test depends on constants alone, by stepping through it.

use super::Solver;
use crate::analysis::conditions::Comparison;
use crate::analysis::scev::{AtomId, Poly};
use crate::ir::Value;

/// How many iterations are tried.
const MAX_STEPS: i128 = 128;
/// How many phis are followed.
const MAX_PHIS: usize = 16;

impl Solver<'_, '_> {
    pub(super) fn by_stepping(&mut self, stay: &Comparison) -> Option<Poly> {
        let scev = &mut *self.scev;
        let member = self.member;
        let left = scev.of(&stay.left)?;
        let right = scev.of(&stay.right)?;
        let mut known = Vec::<(AtomId, i128)>::new();
        let mut updates = Vec::new();
        for phi in scev.body.function.phis(member.header).take(MAX_PHIS) {
            let [start, next] = scev.body.phi_inputs(member, phi);
            if let Some((start, next)) = start.as_signed().zip(scev.of(next))
                && let Some(atom) = scev.opaque(&Value::Inst(phi), next.bits()).as_atom()
            {
                known.push((atom, start));
                updates.push((atom, next));
            }
        }
        let iteration = scev.iteration(member.header);
        for number in 0..MAX_STEPS {
            known.push((iteration, number));
            let state: Vec<_> = known
                .iter()
                .map(|&(atom, value)| (atom, Poly::constant(Poly::EXACT, value)))
                .collect();
            let left = scev.rewrite(&left, &state);
            let right = scev.rewrite(&right, &state);
            left.as_signed().and(right.as_signed())?;
            if !scev.proves(stay.predicate, &left, &right) {
                return Some(Poly::constant(left.bits().max(8), number));
            }
            known = updates
                .iter()
                .filter_map(|(atom, next)| Some((*atom, scev.rewrite(next, &state).as_signed()?)))
                .collect();
        }
        None
    }
}
