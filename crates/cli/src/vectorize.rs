//! `vplan vectorize`.

use std::cell::LazyCell;
use std::path::Path;

use anyhow::{Result, bail};
use itertools::Itertools;
use vplan_engine::{Severity, vectorize_on_threads};

use crate::Status;
use crate::arguments::{Emit, Subject};
use crate::compiler::backend::Backend;
use crate::input::Input;
use crate::jobs::Jobs;
use crate::messages::Messages;
use crate::output::{is_same_file, to_file, to_stderr, to_stdout};
use crate::remedies::Advisor;
use crate::summary::{Site, outcome};

pub fn run(subject: &Subject, output: Option<&Path>, emit: Emit, jobs: Jobs) -> Result<Status> {
    let mut input = Input::read(subject)?;
    input.request.skips_needless_costs = true;
    let is_translated = input.compiled.is_some() || emit == Emit::Asm;
    if let Some(path) = output.filter(|&path| is_translated && is_same_file(path, &subject.file)) {
        bail!(
            "-o {} would replace the source with its {}; name another file",
            path.display(),
            if emit == Emit::Asm { "assembly" } else { "IR" }
        );
    }
    let mut result =
        vectorize_on_threads(&input.request, jobs.count()).map_err(|fault| input.error(&fault))?;
    if emit == Emit::Asm {
        result.module = Backend::new(&subject.compiling).assembly(&result.module)?;
    }
    match output.filter(|&path| path != Path::new("-")) {
        Some(path) => to_file(path, &result.module)?,
        None => drop(to_stdout(&result.module)?),
    }

    let messages = LazyCell::new(|| Messages::new(&input));
    let mut advisor = LazyCell::new(|| Advisor::new(&input));
    for severity in [Severity::Blocker, Severity::Remark] {
        for tried in &result.loops {
            for diagnostic in tried
                .diagnostics
                .iter()
                .filter(|diagnostic| diagnostic.severity == severity)
            {
                let context = match input.compiled {
                    Some(_) => format!("in {}", tried.plain_name),
                    None => format!("in loop %{} of @{}", tried.header, tried.function),
                };
                to_stderr(&messages.render(diagnostic, Some(&context)));
            }
            if severity == Severity::Blocker && tried.decision.is_none() {
                advisor.advise(&tried.function, &tried.header);
            }
        }
    }
    if result.loops.is_empty() {
        input.require_loop()?;
    }
    for safeguard in &input.request.options.without {
        to_stderr(&format!(
            "warning: --without {} makes the output unsound on purpose",
            safeguard.name()
        ));
    }
    if !result.loops.is_empty() {
        let line = |tried| Site::of(&input, tried).says(&outcome(tried));
        to_stderr(&result.loops.iter().map(line).join("\n"));
    }
    Ok(
        if result.loops.iter().any(|tried| tried.decision.is_some()) {
            Status::Done
        } else {
            Status::Declined
        },
    )
}
