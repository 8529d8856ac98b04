//! Remarks, as a sentence or two.

use super::Terms;
use crate::vplan::{Concession, LaneLimit, NoEpilogue, Remark};

impl Terms<'_> {
    pub fn remark(self, remark: &Remark) -> String {
        match remark {
            Remark::Assumption { is_outer, .. } => {
                let which = if *is_outer { "outer loop" } else { "loop" };
                format!(
                    "Your assumption: the {which}'s iterations do not depend on each other through \
                     memory. That could not be proved, and if they do, the vector code is wrong."
                )
            }
            Remark::FixedInstead(blocker, vf) => {
                format!("{} The VF is a fixed {vf} instead.", self.blocker(blocker))
            }
            Remark::FewerLanes(limit, concession) => {
                format!("{}, so {}.", lane_limit(limit), instead(*concession))
            }
            Remark::ExplicitLengthHasOnePart => {
                "An explicit vector length covers one vector, so the UF is 1.".into()
            }
            Remark::ScalarEpilogue(why) => {
                let why = match why {
                    NoEpilogue::TailIsFolded => "A folded tail leaves nothing for it.",
                    NoEpilogue::TooWide => "Its VF must be less than the main loop's VF × UF.",
                    NoEpilogue::Declined(message) => message,
                };
                format!("The epilogue stays scalar. {why}")
            }
        }
    }
}

fn lane_limit(limit: &LaneLimit) -> String {
    match limit {
        LaneLimit::Dependence(lanes, _) => format!("At most {lanes} iterations may run at once"),
        LaneLimit::Tests(lanes) => {
            format!("The tests before the loop are known to pass only for up to {lanes} lanes")
        }
        LaneLimit::Iterations(lanes) => {
            format!("The loop is too short to fill more than {lanes} lanes")
        }
    }
}

fn instead(concession: Concession) -> String {
    match concession {
        Concession::FixedVf(vf) => format!("the VF is a fixed {vf}"),
        Concession::Vf(vf, wished) => format!("the VF is {vf} instead of {wished}"),
        Concession::Uf(uf, wished) => format!("the UF is {uf} instead of {wished}"),
    }
}
