//! `vplan check --against`: a function that was written by hand, against a scalar one.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use vplan_engine::data::{Difference, Pair, PairError, Playback, Version};
use vplan_engine::lanes::Inputs;
use vplan_engine::{check_against, run_against};

use crate::Status;
use crate::arguments::Subject;
use crate::data::require_used;
use crate::input::Input;
use crate::messages::Messages;
use crate::output::{to_stderr, to_stdout};
use crate::summary::printable;

#[derive(Args)]
pub struct Against {
    /// Compare this function, written by hand, with the scalar one that --function names
    #[arg(
        long,
        value_name = "NAME",
        requires = "function",
        conflicts_with = "every_step"
    )]
    pub against: Option<String>,
    /// The file that has the function of --against, if that is not FILE
    #[arg(value_name = "FILE2", requires = "against")]
    second_file: Option<PathBuf>,
    /// With --against: take it that no arrays overlap, as if all were `restrict`
    #[arg(long, requires = "against")]
    no_overlap: bool,
    /// With --against: take it that each array has an element for each iteration, also where the reference touches none
    #[arg(long, requires = "against")]
    full_arrays: bool,
}

/// `data` is the one input to run, in the place of the tests and the proof.
pub fn run(
    subject: &Subject,
    flags: &Against,
    data: Option<Inputs>,
    only_tests: bool,
) -> Result<Status> {
    let reference = Input::read_handwritten(&subject.file, subject)?;
    let second = flags.second_file.as_ref();
    let second = second
        .map(|file| Input::read_handwritten(file, subject))
        .transpose()?;
    let candidate = second.as_ref().unwrap_or(&reference);
    let version = |input: &Input, function: &Option<String>| Version {
        source: input.request.source.clone(),
        code: input.request.code.clone(),
        function: function.clone().unwrap_or_default(),
    };
    let pair = Pair {
        reference: version(&reference, &subject.function),
        candidate: version(candidate, &flags.against),
        header: subject.header.clone(),
        target: reference.request.options.target,
        arrays_are_apart: flags.no_overlap,
        arrays_are_full: flags.full_arrays,
        only_tests,
    };
    let refuse = |error: Box<PairError>| match error.is_in_reference {
        true => reference.error(&error.diagnostic),
        false => candidate.error(&error.diagnostic),
    };
    let [mine, theirs] = [&pair.candidate, &pair.reference].map(|it| printable(&it.function));

    let (verdict, difference) = match &data {
        Some(_) => ("on this input.".to_owned(), None),
        None => {
            let found = check_against(&pair).map_err(refuse)?;
            let verdict = format!("on {} inputs.\n{}", found.tested, found.proof);
            (verdict, found.difference)
        }
    };
    let playback = match difference {
        Some(_) => None,
        None => Some(run_against(&pair, &data.clone().unwrap_or_default(), None).map_err(refuse)?),
    };
    if let (Some(playback), Some(_)) = (&playback, &data) {
        require_used(&playback.rejected_edits)?;
        if let Some(reason) = &playback.unfit {
            bail!("--data: {reason} So there is nothing to compare with.");
        }
    }
    let in_playback = playback.as_ref().and_then(|it| it.difference.as_ref());
    if let Some(difference) = difference.as_ref().or(in_playback) {
        to_stdout(format!("{mine}: DIFFERS from {theirs}.\n"))?;
        to_stderr(&describe(candidate, difference));
        return Ok(Status::Declined);
    }
    let usage = usage(&playback.context("nothing was run")?);
    to_stdout(format!("{mine}: same as {theirs} {verdict}\n{usage}"))?;
    Ok(Status::Done)
}

fn describe(input: &Input, difference: &Difference) -> String {
    let mut notes = vec![("input", difference.input_text.clone())];
    if let Some(mistake) = &difference.mistake {
        let elsewhere = mistake.line.filter(|&line| Some(line) != difference.line);
        let place = elsewhere
            .map(|line| format!("line {line}: "))
            .unwrap_or_default();
        notes.push(("cause", format!("{place}{}", mistake.message)));
    }
    Messages::new(input).render_difference(
        &difference.message,
        difference.range,
        difference.line,
        &notes,
    )
}

fn usage(playback: &Playback) -> String {
    let usage = &playback.usage;
    let share = match usage.utilization() {
        Some(share) => format!("Utilization is {:.1}%", 100.0 * share),
        None => "No vector operation runs".to_owned(),
    };
    format!(
        "{share} over {} iterations, with {} vector and {} scalar operations. The reference takes {}.\n",
        playback.trip_count,
        usage.vector_operations,
        usage.scalar_operations,
        usage.reference_operations
    )
}
