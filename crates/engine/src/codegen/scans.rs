//! The IR for recipes in which each lane goes on from the lanes before it.
//!
//! ```text
//! a      b        c          d
//! a      a+b      b+c        c+d            add the vector, shifted by one lane
//! a      a+b      a+b+c      a+b+c+d        add that, shifted by two
//! ```
//!
//! Shuffles are quickest within 128 bits. So a longer vector does this in blocks of that size, and then each block
//! takes in the last lane of those before it.

use super::Generator;
use super::builder::{constant_like, i32_value};
use crate::analysis::ReductionOp;
use crate::ir::{BinaryOp, CastOp, Flags, IntPredicate, Op, Type, Value};
use crate::vplan::{Form, Recipe, Role, ValueId};

/// The two halves of a scan's result.
#[derive(Clone)]
pub(super) struct Scanned {
    /// In each lane, the total of the vectors before.
    carried: Value,
    totals: Value,
}

impl Generator<'_> {
    pub(super) fn scan(&mut self, id: ValueId, op: ReductionOp) -> Value {
        let recipe = &self.plan[id];
        let previous = recipe.operand(Role::Previous);
        let values = self.vector(recipe.operand(Role::Value));
        if op.rounds() && !recipe.flags.contains(Flags::REASSOC) {
            let start = self.last_lane(previous);
            return self.scan_in_order(op, recipe.flags, start, &values);
        }
        let totals = match recipe.finds_first_lane_off() {
            true => self.before_first_off(&values),
            false => self.totals(op, recipe.flags, values),
        };
        if self.plan.ir_value(previous) == op.identity(&recipe.ty).as_ref()
            && self.plan.is_live_in(previous)
        {
            return totals;
        }
        // The shuffle is slow. In this order, it need not wait for the parts before.
        let carried = match self.scanned.get(&previous).cloned() {
            Some(before) if self.plan[previous].kind == recipe.kind && !self.plan.vf.scalable => {
                let own = self.last_lane_of(&before.totals);
                self.combine(op, recipe.flags, before.carried, own)
            }
            _ => self.last_lane_everywhere(previous),
        };
        let scanned = Scanned {
            carried: carried.clone(),
            totals: totals.clone(),
        };
        self.scanned.insert(id, scanned);
        self.combine(op, recipe.flags, carried, totals)
    }

    /// Each lane's value, folded with those of the lanes before it.
    pub(super) fn totals(&mut self, op: ReductionOp, flags: Flags, mut totals: Value) -> Value {
        let ty = self.builder.type_of(&totals);
        let identity = op.identity(ty.scalar()).map(|it| constant_like(&ty, it));
        for distance in self.doublings() {
            // A minimum or a maximum may meet a lane twice.
            let filler = identity.as_ref().unwrap_or(&totals);
            let shifted = self.earlier(&totals, filler, distance, self.cx.block_lanes(ty.scalar()));
            totals = self.combine(op, flags, shifted, totals);
        }
        totals
    }

    fn scan_in_order(
        &mut self,
        op: ReductionOp,
        flags: Flags,
        mut total: Value,
        values: &Value,
    ) -> Value {
        let mut totals = Value::poison(&self.builder.type_of(values));
        for lane in 0..self.plan.vf.min {
            let value = self.builder.extract(values, i32_value(lane));
            total = self.combine(op, flags, total, value);
            totals = self.builder.insert(&totals, &total, lane);
        }
        totals
    }

    fn before_first_off(&mut self, mask: &Value) -> Value {
        let off = self.builder.not(mask);
        let count = self.first_active_lane(&[off], &Type::I32);
        self.first_lanes_on(count)
    }

    /// A mask with this many lanes on, which is an `i32`.
    pub(super) fn first_lanes_on(&mut self, count: Value) -> Value {
        let ty = Type::BOOL.widened(self.plan.vf);
        self.builder.intrinsic(
            "get.active.lane.mask",
            &[&ty, &Type::I32],
            &ty,
            [i32_value(0), count],
        )
    }

    pub(super) fn carry_forward(&mut self, recipe: &Recipe) -> Value {
        let mut values = self.vector(recipe.operand(Role::Value));
        let mut is_set = self.vector(recipe.operand(Role::Mask));
        let block = self.cx.block_lanes(&recipe.ty);
        let mut marks = self.as_shuffled(&is_set, block);
        let none = Value::zero(&self.builder.type_of(&marks));
        for distance in self.doublings() {
            let earlier = self.earlier(&values, &values, distance, block);
            values = self.builder.select(&is_set, &values, &earlier);
            let was_set = self.earlier(&marks, &none, distance, block);
            marks = self.builder.binary(BinaryOp::Or, &marks, &was_set);
            is_set = match self.cx.target.has_mask_registers {
                true => marks.clone(),
                false => self.builder.compare(IntPredicate::Slt, &marks, &none),
            };
        }
        let carried = self.last_lane_everywhere(recipe.operand(Role::Previous));
        self.builder.select(&is_set, &values, &carried)
    }

    /// A mask in the form in which it is best shuffled. As an ordinary vector, the back end would pack and unpack it.
    fn as_shuffled(&mut self, mask: &Value, block: u32) -> Value {
        if self.cx.target.has_mask_registers {
            return mask.clone();
        }
        let ty = Type::Int(128 / block).widened(self.plan.vf);
        self.builder
            .op(Op::Cast(CastOp::SExt), Flags::empty(), ty, [mask.clone()])
    }

    pub(super) fn count_active(&mut self, recipe: &Recipe) -> Value {
        let [start, step] =
            [Role::Accumulator, Role::Step].map(|role| self.lane(recipe.operand(role), 0));
        let mask = self.vector(recipe.operand(Role::Mask));
        let count = self.lanes_on(&mask);
        let count = self.builder.convert(&count, &self.builder.type_of(&step));
        let distance = self.builder.binary(BinaryOp::Mul, &count, &step);
        let add = if recipe.ty.is_ptr() {
            Op::Gep(Type::I8)
        } else {
            Op::Binary(BinaryOp::Add)
        };
        self.builder
            .op(add, Flags::empty(), recipe.ty.clone(), [start, distance])
    }

    /// As an `i32`, in the form that the back ends have an instruction for.
    pub(super) fn lanes_on(&mut self, mask: &Value) -> Value {
        let Some(bits) = self.as_bits(mask) else {
            let ones = self.builder.convert(mask, &Type::I32);
            return self.reduce(
                ReductionOp::Binary(BinaryOp::Add),
                Flags::empty(),
                None,
                ones,
            );
        };
        let ty = self.builder.type_of(&bits);
        let count = self.builder.intrinsic("ctpop", &[&ty], &ty, [bits]);
        self.builder.convert(&count, &Type::I32)
    }

    /// The terms are interleaved, so that one reduction in lane order takes them in the scalar loop's.
    pub(super) fn reduce_in_turn(&mut self, recipe: &Recipe, op: ReductionOp) -> Value {
        let start = self.lane(recipe.operand(Role::Accumulator), 0);
        let mut terms = self.vectors(recipe.operands_of(Role::Arguments));
        if !self.plan.vf.scalable {
            let all = if terms.len() > 1 {
                self.interleave(terms)
            } else {
                terms.remove(0)
            };
            return self.reduce(op, recipe.flags, Some(start), all);
        }
        // Of scalable vectors, every back end can interleave two.
        let ty = self.builder.type_of(&terms[0]);
        let filler = op
            .identity(&recipe.ty)
            .map_or(terms[0].clone(), |it| constant_like(&ty, it));
        terms.resize(terms.len().next_power_of_two(), filler);
        let mut lanes = self.plan.vf;
        while terms.len() > 1 {
            lanes = lanes.times(2);
            let wide = recipe.ty.widened(lanes);
            let later = terms.split_off(terms.len() / 2);
            let pairs = terms.into_iter().zip(later);
            terms = pairs
                .map(|(a, b)| {
                    self.builder
                        .intrinsic("vector.interleave2", &[&wide], &wide, [a, b])
                })
                .collect();
        }
        self.reduce(op, recipe.flags, Some(start), terms.remove(0))
    }

    /// Each lane has the one that is `distance` before it. The first lanes have their own of `filler`.
    pub(super) fn shifted(&mut self, vector: &Value, filler: &Value, distance: u32) -> Value {
        let lanes = self.plan.vf.min;
        let picks = (0..lanes).map(|lane| lane.checked_sub(distance).unwrap_or(lanes + lane));
        self.builder.naming("shifted", |builder| {
            builder.shuffle(vector, Some(filler), picks)
        })
    }

    /// Each lane has one from `distance` lanes back within its `block`, or else its own of `filler`. Once the distance
    /// is a whole block, every other run of that length has the last lane of the run before it.
    fn earlier(&mut self, vector: &Value, filler: &Value, distance: u32, block: u32) -> Value {
        let lanes = self.plan.vf.min;
        let source = |lane: u32| match distance < block {
            true => (lane % block >= distance).then(|| lane - distance),
            false => (lane & distance != 0).then(|| lane - lane % distance - 1),
        };
        let picks = (0..lanes).map(|lane| source(lane).unwrap_or(lanes + lane));
        self.builder.naming("shifted", |builder| {
            builder.shuffle(vector, Some(filler), picks)
        })
    }

    fn doublings(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.plan.vf.min.ilog2()).map(|exponent| 1 << exponent)
    }

    fn last_lane_everywhere(&mut self, value: ValueId) -> Value {
        let lanes = self.plan.vf;
        if lanes.scalable && self.plan[value].form != Form::Single {
            let last = self.last_lane(value);
            return self.builder.splat(lanes, &last);
        }
        let vector = self.vector(value);
        match self.plan[value].form {
            Form::Single => vector,
            _ => self.last_lane_of(&vector),
        }
    }

    /// In all lanes of a fixed-width vector.
    fn last_lane_of(&mut self, vector: &Value) -> Value {
        let lanes = self.plan.vf.min;
        self.builder
            .shuffle(vector, None, (0..lanes).map(|_| lanes - 1))
    }
}
