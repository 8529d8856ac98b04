//! What was measured, as JSON and as a table.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use vplan_engine::data::Workload;

use super::schedule::{Race, Schedule};
use super::timing::{Time, Times};
use crate::summary::{Site, printable};

/// Reading the clock takes several times as long.
const LEAST_NANOSECONDS: f64 = 5.0;

#[derive(Serialize)]
pub struct Results<'a> {
    pub version: u32,
    pub target: &'static str,
    pub processor: String,
    pub rounds: u32,
    /// The titles of the other compilers, in the order of each row's `rivals`.
    pub rivals: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    site: &'a Site,
    #[serde(skip)]
    label: &'a str,
    vf: Option<u32>,
    uf: Option<u32>,
    inputs: Option<RowInputs<'a>>,
    predicted: Option<f64>,
    measured: Option<f64>,
    scalar: Option<Time>,
    vector: Option<Time>,
    rivals: Vec<Option<Time>>,
    /// Why there is no time of the scalar or the vector code.
    pub error: Option<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct RowInputs<'a> {
    trip_count: usize,
    share: Option<f64>,
    sorted: bool,
    orders: usize,
    arguments: BTreeMap<&'a str, &'a str>,
}

impl<'a> Row<'a> {
    pub fn new(schedule: &Schedule, race: &'a Race, times: &Times) -> Self {
        let time = |program: usize| times.get(&program)?.clone().ok();
        let fault = |program: usize| {
            let fault = times.get(&program)?.as_ref().err()?;
            Some(format!(
                "the {} code {fault}",
                schedule.programs[program].title
            ))
        };
        let workload = race.workload.ok();
        let decision = race.loops.iter().find_map(|tried| tried.decision.as_ref());
        let scalar = time(Schedule::SCALAR);
        let vector = race.vector.and_then(time);
        let refusal = race
            .workload
            .err()
            .map(|reason| format!("it cannot be timed: {reason}"));
        let mut notes = schedule
            .rivals
            .iter()
            .filter_map(|&rival| fault(rival))
            .collect_vec();
        if workload.is_some_and(|it| it.may_be_learnt) {
            notes.push("its data cannot be shuffled enough, so the branch predictor may learn it, in favour of the scalar code".to_owned());
        }
        if scalar
            .into_iter()
            .chain(vector)
            .any(|it| it.nanoseconds < LEAST_NANOSECONDS)
        {
            notes.push(format!(
                "a call of less than {LEAST_NANOSECONDS} ns is too short to be timed well"
            ));
        }
        Self {
            site: &race.site,
            label: &race.label,
            vf: decision.map(|it| it.vf),
            uf: decision.map(|it| it.uf),
            inputs: workload.map(|workload| RowInputs::new(workload, race.is_sorted)),
            predicted: race.predicted,
            measured: scalar
                .zip(vector)
                .map(|(scalar, vector)| scalar.nanoseconds / vector.nanoseconds),
            scalar,
            vector,
            rivals: schedule.rivals.iter().map(|&rival| time(rival)).collect(),
            error: refusal
                .or_else(|| fault(Schedule::SCALAR))
                .or_else(|| fault(race.vector?)),
            notes,
        }
    }

    pub fn says(&self, text: &str) -> String {
        self.site.says(text)
    }

    fn cells(&self) -> Vec<String> {
        let duration =
            |time: Option<Time>| time.map_or("-".to_owned(), |it| duration(it.nanoseconds));
        let speedup = |time: Option<Time>| match self.scalar.zip(time) {
            Some((scalar, other)) => {
                let noise = 100.0 * scalar.noise.max(other.noise);
                format!(
                    "{:.2}× ±{noise:2.0}%",
                    scalar.nanoseconds / other.nanoseconds
                )
            }
            None => "-".to_owned(),
        };
        let predicted = self
            .predicted
            .map_or("-".to_owned(), |it| format!("{it:.2}×"));
        let own = [
            format!("  {}", self.label),
            duration(self.scalar),
            duration(self.vector),
            predicted,
            speedup(self.vector),
        ];
        own.into_iter()
            .chain(self.rivals.iter().map(|&time| speedup(time)))
            .collect()
    }
}

impl<'a> RowInputs<'a> {
    fn new(workload: &'a Workload, sorted: bool) -> Self {
        Self {
            trip_count: workload.trip_count,
            share: workload.share,
            sorted,
            orders: workload.orders,
            arguments: workload
                .arguments
                .iter()
                .map(|(name, value)| (name.as_str(), value.as_str()))
                .collect(),
        }
    }

    fn facts(&self) -> Vec<String> {
        let order = if self.sorted { "sorted" } else { "random" };
        let share = self
            .share
            .map(|share| format!("first branch taken in {:.0}% ({order})", 100.0 * share));
        let arguments = self
            .arguments
            .iter()
            .map(|(name, value)| format!("{name} = {value}"));
        [format!("{} iterations", self.trip_count)]
            .into_iter()
            .chain(share)
            .chain(arguments)
            .collect()
    }
}

impl Results<'_> {
    pub fn table(&self) -> String {
        let titles = ["", "scalar", "vector", "predicted", "measured"]
            .iter()
            .chain(&self.rivals);
        let titles = titles.map(|title| printable(title)).collect_vec();
        let timed = self
            .rows
            .iter()
            .filter(|row| row.scalar.is_some())
            .collect_vec();
        if timed.is_empty() {
            return String::new();
        }
        let all_cells = timed
            .iter()
            .map(|row| row.cells())
            .chain([titles.clone()])
            .collect_vec();
        let width = |column: usize| {
            all_cells
                .iter()
                .map(|cells| cells[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths = (0..titles.len()).map(width).collect_vec();
        let line = |cells: &[String]| {
            let figures = cells
                .iter()
                .zip(&widths)
                .skip(1)
                .map(|(cell, &width)| format!("{cell:>width$}"));
            format!("{:1$}   {2}", cells[0], widths[0], figures.format("   "))
        };

        let mut lines = vec![line(&titles)];
        for rows in timed.chunk_by(|one, next| one.says("") == next.says("")) {
            // What a sweep varies is in each row's label.
            let facts = rows
                .iter()
                .filter_map(|row| Some(row.inputs.as_ref()?.facts()))
                .collect_vec();
            let mut shared = facts[0]
                .iter()
                .filter(|fact| facts.iter().all(|others| others.contains(fact)));
            lines.push(
                rows[0]
                    .says(&shared.join(", "))
                    .trim_end_matches([':', ' '])
                    .to_owned(),
            );
            lines.extend(rows.iter().map(|row| line(&row.cells())));
        }
        lines.push(format!(
            "Times are for one call, for {} on {}: the best of {} rounds, ± how far off the median round was.\n",
            self.target,
            printable(&self.processor),
            self.rounds
        ));
        lines.join("\n")
    }
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..100.0 => format!("{nanoseconds:.1} ns"),
        ..1e5 => format!("{nanoseconds:.0} ns"),
        _ => format!("{:.0} µs", nanoseconds / 1e3),
    }
}
