//! Operations that carry a mask of their own, as `llvm.vp.*` calls.

use super::Generator;
use crate::ir::{CastOp, ConstantKind, Flags, Op, Type, Value};
use crate::vplan::ValueId;

/// The intrinsics of scalar loops that have a `vp` form on every target.
const PREDICATED_INTRINSICS: &[&str] = &["smax", "smin", "umax", "umin", "sqrt", "fabs", "fmuladd"];

impl Generator<'_> {
    /// `None` for an operation without a mask or without a `vp` form. All of the latter are harmless.
    pub(super) fn predicated(
        &mut self,
        id: ValueId,
        op: &Op,
        ty: &Type,
        operands: &[Value],
    ) -> Option<Value> {
        let recipe = &self.plan[id];
        recipe.mask?;
        let source = self.builder.type_of(operands.first()?);
        let (name, suffixes, predicate) = match op {
            _ if ![ty, &source]
                .iter()
                .all(|ty| self.cx.target.can_mask(ty.scalar())) =>
            {
                return None;
            }
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast | CastOp::PtrToAddr) => return None,
            Op::Cast(_) => (op.opcode(), vec![ty, &source], None),
            Op::Binary(_) | Op::FNeg => (op.opcode(), vec![ty], None),
            Op::ICmp(test) => ("icmp", vec![&source], Some(test.keyword())),
            Op::FCmp(test) if !matches!(test.keyword(), "true" | "false") => {
                ("fcmp", vec![&source], Some(test.keyword()))
            }
            _ => (
                op.intrinsic()
                    .map(|it| it.name)
                    .filter(|name| PREDICATED_INTRINSICS.contains(name))?,
                vec![ty],
                None,
            ),
        };
        let predicate = predicate.map(|it| {
            Value::constant(
                Type::Other("metadata".into()),
                ConstantKind::Other(format!("!\"{it}\"").into()),
            )
        });
        let mask = self.mask_of(id);
        let length = self.builder.lane_count(self.plan.vf, &Type::I32);
        let arguments = operands
            .iter()
            .cloned()
            .chain(predicate)
            .chain(mask)
            .chain([length]);
        let call = self
            .builder
            .intrinsic(&format!("vp.{name}"), &suffixes, ty, arguments);
        self.builder.amend(&call, |call| {
            call.flags = recipe.flags
                & if ty.scalar().is_float() {
                    Flags::FAST
                } else {
                    Flags::empty()
                }
        });
        Some(call)
    }
}
