//! Places in the text of the IR.

use crate::data::{Position, Range};
use crate::ir::Span;

/// Turns byte offsets into lines and columns.
pub struct LineIndex<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(source: &'a str) -> Self {
        let first = source.len() - source.trim_start_matches('\u{feff}').len();
        let later = memchr::memchr_iter(b'\n', source.as_bytes()).map(|offset| offset + 1);
        Self {
            source,
            starts: std::iter::once(first).chain(later).collect(),
        }
    }

    pub fn range(&self, span: Span) -> Range {
        Range {
            start: self.position(span.start),
            end: self.position(span.end),
        }
    }

    /// `None` for what the engine added.
    pub fn place(&self, span: Span) -> Option<Range> {
        (!span.is_empty()).then(|| self.range(span))
    }

    /// Without its comment.
    pub fn first_line(&self, span: Span) -> Option<Range> {
        let text = self
            .source
            .get(span.start as usize..span.end as usize)?
            .split(['\r', '\n', ';'])
            .next()?
            .trim_end();
        self.place(Span {
            end: span.start + text.len() as u32,
            ..span
        })
    }

    fn position(&self, offset: u32) -> Position {
        let line = self
            .starts
            .partition_point(|&start| start <= offset as usize)
            .max(1);
        let before = self
            .source
            .get(self.starts[line - 1]..offset as usize)
            .unwrap_or_default();
        Position {
            line: line as u32,
            column: before.chars().count() as u32 + 1,
        }
    }
}
