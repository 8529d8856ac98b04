//! Appends instructions to the output, names them, and records which recipe each is for.

use std::rc::Rc;

use ecow::EcoString;
use smallvec::SmallVec;

use crate::ir::{
    Attachment, Attribute, BinaryOp, Block, BlockId, Call, CastOp, ConstantKind, Declaration,
    Flags, Function, Inst, IntPredicate, Intrinsic, Lanes, Name, Namer, Op, Span, Type, Value,
};
use crate::vplan::{Generated, ValueId, ValueTrace};

pub struct Builder {
    pub output: Generated,
    /// Instructions go to its end, before its terminator.
    pub block: BlockId,
    pub lane: Option<u32>,
    pub next_metadata: u32,
    namer: Namer,
    recipe: Option<(ValueId, u32)>,
    stem: EcoString,
    location: Option<Attachment>,
}

impl Builder {
    /// Builds into a copy of `function`, with `room` for so many more instructions.
    pub fn new(function: &Function, room: usize, next_metadata: u32) -> Self {
        let block = function.entry();
        let namer = Namer::new(function);
        let mut output = Generated::new(function.copy_with_room(room));
        output.values.reserve_exact(room);
        Self {
            output,
            block,
            lane: None,
            next_metadata,
            namer,
            recipe: None,
            stem: EcoString::new(),
            location: None,
        }
    }

    /// The two halves of `stem` start the names of what is emitted.
    pub fn enter(
        &mut self,
        recipe: ValueId,
        part: u32,
        lane: Option<u32>,
        stem: [&str; 2],
        location: Option<Attachment>,
    ) {
        self.recipe = Some((recipe, part));
        self.lane = lane;
        self.location = location;
        self.stem = stem[0].into();
        self.stem.push_str(stem[1]);
    }

    pub fn leave(&mut self) {
        self.recipe = None;
        self.location = None;
    }

