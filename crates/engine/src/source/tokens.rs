//! Cuts C, C++ or Rust into tokens. Any text will do: what is not understood is left out.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
pub enum Class {
    #[regex(r"[A-Za-z_$\u{a1}-\u{fefe}\u{ff00}-\u{10ffff}][A-Za-z0-9_$\u{a1}-\u{fefe}\u{ff00}-\u{10ffff}]*")]
    Word,
    #[regex(r"[0-9]", rest_of_number)]
    #[regex(r"\.[0-9]", rest_of_number)]
    #[regex(r"'([^'\\\r\n]|\\[^\r\n][0-9a-fA-F]*)'")]
    Literal,
    #[regex(r#""([^"\\\r\n]|\\[^\r]|\\\r\n)*""#)]
    Text,
    /// For the preprocessor, or an attribute of Rust.
    #[regex(
        r"#([^\\\r\n\[]|\\[^\r]|\\\r\n)([^\\\r\n]|\\[^\r]|\\\r\n)*",
        allow_greedy = true
    )]
    Directive,
    #[regex(r"[(\[{]")]
    Opening,
    #[regex(r"[)\]}]")]
    Closing,
    #[regex(r"[-+*/%&|^<>=!]=?|<<=?|>>=?|&&|\|\||\+\+|--|->|=>|::|\.\.=?|[~?:;,.]")]
    Symbol,
}

/// Digits, a point, an exponent and a suffix; but not Rust's `0..n` or `1.max(x)`.
fn rest_of_number(lexer: &mut logos::Lexer<Class>) {
    let rest = lexer.remainder().as_bytes();
    let is_hexadecimal = matches!(rest.first(), Some(b'x' | b'X'));
    let exponents: &[u8] = if is_hexadecimal { b"pP" } else { b"eE" };
    let belongs = |position: usize| {
        let next = rest.get(position + 1).copied().unwrap_or(b' ');
        match rest[position] {
            b'.' => next != b'.' && (!next.is_ascii_alphabetic() || b"eEfFL".contains(&next)),
            b'+' | b'-' => {
                position > 0 && exponents.contains(&rest[position - 1]) && next.is_ascii_digit()
            }
            b'\'' => next.is_ascii_hexdigit(),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        }
    };
    let length = (0..rest.len()).take_while(|&it| belongs(it)).count();
    lexer.bump(length);
}

pub struct Token {
    pub class: Class,
    pub bytes: std::ops::Range<usize>,
    /// Of a bracket: the position of the one that goes with it.
    pub partner: Option<usize>,
}

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open = Vec::new();
    for (class, bytes) in Class::lexer(text).spanned() {
        let Ok(class) = class else { continue };
        let position = tokens.len();
        let partner = (class == Class::Closing).then(|| open.pop()).flatten();
        if let Some(opening) = partner {
            let opening: &mut Token = &mut tokens[opening];
            opening.partner = Some(position);
        }
        if class == Class::Opening {
            open.push(position);
        }
        tokens.push(Token {
            class,
            bytes,
            partner,
        });
    }
    tokens
}
