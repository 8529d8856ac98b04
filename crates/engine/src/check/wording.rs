//! Puts a finding into a sentence.

use super::compare::{Finding, FindingKind};
use crate::interp::{Actor, Code, Inputs, Site, Subject, Trace};
use crate::vplan::print::{Names, recipe_rows};

/// The lane across all parts. An instruction of emitted IR knows only the lane within its own vector.
pub fn lane_of(site: Site, code: Code, vf: u32) -> Option<u32> {
    let (Code::Emitted(generated), Some(Actor::Inst(inst))) = (code, site.actor) else {
        return site.lane;
    };
    let Some(trace) = generated.values.iter().find(|trace| trace.ir == inst) else {
        return site.lane;
    };
    Some(trace.part * vf + trace.lane.or(site.lane)?)
}

/// `code` and `trace` are those of the run that the finding's site is in. `vf` counts `vscale` in.
pub fn sentence(finding: &Finding, subject: Subject, code: Code, trace: &Trace, vf: u32) -> String {
    let actor = match (finding.site.actor, code) {
        (Some(Actor::Recipe(recipe)), Code::Plan(plan)) => {
            let names = Names::new(plan, subject.function);
            let rows = recipe_rows(plan, subject.function, recipe);
            let pieces = rows.iter().take(1).flat_map(|row| &row.pieces);
            format!(
                "`{}`",
                pieces.map(|piece| names.piece(piece)).collect::<String>()
            )
        }
        (Some(Actor::Inst(inst)), _) => {
            let function = if let Code::Emitted(generated) = code {
                &generated.function
            } else {
                subject.function
            };
            let text = function.instruction(&function[inst]);
            format!("`{}`", text.split(", !").next().unwrap_or_default())
        }
        _ => "the function".into(),
    };
    let code_name = if finding.is_in_scalar {
        "the scalar code"
    } else {
        "the vector code"
    };
    let place = match finding
        .site
        .trip
        .and_then(|position| Some((position, trace.trips.get(position)?)))
    {
        Some((position, trip)) => {
            let number = trace.trips[..position]
                .iter()
                .filter(|other| other.is_vector == trip.is_vector)
                .count();
            let lane = lane_of(finding.site, code, vf).filter(|_| trip.is_vector);
            let lane = lane
                .map(|lane| format!("lane {lane} of "))
                .unwrap_or_default();
            let kind = match (trip.is_vector, finding.is_in_scalar || trip.is_planned) {
                (true, _) => "vector",
                (false, true) => "scalar",
                (false, false) => "epilogue",
            };
            format!("{lane}{kind} iteration {number}")
        }
        None => code_name.into(),
    };
    let consequence = if finding.kind == FindingKind::NoReference {
        " So there is nothing to compare."
    } else {
        ""
    };
    format!("In {place}, {actor} {}.{consequence}", finding.message)
}

/// The inputs in a phrase: "seed 3, 11 iterations, vscale 2".
pub fn inputs(inputs: &Inputs) -> String {
    let parts = [
        Some(format!("seed {}", inputs.seed)),
        Some(format!("{} data", inputs.preset.title())),
        inputs.extremes.then(|| "extreme values".into()),
        inputs.signalling_nans.map(|_| "signalling NaNs".into()),
        inputs.collides.then(|| "colliding indices".into()),
        inputs.trip_count.map(|count| format!("trip count {count}")),
        inputs.vscale.map(|vscale| format!("vscale {vscale}")),
        inputs
            .overlap
            .as_ref()
            .map(|it| format!("{} = {} {:+} bytes", it.array, it.onto, it.offset)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
