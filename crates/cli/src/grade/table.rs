//! Writes the marks.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use itertools::{Itertools, chain};
use serde_json::json;
use vplan_lesson::Lesson;

use super::row::Row;

pub fn json(lesson: &Lesson, rows: &[Row]) -> String {
    let questions = lesson
        .tasks()
        .map(|(page, task)| json!({ "page": page.title, "points": task.points }));
    let marks = json!({
        "vplan-marks": 1,
        "lesson": lesson.title,
        "points": lesson.points(),
        "questions": questions.collect_vec(),
        "submissions": rows,
    });
    format!("{marks:#}\n")
}

pub fn csv(lesson: &Lesson, rows: &[Row]) -> Result<Vec<u8>> {
    // Quotes keep a cell whole where a spreadsheet takes a semicolon for the separator.
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    let titles = lesson
        .tasks()
        .map(|(page, _)| text(&page.title))
        .collect_vec();
    writer.write_record(chain!(
        ["file", "student", "points", "out of"].map(String::from),
        titles.clone(),
        ["notes".into()]
    ))?;
    for row in rows {
        let start = [
            text(&row.file),
            text(&row.student),
            number(row.points),
            lesson.points().to_string(),
        ];
        let cells =
            (0..titles.len()).map(|index| number(row.answers.get(index).map(|cell| cell.points)));
        let error = row.error.iter().map(|error| format!("Not marked: {error}"));
        writer.write_record(chain!(
            start,
            cells,
            [text(&error.chain(row.notes.clone()).join(" "))]
        ))?;
    }
    Ok(writer.into_inner()?)
}

/// With two places at most. A row that was not marked has no number, which is not 0.
fn number(points: Option<f64>) -> String {
    points
        .map(|points| ((points * 100.0).round() / 100.0).to_string())
        .unwrap_or_default()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
