//! Vectorizes all the loops of a module that can be.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::driver::Job;
use super::reporter::Reporter;
use super::{LoopSummary, Outcome, Pick, Resume, choose_loops};
use crate::analysis::{Blocker, Loop, find_loops};
use crate::ir::{BlockId, Module};
use crate::options::Options;
use crate::order::Order;
use crate::steps::check_loop_count;
use crate::steps::stage::Brief;
use crate::target::{Fit, Target, fit_platform};
use crate::vplan::Generated;

/// For how many loops [`try_other_loops`] gives a verdict.
const MAX_OTHER_LOOPS: usize = 64;

/// Which loops of a module are meant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// By their positions in the module. Left out, it is all of them.
    pub functions: Option<FxHashSet<usize>>,
    /// Each with its function. Left out, [`choose_loops`] chooses them.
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

/// What is to be done with a module.
pub struct Commission<'a> {
    pub options: &'a Options,
    pub scope: &'a Scope,
    /// A loop that has a plan already.
    pub planned: Option<(Pick, &'a Resume)>,
    /// See [`Brief::shows_costs`].
    pub shows_costs: bool,
    /// The positions of the functions that this run takes. Other threads may take the rest.
    pub share: Range<usize>,
}

/// Gives the positions of the functions that have changed. Afterwards they can only be printed.
pub fn vectorize_functions(
    module: &mut Module,
    commission: &Commission,
    platform: &Fit,
    mut report: impl FnMut(LoopSummary),
) -> Vec<usize> {
    let Commission {
        options,
        scope,
        planned,
        ..
    } = *commission;
    let mut changed = Vec::new();
    for index in commission.share.clone() {
        if scope
            .functions
            .as_ref()
            .is_some_and(|meant| !meant.contains(&index))
        {
            continue;
        }
        let mut done = FxHashSet::default();
        let mut loops = wanted_loops(module, index, scope, options);
        let resume_of = |natural: &Loop| {
            let (pick, resume) = planned?;
            (pick.function == index && pick.header == natural.header).then_some(resume)
        };
        // A plan refers to its function as that was before any other loop of it changed.
        loops.order_by_key(|natural| resume_of(natural).is_none());
        if let Err(blocker) = check_loop_count(&module.functions[index], loops.len()) {
            let function = &module.functions[index];
            let header = loops[0].header;
            report(LoopSummary {
                module,
                function,
                header,
                found: (&loops[0], function),
                reshapes: &[],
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
                shows_costs: commission.shows_costs,
                ..Brief::new(options, scope.headers.is_some(), platform.as_ref().err())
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
    changed.dedup();
    changed
}

/// For whoever wants only the verdicts. The module is of no use afterwards.
pub fn try_loops(
    module: &mut Module,
    options: &Options,
    scope: &Scope,
    report: impl FnMut(LoopSummary),
) {
    let platform = fit_platform(module, Target::named(options.target));
    let commission = Commission {
        options,
        scope,
        planned: None,
        shows_costs: true,
        share: 0..module.functions.len(),
    };
    vectorize_functions(module, &commission, &platform, report);
}

/// An outer loop comes before the loops in it.
fn wanted_loops(module: &Module, index: usize, scope: &Scope, options: &Options) -> Vec<Loop> {
    let mut loops = find_loops(&module.functions[index]);
    let is_wanted: Vec<_> = match &scope.headers {
        Some(meant) => loops
            .iter()
            .map(|it| meant.contains(&(index, it.header)))
            .collect(),
        None => choose_loops(module, index, &loops, options),
    };
    let mut is_wanted = is_wanted.into_iter();
    loops.retain(|_| is_wanted.next() == Some(true));
    loops.order_by_key(|natural| {
        if natural.is_innermost {
            u64::MAX
        } else {
            natural.depth as u64
        }
    });
    loops
}

/// Tells what would become of each loop that [`vectorize_functions`] passes over for another of its nest.
pub fn try_other_loops(module: &Module, options: &Options, mut report: impl FnMut(LoopSummary)) {
    let platform = fit_platform(module, Target::named(options.target));
    let mut tried = 0;
    for (index, function) in module.functions.iter().enumerate() {
        let loops = find_loops(function);
        let is_chosen = choose_loops(module, index, &loops, options);
        for (natural, _) in loops
            .iter()
            .zip(is_chosen)
            .filter(|&(_, is_chosen)| !is_chosen)
        {
            tried += 1;
            if tried > MAX_OTHER_LOOPS {
                return;
            }
            let job = Job {
                module,
                function,
                header: natural.header,
                brief: Brief::new(options, false, platform.as_ref().err()),
                resume: None,
            };
            vectorize_if_worthwhile(job, natural, &mut report);
        }
    }
}

fn vectorize_if_worthwhile(
    job: Job,
    natural: &Loop,
    report: &mut impl FnMut(LoopSummary),
) -> Option<Generated> {
    let Outcome {
        function,
        reshapes,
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
        reshapes: &reshapes,
        remarks: &remarks,
        result: decision,
    });
    Some(result.ok()?.generated)
}
