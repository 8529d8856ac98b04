//! The IR for recipes that move values between lanes, or make one value of many.

use super::Generator;
use super::builder::i32_value;
use crate::analysis::ReductionOp;
use crate::ir::{
    BinaryOp, CastOp, ConstantKind, Flags, FloatPredicate, IntPredicate, Op, Type, Value,
};
use crate::vplan::{Form, Recipe, Role, ValueId};

impl Generator<'_> {
    pub(super) fn last_lane(&mut self, value: ValueId) -> Value {
        let lanes = self.plan.vf;
        if !lanes.scalable {
            return self.lane(value, lanes.min - 1);
        }
        let vector = self.vector(value);
        let count = self.builder.lane_count(lanes, &Type::I32);
        let last = self.builder.binary(BinaryOp::Sub, &count, &i32_value(1));
        self.builder.extract(&vector, last)
    }

    pub(super) fn reduction_start(&mut self, recipe: &Recipe) -> Value {
        if recipe.part > 0 {
            return self.vector(recipe.operand(Role::Identity));
        }
        let start = self.lane(recipe.operand(Role::Start), 0);
        let identity = self.vector(recipe.operand(Role::Identity));
        self.builder.insert(&identity, &start, 0)
    }

    pub(super) fn last_active_lane(&mut self, parts: &[ValueId], ty: &Type) -> Value {
        let lanes = self.plan.vf;
        let negated: Vec<_> = self
            .vectors(parts)
            .iter()
            .map(|part| self.builder.not(part))
            .collect();
        let mut first_off = self.first_active_lane(&negated, ty);
        if !lanes.scalable {
            let all = self.builder.lane_count(lanes.times(parts.len() as u32), ty);
            first_off = self.builder.intrinsic("umin", &[ty], ty, [first_off, all]);
        }
        self.builder
            .binary(BinaryOp::Sub, &first_off, &Value::int(ty, 1))
    }

    pub(super) fn active_lane_mask(&mut self, recipe: &Recipe) -> Value {
        let lanes = self.plan.vf;
        let index = &self.plan.index_type;
        let mut base = self.lane(recipe.operand(Role::Base), 0);
        let limit = self.lane(recipe.operand(Role::Limit), 0);
        if recipe.part > 0 {
            let offset = self.builder.lane_count(lanes.times(recipe.part), index);
            base = self
                .builder
                .intrinsic("uadd.sat", &[index], index, [base, offset]);
        }
        let ty = Type::BOOL.widened(lanes);
        self.builder
            .intrinsic("get.active.lane.mask", &[&ty, index], &ty, [base, limit])
    }

    pub(super) fn vector_length(&mut self, remaining: ValueId) -> Value {
        let lanes = self.plan.vf;
        let arguments = [
            self.lane(remaining, 0),
            i32_value(lanes.min),
            Value::bool(lanes.scalable),
        ];
        self.builder.intrinsic(
            "experimental.get.vector.length",
            &[&self.plan.index_type],
            &Type::I32,
            arguments,
        )
    }

    pub(super) fn splice(&mut self, previous: ValueId, current: ValueId) -> Value {
        let lanes = self.plan.vf;
        let mut vectors = self.vectors(&[previous, current]);
        if !lanes.scalable {
            return self.builder.shuffle(
                &vectors[0],
                Some(&vectors[1]),
                lanes.min - 1..2 * lanes.min - 1,
            );
        }
        let ty = self.builder.type_of(&vectors[0]);
        vectors.push(i32_value(1));
        self.builder
            .intrinsic("vector.splice.right", &[&ty], &ty, vectors)
    }

    /// A lane number beyond a part gives poison there, which the next part's select passes over.
    pub(super) fn extract_lane(&mut self, index: ValueId, parts: &[ValueId]) -> Value {
        if self.plan[parts[0]].form == Form::Single {
            return self.lane(parts[0], 0);
        }
        let ty = &self.plan[index].ty;
        let index = self.lane(index, 0);
        let parts = self.vectors(parts);
        let mut result = self.builder.extract(&parts[0], index.clone());
        for (part, vector) in (1..).zip(&parts[1..]) {
            let first = self.builder.lane_count(self.plan.vf.times(part), ty);
            let within = self.builder.binary(BinaryOp::Sub, &index, &first);
            let candidate = self.builder.extract(vector, within);
            let is_here = self.builder.compare(IntPredicate::Uge, &index, &first);
            result = self.builder.select(&is_here, &candidate, &result);
        }
        result
    }

    /// At least the number of all lanes, if none is on. The Language Reference promises exactly that number, but for
    /// SVE, LLVM 22 counts on to the end of the register, which may be longer than a fixed-width vector.
    pub(super) fn first_active_lane(&mut self, parts: &[Value], result_type: &Type) -> Value {
        let lanes = self.plan.vf;
        let ty = if *result_type == Type::I32 {
            &Type::I32
        } else {
            &Type::I64
        };
        let mut result = None;
        for (part, mask) in parts.iter().enumerate().rev() {
            let off = self.lanes_before_first_on(mask, ty);
            let first = self.builder.lane_count(lanes.times(part as u32), ty);
            let mut index = self.builder.binary(BinaryOp::Add, &first, &off);
            if let Some(later) = &result {
                let all = self.builder.lane_count(lanes, ty);
                let is_here = self.builder.compare(IntPredicate::Ult, &off, &all);
                index = self.builder.select(&is_here, &index, later);
            }
            result = Some(index);
        }
        self.builder
            .convert(&result.expect("there is a part"), result_type)
    }

    fn lanes_before_first_on(&mut self, mask: &Value, ty: &Type) -> Value {
        let zero_is_poison = Value::bool(false);
        let bits = (!self.cx.options.like_llvm).then(|| self.as_bits(mask));
        let Some(bits) = bits.flatten() else {
            let mask_type = self.builder.type_of(mask);
            let arguments = [mask.clone(), zero_is_poison];
            return self.builder.intrinsic(
                "experimental.cttz.elts",
                &[ty, &mask_type],
                ty,
                arguments,
            );
        };
        let word = self.builder.type_of(&bits);
        let count = self
            .builder
            .intrinsic("cttz", &[&word], &word, [bits, zero_is_poison]);
        self.builder.convert(&count, ty)
    }

    /// A mask as an integer, whose lowest bit is the first lane. `None` where the back end does better with the vector.
    pub(super) fn as_bits(&mut self, mask: &Value) -> Option<Value> {
        let lanes = self.plan.vf.min;
        let suits =
            self.cx.target.vscale.is_none() && lanes <= 64 && !self.cx.module.layout.big_endian;
        let cast = Op::Cast(CastOp::Bitcast);
        suits.then(|| {
            self.builder
                .op(cast, Flags::empty(), Type::Int(lanes), [mask.clone()])
        })
    }

    pub(super) fn reduce_parts(
        &mut self,
        op: ReductionOp,
        flags: Flags,
        parts: &[ValueId],
    ) -> Value {
        let vector = self
            .vectors(parts)
            .into_iter()
            .reduce(|a, b| self.combine(op, flags, a, b));
        self.reduce(op, flags, None, vector.expect("there is a part"))
    }

    pub(super) fn combine(
        &mut self,
        op: ReductionOp,
        flags: Flags,
        left: Value,
        right: Value,
    ) -> Value {
        let ty = self.builder.type_of(&left);
        match op {
            ReductionOp::Binary(op) => self.builder.op(Op::Binary(op), flags, ty, [left, right]),
            ReductionOp::Intrinsic(name) => {
                self.call_with_flags(name, flags, &ty, &ty, vec![left, right])
            }
        }
    }

    pub(super) fn reduce(
        &mut self,
        op: ReductionOp,
        flags: Flags,
        start: Option<Value>,
        mut vector: Value,
    ) -> Value {
        let ty = self.builder.type_of(&vector);
        let reduce = |this: &mut Self, name: &str, arguments: Vec<Value>| {
            let ty = this.builder.type_of(&arguments[arguments.len() - 1]);
            this.call_with_flags(
                &format!("vector.reduce.{name}"),
                flags,
                &ty,
                ty.scalar(),
                arguments,
            )
        };
        let name = match op {
            // These take their start value, and without `reassoc` go lane by lane.
            ReductionOp::Binary(binary @ (BinaryOp::FAdd | BinaryOp::FMul)) => {
                let Type::Float(kind) = ty.scalar() else {
                    unreachable!("a floating-point reduction")
                };
                let identity = || {
                    Value::constant(
                        ty.scalar().clone(),
                        ConstantKind::Float(kind.identity(binary)),
                    )
                };
                return reduce(
                    self,
                    binary.keyword(),
                    vec![start.unwrap_or_else(identity), vector],
                );
            }
            ReductionOp::Binary(binary) => binary.keyword().to_owned(),
            ReductionOp::Intrinsic(name @ ("minnum" | "maxnum")) => {
                let may_fold = !self.cx.options.like_llvm && !self.cx.target.signalling_nan_wins;
                if may_fold && !flags.contains(Flags::NNAN) {
                    vector = self.fold_halves(op, flags, vector);
                }
                format!("f{}", &name[..3])
            }
            ReductionOp::Intrinsic(name @ ("minimum" | "maximum")) => format!("f{name}"),
            // No reduction both skips NaNs and orders zeros, so one gets rid of the NaNs and another does the rest.
            ReductionOp::Intrinsic(name @ ("minimumnum" | "maximumnum")) => {
                vector = self.quieted(vector);
                let number = reduce(self, &format!("f{}", &name[..3]), vec![vector.clone()]);
                let numbers = self.builder.splat(self.plan.vf, &number);
                vector = self.combine(op, flags, vector, numbers);
                format!("f{}", &name[..7])
            }
            ReductionOp::Intrinsic(name) => name.to_owned(),
        };
        let result = reduce(self, &name, vec![vector]);
        start.into_iter().fold(result, |result, start| {
            self.combine(op, flags, start, result)
        })
    }

    /// Leaves two lanes of a fixed-width vector. Where there may be NaNs, x86's back end would take one lane at a time.
    fn fold_halves(&mut self, op: ReductionOp, flags: Flags, mut vector: Value) -> Value {
        while let Some(lanes) = self.builder.type_of(&vector).lanes()
            && !lanes.scalable
            && lanes.min % 4 == 0
        {
            let middle = lanes.min / 2;
            let low = self.builder.shuffle(&vector, None, 0..middle);
            let high = self.builder.shuffle(&vector, None, middle..lanes.min);
            vector = self.combine(op, flags, low, high);
        }
        vector
    }

    /// With a quiet NaN in the place of each NaN, since `minnum` and `maxnum` need not skip a signalling one.
    fn quieted(&mut self, vector: Value) -> Value {
        let ty = self.builder.type_of(&vector);
        let test = Op::FCmp(FloatPredicate::Uno);
        let is_nan = self.builder.op(
            test,
            Flags::empty(),
            ty.with_scalar(&Type::BOOL),
            [vector.clone(), vector.clone()],
        );
        let quiet = self.builder.binary(BinaryOp::FAdd, &vector, &vector);
        self.builder.select(&is_nan, &quiet, &vector)
    }

    fn call_with_flags(
        &mut self,
        name: &str,
        flags: Flags,
        suffix: &Type,
        result: &Type,
        arguments: Vec<Value>,
    ) -> Value {
        let call = self.builder.intrinsic(name, &[suffix], result, arguments);
        self.builder.amend(&call, |call| call.flags = flags);
        call
    }
}
