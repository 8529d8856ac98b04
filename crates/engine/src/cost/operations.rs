//! The IR's operations as operations of the cost tables, for one lane or for a vector.

use super::bill::{Bill, element_of};
use crate::analysis::{CallKind, ScalarLoop, classify_call};
use crate::ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate, IntrinsicClass, Op, Type, Value};
use crate::target::{Element, Operation};

/// What the price of an operation depends on.
pub struct Computation<'a> {
    pub op: &'a Op,
    pub result: &'a Type,
    /// The type of its first operand.
    pub input: &'a Type,
    /// Its second operand, if that is a constant.
    pub constant: Option<&'a Value>,
    /// Its second operand is the same in all lanes.
    pub is_second_uniform: bool,
}

impl Bill {
    pub fn compute(&mut self, scalar: &ScalarLoop, it: &Computation) {
        let element = element_of(it.result);
        if !self.is_scalar() && !self.machine.target.can_mask(it.result) {
            let mut lane = self.for_one_lane();
            lane.compute(scalar, it);
            return self.lane_by_lane(&lane, element);
        }
        match it.op {
            Op::Binary(op) => self.binary(*op, element, it),
            Op::FNeg => self.add(Operation::Absolute, element),
            Op::Cast(op) => self.cast(*op, element_of(it.input), element),
            Op::ICmp(IntPredicate::Eq | IntPredicate::Ne)
            | Op::FCmp(FloatPredicate::Oeq | FloatPredicate::Une) => {
                self.add(Operation::Equal, element_of(it.input))
            }
            Op::ICmp(_) | Op::FCmp(_) => self.add(Operation::Compare, element_of(it.input)),
            Op::Select => self.add(Operation::Select, element),
            Op::Load(_) => self.add(Operation::Load, element),
            Op::Store(_) => self.add(Operation::Store, element_of(it.input)),
            Op::CondBr | Op::Switch => self.branch(1.0),
            // A scalar address is computed by the access that uses it.
            Op::Gep(_) if !self.is_scalar() => {
                self.add(Operation::ShiftByConstant, element);
                self.add(Operation::Add, element);
            }
            Op::Call(_) => match classify_call(scalar.module, scalar.function, it.op) {
                Some(CallKind::Hint) => {}
                Some(CallKind::Intrinsic(row)) if row.class == IntrinsicClass::Arithmetic => {
                    self.intrinsic(row.name, element_of(it.input), element);
                }
                _ => self.call_for_each_lane(element),
            },
            _ => {}
        }
    }

    pub fn binary_of(&mut self, op: BinaryOp, element: Element) {
        use BinaryOp::*;
        match op {
            Add | FAdd => self.add(Operation::Add, element),
            Sub | FSub => self.add(Operation::Subtract, element),
            And => self.add(Operation::And, element),
            Or => self.add(Operation::Or, element),
            Xor => self.add(Operation::Logic, element),
            Mul | FMul => self.add(Operation::Multiply, element),
            Shl => self.add(Operation::ShiftLeft, element),
            LShr | AShr => self.add(Operation::Shift, element),
            UDiv | SDiv | URem | SRem | FDiv => self.add(Operation::Divide, element),
            FRem => self.call_for_each_lane(element),
        }
    }

    fn binary(&mut self, op: BinaryOp, element: Element, it: &Computation) {
        use BinaryOp::*;
        let constant = it.constant.and_then(Value::as_unsigned);
        let is_power = constant.is_some_and(u128::is_power_of_two);
        // A scalar one of these is an address computation.
        let is_cheap_factor = self.is_scalar() && matches!(constant, Some(3 | 5 | 9));
        let operation = match op {
            Mul if is_power || is_cheap_factor => Operation::ShiftLeftByConstant,
            Shl if it.is_second_uniform => Operation::ShiftLeftByConstant,
            LShr if it.is_second_uniform => Operation::ShiftByConstant,
            AShr if it.is_second_uniform => Operation::SignedShiftByConstant,
            URem if is_power => return self.add(Operation::And, element),
            UDiv if is_power => return self.add(Operation::ShiftByConstant, element),
            SDiv | SRem if is_power => Operation::SignedDivideByPower,
            UDiv | URem if constant.is_some() => Operation::DivideByConstant,
            SDiv | SRem if constant.is_some() => Operation::SignedDivideByConstant,
            _ => return self.binary_of(op, element),
        };
        self.add(operation, element);
        if matches!(op, URem | SRem) {
            self.add(
                if is_power {
                    Operation::Logic
                } else {
                    Operation::Multiply
                },
                element,
            );
            self.add(Operation::Add, element);
        }
    }

