//! Takes one loop through the step table, stage by stage. It knows no step by its name.

use std::borrow::Cow;

use super::reporter::{Observer, Reporter, Scene};
use super::reshaping::{follow, remove_array_tags};
use super::{Outcome, Resume, SubStep};
use crate::analysis::{Blocker, CanonicalLoop, LoopFacts, ScalarLoop};
use crate::codegen::retire_scalar_loop;
use crate::ir::{BlockId, Function, Lanes, Module};
use crate::options::{Options, Safeguard, TailStyle};
use crate::steps::stage::{Brief, Decision, Nest, OrDeclined, Part, Vectorized};
use crate::steps::{
    Change, Phase, Step, TABLE, count_other_parts, describe_blockers, index_type, tail_style,
};
use crate::target::{Target, fit_platform};
use crate::vplan::{Context, Event, Generated, Log, Plan, Title};

/// One loop of a module.
#[derive(Clone, Copy)]
pub struct Pick {
    pub function: usize,
    pub header: BlockId,
    /// See [`Brief::is_named`].
    pub is_named: bool,
}

/// One loop to vectorize by itself, while somebody watches.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub module: &'a Module,
    pub pick: Pick,
    pub options: &'a Options,
    pub resume: Option<&'a Resume>,
}

/// One loop to vectorize, and how.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub header: BlockId,
    pub brief: Brief<'a>,
    pub resume: Option<&'a Resume>,
}

impl Task<'_> {
    /// Shows each step to `observer`, once it has been verified.
    pub fn run(self, observer: Observer) -> Outcome<'static> {
        self.run_with(Reporter {
            observer: Some(observer),
            verifies_each_step: true,
            ..Reporter::default()
        })
    }

    /// The same for a task that has been run before, whose steps need no second look.
    pub fn replay(self, observer: Observer) {
        self.run_with(Reporter {
            observer: Some(observer),
            ..Reporter::default()
        });
    }

    pub fn run_unseen(self) -> Outcome<'static> {
        self.run_with(Reporter::default())
    }

    fn run_with(self, reporter: Reporter) -> Outcome<'static> {
        self.as_job(|job| {
            let outcome = job.run(reporter);
            Outcome {
                function: Cow::Owned(outcome.function.into_owned()),
                shape: outcome.shape,
                reshapes: outcome.reshapes,
                remarks: outcome.remarks,
                result: outcome.result,
                breakage: outcome.breakage,
            }
        })
    }

    fn as_job<T>(self, work: impl FnOnce(Job) -> T) -> T {
        let Self {
            module,
            pick,
            options,
            resume,
        } = self;
        let misfit = fit_platform(module, Target::named(options.target)).err();
        let brief = Brief::new(options, pick.is_named, misfit.as_ref());
        work(Job {
            module,
            function: &module.functions[pick.function],
            header: pick.header,
            brief,
            resume,
        })
    }
}

/// The function and the loop as a plan refers to them.
pub fn shape_loop(
    module: &Module,
    pick: Pick,
    options: &Options,
) -> OrDeclined<(Function, CanonicalLoop)> {
    let task = Task {
        module,
        pick,
        options,
        resume: None,
    };
    task.as_job(|job| {
        let mut nest = job.nest();
        job.shape(&mut nest, &mut Reporter::default())?;
        job.cure(&mut nest, &mut Reporter::default());
        let shape = nest.shape().clone();
        Ok((nest.function.into_owned(), shape))
    })
}

