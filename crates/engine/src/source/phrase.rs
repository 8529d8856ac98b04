//! An expression in C's syntax, as tokens that say what they name.

use std::fmt;

use crate::data::{Id, Token, TokenKind};

/// How tightly the outermost operator binds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Comparison,
    Shift,
    Sum,
    Product,
    Prefix,
    #[default]
    Atom,
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub tokens: Vec<Token>,
    pub binding: Binding,
}

impl Phrase {
    pub fn token(kind: TokenKind, text: impl ToString, id: Option<Id>) -> Self {
        Self {
            tokens: vec![Token::new(kind, text, id)],
            binding: Binding::Atom,
        }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::token(TokenKind::Text, text, None)
    }

    pub fn name(text: impl ToString, id: Option<Id>) -> Self {
        Self::token(TokenKind::Use, text, id)
    }

    pub fn number(text: impl ToString) -> Self {
        let phrase = Self::token(TokenKind::Constant, text, None);
        if phrase.tokens[0].text.starts_with('-') {
            phrase.binding(Binding::Prefix)
        } else {
            phrase
        }
    }

    pub fn binding(self, binding: Binding) -> Self {
        Self { binding, ..self }
    }

    pub fn text(self, text: &str) -> Self {
        self.then(Self::plain(text))
    }

    pub fn then(mut self, more: Self) -> Self {
        for token in more
            .tokens
            .into_iter()
            .filter(|token| !token.text.is_empty())
        {
            match self.tokens.last_mut() {
                Some(last) if is_plain(last) && is_plain(&token) => last.text += &token.text,
                _ => self.tokens.push(token),
            }
        }
        self
    }

    /// In parentheses, unless it binds at least this tightly.
    pub fn at_least(self, binding: Binding) -> Self {
        if self.binding >= binding {
            self
        } else {
            Self::plain("(").then(self).text(")")
        }
    }

    /// Also has the parentheses that C does not need, and that compilers ask for.
    pub fn infix(self, symbol: &str, binding: Binding, right: Self) -> Self {
        use Binding::*;
        let least = match binding {
            Conditional | Or | And => Comparison,
            BitOr | BitXor | BitAnd | Shift | Product | Prefix | Atom => Prefix,
            Comparison => Sum,
            Sum => Product,
        };
        let chains =
            |operand: &Self| operand.binding == binding && !matches!(binding, Comparison | Shift);
        let left = if chains(&self) {
            self
        } else {
            self.at_least(least)
        };
        let right = if chains(&right) && binding <= And {
            right
        } else {
            right.at_least(least)
        };
        left.text(&format!(" {symbol} "))
            .then(right)
            .binding(binding)
    }

    /// An operator or a cast before it.
    pub fn prefixed(self, prefix: &str) -> Self {
        let would_merge = prefix == "-" && self.to_string().starts_with('-');
        let operand = self.at_least(if would_merge {
            Binding::Atom
        } else {
            Binding::Prefix
        });
        Self::plain(prefix).then(operand).binding(Binding::Prefix)
    }

    pub fn subscript(self, index: Self) -> Self {
        self.at_least(Binding::Atom).text("[").then(index).text("]")
    }

    pub fn conditional(self, if_true: Self, if_false: Self) -> Self {
        let chosen = self
            .at_least(Binding::Or)
            .text(" ? ")
            .then(if_true.at_least(Binding::Or));
        chosen
            .text(" : ")
            .then(if_false)
            .binding(Binding::Conditional)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let joined = items
            .into_iter()
            .reduce(|list, item| list.text(", ").then(item));
        joined.unwrap_or_default().binding(Binding::Atom)
    }

    pub fn call(callee: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::plain(callee)
            .text("(")
            .then(Self::list(arguments))
            .text(")")
    }

    /// In characters.
    pub fn width(&self) -> usize {
        self.tokens
            .iter()
            .map(|token| token.text.chars().count())
            .sum()
    }
}

fn is_plain(token: &Token) -> bool {
    token.kind == TokenKind::Text && token.id.is_none()
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tokens
            .iter()
            .try_for_each(|token| f.write_str(&token.text))
    }
}
