//! A loop as it stands in the source text, and the ways to put statements around it.

use crate::data::{Edit, Language};
use crate::ir::BlockId;
use crate::source::{Class, Extent, SourceText, Words};

/// How deeply statements without braces are followed into each other.
const MAX_NESTING: usize = 64;

pub struct Site<'a> {
    pub text: &'a SourceText,
    pub words: &'a Words<'a>,
    /// From its keyword on.
    pub whole: Extent,
    pub body: Extent,
}

impl<'a> Site<'a> {
    pub fn new(text: &'a SourceText, words: &'a Words<'a>, header: BlockId) -> Option<Self> {
        let keyword = words.loop_keyword(header)?;
        if text.language == Language::Rust {
            let first = text.rust_body(keyword)?;
            let last = text.partner(first)?;
            return Some(Self {
                text,
                words,
                whole: Extent {
                    first: keyword,
                    last,
                },
                body: Extent { first, last },
            });
        }
        let body = match text.spelling(keyword) {
            "do" => keyword + 1,
            _ => text.partner(keyword + 1)? + 1,
        };
        let statement = |first| {
            let last = statement_end(text, first, MAX_NESTING)?;
            Some(Extent { first, last })
        };
        Some(Self {
            text,
            words,
            whole: statement(keyword)?,
            body: statement(body)?,
        })
    }

