//! Compares a reshaped loop with the loop as it was written. If it was distributed, all its parts count: the sequential
//! ones often take as long as the whole loop did.

use rustc_hash::FxHashSet;

use super::cost::LEAST_SPEEDUP;
use super::wishes::Wishes;
use crate::analysis::{ScalarLoop, evolve};
use crate::cost::{Subject, scalar_cycles};
use crate::ir::{BlockId, Function};
use crate::steps::analyse::canonical_form::canonical_loop;
use crate::steps::stage::{Decision, Nest, Part};
use crate::vplan::Context;

/// `written` is the loop before it was reshaped.
pub fn count_other_parts(
    decision: &mut Decision,
    cx: &Context,
    written: (&Function, BlockId),
    nest: &Nest,
) {
    let parts = &nest.parts;
    let is_distributed = parts.iter().any(|part| matches!(part, Part::Sequential(_)));
    let is_comparable = !nest.reshapes.is_empty() && !nest.has_other_iterations;
    let Some(cost) = decision.cost().filter(|_| is_distributed || is_comparable) else {
        return;
    };
    let cycles = |(function, header): (&Function, BlockId)| {
        let (function, shape) =
            canonical_loop(function, header).expect("it has been canonical before");
        let scalar = ScalarLoop::new(cx.module, &function, &shape);
        let subject = Subject {
            scalar: &scalar,
            evolution: &evolve(&scalar, &FxHashSet::default()),
            conditions: cx.options.conditions,
        };
        scalar_cycles(&subject, cost.machine)
    };
    let of_part = |part: &Part| match *part {
        Part::Sequential(header) => cycles((cx.function, header)),
        Part::Parallel(header) => cycles((cx.function, header)) / cost.speedup().max(1.0),
    };
    let before = cycles(written);
    if !is_distributed {
        decision.whole_speedup = Some(before.max(cost.scalar) / cost.per_iteration);
        return;
    }
    let after = cost.per_iteration + parts.iter().map(of_part).sum::<f64>();
    decision.whole_speedup = Some(before / after);
    decision.speedups.clear();
    decision.is_worthwhile &= Wishes::new(cx).overrules_profit || before / after >= LEAST_SPEEDUP;
    decision.reason += &format!(
        " Together with the other loops that it was distributed into, it takes {after:.2}, against {before:.2} for the \
         loop as it was written."
    );
}
