//! The names in one function. Values and blocks may be used before they are defined, so such a use gets a
//! stand-in, which is replaced at the end of the function.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::Result;
use super::lexer::{Lexeme, Token};
use super::name::spelling;
use super::parser::Parser;
use crate::ir::{BlockId, Function, Inst, Name, Piece, Span, Type, Value};

#[derive(Default)]
pub struct Locals<'s> {
    names: FxHashMap<Cow<'s, str>, Local>,
    /// The lowest number that the next unnamed value may have.
    next_number: u64,
    /// The stand-in for the nth is `Value::Arg(!n)`, which is far past any real parameter.
    early_values: Vec<(Lexeme<'s>, Type)>,
    /// The stand-in for the nth is the nth block.
    labels: Vec<Lexeme<'s>>,
    /// The operands and blocks of the instruction that is being read, and where each is written.
    pub operands: Vec<Value>,
    pub blocks: Vec<BlockId>,
    pub places: Vec<(Span, Piece)>,
    /// Empty, and as large as the largest function so far.
    pub room: Vec<Inst>,
}

pub enum Local {
    Value(Value, Type),
    Block(BlockId),
}

impl Locals<'_> {
    pub fn is_in_function(&self) -> bool {
        !self.names.is_empty()
    }

    /// Forgets the function, and keeps the memory for the next.
    pub fn clear(&mut self) {
        // Clearing takes as long as the table is large, so one huge function must not slow down all the others.
        let used = self.names.len();
        self.names.clear();
        self.names.shrink_to(4 * used);
        self.next_number = 0;
        self.early_values.clear();
        self.labels.clear();
    }
}

impl<'s> Parser<'s> {
    /// Names a parameter, a block or a result. One that has no name gets the next number.
    pub fn define_local(&mut self, written: Option<Lexeme<'s>>, local: Local) -> Result<Name> {
        let span = written.map_or(self.current.span, |lexeme| lexeme.span);
        let next_number = self.locals.next_number;
        let spelled = written
            .map(spelling)
            .filter(|name| name != "\"\"")
            .unwrap_or_else(|| next_number.to_string().into());
        let name = Name::new(&spelled);
        match self.locals.names.entry(spelled) {
            Entry::Occupied(_) => return self.fail(span, format!("`%{name}` is defined twice")),
            Entry::Vacant(entry) => entry.insert(local),
        };
        if name.is_number() {
            match name.as_str().parse::<u32>().map(u64::from) {
                Ok(number) if number >= next_number => self.locals.next_number = number + 1,
                Ok(_) => {
                    return self.fail(
                        span,
                        format!("numbered names must rise: this must be `%{next_number}` or above"),
                    );
                }
                Err(_) => return self.fail(span, "this number is out of range"),
            }
        }
        Ok(name)
    }

    /// Reads a value of type `ty`, as the instruction's next operand.
    pub fn operand(&mut self, ty: &Type) -> Result<()> {
        let start = self.start();
        let value = match ty {
            Type::Other(keyword) if &**keyword == "metadata" => self.metadata_argument(ty)?,
            _ if self.at(Token::Local) => self.local_value(ty)?,
            _ => self.constant(ty)?,
        };
        self.locals.operands.push(value);
        self.locals
            .places
            .push((self.span_from(start), Piece::Operand));
        Ok(())
    }

    /// Reads a type and an operand. Gives the type.
    pub fn typed_operand(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        self.operand(&ty)?;
        Ok(ty)
    }

    /// Reads `%name`, as the instruction's next block.
    pub fn block_operand(&mut self) -> Result<()> {
        let lexeme = self.expect(Token::Local)?;
        self.locals
            .blocks
            .push(BlockId::new(self.locals.labels.len()));
        self.locals.labels.push(lexeme);
        self.locals.places.push((lexeme.span, Piece::Block));
        Ok(())
    }

    /// `label %name`
    pub fn label_operand(&mut self) -> Result<()> {
        self.expect_word("label")?;
        self.block_operand()
    }

    fn local_value(&mut self, ty: &Type) -> Result<Value> {
        let lexeme = self.bump();
        if let Some(value) = self.defined_value(lexeme, ty)? {
            return Ok(value);
        }
        self.locals.early_values.push((lexeme, ty.clone()));
        Ok(Value::Arg(!(self.locals.early_values.len() as u32 - 1)))
    }

    fn defined_value(&self, lexeme: Lexeme<'s>, ty: &Type) -> Result<Option<Value>> {
        let name = spelling(lexeme);
        match self.locals.names.get(&name) {
            None => Ok(None),
            Some(Local::Value(value, actual)) if actual == ty => Ok(Some(value.clone())),
            Some(Local::Value(_, actual)) => self.fail(
                lexeme.span,
                format!("`%{name}` has the type `{actual}`, but is used as `{ty}`"),
            ),
            Some(Local::Block(_)) => self.fail(
                lexeme.span,
                format!("`%{name}` is a block, but is used as `{ty}`"),
            ),
        }
    }

    /// Replaces the stand-ins.
    pub fn resolve_locals(&self, function: &mut Function) -> Result<()> {
        for inst in function.insts.values_mut() {
            for operand in &mut inst.operands {
                if let Value::Arg(index) = *operand
                    && let Some((lexeme, ty)) = self.locals.early_values.get(!index as usize)
                {
                    *operand = self
                        .defined_value(*lexeme, ty)?
                        .map_or_else(|| self.undefined("value", *lexeme), Ok)?;
                }
            }
            for block in &mut inst.blocks {
                let lexeme = self.locals.labels[block.index()];
                *block = match self.locals.names.get(&spelling(lexeme)) {
                    Some(Local::Block(block)) => *block,
                    _ => return self.undefined("block", lexeme),
                };
            }
        }
        Ok(())
    }

    fn undefined<T>(&self, kind: &str, lexeme: Lexeme) -> Result<T> {
        self.fail(
            lexeme.span,
            format!("this function has no {kind} `%{}`", spelling(lexeme)),
        )
    }
}
