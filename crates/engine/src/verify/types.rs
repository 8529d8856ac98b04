//! The operands, the result and the flags that each operation allows.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{casts, intrinsics};
use crate::ir::{BinaryOp, CastOp, ConstantKind, Flags, Function, Inst, Module, Op, Type, Value};

/// An instruction or a constant expression.
pub struct Operation<'a> {
    pub op: &'a Op,
    pub flags: Flags,
    pub result: &'a Type,
    pub operands: &'a [Value],
    /// One for each operand.
    pub types: &'a [&'a Type],
}

pub fn check_instruction(module: &Module, function: &Function, inst: &Inst) -> Result<(), String> {
    if !has_its_operands(inst) {
        return Err(format!(
            "a `{}` has the wrong number of operands or blocks",
            inst.op.opcode()
        ));
    }
    let operands = inst.operands.iter();
    let types: SmallVec<[_; 4]> = operands.map(|operand| function.type_of(operand)).collect();
    let returned = types.first().copied().unwrap_or(&Type::Void);
    if inst.op == Op::Ret && *returned != function.result {
        return Err(format!(
            "`@{}` returns `{}`, not `{returned}`",
            function.name, function.result
        ));
    }
    Operation {
        op: &inst.op,
        flags: inst.flags,
        result: &inst.ty,
        operands: &inst.operands,
        types: &types,
    }
    .check(module)
}

/// Whether the instruction has all that the printer takes for granted.
pub fn has_its_operands(inst: &Inst) -> bool {
    let operands = inst.operands.len();
    let blocks = inst.blocks.len();
    match inst.op {
        Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => (operands, blocks) == (2, 0),
        Op::Br => (operands, blocks) == (0, 1),
        Op::CondBr => (operands, blocks) == (1, 2),
        Op::Phi | Op::Switch => operands == blocks,
        Op::Opaque(_) => true,
        _ => blocks == 0,
    }
}

impl Operation<'_> {
    pub fn check(&self, module: &Module) -> Result<(), String> {
        let Self {
            op, result, types, ..
        } = self;
        let stray = self.flags.difference(self.allowed_flags(module));
        if !stray.is_empty() {
            return Err(format!("this `{}` cannot be marked{stray}", op.opcode()));
        }
        if self.is_well_typed(module) {
            return Ok(());
        }
        let given = types
            .iter()
            .format_with(", ", |ty, write| write(&format_args!("`{ty}`")));
        Err(match op {
            Op::Call(call) => {
                let callee = call.callee.iter().format("");
                format!(
                    "`@{callee}` is an intrinsic, and is not called like this: `{result} ({})`",
                    types.iter().format(", ")
                )
            }
            Op::Cast(_) => format!("`{}` cannot turn {given} into `{result}`", op.opcode()),
            _ => format!(
                "`{}` takes {}, but is given {given}",
                op.opcode(),
                requirement(op)
            ),
        })
    }

    fn allowed_flags(&self, module: &Module) -> Flags {
        use BinaryOp::*;
        match self.op {
            Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(CastOp::Trunc) => Flags::NUW | Flags::NSW,
            Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Op::Binary(Or) => Flags::DISJOINT,
            Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::FNeg | Op::FCmp(_) => Flags::FAST,
            Op::Cast(CastOp::FpTrunc | CastOp::FpExt | CastOp::SiToFp) => Flags::FAST,
            Op::Cast(CastOp::UiToFp) => Flags::FAST | Flags::NNEG,
            Op::Cast(CastOp::ZExt) => Flags::NNEG,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Gep(_) => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Op::Select | Op::Phi | Op::Call(_)
                if module
                    .resolve(self.result)
                    .scalar()
                    .int_or_byte_bits()
                    .is_none() =>
            {
                Flags::FAST
            }
            _ => Flags::empty(),
        }
    }

    fn is_well_typed(&self, module: &Module) -> bool {
        let result = self.result;
        match (self.op, self.types) {
            (Op::Binary(op), &[a, b]) => {
                a == b
                    && a == result
                    && if is_float_op(*op) {
                        a.scalar().is_float()
                    } else {
                        a.scalar().is_int()
                    }
            }
            (Op::FNeg, &[a]) => a == result && a.scalar().is_float(),
            (Op::Freeze, &[a]) => a == result,
            (Op::Cast(op), &[a]) => casts::is_valid(*op, a, result),
            (Op::ICmp(_), &[a, b]) => {
                self.compares(a, b) && (a.scalar().is_int() || a.scalar().is_ptr())
            }
            (Op::FCmp(_), &[a, b]) => self.compares(a, b) && a.scalar().is_float(),
            (Op::Select, &[condition, a, b]) => {
                a == b
                    && a == result
                    && (*condition == Type::BOOL || *condition == a.with_scalar(&Type::BOOL))
            }
            (Op::Gep(element), &[base, ..]) => {
                base.scalar() == result.scalar() && self.indexes(module, element)
            }
            (Op::Load(_), &[address]) => address.is_ptr() && is_sized(module, result),
            (Op::Store(_), &[value, address]) => address.is_ptr() && is_sized(module, value),
            (Op::Alloca { ty, .. }, count) => {
                is_sized(module, ty) && count.iter().all(|count| count.is_int())
            }
            (Op::Call(call), types) => call.intrinsic().is_none_or(|intrinsic| {
                let count = call.argument_count(types.len());
                intrinsics::fits(
                    intrinsic,
                    module.resolve(result),
                    &types[..count],
                    self.operands,
                )
            }),
            (Op::Phi, types) => types.iter().all(|ty| *ty == result),
            (Op::ExtractElement, &[Type::Vector(_, element), lane]) => {
                **element == *result && lane.is_int()
            }
            (Op::InsertElement, &[vector @ Type::Vector(_, element), value, lane]) => {
                vector == result && **element == *value && lane.is_int()
            }
            (Op::ShuffleVector, &[a, b, mask]) => {
                a == b && *result == mask.with_scalar(a.scalar()) && self.shuffles()
            }
            (Op::ExtractValue(path), &[aggregate]) => {
                field(module, aggregate, path) == Some(result)
            }
            (Op::InsertValue(path), &[aggregate, value]) => {
                aggregate == result && field(module, aggregate, path) == Some(value)
            }
            (Op::CondBr, &[condition]) => *condition == Type::BOOL,
            (Op::Switch, &[condition, ..]) => {
                condition.is_int()
                    && self.types.iter().all_equal()
                    && self.operands[1..].iter().all(is_integer_literal)
            }
            (Op::Br | Op::Unreachable, []) | (Op::Ret, [] | [_]) | (Op::Opaque(_), _) => true,
            _ => false,
        }
    }

    fn compares(&self, a: &Type, b: &Type) -> bool {
        a == b && *self.result.scalar() == Type::BOOL && self.result.lanes() == a.lanes()
    }

    fn indexes(&self, module: &Module, element: &Type) -> bool {
        let lanes = self
            .types
            .iter()
            .filter_map(|ty| ty.lanes())
            .all_equal_value();
        let step = |ty, (index, index_type): (&Value, &&Type)| match module.resolve(ty) {
            Type::Array(_, element) | Type::Vector(_, element) => Some(&**element),
            body if *index_type.scalar() == Type::I32 => {
                body.member(uniform_integer(index)? as u64)
            }
            _ => None,
        };
        self.result.scalar().is_ptr()
            && !matches!(lanes, Err(Some(_)))
            && lanes.ok() == self.result.lanes()
            && self.types[1..].iter().all(|index| index.scalar().is_int())
            && (self.types.len() == 1 || is_sized(module, element))
            && self
                .operands
                .iter()
                .zip(self.types)
                .skip(2)
                .try_fold(element, step)
                .is_some()
    }

    fn shuffles(&self) -> bool {
        let (Some(inputs), Some(mask)) = (self.types[0].lanes(), self.operands[2].as_const())
        else {
            return false;
        };
        let is_lane = |lane: &Value| match lane.as_const().map(|constant| &constant.kind) {
            Some(ConstantKind::Int(lane)) => {
                *lane
                    < if inputs.scalable {
                        1
                    } else {
                        2 * u128::from(inputs.min)
                    }
            }
            kind => matches!(kind, Some(ConstantKind::Undef | ConstantKind::Poison)),
        };
        let is_in_range = match &mask.kind {
            ConstantKind::Aggregate(lanes) => lanes.iter().all(is_lane),
            ConstantKind::Splat(lane) => is_lane(lane),
            kind => matches!(
                kind,
                ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison
            ),
        };
        is_in_range
            && *mask.ty.scalar() == Type::I32
            && mask
                .ty
                .lanes()
                .is_some_and(|lanes| lanes.scalable == inputs.scalable)
    }
}

