//! Instructions that the engine does not model. They are read for their operands, their blocks and the type of
//! their result, and the text between those is kept.

use std::rc::Rc;

use super::Result;
use super::lexer::{Token, tidy};
use super::parser::Parser;
use crate::ir::{Op, Opaque, Piece, Span, Type};

fn is_terminator(opcode: &str) -> bool {
    matches!(
        opcode,
        "invoke" | "callbr" | "indirectbr" | "resume" | "catchswitch" | "catchret" | "cleanupret"
    )
}

pub fn is_opaque_opcode(word: &str) -> bool {
    is_terminator(word)
        || matches!(
            word,
            "atomicrmw" | "cmpxchg" | "fence" | "va_arg" | "landingpad" | "catchpad" | "cleanuppad"
        )
}

impl<'s> Parser<'s> {
    /// What follows `opcode`.
    pub fn opaque(&mut self, opcode: &'s str) -> Result<(Op, Type)> {
        let mut start = self.previous_end;
        let ty = self.opaque_operands(opcode)?;
        let mut pieces = Vec::new();
        for (place, piece) in &self.locals.places {
            pieces.push(Piece::Text(
                tidy(self.slice(Span {
                    start,
                    end: place.start,
                }))
                .into(),
            ));
            pieces.push(piece.clone());
            start = place.end;
        }
        pieces.push(Piece::Text(self.text_from(start)));
        let opaque = Opaque {
            opcode: self.intern(opcode),
            is_terminator: is_terminator(opcode),
            pieces,
        };
        Ok((Op::Opaque(Rc::new(opaque)), ty))
    }

    fn opaque_operands(&mut self, opcode: &str) -> Result<Type> {
        match opcode {
            "invoke" | "callbr" => self.call_with_successors(opcode),
            "landingpad" => self.landing_pad(),
            "atomicrmw" => self.atomic_rmw(),
            "cmpxchg" => self.compare_exchange(),
            "fence" => self.ordering().map(|()| Type::Void),
            "resume" => self.typed_operand().map(|_| Type::Void),
            "va_arg" => {
                self.typed_operand()?;
                self.comma()?;
                self.ty()
            }
            "indirectbr" => {
                self.typed_operand()?;
                self.comma()?;
                self.labels().map(|()| Type::Void)
            }
            "alloca" => {
                while self.eat_word("inalloca") || self.eat_word("swifterror") {}
                Ok(self.alloca()?.1)
            }
            _ => self.funclet(opcode),
        }
    }

    /// `[label %a, label %b]`
    fn labels(&mut self) -> Result<()> {
        self.expect(Token::OpenBracket)?;
        self.list(Token::CloseBracket, Self::label_operand)
            .map(drop)
    }

    fn call_with_successors(&mut self, opcode: &str) -> Result<Type> {
        let (_, ty) = self.call_site()?;
        self.expect_word("to")?;
        self.label_operand()?;
        if opcode == "invoke" {
            self.unwind()?
        } else {
            self.labels()?
        }
        Ok(ty)
    }

    /// `unwind label %a` or `unwind to caller`
    fn unwind(&mut self) -> Result<()> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller")
        } else {
            self.label_operand()
        }
    }

    fn landing_pad(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        self.eat_word("cleanup");
        while self.eat_word("catch") || self.eat_word("filter") {
            self.typed_operand()?;
        }
        Ok(ty)
    }

    /// The instructions with which Windows and WebAssembly handle exceptions.
    fn funclet(&mut self, opcode: &str) -> Result<Type> {
        let token = Type::Other(self.intern("token"));
        let returns = opcode.ends_with("ret");
        self.expect_word(if returns { "from" } else { "within" })?;
        self.operand(&token)?;
        match opcode {
            "catchswitch" => self.labels().and_then(|()| self.unwind())?,
            "catchret" => self.expect_word("to").and_then(|()| self.label_operand())?,
            "cleanupret" => self.unwind()?,
            _ => {
                self.expect(Token::OpenBracket)?;
                self.list(Token::CloseBracket, Self::typed_operand)?;
            }
        }
        Ok(if returns { Type::Void } else { token })
    }

    fn atomic_rmw(&mut self) -> Result<Type> {
        self.eat_word("volatile");
        self.eat_word("elementwise");
        let operation = self.expect(Token::Word)?;
        let [_, ty] = self.operands()?;
        if operation.text != "xchg" && operation.text.starts_with('f') != ty.scalar().is_float() {
            return self.fail(
                operation.span,
                format!("`atomicrmw {}` does not work on `{ty}`", operation.text),
            );
        }
        self.ordering()?;
        self.optional_alignment()?;
        Ok(ty)
    }

    fn compare_exchange(&mut self) -> Result<Type> {
        self.eat_word("weak");
        self.eat_word("volatile");
        let start = self.start();
        let [_, ty, new] = self.operands()?;
        if ty != new {
            return self.fail(
                self.span_from(start),
                format!("`cmpxchg` compares `{ty}`, but stores `{new}`"),
            );
        }
        self.ordering()?;
        self.ordering()?;
        self.optional_alignment()?;
        Ok(Type::structure(vec![ty, Type::BOOL]))
    }

    /// `syncscope("name") acquire`
    pub fn ordering(&mut self) -> Result<()> {
        if self.eat_word("syncscope") {
            self.parenthesized()?;
        }
        match self.current.text {
            "unordered" | "monotonic" | "acquire" | "release" | "acq_rel" | "seq_cst" => {
                self.expect(Token::Word).map(drop)
            }
            _ => self.expected("an ordering such as `seq_cst`"),
        }
    }
}
