use std::borrow::Cow;
use std::ops::Range;

use logos::Logos;

use crate::ir::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\u{a0}\u{feff}]+")]
#[logos(skip(r";[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(subpattern name = r"[-a-zA-Z$._][-a-zA-Z$._0-9]*")]
#[logos(subpattern quoted = r#""[^"]*""#)]
pub enum Token {
    /// A keyword, an opcode or a primitive type.
    #[regex(r"[a-zA-Z_][a-zA-Z_0-9]*")]
    Word,
    #[regex(r"([-a-zA-Z$._0-9]+|(?&quoted)):")]
    Label,
    #[regex(r"%((?&name)|(?&quoted)|[0-9]+)")]
    Local,
    #[regex(r"@((?&name)|(?&quoted)|[0-9]+)")]
    Global,
    #[regex(r"\$((?&name)|(?&quoted))")]
    Comdat,
    #[regex(r"#[0-9]+")]
    AttributeGroup,
    #[regex(r"#dbg_[a-z_]+")]
    DebugRecord,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(r"![0-9]+")]
    MetadataNumber,
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex(r"-?[0-9]+")]
    #[regex(r"[us]0x[0-9a-fA-F]+", priority = 10)]
    Int,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    #[regex(r"[-+]?0x[0-9a-fA-F]+\.[0-9a-fA-F]*[pP][-+]?[0-9]+")]
    #[regex(r"[-+](inf|qnan|s?nan\(0x[0-9a-fA-F]+\))")]
    #[regex(r"f0x[0-9a-fA-F]+", priority = 10)]
    #[regex(r"0x[KLMHR]?[0-9a-fA-F]+")]
    Float,
    #[regex(r"(?&quoted)")]
    String,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[token("!")]
    Bang,
    #[token("|")]
    Bar,
    #[token("*")]
    Star,
    #[token("...")]
    Ellipsis,
    /// A run that only a colon would make valid is one token, or each of its parts would scan all the rest.
    #[regex(r"[-a-zA-Z$._0-9]+", priority = 0)]
    Invalid,
    End,
}

impl Token {
    /// What to call the token where it is expected.
    pub fn description(self) -> &'static str {
        match self {
            Self::Local => "a name such as `%x`",
            Self::Global => "a name such as `@f`",
            Self::Comdat => "a name such as `$f`",
            Self::AttributeGroup => "a group such as `#0`",
            Self::MetadataName => "metadata such as `!tbaa`",
            Self::Int => "an integer",
            Self::String => "a string",
            Self::Label => "a name with a colon",
            _ => self.punctuation().unwrap_or("a keyword"),
        }
    }

    /// The name of a punctuation mark. The mark itself would be lost among those of the sentence.
    pub fn punctuation(self) -> Option<&'static str> {
        Some(match self {
            Self::OpenParen => "an opening parenthesis",
            Self::CloseParen => "a closing parenthesis",
            Self::OpenBracket => "an opening square bracket",
            Self::CloseBracket => "a closing square bracket",
            Self::OpenBrace => "an opening brace",
            Self::CloseBrace => "a closing brace",
            Self::Less => "an opening angle bracket",
            Self::Greater => "a closing angle bracket",
            Self::Comma => "a comma",
            Self::Equals => "an equals sign",
            Self::Bang => "an exclamation mark",
            Self::Bar => "a vertical bar",
            Self::Star => "an asterisk",
            Self::Ellipsis => "an ellipsis",
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'s> {
    pub token: Token,
    pub text: &'s str,
    pub span: Span,
}

pub struct Lexer<'s>(logos::Lexer<'s, Token>);

impl<'s> Lexer<'s> {
    pub fn new(source: &'s str) -> Self {
        Self(Token::lexer(source))
    }

    /// The next lexeme. After the last, `End` for ever.
    pub fn advance(&mut self) -> Lexeme<'s> {
        let token = self
            .0
            .next()
            .map_or(Token::End, |token| token.unwrap_or(Token::Invalid));
        let Range { start, end } = self.0.span();
        Lexeme {
            token,
            text: self.0.slice(),
            span: Span {
                start: start as u32,
                end: end as u32,
            },
        }
    }
}

impl<'s> Iterator for Lexer<'s> {
    type Item = Lexeme<'s>;

    fn next(&mut self) -> Option<Lexeme<'s>> {
        Some(self.advance()).filter(|lexeme| lexeme.token != Token::End)
    }
}

/// `text` with one space for each run of white space and comments, so that how a file was saved does not show.
pub fn tidy(text: &str) -> Cow<'_, str> {
    if !text.contains(['\t', '\r', '\n', ';', '\u{a0}']) && !text.contains("  ") {
        return text.into();
    }
    let mut tidied = String::with_capacity(text.len());
    let mut end = 0;
    for lexeme in Lexer::new(text) {
        if lexeme.span.start > end {
            tidied.push(' ');
        }
        tidied.push_str(lexeme.text);
        end = lexeme.span.end;
    }
    if text.len() > end as usize {
        tidied.push(' ');
    }
    tidied.into()
}
