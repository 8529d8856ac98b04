//! Finds the expression around a token. A debug location points at an operator, at the name of a member, or at the
//! start of anything else:
//!
//! ```text
//! a[i] = p->x[i] * f(k)
//! ^    ^ ^  ^    ^ ^
//! ```

use super::text::SourceText;
use super::tokens::Class;
use crate::ir::BinaryOp;

/// How many operands and operators are looked at on each side, so that a huge expression takes linear time.
const REACH: usize = 200;

const ASSIGNMENT: u8 = 1;
const PREFIX: u8 = 12;

/// Some tokens in a row, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub first: usize,
    pub last: usize,
}

impl Extent {
    pub fn of(token: usize) -> Self {
        Self {
            first: token,
            last: token,
        }
    }

    pub fn tokens(self) -> std::ops::RangeInclusive<usize> {
        self.first..=self.last
    }
}

/// How tightly a binary operator binds.
fn precedence(symbol: &str) -> Option<u8> {
    Some(match symbol {
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => ASSIGNMENT,
        "||" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | "<=" | ">" | ">=" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "else"
            | "for"
            | "while"
            | "do"
            | "switch"
            | "case"
            | "return"
            | "match"
            | "in"
            | "let"
            | "mut"
    )
}

impl SourceText {
    pub(super) fn expression_at(&self, token: usize) -> Extent {
        let (first, last) = match (self.binary(token), self.spelling(token)) {
            (Some(ASSIGNMENT), _) => (
                self.lvalue_start(token.saturating_sub(1)),
                self.reach_right(token, 0),
            ),
            (Some(level), _) => (
                self.reach_left(token, level),
                self.reach_right(token, level),
            ),
            (None, "++" | "--") if self.follows_operand(token) => {
                (self.postfix_start(token - 1), token)
            }
            (None, "-" | "+" | "*" | "&" | "!" | "~" | "++" | "--") => {
                (token, self.reach_right(token, PREFIX))
            }
            (None, "(") => (
                token,
                self.reach_right(self.partner(token).unwrap_or(token), PREFIX),
            ),
            (None, "[") => (
                self.postfix_start(token.saturating_sub(1)),
                self.partner(token).unwrap_or(token),
            ),
            (None, _) if self.is_member(token) => {
                let arguments = self
                    .partner(token + 1)
                    .filter(|_| self.spelling(token + 1) == "(");
                (self.postfix_start(token), arguments.unwrap_or(token))
            }
            (None, _) if self.is_name(token) => (token, self.postfix_end(token)),
            (None, _) => (token, token),
        };
        Extent { first, last }
    }

    /// Rustc points at the start of an operation, and not at its operator.
    pub(super) fn operation_from(&self, first: usize, op: BinaryOp) -> Extent {
        use BinaryOp::*;
        let symbol = match op {
            Mul | FMul | UDiv | SDiv | FDiv | URem | SRem | FRem => "*",
            Add | FAdd | Sub | FSub => "+",
            Shl | LShr | AShr | And | Or | Xor => "|",
        };
        let level = precedence(symbol).unwrap_or(PREFIX);
        let last = self.reach_right(first.saturating_sub(1), level - 1);
        Extent {
            first,
            last: last.max(first),
        }
    }

    /// The token of the variable, and its start and its step, in the `for (int i = 0; i < n; i++)` at this token.
    pub(super) fn counter_of_loop(&self, keyword: usize) -> Option<(usize, Option<i128>, i128)> {
        let closing = self
            .partner(keyword + 1)
            .filter(|_| self.spelling(keyword) == "for")?;
        let head = || (keyword + 2..closing).take(REACH);
        let last = head().rfind(|&it| self.spelling(it) == ";")?;
        let words: Vec<_> = (last + 1..closing)
            .take(4)
            .map(|it| self.spelling(it))
            .collect();
        let (name, step) = match words[..] {
            [_, "++"] => (last + 1, 1),
            [_, "--"] => (last + 1, -1),
            ["++", _] => (last + 2, 1),
            ["--", _] => (last + 2, -1),
            [_, "+=", step] => (last + 1, step.parse().ok()?),
            _ => return None,
        };
        let given =
            head().find(|&it| self.spelling(it) == "=" && self.before(it) == self.spelling(name));
        let start = given
            .filter(|&it| self.spelling(it + 2) == ";")
            .and_then(|it| self.spelling(it + 1).parse().ok());
        Some((name, start, step))
    }

    /// What the operator at this token assigns to, if it is one that does.
    pub(super) fn assigned_at(&self, token: usize) -> Option<Extent> {
        let (first, last) = match self.spelling(token) {
            "++" | "--" if self.follows_operand(token) => {
                (self.postfix_start(token - 1), token - 1)
            }
            "++" | "--" => (token + 1, self.reach_right(token, PREFIX)),
            _ if self.binary(token) == Some(ASSIGNMENT) => {
                (self.lvalue_start(token - 1), token - 1)
            }
            _ => return None,
        };
        (first <= last).then_some(Extent { first, last })
    }

    /// The `c ? a : b` that starts at this token.
    pub(super) fn conditional_from(&self, first: usize) -> Option<Extent> {
        // A macro may have one of its own.
        if self.is_name(first) && self.spelling(first + 1) == "(" {
            return None;
        }
        let last = self.reach_right(first.checked_sub(1)?, 0);
        let mut outermost = std::iter::successors(Some(first), |&token| {
            Some(self.partner(token).unwrap_or(token).max(token) + 1).filter(|&next| next <= last)
        });
        outermost
            .any(|token| self.spelling(token) == "?")
            .then_some(Extent { first, last })
    }

    /// The token of the variable that is given the value of the expression: `x`, in `int x = (a + b);`.
    pub(super) fn variable_given(&self, mut value: Extent) -> Option<usize> {
        while self.before(value.first) == "("
            && self.partner(value.first - 1) == Some(value.last + 1)
        {
            value = Extent {
                first: value.first - 1,
                last: value.last + 1,
            };
        }
        let is_whole = matches!(self.spelling(value.last + 1), ";" | "," | ")" | "}");
        if !is_whole || self.before(value.first) != "=" {
            return None;
        }
        let mut name = value.first.checked_sub(2)?;
        // Rust's `let x: f32 = ...`.
        if self.before(name) == ":" && matches!(self.spelling(name.wrapping_sub(3)), "let" | "mut")
        {
            name -= 2;
        }
        (self.is_name(name) && self.lvalue_start(name) == name).then_some(name)
    }

    pub fn is_name(&self, token: usize) -> bool {
        self.class(token) == Some(Class::Word) && !is_keyword(self.spelling(token))
    }

    pub fn is_member(&self, token: usize) -> bool {
        self.is_name(token) && matches!(self.before(token), "." | "->")
    }

    /// From any token that ends a part of `a.b[i]->c`, back to `a`.
    pub fn postfix_start(&self, mut token: usize) -> usize {
        for _ in 0..REACH {
            let opening = self.partner(token).filter(|&opening| opening < token);
            token = match opening {
                Some(opening) if self.follows_operand(opening) => opening - 1,
                Some(opening) => return opening,
                None if token > 1 && matches!(self.before(token), "." | "->" | "::") => token - 2,
                None if matches!(self.spelling(token), "++" | "--")
                    && self.follows_operand(token) =>
                {
                    token - 1
                }
                None => break,
            };
        }
        token
    }

    fn postfix_end(&self, mut token: usize) -> usize {
        for _ in 0..REACH {
            token = match (self.spelling(token + 1), self.partner(token + 1)) {
                ("[" | "(", Some(closing)) => closing,
                ("." | "->" | "::", _) if self.is_name(token + 2) => token + 2,
                _ => break,
            };
        }
        token
    }

    /// With the `*` of `*p = 0`, but not with that of `int *p = 0`.
    fn lvalue_start(&self, last: usize) -> usize {
        let first = self.postfix_start(last);
        let stars = (0..first)
            .rev()
            .take(REACH)
            .take_while(|&token| self.spelling(token) == "*");
        match stars.last() {
            Some(star) if !self.follows_operand(star) => star,
            _ => first,
        }
    }

    fn binary(&self, token: usize) -> Option<u8> {
        precedence(self.spelling(token)).filter(|_| self.follows_operand(token))
    }

    pub fn follows_operand(&self, token: usize) -> bool {
        let Some(previous) = token.checked_sub(1) else {
            return false;
        };
        match self.spelling(previous) {
            ")" => !self.ends_head(previous) && !self.ends_cast(previous),
            "]" | "++" | "--" => previous > 0 && self.before(previous) != ";",
            _ => {
                self.is_name(previous)
                    || matches!(self.class(previous), Some(Class::Literal | Class::Text))
            }
        }
    }

    /// Whether a parenthesis closes the head of a statement, such as `if (...)`.
    fn ends_head(&self, closing: usize) -> bool {
        self.partner(closing).is_some_and(|opening| {
            matches!(self.before(opening), "if" | "for" | "while" | "switch")
        })
    }

    fn ends_cast(&self, closing: usize) -> bool {
        let last = self.before(closing);
        let is_type = matches!(
            last,
            "*" | "char" | "short" | "int" | "long" | "unsigned" | "float" | "double"
        );
        let is_size = self
            .partner(closing)
            .is_some_and(|opening| self.before(opening) == "sizeof");
        (is_type || last.ends_with("_t")) && !is_size
    }

    /// Whether no operand of an operator at this level goes past the token.
    fn stops(&self, token: usize, level: u8) -> bool {
        let spelling = self.spelling(token);
        match spelling {
            "" | ";" | "," | "{" | "}" | "=>" | ".." | "..=" => true,
            "?" | ":" => level > 0,
            _ => {
                is_keyword(spelling)
                    || self.class(token) == Some(Class::Directive)
                    || self.binary(token).is_some_and(|own| own <= level)
            }
        }
    }

    fn reach_left(&self, operator: usize, level: u8) -> usize {
        let mut first = operator;
        for _ in 0..REACH {
            let token = first.wrapping_sub(1);
            first = match (self.class(token), self.partner(token)) {
                // Operators of one level group from the left.
                _ if self.stops(token, level - 1) => break,
                (Some(Class::Closing), Some(opening)) if !self.ends_head(token) => opening,
                (Some(Class::Opening | Class::Closing), _) => break,
                _ => token,
            };
        }
        first
    }

    fn reach_right(&self, operator: usize, level: u8) -> usize {
        let mut last = operator;
        for _ in 0..REACH {
            let token = last + 1;
            last = match (self.class(token), self.partner(token)) {
                _ if self.stops(token, level) => break,
                (Some(Class::Opening), Some(closing)) => closing,
                (Some(Class::Opening | Class::Closing), _) => break,
                _ => token,
            };
        }
        last
    }
}
