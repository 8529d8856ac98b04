//! The engine's own solution to an exercise.

use super::explore::Exploration;
use crate::source::Words;
use crate::{Request, Severity, view};

/// The last step after which each operation is still one recipe, with its mask.
const STEP: &str = "dead-recipes";

/// The request's function as C over [`LANES_HEADER`](crate::LANES_HEADER), written from the plan for its loop. The request
/// must have the C that its IR was made from, and ask for a fixed VF and a UF of 1.
///
/// # Errors
/// A sentence that says why the loop is not vectorized, or what of it cannot be written.
pub fn masked_c(request: &Request) -> Result<String, String> {
    let code = request
        .code
        .as_ref()
        .ok_or("There is no C to start from.")?;
    let exploration = Exploration::new(request);
    let overview = exploration.overview();
    let step = exploration
        .find_step(STEP)
        .filter(|_| overview.decision.is_some());
    let Some((subject, step)) = exploration.subject.as_ref().zip(step) else {
        let blocker = overview
            .diagnostics
            .iter()
            .find(|it| matches!(it.severity, Severity::Error | Severity::Blocker));
        return Err(blocker.map_or("The loop is not vectorized.".into(), |it| {
            it.message.clone()
        }));
    };
    let [_, after] = &*subject.replay(step, None);
    let plan = after
        .plan
        .as_ref()
        .filter(|plan| plan.uf == 1 && !plan.vf.scalable);
    let plan = plan.ok_or("Only a plan with a fixed VF and a UF of 1 can be written as C.")?;
    let words = Words::new(&subject.module, &after.function, subject.text.as_ref());
    view::masked_c::write(&words, plan, after.header, &code.text)
        .map_err(|what| format!("It cannot write {what} with lanes.h."))
}
