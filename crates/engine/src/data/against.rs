//! Two versions of a function: a scalar reference, and vector code that was written by hand.

use serde::{Deserialize, Serialize};

use super::{Code, Diagnostic, Proof, Range};
use crate::TargetName;
use crate::lanes::{Argument, Array, Inputs, Lane, Returned};

/// What [`check_against`](crate::check_against) compares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pair {
    /// The scalar function. It must have a loop.
    pub reference: Version,
    /// The function that is to do the same.
    pub candidate: Version,
    /// The reference's loop whose iterations are the lanes, by its header or its line. Left out, it is the one that
    /// is as deep as the candidate's vector loop.
    pub header: Option<String>,
    /// Gives the sizes of types, for IR that does not.
    pub target: TargetName,
    /// Takes it that no two arrays overlap, even where the functions do not say `restrict`.
    pub arrays_are_apart: bool,
    /// Takes it that each array has an element for each iteration that the count allows, even where the reference does not touch it.
    pub arrays_are_full: bool,
    /// Leaves the prover out.
    pub only_tests: bool,
}

/// One function of a [`Pair`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Version {
    /// A module of LLVM IR, best made with [`HANDWRITTEN_FLAGS`](crate::HANDWRITTEN_FLAGS), or a plan file. Of a plan
    /// file, the reference is the scalar function and the candidate is what is generated from the plan.
    pub source: String,
    /// What the IR was compiled from. With it, lines are those of this text.
    pub code: Option<Code>,
    /// Its name in the source or in the IR.
    pub function: String,
}

/// Why a [`Pair`] cannot be compared: it cannot be read, or it uses what cannot be run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PairError {
    /// Whose source the diagnostic's places are in.
    pub is_in_reference: bool,
    /// What is wrong.
    pub diagnostic: Diagnostic,
}

/// What [`check_against`](crate::check_against) found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// `None` if none was found.
    pub difference: Option<Difference>,
    /// How far the two are known to agree. It is refuted exactly if there is a difference.
    pub proof: Proof,
    /// On how many inputs both were run and agreed.
    pub tested: usize,
    /// How many iterations of the reference one trip round the candidate's widest loop covers.
    pub lanes: u32,
}

/// An input on which the candidate goes wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// What happens, in a sentence: "In lane 1 of iteration 0, it writes a[1], which the scalar loop leaves alone."
    pub message: String,
    /// The candidate's line, from 1.
    pub line: Option<u32>,
    /// The expression on it.
    pub range: Option<Range>,
    /// Of the candidate's loops, from 0. It is a position in [`Playback::iterations`].
    pub iteration: Option<u32>,
    /// From 0.
    pub lane: Option<u32>,
    /// The input, for [`run_against`](crate::run_against).
    pub inputs: Inputs,
    /// The same in words: `n = 1, b = [7]`.
    pub input_text: String,
    /// The usual mistake that explains it, if one does.
    pub mistake: Option<Mistake>,
}

/// The cause of a [`Difference`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake {
    /// In short.
    pub kind: MistakeKind,
    /// In a sentence or two.
    pub message: String,
    /// The candidate's line on which to put it right.
    pub line: Option<u32>,
}

/// See [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// Lanes past the last iteration work too.
    TailNotMasked,
    /// The iterations after the last whole vector are not done.
    TailMissing,
    /// A mask that is the negation of a condition is also on where the enclosing mask is off.
    ElseForgotParent,
    /// A mask of an inner condition is also on where the enclosing mask is off.
    MaskForgotParent,
    /// A load or a store is not under its condition.
    AccessNotMasked,
    /// Lanes that are off count in a value that is carried from one iteration to the next, such as a sum.
    UpdateNotMasked,
    /// A mask is on where it should be off, and the other way round.
    MaskInverted,
    /// A lane that should not store loads the old value and stores it again.
    OldValueWrittenBack,
    /// A lane that has left an inner loop goes on changing.
    FinishedLaneChanges,
    /// An inner loop ends while a lane still has work.
    LoopEndsEarly,
    /// A lane that should be off divides, and traps.
    DivisionNotGuarded,
    /// Lanes after the one that leaves the loop work too.
    PastEarlyExit,
    /// A value is used that overflowed, or was never set.
    Poison,
    /// It goes wrong for one value of an element, and not for those beside it.
    SingleValue,
    /// It goes wrong only where two arrays overlap.
    Overlap,
    /// It is still running long after the reference has ended.
    NeverEnds,
}

/// One run of a [`Pair`], from [`run_against`](crate::run_against).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playback {
    /// The inputs that were used, with the trip count filled in.
    pub inputs: Inputs,
    /// Why an edit was not used, by its name.
    pub rejected_edits: std::collections::BTreeMap<String, String>,
    /// The iterations of the reference's loop.
    pub trip_count: u32,
    /// The arguments. Their ids mean nothing.
    pub arguments: Vec<Argument>,
    /// Why these inputs show nothing: the reference is undefined on them, or does not end.
    pub unfit: Option<String>,
    /// What goes wrong on these inputs.
    pub difference: Option<Difference>,
    /// What the candidate returns.
    pub result: Option<Returned>,
    /// For each trip round one of the candidate's loops, how many iterations of the reference it has room for.
    pub iterations: Vec<u32>,
    /// The position in `iterations` that `steps` and the cells' marks are about.
    pub current: usize,
    /// Each run of a line in the current iteration that has a vector operation, in order. At most 1,000.
    pub steps: Vec<LineRun>,
    /// The arrays. The ids of their marks mean nothing.
    pub memory: Vec<Array>,
    /// Of the whole run.
    pub usage: Usage,
}

/// One run of a line of the candidate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineRun {
    /// From 1.
    pub line: u32,
    /// Of an inner loop, from 0. `None` outside one.
    pub round: Option<u32>,
    /// The lanes in which all of the line's work is of use.
    pub lanes: Vec<bool>,
    /// The last vector that the line computes or stores. It is made of bits if it is a mask.
    pub values: Vec<Lane>,
}

/// How much work a run took. A lane of an operation is of use if it reaches a store, a branch or the result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// Vector operations that ran. A function of a header counts once. A splat, a reinterpretation and a phi are free.
    pub vector_operations: u64,
    /// The other operations that ran, without phis and plain jumps.
    pub scalar_operations: u64,
    /// The operations that the reference took, counted in the same way.
    pub reference_operations: u64,
    /// The lanes of the vector operations that were of use.
    pub useful_lanes: u64,
    /// All their lanes.
    pub all_lanes: u64,
}

impl Usage {
    /// From 0 to 1. `None` if no vector operation ran.
    pub fn utilization(&self) -> Option<f64> {
        (self.all_lanes > 0).then(|| self.useful_lanes as f64 / self.all_lanes as f64)
    }
}
