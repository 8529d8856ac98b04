//! The IR for each kind of recipe, and for those that work lane by lane in particular.

use std::rc::Rc;

use itertools::Itertools;

use super::builder::{constant_like, constant_vector, i32_value};
use super::{Generator, Slot};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::ir::{Attribute, BinaryOp, Call, CastOp, Flags, Inst, Name, Op, Type, Value};
use crate::vplan::{Few, Form, Kind, Recipe, Role, ValueId, Variant, VariantParameter};

impl Generator<'_> {
    pub(super) fn recipe(&mut self, id: ValueId) -> Slot {
        let recipe = &self.plan[id];
        let form = recipe.form;
        if form == Form::Replicate {
            return Slot::by_lane(
                (0..self.plan.vf.min)
                    .map(|lane| self.one_lane(id, lane))
                    .collect(),
            );
        }
        let value = match &recipe.kind {
            Kind::Op(_) | Kind::Steps(_) | Kind::Update { .. } if form == Form::Single => {
                self.scalar(id, 0)
            }
            Kind::Op(Op::Load(access) | Op::Store(access)) => self.indexed_access(id, access),
            Kind::Op(op) => self.widened(id, op),
            Kind::Phi { .. } => {
                let ty = if form == Form::Widen {
                    recipe.ty.widened(self.plan.vf)
                } else {
                    recipe.ty.clone()
                };
                self.builder.push(Inst::new(Op::Phi, ty, []))
            }
            Kind::Blend => self.blend(recipe),
            Kind::Not => {
                let mask = self.operand(recipe.operand(Role::Mask), form);
                self.builder.not(&mask)
            }
            Kind::LogicalAnd => {
                let mask = self.operand(recipe.operand(Role::Mask), form);
                let condition = self.operand(recipe.operand(Role::Condition), form);
                self.builder.select(
                    &mask,
                    &condition,
                    &Value::zero(&self.builder.type_of(&condition)),
                )
            }
            Kind::Expand(expr) => self.expand(expr, &mut Vec::new()),
            Kind::Steps(stepping) => self.vector_steps(id, *stepping),
            Kind::DerivedIv(stepping) => {
                let roles = [Role::Start, Role::Count, Role::Step];
                let [start, count, step] = roles.map(|role| self.lane(recipe.operand(role), 0));
                self.advance(*stepping, &start, &count, &step)
            }
            Kind::VariantCall { variant, .. } => self.variant_call(id, variant),

            Kind::VectorPointer { element, stride } => self.vector_pointer(id, element, *stride),
            Kind::WideLoad { access, reversed } | Kind::WideStore { access, reversed } => {
                self.wide_access(id, access, *reversed)
            }
            Kind::InterleaveLoad { .. } | Kind::InterleaveStore { .. } => self.group_access(id),
            Kind::Member(field) => self.member(recipe.operand(Role::Group), *field),

            Kind::BuildVector => return Slot::by_lane(self.first_lanes(id)),
            Kind::Lane(lane) => self.lane(recipe.operand(Role::Value), *lane),
            Kind::ExtractLast => self.last_lane(recipe.operand(Role::Value)),
            Kind::ExtractLane => {
                self.extract_lane(recipe.operand(Role::Index), recipe.operands_of(Role::Parts))
            }
            Kind::Splice => self.splice(
                recipe.operand(Role::Previous),
                recipe.operand(Role::Current),
            ),
            Kind::Scan(op) => self.scan(id, *op),
            Kind::FirstFaultingLoad { access } => self.first_faulting_load(id, access),
            Kind::LoadedLanes => self.vector(id),
            Kind::CarryForward => self.carry_forward(recipe),
            Kind::CountActive => self.count_active(recipe),
            Kind::CompressStore { access } | Kind::ExpandLoad { access } => {
                self.packed_access(id, access)
            }
            Kind::Update { access, op } => self.update_all(id, access, *op),
            Kind::ReduceInTurn(op) => self.reduce_in_turn(recipe, *op),
            Kind::SignedDot => self.dot_product(recipe, CastOp::SExt),
            Kind::UnsignedDot => self.dot_product(recipe, CastOp::ZExt),
            Kind::ReductionStart => self.reduction_start(recipe),
            Kind::Reduce(op) => {
                let accumulator = self.lane(recipe.operand(Role::Accumulator), 0);
                let vector = self.vector(recipe.operand(Role::Value));
                self.reduce(*op, recipe.flags, Some(accumulator), vector)
            }
            Kind::ReductionResult(op) => {
                self.reduce_parts(*op, recipe.flags, recipe.operands_of(Role::Parts))
            }
            Kind::AnyOf => self.reduce_parts(
                ReductionOp::Binary(BinaryOp::Or),
                Flags::empty(),
                recipe.operands_of(Role::Parts),
            ),
            Kind::FirstActiveLane => {
                let parts = self.vectors(recipe.operands_of(Role::Parts));
                self.first_active_lane(&parts, &recipe.ty)
            }
            Kind::LastActiveLane => {
                self.last_active_lane(recipe.operands_of(Role::Parts), &recipe.ty)
            }
            Kind::ActiveLaneMask => self.active_lane_mask(recipe),
            Kind::ExplicitVectorLength => self.vector_length(recipe.operand(Role::Remaining)),

            Kind::BranchOnCount => unreachable!("a terminator is emitted with its block's edges"),
            Kind::LiveIn(_) | Kind::ApplyMask | Kind::Induction(_) | Kind::BranchOnMask => {
                unreachable!("the verifier allows no {} in a lowered plan", recipe.word())
            }
        };
        Slot::of(form, value)
    }

    fn one_lane(&mut self, id: ValueId, lane: u32) -> Value {
        self.builder.lane = Some(lane);
        self.scalar(id, lane)
    }

    fn scalar(&mut self, id: ValueId, lane: u32) -> Value {
        let recipe = &self.plan[id];
        let operands = recipe
            .operands
            .iter()
            .map(|&operand| self.lane(operand, lane))
            .collect::<Few<_>>();
        match &recipe.kind {
            Kind::Steps(_) if recipe.part == 0 && lane == 0 => operands[0].clone(),
            Kind::Steps(stepping) => {
                let first = self
                    .builder
                    .lane_count(self.plan.vf.times(recipe.part), &Type::I32);
                let index = self.builder.binary(BinaryOp::Add, &first, &i32_value(lane));
                self.advance(*stepping, &operands[0], &index, &operands[1])
            }
            Kind::Op(op) => {
                let value = self
                    .builder
                    .op(op.clone(), recipe.flags, recipe.ty.clone(), operands);
                self.annotate(id, &value);
                value
            }
            Kind::Update { access, op } => {
                self.update_one(id, access, *op, [operands[0].clone(), operands[1].clone()])
            }
            other => unreachable!("{other:?} is never replicated"),
        }
    }

    fn widened(&mut self, id: ValueId, op: &Op) -> Value {
        let plan = self.plan;
        let recipe = &self.plan[id];
        let is_uniform = |index: usize| plan[recipe.operands[index]].form == Form::Single;
        let stays_scalar = |index: usize| match op {
            Op::Select => index == 0 && is_uniform(0),
            Op::Gep(_) => {
                is_uniform(index) && (index > 0 || !(0..recipe.operands.len()).all(is_uniform))
            }
            _ => op
                .intrinsic()
                .is_some_and(|intrinsic| intrinsic.scalar_arguments.contains(&index)),
        };
        let forms = (0..recipe.operands.len()).map(|index| {
            if stays_scalar(index) {
                Form::Single
            } else {
                Form::Widen
            }
        });
        let operands = recipe
            .operands
            .iter()
            .zip(forms)
            .map(|(&operand, form)| self.operand(operand, form))
            .collect::<Few<_>>();
        let ty = recipe.ty.widened(plan.vf);
        if let Some(call) = self.predicated(id, op, &ty, &operands) {
            return call;
        }
        let op = op.intrinsic().map_or_else(
            || op.clone(),
            |intrinsic| {
                let types = operands
                    .iter()
                    .map(|operand| self.builder.type_of(operand))
                    .collect_vec();
                Op::Call(Rc::new(Call::direct(Name::new(
                    &intrinsic.callee(&ty, &types),
                ))))
            },
        );
        let value = self.builder.op(op, recipe.flags, ty, operands);
        self.annotate(id, &value);
        value
    }

    /// What no mask picks is poison, so the first value may as well fill it.
    fn blend(&mut self, blend: &Recipe) -> Value {
        let (first, others) = match blend.arms() {
            (Some(unmasked), masked) => (unmasked, masked),
            (None, masked) => (masked[0][0], &masked[1..]),
        };
        let mut result = self.operand(first, blend.form);
        for &[value, mask] in others {
            let mask = self.vector_or_uniform(mask);
            let value = self.operand(value, blend.form);
            result = self.builder.select(&mask, &value, &result);
        }
        result
    }

    /// `done` holds the subexpressions so far, since they recur.
    fn expand(&mut self, expr: &Expr, done: &mut Vec<(Expr, Value)>) -> Value {
        let applied = match expr {
            Expr::Value(value) => return value.clone(),
            Expr::Apply(applied) => applied,
        };
        if let Some((_, value)) = done.iter().find(|(other, _)| other == expr) {
            return value.clone();
        }
        let operands = applied
            .operands
            .iter()
            .map(|operand| self.expand(operand, done))
            .collect_vec();
        let value = self.builder.op(
            applied.op.clone(),
            Flags::empty(),
            applied.ty.clone(),
            operands,
        );
        done.push((expr.clone(), value.clone()));
        value
    }

    fn vector_steps(&mut self, id: ValueId, stepping: Stepping) -> Value {
        let recipe = &self.plan[id];
        let lanes = self.plan.vf;
        let step_type = &self.plan[recipe.operand(Role::Step)].ty;
        let ty = if matches!(step_type, Type::Int(8 | 16 | 32 | 64)) {
            step_type
        } else {
            &Type::I32
        };
        let indices = if lanes.scalable {
            let vector = ty.widened(lanes);
            let lane_numbers = self
                .builder
                .intrinsic("stepvector", &[&vector], &vector, []);
            let first = self
                .builder
                .lane_count(lanes.times(recipe.part), &Type::I32);
            let first = self.builder.convert(&first, ty);
            let first = self.builder.splat(lanes, &first);
            self.builder.binary(BinaryOp::Add, &lane_numbers, &first)
        } else {
            constant_vector(
                (0..lanes.min)
                    .map(|lane| Value::int(ty, (recipe.part * lanes.min + lane).into()))
                    .collect(),
            )
        };
        let [base, step] = [Role::Base, Role::Step].map(|role| self.vector(recipe.operand(role)));
        self.advance(stepping, &base, &indices, &step)
    }

    /// `start + count × step`, on scalars or on vectors.
    fn advance(&mut self, stepping: Stepping, start: &Value, count: &Value, step: &Value) -> Value {
        let step_type = self.builder.type_of(step);
        let count = self.builder.convert(count, step_type.scalar());
        let (multiply, add, flags) = match stepping {
            Stepping::Int => (BinaryOp::Mul, Op::Binary(BinaryOp::Add), Flags::empty()),
            Stepping::Pointer => (BinaryOp::Mul, Op::Gep(Type::I8), Flags::empty()),
            Stepping::Float(op, flags) => (BinaryOp::FMul, Op::Binary(op), flags - Flags::POISON),
        };
        let distance = self.builder.op(
            Op::Binary(multiply),
            flags,
            step_type,
            [count, step.clone()],
        );
        self.builder.op(
            add,
            flags,
            self.builder.type_of(start),
            [start.clone(), distance],
        )
    }

    fn variant_call(&mut self, id: ValueId, variant: &Variant) -> Value {
        let recipe = &self.plan[id];
        let forms = variant.parameters.iter().map(|it| {
            if *it == VariantParameter::Vector {
                Form::Widen
            } else {
                Form::Single
            }
        });
        let mut arguments = recipe
            .operands
            .iter()
            .zip(forms)
            .map(|(&operand, form)| self.operand(operand, form))
            .collect::<Few<_>>();
        if variant.is_masked {
            arguments.push(self.mask_of(id).unwrap_or_else(|| self.all_on(1)));
        }
        let is_convention = |attribute: &&Attribute| matches!(attribute, Attribute::Keyword(name, _) if name.ends_with("cc") || name.ends_with("pcs"));
        let declared = &self.cx.module.declarations[&variant.name].result_attributes;
        let call = Call {
            result_attributes: declared.iter().filter(is_convention).cloned().collect(),
            ..Call::direct(variant.name.clone())
        };
        self.builder.op(
            Op::Call(Rc::new(call)),
            recipe.flags,
            recipe.ty.widened(self.plan.vf),
            arguments,
        )
    }

    pub(super) fn mask_of(&mut self, id: ValueId) -> Option<Value> {
        self.plan[id].mask.map(|mask| self.vector(mask))
    }

    /// A mask that is on in `factor` times VF lanes.
    pub(super) fn all_on(&self, factor: u32) -> Value {
        constant_like(
            &Type::BOOL.widened(self.plan.vf.times(factor)),
            Value::bool(true),
        )
    }
}
