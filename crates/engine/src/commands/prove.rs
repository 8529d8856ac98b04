//! Proves one step of our own right, or finds the input on which it is wrong.

use super::explore::Exploration;
use crate::Request;
use crate::analysis::CanonicalLoop;
use crate::check::as_written::loop_as_written;
use crate::check::compare::{FindingKind, compare};
use crate::check::promise::Promise;
use crate::check::worlds::{Worlds, forget_stack};
use crate::data::{Phase, Proof};
use crate::interp::{Code, Inputs, Subject};
use crate::ir::{Function, Lanes};
use crate::prove::{Claim, Other, prove};
use crate::view::lanes::fuel_beside;
use crate::view::timeline;

/// Proves that the plan after [`Request::step`] does what the scalar loop does. In the Generate phase it is the emitted
/// IR that is proved. `None` if the step has no plan.
pub fn prove_step(request: &Request) -> Option<Proof> {
    Exploration::new(request).prove(request.step.as_deref())
}

impl Exploration {
    /// [`prove_step`] for one of the steps.
    pub fn prove(&self, step: Option<&str>) -> Option<Proof> {
        let studied = self.subject.as_ref()?;
        let timeline = &self.overview().timeline;
        let index = timeline::resolve(timeline, step);
        let [_, after] = &*studied.replay(index, None);
        let vectorized = studied.outcome.result.as_ref().ok();
        let (code, lanes) = match vectorized.filter(|_| timeline[index].phase == Phase::Generate) {
            Some(it) => (
                Code::Emitted(&it.generated),
                it.decision.vf.times(it.decision.uf),
            ),
            None => after
                .plan
                .as_ref()
                .map(|plan| (Code::Plan(plan), plan.vf.times(plan.uf)))?,
        };
        let promise = Promise::covering(studied.outcome.assumed_independent());
        let written = loop_as_written(studied.task(), &studied.outcome);
        let reference = Reference::new(studied.to_run()?, written.as_ref());
        Some(reference.prove(code, lanes, promise.as_ref()))
    }
}

/// What a proof has to be about: the loop that the user wrote.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub subject: Subject<'a>,
    is_reshaped: bool,
}

impl<'a> Reference<'a> {
    pub fn new(planned: Subject<'a>, written: Option<&'a (Function, CanonicalLoop)>) -> Self {
        let as_written = |(function, shape): &'a (Function, CanonicalLoop)| Subject {
            module: planned.module,
            function,
            shape,
        };
        Self {
            subject: written.map_or(planned, as_written),
            is_reshaped: written.is_some(),
        }
    }

    pub fn prove(self, code: Code, lanes: Lanes, promise: Option<&Promise>) -> Proof {
        if self.is_reshaped && matches!(code, Code::Plan(_)) {
            let reason = "the loop was reshaped, and then only its finished IR can be proved";
            return Proof::OnlyTested {
                reason: reason.to_owned(),
            };
        }
        // Splitting or peeling leaves the vector loop only a part of the iterations, and it has to go round twice.
        let lanes = lanes.times(if self.is_reshaped { 2 } else { 1 });
        prove_code(self.subject, code, lanes, promise)
    }
}

/// `lanes` is VF × UF. An input that breaks the user's `promise` is no fault of the code.
fn prove_code(subject: Subject, code: Code, lanes: Lanes, promise: Option<&Promise>) -> Proof {
    let other = match code {
        Code::Plan(plan) => Other::Plan(plan),
        Code::Emitted(generated) => Other::Emitted(generated),
        Code::Scalar => Other::Function(subject.module, subject.function),
        Code::Original(function) => Other::Function(subject.module, function),
    };
    let worlds = Worlds::new(subject, false);
    let confirm = |inputs: &Inputs| {
        let case = worlds.case(inputs.clone());
        let mut run = subject.run(code, &case.world, fuel_beside(&case.scalar), None);
        forget_stack(&mut run);
        let finding = compare(subject, &case.scalar, &run);
        finding.is_some_and(|it| it.kind == FindingKind::Difference)
            && promise.is_none_or(|it| it.breach(&case.scalar).is_none())
    };
    prove(&Claim {
        overlaps: if promise.is_some() {
            Vec::new()
        } else {
            worlds.maker.overlaps(lanes.min)
        },
        worlds: &worlds,
        other,
        lanes,
        confirm: &confirm,
    })
}
