use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Frame, Id, Line};
use crate::TailStyle;
use crate::target::CpuName;

/// The answer to a [`Request`](super::Request).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Errors first, then blockers, then remarks.
    pub diagnostics: Vec<Diagnostic>,
    /// The functions that have loops.
    pub functions: Vec<FunctionEntry>,
    /// The function that the rest of the report is about.
    pub function: Option<String>,
    /// The header of the loop that the rest of the report is about.
    pub header: Option<String>,
    /// Whether that loop's metadata asks for vectors, as a pragma makes it do.
    pub asks_for_vectors: bool,
    /// Every step and sub-step, in order. That of a declined loop ends where it was declined.
    pub timeline: Vec<Step>,
    /// The state after the requested step. `None` if there is no loop to show.
    pub frame: Option<Frame>,
    /// `None` if the loop was declined.
    pub decision: Option<Decision>,
    /// The lanes of the requested step, if they were asked for and the loop has a canonical form.
    pub run: Option<crate::lanes::Run>,
    /// The other ways to mask, if they were asked for and the loop is vectorized.
    pub lab: Option<crate::lab::Lab>,
    /// If the source is a plan file: what its header says, which counts in the place of the request.
    #[serde(default)]
    pub plan_file: Option<PlanFileSummary>,
}

impl Report {
    /// Whether the source is a log of LLVM's, and the plans are LLVM's own.
    pub fn is_of_log(&self) -> bool {
        self.timeline
            .first()
            .is_some_and(|step| step.phase == Phase::Log)
    }
}

/// The header of a plan file, and where the rest stands in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanFileSummary {
    /// Without `@`.
    pub function: String,
    /// The loop's header, without `%`.
    pub header: String,
    /// Those that the later steps run with.
    pub options: crate::Options,
    /// The [`Step::key`] of the step that left the plan.
    pub step: String,
    /// The line of the file that each block and recipe is written on.
    #[serde(default)]
    pub lines: BTreeMap<Id, u32>,
}

/// Something to tell the user about the source or the loop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What it stops.
    pub severity: Severity,
    /// For a blocker or a remark: its kind, such as `histogram`. Unlike the message, it is meant for programs.
    pub kind: Option<String>,
    /// In plain words.
    pub message: String,
    /// What follows from it, a sentence each.
    pub consequences: Vec<String>,
    /// Its place in the source.
    pub range: Option<Range>,
    /// Its line in the C source, where the IR has line tables.
    pub c_line: Option<u32>,
    /// The expressions that it is about in [`Request::code`](super::Request::code), the most telling first.
    pub code_ranges: Vec<Range>,
    /// The instructions that it is about, the most telling first. [`Frame::entities`] has their places.
    pub ids: Vec<Id>,
    /// What the user could change.
    pub remedy: Option<String>,
    /// A shell command to copy, which makes input that can be read.
    pub command: Option<String>,
    /// For a remark: the output is right only if what it says holds, which the user has vouched for.
    pub is_assumption: bool,
    /// The message is a line of LLVM's log, and not in our words.
    #[serde(default)]
    pub is_from_llvm: bool,
}

/// What a [`Diagnostic`] stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// The source or the options cannot be used.
    Error,
    /// The loop is not vectorized.
    Blocker,
    /// Nothing.
    Remark,
}

/// A stretch of the source. `end` is just past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Range {
    /// Its first character.
    pub start: Position,
    /// The character after its last.
    pub end: Position,
}

/// A place in a text.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[non_exhaustive]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

/// A function to pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FunctionEntry {
    /// Without `@`.
    pub name: String,
    /// As its source names it, without mangling.
    #[serde(default)]
    pub plain_name: String,
    /// Each loop comes before those in it.
    pub loops: Vec<LoopEntry>,
}

/// A loop to pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopEntry {
    /// The name of its header, without `%`.
    pub header: String,
    /// How many loops are around it.
    pub depth: u32,
    /// Whether it has no loop in it.
    pub is_innermost: bool,
    /// The place of its header.
    pub range: Option<Range>,
    /// Its line in the C source, where the IR has line tables.
    pub c_line: Option<u32>,
}

