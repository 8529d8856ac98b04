//! What a run leaves behind, apart from its memory and its result.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::{Memory, Val};
use crate::ir::{self, InstId, Name, Type};
use crate::vplan::{BlockId, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    /// Within a callee, the call.
    Inst(InstId),
    Recipe(ValueId),
}

/// Where a run is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub actor: Option<Actor>,
    /// A position in [`Trace::trips`].
    pub trip: Option<usize>,
    /// For a recipe it is counted across all parts.
    pub lane: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub trips: Vec<Trip>,
    pub reads: Vec<Read>,
    pub writes: Vec<Write>,
    pub calls: Vec<ExternalCall>,
    /// In the scalar and the vector loop.
    pub operations: u64,
    /// How often each block of a plan's loop was jumped over.
    pub skips: FxHashMap<BlockId, u64>,
    /// If so, the code may also give other results than this run did.
    pub has_frozen_poison: bool,
    /// See [`World::breaks_promise`](super::World::breaks_promise).
    pub breaks_promise: bool,
    pub latitude: Latitude,
    pub watched: Option<Watch>,
    pub snapshot: Snapshot,
    pub(super) is_watching: bool,
}

/// What to take a snapshot of.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    /// A position in [`Trace::trips`].
    pub trip: usize,
    /// Of the inner loops in a plan, counted together.
    pub round: Option<u32>,
}

/// One iteration of the scalar or the vector loop.
#[derive(Clone, Debug, Default)]
pub struct Trip {
    /// How often the loop had been entered before.
    pub entry: u32,
    pub is_vector: bool,
    /// Whether it ran in the plan, and not as IR.
    pub is_planned: bool,
    /// Whether it belongs to the second vector loop of emitted IR.
    pub is_epilogue: bool,
    /// VF × UF. It is 0 in the main vector loop of emitted IR, which does not say.
    pub lanes: u32,
    /// Of a plan: the explicit vector length, if it has one.
    pub length: Option<u32>,
    /// Of the scalar loop: the blocks that it ran.
    pub path: Vec<ir::BlockId>,
    /// Of IR: its share of [`Trace::operations`].
    pub operations: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub site: Site,
    pub address: u64,
    pub size: u64,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub site: Site,
    pub address: u64,
    pub size: u64,
    pub ty: Type,
    pub value: Val,
}

/// A call to a function without a body, which may have effects.
#[derive(Clone, Debug)]
pub struct ExternalCall {
    pub site: Site,
    pub callee: Name,
    pub arguments: Vec<(Type, Val)>,
    /// It has a vector form, which promises that its calls may run in any order.
    pub is_unordered: bool,
}

/// What the fast-math flags that a run met allow to differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct Latitude {
    /// How many operations could be reordered.
    pub reorderable: u64,
    /// The largest magnitude among their results.
    pub magnitude: f64,
    /// One of them overflowed, which it might not have in another order.
    pub has_overflowed: bool,
    pub ignores_zero_signs: bool,
}

/// All that one trip did.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// `None` is a lane in which it did not run. What is the same in all lanes has one entry.
    pub values: FxHashMap<Actor, Vec<Option<Val>>>,
    /// Of a trip of the scalar loop: what each instruction but a terminator gave or stored, each time that it ran.
    pub history: Vec<(InstId, Val)>,
    /// The latest to each block of a plan.
    pub visits: FxHashMap<BlockId, Visit>,
    pub touches: Vec<Touch>,
    /// Of a trip of the scalar loop.
    pub start: Option<Start>,
    /// As the trip left it.
    pub memory: Option<Memory>,
    /// How often an inner loop of a plan began a round.
    pub rounds: u32,
    /// This snapshot as it was when the watched round was over, if another followed.
    earlier: Option<Box<Snapshot>>,
}

/// What a trip finds when it begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub values: SecondaryMap<ir::InstId, Val>,
    pub memory: Memory,
}

/// One run of a block of a plan.
#[derive(Clone, Debug)]
pub struct Visit {
    /// Which lanes came, counted across all parts.
    pub lanes: Vec<bool>,
    /// Of the inner loops around the block, from the outermost.
    pub rounds: Vec<Round>,
}

/// One iteration of an inner loop of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub header: BlockId,
    pub latch: BlockId,
    /// From 0, since the loop was last entered.
    pub number: usize,
}

/// One lane of a load or a store.
#[derive(Clone, Debug)]
pub struct Touch {
    pub site: Site,
    pub address: u64,
    pub ty: Type,
    pub is_write: bool,
    pub is_skipped: bool,
}

impl Trip {
    pub fn is_main_vector(&self) -> bool {
        self.is_vector && !self.is_epilogue
    }
}

impl Snapshot {
    /// Gives what later rounds overwrote the values that it had in the watched one.
    pub fn at_watched_round(mut self) -> Self {
        if let Some(earlier) = self.earlier.take() {
            self.values.extend(earlier.values);
            self.visits.extend(earlier.visits);
        }
        self
    }
}

impl Trace {
    pub(super) fn begin_round(&mut self) {
        let snapshot = &mut self.snapshot;
        if snapshot
            .rounds
            .checked_sub(1)
            .is_some_and(|last| self.watched.is_some_and(|it| it.round == Some(last)))
        {
            snapshot.earlier = Some(Box::new(snapshot.clone()));
        }
        snapshot.rounds += 1;
    }

    /// The most iterations that the loop ran after it was entered once.
    pub fn longest_entry(&self) -> usize {
        self.trips
            .chunk_by(|a, b| a.entry == b.entry)
            .map(<[Trip]>::len)
            .max()
            .unwrap_or(0)
    }
}
