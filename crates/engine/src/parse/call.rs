use std::rc::Rc;

use itertools::Itertools;

use super::Result;
use super::lexer::Token;
use super::parser::Parser;
use crate::ir::{Attributes, Call, Op, Type, Value};

impl<'s> Parser<'s> {
    /// What follows `call` and its flags.
    pub fn call(&mut self, tail: Option<&'s str>) -> Result<(Op, Type)> {
        let (mut call, ty) = self.call_site()?;
        call.tail = tail.map(|tail| self.intern(tail));
        if call.callee.is_none() {
            self.locals.operands.rotate_left(1);
        }
        Ok((Op::Call(Rc::new(call)), ty))
    }

    /// What `call`, `invoke` and `callbr` share. The operands are in the order in which they are written.
    pub fn call_site(&mut self) -> Result<(Call, Type)> {
        let start = self.start();
        let result_attributes = self.attributes()?;
        let result = self.result_type()?;
        let signature = self
            .at(Token::OpenParen)
            .then(|| self.signature())
            .transpose()?;
        let space = self.callee_address_space(&result_attributes);
        let callee = self.at(Token::Global).then(|| self.global_reference(space));
        if callee.is_none() {
            self.operand(&Type::Ptr(space))?;
        }
        self.expect(Token::OpenParen)?;
        let arguments = self.list(Token::CloseParen, Self::argument)?;
        let forwards = arguments.last().is_some_and(Option::is_none);
        let (types, argument_attributes): (Vec<_>, Vec<_>) =
            arguments.into_iter().flatten().unzip();
        let parameters = match &signature {
            Some(signature) if !signature.accepts(&types) => {
                return self.fail(
                    self.span_from(start),
                    format!("the arguments do not fit `{}`", signature.text()),
                );
            }
            Some(signature) => &signature.parameters,
            None => &types,
        };
        let signature_text = signature.as_ref().map(Signature::text);
        if let Some(callee) = &callee {
            self.references
                .call(callee, &result, parameters, signature_text.as_ref());
            if callee.as_str().starts_with("llvm.threadlocal.address")
                && let Some(variable) = self.locals.operands.first().and_then(Value::as_global)
            {
                self.references.use_as_thread_local(variable);
            }
        }
        let attributes = self.attributes()?;
        let bundles = self.bundles()?;
        let signature = signature_text;
        Ok((
            Call {
                callee,
                tail: None,
                result_attributes,
                signature,
                argument_attributes,
                attributes,
                bundles,
                forwards,
            },
            result,
        ))
    }

    fn callee_address_space(&self, result_attributes: &Attributes) -> u32 {
        let program_space = || {
            self.module
                .layout_text
                .as_ref()?
                .split('-')
                .find_map(|part| part.strip_prefix('P'))
        };
        let written = self
            .module
            .attribute(result_attributes, "addrspace")
            .and_then(|space| space.parse().ok());
        written
            .or_else(|| program_space()?.parse().ok())
            .unwrap_or(0)
    }

    /// `None` for the `...` with which a `musttail` call passes on its caller's variable arguments.
    fn argument(&mut self) -> Result<Option<(Type, Attributes)>> {
        if self.next.token == Token::CloseParen && self.eat(Token::Ellipsis) {
            return Ok(None);
        }
        let ty = self.ty()?;
        let attributes = self.attributes()?;
        self.operand(&ty)?;
        Ok(Some((ty, attributes)))
    }

    fn signature(&mut self) -> Result<Signature> {
        self.bump();
        let parts = self.list(Token::CloseParen, |parser| {
            let is_rest = parser.next.token == Token::CloseParen && parser.eat(Token::Ellipsis);
            if is_rest {
                Ok(None)
            } else {
                parser.ty().map(Some)
            }
        })?;
        let is_variadic = parts.last().is_some_and(Option::is_none);
        Ok(Signature {
            parameters: parts.into_iter().flatten().collect(),
            is_variadic,
        })
    }

    /// `[ "align"(ptr %p, i64 16) ]`
    fn bundles(&mut self) -> Result<Vec<(Rc<str>, u32)>> {
        if !self.eat(Token::OpenBracket) {
            return Ok(Vec::new());
        }
        self.list(Token::CloseBracket, |parser| {
            let tag = parser.string()?;
            parser.expect(Token::OpenParen)?;
            Ok((
                tag,
                parser.list(Token::CloseParen, Self::typed_operand)?.len() as u32,
            ))
        })
    }
}

struct Signature {
    parameters: Vec<Type>,
    is_variadic: bool,
}

impl Signature {
    fn accepts(&self, arguments: &[Type]) -> bool {
        if self.is_variadic {
            arguments.starts_with(&self.parameters)
        } else {
            arguments == self.parameters
        }
    }

    fn text(&self) -> Rc<str> {
        let parts = self
            .parameters
            .iter()
            .map(Type::to_string)
            .chain(self.is_variadic.then(|| "...".into()));
        format!("({})", parts.format(", ")).into()
    }
}
