use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Change, Graph, Id, Line, Range, Token};

/// Everything there is to see after one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its position in [`Report::timeline`](super::Report::timeline).
    pub index: usize,
    /// What the step does, and why, for any loop.
    pub explanation: String,
    /// What it did to this loop.
    pub events: Vec<Event>,
    /// The plan. `None` until one is built, and for a declined loop; see [`Self::graph`].
    pub plan: Option<Graph>,
    /// The scalar loop, with the blocks that enter it and those that it leaves to.
    pub scalar: Graph,
    /// The plan in LLVM's printed form; while there is none, the scalar loop.
    pub text: Vec<Line>,
    /// `text` with its changes marked, and with the lines of the previous step that are gone or were rewritten.
    /// Values that were only renumbered do not count.
    pub diff: Vec<Line>,
    /// The finished output, at every step. `None` for a declined loop.
    pub output: Option<Output>,
    /// The masks of `plan`, each after those that it is made from.
    pub masks: Vec<Mask>,
    /// Where uniform branches are kept: from the step that finds them to the end of the Mask phase.
    pub uniformity: Option<Uniformity>,
    /// What the ids of this frame stand for.
    pub entities: BTreeMap<Id, Entity>,
    /// What all the steps do to [`Request::selection`](super::Request::selection), if that is a plan value.
    pub history: Vec<HistoryEntry>,
}

/// One thing that a step did or found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// A sentence, in which names are tokens of their own.
    pub tokens: Vec<Token>,
    /// What it is about, whether the sentence names it or not.
    pub ids: Vec<Id>,
    /// For a rewrite that was considered: whether it was done, or refused.
    pub is_done: Option<bool>,
}

/// What is the same in all lanes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Uniformity {
    /// The recipes of the loop that are uniform.
    pub values: BTreeSet<Id>,
    /// The blocks of the loop that branch.
    pub forks: BTreeMap<Id, Fork>,
}

/// What lanes do at a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fork {
    /// They may go different ways, so it becomes masks.
    Divergent,
    /// They all go one way, but it becomes masks all the same.
    Uniform,
    /// They all go one way, and it stays a branch.
    Kept,
}

/// The vectorized function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Output {
    /// The function as IR. [`vectorize`](crate::vectorize) gives the whole module.
    pub lines: Vec<Line>,
    /// The blocks that were generated, the scalar loop, and their neighbours.
    pub graph: Graph,
}

/// A plan value that says which lanes are on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mask {
    /// The value.
    pub value: Id,
    /// Counts from 0 without a bound, and is the same in every step.
    pub colour: u32,
    /// The recipe that computes it.
    pub definition: Line,
    /// The masks and conditions that it is made from. Following these gives its derivation.
    pub inputs: Vec<Id>,
    /// The blocks whose block-in mask it is, as they were before linearization.
    pub blocks: Vec<Id>,
    /// The edges whose edge mask it is, as they were before linearization.
    pub edges: Vec<(Id, Id)>,
    /// The scalar branches that those edges come from.
    pub branches: Vec<Id>,
    /// The recipes that act only where it is on, and the blends that choose by it.
    pub guards: Vec<Id>,
}

/// What an [`Id`] stands for, and where that came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// As it is printed in this step. What has no result goes by its operation.
    pub name: String,
    /// What it was made from. Generated IR comes from a plan value or block as it was before unrolling, and so do the
    /// copies that unrolling makes; those come from a scalar instruction, parameter or block.
    pub origin: Option<Id>,
    /// Which of the UF vectors it works on.
    pub part: Option<u32>,
    /// Which lane it works on, if only one.
    pub lane: Option<u32>,
    /// Its place in the source, or that of its origin. That of a block is its first line.
    pub range: Option<Range>,
    /// Its line in the C source, or that of its origin, where the IR has line tables.
    pub c_line: Option<u32>,
    /// The [`Mask::colour`] of a mask, and of the IR that computes one.
    pub colour: Option<u32>,
    /// What a recipe of the loop costs for one vector, in the plan that won.
    pub cost: Option<f64>,
}

/// One thing that happened to a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HistoryEntry {
    /// The position in [`Report::timeline`](super::Report::timeline).
    pub index: usize,
    /// Made, rewritten or removed.
    pub change: Change,
    /// The recipe as that step left it, or as it was when it was removed.
    pub line: Line,
    /// The value that took its place.
    pub replacement: Option<Id>,
    /// What the step said of it, such as why it is replicated.
    pub reason: Option<Event>,
}

impl Frame {
    /// The graph that this step is about: the plan, or else the scalar loop.
    pub fn graph(&self) -> &Graph {
        self.plan.as_ref().unwrap_or(&self.scalar)
    }

    /// `id`, what that was made from, and so on back to the source.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        // An origin is at most three links away. The bound keeps a hand-made frame from looping.
        std::iter::successors(Some(id), |id| self.entities.get(id)?.origin).take(8)
    }

    /// What to light up when `id` is selected: itself, what it came from, and all that it became.
    pub fn related(&self, id: Id) -> BTreeSet<Id> {
        let copy = self.entities.get(&id).filter(|_| matches!(id, Id::Value(_) | Id::Block(_)));
        // The IR of an unrolled copy is traced to the original, by part and lane.
        let is_of_copy = |other: &Entity| {
            copy.is_some_and(|copy| {
                copy.part.is_some()
                    && (copy.origin, copy.part) == (other.origin, other.part)
                    && (copy.lane.is_none() || copy.lane == other.lane)
            })
        };
        let became = self.entities.iter().filter(|&(&other, entity)| {
            self.ancestry(other).any(|ancestor| ancestor == id)
                || (matches!(other, Id::Inst(_) | Id::IrBlock(_)) && is_of_copy(entity))
        });
        self.ancestry(id).chain(became.map(|(&other, _)| other)).collect()
    }

    /// The IR instructions that a plan value became, or the IR blocks that a plan block became, in the order in which
    /// they were generated. Their entities have the part and the lane.
    pub fn generated_from(&self, id: Id) -> Vec<Id> {
        let is_generated = |other: &Id| {
            matches!(other, Id::Inst(_) | Id::IrBlock(_))
                && self.entities.get(other).is_some_and(|entity| entity.origin.is_some())
        };
        self.related(id).into_iter().filter(is_generated).collect()
    }

    /// The scalar instruction or block on this line of the source.
    pub fn at_line(&self, line: u32) -> Option<Id> {
        let covers = |range: Range| (range.start.line..=range.end.line).contains(&line);
        let is_there = |entity: &Entity| entity.origin.is_none() && entity.range.is_some_and(covers);
        self.entities.iter().find(|(_, entity)| is_there(entity)).map(|(&id, _)| id)
    }

    /// Everything that comes from this line of the C source.
    pub fn at_c_line(&self, line: u32) -> BTreeSet<Id> {
        self.entities.iter().filter(|(_, entity)| entity.c_line == Some(line)).map(|(&id, _)| id).collect()
    }
}
