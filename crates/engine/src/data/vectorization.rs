use serde::{Deserialize, Serialize};

use super::{Decision, Diagnostic, Range};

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
    /// The function as its source names it, without mangling.
    pub plain_name: String,
    /// The place of the header in the IR.
    pub range: Option<Range>,
    /// Where the IR has line tables.
    pub origin: Option<LoopOrigin>,
    /// `None` if the loop was declined. It has no [`rows`](Decision::rows).
    pub decision: Option<Decision>,
    /// The names of the steps that reshaped the scalar loop first.
    pub reshaped: Vec<String>,
    /// What must hold for the vector loop to be entered, besides that there are enough iterations. Each is a clause.
    pub checks: Vec<String>,
    /// Blockers, then remarks.
    pub diagnostics: Vec<Diagnostic>,
}

/// Where a loop was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopOrigin {
    /// Its `for` or `while`. If that is in another file, such as a library's header, it is the call that leads there.
    pub place: CodePlace,
    /// Whether even its function is from another file than the one that was compiled.
    pub is_included: bool,
    /// Its `for` or `while`, in whatever file.
    pub statement: Option<CodePlace>,
    /// The lines of the further calls through which it was inlined into its function.
    pub call_lines: Vec<u32>,
}

/// A place as line tables give it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CodePlace {
    /// As the compiler spelled it.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, as the compiler counts.
    pub column: Option<u32>,
}
