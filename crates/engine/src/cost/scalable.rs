//! What scalable vectors cannot do. Their length is not known when compiling, so nothing can be done lane by lane.

use itertools::Itertools;

use crate::analysis::{Blocker, ReductionOp};
use crate::ir::{BinaryOp, FloatKind, IntrinsicClass, Op, Type};
use crate::vplan::{Context, Form, Kind, Plan, ValueId};

/// Intrinsics that LLVM's back ends expand lane by lane, though they are no library calls.
const UNROLLED_INTRINSICS: &[&str] = &["smul.fix", "smul.fix.sat", "umul.fix", "umul.fix.sat", "lround", "llround"];

pub fn blockers(plan: &Plan, cx: &Context) -> Vec<Blocker> {
    if !plan.vf.scalable {
        return Vec::new();
    }
    if let Some(least) = cx.target.vscale.map(|vscale| vscale.least_vf).filter(|&least| plan.vf.min < least) {
        return vec![Blocker::new(format!("This target's scalable vectors have at least vscale × {least} lanes."))];
    }
    let blocker = |recipe: ValueId| {
        let (problem, source) = (problem(plan, cx, recipe)?, plan[recipe].source);
        let name = source.map_or("a value of the plan".into(), |source| cx.scalar.name(source).to_string());
        let blocker = Blocker::new(format!("Scalable vectors cannot be used, because {name} {problem}."));
        Some(Blocker { insts: source.into_iter().collect(), ..blocker.remedy("Use a fixed VF.") })
    };
    plan.all_recipes().into_iter().filter_map(blocker).unique_by(|blocker| blocker.insts.clone()).collect()
}

fn problem(plan: &Plan, cx: &Context, id: ValueId) -> Option<&'static str> {
    let recipe = &plan[id];
    // LLVM 22 stops at these for SVE.
    let is_half_extreme =
        |name| matches!(name, "minimumnum" | "maximumnum") && recipe.ty == Type::Float(FloatKind::Half);
    let is_unrolled = |op: &Op| {
        *op == Op::Binary(BinaryOp::FRem)
            || op.intrinsic().is_some_and(|it| is_half_extreme(it.name))
            || op
                .intrinsic()
                .is_some_and(|it| it.class == IntrinsicClass::Library || UNROLLED_INTRINSICS.contains(&it.name))
    };
    let types = || recipe.operands.iter().map(|&operand| &plan[operand].ty).chain([&recipe.ty]);
    match (&recipe.kind, recipe.form) {
        (Kind::Reduce(ReductionOp::Binary(op)) | Kind::ReductionResult(ReductionOp::Binary(op)), _) => {
            matches!(op, BinaryOp::Mul | BinaryOp::FMul).then_some("is a product, which they cannot be reduced to")
        }
        (_, Form::Single) => None,
        (Kind::Op(Op::Load(_) | Op::Store(_) | Op::Call(_)), Form::Replicate) => Some("has to run lane by lane"),
        (Kind::Op(op), _) if is_unrolled(op) => Some("has no vector instruction and no vector function"),
        _ if !types().all(|ty| cx.target.holds(ty)) => Some("has a type that they cannot hold"),
        (Kind::WideLoad { .. } | Kind::WideStore { .. }, _) => {
            let element = types().next().filter(|_| recipe.writes_memory()).unwrap_or(&recipe.ty);
            (!cx.target.covers(cx.target.masked_access, cx.module, element))
                .then_some("has a type that they cannot hold")
        }
        _ => None,
    }
}
