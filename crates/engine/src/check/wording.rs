//! Puts a finding into a sentence.

use super::compare::{Finding, FindingKind};
use crate::interp::{Actor, Code, Inputs, Site, Subject, Trace};
use crate::ir::Function;
use crate::source::{SourceText, Words};
use crate::vplan::print::{Names, recipe_rows};
use crate::wording::Terms;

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

/// The recipe or the instruction as it is printed.
fn actor_in_ir(actor: Option<Actor>, subject: Subject, code: Code) -> String {
    match (actor, code) {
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
            let function = function_of(subject, code);
            let text = function.instruction(&function[inst]);
            format!("`{}`", text.split(", !").next().unwrap_or_default())
        }
        _ => "the function".into(),
    }
}

/// The user's expression that it stands for. Generated instructions have the debug locations of their sources.
fn actor_in_source(
    actor: Option<Actor>,
    subject: Subject,
    code: Code,
    text: &SourceText,
) -> String {
    let inst = match (actor, code) {
        (Some(Actor::Recipe(recipe)), Code::Plan(plan)) => plan[recipe].source,
        (Some(Actor::Inst(inst)), _) => Some(inst),
        _ => return "the function".into(),
    };
    let words = Words::new(subject.module, function_of(subject, code), Some(text));
    match inst.filter(|&inst| words.range(inst).is_some()) {
        Some(inst) => Terms::of_source(&words).name(inst),
        None => "code that the vectorizer has added".into(),
    }
}

fn function_of<'a>(subject: Subject<'a>, code: Code<'a>) -> &'a Function {
    match code {
        Code::Emitted(generated) => &generated.function,
        _ => subject.function,
    }
}

/// `code` and `trace` are those of the run that the finding's site is in. `vf` counts `vscale` in. With `text`, it is
/// in the user's words.
pub fn sentence(
    finding: &Finding,
    subject: Subject,
    code: Code,
    trace: &Trace,
    vf: u32,
    text: Option<&SourceText>,
) -> String {
    let actor = match text {
        Some(text) => actor_in_source(finding.site.actor, subject, code, text),
        None => actor_in_ir(finding.site.actor, subject, code),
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
