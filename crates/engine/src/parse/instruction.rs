//! The instructions that the engine models. Each rule gives the operation and the type of its result.

use std::rc::Rc;

use super::Result;
use super::lexer::Token;
use super::opaque::is_opaque_opcode;
use super::parser::Parser;
use crate::ir::{Access, BinaryOp, CastOp, Flags, FloatPredicate, Inst, IntPredicate, Op, Type};

type Rule<'s> = fn(&mut Parser<'s>) -> Result<(Op, Type)>;

/// Whether `word` starts an instruction.
pub fn is_instruction_word(word: &str) -> bool {
    rule(word).is_some()
        || BinaryOp::from_keyword(word).is_some()
        || CastOp::from_keyword(word).is_some()
        || is_opaque_opcode(word)
        || matches!(word, "call" | "tail" | "musttail" | "notail")
}

fn rule<'s>(opcode: &str) -> Option<Rule<'s>> {
    Some(match opcode {
        "fneg" => |parser| Ok((Op::FNeg, parser.typed_operand()?)),
        "freeze" => |parser| Ok((Op::Freeze, parser.typed_operand()?)),
        "icmp" => |parser| parser.compare(|word| IntPredicate::from_keyword(word).map(Op::ICmp)),
        "fcmp" => |parser| parser.compare(|word| FloatPredicate::from_keyword(word).map(Op::FCmp)),
        "select" => |parser| parser.operands().map(|[_, ty, _]| (Op::Select, ty)),
        "getelementptr" => Parser::gep,
        "load" => Parser::load,
        "store" => Parser::store,
        "alloca" => Parser::alloca,
        "phi" => Parser::phi,
        "extractelement" => |parser| {
            parser
                .operands()
                .map(|[ty, _]| (Op::ExtractElement, ty.scalar().clone()))
        },
        "insertelement" => |parser| parser.operands().map(|[ty, _, _]| (Op::InsertElement, ty)),
        "shufflevector" => |parser| {
            parser
                .operands()
                .map(|[ty, _, mask]| (Op::ShuffleVector, mask.with_scalar(ty.scalar())))
        },
        "extractvalue" => Parser::extract_value,
        "insertvalue" => |parser| {
            let [ty, _] = parser.operands()?;
            Ok((Op::InsertValue(parser.field_path(&ty)?.0), ty))
        },
        "br" => Parser::branch,
        "switch" => Parser::switch,
        "ret" => Parser::ret,
        "unreachable" => |_| Ok((Op::Unreachable, Type::Void)),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn instruction(&mut self) -> Result<Inst> {
        self.locals.places.clear();
        let tail =
            matches!(self.current.text, "tail" | "musttail" | "notail").then(|| self.bump().text);
        let opcode = self.current.text;
        if tail.is_some() && opcode != "call" {
            return self.expected("`call`");
        }
        if !is_instruction_word(opcode) {
            return self.expected("an instruction");
        }
        let is_opaque = is_opaque_opcode(opcode)
            || opcode == "alloca" && matches!(self.next.text, "inalloca" | "swifterror");
        self.bump();
        let flags = if is_opaque {
            Flags::empty()
        } else {
            self.flags()
        };
        let (op, ty) = if is_opaque {
            self.opaque(opcode)?
        } else if let Some(rule) = rule(opcode) {
            rule(self)?
        } else if let Some(op) = BinaryOp::from_keyword(opcode) {
            (Op::Binary(op), self.pair()?)
        } else if let Some(op) = CastOp::from_keyword(opcode) {
            self.typed_operand()?;
            self.expect_word("to")?;
            (Op::Cast(op), self.ty()?)
        } else {
            self.call(tail)?
        };
        let mut inst = Inst::new(op, ty, self.locals.operands.drain(..));
        inst.flags = flags;
        inst.blocks.extend(self.locals.blocks.drain(..));
        Ok(inst)
    }

    pub fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        while let Some(flag) = flag(self.current.text) {
            flags |= flag;
            self.bump();
        }
        flags
    }

    /// `N` typed operands between commas. Gives their types.
    pub fn operands<const N: usize>(&mut self) -> Result<[Type; N]> {
        let mut types = [const { Type::Void }; N];
        for (position, ty) in types.iter_mut().enumerate() {
            if position > 0 {
                self.comma()?;
            }
            *ty = self.typed_operand()?;
        }
        Ok(types)
    }

    /// Two operands after one type.
    fn pair(&mut self) -> Result<Type> {
        let ty = self.typed_operand()?;
        self.comma()?;
        self.operand(&ty)?;
        Ok(ty)
    }

    fn compare(&mut self, predicate: fn(&str) -> Option<Op>) -> Result<(Op, Type)> {
        let Some(op) = predicate(self.current.text) else {
            return self.expected("a predicate of this comparison");
        };
        self.bump();
        Ok((op, self.pair()?.with_scalar(&Type::BOOL)))
    }

    fn gep(&mut self) -> Result<(Op, Type)> {
        let element = self.ty()?;
        self.comma()?;
        let mut ty = self.typed_operand()?;
        while self.eat_separator() {
            let index = self.typed_operand()?;
            if ty.lanes().is_none() {
                ty = index.with_scalar(&ty);
            }
        }
        Ok((Op::Gep(element), ty))
    }

    fn load(&mut self) -> Result<(Op, Type)> {
        let is_atomic = self.eat_word("atomic");
        let volatile = self.eat_word("volatile");
        let ty = self.ty()?;
        self.comma()?;
        self.typed_operand()?;
        Ok((Op::Load(self.access(is_atomic, volatile)?), ty))
    }

    fn store(&mut self) -> Result<(Op, Type)> {
        let is_atomic = self.eat_word("atomic");
        let volatile = self.eat_word("volatile");
        self.operands::<2>()?;
        Ok((Op::Store(self.access(is_atomic, volatile)?), Type::Void))
    }

    fn access(&mut self, is_atomic: bool, volatile: bool) -> Result<Access> {
        let start = self.start();
        let atomic = if is_atomic {
            Some(self.ordering().map(|()| self.text_from(start))?)
        } else {
            None
        };
        Ok(Access {
            align: self.optional_alignment()?,
            volatile,
            atomic,
        })
    }

    pub fn optional_alignment(&mut self) -> Result<Option<u64>> {
        self.eat_option("align")
            .then(|| self.alignment())
            .transpose()
    }

    pub fn alloca(&mut self) -> Result<(Op, Type)> {
        let ty = self.ty()?;
        if !matches!(self.next.text, "align" | "addrspace") && self.eat_separator() {
            self.typed_operand()?;
        }
        let align = self.optional_alignment()?;
        let space = if self.eat_option("addrspace") {
            self.address_space()?
        } else {
            0
        };
        Ok((Op::Alloca { ty, align }, Type::Ptr(space)))
    }

    fn phi(&mut self) -> Result<(Op, Type)> {
        let ty = self.ty()?;
        let mut more = self.at(Token::OpenBracket);
        while more {
            self.expect(Token::OpenBracket)?;
            self.operand(&ty)?;
            self.comma()?;
            self.block_operand()?;
            self.expect(Token::CloseBracket)?;
            more = self.eat_separator();
        }
        Ok((Op::Phi, ty))
    }

    fn extract_value(&mut self) -> Result<(Op, Type)> {
        let aggregate = self.typed_operand()?;
        let (path, ty) = self.field_path(&aggregate)?;
        Ok((Op::ExtractValue(path), ty))
    }

    /// `, 1, 0`, and the type of the field that it leads to.
    fn field_path(&mut self, aggregate: &Type) -> Result<(Rc<[u32]>, Type)> {
        let mut path = Vec::new();
        let mut ty = aggregate.clone();
        self.comma()?;
        while path.is_empty() || self.eat_separator() {
            let span = self.current.span;
            let index = self.number::<u32>()?;
            match self
                .module
                .resolve(&ty)
                .member(index.into())
                .filter(|_| ty.lanes().is_none())
            {
                Some(member) => ty = member.clone(),
                None => return self.fail(span, format!("`{ty}` has no field {index}")),
            }
            path.push(index);
        }
        Ok((path.into(), ty))
    }

    fn branch(&mut self) -> Result<(Op, Type)> {
        if self.current.text == "label" {
            self.label_operand()?;
            return Ok((Op::Br, Type::Void));
        }
        self.typed_operand()?;
        for _ in 0..2 {
            self.comma()?;
            self.label_operand()?;
        }
        Ok((Op::CondBr, Type::Void))
    }

    fn switch(&mut self) -> Result<(Op, Type)> {
        self.case()?;
        self.expect(Token::OpenBracket)?;
        while !self.eat(Token::CloseBracket) {
            self.case()?;
        }
        Ok((Op::Switch, Type::Void))
    }

    fn case(&mut self) -> Result<()> {
        self.typed_operand()?;
        self.comma()?;
        self.label_operand()
    }

    fn ret(&mut self) -> Result<(Op, Type)> {
        if !self.eat_word("void") {
            self.typed_operand()?;
        }
        Ok((Op::Ret, Type::Void))
    }
}

fn flag(word: &str) -> Option<Flags> {
    Some(match word {
        "inbounds" => Flags::INBOUNDS,
        "nusw" => Flags::NUSW,
        "nuw" => Flags::NUW,
        "nsw" => Flags::NSW,
        "exact" => Flags::EXACT,
        "disjoint" => Flags::DISJOINT,
        "nneg" => Flags::NNEG,
        "samesign" => Flags::SAMESIGN,
        "reassoc" => Flags::REASSOC,
        "nnan" => Flags::NNAN,
        "ninf" => Flags::NINF,
        "nsz" => Flags::NSZ,
        "arcp" => Flags::ARCP,
        "contract" => Flags::CONTRACT,
        "afn" => Flags::AFN,
        "fast" => Flags::FAST,
        _ => return None,
    })
}
