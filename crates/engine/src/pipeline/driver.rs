//! Takes one loop through all the phases.

use std::borrow::Cow;

use super::analyse::{Analysis, analyse, describe_blockers, describe_legal};
use super::decide::{PLANNING, decide, describe_costs, fold_if_short, tail_style};
use super::reporter::{Observer, Reporter, Scene};
use super::{Outcome, Phase, Vectorized, size};
use crate::analysis::{Blocker, CanonicalLoop, Hints, ScalarLoop, canonicalize};
use crate::ir::{BlockId, Function, Module};
use crate::options::Options;
use crate::target::{Target, fit_platform};
use crate::vplan::{Context, Generated, Plan};

/// One loop to vectorize, and how.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub header: BlockId,
    pub options: &'a Options,
    /// See [`Pick::is_named`].
    pub is_named: bool,
    /// Why no triple of the target fits the module, if none does.
    pub misfit: Option<&'a Blocker>,
    /// For an epilogue: the output that `function` is.
    pub main_loop: Option<&'a Generated>,
}

/// One loop of a module.
#[derive(Clone, Copy)]
pub struct Pick {
    pub function: usize,
    pub header: BlockId,
    /// The user named this very loop, and so vouches for an outer one.
    pub is_named: bool,
}

/// Vectorizes one loop, and shows each step to `observer`.
pub fn vectorize_loop(module: &Module, pick: Pick, options: &Options, observer: Option<Observer>) -> Outcome<'static> {
    let misfit = fit_platform(module, Target::named(options.target)).err();
    let (function, Pick { header, is_named, .. }) = (&module.functions[pick.function], pick);
    let job = Job { module, function, header, options, is_named, misfit: misfit.as_ref(), main_loop: None };
    let Outcome { function, remarks, result } = job.run(&mut Reporter(observer));
    Outcome { function: Cow::Owned(function.into_owned()), remarks, result }
}

impl<'a> Job<'a> {
    pub fn run(self, reporter: &mut Reporter) -> Outcome<'a> {
        let (mut function, mut changes, mut remarks) = (Cow::Borrowed(self.function), Vec::new(), Vec::new());
        let shape = canonicalize(&mut function, self.header, &mut |change| changes.push(change));
        let scene = Scene { shape: shape.as_ref().ok(), ..Scene::of_function(&function) };
        reporter.show("canonical-form", None, scene, |log| changes.iter().for_each(|change| log.note(&[], change)));
        let result = match &shape {
            Ok(shape) => self.vectorize(&function, shape, &mut remarks, reporter),
            Err(blocker) => Err(vec![blocker.clone()]),
        };
        Outcome { function, remarks, result }
    }

    fn vectorize(
        self,
        function: &Function,
        shape: &CanonicalLoop,
        remarks: &mut Vec<Blocker>,
        reporter: &mut Reporter,
    ) -> Result<Vectorized, Vec<Blocker>> {
        let Self { module, options, .. } = self;
        size::check_loop(function, shape).map_err(|blocker| vec![blocker])?;
        let (scalar, target) = (ScalarLoop::new(module, function, shape), Target::named(options.target));
        let hints = Hints::read(module, function, function.terminator(shape.latch));
        // As in LLVM, metadata vouches for an outer loop only if it also gives the width.
        let trusts_user = self.is_named || (hints.asks_for_vectors() && hints.width.is_some());
        let Analysis { evolution, facts, remarks: assumed } = analyse(&scalar, &hints, trusts_user, reporter);
        remarks.extend(assumed);

        let scene = Scene { shape: Some(shape), evolution: evolution.as_ref(), ..Scene::of_function(function) };
        let decline = |reporter: &mut Reporter, mut blockers: Vec<Blocker>| {
            blockers.extend(self.misfit.cloned());
            reporter.show("legality", None, scene, |log| describe_blockers(&blockers, log));
            blockers
        };
        let facts = match facts {
            Ok(facts) if self.misfit.is_none() => facts,
            facts => return Err(decline(reporter, facts.err().unwrap_or_default())),
        };
        let cx = Context {
            module,
            function,
            scalar: &scalar,
            facts: &facts,
            target,
            options,
            tail: tail_style(options, &hints, target),
        };
        let cx = fold_if_short(cx, &hints);
        let (decision, mut plan) = decide(&cx, &hints, remarks).map_err(|blockers| decline(reporter, blockers))?;
        reporter.show("legality", None, scene, |log| describe_legal(&scalar, &facts, log));

        if reporter.is_on() {
            plan = Plan::new(plan.vf, plan.uf, plan.index_type);
            reporter.run(PLANNING, &mut plan, &cx)?;
        }
        reporter.show("cost", None, Scene::of_plan(&plan, &cx), |log| describe_costs(&decision, log));
        reporter.show("choose", None, Scene::of_plan(&plan, &cx), |log| log.note(&[], &decision.reason));
        reporter.run(&[Phase::Lower], &mut plan, &cx)?;
        let generated = self.generate(&plan, &cx, &decision, remarks, reporter);
        Ok(Vectorized { decision, generated })
    }
}
