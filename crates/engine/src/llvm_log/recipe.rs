//! Cuts the line of a recipe into tokens. Nothing here knows a particular recipe, so new ones are read too.

use crate::data::{Line, Token, TokenKind};

/// The names that hold spaces.
const PHRASES: &[&str] = &[
    "EXPAND SCEV",
    "active lane mask",
    "first-order splice",
    "VF * Part +",
    "TC > VF ? TC - VF : 0",
];

pub fn tokens(text: &str) -> Vec<Token> {
    let mut cutter = Cutter {
        tokens: Vec::new(),
        rest: text,
        has_value: false,
        has_operation: false,
    };
    if let Some(instruction) = text.strip_prefix("IR ") {
        cutter.wrapped_instruction(instruction);
    }
    while !cutter.rest.is_empty() {
        let (kind, length) = cutter.next_piece();
        cutter.take(kind, length);
    }
    cutter.tokens
}

/// The word for what a recipe does, such as `load` or `BLEND`.
pub fn operation(line: &Line) -> &str {
    let of_kind = |kind| line.tokens.iter().filter(move |token| token.kind == kind);
    let token = of_kind(TokenKind::Opcode)
        .next()
        .or(of_kind(TokenKind::Recipe).next_back());
    token.map_or("recipe", |token| &token.text)
}

/// The name of the value, block or region on this line. What has no result goes by its operation.
pub fn name(line: &Line) -> &str {
    let label = || {
        line.tokens
            .iter()
            .find(|token| token.kind == TokenKind::Label && token.id == line.id)
    };
    definition(line)
        .or_else(label)
        .map_or(operation(line), |token| &token.text)
}

pub fn definition(line: &Line) -> Option<&Token> {
    line.tokens
        .iter()
        .find(|token| token.kind == TokenKind::Def)
}

/// Constants too.
pub fn operands(line: &Line) -> impl Iterator<Item = &Token> {
    line.tokens
        .iter()
        .filter(|token| matches!(token.kind, TokenKind::Use | TokenKind::Constant))
}

struct Cutter<'a> {
    tokens: Vec<Token>,
    rest: &'a str,
    has_value: bool,
    has_operation: bool,
}

impl Cutter<'_> {
    fn take(&mut self, kind: TokenKind, length: usize) {
        let text;
        (text, self.rest) = self.rest.split_at(length);
        self.has_value |= matches!(kind, TokenKind::Def | TokenKind::Use | TokenKind::Constant);
        self.has_operation |=
            matches!(kind, TokenKind::Opcode) || (kind == TokenKind::Recipe && self.has_value);
        match self.tokens.last_mut() {
            Some(last) if kind == TokenKind::Text && last.kind == kind => last.text += text,
            _ if text.is_empty() => {}
            _ => self.tokens.push(Token::new(kind, text, None)),
        }
    }

    /// `IR %x = phi ...` is scalar IR, but for the operands that the plan adds at its end.
    fn wrapped_instruction(&mut self, instruction: &str) {
        self.take(TokenKind::Recipe, "IR".len());
        self.take(
            TokenKind::Text,
            self.rest.len() - instruction.trim_start().len(),
        );
        if let Some(end) = self.rest.find(" = ").filter(|_| self.rest.starts_with('%')) {
            self.take(TokenKind::Def, end);
            self.take(TokenKind::Text, " = ".len());
        }
        self.take(TokenKind::Opcode, word_length(self.rest));
        self.take(
            TokenKind::Text,
            self.rest.find("(extra operand").unwrap_or(self.rest.len()),
        );
        self.has_value = true;
        self.has_operation = true;
    }

    fn next_piece(&self) -> (TokenKind, usize) {
        let rest = self.rest;
        if rest.starts_with(", !dbg ") || rest.starts_with(" (!") {
            return (TokenKind::Comment, rest.len());
        }
        if rest.starts_with("ir<") || rest.starts_with("vp<") {
            return self.value();
        }
        if let Some(length) = self.incoming_block() {
            return (TokenKind::Label, length);
        }
        match PHRASES
            .iter()
            .find(|phrase| rest.starts_with(**phrase))
            .map_or(word_length(rest), |phrase| phrase.len())
        {
            0 => (
                TokenKind::Text,
                rest.chars().next().map_or(0, char::len_utf8),
            ),
            length => (self.kind_of_word(&rest[..length]), length),
        }
    }

    fn value(&self) -> (TokenKind, usize) {
        let Some(length) = value_length(self.rest) else {
            return (TokenKind::Text, self.rest.len());
        };
        let kind = if !self.has_value && self.rest[length..].starts_with(" = ") {
            TokenKind::Def
        } else if self.rest.starts_with("vp<") || self.rest.starts_with("ir<%") {
            TokenKind::Use
        } else {
            TokenKind::Constant
        };
        (kind, length)
    }

    /// The block in `[ vp<%1>, vector.ph ]` or in `vp<%1> from vector.ph`.
    fn incoming_block(&self) -> Option<usize> {
        let [.., before, value, between] = &self.tokens[..] else {
            return None;
        };
        let length = match between.text.as_str() {
            _ if !matches!(value.kind, TokenKind::Use | TokenKind::Constant) => return None,
            ", " if before.text.ends_with("[ ") => self.rest.find(" ]"),
            " from " => self.rest.find([',', ')']),
            _ => return None,
        };
        Some(length.unwrap_or(self.rest.len())).filter(|&length| length > 0)
    }

    fn kind_of_word(&self, word: &str) -> TokenKind {
        let follows = |end: &str| {
            self.tokens
                .last()
                .is_some_and(|last| last.text.ends_with(end))
        };
        let follows_kind =
            matches!(&self.tokens[..], [kind, _] if kind.kind == TokenKind::Recipe) && follows(" ");
        let is_head = self.tokens.is_empty() || (!self.has_operation && follows(" = "));
        if is_head
            && word
                .bytes()
                .all(|byte| byte.is_ascii_uppercase() || b"- ".contains(&byte))
        {
            TokenKind::Recipe
        } else if is_head
            || (follows_kind && is_effect(word))
            || (!self.has_operation && word.contains("reduce."))
        {
            TokenKind::Opcode
        } else {
            TokenKind::Text
        }
    }
}

/// Whether this word, right after the kind of a recipe without a result, is its operation.
fn is_effect(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase()) && !matches!(word, "with" | "buckets")
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '.' | '_'))
        .unwrap_or(text.len())
}

/// Up to the bracket that matches the first, and the `.1` with which LLVM tells equal names apart.
pub fn value_length(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut is_quoted = false;
    let end = 1 + text.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        match byte {
            b'<' if !is_quoted => depth += 1,
            b'>' if !is_quoted => depth = depth.saturating_sub(1),
            _ => return false,
        }
        depth == 0
    })?;
    let digits = text[end..].strip_prefix('.').map_or(0, |version| {
        version.bytes().take_while(u8::is_ascii_digit).count()
    });
    Some(end + digits + usize::from(digits > 0))
}
