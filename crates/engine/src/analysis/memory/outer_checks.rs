//! Tests before an outer loop, for the accesses that cannot be proved apart.
//!
//! ```text
//! C[i*n + j] = Σ A[i*n + k] * B[k*n + j]      Two arrays: all that the nest touches of the one misses the other.
//! out[y*pitch + x], for x < w                 One array: what an iteration sweeps fits within one step.
//! ```
//!
//! A test has to be right only if both accesses run. Otherwise it may give either answer.

use super::access::Access;
use super::outer::Prover;
use crate::analysis::scev::{Extremum, Poly, either};
use crate::analysis::{Assumed, Assumption, Expr, OverlapCheck, OverlapTest};
use crate::ir::{IntPredicate, Value};

/// How many times less than the address space one loop may sweep. All the loops of a nest then add up to less than
/// half of it, and nothing wraps.
const SWEEP_DIVISOR: i128 = 64;
const MAX_LOOPS: usize = 8;
const FEWEST_COLUMNS: i128 = 8;

/// The bytes `start..start + length`.
struct Extent {
    start: Poly,
    length: Poly,
    is_too_long: Expr,
}

impl Prover<'_> {
    /// The accesses of each side differ by constants.
    pub(super) fn range_check(
        &mut self,
        sides: [&[&Access]; 2],
        names: [&Value; 2],
    ) -> Option<OverlapCheck> {
        let a = self.extent(sides[0], 0)?;
        let b = self.extent(sides[1], 0)?;
        let gap = Some(b.start.sub(&a.start)).filter(|gap| self.scev.is_computable(gap))?;
        let scev = &mut self.scev;
        let b_starts_in_a = scev.compare(IntPredicate::Ult, &gap, &a.length);
        let a_starts_in_b = scev.compare(IntPredicate::Ult, &gap.times(-1), &b.length);
        let others = [a_starts_in_b, a.is_too_long, b.is_too_long];
        let [first, second] = names.map(|name| scev.body.function.operand(name));
        Some(OverlapCheck {
            description: format!("{first} and {second} do not overlap"),
            test: OverlapTest::Ranges {
                fails_if: others.into_iter().fold(b_starts_in_a, either),
            },
            accesses: sides.map(|side| side.iter().map(|access| access.inst).collect()),
        })
    }

    /// For accesses that differ by constants, so that the outer loop moves them alike.
    pub(super) fn row_check(&mut self, accesses: &[&Access]) -> Option<Assumption> {
        let row = self.extent(accesses, 1)?;
        let whole = self.extent(accesses, 0)?;
        let address = self.scev.of(accesses[0].pointer)?;
        let (_, step) = address.split(self.loops[0].0);
        // A test that passes only if the inner loops hardly run would leave the vector loop unused.
        for &(iteration, _) in &self.loops[1..] {
            let shortest_row = address.split(iteration).1.as_signed()?.abs() * FEWEST_COLUMNS;
            if step
                .as_signed()
                .is_some_and(|step| step.abs() < shortest_row)
            {
                return None;
            }
        }
        let pace = self.scev.extremum(Extremum::SMax, &step, &step.times(-1));
        let is_too_narrow = self.scev.compare(IntPredicate::Ult, &pace, &row.length);
        let step = self.scev.show(&step);
        Some(Assumption {
            kind: Assumed::WideStep,
            description: format!("a step of {step} bytes keeps the iterations apart"),
            fails_if: either(is_too_narrow, whole.is_too_long),
            insts: accesses.iter().map(|access| access.inst).collect(),
        })
    }

    /// What the accesses touch while the loops from this depth inwards run.
    fn extent(&mut self, accesses: &[&Access], depth: usize) -> Option<Extent> {
        let scev = &mut self.scev;
        let mut start = scev.of(accesses[0].pointer)?;
        let bits = Some(start.bits()).filter(|bits| (32..=64).contains(bits))?;
        let room = (1 << bits) / SWEEP_DIVISOR;
        let offset = |access: &Access| access.address.sub(&accesses[0].address).offset();
        let low = accesses.iter().map(|it| offset(it)).min()?;
        let high = accesses.iter().map(|it| offset(it) + it.size).max()?;
        if high - low > room || self.loops.len() > MAX_LOOPS {
            return None;
        }
        let mut length = Poly::constant(bits, high - low);
        let mut is_too_long = Expr::Value(Value::bool(false));
        let mut lowest = Poly::constant(bits, low);
        for (position, (iteration, last)) in self.loops.iter().enumerate() {
            let (rest, step) = start.split(*iteration);
            start = rest;
            if !scev.is_invariant(&step) || !scev.is_computable(&step) {
                return None;
            }
            if position < depth || step.as_signed() == Some(0) {
                continue;
            }
            let last = last.as_ref().filter(|last| scev.is_invariant(last))?;
            let last = Some(scev.truncate(last, 64)).filter(|last| scev.is_computable(last))?;
            let falling = scev.extremum(Extremum::SMin, &step, &Poly::constant(bits, 0));
            let pace = step.add_scaled(&falling, -2);
            let overflows = scev.runs_out_of(&Poly::constant(bits, room), &pace, &last);
            is_too_long = either(is_too_long, overflows);
            let last = scev.truncate(&last, bits);
            lowest = lowest.add(&scev.mul(&falling, &last));
            length = length.add(&scev.mul(&pace, &last));
        }
        scev.is_invariant(&start).then(|| Extent {
            start: start.add(&lowest),
            length,
            is_too_long,
        })
    }
}
