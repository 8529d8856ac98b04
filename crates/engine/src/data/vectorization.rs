use serde::{Deserialize, Serialize};

use super::{Decision, Diagnostic};

/// What [`vectorize`](crate::vectorize) made of a module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vectorization {
    /// The whole module as textual IR. A loop that was declined is as it was.
    pub module: String,
    /// Each loop that was tried.
    pub loops: Vec<LoopResult>,
}

/// What became of one loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopResult {
    /// Without `@`.
    pub function: String,
    /// Without `%`.
    pub header: String,
    /// `None` if the loop was declined. It has no [`rows`](Decision::rows).
    pub decision: Option<Decision>,
    /// Blockers, then remarks.
    pub diagnostics: Vec<Diagnostic>,
}
