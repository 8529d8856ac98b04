//! Reads a lesson: a line with the format's version, the lesson's fields and code, and then its pages.

use std::iter::Peekable;

use vplan_engine::data::{Code, Language};

use crate::draft::Draft;
use crate::prose::FENCE;
use crate::{Ask, Lesson, field, page};

const SIGNATURE: &str = "vplan-lesson";
const VERSION: u32 = 2;
const MAX_BYTES: usize = 1 << 20;
const MAX_PAGES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Error {
    /// From 1.
    pub line: usize,
    pub message: String,
}

/// A line's number and its text.
pub(crate) type Line<'a> = (usize, &'a str);

/// What the head of a lesson says about how to read its pages.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// It is the second format, or a later one.
    pub is_rich: bool,
    pub is_graded: bool,
    /// Some page has `ask:`, so all may have sections.
    pub asks: bool,
}

impl Format {
    pub fn require_second(self, line: usize, field: &str) -> Result<(), Error> {
        match self.is_rich {
            true => Ok(()),
            false => Err(fault(
                line,
                format!("a lesson with `{field}` starts with the line `{SIGNATURE} 2`"),
            )),
        }
    }
}

/// Whether the text is meant to be a lesson.
pub fn is_lesson(text: &str) -> bool {
    without_mark(text).trim_start().starts_with(SIGNATURE)
}

impl Lesson {
    /// # Errors
    /// The first fault, with its line.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(fault(
                1,
                format!("a lesson can take {} MiB at most", MAX_BYTES >> 20),
            ));
        }
        let mut lines = (1..).zip(without_mark(text).lines()).peekable();
        let (start, version) = version(
            lines
                .find(|(_, line)| !line.trim().is_empty())
                .unwrap_or((1, "")),
        )?;
        let mut format = Format {
            is_rich: version > 1,
            is_graded: false,
            asks: version > 1
                && text
                    .lines()
                    .any(|line| line.trim_start().starts_with("ask:")),
        };
        let (mut lesson, mut draft) = head(&mut lines, format)?;
        format.is_graded = lesson.is_graded;
        draft.scene.code = lesson.c.as_ref().map(|c| Code::new(Language::C, c).into());
        while let Some(heading) = lines.next() {
            if lesson.pages.len() == MAX_PAGES {
                return Err(fault(
                    heading.0,
                    format!("a lesson can have {MAX_PAGES} pages at most"),
                ));
            }
            lesson
                .pages
                .push(page::read(heading, &mut lines, draft.clone(), format)?);
        }
        if lesson.is_course() {
            settle_tasks(&mut lesson)?;
        }
        let lack = if lesson.title.is_empty() {
            "`title:`"
        } else if lesson.c.is_none() && lesson.ir.is_none() && !lesson.is_course() {
            "loop; put it between a line ```c and a line ```"
        } else if lesson.pages.is_empty() {
            "page; one starts with a line `## Its title`"
        } else {
            return Ok(lesson);
        };
        Err(fault(start, format!("the lesson has no {lack}")))
    }
}

/// In a course every question counts, and answers are kept by the titles of their pages.
fn settle_tasks(lesson: &mut Lesson) -> Result<(), Error> {
    let mut titles = Vec::new();
    for page in &mut lesson.pages {
        if page.predict.is_some() {
            page.task.get_or_insert(crate::Task {
                ask: Ask::Lanes,
                points: 1,
                hints: Vec::new(),
            });
        }
        let needs_loop = page.predict.is_some() || page.exercise().is_some() || page.has_figure();
        if needs_loop && page.c().is_none() {
            return Err(fault(
                page.line,
                "this page needs a loop in C, before the first page or under `### Loop`",
            ));
        }
        if page.task.is_some() {
            if titles.contains(&page.title) {
                return Err(fault(
                    page.line,
                    "another question has this title, and answers are kept by title",
                ));
            }
            titles.push(page.title.clone());
        }
    }
    Ok(())
}

/// Its line, and its number.
fn version((number, line): Line) -> Result<(usize, u32), Error> {
    match line
        .trim()
        .strip_prefix(SIGNATURE)
        .and_then(|rest| rest.trim().parse::<u32>().ok())
    {
        Some(version @ 1..=VERSION) => Ok((number, version)),
        Some(newer @ 1..) => Err(fault(
            number,
            format!("format {newer} needs a newer release of VPlan Explorer"),
        )),
        _ => Err(fault(
            number,
            format!("a lesson starts with the line `{SIGNATURE} 1`"),
        )),
    }
}

/// All before the first page, with the scene that each page starts from.
fn head<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    format: Format,
) -> Result<(Lesson, Draft), Error> {
    let mut lesson = Lesson {
        title: String::new(),
        summary: String::new(),
        c: None,
        ir: None,
        is_graded: false,
        pages: Vec::new(),
    };
    let mut draft = Draft::default();
    // A lesson of the first format goes on showing what its author saw.
    draft.scene.options.like_llvm = !format.is_rich;
    while let Some((number, line)) = lines.next_if(|(_, line)| heading(line).is_none()) {
        if let Some(language) = line.trim().strip_prefix(FENCE) {
            let slot = match language.trim().to_lowercase().as_str() {
                "c" => &mut lesson.c,
                "llvm" => &mut lesson.ir,
                _ => return Err(fault(number, "code starts with a line ```c or ```llvm")),
            };
            if slot.replace(code(number, lines)?).is_some() {
                return Err(fault(
                    number,
                    "the lesson has code in this language already",
                ));
            }
        } else if let Some((name, value)) = name_and_value(line) {
            match name.as_str() {
                "title" => lesson.title = plain_title(value),
                "summary" => value.clone_into(&mut lesson.summary),
                "graded" => {
                    format.require_second(number, "graded")?;
                    let answer = field::one_of("graded", value, [("yes", true), ("no", false)]);
                    lesson.is_graded = answer.map_err(|message| fault(number, message))?;
                }
                _ => draft.set(number, &name, value, "title, summary, graded")?,
            }
        } else if !line.trim().is_empty() {
            return Err(fault(
                number,
                "this is not a field, as in `vf: 4`; prose goes after a line `## Its title`",
            ));
        }
    }
    Ok((lesson, draft))
}

fn code<'a>(start: usize, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<String, Error> {
    let mut code = String::new();
    for (_, line) in lines {
        if line.trim() == FENCE {
            return Ok(code);
        }
        code.extend([line.trim_end(), "\n"]);
    }
    Err(fault(start, "this code is not closed by a line ```"))
}

/// Answers are kept by titles, so the kind and the number of spaces in one must not count.
pub(crate) fn plain_title(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn heading(line: &str) -> Option<&str> {
    line.trim()
        .strip_prefix("##")
        .filter(|title| !title.starts_with('#'))
        .map(str::trim)
}

/// A word and a colon. With a capital, a word that names no field starts a sentence, as in "Note: ...".
pub(crate) fn name_and_value(line: &str) -> Option<(String, &str)> {
    let (word, value) = line.split_once(':')?;
    let name = word.trim().to_lowercase();
    let word = word.trim();
    let is_known = ["title", "summary", "predict"].contains(&name.as_str())
        || field::names().any(|known| known == name);
    let is_lower_case =
        !word.is_empty() && word.chars().all(|it| it.is_ascii_lowercase() || it == '-');
    (is_known || is_lower_case).then(|| (name, value.trim()))
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

pub(crate) fn fault(line: usize, message: impl Into<String>) -> Error {
    Error {
        line,
        message: message.into(),
    }
}
