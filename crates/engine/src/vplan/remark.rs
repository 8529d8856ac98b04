//! What is worth knowing about a loop that is vectorized, though not quite as was asked. `wording` says it.

use crate::analysis::Blocker;
use crate::ir::{InstId, Lanes};

#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Remark {
    /// Nothing but the user's word keeps these accesses apart.
    Assumption {
        accesses: Vec<InstId>,
        is_outer: bool,
    },
    /// Why a scalable VF has become this fixed one.
    FixedInstead(Blocker, Lanes),
    FewerLanes(LaneLimit, Concession),
    ExplicitLengthHasOnePart,
    ScalarEpilogue(NoEpilogue),
}

/// The tightest of the limits on the number of lanes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LaneLimit {
    /// With the sink and the source of the nearest dependence.
    Dependence(u32, Vec<InstId>),
    Tests(u32),
    Iterations(u32),
}

/// What the loop gets, and what was wished for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    FixedVf(Lanes),
    Vf(Lanes, u32),
    Uf(u32, u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoEpilogue {
    TailIsFolded,
    TooWide,
    /// The blocker's message. It is about the generated function, which is gone by the time that it is shown.
    Declined(String),
}

impl Remark {
    /// Its name in reports, such as `fewer-lanes`.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// The instructions that it is about, the most telling first.
    pub fn insts(&self) -> Vec<InstId> {
        match self {
            Self::Assumption { accesses, .. }
            | Self::FewerLanes(LaneLimit::Dependence(_, accesses), _) => accesses.clone(),
            Self::FixedInstead(blocker, _) => blocker.insts(),
            Self::FewerLanes(..) | Self::ExplicitLengthHasOnePart | Self::ScalarEpilogue(_) => {
                Vec::new()
            }
        }
    }

    pub fn is_assumption(&self) -> bool {
        matches!(self, Self::Assumption { .. })
    }
}
