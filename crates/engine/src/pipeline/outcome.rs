//! What a run of the pipeline shows while it runs, and what it leaves.

use std::borrow::Cow;

use crate::analysis::{Blocker, CanonicalLoop, Evolution};
pub use crate::cost::PlanCost;
use crate::ir::{self, Function, Lanes, Module};
use crate::options::TailStyle;
use crate::vplan::{BlockId, Event, Generated, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Analyse,
    Build,
    Mask,
    Widen,
    Decide,
    Lower,
    Generate,
}

#[derive(Debug)]
pub struct StepInfo {
    /// Permalinks and lessons hold this, so it never changes.
    pub name: &'static str,
    pub phase: Phase,
    pub title: &'static str,
    pub explanation: &'static str,
}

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
    /// In the Generate phase: the finished output, and the plan blocks (as before unrolling) that are done so far.
    pub generated: Option<(&'a Generated, &'a [BlockId])>,
}

#[derive(Clone, Copy, Debug)]
pub struct SubStep<'a> {
    /// Stable, and unique within its step.
    pub name: &'a str,
    pub title: &'a str,
}

pub struct Outcome<'a> {
    /// The scalar function, in canonical form if it got that far.
    pub function: Cow<'a, Function>,
    /// Things worth knowing that do not stop the loop, such as a VF that had to be lowered.
    pub remarks: Vec<Blocker>,
    pub result: Result<Vectorized, Vec<Blocker>>,
}

impl Outcome<'_> {
    /// The accesses that are independent only on the user's word.
    pub fn assumed_independent(&self) -> impl Iterator<Item = ir::InstId> + '_ {
        self.remarks.iter().filter(|remark| remark.is_assumption).flat_map(|remark| remark.insts.iter().copied())
    }
}

pub struct Vectorized {
    pub decision: Decision,
    pub generated: Generated,
}

/// The plan that won, and those that it won against.
#[derive(Clone, Debug)]
pub struct Decision {
    pub vf: Lanes,
    pub uf: u32,
    pub tail: TailStyle,
    /// Whether it beats the scalar loop, or the user or the loop's metadata overruled that.
    pub is_worthwhile: bool,
    /// Why it won, in a sentence or two.
    pub reason: String,
    /// The cost of one scalar iteration.
    pub scalar_cost: f64,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub vf: Lanes,
    pub cost: Result<PlanCost, Vec<Blocker>>,
}

/// What became of one loop of a module.
pub struct LoopSummary<'a> {
    pub module: &'a Module,
    /// The scalar function that the blockers refer to.
    pub function: &'a Function,
    pub header: ir::BlockId,
    pub remarks: &'a [Blocker],
    pub result: Result<&'a Decision, &'a [Blocker]>,
}
