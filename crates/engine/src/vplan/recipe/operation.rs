//! The definitions of the IR's operations, as recipes.

use super::Form;
use super::definition::{
    CostClass, Definition, Effect, Hazard, LaneUse, Limits, Nature, Position, Role, Typing,
    Unrolling,
};
use crate::ir::Op;
use crate::vplan::Milestone;

/// An operation that computes each lane from the same lane of its operands, and does nothing else.
const PURE: Definition = Definition {
    word: "",
    notation: "{class} {result}{word}{flags} {operands}",
    operands: &[(Role::Value, Typing::AsResult)],
    result: Typing::Any,
    forms: &[Form::Plain, Form::Widen, Form::Single, Form::Replicate],
    position: Position::Body,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::Mask,
    lanes: LaneUse::Same,
    unrolling: Unrolling::ByForm,
    cost: CostClass::Operation,
    lives: Milestone::Copied..Milestone::Ir,
    stem: None,
    nature: Nature::Operation,
    source_word: "",
};

const BINARY: Definition = Definition {
    operands: &[
        (Role::Left, Typing::AsResult),
        (Role::Right, Typing::AsResult),
    ],
    ..PURE
};

const LOAD: Definition = Definition {
    operands: &[(Role::Address, Typing::Pointer)],
    effect: Effect::ReadsMemory,
    hazard: Hazard::Always,
    ..PURE
};

const STORE: Definition = Definition {
    operands: &[(Role::Value, Typing::Any), (Role::Address, Typing::Pointer)],
    result: Typing::Void,
    effect: Effect::WritesMemory,
    hazard: Hazard::Always,
    ..PURE
};

const BRANCH: Definition = Definition {
    operands: &[(Role::Condition, Typing::Bool)],
    result: Typing::Void,
    forms: &[Form::Plain, Form::Single],
    position: Position::End,
    effect: Effect::Controls,
    hazard: Hazard::Always,
    limits: Limits::None,
    ..PURE
};

#[inline]
pub fn define_operation(op: &Op, form: Form) -> &'static Definition {
    match op {
        Op::Binary(op) if op.is_int_division() => &Definition {
            hazard: Hazard::ByOperands,
            ..BINARY
        },
        Op::Binary(_) => &BINARY,
        Op::FNeg | Op::Freeze => &PURE,
        Op::Cast(_) => &Definition {
            notation: "{class} {result}{word}{flags} {operands} to {type}",
            operands: &[(Role::Value, Typing::Any)],
            ..PURE
        },
        Op::ICmp(_) | Op::FCmp(_) => &Definition {
            notation: "{class} {result}{word}{flags} {predicate} {operands}",
            operands: &[(Role::Left, Typing::Alike), (Role::Right, Typing::Alike)],
            result: Typing::Bool,
            ..PURE
        },
        Op::Select => &Definition {
            operands: &[
                (Role::Condition, Typing::Bool),
                (Role::IfTrue, Typing::AsResult),
                (Role::IfFalse, Typing::AsResult),
            ],
            ..PURE
        },
        Op::Gep(_) => &Definition {
            operands: &[(Role::Base, Typing::AsResult), (Role::Indices, Typing::Any)],
            result: Typing::Pointer,
            ..PURE
        },
        Op::ExtractValue(_) => &Definition {
            notation: "{class} {result}{word}{flags} {aggregate}{limits}{path}",
            operands: &[(Role::Aggregate, Typing::Any)],
            ..PURE
        },
        Op::Load(_) if form == Form::Widen => &Definition {
            notation: "WIDEN {result}{word} {address}{limits}",
            limits: Limits::MaskAndLength,
            cost: CostClass::Gather,
            ..LOAD
        },
        Op::Load(_) => &LOAD,
        Op::Store(_) if form == Form::Widen => &Definition {
            notation: "WIDEN {word} {address}, {value}{limits}",
            limits: Limits::MaskAndLength,
            cost: CostClass::Scatter,
            ..STORE
        },
        Op::Store(_) => &STORE,
        Op::Call(_) => &Definition {
            notation: "{class} {result}{word}{flags} {callee}({operands})",
            operands: &[(Role::Arguments, Typing::Any)],
            effect: Effect::Calls,
            hazard: Hazard::ByOperands,
            ..PURE
        },
        Op::CondBr => &Definition {
            word: "branch-on-cond",
            ..BRANCH
        },
        Op::Switch => &Definition {
            operands: &[
                (Role::Condition, Typing::Alike),
                (Role::Cases, Typing::Alike),
            ],
            ..BRANCH
        },
        // A plan has phis and jumps of its own, and a loop with any of the others is declined.
        Op::Phi
        | Op::Br
        | Op::ExtractElement
        | Op::InsertElement
        | Op::ShuffleVector
        | Op::InsertValue(_)
        | Op::Alloca { .. }
        | Op::Ret
        | Op::Unreachable
        | Op::Opaque(_) => &Definition {
            forms: &[],
            hazard: Hazard::Always,
            ..PURE
        },
    }
}
