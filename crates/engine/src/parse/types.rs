use std::rc::Rc;

use super::Result;
use super::lexer::Token;
use super::name::spelling;
use super::parser::Parser;
use super::type_size::{self, Oversized};
use crate::ir::{FloatKind, Lanes, Name, StructType, Type};

/// The widest integer that LLVM has.
const MAX_INT_BITS: u32 = 1 << 23;

/// Whether `word` starts a type.
pub fn is_type_word(word: &str) -> bool {
    sized_type(word).is_some()
        || float_kind(word).is_some()
        || is_other(word)
        || matches!(word, "void" | "ptr" | "target")
}

/// `i32` or `b32`, of any width.
fn sized_type(word: &str) -> Option<Type> {
    match word.split_at_checked(1)? {
        ("i", bits) => bits.parse().ok().map(Type::Int),
        ("b", bits) => bits.parse().ok().map(Type::Byte),
        _ => None,
    }
}

fn float_kind(word: &str) -> Option<FloatKind> {
    use FloatKind::*;
    [Float, Double, Half, BFloat, X86Fp80, Fp128, PpcFp128]
        .into_iter()
        .find(|kind| kind.keyword() == word)
}

fn is_other(word: &str) -> bool {
    matches!(word, "label" | "metadata" | "token" | "x86_amx" | "x86_mmx")
}

impl Parser<'_> {
    /// Any type but `void`.
    pub fn ty(&mut self) -> Result<Type> {
        match self.current.token {
            Token::Word => self.primitive_type(),
            Token::Local => Ok(self.named_type()),
            Token::OpenBracket => self.nested(Self::array_type),
            Token::Less if self.next.token != Token::OpenBrace => self.nested(Self::vector_type),
            Token::Less | Token::OpenBrace => self.nested(Self::struct_type),
            _ => self.expected("a type"),
        }
    }

    pub fn result_type(&mut self) -> Result<Type> {
        if self.eat_word("void") {
            Ok(Type::Void)
        } else {
            self.ty()
        }
    }

    fn primitive_type(&mut self) -> Result<Type> {
        let word = self.current.text;
        if self.eat_word("ptr") {
            return Ok(Type::Ptr(if self.eat_word("addrspace") {
                self.address_space()?
            } else {
                0
            }));
        }
        if self.eat_word("target") {
            return Ok(Type::Other(
                format!("target({})", self.parenthesized()?).into(),
            ));
        }
        let ty = match (sized_type(word), float_kind(word)) {
            (Some(ty @ (Type::Int(1..=MAX_INT_BITS) | Type::Byte(1..=MAX_INT_BITS))), _) => ty,
            (Some(ty), _) => {
                let what = if ty.is_int() {
                    "an integer"
                } else {
                    "a byte type"
                };
                return self.fail(
                    self.current.span,
                    format!("{what} has 1 to {MAX_INT_BITS} bits"),
                );
            }
            (_, Some(kind)) => Type::Float(kind),
            _ if is_other(word) => Type::Other(self.intern(word)),
            _ => return self.expected("a type"),
        };
        self.bump();
        Ok(ty)
    }

    /// `(3)`, or `("A")` for a space that the data layout names.
    pub fn address_space(&mut self) -> Result<u32> {
        self.expect(Token::OpenParen)?;
        let space = if self.at(Token::String) {
            let key = self.string()?;
            let mut parts = self.module.layout_text.as_deref().unwrap_or("").split('-');
            parts
                .find_map(|part| part.strip_prefix(&*key)?.parse().ok())
                .unwrap_or(0)
        } else {
            self.number()?
        };
        self.expect(Token::CloseParen)?;
        Ok(space)
    }

    fn named_type(&mut self) -> Type {
        let lexeme = self.bump();
        let name = Name::new(&spelling(lexeme));
        if !self.references.defined_types.contains_key(&name) {
            self.references
                .early_types
                .push((name.clone(), lexeme.span));
        }
        self.references
            .aliases
            .get(&name)
            .cloned()
            .unwrap_or(Type::Named(name))
    }

    fn array_type(&mut self) -> Result<Type> {
        self.bump();
        let length = self.number()?;
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(Token::CloseBracket)?;
        Ok(Type::Array(length, Rc::new(element)))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let start = self.bump().span.start;
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let min = self.number()?;
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(Token::Greater)?;
        if min == 0 || !(element.is_vector_element() || matches!(element, Type::Other(_))) {
            return self.fail(
                self.span_from(start),
                "a vector holds one or more integers, floats, pointers or bytes",
            );
        }
        Ok(Type::vector(Lanes { min, scalable }, element))
    }

    fn struct_type(&mut self) -> Result<Type> {
        let packed = self.eat(Token::Less);
        self.bump();
        let fields = self.list(Token::CloseBrace, Self::ty)?;
        if packed {
            self.expect(Token::Greater)?;
        }
        Ok(Type::Struct(Rc::new(StructType { fields, packed })))
    }

    /// `%name = type ...`
    pub fn type_definition(&mut self) -> Result<()> {
        let lexeme = self.bump();
        self.expect(Token::Equals)?;
        if !self.eat_word("type") {
            let error = self.error(lexeme.span, "this instruction stands outside any function");
            return Err(error
                .with_advice("Give the whole function, from `define` to its closing `}`.")
                .into());
        }
        let name = Name::new(&spelling(lexeme));
        if self
            .references
            .defined_types
            .insert(name.clone(), lexeme.span)
            .is_some()
        {
            return self.fail(lexeme.span, format!("the type `%{name}` is defined twice"));
        }
        if !self.eat_word("opaque") {
            let body = self.ty()?;
            // Only a struct is a type of its own. The name of any other is an abbreviation.
            if !matches!(body, Type::Struct(_)) {
                type_size::check_unnamed(&body).or_else(|fault| {
                    self.fail(lexeme.span, format!("the type `%{name}` {fault}"))
                })?;
                self.references.aliases.insert(name.clone(), body.clone());
            }
            self.module.types.insert(name, body);
        }
        Ok(())
    }

    /// Makes sure that every named type exists, and that its layout can be computed.
    pub fn check_named_types(&self) -> Result<()> {
        let defined = &self.references.defined_types;
        let is_struct =
            |name| defined.contains_key(name) && !self.references.aliases.contains_key(name);
        if let Some((name, span)) = self
            .references
            .early_types
            .iter()
            .find(|(name, _)| !is_struct(name))
        {
            let error = self.error(*span, format!("the type `%{name}` is not defined"));
            return Err(error
                .with_advice(format!("Copy its `%{name} = type` line too."))
                .into());
        }
        type_size::check(&self.module.types).or_else(|Oversized { name, fault }| {
            self.fail(defined[name], format!("the type `%{name}` {fault}"))
        })
    }
}