    fn cast(&mut self, op: CastOp, from: Element, to: Element) {
        match op {
            CastOp::SiToFp | CastOp::UiToFp => {
                // What has been widened fits the signed type.
                let is_signed = op == CastOp::SiToFp || from.bits() < to.bits();
                // Machines convert 32-bit integers to doubles directly.
                let operation = if is_signed {
                    Operation::FromSigned
                } else {
                    Operation::FromUnsigned
                };
                match (from, to) {
                    (Element::I64, _) => self.add(operation, Element::F64),
                    (_, Element::F64) => self.widen_while_converting(operation),
                    _ => {
                        self.add(operation, to);
                        self.resize(from, Element::I32);
                    }
                }
            }
            CastOp::FpToSi | CastOp::FpToUi => {
                let is_signed = op == CastOp::FpToSi || to.bits() < 32;
                let operation = if is_signed {
                    Operation::ToSigned
                } else {
                    Operation::ToUnsigned
                };
                match (from, to) {
                    (_, Element::I64) => self.add(operation, Element::F64),
                    (Element::F64, _) => self.widen_while_converting(operation),
                    _ => {
                        self.add(operation, from);
                        self.resize(Element::I32, to);
                    }
                }
            }
            CastOp::FpExt if from != to => self.add(Operation::Extend, to),
            CastOp::FpTrunc if from != to => self.add(Operation::Truncate, from),
            CastOp::ZExt if from != to && !self.is_scalar() => self.add(Operation::ZeroExtend, to),
            CastOp::SExt | CastOp::Trunc => self.resize(from, to),
            _ => {}
        }
    }

    /// Between 32-bit integers and doubles.
    fn widen_while_converting(&mut self, operation: Operation) {
        self.add(operation, Element::F32);
        if !self.is_scalar() {
            self.add(Operation::Extend, Element::F64);
        }
    }

    /// Between integers. A scalar is read in whatever width is wanted.
    pub fn resize(&mut self, from: Element, to: Element) {
        if self.is_scalar() {
            return;
        }
        if from.bits() < to.bits() {
            self.add(Operation::Extend, to.as_int());
        }
        let mut bits = from.bits();
        while bits > to.bits() {
            self.add(Operation::Truncate, Element::int(bits));
            bits /= 2;
        }
    }

    pub fn intrinsic(&mut self, name: &str, input: Element, result: Element) {
        use Operation::*;
        let operations: &[Operation] = match name {
            "smax" | "maxnum" => &[Extreme],
            "smin" | "minnum" => &[Minimum],
            "umin" => &[UnsignedMinimum],
            "umax" => &[UnsignedMaximum],
            "minimum" | "maximum" | "minimumnum" | "maximumnum" => &[StrictExtreme],
            "abs" | "fabs" | "canonicalize" => &[Absolute],
            "copysign" => &[Absolute, Absolute, Absolute],
            "sqrt" => &[Root],
            "fmuladd" => &[MultiplyAdd],
            "fma" => &[FusedMultiplyAdd],
            "floor" | "ceil" | "trunc" | "rint" | "nearbyint" | "roundeven" => &[Floor],
            "round" => &[Round],
            "ctpop" => &[CountOnes],
            "ctlz" | "cttz" => &[CountZeros],
            "bswap" => &[SwapBytes],
            "bitreverse" => &[ReverseBits],
            "fshl" | "fshr" => &[Rotate],
            "sadd.sat" | "ssub.sat" => &[Saturate],
            "uadd.sat" | "usub.sat" => &[Extreme, Add],
            "lrint" | "llrint" => return self.cast(CastOp::FpToSi, input, result),
            "fptosi.sat" | "fptoui.sat" => &[ToSigned, Compare, Compare],
            "lround" | "llround" => return self.call_for_each_lane(input),
            _ if name.contains("mul") => &[Multiply, Multiply, Compare, Logic],
            _ => &[Compare, Compare, Add],
        };
        for &operation in operations {
            self.add(operation, input);
        }
    }

    fn call_for_each_lane(&mut self, element: Element) {
        let mut lane = self.for_one_lane();
        lane.call(1.0);
        self.lane_by_lane(&lane, element);
    }
}

/// Whether it gives a counter, if its operands are counters and invariants. Back ends fold those into addresses.
pub fn keeps_counting(op: &Op) -> bool {
    matches!(
        op,
        Op::Gep(_)
            | Op::Freeze
            | Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc)
            | Op::Binary(
                BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl | BinaryOp::Or
            )
    )
}
