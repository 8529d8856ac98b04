//! Values in the words of the source: `c[i] > 0` for a comparison of a load through a `getelementptr`.

use std::collections::HashMap;

use itertools::Itertools;

use crate::interp::{parameter_name, to_f64};
use crate::ir::{
    BinaryOp, CastOp, ConstantKind, FloatPredicate, Function, InstId, IntPredicate, Name, Op, Type,
    Value,
};
use crate::vplan::print::Names;
use crate::vplan::{Kind, LiveIn, Plan, ValueId};

/// How many operations deep a term goes before it gives a name.
const DEPTH: u32 = 4;

#[derive(Clone)]
pub struct Term {
    pub text: String,
    /// It needs parentheses to be an operand.
    pub is_compound: bool,
}

pub struct Terms<'a> {
    plan: &'a Plan,
    function: &'a Function,
    names: Names<'a>,
    /// How many of the function's values would go by each name.
    short_names: HashMap<&'a str, usize>,
}

impl Term {
    pub fn simple(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_compound: false,
        }
    }

    pub fn compound(text: String) -> Self {
        Self {
            text,
            is_compound: true,
        }
    }

    pub fn enclosed(&self) -> String {
        if self.is_compound {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }
}

impl<'a> Terms<'a> {
    pub fn new(plan: &'a Plan, function: &'a Function) -> Self {
        let named = function
            .layout
            .iter()
            .flat_map(|&block| &function[block].insts);
        let named = named.filter_map(|&inst| function[inst].name.as_ref());
        let named = named.chain(function.parameters.iter().map(|parameter| &parameter.name));
        let short_names = named
            .map(|name| short_name(name).unwrap_or(name.as_str()))
            .counts();
        Self {
            plan,
            function,
            names: Names::new(plan, function),
            short_names,
        }
    }

    /// What a value of the plan computes.
    pub fn of_value(&self, value: ValueId) -> Term {
        self.planned(value, DEPTH)
    }

    /// What an instruction of the scalar function computes.
    pub fn of_inst(&self, inst: InstId) -> Term {
        self.scalar(&Value::Inst(inst), DEPTH)
    }

    /// The name of a value of the plan, as an identifier of C.
    pub fn of_recipe(&self, value: ValueId) -> String {
        let recipe = &self.plan[value];
        match (&recipe.kind, recipe.source) {
            (Kind::LiveIn(LiveIn::Ir(outside)), _) => self.scalar(outside, 0).text,
            (Kind::LiveIn(LiveIn::VfTimesUf), _) => "VFxUF".into(),
            (Kind::LiveIn(LiveIn::BackedgeTakenCount), _) => "last_index".into(),
            (Kind::LiveIn(LiveIn::VectorTripCount), _) => "vector_trip_count".into(),
            (_, Some(source))
                if self.stands_for_source(value) && recipe.part == 0 && recipe.origin.is_none() =>
            {
                self.scalar(&Value::Inst(source), 0).text
            }
            (Kind::InterleaveLoad { .. }, _) => format!("records{}", value.as_u32()),
            _ => {
                let printed = self.names.value(value);
                let name = printed
                    .trim_start_matches("ir<")
                    .trim_start_matches("vp<")
                    .replace(['%', '>'], "");
                identifier(&name, if recipe.ty == Type::BOOL { "m" } else { "v" })
            }
        }
    }

    pub fn comparison(&self, predicate: IntPredicate, left: ValueId, right: ValueId) -> Term {
        let [left, right] = [left, right].map(|operand| self.planned(operand, DEPTH - 1));
        Term::compound(format!(
            "{} {} {}",
            left.enclosed(),
            int_symbol(predicate),
            right.enclosed()
        ))
    }

    fn stands_for_source(&self, value: ValueId) -> bool {
        let recipe = &self.plan[value];
        let is_named_so =
            |source: InstId| recipe.name.is_some() && self.function[source].name == recipe.name;
        recipe
            .source
            .is_some_and(|source| is_named_so(source) || matches!(recipe.kind, Kind::Steps(_)))
    }

