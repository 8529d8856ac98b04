//! Constants, as the user typed them where that can be found.

use rustc_apfloat::{Float, FloatConvert, ieee};

use super::symbols::plain_symbol;
use super::tokens::Class;
use super::{Phrase, Shape, Sign, Term, Words};
use crate::ir::{ConstantKind, FloatKind, InstId, Type, Value, sign_extend};

/// How many tokens of an expression are searched for a literal.
const REACH: usize = 64;

impl Words<'_> {
    pub(super) fn constant_term(&self, value: &Value) -> Term {
        let ty = self.function.type_of(value);
        let term = match value.as_const().map(|constant| &constant.kind) {
            Some(ConstantKind::Expr(op, flags, operands)) => {
                let operands = operands.iter().map(|it| self.constant_term(it)).collect();
                Term::apply(op.clone(), *flags, ty, operands)
            }
            _ => Term {
                shape: Shape::Constant(value.clone()),
                ..Term::said(Phrase::default(), ty)
            },
        };
        self.standing_for(term, value)
    }

    /// An integer is read with `sign`. `user` is the instruction whose expression may have the literal.
    pub(super) fn spell_constant(&self, value: &Value, sign: Sign, user: Option<InstId>) -> Phrase {
        let Some(constant) = value.as_const() else {
            return Phrase::default();
        };
        match (&constant.kind, &constant.ty) {
            (ConstantKind::Int(bits), &Type::BOOL) => Phrase::number(*bits != 0),
            (&ConstantKind::Int(bits), ty) => {
                match sign_extend(bits, ty.int_or_byte_bits().unwrap_or(128)) {
                    number @ ..0 if sign != Sign::Unsigned => Phrase::number(number),
                    _ => self.spell_whole(bits, user),
                }
            }
            (&ConstantKind::Float(bits), &Type::Float(kind)) => self.spell_float(kind, bits, user),
            (ConstantKind::Global(name), _) => {
                let is_array = self
                    .module
                    .globals
                    .get(name)
                    .is_none_or(|it| matches!(it.ty, Type::Array(..)));
                let symbol = Phrase::plain(plain_symbol(name));
                if is_array {
                    symbol
                } else {
                    symbol.prefixed("&")
                }
            }
            (ConstantKind::Zero, Type::Ptr(_)) => Phrase::number("NULL"),
            (ConstantKind::Zero, _) => Phrase::number("{0}"),
            (ConstantKind::Undef, _) => Phrase::number("undefined"),
            (ConstantKind::Poison, _) => Phrase::number("poison"),
            (ConstantKind::Splat(element), _) => self.spell_constant(element, sign, user),
            (ConstantKind::Aggregate(elements), _) => {
                let elements = elements
                    .iter()
                    .map(|it| self.spell_constant(it, sign, user));
                Phrase::plain("{").then(Phrase::list(elements)).text("}")
            }
            (ConstantKind::Expr(..), _) => self.spell(&self.constant_term(value)),
            (ConstantKind::Other(text), _) if text.parse::<f64>().is_ok() => Phrase::number(text),
            (ConstantKind::Other(_) | ConstantKind::Float(_), _) => Phrase::plain("…"),
        }
    }

    pub(super) fn spell_whole(&self, number: u128, user: Option<InstId>) -> Phrase {
        self.typed_whole(number, user)
            .map_or_else(|| Phrase::number(number), Phrase::number)
    }

    pub(super) fn typed_whole(&self, number: u128, user: Option<InstId>) -> Option<&str> {
        self.literals(user)
            .find(|literal| whole_value(literal) == Some(number))
    }

    fn spell_float(&self, kind: FloatKind, bits: u128, user: Option<InstId>) -> Phrase {
        let number = float_value(kind, bits);
        let size = number.abs();
        let typed = self
            .literals(user)
            .find(|literal| real_value(literal) == Some(size));
        let digits = match (typed, kind) {
            (Some(typed), _) => typed.to_owned(),
            _ if size.is_nan() => "NAN".to_owned(),
            _ if size.is_infinite() => "INFINITY".to_owned(),
            (_, FloatKind::Float | FloatKind::Half | FloatKind::BFloat) => {
                format!("{:?}f", size as f32)
            }
            _ => format!("{size:?}"),
        };
        let minus = if number.is_sign_negative() { "-" } else { "" };
        Phrase::number(format!("{minus}{digits}"))
    }

    /// Those in an instruction's expression, the nearest to its operator first.
    fn literals(&self, user: Option<InstId>) -> impl Iterator<Item = &str> {
        let found = self.text.zip(user).and_then(|(text, user)| {
            let token = self.own_token(user)?;
            let extent = text
                .conditional_from(token)
                .unwrap_or_else(|| text.expression_at(token));
            let after = (token..=extent.last).take(REACH);
            let before = (extent.first..token).rev().take(REACH);
            let literals = itertools::interleave(after, before)
                .filter(|&it| text.class(it) == Some(Class::Literal));
            Some(literals.map(|token| text.spelling(token)))
        });
        found.into_iter().flatten()
    }
}

