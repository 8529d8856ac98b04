//! Reads the words of one line of a plan file.

use std::str::FromStr;

use crate::ir::{Flags, Module, Name, Span, Type, Value};
use crate::parse::{ParseError, leading_constant, leading_type};
use crate::vplan::Rule;

/// The one region whose name has a space in it.
const VECTOR_LOOP: &str = "vector loop";

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    pub message: String,
}

/// A piece of the file.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// What is left of a line, or of a part of it. Spaces between words do not matter.
#[derive(Clone, Copy, Debug)]
pub struct Scanner<'a>(Word<'a>);

impl<'a> Word<'a> {
    pub fn span(self) -> Span {
        Span {
            start: self.start as u32,
            end: (self.start + self.text.len()) as u32,
        }
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Result<T> {
        Err(Fault {
            span: self.span(),
            message: message.into(),
        })
    }

    /// For a mistake that keeps the plan from being built, and so from being verified.
    pub fn breaks<T>(self, rule: Rule, fault: impl std::fmt::Display) -> Result<T> {
        self.fail(format!("`{}` {fault} (rule: {rule})", self.text))
    }

    pub fn scan(self) -> Scanner<'a> {
        Scanner(self)
    }

    /// The name becomes part of the IR, so it must be one that LLVM can read.
    pub fn checked_name(self) -> Result<Name> {
        let mut text = self.scan();
        let name = Name::new(text.name()?.text);
        text.expect_end()?;
        if name
            .as_str()
            .starts_with(|first: char| first.is_ascii_digit())
            && !name.is_number()
        {
            return self.fail("a name cannot start with a digit, unless it is a number");
        }
        Ok(name)
    }

    /// What stands between `opening` and the last `>`.
    pub fn inside(self, opening: &str) -> Option<Self> {
        let (text, _) = self.text.strip_prefix(opening)?.rsplit_once('>')?;
        Some(Self {
            text,
            start: self.start + opening.len(),
        })
    }
}

/// Each line without its comment, and the comment.
pub fn lines(text: Word<'_>) -> impl Iterator<Item = (Scanner<'_>, Option<&str>)> {
    let mut start = text.start;
    text.text.split_inclusive('\n').map(move |line| {
        let comment = outside_quotes(line)
            .find(|&(_, character)| character == ';')
            .map(|(position, _)| position);
        let code = Word {
            text: line[..comment.unwrap_or(line.len())].trim_end(),
            start,
        };
        start += line.len();
        (
            code.scan(),
            comment.map(|position| line[position..].trim_end()),
        )
    })
}

fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |&(_, character)| {
        is_quoted ^= character == '"';
        !is_quoted
    })
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '$' | '.' | '_')
}

