//! The IR for accesses whose lanes share out memory among themselves: compressing stores, expanding loads and updates.

use super::Generator;
use super::memory::Transfer;
use crate::analysis::ReductionOp;
use crate::ir::{Access, Flags, IntPredicate, Op, Type, Value};
use crate::target::Packing;
use crate::vplan::{Role, ValueId};

impl Generator<'_> {
    pub(super) fn packed_access(&mut self, id: ValueId, access: &Access) -> Value {
        let plan = self.plan;
        let element = plan.element_type(id);
        let ty = element.widened(plan.vf);
        let address = self.lane(plan[id].operand(Role::Address), 0);
        let value = plan[id].stored_value().map(|value| self.vector(value));
        let mask = self.mask_of(id).unwrap_or_else(|| self.all_on(1));
        let rest = Value::poison(&ty);
        let transfer = |value, address, mask| Transfer {
            ty: ty.clone(),
            value,
            address,
            align: access.align,
            mask: Some(mask),
            length: None,
        };
        let result = match (self.cx.packing(plan, id), value) {
            (Packing::InRegister, Some(value)) => {
                let arguments = [value, mask.clone(), rest];
                let packed =
                    self.builder
                        .intrinsic("experimental.vector.compress", &[&ty], &ty, arguments);
                let count = self.lanes_on(&mask);
                let mask = self.first_lanes_on(count);
                self.emit_transfer(transfer(Some(packed), address, mask))
            }
            (Packing::Permutation, Some(value)) => {
                let packed = self.compress(&value, &mask);
                let count = self.lanes_on(&mask);
                let mask = self.first_lanes_on(count);
                self.emit_transfer(transfer(Some(packed), address, mask))
            }
            (Packing::Permutation, None) => {
                let count = self.lanes_on(&mask);
                let first = self.first_lanes_on(count);
                let packed = self.emit_transfer(transfer(None, address, first));
                self.annotate(id, &packed);
                let ranks = self.ranks(&mask);
                return self.permute(&packed, &ranks);
            }
            (Packing::Gather, None) => {
                let ranks = self.ranks(&mask);
                let pointers = self.builder.type_of(&address).widened(plan.vf);
                let addresses = self.builder.op(
                    Op::Gep(element.clone()),
                    Flags::empty(),
                    pointers,
                    [address, ranks],
                );
                self.emit_transfer(transfer(None, addresses, mask))
            }
            (_, Some(value)) => {
                let call = self.builder.intrinsic(
                    "masked.compressstore",
                    &[&ty],
                    &Type::Void,
                    [value, address, mask],
                );
                self.builder.align_argument(&call, 1, access.align);
                call
            }
            (_, None) => {
                let call =
                    self.builder
                        .intrinsic("masked.expandload", &[&ty], &ty, [address, mask, rest]);
                self.builder.align_argument(&call, 0, access.align);
                call
            }
        };
        self.annotate(id, &result);
        result
    }

    /// One lane's turn.
    pub(super) fn update_one(
        &mut self,
        id: ValueId,
        access: &Access,
        op: ReductionOp,
        [value, address]: [Value; 2],
    ) -> Value {
        let ty = self.builder.type_of(&value);
        let old = self.builder.op(
            Op::Load(access.clone()),
            Flags::empty(),
            ty,
            [address.clone()],
        );
        self.annotate(id, &old);
        let new = self.combine(op, Flags::empty(), old, value);
        let store = self.builder.op(
            Op::Store(access.clone()),
            Flags::empty(),
            Type::Void,
            [new, address],
        );
        self.annotate(id, &store);
        store
    }

    /// Each lane takes in the values of the lanes before it that have its address. A scatter writes its lanes in order,
    /// so the last of them, which has them all, has the last word.
    pub(super) fn update_all(&mut self, id: ValueId, access: &Access, op: ReductionOp) -> Value {
        let [values, addresses] =
            [Role::Value, Role::Address].map(|role| self.vector(self.plan[id].operand(role)));
        let mask = self.mask_of(id).unwrap_or_else(|| self.all_on(1));
        let none = Value::zero(&self.builder.type_of(&mask));
        let mut totals = values.clone();
        for distance in 1..self.plan.vf.min {
            let theirs = self.shifted(&addresses, &addresses, distance);
            let is_same = self.builder.compare(IntPredicate::Eq, &addresses, &theirs);
            let is_on = self.shifted(&mask, &none, distance);
            let collides = self.builder.naming("collides", |builder| {
                builder.select(&is_on, &is_same, &none)
            });
            let value = self.shifted(&values, &values, distance);
            let both = self.combine(op, Flags::empty(), totals.clone(), value);
            totals = self.builder.select(&collides, &both, &totals);
        }
        let ty = self.builder.type_of(&values);
        let transfer = |this: &mut Self, value| {
            let result = this.emit_transfer(Transfer {
                ty: ty.clone(),
                value,
                address: addresses.clone(),
                align: access.align,
                mask: Some(mask.clone()),
                length: None,
            });
            this.annotate(id, &result);
            result
        };
        let old = transfer(self, None);
        let new = self.combine(op, Flags::empty(), old, totals);
        transfer(self, Some(new))
    }
}