    /// Runs `emit` with another stem for the names.
    pub fn naming<T>(&mut self, stem: &str, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.stem, stem.into());
        let result = emit(self);
        self.stem = outer;
        result
    }

    pub fn add_block(&mut self, stem: &str) -> BlockId {
        self.output.function.blocks.push(Block {
            name: self.namer.fresh(stem),
            insts: Vec::new(),
            span: Span::default(),
        })
    }

    pub fn type_of(&self, value: &Value) -> Type {
        self.output.function.type_of(value).clone()
    }

    pub fn push(&mut self, mut inst: Inst) -> Value {
        inst.name = (inst.ty != Type::Void).then(|| self.namer.fresh(&self.stem));
        inst.attachments.extend(self.location.clone());
        let function = &mut self.output.function;
        let id = function.insts.push(inst);
        let is_closed = function[self.block]
            .insts
            .last()
            .is_some_and(|&last| function[last].op.is_terminator());
        let insts = &mut function[self.block].insts;
        insts.insert(insts.len() - usize::from(is_closed), id);
        if let Some((plan, part)) = self.recipe {
            self.output.values.push(ValueTrace {
                plan,
                ir: id,
                part,
                lane: self.lane,
            });
        }
        Value::Inst(id)
    }

    /// Ends the block, in the place of the terminator that it may have.
    pub fn terminate(&mut self, mut branch: Inst) {
        let function = &mut self.output.function;
        if let Some(old) = function[self.block]
            .insts
            .last()
            .copied()
            .filter(|&last| function[last].op.is_terminator())
        {
            function[self.block].insts.pop();
            branch.debug_records = std::mem::take(&mut function[old].debug_records);
        }
        self.push(branch);
    }

    pub fn op(
        &mut self,
        op: Op,
        flags: Flags,
        ty: Type,
        operands: impl IntoIterator<Item = Value>,
    ) -> Value {
        let mut inst = Inst::new(op, ty, operands);
        inst.flags = flags;
        let Inst {
            op, ty, operands, ..
        } = &inst;
        if let Op::Call(call) = op
            && let Some(callee) = call
                .callee
                .as_ref()
                .filter(|callee| callee.as_str().starts_with("llvm."))
            && self
                .output
                .declarations
                .iter()
                .all(|(declared, _)| declared != callee)
        {
            let parameters = operands
                .iter()
                .map(|operand| self.type_of(operand))
                .collect();
            let declaration = Declaration {
                result_attributes: Vec::new(),
                result: ty.clone(),
                parameters,
                attributes: Vec::new(),
            };
            self.output.declarations.push((callee.clone(), declaration));
        }
        fold(op, ty, operands).unwrap_or_else(|| self.push(inst))
    }

    pub fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Value {
        self.op(
            Op::Binary(op),
            Flags::empty(),
            self.type_of(left),
            [left.clone(), right.clone()],
        )
    }

    pub fn compare(&mut self, test: IntPredicate, left: &Value, right: &Value) -> Value {
        let ty = self.type_of(left).with_scalar(&Type::BOOL);
        self.op(
            Op::ICmp(test),
            Flags::empty(),
            ty,
            [left.clone(), right.clone()],
        )
    }

    pub fn select(&mut self, condition: &Value, if_true: &Value, if_false: &Value) -> Value {
        self.op(
            Op::Select,
            Flags::empty(),
            self.type_of(if_true),
            [condition.clone(), if_true.clone(), if_false.clone()],
        )
    }

    pub fn not(&mut self, mask: &Value) -> Value {
        self.binary(
            BinaryOp::Xor,
            mask,
            &constant_like(&self.type_of(mask), Value::bool(true)),
        )
    }

    /// An unsigned integer, or a vector of them, as numbers of another type.
    pub fn convert(&mut self, value: &Value, element: &Type) -> Value {
        let from = self.type_of(value);
        let cast = match element
            .int_bits()
            .map(|bits| Some(bits).cmp(&from.scalar().int_bits()))
        {
            None => CastOp::UiToFp,
            Some(std::cmp::Ordering::Equal) => return value.clone(),
            Some(std::cmp::Ordering::Less) => CastOp::Trunc,
            Some(std::cmp::Ordering::Greater) => CastOp::ZExt,
        };
        self.op(
            Op::Cast(cast),
            Flags::empty(),
            from.with_scalar(element),
            [value.clone()],
        )
    }

    /// Calls `llvm.NAME`, with a suffix for each of `types`.
    pub fn intrinsic(
        &mut self,
        name: &str,
        types: &[&Type],
        result: &Type,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Value {
        let call = Call::direct(Name::new(&Intrinsic::mangle(name, types.iter().copied())));
        self.op(
            Op::Call(Rc::new(call)),
            Flags::empty(),
            result.clone(),
            arguments,
        )
    }

    /// Changes the instruction that was just made, unless it was folded away.
    pub fn amend(&mut self, value: &Value, change: impl FnOnce(&mut Inst)) {
        if let Some(inst) = value
            .as_inst()
            .filter(|&inst| Some(inst) == self.output.function.insts.keys().next_back())
        {
            change(&mut self.output.function[inst]);
        }
    }

    pub fn align_argument(&mut self, call: &Value, position: usize, align: Option<u64>) {
        self.amend(call, |inst| {
            if let Op::Call(call) = &mut inst.op {
                let attributes = &mut Rc::make_mut(call).argument_attributes;
                attributes.resize(position, Vec::new());
                attributes.push(vec![Attribute::Keyword(
                    "align".into(),
                    Some(align.unwrap_or(1).to_string().into()),
                )]);
            }
        });
    }

    pub fn extract(&mut self, vector: &Value, lane: Value) -> Value {
        self.op(
            Op::ExtractElement,
            Flags::empty(),
            self.type_of(vector).scalar().clone(),
            [vector.clone(), lane],
        )
    }

    pub fn insert(&mut self, vector: &Value, element: &Value, lane: u32) -> Value {
        self.op(
            Op::InsertElement,
            Flags::empty(),
            self.type_of(vector),
            [vector.clone(), element.clone(), i32_value(lane)],
        )
    }

    pub fn splat(&mut self, lanes: Lanes, scalar: &Value) -> Value {
        let ty = Type::vector(lanes, self.type_of(scalar));
        if scalar.as_const().is_some() {
            return constant_like(&ty, scalar.clone());
        }
        let first = self.naming("splat.insert", |builder| {
            builder.insert(&Value::poison(&ty), scalar, 0)
        });
        let operands = [
            first,
            Value::poison(&ty),
            Value::zero(&Type::vector(lanes, Type::I32)),
        ];
        self.naming("splat", |builder| {
            builder.op(Op::ShuffleVector, Flags::empty(), ty, operands)
        })
    }

    /// Picks lanes of fixed-width vectors. Those of `second` are numbered after those of `first`.
    pub fn shuffle(
        &mut self,
        first: &Value,
        second: Option<&Value>,
        lanes: impl IntoIterator<Item = u32>,
    ) -> Value {
        let ty = self.type_of(first);
        let picks = constant_vector(lanes.into_iter().map(i32_value).collect());
        let result = self.type_of(&picks).with_scalar(ty.scalar());
        let second = second.cloned().unwrap_or_else(|| Value::poison(&ty));
        self.op(
            Op::ShuffleVector,
            Flags::empty(),
            result,
            [first.clone(), second, picks],
        )
    }

    /// `lanes`, which is known only at run time if it is scalable.
    pub fn lane_count(&mut self, lanes: Lanes, ty: &Type) -> Value {
        let count = Value::int(ty, lanes.min.into());
        if !lanes.scalable || lanes.min == 0 {
            return count;
        }
        self.naming("vscale", |builder| {
            let vscale = builder.intrinsic("vscale", &[ty], ty, []);
            builder.binary(BinaryOp::Mul, &vscale, &count)
        })
    }
}

