//! The reasons why a loop is not vectorized. They hold no prose: `wording` says them.

use crate::ir::{BlockId, InstId, Type};

/// One reason why a loop is not vectorized.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Blocker {
    // What the function or the loop's metadata forbids.
    AlreadyVectorized,
    TurnedOff,
    Unoptimized,
    OptimizeNone,
    NoVectorRegisters,
    StreamingMode,
    StrictFloat(InstId),

    // The loop's shape. Each has the branch that is at fault.
    NotALoop {
        header: BlockId,
        branch: InstId,
    },
    NestTooDeep(InstId),
    /// A terminator such as `indirectbr`, in the loop or on the way into it.
    FixedEdges {
        branch: InstId,
        is_inside: bool,
    },
    Irreducible(InstId),
    InnerLoopJumpsOut(InstId),
    OuterLoopLeavesEarly(InstId),
    InnerLoopNeverEnds,

    // Single instructions.
    UnknownCall(InstId),
    IndirectCall(InstId),
    VolatileOrAtomic(InstId),
    NoVectorForm(InstId),
    NoVectorType(InstId, Type),
    /// A value that no phi can hand on is used after the loop.
    TokenUsedAfterLoop(InstId),

    // The number of iterations. A list has the condition and the branch of each exit.
    NoExit(InstId),
    NoCounter(Vec<InstId>),
    CounterMayWrap(Vec<InstId>),
    /// The loop ends on what this load reads, and the target has no first-faulting load.
    OpenEnd(InstId),
    /// The VF or the UF does not suit this first-faulting load.
    FirstFaultingShape(InstId),
    /// The count is known under a condition that no input was found to meet.
    HopelessCount {
        exit: InstId,
        condition: String,
    },
    /// Lanes after the one that leaves early would run `inst`.
    UnsafePastExit {
        inst: InstId,
        exit: BlockId,
        branch: InstId,
        risk: Risk,
    },

    // Values that go from one iteration to the next.
    FloatInduction(InstId),
    /// `user` needs the value that `phi` has in every iteration, not only the last.
    PartialResultUsed {
        phi: InstId,
        user: InstId,
        idiom: Idiom,
    },
    /// `inst` keeps `phi` from being a reduction.
    NoReduction {
        phi: InstId,
        inst: InstId,
        flaw: Flaw,
    },
    RecurrenceTooLate(InstId),
    /// `ok = ok && x[i] < limit;`
    ShortCircuit(InstId),
    OuterRecurrence(InstId),
    /// The scalar loop could not start again after a signalling NaN, because of `obstacle`.
    SignallingNan {
        phi: InstId,
        obstacle: InstId,
    },

    // Memory. The source of a dependence is the access of the earlier iteration.
    NextIteration {
        source: InstId,
        sink: InstId,
        link: Link,
    },
    UnknownDistance {
        source: InstId,
        sink: InstId,
        why: Uncheckable,
        is_one_array: bool,
    },
    /// An element whose place the loop computes is read and written back.
    Histogram {
        load: InstId,
        store: InstId,
    },
    HopelessCheck {
        accesses: Vec<InstId>,
        condition: String,
    },
    OuterOverlap {
        store: InstId,
        other: InstId,
        is_one_array: bool,
    },
    OuterDependence {
        source: InstId,
        sink: InstId,
        distance: u64,
    },
    /// Pointers or limits are loaded in every iteration. It stands for the blockers that follow from that.
    Reloaded(Reloads),

    // The target.
    NoDataLayout {
        triple: String,
    },
    ForeignDataLayout {
        target: &'static str,
    },
    MissingType {
        inst: InstId,
        ty: Type,
        target: &'static str,
    },
    TooFewScalableLanes {
        least: u32,
    },
    NotScalable(Option<InstId>, Unscalable),

    // The choice of a plan, and the engine's own limits.
    TooShort,
    /// With the cost model's account.
    NotProfitable(String),
    TooLarge {
        what: Counted,
        count: usize,
        limit: usize,
    },
    TooManyPairs {
        what: Pairs,
        limit: usize,
        store: Option<InstId>,
    },
    /// A step broke a rule of the verifier.
    Bug(String),
}

/// What an instruction might do in a lane that is past the end of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    ReadsPastEnd,
    /// The same, where a first-faulting load would do.
    NeedsFirstFaulting,
    UpsetsSanitizer,
    Acts,
}

/// What a loop is doing with a value that it carries and also uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idiom {
    /// `if (c[i]) out[k++] = x[i];`
    Compaction,
    /// `if (c[i]) out[i] = x[k++];`
    Expansion,
    /// `sum += x[i]; out[i] = sum;`
    Scan,
    /// `if (a[i] < a[best]) best = i;`
    BestByIndex,
    /// `p = p->next;`
    PointerChase,
    /// `y = y * k + x[i]; out[i] = y;`
    Recurrence,
    Unnamed,
}

