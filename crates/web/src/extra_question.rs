//! What a page asks the second worker, `extras.rs`, which is fetched only when it is first asked. Questions and answers
//! travel in postcard's format.

use serde::{Deserialize, Serialize};
use vplan_engine::Request;
use vplan_engine::lanes::RunRequest;
use vplan_lesson::{Answer, LoopIr};

#[derive(Serialize, Deserialize)]
pub enum ExtraQuestion {
    /// Answered for glue/run-it/bench.ts, and so not in postcard's format.
    Bench(Request),
    /// Answered with an `Option<Proof>`, of the plan after the request's step.
    Prove(Request),
    Course(AboutPage, Box<PageQuestion>),
}

/// A page of a course.
#[derive(Serialize, Deserialize)]
pub struct AboutPage {
    /// Its text.
    pub lesson: String,
    pub page: usize,
    pub loop_ir: LoopIr,
}

/// Each is answered with a `Result` whose error is a sentence.
#[derive(Serialize, Deserialize)]
pub enum PageQuestion {
    /// A `Mark`.
    Mark {
        answer: Answer,
        answer_ir: String,
        seed: u32,
    },
    /// A `Run`.
    Run {
        code: String,
        answer_ir: String,
        request: RunRequest,
    },
    /// A `Puzzle`.
    Puzzle { seed: u32 },
    /// A `String`: the engine's solution.
    Solution,
}