/// An entry of the timeline: a step, or one sub-step of a step that has them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The phase that it belongs to.
    pub phase: Phase,
    /// The step's name, which is the same in every release.
    pub name: String,
    /// The step's title. [`Frame::explanation`] says more.
    pub title: String,
    /// Which part of the step this is.
    pub sub_step: Option<SubStep>,
    /// Whether it did, or found, anything in this loop.
    pub changed: bool,
}

/// One mask, or one generated block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubStep {
    /// Stable, and unique within its step.
    pub name: String,
    /// What it makes.
    pub title: String,
}

impl Step {
    /// `NAME` or `NAME/SUB-STEP`: what [`Request::step`](super::Request::step) and permalinks hold.
    pub fn key(&self) -> String {
        match &self.sub_step {
            Some(sub_step) => format!("{}/{}", self.name, sub_step.name),
            None => self.name.clone(),
        }
    }
}

/// A group of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Studies the scalar loop.
    Analyse,
    /// Copies it into a plan.
    Build,
    /// Turns branches into masks.
    Mask,
    /// Gives each instruction a recipe.
    Widen,
    /// Chooses VF and UF.
    Decide,
    /// Unrolls, and dissolves regions.
    Lower,
    /// Emits IR.
    Generate,
    /// The plans in a log of LLVM's own vectorizer, where that is the source.
    Log,
}

impl Phase {
    /// Its name, with a capital.
    pub fn title(self) -> &'static str {
        match self {
            Self::Analyse => "Analyse",
            Self::Build => "Build",
            Self::Mask => "Mask",
            Self::Widen => "Widen",
            Self::Decide => "Decide",
            Self::Lower => "Lower",
            Self::Generate => "Generate",
            Self::Log => "LLVM's plans",
        }
    }
}

/// The plan that won, and those that it won against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// The vectorization factor: lanes in a vector.
    pub vf: u32,
    /// Whether a vector has `vscale × vf` lanes.
    pub scalable: bool,
    /// The unroll factor: vectors in an iteration.
    pub uf: u32,
    /// How the last iterations are run.
    pub tail: TailStyle,
    /// Whether it beats the scalar loop, or the user or the loop's metadata overruled that.
    pub is_worthwhile: bool,
    /// Why it won.
    pub reason: String,
    /// The cycles of one iteration of the scalar loop.
    pub scalar_cost: f64,
    /// How many times as fast as the scalar loop it is predicted to run. `None` for a plan file past the Decide phase.
    pub speedup: Option<f64>,
    /// The processor that the costs are for: the one named, or else the one on which the plan gains least.
    pub cpu: Option<CpuName>,
    /// The predicted speed-up on each processor that the plan was priced for.
    pub speedups: Vec<(CpuName, f64)>,
    /// What the chosen plan's time is made of.
    pub time: Option<Time>,
    /// The plans that were tried.
    pub candidates: Vec<Candidate>,
    /// What the candidates' costs are made of.
    pub rows: Vec<CostRow>,
}

/// Cycles of the chosen plan, for one iteration of the scalar loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Time {
    /// What the busiest part of the processor needs.
    pub throughput: f64,
    /// What that part does, such as `stores`.
    pub busiest: String,
    /// The longest chain of instructions that one vector hands to the next. It overlaps with the throughput.
    pub chain: f64,
    /// Lost to mispredicted branches.
    pub mispredictions: f64,
    /// Checks before the loop, results after it, and the tail.
    pub overhead: f64,
}

/// The plan for one VF.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Lanes in a vector.
    pub vf: u32,
    /// Whether a vector has `vscale × vf` lanes.
    pub scalable: bool,
    /// For one iteration of the scalar loop. `None` if there is no plan for this VF.
    pub cost: Option<f64>,
    /// Why there is no plan.
    pub blockers: Vec<String>,
}

/// What one scalar instruction costs in each candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CostRow {
    /// The instruction. The last row has no id, and sums the recipes that stand for no instruction.
    pub line: Line,
    /// For one vector, in the order of [`Decision::candidates`]. [`Entity::cost`](super::Entity::cost) has it by recipe.
    pub costs: Vec<Option<f64>>,
}
