//! Short ways to add the recipes that many steps need.

use super::{BlockId, Few, Form, Kind, LiveIn, PhiRole, Place, Plan, Recipe, ValueId};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::ir::{BinaryOp, CastOp, Flags, Function, IntPredicate, Name, Op, Type, Value};

impl Plan {
    pub fn emit(
        &mut self,
        place: Place,
        kind: Kind,
        form: Form,
        ty: &Type,
        operands: &[ValueId],
    ) -> ValueId {
        self.insert(place, Recipe::new(kind, form, ty.clone(), operands))
    }

    /// A recipe whose type is that of its last operand.
    pub fn emit_like(
        &mut self,
        place: Place,
        kind: Kind,
        form: Form,
        operands: &[ValueId],
    ) -> ValueId {
        let ty = self[operands[operands.len() - 1]].ty.clone();
        self.emit(place, kind, form, &ty, operands)
    }

    pub fn binary(
        &mut self,
        place: Place,
        form: Form,
        op: BinaryOp,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        self.emit_like(place, Kind::Op(Op::Binary(op)), form, &[left, right])
    }

    pub fn compare(
        &mut self,
        place: Place,
        form: Form,
        test: IntPredicate,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        self.emit(
            place,
            Kind::Op(Op::ICmp(test)),
            form,
            &Type::BOOL,
            &[left, right],
        )
    }

    pub fn select(&mut self, place: Place, form: Form, operands: [ValueId; 3]) -> ValueId {
        self.emit_like(place, Kind::Op(Op::Select), form, &operands)
    }

    pub fn freeze(&mut self, place: Place, form: Form, value: ValueId) -> ValueId {
        self.emit_like(place, Kind::Op(Op::Freeze), form, &[value])
    }

    /// Computes an address once, as it would be if the header phi `old` were `new`. It promises nothing, since the loop
    /// may never use it.
    pub fn scalar_copy(
        &mut self,
        place: Place,
        value: ValueId,
        [old, new]: [ValueId; 2],
    ) -> ValueId {
        if value == old {
            return new;
        }
        if self.is_live_in(value) || self[value].is_phi() {
            return value;
        }
        let mut copy = Recipe {
            form: Form::Single,
            flags: Flags::empty(),
            name: None,
            ..self[value].clone()
        };
        for operand in &mut copy.operands {
            *operand = self.scalar_copy(place, *operand, [old, new]);
        }
        self.insert(place, copy)
    }

    /// A scalar integer, truncated or zero-extended.
    pub fn resize(&mut self, place: Place, value: ValueId, ty: &Type) -> ValueId {
        let cast = match self[value].ty.int_bits().cmp(&ty.int_bits()) {
            std::cmp::Ordering::Equal => return value,
            std::cmp::Ordering::Less => CastOp::ZExt,
            std::cmp::Ordering::Greater => CastOp::Trunc,
        };
        match self.ir_value(value).and_then(Value::as_unsigned) {
            Some(number) => self.int(ty, number as i128),
            None => self.emit(place, Kind::Op(Op::Cast(cast)), Form::Single, ty, &[value]),
        }
    }

    pub fn phi(
        &mut self,
        block: BlockId,
        role: PhiRole,
        form: Form,
        ty: &Type,
        pairs: &[(ValueId, BlockId)],
    ) -> ValueId {
        let (operands, incoming): (Few<_>, _) = pairs.iter().copied().unzip();
        self.emit(
            Place::AfterPhis(block),
            Kind::Phi { role, incoming },
            form,
            ty,
            &operands,
        )
    }

    /// Ends a block with a two-way branch.
    pub fn branch(
        &mut self,
        block: BlockId,
        form: Form,
        condition: ValueId,
        successors: [BlockId; 2],
    ) -> ValueId {
        self.set_successors(block, successors);
        self.emit(
            Place::End(block),
            Kind::Op(Op::CondBr),
            form,
            &Type::Void,
            &[condition],
        )
    }

    /// Ends a block with a jump, in the place of its terminator.
    pub fn jump(&mut self, block: BlockId, successor: BlockId) {
        if let Some(terminator) = self.terminator(block) {
            self.remove(terminator);
        }
        self.set_successors(block, [successor]);
    }

    pub fn import(&mut self, function: &Function, value: &Value) -> ValueId {
        self.live_in(LiveIn::Ir(value.clone()), function.type_of(value))
    }

    pub fn expand(&mut self, place: Place, function: &Function, expr: &Expr) -> ValueId {
        match expr.as_value() {
            Some(value) => self.import(function, value),
            None => self.emit(
                place,
                Kind::Expand(expr.clone()),
                Form::Single,
                expr.ty(function),
                &[],
            ),
        }
    }

    /// The value of an induction after `count` iterations.
    pub fn derived_iv(
        &mut self,
        place: Place,
        stepping: Stepping,
        [start, count, step]: [ValueId; 3],
    ) -> ValueId {
        let ty = self[start].ty.clone();
        if self.is_int(start, 0) && self.is_int(step, 1) {
            return self.resize(place, count, &ty);
        }
        self.emit(
            place,
            Kind::DerivedIv(stepping),
            Form::Single,
            &ty,
            &[start, count, step],
        )
    }

    /// The value that `op` leaves the other operand unchanged by. A minimum or a maximum needs none.
    pub fn identity(&mut self, op: ReductionOp, ty: &Type) -> Option<ValueId> {
        Some(self.constant(op.identity(ty)?))
    }

    pub fn bool(&mut self, value: bool) -> ValueId {
        self.constant(Value::bool(value))
    }

    pub fn poison(&mut self, ty: &Type) -> ValueId {
        self.constant(Value::poison(ty))
    }

    pub fn is_int(&self, value: ValueId, number: u128) -> bool {
        self.ir_value(value).and_then(Value::as_unsigned) == Some(number)
    }

    /// Names a recipe, unless it has a name or is a live-in.
    pub fn name(&mut self, value: ValueId, name: &str) -> ValueId {
        if !self.is_live_in(value) {
            self.values.recipes[value]
                .name
                .get_or_insert_with(|| Name::new(name));
        }
        value
    }

    /// The name of a block with a suffix, for a block that is made from it.
    pub fn derived_name(&self, block: BlockId, suffix: &str) -> Name {
        let name = &self[block].name;
        Name::new(&format!(
            "{}.{suffix}",
            if name.is_plain() {
                name.as_str()
            } else {
                "block"
            }
        ))
    }
}
