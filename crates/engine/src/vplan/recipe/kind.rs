//! The kinds of recipe, and the definition of each.

use std::rc::Rc;

use super::definition::{
    CostClass, Definition, Effect, Hazard, LaneUse, Limits, Nature, Position, Role, Typing,
    Unrolling,
};
use super::idioms;
use super::operation::define_operation;
use super::phi::define_phi;
use super::{Footprint, Form, LiveIn, Parameter, PhiRole, Variant};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::ir::{Access, Op, Type};
use crate::vplan::{BlockId, Few, Milestone};

/// The comment on a variant says what it computes, from the operands that its definition names. A *lane* counts
/// within one value; an *index* counts through all parts, and is `part × VF + lane`.
///
/// The reader of plan files tries each kind that [`strum::IntoEnumIterator`] gives, and makes the others itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Kind {
    #[strum(disabled)]
    LiveIn(LiveIn),
    /// An IR operation. A widened load or store is a gather or a scatter. `CondBr` and `Switch` pick among the
    /// block's successors. A block with one successor has no terminator.
    #[strum(disabled)]
    Op(Op),
    /// The value for the edge that was taken. `incoming` lists each predecessor once.
    #[strum(disabled)]
    Phi {
        role: PhiRole,
        incoming: Few<BlockId>,
    },
    /// Each lane takes the last value whose mask is on. A first value without a mask fills the other lanes; if there
    /// is none, they are poison.
    Blend,
    Not,
    /// `select mask, condition, false`, so poison in the condition does no harm where the mask is off.
    LogicalAnd,
    /// The value where the mask is on, else poison. An operation acts only on the lanes that are on in all such
    /// operands of it.
    ApplyMask,
    /// An expression whose leaves are IR values.
    #[strum(disabled)]
    Expand(Expr),
    /// A header phi. First `start + index × step`; after each vector iteration, further by `advance × step`. Like a
    /// phi's backedge value, `advance` may be defined later in the loop.
    Induction(Stepping),
    /// `base + index × step`, from the first lane of each.
    Steps(Stepping),
    /// `start + count × step`. The unsigned count is converted to the type of the step.
    DerivedIv(Stepping),
    /// From the first lane's address, where this part's vector starts in memory if each lane is `stride` elements
    /// further. With a stride of -1 that is the address of its last lane.
    VectorPointer {
        element: Type,
        stride: i64,
    },
    /// Consecutive elements, which go to the lanes from the last to the first if `reversed`.
    WideLoad {
        access: Access,
        reversed: bool,
    },
    WideStore {
        access: Access,
        reversed: bool,
    },
    /// Each lane reads a record of `fields.len()` consecutive elements of the recipe's type. Only [`Kind::Member`]
    /// uses the result. Gaps are `false`, and are read too unless `mask_gaps`.
    InterleaveLoad {
        access: Access,
        fields: Rc<[bool]>,
        mask_gaps: bool,
    },
    /// This field of each lane's record.
    Member(u32),
    /// Each lane writes a record. Gaps are never written.
    InterleaveStore {
        access: Access,
        fields: Rc<[bool]>,
    },
    /// A vector function, which on each lane means what the scalar `call` does.
    #[strum(disabled)]
    VariantCall {
        call: Op,
        variant: Rc<Variant>,
    },
    /// `start` at index 0, and `identity` elsewhere.
    ReductionStart,
    /// Folds the lanes into the scalar accumulator, first lane first.
    Reduce(ReductionOp),
    /// Folds the lanes, in any order.
    ReductionResult(ReductionOp),
    /// The last lane of `previous`, then all but the last lane of `current`.
    Splice,
    /// Each lane folds the last lane of `previous` with the lanes of `value` up to its own, first lane first.
    Scan(ReductionOp),
    /// The value in the nearest lane that is on, of its own and those before it. If none is, the last of `previous`.
    CarryForward,
    /// `accumulator`, moved on by `step` for each lane that is on.
    CountActive,
    /// The lanes that are on write consecutive elements, with no gaps for the others.
    CompressStore {
        access: Access,
    },
    /// The lanes that are on read consecutive elements, with no gaps for the others.
    ExpandLoad {
        access: Access,
    },
    /// Consecutive elements, as far as the target cares to read them. Only the first may fault. The other lanes are
    /// poison.
    FirstFaultingLoad {
        access: Access,
    },
    /// The lanes that a first-faulting load has read.
    LoadedLanes,
    /// Each lane in turn folds its value into the element at its address, so lanes may share an element.
    Update {
        access: Access,
        op: ReductionOp,
    },
    /// Folds the first lane of each argument into the scalar accumulator, then the second of each, and so on.
    ReduceInTurn(ReductionOp),
    /// Multiplies narrow factors lane by lane. The first lanes of the accumulator each take in as many neighbouring
    /// products as they are wider than a factor, and the others stay as they are.
    SignedDot,
    /// The same for factors without a sign.
    UnsignedDot,
    /// Whether `base + index <u limit`, without wrapping.
    ActiveLaneMask,
    /// How many lanes this iteration runs, as `llvm.experimental.get.vector.length` picks it.
    ExplicitVectorLength,
    /// Whether any lane is on.
    AnyOf,
    /// The index of the first lane that is on. One must be.
    FirstActiveLane,
    /// The index of the last lane that is on, in a mask that is on up to some lane and off after it.
    LastActiveLane,
    ExtractLast,
    ExtractLane,
    /// This lane of the value.
    Lane(u32),
    BuildVector,
    /// To the first successor if the count has reached the limit.
    BranchOnCount,
    /// In a replicate region, to the first successor if the current lane is on.
    BranchOnMask,
}

