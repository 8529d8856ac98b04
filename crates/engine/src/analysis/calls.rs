//! Which operations are harmless, and which calls have a vector form.

use super::attributes::denies_builtin;
use crate::ir::{
    BinaryOp, FloatKind, Function, Inst, Intrinsic, IntrinsicClass, Module, Op, Type, VARIANTS,
    Value,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// Only tells the optimizer something.
    Hint,
    /// An intrinsic, or a C library function that means the same.
    Intrinsic(&'static Intrinsic),
    /// Its calls do not affect each other or the loop's memory, but it may trap or never return.
    Independent,
}

/// `None` for a call whose effects are unknown, and for any other operation.
pub fn classify_call(module: &Module, caller: &Function, op: &Op) -> Option<CallKind> {
    let Op::Call(call) = op else { return None };
    let callee = call.callee.as_ref()?;
    let has = |attribute| module.call_attribute(op, attribute).is_some();
    match call.intrinsic() {
        Some(intrinsic) if intrinsic.class == IntrinsicClass::Hint => return Some(CallKind::Hint),
        _ if !call.bundles.is_empty()
            || has("convergent")
            || has("noduplicate")
            || has("strictfp") =>
        {
            return None;
        }
        Some(intrinsic) => return Some(CallKind::Intrinsic(intrinsic)),
        None => {}
    }
    let declaration = module.declarations.get(callee)?;
    let memory = module.call_attribute(op, "memory");
    let touches_nothing = has("readnone") || memory == Some("none");
    let writes_nothing = touches_nothing || has("readonly") || memory == Some("read");
    let has_pointer = declaration.parameters.iter().any(|ty| ty.is_ptr());

    // A library function that writes nothing does not set errno either, which is all that sets it apart.
    let same_floats = declaration
        .parameters
        .iter()
        .all(|ty| *ty == declaration.result);
    if let Some(intrinsic) = library_intrinsic(
        callee.as_str(),
        &declaration.result,
        declaration.parameters.len(),
    ) && writes_nothing
        && same_floats
        && !has("nobuiltin")
        && !denies_builtin(module, caller, callee.as_str())
        && !module
            .functions
            .iter()
            .any(|function| function.name == *callee)
    {
        return Some(CallKind::Intrinsic(intrinsic));
    }
    // Whoever declares a vector form vouches that the calls may run side by side.
    let is_independent = (touches_nothing && has("nounwind"))
        || (has(VARIANTS) && (touches_nothing || !has_pointer));
    is_independent.then_some(CallKind::Independent)
}

/// Whether running `op` on any operands does no harm. `second` is its second operand, where that is known.
pub fn may_speculate(
    module: &Module,
    function: &Function,
    op: &Op,
    second: Option<&Value>,
) -> bool {
    match op {
        Op::Binary(BinaryOp::UDiv | BinaryOp::URem) => {
            second.and_then(Value::as_signed).is_some_and(|by| by != 0)
        }
        // The smallest number divided by -1 overflows.
        Op::Binary(BinaryOp::SDiv | BinaryOp::SRem) => second
            .and_then(Value::as_signed)
            .is_some_and(|by| by != 0 && by != -1),
        Op::Binary(_)
        | Op::FNeg
        | Op::Cast(_)
        | Op::ICmp(_)
        | Op::FCmp(_)
        | Op::Select
        | Op::Freeze => true,
        Op::Gep(_) | Op::Phi | Op::ExtractValue(_) | Op::Br => true,
        Op::Call(_) => matches!(
            classify_call(module, function, op),
            Some(CallKind::Hint | CallKind::Intrinsic(_))
        ),
        _ => false,
    }
}

/// Whether it calls a function of C's math library that has a vector form, where it need not set `errno`.
pub fn is_math_function(call: &Inst) -> bool {
    let Op::Call(details) = &call.op else {
        return false;
    };
    let name = details.callee.as_ref().map_or("", |callee| callee.as_str());
    library_intrinsic(name, &call.ty, call.operands.len()).is_some()
}

/// With other types than the library's, it is somebody else's function of that name.
fn library_intrinsic(name: &str, ty: &Type, arity: usize) -> Option<&'static Intrinsic> {
    const UNARY: &str = "sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10 sqrt fabs \
        floor ceil trunc rint nearbyint round roundeven";
    let known = |stem: &str| match (stem, arity) {
        ("fmin", 2) => Intrinsic::named("minnum"),
        ("fmax", 2) => Intrinsic::named("maxnum"),
        ("pow" | "atan2" | "copysign", 2) => Intrinsic::named(stem),
        (_, 1) if UNARY.split(' ').any(|unary| unary == stem) => Intrinsic::named(stem),
        _ => None,
    };
    match ty {
        Type::Float(FloatKind::Float) => known(name.strip_suffix('f')?),
        // On some platforms `long double` is `double`.
        Type::Float(FloatKind::Double) => known(name).or_else(|| known(name.strip_suffix('l')?)),
        Type::Float(kind) if kind.bits() > 64 => known(name.strip_suffix('l')?),
        _ => None,
    }
}
