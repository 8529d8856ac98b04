//! What the prover says.

use serde::{Deserialize, Serialize};

use crate::lanes::Inputs;

/// Whether vector code agrees with the scalar code on all data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// It does, within the bounds.
    Proved {
        /// Every trip count up to this one is covered, unless the loop has a constant one.
        trip_count: u32,
        /// Each bound, as a phrase: "`n` from -1 to 19".
        bounds: Vec<String>,
        /// What was taken for granted, each as a clause: "the arrays do not overlap".
        assumptions: Vec<String>,
    },
    /// It does not, and the interpreter has confirmed that.
    Refuted {
        /// An input that shows it.
        inputs: Inputs,
    },
    /// The prover could not decide.
    OnlyTested {
        /// Why, as a clause.
        reason: String,
    },
}

impl Proof {
    /// Whether it is [`Proof::Proved`].
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved { .. })
    }
}

/// The verdict in full sentences.
impl std::fmt::Display for Proof {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Proved {
                bounds,
                assumptions,
                ..
            } => write!(
                f,
                "Proved for all data, with {}. It assumes that {}.",
                bounds.join("; "),
                assumptions.join("; that ")
            ),
            Self::Refuted { .. } => f.write_str("Wrong on an input that was found."),
            Self::OnlyTested { reason } => write!(f, "Only tested, because {reason}."),
        }
    }
}