/// What one instruction does to a carried value, that lanes cannot do each for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NotAssociative,
    /// Its operation differs from that of the instruction given.
    MixesOperations(InstId),
    Restarts,
    NeedsReassociation,
    ChangesWidth,
    ChoosesByPartialValue,
    ExtremeOfPointers,
    NeedsFiniteMath,
    /// It depends on the value, and has a say in how that changes.
    DecidesOwnStep,
    /// It has a say in how the value changes, and cannot be moved above the value's first use.
    ComesTooLate,
}

/// How the two ends of a backward dependence are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Every iteration uses the same address.
    OneAddress,
    /// The source depends on the sink in turn, so no order of the two will do.
    Cycle,
    /// No iteration runs both.
    OtherArm,
    /// The source stands after the sink, and need not.
    InOrder,
}

/// Why no test before the loop can show two accesses to be apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncheckable {
    NoTripCount,
    /// An address depends on something that the loop computes.
    Unbounded,
    AddressSpaces,
    /// The pointers have no stable value as integers.
    NoAddress,
    AlwaysOverlap,
}

/// Loads that would give the same value in every iteration, if nothing overwrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reloads {
    pub loads: Vec<InstId>,
    /// The stores that may overwrite what they read.
    pub stores: Vec<InstId>,
    /// One of them is the loop's limit.
    pub hides_count: bool,
    /// The accesses whose addresses are computed from them.
    pub hidden_accesses: Vec<InstId>,
}

/// Why scalable vectors cannot do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unscalable {
    Product,
    LaneByLane,
    /// It takes a shuffle for each doubling of the lanes.
    Scan,
    NoInstruction,
    ElementType,
}

/// What there is too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Blocks,
    Instructions,
    HeaderPhis,
    UnrolledRecipes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairs {
    Addresses,
    Accesses,
    OverlapTests,
}

impl Blocker {
    /// Its name in reports, such as `next-iteration`.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// Whether it comes from the order of the loop's statements or from what they do to memory.
    pub fn may_yield_to_reshaping(&self) -> bool {
        use Blocker::*;
        matches!(
            self,
            NextIteration { .. }
                | UnknownDistance { .. }
                | Histogram { .. }
                | HopelessCheck { .. }
                | Reloaded(_)
                | NoCounter(_)
                | RecurrenceTooLate(_)
                | PartialResultUsed { .. }
                | NoReduction { .. }
                | FloatInduction(_)
        )
    }

    /// The instructions that it is about, the most telling first.
    pub fn insts(&self) -> Vec<InstId> {
        use Blocker::*;
        match *self {
            AlreadyVectorized
            | TurnedOff
            | Unoptimized
            | OptimizeNone
            | NoVectorRegisters
            | StreamingMode
            | InnerLoopNeverEnds
            | NoDataLayout { .. }
            | ForeignDataLayout { .. }
            | TooFewScalableLanes { .. }
            | TooShort
            | NotProfitable(_)
            | TooLarge { .. }
            | Bug(_) => Vec::new(),
            StrictFloat(inst)
            | NotALoop { branch: inst, .. }
            | NestTooDeep(inst)
            | FixedEdges { branch: inst, .. }
            | Irreducible(inst)
            | InnerLoopJumpsOut(inst)
            | OuterLoopLeavesEarly(inst)
            | UnknownCall(inst)
            | IndirectCall(inst)
            | VolatileOrAtomic(inst)
            | NoVectorForm(inst)
            | NoVectorType(inst, _)
            | TokenUsedAfterLoop(inst)
            | NoExit(inst)
            | OpenEnd(inst)
            | FirstFaultingShape(inst)
            | HopelessCount { exit: inst, .. }
            | FloatInduction(inst)
            | RecurrenceTooLate(inst)
            | ShortCircuit(inst)
            | OuterRecurrence(inst)
            | MissingType { inst, .. } => vec![inst],
            NotScalable(inst, _) | TooManyPairs { store: inst, .. } => Vec::from_iter(inst),
            NoCounter(ref insts) | CounterMayWrap(ref insts) => insts.clone(),
            HopelessCheck { ref accesses, .. } => accesses.clone(),
            UnsafePastExit { inst, branch, .. } => vec![inst, branch],
            PartialResultUsed { phi, user, .. } => vec![user, phi],
            NoReduction {
                phi,
                inst,
                flaw: Flaw::MixesOperations(first),
            } => vec![inst, phi, first],
            NoReduction { phi, inst, .. } => vec![inst, phi],
            SignallingNan { phi, obstacle } => vec![phi, obstacle],
            NextIteration { source, sink, .. } | OuterDependence { source, sink, .. } => {
                vec![sink, source]
            }
            UnknownDistance { source, sink, .. } => vec![source, sink],
            Histogram { load, store } => vec![store, load],
            OuterOverlap { store, other, .. } if store == other => vec![store],
            OuterOverlap { store, other, .. } => vec![store, other],
            Reloaded(ref reloads) => [&reloads.stores[..], &reloads.loads].concat(),
        }
    }
}