fn requirement(op: &Op) -> &'static str {
    match op {
        Op::Binary(op) if is_float_op(*op) => "two floating-point operands of one type",
        Op::Binary(_) => "two integer operands of one type",
        Op::FNeg => "a floating-point operand",
        Op::ICmp(_) => "two integers or pointers of one type",
        Op::FCmp(_) => "two floating-point operands of one type",
        Op::Select => "an `i1`, or one for each lane, and two values of one type",
        Op::Gep(_) => {
            "a sized type, a pointer, and integers that index that type (a field by a constant `i32`)"
        }
        Op::Load(_) | Op::Store(_) => "a type that has a size, and a pointer",
        Op::Alloca { .. } => "a type that has a size, and an integer",
        Op::ExtractElement => "a vector and an integer",
        Op::InsertElement => "a vector, one of its elements and an integer",
        Op::ShuffleVector => {
            "two vectors of one type, and a constant vector of `i32` that names their lanes"
        }
        Op::ExtractValue(_) | Op::InsertValue(_) => "an aggregate, and a value of its field's type",
        Op::CondBr => "an `i1`",
        Op::Switch => "an integer, and constants of its type",
        _ => "operands of the type of its result",
    }
}

fn is_float_op(op: BinaryOp) -> bool {
    matches!(
        op,
        BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem
    )
}

fn is_sized(module: &Module, ty: &Type) -> bool {
    match module.resolve(ty) {
        Type::Void | Type::Named(_) => false,
        Type::Other(keyword) => !matches!(&**keyword, "label" | "metadata" | "token"),
        _ => true,
    }
}

fn field<'a>(module: &'a Module, aggregate: &'a Type, path: &[u32]) -> Option<&'a Type> {
    path.iter().try_fold(aggregate, |ty, &index| {
        module.resolve(ty).member(index.into())
    })
}

fn is_integer_literal(value: &Value) -> bool {
    value.as_const().is_some_and(|constant| {
        matches!(constant.kind, ConstantKind::Int(_) | ConstantKind::Other(_))
    })
}

/// An integer constant, or the one that is in every lane of a vector.
fn uniform_integer(value: &Value) -> Option<u128> {
    match &value.as_const()?.kind {
        ConstantKind::Zero => Some(0),
        ConstantKind::Splat(lane) => lane.as_unsigned(),
        ConstantKind::Aggregate(lanes) => lanes.iter().all_equal_value().ok()?.as_unsigned(),
        _ => value.as_unsigned(),
    }
}