pub fn i32_value(number: u32) -> Value {
    Value::int(&Type::I32, number.into())
}

/// `scalar`, in every lane if `ty` is a vector type.
pub fn constant_like(ty: &Type, scalar: Value) -> Value {
    match ty.lanes() {
        None => scalar,
        Some(_) if scalar.is_poison() => Value::poison(ty),
        Some(_) if scalar.is_zero() => Value::zero(ty),
        Some(_) => Value::constant(ty.clone(), ConstantKind::Splat(scalar)),
    }
}

pub fn constant_vector(elements: Vec<Value>) -> Value {
    let element = elements[0].as_const().expect("constants").ty.clone();
    Value::constant(
        Type::vector(Lanes::fixed(elements.len() as u32), element),
        ConstantKind::Aggregate(elements),
    )
}

/// Keeps arithmetic on counts and lane numbers out of the output where they are constants.
fn fold(op: &Op, ty: &Type, operands: &[Value]) -> Option<Value> {
    use BinaryOp::{Add, Mul, Sub, URem};
    let numbers: SmallVec<[_; 2]> = operands.iter().take(2).map(Value::as_unsigned).collect();
    let is = |index: usize, number| {
        let may_be = ty.scalar().is_int() && operands[index].as_const().is_some();
        may_be && operands[index] == constant_like(ty, Value::int(ty.scalar(), number))
    };
    let int = |number: u128| (ty.int_bits()? <= 128).then(|| Value::int(ty, number as i128));
    match (op, &numbers[..]) {
        (Op::Binary(Add), &[Some(a), Some(b)]) => int(a.wrapping_add(b)),
        (Op::Binary(Sub), &[Some(a), Some(b)]) => int(a.wrapping_sub(b)),
        (Op::Binary(Mul), &[Some(a), Some(b)]) => int(a.wrapping_mul(b)),
        (Op::Binary(URem), &[Some(a), Some(b)]) => int(a.checked_rem(b)?),
        (Op::Cast(CastOp::Trunc | CastOp::ZExt), &[Some(a)]) => int(a),
        (Op::Binary(Add | Sub), _) if is(1, 0) => Some(operands[0].clone()),
        (Op::Binary(Add), _) if is(0, 0) => Some(operands[1].clone()),
        (Op::Binary(Mul), _) if is(1, 1) || is(0, 0) => Some(operands[0].clone()),
        (Op::Gep(_), [_, Some(0)]) if operands.len() == 2 => Some(operands[0].clone()),
        _ => None,
    }
}
