//! Lays the paths of the lanes side by side, as the vector loop runs them.
//!
//! ```text
//! lane 0:  head then       latch             head   then   else   latch
//! lane 1:  head      else  latch      =>     1 1    1 0    0 1    1 1
//! ```
//!
//! Each block runs in its turn, for the lanes that have come to it. An inner loop goes round until no lane is left in it.

use crate::analysis::CanonicalLoop;
use crate::interp::Trip;
use crate::ir::BlockId;

/// Lanes times passes. An iteration that takes more is cut short.
const MAX_CELLS: usize = 4_000_000;

/// One run of a block by the vector loop.
pub struct Pass {
    pub block: BlockId,
    pub on: Vec<bool>,
    /// That of the innermost loop around the block.
    pub round: Option<Round>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Round {
    /// From 0, since the loop was entered.
    pub number: u32,
    /// Among the rounds of all inner loops.
    pub overall: u32,
}

pub struct Schedule<'a> {
    pub passes: Vec<Pass>,
    pub is_cut: bool,
    /// What each lane has yet to run.
    paths: Vec<&'a [BlockId]>,
    rounds: u32,
}

impl<'a> Schedule<'a> {
    /// The lanes past the last of `trips` are idle.
    pub fn new(shape: &CanonicalLoop, trips: &'a [Trip], lanes: u32) -> Self {
        let mut paths: Vec<_> = trips.iter().map(|trip| &trip.path[..]).collect();
        paths.resize(lanes as usize, &[]);
        let mut schedule = Self {
            passes: Vec::new(),
            is_cut: false,
            paths,
            rounds: 0,
        };
        schedule.run_body(shape, None);
        schedule
    }

    fn run_body(&mut self, shape: &CanonicalLoop, round: Option<Round>) {
        let mut blocks = &shape.blocks[..];
        while let Some(&block) = blocks.first().filter(|_| !self.is_cut) {
            match shape.inner.iter().find(|inner| inner.header == block) {
                Some(inner) => {
                    self.run_rounds(inner);
                    blocks = &blocks[inner.blocks.len()..];
                }
                None => {
                    self.run_block(block, round);
                    blocks = &blocks[1..];
                }
            }
        }
    }

    /// The vector loop has no branch around an inner loop, so that runs once even if no lane enters it.
    fn run_rounds(&mut self, inner: &CanonicalLoop) {
        for number in 0.. {
            let overall = self.rounds;
            self.rounds += 1;
            self.run_body(inner, Some(Round { number, overall }));
            let goes_on = self
                .paths
                .iter()
                .any(|path| path.first() == Some(&inner.header));
            if !goes_on || self.is_cut {
                break;
            }
        }
    }

    fn run_block(&mut self, block: BlockId, round: Option<Round>) {
        let mut on = Vec::with_capacity(self.paths.len());
        for path in &mut self.paths {
            let rest = path.strip_prefix(&[block]);
            on.push(rest.is_some());
            *path = rest.unwrap_or(path);
        }
        self.passes.push(Pass { block, on, round });
        self.is_cut = self.passes.len() * self.paths.len() > MAX_CELLS;
    }
}
