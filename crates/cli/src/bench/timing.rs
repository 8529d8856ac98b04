//! Runs the programs of a race in turns.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use vplan_engine::data::Workload;

use super::schedule::{Race, Schedule};
use crate::compiler::process;

/// What disturbs a run only ever slows it down, so the best round counts.
#[derive(Clone, Copy, Serialize)]
pub struct Time {
    /// For one call.
    pub nanoseconds: f64,
    /// By what part of that the median round was slower.
    pub noise: f64,
}

impl Time {
    fn of(mut rounds: Vec<f64>) -> Self {
        rounds.sort_by(f64::total_cmp);
        Self {
            nanoseconds: rounds[0],
            noise: rounds[rounds.len() / 2] / rounds[0] - 1.0,
        }
    }
}

/// By the position of each program: its time, or what it does instead, as a clause without a subject.
pub type Times = HashMap<usize, Result<Time, String>>;

pub struct Track<'a> {
    pub folder: &'a Path,
    /// By their positions in the schedule.
    pub programs: HashMap<usize, PathBuf>,
    pub rounds: u32,
    pub patience: Duration,
}

impl Track<'_> {
    pub fn race(&self, schedule: &Schedule, race: &Race, workload: &Workload) -> Result<Times> {
        std::fs::write(self.folder.join("data"), &workload.data)
            .context("cannot write a temporary file")?;
        if let Err(fault) = self.run(Schedule::SCALAR, race.kernel, workload, "save")? {
            return Ok(Times::from([(Schedule::SCALAR, Err(fault))]));
        }
        let mut entrants: Vec<_> = schedule
            .entrants(race)
            .into_iter()
            .map(|program| (program, Ok(Vec::new())))
            .collect();
        for _ in 0..self.rounds {
            for (program, outcome) in &mut entrants {
                let Ok(rounds) = outcome else { continue };
                let printed = self.run(*program, race.kernel, workload, "time")?;
                match printed.and_then(|it| it.parse().map_err(|_| "ends the program".to_owned())) {
                    Ok(nanoseconds) => rounds.push(nanoseconds),
                    Err(fault) => *outcome = Err(fault),
                }
            }
        }
        Ok(entrants
            .into_iter()
            .map(|(program, rounds)| (program, rounds.map(Time::of)))
            .collect())
    }

    /// What the program prints, or its fault.
    fn run(
        &self,
        program: usize,
        kernel: usize,
        workload: &Workload,
        mode: &str,
    ) -> Result<Result<String, String>> {
        let mut command = Command::new(&self.programs[&program]);
        command
            .current_dir(self.folder)
            .arg(kernel.to_string())
            .args(["data", "results", mode]);
        let finished =
            process::run(&mut command, self.patience).context("cannot run the harness")?;
        let Some(finished) = finished else {
            let seconds = self.patience.as_secs();
            return Ok(Err(format!(
                "is still running after {seconds} s, and was stopped. If it does end, raise --timeout"
            )));
        };
        let printed = String::from_utf8_lossy(&finished.stdout).trim().to_owned();
        let difference = printed
            .strip_prefix("differs ")
            .and_then(|offset| offset.parse().ok());
        Ok(match (difference, finished.stderr.lines().next()) {
            _ if finished.status.success() => Ok(printed),
            (Some(offset), _) => Err(format!(
                "differs from the scalar code in {}",
                workload.name_at(offset)
            )),
            (None, Some(said)) => Err(format!("crashes ({}): {said}", finished.status)),
            (None, None) => Err(format!("crashes ({})", finished.status)),
        })
    }
}
