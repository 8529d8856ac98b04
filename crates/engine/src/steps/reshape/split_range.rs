//! Cuts the iterations in two where two accesses pass each other.
//!
//! ```text
//! for i: a[i] = a[m] + b[i]          before m, m itself, after m
//! for i: a[i] = a[n - 1 - i]         the first half, the middle, the second half
//! ```
//!
//! Within each part the two never meet. The iterations keep their order, so the cut is right wherever it falls.

use rustc_hash::FxHashSet;

use super::patient::only_exit;
use crate::analysis::{Stepping, evolve, survey};
use crate::ir::{BinaryOp, BlockId, IntPredicate, Type, Value};
use crate::steps::stage::{Nest, Part};
use crate::surgery::Surgeon;
use crate::vplan::Log;

pub fn split_index_range<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let shape = nest.shape();
    only_exit(shape)?;
    let survey = survey(&nest.scalar(), &[])?;
    let crossing = survey.crossing?;
    let mut surgeon = nest.operate()?;
    let mut entry = shape.preheader;

    let gap = surgeon.expand(entry, &crossing.gap);
    let ty = surgeon.type_of(&gap);
    // Head on, the middle is rounded up.
    let half_pace = (crossing.pace / 2) as i128 * i128::from(crossing.is_head_on);
    let gap = surgeon.binary(entry, BinaryOp::Add, &gap, &Value::int(&ty, half_pace));
    let shift = Value::int(&ty, crossing.pace.ilog2().into());
    let meeting = surgeon.binary(entry, BinaryOp::AShr, &gap, &shift);
    let [first, second] = crossing.accesses.map(Into::into);
    let mut before = None;
    if meeting.as_signed() == Some(0) {
        log.note(
            &[first, second],
            "{0} and {1} meet only in the first iteration, which now runs before the loop.",
        );
    } else {
        let backedges = surgeon.expand(entry, &survey.backedge_taken);
        let backedges =
            Some(backedges).filter(|it| surgeon.type_of(it).int_bits() <= ty.int_bits())?;
        let backedges = surgeon.resize(entry, &backedges, &ty);
        let meeting = surgeon.freeze(entry, &meeting);
        // One iteration at least is left over, so the loop is still left where it was.
        let count = surgeon.extremum(entry, IntPredicate::Ult, &meeting, &backedges);
        let (header, rest) = run_ahead(&mut surgeon, nest, &count, &ty)?;
        before = Some(Part::Parallel(header));
        entry = rest;
        log.note(
            &[first, second],
            "{0} and {1} pass each other once. The iterations before that get a loop of their own, the one in which \
             they meet runs alone, and this loop runs the rest.",
        );
    }
    surgeon.peel(shape, entry, true);
    let mut split = nest.after(surgeon, nest.header)?;
    split.parts.extend(before);
    Some(split)
}

/// Gives the first `count` iterations a loop of their own. Gives its header, and the block that follows it.
fn run_ahead(
    surgeon: &mut Surgeon,
    nest: &Nest,
    count: &Value,
    ty: &Type,
) -> Option<(BlockId, BlockId)> {
    let shape = nest.shape();
    let evolution = evolve(&nest.scalar(), &FxHashSet::default());
    let copy = surgeon.copy_loop(shape, "first", shape.header);
    let header = copy.block(shape.header);
    let latch = copy.block(shape.latch);
    let rest = surgeon.add_block("between", shape.header, shape.header);
    let last = surgeon.binary(shape.preheader, BinaryOp::Sub, count, &Value::int(ty, 1));
    let is_empty = surgeon.compare(shape.preheader, IntPredicate::Eq, count, &Value::zero(ty));
    surgeon.branch(shape.preheader, is_empty, [rest, header]);
    surgeon.redirect(latch, only_exit(shape)?, rest);
    surgeon.count_to([shape.preheader, header, latch], &last);

    // A formula tells the analyses more than a phi does.
    let mut inductions = evolution.inductions;
    inductions.retain(|it| !matches!(it.stepping, Stepping::Float(..)));
    inductions.retain(|_| evolution.assumptions.is_empty());
    surgeon.arrive_from(shape.header, shape.preheader, rest);
    for phi in surgeon.phis(shape.header) {
        let start = surgeon.incoming(phi, rest);
        let resumed = match inductions.iter().find(|it| it.phi == phi) {
            Some(induction) => {
                let step = surgeon.expand(shape.preheader, &induction.step);
                surgeon.advance(shape.preheader, &start, count, &step)
            }
            None => {
                let reached = copy.value(&surgeon.incoming(phi, shape.latch));
                let resumed = surgeon.add_phi(rest, &surgeon.type_of(&start), "resumed");
                surgeon.set_incoming(resumed, shape.preheader, start);
                surgeon.set_incoming(resumed, latch, reached);
                Value::Inst(resumed)
            }
        };
        surgeon.set_incoming(phi, rest, resumed);
    }
    surgeon.remove_unused(&copy.blocks(&shape.blocks));
    Some((header, rest))
}
