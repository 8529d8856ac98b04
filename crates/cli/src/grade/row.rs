//! Marks one submission, from its answers alone.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use vplan_engine::data::MistakeKind;
use vplan_lesson::{Lesson, LoopIr, Mark, Outcome, Submission};
use vplan_permalink::CourseLink;

use crate::Status;
use crate::lesson::{Workshop, read_text};
use crate::output::to_stdout;

const BRIEF: &str = "brief.json";

/// What the process that marks a submission is told.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    /// Its text.
    pub lesson: String,
    /// For each task.
    pub loops: Vec<LoopIr>,
    pub timeout: u32,
}

/// docs/teaching.md describes the fields, which programs read.
#[derive(Default, Serialize, Deserialize)]
pub struct Row {
    pub file: String,
    pub student: String,
    /// `None` if it could not be marked.
    pub points: Option<f64>,
    pub error: Option<String>,
    /// What the teacher should look at.
    pub notes: Vec<String>,
    pub answers: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub page: String,
    pub points: f64,
    /// `None` if there is no answer.
    pub outcome: Option<Outcome>,
    pub remark: String,
    pub mistake: Option<MistakeKind>,
    pub utilization: Option<f64>,
    pub operations: Option<u64>,
}

impl Brief {
    pub fn save(&self, folder: &Path) -> Result<()> {
        std::fs::write(folder.join(BRIEF), serde_json::to_vec(self)?)
            .context("cannot write a temporary file")
    }
}

impl Row {
    pub fn failed(path: &Path, error: String) -> Self {
        Self {
            file: path.display().to_string(),
            error: Some(error),
            ..Self::default()
        }
    }
}

/// Prints the row as JSON.
pub fn mark_one(folder: &Path, path: &Path) -> Result<Status> {
    let brief: Brief = serde_json::from_slice(&std::fs::read(folder.join(BRIEF))?)?;
    let lesson = Lesson::parse(&brief.lesson)?;
    let submission = read(path)?;
    let mut row = Row {
        file: path.display().to_string(),
        student: submission.student.trim().to_owned(),
        ..Row::default()
    };
    match cells(&lesson, &brief, &submission, folder) {
        Ok(cells) => {
            row.points = Some(cells.iter().fold(0.0, |sum, cell| sum + cell.points));
            row.notes = notes(&cells, &submission);
            row.answers = cells;
        }
        Err(error) => row.error = Some(format!("{error:#}")),
    }
    to_stdout(serde_json::to_vec(&row)?)?;
    Ok(Status::Done)
}

fn read(path: &Path) -> Result<Submission> {
    let mut text = read_text(path)?;
    let is_link = !text
        .trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with('{');
    if let Some((_, fragment)) = text.split_once('#').filter(|_| is_link) {
        // Mail wraps long lines.
        let link = CourseLink::decode(&fragment.split_whitespace().join(""))?;
        text = link
            .submission
            .context("this link has no answers in it")?
            .to_string();
    }
    Submission::parse(&text).map_err(anyhow::Error::msg)
}

fn cells(
    lesson: &Lesson,
    brief: &Brief,
    submission: &Submission,
    folder: &Path,
) -> Result<Vec<Cell>> {
    ensure!(
        submission.lesson == lesson.title,
        "it is for another lesson: {}",
        submission.lesson
    );
    let mut workshop = Workshop::new(folder, brief.timeout)?;
    let answered = lesson
        .tasks()
        .filter_map(|(page, _)| Some((page, submission.answers.get(&page.title)?)));
    workshop.compile_ahead(answered)?;
    let mut cells = Vec::new();
    for ((page, _), loop_ir) in lesson.tasks().zip(&brief.loops) {
        let answer = submission.answers.get(&page.title);
        let mark =
            answer.map(|answer| workshop.mark(page, answer, loop_ir, submission.seed(lesson)));
        cells.push(cell(
            &page.title,
            mark.transpose().with_context(|| page.title.clone())?,
        ));
    }
    Ok(cells)
}

fn cell(page: &str, mark: Option<Mark>) -> Cell {
    let figures = mark.as_ref().and_then(|mark| mark.figures);
    Cell {
        page: page.to_owned(),
        points: mark.as_ref().map_or(0.0, |mark| mark.points),
        outcome: mark.as_ref().map(|mark| mark.outcome),
        mistake: mark.as_ref().and_then(|mark| mark.mistake),
        remark: mark.map(|mark| mark.remark).unwrap_or_default(),
        utilization: figures.map(|it| it.utilization),
        operations: figures.map(|it| it.operations),
    }
}

fn notes(cells: &[Cell], submission: &Submission) -> Vec<String> {
    let doubt = |cell: &Cell| {
        let outcome = cell
            .outcome
            .filter(|it| matches!(it, Outcome::Tested | Outcome::Unusable))?;
        Some(format!("{}: {}.", cell.page, outcome.words()))
    };
    let strays = submission
        .answers
        .keys()
        .filter(|title| cells.iter().all(|cell| cell.page != **title));
    let strays = strays
        .take(cells.len())
        .map(|title| format!("The lesson has no question “{title}”."));
    cells.iter().filter_map(doubt).chain(strays).collect()
}

/// Two submissions under one name had the same data, and may be the same work.
pub fn note_shared_names(rows: &mut [Row]) {
    let key = |row: &Row| row.student.to_lowercase().split_whitespace().join("");
    let counts = rows.iter().map(key).counts();
    for row in rows
        .iter_mut()
        .filter(|row| !row.student.is_empty() && counts[&key(row)] > 1)
    {
        row.notes.push("Another submission has this name.".into());
    }
}
