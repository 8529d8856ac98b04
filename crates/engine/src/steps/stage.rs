//! What the steps hand to each other.
//!
//! ```text
//! Nest ─▶ Findings ─▶ LoopFacts ─▶ a Plan for each VF ─▶ Trial ─▶ Decision, and one Plan ─▶ Generated
//! ```

use std::borrow::Cow;

use super::StepInfo;
use crate::analysis::{Blocker, CanonicalLoop, Carried, Evolution};
use crate::cost::PlanCost;
use crate::ir::{BlockId, Function, Lanes, Module};
use crate::options::{Options, TailStyle};
use crate::target::CpuName;
use crate::vplan::{Generated, Plan, RuntimeCheck};

pub type OrDeclined<T> = Result<T, Vec<Blocker>>;

/// Runs the planning steps for a VF and a UF.
pub type Planner<'a> = &'a dyn Fn(Lanes, u32) -> OrDeclined<Plan>;

/// Runs all the steps once more, on the scalar loop that is left in the output.
pub type Again<'a> = &'a dyn Fn(&Generated, &Options) -> OrDeclined<Vectorized>;

/// What is asked of one loop.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub options: &'a Options,
    /// The user named this very loop, and so vouches for an outer one.
    pub is_named: bool,
    /// Why no triple of the target fits the module, if none does.
    pub misfit: Option<&'a Blocker>,
    /// For an epilogue, or for another part of a reshaped loop: the output that its function is.
    pub main_loop: Option<&'a Generated>,
    pub is_epilogue: bool,
    /// Somebody will look at the costs, even if no choice depends on them.
    pub shows_costs: bool,
}

impl<'a> Brief<'a> {
    pub fn new(options: &'a Options, is_named: bool, misfit: Option<&'a Blocker>) -> Self {
        Self {
            options,
            is_named,
            misfit,
            main_loop: None,
            is_epilogue: false,
            shows_costs: true,
        }
    }
}

/// The scalar loop, while steps may still change it. The function is copied when one does.
#[derive(Clone)]
pub struct Nest<'a> {
    pub module: &'a Module,
    pub function: Cow<'a, Function>,
    pub header: BlockId,
    /// From the canonical form on. A step that changes blocks or edges keeps it up to date.
    pub shape: Option<CanonicalLoop>,
    /// The steps that have reshaped it.
    pub reshapes: Vec<&'static StepInfo>,
    /// An iteration no longer does what one of the loop as it was written did, so their costs cannot be compared.
    pub has_other_iterations: bool,
    /// The other loops that reshaping has made of it.
    pub parts: Vec<Part>,
    /// See [`Safeguard::VersionTest`](crate::Safeguard::VersionTest).
    pub skips_tests: bool,
}

/// A loop that does some of the work of the one that was reshaped, by its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It is vectorized too, after that one.
    Parallel(BlockId),
    Sequential(BlockId),
}

impl<'a> Nest<'a> {
    pub fn new(module: &'a Module, function: &'a Function, header: BlockId) -> Self {
        Self {
            module,
            function: Cow::Borrowed(function),
            header,
            shape: None,
            reshapes: Vec::new(),
            has_other_iterations: false,
            parts: Vec::new(),
            skips_tests: false,
        }
    }
}

/// What the analyses have found, before it is known whether the loop can be vectorized.
pub struct Findings {
    pub evolution: Evolution,
    pub carried: Carried,
}

/// A candidate VF, with its plan and what that costs on each processor. A plan without rivals may have no costs.
pub struct Trial {
    pub vf: Lanes,
    pub result: OrDeclined<(Plan, Vec<PlanCost>)>,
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
    /// The cycles of one scalar iteration. All costs are for the processor on which the plan gains least.
    pub scalar_cost: f64,
    /// If the loop was distributed: the speed-up of all its parts together.
    pub whole_speedup: Option<f64>,
    /// The plan's speed-up on each processor that it was priced for.
    pub speedups: Vec<(CpuName, f64)>,
    pub candidates: Vec<Candidate>,
    pub checks: Vec<RuntimeCheck>,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub vf: Lanes,
    pub cost: Result<PlanCost, Vec<Blocker>>,
}

impl Decision {
    /// What the chosen plan costs. A plan from a file has no price once it is being lowered.
    pub fn cost(&self) -> Option<&PlanCost> {
        let winner = self.candidates.iter().find(|it| it.vf == self.vf)?;
        winner.cost.as_ref().ok()
    }

    /// How many times as fast as the scalar loop, with the loops inside it, the chosen plan is predicted to run.
    pub fn speedup(&self) -> Option<f64> {
        let own = self.scalar_cost / self.cost()?.per_iteration;
        Some(self.whole_speedup.unwrap_or(own))
    }
}

impl Trial {
    /// With the costs on one processor, by its place among those of the trial.
    pub fn summary(&self, processor: usize) -> Candidate {
        let cost = self
            .result
            .as_ref()
            .map(|(_, costs)| costs[processor].clone());
        Candidate {
            vf: self.vf,
            cost: cost.map_err(Clone::clone),
        }
    }
}