const LIVE_IN: Definition = Definition {
    word: "live-in",
    notation: "",
    operands: &[],
    result: Typing::Any,
    forms: &[Form::Single],
    position: Position::Body,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::First,
    unrolling: Unrolling::ByForm,
    cost: CostClass::Free,
    lives: Milestone::Copied..Milestone::Ir,
    stem: None,
    nature: Nature::Notable,
    source_word: "",
};

const INDUCTION: Definition = Definition {
    word: "WIDEN-INDUCTION",
    notation: "{result}{word}{flags} {operands}",
    operands: &[
        (Role::Start, Typing::AsResult),
        (Role::Step, Typing::Step),
        (Role::Advance, Typing::Index),
    ],
    result: Typing::Any,
    forms: &[Form::Widen],
    position: Position::HeaderTop,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::ByPosition,
    unrolling: Unrolling::ByForm,
    cost: CostClass::Simple,
    lives: Milestone::Vector..Milestone::Concrete,
    stem: None,
    nature: Nature::Notable,
    source_word: "",
};

const STEPS: Definition = Definition {
    word: "SCALAR-STEPS",
    notation: "{result}{word}{flags} {base}, {step}{part}",
    operands: &[(Role::Base, Typing::AsResult), (Role::Step, Typing::Step)],
    result: Typing::Any,
    forms: &[Form::Single, Form::Replicate, Form::Widen],
    position: Position::Body,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::ByPosition,
    unrolling: Unrolling::ByForm,
    cost: CostClass::Addressing,
    lives: Milestone::Vector..Milestone::Ir,
    stem: Some("steps"),
    nature: Nature::Operation,
    source_word: "",
};

const VECTOR_POINTER: Definition = Definition {
    word: "vector-pointer",
    notation: "{result}{word}{flags} {address}{part}",
    operands: &[(Role::Address, Typing::AsResult)],
    result: Typing::Pointer,
    forms: &[Form::Single],
    position: Position::Body,
    effect: Effect::None,
    hazard: Hazard::None,
    limits: Limits::None,
    lanes: LaneUse::First,
    unrolling: Unrolling::FromFirstPart,
    cost: CostClass::Addressing,
    lives: Milestone::Vector..Milestone::Ir,
    stem: Some("vec.ptr"),
    nature: Nature::Transparent,
    source_word: "",
};

