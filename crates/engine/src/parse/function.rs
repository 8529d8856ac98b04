//! Function headers, bodies and blocks.

use cranelift_entity::{EntityRef, PrimaryMap};

use super::Result;
use super::lexer::Token;
use super::locals::Local;
use super::parser::Parser;
use crate::ir::{Block, Declaration, Function, Inst, InstId, Name, Parameter, Type, Value};

impl Parser<'_> {
    pub fn declaration(&mut self) -> Result<()> {
        self.bump();
        while self.at(Token::MetadataName) {
            self.attachment()?;
        }
        self.header(false)?;
        self.locals.clear();
        Ok(())
    }

    pub fn function(&mut self) -> Result<Function> {
        let start = self.bump().span.start;
        let mut function = self.header(true)?;
        function.insts = std::mem::take(&mut self.locals.room).into();
        self.expect(Token::OpenBrace)?;
        loop {
            self.block(&mut function)?;
            // The order of uses means nothing once the function has changed, so it is not kept.
            while self.current.text == "uselistorder" {
                self.use_list_order()?;
            }
            if self.eat(Token::CloseBrace) {
                break;
            }
        }
        self.resolve_locals(&mut function)?;
        self.locals.clear();
        // A module keeps all its functions, and an allocator may leave a shrunk vector where it is.
        self.locals.room = std::mem::take(&mut function.insts).into();
        function.insts = self.locals.room.drain(..).collect();
        function.span = self.span_from(start);
        Ok(function)
    }

    /// All that stands between `define` or `declare` and the body.
    fn header(&mut self, has_body: bool) -> Result<Function> {
        let result_attributes = self.attributes()?;
        let result = self.result_type()?;
        let name = self.global_definition()?;
        let (parameters, is_variadic) = self.parameters()?;
        let attributes = self.attributes()?;
        let start = self.start();
        self.trailer(&name, has_body)?;
        let declaration = Declaration {
            result_attributes: result_attributes.clone(),
            result: result.clone(),
            parameters: parameters
                .iter()
                .map(|parameter| parameter.ty.clone())
                .collect(),
            attributes: attributes.clone(),
        };
        self.module.declarations.insert(name.clone(), declaration);
        Ok(Function {
            name,
            result_attributes,
            result,
            parameters,
            is_variadic,
            attributes,
            trailer: self.text_from(start),
            insts: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            layout: Vec::new(),
            span: self.span_from(start),
        })
    }

    fn parameters(&mut self) -> Result<(Vec<Parameter>, bool)> {
        self.expect(Token::OpenParen)?;
        let mut parameters = Vec::new();
        let mut is_variadic = false;
        self.list(Token::CloseParen, |parser| {
            is_variadic = parser.next.token == Token::CloseParen && parser.eat(Token::Ellipsis);
            if !is_variadic {
                let ty = parser.ty()?;
                let attributes = parser.attributes()?;
                let written = parser.at(Token::Local).then(|| parser.bump());
                let name = parser.define_local(
                    written,
                    Local::Value(Value::Arg(parameters.len() as u32), ty.clone()),
                )?;
                parameters.push(Parameter {
                    ty,
                    attributes,
                    name,
                });
            }
            Ok(())
        })?;
        Ok((parameters, is_variadic))
    }

    fn trailer(&mut self, function: &Name, has_body: bool) -> Result<()> {
        loop {
            if self.eat_word("section") || self.eat_word("partition") || self.eat_word("gc") {
                self.string()?;
            } else if self.eat_word("prefix")
                || self.eat_word("prologue")
                || self.eat_word("personality")
            {
                self.typed_constant()?;
            } else if self.eat_word("comdat") {
                self.comdat_reference(function)?;
            } else if self.eat_word("align") {
                self.alignment()?;
            } else if self.eat_word("prefalign") {
                self.parenthesized()?;
            } else if has_body && self.at(Token::MetadataName) {
                self.attachment()?;
            } else {
                return Ok(());
            }
        }
    }

    fn block(&mut self, function: &mut Function) -> Result<()> {
        let start = self.start();
        if self.at(Token::End) || self.current.text == "define" {
            return self.expected(&format!("a brace to close `@{}`", function.name));
        }
        let label = self.at(Token::Label).then(|| self.bump());
        let name = self.define_local(label, Local::Block(function.blocks.next_key()))?;
        let first = function.insts.len();
        while function.insts.values().as_slice()[first..]
            .last()
            .is_none_or(|last| !last.op.is_terminator())
        {
            if matches!(self.current.token, Token::Label | Token::CloseBrace) {
                return self.expected(&format!(
                    "a terminator such as `br` or `ret` to end the block `%{name}`"
                ));
            }
            let inst = self.statement(function)?;
            function.insts.push(inst);
        }
        let insts = (first..function.insts.len()).map(InstId::new).collect();
        function.layout.push(function.blocks.push(Block {
            name,
            insts,
            span: self.span_from(start),
        }));
        Ok(())
    }

    /// An instruction, with its debug records, its name and its metadata.
    fn statement(&mut self, function: &Function) -> Result<Inst> {
        let mut debug_records = thin_vec::ThinVec::new();
        while self.at(Token::DebugRecord) {
            let start = self.bump().span.start;
            self.parenthesized()?;
            debug_records.push(self.text_from(start));
        }
        let start = self.start();
        let written = self.at(Token::Local).then(|| self.bump());
        if written.is_some() {
            self.expect(Token::Equals)?;
        }
        let mut inst = self.instruction()?;
        while self.eat(Token::Comma) {
            inst.attachments.reserve_exact(1);
            inst.attachments.push(self.attachment()?);
        }
        if inst.ty != Type::Void {
            let local = Local::Value(Value::Inst(function.insts.next_key()), inst.ty.clone());
            inst.name = Some(self.define_local(written, local)?);
        } else if let Some(name) = written {
            return self.fail(
                name.span,
                format!("this `{}` has no result to name", inst.op.opcode()),
            );
        }
        inst.debug_records = debug_records;
        inst.span = self.span_from(start);
        Ok(inst)
    }
}
