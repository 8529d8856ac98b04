//! Calls: a vector function that the callee names, or the vector form of an intrinsic, or lane by lane.

use std::rc::Rc;

use itertools::Itertools;

use super::{Chooser, settle};
use crate::analysis::{CallKind, classify_call};
use crate::ir::{Call, Intrinsic, IntrinsicClass, Lanes, Name, Op, Type, VectorForm};
use crate::vplan::{Form, Kind, Plan, ValueId, Variant, VariantParameter};

impl Chooser<'_> {
    pub(super) fn call(&self, plan: &mut Plan, recipe: ValueId) -> String {
        let call = plan[recipe].op().expect("a call").clone();
        let intrinsic = match classify_call(self.cx.module, self.cx.function, &call) {
            Some(CallKind::Intrinsic(intrinsic)) => Some(intrinsic),
            _ => None,
        };
        let mask = plan[recipe].mask.filter(|_| intrinsic.is_none());
        let has_instruction = intrinsic.is_some_and(|it| it.class == IntrinsicClass::Arithmetic);
        if let Some(variant) = self
            .variant(plan, recipe, &call, mask.is_some())
            .filter(|_| !has_instruction)
        {
            let reason = format!("has the vector function @{} for this VF", variant.name);
            plan.edit(recipe, |recipe| {
                recipe.kind = Kind::VariantCall {
                    call,
                    variant: Rc::new(variant),
                }
            });
            settle(plan, recipe, Form::Widen, mask);
            return reason;
        }
        let Some(intrinsic) = intrinsic else {
            self.replicate_call(plan, recipe, mask);
            return "has no vector function for this VF, so it is called for each lane".into();
        };
        call_bare_intrinsic(plan, recipe, intrinsic);
        if intrinsic
            .scalar_arguments
            .iter()
            .any(|&index| self.varying.contains(plan[recipe].operands[index]))
        {
            self.replicate_call(plan, recipe, None);
            return "is called for each lane, because its vector form has one argument for all lanes where they differ"
                .into();
        }
        settle(plan, recipe, Form::Widen, plan[recipe].mask);
        format!("is widened to the vector form of {}", intrinsic.name)
    }

    /// A struct that is returned lane by lane is taken apart lane by lane.
    fn replicate_call(&self, plan: &mut Plan, recipe: ValueId, mask: Option<ValueId>) {
        settle(plan, recipe, Form::Replicate, mask);
        if matches!(plan[recipe].ty, Type::Struct(_)) {
            plan.users(recipe)
                .to_vec()
                .into_iter()
                .for_each(|field| settle(plan, field, Form::Replicate, None));
        }
    }

    /// The best of the vector functions whose declaration fits this call and this VF.
    fn variant(
        &self,
        plan: &Plan,
        recipe: ValueId,
        call: &Op,
        needs_mask: bool,
    ) -> Option<Variant> {
        let fits = |variant: &Variant| {
            let Some(declared) = self.cx.module.declarations.get(&variant.name) else {
                return false;
            };
            let arguments = variant.parameters.iter().zip(&plan[recipe].operands).map(
                |(parameter, &argument)| match parameter {
                    VariantParameter::Vector => Some(plan[argument].ty.widened(plan.vf)),
                    VariantParameter::Uniform => {
                        (!self.varying.contains(argument)).then(|| plan[argument].ty.clone())
                    }
                },
            );
            let mask = variant.is_masked.then(|| Some(Type::BOOL.widened(plan.vf)));
            // Only its types say how many lanes a scalable function has.
            let has_vector = declared.result != Type::Void
                || declared.parameters.iter().any(|ty| ty.lanes().is_some());
            variant.parameters.len() == plan[recipe].operands.len()
                && (has_vector || !plan.vf.scalable)
                && (variant.is_masked || !needs_mask)
                && declared.result == plan[recipe].ty.widened(plan.vf)
                && arguments
                    .chain(mask)
                    .eq(declared.parameters.iter().cloned().map(Some))
        };
        let listed = self.cx.module.vector_forms(call);
        listed
            .filter_map(|form| variant_for(&form, plan.vf))
            .filter(fits)
            .min_by_key(|variant| variant.is_masked)
    }
}

/// Attributes such as `noundef` would not hold in lanes that are off.
fn call_bare_intrinsic(plan: &mut Plan, recipe: ValueId, intrinsic: &Intrinsic) {
    let arguments = plan[recipe]
        .operands
        .iter()
        .map(|&argument| plan[argument].ty.clone())
        .collect_vec();
    let callee = Name::new(&intrinsic.callee(&plan[recipe].ty, &arguments));
    plan.edit(recipe, |recipe| {
        recipe.kind = Kind::Op(Op::Call(Rc::new(Call::direct(callee))))
    });
}

/// `None` if it is for another VF, or has a kind of parameter that is not supported.
fn variant_for(form: &VectorForm, vf: Lanes) -> Option<Variant> {
    let is_for_vf = form.lanes == (!vf.scalable).then_some(vf.min);
    if !is_for_vf {
        return None;
    }
    let parameters = form.parameters.chars().map(|letter| match letter {
        'v' => Some(VariantParameter::Vector),
        'u' => Some(VariantParameter::Uniform),
        _ => None,
    });
    Some(Variant {
        name: Name::new(form.function),
        parameters: parameters.collect::<Option<_>>()?,
        is_masked: form.is_masked,
    })
}