impl Kind {
    #[inline]
    pub fn definition(&self, form: Form) -> &'static Definition {
        match self {
            Self::LiveIn(_) => &LIVE_IN,
            Self::Op(op) => define_operation(op, form),
            Self::Phi { role, .. } => define_phi(*role),
            Self::Blend => &Definition {
                word: "BLEND",
                notation: "{word} {result}{arms}",
                operands: &[(Role::Arms, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Widen, Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Same,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Selects,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("blend"),
                nature: Nature::Choice,
                source_word: "",
            },
            Self::Not => &Definition {
                word: "not",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Mask, Typing::Bool)],
                result: Typing::Bool,
                forms: &[Form::Widen, Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Same,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::Vector..Milestone::Ir,
                stem: None,
                nature: Nature::Logic,
                source_word: "",
            },
            Self::LogicalAnd => &Definition {
                word: "logical-and",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Mask, Typing::Bool), (Role::Condition, Typing::Bool)],
                result: Typing::Bool,
                forms: &[Form::Widen, Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Same,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::Vector..Milestone::Ir,
                stem: None,
                nature: Nature::Logic,
                source_word: "",
            },
            Self::ApplyMask => &Definition {
                word: "applymask",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Value, Typing::AsResult), (Role::Mask, Typing::Bool)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::MasksWritten..Milestone::NoApplyMask,
                stem: None,
                nature: Nature::Notable,
                source_word: "applymask",
            },
            Self::Expand(_) => &Definition {
                word: "EXPAND SCEV",
                notation: "EMIT {result}{word} {expression}",
                operands: &[],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::First,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("pre"),
                nature: Nature::Operation,
                source_word: "",
            },
            Self::Induction(Stepping::Pointer) => &Definition {
                word: "WIDEN-POINTER-INDUCTION",
                notation: "EMIT {result}{word}{flags} {operands}",
                ..INDUCTION
            },
            Self::Induction(_) => &INDUCTION,
            Self::Steps(_) if form == Form::Widen => &Definition {
                notation: "EMIT {result}WIDEN-CANONICAL-INDUCTION{flags} {operands}",
                ..STEPS
            },
            Self::Steps(_) => &STEPS,
            Self::DerivedIv(_) => &Definition {
                word: "DERIVED-IV",
                notation: "{result}{word} {start} + {count} * {step}",
                operands: &[
                    (Role::Start, Typing::AsResult),
                    (Role::Count, Typing::Index),
                    (Role::Step, Typing::Step),
                ],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::First,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("ind"),
                nature: Nature::Operation,
                source_word: "",
            },
            Self::VectorPointer { stride: ..0, .. } => &Definition {
                word: "vector-end-pointer",
                ..VECTOR_POINTER
            },
            Self::VectorPointer { .. } => &VECTOR_POINTER,
            Self::WideLoad { .. } => &Definition {
                word: "load",
                notation: "WIDEN {result}{word} {address}{limits}{reverse}",
                operands: &[(Role::Address, Typing::Pointer)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::ReadsMemory,
                hazard: Hazard::Always,
                limits: Limits::MaskAndLength,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Consecutive,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: None,
                nature: Nature::Load,
                source_word: "",
            },
            Self::WideStore { .. } => &Definition {
                word: "store",
                notation: "WIDEN {word} {address}, {value}{limits}{reverse}",
                operands: &[(Role::Value, Typing::Any), (Role::Address, Typing::Pointer)],
                result: Typing::Void,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::WritesMemory,
                hazard: Hazard::Always,
                limits: Limits::MaskAndLength,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Consecutive,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: None,
                nature: Nature::Write,
                source_word: "",
            },
            Self::InterleaveLoad { .. } => &Definition {
                word: "INTERLEAVE-GROUP",
                notation: "{word} with factor {factor} at {source}, {address}{limits}",
                operands: &[(Role::Address, Typing::Pointer)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::ReadsMemory,
                hazard: Hazard::Always,
                limits: Limits::Mask,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Consecutive,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: Some("group"),
                nature: Nature::Notable,
                source_word: "",
            },
            Self::Member(_) => &Definition {
                word: "load",
                notation: "  {result}{word} from index {field}",
                operands: &[(Role::Group, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Shuffles,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: None,
                nature: Nature::Notable,
                source_word: "",
            },
            Self::InterleaveStore { .. } => &Definition {
                word: "INTERLEAVE-GROUP",
                notation: "{word} with factor {factor} at <badref>, {address}{limits}",
                operands: &[
                    (Role::Stored, Typing::Alike),
                    (Role::Address, Typing::Pointer),
                ],
                result: Typing::Void,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::WritesMemory,
                hazard: Hazard::Always,
                limits: Limits::Mask,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Consecutive,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: Some("group"),
                nature: Nature::Write,
                source_word: "",
            },
            Self::VariantCall { .. } => &Definition {
                word: "call",
                notation: "WIDEN-CALL {result}{word}{flags} {callee}({operands}) (using library function: {variant})",
                operands: &[(Role::Arguments, Typing::Any)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::Calls,
                hazard: Hazard::Always,
                limits: Limits::Mask,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::VectorCall,
                lives: Milestone::Recipes..Milestone::Ir,
                stem: None,
                nature: Nature::Notable,
                source_word: "",
            },
            Self::ReductionStart => &Definition {
                word: "reduction-start-vector",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[
                    (Role::Start, Typing::AsResult),
                    (Role::Identity, Typing::AsResult),
                ],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("rdx"),
                nature: Nature::Notable,
                source_word: "",
            },
            Self::Reduce(_) => &Definition {
                word: "REDUCE",
                notation: "{word} {result}{accumulator} +{flags} {reduction} ({value})",
                operands: &[
                    (Role::Accumulator, Typing::AsResult),
                    (Role::Value, Typing::AsResult),
                ],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::Accumulating,
                cost: CostClass::Sequential,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("rdx"),
                nature: Nature::Notable,
                source_word: "",
            },
            Self::ReductionResult(_) => &Definition {
                word: "compute-reduction-result",
                notation: "EMIT {result}{word} ({op}){flags} {operands}",
                operands: &[(Role::Parts, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfAllParts,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("rdx"),
                nature: Nature::Notable,
                source_word: "",
            },
            Self::Splice => &Definition {
                word: "first-order splice",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[
                    (Role::Previous, Typing::AsResult),
                    (Role::Current, Typing::AsResult),
                ],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::Shifting,
                cost: CostClass::Shuffles,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("recur"),
                nature: Nature::Notable,
                source_word: "shift_in",
            },
            Self::Scan(_) => &idioms::SCAN,
            Self::CarryForward => &idioms::CARRY_FORWARD,
            Self::CountActive => &idioms::COUNT_ACTIVE,
            Self::CompressStore { .. } => &idioms::COMPRESS_STORE,
            Self::ExpandLoad { .. } => &idioms::EXPAND_LOAD,
            Self::FirstFaultingLoad { .. } => &idioms::FIRST_FAULTING_LOAD,
            Self::LoadedLanes => &idioms::LOADED_LANES,
            Self::Update { .. } => &idioms::UPDATE,
            Self::ReduceInTurn(_) => &idioms::REDUCE_IN_TURN,
            Self::SignedDot => &idioms::SIGNED_DOT,
            Self::UnsignedDot => &idioms::UNSIGNED_DOT,
            Self::ActiveLaneMask => &Definition {
                word: "active lane mask",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Base, Typing::Index), (Role::Limit, Typing::Index)],
                result: Typing::Bool,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::TailControl..Milestone::Ir,
                stem: None,
                nature: Nature::Condition,
                source_word: "",
            },
            Self::ExplicitVectorLength => &Definition {
                word: "EXPLICIT-VECTOR-LENGTH",
                notation: "EMIT-SCALAR {result}{word}{flags} {operands}",
                operands: &[(Role::Remaining, Typing::Index)],
                result: Typing::I32,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::First,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::TailControl..Milestone::Ir,
                stem: None,
                nature: Nature::Notable,
                source_word: "vector_length",
            },
            Self::AnyOf => &Definition {
                word: "any-of",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Parts, Typing::Bool)],
                result: Typing::Bool,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfAllParts,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: None,
                nature: Nature::Logic,
                source_word: "any",
            },
            Self::FirstActiveLane => &Definition {
                word: "first-active-lane",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Parts, Typing::Bool)],
                result: Typing::Index,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfAllParts,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("lane"),
                nature: Nature::Operation,
                source_word: "first_lane_on",
            },
            Self::LastActiveLane => &Definition {
                word: "last-active-lane",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Parts, Typing::Bool)],
                result: Typing::Index,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfAllParts,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("lane"),
                nature: Nature::Operation,
                source_word: "last_lane_on",
            },
            Self::ExtractLast => &Definition {
                word: "extract-last-element",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Value, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfLastPart,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("lane"),
                nature: Nature::Operation,
                source_word: "last_lane",
            },
            Self::ExtractLane => &Definition {
                word: "extract-lane",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[
                    (Role::Index, Typing::Index),
                    (Role::Parts, Typing::AsResult),
                ],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::OfAllParts,
                cost: CostClass::Horizontal,
                lives: Milestone::Vector..Milestone::Ir,
                stem: Some("lane"),
                nature: Nature::Operation,
                source_word: "pick_lane",
            },
            Self::Lane(_) => &Definition {
                word: "extractelement",
                notation: "EMIT {result}{word}{flags} {value}, ir<{lane}>",
                operands: &[(Role::Value, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Single],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::Across,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Horizontal,
                lives: Milestone::LanesUnrolled..Milestone::Ir,
                stem: Some("lane"),
                nature: Nature::Transparent,
                source_word: "",
            },
            Self::BuildVector => &Definition {
                word: "buildvector",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Scalars, Typing::AsResult)],
                result: Typing::Any,
                forms: &[Form::Widen],
                position: Position::Body,
                effect: Effect::None,
                hazard: Hazard::None,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Simple,
                lives: Milestone::LanesUnrolled..Milestone::Ir,
                stem: None,
                nature: Nature::Notable,
                source_word: "",
            },
            Self::BranchOnCount => &Definition {
                word: "branch-on-count",
                notation: "EMIT {result}{word}{flags} {operands}",
                operands: &[(Role::Count, Typing::Index), (Role::Limit, Typing::Index)],
                result: Typing::Void,
                forms: &[Form::Single],
                position: Position::End,
                effect: Effect::Controls,
                hazard: Hazard::Always,
                limits: Limits::None,
                lanes: LaneUse::First,
                unrolling: Unrolling::ByForm,
                cost: CostClass::CompareAndBranch,
                lives: Milestone::Vector..Milestone::Ir,
                stem: None,
                nature: Nature::Branch,
                source_word: "",
            },
            Self::BranchOnMask => &Definition {
                word: "BRANCH-ON-MASK",
                notation: "{word}{flags} {operands}",
                operands: &[(Role::Mask, Typing::Bool)],
                result: Typing::Void,
                forms: &[Form::Replicate],
                position: Position::End,
                effect: Effect::Controls,
                hazard: Hazard::Always,
                limits: Limits::None,
                lanes: LaneUse::ByPosition,
                unrolling: Unrolling::ByForm,
                cost: CostClass::Branch,
                lives: Milestone::Guarded..Milestone::LanesUnrolled,
                stem: None,
                nature: Nature::Branch,
                source_word: "",
            },
        }
    }

    /// What it holds besides its operands, by the names that its notation and a plan file use.
    pub fn parameters(&mut self) -> Vec<(&'static str, Parameter<'_>)> {
        match self {
            Self::Op(Op::Gep(element)) => vec![("element", Parameter::Element(element))],
            Self::Op(Op::Load(access) | Op::Store(access)) => {
                vec![("align", Parameter::Alignment(access))]
            }
            Self::Op(Op::ExtractValue(path)) => vec![("path", Parameter::Path(path))],
            Self::Induction(stepping) | Self::Steps(stepping) | Self::DerivedIv(stepping) => {
                vec![("stepping", Parameter::Stepping(stepping))]
            }
            Self::VectorPointer { element, stride } => {
                vec![
                    ("element", Parameter::Element(element)),
                    ("stride", Parameter::Stride(stride)),
                ]
            }
            Self::WideLoad { access, reversed } | Self::WideStore { access, reversed } => {
                vec![
                    ("align", Parameter::Alignment(access)),
                    ("reverse", Parameter::Switch(reversed)),
                ]
            }
            Self::InterleaveLoad {
                access,
                fields,
                mask_gaps,
            } => vec![
                ("align", Parameter::Alignment(access)),
                ("fields", Parameter::Fields(fields)),
                ("masks-gaps", Parameter::Switch(mask_gaps)),
            ],
            Self::InterleaveStore { access, fields } => {
                vec![
                    ("align", Parameter::Alignment(access)),
                    ("fields", Parameter::Fields(fields)),
                ]
            }
            Self::Member(field) => vec![("field", Parameter::Number(field))],
            Self::Reduce(op)
            | Self::ReductionResult(op)
            | Self::Scan(op)
            | Self::ReduceInTurn(op) => vec![("op", Parameter::Reduction(op))],
            Self::CompressStore { access }
            | Self::ExpandLoad { access }
            | Self::FirstFaultingLoad { access } => {
                vec![("align", Parameter::Alignment(access))]
            }
            Self::Update { access, op } => vec![
                ("align", Parameter::Alignment(access)),
                ("op", Parameter::Reduction(op)),
            ],
            Self::Lane(lane) => vec![("lane", Parameter::Number(lane))],
            Self::LiveIn(_)
            | Self::Op(_)
            | Self::Phi { .. }
            | Self::Expand(_)
            | Self::VariantCall { .. }
            | Self::Blend
            | Self::Not
            | Self::LogicalAnd
            | Self::ApplyMask
            | Self::ReductionStart
            | Self::Splice
            | Self::CarryForward
            | Self::SignedDot
            | Self::UnsignedDot
            | Self::CountActive
            | Self::LoadedLanes
            | Self::ActiveLaneMask
            | Self::ExplicitVectorLength
            | Self::AnyOf
            | Self::FirstActiveLane
            | Self::LastActiveLane
            | Self::ExtractLast
            | Self::ExtractLane
            | Self::BuildVector
            | Self::BranchOnCount
            | Self::BranchOnMask => Vec::new(),
        }
    }

    /// Which memory it touches, if its class of cost is [`CostClass::Consecutive`].
    pub fn footprint(&self) -> Option<Footprint<'_>> {
        let (access, reversed, fields, skips_gaps) = match self {
            Self::WideLoad { access, reversed } | Self::WideStore { access, reversed } => {
                (access, *reversed, &[true][..], false)
            }
            Self::InterleaveLoad {
                access,
                fields,
                mask_gaps,
            } => (access, false, &**fields, *mask_gaps),
            Self::InterleaveStore { access, fields } => {
                (access, false, &**fields, fields.contains(&false))
            }
            _ => return None,
        };
        Some(Footprint {
            access,
            reversed,
            fields,
            skips_gaps,
        })
    }
}
