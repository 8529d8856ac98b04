//! Shares work out among the cores, and shows on a terminal how far it has got.

use std::num::NonZero;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

/// That of a main thread.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, clap::Args)]
pub struct Jobs {
    /// How many threads to work on [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Jobs {
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZero::get)
    }

    /// The results are in the order of `items`, of which `noun` is the name.
    pub fn map<T: Send, R: Send>(
        self,
        noun: &'static str,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        self.map_with(noun, items, || (), |(), item| work(item))
    }

    /// The same, for work that needs a tool which threads cannot share.
    pub fn map_with<T: Send, Tool, R: Send>(
        self,
        noun: &'static str,
        items: Vec<T>,
        make_tool: impl Fn() -> Tool + Sync,
        work: impl Fn(&mut Tool, T) -> R + Sync,
    ) -> Result<Vec<R>> {
        if items.len() < 2 {
            return Ok(items
                .into_iter()
                .map(|item| work(&mut make_tool(), item))
                .collect());
        }
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} {msg}")?;
        let progress = ProgressBar::new(items.len() as u64)
            .with_style(style)
            .with_message(noun)
            .with_finish(ProgressFinish::AndClear);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.count().min(items.len()))
            .stack_size(STACK_BYTES);
        let pool = pool.build().context("cannot start threads; try --jobs 1")?;
        let step = |tool: &mut Tool, item| {
            let result = work(tool, item);
            progress.inc(1);
            result
        };
        Ok(pool.install(|| items.into_par_iter().map_init(&make_tool, step).collect()))
    }
}
