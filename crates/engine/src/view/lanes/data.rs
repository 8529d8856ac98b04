//! The values of a running loop, lane by lane.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use super::divergence::data::{Divergence, Lanes, LineLanes, Place, Rounds, Row, Variable};
use crate::data::Line;
pub use crate::interp::{
    DataPreset, Inputs, MAX_TRIP_COUNT, Overlap, Row as RowEdit, SignallingNan,
};
use crate::ir::{FloatKind, Type};
use crate::{Id, interp};

/// Asks for the current step to be run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunRequest {
    /// The data.
    pub inputs: Inputs,
    /// An iteration of the scalar loop, counted from 0 over the whole run. The iteration that covers it is shown, so
    /// it means the same in every step; [`Iteration::first`] picks another. Left out, it is the iteration that goes
    /// wrong, or else the first.
    pub iteration: Option<u32>,
    /// Chooses among the iterations that start at the same scalar one: see [`Iteration::repeat`].
    pub repeat: u32,
    /// Which round of an inner loop to show, from 0. Left out, it is the last.
    pub round: Option<u32>,
    /// Asks for [`Run::premises`] too.
    pub premises: bool,
    /// Asks for [`LineLanes::variables`] too.
    pub variables: bool,
}

/// A run of the current step's plan, or of the scalar loop while there is no plan, beside the scalar loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The inputs that were used, with the trip count filled in. Make edits to these: where a safeguard is left out
    /// and nothing was asked for, they are inputs on which that shows.
    pub inputs: Inputs,
    /// Why an edit was not used, by its name.
    pub rejected_edits: BTreeMap<String, String>,
    /// The most iterations that the scalar loop ran after it was entered once.
    pub trip_count: u32,
    /// The edits that overrule [`Inputs::trip_count`], by name.
    pub counting_edits: Vec<String>,
    /// Whether [`Inputs::vscale`] matters.
    pub is_scalable: bool,
    /// The function's arguments.
    pub arguments: Vec<Argument>,
    /// The overlaps that the function allows, for [`Inputs::overlap`].
    pub overlaps: Vec<Overlap>,
    /// How the run compares with the scalar loop. In the Generate phase it is the emitted IR that is compared.
    pub verdict: Verdict,
    /// What the code that the verdict is about returns. `None` if that is nothing, or if it did not get that far.
    pub result: Option<Returned>,
    /// All that were run, in order.
    pub iterations: Vec<Iteration>,
    /// The position in `iterations` that `values`, `paths` and the cells' marks are about.
    pub current: usize,
    /// The lanes of each recipe that ran and of the live-ins; in a scalar iteration and in the vector epilogue, of
    /// each scalar instruction. A value that is the same in all lanes has one entry. In an inner loop, they are those
    /// of [`RunRequest::round`].
    pub values: BTreeMap<Id, Vec<Lane>>,
    /// The recipes and the scalar instructions that end a block of the loop.
    pub branches: BTreeSet<Id>,
    /// For each block of the plan's loop, the lanes of all parts that work in it: those that reach it and are on in
    /// its mask.
    pub blocks: BTreeMap<Id, Vec<bool>>,
    /// For each lane, the scalar blocks that its iteration runs, in order. A lane past the end has none.
    pub paths: Vec<Vec<Id>>,
    /// Which lanes run each statement of the source. `None` if no iteration runs.
    pub divergence: Option<Divergence>,
    /// The arrays, in the order of the arguments.
    pub memory: Vec<Array>,
    /// What each mask means. Its lanes are in `values`.
    pub formulas: BTreeMap<Id, Formula>,
    /// In the Mask phase, once there are masks: whether they are right on all data.
    pub mask_check: Option<MaskCheck>,
    /// How many lanes do useful work.
    pub utilization: Utilization,
    /// How many operations the whole run took.
    pub operations: Operations,
    /// How often the whole run jumped over each block of the plan's loop. A block that always ran is left out.
    pub skips: BTreeMap<Id, u64>,
    /// How many rounds of inner loops the plan ran in the current iteration.
    pub rounds: u32,
    /// The plan's loop in the manner of C. Empty while there is no plan.
    pub pseudocode: Vec<Line>,
    /// If they were asked for, and the step has a plan.
    pub premises: Option<Premises>,
}

