//! Writes out inner loops that run only a few times.
//!
//! ```text
//! for x: for dx in -1..=1: s += a[x + dx]      =>      for x: s += a[x - 1] + a[x] + a[x + 1]
//! ```

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::patient::{MAX_INSTRUCTIONS, only_exit};
use crate::analysis::{CanonicalLoop, ScalarLoop, evolve};
use crate::steps::stage::Nest;
use crate::surgery::Substitution;
use crate::vplan::Log;

const MAX_TRIPS: u128 = 8;
/// How many instructions the loop may grow to.
const MAX_UNROLLED: usize = MAX_INSTRUCTIONS / 2;

pub fn unroll_inner_loops<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let first = unroll_one(nest, log)?;
    std::iter::successors(Some(first), |nest| unroll_one(nest, log)).last()
}

fn unroll_one<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let (inner, trips) = innermost(nest.shape())
        .into_iter()
        .find_map(|inner| Some((inner, few_trips(nest, inner)?)))?;
    let mut surgeon = nest.operate()?;
    let mut entry = inner.preheader;
    for _ in 1..trips {
        entry = surgeon.peel(inner, entry, false);
    }
    // The loop's own blocks become the last iteration.
    let phis = surgeon.phis(inner.header);
    let starts: Substitution = phis
        .iter()
        .map(|&phi| (phi, surgeon.incoming(phi, entry)))
        .collect();
    surgeon.replace(starts);
    surgeon.retain(&[inner.header], |inst| !phis.contains(&inst));
    surgeon.jump(inner.latch, only_exit(inner)?);
    log.note(
        &[inner.header.into()],
        format_args!("The loop at {{0}} always runs {trips} times, so its body is written out."),
    );

    let unrolled = nest.regrouped(surgeon, nest.header)?;
    let blocks = &unrolled.shape().blocks;
    let mut surgeon = unrolled.operate()?;
    surgeon.simplify(blocks);
    surgeon.merge_blocks(blocks);
    nest.regrouped(surgeon, nest.header)
}

fn innermost(shape: &CanonicalLoop) -> Vec<&CanonicalLoop> {
    let within = |inner| match innermost(inner) {
        deeper if deeper.is_empty() => vec![inner],
        deeper => deeper,
    };
    shape.inner.iter().flat_map(within).collect_vec()
}

fn few_trips(nest: &Nest, inner: &CanonicalLoop) -> Option<usize> {
    only_exit(inner)?;
    let function = &*nest.function;
    let scalar = ScalarLoop::new(nest.module, function, inner);
    let evolution = evolve(&scalar, &FxHashSet::default());
    let count = evolution.trip_count.ok()?;
    let backedges = count.backedge_taken.as_value()?.as_unsigned()?;
    let is_sure = evolution.assumptions.is_empty() && count.countable == inner.exits;
    if !is_sure || backedges >= MAX_TRIPS || scalar.hints.asks_for_vectors() {
        return None;
    }
    let size = |shape: &CanonicalLoop| -> usize {
        let blocks = shape.blocks.iter();
        blocks.map(|&block| function[block].insts.len()).sum()
    };
    let copies = backedges as usize;
    (size(nest.shape()) + copies * size(inner) <= MAX_UNROLLED).then_some(copies + 1)
}
