//! `vplan bench`: times scalar and vector code on the processor.
//!
//! The engine makes the inputs. Each way to compile the file is linked with `harness.c` into a program of its own, so that
//! a crash is one program's, and the programs take turns.

pub mod arguments;
mod build;
mod export;
mod host;
mod prediction;
mod results;
mod schedule;
mod timing;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use vplan_engine::data::Bench;
use vplan_engine::{Setting, TargetName};

use self::arguments::{BenchFormat, Benching};
use self::build::{Builder, Product};
use self::results::{Results, Row};
use self::schedule::Schedule;
use self::timing::{Times, Track};
use crate::Status;
use crate::arguments::Subject;
use crate::compiler::backend::{Backend, triple_of};
use crate::input::Input;
use crate::output::{to_stderr, to_stdout};

pub fn run(mut subject: Subject, benching: &Benching) -> Result<Status> {
    if let Some(flag) = benching.flag_against_sweep(subject.flags.options.vf.is_some()) {
        bail!("{flag} fixes what --sweep is to vary; leave one of them out");
    }
    let names_machine = |setting: &&Setting| ["target", "cpu"].contains(&setting.name().as_str());
    if !subject.flags.given.iter().any(names_machine) {
        subject.flags.options.target = host::targets()[0];
    }
    let input = Input::read(&subject)?;
    let all_inputs = benching.inputs()?;
    let bench = vplan_engine::prepare_bench(&input.request, &all_inputs)
        .map_err(|fault| input.error(&fault))?;
    if bench.kernels.is_empty() {
        if input.require_loop()? {
            to_stderr(
                "The only loops are in `main` or in included files. Name a function with --function to time it.",
            );
        }
        return Ok(Status::Declined);
    }
    let mut workloads = bench.kernels.iter().flat_map(|kernel| &kernel.workloads);
    if let Some(Err(reason)) = workloads.clone().next()
        && !all_inputs[0].edits.is_empty()
        && workloads.all(Result::is_err)
    {
        bail!("no function can be timed with this --data: {reason}");
    }
    require_machine(input.request.options.target, &bench, benching)?;

    let mut schedule = Schedule::new(&input, &bench, &all_inputs, benching)?;
    let backend = Backend::new(&subject.compiling);
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut builder = Builder {
        backend,
        bench: &bench,
        folder: scratch.path(),
        product: Product::Object,
    };
    let exported = benching
        .harness
        .as_deref()
        .map(export::make_folder)
        .transpose()?;
    let times = if let Some(folder) = &exported {
        builder.folder = folder;
        builder.product = Product::Assembly;
        export::write(&builder, &mut schedule, &input, benching.rounds)?;
        vec![Times::new(); schedule.races.len()]
    } else {
        measure(&builder, &mut schedule, &input, benching)?
    };

    let rows = schedule
        .races
        .iter()
        .zip(&times)
        .map(|(race, times)| Row::new(&schedule, race, times));
    let results = Results {
        version: 1,
        target: input.request.options.target.name(),
        processor: host::processor(),
        rounds: benching.rounds,
        rivals: schedule
            .rivals
            .iter()
            .map(|&it| schedule.programs[it].title.as_str())
            .collect(),
        rows: rows.collect(),
    };
    if let Some(folder) = &benching.harness {
        to_stderr(&format!(
            "Copy {} to the other machine, and run `sh run.sh` in it.",
            folder.display()
        ));
    } else {
        to_stdout(match benching.format {
            BenchFormat::Text => results.table(),
            BenchFormat::Json => serde_json::to_string_pretty(&results)? + "\n",
        })?;
    }
    Ok(conclude(&schedule, &results.rows))
}

fn require_machine(target: TargetName, bench: &Bench, benching: &Benching) -> Result<()> {
    if target == TargetName::Wasm {
        bail!(
            "code for wasm is timed in the page: open what `vplan link` prints, and choose Run it"
        );
    }
    let triple = triple_of(&bench.scalar);
    let foreign = if host::targets().contains(&target) {
        triple.filter(|it| !host::is_own(it))
    } else {
        Some(target.name())
    };
    if let (Some(machine), None) = (foreign, &benching.harness) {
        bail!(
            "this processor cannot run code for {machine}. `--harness DIR` writes out what another machine needs to time it"
        );
    }
    Ok(())
}

/// The times of each race.
fn measure(
    builder: &Builder,
    schedule: &mut Schedule,
    input: &Input,
    benching: &Benching,
) -> Result<Vec<Times>> {
    let mut track = Track {
        folder: builder.folder,
        programs: HashMap::new(),
        rounds: benching.rounds,
        patience: Duration::from_secs(benching.timeout.into()),
    };
    builder.compile_harness()?;
    for position in schedule.used() {
        track.programs.insert(
            position,
            builder.build(&mut schedule.programs[position], input)?,
        );
    }
    let times = schedule.races.iter().map(|race| match race.workload {
        Ok(workload) => track.race(schedule, race, workload),
        Err(_) => Ok(Times::new()),
    });
    times.collect()
}

/// Prints what went wrong.
fn conclude(schedule: &Schedule, rows: &[Row]) -> Status {
    let mut messages = Vec::new();
    let mut has_failed = false;
    for (race, row) in schedule.races.iter().zip(rows) {
        // A function that stays scalar and has no inputs is no more than left out.
        let is_failure = row.error.is_some() && (race.vector.is_some() || race.workload.is_ok());
        let severity = if is_failure { "error" } else { "note" };
        messages.extend(
            row.error
                .iter()
                .map(|error| format!("{severity}: {}", row.says(error))),
        );
        messages.extend(
            row.notes
                .iter()
                .map(|note| format!("note: {}", row.says(note))),
        );
        has_failed |= is_failure;
    }
    messages
        .iter()
        .unique()
        .for_each(|message| to_stderr(message));
    let has_vectors = schedule.races.iter().any(|race| race.vector.is_some());
    if !has_vectors {
        to_stderr(
            "No loop was vectorized. `vplan vectorize` says why, and --vf overrules the cost model.",
        );
    }
    if has_vectors && !has_failed {
        Status::Done
    } else {
        Status::Declined
    }
}
