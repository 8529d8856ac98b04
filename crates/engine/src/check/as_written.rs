//! The plan of a reshaped loop is compared with the reshaped scalar loop. This compares that with what the user wrote.

use super::cases::cases;
use super::compare::{FindingKind, compare};
use crate::analysis::CanonicalLoop;
use crate::interp::{Code, Execution, Inputs, InputsMaker, Overlap, Subject, World};
use crate::ir::{Function, Lanes, Module};
use crate::pipeline::{Outcome, Task, canonical_loop};

/// In canonical form. `None` unless the plan was made from another.
pub fn loop_as_written(task: Task, outcome: &Outcome) -> Option<(Function, CanonicalLoop)> {
    let function = &task.module.functions[task.pick.function];
    let canonical =
        || canonical_loop(function, task.pick.header).expect("the first step made it canonical");
    outcome.is_reshaped().then(canonical)
}

/// The ways for arrays to overlap that the reshaped loop knows nothing of, since it no longer accesses one of them or
/// takes them to be apart. Their inputs have to be made for the loop as it was written.
pub struct HiddenOverlaps<'a> {
    written: Subject<'a>,
    maker: InputsMaker<'a>,
    known: Vec<Overlap>,
    step: Lanes,
}

impl<'a> HiddenOverlaps<'a> {
    /// `step` is VF × UF.
    pub fn new(
        module: &'a Module,
        (function, shape): &'a (Function, CanonicalLoop),
        reshaped: &InputsMaker,
        step: Lanes,
        fuel: u64,
    ) -> Self {
        let written = Subject {
            module,
            function,
            shape,
        };
        Self {
            written,
            maker: InputsMaker::new(written, fuel),
            known: reshaped.overlaps(step.min),
            step,
        }
    }

    pub fn cases(&self) -> Vec<Inputs> {
        let mut all = cases(self.written, &self.maker, self.step);
        all.retain(|inputs| self.has_one(inputs));
        all
    }

    /// `None` for any other inputs.
    pub fn world(&self, inputs: &Inputs) -> Option<World> {
        self.has_one(inputs).then(|| self.maker.make(inputs))
    }

    fn has_one(&self, inputs: &Inputs) -> bool {
        inputs
            .overlap
            .as_ref()
            .is_some_and(|it| !self.known.contains(it))
    }
}

/// A sentence, if the function as it was written does something else than `scalar`, which is the run of `subject`.
pub fn difference(
    task: Task,
    subject: Subject,
    world: &World,
    scalar: &Execution,
    fuel: u64,
) -> Option<String> {
    let original = Code::Original(&task.module.functions[task.pick.function]);
    let original = (!scalar.is_cut_short).then(|| subject.run(original, world, fuel, None))?;
    let finding =
        compare(subject, &original, scalar).filter(|it| it.kind == FindingKind::Difference)?;
    Some(format!(
        "The scalar loop that the plan is made from differs from the source: it {}.",
        finding.message
    ))
}
