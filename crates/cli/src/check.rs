//! `vplan check`.

use std::cell::LazyCell;

use anyhow::Result;
use vplan_engine::data::LoopCheck;
use vplan_engine::{CheckOptions, Checker, vectorize_on_threads};

use crate::Status;
use crate::against::{self, Against};
use crate::arguments::Subject;
use crate::data::{Data, require_used};
use crate::input::Input;
use crate::jobs::Jobs;
use crate::messages::Messages;
use crate::output::{to_stderr, to_stdout};
use crate::remedies::Advisor;
use crate::summary::printable;

/// What to compare, and how hard to look.
#[derive(clap::Args)]
pub struct Checking {
    /// Check the plan after every step too
    #[arg(long)]
    every_step: bool,
    /// Only test, and leave the proof out
    #[arg(long)]
    no_proof: bool,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(subject: &Subject, checking: &Checking) -> Result<Status> {
    let data = checking.data.inputs()?;
    if checking.against.against.is_some() {
        return against::run(subject, &checking.against, data, checking.no_proof);
    }
    let input = Input::read(subject)?;
    let mut effort = CheckOptions::default();
    effort.every_step = checking.every_step;
    effort.proves = !checking.no_proof && data.is_none();
    effort.inputs = data;
    let request = &input.request;
    let vectorized = vectorize_on_threads(request, checking.jobs.count())
        .map_err(|fault| input.error(&fault))?;
    let checker = || Checker::new(request).expect("the source has been read before");
    let loops = checking
        .jobs
        .map_with("loops", vectorized.loops, checker, |checker, tried| {
            checker.check(tried, &effort)
        })?;
    // A value need only be of use to one of the loops.
    let run = loops.iter().filter(|it| it.tried > 0);
    if let Some(best) = run.min_by_key(|it| it.rejected_edits.len()) {
        require_used(&best.rejected_edits)?;
    }
    let messages = Messages::new(&input);
    let mut advisor = LazyCell::new(|| Advisor::new(&input));
    for checked in &loops {
        let (name, context) = match checked.c_line.filter(|_| input.compiled.is_some()) {
            Some(line) => {
                let name = printable(&format!("{}, line {line}", checked.plain_name));
                (name.clone(), format!("in {name}"))
            }
            None => (
                format!("@{} %{}", checked.function, checked.header),
                format!("in loop %{} of @{}", checked.header, checked.function),
            ),
        };
        for diagnostic in checked.blockers.iter().chain(&checked.assumptions) {
            to_stderr(&messages.render(diagnostic, Some(&context)));
        }
        if checked.blockers.is_empty() {
            to_stdout(format!("{name}: {}", summary(checked)))?;
        } else {
            advisor.advise(&checked.function, &checked.header);
        }
        if let Some(failure) = &checked.failure {
            let step = failure
                .step
                .as_ref()
                .map(|step| format!(", after step {step}"))
                .unwrap_or_default();
            to_stderr(&format!(
                "check failed: {}: {context}{step}: {}",
                input.path, failure.message
            ));
        }
    }
    if loops.is_empty() {
        input.require_loop()?;
    }
    let has_passed =
        loops.iter().any(|it| it.vector_ran > 0) && loops.iter().all(|it| it.failure.is_none());
    Ok(if has_passed {
        Status::Done
    } else {
        Status::Declined
    })
}

fn summary(checked: &LoopCheck) -> String {
    let LoopCheck {
        tried,
        left_out,
        defined,
        vector_ran,
        plans,
        ..
    } = checked;
    let verdict = match checked.failure {
        Some(_) => "FAILED",
        None if checked.assumptions.is_empty() => "same as the scalar loop",
        None => "same as the scalar loop, and no input was found that breaks your assumption",
    };
    let plans = if *plans > 0 {
        format!(" {plans} plans were run too.")
    } else {
        String::new()
    };
    let utilization = checked.utilization.map(|(share, trip_count)| {
        format!(
            "Utilization is {:.1}% over {trip_count} iterations.\n",
            100.0 * share
        )
    });
    let utilization = utilization.unwrap_or_default();
    let proofs = proofs(checked);
    let cut = if *left_out > 0 {
        format!(" The loop runs long, so {left_out} more were left out.")
    } else {
        String::new()
    };
    format!(
        "{verdict}. Of {tried} inputs, the scalar loop was defined on {defined}, \
         and the vector loop ran and agreed on {vector_ran}.{cut}{plans}\n{proofs}{utilization}"
    )
}

/// A line for the output, and one for the steps.
fn proofs(checked: &LoopCheck) -> String {
    let Some(proof) = checked.proof.as_ref().filter(|_| checked.failure.is_none()) else {
        return String::new();
    };
    let steps = &checked.step_proofs;
    let unproved: Vec<_> = steps.iter().filter(|it| !it.1.is_proved()).collect();
    let mut text = format!("{proof}\n");
    if !steps.is_empty() {
        let count = steps.len() - unproved.len();
        text += &format!(
            "The plans of {count} of {} steps are proved.\n",
            steps.len()
        );
    }
    text.extend(
        unproved
            .iter()
            .map(|(step, proof)| format!("After {step}: {proof}\n")),
    );
    text
}