impl Run {
    /// The position in [`Run::iterations`] that [`RunRequest::iteration`] and [`RunRequest::repeat`] lead to.
    pub fn position(&self, iteration: u32, repeat: u32) -> usize {
        super::iterations::position(&self.iterations, iteration, repeat)
    }
}

/// All the data on which the loop's conditions depend in the current iteration, in the words of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Premises {
    /// What is the same in all iterations, by name and value.
    pub fixed: Vec<(String, String)>,
    /// What each iteration loads, gets from a call, or is handed by the one before.
    pub varying: Vec<Premise>,
}

/// See [`Premises`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Premise {
    /// Such as `b[i + 1]`.
    pub term: String,
    /// Whether the iteration before hands it on, as it does a counter.
    pub is_carried: bool,
    /// `None` in a lane that has no such value. An inner loop may load several.
    pub lanes: Vec<Option<String>>,
}

/// The function's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Returned {
    /// What this run returns.
    pub value: String,
    /// What the scalar function returns, if that is something else.
    pub scalar: Option<String>,
}

/// What can be typed for an argument or a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Number {
    /// A whole number of this many bits, with or without a sign.
    Int(u32),
    /// Any number. It is rounded to fit.
    Float,
}

impl Number {
    pub(super) fn of(ty: &Type) -> Option<Self> {
        ty.int_bits()
            .map(Self::Int)
            .or(ty.is_float().then_some(Self::Float))
    }

    /// Whether `text` would be taken as an edit.
    ///
    /// # Errors
    /// What was expected.
    pub fn check(self, text: &str) -> Result<(), String> {
        let ty = match self {
            Self::Int(bits) => Type::Int(bits),
            Self::Float => Type::Float(FloatKind::Double),
        };
        interp::parse(&ty, text).map(drop)
    }
}

/// What one lane holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lane {
    /// A lane of a mask or a condition. What has no result, such as a store, is true where it ran.
    Bit(bool),
    /// A number, or an address such as `&a[3]`.
    Value(String),
    /// The operation did not run in this lane.
    Inactive,
    /// It ran, and gave poison.
    Poison,
}

/// An argument of the function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// The parameter.
    pub id: Id,
    /// Its key in [`Inputs::edits`].
    pub name: String,
    /// Its type in IR, or in the source notation in C.
    pub ty: String,
    /// Its value.
    pub value: String,
    /// Numbers can be edited, and pointers cannot.
    pub is_editable: bool,
    /// What an edit must be.
    pub number: Option<Number>,
}

/// How a run compares with that of the scalar loop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// In short.
    pub kind: VerdictKind,
    /// In a sentence.
    pub message: String,
    /// The recipe or instruction at which it went wrong.
    pub id: Option<Id>,
    /// The position in [`Run::iterations`] at which it went wrong.
    pub iteration: Option<usize>,
    /// The lane in which it went wrong, counted across all parts.
    pub lane: Option<u32>,
    /// Other inputs than those on show, on which the user's assumption is false and the result is wrong.
    pub counterexample: Option<Inputs>,
}

/// See [`Verdict`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VerdictKind {
    /// The same as the scalar loop on these inputs.
    #[default]
    Same,
    /// Another result, a store that the scalar loop does not make, or undefined behaviour that it does not have.
    Different,
    /// The scalar loop has no one defined result on these inputs, so there is nothing to compare with.
    ScalarUndefined,
    /// The run is longer than the interpreter's limits allow.
    OutOfFuel,
    /// The interpreter does not know an operation.
    Unsupported,
    /// Only of a check: the vector loop ran on none of the inputs.
    NeverRan,
    /// The user has promised that the iterations are independent. Some inputs break that, and the result is wrong.
    FalseAssumption,
}

/// One trip round a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// Which loop it belongs to.
    pub kind: IterationKind,
    /// The first scalar iteration that it covers, counted over the whole run.
    pub first: u32,
    /// How many iterations before it have the same `first`. After an early exit, the next loop goes back to take it.
    pub repeat: u32,
    /// How many scalar iterations it covers.
    pub count: u32,
    /// How many lanes it has, in all parts together. Each value of an unrolled plan has the lanes of one part.
    pub lanes: u32,
    /// The first lane that takes an early exit, and so ends this vector loop.
    pub leaving_lane: Option<u32>,
}

