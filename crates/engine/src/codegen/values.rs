//! The bridge from a plan value to its IR values: a vector, a scalar for each lane, or one scalar for all.
//!
//! A form that is missing is made when it is first asked for. A vector is made beside the value's definition, so that
//! it can serve every later use.

use itertools::Itertools;

use super::Generator;
use super::builder::i32_value;
use crate::ir::Value;
use crate::vplan::{Form, ValueId};

#[derive(Clone, Default)]
pub struct Slot {
    vector: Option<Value>,
    /// One for each lane, or a single one for all.
    scalars: Vec<Value>,
}

impl Slot {
    pub fn of(form: Form, value: Value) -> Self {
        if form == Form::Widen {
            Self {
                vector: Some(value),
                scalars: Vec::new(),
            }
        } else {
            Self::by_lane(vec![value])
        }
    }

    pub fn by_lane(scalars: Vec<Value>) -> Self {
        Self {
            vector: None,
            scalars,
        }
    }
}

impl Generator<'_> {
    /// The value as a user of this form needs it.
    pub(super) fn operand(&mut self, value: ValueId, form: Form) -> Value {
        if form == Form::Widen {
            self.vector(value)
        } else {
            self.lane(value, 0)
        }
    }

    pub(super) fn operand_if_ready(&self, value: ValueId, form: Form) -> Option<Value> {
        let slot = &self.slots[value];
        if form == Form::Widen {
            slot.vector.clone()
        } else {
            slot.scalars.first().cloned()
        }
    }

    /// A vector, unless one scalar stands for all lanes.
    pub(super) fn vector_or_uniform(&mut self, value: ValueId) -> Value {
        self.operand(
            value,
            if self.plan[value].form == Form::Single {
                Form::Single
            } else {
                Form::Widen
            },
        )
    }

    pub(super) fn first_lanes(&mut self, recipe: ValueId) -> Vec<Value> {
        self.plan[recipe]
            .operands
            .iter()
            .map(|&operand| self.lane(operand, 0))
            .collect()
    }

    pub(super) fn vectors(&mut self, values: &[ValueId]) -> Vec<Value> {
        values.iter().map(|&value| self.vector(value)).collect()
    }

    pub(super) fn lane(&mut self, value: ValueId, lane: u32) -> Value {
        match (self.plan.ir_value(value), &self.slots[value].scalars[..]) {
            (Some(only), _) | (_, [only]) => only.clone(),
            (_, []) => {
                let vector = self.vector(value);
                self.builder
                    .naming("lane", |builder| builder.extract(&vector, i32_value(lane)))
            }
            (_, lanes) => lanes[lane as usize].clone(),
        }
    }

    pub(super) fn vector(&mut self, value: ValueId) -> Value {
        if let Some(vector) = &self.slots[value].vector {
            return vector.clone();
        }
        let plan = self.plan;
        let preheader = self.ir_block(self.plan.preheader());
        let home = plan
            .block_of(value)
            .filter(|&block| block != plan.entry())
            .map_or(preheader, |block| self.ir_block(block));
        let block = std::mem::replace(&mut self.builder.block, home);
        let lane = self.builder.lane.take();
        let vector = if plan[value].form == Form::Single {
            let scalar = self.lane(value, 0);
            self.builder.splat(plan.vf, &scalar)
        } else {
            let lanes = self.slots[value]
                .scalars
                .iter()
                .cloned()
                .zip(0..)
                .collect_vec();
            let empty = Value::poison(&plan[value].ty.widened(plan.vf));
            self.builder.naming("packed", |builder| {
                lanes.iter().fold(empty, |vector, (it, lane)| {
                    builder.insert(&vector, it, *lane)
                })
            })
        };
        self.builder.block = block;
        self.builder.lane = lane;
        self.slots[value].vector.insert(vector).clone()
    }
}
