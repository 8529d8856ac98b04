//! Changes to the user's code, or to its compiler's flags, that may get a loop vectorized.

use serde::{Deserialize, Serialize};

/// A change that is worth trying. It is offered only once [`judge_remedy`](crate::judge_remedy) has seen it work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remedy {
    /// What it does, as an instruction to the user.
    pub title: String,
    /// What the user promises by taking it, as a sentence.
    pub promise: String,
    /// To the code, in order, and without overlap. A remedy has these or flags.
    pub edits: Vec<Edit>,
    /// To add to the compiler's.
    pub flags: Vec<String>,
    /// The [`kind`](super::Diagnostic::kind) of the blockers that it is meant for.
    pub causes: Vec<String>,
    /// The loop that it is meant for.
    pub site: LoopSite,
}

/// A loop, in a way that outlasts an edit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopSite {
    /// The function's name in the IR.
    pub function: String,
    /// The header's name in the IR, which an edit may change.
    pub header: String,
    /// The byte of the code at which the loop's keyword starts.
    pub offset: usize,
}

/// Puts `text` in the place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes that go. If there are none, it is an insertion.
    pub bytes: std::ops::Range<usize>,
    /// What comes in their place.
    pub text: String,
}

/// What a remedy was seen to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// The loop is vectorized.
    Vectorized,
    /// Its cause is gone. These are the messages of the blockers that remain.
    RemovesCause(Vec<String>),
}

impl std::fmt::Display for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Vectorized => f.write_str("The loop is then vectorized."),
            Self::RemovesCause(remaining) => {
                let next = remaining.first().map_or("", String::as_str);
                write!(f, "That cause is then gone, but another remains. {next}")
            }
        }
    }
}

impl Remedy {
    /// `code` with the edits made. It must be the code that the remedy was proposed for.
    pub fn apply(&self, code: &str) -> String {
        let mut edited = code.to_owned();
        for edit in self.edits.iter().rev() {
            edited.replace_range(edit.bytes.clone(), &edit.text);
        }
        edited
    }

    /// Where a loop's keyword is once the edits are made.
    pub fn moved(&self, offset: usize) -> usize {
        let before = || self.edits.iter().filter(|edit| edit.bytes.end <= offset);
        let added: usize = before().map(|edit| edit.text.len()).sum();
        let removed: usize = before().map(|edit| edit.bytes.len()).sum();
        offset + added - removed
    }
}