/// See [`Iteration`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum IterationKind {
    /// Of the scalar loop, or of a plan that is still a copy of it.
    Scalar,
    /// Of the vector loop, with work for every lane unless one leaves early.
    Vector,
    /// Of the vector loop, with lanes to spare.
    Tail,
    /// Of the scalar loop, after the vector loop or in its stead.
    Epilogue,
    /// Of the narrower vector loop that follows the main one.
    VectorEpilogue,
}

impl IterationKind {
    /// Whether it belongs to a vector loop.
    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vector | Self::Tail | Self::VectorEpilogue)
    }
}

/// A stretch of memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Array {
    /// After the argument or global that points to it.
    pub name: String,
    /// What to show for it. In the source notation, that is what the source calls it: `p->x` for `ptr3`.
    pub label: String,
    /// The type of its cells, or of the first if they differ.
    pub ty: String,
    /// By address. Of a long array, only those around the current iteration's.
    pub cells: Vec<Cell>,
    /// How many cells are left out.
    pub hidden: usize,
}

/// One element of an [`Array`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// Its key in [`Inputs::edits`]: `a[3]`.
    pub name: String,
    /// Its position, in elements from where the array's pointer points.
    pub index: i64,
    /// What it holds when the function starts, which is what an edit changes. `None` if it lies outside the array:
    /// such a cell is listed only where the current iteration skips it, or touches it by mistake.
    pub initial: Option<String>,
    /// What it holds after the current iteration.
    pub value: Option<String>,
    /// Numbers in memory that is not constant can be edited.
    pub is_editable: bool,
    /// What an edit must be.
    pub number: Option<Number>,
    /// What the current iteration does with it, in order.
    pub marks: Vec<Mark>,
}

/// One lane of a load or a store, at one [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The recipe or instruction.
    pub id: Id,
    /// Counted across all parts.
    pub lane: u32,
    /// Whether it is a store.
    pub is_write: bool,
    /// The lane is off, so the cell is left alone.
    pub is_skipped: bool,
}

/// A mask in terms of the loop's conditions: `c[i] > 0 ∧ ¬(b[i] > 1)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Formula {
    /// Operation for operation as the plan computes it. In a long one, masks go by their names.
    pub built: String,
    /// As short as it could be made.
    pub simplified: String,
}

/// What the mask checker found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaskCheck {
    /// How many block-in masks are proved to equal their block's path condition.
    pub blocks: usize,
    /// How many blends are proved to have masks that are disjoint and cover their block.
    pub blends: usize,
    /// How many masks and blends were too large for the checker's budget.
    pub undecided: usize,
    /// Empty if all is well.
    pub failures: Vec<MaskFailure>,
}

/// A mask that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaskFailure {
    /// The block or the blend.
    pub id: Id,
    /// What is wrong.
    pub message: String,
    /// The conditions, and the values of them that show it.
    pub assignment: Vec<(String, bool)>,
}

/// The share of lanes that do useful work, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Utilization {
    /// For each block of the scalar loop, in order, over the vector iterations of this run.
    pub blocks: Vec<BlockUtilization>,
    /// For the loop, with each block weighed by its instructions. `None` if no vector iteration ran.
    pub overall: Option<f64>,
    /// For the loop at VF 1, 2, 4 and so on, over this run's iterations, with its UF and its kind of tail. A VF at
    /// which no vector iteration would run is left out. At this run's VF it is `overall`.
    pub by_vf: Vec<VfUtilization>,
    /// This run's, with `vscale` counted in. `None` while the step has no vector loop.
    pub vf: Option<u32>,
    /// This run's.
    pub uf: u32,
}

/// See [`Utilization`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlockUtilization {
    /// The scalar block.
    pub id: Id,
    /// Its name.
    pub name: String,
    /// Lanes that were on.
    pub active: u64,
    /// All lanes.
    pub total: u64,
}

/// See [`Utilization`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VfUtilization {
    /// Lanes in a vector.
    pub vf: u32,
    /// If every block runs in every iteration.
    pub linearized: f64,
    /// If a block is jumped over when none of its lanes is on.
    pub skipping_empty: f64,
}

/// Operations that ran. One on a vector counts once, and phis and plain jumps do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Operations {
    /// In the scalar loop.
    pub scalar: u64,
    /// In the plan's loop and in the scalar iterations that it leaves.
    pub plan: u64,
    /// How often the plan jumped over a block of its loop, other than one of a replicate region.
    pub skipped_blocks: u64,
}