impl<'a> Scanner<'a> {
    pub fn rest(self) -> Word<'a> {
        let text = self
            .0
            .text
            .trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
        Word {
            text,
            start: self.0.start + self.0.text.len() - text.len(),
        }
    }

    /// Just past what has been read.
    pub fn position(self) -> usize {
        self.0.start
    }

    pub fn is_done(self) -> bool {
        self.rest().text.is_empty()
    }

    pub fn is_at(self, start: &str) -> bool {
        self.rest().text.starts_with(start)
    }

    fn take(&mut self, length: usize) -> Word<'a> {
        let Word { text, start } = self.rest();
        self.0 = Word {
            text: &text[length..],
            start: start + length,
        };
        Word {
            text: &text[..length],
            start,
        }
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> Word<'a> {
        let text = self.rest().text;
        self.take(
            text.find(|character| !belongs(character))
                .unwrap_or(text.len()),
        )
    }

    /// Up to the first of `ends` that is outside all brackets and quotes.
    pub fn take_until(&mut self, ends: &[char]) -> Word<'a> {
        let text = self.rest().text;
        let mut depth = 0usize;
        let is_end = |&(_, character): &(usize, char)| {
            let is_end = depth == 0 && ends.contains(&character);
            match character {
                '(' | '[' | '{' | '<' => depth += 1,
                ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_end
        };
        self.take(
            outside_quotes(text)
                .find(is_end)
                .map_or(text.len(), |(position, _)| position),
        )
    }

    /// Passes over `words`, if they come next and do not just start a longer word.
    pub fn eat(&mut self, words: &str) -> bool {
        let mut ahead = *self;
        for word in words.split_ascii_whitespace() {
            let Some(after) = ahead.rest().text.strip_prefix(word) else {
                return false;
            };
            if word.ends_with(|last: char| last.is_ascii_alphanumeric())
                && after.starts_with(is_in_name)
            {
                return false;
            }
            ahead.take(word.len());
        }
        *self = ahead;
        true
    }

    pub fn expect(&mut self, words: &str) -> Result<()> {
        if self.eat(words) {
            Ok(())
        } else {
            self.expected(format_args!("`{}`", words.trim()))
        }
    }

    pub fn expect_end(self) -> Result<()> {
        if self.is_done() {
            Ok(())
        } else {
            self.expected("nothing more")
        }
    }

    pub fn expected<T>(mut self, what: impl std::fmt::Display) -> Result<T> {
        let found = self.take_while(|character| !character.is_whitespace());
        match found.text.chars().take(40).collect::<String>() {
            text if text.is_empty() => {
                found.fail(format!("expected {what}, but the line ends here"))
            }
            text => found.fail(format!(
                "expected {what}, found `{}`",
                text.replace(char::is_control, "\u{fffd}")
            )),
        }
    }

    /// A keyword, or a number.
    pub fn word(&mut self) -> Word<'a> {
        self.take_while(is_in_name)
    }

    pub fn parse<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let before = *self;
        self.word().text.parse().or_else(|_| before.expected(what))
    }

    pub fn number(&mut self) -> Result<u32> {
        self.parse("a number")
    }

    pub fn one_of<T: Clone>(&mut self, choices: &[(T, &str)]) -> Result<T> {
        match choices.iter().find(|(_, words)| self.eat(words)) {
            Some((choice, _)) => Ok(choice.clone()),
            None => {
                let names: Vec<_> = choices
                    .iter()
                    .map(|(_, words)| format!("`{words}`"))
                    .collect();
                self.expected(format_args!("one of {}", names.join(", ")))
            }
        }
    }

    pub fn yes_or_no(&mut self) -> Result<bool> {
        self.one_of(&[(true, "yes"), (false, "no")])
    }

    /// From where `earlier` was to here.
    pub fn since(self, earlier: Self) -> Word<'a> {
        let rest = earlier.rest();
        Word {
            text: &rest.text[..self.0.start.saturating_sub(rest.start)],
            ..rest
        }
    }

    /// A name as LLVM prints it, without a sigil.
    pub fn name(&mut self) -> Result<Word<'a>> {
        let quoted = self
            .rest()
            .text
            .strip_prefix('"')
            .and_then(|inside| inside.find('"'));
        let name = match quoted {
            Some(length) => self.take(length + 2),
            None => self.word(),
        };
        if name.text.is_empty() {
            self.expected("a name")
        } else {
            Ok(name)
        }
    }

    /// `%name` or `@name`. Gives the name alone.
    pub fn name_after(&mut self, sigil: &str) -> Result<Word<'a>> {
        self.expect(sigil)?;
        self.name()
    }

    /// The name of a block or of a region.
    pub fn label(&mut self) -> Result<Word<'a>> {
        let start = *self;
        if self.is_at("ir-bb<") {
            self.bracketed("ir-bb<")?;
        } else if !self.eat(VECTOR_LOOP) {
            self.name()?;
        }
        self.version();
        Ok(self.since(start))
    }

    pub fn is_at_value(self) -> bool {
        self.is_at("ir<") || self.is_at("vp<")
    }

    /// `ir<%x>`, `ir<7>` or `vp<%3>`.
    pub fn value(&mut self) -> Result<Word<'a>> {
        let start = *self;
        if !self.is_at_value() {
            return self.expected("a value, such as `ir<%x>` or `vp<%3>`");
        }
        self.bracketed(&self.rest().text[..3])?;
        self.version();
        Ok(self.since(start))
    }

    fn bracketed(&mut self, opening: &str) -> Result<()> {
        self.expect(opening)?;
        self.take_until(&['>']);
        self.expect(">")
    }

    /// The suffix that tells copies apart.
    fn version(&mut self) {
        if self.0.text.starts_with('.') {
            self.take_while(|character| character == '.' || character.is_ascii_digit());
        }
    }

    pub fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        loop {
            let mut ahead = *self;
            flags |= match ahead.word().text {
                "fast" => Flags::FAST,
                word if let Some(flag) = Flags::from_name(&word.to_ascii_uppercase()) => flag,
                _ => return flags,
            };
            *self = ahead;
        }
    }

    pub fn ty(&mut self, module: &Module) -> Result<Type> {
        self.fragment(leading_type(self.rest().text, module))
    }

    pub fn constant(&mut self, ty: &Type, module: &Module) -> Result<Value> {
        let start = *self;
        let value = self.fragment(leading_constant(self.rest().text, ty, module))?;
        match value.as_global() {
            Some(name)
                if !module.globals.contains_key(name)
                    && !module.declarations.contains_key(name) =>
            {
                self.since(start)
                    .fail(format!("the scalar module has no `@{name}`"))
            }
            _ => Ok(value),
        }
    }

    fn fragment<T>(&mut self, read: std::result::Result<(T, usize), Box<ParseError>>) -> Result<T> {
        let offset = self.rest().start as u32;
        let (read, length) = read.map_err(|error| Fault {
            span: Span {
                start: offset + error.span.start,
                end: offset + error.span.end,
            },
            message: error.message,
        })?;
        self.take(length);
        Ok(read)
    }
}
