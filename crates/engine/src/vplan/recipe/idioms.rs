//! The definitions of the kinds of recipe that LLVM has no counterpart of. In each, lanes act on one another.

use super::Form;
use super::definition::{
    CostClass, Definition, Effect, Hazard, LaneUse, Limits, Nature, Position, Role, Typing,
    Unrolling,
};
use crate::vplan::Milestone;

pub const SCAN: Definition = Definition {
    word: "scan",
    notation: "EMIT {result}{word} ({op}){flags} {operands}",
    operands: &[
        (Role::Previous, Typing::AsResult),
        (Role::Value, Typing::AsResult),
    ],
    result: Typing::Any,
    forms: &[Form::Widen],
    position: Position::Body,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::ByPosition,
    unrolling: Unrolling::Chained,
    cost: CostClass::Idiom,
    lives: Milestone::Vector..Milestone::Ir,
    stem: Some("scan"),
    nature: Nature::Notable,
    source_word: "",
};

pub const CARRY_FORWARD: Definition = Definition {
    word: "carry-forward",
    notation: "EMIT {result}{word}{flags} {operands}",
    operands: &[
        (Role::Previous, Typing::AsResult),
        (Role::Value, Typing::AsResult),
        (Role::Mask, Typing::Bool),
    ],
    source_word: "carry_forward",
    ..SCAN
};

pub const COUNT_ACTIVE: Definition = Definition {
    word: "count-active",
    notation: "EMIT {result}{word}{flags} {operands}",
    operands: &[
        (Role::Accumulator, Typing::AsResult),
        (Role::Step, Typing::Step),
        (Role::Mask, Typing::Bool),
    ],
    forms: &[Form::Single],
    lanes: LaneUse::Across,
    unrolling: Unrolling::Accumulating,
    stem: Some("count"),
    ..SCAN
};

pub const REDUCE_IN_TURN: Definition = Definition {
    word: "reduce-in-turn",
    notation: SCAN.notation,
    operands: &[
        (Role::Accumulator, Typing::AsResult),
        (Role::Arguments, Typing::AsResult),
    ],
    stem: Some("rdx"),
    ..COUNT_ACTIVE
};

pub const SIGNED_DOT: Definition = Definition {
    word: "partial-reduce-sdot",
    notation: "EMIT {result}{word}{flags} {operands}",
    operands: &[
        (Role::Accumulator, Typing::AsResult),
        (Role::Left, Typing::Alike),
        (Role::Right, Typing::Alike),
    ],
    unrolling: Unrolling::ByForm,
    stem: Some("dot"),
    source_word: "add_products",
    ..SCAN
};

pub const UNSIGNED_DOT: Definition = Definition {
    word: "partial-reduce-udot",
    ..SIGNED_DOT
};

pub const EXPAND_LOAD: Definition = Definition {
    word: "expand-load",
    notation: "{class} {result}{word} {address}{limits}",
    operands: &[(Role::Address, Typing::Pointer)],
    result: Typing::Any,
    forms: &[Form::Plain, Form::Widen],
    position: Position::Body,
    effect: Effect::ReadsMemory,
    hazard: Hazard::Always,
    limits: Limits::Mask,
    lanes: LaneUse::ByPosition,
    unrolling: Unrolling::Packed,
    cost: CostClass::Idiom,
    lives: Milestone::Vector..Milestone::Ir,
    stem: Some("expanded"),
    nature: Nature::Notable,
    source_word: "",
};

pub const COMPRESS_STORE: Definition = Definition {
    word: "compress-store",
    notation: "{class} {word} {address}, {value}{limits}",
    operands: &[(Role::Value, Typing::Any), (Role::Address, Typing::Pointer)],
    result: Typing::Void,
    effect: Effect::WritesMemory,
    stem: Some("compressed"),
    nature: Nature::Write,
    ..EXPAND_LOAD
};

pub const UPDATE: Definition = Definition {
    word: "update",
    notation: "{class} {word} ({op}) {address}, {value}{limits}",
    forms: &[Form::Plain, Form::Widen, Form::Replicate, Form::Single],
    lanes: LaneUse::Same,
    unrolling: Unrolling::ByForm,
    stem: Some("update"),
    ..COMPRESS_STORE
};

pub const FIRST_FAULTING_LOAD: Definition = Definition {
    word: "first-faulting-load",
    notation: "WIDEN {result}{word} {address}",
    forms: &[Form::Widen],
    limits: Limits::None,
    unrolling: Unrolling::ByForm,
    stem: None,
    ..EXPAND_LOAD
};

pub const LOADED_LANES: Definition = Definition {
    word: "loaded-lanes",
    notation: "EMIT {result}{word}{flags} {operands}",
    operands: &[(Role::Value, Typing::Any)],
    result: Typing::Bool,
    unrolling: Unrolling::ByForm,
    stem: Some("loaded"),
    nature: Nature::Condition,
    source_word: "was_loaded",
    ..SCAN
};
