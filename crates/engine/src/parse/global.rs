//! Global variables and aliases.

use super::Result;
use super::instruction::is_instruction_word;
use super::lexer::{Lexeme, Token};
use super::name::spelling;
use super::parser::Parser;
use crate::ir::{Global, Name};

impl Parser<'_> {
    /// Consumes the `@name` that an entity is given.
    pub fn global_definition(&mut self) -> Result<Name> {
        let lexeme = self.expect(Token::Global)?;
        let name = Name::new(&spelling(lexeme));
        if !self.references.defined_globals.insert(name.clone()) {
            return self.fail(lexeme.span, format!("`@{name}` is defined twice"));
        }
        Ok(name)
    }

    /// Consumes a use of `@name`.
    pub fn global_reference(&mut self, address_space: u32) -> Name {
        let lexeme = self.bump();
        self.references.use_global(lexeme, address_space)
    }

    pub fn global(&mut self) -> Result<()> {
        let name = self.global_definition()?;
        self.expect(Token::Equals)?;
        let markers = self.attributes()?;
        let has = |parser: &Self, keys: &[&str]| {
            keys.iter()
                .any(|key| parser.module.attribute(&markers, key).is_some())
        };
        let is_constant = match self.current.text {
            "alias" | "ifunc" => return self.alias(&name),
            "global" | "constant" => self.bump().text == "constant",
            _ => return self.expected("`global`, `constant` or `alias`"),
        };
        let ty = self.ty()?;
        let initializer = if has(self, &["external", "extern_weak"]) {
            None
        } else {
            Some(self.constant(&ty)?)
        };
        let align = self.global_options(&name)?;
        let may_be_absent = has(self, &["extern_weak"]);
        self.module.globals.insert(
            name,
            Global {
                ty,
                is_constant,
                may_be_absent,
                align,
                initializer,
            },
        );
        Ok(())
    }

    /// An alias is no object of its own, so it gets no entry among the module's globals.
    fn alias(&mut self, name: &Name) -> Result<()> {
        self.bump();
        self.result_type()?;
        if self.at(Token::OpenParen) {
            self.parenthesized()?;
        }
        self.comma()?;
        if is_instruction_word(self.current.text) {
            self.unmodelled_expression(self.start())?;
        } else {
            self.typed_constant()?;
        }
        self.global_options(name).map(drop)
    }

    /// What follows the initializer. Gives the alignment.
    fn global_options(&mut self, name: &Name) -> Result<Option<u64>> {
        let mut align = None;
        while self.eat(Token::Comma) {
            if self.at(Token::MetadataName) {
                self.attachment()?;
            } else if self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.eat_word("comdat") {
                self.comdat_reference(name)?;
            } else if let Lexeme {
                text: "section" | "partition" | "code_model",
                ..
            } = self.expect(Token::Word)?
            {
                self.string()?;
            }
        }
        if !self.at(Token::Word) {
            self.attributes()?;
        }
        Ok(align)
    }

    /// What follows `comdat`: its name, unless that is the name of its `member`.
    pub fn comdat_reference(&mut self, member: &Name) -> Result<()> {
        let mut name = member.clone();
        if self.eat(Token::OpenParen) {
            name = Name::new(&spelling(self.expect(Token::Comdat)?));
            self.expect(Token::CloseParen)?;
        } else if name.is_number() {
            return self.expected("a comdat's name in parentheses, since its member has no name");
        }
        self.references.comdats.insert(name);
        Ok(())
    }
}
