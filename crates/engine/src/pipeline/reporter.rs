//! Runs one row at a time. It verifies what the row leaves, and shows that to an observer, if there is one.

use super::{Breakage, Checkpoint, SubStep};
use crate::analysis::{Blocker, CanonicalLoop, Evolution};
use crate::ir::Function;
use crate::steps::stage::OrDeclined;
use crate::steps::{Change, Phase, Step, StepInfo};
use crate::vplan::print::Names;
use crate::vplan::{BlockId, Context, Entity, Event, Log, Plan, Remark, Title, Violation};

/// Of one step, this many sub-steps are verified. To verify all would take the square of the loop's size.
const MAX_VERIFIED_SUB_STEPS: usize = 64;

pub type Observer<'a> = &'a mut dyn FnMut(Checkpoint);

/// What a checkpoint shows besides its step.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub function: &'a Function,
    pub shape: Option<&'a CanonicalLoop>,
    pub evolution: Option<&'a Evolution>,
    pub plan: Option<&'a Plan>,
    pub done: Option<&'a [BlockId]>,
}

#[derive(Default)]
pub struct Reporter<'a> {
    pub observer: Option<Observer<'a>>,
    /// Otherwise a plan is verified only before it is priced and before it becomes IR, which is far quicker.
    pub verifies_each_step: bool,
    /// The plan comes from a file, so that a broken rule is a mistake of the user's, and no bug.
    pub is_from_file: bool,
    pub remarks: Vec<Remark>,
    pub breakage: Option<Breakage>,
}

impl<'a> Scene<'a> {
    pub fn of_loop(function: &'a Function, shape: Option<&'a CanonicalLoop>) -> Self {
        Self {
            function,
            shape,
            evolution: None,
            plan: None,
            done: None,
        }
    }

    pub fn of_plan(plan: &'a Plan, cx: &Context<'a>) -> Self {
        Self {
            evolution: Some(&cx.facts.evolution),
            plan: Some(plan),
            ..Self::of_loop(cx.function, Some(cx.scalar.shape))
        }
    }

    pub fn checkpoint(
        self,
        step: &'static StepInfo,
        sub_step: Option<SubStep<'a>>,
        events: Vec<Event>,
    ) -> Checkpoint<'a> {
        let Self {
            function,
            shape,
            evolution,
            plan,
            done,
        } = self;
        Checkpoint {
            step,
            sub_step,
            events,
            function,
            shape,
            evolution,
            plan,
            done,
        }
    }
}

impl Reporter<'_> {
    pub fn is_on(&self) -> bool {
        self.observer.is_some()
    }

    /// Runs a step that has no sub-steps, and gives its events too.
    pub fn record<T>(&mut self, step: impl FnOnce(&mut Log) -> T) -> (T, Vec<Event>) {
        let mut no_sub_steps = |_: &Plan, _: &str, _: &Title, _| {};
        let mut log = if self.is_on() {
            Log::new(&mut no_sub_steps)
        } else {
            Log::default()
        };
        let result = step(&mut log);
        let (events, remarks) = log.finish();
        self.remarks.extend(remarks);
        (result, events)
    }

    pub fn show(&mut self, step: &'static StepInfo, scene: Scene, events: Vec<Event>) {
        if let Some(observer) = &mut self.observer {
            observer(scene.checkpoint(step, None, events));
        }
    }

    /// Runs steps from a plan to a plan.
    pub fn change(
        &mut self,
        steps: &'static [Step<Change>],
        plan: &mut Plan,
        cx: &Context,
    ) -> OrDeclined<()> {
        for (position, step) in steps.iter().enumerate() {
            // What becomes IR is always verified, and so is what is priced if somebody has edited it.
            let is_handed_on = position + 1 == steps.len()
                && (self.is_from_file || step.info.phase == Phase::Lower);
            let is_verified = self.verifies_each_step || cfg!(debug_assertions) || is_handed_on;
            let unshown = if self.is_on() {
                self.observe(step, plan, cx)?
            } else {
                step.run.apply(plan, cx, &mut Log::default())?;
                None
            };
            plan.reached = step.info.establishes.unwrap_or(plan.reached);
            if is_verified {
                plan.verify(cx)
                    .map_err(|violation| self.broken(Some(&step.info), *violation, plan, cx))?;
            }
            if let Some(events) = unshown {
                self.show(&step.info, Scene::of_plan(plan, cx), events);
            }
        }
        Ok(())
    }

    /// Runs a step and shows its sub-steps. If it has none, this gives its events.
    fn observe(
        &mut self,
        step: &'static Step<Change>,
        plan: &mut Plan,
        cx: &Context,
    ) -> OrDeclined<Option<Vec<Event>>> {
        let mut sub_steps = 0;
        let mut violation = None;
        let mut listener = |plan: &Plan, name: &str, title: &Title, events| {
            sub_steps += 1;
            if self.verifies_each_step && sub_steps <= MAX_VERIFIED_SUB_STEPS && violation.is_none()
            {
                violation = plan.verify(cx).err();
            }
            if let (Some(observer), None) = (&mut self.observer, &violation) {
                observer(Scene::of_plan(plan, cx).checkpoint(
                    &step.info,
                    Some(SubStep { name, title }),
                    events,
                ));
            }
        };
        let mut log = Log::new(&mut listener);
        step.run.apply(plan, cx, &mut log)?;
        let (events, _) = log.finish();
        match violation {
            Some(violation) => Err(self.broken(Some(&step.info), *violation, plan, cx)),
            None => Ok((sub_steps == 0).then_some(events)),
        }
    }

    /// A broken plan of our own is a bug: tests stop at it, and users get their scalar loop.
    pub fn broken(
        &mut self,
        step: Option<&'static StepInfo>,
        violation: Violation,
        plan: &Plan,
        cx: &Context,
    ) -> Vec<Blocker> {
        if self.is_from_file {
            self.breakage = Some(Breakage { step, violation });
            return Vec::new();
        }
        let names = Names::new(plan, cx.function);
        let culprit = match violation.entity {
            Entity::Value(value) => names.value(value),
            Entity::Block(block) => names.block(block),
            Entity::Inst(_) | Entity::IrBlock(_) => "the loop".to_owned(),
        };
        let step = step.map_or("", |step| step.name);
        let fault = format!("after the step {step}, {culprit} {}", violation.fault);
        debug_assert!(false, "{fault}\n{}", plan.display(cx.function));
        vec![Blocker::Bug(fault)]
    }
}