impl<'a> Job<'a> {
    pub fn run(self, mut reporter: Reporter) -> Outcome<'a> {
        let mut nest = self.nest();
        let result = self.take_through_table(&mut nest, &mut reporter);
        Outcome {
            function: nest.function,
            shape: nest.shape,
            reshapes: nest.reshapes,
            remarks: reporter.remarks,
            result,
            breakage: reporter.breakage,
        }
    }

    fn nest(self) -> Nest<'a> {
        Nest {
            skips_tests: !self.brief.options.keeps(Safeguard::VersionTest),
            ..Nest::new(self.module, self.function, self.header)
        }
    }

    fn take_through_table(
        self,
        nest: &mut Nest<'a>,
        reporter: &mut Reporter,
    ) -> OrDeclined<Vectorized> {
        // The steps before that of a plan file run for their facts, and are not shown.
        let hidden = reporter.observer.take_if(|_| self.resume.is_some());
        self.shape(nest, reporter)?;
        if reporter.is_on() || self.resume.is_some() {
            self.cure(nest, reporter);
            return self.vectorize(nest, hidden, reporter);
        }
        // Most loops need no cure, and while nobody watches, the quickest way to tell is to go ahead.
        let result = self.vectorize(nest, None, reporter);
        if result.is_ok() || !self.cure(nest, reporter) {
            return result;
        }
        reporter.remarks.clear();
        self.vectorize(nest, None, reporter)
    }

    fn shape(self, nest: &mut Nest<'a>, reporter: &mut Reporter) -> OrDeclined<()> {
        for step in TABLE.shaping {
            let (result, events) = reporter.record(|log| (step.run)(nest, log));
            let scene = Scene::of_loop(&nest.function, nest.shape.as_ref());
            reporter.show(&step.info, scene, events);
            result?;
        }
        if self.may_reshape() {
            self.economize(nest, reporter);
        }
        Ok(())
    }

    /// Reshapes a loop that is not legal, if that makes it so.
    fn cure(self, nest: &mut Nest<'a>, reporter: &mut Reporter) -> bool {
        let script = self.may_reshape().then(|| self.find_cure(nest)).flatten();
        script
            .inspect(|script| follow(script, nest, reporter))
            .is_some()
    }

    /// What keeps the loop from having a plan, whatever its VF.
    pub(super) fn obstacles(self, nest: &Nest) -> Option<Vec<Blocker>> {
        let scalar = nest.scalar();
        let unseen = &mut Reporter::default();
        let checked = self.analyse(&scalar, unseen).and_then(|(facts, _)| {
            // Only the skeleton finds out whether a recurrence's users can wait for its next value.
            if facts.carried.recurrences.is_empty() {
                return Ok(());
            }
            let is_built = |step: &Step<Change>| step.info.phase == Phase::Build;
            let building = &TABLE.planning[..TABLE.planning.partition_point(is_built)];
            let mut plan = Plan::new(Lanes::fixed(2), 1, index_type(&scalar, &facts));
            unseen.change(building, &mut plan, &self.context(&scalar, &facts))
        });
        checked.err()
    }

    /// `hidden` is the observer of a plan file, who sees the steps from the file's on.
    fn vectorize<'o>(
        self,
        nest: &Nest,
        hidden: Option<Observer<'o>>,
        reporter: &mut Reporter<'o>,
    ) -> OrDeclined<Vectorized> {
        let scalar = nest.scalar();
        let (facts, verdict) = self.analyse(&scalar, reporter)?;
        let cx = self.context(&scalar, &facts);
        let (mut decision, plan) = match self.resume {
            Some(resume) => {
                reporter.observer = hidden;
                resume.go_on(&cx, reporter)?
            }
            None => plan(&cx, verdict, reporter)?,
        };
        count_other_parts(&mut decision, &cx, (self.function, self.header), nest);
        let mut generated = self.generate(&plan, &cx, reporter)?;
        self.vectorize_parts(&nest.parts, &mut generated);
        if self.brief.main_loop.is_none() && !nest.reshapes.is_empty() {
            remove_array_tags(&mut generated.function);
        }
        Ok(Vectorized {
            decision,
            generated,
        })
    }

    fn vectorize_parts(self, parts: &[Part], generated: &mut Generated) {
        for part in parts {
            let &Part::Parallel(header) = part else {
                continue;
            };
            let job = Job {
                module: self.module,
                function: &generated.function,
                header,
                brief: Brief {
                    main_loop: Some(generated),
                    ..self.brief
                },
                resume: None,
            };
            let result = job.run(Reporter::default()).result;
            if let Some(part) = result.ok().filter(|it| it.decision.is_worthwhile) {
                generated.absorb(part.generated);
            }
        }
    }

    /// Gives the events of the verdict too. They are shown once it is known that there is a plan.
    fn analyse(
        self,
        scalar: &ScalarLoop,
        reporter: &mut Reporter,
    ) -> OrDeclined<(LoopFacts, Vec<Event>)> {
        let scene = Scene::of_loop(scalar.function, Some(scalar.shape));
        let (mut findings, events) =
            reporter.record(|log| (TABLE.classifying.run)(scalar, &self.brief, log));
        reporter.show(&TABLE.classifying.info, scene, events);
        for step in TABLE.examining {
            let ((), events) =
                reporter.record(|log| (step.run)(&mut findings, scalar, &self.brief, log));
            reporter.show(
                &step.info,
                Scene {
                    evolution: Some(&findings.evolution),
                    ..scene
                },
                events,
            );
        }
        let evolution = reporter.is_on().then(|| findings.evolution.clone());
        let (facts, verdict) =
            reporter.record(|log| (TABLE.judging.run)(findings, scalar, &self.brief, log));
        let facts = or_decline(
            facts,
            Scene {
                evolution: evolution.as_ref(),
                ..scene
            },
            reporter,
        )?;
        Ok((facts, verdict))
    }

    fn context<'c>(self, scalar: &'c ScalarLoop, facts: &'c LoopFacts) -> Context<'c>
    where
        'a: 'c,
    {
        let options = self.brief.options;
        let cx = Context {
            module: self.module,
            function: scalar.function,
            scalar,
            facts,
            target: Target::named(options.target),
            options,
            shows_costs: self.brief.shows_costs,
            tail: TailStyle::Epilogue,
        };
        Context {
            tail: self
                .resume
                .map_or_else(|| tail_style(&cx), |resume| resume.tail),
            ..cx
        }
    }

    fn generate(self, plan: &Plan, cx: &Context, reporter: &mut Reporter) -> OrDeclined<Generated> {
        let blocks = if reporter.is_on() {
            plan.original_blocks()
        } else {
            Vec::new()
        };
        let scene = |done: usize| Scene {
            done: Some(&blocks[..done]),
            ..Scene::of_plan(plan, cx)
        };
        let step = &TABLE.generating;
        let mut generated = match &mut reporter.observer {
            None => (step.run)(plan, cx, &self.brief, &mut Log::default()),
            Some(observer) => {
                let mut done = 0;
                let mut listener = |_: &Plan, name: &str, title: &Title, events| {
                    done += 1;
                    observer(scene(done).checkpoint(
                        &step.info,
                        Some(SubStep { name, title }),
                        events,
                    ));
                };
                (step.run)(plan, cx, &self.brief, &mut Log::new(&mut listener))
            }
        };
        if self.brief.is_epilogue {
            return Ok(generated);
        }
        if self.resume.is_some() {
            Resume::check_output(&generated, plan, cx, reporter)?;
        }
        let again = |output: &Generated, options: &Options| {
            let brief = Brief {
                options,
                main_loop: Some(output),
                is_epilogue: true,
                ..self.brief
            };
            Job {
                function: &output.function,
                header: cx.scalar.shape.header,
                brief,
                resume: None,
                ..self
            }
            .run(Reporter::default())
            .result
        };
        for step in TABLE.amending {
            let ((), events) =
                reporter.record(|log| (step.run)(&mut generated, plan, cx, &again, log));
            if !events.is_empty() {
                reporter.show(&step.info, scene(blocks.len()), events);
            }
        }
        retire_scalar_loop(&mut generated, cx.scalar);
        Ok(generated)
    }
}

