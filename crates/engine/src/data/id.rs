use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Something that can be selected. For one source, loop and set of options, an id means the same in every step.
///
/// As text, and in JSON, it is a letter and a number: `v12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

impl Id {
    fn parts(self) -> (u8, u32) {
        match self {
            Self::Argument(number) => (b'a', number),
            Self::Inst(number) => (b'i', number),
            Self::IrBlock(number) => (b'l', number),
            Self::Value(number) => (b'v', number),
            Self::Block(number) => (b'b', number),
            Self::Region(number) => (b'r', number),
        }
    }

    fn from_parts((letter, number): (u8, u32)) -> Option<Self> {
        let variants = [
            Self::Value,
            Self::Inst,
            Self::Block,
            Self::IrBlock,
            Self::Argument,
            Self::Region,
        ];
        variants
            .into_iter()
            .map(|variant| variant(number))
            .find(|id| id.parts().0 == letter)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (letter, number) = self.parts();
        write!(f, "{}{number}", char::from(letter))
    }
}

impl FromStr for Id {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let parse = || Self::from_parts((text.bytes().next()?, text.get(1..)?.parse().ok()?));
        parse().ok_or_else(|| IdError(text.to_owned()))
    }
}

/// A frame has thousands of ids, so a binary format gets them without the detour through text.
impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.parts().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?
                .parse()
                .map_err(Error::custom);
        }
        Self::from_parts(Deserialize::deserialize(deserializer)?)
            .ok_or_else(|| Error::custom("this is not an id"))
    }
}
