//! Finds the steps that make a loop legal, by trying them.

use super::driver::Job;
use super::reporter::{Reporter, Scene};
use crate::analysis::{ARRAY_TAG, Blocker, evolve};
use crate::ir::Function;
use crate::steps::stage::Nest;
use crate::steps::{Reshape, Step, StepInfo, TABLE};
use crate::vplan::{Event, Log};

/// Steps, in the order in which they apply.
pub type Script = Vec<&'static Step<Reshape>>;

impl<'a> Job<'a> {
    /// A loop that an earlier job has left is taken as it is.
    pub(super) fn may_reshape(self) -> bool {
        !self.brief.options.like_llvm && self.brief.main_loop.is_none()
    }

    /// Applies each step that makes the loop cheaper, unless it would no longer be legal.
    pub(super) fn economize(self, nest: &mut Nest<'a>, reporter: &mut Reporter) {
        for step in TABLE.economies {
            let (reshaped, events) = reporter.record(|log| (step.run)(nest, log));
            // A sure dependence counts for more than the user's word for an outer loop.
            let is_sure = |it: &Blocker| matches!(it, Blocker::NextIteration { .. });
            let is_no_worse = |reshaped: &Nest| match self.obstacles(reshaped) {
                None => true,
                Some(blockers)
                    if !nest.shape().inner.is_empty() && blockers.iter().any(is_sure) =>
                {
                    true
                }
                Some(_) => self.obstacles(nest).is_some(),
            };
            if let Some(reshaped) = reshaped.filter(is_no_worse) {
                *nest = reshaped;
                nest.reshapes.push(&step.info);
                show(&step.info, nest, events, reporter);
            }
        }
    }

    /// `None` if the loop is legal as it is, or if nothing helps.
    pub(super) fn find_cure(self, nest: &Nest<'a>) -> Option<Script> {
        let blockers = self.obstacles(nest)?;
        if !nest.shape().inner.is_empty() || !blockers.iter().all(Blocker::may_yield_to_reshaping) {
            return None;
        }
        let mut script = Script::new();
        let mut nest = nest.clone();
        let mut versioning = TABLE.versioning.iter();
        loop {
            if let Some(cure) = self.first_cure(&nest, TABLE.cures, true) {
                return Some([script, cure].concat());
            }
            let (step, versioned) =
                versioning.find_map(|step| Some((step, apply(step, &nest)?)))?;
            script.push(step);
            nest = versioned;
            if self.obstacles(&nest).is_none() {
                return Some(script);
            }
        }
    }

    fn first_cure(
        self,
        nest: &Nest,
        cures: &'static [Step<Reshape>],
        may_combine: bool,
    ) -> Option<Script> {
        cures.iter().enumerate().find_map(|(place, step)| {
            let cured = apply(step, nest)?;
            let more = match self.obstacles(&cured) {
                None => Script::new(),
                Some(_) if may_combine => self.first_cure(&cured, &cures[..place], false)?,
                Some(_) => return None,
            };
            Some([vec![step], more].concat())
        })
    }
}

fn apply<'a>(step: &Step<Reshape>, nest: &Nest<'a>) -> Option<Nest<'a>> {
    (step.run)(nest, &mut Log::default())
}

pub fn follow(script: &Script, nest: &mut Nest, reporter: &mut Reporter) {
    if reporter.is_on() {
        let ((), events) = reporter.record(|log| (TABLE.diagnosing.run)(nest, log));
        if !events.is_empty() {
            show(&TABLE.diagnosing.info, nest, events, reporter);
        }
    }
    for step in script {
        let (reshaped, events) = reporter.record(|log| (step.run)(nest, log));
        *nest = reshaped.expect("it applied when it was tried");
        nest.reshapes.push(&step.info);
        show(&step.info, nest, events, reporter);
    }
}

/// With the dependences that the loop has now.
fn show(step: &'static StepInfo, nest: &Nest, events: Vec<Event>, reporter: &mut Reporter) {
    if reporter.is_on() {
        let evolution = evolve(&nest.scalar(), &Default::default());
        let scene = Scene {
            evolution: Some(&evolution),
            ..Scene::of_loop(&nest.function, Some(nest.shape()))
        };
        reporter.show(step, scene, events);
    }
}

/// What the tests before a loop have shown holds for one run of it, and would mislead whoever read the output.
pub fn remove_array_tags(function: &mut Function) {
    for inst in function.insts.values_mut() {
        inst.attachments.retain(|it| &*it.kind != ARRAY_TAG);
    }
}
