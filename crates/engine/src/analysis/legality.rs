//! Decides whether a loop can be vectorized at all, and finds the reasons why not.

use super::attributes::{forbidding_attribute, is_sanitized};
use super::{
    Blocker, CallKind, Carried, Evolution, Exit, Hints, Idiom, Pattern, Risk, ScalarLoop,
    TripCount, classify_call, reloads,
};
use crate::ir::{InstId, Op, Type};

/// All that a plan is built from.
#[derive(Clone, Debug)]
pub struct LoopFacts {
    pub evolution: Evolution,
    pub carried: Carried,
    pub trip_count: TripCount,
    /// The exits that depend on data.
    pub early_exits: Vec<Exit>,
    /// Why the scalar loop has to run the last iteration, if it has to.
    pub needs_last_iteration: Option<&'static str>,
}

pub fn check_legality(
    scalar: &ScalarLoop,
    hints: &Hints,
    evolution: Evolution,
    carried: Carried,
) -> Result<LoopFacts, Vec<Blocker>> {
    // Mending anything else would not help.
    if let Some(blocker) = forbidding_attribute(scalar) {
        return Err(vec![blocker]);
    }
    let mut blockers = Vec::from_iter(forbidding_hint(hints));
    blockers.extend(scalar.insts().filter_map(|inst| unsupported(scalar, inst)));
    // That a list has no counter is no news beside its being a list.
    let is_list = |it: &Blocker| {
        matches!(
            it,
            Blocker::PartialResultUsed {
                idiom: Idiom::PointerChase,
                ..
            }
        )
    };
    if !carried.blockers.iter().any(is_list) {
        blockers.extend(evolution.trip_count.clone().err());
    }
    blockers.extend(carried.blockers.iter().cloned());
    blockers.extend(
        carried
            .reductions
            .iter()
            .filter_map(|reduction| moving_store(scalar, &evolution, reduction)),
    );
    blockers.extend(evolution.memory.blockers.iter().cloned());
    let Ok(trip_count) = evolution.trip_count.clone() else {
        return Err(reloads::put_cause_first(
            scalar,
            &evolution.memory,
            blockers,
        ));
    };

    let early_exits = Vec::from_iter(early_exits(scalar, &evolution));
    if let Some(&exit) = early_exits.first() {
        blockers.extend(unsafe_past_exit(scalar, &evolution, &carried, exit));
    }
    if !scalar.shape.inner.is_empty() {
        blockers.extend(nest_blockers(scalar, &carried, &early_exits));
    }
    if !blockers.is_empty() {
        return Err(reloads::put_cause_first(
            scalar,
            &evolution.memory,
            blockers,
        ));
    }
    let latch = scalar.shape.latch;
    let needs_last_iteration = if !matches!(trip_count.countable[..], [Exit { from, .. }] if from == latch)
    {
        Some("the loop can end in the middle of an iteration")
    } else if carried
        .reductions
        .iter()
        .any(|reduction| reduction.needs_last_iteration)
    {
        Some("a partial result of a reduction is used after the loop")
    } else {
        None
    };
    Ok(LoopFacts {
        evolution,
        carried,
        trip_count,
        early_exits,
        needs_last_iteration,
    })
}

fn forbidding_hint(hints: &Hints) -> Option<Blocker> {
    if hints.is_vectorized {
        return Some(Blocker::AlreadyVectorized);
    }
    let is_off = hints.enable == Some(false)
        || (hints.width == Some(1) && hints.scalable != Some(true))
        || (hints.only_if_forced && !hints.asks_for_vectors());
    is_off.then_some(Blocker::TurnedOff)
}

/// Why lanes cannot run this instruction side by side.
fn unsupported(scalar: &ScalarLoop, id: InstId) -> Option<Blocker> {
    let function = scalar.function;
    let inst = &function[id];
    let is_struct_call = |id: InstId| {
        matches!((&function[id].op, &function[id].ty), (Op::Call(_), Type::Struct(body))
            if body.fields.iter().all(Type::is_vector_element))
            && scalar.uses.users(id).iter().all(|&user| {
                matches!(function[user].op, Op::ExtractValue(_)) && scalar.contains(user)
            })
    };
    match &inst.op {
        Op::Call(call) => match classify_call(scalar.module, function, &inst.op) {
            Some(CallKind::Hint) => return None,
            Some(_) => {}
            None if call.callee.is_some() => return Some(Blocker::UnknownCall(id)),
            None => return Some(Blocker::IndirectCall(id)),
        },
        Op::Load(access) | Op::Store(access) if !access.is_simple() => {
            return Some(Blocker::VolatileOrAtomic(id));
        }
        Op::Opaque(_) | Op::Alloca { .. } | Op::InsertValue(_) | Op::Ret | Op::Unreachable => {
            return Some(Blocker::NoVectorForm(id));
        }
        Op::ExtractValue(_) if inst.ty.is_vector_element() => return None,
        _ => {}
    }
    let result = (inst.ty != Type::Void && !is_struct_call(id)).then_some(&inst.ty);
    let mut types = result.into_iter().chain(
        inst.operands
            .iter()
            .map(|operand| function.type_of(operand)),
    );
    let unfit = types.find(|ty| !ty.is_vector_element())?;
    Some(Blocker::NoVectorType(id, unfit.clone()))
}

