use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::ir::Span;

/// Why a source cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct ParseError {
    pub message: String,
    /// Within one line.
    pub span: Span,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The text at `span`, cut short if it is long.
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// What to do about a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub advice: String,
    /// To copy and run. It holds none of the user's text.
    pub command: Option<String>,
}

/// How many bytes of a long line are shown on each side of a fault, and of the fault itself.
const EXCERPT: usize = 100;

impl ParseError {
    pub fn new(source: &str, span: Span, message: impl Into<String>) -> Self {
        let start = span.start as usize;
        let line = source[..start].matches('\n').count() + 1;
        let column = source[line_start(source, start)..start].chars().count() + 1;
        let text = first_line(&source[start..span.end as usize]);
        Self {
            message: message.into(),
            span: Span { start: span.start, end: span.start + text.len() as u32 },
            line: line as u32,
            column: column as u32,
            text: excerpt(text),
            remedy: None,
        }
    }

    pub(super) fn with_advice(self, advice: impl Into<String>) -> Self {
        Self { remedy: Some(Remedy { advice: advice.into(), command: None }), ..self }
    }

    pub(super) fn with_command(self, advice: &str, command: impl Into<String>) -> Self {
        Self { remedy: Some(Remedy { advice: advice.into(), command: Some(command.into()) }), ..self }
    }

    /// The error as a compiler prints it, with its line of `source`. Without a source, that line is left out.
    pub fn render(&self, source: &str, path: &str) -> String {
        let title = format!("{path}:{self}");
        let mut group = annotate_snippets::Group::with_title(Level::ERROR.primary_title(&title));
        let (start, end) = (self.span.start as usize, self.span.end as usize);
        if !self.text.is_empty() && source.get(start..end).is_some() {
            let from = line_start(source, start).max(source.floor_char_boundary(start.saturating_sub(EXCERPT)));
            let shown = first_line(&source[from..source.floor_char_boundary(start + 2 * EXCERPT)]);
            let fault = AnnotationKind::Primary.span((start - from).min(shown.len())..(end - from).min(shown.len()));
            group = group.element(Snippet::source(shown).line_start(self.line as usize).annotation(fault));
        }
        if let Some(Remedy { advice, command }) = &self.remedy {
            let help = command.as_ref().map_or(advice.clone(), |command| format!("{advice}\n{command}"));
            group = group.element(Level::HELP.message(help));
        }
        Renderer::plain().render(&[group])
    }
}

/// The start of `text`, fit to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown = first_line(&text[..text.floor_char_boundary(EXCERPT)]);
    let visible = shown.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    if shown.len() < text.len() { visible + "…" } else { visible }
}

fn first_line(text: &str) -> &str {
    &text[..text.find(['\r', '\n']).unwrap_or(text.len())]
}

fn line_start(source: &str, offset: usize) -> usize {
    let byte_order_mark = source.len() - source.trim_start_matches('\u{feff}').len();
    source[..offset].rfind(['\r', '\n']).map_or(byte_order_mark.min(offset), |newline| newline + 1)
}
