//! Puts a region around the loop, and around each loop inside it.
//!
//! A region has one way out, so an inner loop with other exits first sends them all through a new latch:
//!
//! ```text
//! header: br c, out, body           header: br c, latch, body
//! body:   br header          =>     body:   br latch
//!                                   latch:  again = phi [false, header], [true, body]
//!                                           br again, header, out
//! ```
//!
//! The outermost loop keeps its side exits until the skeleton deals with them.

use itertools::Itertools;

use crate::analysis::CanonicalLoop;
use crate::ir::{Name, Op, Type};
use crate::vplan::{BlockId, Context, Form, Kind, Log, PhiRole, Place, Plan, RegionKind, ValueId};

pub fn make_loop_regions(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let mut inner_loops = Vec::new();
    for inner in &cx.scalar.shape.inner {
        close_exits(plan, inner, &mut inner_loops, log);
    }
    let header = plan.header;
    plan[header].name = Name::new("vector.body");
    plan.add_region(
        Name::new("vector loop"),
        RegionKind::Loop,
        header,
        plan.latch,
    );
    log.note(
        &[header.into(), plan.latch.into()],
        "The blocks from {0} to {1} are now the region <x1> vector loop.",
    );
    log.in_source(&[], "The blocks from {0} to {1} are now one region.");
    for (header, latch) in inner_loops.into_iter().rev() {
        plan.add_region(plan[header].name.clone(), RegionKind::Loop, header, latch);
        log.note(
            &[header.into()],
            "The inner loop at {0} is a region inside it.",
        );
    }
}

/// Adds the header and the latch of this loop to `done`, after those of the loops in it.
fn close_exits(
    plan: &mut Plan,
    shape: &CanonicalLoop,
    done: &mut Vec<(BlockId, BlockId)>,
    log: &mut Log,
) {
    for inner in &shape.inner {
        close_exits(plan, inner, done, log);
    }
    let [header, mut latch] = [shape.header, shape.latch].map(|source| {
        plan.blocks()
            .find(|&block| plan[block].source == Some(source))
            .expect("each block was copied")
    });
    let blocks = plan.blocks_between(header, latch);
    let edges = blocks
        .iter()
        .flat_map(|&from| plan[from].successors.iter().map(move |&to| (from, to)));
    let exits = edges
        .filter(|(_, to)| !blocks.contains(to))
        .unique()
        .collect_vec();
    let ends_at_latch = plan
        .terminator(latch)
        .is_some_and(|branch| plan[branch].op() == Some(&Op::CondBr));
    if !(ends_at_latch && exits.len() == 1 && exits[0].0 == latch) {
        latch = funnel(plan, header, latch, &exits);
        log.note(
            &[header.into(), latch.into()],
            "All exits of the inner loop at {0} now go through {1}.",
        );
    }
    done.push((header, latch));
}

/// Gives the new latch.
fn funnel(
    plan: &mut Plan,
    header: BlockId,
    old_latch: BlockId,
    exits: &[(BlockId, BlockId)],
) -> BlockId {
    let latch = plan.add_block(plan.derived_name(header, "latch"), Some(old_latch), None);
    let after = plan.add_block(plan.derived_name(header, "done"), Some(latch), None);
    let targets = exits.iter().map(|&(_, to)| to).unique().collect_vec();
    let live_outs = targets.iter().flat_map(|&to| plan.phis(to));
    let live_outs = live_outs.map(|phi| {
        (
            phi,
            exits
                .iter()
                .map(|&(from, _)| plan[phi].incoming(from))
                .collect_vec(),
        )
    });
    let live_outs = live_outs.collect_vec();

    plan.rename_predecessor(header, old_latch, latch);
    plan.redirect(old_latch, header, latch);
    let mut arrivals = Vec::new();
    for &(from, to) in exits {
        // A phi tells edges apart by the block that they come from.
        let is_taken = plan[latch].predecessors.contains(&from);
        let step =
            is_taken.then(|| plan.add_block(plan.derived_name(from, "leave"), Some(from), None));
        plan.redirect(from, to, step.unwrap_or(latch));
        step.inspect(|&step| plan.jump(step, latch));
        arrivals.push(step.unwrap_or(from));
    }
    let inside = plan.blocks_between(header, latch);
    plan.route_around(&inside[1..inside.len() - 1], old_latch, latch);

    let by_exit = |plan: &mut Plan, ty: &Type, staying: ValueId, leaving: &[Option<ValueId>]| {
        let pairs = leaving
            .iter()
            .map(|value| value.unwrap_or(staying))
            .zip(arrivals.iter().copied());
        plan.phi(
            latch,
            PhiRole::Ordinary,
            Form::Plain,
            ty,
            &pairs.chain([(staying, old_latch)]).collect_vec(),
        )
    };
    let carry_out = |plan: &mut Plan, ty: &Type, leaving: &[Option<ValueId>]| {
        let poison = plan.poison(ty);
        let value = by_exit(plan, ty, poison, leaving);
        plan.phi(after, PhiRole::Ordinary, Form::Plain, ty, &[(value, latch)])
    };
    let yes = plan.bool(true);
    let no = plan.bool(false);
    let again = by_exit(plan, &Type::BOOL, yes, &vec![Some(no); exits.len()]);
    plan.name(again, "again");
    plan.branch(latch, Form::Plain, again, [header, after]);
    plan.set_successors(after, targets.clone());
    for (phi, leaving) in live_outs {
        let value = carry_out(plan, &plan[phi].ty.clone(), &leaving);
        plan.add_incoming(phi, value, after);
    }
    if targets.len() > 1 {
        let numbers = (0..targets.len())
            .map(|number| plan.int(&Type::I32, number as i128))
            .collect_vec();
        let taken = exits
            .iter()
            .map(|(_, to)| Some(numbers[targets.iter().position(|target| target == to)?]));
        let which = carry_out(plan, &Type::I32, &taken.collect_vec());
        plan.emit(
            Place::End(after),
            Kind::Op(Op::Switch),
            Form::Plain,
            &Type::Void,
            &[&[which], &numbers[1..]].concat(),
        );
    }
    latch
}
