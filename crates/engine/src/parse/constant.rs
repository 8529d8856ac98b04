use super::Result;
use super::float::{self, Misfit};
use super::lexer::Token;
use super::name::unescape;
use super::parser::Parser;
use crate::ir::{
    BinaryOp, CastOp, ConstantKind, FloatKind, Op, Type, Value, mask_to_width, sign_extend,
};
use crate::limits;
use crate::verify::Operation;

/// Whether `word` starts a constant that is not spelled like an instruction.
pub fn is_constant_word(word: &str) -> bool {
    matches!(
        word,
        "true"
            | "false"
            | "null"
            | "none"
            | "undef"
            | "poison"
            | "zeroinitializer"
            | "splat"
            | "c"
            | "asm"
    ) || matches!(
        word,
        "blockaddress" | "dso_local_equivalent" | "no_cfi" | "ptrauth"
    )
}

impl Parser<'_> {
    pub fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.constant(&ty)
    }

    pub fn constant(&mut self, ty: &Type) -> Result<Value> {
        let kind = match (self.current.token, ty) {
            (Token::Int, Type::Int(bits @ ..=128)) => {
                let value = mask_to_width(wrapping_integer(self.bump().text), *bits);
                return Ok(self
                    .integers
                    .entry((*bits, value))
                    .or_insert_with(|| Value::int(ty, value as i128))
                    .clone());
            }
            (Token::Int, Type::Byte(bits @ ..=128)) => {
                ConstantKind::Int(mask_to_width(wrapping_integer(self.bump().text), *bits))
            }
            (Token::Int, Type::Int(_) | Type::Byte(_)) => {
                ConstantKind::Other(self.bump().text.into())
            }
            (Token::Float, Type::Float(kind)) => return self.float(*kind),
            (Token::Global, Type::Ptr(space)) => {
                ConstantKind::Global(self.global_reference(*space))
            }
            (Token::Word, _) if self.eat_word("zeroinitializer") => return Ok(Value::zero(ty)),
            (Token::Word, _) => self.nested(|parser| parser.worded_constant(ty))?,
            (Token::Less | Token::OpenBracket | Token::OpenBrace, _) => {
                self.nested(|parser| parser.aggregate(ty))?
            }
            _ => return self.expected_value(ty),
        };
        Ok(Value::constant(ty.clone(), kind))
    }

    fn expected_value<T>(&self, ty: &Type) -> Result<T> {
        self.expected(&format!("a value of type `{ty}`"))
    }

    fn float(&mut self, kind: FloatKind) -> Result<Value> {
        let ty = Type::Float(kind);
        let literal = self.current.text;
        match float::bits(literal, kind) {
            Ok(bits) => {
                self.bump();
                let spelling = (!float::is_portable(literal, kind)).then(|| self.intern(literal));
                Ok(Value::float(kind, bits, spelling))
            }
            Err(Misfit::Format) => self.expected_value(&ty),
            Err(Misfit::OutOfRange) => self.fail(
                self.current.span,
                format!("this number is out of the range of `{ty}`"),
            ),
            Err(Misfit::TooLong) => {
                let message = format!(
                    "this number is longer than the limit of {} characters",
                    limits::FLOAT_CHARACTERS
                );
                self.fail(self.current.span, message)
            }
            Err(Misfit::Inexact(nearest)) => {
                let error = self.error(
                    self.current.span,
                    format!("a `{ty}` cannot hold this number exactly"),
                );
                let nearest = Value::constant(ty, ConstantKind::Float(nearest));
                Err(error
                    .with_advice(format!("Write the nearest that it can hold: {nearest}"))
                    .into())
            }
        }
    }

    fn worded_constant(&mut self, ty: &Type) -> Result<ConstantKind> {
        let kind = match (self.current.text, ty) {
            ("true", Type::Int(1)) => ConstantKind::Int(1),
            ("false", Type::Int(1)) => ConstantKind::Int(0),
            ("null", Type::Ptr(_)) => ConstantKind::Zero,
            ("undef", _) => ConstantKind::Undef,
            ("poison", _) => ConstantKind::Poison,
            ("none", Type::Other(_)) => ConstantKind::Other("none".into()),
            ("splat", Type::Vector(_, element)) => return self.splat(element),
            ("c", Type::Array(length, element)) if element.int_or_byte_bits() == Some(8) => {
                return self.byte_string(*length);
            }
            (
                "blockaddress" | "ptrauth" | "dso_local_equivalent" | "no_cfi" | "asm",
                Type::Ptr(_),
            ) => {
                return self.unmodelled_pointer();
            }
            _ => return self.expression(ty),
        };
        self.bump();
        Ok(kind)
    }

    fn splat(&mut self, element: &Type) -> Result<ConstantKind> {
        self.bump();
        self.expect(Token::OpenParen)?;
        let value = self.element(element)?;
        self.expect(Token::CloseParen)?;
        Ok(ConstantKind::Splat(value))
    }

    /// A typed constant, whose type must be `ty`.
    fn element(&mut self, ty: &Type) -> Result<Value> {
        let start = self.start();
        match self.ty()? {
            written if written == *ty => self.constant(ty),
            written => self.fail(
                self.span_from(start),
                format!("expected the type `{ty}`, found `{written}`"),
            ),
        }
    }

    fn byte_string(&mut self, length: u64) -> Result<ConstantKind> {
        let start = self.bump().span.start;
        let bytes = unescape(
            self.expect(Token::String)?
                .text
                .trim_matches('"')
                .as_bytes(),
        )
        .len();
        if bytes as u64 != length {
            return self.fail(
                self.span_from(start),
                format!("this string has {bytes} bytes, but its type has {length}"),
            );
        }
        Ok(ConstantKind::Other(self.text_from(start)))
    }

    fn unmodelled_pointer(&mut self) -> Result<ConstantKind> {
        let keyword = self.bump();
        if keyword.text == "asm" {
            while self.eat(Token::Word) {}
            self.string()?;
            self.comma()?;
            self.string()?;
        } else if self.at(Token::Global) {
            self.global_reference(0);
        } else {
            self.parenthesized()?;
        }
        Ok(ConstantKind::Other(self.text_from(keyword.span.start)))
    }

    fn aggregate(&mut self, ty: &Type) -> Result<ConstantKind> {
        let start = self.start();
        let packed = self.at(Token::Less) && self.next.token == Token::OpenBrace;
        let body = self.module.resolve(ty).clone();
        let (close, length) = match (&body, self.current.token) {
            (Type::Vector(lanes, _), Token::Less) if !lanes.scalable => {
                (Token::Greater, lanes.min.into())
            }
            (Type::Array(length, _), Token::OpenBracket) => (Token::CloseBracket, *length),
            (Type::Struct(body), Token::OpenBrace | Token::Less)
                if body.packed == packed && self.opens_struct() =>
            {
                (Token::CloseBrace, body.fields.len() as u64)
            }
            _ => return self.expected_value(ty),
        };
        let packed = packed && close == Token::CloseBrace && self.eat(Token::Less);
        self.bump();
        let mut indices = 0..;
        let elements = self.list(close, |parser| {
            match indices.next().and_then(|index| body.member(index)) {
                Some(member) => parser.element(member),
                None => parser.typed_constant(),
            }
        })?;
        if packed {
            self.expect(Token::Greater)?;
        }
        if elements.len() as u64 != length {
            let message = format!(
                "`{ty}` has {length} elements, but this constant has {}",
                elements.len()
            );
            return self.fail(self.span_from(start), message);
        }
        // The printer cannot see that a named struct is packed.
        Ok(match ty {
            Type::Named(_) if packed && self.locals.is_in_function() => {
                ConstantKind::Other(self.text_from(start))
            }
            _ => ConstantKind::Aggregate(elements),
        })
    }

    fn opens_struct(&self) -> bool {
        self.at(Token::OpenBrace) || self.next.token == Token::OpenBrace
    }

    fn expression(&mut self, ty: &Type) -> Result<ConstantKind> {
        let start = self.start();
        let opcode = self.current.text;
        let op = match opcode {
            "getelementptr" => None,
            "extractelement" => Some(Op::ExtractElement),
            "insertelement" => Some(Op::InsertElement),
            "shufflevector" => Some(Op::ShuffleVector),
            "icmp" | "fcmp" | "select" => return self.unmodelled_expression(start),
            _ => match BinaryOp::from_keyword(opcode)
                .map(Op::Binary)
                .or(CastOp::from_keyword(opcode).map(Op::Cast))
            {
                None => return self.expected_value(ty),
                op => op,
            },
        };
        self.bump();
        let flags = self.flags();
        if self.current.text == "inrange" {
            self.bump();
            self.parenthesized()?;
            return self.unmodelled_expression(start);
        }
        self.expect(Token::OpenParen)?;
        let op = match op {
            Some(op) => op,
            None => Op::Gep(
                self.ty()
                    .and_then(|element| self.comma().map(|()| element))?,
            ),
        };
        let operands = self.list(Token::CloseParen, |parser| {
            // Up to LLVM 18, `inrange` marks an index. Leaving it out only loses a promise.
            parser.eat_word("inrange");
            let operand = parser.typed_constant()?;
            if matches!(op, Op::Cast(_)) {
                parser.expect_word("to")?;
                if parser.ty()? != *ty {
                    return parser.fail(
                        parser.span_from(start),
                        format!("this cast must be to `{ty}`"),
                    );
                }
            }
            Ok(operand)
        })?;
        let types: Vec<_> = operands
            .iter()
            .filter_map(|operand| Some(&operand.as_const()?.ty))
            .collect();
        let operation = Operation {
            op: &op,
            flags,
            result: ty,
            operands: &operands,
            types: &types,
        };
        operation
            .check(&self.module)
            .or_else(|fault| self.fail(self.span_from(start), fault))?;
        Ok(ConstantKind::Expr(op, flags, operands))
    }

    /// The rest of an expression that is kept as text.
    pub fn unmodelled_expression(&mut self, start: u32) -> Result<ConstantKind> {
        while self.eat(Token::Word) {}
        self.parenthesized()?;
        Ok(ConstantKind::Other(self.text_from(start)))
    }
}

/// The low 128 bits of an integer literal. LLVM, too, cuts off what does not fit the type.
fn wrapping_integer(literal: &str) -> u128 {
    let digits = |text: &str, radix: u32| {
        let digits = text.chars().filter_map(|digit| digit.to_digit(radix));
        digits.fold(0u128, |value, digit| {
            value.wrapping_mul(radix.into()).wrapping_add(digit.into())
        })
    };
    match literal.as_bytes()[0] {
        b'-' => digits(literal, 10).wrapping_neg(),
        b'u' => digits(&literal[3..], 16),
        // The highest bit that is set is the sign.
        b's' => match digits(&literal[3..], 16) {
            0 => 0,
            value => sign_extend(value, value.ilog2() + 1) as u128,
        },
        _ => digits(literal, 10),
    }
}
