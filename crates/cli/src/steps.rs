//! `vplan steps`.

use anyhow::{Context, Result};
use vplan_engine::{Exploration, Frame, Phase, Severity, Step, to_text};

use crate::Status;
use crate::arguments::{Format, Subject};
use crate::input::Input;
use crate::messages::Messages;
use crate::output::{to_stderr, to_stdout};

pub fn run(subject: &Subject, step: Option<&str>, format: Format) -> Result<Status> {
    let input = Input::read(subject)?;
    if !input.require_loop()? {
        return Ok(Status::Declined);
    }
    let exploration = Exploration::new(&input.request);
    let overview = exploration.overview();
    let messages = Messages::new(&input);
    overview.diagnostics.iter().for_each(|diagnostic| to_stderr(&messages.render(diagnostic, None)));
    let is_declined = overview.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Blocker);
    let status = if is_declined { Status::Declined } else { Status::Done };

    let wanted = match step.map(|step| find(&exploration, step)) {
        // The step may well exist, in a loop that gets that far.
        Some(Err(error)) if is_declined => {
            to_stderr(&format!("note: {error}"));
            return Ok(status);
        }
        wanted => wanted.transpose()?,
    };
    match (format, wanted) {
        (Format::Json, _) => drop(to_stdout(&(serde_json::to_string(&exploration.report(step, None))? + "\n"))?),
        (Format::Dot, _) => {
            if let Some(frame) = exploration.report(step, None).frame {
                to_stdout(&(frame.graph().to_dot() + "\n"))?;
            }
        }
        (Format::Text, Some(index)) => print_text(&exploration, [index])?,
        (Format::Text, None) => print_text(&exploration, 0..overview.timeline.len())?,
    }
    Ok(status)
}

pub fn find(exploration: &Exploration, key: &str) -> Result<usize> {
    exploration.find_step(key).with_context(|| {
        let timeline = &exploration.overview().timeline;
        let parent = key.split_once('/').map(|(name, _)| name);
        let siblings: Vec<_> = timeline.iter().filter(|step| Some(&*step.name) == parent).map(Step::key).collect();
        if !siblings.is_empty() {
            return format!("this loop has no step `{key}`; it has {}", siblings.join(", "));
        }
        let mut names: Vec<_> = timeline.iter().map(|step| step.name.as_str()).collect();
        names.dedup();
        format!("this loop has no step `{key}`; its steps are {}", names.join(", "))
    })
}

/// Code that is as it was last printed is left out.
fn print_text(exploration: &Exploration, indices: impl IntoIterator<Item = usize>) -> Result<()> {
    let mut last_code = String::new();
    for frame in indices.into_iter().filter_map(|index| exploration.frame(index, None)) {
        let step = &exploration.overview().timeline[frame.index];
        let title = step.sub_step.as_ref().map_or(&step.title, |sub_step| &sub_step.title);
        let mut text = format!("; *** {}: {title} ({}) ***\n", step.phase.title(), step.key());
        text.extend(frame.events.iter().map(|event| format!("; {event}\n")));
        if !step.changed {
            text += "; Nothing to do in this loop.\n";
        }
        let code = code(step, &frame);
        if code != last_code {
            text += &code;
            last_code = code;
        }
        if !to_stdout(&(text + "\n"))? {
            break;
        }
    }
    Ok(())
}

/// The plan, or in the Generate phase the IR that is done.
fn code(step: &Step, frame: &Frame) -> String {
    match frame.output.as_ref().filter(|_| step.phase == Phase::Generate) {
        Some(output) => output.lines.iter().filter(|line| !line.is_pending).map(|line| format!("{line}\n")).collect(),
        None => to_text(&frame.text),
    }
}
