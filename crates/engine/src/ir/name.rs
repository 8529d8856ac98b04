use std::fmt;

use ecow::EcoString;

/// The name of a value, block or type, without its `%` or `@`, spelled as LLVM prints it: quoted only where it
/// must be. Unnamed values carry their number, and `"7"` keeps its quotes to differ from `7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(EcoString);

impl Name {
    /// `spelling` must already be as LLVM prints it.
    pub fn new(spelling: &str) -> Self {
        Self(spelling.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_number(&self) -> bool {
        self.0.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether new names can be made from this one by adding a suffix.
    pub fn is_plain(&self) -> bool {
        !self.is_number() && !self.0.starts_with('"')
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
