//! Prints IR as LLVM does.

mod constant;
mod float;
mod function;
mod instruction;
mod printer;

use std::fmt;

use itertools::Itertools;

use super::{Attribute, Item, Metadata, MetadataNode, Module};

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.items.iter().try_for_each(|item| match item {
            Item::Function(index) => match self.printed_bodies.get(index) {
                Some(body) => write!(f, "{} {body}", self.functions[*index].header()),
                None => self.functions[*index].fmt(f),
            },
            Item::Text(text) => writeln!(f, "{text}"),
        })
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Keyword(key, None) => f.write_str(key),
            Self::Keyword(key, Some(argument)) if matches!(&**key, "align" | "cc") => {
                write!(f, "{key} {argument}")
            }
            Self::Keyword(key, Some(argument)) => write!(f, "{key}({argument})"),
            Self::Text(key, None) => write!(f, "\"{key}\""),
            Self::Text(key, Some(value)) => write!(f, "\"{key}\"=\"{value}\""),
            Self::Group(number) => write!(f, "#{number}"),
        }
    }
}

impl fmt::Display for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbered(number) => write!(f, "!{number}"),
            Self::Inline(node) => node.fmt(f),
            Self::String(text) => write!(f, "!\"{text}\""),
            Self::Value(value) => constant::typed(value).fmt(f),
            Self::Null => f.write_str("null"),
        }
    }
}

impl fmt::Display for MetadataNode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tuple { distinct, operands } => {
                write!(
                    f,
                    "{}!{{{}}}",
                    if *distinct { "distinct " } else { "" },
                    operands.iter().format(", ")
                )
            }
            Self::Specialized(text) => f.write_str(text),
        }
    }
}

/// Each item with a space before it.
pub(super) fn spaced<T: fmt::Display>(
    items: impl IntoIterator<Item = T> + Copy,
) -> impl fmt::Display {
    fmt::from_fn(move |f| items.into_iter().try_for_each(|item| write!(f, " {item}")))
}
