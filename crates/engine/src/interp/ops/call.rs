//! Calls: to intrinsics, to functions of the module, to the C library, and to functions that are only declared.

use super::{float, float_intrinsic, integer};
use crate::interp::activation::Activation;
use crate::interp::fault::{Eval, Halt, defined, undefined, unsupported};
use crate::interp::machine::{Machine, Variant};
use crate::interp::trace::ExternalCall;
use crate::interp::value::{Typed, Val, scramble, scramble_text};
use crate::ir::{
    Call, Flags, Function, Intrinsic, IntrinsicClass, Name, Op, Type, VARIANTS, mask_to_width,
};

impl Machine<'_> {
    pub(super) fn call(
        &mut self,
        op: &Op,
        call: &Call,
        flags: Flags,
        ty: &Type,
        operands: &[Typed],
    ) -> Eval<Val> {
        let Some(callee) = &call.callee else {
            return unsupported("an indirect call");
        };
        let bundled: usize = call.bundles.iter().map(|(_, count)| *count as usize).sum();
        let (arguments, bundles) = operands.split_at(operands.len().saturating_sub(bundled));
        if let Some(name) = Intrinsic::stem(callee.as_str()) {
            self.keep_promises(call, bundles);
            return self.intrinsic(name, call, flags, ty, arguments);
        }
        let variants = self.variants.clone();
        if let Some(variant) = variants.get(callee.as_str().trim_matches('"')) {
            return self.call_variant(variant, flags, ty, arguments);
        }
        if let Some(function) = self
            .module
            .functions
            .iter()
            .find(|function| function.name == *callee)
        {
            return self.call_defined(function, arguments);
        }
        match self.library(callee.as_str(), flags, ty, arguments) {
            Err(fault) if fault.halt == Halt::Unsupported => {
                self.call_declared(op, callee, ty, arguments)
            }
            result => result,
        }
    }

    fn intrinsic(
        &mut self,
        name: &str,
        call: &Call,
        flags: Flags,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Val> {
        let row = Intrinsic::named(name);
        match (name, arguments) {
            ("assume", [condition]) if !defined(condition.val.truth(), "assumes")? => {
                undefined("assumes what is false")
            }
            _ if row.is_some_and(|row| row.class == IntrinsicClass::Hint) || name == "prefetch" => {
                Ok(Val::Poison)
            }
            (
                "memset" | "memcpy" | "memmove" | "memset.inline" | "memcpy.inline",
                [target, source, length, _],
            ) => self
                .fill(&target.val, source, &length.val)
                .map(|()| Val::Poison),
            _ if row.is_none()
                && let Some(result) = self.first_faulting(name, ty, arguments)? =>
            {
                Ok(result)
            }
            _ if row.is_none()
                && let Some(result) = self.predicated(name, call, flags, ty, arguments)? =>
            {
                Ok(result)
            }
            _ if row.is_none()
                && let Some(result) = self.across_lanes(name, flags, ty, arguments)? =>
            {
                Ok(result)
            }
            _ => self.lanewise(ty, arguments, |machine, ty, lanes| {
                machine.pure_intrinsic(name, flags, ty, lanes)
            }),
        }
    }

    /// An intrinsic that computes a number from numbers.
    pub fn pure_intrinsic(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Val> {
        let unknown = || unsupported(format_args!("`llvm.{name}`"));
        let Some(first) = arguments.first() else {
            return unknown();
        };
        let width = self.width(first.ty)?;
        let Some(bits) = arguments
            .iter()
            .map(|argument| argument.val.bits())
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(Val::Poison);
        };
        let result = match first.ty {
            Type::Float(kind)
                if self.signalling_nan_wins
                    && float_intrinsic::meets_signalling_nan(name, *kind, &bits) =>
            {
                Some(Val::Bits(float::from_f64(*kind, f64::NAN)))
            }
            Type::Float(kind) => float_intrinsic::intrinsic(name, *kind, ty, arguments),
            _ => integer::intrinsic(name, width, &bits),
        };
        let Some(result) = result else {
            return unknown();
        };
        Ok(self.under_fast_math(flags, ty, arguments, cut_to(ty, result)))
    }

    fn library(&mut self, name: &str, flags: Flags, ty: &Type, arguments: &[Typed]) -> Eval<Val> {
        match (name, arguments) {
            ("abs" | "labs" | "llabs", [_]) if ty.is_int() => {
                self.pure_intrinsic("abs", flags, ty, arguments)
            }
            (
                _,
                [
                    Typed {
                        ty: Type::Float(kind),
                        ..
                    },
                    ..,
                ],
            ) if ty.is_float() || ty.is_int() => {
                let suffix = match kind.bits() {
                    32 => "f",
                    // Any other `l` is that of `long double`, which may be `double`.
                    64 if name == "ceil" => "",
                    _ => "l",
                };
                self.pure_intrinsic(
                    name.strip_suffix(suffix).unwrap_or(name),
                    flags,
                    ty,
                    arguments,
                )
            }
            _ => unsupported(name),
        }
    }

    /// The scalar call in each lane that is on.
    fn call_variant(
        &mut self,
        variant: &Variant,
        flags: Flags,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Val> {
        let (scalar, count) = (&variant.scalar, variant.arguments);
        let one_lane = |machine: &mut Self, ty: &Type, lanes: &[Typed]| match lanes.get(count) {
            Some(mask) if !defined(mask.val.truth(), "has a mask that is")? => Ok(Val::Poison),
            _ => machine.nested(|machine| {
                machine.apply(scalar, flags, ty, &lanes[..count.min(lanes.len())])
            }),
        };
        let lanes = variant.calls(self, ty, arguments.iter().map(|it| it.ty))?;
        self.in_lanes(lanes, ty, arguments, one_lane)
    }

    fn call_defined(&mut self, function: &Function, arguments: &[Typed]) -> Eval<Val> {
        let activation = Activation::new(
            function,
            arguments
                .iter()
                .map(|argument| argument.val.clone())
                .collect(),
        );
        let height = self.memory.stack_height();
        let result = self.nested(|machine| activation.finish(machine));
        self.memory.pop_to(height);
        Ok(result?.unwrap_or(Val::Poison))
    }

    /// Stands in for a function without a body: it only fills local arrays, and its result depends on its arguments.
    fn call_declared(
        &mut self,
        op: &Op,
        callee: &Name,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Val> {
        let has = |key| self.module.call_attribute(op, key);
        let is_pure = has("memory").is_some_and(|effects| !effects.contains("write"))
            || has("readnone").or(has("readonly")).is_some();
        if !is_pure {
            for address in arguments
                .iter()
                .filter(|it| it.ty.is_ptr())
                .filter_map(|it| it.val.bits())
            {
                self.initialize_local(address as u64)?;
            }
            let arguments = arguments
                .iter()
                .map(|argument| (argument.ty.clone(), argument.val.clone()))
                .collect();
            let is_unordered = has(VARIANTS).is_some();
            self.trace.calls.push(ExternalCall {
                site: self.site,
                callee: callee.clone(),
                arguments,
                is_unordered,
            });
        }
        let bits = arguments
            .iter()
            .map(|argument| Some(argument.val.bits()? as u64))
            .collect::<Option<Vec<_>>>();
        let Some(bits) = bits else {
            return Ok(Val::Poison);
        };
        self.made_up_result(
            callee,
            ty,
            scramble(bits.into_iter().chain([scramble_text(callee.as_str())])),
        )
    }

    /// Fills what is unset in a local array. Most bytes are zero, so that two such arrays are equal for a while.
    fn initialize_local(&mut self, address: u64) -> Eval<()> {
        let local = self
            .memory
            .object(address)
            .filter(|_| self.memory.locate(address).is_none());
        let size = local.map_or(0, |(object, offset)| {
            object.end.saturating_sub(offset).max(0) as u64
        });
        self.burn(size)?;
        for byte in address..address + size {
            if self.memory.is_unset(byte, 1) {
                self.memory
                    .write(byte, 1, &Val::bool(scramble([byte]).is_multiple_of(32)))?;
            }
        }
        Ok(())
    }

    fn made_up_result(&self, callee: &Name, ty: &Type, hash: u64) -> Eval<Val> {
        match self.module.resolve(ty) {
            Type::Void => Ok(Val::Poison),
            Type::Int(bits) => Ok(Val::int((hash % 32).into(), *bits)),
            Type::Float(kind) => Ok(Val::Bits(float::from_f64(
                *kind,
                (hash % 32) as f64 / 4.0 - 2.0,
            ))),
            Type::Struct(body) if body.fields.iter().all(Type::is_vector_element) => {
                let field =
                    |(index, field)| self.made_up_result(callee, field, scramble([hash, index]));
                (0..).zip(&body.fields).map(field).collect()
            }
            _ => unsupported(format_args!("the result of `@{callee}`")),
        }
    }

    /// While inputs are being found, makes the arrays as large as an `llvm.assume` says that they are.
    fn keep_promises(&mut self, call: &Call, mut operands: &[Typed]) {
        for (tag, count) in call.bundles.iter().filter(|_| self.inventor.is_some()) {
            let Some((bundle, rest)) = operands.split_at_checked(*count as usize) else {
                return;
            };
            if let (
                "dereferenceable",
                [
                    Typed {
                        val: Val::Bits(address),
                        ..
                    },
                    Typed {
                        val: Val::Bits(size),
                        ..
                    },
                ],
            ) = (tag.trim_matches('"'), bundle)
            {
                self.memory.grow(*address as u64, *size as u64);
            }
            operands = rest;
        }
    }
}

fn cut_to(ty: &Type, value: Val) -> Val {
    match (ty, &value) {
        (Type::Int(width), Val::Bits(bits)) => Val::Bits(mask_to_width(*bits, *width)),
        (Type::Struct(body), _) => body
            .fields
            .iter()
            .enumerate()
            .map(|(at, ty)| cut_to(ty, value.at(at)))
            .collect(),
        _ => value,
    }
}