    fn planned(&self, value: ValueId, depth: u32) -> Term {
        let recipe = &self.plan[value];
        match (&recipe.kind, recipe.source) {
            (_, Some(source)) if self.stands_for_source(value) => {
                self.scalar(&Value::Inst(source), depth)
            }
            (Kind::Op(op), _) if depth > 0 && !recipe.reads_memory() => {
                let operands = recipe
                    .operands
                    .iter()
                    .map(|&operand| self.planned(operand, depth - 1))
                    .collect_vec();
                operation(op, &operands).unwrap_or_else(|| Term::simple(self.of_recipe(value)))
            }
            _ => Term::simple(self.of_recipe(value)),
        }
    }

    fn scalar(&self, value: &Value, depth: u32) -> Term {
        let inst = match value {
            Value::Arg(index) => {
                return Term::simple(identifier(
                    &parameter_name(self.function, *index as usize),
                    "arg",
                ));
            }
            Value::Inst(inst) => &self.function[*inst],
            Value::Const(constant) => {
                return Term::simple(match (&constant.ty, &constant.kind) {
                    (Type::Float(kind), ConstantKind::Float(bits)) if kind.bits() <= 32 => {
                        format!("{:?}", to_f64(*kind, *bits) as f32)
                    }
                    (Type::Float(kind), ConstantKind::Float(bits)) => {
                        format!("{:?}", to_f64(*kind, *bits))
                    }
                    (_, ConstantKind::Global(name)) => name.to_string(),
                    _ => self.function.operand(value).to_string(),
                });
            }
        };
        let spelled_out = match &inst.op {
            _ if depth == 0 => None,
            Op::Load(_) => Some(Term::simple(self.cell(
                &inst.operands[0],
                size_of(&inst.ty),
                depth,
            ))),
            Op::Gep(_) => Some(Term::simple(format!("&{}", self.cell(value, 1, depth)))),
            op => operation(
                op,
                &inst
                    .operands
                    .iter()
                    .map(|operand| self.scalar(operand, depth - 1))
                    .collect_vec(),
            ),
        };
        spelled_out.unwrap_or_else(|| {
            Term::simple(
                inst.name
                    .as_ref()
                    .map(|name| self.variable(name))
                    .unwrap_or_default(),
            )
        })
    }

    fn variable(&self, name: &Name) -> String {
        identifier(
            short_name(name)
                .filter(|short| self.short_names.get(short) == Some(&1))
                .unwrap_or(name.as_str()),
            "t",
        )
    }

    /// Bytes that make no whole element of `size` bytes are written as a field: `a[i].at4`.
    fn cell(&self, address: &Value, size: i128, depth: u32) -> String {
        let mut base = address;
        let mut bytes = 0;
        let mut subscripts = Vec::<Vec<Term>>::new();
        let mut is_flat = true;
        for _ in 0..depth {
            let Some(gep) = base.as_inst().map(|inst| &self.function[inst]) else {
                break;
            };
            let (Op::Gep(element), [inner, indices @ ..]) = (&gep.op, gep.operands.as_slice())
            else {
                break;
            };
            let term = |index| self.scalar(index, depth - 1);
            match (indices, subscripts.first_mut()) {
                ([offset], _) if let (&Type::I8, Some(offset)) = (element, offset.as_signed()) => {
                    bytes += offset
                }
                ([index], Some(sum)) if element.is_vector_element() => sum.insert(0, term(index)),
                _ => {
                    // The first of several indices only steps over the pointer to an array.
                    let skipped =
                        usize::from(indices.len() > 1 && indices[0].as_unsigned() == Some(0));
                    subscripts.splice(
                        ..0,
                        indices[skipped..].iter().map(|index| vec![term(index)]),
                    );
                    is_flat &= element.is_vector_element();
                }
            }
            base = inner;
        }
        let (elements, bytes) = if is_flat && bytes % size == 0 {
            (bytes / size, 0)
        } else {
            (0, bytes)
        };
        let base = self.scalar(base, depth.saturating_sub(1)).enclosed();
        let mut subscripts = subscripts.iter().map(|sum| match sum.as_slice() {
            [only] if elements == 0 => only.text.clone(),
            _ => sum.iter().map(Term::enclosed).join(" + "),
        });
        let last = match (subscripts.next_back(), elements) {
            (None, 0) if bytes == 0 => return format!("*{base}"),
            (None, _) => elements.to_string(),
            (Some(last), 0) => last,
            (Some(last), _) => format!(
                "{last} {} {}",
                if elements < 0 { '-' } else { '+' },
                elements.abs()
            ),
        };
        let field = if bytes == 0 {
            String::new()
        } else {
            format!(".at{bytes}")
        };
        format!("{base}[{}]{field}", subscripts.chain([last]).join("]["))
    }
}

