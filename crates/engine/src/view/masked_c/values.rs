//! The expression for a value of the function or of the plan.

use itertools::Itertools;

use super::expression::Expression;
use super::operations::{self, call, select};
use super::{Item, MAX_DEPTH, Writer, Written};
use crate::analysis::{Expr, ReductionOp, Stepping};
use crate::ir::{BinaryOp, CastOp, Flags, InstId, IntPredicate, Op, Type, Value};
use crate::vplan::{Form, Kind, LiveIn, Role, Tail, ValueId};

/// Whether a value of the plan is wanted whole, or only its first lane.
#[derive(Clone, Copy, PartialEq)]
pub enum Lanes {
    All,
    First,
}

impl Writer<'_> {
    fn nested<T>(&self, inside: impl FnOnce() -> Written<T>) -> Written<T> {
        if self.depth.replace(self.depth.get() + 1) > MAX_DEPTH {
            return Err("so long an expression".into());
        }
        let result = inside();
        self.depth.set(self.depth.get() - 1);
        result
    }

    pub(super) fn ir_value(&self, value: &Value) -> Written<Expression> {
        if let Some(known) = self.known.get(&Item::Ir(value.clone())) {
            return Ok(known.clone());
        }
        match *value {
            Value::Const(_) => Expression::constant(value),
            Value::Arg(index) => self.argument(index as usize),
            Value::Inst(inst) => self.nested(|| self.instruction(inst)),
        }
    }

    fn argument(&self, index: usize) -> Written<Expression> {
        let parameter = &self.function.parameters[index];
        let name = Expression::scalar(parameter.name.as_str(), &parameter.ty);
        let declared = self.declared_type(index);
        let is_as_ours = ["long", "_Bool", "bool", name.type_name()?].contains(&declared.as_str());
        if is_as_ours { Ok(name) } else { name.signed() }
    }

    /// Of a parameter or of its elements, without qualifiers.
    pub(super) fn declared_type(&self, index: usize) -> String {
        let declaration = self
            .parameters
            .get(index)
            .and_then(|it| it.split('[').next())
            .unwrap_or_default();
        let name = self.function.parameters[index].name.as_str();
        let words = declaration.split(|it: char| it.is_whitespace() || it == '*');
        words
            .filter(|word| !["", "const", "restrict", "__restrict", name].contains(word))
            .join(" ")
    }

    pub(super) fn instruction(&self, inst: InstId) -> Written<Expression> {
        let inst = &self.function[inst];
        if let Op::Load(_) = inst.op {
            return self.element(Item::Ir(inst.operands[0].clone()), &inst.ty);
        }
        let operands: Vec<_> = inst
            .operands
            .iter()
            .map(|it| self.ir_value(it))
            .try_collect()?;
        operations::apply(&inst.op, inst.flags, &inst.ty, &operands, None)
    }

    pub(super) fn value(&self, value: ValueId) -> Written<Expression> {
        self.lanes_of(value, Lanes::All)
    }

    pub(super) fn lanes_of(&self, value: ValueId, lanes: Lanes) -> Written<Expression> {
        match self.known.get(&Item::Plan(value)) {
            Some(known) if lanes == Lanes::All || !known.is_vector => Ok(known.clone()),
            Some(known) if !self.follows_counter(value) => Ok(Expression::scalar(
                format!("{}[0]", known.operand()),
                &known.ty,
            )),
            _ => self.nested(|| self.recipe(value, lanes)),
        }
    }

    /// Whether its first lane can be computed from the counter and from what the loop does not change.
    fn follows_counter(&self, value: ValueId) -> bool {
        let recipe = &self.plan[value];
        match recipe.kind {
            Kind::LiveIn(_) | Kind::Induction(_) | Kind::Steps(_) => true,
            Kind::Op(Op::Binary(_) | Op::Cast(_)) => {
                recipe.mask.is_none() && recipe.operands.iter().all(|&it| self.follows_counter(it))
            }
            _ => false,
        }
    }

    pub(super) fn recipe(&self, value: ValueId, lanes: Lanes) -> Written<Expression> {
        let recipe = &self.plan[value];
        let ty = &recipe.ty;
        let own = if recipe.form == Form::Single {
            Lanes::First
        } else {
            lanes
        };
        let operand = |index: usize| self.lanes_of(recipe.operands[index], own);
        let whole = |index: usize| self.value(recipe.operands[index])?.spread();
        let across = |name: &str| Ok(Expression::scalar(format!("{name}({})", whole(0)?), ty));
        if self.plan.header_mask() == Some(value) {
            let left = self
                .trip_count()?
                .binary("-", &self.value(self.plan.canonical_iv())?);
            return Ok(Expression::vector(format!("vfirst({left})"), ty));
        }
        match &recipe.kind {
            Kind::LiveIn(live_in) => self.live_in(live_in),
            Kind::Expand(expr) => self.expansion(expr),
            Kind::Op(Op::Load(_))
            | Kind::WideLoad {
                reversed: false, ..
            } => self.load(value),
            Kind::Op(Op::ICmp(IntPredicate::Eq))
                if self.plan.tail == Tail::Folded
                    && self.plan[recipe.operands[1]].kind
                        == Kind::LiveIn(LiveIn::VectorTripCount) =>
            {
                Ok(Expression {
                    ty: ty.clone(),
                    ..operand(0)?.binary(">=", &self.trip_count()?)
                })
            }
            Kind::Op(op) => {
                let operands: Vec<_> = (0..recipe.operands.len()).map(operand).try_collect()?;
                let mask = recipe.mask.map(|mask| self.value(mask)).transpose()?;
                // Counts are far from the end of their type.
                let flags = if recipe.source.is_none() {
                    Flags::NSW
                } else {
                    recipe.flags
                };
                operations::apply(op, flags, ty, &operands, mask.as_ref())
            }
            Kind::Not => Ok(operand(0)?.negated()),
            Kind::LogicalAnd => operations::logic(BinaryOp::And, &operand(0)?, &operand(1)?),
            Kind::Blend => self.blend(value, own),
            Kind::Induction(Stepping::Int) => {
                self.induction(value, self.plan.canonical_iv(), lanes)
            }
            Kind::DerivedIv(Stepping::Int) => {
                self.induction(value, recipe.operand(Role::Count), Lanes::First)
            }
            Kind::ReductionStart => select(
                &Expression::vector("vfirst(1)", &Type::Int(1)),
                &operand(0)?,
                &operand(1)?,
            ),
            Kind::ReductionResult(op) => across(reducer(*op, ty)?),
            Kind::Reduce(ReductionOp::Binary(BinaryOp::FAdd)) => {
                let mut terms = whole(1)?;
                if let Some(mask) = recipe.mask {
                    terms = call(
                        "vselect",
                        &[&self.value(mask)?, &terms, &Expression::scalar("-0.0", ty)],
                    )?;
                }
                Ok(Expression::scalar(
                    format!("vreduce_add({}, {terms})", operand(0)?),
                    ty,
                ))
            }
            Kind::AnyOf => across("vany"),
            Kind::FirstActiveLane => across("vfirst_on"),
            Kind::LastActiveLane => Ok(across("vcount")?.binary("-", &Expression::scalar("1", ty))),
            Kind::ExtractLast => Ok(Expression::scalar(
                format!("({})[LANES - 1]", whole(0)?),
                ty,
            )),
            Kind::BranchOnCount => Ok(Expression {
                ty: Type::Int(1),
                ..operand(0)?.binary("==", &operand(1)?)
            }),
            kind => Err(format!("the recipe `{}`", kind.word())),
        }
    }

    fn blend(&self, blend: ValueId, lanes: Lanes) -> Written<Expression> {
        let (unmasked, arms) = self.plan[blend].arms();
        let (first, rest) = match unmasked {
            Some(first) => (first, arms),
            None => (arms[0][0], &arms[1..]),
        };
        rest.iter()
            .try_fold(self.lanes_of(first, lanes)?, |otherwise, &[value, mask]| {
                select(
                    &self.lanes_of(mask, lanes)?,
                    &self.lanes_of(value, lanes)?,
                    &otherwise,
                )
            })
    }

    /// `start + count × step`, where each lane counts one further.
    fn induction(&self, induction: ValueId, count: ValueId, lanes: Lanes) -> Written<Expression> {
        let recipe = &self.plan[induction];
        let convert = |value: Expression| match value.ty == recipe.ty {
            true => Ok(value),
            false => operations::cast(CastOp::SExt, Flags::empty(), &value, &recipe.ty),
        };
        let mut value = convert(self.lanes_of(count, Lanes::First)?)?;
        if lanes == Lanes::All {
            value = value.binary(
                "+",
                &convert(Expression::vector("vlane()", &Type::Int(32)))?,
            );
        }
        let step = self.lanes_of(recipe.operand(Role::Step), Lanes::First)?;
        if step.text != "1" {
            value = operations::arithmetic(BinaryOp::Mul, Flags::empty(), &value, &step)?;
        }
        let start = self.lanes_of(recipe.operand(Role::Start), Lanes::First)?;
        if start.text == "0" {
            return Ok(value);
        }
        operations::arithmetic(BinaryOp::Add, Flags::empty(), &value, &start)
    }

    pub(super) fn trip_count(&self) -> Written<Expression> {
        self.value(self.plan.trip_count.expect("the skeleton has been built"))
    }

    fn live_in(&self, live_in: &LiveIn) -> Written<Expression> {
        let number = |text: &str| Expression::scalar(text, &self.plan.index_type);
        let round_down = |count: Expression| {
            count
                .binary("/", &number("LANES"))
                .binary("*", &number("LANES"))
        };
        Ok(match (live_in, self.plan.tail) {
            (LiveIn::Ir(value), _) => self.ir_value(value)?,
            (LiveIn::VfTimesUf, _) => number("LANES"),
            (LiveIn::BackedgeTakenCount, _) => self.trip_count()?.binary("-", &number("1")),
            (LiveIn::VectorTripCount, Tail::Epilogue) => round_down(self.trip_count()?),
            (LiveIn::VectorTripCount, Tail::RequiredEpilogue) => {
                round_down(self.trip_count()?.binary("-", &number("1")))
            }
            (LiveIn::VectorTripCount, Tail::Folded) => {
                round_down(self.trip_count()?.binary("+", &number("LANES - 1")))
            }
        })
    }

    fn expansion(&self, expr: &Expr) -> Written<Expression> {
        match expr {
            Expr::Value(value) => self.ir_value(value),
            Expr::Apply(applied) => {
                let operands: Vec<_> = applied
                    .operands
                    .iter()
                    .map(|it| self.expansion(it))
                    .try_collect()?;
                operations::apply(&applied.op, Flags::empty(), &applied.ty, &operands, None)
            }
        }
    }
}

fn reducer(op: ReductionOp, ty: &Type) -> Written<&'static str> {
    Ok(match op {
        ReductionOp::Binary(BinaryOp::Or) if *ty == Type::Int(1) => "vany",
        ReductionOp::Binary(BinaryOp::And) if *ty == Type::Int(1) => "vall",
        ReductionOp::Binary(BinaryOp::Add | BinaryOp::FAdd) => "vreduce_add",
        ReductionOp::Binary(BinaryOp::Mul) => "vreduce_mul",
        ReductionOp::Binary(BinaryOp::And) => "vreduce_and",
        ReductionOp::Binary(BinaryOp::Or) => "vreduce_or",
        ReductionOp::Binary(BinaryOp::Xor) => "vreduce_xor",
        ReductionOp::Intrinsic("smin") => "vreduce_min",
        ReductionOp::Intrinsic("smax") => "vreduce_max",
        _ => return Err("this kind of reduction".into()),
    })
}
