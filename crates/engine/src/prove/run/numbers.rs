//! Operations on one lane, with the poison that their flags make.

use super::value::Operand;
use super::{Data, Lane, Outcome, Run, unknown};
use crate::ir::{
    BinaryOp, CastOp, Flags, FloatKind, FloatPredicate, Inst, IntPredicate, Metadata, Op, Type,
};
use crate::prove::terms::{FALSE, Fold, Part, Signature, TRUE, Term, Test, all_ones};

/// The fast-math flags that allow another result.
const LENIENT: Flags = Flags::FAST.difference(Flags::POISON);

impl Run<'_, '_, '_> {
    pub(super) fn apply_to_lane(
        &mut self,
        op: &Op,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
    ) -> Outcome<Data> {
        let lanes: Vec<_> = operands.iter().map(Operand::lane).collect();
        let (bits, breaks_flags) = match (op, lanes.as_slice()) {
            (Op::Gep(element), _) => return Ok(self.gep(element, flags, operands)?.into()),
            (Op::Select, [condition, ..]) => {
                let terms = self.terms();
                let chosen =
                    Data::select(terms, condition.bits, &operands[1].data, &operands[2].data);
                let chosen = chosen.map(&mut |lane| lane.poisoned_if(terms, condition.poison));
                return self.under_fast_math(flags, ty, &[], chosen);
            }
            (Op::Binary(op), _) if ty.is_float() => {
                return self.float_binary(*op, flags, ty, operands);
            }
            (Op::Binary(op), &[a, b]) => self.integer_binary(*op, flags, a, b)?,
            (Op::FNeg, [a]) => (self.with_sign(Fold::Xor, a.bits), FALSE),
            (Op::ICmp(predicate), [a, b]) => self.compare(*predicate, flags, a.bits, b.bits),
            (Op::FCmp(predicate), [a, b]) if is_usual_float(operands[0].ty) => {
                (self.compare_floats(*predicate, a.bits, b.bits), FALSE)
            }
            (Op::Cast(cast), [a]) if !ty.is_float() && !operands[0].ty.is_float() => {
                self.cast(*cast, flags, a.bits, ty)?
            }
            (Op::FCmp(_) | Op::Cast(_), [a, ..]) => {
                let is_negative = match flags.contains(Flags::NNEG) {
                    true => self.sign(a.bits),
                    false => FALSE,
                };
                let result = self.opaque(op, ty, operands, true)?.lane();
                (result.bits, self.terms().or(result.poison, is_negative))
            }
            _ => return unknown(format_args!("`{}`", op.opcode())),
        };
        let result = self.strict(bits, breaks_flags, operands);
        self.under_fast_math(flags, ty, operands, result.into())
    }

    /// A result that is poison if an operand is, or where `poison` holds.
    pub(super) fn strict(&mut self, bits: Term, poison: Term, operands: &[Operand]) -> Lane {
        let all = operands.iter().map(|it| it.lane().poison).chain([poison]);
        Lane {
            bits,
            poison: self.terms().any(all),
        }
    }

    pub(super) fn sign(&mut self, bits: Term) -> Term {
        let top = self.terms().width(bits) - 1;
        self.terms().slice(bits, top, 1)
    }

    /// Flips the sign bit, keeps it alone, or with `Or` sets it.
    pub(super) fn with_sign(&mut self, op: Fold, bits: Term) -> Term {
        let terms = self.terms();
        let sign = terms.like(bits, 1 << (terms.width(bits) - 1));
        terms.fold(op, bits, sign)
    }

    pub(super) fn float_size(&mut self, bits: Term) -> Term {
        let terms = self.terms();
        let rest = terms.like(bits, all_ones(terms.width(bits)) >> 1);
        terms.fold(Fold::And, bits, rest)
    }

    /// The result, and where it is poison although the operands are not.
    pub(super) fn integer_binary(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        a: Lane,
        b: Lane,
    ) -> Outcome<(Term, Term)> {
        if op.is_int_division() {
            self.check_division(op, a, b)?;
        }
        let terms = self.terms();
        let [a, b] = [a.bits, b.bits];
        let bits = match op {
            BinaryOp::Add => terms.add(a, b),
            BinaryOp::Sub => terms.subtract(a, b),
            BinaryOp::Mul => terms.fold(Fold::Mul, a, b),
            BinaryOp::And => terms.fold(Fold::And, a, b),
            BinaryOp::Or => terms.fold(Fold::Or, a, b),
            BinaryOp::Xor => terms.fold(Fold::Xor, a, b),
            _ => terms.binary(op, a, b),
        };
        // Each of these must hold.
        let mut promises = Vec::new();
        if matches!(op, BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr) {
            let width = terms.like(b, terms.width(b).into());
            promises.push(terms.less(false, b, width));
        }
        for flag in flags.intersection(Flags::POISON).iter() {
            let is_signed = flag == Flags::NSW;
            promises.push(match op {
                BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul => {
                    let overflows = terms.test(Test::Overflows { op, is_signed }, a, b);
                    terms.not(overflows)
                }
                BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => {
                    let back = match op {
                        BinaryOp::Shl if is_signed => BinaryOp::AShr,
                        BinaryOp::Shl => BinaryOp::LShr,
                        _ => BinaryOp::Shl,
                    };
                    let undone = terms.binary(back, bits, b);
                    terms.equal(undone, a)
                }
                _ => {
                    let left_over = match op {
                        BinaryOp::UDiv => terms.binary(BinaryOp::URem, a, b),
                        BinaryOp::SDiv => terms.binary(BinaryOp::SRem, a, b),
                        _ => terms.fold(Fold::And, a, b),
                    };
                    terms.equals(left_over, 0)
                }
            });
        }
        let kept = promises
            .into_iter()
            .fold(TRUE, |all, it| terms.and(all, it));
        Ok((bits, terms.not(kept)))
    }

    fn check_division(&mut self, op: BinaryOp, a: Lane, b: Lane) -> Outcome<()> {
        let divisor = self.defined(b)?;
        let is_zero = self.terms().equals(divisor, 0);
        self.undefined_if(is_zero)?;
        if matches!(op, BinaryOp::SDiv | BinaryOp::SRem) {
            let terms = self.terms();
            let is_least = terms.equals(a.bits, 1 << (terms.width(a.bits) - 1));
            let may_be_least = terms.or(is_least, a.poison);
            let is_minus_one = terms.equals(divisor, u64::MAX);
            let overflows = terms.both(is_minus_one, may_be_least);
            self.undefined_if(overflows)?;
        }
        Ok(())
    }

    fn compare(&mut self, predicate: IntPredicate, flags: Flags, a: Term, b: Term) -> (Term, Term) {
        use IntPredicate::*;
        let mut signs_differ = FALSE;
        if flags.contains(Flags::SAMESIGN) {
            let signs = [a, b].map(|it| self.sign(it));
            signs_differ = self.terms().fold(Fold::Xor, signs[0], signs[1]);
        }
        let terms = self.terms();
        let test = match predicate {
            Eq | Ne => terms.equal(a, b),
            Ult | Slt | Uge | Sge => terms.less(predicate.is_signed(), a, b),
            Ugt | Sgt | Ule | Sle => terms.less(predicate.is_signed(), b, a),
        };
        let is_negated = matches!(predicate, Ne | Uge | Sge | Ule | Sle);
        (
            if is_negated { terms.not(test) } else { test },
            signs_differ,
        )
    }

    pub(super) fn compare_floats(&mut self, predicate: FloatPredicate, a: Term, b: Term) -> Term {
        use FloatPredicate::*;
        self.shared.notes.uses_floats = true;
        // An unordered predicate is the opposite of an ordered one.
        let is_negated = matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True);
        let terms = self.terms();
        let mut holds = FALSE;
        for (is_wanted, test, a, b) in [
            (
                matches!(predicate, Olt | Ole | One | Uge | Ugt | Ueq),
                Test::FloatLess,
                a,
                b,
            ),
            (
                matches!(predicate, Ogt | Oge | One | Ule | Ult | Ueq),
                Test::FloatLess,
                b,
                a,
            ),
            (
                matches!(predicate, Oeq | Ole | Oge | Une | Ugt | Ult),
                Test::FloatEqual,
                a,
                b,
            ),
        ] {
            let test = if is_wanted {
                terms.test(test, a, b)
            } else {
                FALSE
            };
            holds = terms.or(holds, test);
        }
        if matches!(predicate, Ord | Uno) {
            let [a, b] = [a, b].map(|it| terms.test(Test::FloatEqual, it, it));
            holds = terms.and(a, b);
        }
        if is_negated { terms.not(holds) } else { holds }
    }

    fn cast(&mut self, cast: CastOp, flags: Flags, bits: Term, ty: &Type) -> Outcome<(Term, Term)> {
        let width = self.width(ty)?;
        self.shared.notes.looks_at_addresses |=
            matches!(cast, CastOp::PtrToInt | CastOp::PtrToAddr);
        let mut broken = if flags.contains(Flags::NNEG) {
            self.sign(bits)
        } else {
            FALSE
        };
        let terms = self.terms();
        // Where it is negative it is poison, so both extensions may be one term.
        let keeps_sign = cast == CastOp::SExt || flags.contains(Flags::NNEG);
        let result = terms.resize(bits, width, keeps_sign);
        for flag in flags.intersection(Flags::NUW | Flags::NSW).iter() {
            let undone = terms.resize(result, terms.width(bits), flag == Flags::NSW);
            let is_kept = terms.equal(undone, bits);
            broken = terms.choose(is_kept, broken, TRUE);
        }
        Ok((result, broken))
    }

    pub(super) fn float_binary(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
    ) -> Outcome<Data> {
        let common = self.shared.common_float_flags;
        let may_reorder = flags.union(common).contains(Flags::REASSOC) && is_usual_float(ty);
        let [a, b] = [0, 1].map(|at| operands[at].lane().bits);
        let (fold, b) = match op {
            BinaryOp::FAdd if may_reorder => (Fold::FloatAdd, b),
            BinaryOp::FSub if may_reorder => (Fold::FloatAdd, self.with_sign(Fold::Xor, b)),
            BinaryOp::FMul if may_reorder => (Fold::FloatMul, b),
            _ => {
                let result = self.opaque(&Op::Binary(op), ty, operands, true)?;
                return self.under_fast_math(flags, ty, operands, result);
            }
        };
        self.shared.notes.reorders_floats = true;
        let bits = self.terms().fold(fold, a, b);
        let result = self.strict(bits, FALSE, operands);
        // Which partial sums are finite depends on the order, and the verdict assumes that all are.
        self.under_fast_math(flags.difference(common), ty, operands, result.into())
    }

    /// An operation of which only the interpreter knows more than that it has no effect.
    pub(super) fn opaque(
        &mut self,
        op: &Op,
        ty: &Type,
        operands: &[Operand],
        is_known: bool,
    ) -> Outcome<Data> {
        let types = || operands.iter().map(|it| it.ty);
        self.shared.notes.uses_floats |= types().chain([ty]).any(Type::is_float);
        types().try_for_each(|ty| self.width(ty).map(drop))?;
        let arguments: Vec<_> = operands.iter().map(|it| it.lane().bits).collect();
        let part = |run: &mut Self, part, width| {
            let signature = Signature {
                op: op.clone(),
                result: ty.clone(),
                arguments: types().cloned().collect(),
                part,
                width,
                is_known,
            };
            run.terms().apply(signature, arguments.clone())
        };
        let may_be_poison = is_known && ty.is_int();
        let poison = if may_be_poison {
            part(self, Part::IsPoison, 1)
        } else {
            FALSE
        };
        let mut field = |(at, ty): (usize, &Type)| {
            let width = self.width(ty)?;
            let bits = part(self, Part::Value(at), width);
            Ok(Data::from(self.strict(bits, poison, operands)))
        };
        match ty {
            Type::Void => Ok(Data::NOTHING),
            Type::Struct(body) => body.fields.iter().enumerate().map(field).collect(),
            _ => field((0, ty)),
        }
    }

    pub(super) fn under_fast_math(
        &mut self,
        flags: Flags,
        ty: &Type,
        operands: &[Operand],
        result: Data,
    ) -> Outcome<Data> {
        if !self
            .shared
            .float_flags
            .contains(flags.intersection(LENIENT))
        {
            return unknown("fast-math flags that the scalar code does not have");
        }
        if !flags.intersects(Flags::NNAN | Flags::NINF) {
            return Ok(result);
        }
        let mut broken = FALSE;
        let output = Operand::new(ty, result.clone());
        for number in operands
            .iter()
            .chain([&output])
            .filter(|it| it.ty.is_float())
        {
            let bits = number.lane().bits;
            let infinity = match number.ty {
                Type::Float(FloatKind::Float) => f32::INFINITY.to_bits().into(),
                Type::Float(FloatKind::Double) => f64::INFINITY.to_bits(),
                ty => return unknown(format_args!("fast-math flags on `{ty}`")),
            };
            if flags.contains(Flags::NNAN) {
                let is_nan = self.compare_floats(FloatPredicate::Uno, bits, bits);
                broken = self.terms().or(broken, is_nan);
            }
            if flags.contains(Flags::NINF) {
                let size = self.float_size(bits);
                let is_infinite = self.terms().equals(size, infinity);
                broken = self.terms().or(broken, is_infinite);
            }
        }
        Ok(result.map(&mut |lane| lane.poisoned_if(self.terms(), broken)))
    }

    /// The scalar code may promise that what it loads lies in a range, as it does for a `bool`.
    pub(super) fn respect_range(&mut self, inst: &Inst, data: &Data) -> Outcome<()> {
        let range = inst
            .attachment("range")
            .filter(|_| self.is_reference && inst.ty.is_int());
        if let Some([Metadata::Value(start), Metadata::Value(end)]) =
            range.map(|it| self.machine.module.tuple(it))
            && let (Some(start), Some(end)) = (start.as_unsigned(), end.as_unsigned())
        {
            self.assume_within(data.lane().bits, start as u64, end as u64)?;
        }
        Ok(())
    }

    /// From `start` up to `end`, which may wrap.
    pub fn assume_within(&mut self, bits: Term, start: u64, end: u64) -> Outcome<()> {
        let terms = self.terms();
        let offset = terms.add_constant(bits, start.wrapping_neg());
        let size = terms.like(bits, end.wrapping_sub(start));
        let is_within = terms.less(false, offset, size);
        let is_outside = terms.not(is_within);
        self.undefined_if(is_outside)
    }
}

pub fn is_usual_float(ty: &Type) -> bool {
    matches!(ty, Type::Float(FloatKind::Float | FloatKind::Double))
}
