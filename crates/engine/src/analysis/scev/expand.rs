//! From an invariant polynomial to the operations that compute it.

use std::rc::Rc;

use super::poly::Product;
use super::{Atom, AtomId, Extremum, Poly, Scev, Sign};
use crate::analysis::Expr;
use crate::ir::{
    BinaryOp, BlockId, Call, CastOp, ConstantKind, IntPredicate, Intrinsic, Name, Op, Type, Value,
};

impl Scev<'_> {
    /// Records that `value` is not poison in the first iteration. If it is computed before the loop, it may then stand
    /// for its polynomial.
    pub fn offer(&mut self, value: &Value, header: BlockId) {
        let Some(poly) = self.of(value) else { return };
        let first = [(self.iteration(header), Poly::constant(Poly::EXACT, 0))];
        let first = self.rewrite(&poly, &first);
        self.vouch_for(&first);
        let is_outside = value
            .as_inst()
            .is_some_and(|inst| !self.body.contains(inst));
        if is_outside
            && self.body.function.type_of(value).is_int()
            && poly.as_signed().is_none()
            && self.units.is_empty()
        {
            self.available.entry(poly).or_insert_with(|| value.clone());
        }
    }

    /// Records that no value in `poly` is poison.
    pub(super) fn vouch_for(&mut self, poly: &Poly) {
        self.may_be_poison
            .extend(self.leaves(poly).into_iter().map(|(atom, _)| (atom, false)));
    }

    /// Freezes the values in `poly`, unless they are known not to be poison.
    pub fn distrust(&mut self, poly: &Poly) {
        let module = self.body.module;
        let function = self.body.function;
        for (atom, leaf) in self.leaves(poly) {
            let is_defined = match &leaf {
                Value::Arg(index) => module
                    .attribute(&function.parameters[*index as usize].attributes, "noundef")
                    .is_some(),
                Value::Const(constant) => matches!(constant.kind, ConstantKind::Global(_)),
                Value::Inst(_) => false,
            };
            self.may_be_poison.entry(atom).or_insert(!is_defined);
        }
    }

    /// What is added comes before what is subtracted, and the constant last: `%n - %k - 1`.
    pub fn expand(&mut self, poly: &Poly) -> Expr {
        if let Some(value) = self.available.get(poly) {
            return Expr::Value(value.clone());
        }
        let bits = poly.bits();
        let mut offset = poly.offset();
        let mut sum = self
            .available
            .get(&poly.without_offset())
            .cloned()
            .map(Expr::Value);
        let terms = if sum.is_none() { poly.terms() } else { &[] };
        let is_subtracted = |amount: i128| amount < 0 && amount != Sign::Signed.least(bits);
        for subtracts in [false, true] {
            for &(product, scale) in terms
                .iter()
                .filter(|term| is_subtracted(term.1) == subtracts)
            {
                let term = self.expand_term(product, if subtracts { -scale } else { scale }, bits);
                sum = Some(match sum {
                    Some(sum) => binary(
                        if subtracts {
                            BinaryOp::Sub
                        } else {
                            BinaryOp::Add
                        },
                        bits,
                        sum,
                        term,
                    ),
                    None if subtracts => binary(
                        BinaryOp::Sub,
                        bits,
                        number(bits, std::mem::take(&mut offset)),
                        term,
                    ),
                    None => term,
                });
            }
        }
        match sum {
            None => number(bits, offset),
            Some(sum) if offset == 0 => sum,
            Some(sum) if is_subtracted(offset) => {
                binary(BinaryOp::Sub, bits, sum, number(bits, -offset))
            }
            Some(sum) => binary(BinaryOp::Add, bits, sum, number(bits, offset)),
        }
    }

    fn expand_term(&mut self, product: Product, scale: i128, bits: u32) -> Expr {
        let scale = (scale != 1 && bits > 1).then(|| number(bits, scale));
        let factors = scale
            .into_iter()
            .chain(product.atoms().map(|atom| self.expand_atom(atom, bits)));
        factors
            .reduce(|a, b| binary(BinaryOp::Mul, bits, a, b))
            .expect("a term has a factor")
    }

    fn expand_atom(&mut self, id: AtomId, bits: u32) -> Expr {
        if let Some(value) = self.available.get(&Poly::atom(bits, id)) {
            return Expr::Value(value.clone());
        }
        let (own_bits, sign, expr) = match self.atom(id).clone() {
            Atom::Value(value) => {
                let ty = self.body.function.type_of(&value);
                let own_bits = self.width(ty).expect("an atom has a width");
                let mut expr = self.hoist(&value);
                if ty.is_ptr() {
                    expr = Expr::apply(Op::Cast(CastOp::PtrToInt), Type::Int(own_bits), vec![expr]);
                }
                if self.may_be_poison.get(&id) == Some(&true) {
                    expr = Expr::apply(Op::Freeze, Type::Int(own_bits), vec![expr]);
                }
                (own_bits, Sign::Signed, expr)
            }
            Atom::Iteration(_) => unreachable!("only invariants are expanded"),
            Atom::Extended(sign, inner) => (inner.bits(), sign, self.expand(&inner)),
            Atom::Quotient(a, b) => {
                let dividend = self.expand(&a);
                let divisor = safe_divisor(self.expand(&b), b.bits());
                (
                    a.bits(),
                    Sign::Signed,
                    binary(BinaryOp::UDiv, a.bits(), dividend, divisor),
                )
            }
            Atom::Extremum(kind, a, b) => (
                a.bits(),
                Sign::Signed,
                extremum(kind, a.bits(), self.expand(&a), self.expand(&b)),
            ),
        };
        let cast = match sign {
            _ if bits == own_bits => return expr,
            _ if bits < own_bits => CastOp::Trunc,
            Sign::Signed => CastOp::SExt,
            Sign::Unsigned => CastOp::ZExt,
        };
        Expr::apply(Op::Cast(cast), Type::Int(bits), vec![expr])
    }

    /// An invariant value, with those of its instructions that stand in the loop.
    pub fn hoist(&self, value: &Value) -> Expr {
        let Some(inst) = self
            .body
            .inst_inside(value)
            .map(|inst| &self.body.function[inst])
        else {
            return Expr::Value(value.clone());
        };
        let mut operands: Vec<Expr> = inst
            .operands
            .iter()
            .map(|operand| self.hoist(operand))
            .collect();
        if let (Op::Binary(BinaryOp::UDiv | BinaryOp::URem), &Type::Int(bits)) =
            (&inst.op, &inst.ty)
        {
            operands[1] = safe_divisor(operands[1].clone(), bits);
        }
        Expr::apply(inst.op.clone(), inst.ty.clone(), operands)
    }

    /// A constant, if the outcome can be proved.
    pub fn compare(&mut self, predicate: IntPredicate, a: &Poly, b: &Poly) -> Expr {
        for (outcome, predicate) in [(false, predicate.negated()), (true, predicate)] {
            if self.proves(predicate, a, b) {
                return Expr::Value(Value::bool(outcome));
            }
        }
        Expr::apply(
            Op::ICmp(predicate),
            Type::BOOL,
            vec![self.expand(a), self.expand(b)],
        )
    }

    pub fn show(&mut self, poly: &Poly) -> String {
        self.expand(poly).display(self.body.function).to_string()
    }
}

