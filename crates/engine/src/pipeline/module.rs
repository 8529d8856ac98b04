//! Vectorizes all the loops of a module that can be.

use rustc_hash::FxHashSet;

use super::driver::Job;
use super::reporter::Reporter;
use super::{LoopSummary, Outcome, Pick, Resume};
use crate::analysis::{Blocker, Hints, Loop, find_loops};
use crate::ir::{BlockId, Module};
use crate::options::Options;
use crate::steps::check_loop_count;
use crate::steps::stage::Brief;
use crate::target::{Target, fit_platform, retarget};
use crate::vplan::Generated;

/// Which loops of a module are meant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// By their positions in the module. Left out, it is all of them.
    pub functions: Option<FxHashSet<usize>>,
    /// Each with its function. Left out, these are the innermost loops, and the outer loops whose metadata asks for it.
    pub headers: Option<FxHashSet<(usize, BlockId)>>,
}

impl Scope {
    /// One function, or one loop of it.
    pub fn within(function: usize, header: Option<BlockId>) -> Self {
        Self {
            functions: Some(FxHashSet::from_iter([function])),
            headers: header.map(|header| FxHashSet::from_iter([(function, header)])),
        }
    }
}

/// `planned` is a loop that has a plan already. Afterwards the module can only be printed.
pub fn vectorize_module(
    module: &mut Module,
    options: &Options,
    scope: &Scope,
    planned: Option<(Pick, &Resume)>,
    mut report: impl FnMut(LoopSummary),
) {
    let target = Target::named(options.target);
    let platform = fit_platform(module, target);
    let mut changed = Vec::new();
    for index in 0..module.functions.len() {
        if scope
            .functions
            .as_ref()
            .is_some_and(|meant| !meant.contains(&index))
        {
            continue;
        }
        let mut done = FxHashSet::default();
        let mut loops = wanted_loops(module, index, scope);
        let resume_of = |natural: &Loop| {
            let (pick, resume) = planned?;
            (pick.function == index && pick.header == natural.header).then_some(resume)
        };
        // A plan refers to its function as that was before any other loop of it changed.
        loops.sort_by_key(|natural| resume_of(natural).is_none());
        if let Err(blocker) = check_loop_count(&module.functions[index], loops.len()) {
            let function = &module.functions[index];
            let header = loops[0].header;
            report(LoopSummary {
                module,
                function,
                header,
                found: (&loops[0], function),
                remarks: &[],
                result: Err(&[blocker]),
            });
            continue;
        }
        for natural in loops {
            if done.contains(&natural.header) {
                continue;
            }
            let brief = Brief {
                options,
                is_named: scope.headers.is_some(),
                misfit: platform.as_ref().err(),
                main_loop: None,
            };
            let function = &module.functions[index];
            let job = Job {
                module,
                function,
                header: natural.header,
                brief,
                resume: resume_of(&natural),
            };
            if let Some(generated) = vectorize_if_worthwhile(job, &natural, &mut report) {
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
fn wanted_loops(module: &Module, index: usize, scope: &Scope) -> Vec<Loop> {
    let function = &module.functions[index];
    let mut loops = find_loops(function);
    loops.retain(|natural| match &scope.headers {
        Some(meant) => meant.contains(&(index, natural.header)),
        None => {
            natural.is_innermost || Hints::of_loop(module, function, natural).asks_for_vectors()
        }
    });
    loops.sort_by_key(|natural| {
        if natural.is_innermost {
            u64::MAX
        } else {
            natural.depth as u64
        }
    });
    loops
}

fn vectorize_if_worthwhile(
    job: Job,
    natural: &Loop,
    report: &mut impl FnMut(LoopSummary),
) -> Option<Generated> {
    let Outcome {
        function,
        remarks,
        result,
        ..
    } = job.run(Reporter::default());
    let result = result.and_then(|vectorized| {
        if vectorized.decision.is_worthwhile {
            return Ok(vectorized);
        }
        Err(vec![Blocker::NotProfitable(vectorized.decision.reason)])
    });
    let decision = result
        .as_ref()
        .map(|vectorized| &vectorized.decision)
        .map_err(Vec::as_slice);
    report(LoopSummary {
        module: job.module,
        function: &function,
        header: job.header,
        found: (natural, job.function),
        remarks: &remarks,
        result: decision,
    });
    Some(result.ok()?.generated)
}
