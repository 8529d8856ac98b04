//! Places in the source, and in the C that it was compiled from.

use crate::data::{Position, Range};
use crate::ir::{BlockId, Function, InstId, Metadata, MetadataNode, Module, Span};

/// Turns byte offsets into lines and columns.
pub struct LineIndex<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(source: &'a str) -> Self {
        let first = source.len() - source.trim_start_matches('\u{feff}').len();
        let later = source.match_indices('\n').map(|(offset, _)| offset + 1);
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

/// The line of an instruction in its own function's source: for inlined code, the line of the call.
pub fn c_line(module: &Module, function: &Function, inst: InstId) -> Option<u32> {
    location_line(module, function[inst].attachment("dbg")?)
}

pub fn block_c_line(module: &Module, function: &Function, block: BlockId) -> Option<u32> {
    function[block]
        .insts
        .iter()
        .find_map(|&inst| c_line(module, function, inst))
}

/// The line of the `for` or `while`, which clang puts into the loop's metadata.
pub fn loop_c_line(
    module: &Module,
    function: &Function,
    header: BlockId,
    blocks: &[BlockId],
) -> Option<u32> {
    let latches = blocks
        .iter()
        .filter(|&&block| function.successors(block).contains(&header));
    let nodes =
        latches.filter_map(|&latch| function[function.terminator(latch)].attachment("llvm.loop"));
    let start = nodes
        .flat_map(|node| module.tuple(node))
        .find_map(|operand| location_line(module, operand));
    start.or_else(|| block_c_line(module, function, header))
}

fn location_line(module: &Module, location: &Metadata) -> Option<u32> {
    const MAX_INLINING_DEPTH: usize = 64;
    let numbered = |number| module.metadata.get(&number);
    let first = match location {
        Metadata::Numbered(number) => numbered(*number),
        Metadata::Inline(node) => Some(&**node),
        _ => None,
    };
    let callers = std::iter::successors(first, |node| {
        numbered(location_field(node, "inlinedAt: !")?)
    });
    // Line 0 marks code that belongs to no line.
    location_field(callers.take(MAX_INLINING_DEPTH).last()?, "line: ").filter(|&line| line > 0)
}

fn location_field(node: &MetadataNode, prefix: &str) -> Option<u32> {
    let MetadataNode::Specialized(text) = node else {
        return None;
    };
    let (_, fields) = text.split_once("DILocation(")?;
    fields
        .split([',', ')'])
        .find_map(|field| field.trim().strip_prefix(prefix))?
        .parse()
        .ok()
}
