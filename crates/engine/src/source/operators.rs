//! Spells a term with C's operators.
//!
//! IR says in each operation how wide it is and how it reads signs, and C says so in the types of the operands. So a
//! cast is written where C would otherwise compute something else, and nowhere else. Where the optimizer has turned
//! `2 * x` into `x << 1`, or `x >= 5` into `x > 4`, the two are equal, and the user's form is kept.

use super::constant::{float_value, type_name};
use super::{Binding, Phrase, Shape, Sign, Term, Words};
use crate::ir::{
    BinaryOp, CastOp, ConstantKind, Flags, FloatPredicate, IntPredicate, Op, Type, Value,
    mask_to_width,
};

impl Words<'_> {
    pub fn spell(&self, term: &Term) -> Phrase {
        let (op, flags, operands) = match &term.shape {
            Shape::Said(phrase) => return phrase.clone(),
            Shape::Constant(constant) => return self.spell_constant(constant, term.sign, None),
            Shape::Apply(op, flags, operands) => (op, *flags, operands.as_slice()),
        };
        match (op, operands) {
            (Op::Binary(op), [left, right]) => self.binary(term, *op, flags, left, right),
            (Op::FNeg, [value]) => self.spell(value).prefixed("-"),
            (Op::Cast(cast), [value]) => self.cast(term, *cast, flags, value),
            (Op::ICmp(predicate), [left, right]) => {
                self.int_comparison(term, *predicate, flags, left, right)
            }
            (Op::FCmp(predicate), [left, right]) => {
                self.float_comparison(term, *predicate, flags, left, right)
            }
            (Op::Select, [condition, if_true, if_false]) => {
                self.select(term, condition, if_true, if_false)
            }
            (Op::Freeze, [value]) => self.spell(value),
            (Op::Gep(_), _) => self.spell_pointer(term),
            (Op::Load(_), [address]) => self.spell_cell(address, &term.ty, term.inst()),
            (Op::Store(_), [value, address]) => self.spell_cell(address, &value.ty, term.inst()),
            (Op::Call(call), _) => self.spell_call(term, call, operands),
            (Op::CondBr | Op::Switch | Op::Ret, [value, ..]) => self.spell(value),
            (Op::ExtractElement, [vector, lane]) => self.spell(vector).subscript(self.spell(lane)),
            (Op::ExtractValue(path), [whole]) => path
                .iter()
                .fold(self.spell(whole).at_least(Binding::Atom), |it, index| {
                    it.text(&format!(".part{index}"))
                }),
            _ => Phrase::call(op.opcode(), operands.iter().map(|it| self.spell(it))),
        }
    }

    /// What `user` assigns, which C converts without being told.
    pub fn spell_assigned(&self, value: &Term, user: &Term) -> Phrase {
        match value.operation() {
            Some((Op::Cast(CastOp::Trunc | CastOp::FpTrunc), [inner]))
                if value.ty != Type::BOOL =>
            {
                self.spell(inner)
            }
            _ => self.operand(value, user.sign, user),
        }
    }

    /// The opposite of a condition.
    pub fn spell_negation(&self, condition: &Term) -> Phrase {
        match &condition.shape {
            Shape::Apply(
                Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)),
                flags,
                operands,
            ) => self.int_comparison(
                condition,
                predicate.negated(),
                *flags,
                &operands[0],
                &operands[1],
            ),
            Shape::Apply(Op::ICmp(IntPredicate::Sgt), flags, operands)
                if operands[1].as_signed() == Some(-1) =>
            {
                let zero = self.constant_term(&Value::zero(&operands[1].ty));
                self.int_comparison(condition, IntPredicate::Slt, *flags, &operands[0], &zero)
            }
            Shape::Apply(Op::Binary(BinaryOp::Xor), _, operands)
                if operands[1].as_signed() == Some(-1) =>
            {
                self.spell(&operands[0])
            }
            Shape::Apply(Op::FCmp(predicate), flags, operands)
                if let Some(opposite) = without_nan(*predicate)
                    && !flags.contains(Flags::NNAN) =>
            {
                self.float_comparison(condition, opposite, *flags, &operands[0], &operands[1])
            }
            _ => self.spell(condition).prefixed("!"),
        }
    }

    /// An operand of `user`. A constant is read with `sign`.
    pub(super) fn operand(&self, operand: &Term, sign: Sign, user: &Term) -> Phrase {
        match operand.constant() {
            Some(constant) => self.spell_constant(constant, sign, user.inst()),
            None => self.spell(operand),
        }
    }

    /// An operand whose upper bits or sign matter to `user`.
    pub(super) fn read_as(&self, operand: &Term, sign: Sign, user: &Term) -> Phrase {
        let sign = if sign == Sign::Unknown {
            operand.sign
        } else {
            sign
        };
        let phrase = self.operand(operand, sign, user);
        if operand.sign.contradicts(sign) || wraps_early(operand) {
            let sign = if sign == Sign::Signed {
                sign
            } else {
                Sign::Unsigned
            };
            let uncut = match operand.operation() {
                Some((Op::Cast(CastOp::Trunc), [inner])) => self.spell(inner),
                _ => phrase,
            };
            uncut.prefixed(&format!("({})", type_name(&operand.ty, sign)))
        } else {
            phrase
        }
    }

    /// The operator that the user wrote for a term, without the `=` of `+=`.
    pub(super) fn written_operator(&self, term: &Term) -> &str {
        let token = term.inst().and_then(|inst| self.own_token(inst));
        self.text.zip(token).map_or("", |(text, token)| {
            text.spelling(token).trim_end_matches('=')
        })
    }

    /// The operands of a commutative operation, in the order in which the user wrote them.
    pub(super) fn in_written_order(&self, term: &Term, left: Phrase, right: Phrase) -> [Phrase; 2] {
        let written = term
            .inst()
            .and_then(|inst| self.quote(inst))
            .unwrap_or_default();
        let bare = |text: &str| text.replace([' ', '(', ')'], "");
        let comes_first = |phrase: &Phrase| bare(&written).starts_with(&bare(&phrase.to_string()));
        if comes_first(&right) && !comes_first(&left) {
            [right, left]
        } else {
            [left, right]
        }
    }

    fn binary(&self, term: &Term, op: BinaryOp, flags: Flags, left: &Term, right: &Term) -> Phrase {
        use BinaryOp::*;
        let bits = term.ty.int_bits().unwrap_or(0);
        let number = right.as_signed();
        let power = number
            .filter(|it| (1..i128::from(bits.min(64)) - 1).contains(it))
            .map(|it| 1_u128 << it);
        let written = self.written_operator(term);
        let reading = Sign::read_by(&Op::Binary(op), flags);
        let first = || match reading {
            Sign::Unknown => self.widened(term, left, right, self.operand(left, term.sign, term)),
            _ => self.widened(term, left, right, self.read_as(left, reading, term)),
        };
        let second = || match op {
            And | Or | Xor
                if let Some(pattern @ 256..) = number
                    && self.typed_whole(pattern as u128, term.inst()).is_none() =>
            {
                Phrase::number(format!("{pattern:#x}"))
            }
            And | Or | Xor if bits < 32 => self.operand(right, Sign::Unsigned, term),
            UDiv | SDiv | URem | SRem => self.read_as(right, reading, term),
            _ => self.operand(right, term.sign, term),
        };
        let commuted = |symbol, binding, second| {
            let [left, right] = self.in_written_order(term, first(), second);
            left.infix(symbol, binding, right)
        };
        let is_typed = |it: i128| {
            self.typed_whole(mask_to_width(it as u128, bits), term.inst())
                .is_some()
        };
        match (op, number, power) {
            (And, ..) if bits == 1 => self
                .spell(left)
                .infix("&&", Binding::And, self.spell(right)),
            (Or, ..) if bits == 1 => self.spell(left).infix("||", Binding::Or, self.spell(right)),
            (Xor, Some(-1), _) if bits == 1 => self.spell_negation(left),
            (Xor, Some(-1), _) => self.spell(left).prefixed("~"),
            (Sub, ..) if left.as_signed() == Some(0) => self.spell(right).prefixed("-"),
            (Add, Some(number @ ..0), _) if !is_typed(number) => first().infix(
                "-",
                Binding::Sum,
                self.spell_whole(number.unsigned_abs(), term.inst()),
            ),
            (Add, Some(..0), _) => {
                commuted("+", Binding::Sum, self.operand(right, Sign::Unsigned, term))
            }
            (FAdd, ..) if let Some(size) = self.without_minus(right, term) => {
                first().infix("-", Binding::Sum, size)
            }
            (Or, ..) if flags.contains(Flags::DISJOINT) && written != "|" => {
                commuted("+", Binding::Sum, second())
            }
            (Shl, _, Some(power)) if written != "<<" && !written.is_empty() => {
                commuted("*", Binding::Product, self.spell_whole(power, term.inst()))
            }
            (LShr, _, Some(power)) if written == "/" => {
                first().infix("/", Binding::Product, self.spell_whole(power, term.inst()))
            }
            (Add | FAdd, ..) => commuted("+", Binding::Sum, second()),
            (Mul | FMul, ..) => commuted("*", Binding::Product, second()),
            (And, ..) => commuted("&", Binding::BitAnd, second()),
            (Or, ..) => commuted("|", Binding::BitOr, second()),
            (Xor, ..) => commuted("^", Binding::BitXor, second()),
            (Sub | FSub, ..) => first().infix("-", Binding::Sum, second()),
            (UDiv | SDiv | FDiv, ..) => first().infix("/", Binding::Product, second()),
            (URem | SRem, ..) => first().infix("%", Binding::Product, second()),
            (Shl, ..) => first().infix("<<", Binding::Shift, second()),
            (LShr | AShr, ..) => first().infix(">>", Binding::Shift, second()),
            (FRem, ..) => Phrase::call("fmod", [first(), second()]),
        }
    }

    /// `x`, if the term is `-x`. Clang subtracts a product by adding its negation.
    pub(super) fn without_minus(&self, term: &Term, user: &Term) -> Option<Phrase> {
        let product = |left, right| Some(Phrase::infix(left, "*", Binding::Product, right));
        match term.operation() {
            Some((Op::FNeg, [value])) => Some(self.spell(value)),
            Some((Op::Binary(BinaryOp::FMul), [left, right])) if right.constant().is_none() => {
                product(self.spell(left), self.without_minus(right, term)?)
            }
            Some(_) => None,
            None => {
                let constant = term.constant()?.as_const()?;
                let (&Type::Float(kind), &ConstantKind::Float(bits)) =
                    (&constant.ty, &constant.kind)
                else {
                    return None;
                };
                let size = Value::float(kind, bits ^ (1 << (kind.bits() - 1)), None);
                (float_value(kind, bits) < 0.0 && kind.bits() <= 64)
                    .then(|| self.spell_constant(&size, Sign::Unknown, user.inst()))
            }
        }
    }

    /// A conversion goes unwritten where the other operand makes C do it. If there is none that does, `first` gets it.
    pub(super) fn widened(&self, term: &Term, left: &Term, right: &Term, first: Phrase) -> Phrase {
        let is_narrower =
            |operand: &Term| operand.constant().is_some() || is_unwritten_conversion(operand);
        let is_beyond_int = term.ty.is_float() || term.ty.int_bits().is_some_and(|bits| bits > 32);
        let has_own_type = |operand: &Term| {
            let spelled = operand
                .constant()
                .map(|_| self.operand(operand, Sign::Unknown, term).to_string());
            term.ty.is_float() && spelled.is_some_and(|it| it.contains('.'))
        };
        let is_needed = is_beyond_int
            && is_narrower(left)
            && is_narrower(right)
            && !has_own_type(left)
            && !has_own_type(right);
        if is_needed && (left.constant().is_none() || term.ty.is_float()) {
            first.prefixed(&format!("({})", type_name(&term.ty, term.sign)))
        } else {
            first
        }
    }

    fn cast(&self, term: &Term, cast: CastOp, flags: Flags, value: &Term) -> Phrase {
        use CastOp::*;
        let written = |sign| {
            self.spell(value)
                .prefixed(&format!("({})", type_name(&term.ty, sign)))
        };
        match cast {
            SExt | SiToFp if value.ty == Type::BOOL => self.spell(value).prefixed("-"),
            ZExt | SExt | UiToFp | SiToFp => {
                self.read_as(value, Sign::read_by(&Op::Cast(cast), flags), term)
            }
            FpExt | AddrSpaceCast => self.spell(value),
            Trunc
                if value.as_signed().is_some_and(|it| (0..128).contains(&it))
                    && term.ty.int_bits() >= Some(8) =>
            {
                self.spell(value)
            }
            // Such a truncation loses nothing.
            Trunc if flags.intersects(Flags::NUW | Flags::NSW) => self.spell(value),
            Trunc if term.ty == Type::BOOL => {
                self.spell(value)
                    .infix("&", Binding::BitAnd, Phrase::number(1))
            }
            Trunc | FpTrunc | FpToUi | FpToSi | IntToPtr => written(term.sign),
            PtrToInt | PtrToAddr => self.spell(value).prefixed("(uintptr_t)"),
            Bitcast => Phrase::call(
                &format!("bit_cast<{}>", type_name(&term.ty, term.sign)),
                [self.spell(value)],
            ),
        }
    }

    fn int_comparison(
        &self,
        term: &Term,
        predicate: IntPredicate,
        flags: Flags,
        left: &Term,
        right: &Term,
    ) -> Phrase {
        use IntPredicate::*;
        let bits = left.ty.int_bits().unwrap_or(64).min(128);
        let compared = |symbol, right| self.spell(left).infix(symbol, Binding::Comparison, right);
        // The optimizer tests the top bit of an unsigned number as if it were a sign.
        match (predicate, right.as_signed(), left.sign) {
            (Slt, Some(0), Sign::Unsigned) => {
                return compared(">=", self.spell_whole(1 << (bits - 1), term.inst()));
            }
            (Sgt, Some(-1), Sign::Unsigned) => {
                return compared("<", self.spell_whole(1 << (bits - 1), term.inst()));
            }
            _ => {}
        }
        let reading = match Sign::read_by(&Op::ICmp(predicate), flags) {
            _ if !left.ty.is_int() => Sign::Unknown,
            Sign::Unknown if right.constant().is_some() && wraps_early(left) => Sign::Unsigned,
            Sign::Unknown if right.constant().is_some() => left.sign,
            sign => sign,
        };
        let first = self.read_as(left, reading, term);
        let (symbol, towards) = match predicate {
            Eq => ("==", 0),
            Ne => ("!=", 0),
            Sgt | Ugt => (">", 1),
            Slt | Ult => ("<", -1),
            Sge | Uge => (">=", 0),
            Sle | Ule => ("<=", 0),
        };
        let typed = |number: i128| self.typed_whole(number.try_into().ok()?, term.inst());
        let as_unsigned = right
            .constant()
            .and_then(|it| it.as_unsigned()?.try_into().ok());
        let number = if reading == Sign::Unsigned {
            as_unsigned
        } else {
            right.as_signed()
        };
        let number = number.filter(|&it| towards != 0 && typed(it).is_none());
        let is_exact = |it: &i128| *it >= 0 || reading == Sign::Signed;
        match number
            .filter(is_exact)
            .and_then(|it| typed(it.checked_add(towards)?))
        {
            Some(bound) => first.infix(
                &format!("{symbol}="),
                Binding::Comparison,
                Phrase::number(bound),
            ),
            None => first.infix(
                symbol,
                Binding::Comparison,
                self.read_as(right, reading, term),
            ),
        }
    }

    fn float_comparison(
        &self,
        term: &Term,
        predicate: FloatPredicate,
        flags: Flags,
        left: &Term,
        right: &Term,
    ) -> Phrase {
        use FloatPredicate::*;
        let operands = || [left, right].map(|it| self.operand(it, Sign::Unknown, term));
        let compared = |symbol| {
            let [left, right] = operands();
            left.infix(symbol, Binding::Comparison, right)
        };
        // C's comparisons are false for a NaN, so one that is true for it is the negation of another.
        let or_nan = |symbol, opposite| match flags.contains(Flags::NNAN) {
            true => compared(symbol),
            false => compared(opposite).prefixed("!"),
        };
        let unordered = || match right.constant().is_some_and(Value::is_zero) {
            true => Phrase::call("isnan", [self.spell(left)]),
            false => Phrase::call("isunordered", operands()),
        };
        match predicate {
            False => Phrase::number(false),
            True => Phrase::number(true),
            Oeq => compared("=="),
            Une => compared("!="),
            Ogt => compared(">"),
            Oge => compared(">="),
            Olt => compared("<"),
            Ole => compared("<="),
            Ugt => or_nan(">", "<="),
            Uge => or_nan(">=", "<"),
            Ult => or_nan("<", ">="),
            Ule => or_nan("<=", ">"),
            One => Phrase::call("islessgreater", operands()),
            Ueq => Phrase::call("islessgreater", operands()).prefixed("!"),
            Uno => unordered(),
            Ord => unordered().prefixed("!"),
        }
    }

    fn select(&self, term: &Term, condition: &Term, if_true: &Term, if_false: &Term) -> Phrase {
        let truth = |arm: &Term| {
            arm.as_signed()
                .filter(|_| arm.ty == Type::BOOL)
                .map(|it| it != 0)
        };
        let arm = |arm| self.operand(arm, term.sign, term);
        match (truth(if_true), truth(if_false)) {
            (_, Some(false)) => self
                .spell(condition)
                .infix("&&", Binding::And, arm(if_true)),
            (Some(true), _) => self
                .spell(condition)
                .infix("||", Binding::Or, arm(if_false)),
            _ => self
                .spell(condition)
                .conditional(arm(if_true), arm(if_false)),
        }
    }
}

