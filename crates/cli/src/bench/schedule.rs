//! Which programs there are, and which of them meet on which data.

use std::process::Command;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use vplan_engine::Request;
use vplan_engine::data::{Bench, LoopResult, Workload};
use vplan_engine::lanes::{DataPreset, Inputs};

use super::arguments::{Benching, Sweep, VFS};
use super::prediction::predict;
use crate::compiler::backend::Loops;
use crate::input::Input;
use crate::summary::{Site, factors};

/// One way to compile the file. With the harness, it is a program that can run each kernel.
pub struct Program {
    /// For files.
    pub name: String,
    /// For people.
    pub title: String,
    pub code: Code,
}

pub enum Code {
    /// With its entry.
    Module(String, Loops),
    /// A compiler's command, which needs [`Bench::separate_entry`].
    Source(Command),
}

/// One kernel on one workload.
pub struct Race<'a> {
    pub site: Site,
    pub kernel: usize,
    /// Its place in a sweep.
    pub label: String,
    pub is_sorted: bool,
    pub workload: Result<&'a Workload, &'a str>,
    pub loops: Vec<LoopResult>,
    pub predicted: Option<f64>,
    /// A position in [`Schedule::programs`]. `None` if no loop was vectorized.
    pub vector: Option<usize>,
}

pub struct Schedule<'a> {
    pub programs: Vec<Program>,
    /// The positions of other compilers' programs, clang's first.
    pub rivals: Vec<usize>,
    pub races: Vec<Race<'a>>,
}

impl<'a> Schedule<'a> {
    pub const SCALAR: usize = 0;

    pub fn new(
        input: &Input,
        bench: &'a Bench,
        all_inputs: &[Inputs],
        benching: &Benching,
    ) -> Result<Self> {
        let mut schedule = Self {
            programs: Vec::new(),
            rivals: Vec::new(),
            races: Vec::new(),
        };
        let module = |text: &str, loops| Code::Module(format!("{text}{}", bench.entry), loops);
        schedule.add("scalar", "scalar", module(&bench.scalar, Loops::StayScalar));

        let from_source = |rival: Option<&[String]>| {
            let (compiler, _) = input
                .compiled
                .as_ref()
                .filter(|_| bench.separate_entry.is_some())?;
            compiler.optimizing(rival).map(Code::Source)
        };
        let clang = match from_source(None) {
            Some(code) => schedule.add("clang", "clang -O3", code),
            None => schedule.add(
                "clang",
                "clang -O3 on IR",
                module(&bench.scalar, Loops::AreLeftToClang),
            ),
        };
        schedule.rivals.push(clang);
        for (number, rival) in benching.rivals.iter().enumerate() {
            let words = shlex::split(rival).filter(|words| !words.is_empty());
            let words = words.with_context(|| format!("--rival '{rival}' is not a command"))?;
            let Some(code) = from_source(Some(&words)) else {
                bail!(
                    "--rival needs C or C++, whose functions and variables are neither static nor inline"
                );
            };
            let title = words[0].rsplit('/').next().unwrap_or_default();
            let position = schedule.add(&format!("rival-{number}"), title, code);
            schedule.rivals.push(position);
        }

        let mut variants = Vec::new();
        if benching.sweep == Some(Sweep::Vf) {
            for vf in VFS {
                let mut request = input.request.clone();
                request.options.vf = Some(vf);
                if let Ok(vectorized) = vplan_engine::vectorize(&request) {
                    variants.push((
                        format!("vector-{vf}"),
                        vectorized.module,
                        request,
                        vectorized.loops,
                    ));
                }
            }
        } else {
            let loops = bench
                .kernels
                .iter()
                .flat_map(|kernel| kernel.loops.clone())
                .collect();
            variants.push((
                "vector".to_owned(),
                bench.vector.clone(),
                input.request.clone(),
                loops,
            ));
        }
        for (name, text, request, loops) in variants {
            let position = schedule.add(&name, "vector", module(&text, Loops::StayScalar));
            schedule.add_races(
                input,
                bench,
                (position, &request, &loops),
                all_inputs,
                benching.sweep,
            );
        }
        schedule.races.sort_by_key(|race| race.kernel);
        // A VF that is too large for a loop is lowered, and a fixed trip count stays.
        schedule
            .races
            .dedup_by(|one, other| (one.kernel, &one.label) == (other.kernel, &other.label));
        Ok(schedule)
    }

    fn add(&mut self, name: &str, title: &str, code: Code) -> usize {
        self.programs.push(Program {
            name: name.to_owned(),
            title: title.to_owned(),
            code,
        });
        self.programs.len() - 1
    }

    fn add_races(
        &mut self,
        input: &Input,
        bench: &'a Bench,
        (program, request, all_loops): (usize, &Request, &[LoopResult]),
        all_inputs: &[Inputs],
        sweep: Option<Sweep>,
    ) {
        let loops_of = all_loops.iter().into_group_map_by(|tried| &tried.function);
        for (number, kernel) in bench.kernels.iter().enumerate() {
            let first = &kernel.loops[0];
            let loops = loops_of
                .get(&first.function)
                .into_iter()
                .flatten()
                .copied()
                .cloned()
                .collect_vec();
            let decision = loops.iter().find_map(|tried| tried.decision.as_ref());
            for (inputs, workload) in all_inputs.iter().zip(&kernel.workloads) {
                let is_sorted = inputs.preset == DataPreset::Sorted;
                let trip_count = workload
                    .as_ref()
                    .map_or(inputs.trip_count.unwrap_or(0) as usize, |it| it.trip_count);
                let label = match sweep {
                    None | Some(Sweep::Vf) => decision.map_or("left scalar".to_owned(), |it| {
                        factors(it.vf, it.scalable, it.uf)
                    }),
                    Some(Sweep::TripCount) => format!("{trip_count} iterations"),
                    Some(Sweep::Share) => {
                        let share = workload.as_ref().ok().and_then(|it| it.share);
                        let percent = share
                            .map_or(inputs.true_percent.unwrap_or(0).into(), |share| {
                                100.0 * share
                            });
                        format!("{}, {percent:.0}% on", inputs.preset.title())
                    }
                };
                self.races.push(Race {
                    site: Site::of(input, first),
                    kernel: number,
                    label,
                    is_sorted,
                    workload: workload.as_ref().map_err(String::as_str),
                    vector: decision.map(|_| program),
                    predicted: workload
                        .iter()
                        .find_map(|it| predict(request, &loops, it, is_sorted)),
                    loops: loops.clone(),
                });
            }
        }
    }

    /// The positions of the programs that run in a race, the scalar one first.
    pub fn entrants(&self, race: &Race) -> Vec<usize> {
        [Self::SCALAR]
            .into_iter()
            .chain(race.vector)
            .chain(self.rivals.iter().copied())
            .collect()
    }

    /// The positions of the programs that run at all.
    pub fn used(&self) -> Vec<usize> {
        let races = self.races.iter().filter(|race| race.workload.is_ok());
        races
            .flat_map(|race| self.entrants(race))
            .unique()
            .collect()
    }
}
