use std::fmt;

use serde::{Deserialize, Serialize};

use super::Id;

/// One line of a plan or of IR. It prints as its indentation and its tokens, with nothing between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The recipe or instruction on this line, or the block or region that it opens.
    pub id: Option<Id>,
    /// In spaces. The lines of a [`Block`](super::Block) have none.
    pub indent: u32,
    /// The text, in pieces.
    pub tokens: Vec<Token>,
    /// What the current step did to it.
    pub change: Option<Change>,
    /// In the Generate phase: code generation has not reached it yet.
    pub is_pending: bool,
}

/// A piece of a [`Line`] or of a sentence. Its text may come from the user, and is never markup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Token {
    /// How to show it.
    pub kind: TokenKind,
    /// What to show.
    pub text: String,
    /// What it names.
    pub id: Option<Id>,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TokenKind {
    /// Spaces, punctuation, types, flags and prose.
    Text,
    /// The kind of a recipe, such as `WIDEN`. [`define`](crate::define) explains it.
    Recipe,
    /// An operation, such as `add` or `logical-and`. [`define`](crate::define) explains those that only plans have.
    Opcode,
    /// The name of a value, where it is defined.
    Def,
    /// An operand that is not a constant.
    Use,
    /// A constant operand.
    Constant,
    /// The name of a block or a region.
    Label,
    /// A comment, or metadata.
    Comment,
}

/// How something differs from what it was in the previous step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// It is new.
    Added,
    /// It was rewritten or moved.
    Changed,
    /// It is gone, and is shown as it was.
    Removed,
}

impl Line {
    pub(crate) fn new(id: Option<Id>, tokens: Vec<Token>) -> Self {
        Self {
            id,
            tokens,
            ..Self::default()
        }
    }
}

impl Token {
    pub(crate) fn new(kind: TokenKind, text: impl ToString, id: Option<Id>) -> Self {
        Self {
            kind,
            text: text.to_string(),
            id,
        }
    }

    pub(crate) fn plain(text: impl ToString) -> Self {
        Self::new(TokenKind::Text, text, None)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:1$}", "", self.indent as usize)?;
        self.tokens
            .iter()
            .try_for_each(|token| f.write_str(&token.text))
    }
}

/// The lines as plain text, each with a newline after it.
pub fn to_text(lines: &[Line]) -> String {
    lines.iter().map(|line| line.to_string() + "\n").collect()
}
