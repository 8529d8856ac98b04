//! A tree of operations that is to be spelled. It can be made from instructions, and from anything else that is
//! built of IR's operations.

use super::{Binding, Phrase, Sign, Words};
use crate::data::Id;
use crate::ir::{BinaryOp, Flags, InstId, Op, Type, Value};

/// The most operations that the expression of one value spells out.
const MAX_OPERATIONS: usize = 24;

#[derive(Clone, Debug)]
pub struct Term {
    pub shape: Shape,
    pub ty: Type,
    pub sign: Sign,
    /// The function's value that it stands for, whose place in the source has its labels.
    pub source: Option<Value>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A name, or what else needs no more spelling.
    Said(Phrase),
    Constant(Value),
    Apply(Op, Flags, Vec<Term>),
}

impl Term {
    pub fn said(phrase: Phrase, ty: &Type) -> Self {
        Self {
            shape: Shape::Said(phrase),
            ty: ty.clone(),
            sign: Sign::Unknown,
            source: None,
        }
    }

    pub fn apply(op: Op, flags: Flags, ty: &Type, operands: Vec<Self>) -> Self {
        let signs: Vec<_> = operands.iter().map(|operand| operand.sign).collect();
        Self {
            sign: Sign::of_result(&op, flags, &signs),
            shape: Shape::Apply(op, flags, operands),
            ty: ty.clone(),
            source: None,
        }
    }

    pub fn constant(&self) -> Option<&Value> {
        match &self.shape {
            Shape::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn as_signed(&self) -> Option<i128> {
        self.constant()?.as_signed()
    }

    pub fn operation(&self) -> Option<(&Op, &[Term])> {
        match &self.shape {
            Shape::Apply(op, _, operands) => Some((op, operands)),
            _ => None,
        }
    }

    pub(super) fn inst(&self) -> Option<InstId> {
        self.source.as_ref()?.as_inst()
    }
}

impl Words<'_> {
    /// The value's variable, or else its operation on the terms of its operands.
    pub fn term(&self, value: &Value) -> Term {
        self.term_within(value, &mut { MAX_OPERATIONS })
    }

    /// The instruction's operation, even if a variable holds its result.
    pub fn definition(&self, inst: InstId) -> Term {
        self.definition_within(inst, &mut { MAX_OPERATIONS })
    }

    /// Gives a term the labels and the sign of the value that it stands for.
    pub fn standing_for(&self, term: Term, value: &Value) -> Term {
        Term {
            sign: self.sign(value),
            source: Some(value.clone()),
            ..term
        }
    }

    /// What an instruction goes by that has neither a variable nor an expression: `t1`, unless the user has one.
    pub fn temporary(&self, inst: InstId) -> Option<String> {
        Some(self.temporary_name(*self.temporaries.get(&inst)?))
    }

    /// The name of the temporary with this number, from 1.
    pub fn temporary_name(&self, number: usize) -> String {
        self.unused_name(format!("t{number}"))
    }

    pub fn temporary_count(&self) -> usize {
        self.temporaries.len()
    }

    /// `name`, with a prime if the function has something else of that name.
    pub fn unused_name(&self, name: String) -> String {
        let is_parameter = self
            .function
            .parameters
            .iter()
            .any(|it| it.name.as_str() == name);
        let is_mentioned = self
            .text
            .is_some_and(|text| !text.mentions(&name).is_empty());
        if is_parameter || is_mentioned {
            name + "′"
        } else {
            name
        }
    }

    fn term_within(&self, value: &Value, budget: &mut usize) -> Term {
        let ty = self.function.type_of(value);
        let said = |phrase| self.standing_for(Term::said(phrase, ty), value);
        match (
            value,
            self.variable(value)
                .filter(|_| !self.is_stepped_counter(value)),
        ) {
            (Value::Const(_), _) => self.constant_term(value),
            (Value::Arg(index), name) => said(Phrase::name(
                name.unwrap_or_default(),
                Some(Id::Argument(*index)),
            )),
            (Value::Inst(inst), Some(name)) => {
                said(Phrase::name(name, Some(Id::Inst(inst.as_u32()))))
            }
            (Value::Inst(_), None) if *budget == 0 => said(Phrase::plain("…")),
            (Value::Inst(inst), None) => self.definition_within(*inst, budget),
        }
    }

    /// The `i + 1` of a loop also serves its body, where `i` is still the old value.
    pub fn is_stepped_counter(&self, value: &Value) -> bool {
        let Some(step) = value.as_inst().map(|inst| &self.function[inst]) else {
            return false;
        };
        let ([counter, Value::Const(_)], Op::Binary(BinaryOp::Add)) =
            (step.operands.as_slice(), &step.op)
        else {
            return false;
        };
        let phi = counter.as_inst().map(|inst| &self.function[inst]);
        phi.is_some_and(|phi| phi.is_phi() && phi.operands.contains(value))
    }

    fn definition_within(&self, id: InstId, budget: &mut usize) -> Term {
        *budget -= 1;
        let inst = &self.function[id];
        let value = Value::Inst(id);
        let term = match (&inst.op, inst.operands.as_slice()) {
            (Op::Phi, [only]) => return self.term_within(only, budget),
            (Op::Phi | Op::Alloca { .. } | Op::Opaque(_), _) => {
                Term::said(self.without_expression(id), &inst.ty)
            }
            (op, operands) => {
                let operands = operands
                    .iter()
                    .map(|it| self.term_within(it, budget))
                    .collect();
                Term::apply(op.clone(), inst.flags, &inst.ty, operands)
            }
        };
        self.standing_for(term, &value)
    }

    pub(super) fn has_no_expression(&self, inst: InstId) -> bool {
        let own = &self.function[inst];
        match own.op {
            Op::Phi => own.operands.len() > 1 && self.written_conditional(inst).is_none(),
            Op::Alloca { .. } => self.local_array(inst).is_none(),
            Op::Opaque(_) => own.ty != Type::Void,
            _ => false,
        }
    }

    fn without_expression(&self, inst: InstId) -> Phrase {
        let id = Some(Id::Inst(inst.as_u32()));
        let name = self.variable(&Value::Inst(inst)).map(str::to_owned);
        if let Some(name) = name
            .or_else(|| self.local_array(inst))
            .or_else(|| self.temporary(inst))
        {
            return Phrase::name(name, id);
        }
        match self.written_conditional(inst) {
            Some(text) => Phrase::name(text, id).binding(Binding::Conditional),
            None => Phrase::plain(self.function[inst].op.opcode()),
        }
    }

    /// Clang calls the phi of `c ? a : b` `cond`. One that the optimizer has changed has another name.
    fn written_conditional(&self, phi: InstId) -> Option<String> {
        let number = self.function[phi]
            .name
            .as_ref()?
            .as_str()
            .strip_prefix("cond")?;
        let text = self
            .text
            .filter(|_| number.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(text.quote(text.conditional_from(self.own_token(phi)?)?))
    }

    /// Clang names a stack slot after its variable.
    pub(super) fn local_array(&self, inst: InstId) -> Option<String> {
        let slot = &self.function[inst];
        let name = slot.name.as_ref().filter(|it| it.is_plain())?.as_str();
        let name = name.split('.').next()?;
        let is_users = self.text.is_none_or(|text| !text.mentions(name).is_empty());
        (matches!(slot.op, Op::Alloca { .. }) && is_users).then(|| name.to_owned())
    }
}
