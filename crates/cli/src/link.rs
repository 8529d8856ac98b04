//! `vplan link`.

use std::cell::LazyCell;

use anyhow::Result;
use vplan_engine::{Exploration, Notation};
use vplan_permalink::State;

use crate::arguments::Subject;
use crate::input::Input;
use crate::{Status, output, steps};

pub fn run(
    subject: &Subject,
    step: Option<String>,
    notation: Option<Notation>,
    base: &str,
) -> Result<Status> {
    let input = Input::read(subject)?;
    // A link to code without a loop is still a way to ask why it has none.
    let has_loop = input.require_loop()?;
    let exploration = LazyCell::new(|| Exploration::new(&input.request));
    if let Some(step) = &step {
        steps::find(&exploration, step)?;
    }
    // A link holds the names of the IR, where the command may have been given a plain name or a line.
    let mut function = subject.function.clone();
    let mut header = subject.header.clone();
    if has_loop && (function.is_some() || header.is_some()) {
        function.clone_from(&exploration.overview().function);
        header = header.and(exploration.overview().header.clone());
    }
    let options = input.request.options.clone();
    let usual = if input.request.code.is_some() {
        Notation::Source
    } else {
        Notation::Llvm
    };
    let mut state = State::new(input.into_source());
    state.notation = notation.unwrap_or(usual);
    state.function = function;
    state.header = header;
    state.options = options;
    state.step = step;
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    output::to_stdout(format!("{page}#{}\n", state.encode()?))?;
    Ok(Status::Done)
}
