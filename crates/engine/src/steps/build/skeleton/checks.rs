//! The tests before the vector loop. Whenever one fails, the scalar loop does all the work.

use crate::analysis::{Expr, OverlapTest};
use crate::ir::{BinaryOp, InstId, IntPredicate, Name, Op};
use crate::options::Safeguard;
use crate::vplan::{
    BlockId, BlockRole, Context, Entity, Form, Kind, LiveIn, Log, Place, Plan, Tail, ValueId,
};

/// `ways` are the scalar preheader and the vector preheader.
pub fn guard(plan: &mut Plan, cx: &Context, ways: [BlockId; 2], log: &mut Log) {
    let mut block = plan.entry();
    let trip_count = plan.trip_count.expect("the trip count is known");
    let step = plan.count(LiveIn::VfTimesUf);
    // A trip count that has wrapped to zero fails this test too.
    let test = if plan.tail == Tail::RequiredEpilogue {
        IntPredicate::Ule
    } else {
        IntPredicate::Ult
    };
    let too_few = plan.compare(Place::End(block), Form::Single, test, trip_count, step);
    plan.name(too_few, "min.iters.check");
    plan.branch(block, Form::Single, too_few, ways);
    log.note(
        &[too_few.into()],
        "{0} skips the vector loop if there are too few iterations to fill it.",
    );

    let evolution = &cx.facts.evolution;
    if !evolution.assumptions.is_empty() {
        block = add_check_block(plan, block, ways[1], "vector.scevcheck");
        let failures = evolution.assumptions.iter().map(|assumption| {
            let fails = plan.expand(Place::End(block), cx.function, &assumption.fails_if);
            note_check(log, block, &assumption.insts, &assumption.description);
            fails
        });
        let failures = failures.collect();
        leave_if_any(plan, block, failures, ways);
    }
    if !evolution.memory.checks.is_empty() && !cx.options.keeps(Safeguard::AliasCheck) {
        log.note(&[], "The runtime alias check is left out on purpose.");
    } else if !evolution.memory.checks.is_empty() {
        block = add_check_block(plan, block, ways[1], "vector.memcheck");
        let failures = evolution.memory.checks.iter().map(|check| {
            note_check(log, block, &check.accesses.concat(), &check.description);
            match &check.test {
                OverlapTest::Ranges { fails_if } => {
                    plan.expand(Place::End(block), cx.function, fails_if)
                }
                OverlapTest::Distance {
                    bytes,
                    bytes_per_lane,
                } => too_close(plan, cx, block, bytes, *bytes_per_lane),
            }
        });
        let failures = failures.collect();
        leave_if_any(plan, block, failures, ways);
    }
    if let Some(safe) = cx.length_bound(plan) {
        block = add_check_block(plan, block, ways[1], "vector.lanecheck");
        plan[block].role = BlockRole::LaneCheck;
        let safe = plan.int(&plan.index_type.clone(), safe.into());
        let too_many = plan.compare(
            Place::End(block),
            Form::Single,
            IntPredicate::Ugt,
            step,
            safe,
        );
        plan.branch(block, Form::Single, too_many, ways);
        log.note(
            &[block.into(), safe.into()],
            "A dependence allows {1} lanes. Until the vector length is explicit, {0} checks that there are no more.",
        );
    }
}

fn add_check_block(
    plan: &mut Plan,
    previous: BlockId,
    vector_preheader: BlockId,
    name: &str,
) -> BlockId {
    let block = plan.add_block(Name::new(name), Some(previous), None);
    plan.redirect(previous, vector_preheader, block);
    block
}

fn too_close(
    plan: &mut Plan,
    cx: &Context,
    block: BlockId,
    bytes: &Expr,
    bytes_per_lane: u64,
) -> ValueId {
    let place = Place::End(block);
    let ty = bytes.ty(cx.function);
    let distance = plan.expand(place, cx.function, bytes);
    let lanes = plan.count(LiveIn::VfTimesUf);
    let lanes = plan.resize(place, lanes, ty);
    let size = plan.int(ty, bytes_per_lane.into());
    let span = plan.binary(place, Form::Single, BinaryOp::Mul, lanes, size);
    let fails = plan.compare(place, Form::Single, IntPredicate::Ult, distance, span);
    plan.name(fails, "diff.check")
}

/// Each test is frozen by itself. One that is poison is about accesses that never happen, and must not hide another.
fn leave_if_any(plan: &mut Plan, block: BlockId, failures: Vec<ValueId>, ways: [BlockId; 2]) {
    let place = Place::End(block);
    let frozen: Vec<_> = failures
        .into_iter()
        .map(|it| plan.emit_like(place, Kind::Op(Op::Freeze), Form::Single, &[it]))
        .collect();
    let any = frozen
        .into_iter()
        .reduce(|a, b| plan.binary(place, Form::Single, BinaryOp::Or, a, b));
    plan.branch(block, Form::Single, any.expect("there is a check"), ways);
}

fn note_check(log: &mut Log, block: BlockId, insts: &[InstId], description: &str) {
    let entities: Vec<Entity> = [block.into()]
        .into_iter()
        .chain(insts.iter().map(|&inst| inst.into()))
        .collect();
    log.note(&entities, format_args!("{{0}} checks that {description}."));
}
