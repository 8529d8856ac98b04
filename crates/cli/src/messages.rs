//! Diagnostics as a compiler prints them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use vplan_engine::{Diagnostic, Severity};

use crate::input::Input;

pub struct Messages<'a> {
    input: &'a Input,
    /// Those of the user's file, whether that is C or IR.
    lines: Vec<&'a str>,
}

/// A line, and the characters of it that are meant, counted from 0.
struct Place {
    line: usize,
    columns: std::ops::Range<usize>,
}

impl<'a> Messages<'a> {
    pub fn new(input: &'a Input) -> Self {
        let text = input
            .compiled
            .as_ref()
            .map_or(&input.request.source, |(_, compiled)| &compiled.text);
        Self {
            input,
            lines: text.trim_start_matches('\u{feff}').lines().collect(),
        }
    }

    /// `context` says which loop it is about.
    pub fn render(&self, diagnostic: &Diagnostic, context: Option<&str>) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Blocker => Level::WARNING.with_name("not vectorized"),
            _ => Level::NOTE.with_name("remark"),
        };
        let place = self.place(diagnostic);
        let position = place
            .as_ref()
            .map(|place| format!(":{}:{}", place.line + 1, place.columns.start + 1));
        let title = format!(
            "{}{}: {}",
            self.input.path,
            position.unwrap_or_default(),
            diagnostic.message
        );
        let mut group = Group::with_title(level.primary_title(title));
        if let Some(Place { line, columns }) = place
            && let Some(text) = self.lines.get(line)
        {
            let offset = |column| {
                text.char_indices()
                    .nth(column)
                    .map_or(text.len(), |(offset, _)| offset)
            };
            let mark = AnnotationKind::Primary
                .span(offset(columns.start)..offset(columns.end))
                .label(context);
            group = group.element(Snippet::source(*text).line_start(line + 1).annotation(mark));
        }
        let consequences = diagnostic.consequences.iter();
        group = group.elements(consequences.map(|text| Level::NOTE.with_name("so").message(text)));
        let advice = diagnostic.remedy.iter().chain(&diagnostic.command);
        Renderer::plain().render(&[group.elements(advice.map(|text| Level::HELP.message(text)))])
    }

    fn place(&self, diagnostic: &Diagnostic) -> Option<Place> {
        if self.input.compiled.is_some() {
            let line = diagnostic.c_line? as usize - 1;
            let indent = self
                .lines
                .get(line)?
                .chars()
                .take_while(|character| character.is_whitespace())
                .count();
            return Some(Place {
                line,
                columns: indent..usize::MAX,
            });
        }
        let range = diagnostic.range?;
        let end = if range.end.line == range.start.line {
            range.end.column as usize - 1
        } else {
            usize::MAX
        };
        Some(Place {
            line: range.start.line as usize - 1,
            columns: range.start.column as usize - 1..end,
        })
    }
}
