//! The time of the scalar loop, as a compiler's back end will leave it.

use cranelift_entity::{EntitySet, SecondaryMap};
use itertools::Itertools;

use super::Subject;
use super::bill::{Bill, Usage, element_of};
use super::operations::{Computation, keeps_counting};
use super::profile::{Profile, becomes_select, joins_next_test, selecting_condition};
use super::work::{Chain, Handover, MAX_CHAINS, Time, Use, Work};
use crate::analysis::{AccessFacts, Dependence, Pattern, TripCount};
use crate::ir::{BinaryOp, CastOp, FloatPredicate, InstId, Lanes, Op, Value};
use crate::target::{Element, Machine, Operation};

/// How many times an optimizer is taken to unroll a loop without branches.
const UNROLLED: f32 = 4.0;
/// By how much it then shortens the chain of an integer reduction, by regrouping the terms.
const REGROUPED: f32 = 1.3;
/// By how much if the term is always the same, so that the terms of all unrolled iterations become one.
const COLLAPSED: f32 = 8.0;
/// The cycles of a branch that always goes the same way, and what comes on top if it goes each way as often. Even if
/// that is predicted, it breaks up the stream of instructions.
const STEADY_BRANCH: f32 = 0.25;
const TURNING_BRANCH: f32 = 1.0;

/// For one iteration, on each machine.
pub fn scalar_times(subject: &Subject, profile: &Profile, machines: &[Machine]) -> Vec<Time> {
    let counters = counters(subject, profile);
    let is_straight = straight_loops(subject, profile);
    let (chains, uses) = chains(subject, profile, &counters, &is_straight);
    let are_stores_paired = fills_one_array(subject);
    let time = |&machine: &Machine| {
        let entered = |level: usize| profile.blocks[profile.loops[level].header].share;
        let mut work = Work::new(machine, profile, 1.0, &entered);
        for &block in &subject.scalar.shape.blocks {
            let own = profile.blocks[block];
            let share = profile.share_of_trip(block);
            for &inst in &subject.scalar.function[block].insts {
                let mut bill = Bill::new(machine, Lanes::fixed(1));
                // A loop's own branch is counted with its counter.
                if inst
                    != subject
                        .scalar
                        .function
                        .terminator(profile.loops[own.level].latch)
                    || profile.loops[own.level].diverges
                {
                    price(&mut bill, subject, inst, own.turns, &counters);
                }
                if are_stores_paired && is_store(subject, inst) {
                    bill.pair_store();
                }
                work.add(&bill, own.level, share, false);
            }
            work.mispredict(own.misses * share * work.repeats(own.level));
        }
        for (level, own) in profile.loops.iter().enumerate() {
            let mut control = Bill::new(machine, Lanes::fixed(1));
            control.add(Operation::Add, Element::I64);
            let is_real = machine.processor.is_real();
            match level {
                _ if own.diverges => {}
                0 if subject.evolution.trip_count.is_err() => control.branch_back(),
                _ => control.branch(1.0),
            }
            let is_unrolled = is_straight[level] && is_real;
            work.add_extra(
                &control,
                level,
                if is_unrolled { 1.0 / UNROLLED } else { 1.0 },
                false,
            );
        }
        work.follow(&chains, &uses);
        work.time(1, &Usage::default())
    };
    machines.iter().map(time).collect()
}

fn is_store(subject: &Subject, inst: InstId) -> bool {
    matches!(subject.scalar.function[inst].op, Op::Store(_))
}

fn is_loaded(subject: &Subject, value: &Value) -> bool {
    let inst = value.as_inst().map(|it| &subject.scalar.function[it]);
    inst.is_some_and(|it| matches!(it.op, Op::Load(_)))
}

/// Whether all stores go through the same array in small steps, so that most share a cache line with the one before.
fn fills_one_array(subject: &Subject) -> bool {
    let accesses = subject.evolution.memory.accesses.iter();
    let stores = accesses.filter(|&(&inst, _)| is_store(subject, inst));
    let family = |(_, facts): (_, &AccessFacts)| match facts.pattern {
        Pattern::Strided(-4..=4) => facts.family,
        _ => None,
    };
    matches!(stores.map(family).all_equal_value(), Ok(Some(_)))
}