fn whole_value(literal: &str) -> Option<u128> {
    if let Some(character) = literal
        .strip_prefix('\'')
        .and_then(|it| it.strip_suffix('\''))
    {
        return match character.as_bytes() {
            &[byte] => Some(byte.into()),
            b"\\0" => Some(0),
            b"\\t" => Some(9),
            b"\\n" => Some(10),
            b"\\r" => Some(13),
            _ => None,
        };
    }
    let literal = literal.to_ascii_lowercase().replace(['\'', '_'], "");
    let digits = literal.split(['u', 'l', 'i', 'z']).next()?;
    match digits.split_at_checked(2) {
        Some(("0x", rest)) => u128::from_str_radix(rest, 16).ok(),
        Some(("0b", rest)) => u128::from_str_radix(rest, 2).ok(),
        // C reads it as octal, and Rust as decimal.
        Some(_) if digits.starts_with('0') => None,
        _ => digits.parse().ok(),
    }
}

fn real_value(literal: &str) -> Option<f64> {
    let literal = literal.to_ascii_lowercase().replace(['\'', '_'], "");
    match literal.strip_suffix("f32").or(literal.strip_suffix('f')) {
        Some(digits) => digits.parse::<f32>().ok().map(f64::from),
        None => literal.trim_end_matches("f64").parse().ok(),
    }
}

/// The nearest `double`.
pub(super) fn float_value(kind: FloatKind, bits: u128) -> f64 {
    fn convert<F: Float + FloatConvert<ieee::Double>>(bits: u128) -> f64 {
        let double: ieee::Double = F::from_bits(bits).convert(&mut false).value;
        f64::from_bits(double.to_bits() as u64)
    }
    match kind {
        FloatKind::Half => convert::<ieee::Half>(bits),
        FloatKind::BFloat => convert::<ieee::BFloat>(bits),
        FloatKind::Float => f32::from_bits(bits as u32).into(),
        FloatKind::Double | FloatKind::PpcFp128 => f64::from_bits(bits as u64),
        FloatKind::X86Fp80 => convert::<ieee::X87DoubleExtended>(bits),
        FloatKind::Fp128 => convert::<ieee::Quad>(bits),
    }
}

/// C's name for a type.
pub fn type_name(ty: &Type, sign: Sign) -> String {
    let is_unsigned = sign == Sign::Unsigned;
    let name = match (ty.scalar(), ty.scalar().int_or_byte_bits()) {
        (_, Some(1)) => "bool",
        (_, Some(8)) if is_unsigned => "unsigned char",
        (_, Some(8)) if sign == Sign::Signed => "signed char",
        (_, Some(8)) => "char",
        (_, Some(16)) if is_unsigned => "unsigned short",
        (_, Some(16)) => "short",
        (_, Some(32)) if is_unsigned => "unsigned",
        (_, Some(32)) => "int",
        // `long` has 32 bits in WebAssembly.
        (_, Some(64)) if is_unsigned => "uint64_t",
        (_, Some(64)) => "int64_t",
        (_, Some(bits)) => {
            return format!(
                "{}_BitInt({bits})",
                if is_unsigned { "unsigned " } else { "" }
            );
        }
        (Type::Float(FloatKind::Half), _) => "_Float16",
        (Type::Float(FloatKind::BFloat), _) => "__bf16",
        (Type::Float(FloatKind::Float), _) => "float",
        (Type::Float(FloatKind::Double), _) => "double",
        (Type::Float(_), _) => "long double",
        (Type::Ptr(_), _) => "void *",
        _ => "struct",
    };
    name.to_owned()
}