/// From the facts to a lowered plan. The candidates are built unseen, and the winner is built again to be shown.
fn plan(
    cx: &Context,
    verdict: Vec<Event>,
    reporter: &mut Reporter,
) -> OrDeclined<(Decision, Plan)> {
    let build = |vf, uf, reporter: &mut Reporter| {
        let mut plan = Plan::new(vf, uf, index_type(cx.scalar, cx.facts));
        reporter
            .change(TABLE.planning, &mut plan, cx)
            .map(|()| plan)
    };
    let planner = |vf, uf| build(vf, uf, &mut Reporter::default());
    let (trials, costs) = reporter.record(|log| (TABLE.pricing.run)(cx, &planner, log));
    let (choice, reasons) = reporter.record(|log| (TABLE.choosing.run)(trials, cx, log));
    let scene = Scene {
        evolution: Some(&cx.facts.evolution),
        ..Scene::of_loop(cx.function, Some(cx.scalar.shape))
    };
    let (decision, mut plan) = or_decline(choice, scene, reporter)?;
    reporter.show(&TABLE.judging.info, scene, verdict);

    if reporter.is_on() || plan.uf != decision.uf {
        plan = build(decision.vf, decision.uf, reporter)?;
    }
    reporter.show(&TABLE.pricing.info, Scene::of_plan(&plan, cx), costs);
    reporter.show(&TABLE.choosing.info, Scene::of_plan(&plan, cx), reasons);
    reporter.change(TABLE.lowering, &mut plan, cx)?;
    Ok((decision, plan))
}

/// The timeline of a loop without a plan ends with the verdict, which then gives the reasons.
fn or_decline<T>(result: OrDeclined<T>, scene: Scene, reporter: &mut Reporter) -> OrDeclined<T> {
    result.inspect_err(|blockers| {
        let ((), events) = reporter.record(|log| describe_blockers(blockers, scene.function, log));
        reporter.show(&TABLE.judging.info, scene, events);
    })
}
