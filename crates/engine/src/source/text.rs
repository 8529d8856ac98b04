//! The source text, by tokens.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::extent::Extent;
use super::tokens::{Class, Token, tokenize};
use crate::data::{Code, Language, Position, Range};

/// What a module was compiled from. It is made once, and serves all the module's functions.
pub struct SourceText {
    text: String,
    pub language: Language,
    tokens: Vec<Token>,
    line_starts: Vec<usize>,
    /// The tokens of each word.
    mentions: FxHashMap<String, Vec<usize>>,
    /// It has a `#line`, so the lines of debug information are not its own.
    is_renumbered: bool,
}

impl SourceText {
    pub fn new(code: &Code) -> Self {
        let text = &code.text;
        let tokens = tokenize(text);
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        let mut is_renumbered = false;
        for (position, token) in tokens.iter().enumerate() {
            let spelling = &text[token.bytes.clone()];
            match token.class {
                Class::Word => mentions
                    .entry(spelling.to_owned())
                    .or_default()
                    .push(position),
                Class::Directive => is_renumbered |= sets_line(spelling),
                _ => {}
            }
        }
        // Clang also ends a line at a carriage return on its own.
        let ends_line = |&(offset, ending): &(usize, &str)| {
            ending == "\n"
                || (code.language != Language::Rust && !text[offset..].starts_with("\r\n"))
        };
        let endings = text.match_indices(['\n', '\r']).filter(ends_line);
        Self {
            line_starts: std::iter::once(0)
                .chain(endings.map(|(offset, _)| offset + 1))
                .collect(),
            text: text.clone(),
            language: code.language,
            tokens,
            mentions,
            is_renumbered,
        }
    }

    /// The token that starts at a debug location. Clang counts bytes, a byte order mark too, and rustc characters.
    pub(super) fn token_at(&self, line: u32, column: u32) -> Option<usize> {
        if self.is_renumbered {
            return None;
        }
        let start = *self.line_starts.get(line as usize - 1)?;
        let before = column as usize - 1;
        let offset = match self.language {
            Language::Rust => {
                let rest = self.text[start..].trim_start_matches('\u{feff}');
                self.text.len() - rest.len() + rest.char_indices().nth(before)?.0
            }
            Language::C | Language::Cpp => start + before,
        };
        let next_line = self.line_starts.get(line as usize);
        if next_line.is_some_and(|&next| offset >= next) {
            return None;
        }
        self.tokens
            .binary_search_by_key(&offset, |token| token.bytes.start)
            .ok()
    }

    /// The first token that is on this line or a later one.
    pub(super) fn first_token_from(&self, line: u32) -> usize {
        let start = self.line_starts.get(line as usize - 1).unwrap_or(&0);
        self.tokens
            .partition_point(|token| token.bytes.start < *start)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Empty where there is no such token, so that a pattern can look past both ends of the text.
    pub fn spelling(&self, token: usize) -> &str {
        self.tokens
            .get(token)
            .map_or("", |token| &self.text[token.bytes.clone()])
    }

    /// The spelling of the token before this one.
    pub fn before(&self, token: usize) -> &str {
        self.spelling(token.wrapping_sub(1))
    }

    pub fn class(&self, token: usize) -> Option<Class> {
        Some(self.tokens.get(token)?.class)
    }

    pub fn partner(&self, token: usize) -> Option<usize> {
        self.tokens.get(token)?.partner
    }

    pub fn mentions(&self, word: &str) -> &[usize] {
        self.mentions.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn range(&self, extent: Extent) -> Range {
        let bytes = self.bytes(extent);
        Range {
            start: self.position(bytes.start),
            end: self.position(bytes.end),
        }
    }

    /// On one line, and without comments.
    pub fn quote(&self, extent: Extent) -> String {
        let spaced = |token: usize| {
            let is_apart = token > extent.first
                && self.tokens[token - 1].bytes.end < self.tokens[token].bytes.start;
            [if is_apart { " " } else { "" }, self.spelling(token)]
        };
        extent.tokens().flat_map(spaced).join("")
    }

    pub fn bytes(&self, extent: Extent) -> std::ops::Range<usize> {
        self.tokens[extent.first].bytes.start..self.tokens[extent.last].bytes.end
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        Position {
            line: line as u32,
            column: before.trim_start_matches('\u{feff}').chars().count() as u32 + 1,
        }
    }
}

fn sets_line(directive: &str) -> bool {
    let rest = directive[1..].trim_start();
    rest.starts_with("line") || rest.starts_with(|first: char| first.is_ascii_digit())
}
