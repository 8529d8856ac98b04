use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Something that can be selected. For one source, loop and set of options, an id means the same in every step.
///
/// As text, and in JSON, it is a letter and a number: `v12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Id {
    /// `a`: a parameter of the function.
    Argument(u32),
    /// `i`: an IR instruction, scalar or generated. Those of the scalar function keep their ids in the output.
    Inst(u32),
    /// `l`: an IR block, scalar or generated.
    IrBlock(u32),
    /// `v`: a live-in of the plan, or a recipe and the value that it defines.
    Value(u32),
    /// `b`: a block of the plan.
    Block(u32),
    /// `r`: a region of the plan.
    Region(u32),
}

/// The text is not an [`Id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an id")]
pub struct IdError(String);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (letter, number) = match self {
            Self::Argument(number) => ('a', number),
            Self::Inst(number) => ('i', number),
            Self::IrBlock(number) => ('l', number),
            Self::Value(number) => ('v', number),
            Self::Block(number) => ('b', number),
            Self::Region(number) => ('r', number),
        };
        write!(f, "{letter}{number}")
    }
}

impl FromStr for Id {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let parse = || {
            let (letter, number) = text.split_at_checked(1)?;
            let variant = match letter {
                "a" => Self::Argument,
                "i" => Self::Inst,
                "l" => Self::IrBlock,
                "v" => Self::Value,
                "b" => Self::Block,
                "r" => Self::Region,
                _ => return None,
            };
            number.parse().ok().map(variant)
        };
        parse().ok_or_else(|| IdError(text.to_owned()))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = IdError;

    fn try_from(text: String) -> Result<Self, IdError> {
        text.parse()
    }
}
