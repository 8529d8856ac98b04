//! Rewrites a module into IR that means the same on every target.
//!
//! Each intrinsic of a target becomes a few plain instructions. So its meaning is written once, and the interpreter,
//! the prover and the count of lanes need to know none of them.

mod builder;
mod neon;
mod wasm;
mod x86;

pub use self::builder::picks;

use self::builder::Builder;
use super::candidate::intrinsic_of;
use crate::ir::{BinaryOp, CastOp, ConstantKind, Function, Inst, InstId, Module, Op, Type, Value};

/// How the names of intrinsics start that belong to one target.
const TARGETS: [&str; 8] = [
    "x86",
    "aarch64",
    "arm",
    "wasm",
    "riscv",
    "ppc",
    "s390",
    "loongarch",
];

pub fn make_portable(module: &mut Module) {
    for function in &mut module.functions {
        for block in function.layout.clone() {
            let mut insts = Vec::new();
            for id in std::mem::take(&mut function[block].insts) {
                fill_padding(&mut function[id]);
                insts.extend(expand(function, id).unwrap_or_else(|| vec![id]));
            }
            function[block].insts = insts;
        }
    }
}

/// Whether an instruction still calls an intrinsic of a target.
pub fn is_for_one_target(inst: &Inst) -> bool {
    let target = intrinsic_of(inst).and_then(|name| name.split('.').next());
    target.is_some_and(|target| TARGETS.contains(&target))
}

/// Makes each multiply-add that may be fused a fused one.
pub fn fuse(module: &mut Module) {
    let functions = module.functions.iter_mut();
    for inst in functions.flat_map(|function| function.insts.values_mut()) {
        if intrinsic_of(inst) == Some("fmuladd") {
            inst.op = builder::callee("fma");
        }
    }
}

/// Clang pads a mask to whole bytes with poison before it keeps it as a number. By the Language Reference, that would
/// make the whole number poison.
fn fill_padding(inst: &mut Inst) {
    for operand in &mut inst.operands {
        if let Some(filled) = packed_mask(operand) {
            *operand = filled;
        }
    }
    let is_named = |name: &crate::ir::Name| name.as_str().starts_with("insertvec");
    let pads = inst.op == Op::ShuffleVector
        && *inst.ty.scalar() == Type::BOOL
        && inst.name.as_ref().is_some_and(is_named);
    if let (true, Some(constant)) = (pads, inst.operands.last().and_then(Value::as_const))
        && let ConstantKind::Aggregate(lanes) = &constant.kind
    {
        inst.operands[2] = picks(lanes.iter().map(|it| it.as_unsigned().unwrap_or(0) as u32));
    }
}

/// The number that a constant mask is kept as, with 0 for its padding.
fn packed_mask(value: &Value) -> Option<Value> {
    let constant = value.as_const().filter(|it| it.ty.is_int())?;
    let ConstantKind::Expr(Op::Cast(CastOp::Bitcast), _, operands) = &constant.kind else {
        return None;
    };
    let mask = operands
        .first()?
        .as_const()
        .filter(|it| *it.ty.scalar() == Type::BOOL)?;
    let ConstantKind::Aggregate(lanes) = &mask.kind else {
        return None;
    };
    let bit = |lane: &Value| lane.as_unsigned().unwrap_or(0) as i128;
    let bits = lanes
        .iter()
        .rev()
        .fold(0, |bits, lane| bits << 1 | bit(lane));
    Some(Value::int(&constant.ty, bits))
}

/// The instructions that stand for a call. If it has a result, the last of them has the call's id.
fn expand(function: &mut Function, id: InstId) -> Option<Vec<InstId>> {
    let name = intrinsic_of(&function[id])?.to_owned();
    let call = function[id].clone();
    let words: Vec<_> = name.split('.').collect();
    let mut builder = Builder::new(function, &call);
    let arguments = call.operands.as_slice();
    let result = match words.as_slice() {
        ["x86", _, "mask", words @ ..] | ["x86", _, words @ ..] => {
            x86::expand(&mut builder, words, &call.ty, arguments)
        }
        ["aarch64", "neon", name] => neon::expand(&mut builder, name, &call.ty, arguments),
        ["wasm", words @ ..] => wasm::expand(&mut builder, words, arguments),
        ["masked", name] => packed_access(&mut builder, name, arguments),
        _ => None,
    }?;
    let mut insts = builder.finish();
    if call.ty != Type::Void {
        function[id].op = Op::Cast(CastOp::Bitcast);
        function[id].operands = [result].into_iter().collect();
        insts.push(id);
    }
    Some(insts)
}

/// A load or a store in which the lanes that are on lie side by side in memory.
fn packed_access(b: &mut Builder, name: &str, arguments: &[Value]) -> Option<Value> {
    let (data, start, mask) = match (name, arguments) {
        ("expandload", [start, mask, data]) | ("compressstore", [data, start, mask]) => {
            (data, start, mask)
        }
        _ => return None,
    };
    let ty = b.ty(data);
    let count = ty.lanes().filter(|lanes| !lanes.scalable)?.min;
    let ones = b.resize(CastOp::ZExt, mask, 64);
    let zeros = b.like(&ones, 0);
    let mut before = zeros.clone();
    for distance in 1..count {
        let earlier = (0..count).map(|lane| lane.checked_sub(distance).unwrap_or(count));
        let moved = b.shuffle(&ones, &zeros, earlier);
        before = b.binary(BinaryOp::Add, &before, &moved);
    }
    let addresses = b.addresses(ty.scalar(), start, &before);
    Some(match name {
        "expandload" => b.call("masked.gather", &ty, [&addresses, mask, data]),
        _ => b.call("masked.scatter", &Type::Void, [data, &addresses, mask]),
    })
}
