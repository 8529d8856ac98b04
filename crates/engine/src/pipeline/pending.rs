//! Declines every loop, until the step table is there.

use super::{Checkpoint, LoopSummary, Outcome};
use crate::analysis::Blocker;
use crate::ir::{BlockId, Module};
use crate::options::Options;

pub fn vectorize_loop(
    module: &Module,
    function: usize,
    _: BlockId,
    _: &Options,
    _: Option<&mut dyn FnMut(Checkpoint)>,
) -> Outcome {
    let result = Err(vec![Blocker::new("The vectorizer has no steps yet.")]);
    Outcome { function: module.functions[function].clone(), remarks: Vec::new(), result }
}

pub fn vectorize_module(_: &mut Module, _: &Options, _: Option<&str>, _: Option<&str>) -> Vec<LoopSummary> {
    Vec::new()
}
