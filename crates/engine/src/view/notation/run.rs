//! Puts what a run shows into the source notation: formulas, names and types, and unsigned numbers.

use itertools::Itertools;

use super::recipe::compared;
use super::{SourceLoop, SourcePlan, Voice};
use crate::Id;
use crate::check::formula::Formulas;
use crate::interp::InputsMaker;
use crate::ir::{self, InstId, Type, Value, mask_to_width};
use crate::lanes::{Array, Lane, Run};
use crate::order::Ordered;
use crate::source::{Binding, Phrase, Sign, Words, type_name};
use crate::vplan::bdd::Literal;
use crate::vplan::mask_logic::Condition;
use crate::vplan::{Plan, ValueId};

pub fn reword(run: &mut Run, voice: &Voice, plan: Option<&Plan>, inputs: &InputsMaker) {
    let words = &voice.words;
    let source = plan.map(|plan| SourcePlan::new(plan, voice));
    for (&id, lanes) in &mut run.values {
        let scalar = match (id, plan) {
            (Id::Inst(inst), _) => Some(InstId::from_u32(inst)),
            (Id::Value(value), Some(plan)) => {
                let recipe = &plan[ValueId::from_u32(value)];
                recipe
                    .source
                    .filter(|&it| words.function[it].ty == recipe.ty)
            }
            _ => None,
        };
        if let Some(inst) = scalar.filter(|&it| words.is_unsigned(&Value::Inst(it))) {
            for lane in lanes {
                if let Lane::Value(text) = lane {
                    read_unsigned(text, &words.function[inst].ty);
                }
            }
        }
    }
    for (argument, index) in run.arguments.iter_mut().zip(0..) {
        let value = Value::Arg(index);
        let ty = words.function.type_of(&value);
        argument.ty = if ty.is_ptr() {
            "pointer".to_owned()
        } else {
            type_name(ty, words.sign(&value))
        };
        if words.is_unsigned(&value) {
            read_unsigned(&mut argument.value, ty);
        }
    }
    let accesses = inputs
        .accesses()
        .into_iter()
        .map(|(access, array)| (array, access))
        .into_group_map();
    for array in &mut run.memory {
        if let Some(accesses) = accesses.get(array.name.as_str()) {
            reword_array(array, accesses, words);
        }
    }
    for block in &mut run.utilization.blocks {
        if let Id::IrBlock(id) = block.id {
            block.name = words.block(ir::BlockId::from_u32(id)).to_string();
        }
    }
    reword_verdict(run, words, source.as_ref());
    if let Some(source) = &source {
        reword_formulas(run, source);
    }
}

/// A run writes each whole number as signed.
fn read_unsigned(text: &mut String, ty: &Type) {
    if let Some((number, bits)) = text.parse::<i128>().ok().zip(ty.int_bits()) {
        *text = mask_to_width(number as u128, bits).to_string();
    }
}

/// An array keeps its name, by which links store the edits of its cells.
fn reword_array(array: &mut Array, accesses: &[InstId], words: &Words) {
    let function = words.function;
    let type_of = |access: InstId| match &function[access].ty {
        Type::Void => function.type_of(&function[access].operands[0]),
        ty => ty,
    };
    let first = accesses[0];
    let is_parameter = |(parameter, index): (&ir::Parameter, u32)| {
        (parameter.name.as_str() == array.name).then_some(Value::Arg(index))
    };
    let parameter = function.parameters.iter().zip(0..).find_map(is_parameter);
    array.label = match (
        parameter,
        array.name.strip_prefix('@'),
        function[first].address(),
    ) {
        (Some(parameter), ..) => words.value(&parameter),
        (_, Some(global), _) => crate::source::plain_symbol(&ir::Name::new(global)),
        (.., Some(address)) => words.array(address),
        _ => return,
    };
    let ty = type_of(first);
    if accesses.iter().any(|&access| type_of(access) != ty) {
        array.ty = "mixed".to_owned();
        return;
    }
    let is_unsigned = accesses
        .iter()
        .all(|&access| words.is_unsigned(&Value::Inst(access)));
    array.ty = type_name(
        ty,
        if is_unsigned {
            Sign::Unsigned
        } else {
            Sign::Unknown
        },
    );
    for cell in array.cells.iter_mut().filter(|_| is_unsigned) {
        cell.initial
            .iter_mut()
            .chain(&mut cell.value)
            .for_each(|text| read_unsigned(text, ty));
    }
}

/// The sentence of a verdict has its culprit's line in backticks, and names cells as edits do.
fn reword_verdict(run: &mut Run, words: &Words, source: Option<&SourcePlan>) {
    let verdict = &mut run.verdict;
    let line = match (verdict.id, source) {
        (Some(Id::Value(value)), Some(source)) => Some(source.line(ValueId::from_u32(value))),
        // A later id is that of generated code, which is IR in both notations.
        (Some(Id::Inst(inst)), _) if (inst as usize) < words.function.insts.len() => Some(
            SourceLoop::new(words, &words.function.layout, |_| false).line(InstId::from_u32(inst)),
        ),
        _ => None,
    };
    if let Some((line, (before, _, after))) =
        line.zip(verdict.message.splitn(3, '`').collect_tuple())
    {
        verdict.message = format!("{before}`{line}`{after}");
    }
    for array in run.memory.iter().filter(|array| array.label != array.name) {
        verdict.message = verdict
            .message
            .replace(&format!(" {}[", array.name), &format!(" {}[", array.label));
    }
}

fn reword_formulas(run: &mut Run, source: &SourcePlan) {
    let mut formulas = Formulas::new(source.plan, source.words.function);
    for (&id, formula) in &mut run.formulas {
        let Id::Value(mask) = id else { continue };
        let mask = ValueId::from_u32(mask);
        let built = source.formula(mask);
        let products = formulas.products(mask);
        let literal = |(variable, holds): Literal| {
            let condition = match formulas.logic.condition(variable) {
                Condition::Compare(predicate, left, right) => {
                    compared(predicate, source.term(left), source.term(right))
                }
                Condition::Other(value) => source.unfolded(value),
            };
            if holds {
                source.words.spell(&condition)
            } else {
                source.words.spell_negation(&condition)
            }
        };
        let shortest = products.map(|products| sum_of_products(&products, literal));
        formula.simplified = shortest
            .filter(|it| it.width() < built.width())
            .unwrap_or(built.clone())
            .to_string();
        formula.built = built.to_string();
    }
}

/// What all the products share is taken out.
fn sum_of_products(products: &[Vec<Literal>], literal: impl Fn(Literal) -> Phrase) -> Phrase {
    let Some(first) = products.first() else {
        return Phrase::number(false);
    };
    let and = |left: Phrase, right| left.infix("&&", Binding::And, right);
    let is_shared = |it: &Literal| products.iter().all(|product| product.contains(it));
    let own = |product: &Vec<Literal>| {
        product
            .iter()
            .copied()
            .filter(|it| !is_shared(it))
            .map(&literal)
            .reduce(and)
    };
    let sum = products
        .iter()
        .ordered()
        .filter_map(own)
        .reduce(|left, right| left.infix("||", Binding::Or, right));
    let shared = first.iter().copied().filter(is_shared).map(&literal);
    shared
        .chain(sum)
        .reduce(and)
        .unwrap_or_else(|| Phrase::number(true))
}
