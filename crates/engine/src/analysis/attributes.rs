//! What the attributes of the function forbid.

use super::{Blocker, ScalarLoop};
use crate::ir::{Function, InstId, Module, Op};

/// These instrument loads, and would report one that the scalar loop never makes.
const SANITIZERS: [&str; 6] = [
    "sanitize_address",
    "sanitize_hwaddress",
    "sanitize_memory",
    "sanitize_memtag",
    "sanitize_thread",
    "sanitize_type",
];

/// Arm's streaming mode, in which Neon's instructions and some of SVE's are illegal.
const STREAMING: [&str; 3] = [
    "aarch64_pstate_sm_enabled",
    "aarch64_pstate_sm_compatible",
    "aarch64_pstate_sm_body",
];

/// What `-mgeneral-regs-only` and `-mno-sse` put among the `target-features`.
const NO_VECTOR_FEATURES: [&str; 3] = ["-sse", "-neon", "-fp-armv8"];

/// Whether the vector loop must read nothing but what the scalar loop reads, even where the memory is there.
pub fn is_sanitized(module: &Module, function: &Function) -> bool {
    SANITIZERS
        .iter()
        .any(|key| module.attribute(&function.attributes, key).is_some())
}

/// Whether a call to `name` may be anybody's function, because `-fno-builtin` or `no_builtin` says so.
pub fn denies_builtin(module: &Module, function: &Function, name: &str) -> bool {
    let has = |key: &str| module.attribute(&function.attributes, key).is_some();
    has("no-builtins") || has(&format!("no-builtin-{name}"))
}

/// Why no loop of this function may be vectorized, or none that is like this one.
pub fn forbidding_attribute(scalar: &ScalarLoop) -> Option<Blocker> {
    let value = |key: &str| scalar.module.attribute(&scalar.function.attributes, key);
    let mut features = value("target-features").unwrap_or_default().split(',');
    let lacks_registers = value("noimplicitfloat").is_some()
        || value("use-soft-float") == Some("true")
        || features.any(|feature| NO_VECTOR_FEATURES.contains(&feature));
    if lacks_registers {
        return Some(Blocker::NoVectorRegisters);
    }
    if value("optnone").is_some() {
        return Some(Blocker::OptimizeNone);
    }
    if STREAMING.iter().any(|key| value(key).is_some()) {
        return Some(Blocker::StreamingMode);
    }
    value("strictfp")?;
    scalar
        .insts()
        .find(|&inst| uses_float_environment(scalar.function, inst))
        .map(Blocker::StrictFloat)
}

/// Moving a number, or changing its sign, neither rounds nor raises anything.
fn uses_float_environment(function: &Function, id: InstId) -> bool {
    let inst = &function[id];
    let computes = matches!(
        inst.op,
        Op::Binary(_) | Op::FCmp(_) | Op::Cast(_) | Op::Call(_)
    );
    let mut types = inst
        .operands
        .iter()
        .map(|operand| function.type_of(operand))
        .chain([&inst.ty]);
    computes && types.any(|ty| ty.is_float())
}
