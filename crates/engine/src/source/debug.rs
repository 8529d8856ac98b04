//! Reads debug information, which the IR keeps as text.

use crate::ir::{BlockId, Function, InstId, Metadata, MetadataNode, Module};

/// Metadata may have cycles, so a chain of it is followed only this far.
const MAX_DEPTH: usize = 64;

/// `!DILocation(line: 4, column: 9, scope: !12)`, or one of its kin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node<'a> {
    kind: &'a str,
    fields: &'a str,
}

impl<'a> Node<'a> {
    /// `reference` is written as `!12`.
    pub fn at(module: &'a Module, reference: &str) -> Option<Self> {
        let number = reference.trim().strip_prefix('!')?.parse().ok()?;
        Self::read(module.metadata.get(&number)?)
    }

    fn of(module: &'a Module, metadata: &'a Metadata) -> Option<Self> {
        match metadata {
            Metadata::Numbered(number) => Self::read(module.metadata.get(number)?),
            Metadata::Inline(node) => Self::read(node),
            _ => None,
        }
    }

    fn read(node: &'a MetadataNode) -> Option<Self> {
        let MetadataNode::Specialized(text) = node else {
            return None;
        };
        let (head, fields) = text.split_once('(')?;
        Some(Self {
            kind: head.rsplit('!').next()?,
            fields: fields.trim_end().strip_suffix(')')?,
        })
    }

    /// Without its quotes.
    pub fn field(self, name: &str) -> Option<&'a str> {
        let mut is_quoted = false;
        let mut fields = self.fields.split(|character| {
            is_quoted ^= character == '"';
            character == ',' && !is_quoted
        });
        let value = fields.find_map(|it| it.trim_start().strip_prefix(name)?.strip_prefix(':'))?;
        Some(value.trim().trim_matches('"'))
    }

    /// Line 0 and column 0 mark code that has none.
    pub fn number(self, name: &str) -> Option<u32> {
        self.field(name)?.parse().ok().filter(|&number| number > 0)
    }

    pub fn link(self, module: &'a Module, name: &str) -> Option<Self> {
        Self::at(module, self.field(name)?)
    }

    /// Itself, and what the field `name` leads to, again and again.
    pub fn chain(self, module: &'a Module, name: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |node| node.link(module, name)).take(MAX_DEPTH)
    }
}

/// A location, and then those of the calls that it was inlined at.
pub(super) fn locations<'a>(
    module: &'a Module,
    location: &'a Metadata,
) -> impl Iterator<Item = Node<'a>> {
    Node::of(module, location)
        .filter(|node| node.kind == "DILocation")
        .into_iter()
        .flat_map(move |node| node.chain(module, "inlinedAt"))
}

pub(super) fn subprogram<'a>(module: &'a Module, function: &Function) -> Option<Node<'a>> {
    let (_, rest) = function.trailer.split_once("!dbg ")?;
    Node::at(module, rest.split_whitespace().next()?)
}

/// The function's file, if that is the one that was compiled and not one that it includes.
pub(super) fn main_file_of<'a>(module: &'a Module, function: &Function) -> Option<Node<'a>> {
    let subprogram = subprogram(module, function)?;
    let own = subprogram.link(module, "file")?;
    let main = subprogram.link(module, "unit")?.link(module, "file")?;
    (base_name(own)? == base_name(main)?).then_some(own)
}

/// One file may be spelled with several paths, and rustc adds `/@/` and the name of a codegen unit.
fn base_name(file: Node<'_>) -> Option<&str> {
    let path = file.field("filename")?.split("/@/").next()?;
    path.rsplit(['/', '\\']).next()
}

pub(super) fn is_in_file(module: &Module, location: Node, file: Node) -> bool {
    let scope = location.link(module, "scope");
    scope.and_then(|scope| scope.link(module, "file")) == Some(file)
}

/// The line of an instruction in its own function's source: for inlined code, the line of the call.
pub fn c_line(module: &Module, function: &Function, inst: InstId) -> Option<u32> {
    location_line(module, function[inst].attachment("dbg")?)
}

/// Its column on that line, in bytes.
pub fn c_column(module: &Module, function: &Function, inst: InstId) -> Option<u32> {
    locations(module, function[inst].attachment("dbg")?)
        .last()?
        .number("column")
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
    locations(module, location).last()?.number("line")
}

/// IR writes a byte of a name that is not printable ASCII as `\C3`.
pub(super) fn unescape(name: &str) -> String {
    let mut pieces = name.trim_matches('"').split('\\');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let byte = piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.extend(byte);
        bytes.extend(&piece.as_bytes()[if byte.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The line on which the function's name stands.
pub fn function_line(module: &Module, function: &Function) -> Option<u32> {
    subprogram(module, function)?.number("line")
}
