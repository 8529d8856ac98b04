//! The IR for vector loads and stores: plain, masked or with a length; reversed; indexed; interleaved.

use itertools::Itertools;

use super::Generator;
use super::builder::constant_vector;
use crate::ir::{Access, BinaryOp, Flags, Op, Type, Value};
use crate::options::MaskStyle;
use crate::vplan::{Few, Footprint, Kind, Role, ValueId};

/// One vector access. It is a store if it has a value.
pub(super) struct Transfer {
    pub ty: Type,
    pub value: Option<Value>,
    pub address: Value,
    pub align: Option<u64>,
    pub mask: Option<Value>,
    pub length: Option<Value>,
}

impl Generator<'_> {
    /// Not `inbounds`: with a mask, a vector may start outside its array.
    pub(super) fn vector_pointer(&mut self, id: ValueId, element: &Type, stride: i64) -> Value {
        let recipe = &self.plan[id];
        let lanes = self.plan.vf;
        let address = self.lane(recipe.operand(Role::Address), 0);
        let index_type = self.cx.module.index_type(&recipe.ty);
        let offset = if stride < 0 {
            let done = self
                .builder
                .lane_count(lanes.times(recipe.part + 1), &index_type);
            self.builder
                .binary(BinaryOp::Sub, &Value::int(&index_type, 1), &done)
        } else {
            self.builder
                .lane_count(lanes.times(recipe.part * stride as u32), &index_type)
        };
        self.builder.op(
            Op::Gep(element.clone()),
            Flags::empty(),
            recipe.ty.clone(),
            [address, offset],
        )
    }

    pub(super) fn wide_access(&mut self, id: ValueId, access: &Access, reversed: bool) -> Value {
        let address = self.lane(self.address_of(id), 0);
        let mut transfer = self.transfer_for(id, access, address);
        if reversed {
            transfer.value = transfer.value.map(|value| self.reverse(&value));
            transfer.mask = transfer.mask.map(|mask| self.reverse(&mask));
        }
        let result = self.emit_transfer(transfer);
        self.annotate(id, &result);
        if reversed && self.plan[id].reads_memory() {
            self.reverse(&result)
        } else {
            result
        }
    }

    pub(super) fn indexed_access(&mut self, id: ValueId, access: &Access) -> Value {
        let addresses = self.vector(self.address_of(id));
        let transfer = self.transfer_for(id, access, addresses);
        let align = transfer
            .align
            .or(self.cx.module.abi_align(transfer.ty.scalar()));
        let result = self.emit_transfer(Transfer { align, ..transfer });
        self.annotate(id, &result);
        result
    }

    pub(super) fn group_access(&mut self, id: ValueId) -> Value {
        let recipe = &self.plan[id];
        let lanes = self.plan.vf;
        let Footprint {
            access,
            fields,
            skips_gaps,
            ..
        } = recipe.kind.footprint().expect("an interleave group");
        let touched = fields
            .iter()
            .map(|&is_there| is_there || !skips_gaps)
            .collect_vec();
        let stored = self.vectors(recipe.operands_of(Role::Stored));
        let element = stored.first().map_or(recipe.ty.clone(), |value| {
            self.builder.type_of(value).scalar().clone()
        });
        let value = (!stored.is_empty()).then(|| {
            let mut stored = stored.into_iter();
            let gap = Value::poison(&element.widened(lanes));
            let by_field = fields.iter().map(|&is_there| {
                is_there
                    .then(|| stored.next())
                    .flatten()
                    .unwrap_or(gap.clone())
            });
            self.interleave(by_field.collect())
        });
        let address = self.lane(self.address_of(id), 0);
        let mask = self.group_mask(id, &touched);
        let ty = element.widened(lanes.times(fields.len() as u32));
        let wide = self.emit_transfer(Transfer {
            ty: ty.clone(),
            value,
            address,
            align: access.align,
            mask,
            length: None,
        });
        if recipe.writes_memory() || !lanes.scalable {
            return wide;
        }
        let by_field = Type::structure(vec![element.widened(lanes); fields.len()]);
        self.builder.intrinsic(
            &format!("vector.deinterleave{}", fields.len()),
            &[&ty],
            &by_field,
            [wide],
        )
    }

    pub(super) fn member(&mut self, group: ValueId, field: u32) -> Value {
        let Kind::InterleaveLoad { fields, .. } = &self.plan[group].kind else {
            unreachable!("a group of loads")
        };
        let lanes = self.plan.vf;
        let loaded = self.vector(group);
        if lanes.scalable {
            return self.builder.op(
                Op::ExtractValue([field].into()),
                Flags::empty(),
                self.plan[group].ty.widened(lanes),
                vec![loaded],
            );
        }
        self.builder.shuffle(
            &loaded,
            None,
            (0..lanes.min).map(|lane| lane * fields.len() as u32 + field),
        )
    }

    /// Each lane's mask, once for each of its fields that is touched.
    fn group_mask(&mut self, id: ValueId, touched: &[bool]) -> Option<Value> {
        let lanes = self.plan.vf;
        let mask = self.mask_of(id);
        if mask.is_none() && !touched.contains(&false) {
            return None;
        }
        let none = Value::zero(&Type::BOOL.widened(lanes));
        let elements = (0..lanes.min).cartesian_product(touched);
        Some(match mask {
            _ if lanes.scalable => {
                let mask = mask.unwrap_or_else(|| self.all_on(1));
                self.interleave(
                    touched
                        .iter()
                        .map(|&is_on| if is_on { &mask } else { &none }.clone())
                        .collect(),
                )
            }
            None => constant_vector(elements.map(|(_, &is_on)| Value::bool(is_on)).collect()),
            Some(mask) => self.builder.shuffle(
                &mask,
                Some(&none),
                elements.map(|(lane, &is_on)| if is_on { lane } else { lanes.min }),
            ),
        })
    }

    /// Fixed-width vectors are joined end to end and shuffled once, which is the form that back ends look for.
    pub(super) fn interleave(&mut self, mut vectors: Vec<Value>) -> Value {
        let lanes = self.plan.vf;
        let factor = vectors.len() as u32;
        let ty = self.builder.type_of(&vectors[0]);
        if lanes.scalable {
            let wide = ty.scalar().widened(lanes.times(factor));
            return self.builder.intrinsic(
                &format!("vector.interleave{factor}"),
                &[&wide],
                &wide,
                vectors,
            );
        }
        vectors.resize(vectors.len().next_power_of_two(), Value::poison(&ty));
        let mut width = lanes.min;
        while vectors.len() > 2 {
            width *= 2;
            vectors = vectors
                .iter()
                .tuples()
                .map(|(low, high)| self.builder.shuffle(low, Some(high), 0..width))
                .collect();
        }
        let order = (0..lanes.min)
            .cartesian_product(0..factor)
            .map(|(lane, field)| field * lanes.min + lane);
        self.builder.shuffle(&vectors[0], vectors.get(1), order)
    }

    fn reverse(&mut self, vector: &Value) -> Value {
        let lanes = self.plan.vf;
        let ty = self.builder.type_of(vector);
        self.builder
            .naming("reverse", |builder| match lanes.scalable {
                true => builder.intrinsic("vector.reverse", &[&ty], &ty, [vector.clone()]),
                false => builder.shuffle(vector, None, (0..lanes.min).rev()),
            })
    }

    fn address_of(&self, access: ValueId) -> ValueId {
        self.plan[access].operand(Role::Address)
    }

    fn transfer_for(&mut self, id: ValueId, access: &Access, address: Value) -> Transfer {
        let recipe = &self.plan[id];
        let value = recipe.stored_value().map(|value| self.vector(value));
        let ty = value.as_ref().map_or_else(
            || recipe.ty.widened(self.plan.vf),
            |value| self.builder.type_of(value),
        );
        let is_predicated =
            self.cx.options.masks == MaskStyle::PerOperation && recipe.mask.is_some();
        let length = recipe.length.map(|length| self.lane(length, 0));
        let length = length
            .or_else(|| is_predicated.then(|| self.builder.lane_count(self.plan.vf, &Type::I32)));
        Transfer {
            ty,
            value,
            address,
            align: access.align,
            mask: self.mask_of(id),
            length,
        }
    }

    pub(super) fn emit_transfer(
        &mut self,
        Transfer {
            ty,
            value,
            address,
            align,
            mask,
            length,
        }: Transfer,
    ) -> Value {
        let address_type = self.builder.type_of(&address);
        let is_store = value.is_some();
        let is_indexed = address_type.lanes().is_some();
        let result = if is_store { Type::Void } else { ty.clone() };
        let mut operands: Few<_> = value.into_iter().chain([address]).collect();
        if !is_indexed && mask.is_none() && length.is_none() {
            let access = Access {
                align,
                ..Access::default()
            };
            return self.builder.op(
                if is_store {
                    Op::Store(access)
                } else {
                    Op::Load(access)
                },
                Flags::empty(),
                result,
                operands,
            );
        }
        let names = match length {
            Some(_) => [["vp.load", "vp.gather"], ["vp.store", "vp.scatter"]],
            None => [
                ["masked.load", "masked.gather"],
                ["masked.store", "masked.scatter"],
            ],
        };
        let name = names[usize::from(is_store)][usize::from(is_indexed)];
        operands.push(mask.unwrap_or_else(|| self.all_on(1)));
        operands.extend(length.or_else(|| (!is_store).then(|| Value::poison(&ty))));
        let call = self
            .builder
            .intrinsic(name, &[&ty, &address_type], &result, operands);
        self.builder
            .align_argument(&call, usize::from(is_store), align);
        call
    }
}
