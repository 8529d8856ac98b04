//! Attributes, linkages and calling conventions. Each release of LLVM adds some, so they are not listed:
//! any word is one, unless it starts something else.

use super::Result;
use super::constant::is_constant_word;
use super::instruction::is_instruction_word;
use super::lexer::Token;
use super::parser::Parser;
use super::types::is_type_word;
use crate::ir::{Attribute, Attributes};

fn starts_something_else(word: &str) -> bool {
    is_type_word(word)
        || is_constant_word(word)
        || is_instruction_word(word)
        || matches!(
            word,
            "define" | "declare" | "attributes" | "source_filename" | "module" | "to" | "unwind"
        )
        || matches!(
            word,
            "section" | "partition" | "comdat" | "gc" | "prefix" | "prologue" | "personality"
        )
        || matches!(
            word,
            "global" | "constant" | "alias" | "ifunc" | "uselistorder" | "uselistorder_bb"
        )
}

impl Parser<'_> {
    pub fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Vec::new();
        loop {
            attributes.push(match self.current.token {
                Token::Word if !starts_something_else(self.current.text) => {
                    self.keyword_attribute()?
                }
                Token::String => {
                    let key = self.string()?;
                    Attribute::Text(
                        key,
                        if self.eat(Token::Equals) {
                            Some(self.string()?)
                        } else {
                            None
                        },
                    )
                }
                Token::AttributeGroup => Attribute::Group(self.numbered(Token::AttributeGroup)?),
                _ => return Ok(attributes),
            });
        }
    }

    fn keyword_attribute(&mut self) -> Result<Attribute> {
        let key = self.bump().text;
        let argument = if self.at(Token::OpenParen) {
            Some(self.attribute_argument(key)?)
        } else if self.eat(Token::Equals) || matches!(key, "align" | "cc") {
            let start = self.start();
            if key == "align" {
                self.alignment()?
            } else {
                self.number()?
            };
            Some(self.intern(self.slice(self.span_from(start))))
        } else {
            None
        };
        Ok(Attribute::Keyword(self.intern(key), argument))
    }

    fn attribute_argument(&mut self, key: &str) -> Result<std::rc::Rc<str>> {
        if !matches!(
            key,
            "byval" | "byref" | "sret" | "inalloca" | "preallocated" | "elementtype"
        ) {
            return self.parenthesized();
        }
        self.bump();
        let ty = self.ty()?;
        self.expect(Token::CloseParen)?;
        Ok(ty.to_string().into())
    }

    /// The number after `align`.
    pub fn alignment(&mut self) -> Result<u64> {
        let span = self.current.span;
        match self.number::<u64>()? {
            align if align.is_power_of_two() && align <= 1 << 32 => Ok(align),
            _ => self.fail(span, "an alignment is a power of two, up to 2³²"),
        }
    }

    /// `attributes #0 = { ... }`. A group that is given twice has the attributes of both.
    pub fn attribute_group(&mut self) -> Result<()> {
        let start = self.bump().span.start;
        let number = self.numbered(Token::AttributeGroup)?;
        self.expect(Token::Equals)?;
        self.expect(Token::OpenBrace)?;
        let attributes = self.attributes()?;
        self.expect(Token::CloseBrace)?;
        if attributes
            .iter()
            .any(|attribute| matches!(attribute, Attribute::Group(_)))
        {
            return self.fail(
                self.span_from(start),
                "an attribute group cannot contain a group",
            );
        }
        self.module
            .attribute_groups
            .entry(number)
            .or_default()
            .extend(attributes);
        Ok(())
    }
}
