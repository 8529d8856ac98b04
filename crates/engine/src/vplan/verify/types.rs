//! The rule `types`.

use super::{Rule, Subject, Verdict, Verifier};
use crate::analysis::Stepping;
use crate::ir::{Op, Type, Value};
use crate::verify::Operation;
use crate::vplan::{Effect, Few, Form, Kind, Recipe, Role, Typing, ValueId};

impl Verifier<'_> {
    pub fn types(&self, subject: Subject) -> Verdict {
        let plan = self.plan;
        let Subject {
            id,
            recipe,
            definition,
            ..
        } = subject;
        let may_be_void = definition.result == Typing::Void || definition.effect == Effect::Calls;
        let fits = self.fits(definition.result, &recipe.ty, recipe)
            && (may_be_void || !matches!(recipe.ty, Type::Void));
        Rule::Types.require(fits, id, format_args!("cannot have the type {}", recipe.ty))?;

        let mut first_alike = None;
        let roles = definition.roles(recipe.operands.len());
        for ((role, typing), &operand) in roles.zip(&recipe.operands) {
            let ty = &plan[operand].ty;
            let is_alike = typing != Typing::Alike || *first_alike.get_or_insert(ty) == ty;
            let fault = format_args!("cannot take a value of type {ty} as its `{role}` operand");
            Rule::Types.require(is_alike && self.fits(typing, ty, recipe), id, fault)?;
        }
        if matches!(
            definition.effect,
            Effect::ReadsMemory | Effect::WritesMemory
        ) {
            let element = plan.element_type(id);
            Rule::Types.require(
                element.is_vector_element(),
                id,
                format_args!("cannot access a value of type {element}"),
            )?;
        }
        if let Some(op) = recipe.kind.scalar_operation() {
            self.operation(id, op)?;
        }
        Rule::Types.require(
            self.fits_parameters(recipe),
            id,
            "does not fit its type or its operands",
        )
    }

    fn fits(&self, typing: Typing, ty: &Type, recipe: &Recipe) -> bool {
        match typing {
            Typing::Any | Typing::Alike => true,
            Typing::Void => matches!(ty, Type::Void),
            Typing::Bool => matches!(ty, Type::Int(1)),
            Typing::I32 => matches!(ty, Type::Int(32)),
            Typing::Index => *ty == self.plan.index_type,
            Typing::Pointer => ty.is_ptr(),
            Typing::Step if recipe.ty.is_ptr() => ty.is_int(),
            Typing::Step | Typing::AsResult => *ty == recipe.ty,
        }
    }

    /// One lane of it must be an instruction that LLVM accepts.
    fn operation(&self, id: ValueId, op: &Op) -> Verdict {
        let plan = self.plan;
        let recipe = &plan[id];
        // Only constants matter to that check, so any other value will do for the rest.
        let as_value =
            |&operand: &ValueId| plan.ir_value(operand).cloned().unwrap_or(Value::Arg(0));
        let operands: Few<_> = recipe.operands.iter().map(as_value).collect();
        let types: Few<_> = recipe
            .operands
            .iter()
            .map(|&operand| &plan[operand].ty)
            .collect();
        let operation = Operation {
            op,
            flags: recipe.flags,
            result: &recipe.ty,
            operands: &operands,
            types: &types,
        };
        let checked = operation.check(self.cx.module);
        checked.or_else(|fault| {
            Rule::Types.require(false, id, format_args!("is no valid operation: {fault}"))
        })
    }

    /// What a kind holds besides its operands must agree with them.
    fn fits_parameters(&self, recipe: &Recipe) -> bool {
        let ty = &recipe.ty;
        match &recipe.kind {
            Kind::Induction(stepping) | Kind::Steps(stepping) | Kind::DerivedIv(stepping) => {
                match stepping {
                    Stepping::Int => ty.is_int(),
                    Stepping::Pointer => ty.is_ptr(),
                    Stepping::Float(..) => ty.is_float(),
                }
            }
            Kind::Reduce(op) | Kind::ReductionResult(op) | Kind::Scan(op) => op.applies_to(ty),
            Kind::ReduceInTurn(op) => op.applies_to(ty) && (2..=9).contains(&recipe.operands.len()),
            Kind::Update { op, .. } => op.applies_to(&self.plan[recipe.operand(Role::Value)].ty),
            Kind::FirstFaultingLoad { .. } => {
                let mut loads = self.cx.facts.carried.idioms.first_faulting.iter();
                loads.any(|&load| recipe.source == Some(load) && self.cx.function[load].ty == *ty)
            }
            Kind::LoadedLanes => matches!(
                self.plan[recipe.operand(Role::Value)].kind,
                Kind::FirstFaultingLoad { .. }
            ),
            Kind::SignedDot | Kind::UnsignedDot => {
                let group = self.plan.products_per_lane(recipe);
                matches!(group, 2 | 4) && self.plan.vf.min >= group
            }
            Kind::CountActive => !ty.is_float(),
            Kind::CompressStore { .. } | Kind::ExpandLoad { .. } => {
                self.plan[recipe.operand(Role::Address)].form == Form::Single
            }
            Kind::Expand(expr) => expr.ty(self.cx.function) == ty,
            Kind::VectorPointer { element, .. } => self.cx.module.alloc_size(element).is_some(),
            Kind::VariantCall { variant, .. } => variant.parameters.len() == recipe.operands.len(),
            Kind::Member(field) => match &self.plan[recipe.operand(Role::Group)].kind {
                Kind::InterleaveLoad { fields, .. } => fields.get(*field as usize) == Some(&true),
                _ => false,
            },
            _ => true,
        }
    }
}
