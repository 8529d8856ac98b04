//! The expression of an `EXPAND SCEV`, in full.
//!
//! It is the notation that is printed elsewhere, with what that leaves out: each `ptrtoint` and `freeze`, and the type
//! of a constant where its neighbour does not give it. `%x(a, b)` is the operation of the instruction `%x`.

use std::rc::Rc;

use itertools::Itertools;

use super::scalar_names::ScalarNames;
use super::scanner::{Result, Scanner, Word};
use crate::analysis::Expr;
use crate::ir::{BinaryOp, Call, CastOp, Flags, IntPredicate, Intrinsic, Name, Op, Type, Value};
use crate::verify::Operation;
use crate::vplan::Rule;

/// Reading recurses, and WebAssembly's stack is small.
const MAX_DEPTH: u32 = 256;
const SYMBOLS: [(BinaryOp, &str); 4] = [
    (BinaryOp::Add, "+"),
    (BinaryOp::Sub, "-"),
    (BinaryOp::Mul, "*"),
    (BinaryOp::UDiv, "/u"),
];

/// The operation that stands between two operands of this type, and the type of its result.
fn infix(symbol: &str, ty: &Type) -> Option<(Op, Type)> {
    let binary = SYMBOLS
        .iter()
        .find(|&&(_, own)| own == symbol)
        .map(|&(op, _)| op);
    if let Some(op) = binary.or(BinaryOp::from_keyword(symbol)) {
        return Some((Op::Binary(op), ty.clone()));
    }
    if let Some(predicate) = IntPredicate::from_keyword(symbol) {
        return Some((Op::ICmp(predicate), Type::BOOL));
    }
    let callee = matches!(symbol, "smin" | "smax" | "umin" | "umax")
        .then(|| Intrinsic::mangle(symbol, [ty]))?;
    Some((
        Op::Call(Rc::new(Call::direct(Name::new(&callee)))),
        ty.clone(),
    ))
}

fn is_constant(expr: &Expr) -> bool {
    expr.as_value()
        .is_some_and(|value| value.as_const().is_some())
}

pub fn spell(expr: &Expr, names: &ScalarNames) -> String {
    let function = names.function;
    let applied = match expr {
        Expr::Value(value) if is_constant(expr) => {
            return format!("{} {value}", function.type_of(value));
        }
        Expr::Value(value) => return function.operand(value).to_string(),
        Expr::Apply(applied) => applied,
    };
    let beside = |operand: &Expr, other: &Expr| match operand.as_value().and_then(Value::as_signed)
    {
        Some(number) if !is_constant(other) && *operand.ty(function) != Type::BOOL => {
            number.to_string()
        }
        _ => spell(operand, names),
    };
    let op = &applied.op;
    let symbol = Expr::symbol(op);
    let callee = match (op, &applied.operands[..]) {
        (Op::Cast(cast), [operand]) => {
            return format!(
                "({} {} to {})",
                cast.keyword(),
                spell(operand, names),
                applied.ty
            );
        }
        (_, [left, right])
            if infix(symbol, left.ty(function)).is_some_and(|(read, _)| read == *op) =>
        {
            return format!("({} {symbol} {})", beside(left, right), beside(right, left));
        }
        (Op::Freeze | Op::Select, _) => op.opcode().to_owned(),
        _ => {
            let mut insts = names
                .shape
                .blocks
                .iter()
                .flat_map(|&block| &function[block].insts);
            let model =
                insts.find(|&&inst| function[inst].op == *op && function[inst].ty == applied.ty);
            names.spell(*model.expect("any other operation was hoisted out of the loop"))
        }
    };
    format!(
        "{callee}({})",
        applied
            .operands
            .iter()
            .map(|operand| spell(operand, names))
            .format(", ")
    )
}

pub fn read(text: &mut Scanner, names: &ScalarNames) -> Result<Expr> {
    Reader { names, depth: 0 }.expression(text)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    names: &'a ScalarNames<'a>,
    depth: u32,
}

/// An operand beside a symbol.
enum Term<'a> {
    Typed(Expr),
    Number(Word<'a>),
}

