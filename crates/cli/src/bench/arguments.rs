//! The flags of `vplan bench`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use itertools::Itertools;
use vplan_engine::lanes::{DataPreset, Inputs};

use crate::data::Data;

/// Some leave a tail, and some do not.
const TRIP_COUNTS: [u32; 9] = [3, 8, 15, 32, 63, 128, 500, 1920, 8000];
const SHARES: [u32; 9] = [0, 2, 10, 25, 50, 75, 90, 98, 100];
pub const VFS: [u32; 6] = [2, 4, 8, 16, 32, 64];

#[derive(Args)]
pub struct Benching {
    /// How many iterations the loop runs [default: 1920, or fewer in a large nest]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    trip_count: Option<u32>,
    /// In how many iterations of a hundred the loop's first condition holds
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(0..=100))]
    share: Option<u32>,
    /// Have the first condition fail for a while and then hold, so that it is easy to predict
    #[arg(long)]
    sorted: bool,
    #[command(flatten)]
    data: Data,
    /// Time each function for a range of this
    #[arg(long, value_enum)]
    pub sweep: Option<Sweep>,
    /// Also time what this compiler makes of the source, such as 'gcc' or 'icx -fp-model=precise'
    #[arg(long = "rival", value_name = "COMMAND", conflicts_with = "harness")]
    pub rivals: Vec<String>,
    /// How often the programs take turns
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u32).range(2..=1000))]
    pub rounds: u32,
    /// Stop a program that runs longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub timeout: u32,
    /// Run nothing, and write into this folder what another machine needs to do so
    #[arg(long, value_name = "DIR")]
    pub harness: Option<PathBuf>,
    /// How to print
    #[arg(long, value_enum, default_value_t = BenchFormat::Text, conflicts_with = "harness")]
    pub format: BenchFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sweep {
    Vf,
    TripCount,
    /// The share of the lanes that are on, for random and for sorted data
    Share,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BenchFormat {
    Text,
    Json,
}

impl Benching {
    /// What each function is timed on.
    pub fn inputs(&self) -> Result<Vec<Inputs>> {
        let given = self.data.inputs()?.unwrap_or_default();
        let inputs = |trip_count: Option<u32>, share, is_sorted| {
            let mut inputs = given.clone();
            inputs.trip_count = trip_count.or(given.trip_count);
            inputs.true_percent = share;
            inputs.preset = if is_sorted {
                DataPreset::Sorted
            } else {
                DataPreset::Random
            };
            inputs
        };
        Ok(match self.sweep {
            Some(Sweep::TripCount) => TRIP_COUNTS
                .map(|count| inputs(Some(count), self.share, self.sorted))
                .into(),
            Some(Sweep::Share) => {
                let cases = [false, true].into_iter().cartesian_product(SHARES);
                cases
                    .map(|(is_sorted, share)| inputs(self.trip_count, Some(share), is_sorted))
                    .collect()
            }
            Some(Sweep::Vf) | None => vec![inputs(self.trip_count, self.share, self.sorted)],
        })
    }

    /// A flag that fixes what the sweep varies.
    pub fn flag_against_sweep(&self, has_vf: bool) -> Option<&'static str> {
        match self.sweep? {
            Sweep::Vf => has_vf.then_some("--vf"),
            Sweep::TripCount => self.trip_count.map(|_| "--trip-count"),
            Sweep::Share => self
                .share
                .map(|_| "--share")
                .or(self.sorted.then_some("--sorted")),
        }
    }
}
