//! Says what has happened to IR on its way here, when that is why it cannot be read.

use itertools::Itertools;

use super::ParseError;
use super::lexer::{Lexer, Token};
use crate::ir::Span;

/// For a fault at the very start of a source in which no line starts with `define`.
pub fn at_start(source: &str, place: Span) -> Option<ParseError> {
    let is_margin = |c: char| c.is_ascii_digit() || c.is_whitespace() || ":.|>+-".contains(c);
    let has_margin = |line: &str| !is_header(line) && is_header(line.trim_start_matches(is_margin));
    let is_instruction = |line: &str| {
        line.trim_start().starts_with("br label %")
            || (line.trim_start().starts_with('%') && line.contains(" = phi "))
    };
    let (message, advice) = if source.lines().any(has_margin) {
        (
            "the lines of this IR start with a number, or with the mark of a quotation or a diff",
            "Take those away.",
        )
    } else if source.lines().any(is_instruction) {
        (
            "these are instructions without their function",
            "Copy all of it, from `define` to the closing `}`.",
        )
    } else {
        return None;
    };
    Some(ParseError::new(source, place, message).with_advice(advice))
}

pub fn anywhere(source: &str, place: Span) -> Option<ParseError> {
    let (before, rest) = source.split_at(place.start as usize);
    let has_symbol = before
        .rsplit('\n')
        .take(1)
        .chain(rest.lines().take(1))
        .any(|part| part.contains(['@', '$']));
    let (message, advice) = if rest.starts_with("```") {
        (
            "this is the fence of a Markdown code block",
            "Keep only what is between the fences.",
        )
    } else if has_symbol
        && source
            .lines()
            .filter(|line| is_header(line))
            .any(is_demangled)
    {
        (
            "the names in this IR have been demangled",
            "In Compiler Explorer, turn off the demangling of symbols.",
        )
    } else {
        return None;
    };
    Some(ParseError::new(source, place, message).with_advice(advice))
}

fn is_header(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("define" | "declare")) && line.contains('@')
}

/// `@scale(int*, int)(ptr %a, i32 %n)` has two lists of parameters.
fn is_demangled(header: &str) -> bool {
    let tokens = Lexer::new(header)
        .filter(|lexeme| lexeme.text != "const")
        .map(|lexeme| lexeme.token);
    tokens
        .tuple_windows()
        .any(|pair: (_, _)| pair == (Token::CloseParen, Token::OpenParen))
}
