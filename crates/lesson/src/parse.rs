//! Reads a lesson: a line with the format's version, the lesson's fields and code, and then its pages.

use std::iter::Peekable;

use vplan_engine::data::{Code, Language};

use crate::draft::Draft;
use crate::{Lesson, Name, Page, field, prose};

const SIGNATURE: &str = "vplan-lesson";
const VERSION: u32 = 2;
const MAX_BYTES: usize = 1 << 20;
const MAX_PAGES: usize = 200;
const FENCE: &str = "```";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Error {
    /// From 1.
    pub line: usize,
    pub message: String,
}

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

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
        let start = version(
            lines
                .find(|(_, line)| !line.trim().is_empty())
                .unwrap_or((1, "")),
        )?;
        let (mut lesson, mut draft) = head(&mut lines)?;
        draft.scene.code = lesson.c.as_ref().map(|c| Code::new(Language::C, c).into());
        while let Some(heading) = lines.next() {
            if lesson.pages.len() == MAX_PAGES {
                return Err(fault(
                    heading.0,
                    format!("a lesson can have {MAX_PAGES} pages at most"),
                ));
            }
            lesson.pages.push(page(heading, &mut lines, draft.clone())?);
        }
        let lack = if lesson.title.is_empty() {
            "`title:`"
        } else if lesson.c.is_none() && lesson.ir.is_none() {
            "loop; put it between a line ```c and a line ```"
        } else if lesson.pages.is_empty() {
            "page; one starts with a line `## Its title`"
        } else {
            return Ok(lesson);
        };
        Err(fault(start, format!("the lesson has no {lack}")))
    }
}

fn version((number, line): Line) -> Result<usize, Error> {
    match line
        .trim()
        .strip_prefix(SIGNATURE)
        .and_then(|rest| rest.trim().parse::<u32>().ok())
    {
        Some(1..=VERSION) => Ok(number),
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
) -> Result<(Lesson, Draft), Error> {
    let mut lesson = Lesson {
        title: String::new(),
        summary: String::new(),
        c: None,
        ir: None,
        pages: Vec::new(),
    };
    let mut draft = Draft::default();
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
                "title" => value.clone_into(&mut lesson.title),
                "summary" => value.clone_into(&mut lesson.summary),
                _ => draft.set(number, &name, value, "title, summary")?,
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

fn page<'a>(
    (start, title): Line,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    mut draft: Draft,
) -> Result<Page, Error> {
    let mut predict = None;
    let mut prose = Vec::new();
    let mut answer = None::<Vec<_>>;
    while let Some((number, line)) = lines.next_if(|(_, line)| heading(line).is_none()) {
        if line
            .trim()
            .strip_prefix("###")
            .is_some_and(|rest| rest.trim().eq_ignore_ascii_case("answer"))
        {
            if predict.is_none() {
                return Err(fault(
                    number,
                    "only a page with a `predict:` field has an answer",
                ));
            }
            answer.get_or_insert_default();
        } else if let Some(answer) = &mut answer {
            answer.push(line);
        } else if let Some((name, value)) = name_and_value(line).filter(|_| prose.is_empty()) {
            match name.as_str() {
                "predict" if !value.is_empty() => {
                    predict = Some(Name::parse(value));
                    draft.lines.insert(name, number);
                }
                _ => draft.set(number, &name, value, "predict")?,
            }
        } else if !prose.is_empty() || !line.trim().is_empty() {
            prose.push(line);
        }
    }
    if let Some(fault) = draft.fault {
        return Err(fault);
    }
    Ok(Page {
        title: heading(title).unwrap_or_default().to_owned(),
        scene: draft.scene,
        prose: prose::paragraphs(&prose),
        predict,
        answer: prose::paragraphs(&answer.unwrap_or_default()),
        line: start,
        field_lines: draft.lines,
    })
}

fn heading(line: &str) -> Option<&str> {
    line.trim()
        .strip_prefix("##")
        .filter(|title| !title.starts_with('#'))
        .map(str::trim)
}

/// A word and a colon. With a capital, a word that names no field starts a sentence, as in "Note: ...".
fn name_and_value(line: &str) -> Option<(String, &str)> {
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

fn fault(line: usize, message: impl Into<String>) -> Error {
    Error {
        line,
        message: message.into(),
    }
}
