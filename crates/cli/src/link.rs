//! `vplan link`.

use std::cell::LazyCell;

use anyhow::Result;
use serde_json::json;
use vplan_engine::{ClangPreset, Exploration, Notation};
use vplan_permalink::{COURSE_PAGE, Compiled, CourseLink, CourseSource, Source, State};

use crate::arguments::Subject;
use crate::input::Input;
use crate::lesson::{LessonFile, compile_loop};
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

/// The link holds the whole lesson, but for the answers of one that is graded.
pub fn to_lesson(subject: &Subject, base: &str) -> Result<Status> {
    let LessonFile { text, lesson, .. } = LessonFile::read(&subject.file)?;
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    if lesson.is_course() {
        let folder = page
            .trim_end_matches("index.html")
            .trim_end_matches(COURSE_PAGE)
            .trim_end_matches('/');
        let link = CourseLink::new(CourseSource::Text(lesson.for_students(&text)));
        output::to_stdout(format!("{folder}/{COURSE_PAGE}#{}\n", link.encode()?))?;
        return Ok(Status::Done);
    }
    let mut state = State::new(match (lesson.c, lesson.ir) {
        (Some(c), None) => Source::C(compile_loop(&c, &subject.compiling)?),
        (Some(c), Some(ir)) => Source::C(Compiled::new(
            c,
            format!("{} -gline-tables-only", ClangPreset::AsWritten.flags()),
            ir,
        )),
        (None, ir) => Source::Llvm(ir.unwrap_or_default()),
    });
    state.set_page(&json!({ "lesson": { "of": { "text": text } } }));
    output::to_stdout(format!("{page}#{}\n", state.encode()?))?;
    Ok(Status::Done)
}
