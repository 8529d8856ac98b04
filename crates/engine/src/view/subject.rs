//! One loop, vectorized once, whose steps are then replayed on demand.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::history::History;
use super::keys::Keys;
use super::lanes::assumption::Counterexample;
use super::lineage::Lineage;
use super::masks::Palette;
use super::notation::Voice;
use super::snapshot::{Catcher, Snapshot};
use super::timeline;
use crate::data::Step;
use crate::input::plan_files;
use crate::interp;
use crate::ir::{Function, Module};
use crate::pipeline::{Checkpoint, Outcome, Pick, Resume, Task};
use crate::plan_file::{Extent, PlanFile};
use crate::source::{SourceText, Words};
use crate::vplan::Plan;
use crate::{Notation, Options, Request};

/// The loop, and what a first run found out about it.
pub struct Subject {
    pub module: Module,
    pub pick: Pick,
    pub options: Options,
    pub notation: Notation,
    /// What the module was compiled from.
    pub text: Option<SourceText>,
    pub extent: Extent,
    /// If the source is one.
    pub file: Option<PlanFile>,
    pub outcome: Outcome<'static>,
    pub palette: Palette,
    pub keys: Keys,
    pub lineage: Lineage,
    /// The plan that code was generated from.
    pub finished_plan: Option<Plan>,
    /// Against the user's assumption, once it has been looked for.
    pub counterexample: OnceCell<Option<Counterexample>>,
    /// The step that was replayed last, whose lanes are often asked for next.
    latest: RefCell<Option<(usize, Rc<[Snapshot; 2]>)>>,
}

impl Subject {
    /// The loop as the interpreter takes it, if it has a canonical form.
    pub fn to_run(&self) -> Option<interp::Subject<'_>> {
        Some(interp::Subject {
            module: &self.module,
            function: &self.outcome.function,
            shape: self.outcome.shape.as_ref()?,
        })
    }

    /// `function` is the loop's, as some step has it.
    pub fn source_voice<'a>(&'a self, function: &'a Function) -> Voice<'a> {
        Voice {
            words: Words::new(&self.module, function, self.text.as_ref()),
            palette: &self.palette,
        }
    }

    /// `None` in LLVM's notation.
    pub fn voice<'a>(&'a self, function: &'a Function) -> Option<Voice<'a>> {
        (self.notation == Notation::Source).then(|| self.source_voice(function))
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            module: &self.module,
            pick: self.pick,
            options: &self.options,
            resume: self.resume(),
        }
    }

    pub fn resume(&self) -> Option<&Resume> {
        self.file.as_ref()?.resume.as_ref()
    }

    /// The state before and after the step at `wanted`.
    pub fn replay(&self, wanted: usize, mut history: Option<&mut History>) -> Rc<[Snapshot; 2]> {
        if let Some((_, known)) = self
            .latest
            .borrow()
            .as_ref()
            .filter(|(index, _)| *index == wanted && history.is_none())
        {
            return known.clone();
        }
        let mut catcher = Catcher::new(wanted, self.pick.header);
        let mut observer = |checkpoint: Checkpoint| {
            if let Some(history) = &mut history {
                history.observe(catcher.seen, &checkpoint, self);
            }
            catcher.observe(checkpoint);
        };
        self.task().replay(&mut observer);
        self.latest
            .borrow_mut()
            .insert(catcher.finish(&self.module.functions[self.pick.function]))
            .1
            .clone()
    }

    /// Adds each step to `steps`. The one at `expected` is kept, so that it needs no replay.
    pub fn new(
        module: Module,
        file: Option<PlanFile>,
        pick: Pick,
        request: &Request,
        expected: Option<usize>,
        steps: &mut Vec<Step>,
    ) -> Self {
        let options = file
            .as_ref()
            .map_or(&request.options, |file| &file.header.options)
            .clone();
        let extent = file
            .as_ref()
            .map_or(plan_files::extent(request), |file| file.header.extent);
        let mut palette = Palette::default();
        let mut finished_plan = None;

        let mut keys = Keys::default();
        let mut lineage = Lineage::default();
        let mut titles = timeline::SourceTitles::default();
        let mut catcher = expected.map(|step| Catcher::new(step, pick.header));
        let mut observer = |checkpoint: Checkpoint| {
            // Only a step's first checkpoint walks the plan, which keeps the run linear.
            let starts_step = steps
                .last()
                .is_none_or(|last| last.name != checkpoint.step.name);
            if let Some(plan) = checkpoint.plan.filter(|_| starts_step) {
                palette.extend(plan);
                lineage.observe(plan);
                finished_plan = finished_plan
                    .take()
                    .or_else(|| checkpoint.done.map(|_| plan.clone()));
            }
            if let Some(plan) = checkpoint.plan {
                keys.extend(plan, checkpoint.function);
            }
            if request.notation == Notation::Source {
                titles.observe(steps.len(), &checkpoint);
            }
            steps.push(timeline::entry(&checkpoint));
            if let Some(catcher) = &mut catcher {
                catcher.observe(checkpoint);
            }
        };
        let resume = file.as_ref().and_then(|file| file.resume.as_ref());
        let outcome = Task {
            module: &module,
            pick,
            options: &options,
            resume,
        }
        .run(&mut observer);
        let latest =
            RefCell::new(catcher.map(|catcher| catcher.finish(&module.functions[pick.function])));
        let text = request.code.as_ref().map(SourceText::new);
        if request.notation == Notation::Source {
            titles.apply(
                steps,
                &Words::new(&module, &outcome.function, text.as_ref()),
            );
        }
        Self {
            module,
            pick,
            options,
            notation: request.notation,
            text,
            extent,
            file,

            outcome,
            palette,
            keys,
            lineage,
            finished_plan,
            counterexample: OnceCell::new(),
            latest,
        }
    }
}
