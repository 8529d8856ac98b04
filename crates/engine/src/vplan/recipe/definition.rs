//! What there is to say about a kind of recipe.
//!
//! A definition has no defaults, so a new kind answers every question here. Transforms, the verifier, the printer,
//! the reader of plan files and the cost model ask the definition, and need not know the kind. Only its meaning
//! (`interp/plan`) and its IR (`codegen`) are written elsewhere, so that one can check the other.

use std::ops::Range;

use super::Form;
use crate::vplan::Milestone;

#[derive(Debug)]
pub struct Definition {
    /// What it is called. An IR operation has none here, and goes by its opcode.
    pub word: &'static str,
    /// How it is printed and read. The names in braces are [`Slot`](super::Slot)s.
    pub notation: &'static str,
    /// In the order in which they are stored. One at most has a role that stands for several.
    pub operands: &'static [(Role, Typing)],
    pub result: Typing,
    pub forms: &'static [Form],
    pub position: Position,
    pub effect: Effect,
    pub hazard: Hazard,
    pub limits: Limits,
    pub lanes: LaneUse,
    pub unrolling: Unrolling,
    pub cost: CostClass,
    /// The plans that may have it.
    pub lives: Range<Milestone>,
    /// What its instructions are called in the IR if it has no name. `None` is `mask` or `t`, by its type.
    pub stem: Option<&'static str>,
    pub nature: Nature,
    /// The source notation writes it as a call of this function, unless it has a phrase for the kind.
    pub source_word: &'static str,
}

/// The name of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Accumulator,
    Address,
    Advance,
    Aggregate,
    Base,
    Condition,
    Count,
    Current,
    Group,
    Identity,
    IfFalse,
    IfTrue,
    Index,
    Left,
    Limit,
    Mask,
    Previous,
    Remaining,
    Right,
    Start,
    Step,
    Value,

    // Each of the rest stands for several operands.
    Arguments,
    /// Value, mask, value, mask and so on. If their number is odd, the first value has no mask.
    Arms,
    /// One constant for each successor but the first.
    Cases,
    /// One value for each predecessor.
    Incoming,
    Indices,
    /// One value, or UF values once the plan is unrolled. They are read as one long vector.
    Parts,
    /// One for each lane.
    Scalars,
    /// One value for each field that is no gap.
    Stored,
}

impl Role {
    pub fn is_plural(self) -> bool {
        self as u8 >= Self::Arguments as u8
    }
}

/// The type that one lane of an operand or of a result must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Any,
    Void,
    Bool,
    I32,
    /// [`Plan::index_type`](crate::vplan::Plan::index_type).
    Index,
    Pointer,
    AsResult,
    /// That of the other operands that are typed so.
    Alike,
    /// That of the result, or an integer if the result is a pointer.
    Step,
}

/// Where it stands in its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// With the phis.
    Top,
    /// With the phis of the vector loop's header.
    HeaderTop,
    Body,
    /// Last. It picks one of the block's successors.
    End,
}

/// What it does besides giving a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    ReadsMemory,
    WritesMemory,
    /// Whatever its callee does, which for an intrinsic is nothing.
    Calls,
    /// It decides where control goes, or what the scalar code after the plan starts from.
    Controls,
}

/// Whether it may trap or do other harm in a lane that is off, and so needs its mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    None,
    /// That depends on its divisor or on its callee.
    ByOperands,
    Always,
}

/// What may keep some of its lanes from acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    None,
    Mask,
    /// An explicit vector length too.
    MaskAndLength,
}

/// Which lanes of its operands a lane of its result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneUse {
    /// The same lane, and in each lane in the same way. So if the operands are uniform, the result is.
    Same,
    /// The same lane of the operand for the edge that the lane came over.
    ByEdge,
    /// Its lanes differ even if those of its operands do not.
    ByPosition,
    /// It is one scalar, made from the first lane of each.
    First,
    /// It is one scalar, made from any or all lanes.
    Across,
}

/// What unrolling by UF makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrolling {
    /// A copy for each part, which reads that part. One in single form serves all parts.
    ByForm,
    /// A copy for each part, each of which reads the first part.
    FromFirstPart,
    /// A copy for each part, whose accumulator is the copy before it.
    Accumulating,
    /// A copy for each part, whose previous vector is the current one of the copy before it.
    Shifting,
    /// A copy for each part, whose previous vector is the result of the copy before it.
    Chained,
    /// A copy for each part, whose address is past the elements that the copy before it has touched.
    Packed,
    /// One for all parts, which reads the last.
    OfLastPart,
    /// One for all parts, which gets all as its [`Role::Parts`].
    OfAllParts,
}

/// How `cost/` prices it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostClass {
    Free,
    /// One instruction for each register.
    Simple,
    /// The same as a vector. As a scalar, it is folded into the access that uses it.
    Addressing,
    /// By its IR operation.
    Operation,
    /// One select for each mask.
    Selects,
    /// Two shuffles for each register.
    Shuffles,
    /// One scalar from the lanes, in any order.
    Horizontal,
    /// One scalar from the lanes, one after the other.
    Sequential,
    /// Neighbouring elements of memory, as [`Kind::footprint`](super::Kind::footprint) gives them.
    Consecutive,
    Gather,
    Scatter,
    /// By the sequence of operations that its kind becomes.
    Idiom,
    VectorCall,
    Branch,
    CompareAndBranch,
}

/// What the source notation takes a value for, when it decides which get a line of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// An address, or another way to say the same value.
    Transparent,
    Operation,
    Condition,
    /// It joins conditions and masks, whatever their forms.
    Logic,
    Load,
    /// A load about which there is more to say, such as that it is a gather.
    NotableLoad,
    /// A blend or a select.
    Choice,
    Phi,
    /// Another value that has a line of its own.
    Notable,
    Branch,
    /// A store, or a call that may write.
    Write,
    /// Something else without a result.
    Effect,
}
