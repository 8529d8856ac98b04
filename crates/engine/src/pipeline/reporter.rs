//! Runs the plan's steps, and shows each state to an observer, if there is one.

use super::steps::{self, Action, STEPS};
use super::{Checkpoint, Phase, StepInfo, SubStep};
use crate::analysis::{Blocker, CanonicalLoop, Evolution};
use crate::ir::Function;
use crate::vplan::{BlockId, Context, Event, Generated, Log, Plan};

pub type Observer<'a> = &'a mut dyn FnMut(Checkpoint);

/// What a checkpoint shows besides its step.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub function: &'a Function,
    pub shape: Option<&'a CanonicalLoop>,
    pub evolution: Option<&'a Evolution>,
    pub plan: Option<&'a Plan>,
    pub generated: Option<(&'a Generated, &'a [BlockId])>,
}

#[derive(Default)]
pub struct Reporter<'a>(pub Option<Observer<'a>>);

impl<'a> Scene<'a> {
    pub fn of_function(function: &'a Function) -> Self {
        Self { function, shape: None, evolution: None, plan: None, generated: None }
    }

    pub fn of_plan(plan: &'a Plan, cx: &Context<'a>) -> Self {
        Self {
            shape: Some(cx.scalar.shape),
            evolution: Some(&cx.facts.evolution),
            plan: Some(plan),
            ..Self::of_function(cx.function)
        }
    }

    fn checkpoint(self, step: &'static StepInfo, sub_step: Option<SubStep<'a>>, events: Vec<Event>) -> Checkpoint<'a> {
        let Self { function, shape, evolution, plan, generated } = self;
        Checkpoint { step, sub_step, events, function, shape, evolution, plan, generated }
    }
}

impl Reporter<'_> {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Shows a step that the driver has done. `describe` runs only if somebody listens.
    pub fn show(&mut self, step: &str, sub_step: Option<SubStep>, scene: Scene, describe: impl FnOnce(&mut Log)) {
        if let Some(observer) = &mut self.0 {
            let mut no_sub_steps = |_: &Plan, _: &str, _: &str, _| {};
            let mut log = Log::new(&mut no_sub_steps);
            describe(&mut log);
            observer(scene.checkpoint(steps::info(step), sub_step, log.finish()));
        }
    }

    /// Runs the steps of these phases. The verifier sees each plan that is shown, and the last one in any case.
    pub fn run(&mut self, phases: &[Phase], plan: &mut Plan, cx: &Context) -> Result<(), Vec<Blocker>> {
        let mut steps = STEPS.iter().filter(|step| phases.contains(&step.info.phase)).peekable();
        while let Some(step) = steps.next() {
            let is_verified = self.is_on() || steps.peek().is_none() || cfg!(debug_assertions);
            let act = |plan: &mut Plan, log: &mut Log| {
                match step.action {
                    Action::Rewrite(rewrite) => rewrite(plan, cx, log),
                    Action::Attempt(attempt) => attempt(plan, cx, log)?,
                    Action::Driver => {}
                }
                if is_verified { verify(plan, cx, &step.info) } else { Ok(()) }
            };
            let Some(observer) = &mut self.0 else {
                act(plan, &mut Log::default())?;
                continue;
            };
            let mut has_sub_steps = false;
            let mut listener = |plan: &Plan, name: &str, title: &str, events| {
                has_sub_steps = true;
                observer(Scene::of_plan(plan, cx).checkpoint(&step.info, Some(SubStep { name, title }), events));
            };
            let mut log = Log::new(&mut listener);
            act(plan, &mut log)?;
            let events = log.finish();
            if !has_sub_steps {
                observer(Scene::of_plan(plan, cx).checkpoint(&step.info, None, events));
            }
        }
        Ok(())
    }
}

/// A broken plan is a bug: tests stop at it, and users get their scalar loop.
fn verify(plan: &Plan, cx: &Context, step: &StepInfo) -> Result<(), Vec<Blocker>> {
    plan.verify().map_err(|violation| {
        let message =
            format!("Internal error: after the step {}, {:?} {}.", step.name, violation.entity, violation.rule);
        debug_assert!(false, "{message}\n{}", plan.display(cx.function));
        vec![Blocker::new(message).remedy("Please report this, with a link to the loop.")]
    })
}
