//! Gives each name one spelling: `%"x"`, `%"\78"` and `%x` are the same value.

use std::borrow::Cow;

use super::lexer::{Lexeme, Token};

/// The name in a label or after a sigil, as LLVM prints it.
pub fn spelling<'s>(lexeme: Lexeme<'s>) -> Cow<'s, str> {
    let text = if lexeme.token == Token::Label {
        &lexeme.text[..lexeme.text.len() - 1]
    } else {
        &lexeme.text[1..]
    };
    // Without quotes, `$` is all that the lexer lets through and that needs them.
    if text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.bytes().any(|byte| byte == b'$')
    {
        return text.into();
    }
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let zeros = text[..text.len() - 1]
            .bytes()
            .take_while(|&digit| digit == b'0')
            .count();
        return text[zeros..].into();
    }
    if is_plain(text.as_bytes()) {
        return text.into();
    }
    let bytes = unescape(text.trim_matches('"').as_bytes());
    let quote = if is_plain(&bytes) { "" } else { "\"" };
    let mut spelled = String::from(quote);
    for byte in bytes {
        match byte {
            b'\\' => spelled.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => spelled.push(byte.into()),
            _ => spelled.push_str(&format!("\\{byte:02X}")),
        }
    }
    (spelled + quote).into()
}

fn is_plain(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_'))
}

/// The bytes of a string, in which `\\` and `\4A` are escapes.
pub fn unescape(mut text: &[u8]) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, rest) = match text {
            [] => return bytes,
            [b'\\', b'\\', rest @ ..] => (b'\\', rest),
            [b'\\', high, low, rest @ ..]
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (digit(high) << 4 | digit(low), rest)
            }
            [byte, rest @ ..] => (*byte, rest),
        };
        bytes.push(byte);
        text = rest;
    }
}