/// Clang calls a counter `indvars.iv`, and a variable `x` that became a phi `x.012`.
fn short_name(name: &Name) -> Option<&str> {
    let (stem, rest) = name.as_str().split_once('.')?;
    let number = rest.trim_start_matches("addr.");
    match (stem, rest) {
        ("indvars", "iv") => Some("i"),
        _ => (number.starts_with('0') && number.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some(stem),
    }
}

fn size_of(ty: &Type) -> i128 {
    match ty {
        Type::Int(bits) => bits.div_ceil(8).max(1).into(),
        Type::Float(kind) => (kind.bits() / 8).into(),
        _ => 8,
    }
}

/// An operation in C's notation. Casts that keep a number's value are left out, as C leaves them out.
fn operation(op: &Op, operands: &[Term]) -> Option<Term> {
    let infix = |symbol: &str| {
        Some(Term::compound(
            operands
                .iter()
                .map(Term::enclosed)
                .join(&format!(" {symbol} ")),
        ))
    };
    let call = |name: &str| {
        Some(Term::simple(format!(
            "{name}({})",
            operands.iter().map(|it| &it.text).join(", ")
        )))
    };
    match (op, operands) {
        (Op::Binary(BinaryOp::Add), [left, right])
            if let Some(number) = right.text.strip_prefix('-').filter(|_| !right.is_compound) =>
        {
            Some(Term::compound(format!("{} - {number}", left.enclosed())))
        }
        (Op::Binary(op), _) => infix(binary_symbol(*op)),
        (Op::ICmp(predicate), _) => infix(int_symbol(*predicate)),
        (Op::FCmp(predicate), _) => {
            float_symbol(*predicate).map_or_else(|| call(predicate.keyword()), infix)
        }
        (Op::FNeg, [value]) => Some(Term::compound(format!("-{}", value.enclosed()))),
        (Op::Cast(CastOp::FpToSi | CastOp::FpToUi), [value]) => {
            Some(Term::simple(format!("(int){}", value.enclosed())))
        }
        (Op::Cast(_) | Op::Freeze, [value]) => Some(value.clone()),
        (Op::Select, [condition, a, b]) => Some(Term::compound(format!(
            "{} ? {} : {}",
            condition.enclosed(),
            a.enclosed(),
            b.enclosed()
        ))),
        (Op::Call(callee), _) => call(
            op.intrinsic()
                .map_or(callee.callee.as_ref()?.as_str(), |row| row.name),
        ),
        _ => None,
    }
}

fn identifier(name: &str, prefix: &str) -> String {
    let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) {
        prefix
    } else {
        ""
    };
    format!("{prefix}{}", name.replace('.', "_"))
}

fn binary_symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add | BinaryOp::FAdd => "+",
        BinaryOp::Sub | BinaryOp::FSub => "-",
        BinaryOp::Mul | BinaryOp::FMul => "*",
        BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::FDiv => "/",
        BinaryOp::URem | BinaryOp::SRem | BinaryOp::FRem => "%",
        BinaryOp::Shl => "<<",
        BinaryOp::LShr | BinaryOp::AShr => ">>",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
    }
}

fn int_symbol(predicate: IntPredicate) -> &'static str {
    match predicate {
        IntPredicate::Eq => "==",
        IntPredicate::Ne => "!=",
        IntPredicate::Sgt => ">",
        IntPredicate::Sge => ">=",
        IntPredicate::Slt => "<",
        IntPredicate::Sle => "<=",
        IntPredicate::Ugt => ">u",
        IntPredicate::Uge => ">=u",
        IntPredicate::Ult => "<u",
        IntPredicate::Ule => "<=u",
    }
}

/// The comparisons that C has an operator for.
fn float_symbol(predicate: FloatPredicate) -> Option<&'static str> {
    Some(match predicate {
        FloatPredicate::Oeq => "==",
        FloatPredicate::Une => "!=",
        FloatPredicate::Ogt => ">",
        FloatPredicate::Oge => ">=",
        FloatPredicate::Olt => "<",
        FloatPredicate::Ole => "<=",
        _ => return None,
    })
}
