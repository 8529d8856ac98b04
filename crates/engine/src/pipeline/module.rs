//! Vectorizes all the loops of a module that can be.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::driver::Job;
use super::reporter::Reporter;
use super::{LoopSummary, Outcome, Pick, Resume, choose_loops};
use crate::analysis::{Blocker, Loop, find_loops};
use crate::excerpt::{Assembly, Excerpt, Excerpts};
use crate::ir::{BlockId, Function, Module};
use crate::options::Options;
use crate::order::Order;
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
    let Commission { options, scope, .. } = *commission;
    let brief = Brief {
        shows_costs: commission.shows_costs,
        ..Brief::new(options, scope.headers.is_some(), platform.as_ref().err())
    };
    let mut changed = Vec::new();
    for index in commission.share.clone() {
        if (scope.functions.as_ref()).is_some_and(|meant| !meant.contains(&index)) {
            continue;
        }
        let mut loops = wanted_loops(module, index, scope, options);
        let mut work = Work {
            module,
            index,
            brief,
            report: &mut report,
            done: FxHashSet::default(),
        };
        // A plan refers to its function as that was before any other loop of it changed.
        if let Some((pick, resume)) = commission.planned.filter(|(it, _)| it.function == index) {
            for natural in loops.extract_if(.., |it| it.header == pick.header) {
                work.in_place(&natural, Some(resume));
            }
        }
        work.vectorize(loops);
        changed.extend((!work.done.is_empty()).then_some(index));
        module.print_body_ahead(index);
    }
    changed
}

/// The excerpts that [`vectorize_functions`] makes of a function, if it makes any.
pub fn excerpts_of(
    module: &Module,
    index: usize,
    scope: &Scope,
    options: &Options,
) -> Option<Excerpts> {
    let loops = wanted_loops(module, index, scope, options);
    let headers = loops.iter().map(|it| it.header).collect_vec();
    Excerpts::new(module, &module.functions[index], &headers)
}

/// The work on one function.
struct Work<'a> {
    module: &'a mut Module,
    index: usize,
    brief: Brief<'a>,
    report: &'a mut dyn FnMut(LoopSummary),
    /// The blocks of the loops that have been vectorized.
    done: FxHashSet<BlockId>,
}

impl Work<'_> {
    fn vectorize(&mut self, mut loops: Vec<Loop>) {
        loops.retain(|it| !self.done.contains(&it.header));
        let headers = loops.iter().map(|it| it.header).collect_vec();
        match Excerpts::new(self.module, &self.module.functions[self.index], &headers) {
            Some(excerpts) => self.in_excerpts(&loops, &excerpts),
            None => loops.iter().for_each(|it| self.in_place(it, None)),
        }
    }

    fn in_place(&mut self, natural: &Loop, resume: Option<&Resume>) {
        if let Some(function) = self.attempt(natural, None, resume) {
            self.module.functions[self.index] = function;
        }
    }

    fn in_excerpts(&mut self, loops: &[Loop], excerpts: &Excerpts) {
        let mut nests = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for natural in loops {
            let root = excerpts.root(natural.header);
            nests.entry(root).or_default().push(natural);
        }
        let mut assembly = Assembly::new(excerpts);
        for (root, members) in nests {
            let mut excerpt = match excerpts.around(root) {
                Ok(excerpt) => excerpt,
                Err(blocker) => {
                    self.decline(members[0], blocker);
                    continue;
                }
            };
            let done_before = self.done.len();
            for natural in members {
                if let Some(function) = self.attempt(natural, Some(&excerpt), None) {
                    excerpt.function = function;
                }
            }
            if self.done.len() > done_before {
                assembly.paste(excerpt);
            }
        }
        if let Some(function) = assembly.finish() {
            self.module.functions[self.index] = function;
        }
    }

    /// Gives the function, or the excerpt, with the loop vectorized.
    fn attempt(
        &mut self,
        natural: &Loop,
        excerpt: Option<&Excerpt>,
        resume: Option<&Resume>,
    ) -> Option<Function> {
        if self.done.contains(&natural.header) {
            return None;
        }
        let whole = &self.module.functions[self.index];
        let job = Job {
            module: self.module,
            function: excerpt.map_or(whole, |it| &it.function),
            header: excerpt.map_or(natural.header, |it| it.block(natural.header)),
            brief: self.brief,
            resume,
        };
        let generated = vectorize_if_worthwhile(job, (natural, whole), self.report)?;
        self.done.extend(&natural.blocks);
        Some(generated.provide(self.module))
    }

    fn decline(&mut self, natural: &Loop, blocker: Blocker) {
        let function = &self.module.functions[self.index];
        (self.report)(LoopSummary {
            module: self.module,
            function,
            header: natural.header,
            found: (natural, function),
            reshapes: &[],
            remarks: &[],
            result: Err(&[blocker]),
        });
    }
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
            vectorize_if_worthwhile(job, (natural, function), &mut report);
        }
    }
}

fn vectorize_if_worthwhile(
    job: Job,
    found: (&Loop, &Function),
    report: &mut dyn FnMut(LoopSummary),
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
        found,
        reshapes: &reshapes,
        remarks: &remarks,
        result: decision,
    });
    Some(result.ok()?.generated)
}
