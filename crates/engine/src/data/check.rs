use serde::{Deserialize, Serialize};

use super::Diagnostic;
use crate::lanes::{Inputs, VerdictKind};

/// How hard [`check`](crate::check) looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Runs the plan after every step too, and not only the emitted IR.
    pub every_step: bool,
    /// The most inputs to try for each loop. Left out, it is all that there are.
    pub max_inputs: Option<usize>,
    /// The one input to run, in the place of all others.
    pub inputs: Option<Inputs>,
    /// Once the tests have passed, tries to prove the emitted IR, and with `every_step` the plan after each step.
    pub proves: bool,
}

/// What [`check`](crate::check) found out about one loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopCheck {
    /// Without `@`.
    pub function: String,
    /// Without `%`.
    pub header: String,
    /// The function as its source names it, without mangling.
    pub plain_name: String,
    /// The line of the source on which the loop starts, where the IR has line tables.
    pub c_line: Option<u32>,
    /// Why the loop was declined, in which case nothing was run. Empty if it was vectorized.
    pub blockers: Vec<Diagnostic>,
    /// What the vector code relies on, though only the user vouches for it.
    pub assumptions: Vec<Diagnostic>,
    /// How many inputs were tried.
    pub tried: usize,
    /// How many more were left out, because the scalar runs had used up the fuel for one loop.
    pub left_out: usize,
    /// On how many of those tried the scalar loop was defined.
    pub defined: usize,
    /// On how many of those the vector loop ran, and gave the same result.
    pub vector_ran: usize,
    /// How many plans were run: one for each step or sub-step that changed something.
    pub plans: usize,
    /// The share of lanes that do useful work in the vector loop on the first input, and that input's trip count.
    pub utilization: Option<(f64, u32)>,
    /// Of the emitted IR, if [`CheckOptions::proves`] and the tests have passed.
    pub proof: Option<super::Proof>,
    /// The same for the plan of each step that changed it, by the step's key.
    pub step_proofs: Vec<(String, super::Proof)>,
    /// Why an edit of [`CheckOptions::inputs`] was not used, by its name.
    pub rejected_edits: std::collections::BTreeMap<String, String>,
    /// The first difference, or else why the vector loop ran on no input. `None` if the check has passed.
    pub failure: Option<CheckFailure>,
}

/// Why a loop did not pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckFailure {
    /// In short.
    pub kind: VerdictKind,
    /// What happened, with its instruction, iteration and lane, and on which inputs.
    pub message: String,
    /// The key of the step whose plan is wrong. `None` if it is about the emitted IR.
    pub step: Option<String>,
    /// The inputs that show it. A wrong mask has none.
    pub inputs: Option<Inputs>,
}
