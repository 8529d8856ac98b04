//! Vectorizes all the loops of a module that can be.

use rustc_hash::FxHashSet;

use super::driver::Job;
use super::reporter::Reporter;
use super::{LoopSummary, Outcome};
use crate::analysis::{Blocker, Hints, Loop, find_loops};
use crate::ir::{BlockId, Module};
use crate::options::Options;
use crate::target::{Target, adopt_layout, fit_platform, retarget};

/// Without `header`, these are the innermost loops, and the outer loops whose metadata asks for it.
pub fn vectorize_module(
    module: &mut Module,
    options: &Options,
    function: Option<&str>,
    header: Option<&str>,
) -> Vec<LoopSummary> {
    let target = Target::named(options.target);
    adopt_layout(module, target);
    let platform = fit_platform(module, target);
    let (mut summaries, mut changed) = (Vec::new(), Vec::new());
    for index in 0..module.functions.len() {
        if function.is_some_and(|name| module.functions[index].name.as_str() != name) {
            continue;
        }
        let mut done = FxHashSet::default();
        for natural in wanted_loops(module, index, header) {
            if done.contains(&natural.header) {
                continue;
            }
            let summary =
                vectorize_in_place(module, index, natural.header, options, header.is_some(), platform.as_ref().err());
            if summary.result.is_ok() {
                done.extend(natural.blocks);
                changed.push(index);
            }
            summaries.push(summary);
        }
    }
    if let (Ok(Some(platform)), false) = (platform, changed.is_empty()) {
        retarget(module, target, platform, &changed);
    }
    summaries
}

/// An outer loop comes before the loops in it.
fn wanted_loops(module: &Module, index: usize, header: Option<&str>) -> Vec<Loop> {
    let function = &module.functions[index];
    let mut loops = find_loops(function);
    loops.retain(|natural| match header {
        Some(name) => function[natural.header].name.as_str() == name,
        None => natural.is_innermost || Hints::of_loop(module, function, natural).asks_for_vectors(),
    });
    loops.sort_by_key(|natural| if natural.is_innermost { u64::MAX } else { natural.depth as u64 });
    loops
}

fn vectorize_in_place(
    module: &mut Module,
    index: usize,
    header: BlockId,
    options: &Options,
    is_picked: bool,
    misfit: Option<&Blocker>,
) -> LoopSummary {
    let job = Job { module, function: &module.functions[index], header, options, is_picked, misfit, main_loop: None };
    let Outcome { function, remarks, result } = job.run(&mut Reporter::default());
    let result = result.and_then(|vectorized| {
        if !vectorized.decision.is_worthwhile {
            let blocker = Blocker::new(format!("Vectorizing is not profitable. {}", vectorized.decision.reason));
            return Err(vec![blocker.remedy("Give a VF to vectorize it anyway.")]);
        }
        vectorized.generated.install(module, index);
        Ok(vectorized.decision)
    });
    let (name, span) = (function[header].name.clone(), function[header].span);
    let place = |blocker: Blocker| (blocker.insts.first().map_or(span, |&inst| function[inst].span), blocker);
    let remarks = remarks.into_iter().map(place).collect();
    let result = result.map_err(|blockers| blockers.into_iter().map(place).collect());
    LoopSummary { function: function.name.clone(), header: name, span, remarks, result }
}
