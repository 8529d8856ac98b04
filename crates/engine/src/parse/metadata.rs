use std::rc::Rc;

use super::Result;
use super::lexer::Token;
use super::parser::Parser;
use crate::ir::{Attachment, ConstantKind, Metadata, MetadataNode, Type, Value};
use crate::limits;

impl Parser<'_> {
    /// `!7 = ...`
    pub fn metadata_definition(&mut self) -> Result<()> {
        let span = self.current.span;
        let number = self.metadata_number()?;
        self.expect(Token::Equals)?;
        let node = self.metadata_node()?;
        match self.module.metadata.insert(number, node) {
            Some(_) => self.fail(span, format!("`!{number}` is defined twice")),
            None => Ok(()),
        }
    }

    /// `!name = !{...}`
    pub fn named_metadata(&mut self) -> Result<()> {
        self.bump();
        self.expect(Token::Equals)?;
        self.metadata_node().map(drop)
    }

    /// `!kind !7`
    pub fn attachment(&mut self) -> Result<Attachment> {
        let kind = self.expect(Token::MetadataName)?.text;
        let node = if self.at(Token::MetadataNumber) {
            self.metadata_reference()?
        } else {
            Metadata::Inline(Rc::new(self.metadata_node()?))
        };
        Ok(Attachment {
            kind: self.intern(&kind[1..]),
            node,
        })
    }

    /// An argument of type `metadata`, which is kept as text.
    pub fn metadata_argument(&mut self, ty: &Type) -> Result<Value> {
        let start = self.start();
        if matches!(
            self.current.token,
            Token::MetadataNumber | Token::MetadataName | Token::Bang
        ) {
            self.metadata()?;
        } else {
            let ty = self.ty()?;
            if !self.eat(Token::Local) {
                self.constant(&ty)?;
            }
        }
        Ok(Value::constant(
            ty.clone(),
            ConstantKind::Other(self.text_from(start)),
        ))
    }

    pub fn metadata_reference(&mut self) -> Result<Metadata> {
        let number = self.metadata_number()?;
        self.references.metadata.insert(number);
        Ok(Metadata::Numbered(number))
    }

    fn metadata_number(&mut self) -> Result<u32> {
        let span = self.current.span;
        match self.numbered(Token::MetadataNumber)? {
            number @ ..=limits::METADATA_NUMBER => Ok(number),
            _ => self.fail(
                span,
                format!(
                    "this number is above the limit of {}",
                    limits::METADATA_NUMBER
                ),
            ),
        }
    }

    fn metadata(&mut self) -> Result<Metadata> {
        match (self.current.token, self.next.token) {
            (Token::MetadataNumber, _) => self.metadata_reference(),
            (Token::Bang, Token::String) => {
                self.bump();
                Ok(Metadata::String(self.string()?))
            }
            (Token::Bang | Token::MetadataName, _) => {
                Ok(Metadata::Inline(Rc::new(self.nested(Self::metadata_node)?)))
            }
            _ if self.eat_word("null") => Ok(Metadata::Null),
            _ => self.typed_constant().map(Metadata::Value),
        }
    }

    pub fn metadata_node(&mut self) -> Result<MetadataNode> {
        let start = self.start();
        let distinct = self.eat_word("distinct");
        if self.eat(Token::MetadataName) {
            self.parenthesized()?;
            return Ok(MetadataNode::Specialized(self.text_from(start)));
        }
        self.expect(Token::Bang)?;
        self.expect(Token::OpenBrace)?;
        Ok(MetadataNode::Tuple {
            distinct,
            operands: self.list(Token::CloseBrace, Self::metadata)?,
        })
    }
}