pub fn is_constant(condition: &Expr, truth: bool) -> bool {
    condition.as_value().and_then(Value::as_unsigned) == Some(truth.into())
}

pub fn either(a: Expr, b: Expr) -> Expr {
    if is_constant(&a, true) || is_constant(&b, false) {
        a
    } else if is_constant(&b, true) || is_constant(&a, false) {
        b
    } else {
        binary(BinaryOp::Or, 1, a, b)
    }
}

fn number(bits: u32, value: i128) -> Expr {
    Expr::Value(Value::int(&Type::Int(bits), value))
}

fn binary(op: BinaryOp, bits: u32, a: Expr, b: Expr) -> Expr {
    Expr::apply(Op::Binary(op), Type::Int(bits), vec![a, b])
}

fn extremum(kind: Extremum, bits: u32, a: Expr, b: Expr) -> Expr {
    let ty = Type::Int(bits);
    let callee = Name::new(&Intrinsic::mangle(kind.intrinsic(), [&ty]));
    Expr::apply(Op::Call(Rc::new(Call::direct(callee))), ty, vec![a, b])
}

/// Dividing by zero or by poison is undefined, and the scalar loop may leave before it would.
fn safe_divisor(divisor: Expr, bits: u32) -> Expr {
    if divisor
        .as_value()
        .and_then(Value::as_unsigned)
        .is_some_and(|by| by != 0)
    {
        return divisor;
    }
    extremum(
        Extremum::UMax,
        bits,
        number(bits, 1),
        Expr::apply(Op::Freeze, Type::Int(bits), vec![divisor]),
    )
}
