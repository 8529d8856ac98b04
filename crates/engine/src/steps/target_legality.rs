//! What a target cannot do: types that it lacks, and with scalable vectors, anything that goes lane by lane.

use itertools::Itertools;

use crate::analysis::{Blocker, ReductionOp, ScalarLoop, Unscalable};
use crate::ir::{BinaryOp, FloatKind, InstId, IntrinsicClass, Op, Type};
use crate::target::{FirstFaulting, Packing, Target};
use crate::vplan::{Context, Form, Kind, Plan, ValueId};

/// Intrinsics that LLVM's back ends expand lane by lane, though they are no library calls.
const UNROLLED_INTRINSICS: &[&str] = &[
    "smul.fix",
    "smul.fix.sat",
    "umul.fix",
    "umul.fix.sat",
    "lround",
    "llround",
];

pub fn missing_type(scalar: &ScalarLoop, target: &Target) -> Option<Blocker> {
    scalar.insts().find_map(|id| {
        let inst = &scalar.function[id];
        let mut types = inst
            .operands
            .iter()
            .map(|operand| scalar.function.type_of(operand))
            .chain([&inst.ty]);
        let ty = types.find(|ty| matches!(ty, Type::Float(kind) if target.lacks.contains(kind)))?;
        Some(Blocker::MissingType {
            inst: id,
            ty: ty.clone(),
            target: target.name.name(),
        })
    })
}

pub fn check_plan(plan: &Plan, cx: &Context) -> Result<(), Vec<Blocker>> {
    let mut blockers = against_scalable_vectors(plan, cx);
    blockers.extend(against_first_faulting(plan, cx));
    if blockers.is_empty() {
        Ok(())
    } else {
        Err(blockers)
    }
}

/// The first lane of a second part might fault, and SVE's instruction fills one scalable register at most.
fn against_first_faulting(plan: &Plan, cx: &Context) -> Option<Blocker> {
    let fits = |load: InstId| {
        let bits =
            cx.module.size_in_bits(&cx.function[load].ty).unwrap_or(0) * u64::from(plan.vf.min);
        let fits_register = plan.vf.scalable && bits <= cx.target.register_bits.into();
        plan.uf == 1 && (fits_register || cx.target.first_faulting == Some(FirstFaulting::Length))
    };
    let mut loads = cx.facts.carried.idioms.first_faulting.iter().copied();
    loads
        .find(|&load| !fits(load))
        .map(Blocker::FirstFaultingShape)
}

fn against_scalable_vectors(plan: &Plan, cx: &Context) -> Vec<Blocker> {
    if !plan.vf.scalable {
        return Vec::new();
    }
    if let Some(least) = cx
        .target
        .vscale
        .map(|vscale| vscale.least_vf)
        .filter(|&least| plan.vf.min < least)
    {
        return vec![Blocker::TooFewScalableLanes { least }];
    }
    let blocker = |recipe: ValueId| {
        let problem = problem(plan, cx, recipe)?;
        Some(Blocker::NotScalable(plan[recipe].source, problem))
    };
    plan.all_recipes()
        .into_iter()
        .filter_map(blocker)
        .unique_by(Blocker::insts)
        .collect()
}

fn problem(plan: &Plan, cx: &Context, id: ValueId) -> Option<Unscalable> {
    let recipe = &plan[id];
    // LLVM 22 stops at these for SVE.
    let is_half_extreme = |name| {
        matches!(name, "minimumnum" | "maximumnum") && recipe.ty == Type::Float(FloatKind::Half)
    };
    let is_unrolled = |op: &Op| {
        *op == Op::Binary(BinaryOp::FRem)
            || op.intrinsic().is_some_and(|it| is_half_extreme(it.name))
            || op.intrinsic().is_some_and(|it| {
                it.class == IntrinsicClass::Library || UNROLLED_INTRINSICS.contains(&it.name)
            })
    };
    let types = || {
        recipe
            .operands
            .iter()
            .map(|&operand| &plan[operand].ty)
            .chain([&recipe.ty])
    };
    match (&recipe.kind, recipe.form) {
        (
            Kind::Reduce(ReductionOp::Binary(op))
            | Kind::ReductionResult(ReductionOp::Binary(op))
            | Kind::ReduceInTurn(ReductionOp::Binary(op)),
            _,
        ) => matches!(op, BinaryOp::Mul | BinaryOp::FMul).then_some(Unscalable::Product),
        (_, Form::Single) => None,
        (Kind::Scan(_) | Kind::CarryForward, _) if !recipe.finds_first_lane_off() => {
            Some(Unscalable::Scan)
        }
        (Kind::Update { .. }, _) => Some(Unscalable::LaneByLane),
        (Kind::CompressStore { .. } | Kind::ExpandLoad { .. }, _) => {
            // LLVM 22 compiles these for scalable vectors only with elements of 32 or 64 bits.
            let is_wide = cx.target.covers(Some(32), cx.module, plan.element_type(id));
            match cx.packing(plan, id) {
                Packing::Gather => Some(Unscalable::Scan),
                _ => (!is_wide).then_some(Unscalable::ElementType),
            }
        }
        (_, Form::Replicate) if recipe.accesses_memory() || recipe.is_call() => {
            Some(Unscalable::LaneByLane)
        }
        (Kind::Op(op), _) if is_unrolled(op) => Some(Unscalable::NoInstruction),
        _ if !types().all(|ty| cx.target.holds(ty)) => Some(Unscalable::ElementType),
        (kind, _)
            if kind
                .footprint()
                .is_some_and(|footprint| footprint.fields.len() == 1) =>
        {
            let is_covered =
                cx.target
                    .covers(cx.target.masked_access, cx.module, plan.element_type(id));
            (!is_covered).then_some(Unscalable::ElementType)
        }
        _ => None,
    }
}
