//! Calls: to intrinsics that work on one lane, to the module's functions, and to functions without a body.

use std::rc::Rc;

use super::numbers::is_usual_float;
use super::value::{Operand, known};
use super::{Data, Lane, Outcome, Run, unknown};
use crate::interp::{Typed, Val};
use crate::ir::{BinaryOp, Call, Flags, FloatPredicate, Intrinsic, IntrinsicClass, Name, Op, Type};
use crate::prove::terms::{FALSE, Fold, Term, Test, all_ones};

impl Run<'_, '_, '_> {
    pub(super) fn call(
        &mut self,
        op: &Op,
        call: &Call,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
    ) -> Outcome<Data> {
        let Some(callee) = &call.callee else {
            return unknown("an indirect call");
        };
        let arguments = &operands[..call.argument_count(operands.len())];
        if let Some(name) = Intrinsic::stem(callee.as_str()) {
            return self.intrinsic(name, op, call, flags, ty, arguments);
        }
        if let Some(variant) = self
            .variants
            .get(callee.as_str().trim_matches('"'))
            .cloned()
        {
            let types = arguments.iter().map(|it| it.ty);
            let calls = known(variant.calls(&self.machine, ty, types))?;
            let (scalar, count) = (variant.scalar, variant.arguments);
            return self.in_lanes(calls, ty, arguments, &mut |run, ty, lanes| {
                let mask = lanes.get(count).map(Operand::lane);
                run.masked(mask, ty, |run| {
                    run.apply(&scalar, flags, ty, &lanes[..count.min(lanes.len())])
                })
            });
        }
        let module = self.machine.module;
        if let Some(function) = module.functions.iter().find(|it| it.name == *callee) {
            let arguments = arguments.iter().map(|it| it.data.clone()).collect();
            let result = self.call_function(function, arguments)?;
            return result.map_or_else(|| self.poison(ty), Ok);
        }
        if let Some(name) = self.library_name(callee.as_str(), ty, arguments) {
            return self.pure_intrinsic(name, flags, ty, arguments);
        }
        let has = |key| module.call_attribute(op, key);
        if has("memory") != Some("none") && has("readnone").is_none() {
            return unknown(format_args!("the call to `{callee}`, which may use memory"));
        }
        self.shared.notes.callees.insert(callee.to_string());
        // Only its name tells it from another, so that calls with different attributes are the same function.
        self.opaque(
            &Op::Call(Rc::new(Call::direct(callee.clone()))),
            ty,
            arguments,
            false,
        )
    }

    /// Does `work` where the mask is on, and gives poison elsewhere.
    pub(super) fn masked(
        &mut self,
        mask: Option<Lane>,
        ty: &Type,
        work: impl FnOnce(&mut Self) -> Outcome<Data>,
    ) -> Outcome<Data> {
        let Some(mask) = mask else { return work(self) };
        let is_on = self.defined(mask)?;
        let poison = self.poison(ty)?;
        let result = self.only_if(is_on, work)?;
        Ok(Data::select(
            self.terms(),
            is_on,
            result.as_ref().unwrap_or(&poison),
            &poison,
        ))
    }

    /// The intrinsic that a function of the C library computes, if the interpreter has it.
    fn library_name<'n>(
        &mut self,
        callee: &'n str,
        ty: &Type,
        arguments: &[Operand],
    ) -> Option<&'n str> {
        let name = match (callee, arguments.first()?.ty) {
            ("abs" | "labs" | "llabs", Type::Int(_)) => "abs",
            ("ceil", _) => callee,
            (_, Type::Float(kind)) if kind.bits() == 32 => {
                callee.strip_suffix('f').unwrap_or(callee)
            }
            (_, Type::Float(_)) => callee.strip_suffix('l').unwrap_or(callee),
            _ => return None,
        };
        ((ty.is_int() || ty.is_float()) && self.is_computed(name, ty, arguments)).then_some(name)
    }

    fn is_computed(&mut self, name: &str, ty: &Type, arguments: &[Operand]) -> bool {
        let zeros: Vec<_> = arguments
            .iter()
            .map(|it| Typed::new(it.ty, Val::Bits(0)))
            .collect();
        self.machine
            .pure_intrinsic(name, Flags::empty(), ty, &zeros)
            .is_ok()
    }

    fn intrinsic(
        &mut self,
        name: &str,
        op: &Op,
        call: &Call,
        flags: Flags,
        ty: &Type,
        arguments: &[Operand],
    ) -> Outcome<Data> {
        match (name, arguments, Intrinsic::named(name)) {
            ("assume", [condition], _) => {
                let holds = self.defined(condition.lane())?;
                let is_false = self.terms().not(holds);
                self.undefined_if(is_false).map(|()| Data::NOTHING)
            }
            (_, _, Some(row)) if row.class == IntrinsicClass::Hint => Ok(Data::NOTHING),
            ("prefetch", ..) => Ok(Data::NOTHING),
            ("memset" | "memcpy" | "memmove", [target, source, length, _], _) => {
                self.fill(target, source, length).map(|()| Data::NOTHING)
            }
            ("expect" | "expect.with.probability" | "ssa.copy", [value, ..], _) => {
                Ok(value.data.clone())
            }
            (_, _, Some(_)) => self.lanewise(ty, arguments, &mut |run, ty, lanes| {
                run.pure_intrinsic(name, flags, ty, lanes)
            }),
            _ => self.across_lanes(name, op, call, flags, ty, arguments),
        }
    }

    /// One that computes a number from numbers.
    pub(super) fn pure_intrinsic(
        &mut self,
        name: &str,
        flags: Flags,
        ty: &Type,
        arguments: &[Operand],
    ) -> Outcome<Data> {
        let bits: Vec<_> = arguments.iter().map(|it| it.lane().bits).collect();
        if let ("fmuladd", [a, b, c]) = (name, arguments) {
            let product = self.float_binary(BinaryOp::FMul, flags, ty, &[a.clone(), b.clone()])?;
            return self.float_binary(
                BinaryOp::FAdd,
                flags,
                ty,
                &[Operand::new(ty, product), c.clone()],
            );
        }
        if let (Some(kind), &[a, b]) = (name.strip_suffix(".with.overflow"), bits.as_slice())
            && let Some(op) = BinaryOp::from_keyword(&kind[1..])
        {
            let (wrapped, _) =
                self.integer_binary(op, Flags::empty(), Lane::sound(a), Lane::sound(b))?;
            let is_signed = kind.starts_with('s');
            let overflows = self.terms().test(Test::Overflows { op, is_signed }, a, b);
            return Ok([wrapped, overflows]
                .map(|it| self.strict(it, FALSE, arguments))
                .into_iter()
                .collect());
        }
        let exact = match ty {
            Type::Int(_) if arguments.iter().all(|it| it.ty.is_int()) => {
                self.integer_intrinsic(name, &bits)
            }
            _ if is_usual_float(ty) => self.float_intrinsic(name, &bits).map(|it| (it, FALSE)),
            _ => None,
        };
        let result = match exact {
            Some((bits, poison)) => self.strict(bits, poison, arguments).into(),
            None if self.is_computed(name, ty, arguments) => {
                let op = Op::Call(Rc::new(Call::direct(Name::new(&format!("llvm.{name}")))));
                self.opaque(&op, ty, arguments, true)?
            }
            None => return unknown(format_args!("`llvm.{name}`")),
        };
        self.under_fast_math(flags, ty, arguments, result)
    }

    /// The result, and where it is poison.
    fn integer_intrinsic(&mut self, name: &str, arguments: &[Term]) -> Option<(Term, Term)> {
        let terms = self.terms();
        let width = terms.width(*arguments.first()?);
        let is_signed = name.starts_with('s');
        let result = match (name, arguments) {
            ("smin" | "umin", &[a, b]) => terms.fold(Fold::Min { is_signed }, a, b),
            ("smax" | "umax", &[a, b]) => terms.fold(Fold::Max { is_signed }, a, b),
            ("abs", &[a, ref rest @ ..]) => {
                let is_negative = terms.slice(a, width - 1, 1);
                let negated = terms.scale(a, u64::MAX);
                let is_least = terms.equals(a, 1 << (width - 1));
                let poison = terms.and(rest.first().copied().unwrap_or(FALSE), is_least);
                return Some((terms.select(is_negative, negated, a), poison));
            }
            ("ctpop", &[a]) => (0..width).fold(terms.like(a, 0), |count, at| {
                let bit = terms.slice(a, at, 1);
                let bit = terms.resize(bit, width, false);
                terms.add(count, bit)
            }),
            ("cttz" | "ctlz", &[a, zero_is_poison]) => {
                let count = (0..width)
                    .rev()
                    .fold(terms.like(a, width.into()), |further, count| {
                        let at = if name == "cttz" {
                            count
                        } else {
                            width - 1 - count
                        };
                        let bit = terms.slice(a, at, 1);
                        let count = terms.like(a, count.into());
                        terms.select(bit, count, further)
                    });
                let is_zero = terms.equals(a, 0);
                return Some((count, terms.and(zero_is_poison, is_zero)));
            }
            ("sadd.sat" | "uadd.sat" | "ssub.sat" | "usub.sat", &[a, b]) => {
                let op = BinaryOp::from_keyword(&name[1..4])?;
                let wrapped = if op == BinaryOp::Add {
                    terms.add(a, b)
                } else {
                    terms.subtract(a, b)
                };
                let limit = if is_signed {
                    let is_negative = terms.slice(a, width - 1, 1);
                    let most = all_ones(width) >> 1;
                    let [least, most] = [!most, most].map(|it| terms.like(a, it));
                    terms.select(is_negative, least, most)
                } else {
                    terms.like(a, if op == BinaryOp::Add { u64::MAX } else { 0 })
                };
                let overflows = terms.test(Test::Overflows { op, is_signed }, a, b);
                terms.select(overflows, limit, wrapped)
            }
            _ => return None,
        };
        Some((result, FALSE))
    }

    fn float_intrinsic(&mut self, name: &str, arguments: &[Term]) -> Option<Term> {
        match (name, arguments) {
            ("fabs", &[a]) => Some(self.float_size(a)),
            ("copysign", &[a, b]) => {
                let [size, sign] = [self.float_size(a), self.with_sign(Fold::And, b)];
                Some(self.terms().fold(Fold::Or, size, sign))
            }
            ("minnum" | "minimumnum" | "fmin" | "minimum", &[a, b]) => {
                Some(self.float_extreme([a, b], [a, b], name == "minimum"))
            }
            ("maxnum" | "maximumnum" | "fmax" | "maximum", &[a, b]) => {
                Some(self.float_extreme([a, b], [b, a], name == "maximum"))
            }
            _ => None,
        }
    }

    /// `a` if `less` is below `more`, where -0.0 is below 0.0.
    fn float_extreme(
        &mut self,
        [a, b]: [Term; 2],
        [less, more]: [Term; 2],
        nan_wins: bool,
    ) -> Term {
        let is_less = self.compare_floats(FloatPredicate::Olt, less, more);
        let is_equal = self.compare_floats(FloatPredicate::Oeq, less, more);
        let is_negative = self.sign(less);
        let decider = if nan_wins { a } else { b };
        let is_nan = self.compare_floats(FloatPredicate::Uno, decider, decider);
        let terms = self.terms();
        let has_lesser_sign = terms.and(is_equal, is_negative);
        let takes_a = terms.any([is_less, has_lesser_sign, is_nan]);
        terms.select(takes_a, a, b)
    }
}
