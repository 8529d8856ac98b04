//! Finds the function that a call in a plan file means.

use std::rc::Rc;

use super::details::Details;
use super::scanner::{Result, Word};
use crate::ir::{Call, Intrinsic, Module, Name, Op, Type};
use crate::vplan::{Form, Kind, Recipe, Rule, Variant, VariantParameter};

/// Whether a call has the attributes that it has in the scalar loop.
pub const ATTRIBUTES: [(bool, &str); 2] = [(true, "kept"), (false, "dropped")];

pub struct CallSite<'a> {
    pub callee: Word<'a>,
    pub variant: Option<Word<'a>>,
    /// The operation of the instruction that it stands for.
    pub scalar: Option<&'a Op>,
    pub arguments: Vec<Type>,
}

impl CallSite<'_> {
    pub fn kind(&self, recipe: &Recipe, details: &Details, module: &Module) -> Result<Kind> {
        if let Some(variant) = self.variant {
            return self.variant_call(variant, module);
        }
        let name = self.name(&recipe.ty, module)?;
        let as_scalar = self
            .scalar
            .filter(|op| matches!(op, Op::Call(call) if call.callee.as_ref() == Some(&name)));
        let is_usually_kept =
            recipe.form == Form::Plain || Intrinsic::stem(name.as_str()).is_none();
        let keeps_attributes = details
            .get("attributes", |text| text.one_of(&ATTRIBUTES))?
            .unwrap_or(is_usually_kept);
        let kept = as_scalar.filter(|_| keeps_attributes).cloned();
        Ok(Kind::Op(
            kept.unwrap_or_else(|| Op::Call(Rc::new(Call::direct(name)))),
        ))
    }

    /// `@name`, or for a widened intrinsic `llvm.name`, without its types.
    fn name(&self, result: &Type, module: &Module) -> Result<Name> {
        let Some(name) = self.callee.text.strip_prefix('@') else {
            return match Intrinsic::called(self.callee.text) {
                Some(intrinsic) => Ok(Name::new(&intrinsic.callee(result, &self.arguments))),
                None => self
                    .callee
                    .breaks(Rule::Forms, "is no intrinsic that has a vector form"),
            };
        };
        let is_known = Intrinsic::called(name).is_some() || Intrinsic::stem(name) == Some("vscale");
        let name = Name::new(name);
        if is_known || module.declarations.contains_key(&name) {
            return Ok(name);
        }
        self.callee
            .breaks(Rule::ScalarLoop, "is not declared in the scalar module")
    }

    /// The declaration tells which arguments are vectors, and whether there is a mask.
    fn variant_call(&self, name: Word, module: &Module) -> Result<Kind> {
        let Some(call @ Op::Call(_)) = self.scalar else {
            return self.callee.breaks(
                Rule::ScalarLoop,
                "has a vector function, and so must stand for a call of the loop",
            );
        };
        let Some(declared) = module.declarations.get(&Name::new(name.text)) else {
            return name.breaks(Rule::ScalarLoop, "is not declared in the scalar module");
        };
        let count = self.arguments.len();
        let fits = self
            .arguments
            .iter()
            .zip(&declared.parameters)
            .all(|(given, taken)| given == taken.scalar());
        if !fits || !(count..=count + 1).contains(&declared.parameters.len()) {
            return name.breaks(Rule::Types, "takes other arguments");
        }
        let passing = |ty: &Type| {
            if ty.lanes().is_some() {
                VariantParameter::Vector
            } else {
                VariantParameter::Uniform
            }
        };
        let variant = Variant {
            name: Name::new(name.text),
            parameters: declared.parameters[..count].iter().map(passing).collect(),
            is_masked: declared.parameters.len() > count,
        };
        Ok(Kind::VariantCall {
            call: call.clone(),
            variant: Rc::new(variant),
        })
    }
}
