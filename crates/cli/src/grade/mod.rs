//! `vplan grade`. Each submission is marked by a process of its own, so that none can take the others with it.

mod row;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use itertools::Itertools;

pub use self::row::mark_one;
use self::row::{Brief, Row};
use crate::Status;
use crate::arguments::Compiling;
use crate::compiler::process;
use crate::jobs::Jobs;
use crate::lesson::{LessonFile, Workshop};
use crate::output::{is_same_file, to_file, to_stderr, to_stdout};
use crate::summary::printable;

#[derive(Args)]
pub struct Grading {
    /// The lesson, with its answers
    lesson: PathBuf,
    /// A file that a student has saved, a file with a link that was handed in, or a folder of such files
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Write the table to this file. Without this flag and --json, it is printed
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Write each mark with its reason to this file
    #[arg(long, value_name = "OUT")]
    json: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Give up on an answer that takes longer than this to compile, and on a submission that takes twice as long for each question
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
}

pub fn run(grading: &Grading) -> Result<Status> {
    let file = LessonFile::read(&grading.lesson)?;
    let paths = submissions(grading)?;
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    brief(&file, folder.path(), grading.timeout)?.save(folder.path())?;

    let patience =
        Duration::from_secs(2 * u64::from(grading.timeout) * file.lesson.tasks().count() as u64);
    let mut rows = grading.jobs.map("submissions", paths, |path| {
        mark_apart(folder.path(), &path, patience)
            .unwrap_or_else(|error| Row::failed(&path, format!("{error:#}")))
    })?;
    row::note_shared_names(&mut rows);

    if let Some(path) = &grading.json {
        to_file(path, table::json(&file.lesson, &rows))?;
    }
    let csv = table::csv(&file.lesson, &rows)?;
    match &grading.csv {
        // Without the mark, Excel does not read names as UTF-8.
        Some(path) => to_file(path, ["\u{feff}".as_bytes(), &csv].concat())?,
        None if grading.json.is_none() => drop(to_stdout(csv)?),
        None => {}
    }
    let failures = rows
        .iter()
        .filter_map(|row| Some((&row.file, row.error.as_ref()?)))
        .collect_vec();
    for (file, error) in &failures {
        to_stderr(&printable(&format!("not marked: {file}: {error}")));
    }
    to_stderr(&format!(
        "{} of {} submissions were marked.",
        rows.len() - failures.len(),
        rows.len()
    ));
    Ok(if failures.is_empty() {
        Status::Done
    } else {
        Status::Declined
    })
}

/// Folders give way to their files. What an earlier run has written there is no submission.
fn submissions(grading: &Grading) -> Result<Vec<PathBuf>> {
    let outputs = [&grading.csv, &grading.json]
        .into_iter()
        .flatten()
        .collect_vec();
    let is_output = |path: &Path| outputs.iter().any(|output| is_same_file(output, path));
    if let Some(input) = grading
        .submissions
        .iter()
        .chain([&grading.lesson])
        .find(|it| is_output(it))
    {
        bail!("{} is an input, and would be overwritten", input.display());
    }
    let mut paths = Vec::new();
    for path in &grading.submissions {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let entries: Vec<_> = path
            .read_dir()
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let visible = entries
            .iter()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let files = visible
            .map(|entry| entry.path())
            .filter(|it| !is_output(it) && !is_same_file(it, &grading.lesson));
        paths.extend(files.sorted());
    }
    ensure!(!paths.is_empty(), "there is no submission to mark");
    Ok(paths)
}

/// Compiles the lesson's loops once for all submissions.
fn brief(file: &LessonFile, folder: &Path, timeout: u32) -> Result<Brief> {
    ensure!(
        file.lesson.tasks().next().is_some(),
        "{} has no page with `ask:` or `points:`, so there is nothing to mark",
        file.path.display()
    );
    let workshop = Workshop::new(folder, timeout)?;
    let compiling = Compiling {
        build: None,
        compile_timeout: timeout,
        compiler_flags: Vec::new(),
    };
    let mut loops = Vec::new();
    for (page, task) in file.lesson.tasks() {
        ensure!(
            task.ask.can_be_marked(),
            "{}: the question has no `expect:`; is this the students' copy?",
            file.place(page)
        );
        loops.push(
            workshop
                .loop_ir(page, &compiling, false)
                .with_context(|| file.place(page))?,
        );
    }
    Ok(Brief {
        lesson: file.text.clone(),
        loops,
        timeout,
    })
}

fn mark_apart(folder: &Path, submission: &Path, patience: Duration) -> Result<Row> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["grade-one", "--"])
        .arg(folder)
        .arg(submission);
    let finished = process::run(&mut command, patience)?;
    let finished =
        finished.with_context(|| format!("it was not marked in {} s", patience.as_secs()))?;
    match finished.stderr.trim().strip_prefix("error: ") {
        _ if finished.status.success() => Ok(serde_json::from_slice(&finished.stdout)?),
        Some(error) => bail!("{error}"),
        None => bail!("marking it ended with {}", finished.status),
    }
}