/// Whether each loop is left without branches, or has a constant count and branches only to leave.
fn straight_loops(subject: &Subject, profile: &Profile) -> Vec<bool> {
    let scalar = subject.scalar;
    let mut is_straight = vec![true; profile.loops.len()];
    // It takes a count to unroll a loop.
    is_straight[0] = subject.evolution.trip_count.is_ok();
    for &block in &scalar.shape.blocks {
        let level = profile.blocks[block].level;
        let own = &profile.loops[level];
        let branch = &scalar.function[scalar.function.terminator(block)];
        let leaves = || scalar.shape.exits.iter().any(|exit| exit.from == block);
        is_straight[level] = is_straight[level]
            && (block == own.latch
                || branch.blocks.len() < 2
                || becomes_select(subject, branch)
                || joins_count(subject, scalar.function.terminator(block))
                || (own.is_exact && leaves()));
        if let Some(parent) = own.parent {
            is_straight[parent] = false;
        }
    }
    is_straight
}

/// Whether it is an exit on counters, ahead of all accesses. An optimizer works that into the loop's count.
fn joins_count(subject: &Subject, branch: InstId) -> bool {
    let scalar = subject.scalar;
    let block = scalar.cfg.block_of(branch);
    let is_counted = |count: &TripCount| count.countable.iter().any(|exit| exit.from == block);
    let is_harmless = |it: InstId| {
        let inst = &scalar.function[it];
        inst.is_phi() || inst.op.is_terminator() || scalar.may_speculate(it)
    };
    subject.evolution.trip_count.as_ref().is_ok_and(is_counted)
        && scalar
            .insts()
            .take_while(|&it| it != branch)
            .all(is_harmless)
}

fn price(bill: &mut Bill, subject: &Subject, id: InstId, turns: f32, counters: &EntitySet<InstId>) {
    let inst = &subject.scalar.function[id];
    let mut users = subject
        .scalar
        .uses
        .users(id)
        .iter()
        .map(|&user| (user, &subject.scalar.function[user]));
    let is_folded = match inst.op {
        // Processors fuse a comparison with its branch.
        Op::ICmp(_) => {
            users.all(|(_, user)| user.op == Op::CondBr && !becomes_select(subject, user))
        }
        // A load extends by itself.
        Op::Cast(CastOp::ZExt | CastOp::SExt) if is_loaded(subject, &inst.operands[0]) => {
            bill.machine.processor.is_real()
        }
        _ if counters.contains(id) => users.all(|(user_id, user)| {
            counters.contains(user_id)
                || matches!(user.op, Op::ICmp(_))
                || user.address() == Some(&Value::Inst(id))
        }),
        _ => false,
    };
    match (&inst.op, inst.operands.first()) {
        _ if is_folded => {}
        (Op::CondBr, _) if becomes_select(subject, inst) || joins_count(subject, id) => {}
        (Op::CondBr, _) if joins_next_test(subject, inst) => {
            bill.add(Operation::Logic, Element::I32)
        }
        (Op::CondBr, _) if bill.machine.processor.is_real() => {
            bill.branch_for(STEADY_BRANCH + 2.0 * turns * TURNING_BRANCH)
        }
        // Its one instruction takes as long as the comparison that it holds.
        _ if is_float_extreme(subject, id) => bill.add(Operation::Compare, element_of(&inst.ty)),
        (Op::Phi, _) if selecting_condition(subject, inst).is_some() => {
            // A narrow integer is kept in a whole register.
            let element = match element_of(&inst.ty) {
                Element::I8 | Element::I16 => Element::I32,
                wider => wider,
            };
            bill.add(Operation::Select, element)
        }
        // A search among the cases, or a jump through a table.
        (Op::Switch, _) => bill.branch((inst.blocks.len() as f32).log2().clamp(1.0, 3.0)),
        (Op::Phi, _) | (_, None) => {}
        _ if counters.contains(id) => bill.add(Operation::Add, element_of(&inst.ty)),
        (op, Some(first)) => {
            let second = inst.operands.get(1);
            let constant = second.filter(|it| it.as_const().is_some());
            let computation = Computation {
                op,
                result: &inst.ty,
                input: subject.scalar.function.type_of(first),
                constant,
                is_second_uniform: constant.is_some(),
            };
            bill.compute(subject.scalar, &computation);
        }
    }
}

