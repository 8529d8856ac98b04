//! What events mention besides their entities: expressions, and values of the scalar function by their names.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::analysis::{Blocker, Expr};
use crate::data::{Token, TokenKind};
use crate::ir::{BlockId, Flags, InstId, Name, Value};
use crate::source::{Term, Words, plain_symbol};
use crate::view::ir_lines::{IrLines, name_length};
use crate::wording::Terms;

/// `leaf` gives the term of each value in it.
pub fn expression(expr: &Expr, leaf: &dyn Fn(&Value) -> Term) -> Term {
    match expr {
        Expr::Value(value) => leaf(value),
        Expr::Apply(applied) => {
            let operands = applied
                .operands
                .iter()
                .map(|it| expression(it, leaf))
                .collect();
            Term::apply(applied.op.clone(), Flags::empty(), &applied.ty, operands)
        }
    }
}

/// A block's title is a phrase, and needs marks to stand in a sentence.
pub fn quoted(title: impl std::fmt::Display) -> String {
    format!("“{title}”")
}

/// The analyses refer to a value or a block as `%name`, and to a global as `@name`.
pub struct References<'a> {
    words: &'a Words<'a>,
    tokens: FxHashMap<&'a str, Id>,
}

impl<'a> References<'a> {
    pub fn new(words: &'a Words<'a>) -> Self {
        Self {
            words,
            tokens: IrLines::new(words.function).into_ids(),
        }
    }

    /// The text, with a token in the user's words for each reference.
    pub fn resolve(&self, text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut done = 0;
        for (start, sigil) in text.match_indices(['%', '@']) {
            let rest = &text[start + 1..];
            let name = rest[..name_length(rest)].trim_end_matches('.');
            let token = match sigil {
                _ if name.is_empty() || start < done => None,
                "@" => Some(Token::plain(plain_symbol(&Name::new(name)))),
                _ => self.tokens.get(name).map(|&id| self.token(id)),
            };
            if let Some(token) = token {
                tokens.extend([Token::plain(&text[done..start]), token]);
                done = start + 1 + name.len();
            }
        }
        tokens.push(Token::plain(&text[done..]));
        tokens
    }

    pub fn blocker(&self, blocker: &Blocker) -> Vec<Token> {
        let sentence = Terms::of_source(self.words).blocker(blocker);
        // Code stands between backticks.
        let kinds = [TokenKind::Text, TokenKind::Use].into_iter().cycle();
        let parts = sentence
            .split('`')
            .zip(kinds)
            .filter(|(part, _)| !part.is_empty());
        parts
            .map(|(part, kind)| Token::new(kind, part, None))
            .collect()
    }

    pub fn spell(&self, expr: &Expr) -> Token {
        let phrase = self
            .words
            .spell(&expression(expr, &|value| self.words.term(value)));
        Token::new(TokenKind::Constant, phrase, None)
    }

    fn token(&self, id: Id) -> Token {
        let (kind, text) = match id {
            Id::IrBlock(block) => (
                TokenKind::Label,
                quoted(self.words.block(BlockId::from_u32(block))),
            ),
            Id::Inst(inst) => (
                TokenKind::Use,
                self.words.value(&Value::Inst(InstId::from_u32(inst))),
            ),
            Id::Argument(index) => (TokenKind::Use, self.words.value(&Value::Arg(index))),
            Id::Value(_) | Id::Block(_) | Id::Region(_) => (TokenKind::Text, String::new()),
        };
        Token::new(kind, text, Some(id))
    }
}
