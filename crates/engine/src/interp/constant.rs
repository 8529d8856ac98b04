//! Constants, and the global variables that they name.

use super::fault::{Eval, unsupported};
use super::machine::Machine;
use super::memory::Object;
use super::value::{Typed, Val};
use crate::ir::{Constant, ConstantKind, Name, Type, Value};

impl Machine<'_> {
    pub fn constant(&mut self, constant: &Constant) -> Eval<Val> {
        match &constant.kind {
            ConstantKind::Int(bits) | ConstantKind::Float(bits) => Ok(Val::Bits(*bits)),
            ConstantKind::Zero => Ok(Val::Bits(0)),
            ConstantKind::Undef | ConstantKind::Poison => Ok(Val::Poison),
            ConstantKind::Global(name) => Ok(Val::Bits(self.global(name)?.into())),
            ConstantKind::Aggregate(items) => {
                items.iter().map(|item| Ok(self.inner(item)?.val)).collect()
            }
            ConstantKind::Splat(item) => Ok(self.inner(item)?.val),
            ConstantKind::Expr(op, flags, operands) => {
                let operands = operands
                    .iter()
                    .map(|operand| self.inner(operand))
                    .collect::<Eval<Vec<_>>>()?;
                self.apply(op, *flags, &constant.ty, &operands)
            }
            ConstantKind::Other(text) => match text.strip_prefix(['c', '!']).and_then(string_bytes)
            {
                Some(bytes) => Ok(bytes
                    .into_iter()
                    .map(|byte| Val::Bits(byte.into()))
                    .collect()),
                // Metadata and tokens carry no value.
                None if matches!(constant.ty, Type::Other(_)) => Ok(Val::Poison),
                None => unsupported(format_args!("the constant {text}")),
            },
        }
    }

    fn inner<'v>(&mut self, value: &'v Value) -> Eval<Typed<'v>> {
        let Some(constant) = value.as_const() else {
            return unsupported("a constant that names a local value");
        };
        Ok(Typed::new(
            &constant.ty,
            self.nested(|machine| machine.constant(constant))?,
        ))
    }

    /// The address of a global, which is made when it is first named.
    fn global(&mut self, name: &Name) -> Eval<u64> {
        let label = format!("@{name}");
        if let Some(index) = self
            .memory
            .objects
            .iter()
            .position(|object| *object.name == label)
        {
            return Ok(self.memory.origin(index));
        }
        // An alias or a function is taken for an array of its own.
        let Some(global) = self.module.globals.get(name) else {
            return self.memory.add(Object::array(&label));
        };
        let size = self.module.alloc_size(&global.ty).unwrap_or(0);
        // A variable may hold anything when the function is called. A table that the source fills in is kept.
        let is_table = |value: &&Value| {
            value.as_const().is_some_and(|it| {
                matches!(it.kind, ConstantKind::Aggregate(_) | ConstantKind::Other(_))
            })
        };
        let initializer = global
            .initializer
            .as_ref()
            .filter(|value| global.is_constant || is_table(value));
        let address = self.memory.add(Object {
            can_grow: size == 0,
            is_input: initializer.is_none(),
            is_constant: global.is_constant,
            ..Object::new(&label, size)
        })?;
        if let Some(initializer) = initializer {
            let value = self.inner(initializer)?;
            self.initialize(address, &value)?;
        }
        Ok(address)
    }

    fn initialize(&mut self, address: u64, value: &Typed) -> Eval<()> {
        // What is unset reads as zero, so a large array of zeros takes no room.
        if matches!(value.val, Val::Bits(0) | Val::Poison) {
            return Ok(());
        }
        let ty = self.module.resolve(value.ty);
        let Some(parts) = self.parts(ty)? else {
            return self
                .memory
                .write(address, self.width(ty)?.div_ceil(8).into(), &value.val);
        };
        parts
            .into_iter()
            .enumerate()
            .try_for_each(|(index, (offset, ty))| {
                self.nested(|machine| {
                    machine.initialize(address + offset, &Typed::new(ty, value.val.at(index)))
                })
            })
    }
}

/// The bytes of a quoted string, in which `\\` and `\41` are escapes.
fn string_bytes(text: &str) -> Option<Vec<u8>> {
    let mut rest = text.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match rest {
            [] => return Some(bytes),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', digits @ ..] => (
                u8::from_str_radix(str::from_utf8(digits.get(..2)?).ok()?, 16).ok()?,
                3,
            ),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
