//! What the page asks the engine's worker. Both binaries compile this file; questions and answers travel in
//! postcard's format.

use serde::{Deserialize, Serialize};
use vplan_engine::Request;
use vplan_engine::data::{Event, Line, Remedy, Step};

/// What commands call the source, and what it is exported as.
pub const SOURCE_FILE: &str = "loop.ll";

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// Answered with a `Report`. If the request asks for a run or for the lab, the report has nothing else.
    Explore(Request),
    /// Answered with a `Report` that has both the frame and the run.
    ExploreAndRun(Request),
    /// Answered with a `Result<String, String>`: the whole module, vectorized.
    Module(Request),
    /// Answered with a `Vec<Chapter>`.
    Handout(Request),
    /// Answered with a `Result<OptRun, String>`.
    Opt(Request),
    /// Answered with an `Option<String>`: the plan after the request's step, as a plan file.
    PlanFile(Request),
    /// Answered with a `[Vec<LoopResult>; 2]`: what becomes of the loops that are chosen, and would of the others.
    Loops(Request),
    /// Answered with a `Vec<Remedy>`.
    Remedies(Request),
    /// Answered with an `Option<Effect>`. The request has the remedy's code and IR.
    Effect(Box<Remedy>, Request),
}

/// One step of a handout, with all its sub-steps.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub step: Step,
    pub explanation: String,
    pub events: Vec<Event>,
    /// What the step leaves. Empty if that is as in the chapter before.
    pub lines: Vec<Line>,
}
