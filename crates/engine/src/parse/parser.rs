//! The parser's state, and the steps over tokens that every part of the grammar uses.

use std::rc::Rc;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::error::excerpt;
use super::lexer::{Lexeme, Lexer, Token, tidy};
use super::locals::Locals;
use super::missing::References;
use super::{ParseError, Result};
use crate::ir::{Module, Span, Value};
use crate::limits;

pub struct Parser<'s> {
    pub source: &'s str,
    lexer: Lexer<'s>,
    pub current: Lexeme<'s>,
    pub next: Lexeme<'s>,
    /// Where the last token that was consumed ends.
    pub previous_end: u32,
    depth: u32,
    /// Keywords and integers recur, so each is allocated once.
    words: FxHashMap<&'s str, Rc<str>>,
    pub integers: FxHashMap<(u32, u128), Value>,
    pub module: Module,
    pub references: References,
    pub locals: Locals<'s>,
}

impl<'s> Parser<'s> {
    pub fn new(source: &'s str) -> Self {
        let mut lexer = Lexer::new(source);
        Self {
            source,
            current: lexer.advance(),
            next: lexer.advance(),
            lexer,
            previous_end: 0,
            depth: 0,
            words: FxHashMap::default(),
            integers: FxHashMap::default(),
            module: Module::default(),
            references: References::default(),
            locals: Locals::default(),
        }
    }

    pub fn bump(&mut self) -> Lexeme<'s> {
        let lexeme = self.current;
        self.current = self.next;
        self.next = self.lexer.advance();
        self.previous_end = lexeme.span.end;
        lexeme
    }

    pub fn at(&self, token: Token) -> bool {
        self.current.token == token
    }

    pub fn eat(&mut self, token: Token) -> bool {
        self.at(token).then(|| self.bump()).is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        (self.current.text == word).then(|| self.bump()).is_some()
    }

    /// Consumes `, word`.
    pub fn eat_option(&mut self, word: &str) -> bool {
        self.next.text == word && self.eat(Token::Comma) && self.eat_word(word)
    }

    /// Consumes a comma, unless it starts an instruction's metadata.
    pub fn eat_separator(&mut self) -> bool {
        self.next.token != Token::MetadataName && self.eat(Token::Comma)
    }

    pub fn expect(&mut self, token: Token) -> Result<Lexeme<'s>> {
        if self.at(token) {
            Ok(self.bump())
        } else {
            self.expected(token.description())
        }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            self.expected(&format!("`{word}`"))
        }
    }

    pub fn comma(&mut self) -> Result<()> {
        self.expect(Token::Comma).map(drop)
    }

    /// A number that is not negative.
    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        let lexeme = self.expect(Token::Int)?;
        lexeme
            .text
            .parse()
            .or_else(|_| self.fail(lexeme.span, "this number is out of range"))
    }

    /// The number in `#7` or `!7`.
    pub fn numbered(&mut self, token: Token) -> Result<u32> {
        let lexeme = self.expect(token)?;
        lexeme.text[1..]
            .parse()
            .or_else(|_| self.fail(lexeme.span, "this number is out of range"))
    }

    /// What stands between the quotes of a string.
    pub fn string(&mut self) -> Result<Rc<str>> {
        let text = self.expect(Token::String)?.text;
        Ok(self.intern(&text[1..text.len() - 1]))
    }

    pub fn intern(&mut self, text: &'s str) -> Rc<str> {
        self.words
            .entry(text)
            .or_insert_with(|| text.into())
            .clone()
    }

    /// Items between commas, up to and including `close`.
    pub fn list<T>(
        &mut self,
        close: Token,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(Token::Comma) {
                return self.expected(&format!("a comma or {}", close.description()));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Passes over parentheses and all that they hold. Gives the text inside.
    pub fn parenthesized(&mut self) -> Result<Rc<str>> {
        let open = self.expect(Token::OpenParen)?.span;
        let start = self.start();
        let mut depth = 0usize;
        loop {
            match self.current.token {
                Token::OpenParen => depth += 1,
                Token::CloseParen if depth == 0 => break,
                Token::CloseParen => depth -= 1,
                Token::MetadataNumber => {
                    self.metadata_reference()?;
                    continue;
                }
                Token::Global => drop(self.references.use_global(self.current, 0)),
                Token::End => return self.fail(open, "this parenthesis is never closed"),
                Token::Invalid | Token::Star => {
                    return self.expected(Token::CloseParen.description());
                }
                _ => {}
            }
            self.bump();
        }
        let inside = self.text_from(start);
        self.bump();
        Ok(inside)
    }

    /// Runs a rule that may come back to itself.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING_DEPTH {
            let message = format!(
                "this is nested deeper than the limit of {} levels",
                limits::NESTING_DEPTH
            );
            return self.fail(self.current.span, message);
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn start(&self) -> u32 {
        self.current.span.start
    }

    /// From `start` to the end of what has been consumed.
    pub fn span_from(&self, start: u32) -> Span {
        Span {
            start,
            end: self.previous_end.max(start),
        }
    }

    pub fn slice(&self, span: Span) -> &'s str {
        &self.source[span.start as usize..span.end as usize]
    }

    pub fn text_from(&self, start: u32) -> Rc<str> {
        tidy(self.slice(self.span_from(start))).into()
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> ParseError {
        ParseError::new(self.source, span, message)
    }

    #[cold]
    pub fn fail<T>(&self, span: Span, message: impl Into<String>) -> Result<T> {
        Err(self.error(span, message).into())
    }

    #[cold]
    pub fn expected<T>(&self, what: &str) -> Result<T> {
        let Lexeme { token, text, span } = self.current;
        match token {
            Token::End => {
                let end = Span {
                    start: self.previous_end,
                    end: self.previous_end,
                };
                self.fail(end, format!("expected {what}, but the text ends here"))
            }
            Token::Invalid if text.starts_with('"') => {
                self.fail(span, "this string is never closed")
            }
            Token::Invalid if text.starts_with(|c: char| !c.is_ascii_graphic()) => {
                let code = text.chars().next().map_or(0, u32::from);
                self.fail(
                    span,
                    format!("expected {what}, found the character U+{code:04X}"),
                )
            }
            _ if let Some(mark) = token.punctuation() => {
                self.fail(span, format!("expected {what}, found {mark}"))
            }
            _ => self.fail(span, format!("expected {what}, found `{}`", excerpt(text))),
        }
    }
}
