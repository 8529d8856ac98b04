//! The masking lab: vectorizes the loop in each of the other ways, and measures what comes out.

pub mod data;
mod representations;
mod strategies;

use self::data::Lab;
use super::subject::Subject;
use crate::lanes::Inputs;
use crate::pipeline::{Checkpoint, Task};
use crate::wording::Terms;
use crate::{MaskStyle, Options, interp};

/// `None` if the loop was declined.
pub fn lab(studied: &Subject, inputs: &Inputs) -> Option<Lab> {
    let decision = &studied.outcome.result.as_ref().ok()?.decision;
    let subject = studied.to_run()?;
    let options = Options {
        vf: Some(decision.vf.min),
        scalable: decision.vf.scalable,
        uf: Some(decision.uf),
        epilogue_vf: None,
        ..studied.options.clone()
    };
    let condition = interp::first_condition(subject)
        .filter(|&(block, inst)| subject.function.terminator(block) == inst);
    Some(Lab {
        representations: MaskStyle::ALL
            .iter()
            .map(|&masks| {
                representations::measure(
                    studied,
                    &Options {
                        masks,
                        ..options.clone()
                    },
                )
            })
            .collect(),
        strategies: strategies::measure(
            studied,
            subject,
            &options,
            inputs,
            condition.map(|(block, _)| block),
        ),
        condition: condition
            .and_then(|(_, branch)| super::ids::of_value(&subject.function[branch].operands[0])),
    })
}

/// Vectorizes the loop again. An error is the messages of its blockers.
fn observe(
    studied: &Subject,
    options: &Options,
    mut observer: impl FnMut(Checkpoint),
) -> Result<(), Vec<String>> {
    let outcome = Task {
        options,
        resume: None,
        ..studied.task()
    }
    .run(&mut observer);
    let terms = Terms::of_ir(&outcome.function);
    match &outcome.result {
        Ok(_) => Ok(()),
        Err(blockers) => Err(blockers.iter().map(|it| terms.blocker(it)).collect()),
    }
}
