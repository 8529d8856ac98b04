//! Takes one loop through the step table, stage by stage. It knows no step by its name.

use std::borrow::Cow;

use super::reporter::{Observer, Reporter, Scene};
use super::{Outcome, Resume, SubStep};
use crate::analysis::{CanonicalLoop, LoopFacts, ScalarLoop};
use crate::codegen::retire_scalar_loop;
use crate::ir::{BlockId, Function, Module};
use crate::options::{Options, TailStyle};
use crate::steps::stage::{Brief, Decision, Nest, OrDeclined, Vectorized};
use crate::steps::{TABLE, describe_blockers, index_type, tail_style};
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
        let Self {
            module,
            pick,
            options,
            resume,
        } = self;
        let misfit = fit_platform(module, Target::named(options.target)).err();
        let brief = Brief {
            options,
            is_named: pick.is_named,
            misfit: misfit.as_ref(),
            main_loop: None,
        };
        let job = Job {
            module,
            function: &module.functions[pick.function],
            header: pick.header,
            brief,
            resume,
        };
        let Outcome {
            function,
            remarks,
            result,
            breakage,
        } = job.run(reporter);
        Outcome {
            function: Cow::Owned(function.into_owned()),
            remarks,
            result,
            breakage,
        }
    }
}

/// The function and the loop as a plan refers to them.
pub fn shape_loop(function: &Function, header: BlockId) -> OrDeclined<(Function, CanonicalLoop)> {
    let mut nest = Nest {
        function: Cow::Borrowed(function),
        header,
        shape: None,
    };
    let shape = shape(&mut nest, &mut Reporter::default())?;
    Ok((nest.function.into_owned(), shape))
}

fn shape(nest: &mut Nest, reporter: &mut Reporter) -> OrDeclined<CanonicalLoop> {
    for step in TABLE.shaping {
        let (result, events) = reporter.record(|log| (step.run)(nest, log));
        reporter.show(
            &step.info,
            Scene::of_loop(&nest.function, nest.shape.as_ref()),
            events,
        );
        result?;
    }
    Ok(nest
        .shape
        .take()
        .expect("the table establishes the canonical form"))
}

impl<'a> Job<'a> {
    pub fn run(self, mut reporter: Reporter) -> Outcome<'a> {
        let mut nest = Nest {
            function: Cow::Borrowed(self.function),
            header: self.header,
            shape: None,
        };
        // The steps before that of a plan file run for their facts, and are not shown.
        let observer = reporter.observer.take_if(|_| self.resume.is_some());
        let result = shape(&mut nest, &mut reporter).and_then(|shape| {
            let scalar = ScalarLoop::new(self.module, &nest.function, &shape);
            let (facts, verdict) = self.analyse(&scalar, &mut reporter)?;
            let cx = self.context(&scalar, &facts);
            let (decision, plan) = match self.resume {
                Some(resume) => {
                    reporter.observer = observer;
                    resume.go_on(&cx, &mut reporter)?
                }
                None => plan(&cx, verdict, &mut reporter)?,
            };
            let generated = self.generate(&plan, &cx, &mut reporter)?;
            Ok(Vectorized {
                decision,
                generated,
            })
        });
        Outcome {
            function: nest.function,
            remarks: reporter.remarks,
            result,
            breakage: reporter.breakage,
        }
    }

    /// Gives the events of the verdict too. They are shown once it is known that there is a plan.
    fn analyse(
        self,
        scalar: &ScalarLoop,
        reporter: &mut Reporter,
    ) -> OrDeclined<(LoopFacts, Vec<Event>)> {
        let scene = Scene::of_loop(scalar.function, Some(scalar.shape));
        let (mut findings, events) = reporter.record(|log| (TABLE.classifying.run)(scalar, log));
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
        if self.brief.main_loop.is_some() {
            return Ok(generated);
        }
        if self.resume.is_some() {
            Resume::check_output(&generated, plan, cx, reporter)?;
        }
        let again = |output: &Generated, options: &Options| {
            let brief = Brief {
                options,
                main_loop: Some(output),
                ..self.brief
            };
            Job {
                function: &output.function,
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
