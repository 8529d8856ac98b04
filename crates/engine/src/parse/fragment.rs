//! Reads one type or one constant at the start of a text that is otherwise no IR.

use super::parser::Parser;
use super::{ParseError, Result};
use crate::ir::{Module, Type, Value};

/// What was read, and how many bytes it takes. An error has its place in the text that was given.
type Fragment<T> = std::result::Result<(T, usize), Box<ParseError>>;

pub fn leading_type(text: &str, module: &Module) -> Fragment<Type> {
    leading(text, module, Parser::result_type)
}

pub fn leading_constant(text: &str, ty: &Type, module: &Module) -> Fragment<Value> {
    leading(text, module, |parser| parser.constant(ty))
}

fn leading<'s, T>(
    text: &'s str,
    module: &Module,
    rule: impl FnOnce(&mut Parser<'s>) -> Result<T>,
) -> Fragment<T> {
    let mut parser = Parser::new(text);
    // Only a constant expression looks into named types, and a module may have many.
    if text.contains("getelementptr") {
        parser.module.types = module.types.clone();
    }
    let read = rule(&mut parser)?;
    Ok((read, parser.previous_end as usize))
}
