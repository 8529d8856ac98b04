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

/// How many bytes of the text at a fault are shown.
const EXCERPT: usize = 100;

impl ParseError {
    pub fn new(source: &str, span: Span, message: impl Into<String>) -> Self {
        let start = span.start as usize;
        let line = source[..start].matches('\n').count() + 1;
        let column = source[line_start(source, start)..start].chars().count() + 1;
        let text = first_line(&source[start..span.end as usize]);
        Self {
            message: message.into(),
            span: Span {
                start: span.start,
                end: span.start + text.len() as u32,
            },
            line: line as u32,
            column: column as u32,
            text: excerpt(text),
            remedy: None,
        }
    }

    pub(super) fn with_advice(self, advice: impl Into<String>) -> Self {
        Self {
            remedy: Some(Remedy {
                advice: advice.into(),
                command: None,
            }),
            ..self
        }
    }

    pub(super) fn with_command(self, advice: &str, command: impl Into<String>) -> Self {
        Self {
            remedy: Some(Remedy {
                advice: advice.into(),
                command: Some(command.into()),
            }),
            ..self
        }
    }
}

/// The start of `text`, fit to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown = first_line(&text[..text.floor_char_boundary(EXCERPT)]);
    let visible = shown.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    if shown.len() < text.len() {
        visible + "…"
    } else {
        visible
    }
}

fn first_line(text: &str) -> &str {
    &text[..text.find(['\r', '\n']).unwrap_or(text.len())]
}

fn line_start(source: &str, offset: usize) -> usize {
    let byte_order_mark = source.len() - source.trim_start_matches('\u{feff}').len();
    source[..offset]
        .rfind(['\r', '\n'])
        .map_or(byte_order_mark.min(offset), |newline| newline + 1)
}
