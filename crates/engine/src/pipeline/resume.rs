//! Goes on from a plan that was read from a file.

use super::SubStep;
use super::reporter::{Reporter, Scene};
use crate::options::TailStyle;
use crate::steps::stage::{Decision, OrDeclined};
use crate::steps::{Change, Step, StepInfo, TABLE, check_feasible, decision_for, describe_costs};
use crate::verify::verify_function;
use crate::vplan::{Context, Generated, Plan, Rule, Title, Violation};

#[derive(Clone)]
pub struct Resume {
    pub plan: Plan,
    pub tail: TailStyle,
    /// The step that left the plan.
    pub step: &'static StepInfo,
    /// The step has only come this far, and has the rest to do.
    pub sub_step: Option<String>,
    /// One transform to apply, in the place of all later steps.
    pub only: Option<&'static Step<Change>>,
}

impl Resume {
    /// Gives the plan when it has been lowered.
    pub(super) fn go_on(
        &self,
        cx: &Context,
        reporter: &mut Reporter,
    ) -> OrDeclined<(Decision, Plan)> {
        reporter.is_from_file = true;
        reporter.verifies_each_step = true;
        let mut plan = self.plan.clone();
        plan.verify(cx)
            .map_err(|violation| reporter.broken(None, *violation, &plan, cx))?;
        self.show_start(cx, reporter);
        if let Some(step) = self.only {
            reporter.change(std::slice::from_ref(step), &mut plan, cx)?;
            return Err(Vec::new());
        }

        reporter.change(self.still_to_do(TABLE.planning), &mut plan, cx)?;
        check_feasible(&plan, cx)?;
        let decision = decision_for(&plan, cx);
        if !self.has_done(&TABLE.pricing.info) {
            let ((), events) = reporter.record(|log| describe_costs(cx, &decision.candidates, log));
            reporter.show(&TABLE.pricing.info, Scene::of_plan(&plan, cx), events);
        }
        if !self.has_done(&TABLE.choosing.info) {
            let ((), events) = reporter.record(|log| log.note(&[], &decision.reason));
            reporter.show(&TABLE.choosing.info, Scene::of_plan(&plan, cx), events);
        }
        reporter.change(self.still_to_do(TABLE.lowering), &mut plan, cx)?;
        Ok((decision, plan))
    }

    pub fn has_done(&self, step: &StepInfo) -> bool {
        let is_under_way = self.sub_step.is_some() && step.name == self.step.name;
        !is_under_way
            && TABLE
                .up_to(self.step)
                .iter()
                .any(|done| done.name == step.name)
    }

    fn still_to_do(&self, steps: &'static [Step<Change>]) -> &'static [Step<Change>] {
        &steps[steps.partition_point(|step| self.has_done(&step.info))..]
    }

    fn show_start(&self, cx: &Context, reporter: &mut Reporter) {
        let ((), events) =
            reporter.record(|log| log.note(&[], "This is the plan as its file has it."));
        let title = &Title {
            text: self.step.title,
            blocks: Vec::new(),
        };
        let sub_step = self.sub_step.as_deref().map(|name| SubStep { name, title });
        if let Some(observer) = &mut reporter.observer {
            observer(Scene::of_plan(&self.plan, cx).checkpoint(self.step, sub_step, events));
        }
    }

    /// Forms can be mixed in ways that no step of ours would, and that have no IR. None of that may get out.
    pub(super) fn check_output(
        generated: &Generated,
        plan: &Plan,
        cx: &Context,
        reporter: &mut Reporter,
    ) -> OrDeclined<()> {
        verify_function(cx.module, &generated.function).map_err(|invalid| {
            let fault = format!("starts a loop whose IR would not be valid: {invalid}");
            let violation = Violation {
                entity: plan.header.into(),
                rule: Rule::Forms,
                fault,
            };
            reporter.broken(Some(&TABLE.generating.info), violation, plan, cx)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Change, Resume, Step, StepInfo};
    use crate::pipeline::{Phase, Task};
    use crate::plan_file::PlanFile;
    use crate::vplan::{Context, Log, Milestone, Plan, Rule};

    fn break_and_mend(plan: &mut Plan, _: &Context, log: &mut Log) {
        let whole = plan.clone();
        let branch = plan.terminator(plan.latch).unwrap();
        plan.edit(branch, |branch| branch.operands.clear());
        log.sub_step(plan, "broken", &[], "Broken");
        *plan = whole;
    }

    static CARELESS: Step<Change> = Step {
        run: Change::Rewrite(break_and_mend),
        info: StepInfo {
            name: "careless",
            phase: Phase::Mask,
            needs: Milestone::Vector..Milestone::Ir,
            establishes: None,
            in_llvm: None,
            title: "",
            explanation: "",
        },
    };

    #[test]
    fn a_plan_that_is_broken_only_in_a_sub_step_is_found() {
        let text = include_str!("../../../../tests/cases/transforms/blends/if-else.vplan");
        let (module, file) = PlanFile::read(text).unwrap();
        let resume = Resume {
            only: Some(&CARELESS),
            ..file.resume.unwrap()
        };
        let task = Task {
            module: &module,
            pick: file.pick,
            options: &file.header.options,
            resume: Some(&resume),
        };
        let breakage = task.run(&mut |_| {}).breakage.unwrap();
        assert_eq!(breakage.step.unwrap().name, "careless");
        assert_eq!(breakage.violation.rule, Rule::OperandCount);
    }
}
