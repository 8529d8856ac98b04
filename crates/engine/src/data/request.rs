use serde::{Deserialize, Serialize};

use super::Id;
use crate::Options;

/// What to look at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Request {
    /// A module of textual LLVM IR, the output of LLVM's `-debug-only=loop-vectorize`, or a plan file. A plan file
    /// names its own function, loop and options, and those of the request are not used.
    pub source: String,
    /// What the IR was compiled from. It gives names to values, and places to messages.
    pub code: Option<Code>,
    /// The function's name, without `@`, or its plain name in the source. Left out, it is the first that has a loop.
    pub function: Option<String>,
    /// The name of the loop's header, without `%`, or the line of the source on which the loop starts. Left out, it is
    /// the first loop that is innermost or whose metadata asks for vectors.
    pub header: Option<String>,
    /// How plans and the scalar loop are written. A log of LLVM's has only LLVM's notation.
    pub notation: Notation,
    /// How to vectorize.
    pub options: Options,
    /// A [`Step::key`](super::Step::key), a step's name (which means its last sub-step), [`Self::FIRST`] or
    /// [`Self::LAST`]. Left out, or if this loop has no such step, it is the step where the masks are on show.
    pub step: Option<String>,
    /// The value whose [`history`](super::Frame::history) is wanted. Nothing else depends on it.
    pub selection: Option<Id>,
    /// For a plan file: the name of one transform to apply, in the place of all later steps.
    pub apply: Option<String>,
    /// For [`vectorize`](crate::vectorize): a loop whose VF and UF are both given is not priced, since nothing depends on
    /// that. Its decision then has no costs.
    pub skips_needless_costs: bool,
    /// Asks for [`Report::run`](super::Report::run).
    pub run: Option<crate::lanes::RunRequest>,
    /// Asks for [`Report::lab`](super::Report::lab), with data like these. It is the same in every step.
    pub lab: Option<crate::lanes::Inputs>,
}

/// A way to write a plan. Both have the same graph and the same [`Id`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// As LLVM prints it: `WIDEN store vp<%3>, ir<%mul>, ir<%cmp1>`.
    #[default]
    Llvm,
    /// In the words of the [`Code`]: `a[i] = x * 3 where m1`.
    Source,
}

/// The text of a source file, as the compiler read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Code {
    /// What it is written in.
    pub language: Language,
    /// All of the file.
    pub text: String,
}

/// A language that IR is compiled from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Language {
    /// C, by clang.
    C,
    /// C++, by clang.
    Cpp,
    /// Rust, by rustc.
    Rust,
}

impl Code {
    /// `text` keeps its byte order mark and its line endings, because debug information counts them.
    pub fn new(language: Language, text: impl Into<String>) -> Self {
        Self {
            language,
            text: text.into(),
        }
    }
}

impl Request {
    /// As a [`step`](Self::step): the start of the timeline.
    pub const FIRST: &str = "first";
    /// As a [`step`](Self::step): the end of the timeline.
    pub const LAST: &str = "last";

    /// Asks for the first loop of `source`, with the default options.
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            source: source.into(),
            ..Self::default()
        }
    }
}
