//! Values as people read and type them.

use super::ops::float::{from_f64, to_f64};
use super::{Memory, Val};
use crate::ir::{FloatKind, Function, Type, sign_extend};

pub fn show(ty: &Type, value: &Val, memory: &Memory) -> String {
    match (value, ty.scalar()) {
        (Val::Poison, _) => "poison".into(),
        (Val::List(items), _) => {
            let type_at = |index| match ty {
                Type::Struct(body) => body.fields.get(index).unwrap_or(ty),
                Type::Array(_, element) => element,
                _ => ty.scalar(),
            };
            let items: Vec<_> = items
                .iter()
                .enumerate()
                .map(|(at, item)| show(type_at(at), item, memory))
                .collect();
            format!("{{{}}}", items.join(", "))
        }
        (Val::Bits(bits), Type::Int(1)) => (*bits != 0).to_string(),
        (Val::Bits(bits), Type::Int(width) | Type::Byte(width)) => {
            sign_extend(*bits, *width).to_string()
        }
        (Val::Bits(bits), Type::Float(kind)) if kind.bits() <= 32 => {
            format!("{:?}", to_f64(*kind, *bits) as f32)
        }
        (Val::Bits(bits), Type::Float(kind)) => format!("{:?}", to_f64(*kind, *bits)),
        (Val::Bits(0), Type::Ptr(_)) => "null".into(),
        (Val::Bits(bits), Type::Ptr(_)) if let Some(name) = memory.name(*bits as u64) => {
            format!("&{name}")
        }
        (Val::Bits(bits), _) => format!("{bits:#x}"),
    }
}

/// Reads a number of this type. The error says what was expected.
pub fn parse(ty: &Type, text: &str) -> Result<Val, String> {
    let text = text.trim().replace('−', "-");
    match *ty {
        Type::Int(bits @ 1..=128) | Type::Byte(bits @ 1..=128) => {
            let number = match text.as_str() {
                "true" => Ok(1),
                "false" => Ok(0),
                _ => text
                    .strip_prefix("0x")
                    .map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16)),
            };
            let least = i128::MIN >> (128 - bits);
            let most = i128::MAX >> 127u32.saturating_sub(bits);
            let number = number.ok().filter(|number| (least..=most).contains(number));
            let expected = || format!("`{text}` is not a whole number from {least} to {most}");
            number
                .map(|number| Val::int(number, bits))
                .ok_or_else(expected)
        }
        Type::Float(kind) if kind != FloatKind::PpcFp128 => match text.parse() {
            Ok(number) => Ok(Val::Bits(from_f64(kind, number))),
            Err(_) => Err(format!("`{text}` is not a number")),
        },
        _ => Err(format!("a value of type {ty} cannot be edited")),
    }
}

/// Without `%`, and `arg0` for `%0`.
pub fn parameter_name(function: &Function, index: usize) -> String {
    let name = &function.parameters[index].name;
    if name.is_number() {
        format!("arg{name}")
    } else {
        name.to_string()
    }
}
