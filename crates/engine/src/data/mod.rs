//! The plain data that goes into the engine and comes out of it. None of it refers to the engine's own structures.

mod against;
mod bench;
mod check;
mod frame;
mod graph;
mod id;
mod key;
mod line;
mod links;
mod opt_run;
mod proof;
mod remedy;
mod report;
mod request;
mod vectorization;

pub use against::{
    Comparison, Difference, LineRun, Mistake, MistakeKind, Pair, PairError, Playback, Usage,
    Version,
};
pub use bench::{Bench, BenchArray, BrowserBench, Kernel, TracedLine, Workload};
pub use check::{CheckFailure, CheckOptions, LoopCheck};
pub use frame::{Entity, Event, Folded, Fork, Frame, HistoryEntry, Mask, Output, Uniformity};
pub use graph::{Block, DefUse, Dependence, Edge, Graph, MaskLabel, Region, RegionKind};
pub use id::{Id, IdError};
pub use key::{Key, Reference};
pub use line::{Change, Line, Token, TokenKind, to_text};
pub use links::{Fate, Presence};
pub use opt_run::OptRun;
pub use proof::Proof;
pub use remedy::{Edit, Effect, LoopSite, Remedy};
pub use report::{
    Candidate, CostRow, Decision, Diagnostic, FunctionEntry, LoopEntry, Phase, PlanFileSummary,
    Position, Range, Report, Severity, Step, SubStep, Time,
};
pub use request::{Code, Language, Notation, Request};
pub use vectorization::{CodePlace, LoopOrigin, LoopResult, Vectorization};