/// The inductions of all the loops, and what follows them in step.
fn counters(subject: &Subject, profile: &Profile) -> EntitySet<InstId> {
    let mut counters = EntitySet::new();
    let inductions = subject.evolution.inductions.iter().map(|it| it.phi);
    counters.extend(inductions.filter(|&phi| !subject.scalar.function[phi].ty.is_float()));
    for inner in &profile.loops[1..] {
        let is_counter = |&phi: &InstId| {
            let next = subject.scalar.function[phi]
                .incoming(inner.latch)
                .and_then(Value::as_inst);
            next.map(|next| &subject.scalar.function[next])
                .is_some_and(|next| {
                    keeps_counting(&next.op)
                        && next
                            .operands
                            .get(1)
                            .is_some_and(|step| subject.scalar.is_invariant(step))
                })
        };
        counters.extend(
            subject
                .scalar
                .function
                .phis(inner.header)
                .filter(is_counter),
        );
    }
    for id in subject.scalar.insts() {
        let inst = &subject.scalar.function[id];
        let counts = |value: &Value| {
            value
                .as_inst()
                .is_none_or(|it| counters.contains(it) || !subject.scalar.contains(it))
        };
        if keeps_counting(&inst.op) && inst.operands.iter().all(counts) {
            counters.insert(id);
        }
    }
    counters
}

/// The dependences by which a load reads what an earlier iteration stored, with their distances.
pub fn stores_read_back<'a>(subject: &'a Subject) -> impl Iterator<Item = (&'a Dependence, u64)> {
    let dependences = subject.evolution.memory.dependences.iter();
    let reads = dependences.filter(|it| matches!(subject.scalar.function[it.sink].op, Op::Load(_)));
    reads.filter_map(|it| Some((it, it.distance.filter(|&distance| distance > 0)?)))
}

fn chains(
    subject: &Subject,
    profile: &Profile,
    counters: &EntitySet<InstId>,
    is_straight: &[bool],
) -> (Vec<Chain>, Vec<Use>) {
    let mut ends = Vec::new();
    for (level, own) in profile.loops.iter().enumerate() {
        for phi in subject
            .scalar
            .function
            .phis(own.header)
            .filter(|&phi| !counters.contains(phi))
        {
            let next = subject.scalar.function[phi]
                .incoming(own.latch)
                .and_then(Value::as_inst)
                .filter(|&next| !is_chosen_index(subject, phi, next));
            ends.extend(next.map(|next| {
                let shortening = match is_alone(subject, phi, next) {
                    true if is_straight[level] && sets_flag(subject, next) => UNROLLED,
                    true if own.header == own.latch && repeats_term(subject, next) => COLLAPSED,
                    true if own.header == own.latch && folds_term(subject, next) => REGROUPED,
                    _ => 1.0,
                };
                (phi, next, level, shortening)
            }));
        }
    }
    ends.extend(
        stores_read_back(subject).map(|(it, distance)| (it.sink, it.source, 0, distance as f32)),
    );
    if ends.is_empty() {
        return Default::default();
    }
    let has_stores = subject.scalar.insts().any(|it| is_store(subject, it));
    let mut places = SecondaryMap::<InstId, Option<usize>>::new();
    let mut uses = Vec::new();
    for (place, inst) in subject.scalar.insts().enumerate() {
        let user = &subject.scalar.function[inst];
        let condition = user
            .is_phi()
            .then(|| selecting_condition(subject, user))
            .flatten();
        let operands = user.operands.iter().chain(condition).enumerate();
        for (operand, value) in
            operands.filter(|(_, value)| !compares_operands(subject, value, inst, has_stores))
        {
            let used = value.as_inst().and_then(|it| places[it]);
            uses.extend(used.map(|used| Use::new(used, place, Some(&user.op), operand)));
        }
        places[inst] = Some(place);
    }
    let chain = |(from, to, level, distance): (InstId, InstId, usize, f32)| {
        Some(Chain {
            from: places[from]?,
            to: places[to]?,
            level,
            distance,
            handover: Handover::Plain,
            splits: false,
        })
    };
    (
        ends.into_iter()
            .filter_map(chain)
            .take(MAX_CHAINS)
            .collect(),
        uses,
    )
}

