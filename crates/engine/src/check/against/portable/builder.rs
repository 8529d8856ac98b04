//! Makes the instructions that stand for one intrinsic.

use std::rc::Rc;

use crate::ir::{
    Attribute, BinaryOp, Call, CastOp, ConstantKind, FloatKind, FloatPredicate, Function, Inst,
    InstId, IntPredicate, Lanes, Name, Op, Type, Value,
};

pub struct Builder<'a> {
    function: &'a mut Function,
    /// New instructions have its place in the source.
    call: &'a Inst,
    made: Vec<InstId>,
}

/// The last operand of a `shufflevector`.
pub fn picks(lanes: impl IntoIterator<Item = u32>) -> Value {
    let pick = |lane: u32| Value::int(&Type::I32, lane.into());
    let lanes: Vec<_> = lanes.into_iter().map(pick).collect();
    let ty = Type::vector(Lanes::fixed(lanes.len() as u32), Type::I32);
    Value::constant(ty, ConstantKind::Aggregate(lanes))
}

/// A call to an intrinsic, whose accesses need no alignment.
pub fn callee(name: &str) -> Op {
    let unaligned = vec![Attribute::Keyword("align".into(), Some("1".into()))];
    Op::Call(Rc::new(Call {
        argument_attributes: vec![unaligned; 2],
        ..Call::direct(Name::new(&format!("llvm.{name}")))
    }))
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a mut Function, call: &'a Inst) -> Self {
        Self {
            function,
            call,
            made: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<InstId> {
        self.made
    }

    pub fn ty(&self, value: &Value) -> Type {
        self.function.type_of(value).clone()
    }

    pub fn lanes(&self, value: &Value) -> u32 {
        self.ty(value).lanes().map_or(1, |lanes| lanes.min)
    }

    /// Of one lane.
    pub fn width(&self, value: &Value) -> u32 {
        match self.ty(value).scalar() {
            Type::Float(kind) => kind.bits(),
            other => other.int_bits().unwrap_or(64),
        }
    }

    pub fn add<const N: usize>(&mut self, op: Op, ty: &Type, operands: [&Value; N]) -> Value {
        let id = self.function.insts.push(Inst {
            name: self.call.name.clone(),
            attachments: self.call.attachments.clone(),
            span: self.call.span,
            ..Inst::new(op, ty.clone(), operands.map(Value::clone))
        });
        self.made.push(id);
        Value::Inst(id)
    }

    pub fn call<const N: usize>(&mut self, name: &str, ty: &Type, operands: [&Value; N]) -> Value {
        self.add(callee(name), ty, operands)
    }

    /// An intrinsic whose result has the type of its first argument.
    pub fn apply<const N: usize>(&mut self, name: &str, operands: [&Value; N]) -> Value {
        self.call(name, &self.ty(operands[0]), operands)
    }

    /// A number in each lane of a value's type.
    pub fn like(&self, value: &Value, number: i128) -> Value {
        let ty = self.ty(value);
        let lane = match *ty.scalar() {
            Type::Float(FloatKind::Float) => {
                Value::float(FloatKind::Float, (number as f32).to_bits().into(), None)
            }
            Type::Float(kind) => Value::float(kind, (number as f64).to_bits().into(), None),
            _ => Value::int(ty.scalar(), number),
        };
        match ty.lanes() {
            Some(_) => Value::constant(ty, ConstantKind::Splat(lane)),
            None => lane,
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Value {
        self.add(Op::Binary(op), &self.ty(left), [left, right])
    }

    pub fn with(&mut self, op: BinaryOp, left: &Value, right: i128) -> Value {
        self.binary(op, left, &self.like(left, right))
    }

    pub fn compare(&mut self, predicate: IntPredicate, left: &Value, right: i128) -> Value {
        let ty = self.ty(left).with_scalar(&Type::BOOL);
        self.add(Op::ICmp(predicate), &ty, [left, &self.like(left, right)])
    }

    pub fn compare_floats(
        &mut self,
        predicate: FloatPredicate,
        left: &Value,
        right: &Value,
    ) -> Value {
        let ty = self.ty(left).with_scalar(&Type::BOOL);
        self.add(Op::FCmp(predicate), &ty, [left, right])
    }

    pub fn select(&mut self, condition: &Value, if_true: &Value, if_false: &Value) -> Value {
        self.add(
            Op::Select,
            &self.ty(if_true),
            [condition, if_true, if_false],
        )
    }

    pub fn bitcast(&mut self, value: &Value, ty: &Type) -> Value {
        self.add(Op::Cast(CastOp::Bitcast), ty, [value])
    }

    /// To integers of this width. `extend` is used if they are wider.
    pub fn resize(&mut self, extend: CastOp, value: &Value, width: u32) -> Value {
        let cast = match width.cmp(&self.width(value)) {
            std::cmp::Ordering::Less => CastOp::Trunc,
            std::cmp::Ordering::Equal => CastOp::Bitcast,
            std::cmp::Ordering::Greater => extend,
        };
        let ty = self.ty(value).with_scalar(&Type::Int(width));
        self.add(Op::Cast(cast), &ty, [value])
    }

    /// Which lanes have their highest bit set.
    pub fn signs(&mut self, value: &Value) -> Value {
        let bits = self.resize(CastOp::Bitcast, value, self.width(value));
        self.compare(IntPredicate::Slt, &bits, 0)
    }

    /// The highest bit of each lane, side by side in an integer.
    pub fn sign_bits(&mut self, value: &Value) -> Value {
        let signs = self.signs(value);
        let packed = self.bitcast(&signs, &Type::Int(self.lanes(value)));
        self.resize(CastOp::ZExt, &packed, 32)
    }

    pub fn shuffle(
        &mut self,
        first: &Value,
        second: &Value,
        lanes: impl IntoIterator<Item = u32>,
    ) -> Value {
        let picks = picks(lanes);
        let ty = self.ty(&picks).with_scalar(self.ty(first).scalar());
        self.add(Op::ShuffleVector, &ty, [first, second, &picks])
    }

    /// The even lanes and the odd lanes of two vectors, one after the other within each `span` lanes.
    pub fn pairs(&mut self, first: &Value, second: &Value, span: u32) -> [Value; 2] {
        let count = self.lanes(first);
        let even = move |lane: u32| {
            let twice = 2 * (lane % span);
            lane / span * span + twice % span + twice / span * count
        };
        [0, 1].map(|odd| self.shuffle(first, second, (0..count).map(|lane| even(lane) + odd)))
    }

    pub fn lane(&mut self, vector: &Value, lane: &Value) -> Value {
        self.add(Op::ExtractElement, self.ty(vector).scalar(), [vector, lane])
    }

    pub fn splat(&mut self, value: &Value, count: u32) -> Value {
        let ty = Type::vector(Lanes::fixed(count), self.ty(value));
        let first = Value::int(&Type::I32, 0);
        let one = self.add(Op::InsertElement, &ty, [&Value::poison(&ty), value, &first]);
        self.shuffle(&one, &one, (0..count).map(|_| 0))
    }

    /// Each lane takes the lane of `table` that `indices` names, or poison if there is none.
    pub fn permute(&mut self, table: &Value, indices: &Value) -> Value {
        let ty = self.ty(indices).with_scalar(self.ty(table).scalar());
        (0..self.lanes(indices)).fold(Value::poison(&ty), |result, lane| {
            let lane = Value::int(&Type::I32, lane.into());
            let index = self.lane(indices, &lane);
            let value = self.lane(table, &index);
            self.add(Op::InsertElement, &ty, [&result, &value, &lane])
        })
    }

    /// The same, with 0 where there is none.
    pub fn look_up(&mut self, table: &Value, indices: &Value) -> Value {
        let found = self.permute(table, indices);
        let is_there = self.compare(IntPredicate::Ult, indices, self.lanes(table).into());
        self.select(&is_there, &found, &self.like(&found, 0))
    }

    pub fn addresses(&mut self, element: &Type, start: &Value, indices: &Value) -> Value {
        let ty = self.ty(indices).with_scalar(&self.ty(start));
        self.add(Op::Gep(element.clone()), &ty, [start, indices])
    }

    /// A shift that may be by the width or more, which shifts all bits out.
    pub fn shift(&mut self, op: BinaryOp, value: &Value, by: &Value) -> Value {
        let last = i128::from(self.width(value)) - 1;
        let is_within = self.compare(IntPredicate::Ule, by, last);
        let by = self.resize(CastOp::ZExt, by, self.width(value));
        let by = self.select(&is_within, &by, &self.like(&by, last));
        let shifted = self.binary(op, value, &by);
        match op {
            BinaryOp::AShr => shifted,
            _ => self.select(&is_within, &shifted, &self.like(value, 0)),
        }
    }

    /// `(a + b + 1) / 2`, without sign and without overflow.
    pub fn average(&mut self, first: &Value, second: &Value) -> Value {
        let width = self.width(first);
        let [first, second] = [first, second].map(|it| self.resize(CastOp::ZExt, it, 2 * width));
        let sum = self.binary(BinaryOp::Add, &first, &second);
        let sum = self.with(BinaryOp::Add, &sum, 1);
        let half = self.with(BinaryOp::LShr, &sum, 1);
        self.resize(CastOp::ZExt, &half, width)
    }

    /// Signed lanes to half their width, or else to the nearest number that fits.
    pub fn saturate(&mut self, value: &Value, keeps_sign: bool) -> Value {
        let width = self.width(value) / 2;
        let least = if keeps_sign { -(1 << (width - 1)) } else { 0 };
        let above = self.apply("smax", [value, &self.like(value, least)]);
        let within = self.apply(
            "smin",
            [&above, &self.like(value, least + (1 << width) - 1)],
        );
        self.resize(CastOp::ZExt, &within, width)
    }

    /// The products of signed lanes at twice their width, added in pairs.
    pub fn dot(&mut self, first: &Value, second: &Value) -> Value {
        let width = 2 * self.width(first);
        let half = self.lanes(first) / 2;
        let [first, second] = [first, second].map(|it| self.resize(CastOp::SExt, it, width));
        let products = self.binary(BinaryOp::Mul, &first, &second);
        let [even, odd] = [0, 1]
            .map(|odd| self.shuffle(&products, &products, (0..half).map(|lane| 2 * lane + odd)));
        self.binary(BinaryOp::Add, &even, &odd)
    }
}
