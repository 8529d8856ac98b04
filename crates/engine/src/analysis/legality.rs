//! Decides whether a loop can be vectorized at all, and finds every reason why not.

use super::attributes::{forbidding_attribute, is_sanitized};
use super::{
    Blocker, CallKind, Carried, Evolution, Exit, Hints, Pattern, ScalarLoop, TripCount,
    classify_call, reduction,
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
    blockers.extend(evolution.trip_count.clone().err());
    blockers.extend(carried.blockers.iter().cloned());
    blockers.extend(
        carried
            .reductions
            .iter()
            .filter_map(|reduction| moving_store(scalar, &evolution, reduction)),
    );
    blockers.extend(evolution.memory.blockers.iter().cloned());
    let Ok(trip_count) = evolution.trip_count.clone() else {
        return Err(blockers);
    };

    let early_exits = Vec::from_iter(
        scalar
            .shape
            .exits
            .iter()
            .copied()
            .filter(|it| !trip_count.countable.contains(it)),
    );
    if let Some(&exit) = early_exits.first() {
        blockers.extend(unsafe_past_exit(scalar, &evolution, exit));
    }
    if !scalar.shape.inner.is_empty() {
        blockers.extend(nest_blockers(scalar, &carried, &early_exits));
    }
    if !blockers.is_empty() {
        return Err(blockers);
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
        let blocker = Blocker::new("The loop's metadata says that it is vectorized already.");
        return Some(blocker.remedy("Compile with -fno-vectorize."));
    }
    let is_off = hints.enable == Some(false)
        || (hints.width == Some(1) && hints.scalable != Some(true))
        || (hints.only_if_forced && !hints.asks_for_vectors());
    is_off.then(|| {
        Blocker::new("The loop's metadata turns vectorization off.")
            .remedy("Remove the `#pragma clang loop` that says so.")
    })
}

/// Why lanes cannot run this instruction side by side.
fn unsupported(scalar: &ScalarLoop, id: InstId) -> Option<Blocker> {
    let function = scalar.function;
    let name = scalar.name(id);
    let inst = &function[id];
    let is_struct_call = |id: InstId| {
        matches!((&function[id].op, &function[id].ty), (Op::Call(_), Type::Struct(body))
            if body.fields.iter().all(Type::is_vector_element))
            && scalar.uses.users(id).iter().all(|&user| {
                matches!(function[user].op, Op::ExtractValue(_)) && scalar.contains(user)
            })
    };
    let blocker = match &inst.op {
        Op::Call(call) => match (classify_call(scalar.module, function, &inst.op), &call.callee) {
            (Some(CallKind::Hint), _) => return None,
            (Some(_), _) => None,
            (None, Some(callee)) => Some(
                Blocker::new(format!("The call to @{callee} may have effects whose order matters.")).remedy(
                    "Let it be inlined, or declare it `__attribute__((const))`. For a math function, use -fno-math-errno.",
                ),
            ),
            (None, None) => Some(Blocker::new("Nothing is known about what this indirect call or inline assembly does.")),
        },
        Op::Load(access) | Op::Store(access) if !access.is_simple() => {
            let kind = if access.volatile { "A volatile" } else { "An atomic" };
            Some(Blocker::new(format!("{kind} {} cannot be merged with others or reordered.", inst.op.opcode())))
        }
        Op::Opaque(_) | Op::Alloca { .. } | Op::InsertValue(_) | Op::Ret | Op::Unreachable => {
            Some(Blocker::new(format!("`{}` has no vector form.", inst.op.opcode())))
        }
        Op::ExtractValue(_) => return (!inst.ty.is_vector_element()).then(|| no_element(id, &inst.ty, &name)),
        _ => None,
    };
    let result = (inst.ty != Type::Void && !is_struct_call(id)).then_some(&inst.ty);
    let mut types = result.into_iter().chain(
        inst.operands
            .iter()
            .map(|operand| function.type_of(operand)),
    );
    blocker.map(|blocker| blocker.at(id)).or_else(|| {
        types
            .find(|ty| !ty.is_vector_element())
            .map(|ty| no_element(id, ty, &name))
    })
}

fn no_element(inst: InstId, ty: &Type, name: &impl std::fmt::Display) -> Blocker {
    Blocker::new(format!(
        "A vector cannot have elements of type {ty}, which {name} works on."
    ))
    .at(inst)
}

/// The stores of a running value can wait until after the loop only if the last one overwrites all the others.
fn moving_store(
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
    (!overwrites_all).then(|| reduction::partial_result_used(scalar, reduction.phi, last))
}

/// Lanes after the one that leaves early run too, so all that they do must be harmless.
fn unsafe_past_exit(scalar: &ScalarLoop, evolution: &Evolution, exit: Exit) -> Vec<Blocker> {
    let branch = scalar.function.terminator(exit.from);
    let blocker = |id: InstId| {
        let name = scalar.name(id);
        let (risk, remedy) = match &scalar.function[id].op {
            Op::Load(_)
                if evolution
                    .memory
                    .accesses
                    .get(&id)
                    .is_some_and(|it| it.always_dereferenceable) =>
            {
                return None;
            }
            Op::Load(_) if is_sanitized(scalar.module, scalar.function) => (
                format!("a sanitizer would report what {name} reads for them"),
                "Compile without -fsanitize.",
            ),
            Op::Load(_) => (
                format!("{name} might read memory that is not there"),
                "Search an array whose size is known: a global, or a parameter such as `int a[static 64]`.",
            ),
            Op::CondBr | Op::Switch => return None,
            _ if scalar.may_speculate(id) => return None,
            _ => (
                format!("{name} would act for iterations that never happen"),
                "Find the end in one loop, and do the work in another.",
            ),
        };
        let message = format!(
            "The loop can leave early from %{}. Lanes past that point run too, and {risk}.",
            scalar.function[exit.from].name
        );
        Some(Blocker::new(message).remedy(remedy).at(id).at(branch))
    };
    scalar.insts().filter_map(blocker).collect()
}

fn nest_blockers(scalar: &ScalarLoop, carried: &Carried, early_exits: &[Exit]) -> Vec<Blocker> {
    let pick_inner = "Pick the inner loop instead.";
    let mut blockers = Vec::new();
    for exit in &scalar.shape.exits {
        let message = if scalar
            .shape
            .inner
            .iter()
            .any(|inner| inner.blocks.contains(&exit.from))
        {
            "An inner loop jumps out of the outer loop too."
        } else if early_exits.contains(exit) {
            "The outer loop can leave early. Lanes past that point run too, and for them an inner loop might not end."
        } else {
            continue;
        };
        blockers.push(
            Blocker::new(message)
                .remedy(pick_inner)
                .at(scalar.function.terminator(exit.from)),
        );
    }
    for &phi in &carried.recurrences {
        let message = format!(
            "The outer loop hands {} from one iteration to the next.",
            scalar.name(phi)
        );
        blockers.push(Blocker::new(message).remedy(pick_inner).at(phi));
    }
    if scalar
        .shape
        .inner
        .iter()
        .any(|inner| inner.exits.is_empty())
    {
        blockers.push(Blocker::new("An inner loop never ends."));
    }
    blockers
}