impl Reader<'_> {
    fn expression(self, text: &mut Scanner) -> Result<Expr> {
        let start = *text;
        if self.depth == MAX_DEPTH {
            return text.rest().fail(format!(
                "this is nested deeper than the limit of {MAX_DEPTH} levels"
            ));
        }
        let inner = Self {
            depth: self.depth + 1,
            ..self
        };
        let (op, ty, operands) = if text.eat("(") {
            let applied = inner.parenthesized(text)?;
            text.expect(")")?;
            applied
        } else if let Some(op) = [Op::Freeze, Op::Select]
            .into_iter()
            .find(|op| text.eat(op.opcode()))
        {
            let operands = inner.arguments(text)?;
            (
                op,
                operands[operands.len() - 1].ty(self.names.function).clone(),
                operands,
            )
        } else if text.is_at("%") {
            let name = text.name_after("%")?;
            if !text.is_at("(") {
                return self.names.live_in(name).map(Expr::Value);
            }
            let model = &self.names.function[self.names.read_inst(&mut { start })?];
            (model.op.clone(), model.ty.clone(), inner.arguments(text)?)
        } else {
            let ty = text.ty(self.names.module)?;
            return text.constant(&ty, self.names.module).map(Expr::Value);
        };
        self.check(&op, &ty, &operands)
            .or_else(|fault| text.since(start).breaks(Rule::Types, fault))?;
        Ok(Expr::apply(op, ty, operands))
    }

    fn parenthesized(self, text: &mut Scanner) -> Result<(Op, Type, Vec<Expr>)> {
        if let Some(&cast) = CastOp::ALL.iter().find(|cast| text.eat(cast.keyword())) {
            let operand = self.expression(text)?;
            text.expect("to")?;
            return Ok((Op::Cast(cast), text.ty(self.names.module)?, vec![operand]));
        }
        let left = self.term(text)?;
        let symbol = text.take_while(|character| !character.is_whitespace());
        let right = self.term(text)?;
        let ((Term::Typed(typed), _) | (_, Term::Typed(typed))) = (&left, &right) else {
            return symbol.fail("one of these two numbers needs a type before it");
        };
        let ty = typed.ty(self.names.function).clone();
        let Some((op, result)) = infix(symbol.text, &ty) else {
            return symbol.scan().expected("an operator");
        };
        let operands = [left, right].into_iter().map(|term| match term {
            Term::Typed(expr) => Ok(expr),
            Term::Number(number) => number
                .scan()
                .constant(&ty, self.names.module)
                .map(Expr::Value),
        });
        Ok((op, result, operands.try_collect()?))
    }

    fn term<'t>(self, text: &mut Scanner<'t>) -> Result<Term<'t>> {
        if text
            .rest()
            .text
            .starts_with(|first: char| first == '-' || first.is_ascii_digit())
        {
            return Ok(Term::Number(text.word()));
        }
        self.expression(text).map(Term::Typed)
    }

    fn arguments(self, text: &mut Scanner) -> Result<Vec<Expr>> {
        text.expect("(")?;
        let mut operands = vec![self.expression(text)?];
        while text.eat(",") {
            operands.push(self.expression(text)?);
        }
        text.expect(")")?;
        Ok(operands)
    }

    fn check(self, op: &Op, result: &Type, operands: &[Expr]) -> std::result::Result<(), String> {
        if matches!(
            op,
            Op::Phi | Op::Load(_) | Op::Opaque(_) | Op::Alloca { .. }
        ) || op.intrinsic().is_none() && matches!(op, Op::Call(_))
        {
            return Err("is no operation that can be done before the loop".to_owned());
        }
        let types = operands
            .iter()
            .map(|operand| operand.ty(self.names.function))
            .collect_vec();
        let values = operands
            .iter()
            .map(|operand| operand.as_value().cloned().unwrap_or(Value::Arg(0)))
            .collect_vec();
        let operation = Operation {
            op,
            flags: Flags::empty(),
            result,
            operands: &values,
            types: &types,
        };
        operation
            .check(self.names.module)
            .map_err(|fault| format!("is not valid: {fault}"))
    }
}
