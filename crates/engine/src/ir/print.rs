use std::fmt;

use super::{Function, Value};

impl Function {
    /// An operand as LLVM prints it, without its type.
    pub fn operand<'a>(&'a self, value: &'a Value) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match (self.name_of(value), value.as_signed()) {
            (Some(name), _) => write!(f, "%{name}"),
            (_, Some(number)) => write!(f, "{number}"),
            _ => write!(f, "{value:?}"),
        })
    }
}
