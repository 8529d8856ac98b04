//! What a run of the pipeline shows while it runs, and what it leaves.

use std::borrow::Cow;

use crate::analysis::{Blocker, CanonicalLoop, Evolution, Loop};
use crate::ir::{self, Function, Module};
use crate::steps::StepInfo;
use crate::steps::stage::{Decision, OrDeclined, Vectorized};
use crate::vplan::{BlockId, Event, Plan, Remark, Title, Violation};

/// The state after a step or a sub-step. It is only lent: an observer clones what it wants to keep.
pub struct Checkpoint<'a> {
    pub step: &'static StepInfo,
    /// A step that has sub-steps has a checkpoint for each of them, and none of its own.
    pub sub_step: Option<SubStep<'a>>,
    /// Empty if the step changed nothing.
    pub events: Vec<Event>,
    /// The scalar function that the plan refers to, in canonical form from the step that makes it.
    pub function: &'a Function,
    pub shape: Option<&'a CanonicalLoop>,
    pub evolution: Option<&'a Evolution>,
    /// From the Build phase on.
    pub plan: Option<&'a Plan>,
    /// In the Generate phase: the plan blocks (as before unrolling) whose IR is done so far.
    pub done: Option<&'a [BlockId]>,
}

#[derive(Clone, Copy, Debug)]
pub struct SubStep<'a> {
    /// Stable, and unique within its step.
    pub name: &'a str,
    pub title: &'a Title,
}

pub struct Outcome<'a> {
    /// The scalar function, in canonical form if it got that far.
    pub function: Cow<'a, Function>,
    /// The loop in it, if it got that far.
    pub shape: Option<CanonicalLoop>,
    /// The steps that have changed more of the function than its form.
    pub reshapes: Vec<&'static StepInfo>,
    /// Things worth knowing that do not stop the loop, such as a VF that had to be lowered.
    pub remarks: Vec<Remark>,
    /// There are no blockers after a breakage, or if only one transform was to be applied.
    pub result: OrDeclined<Vectorized>,
    pub breakage: Option<Breakage>,
}

impl Outcome<'_> {
    pub fn is_reshaped(&self) -> bool {
        !self.reshapes.is_empty()
    }

    /// The accesses that are independent only on the user's word.
    pub fn assumed_independent(&self) -> impl Iterator<Item = ir::InstId> + '_ {
        self.remarks
            .iter()
            .filter(|remark| remark.is_assumption())
            .flat_map(Remark::insts)
    }
}

/// A plan from a file broke a rule of the verifier.
pub struct Breakage {
    /// The step that it was given to. `None` if it was broken in the file.
    pub step: Option<&'static StepInfo>,
    pub violation: Violation,
}

/// What became of one loop of a module.
pub struct LoopSummary<'a> {
    pub module: &'a Module,
    /// The scalar function that the blockers refer to.
    pub function: &'a Function,
    pub header: ir::BlockId,
    /// The loop as it was found, and the function that it was found in.
    pub found: (&'a Loop, &'a Function),
    pub reshapes: &'a [&'static StepInfo],
    pub remarks: &'a [Remark],
    pub result: Result<&'a Decision, &'a [Blocker]>,
}
