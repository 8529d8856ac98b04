//! Recognizes what clang writes at `-O0`, where each variable lives in memory and no loop has an induction.

use rustc_hash::FxHashSet;

use super::Remedy;
use crate::ir::{Function, Inst, IntrinsicClass, Module, Op, Value};
use crate::preset::ClangPreset;

/// What to run instead, if the function was compiled without optimization.
pub fn unoptimized_hint(module: &Module, function: &Function) -> Option<Remedy> {
    let cause = if module.attribute(&function.attributes, "optnone").is_some() {
        "The function is marked `optnone`, as clang does at -O0."
    } else if counts_in_memory(function) {
        "The function keeps its variables in `alloca` slots, as clang does at -O0."
    } else {
        return None;
    };
    Some(Remedy {
        advice: format!("{cause} Compile it with optimization."),
        command: Some(ClangPreset::AsWritten.command()),
    })
}

/// Whether a stack slot is loaded, stepped and stored again: `i++` before `mem2reg`.
fn counts_in_memory(function: &Function) -> bool {
    let definition = |value: &Value| value.as_inst().map(|inst| &function[inst]);
    let is_counter = |value: &Value, slot: &Value| {
        let step =
            definition(value).filter(|step| matches!(step.op, Op::Binary(_) | Op::Gep(_)))?;
        let load = definition(&step.operands[0])
            .filter(|load| matches!(&load.op, Op::Load(access) if access.is_simple()))?;
        Some(load.address() == Some(slot) && matches!(definition(slot)?.op, Op::Alloca { .. }))
    };
    let stores = function
        .insts
        .values()
        .filter(|inst| matches!(inst.op, Op::Store(_)));
    let steps =
        stores.filter(|store| is_counter(&store.operands[0], &store.operands[1]) == Some(true));
    let mut counters: FxHashSet<_> = steps.map(|store| &store.operands[1]).collect();
    // Optimization, too, leaves a variable in memory if its address is taken.
    for operand in function.insts.values().flat_map(operands_used_as_values) {
        counters.remove(operand);
    }
    !counters.is_empty()
}

/// The operands of which more is asked than what they point to.
fn operands_used_as_values(inst: &Inst) -> &[Value] {
    match &inst.op {
        Op::Load(_) => &[],
        Op::Store(_) => &inst.operands[..1],
        op if op
            .intrinsic()
            .is_some_and(|intrinsic| intrinsic.class == IntrinsicClass::Hint) =>
        {
            &[]
        }
        _ => &inst.operands,
    }
}
