//! `vplan steps`.

use anyhow::{Context, Result, bail};
use vplan_engine::data::{Change, Phase, Step, to_text};
use vplan_engine::{Exploration, Frame, Id, Request, Severity};

use crate::Status;
use crate::arguments::{Format, Showing, Subject};
use crate::input::Input;
use crate::messages::Messages;
use crate::output::{to_stderr, to_stdout};
use crate::remedies::Advisor;

/// Of a step with more sub-steps, only the first ones and the last are printed unasked. Each takes a pass over the plan.
const MOST_SUB_STEPS: usize = 16;

pub fn run(subject: &Subject, showing: &Showing) -> Result<Status> {
    if showing.diff && showing.format != Format::Text {
        bail!("--diff is for --format text");
    }
    let mut input = Input::read(subject)?;
    input.request.apply.clone_from(&showing.apply);
    input.request.notation = showing.notation.into();
    let step = if showing.apply.is_some() {
        Some(Request::LAST)
    } else {
        showing.step.as_deref()
    };
    if !input.require_loop()? {
        return Ok(Status::Declined);
    }
    let exploration = Exploration::new(&input.request);
    let overview = exploration.overview();
    let messages = Messages::new(&input);
    // A later step may find a mistake in a plan file. Those before it are printed all the same.
    let (mistakes, others): (Vec<_>, Vec<_>) = overview
        .diagnostics
        .iter()
        .partition(|it| it.severity == Severity::Error);
    others
        .iter()
        .for_each(|diagnostic| to_stderr(&messages.render(diagnostic, None)));
    let mistake = mistakes.first().map(|mistake| input.error(mistake));
    let is_declined = overview
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.severity == Severity::Blocker);
    if let (true, Some(function), Some(header)) =
        (is_declined, &overview.function, &overview.header)
    {
        Advisor::new(&input).advise(function, header);
    }
    let status = if is_declined {
        Status::Declined
    } else {
        Status::Done
    };

    let wanted = match step.map(|step| find(&exploration, step)) {
        Some(found)
            if (found.is_err() || step == Some(Request::LAST))
                && let Some(mistake) = mistake =>
        {
            return Err(mistake);
        }
        // The step may well exist, in a loop that gets that far.
        Some(Err(error)) if is_declined => {
            to_stderr(&format!("note: {error}"));
            return Ok(status);
        }
        wanted => wanted.transpose()?,
    };
    match (showing.format, wanted) {
        (Format::Plan, _) => {
            let file = exploration
                .plan_file(step)
                .context("a log of LLVM's has no scalar module, and so gives no plan file")?;
            to_stdout(&file)?;
        }
        (Format::Json, _) => drop(to_stdout(
            &(serde_json::to_string(&exploration.report(step, None))? + "\n"),
        )?),
        (Format::Dot, _) => {
            if let Some(frame) = exploration.report(step, None).frame {
                to_stdout(&(frame.graph().to_dot() + "\n"))?;
            }
        }
        (Format::Text, Some(index)) => print_text(&exploration, [index], showing.diff)?,
        (Format::Text, None) => {
            print_text(&exploration, printed(&overview.timeline), showing.diff)?
        }
    }
    mistake.map_or(Ok(status), Err)
}

pub fn find(exploration: &Exploration, key: &str) -> Result<usize> {
    exploration.find_step(key).with_context(|| {
        let timeline = &exploration.overview().timeline;
        let parent = key.split_once('/').map(|(name, _)| name);
        let siblings: Vec<_> = timeline
            .iter()
            .filter(|step| Some(&*step.name) == parent)
            .map(Step::key)
            .collect();
        if !siblings.is_empty() {
            return format!(
                "this loop has no step `{key}`; it has {}",
                siblings.join(", ")
            );
        }
        let mut names: Vec<_> = timeline.iter().map(|step| step.name.as_str()).collect();
        names.dedup();
        format!(
            "this loop has no step `{key}`; its steps are {}",
            names.join(", ")
        )
    })
}

