//! How a run compares with that of the scalar loop.

use super::data::{Iteration, Verdict, VerdictKind};
use super::iterations::covering;
use crate::Id;
use crate::check::compare::{Finding, FindingKind, compare};
use crate::check::wording::{lane_of, sentence};
use crate::interp::{Actor, Code, Execution, Subject};

/// Fuel for vector code. It burns more than the scalar code, because it also computes the lanes that are off.
pub fn fuel_beside(scalar: &Execution) -> u64 {
    if scalar.result.is_ok() {
        2_000_000 + 32 * scalar.fuel_used
    } else {
        100_000 + 2 * scalar.fuel_used
    }
}

pub fn kind_of(finding: &Finding) -> VerdictKind {
    match finding.kind {
        FindingKind::Difference => VerdictKind::Different,
        FindingKind::NoReference => VerdictKind::ScalarUndefined,
        FindingKind::OutOfFuel => VerdictKind::OutOfFuel,
        FindingKind::Unsupported => VerdictKind::Unsupported,
    }
}

/// `vf` counts `vscale` in.
pub fn judge(
    subject: Subject,
    scalar: &Execution,
    (code, run): (Code, &Execution),
    all: &[Iteration],
    vf: u32,
) -> Verdict {
    let Some(finding) = compare(subject, scalar, run) else {
        let message = match code {
            Code::Scalar => "The scalar loop is defined on these inputs.",
            _ => "Same as the scalar loop on these inputs.",
        };
        return Verdict {
            message: message.into(),
            ..Verdict::default()
        };
    };
    let (code, run) = if finding.is_in_scalar {
        (Code::Scalar, scalar)
    } else {
        (code, run)
    };
    let (iteration, lane) = match finding.site.trip {
        Some(trip) if finding.is_in_scalar && !all.is_empty() => {
            let position = covering(all, trip as u32);
            (
                Some(position),
                (trip as u32)
                    .checked_sub(all[position].first)
                    .filter(|&lane| lane < all[position].lanes),
            )
        }
        trip => (
            trip.filter(|&trip| trip < all.len()),
            lane_of(finding.site, code, vf),
        ),
    };
    Verdict {
        kind: kind_of(&finding),
        message: sentence(&finding, subject, code, &run.trace, vf, None),
        id: finding.site.actor.map(Id::from),
        iteration,
        lane,
        counterexample: None,
    }
}

impl From<Actor> for Id {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::Inst(inst) => inst.into(),
            Actor::Recipe(recipe) => recipe.into(),
        }
    }
}
