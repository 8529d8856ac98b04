//! A piece of C with its type. Integers are signed, and are cast where an operation reads them as unsigned.

use std::fmt;

use super::Written;
use crate::interp::{self, Memory, Val};
use crate::ir::{ConstantKind, FloatKind, Type, Value};

/// Among integers.
const OPPOSITES: [(&str, &str); 3] = [("==", "!="), ("<", ">="), (">", "<=")];

#[derive(Clone, PartialEq)]
pub struct Expression {
    pub text: String,
    /// Of one lane.
    pub ty: Type,
    /// Otherwise it is one value for all lanes.
    pub is_vector: bool,
    /// The operator at its top, unless it needs no parentheses.
    pub sign: Option<&'static str>,
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn type_name(ty: &Type, is_vector: bool) -> Written<&'static str> {
    let (scalar, vector) = match ty {
        Type::Int(1) => ("int", "vmask"),
        Type::Int(8) => ("signed char", "vchar"),
        Type::Int(16) => ("short", "vshort"),
        Type::Int(32) => ("int", "vint"),
        Type::Int(64) => ("long long", "vlong"),
        Type::Float(FloatKind::Float) => ("float", "vfloat"),
        Type::Float(FloatKind::Double) => ("double", "vdouble"),
        _ => return Err(format!("a value of type `{ty}`")),
    };
    Ok(if is_vector { vector } else { scalar })
}

impl Expression {
    pub fn scalar(text: impl Into<String>, ty: &Type) -> Self {
        Self {
            text: text.into(),
            ty: ty.clone(),
            is_vector: false,
            sign: None,
        }
    }

    pub fn vector(text: impl Into<String>, ty: &Type) -> Self {
        Self {
            is_vector: true,
            ..Self::scalar(text, ty)
        }
    }

    /// Any value will do for one that is undefined.
    pub fn constant(value: &Value) -> Written<Self> {
        let constant = value.as_const().expect("the caller has a constant");
        let text = match (&constant.kind, &constant.ty) {
            (ConstantKind::Int(bit), Type::Int(1)) => bit.to_string(),
            (ConstantKind::Int(_), Type::Int(32)) if value.as_signed() == Some(i32::MIN.into()) => {
                "(-2147483647 - 1)".into()
            }
            (ConstantKind::Int(_), _) => value.as_signed().unwrap_or_default().to_string(),
            (ConstantKind::Poison | ConstantKind::Undef, _) => "0".into(),
            (ConstantKind::Float(bits), ty @ Type::Float(kind)) => {
                let digits = interp::show(ty, &Val::Bits(*bits), &Memory::new(64, false));
                if !digits.ends_with(|it: char| it.is_ascii_digit()) {
                    return Err(format!("the constant `{digits}`"));
                }
                digits + if *kind == FloatKind::Float { "f" } else { "" }
            }
            _ => return Err("a global".into()),
        };
        Ok(Self {
            sign: text.starts_with('-').then_some("neg"),
            ..Self::scalar(text, &constant.ty)
        })
    }

    pub fn is_mask(&self) -> bool {
        self.ty == Type::Int(1)
    }

    pub fn is_literal(&self) -> bool {
        self.text.parse::<i128>().is_ok()
    }

    pub fn type_name(&self) -> Written<&'static str> {
        type_name(&self.ty, self.is_vector)
    }

    /// Something of the same type that needs no parentheses.
    pub fn named(&self, text: String) -> Self {
        Self {
            text,
            sign: None,
            ..self.clone()
        }
    }

    pub fn operand(&self) -> String {
        match self.sign {
            Some(_) => format!("({self})"),
            None => self.text.clone(),
        }
    }

    pub fn binary(&self, sign: &'static str, right: &Self) -> Self {
        let chains = self.sign == Some(sign) && ["+", "*", "&", "|", "&&", "||"].contains(&sign);
        let left = if chains {
            self.text.clone()
        } else {
            self.operand()
        };
        Self {
            text: format!("{left} {sign} {}", right.operand()),
            ty: self.ty.clone(),
            is_vector: self.is_vector || right.is_vector,
            sign: Some(sign),
        }
    }

    pub fn prefixed(&self, prefix: &str) -> Self {
        self.named(format!("{prefix}{}", self.operand()))
    }

    pub fn negated(&self) -> Self {
        let signs = OPPOSITES
            .into_iter()
            .flat_map(|(one, other)| [(one, other), (other, one)]);
        let mut signs = signs.filter(|(own, _)| self.sign == Some(own));
        let spaced = |sign| format!(" {sign} ");
        match signs.next() {
            Some((own, other)) if self.text.matches(&spaced(own)).count() == 1 => Self {
                text: self.text.replace(&spaced(own), &spaced(other)),
                sign: Some(other),
                ..self.clone()
            },
            _ => self.prefixed(if self.is_vector { "~" } else { "!" }),
        }
    }

    /// In every lane.
    pub fn spread(&self) -> Written<Self> {
        let text = match self.text.as_str() {
            _ if self.is_vector => return Ok(self.clone()),
            "0" if self.is_mask() => "VNONE".into(),
            "1" if self.is_mask() => "VALL".into(),
            _ if self.is_mask() => format!("vne((vint){}, 0)", self.operand()),
            _ => format!("({}){}", type_name(&self.ty, true)?, self.operand()),
        };
        Ok(Self::vector(text, &self.ty))
    }

    /// The same bits, read without a sign.
    pub fn unsigned(&self) -> Written<Self> {
        let name = match (self.ty.int_bits(), self.is_vector) {
            (Some(32), false) if self.text.parse::<u32>().is_ok() => {
                return Ok(self.named(format!("{self}u")));
            }
            (Some(8), false) => "unsigned char",
            (Some(16), false) => "unsigned short",
            (Some(32), false) => "unsigned",
            (Some(64), false) => "unsigned long long",
            (Some(8), true) => "vuchar",
            (Some(32), true) => "vuint",
            _ => return Err(format!("an unsigned operation on `{}`", self.ty)),
        };
        Ok(self.prefixed(&format!("({name})")))
    }

    /// Cast to its own type, after an operation that has given it another.
    pub fn signed(&self) -> Written<Self> {
        Ok(self.prefixed(&format!("({})", self.type_name()?)))
    }
}
