//! `vplan link`.

use anyhow::Result;
use vplan_engine::Exploration;
use vplan_permalink::State;

use crate::arguments::Subject;
use crate::input::Input;
use crate::{Status, output, steps};

pub fn run(subject: &Subject, step: Option<String>, base: &str) -> Result<Status> {
    let input = Input::read(subject)?;
    // A link to code without a loop is still a way to ask why it has none.
    input.require_loop()?;
    if let Some(step) = &step {
        steps::find(&Exploration::new(&input.request), step)?;
    }
    let options = input.request.options.clone();
    let mut state = State::new(input.into_source());
    state.function.clone_from(&subject.function);
    state.header.clone_from(&subject.header);
    state.options = options;
    state.step = step;
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    output::to_stdout(format!("{page}#{}\n", state.encode()?))?;
    Ok(Status::Done)
}
