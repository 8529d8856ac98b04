//! Prose is text with `code` and *emphasis*, and from the second format on with lists, links and blocks of code.
//! Nothing else in it is markup.

pub(crate) const FENCE: &str = "```";

pub type Prose = Vec<Block>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(Vec<Span>),
    List {
        is_numbered: bool,
        items: Vec<Vec<Span>>,
    },
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Code(String),
    Emphasis(String),
    /// The address starts with `https://` or `http://`.
    Link {
        text: String,
        address: String,
    },
}

impl Block {
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        let runs = match self {
            Self::Paragraph(spans) => std::slice::from_ref(spans),
            Self::List { items, .. } => items,
            Self::Code(_) => &[],
        };
        runs.iter().flatten()
    }
}

/// Blank lines separate paragraphs. `is_rich` is false in the first format.
pub(crate) fn read(mut lines: &[&str], is_rich: bool) -> Prose {
    let is_fence = |line: &&str| is_rich && line.trim().starts_with(FENCE);
    let mut blocks = Vec::new();
    while let Some((first, rest)) = lines.split_first() {
        if first.trim().is_empty() {
            lines = rest;
        } else if is_fence(first) {
            let length = rest.iter().position(is_fence).unwrap_or(rest.len());
            let code = rest[..length]
                .iter()
                .flat_map(|line| [line.trim_end(), "\n"]);
            blocks.push(Block::Code(code.collect()));
            lines = rest.get(length + 1..).unwrap_or_default();
        } else {
            let item = list_item(first).filter(|_| is_rich);
            let is_apart = |line: &&str| {
                let starts_item = is_rich && interrupts(line, item.is_some());
                line.trim().is_empty() || is_fence(line) || starts_item
            };
            let (more, after) = rest.split_at(rest.iter().position(is_apart).unwrap_or(rest.len()));
            let start = item.map_or(*first, |(_, text)| text);
            let words: Vec<_> = [start]
                .iter()
                .chain(more)
                .flat_map(|line| line.split_whitespace())
                .collect();
            add(
                &mut blocks,
                item.map(|(is_numbered, _)| is_numbered),
                spans(&words.join(" "), is_rich),
            );
            lines = after;
        }
    }
    blocks
}

/// `in_list` says whether the list is numbered, if the text is an item of one.
fn add(blocks: &mut Prose, in_list: Option<bool>, text: Vec<Span>) {
    match (in_list, blocks.last_mut()) {
        (None, _) => blocks.push(Block::Paragraph(text)),
        (Some(kind), Some(Block::List { is_numbered, items })) if kind == *is_numbered => {
            items.push(text)
        }
        (Some(is_numbered), _) => blocks.push(Block::List {
            is_numbered,
            items: vec![text],
        }),
    }
}

/// A sentence that ends with a number may be wrapped before it, so only the number 1 starts a list within a paragraph.
fn interrupts(line: &str, is_in_list: bool) -> bool {
    list_item(line)
        .is_some_and(|(is_numbered, _)| is_in_list || !is_numbered || line.trim().starts_with("1."))
}

/// Whether the item is numbered, and its text.
fn list_item(line: &str) -> Option<(bool, &str)> {
    let (mark, text) = line.trim().split_once(char::is_whitespace)?;
    let is_numbered = mark
        .strip_suffix('.')
        .is_some_and(|number| number.parse::<u8>().is_ok());
    (is_numbered || mark == "-").then_some((is_numbered, text))
}

pub(crate) fn spans(text: &str, is_rich: bool) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut end = 0;
    for (start, mark) in text.match_indices(['`', '*', '[']) {
        let found = match mark {
            _ if start < end => None,
            "[" => link(&text[start..]).filter(|_| is_rich),
            _ => enclosed(text, start),
        };
        if let Some((span, length)) = found {
            spans.push(Span::Text(text[end..start].to_owned()));
            spans.push(span);
            end = start + length;
        }
    }
    spans.push(Span::Text(text[end..].to_owned()));
    spans.retain(|span| !matches!(span, Span::Text(text) if text.is_empty()));
    spans
}

/// The code or the emphasis that starts here, and its length with its marks.
fn enclosed(text: &str, start: usize) -> Option<(Span, usize)> {
    let (before, from) = text.split_at(start);
    let mark = if from.starts_with("**") {
        "**"
    } else {
        &from[..1]
    };
    let rest = &from[mark.len()..];
    // The star of `a * b` or `2*n` opens nothing.
    if mark != "`" && (rest.starts_with(' ') || before.ends_with(char::is_alphanumeric)) {
        return None;
    }
    let (inside, _) = rest.split_once(mark)?;
    let make = if mark == "`" {
        Span::Code
    } else {
        Span::Emphasis
    };
    Some((make(inside.to_owned()), inside.len() + 2 * mark.len()))
}

/// `[text](address)`, and its length. A lesson may come from anyone, so no other kind of address is a link.
fn link(from: &str) -> Option<(Span, usize)> {
    let (text, rest) = from[1..].split_at(from[1..].find(['[', ']'])?);
    let rest = rest.strip_prefix("](")?;
    let (address, rest) = rest.split_at(rest.find([')', ' ', '['])?);
    let is_web = address.starts_with("https://") || address.starts_with("http://");
    let span = Span::Link {
        text: text.to_owned(),
        address: address.to_owned(),
    };
    (is_web && rest.starts_with(')')).then_some((span, text.len() + address.len() + 4))
}
