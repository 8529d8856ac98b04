//! What the analyses find out about a loop. The plan is built from these alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Blocker, Expr};
use crate::ir::{BinaryOp, BlockId, Flags, InstId, Value};

/// A loop with a preheader that ends in a plain `br`, one latch, and exit blocks that only the loop reaches.
/// Outside it, only the phis of those exit blocks use its values (LCSSA).
#[derive(Clone, Debug)]
pub struct CanonicalLoop {
    pub preheader: BlockId,
    pub header: BlockId,
    pub latch: BlockId,
    /// Header first and latch last, each block after its predecessors but for backedges, and the blocks of an inner
    /// loop together. The vector loop runs them in this order, so dependences are judged by it.
    pub blocks: Vec<BlockId>,
    /// Each distinct edge that leaves the loop, in the order of `blocks`.
    pub exits: Vec<Exit>,
    /// The loops directly inside this one.
    pub inner: Vec<CanonicalLoop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub from: BlockId,
    pub to: BlockId,
}

/// How an induction moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stepping {
    /// Wrapping addition.
    #[default]
    Int,
    /// By a number of bytes, of the pointer's index type.
    Pointer,
    /// `fadd` or `fsub`, with the flags that it has.
    Float(BinaryOp, Flags),
}

/// A header phi that is `start + iteration × step`.
#[derive(Clone, Debug)]
pub struct Induction {
    pub phi: InstId,
    pub stepping: Stepping,
    pub start: Value,
    pub step: Expr,
}

#[derive(Clone, Debug)]
pub struct TripCount {
    /// How often the backedge is taken if no uncountable exit is: an unsigned integer, of any width.
    pub backedge_taken: Expr,
    /// A bound on that.
    pub max_backedge_taken: u128,
    /// The exits that are taken in no iteration before the last. The others are uncountable.
    pub countable: Vec<Exit>,
}

/// Something that the analyses took for granted, and that must be tested before the vector loop is entered.
#[derive(Clone, Debug)]
pub struct Assumption {
    pub kind: Assumed,
    /// What is assumed, as a clause: "%stride is 1".
    pub description: String,
    pub fails_if: Expr,
    pub insts: Vec<InstId>,
}

#[derive(Clone, Debug)]
pub enum Assumed {
    UnitStride(Value),
    NoWrap,
    WideStep,
    /// A comparison of values from outside the loop holds.
    Bound,
}

/// How the address of an access changes from one iteration to the next. It holds for the address as computed
/// without poison flags, so also for iterations that skip the access, but not for those past the end of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Invariant,
    /// By this many elements of the accessed type: 1 is consecutive, -1 reversed.
    Strided(i64),
    Irregular,
}

#[derive(Clone, Debug)]
pub struct AccessFacts {
    pub pattern: Pattern,
    /// The address is aligned and may be read in every iteration up to the trip count, also in those that skip the
    /// access, and computing it needs nothing that may trap.
    pub always_dereferenceable: bool,
    /// The constant part of its first address, in bytes. Only its lowest bits are kept.
    pub offset: i32,
    /// The addresses of one family differ only in their offsets. `None` unless it moves by a constant step.
    pub family: Option<u32>,
}

/// Two accesses, one of them a store, that touch the same bytes in different iterations.
#[derive(Clone, Debug)]
pub struct Dependence {
    /// The access of the earlier iteration.
    pub source: InstId,
    pub sink: InstId,
    /// In iterations. `None` where it is not known.
    pub distance: Option<u64>,
    /// The sink stands before the source in the loop, so one vector must not span the distance.
    pub is_backward: bool,
}

/// A test before the loop that two sets of accesses do not get in each other's way.
#[derive(Clone, Debug)]
pub struct OverlapCheck {
    /// What is tested, as a clause: "%a and %b do not overlap".
    pub description: String,
    pub test: OverlapTest,
    /// Without those that choose between several addresses, so a set may be empty.
    pub accesses: [Vec<InstId>; 2],
}

#[derive(Clone, Debug)]
pub enum OverlapTest {
    /// If it passes, the two sets share no byte during the whole loop.
    Ranges { fails_if: Expr },
    /// Fails if `bytes <u VF × UF × bytes_per_lane`.
    Distance { bytes: Expr, bytes_per_lane: u64 },
}

/// Loads, or stores, of one block and one type, that together walk the fields of an array of records.
/// All of them may be done at once, at the place of the first load or of the last store.
#[derive(Clone, Debug)]
pub struct InterleaveGroup {
    /// By field, so its length is the stride. The first is never a gap.
    pub members: Vec<Option<InstId>>,
}

#[derive(Clone, Debug, Default)]
pub struct MemoryFacts {
    /// Every simple load and store of the loop.
    pub accesses: FxHashMap<InstId, AccessFacts>,
    pub dependences: Vec<Dependence>,
    /// The most iterations that may run at once, instruction by instruction. `None` is any number.
    pub max_safe_lanes: Option<u32>,
    pub checks: Vec<OverlapCheck>,
    /// Those of an outer loop, until they join the evolution's.
    pub assumptions: Vec<Assumption>,
    pub groups: Vec<InterleaveGroup>,
    /// The accesses that run exactly when the counter in their address steps by one element.
    pub packed: FxHashSet<InstId>,
    pub blockers: Vec<Blocker>,
    /// The accesses that nothing keeps apart but the metadata's word that the iterations are independent.
    pub taken_on_trust: Vec<InstId>,
    /// Looked for only in a loop that has no trip count, or a blocker.
    pub steady_loads: Vec<SteadyLoad>,
}

/// A load from the same address in every iteration, to which the loop is not seen to store.
#[derive(Clone, Debug)]
pub struct SteadyLoad {
    pub load: InstId,
    /// The stores that might write there all the same.
    pub rivals: Vec<InstId>,
}

/// All that scalar evolution gives for one loop. It is true under `assumptions`.
#[derive(Clone, Debug)]
pub struct Evolution {
    pub inductions: Vec<Induction>,
    pub trip_count: Result<TripCount, Blocker>,
    pub memory: MemoryFacts,
    pub assumptions: Vec<Assumption>,
    /// With more lanes than this, the tests before the loop are not known to pass for any input. `None` is any number.
    pub max_tested_lanes: Option<u32>,
    /// The blocks that every iteration which reaches the latch runs.
    pub unconditional: FxHashSet<BlockId>,
}
