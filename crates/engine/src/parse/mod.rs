//! Reads textual LLVM IR, by recursive descent. Each file adds one part of the grammar to [`parser::Parser`].

mod attribute;
mod call;
mod constant;
mod dangling;
mod error;
mod float;
mod foreign;
mod fragment;
mod function;
mod global;
mod instruction;
mod lexer;
mod locals;
mod metadata;
mod miscopied;
mod missing;
mod module;
mod name;
mod opaque;
mod parser;
mod type_size;
mod types;
mod unoptimized;

pub use error::{ParseError, Remedy};
pub use foreign::decode;
pub use fragment::{leading_constant, leading_type};
pub use unoptimized::unoptimized_hint;

use crate::ir::{Module, Span};
use crate::limits;

type Result<T> = std::result::Result<T, Box<ParseError>>;

/// Reads and verifies a module. What a function that was cut out of its module lacks is declared or dropped.
pub fn parse_module(source: &str) -> std::result::Result<Module, ParseError> {
    check_size(source.len())?;
    parser::Parser::new(source)
        .module()
        .map_err(|error| foreign::explain(source, *error))
}

pub fn check_size(bytes: usize) -> std::result::Result<(), ParseError> {
    if bytes <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let message = format!(
        "the source is larger than the limit of {} MiB",
        limits::SOURCE_BYTES >> 20
    );
    Err(ParseError::new("", Span::default(), message).with_command(
        "Take out the function that you need.",
        "llvm-extract -S --func=NAME big.ll -o loop.ll",
    ))
}
