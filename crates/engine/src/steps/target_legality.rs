//! What a target cannot do: types that it lacks, and with scalable vectors, anything that goes lane by lane.

use itertools::Itertools;

use crate::analysis::{Blocker, ReductionOp, ScalarLoop, Unscalable};
use crate::ir::{BinaryOp, FloatKind, IntrinsicClass, Op, Type};
use crate::target::Target;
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
    let blockers = against_scalable_vectors(plan, cx);
    if blockers.is_empty() {
        Ok(())
    } else {
        Err(blockers)
    }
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
            Kind::Reduce(ReductionOp::Binary(op)) | Kind::ReductionResult(ReductionOp::Binary(op)),
            _,
        ) => matches!(op, BinaryOp::Mul | BinaryOp::FMul).then_some(Unscalable::Product),
        (_, Form::Single) => None,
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
