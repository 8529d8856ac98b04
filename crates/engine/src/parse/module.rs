//! The top level of a module.

use itertools::Itertools;

use super::lexer::Token;
use super::name::spelling;
use super::parser::Parser;
use super::{ParseError, Result, dangling, missing};
use crate::ir::{DataLayout, Item, Module, Name, Span};
use crate::verify::verify_function;

impl Parser<'_> {
    pub fn module(mut self) -> Result<Module> {
        loop {
            self.keep_comments();
            if self.at(Token::End) {
                break;
            }
            let item = self.item()?;
            self.module.items.push(item);
        }
        self.check_named_types()?;
        dangling::drop_references(&mut self.module, &self.references.metadata);
        missing::declare(&mut self.module, self.references);
        for function in &self.module.functions {
            verify_function(&self.module, function)
                .map_err(|invalid| ParseError::new(self.source, invalid.span, invalid.message))?;
        }
        Ok(self.module)
    }

    /// Keeps the comments and the blank lines before the next entity.
    fn keep_comments(&mut self) {
        let gap = self.slice(Span {
            start: self.previous_end,
            end: self.start(),
        });
        if gap == "\n" {
            return;
        }
        let mut lines = gap
            .split('\n')
            .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        // The first and the last piece share their lines with entities.
        let first = lines.next();
        let last = lines.next_back();
        let is_text = |line: &&str| !line.is_empty();
        let lines = first
            .filter(is_text)
            .into_iter()
            .chain(lines)
            .chain(last.filter(is_text));
        let mut lines = lines
            .dedup_by(|one, other| one.is_empty() && other.is_empty())
            .collect_vec();
        if self.at(Token::End) {
            lines.pop_if(|line| line.is_empty());
        }
        let skipped = usize::from(self.previous_end == 0 && lines.first() == Some(&""));
        if lines.len() > skipped {
            self.module
                .items
                .push(Item::Text(lines[skipped..].join("\n").into()));
        }
    }

    fn item(&mut self) -> Result<Item> {
        let start = self.start();
        match (self.current.token, self.current.text) {
            (_, "define") => {
                let function = self.function()?;
                self.module.functions.push(function);
                return Ok(Item::Function(self.module.functions.len() - 1));
            }
            (_, "declare") => self.declaration()?,
            (_, "attributes") => self.attribute_group()?,
            (_, "target") => self.target()?,
            (_, "source_filename") => self.source_filename()?,
            (_, "module") => return self.module_assembly(),
            (_, "uselistorder" | "uselistorder_bb") => self.use_list_order()?,
            (Token::Local, _) => self.type_definition()?,
            (Token::Global, _) => self.global()?,
            (Token::Comdat, _) => self.comdat_definition()?,
            (Token::MetadataNumber, _) => self.metadata_definition()?,
            (Token::MetadataName, _) => self.named_metadata()?,
            (Token::Summary, _) => self.summary()?,
            _ => return self.expected("`define`, `declare`, a global, a type or metadata"),
        }
        Ok(Item::Text(self.text_from(start)))
    }

    fn source_filename(&mut self) -> Result<()> {
        self.bump();
        self.expect(Token::Equals)?;
        self.expect(Token::String).map(drop)
    }

    /// `module asm "..."`. Since LLVM 23 it may have properties, and a string for each line of the assembly.
    fn module_assembly(&mut self) -> Result<Item> {
        let start = self.bump().span.start;
        self.expect_word("asm")?;
        let has_properties = self.eat(Token::OpenParen);
        if has_properties {
            self.list(Token::CloseParen, |parser| {
                parser.expect(Token::Label)?;
                parser.expect(Token::String)
            })?;
        }
        let head = self.text_from(start);
        let mut lines = vec![&*head, self.expect(Token::String)?.text];
        while self.at(Token::String) {
            lines.push(self.bump().text);
        }
        let separator = if has_properties || lines.len() > 2 {
            "\n    "
        } else {
            " "
        };
        Ok(Item::Text(lines.join(separator).into()))
    }

    fn target(&mut self) -> Result<()> {
        self.bump();
        let is_triple = self.eat_word("triple");
        if !is_triple && !self.eat_word("datalayout") {
            return self.expected("`triple` or `datalayout`");
        }
        self.expect(Token::Equals)?;
        let span = self.current.span;
        let text = self.string()?;
        if is_triple {
            self.module.triple = Some(text);
        } else {
            self.module.layout = DataLayout::parse(&text).or_else(|part| {
                self.fail(
                    span,
                    format!("the data layout has a part that cannot be read: `{part}`"),
                )
            })?;
            self.module.layout_text = Some(text);
        }
        Ok(())
    }

    /// `$name = comdat any`
    fn comdat_definition(&mut self) -> Result<()> {
        let name = Name::new(&spelling(self.bump()));
        self.references.defined_comdats.insert(name);
        self.expect(Token::Equals)?;
        self.expect_word("comdat")?;
        self.expect(Token::Word).map(drop)
    }

    /// `^0 = module: (...)`, which ThinLTO writes.
    fn summary(&mut self) -> Result<()> {
        self.bump();
        self.expect(Token::Equals)?;
        self.expect(Token::Label)?;
        if self.eat(Token::Int) {
            Ok(())
        } else {
            self.parenthesized().map(drop)
        }
    }

    /// `uselistorder ptr @g, { 1, 0 }`
    pub fn use_list_order(&mut self) -> Result<()> {
        while !(self.at(Token::OpenBrace) && self.next.token == Token::Int || self.at(Token::End)) {
            self.bump();
        }
        self.expect(Token::OpenBrace)?;
        self.list(Token::CloseBrace, Self::number::<u32>).map(drop)
    }
}