/// The positions in the timeline that are printed unless a step is named.
fn printed(timeline: &[Step]) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut first = 0;
    for entries in timeline.chunk_by(|one, next| one.name == next.name) {
        let last = first + entries.len() - 1;
        positions.extend((first..last).take(MOST_SUB_STEPS - 1).chain([last]));
        first = last + 1;
    }
    positions
}

/// A sub-step prints what it changes, and the last of a step all the code. Code that is as it was last printed is left out.
fn print_text(
    exploration: &Exploration,
    indices: impl IntoIterator<Item = usize>,
    as_diff: bool,
) -> Result<()> {
    let mut last_code = String::new();
    let mut last_name = None;
    let mut last_index = None;
    let timeline = &exploration.overview().timeline;
    for frame in indices
        .into_iter()
        .filter_map(|index| exploration.frame(index, None))
    {
        let step = &timeline[frame.index];
        let left_out = last_index
            .replace(frame.index)
            .map(|last| frame.index - last - 1);
        let title = step
            .sub_step
            .as_ref()
            .map_or(&step.title, |sub_step| &sub_step.title);
        let mut text = match left_out {
            Some(count @ 1..) => format!(
                "; {count} sub-steps are left out here. `--step {}` shows the first of them.\n\n",
                timeline[frame.index - count].key()
            ),
            _ => String::new(),
        };
        text += &format!(
            "; *** {}: {title} ({}) ***\n",
            step.phase.title(),
            step.key()
        );
        if last_name.replace(&step.name) != Some(&step.name) {
            text.extend(
                frame
                    .in_llvm
                    .iter()
                    .map(|function| format!("; In LLVM: {function}\n")),
            );
        }
        text.extend(frame.events.iter().map(|event| format!("; {event}\n")));
        if !step.changed {
            text += "; Nothing to do in this loop.\n";
        }
        // The first plan has none before it to be compared with.
        let previous = frame.index.checked_sub(1).map(|index| &timeline[index]);
        let is_first_plan =
            step.phase != Phase::Analyse && previous.is_none_or(|it| it.phase == Phase::Analyse);
        let goes_on = left_out.is_some()
            && timeline
                .get(frame.index + 1)
                .is_some_and(|next| next.name == step.name);
        if goes_on || (as_diff && !is_first_plan && left_out.unwrap_or(0) == 0) {
            text += &changed_lines(step, &frame);
        } else {
            let code = code(step, &frame);
            if code != last_code {
                text += &code;
                last_code = code;
            }
        }
        if !to_stdout(&(text + "\n"))? {
            break;
        }
    }
    Ok(())
}

/// The plan, or in the Generate phase the IR that is done.
fn code(step: &Step, frame: &Frame) -> String {
    match frame
        .output
        .as_ref()
        .filter(|_| step.phase == Phase::Generate)
    {
        Some(output) => output
            .lines
            .iter()
            .filter(|line| !line.is_pending)
            .map(|line| format!("{line}\n"))
            .collect(),
        None => to_text(&frame.text),
    }
}

/// Each after `-` or `+`, under the name of its block.
fn changed_lines(step: &Step, frame: &Frame) -> String {
    let output = frame
        .output
        .as_ref()
        .filter(|_| step.phase == Phase::Generate);
    let mut text = String::new();
    let mut label = None;
    let lines = output.map_or(&frame.diff, |output| &output.lines);
    for line in lines.iter().filter(|line| !line.tokens.is_empty()) {
        let is_label = matches!(line.id, Some(Id::Block(_) | Id::IrBlock(_)));
        let Some(change) = line.change else {
            label = if is_label { Some(line) } else { label };
            continue;
        };
        text.extend(
            label
                .take()
                .filter(|_| !is_label)
                .map(|label| format!("  {label}\n")),
        );
        text += &format!(
            "{} {line}\n",
            if change == Change::Removed { '-' } else { '+' }
        );
    }
    text
}