/// The stores of a running value can wait until after the loop only if the last one overwrites all the others.
pub(super) fn moving_store(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    reduction: &super::Reduction,
) -> Option<Blocker> {
    let &last = reduction.stores.last()?;
    let size = |store: InstId| {
        scalar
            .module
            .store_size(scalar.function.type_of(&scalar.function[store].operands[0]))
    };
    let overwrites_all = evolution
        .memory
        .accesses
        .get(&last)
        .is_some_and(|facts| facts.pattern == Pattern::Invariant)
        && evolution.unconditional.contains(&scalar.cfg.block_of(last))
        && reduction
            .stores
            .iter()
            .all(|&store| size(store) <= size(last))
        && !scalar.insts().any(|inst| {
            matches!(scalar.function[inst].op, Op::Load(_))
                && scalar.function[inst].address() == scalar.function[last].address()
        });
    (!overwrites_all).then_some(Blocker::PartialResultUsed {
        phi: reduction.phi,
        user: last,
        idiom: Idiom::Scan,
    })
}

/// The exits that depend on data. There are none where there is no count.
pub(super) fn early_exits<'a>(
    scalar: &'a ScalarLoop,
    evolution: &'a Evolution,
) -> impl Iterator<Item = Exit> + 'a {
    let count = evolution.trip_count.as_ref();
    let is_early = move |exit: &Exit| count.is_ok_and(|count| !count.countable.contains(exit));
    scalar.shape.exits.iter().copied().filter(is_early)
}

/// Lanes after the one that leaves early run too, so all that they do must be harmless.
fn unsafe_past_exit(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    carried: &Carried,
    exit: Exit,
) -> Vec<Blocker> {
    let branch = scalar.function.terminator(exit.from);
    let exit_test = carried.idioms.exit_test.as_ref();
    let is_run = |inst: &InstId| exit_test.is_none_or(|test| test.contains(inst));
    let blocker = |inst: InstId| {
        let risk = match carried.idioms.first_faulting.contains(&inst) {
            true if carried.idioms.has_first_faulting => return None,
            true => Risk::NeedsFirstFaulting,
            false => risk_past_exit(scalar, evolution, inst)?,
        };
        Some(Blocker::UnsafePastExit {
            inst,
            exit: exit.from,
            branch,
            risk,
        })
    };
    scalar.insts().filter(is_run).filter_map(blocker).collect()
}

pub(super) fn risk_past_exit(
    scalar: &ScalarLoop,
    evolution: &Evolution,
    inst: InstId,
) -> Option<Risk> {
    let facts = || evolution.memory.accesses.get(&inst);
    match &scalar.function[inst].op {
        Op::Load(_) if facts().is_some_and(|facts| facts.always_dereferenceable) => None,
        Op::Load(_) if is_sanitized(scalar.module, scalar.function) => Some(Risk::UpsetsSanitizer),
        Op::Load(_) => Some(Risk::ReadsPastEnd),
        Op::CondBr | Op::Switch => None,
        _ if scalar.may_speculate(inst) => None,
        _ => Some(Risk::Acts),
    }
}

fn nest_blockers(scalar: &ScalarLoop, carried: &Carried, early_exits: &[Exit]) -> Vec<Blocker> {
    let inner_loops = &scalar.shape.inner;
    let mut blockers = Vec::new();
    for exit in &scalar.shape.exits {
        let branch = scalar.function.terminator(exit.from);
        if inner_loops.iter().any(|it| it.blocks.contains(&exit.from)) {
            blockers.push(Blocker::InnerLoopJumpsOut(branch));
        } else if early_exits.contains(exit) {
            blockers.push(Blocker::OuterLoopLeavesEarly(branch));
        }
    }
    let recurrences = carried.recurrences.iter().copied();
    blockers.extend(recurrences.map(Blocker::OuterRecurrence));
    if inner_loops.iter().any(|inner| inner.exits.is_empty()) {
        blockers.push(Blocker::InnerLoopNeverEnds);
    }
    blockers
}
