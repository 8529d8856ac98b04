//! Reads a page: its fields, its prose, and the sections under `###`.

use std::iter::Peekable;
use std::ops::Range;

use vplan_engine::data::{Code, Language};

use crate::draft::Draft;
use crate::parse::{Format, Line, fault, heading, name_and_value, plain_title};
use crate::prose::{self, Block, FENCE};
use crate::task::{self, Parts};
use crate::{Error, Name, Page};

/// What stands under a heading such as `### Hint`.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Prose,
    Answer,
    Hint,
    Loop,
    Starter,
    Solution,
}

const SECTIONS: [(&str, Kind); 5] = [
    ("answer", Kind::Answer),
    ("hint", Kind::Hint),
    ("loop", Kind::Loop),
    ("starter", Kind::Starter),
    ("solution", Kind::Solution),
];

struct Section<'a> {
    kind: Kind,
    /// The line of its heading.
    start: usize,
    lines: Vec<&'a str>,
}

pub(crate) fn read<'a>(
    (start, title): Line,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    mut draft: Draft,
    format: Format,
) -> Result<Page, Error> {
    let mut parts = Parts::default();
    let predict = fields(lines, &mut draft, &mut parts, format)?;
    let has_task =
        !parts.fields.is_empty() || ((format.is_graded || format.asks) && predict.is_some());
    let sections = sections(lines, format, has_task)?;
    let mut page = Page {
        title: plain_title(heading(title).unwrap_or_default()),
        scene: draft.scene,
        prose: Vec::new(),
        predict,
        task: None,
        answer: Vec::new(),
        line: start,
        field_lines: draft.lines,
        secret_lines: Vec::new(),
    };
    for section in sections {
        place(section, &mut page, &mut parts, format)?;
    }
    if let Some(fault) = draft.fault {
        return Err(fault);
    }
    for &(line, name, _) in &parts.fields {
        page.field_lines.insert(name.to_owned(), line);
        page.secret_lines
            .extend((name == "expect").then_some(line..line + 1));
    }
    if has_task {
        let task = parts.into_task(start, page.predict.is_some(), format.is_graded);
        page.task = Some(task.map_err(|(line, message)| fault(line, message))?);
    }
    Ok(page)
}

/// Gives what `predict` names.
fn fields<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    draft: &mut Draft,
    parts: &mut Parts<'a>,
    format: Format,
) -> Result<Option<Name>, Error> {
    let mut predict = None;
    let is_of_fields = |(_, line): &Line| line.trim().is_empty() || name_and_value(line).is_some();
    while let Some((number, line)) = lines.next_if(is_of_fields) {
        let Some((name, value)) = name_and_value(line) else {
            continue;
        };
        match task::FIELDS.into_iter().find(|field| *field == name) {
            Some(name) if !value.is_empty() => {
                format.require_second(number, name)?;
                parts.fields.push((number, name, value));
            }
            _ if name == "predict" && !value.is_empty() => {
                predict = Some(Name::parse(value));
                draft.lines.insert(name, number);
            }
            _ => draft.set(
                number,
                &name,
                value,
                "predict, ask, points, choice, expect, goal",
            )?,
        }
    }
    Ok(predict)
}

fn sections<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    format: Format,
    has_task: bool,
) -> Result<Vec<Section<'a>>, Error> {
    let mut sections = Vec::new();
    let mut current = Section {
        kind: Kind::Prose,
        start: 0,
        lines: Vec::new(),
    };
    let mut open_fence = None;
    while let Some((number, line)) =
        lines.next_if(|(_, line)| open_fence.is_some() || heading(line).is_none())
    {
        if format.is_rich && line.trim().starts_with(FENCE) {
            open_fence = open_fence.xor(Some(number));
        }
        let name = line
            .trim()
            .strip_prefix("###")
            .filter(|_| open_fence.is_none())
            .map(str::trim);
        let known = SECTIONS
            .iter()
            .find(|(known, _)| name.is_some_and(|it| it.eq_ignore_ascii_case(known)));
        match known {
            Some(&(_, kind))
                if has_task || kind == Kind::Answer || (format.asks && kind == Kind::Loop) =>
            {
                let next = Section {
                    kind,
                    start: number,
                    lines: Vec::new(),
                };
                sections.push(std::mem::replace(&mut current, next));
            }
            // Were a misspelt `### Solution` taken for prose, the students would read it.
            _ if has_task && name.is_some() => {
                return Err(fault(
                    number,
                    "the sections are Loop, Starter, Hint, Solution and Answer",
                ));
            }
            _ => current.lines.push(line),
        }
    }
    if let Some(line) = open_fence {
        return Err(fault(line, "this code is not closed by a line ```"));
    }
    sections.push(current);
    Ok(sections)
}

fn place(
    section: Section,
    page: &mut Page,
    parts: &mut Parts,
    format: Format,
) -> Result<(), Error> {
    let Section { kind, start, lines } = section;
    let whole: Range<usize> = start..start + 1 + lines.len();
    let prose = prose::read(&lines, format.is_rich);
    let code = || match &prose[..] {
        [Block::Code(code)] => Ok(code.clone()),
        _ => Err(fault(
            start,
            "this section takes one block of code, from a line ```c to a line ```",
        )),
    };
    match kind {
        Kind::Prose => page.prose = prose,
        Kind::Answer if page.predict.is_none() && parts.fields.is_empty() => {
            return Err(fault(
                start,
                "only a page with a `predict:` field has an answer, or one with `ask:`",
            ));
        }
        Kind::Answer => page.answer.extend(prose),
        Kind::Hint => parts.hints.push(prose),
        Kind::Loop => page.scene.code = Some(Code::new(Language::C, code()?).into()),
        Kind::Starter => parts.starter = Some(code()?),
        Kind::Solution => parts.solution = Some(code()?),
    }
    if matches!(kind, Kind::Answer | Kind::Solution) {
        page.secret_lines.push(whole);
    }
    Ok(())
}
