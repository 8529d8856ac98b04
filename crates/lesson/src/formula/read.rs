//! Reads a condition in C's syntax. The signs of logic, and their names in English, do too.

/// So that neither reading nor comparing goes deep.
const MAX_CHARACTERS: usize = 400;

const SYNONYMS: [(&str, &str); 9] = [
    ("∧", "&&"),
    ("∨", "||"),
    ("¬", "!"),
    ("⊕", "^"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
];

/// From the loosest to the tightest, as in C.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const OTHER_SIGNS: [&str; 7] = ["->", "!", "~", "(", ")", "[", "]"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tree {
    /// With whether it was written with a point.
    Number(f64, bool),
    /// A variable, an element or a field.
    Name(String),
    Unary(&'static str, Box<Tree>),
    Binary(&'static str, Box<Tree>, Box<Tree>),
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Sign(&'static str),
    Word(&'a str),
}

pub(super) fn read(text: &str) -> Result<Tree, String> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(format!(
            "a formula can have {MAX_CHARACTERS} characters at most"
        ));
    }
    let text = SYNONYMS.iter().fold(text.to_owned(), |text, (sign, in_c)| {
        text.replace(sign, in_c)
    });
    let tokens = tokens(&text)?;
    let mut reader = Reader(&tokens);
    let tree = reader.binary(0)?;
    match reader.0.first() {
        None => Ok(tree),
        Some(Token::Sign(text) | Token::Word(text)) => {
            Err(format!("`{text}` does not belong here"))
        }
    }
}

fn tokens(mut text: &str) -> Result<Vec<Token<'_>>, String> {
    let is_of_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.';
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else {
            return Ok(tokens);
        };
        let (word, rest) = text.split_at(text.find(|it| !is_of_word(it)).unwrap_or(text.len()));
        if word.is_empty() {
            let signs = LEVELS.into_iter().flatten().chain(&OTHER_SIGNS);
            let sign = signs
                .filter(|sign| text.starts_with(**sign))
                .max_by_key(|sign| sign.len());
            let sign = sign.ok_or_else(|| match first {
                '=' => "`=` assigns, and `==` compares".to_owned(),
                _ => format!("`{first}` has no meaning in a formula"),
            })?;
            tokens.push(Token::Sign(sign));
            text = &text[sign.len()..];
        } else {
            tokens.push(match word {
                "and" => Token::Sign("&&"),
                "or" => Token::Sign("||"),
                "not" => Token::Sign("!"),
                _ => Token::Word(word),
            });
            text = rest;
        }
    }
}

/// The tokens that are left.
struct Reader<'a>(&'a [Token<'a>]);

impl<'a> Reader<'a> {
    fn sign(&mut self, among: &[&str]) -> Option<&'static str> {
        match self.0 {
            [Token::Sign(sign), rest @ ..] if among.contains(sign) => {
                self.0 = rest;
                Some(sign)
            }
            _ => None,
        }
    }

    fn word(&mut self) -> Result<&'a str, String> {
        match self.0.split_off_first() {
            Some(Token::Word(word)) => Ok(word),
            Some(Token::Sign(sign)) => Err(format!("a value is missing before `{sign}`")),
            None => Err("a value is missing at the end".into()),
        }
    }

    /// Takes the operators of this level and of tighter ones.
    fn binary(&mut self, loosest: usize) -> Result<Tree, String> {
        let mut left = self.unary()?;
        while let Some((level, sign)) =
            (loosest..LEVELS.len()).find_map(|level| Some((level, self.sign(LEVELS[level])?)))
        {
            left = Tree::Binary(sign, left.into(), self.binary(level + 1)?.into());
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Tree, String> {
        let Some(sign) = self.sign(&["!", "~", "-", "("]) else {
            return self.operand();
        };
        if sign == "(" {
            return self.until(")");
        }
        Ok(match (sign, self.unary()?) {
            ("-", Tree::Number(number, has_point)) => Tree::Number(-number, has_point),
            (_, operand) => Tree::Unary(sign, operand.into()),
        })
    }

    fn until(&mut self, close: &str) -> Result<Tree, String> {
        let inside = self.binary(0)?;
        self.sign(&[close])
            .ok_or_else(|| format!("a `{close}` is missing"))?;
        Ok(inside)
    }

    fn operand(&mut self) -> Result<Tree, String> {
        let word = self.word()?;
        if word.starts_with(|it: char| it.is_ascii_digit()) {
            return number(word).ok_or_else(|| format!("`{word}` is not a number"));
        }
        if let Some(truth) = ["false", "true"].iter().position(|it| *it == word) {
            return Ok(Tree::Number(truth as f64, false));
        }
        let mut name = word.to_owned();
        loop {
            match self.sign(&["[", "->"]) {
                Some("[") => name += &format!("[{}]", self.until("]")?.text()),
                Some(_) => name += &format!("->{}", self.word()?),
                None if matches!(self.0, [Token::Word(field), ..] if field.starts_with('.')) => {
                    name += self.word()?
                }
                None => return Ok(Tree::Name(name)),
            }
        }
    }
}

fn number(word: &str) -> Option<Tree> {
    let value = match word.strip_prefix("0x") {
        Some(digits) => f64::from(u32::from_str_radix(digits, 16).ok()?),
        None => word.trim_end_matches(['f', 'u', 'l', 'L']).parse().ok()?,
    };
    // Past this, a number and its neighbour would be the same.
    (value < 1e15).then(|| Tree::Number(value, word.contains('.')))
}

impl Tree {
    /// The same for two trees that differ only in spaces and parentheses, or in the order of what commutes.
    pub(super) fn text(&self) -> String {
        let operand = |tree: &Self| match tree {
            Self::Binary(..) => format!("({})", tree.text()),
            _ => tree.text(),
        };
        match self {
            Self::Number(number, _) => number.to_string(),
            Self::Name(name) => name.clone(),
            Self::Unary(sign, tree) => format!("{sign}{}", operand(tree)),
            Self::Binary(sign, left, right) => {
                let (left, right) = (operand(left), operand(right));
                match ["+", "*", "&", "|", "^"].contains(sign) && left < right {
                    true => format!("{right} {sign} {left}"),
                    false => format!("{left} {sign} {right}"),
                }
            }
        }
    }
}