    /// The word that declares a variable with the type of its first value.
    pub fn auto(&self) -> &'static str {
        if self.is_cpp() { "auto" } else { "__auto_type" }
    }

    pub fn is_cpp(&self) -> bool {
        self.text.language == Language::Cpp
    }

    /// The parentheses around the parameters of the function that holds the loop, and the braces of its body.
    pub fn function(&self) -> Option<[Extent; 2]> {
        let text = self.text;
        let enclosing = (0..self.whole.first).rev().filter_map(|first| {
            let last = text.partner(first).filter(|&last| last > self.whole.last)?;
            Some(Extent { first, last })
        });
        enclosing.into_iter().find_map(|body| {
            let is_qualifier = |&token: &usize| text.class(token) == Some(Class::Word);
            let last = (0..body.first).rev().find(|token| !is_qualifier(token))?;
            let first = text.partner(last).filter(|_| text.spelling(last) == ")")?;
            let is_function = text.is_name(first.checked_sub(1)?);
            is_function.then_some([Extent { first, last }, body])
        })
    }

    /// The first of `wishes` that hides no variable of the function, or else the last one with a number.
    pub fn fresh_name(&self, wishes: &[&str], taken: &[String]) -> String {
        let scope = self
            .function()
            .map(|[parameters, body]| parameters.first..=body.last);
        let is_variable = |&token: &usize| {
            scope.as_ref().is_none_or(|it| it.contains(&token)) && !self.text.is_member(token)
        };
        let is_free = |name: &String| {
            !taken.contains(name) && !self.text.mentions(name).iter().any(is_variable)
        };
        let numbered = (2..).map(|number| format!("{}{number}", wishes[wishes.len() - 1]));
        let mut names = wishes.iter().map(|&name| name.to_owned()).chain(numbered);
        names.find(is_free).expect("numbers do not run out")
    }

    /// Where the loop spells these tokens again, as an expression of its own.
    pub fn occurrences(&self, pattern: Extent) -> Vec<Extent> {
        let text = self.text;
        let length = pattern.last - pattern.first;
        let is_same = |&first: &usize| {
            let mut pairs = pattern.tokens().zip(first..);
            pairs.all(|(a, b)| text.spelling(a) == text.spelling(b))
        };
        let stands_alone = |&first: &usize| {
            !matches!(text.before(first), "." | "->" | "::") && !text.follows_operand(first)
        };
        let starts = self.whole.tokens().filter(is_same).filter(stands_alone);
        starts
            .map(|first| Extent {
                first,
                last: first + length,
            })
            .collect()
    }

    /// Whether the expression is assigned to, or has its address taken.
    pub fn may_be_changed_at(&self, mut place: Extent) -> bool {
        let text = self.text;
        while text.before(place.first) == "("
            && text.partner(place.first - 1) == Some(place.last + 1)
        {
            if text.is_name(place.first - 2) {
                break;
            }
            place = Extent {
                first: place.first - 1,
                last: place.last + 1,
            };
        }
        let after = text.spelling(place.last + 1);
        let is_whole = !matches!(after, "[" | "->");
        let is_address = text.before(place.first) == "&" && !text.follows_operand(place.first - 1);
        let is_prefixed = is_address || matches!(text.before(place.first), "++" | "--");
        is_effect(after) || (is_whole && is_prefixed)
    }

    pub fn replace(&self, extent: Extent, text: impl Into<String>) -> Edit {
        Edit {
            bytes: self.text.bytes(extent),
            text: text.into(),
        }
    }

    pub fn insert_before(&self, token: usize, text: impl Into<String>) -> Edit {
        let start = self.text.bytes(Extent::of(token)).start;
        Edit {
            bytes: start..start,
            text: text.into(),
        }
    }

    pub fn insert_after(&self, token: usize, text: impl Into<String>) -> Edit {
        let end = self.text.bytes(Extent::of(token)).end;
        Edit {
            bytes: end..end,
            text: text.into(),
        }
    }

    /// Puts statements before the loop and after it, and braces around all if the loop is another statement's body.
    pub fn surround(&self, before: &[String], after: &[String]) -> Vec<Edit> {
        let first = self.first_with_pragmas();
        let needs_braces = !matches!(self.text.before(first), ";" | "{" | "}");
        let [opening, closing] = ["{", "}"].map(|it| needs_braces.then(|| it.to_owned()));
        let before: Vec<_> = opening.iter().chain(before).collect();
        let after = after.iter().chain(&closing);
        let gap = match self.indent(self.whole.first) {
            Some(indent) => format!("{}{indent}", self.line_ending()),
            None => " ".to_owned(),
        };
        let leading: String = match self.indent(first) {
            Some(_) => before.iter().map(|it| self.line(it)).collect(),
            None => before.iter().map(|it| format!("{it} ")).collect(),
        };
        let trailing: String = after.map(|it| format!("{gap}{it}")).collect();
        vec![
            self.insert_above(first, leading),
            self.insert_after(self.whole.last, trailing),
        ]
    }

    /// Puts a pragma on a line of its own, just before the token.
    pub fn pragma_before(&self, token: usize, pragma: &str) -> Edit {
        let line = self.line_ending();
        if let Some(indent) = self.indent(token) {
            return self.insert_above(token, format!("{indent}#pragma {pragma}{line}"));
        }
        let indent = self.indent(self.whole.first).unwrap_or_default();
        self.insert_after(
            token - 1,
            format!("{line}{indent}  #pragma {pragma}{line}{indent} "),
        )
    }

    /// The loop's keyword, or the first of the pragmas that belong to it.
    pub fn first_with_pragmas(&self) -> usize {
        let is_pragma = |&token: &usize| {
            let directive = self.text.spelling(token).strip_prefix('#');
            directive.is_some_and(|it| it.trim_start().starts_with("pragma"))
        };
        let pragmas = (0..self.whole.first).rev().take_while(is_pragma);
        pragmas.last().unwrap_or(self.whole.first)
    }

    /// At the start of the token's line, if the token is the first on it.
    fn insert_above(&self, token: usize, text: String) -> Edit {
        let indent = self.indent(token).unwrap_or_default();
        let start = self.text.bytes(Extent::of(token)).start - indent.len();
        Edit {
            bytes: start..start,
            text,
        }
    }

    fn line(&self, statement: &str) -> String {
        let indent = self.indent(self.whole.first).unwrap_or_default();
        format!("{indent}{statement}{}", self.line_ending())
    }

    /// `None` unless the token is the first on its line.
    fn indent(&self, token: usize) -> Option<&'a str> {
        let before = &self.text.as_str()[..self.text.bytes(Extent::of(token)).start];
        let line = before.rsplit(['\n', '\r']).next()?;
        line.trim().is_empty().then_some(line)
    }

    fn line_ending(&self) -> &'static str {
        if self.text.as_str().contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }
}

/// Whether an operator changes its operand.
pub fn is_effect(operator: &str) -> bool {
    let compares = matches!(operator, "==" | "!=" | "<=" | ">=");
    matches!(operator, "++" | "--") || (operator.ends_with('=') && !compares)
}

/// The last token of the statement that starts at `first`.
fn statement_end(text: &SourceText, first: usize, depth: usize) -> Option<usize> {
    let inner = |first| statement_end(text, first, depth.checked_sub(1)?);
    match text.spelling(first) {
        "{" => text.partner(first),
        "for" | "while" | "switch" => inner(text.partner(first + 1)? + 1),
        "do" => inner(inner(first + 1)? + 1),
        "if" => match inner(text.partner(first + 1)? + 1)? {
            end if text.spelling(end + 1) == "else" => inner(end + 2),
            end => Some(end),
        },
        _ if text.class(first) == Some(Class::Directive) => inner(first + 1),
        _ => text
            .outermost(first)
            .find(|&token| text.spelling(token) == ";"),
    }
}
