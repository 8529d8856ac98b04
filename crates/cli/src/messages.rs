//! Diagnostics as a compiler prints them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use vplan_engine::data::Range;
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

/// The lines from the first place to the last, and the bytes of each place in them.
struct Excerpt {
    first_line: usize,
    text: String,
    spans: Vec<std::ops::Range<usize>>,
}

impl From<Range> for Place {
    fn from(Range { start, end, .. }: Range) -> Self {
        let end = if end.line == start.line {
            end.column as usize - 1
        } else {
            usize::MAX
        };
        Self {
            line: start.line as usize - 1,
            columns: start.column as usize - 1..end,
        }
    }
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
        let mut group = self.group(
            level,
            &diagnostic.message,
            &self.places(diagnostic),
            context,
        );
        let consequences = diagnostic.consequences.iter();
        group = group.elements(consequences.map(|text| Level::NOTE.with_name("so").message(text)));
        let advice = diagnostic.remedy.iter().chain(&diagnostic.command);
        Renderer::plain().render(&[group.elements(advice.map(|text| Level::HELP.message(text)))])
    }

    /// What goes wrong in a function that was written by hand. Each note has a name.
    pub fn render_difference(
        &self,
        message: &str,
        range: Option<Range>,
        line: Option<u32>,
        notes: &[(&str, String)],
    ) -> String {
        let place = range.map(Place::from).or_else(|| self.whole_line(line?));
        let places = Vec::from_iter(place);
        let mut group = self.group(
            Level::ERROR.with_name("check failed"),
            message,
            &places,
            None,
        );
        for (name, text) in notes {
            group = group.element(Level::NOTE.with_name(*name).message(text));
        }
        Renderer::plain().render(&[group])
    }

    /// A title, and the lines that it is about.
    fn group<'g>(
        &self,
        level: Level<'g>,
        message: &str,
        places: &[Place],
        context: Option<&'g str>,
    ) -> Group<'g> {
        let position = places
            .first()
            .map(|place| format!(":{}:{}", place.line + 1, place.columns.start + 1));
        let title = format!(
            "{}{}: {message}",
            self.input.path,
            position.unwrap_or_default()
        );
        let group = Group::with_title(level.primary_title(title));
        let Some(Excerpt {
            first_line,
            text,
            spans,
        }) = self.excerpt(places)
        else {
            return group;
        };
        let marks = spans
            .into_iter()
            .enumerate()
            .map(|(rank, span)| match rank {
                0 => AnnotationKind::Primary.span(span).label(context),
                _ => AnnotationKind::Context.span(span),
            });
        let snippet = Snippet::source(text).line_start(first_line + 1);
        group.element(snippet.annotations(marks))
    }

    fn excerpt(&self, places: &[Place]) -> Option<Excerpt> {
        let (first_line, last_line) = places.iter().map(|it| it.line).minmax().into_option()?;
        let lines = self.lines.get(first_line..=last_line)?;
        let span = |place: &Place| {
            let above = &lines[..place.line - first_line];
            let start: usize = above.iter().map(|line| line.len() + 1).sum();
            let line = self.lines[place.line];
            let offset = |column| {
                line.char_indices()
                    .nth(column)
                    .map_or(line.len(), |it| it.0)
            };
            start + offset(place.columns.start)..start + offset(place.columns.end)
        };
        Some(Excerpt {
            first_line,
            text: lines.join("\n"),
            spans: places.iter().map(span).collect(),
        })
    }

    /// The most telling first.
    fn places(&self, diagnostic: &Diagnostic) -> Vec<Place> {
        match diagnostic.code_ranges.as_slice() {
            _ if self.input.compiled.is_none() => Vec::from_iter(diagnostic.range.map(Place::from)),
            [] => Vec::from_iter(diagnostic.c_line.and_then(|line| self.whole_line(line))),
            ranges => ranges.iter().copied().map(Place::from).collect(),
        }
    }

    fn whole_line(&self, number: u32) -> Option<Place> {
        let line = number as usize - 1;
        let indent = self
            .lines
            .get(line)?
            .chars()
            .take_while(|it| it.is_whitespace());
        Some(Place {
            line,
            columns: indent.count()..usize::MAX,
        })
    }
}