/// Whether the loop uses a phi only for its next value, and that only for the phi.
fn is_alone(subject: &Subject, phi: InstId, next: InstId) -> bool {
    let scalar = subject.scalar;
    let mut users = scalar.uses.users(next).iter();
    scalar.uses.users(phi) == [next] && users.all(|&user| user == phi || !scalar.contains(user))
}

fn folds_term(subject: &Subject, next: InstId) -> bool {
    use BinaryOp::{Add, And, Or, Xor};
    matches!(
        subject.scalar.function[next].op,
        Op::Binary(Add | And | Or | Xor)
    )
}

/// Whether it is a step of a sum or a product of integers whose term is the same in each iteration.
fn repeats_term(subject: &Subject, next: InstId) -> bool {
    let inst = &subject.scalar.function[next];
    matches!(inst.op, Op::Binary(BinaryOp::Add | BinaryOp::Mul))
        && inst
            .operands
            .iter()
            .any(|it| subject.scalar.is_invariant(it))
}

/// Whether it chooses between the old value and a constant. The conditions of unrolled iterations then become one.
fn sets_flag(subject: &Subject, next: InstId) -> bool {
    let inst = &subject.scalar.function[next];
    matches!(inst.op, Op::Select | Op::Phi)
        && inst.operands.iter().any(|it| it.as_const().is_some())
}

fn is_float_extreme(subject: &Subject, id: InstId) -> bool {
    let inst = &subject.scalar.function[id];
    let condition = match inst.op {
        _ if !inst.ty.is_float() => None,
        Op::Select => inst.operands.first(),
        Op::Phi => selecting_condition(subject, inst),
        _ => None,
    };
    condition.is_some_and(|it| compares_operands(subject, it, id, true))
}

/// Whether `condition` makes a minimum or a maximum of `choice`, which then need not wait for a comparison.
fn compares_operands(
    subject: &Subject,
    condition: &Value,
    choice: InstId,
    has_stores: bool,
) -> bool {
    use FloatPredicate::{Ogt, Olt, Uge, Ule};
    let test = condition.as_inst().map(|it| &subject.scalar.function[it]);
    test.is_some_and(|test| {
        let is_one_instruction = match test.op {
            Op::FCmp(test) => matches!(test, Olt | Ogt | Ule | Uge),
            // Integers take two, but those of a reduction can be regrouped, unless its place is kept too.
            Op::ICmp(_) => !has_stores && is_only_choice(subject, condition, choice),
            _ => false,
        };
        let choices = &subject.scalar.function[choice].operands;
        is_one_instruction && test.operands.iter().all(|it| choices.contains(it))
    })
}

/// Whether a select, or a phi that becomes one, is all that its condition decides.
fn is_only_choice(subject: &Subject, condition: &Value, choice: InstId) -> bool {
    let scalar = subject.scalar;
    let mut phis = scalar.function.phis(scalar.cfg.block_of(choice));
    condition
        .as_inst()
        .is_some_and(|it| scalar.uses.users(it).len() == 1)
        && (!scalar.function[choice].is_phi() || phis.nth(1).is_none())
}

/// Whether a phi is the index of a load, and a choice by integers gives its next value. The back end makes a branch of
/// that choice, so that the next load need not wait.
fn is_chosen_index(subject: &Subject, phi: InstId, next: InstId) -> bool {
    let scalar = subject.scalar;
    let users = |inst: InstId| scalar.uses.users(inst).iter().copied();
    let extended = users(phi).filter(|&it| matches!(scalar.function[it].op, Op::Cast(_)));
    let addresses = extended
        .chain([phi])
        .flat_map(users)
        .filter(|&it| matches!(scalar.function[it].op, Op::Gep(_)));
    let mut loads = addresses.flat_map(users).map(|it| &scalar.function[it]);
    matches!(scalar.function[next].op, Op::Select | Op::Phi)
        && loads.any(|it| matches!(it.op, Op::Load(_)) && it.ty.is_int())
}