/// The opposite of a comparison that is true for a NaN, which C has an operator for.
fn without_nan(predicate: FloatPredicate) -> Option<FloatPredicate> {
    use FloatPredicate::*;
    Some(match predicate {
        Ugt => Ole,
        Uge => Olt,
        Ult => Oge,
        Ule => Ogt,
        Une => Oeq,
        _ => return None,
    })
}

/// Whether it is arithmetic on less than an `int`, which C would do without wrapping.
fn wraps_early(term: &Term) -> bool {
    use BinaryOp::*;
    let Shape::Apply(op, _, operands) = &term.shape else {
        return false;
    };
    let is_narrow = term
        .ty
        .int_bits()
        .is_some_and(|bits| (2..32).contains(&bits));
    is_narrow
        && match op {
            Op::Binary(Add | Sub | Mul | Shl) => true,
            Op::Binary(Xor) if operands[1].as_signed() == Some(-1) => true,
            Op::Binary(And) => operands.iter().all(wraps_early),
            Op::Binary(Or | Xor) | Op::Select | Op::Freeze => operands.iter().any(wraps_early),
            _ => false,
        }
}

pub(super) fn is_unwritten_conversion(term: &Term) -> bool {
    use CastOp::*;
    matches!(
        term.operation(),
        Some((Op::Cast(ZExt | SExt | UiToFp | SiToFp | FpExt), _))
    )
}
