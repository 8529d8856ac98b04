//! Vectorizes all the loops of a module that can be.

use rustc_hash::FxHashSet;

use super::driver::Job;
use super::reporter::Reporter;
use super::{LoopSummary, Outcome, size};
use crate::analysis::{Blocker, Hints, Loop, find_loops};
use crate::ir::Module;
use crate::options::Options;
use crate::target::{Target, fit_platform, retarget};
use crate::vplan::Generated;

/// Without `header`, these are the innermost loops, and the outer loops whose metadata asks for it. Afterwards
/// the module can only be printed.
pub fn vectorize_module(
    module: &mut Module,
    options: &Options,
    function: Option<&str>,
    header: Option<&str>,
    mut report: impl FnMut(LoopSummary),
) {
    let target = Target::named(options.target);
    let platform = fit_platform(module, target);
    let mut changed = Vec::new();
    for index in 0..module.functions.len() {
        if function.is_some_and(|name| module.functions[index].name.as_str() != name) {
            continue;
        }
        let mut done = FxHashSet::default();
        let loops = wanted_loops(module, index, header);
        if let Err(blocker) = size::check_loop_count(&module.functions[index], loops.len()) {
            let (function, header) = (&module.functions[index], loops[0].header);
            report(LoopSummary { module, function, header, remarks: &[], result: Err(&[blocker]) });
            continue;
        }
        for natural in loops {
            if done.contains(&natural.header) {
                continue;
            }
            let (function, is_named, misfit) = (&module.functions[index], header.is_some(), platform.as_ref().err());
            let job = Job { module, function, header: natural.header, options, is_named, misfit, main_loop: None };
            if let Some(generated) = vectorize_if_worthwhile(job, &mut report) {
                generated.install(module, index);
                done.extend(natural.blocks);
                changed.push(index);
            }
        }
        module.print_body_ahead(index);
    }
    if let (Ok(platform), false) = (platform, changed.is_empty()) {
        retarget(module, target, platform, &changed);
    }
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

fn vectorize_if_worthwhile(job: Job, report: &mut impl FnMut(LoopSummary)) -> Option<Generated> {
    let Outcome { function, remarks, result } = job.run(&mut Reporter::default());
    let result = result.and_then(|vectorized| {
        if vectorized.decision.is_worthwhile {
            return Ok(vectorized);
        }
        let blocker = Blocker::new(format!("Vectorizing is not profitable. {}", vectorized.decision.reason));
        Err(vec![blocker.remedy("Give a VF to vectorize it anyway.")])
    });
    let decision = result.as_ref().map(|vectorized| &vectorized.decision).map_err(Vec::as_slice);
    report(LoopSummary {
        module: job.module,
        function: &function,
        header: job.header,
        remarks: &remarks,
        result: decision,
    });
    Some(result.ok()?.generated)
}
