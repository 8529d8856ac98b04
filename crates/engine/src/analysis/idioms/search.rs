//! Searches through memory of unknown size, such as `strlen` and `memchr`.
//!
//! The array may end at the element that ends the search, so an ordinary vector load might fault. A *first-faulting*
//! load faults only for its first lane, which the scalar loop reads too, and otherwise says how many lanes it has got.

use rustc_hash::FxHashSet;

use super::{Rearranged, slice};
use crate::analysis::evolve::evolve_rearranged;
use crate::analysis::legality::{early_exits, risk_past_exit};
use crate::analysis::{Blocker, Evolution, Pattern, Risk, ScalarLoop};
use crate::ir::{InstId, Op, Type};

/// The loads of `exit_test` that might fault, if they are all that could do harm in it and all may be first-faulting.
pub fn first_faulting(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    exit_test: &FxHashSet<InstId>,
) -> Vec<InstId> {
    let first_exit = early_exits(scalar, evolution).next().map(|exit| exit.from);
    let mut loads = Vec::new();
    let mut may_have_left = false;
    for &block in &scalar.shape.blocks {
        for &inst in scalar.function[block]
            .insts
            .iter()
            .filter(|it| exit_test.contains(it))
        {
            let pattern = evolution
                .memory
                .accesses
                .get(&inst)
                .map(|facts| facts.pattern);
            let is_always_run = !may_have_left && evolution.unconditional.contains(&block);
            let ty = &scalar.function[inst].ty;
            let address = scalar.function[inst].address();
            let is_whole = matches!(scalar.module.size_in_bits(ty), Some(8 | 16 | 32 | 64))
                && !ty.is_ptr()
                && address.is_some_and(|it| *scalar.function.type_of(it) == Type::Ptr(0));
            match risk_past_exit(scalar, evolution, inst) {
                None => {}
                Some(Risk::ReadsPastEnd)
                    if is_always_run && is_whole && pattern == Some(Pattern::Strided(1)) =>
                {
                    loads.push(inst)
                }
                Some(_) => return Vec::new(),
            }
        }
        may_have_left |= Some(block) == first_exit;
    }
    loads
}

/// For a loop without a count that is such a search: its facts if it were cut off after a count that no array has,
/// and its first load that might fault.
pub fn with_open_end(scalar: &ScalarLoop, evolution: &Evolution) -> Option<(Evolution, InstId)> {
    let has_load = || {
        scalar
            .insts()
            .any(|inst| matches!(scalar.function[inst].op, Op::Load(_)))
    };
    if !matches!(evolution.trip_count, Err(Blocker::NoCounter(_))) || !has_load() {
        return None;
    }
    let rearranged = Rearranged {
        has_open_end: true,
        ..Rearranged::default()
    };
    let open = evolve_rearranged(scalar, &FxHashSet::default(), &rearranged);
    let exit_test = slice::of_exits(scalar, &open)?;
    let load = *first_faulting(scalar, &open, &exit_test).first()?;
    Some((open, load))
}
